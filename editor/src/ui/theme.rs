//! Colours, fonts and spacing, dark and light.

use egui::{Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, Theme, Visuals, vec2};
use egui_phosphor::regular as icon;
use fieldroute_core::{FieldType, NodeType, Severity};
use fieldroute_nodes::mechanism::Trouble;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The colours of one theme.
pub struct Palette {
    pub is_dark: bool,
    pub bar: Color32,
    pub panel: Color32,
    pub canvas: Color32,
    /// Behind a scene that has no Background.
    pub space: Color32,
    pub card: Color32,
    /// Behind a value that can be changed.
    pub well: Color32,
    pub control: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selected: Color32,
    /// Of a value that the run has made.
    pub running: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub structure: Color32,
    pub note: Color32,
}

const DARK: Palette = Palette {
    is_dark: true,
    bar: rgb(0x191b1f),
    panel: rgb(0x23262c),
    canvas: rgb(0x1b1d22),
    space: rgb(0x30343c),
    card: rgb(0x2e323a),
    well: rgb(0x1d1f24),
    control: rgb(0x363b44),
    line: rgb(0x3a3f48),
    text: rgb(0xdde1e7),
    faint: rgb(0x959ca8),
    accent: rgb(0x5aa2f5),
    selected: rgb(0xffa53d),
    running: rgb(0x7fd8be),
    warning: rgb(0xf0c24b),
    error: rgb(0xff7a70),
    structure: rgb(0x8d94a1),
    note: rgb(0x4a4428),
};

const LIGHT: Palette = Palette {
    is_dark: false,
    bar: rgb(0xe3e6eb),
    panel: rgb(0xf5f6f8),
    canvas: rgb(0xe9ebef),
    space: rgb(0xd5dae2),
    card: rgb(0xffffff),
    well: rgb(0xeceef2),
    control: rgb(0xe0e3e9),
    line: rgb(0xc6cbd4),
    text: rgb(0x1f242c),
    faint: rgb(0x5f6774),
    accent: rgb(0x1f6fd6),
    selected: rgb(0xe07800),
    running: rgb(0x08785c),
    warning: rgb(0x9a6b00),
    error: rgb(0xc5302a),
    structure: rgb(0x7a828f),
    note: rgb(0xfff2b8),
};

impl Palette {
    pub fn of(ui: &egui::Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    /// Of a pin or a route.
    pub fn of_type(&self, field_type: Option<FieldType>) -> Color32 {
        let Some(name) = field_type.map(|it| &it.name()[2..]) else {
            return self.faint;
        };
        let color = match name {
            "Node" => return self.structure,
            "Bool" => 0xf08fb4,
            "Int32" => 0x62c47c,
            "Float" | "Double" => 0x6cb6ff,
            "Time" => 0x4fd1cf,
            "Color" | "ColorRGBA" | "Image" => 0xe6cf4e,
            "Rotation" => 0xf59a62,
            "String" => 0xc9b79c,
            _ => 0xab93f7,
        };
        rgb(color).lerp_to_gamma(Color32::BLACK, if self.is_dark { 0.0 } else { 0.25 })
    }

    pub fn of_trouble(&self, trouble: Trouble) -> Color32 {
        match trouble {
            Trouble::Collision { depth: 0.0 } => self.accent,
            Trouble::Collision { .. } => self.error,
            Trouble::Stall { .. } => self.warning,
        }
    }

    pub fn of_severity(&self, severity: Severity) -> (&'static str, Color32) {
        match severity {
            Severity::Warning => (icon::WARNING, self.warning),
            Severity::Error => (icon::WARNING_OCTAGON, self.error),
        }
    }

    /// Of a card's header.
    pub fn header(&self, node_type: &NodeType) -> Color32 {
        self.card
            .lerp_to_gamma(emblem(node_type).1, if self.is_dark { 0.5 } else { 0.32 })
    }
}

/// The icon and the colour of a type's category.
pub fn emblem(node_type: &NodeType) -> (&'static str, Color32) {
    let (icon, color) = match node_type.category {
        "Physics" if node_type.roles.contains(&fieldroute_nodes::roles::JOINT) => {
            (icon::LINK, 0xc2663a)
        }
        "Physics" => (icon::ATOM, 0xc2663a),
        "Haptics" => (icon::HAND_GRABBING, 0xc24a55),
        "Grouping" => (icon::FOLDER_SIMPLE, 0x6f7f96),
        "Shape" => (icon::SHAPES, 0x3b9a78),
        "Geometry" => (icon::CUBE, 0x3b9a78),
        "Lights" => (icon::LIGHTBULB, 0xb09a38),
        "Environment" => (icon::CLOUD_SUN, 0xb09a38),
        "Textures" => (icon::IMAGE, 0x3b9a78),
        "Geometry 2D" => (icon::POLYGON, 0x3b9a78),
        "CAD" => (icon::GEAR, 0x7d8590),
        "Sensors" => (icon::HAND_TAP, 0xc0608f),
        "Scripting" => (icon::CODE, 0x8a6fd0),
        "Linking" => (icon::LINK, 0x7d8590),
        "View" => (icon::VIDEO_CAMERA, 0xb09a38),
        "Keyframes" => (icon::BEZIER_CURVE, 0x8c63cf),
        "Animation" => (icon::FILM_STRIP, 0x8c63cf),
        "Events" => (icon::LIGHTNING, 0xc05a8a),
        "Logic" => (icon::GIT_FORK, 0xc05a8a),
        "Math" => (icon::MATH_OPERATIONS, 0x3f82cf),
        "Constants" => (icon::HASH, 0x3f82cf),
        "Convert" => (icon::SWAP, 0x3f82cf),
        "Control" => (icon::GAUGE, 0x2f9bb0),
        "Data" => (icon::TABLE, 0x2f9bb0),
        "Prototypes" => (icon::STACK, 0x5f9c3d),
        "Metadata" => (icon::TAG, 0x7d8088),
        "Unknown" => (icon::QUESTION, 0x7d8088),
        _ => (icon::PUZZLE_PIECE, 0x6f7f96),
    };
    (icon, rgb(color))
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_visuals_of(Theme::Dark, visuals(Visuals::dark(), &DARK));
    ctx.set_visuals_of(Theme::Light, visuals(Visuals::light(), &LIGHT));
    // Typing must count before the click that ends it selects something else.
    ctx.options_mut(|it| it.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size = vec2(36.0, 20.0);
        style.spacing.menu_margin = Margin::same(6);
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        style
            .text_styles
            .insert(TextStyle::Small, FontId::proportional(11.0));
        style
            .text_styles
            .insert(TextStyle::Heading, FontId::proportional(16.0));
    });
}

fn visuals(mut visuals: Visuals, palette: &Palette) -> Visuals {
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.extreme_bg_color = if palette.is_dark {
        palette.well
    } else {
        palette.card
    };
    visuals.weak_text_color = Some(palette.faint);
    // A blinking one would have a window at rest repaint twice a second.
    visuals.text_cursor.blink = false;
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.38);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
    widgets.noninteractive.fg_stroke.color = palette.text;
    let states = [
        (&mut widgets.inactive, 0.0),
        (&mut widgets.open, 0.06),
        (&mut widgets.hovered, 0.12),
        (&mut widgets.active, 0.2),
    ];
    for (state, emphasis) in states {
        state.bg_fill = palette.control.lerp_to_gamma(palette.text, emphasis);
        state.weak_bg_fill = state.bg_fill;
        state.fg_stroke.color = palette.text;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    visuals
}

/// A hint that names Ctrl, with the name that this system has for the key.
pub fn with_key_names(hint: &str) -> String {
    hint.replace(
        "Ctrl",
        if cfg!(target_os = "macos") {
            "Cmd"
        } else {
            "Ctrl"
        },
    )
}
