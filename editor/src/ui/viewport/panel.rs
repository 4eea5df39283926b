//! One frame of the viewport.

use egui::{
    Align, Align2, FontId, Frame, Layout, Margin, Popup, PopupCloseBehavior, Pos2, Sense, Ui,
    WidgetType,
};
use egui_phosphor::regular as icon;
use fieldroute_core::{Endpoint, Name, Value};
use fieldroute_nodes::{Overlays, Steering};
use fieldroute_render::Aids;

use super::forces::paint_hands;
use super::gizmo::Gizmo;
use super::hand::Hand;
use super::lens::Lens;
use super::marks;
use super::orbit::Orbit;
use super::overlays;
use super::pull::Pull;
use super::screen::Screen;
use super::touch::Touch;
use crate::ui::commands::{Command, Pane, Tool};
use crate::ui::editing::Bond;
use crate::ui::live::Order;
use crate::ui::theme::Palette;
use crate::ui::widgets::{command_button, icon_button, icon_toggle, label_as};
use crate::ui::workbench::Workbench;

/// The viewport panel.
pub struct Viewport {
    screen: Screen,
    orbit: Orbit,
    gizmo: Gizmo,
    pull: Pull,
    hand: Hand,
    touch: Touch,
    /// Whether a scene that plays has the pointer and the keys, and says how the viewer moves.
    is_interactive: bool,
    overlays: Overlays,
    has_grid: bool,
    has_shadows: bool,
    is_pointed_at: bool,
}

impl Viewport {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            orbit: Orbit::default(),
            gizmo: Gizmo::default(),
            pull: Pull::default(),
            hand: Hand::default(),
            touch: Touch::default(),
            is_interactive: true,
            overlays: Overlays::default(),
            has_grid: true,
            has_shadows: true,
            is_pointed_at: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        Frame::NONE
            .inner_margin(Margin::symmetric(6, 3))
            .show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, bench)));
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        label_as(&response, WidgetType::Other, "3D view");
        self.is_pointed_at = response.hovered();
        if rect.size().min_elem() < 8.0 {
            return;
        }
        let frame = bench.live.frame().clone();
        let lens = Lens {
            camera: self.orbit.look(&mut bench.live, rect.aspect_ratio()),
            rect,
        };
        let is_live = self.is_interactive && bench.live.is_playing();
        let selected = bench.drawn_items(&bench.selection.names());
        // A gizmo would cover the body that is to be pulled.
        let is_pullable = |item: &usize| frame.owners[*item].is_loose && bench.live.is_playing();
        let has_gizmo = !bench
            .drawn_items(&with_joined(bench))
            .iter()
            .any(is_pullable);
        self.screen.paint(
            ui,
            rect,
            &bench.live.draw_list(),
            lens.camera,
            self.aids(Palette::of(ui), selected),
        );
        if frame.draw_list.items.is_empty() && bench.problems().next().is_some() {
            let why = "Nothing is drawn. The Problems panel may say why.";
            ui.painter_at(rect).text(
                rect.center(),
                Align2::CENTER_CENTER,
                why,
                FontId::proportional(14.0),
                Palette::of(ui).warning,
            );
        }
        bench.want_overlays(self.overlays);
        overlays::paint(&ui.painter_at(rect), &lens, &frame.probe);
        overlays::paint_trails(ui, &lens, &frame);
        marks::paint(ui, &lens, bench);
        if frame.is_pending {
            overlays::paint_pending(ui, rect, &frame);
        }
        if is_live && frame.targets.wants_keys && response.contains_pointer() {
            bench.live.claim_keys();
            Hand::show_keys_are_taken(ui, rect);
        }
        if frame.tick > 0 {
            paint_hands(ui, lens.camera, rect, &frame.hands, true);
        }
        let mouse = bench
            .devices
            .pointer()
            .filter(|_| is_live && frame.is_haptic);
        let is_sensed = self.touch.follow(ui, &response, lens.camera, mouse)
            | self
                .hand
                .follow(ui, &response, lens.camera, &mut bench.live, is_live);
        let is_taken = is_sensed
            || (has_gizmo && self.gizmo.show(ui, &response, &lens, bench))
            || self
                .pull
                .follow(ui, &response, lens.camera, &mut bench.live);
        let steering = if is_live {
            frame.view.steering
        } else {
            Steering::Orbit
        };
        self.orbit
            .steer(&response, &mut bench.live, steering, !is_taken);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() && !is_sensed)
        {
            pick(ui, &lens, pointer, bench);
        }
    }

    fn aids(&self, palette: &Palette, selected: Vec<usize>) -> Aids {
        let rgb = |color: egui::Color32| {
            [color.r(), color.g(), color.b()].map(|it| f32::from(it) / 255.0)
        };
        let mut aids = Aids::default();
        (aids.grid, aids.shadows) = (self.has_grid, self.has_shadows);
        (aids.outlined, aids.outline_color) = (selected, rgb(palette.selected));
        aids.backdrop = Some(rgb(palette.space));
        aids
    }

    pub fn is_pointed_at(&self) -> bool {
        self.is_pointed_at
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.gizmo.tool = tool;
    }

    /// Goes back to the scene's own view.
    pub fn release(&mut self) {
        self.orbit.release();
        self.touch = Touch::default();
    }

    /// Shows everything, or only the selection.
    pub fn fit(&mut self, bench: &Workbench, only_selection: bool) {
        let frame = bench.live.frame();

        let selected = bench
            .drawn_bounds(&with_joined(bench))
            .filter(|_| only_selection);
        if let Some(it) = selected.or_else(|| frame.draw_list.loose_bounds()) {
            self.orbit.frame(frame, it);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tool in [Tool::Move, Tool::Rotate, Tool::Scale] {
            command_button(ui, bench, Command::Tool(tool), self.gizmo.tool == tool);
        }
        self.gizmo.snaps ^= icon_toggle(
            ui,
            icon::MAGNET,
            &crate::ui::theme::with_key_names("Snap (hold Ctrl)"),
            self.gizmo.snaps,
        )
        .clicked();
        let frame = bench.live.frame();
        let is_haptic = frame.is_haptic;
        if frame.targets.wants_keys
            || is_haptic
            || !frame.targets.hotspots.is_empty()
            || frame.view.steering != Steering::Orbit
        {
            let label = "Work the scene while it plays";
            self.is_interactive ^=
                icon_toggle(ui, icon::HAND_POINTING, label, self.is_interactive).clicked();
        }
        if is_haptic {
            command_button(ui, bench, Command::Arm, bench.devices.is_armed());
            command_button(ui, bench, Command::Show(Pane::Haptics), false);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            Popup::menu(&icon_button(ui, icon::VIDEO_CAMERA, "Viewpoints"))
                .show(|ui| self.viewpoints(ui, bench));
            let overlays = icon_toggle(
                ui,
                icon::INTERSECT,
                "Overlays",
                self.overlays != Overlays::default(),
            );
            Popup::menu(&overlays)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    ui.checkbox(&mut self.has_grid, "Grid");
                    ui.checkbox(&mut self.has_shadows, "Shadows");
                    ui.separator();
                    overlays::choose(ui, &mut self.overlays);
                });
            if icon_button(
                ui,
                icon::CROSSHAIR,
                "Frame the selection in the viewport (F)",
            )
            .clicked()
            {
                self.fit(bench, true);
            }
        });
    }

    fn viewpoints(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let frame = bench.live.frame().clone();
        egui::ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| {
                for viewpoint in &frame.viewpoints {
                    if ui
                        .selectable_label(viewpoint.is_bound, &viewpoint.title)
                        .clicked()
                    {
                        bench.live.order(Order::Send(
                            Endpoint::new(viewpoint.path.clone(), "set_bind"),
                            true.into(),
                        ));
                        if viewpoint.is_bound {
                            self.orbit.release();
                        }
                    }
                }
            });
        if ui.button("The whole scene").clicked() {
            self.fit(bench, false);
        }
        if ui.button("Keep this view as a Viewpoint").clicked() {
            let (camera, card) = (self.orbit.camera(&frame), bench.spot_for_card());
            let viewpoint = bench.change("Add Viewpoint", |draft, _| {
                let window = camera.orthographic;
                let name = draft.add(window.map_or("Viewpoint", |_| "OrthoViewpoint"), card)?;
                draft.set_value(&name, "position", camera.pose.translation.vector)?;
                draft.set_value(
                    &name,
                    "orientation",
                    fieldroute_core::Rotation::from(camera.pose.rotation),
                )?;
                draft.set_value(&name, "centerOfRotation", camera.center.coords)?;
                let lens = window.map_or(camera.field_of_view.into(), |[across, up]| {
                    Value::MFFloat(vec![-across, -up, across, up].into())
                });
                draft.set_value(&name, "fieldOfView", lens).map(|()| name)
            });
            bench.select(viewpoint);
        }
    }
}

/// The selection. A joint draws nothing, so its bodies stand for it.
fn with_joined(bench: &Workbench) -> Vec<Name> {
    let holdings = bench
        .selection
        .nodes
        .iter()
        .flat_map(|it| bench.here().holdings_of(it));
    let joined = holdings
        .filter(|it| it.bond == Bond::Reference)
        .map(|it| it.held);
    bench
        .selection
        .nodes
        .iter()
        .chain(joined)
        .cloned()
        .collect()
}

/// Selects what would be moved: the body, or else the nearest Transform, or else the Shape.
fn pick(ui: &Ui, lens: &Lens, pointer: Pos2, bench: &mut Workbench) {
    let frame = bench.live.frame().clone();
    let modifiers = ui.input(|it| it.modifiers);
    let node = lens.pick(pointer, &frame.draw_list).and_then(|pick| {
        let owner = frame.owners.get(pick.item)?;
        let nodes: Vec<Name> = owner
            .paths
            .iter()
            .filter_map(|it| bench.node_at(it))
            .collect();
        let is_movable = |node: &&Name| {
            bench
                .here()
                .type_of(node)
                .is_some_and(|it| it.field("translation").is_some())
        };
        let body = owner.body.as_ref().and_then(|it| bench.node_at(it));
        body.or_else(|| nodes.iter().find(is_movable).cloned())
            .filter(|_| !modifiers.alt)
            .or_else(|| nodes.first().cloned())
    });
    match (node, modifiers.shift || modifiers.command) {
        (Some(node), true) => bench.selection.pick(&node, true),
        (Some(node), false) => bench.reveal(&node),
        (None, true) => {}
        (None, false) => bench.select([]),
    }
}
