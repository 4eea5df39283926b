//! The code of the script last selected, what is wrong in it, and what scripts have printed.

use egui::{
    Align, Button, Frame, Id, Key, Label, Layout, Modifiers, Panel, RichText, ScrollArea,
    TextStyle, Ui, WidgetType,
};
use egui_phosphor::regular as icon;
use fieldroute_core::{Authored, Endpoint, Kept, List, Name, ScopeName, Text, Value};
use fieldroute_formats::url;
use fieldroute_nodes::ScriptFault;
use fieldroute_nodes::library::Script;

use crate::ui::editing::Here;
use crate::ui::theme::Palette;
use crate::ui::widgets::{CodeEditor, label_as};
use crate::ui::workbench::{Selection, Workbench};

const MOST_FAULTS: usize = 4;

#[derive(Default)]
pub struct CodePanel {
    script: Option<(ScopeName, Name)>,
    /// What has been typed, and is not yet in the document.
    typed: Option<String>,
}

/// Where a node keeps its code.
enum Home {
    Source,
    /// At this place among these URLs.
    Url(List<Text>, usize),
    /// In the first of these files that can be read.
    File(List<Text>),
    /// In a node of a type that is never run, such as H3D's PythonScript.
    Foreign,
}

fn code_of(here: Here<'_>, node: &Name) -> Option<(Home, Text)> {
    let authored = |field| here.authored(&Endpoint::new(node.clone(), field));
    let source = match authored(Script::sourceCode.name()) {
        Some(Authored::Value(Value::SFString(text))) => Some(text.clone()),
        Some(Authored::Kept(Kept::X3d(text))) => Some(text.as_str().into()),
        Some(Authored::Kept(Kept::Json(text))) => {
            serde_json::from_str::<String>(text).ok().map(Into::into)
        }
        _ => None,
    };
    if !here.is_script(node) {
        return Some((Home::Foreign, source?));
    }
    let source = source.unwrap_or_default();
    Some(match authored(Script::url.name()) {
        Some(Authored::Value(Value::MFString(urls)))
            if source.trim().is_empty() && !urls.is_empty() =>
        {
            match urls.iter().position(|it| Script::inline_code(it).is_some()) {
                Some(place) => (Home::Url(urls.clone(), place), urls[place].clone()),
                None => (Home::File(urls.clone()), source),
            }
        }
        _ => (Home::Source, source),
    })
}

impl CodePanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, selection: &Selection) {
        let here = bench.here();
        let selected = selection
            .nodes
            .last()
            .filter(|it| code_of(here, it).is_some());
        // What was typed is handed over before another script takes its place.
        if let Some(node) = selected.filter(|_| self.typed.is_none()) {
            self.script = Some((here.name.clone(), node.clone()));
        }
        let script = self.script.clone().filter(|(scope, _)| scope == here.name);
        let code = script.as_ref().and_then(|(_, node)| code_of(here, node));
        let output = Panel::bottom("output").frame(Frame::NONE).resizable(true);
        output.default_size(110.0).show(ui, |ui| printed(ui, bench));
        match script.zip(code) {
            Some((script, (home, code))) => self.edit(ui, bench, &script, &home, &code),
            None => {
                self.typed = None;
                ui.weak("Select a Script to see its code.");
            }
        }
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        script: &(ScopeName, Name),
        home: &Home,
        code: &str,
    ) {
        let (id, node) = (Id::new(("code", script)), &script.1);
        let has_focus = |ui: &Ui| ui.memory(|it| it.has_focus(id));
        let is_entered =
            has_focus(ui) && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Enter));
        ui.horizontal(|ui| {
            ui.strong(&**node);
            let status = match home {
                Home::Foreign => "Kept, and never run. Copy it into a Script to port it.",
                _ if self.typed.is_some() => "Ctrl+Enter, or a click elsewhere, applies it.",
                _ => "",
            };
            let status = crate::ui::theme::with_key_names(status);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(status).small().weak()).truncate());
            });
        });
        let console = bench.live.frame().console.clone();
        let faults: Vec<&ScriptFault> = console
            .faults
            .iter()
            .filter(|it| it.script == *script)
            .collect();
        let mut go_to = None;
        if !faults.is_empty() {
            let list = Panel::bottom("faults").frame(Frame::NONE).resizable(false);
            list.show(ui, |ui| go_to = fault_list(ui, &faults));
        }
        if let Home::File(urls) = home {
            return in_a_file(ui, bench, node, urls);
        }
        let declared = bench.here().scope.nodes.get(node).map(|it| &it.declares);
        let fields: Vec<Name> = declared
            .into_iter()
            .flatten()
            .map(|it| it.name.clone())
            .collect();
        // Typing moves the lines from under their marks.
        let marked = faults.iter().filter(|_| self.typed.is_none());
        let editor = CodeEditor {
            id,
            label: &format!("Code of {node}"),
            fields: &fields,
            wrong_lines: &marked.filter_map(|it| it.line).collect::<Vec<_>>(),
            go_to,
        };
        if matches!(home, Home::Foreign) {
            return editor.show(ui, &mut { code });
        }
        let mut text = self.typed.take().unwrap_or_else(|| code.into());
        editor.show(ui, &mut text);
        self.typed = (text != code).then_some(text);
        if let Some(text) = self.typed.take_if(|_| is_entered || !has_focus(ui)) {
            store(bench, node, home, text);
        }
    }
}

/// One step of undo.
fn store(bench: &mut Workbench, node: &Name, home: &Home, code: String) {
    bench.change("Edit code", |draft, _| match home {
        Home::Url(urls, place) => {
            let mut urls = urls.to_vec();
            urls[*place] = match Script::inline_code(&code) {
                Some(_) => code.into(),
                None => format!("ecmascript:{code}").into(),
            };
            draft.set_value(node, Script::url.name(), List::from(urls))
        }
        _ => draft.set_value(node, Script::sourceCode.name(), Text::from(code)),
    });
}

fn in_a_file(ui: &mut Ui, bench: &mut Workbench, node: &Name, urls: &[Text]) {
    let names: Vec<String> = urls.iter().map(|it| url::shown(it)).collect();
    ui.label(format!(
        "The code is in {}. A reset reads it again.",
        names.join(" or ")
    ));
    if ui.button("Copy the code into the scene").clicked() {
        let toolkit = bench.scene.toolkit(&bench.toolkit);
        let readings = urls.iter().map(|it| url::read(it, toolkit.folder()));
        match readings.reduce(Result::or) {
            Some(Ok(file)) => store(
                bench,
                node,
                &Home::Source,
                String::from_utf8_lossy(&file.bytes).into(),
            ),
            Some(Err(why)) => bench.refuse(&why),
            None => {}
        }
    }
}

/// Returns the line of one that is clicked.
fn fault_list(ui: &mut Ui, faults: &[&ScriptFault]) -> Option<usize> {
    let mut clicked = None;
    ui.add_space(4.0);
    for fault in faults.iter().take(MOST_FAULTS) {
        let place = fault
            .line
            .map(|it| format!("Line {it}: "))
            .unwrap_or_default();
        let label = format!(
            "{place}{}",
            fault.message.chars().take(300).collect::<String>()
        );
        let text = RichText::new(format!("{} {label}", icon::WARNING)).color(Palette::of(ui).error);
        let button = ui.add(Button::selectable(false, text).wrap());
        label_as(&button, WidgetType::Button, &label);
        clicked = clicked.or(fault.line.filter(|_| button.clicked()));
    }
    if faults.len() > MOST_FAULTS {
        ui.weak(format!(
            "And {} more, in the Problems panel.",
            faults.len() - MOST_FAULTS
        ));
    }
    clicked
}

fn printed(ui: &mut Ui, bench: &Workbench) {
    let lines = &bench.live.frame().console.lines;
    ui.add_space(4.0);
    ui.weak(if lines.is_empty() {
        "Output: what scripts print shows here."
    } else {
        "Output"
    });
    let height = ui.text_style_height(&TextStyle::Monospace);
    ui.spacing_mut().item_spacing.y = 1.0;
    let scrolling = ScrollArea::both()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .min_scrolled_height(0.0);
    scrolling.show_rows(ui, height, lines.len(), |ui, range| {
        for (script, text) in lines.range(range) {
            let line = RichText::new(format!("{script}: {text}")).monospace();
            ui.add(Label::new(line).extend().selectable(true));
        }
    });
}
