//! Everything that a menu, a key or the palette can ask for, in one table.

use egui::{Align, Key, KeyboardShortcut, Modifiers, ThemePreference};
use egui_phosphor::regular as icon;

use super::editing::{JointKind, ReadyMade};

/// One of the dockable panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Canvas,
    Viewport,
    Outliner,
    Inspector,
    Plots,
    Problems,
    Code,
    Compare,
    Haptics,
    Keys,
    Physicalize,
    Mechanism,
}

/// What the viewport's gizmo does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    File(FileCommand),
    Graph(GraphCommand),
    Animation(AnimationCommand),
    Undo,
    Redo,
    AddNode,
    Find,
    Palette,
    Rename,
    PlayPause,
    Reset,
    CompareEngines,
    MakePhysical,
    /// Closes that panel, and shows the result.
    FinishPhysicalizing,
    ReloadSource,
    CheckInterference,
    DriveJoint,
    Arm,
    ZoomToFit,
    FrameSelection,
    Tool(Tool),
    Show(Pane),
    ResetPanes,
    Theme(ThemePreference),
    Shortcuts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    New,
    Open,
    Save,
    SaveAs,
    SaveWithAssets,
    Export,
    ExportAnimation,
    Record,
    /// The haptic device of this number.
    RecordDevice(usize),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnimationCommand {
    Forward,
    Back,
    End,
    PreviousKey,
    NextKey,
    KeyPose,
    AutoKey,
    HandOver,
    Trails,
    KeepTake,
    DiscardInput,
}

/// These change the document, or what is selected in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphCommand {
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Mute,
    Fold,
    Collapse,
    Unpack,
    Enter,
    Leave,
    AddFrame,
    AddNote,
    AlignAcross(Align),
    AlignDown(Align),
    Arrange,
    Add(ReadyMade),
    Join(JointKind),
}

/// A command as the user meets it.
pub struct Entry {
    pub command: Command,
    pub title: &'static str,
    pub icon: &'static str,
    pub keys: &'static [KeyboardShortcut],
}

/// A menu's title and its sections.
pub type Menu = (&'static str, &'static [&'static [Entry]]);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! entries {
    ($($command:expr, $icon:ident $title:literal $($modifiers:ident + $key:ident)*;)*) => {
        &[$(Entry {
            command: $command,
            title: $title,
            icon: icon::$icon,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
        }),*]
    };
}

pub const MENUS: &[Menu] = {
    use Command::*;
    use {AnimationCommand as A, FileCommand as F, GraphCommand as G};
    &[
        (
            "File",
            &[
                entries! {
                    File(F::New), FILE "New" CTRL+N;
                    File(F::Open), FOLDER_OPEN "Open…" CTRL+O;
                },
                entries! {
                    File(F::Save), FLOPPY_DISK "Save" CTRL+S;
                    File(F::SaveAs), FLOPPY_DISK_BACK "Save as…" CTRL_SHIFT+S;
                    File(F::SaveWithAssets), PACKAGE "Save with assets…";
                    File(F::Export), EXPORT "Export as X3D…";
                    File(F::ExportAnimation), FILM_STRIP "Export the animation…" CTRL+E;
                },
                entries! { File(F::Quit), SIGN_OUT "Quit" CTRL+Q; },
            ],
        ),
        (
            "Edit",
            &[
                entries! {
                    Undo, ARROW_COUNTER_CLOCKWISE "Undo" CTRL+Z;
                    Redo, ARROW_CLOCKWISE "Redo" CTRL_SHIFT+Z CTRL+Y;
                },
                entries! {
                    Graph(G::Cut), SCISSORS "Cut" CTRL+X;
                    Graph(G::Copy), COPY "Copy" CTRL+C;
                    Graph(G::Paste), CLIPBOARD "Paste" CTRL+V;
                    Graph(G::Duplicate), COPY_SIMPLE "Duplicate" SHIFT+D CTRL+D;
                    Graph(G::Delete), TRASH "Delete" PLAIN+Delete PLAIN+X PLAIN+Backspace;
                    Rename, TEXTBOX "Rename" PLAIN+F2;
                },
                entries! {
                    Graph(G::SelectAll), SELECTION_ALL "Select all" CTRL+A PLAIN+A;
                    Find, MAGNIFYING_GLASS "Find node…" CTRL+F;
                    Palette, COMMAND "Command palette…" PLAIN+F3 CTRL_SHIFT+P;
                },
            ],
        ),
        (
            "Add",
            &[
                entries! { AddNode, PLUS "Node…" SHIFT+A PLAIN+Tab; },
                entries! {
                    Graph(G::Add(ReadyMade::Floor)), GRID_FOUR "Floor";
                    Graph(G::Add(ReadyMade::Box)), CUBE "Box body";
                    Graph(G::Add(ReadyMade::Ball)), SPHERE "Ball body";
                    Graph(G::Add(ReadyMade::Cylinder)), CYLINDER "Cylinder body";
                    Graph(G::Add(ReadyMade::Capsule)), PILL "Capsule body";
                    Graph(G::Add(ReadyMade::Cone)), TRAFFIC_CONE "Cone body";
                },
                entries! {
                    Graph(G::Join(JointKind::Hinge)), DOOR_OPEN "Join with a hinge";
                    Graph(G::Join(JointKind::MotorHinge)), ENGINE "Join with a motor hinge";
                    Graph(G::Join(JointKind::Slider)), ARROWS_HORIZONTAL "Join with a slider";
                    Graph(G::Join(JointKind::Ball)), JOYSTICK "Join with a ball joint";
                },
                entries! {
                    Graph(G::AddFrame), FRAME_CORNERS "Frame" CTRL+J;
                    Graph(G::AddNote), NOTE "Note";
                },
            ],
        ),
        (
            "Node",
            &[
                entries! {
                    Graph(G::Collapse), STACK "Collapse into a subgraph" CTRL+G;
                    Graph(G::Unpack), STACK_MINUS "Unpack subgraph" CTRL_SHIFT+G;
                    Graph(G::Enter), SIGN_IN "Enter subgraph" PLAIN+Enter;
                    Graph(G::Leave), ARROW_U_UP_LEFT "Leave subgraph" PLAIN+Escape;
                },
                entries! {
                    Graph(G::Mute), PROHIBIT "Mute or unmute routes" PLAIN+M;
                    Graph(G::Fold), ARROWS_IN_LINE_VERTICAL "Fold or unfold a Shape" PLAIN+H;
                },
                entries! {
                    Graph(G::AlignAcross(Align::Min)), ALIGN_LEFT "Align left";
                    Graph(G::AlignAcross(Align::Max)), ALIGN_RIGHT "Align right";
                    Graph(G::AlignDown(Align::Min)), ALIGN_TOP "Align top";
                    Graph(G::AlignDown(Align::Max)), ALIGN_BOTTOM "Align bottom";
                    Graph(G::Arrange), MAGIC_WAND "Arrange automatically" SHIFT+L;
                },
            ],
        ),
        (
            "Run",
            &[
                entries! {
                    PlayPause, PLAY "Play or pause" PLAIN+Space;
                    Animation(A::Forward), SKIP_FORWARD "Step one tick" PLAIN+ArrowRight;
                    Animation(A::Back), CARET_LEFT "Go back one tick" PLAIN+ArrowLeft;
                    Animation(A::End), CARET_LINE_RIGHT "Go to the end" SHIFT+ArrowRight;
                    Reset, SKIP_BACK "Reset to the start" SHIFT+ArrowLeft;
                },
                entries! {
                    File(F::Record), RECORD "Record plotted fields…";
                    Arm, LIGHTNING "Arm or disarm the haptic devices";
                    CompareEngines, SCALES "Compare the engines";
                },
            ],
        ),
        (
            "CAD",
            &[
                entries! {
                    MakePhysical, GEAR_SIX "Make physical…";
                    ReloadSource, ARROWS_CLOCKWISE "Reload from source";
                },
                entries! {
                    CheckInterference, INTERSECT_SQUARE "Check for interference";
                    DriveJoint, GAUGE "Drive a joint through its range";
                },
            ],
        ),
        (
            "Animate",
            &[
                entries! {
                    Animation(A::KeyPose), KEY "Key the pose" PLAIN+I;
                    Animation(A::AutoKey), RECORD "Auto-key from the gizmo";
                    Animation(A::HandOver), HAND_ARROW_DOWN "Hand to physics here";
                },
                entries! {
                    Animation(A::PreviousKey), CARET_DOUBLE_LEFT "Previous key" PLAIN+ArrowDown;
                    Animation(A::NextKey), CARET_DOUBLE_RIGHT "Next key" PLAIN+ArrowUp;
                    Animation(A::Trails), PATH "Motion trails";
                },
                entries! {
                    Animation(A::KeepTake), FILM_SLATE "Keep the live input as a take";
                    Animation(A::DiscardInput), ERASER "Discard the live input";
                },
            ],
        ),
        (
            "View",
            &[
                entries! {
                    ZoomToFit, CORNERS_OUT "Zoom to fit" PLAIN+Home;
                    FrameSelection, CROSSHAIR "Frame the selection" PLAIN+F PLAIN+Period;
                },
                entries! {
                    Tool(self::Tool::Move), ARROWS_OUT_CARDINAL "Move tool" PLAIN+G;
                    Tool(self::Tool::Rotate), ARROWS_CLOCKWISE "Rotate tool" PLAIN+R;
                    Tool(self::Tool::Scale), RESIZE "Scale tool" PLAIN+S;
                },
                entries! {
                    Show(Pane::Canvas), FLOW_ARROW "Graph panel";
                    Show(Pane::Viewport), CUBE_TRANSPARENT "Viewport panel";
                    Show(Pane::Outliner), TREE_VIEW "Outliner panel";
                    Show(Pane::Inspector), SLIDERS_HORIZONTAL "Inspector panel";
                    Show(Pane::Keys), BEZIER_CURVE "Keys panel" PLAIN+K;
                    Show(Pane::Plots), CHART_LINE "Plots panel";
                    Show(Pane::Haptics), HAND_GRABBING "Haptics panel";
                    Show(Pane::Problems), WARNING "Problems panel";
                    Show(Pane::Code), CODE "Code panel";
                    Show(Pane::Compare), SCALES "Comparison panel";
                    Show(Pane::Physicalize), GEAR_SIX "Make physical panel";
                    Show(Pane::Mechanism), GAUGE "Mechanism panel";
                    ResetPanes, LAYOUT "Reset the panels";
                },
                entries! {
                    Theme(ThemePreference::Dark), MOON "Dark theme";
                    Theme(ThemePreference::Light), SUN "Light theme";
                    Theme(ThemePreference::System), DESKTOP "The system's theme";
                },
                entries! { Shortcuts, KEYBOARD "Shortcuts" PLAIN+F1; },
            ],
        ),
    ]
};

impl Command {
    pub fn entries() -> impl Iterator<Item = &'static Entry> {
        MENUS
            .iter()
            .flat_map(|(_, sections)| sections.iter().copied().flatten())
    }

    pub fn entry(self) -> Option<&'static Entry> {
        Self::entries().find(|it| it.command == self)
    }
}

impl From<GraphCommand> for Command {
    fn from(command: GraphCommand) -> Self {
        Self::Graph(command)
    }
}

impl From<AnimationCommand> for Command {
    fn from(command: AnimationCommand) -> Self {
        Self::Animation(command)
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl Entry {
    /// Its first shortcut, as this system spells it.
    pub fn key_text(&self, ctx: &egui::Context) -> String {
        self.keys
            .first()
            .map(|it| ctx.format_shortcut(it))
            .unwrap_or_default()
    }
}

impl Pane {
    pub fn title(self) -> String {
        let entry = Command::Show(self).entry();
        entry
            .map(|it| format!("{} {}", it.icon, it.title.trim_end_matches(" panel")))
            .unwrap_or_default()
    }
}
