//! The fields of the selected nodes.

use egui::{CollapsingHeader, Id, RichText, ScrollArea, Ui, WidgetType};
use fieldroute_core::{Access, Authored, Endpoint, FieldInfo, Kept, Name, NodeType, Role};
use fieldroute_nodes::library::Script;

use super::field_row::field_row;
use super::own_fields::own_fields;
use super::scope_inspector::{scope_inspector, wire_inspector};
use crate::cad::wording;
use crate::ui::commands::{AnimationCommand, Command, GraphCommand, Pane};
use crate::ui::editing::Bond;
use crate::ui::theme::{Palette, emblem};
use crate::ui::widgets::{command_item, committed_text, label_as};
use crate::ui::workbench::{Selection, Workbench};

pub fn inspector(ui: &mut Ui, bench: &mut Workbench, selection: &Selection) {
    let mut nodes = selection.names();
    nodes.retain(|it| &**it != Endpoint::SELF);
    ScrollArea::vertical()
        .id_salt(nodes.first())
        .auto_shrink(false)
        .show(ui, |ui| {
            // Clear of the scroll bar.
            ui.set_max_width(ui.available_width() - 8.0);
            match (
                nodes.as_slice(),
                selection.wires.last().cloned(),
                selection.notes.last().copied(),
            ) {
                ([node], ..) => one_node(ui, bench, node),
                ([], Some(wire), _) => wire_inspector(ui, bench, &wire),
                ([], _, Some(note)) => one_note(ui, bench, note),
                ([], ..) => scope_inspector(ui, bench),
                _ => many_nodes(ui, bench, &nodes),
            }
        });
}

fn one_note(ui: &mut Ui, bench: &mut Workbench, index: usize) {
    let Some(note) = bench.here().scope.notes.get(index).cloned() else {
        return;
    };
    ui.heading(if note.is_frame { "Frame" } else { "Note" });
    let (response, typed) =
        committed_text(ui, Id::new(("note", index)), &note.text, !note.is_frame);
    label_as(&response, WidgetType::TextEdit, "Text");
    if let Some(it) = typed {
        bench.set_note_text(index, it);
    }
}

fn one_node(ui: &mut Ui, bench: &mut Workbench, node: &Name) {
    let Some(node_type) = bench.here().type_of(node) else {
        return;
    };
    let palette = Palette::of(ui);
    let renamed = ui.horizontal(|ui| {
        ui.label(
            RichText::new(emblem(&node_type).0)
                .size(20.0)
                .color(emblem(&node_type).1),
        );
        let (response, typed) = committed_text(ui, Id::new(("name", node)), node, false);
        label_as(&response, WidgetType::TextEdit, "Name");
        typed
    });
    if let Some(name) = renamed.inner {
        return bench.rename(node, &name);
    }
    ui.strong(&*node_type.name);
    ui.label(RichText::new(&node_type.help).small().weak());
    let is_own = |it: &&fieldroute_core::Diagnostic| {
        it.scope == *bench.here().name && it.subject.node() == Some(node)
    };
    for problem in bench.problems().filter(is_own).take(8) {
        let (icon, color) = palette.of_severity(problem.severity);
        ui.colored_label(color, format!("{icon} {problem}"));
    }
    for command in [GraphCommand::Enter, GraphCommand::Unpack] {
        if bench.obstacle(command).is_none() {
            command_item(ui, bench, command);
        }
    }
    if !bench.keyed_bodies().is_empty() {
        command_item(ui, bench, AnimationCommand::HandOver);
    }
    snap_menu(ui, bench, node);
    match &*node_type.name {
        "SingleAxisHingeJoint" | "SliderJoint" => command_item(ui, bench, Command::DriveJoint),
        "ModelSource" => command_item(ui, bench, Command::ReloadSource),
        _ => {}
    }
    let source = Endpoint::new(node.clone(), "sourceCode");
    if bench.here().is_script(node) || bench.here().authored(&source).is_some() {
        command_item(ui, bench, Command::Show(Pane::Code));
    }
    ui.separator();
    let nodes = std::slice::from_ref(node);
    let fields = node_type.fields.iter().filter(|it| it.name != source.field);
    let mut fields: Vec<&FieldInfo> = fields.collect();
    // What a script declares matters more than what every script has.
    let declared: Vec<FieldInfo>;
    if bench.here().is_script(node) {
        let own = fields.split_off(Script::FIRST_OWN - 1).into_iter();
        declared = own.map(|it| it.clone().principal()).collect();
        fields.extend(&declared);
    }
    if node_type.needs_place && node_type.roles.contains(&Role::CHILD) {
        in_scene(ui, bench, node);
    }
    section(ui, bench, nodes, &fields, Section::Principal);
    parts(ui, bench, node);
    own_fields(ui, bench, node);
    for it in Section::OTHERS {
        section(ui, bench, nodes, &fields, it);
    }
    unknown_fields(ui, bench, node, &node_type);
}

/// Puts a joint on a shaft, a hole or a ball of its bodies.
fn snap_menu(ui: &mut Ui, bench: &mut Workbench, joint: &Name) {
    let mut faces = bench.faces_for(joint);
    faces.truncate(200);
    if faces
        .first()
        .is_none_or(|it| bench.seating(joint, it).is_empty())
    {
        return;
    }
    ui.menu_button("Snap to an axis", |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            for face in &faces {
                if ui.button(wording::round_face(face)).clicked() {
                    let values = bench.seating(joint, face);
                    bench.set_values(values, None);
                }
            }
        });
    });
}

fn in_scene(ui: &mut Ui, bench: &mut Workbench, node: &Name) {
    let mut is_at_root = bench.here().scope.root.contains(node);
    let help = "Whether it stands at the top of the scene. It may be another node's child as well, or instead.";
    if ui
        .checkbox(&mut is_at_root, "At the root")
        .on_hover_text(help)
        .changed()
    {
        bench.change("Set root", |draft, _| draft.set_at_root(node, is_at_root));
    }
}

/// The size and colour of a Shape, or of the one Shape that a body carries, without a search.
fn parts(ui: &mut Ui, bench: &mut Workbench, node: &Name) {
    const MOST: usize = 6;
    let here = bench.here();
    let mut found = vec![node.clone()];
    let mut next = 0;
    while next < found.len() && found.len() <= MOST {
        let contents: Vec<_> = here.contents_of(&found[next]).take(MOST).collect();
        let is_alone = contents.iter().filter(|it| it.bond == Bond::Child).count() == 1;
        found.extend(
            contents
                .iter()
                .filter(|it| it.bond == Bond::Part || is_alone)
                .map(|it| it.held.clone()),
        );
        next += 1;
    }
    let is_leaf = |it: &&Name| here.contents_of(it).next().is_none();
    let leaves: Vec<_> = found[1..]
        .iter()
        .filter(is_leaf)
        .filter_map(|it| Some((it.clone(), here.type_of(it)?)))
        .collect();
    for (index, (part, part_type)) in leaves.into_iter().enumerate() {
        let fields: Vec<&FieldInfo> = part_type
            .fields
            .iter()
            .filter(|it| it.is_principal)
            .collect();
        if !fields.is_empty() {
            let is_roomy =
                ui.available_width() > 60.0 + 7.0 * (part.len() + part_type.name.len()) as f32;
            let title = format!(
                "{} {}{}",
                emblem(&part_type).0,
                part_type.name,
                if is_roomy {
                    format!(" {part}")
                } else {
                    String::new()
                }
            );
            CollapsingHeader::new(title)
                .id_salt(index)
                .default_open(true)
                .show_unindented(ui, |ui| {
                    for it in fields.iter() {
                        field_row(ui, bench, std::slice::from_ref(&part), it);
                    }
                });
        }
    }
}

/// The fields that they all have.
fn many_nodes(ui: &mut Ui, bench: &mut Workbench, nodes: &[Name]) {
    let mut types: Vec<_> = nodes
        .iter()
        .filter_map(|it| bench.here().type_of(it))
        .collect();
    types.sort_by(|a, b| a.name.cmp(&b.name));
    types.dedup_by(|a, b| a.name == b.name);
    ui.heading(format!("{} nodes", nodes.len()));
    ui.weak(
        types
            .iter()
            .map(|it| &*it.name)
            .take(8)
            .collect::<Vec<_>>()
            .join(", "),
    );
    ui.separator();
    let is_shared = |field: &&FieldInfo| {
        let is_alike =
            |it: &FieldInfo| it.field_type() == field.field_type() && it.access == field.access;
        field.access.is_authored()
            && !field.holds_nodes()
            && types
                .iter()
                .all(|it| it.field(&field.name).is_some_and(is_alike))
    };
    let fields: Vec<&FieldInfo> = types
        .iter()
        .take(1)
        .flat_map(|it| &it.fields)
        .filter(is_shared)
        .collect();
    if fields.is_empty() {
        ui.weak("They have no fields in common.");
    }
    [Section::Principal]
        .into_iter()
        .chain(Section::OTHERS)
        .for_each(|it| section(ui, bench, nodes, &fields, it));
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Principal,
    Settings,
    Events,
    Outputs,
    Seldom,
}

impl Section {
    const OTHERS: [Self; 4] = [Self::Settings, Self::Events, Self::Outputs, Self::Seldom];

    fn of(field: &FieldInfo, has_principals: bool) -> Self {
        match field.access {
            _ if field.no_effect.is_some() || &*field.name == "metadata" => Self::Seldom,
            Access::InputOnly => Self::Events,
            Access::OutputOnly => Self::Outputs,
            _ if field.is_principal || !has_principals => Self::Principal,
            _ => Self::Settings,
        }
    }
}

fn section(
    ui: &mut Ui,
    bench: &mut Workbench,
    nodes: &[Name],
    all: &[&FieldInfo],
    section: Section,
) {
    let has_principals = all
        .iter()
        .any(|it| it.is_principal && it.access.is_authored());
    let fields: Vec<&FieldInfo> = all
        .iter()
        .copied()
        .filter(|it| Section::of(it, has_principals) == section)
        .collect();
    let mut rows = |ui: &mut Ui| fields.iter().for_each(|it| field_row(ui, bench, nodes, it));
    let title = match section {
        _ if fields.is_empty() => return,
        Section::Principal => return rows(ui),
        Section::Settings => "Settings",
        Section::Events => "Inputs",
        Section::Outputs => "Outputs",
        Section::Seldom => "Seldom needed",
    };
    CollapsingHeader::new(title)
        .default_open(section != Section::Seldom)
        .show_unindented(ui, rows);
}

fn unknown_fields(ui: &mut Ui, bench: &mut Workbench, node: &Name, node_type: &NodeType) {
    let Some(mut fields) = bench
        .here()
        .scope
        .nodes
        .get(node)
        .map(|it| it.fields.clone())
    else {
        return;
    };
    fields.retain(|name, _| node_type.field(name).is_none() && &**name != "sourceCode");
    if fields.is_empty() {
        return;
    }
    CollapsingHeader::new("Unknown, but kept")
        .default_open(true)
        .show_unindented(ui, |ui| {
            for (name, value) in &fields {
                let text = match value {
                    Authored::Kept(Kept::Json(text) | Kept::X3d(text)) => {
                        text.chars().take(120).collect()
                    }
                    held => held
                        .nodes()
                        .iter()
                        .take(8)
                        .map(|it| &**it)
                        .collect::<Vec<_>>()
                        .join(", "),
                };
                ui.label(&**name);
                ui.label(RichText::new(text).weak().small());
            }
        });
}
