//! The panels, and how they share the window.

use egui::{Color32, Frame, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles,
    Tree, UiResponse,
};

use crate::ui::canvas::Canvas;
use crate::ui::commands::Pane;
use crate::ui::panels::{
    CodePanel, ComparePanel, HapticsPanel, MechanismPanel, Outliner, PhysicalizePanel, inspector,
    plots, problems,
};
use crate::ui::theme::Palette;
use crate::ui::timeline::KeysPanel;
use crate::ui::viewport::Viewport;
use crate::ui::workbench::{Selection, Workbench};

/// The panels that remember something from frame to frame.
pub(super) struct Panels {
    pub canvas: Canvas,
    pub viewport: Viewport,
    pub outliner: Outliner,
    pub code: CodePanel,
    pub compare: ComparePanel,
    pub haptics: HapticsPanel,
    pub keys: KeysPanel,
    pub physicalize: PhysicalizePanel,
    pub mechanism: MechanismPanel,
}

pub(super) struct Dock(Tree<Pane>);

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let [canvas, viewport, outliner, inspector] = [
            Pane::Canvas,
            Pane::Viewport,
            Pane::Outliner,
            Pane::Inspector,
        ]
        .map(|pane| {
            let pane = tiles.insert_pane(pane);
            tiles.insert_tab_tile(vec![pane])
        });
        let top = tiles.insert_container(Linear::new_binary(
            LinearDir::Horizontal,
            [outliner, viewport],
            0.23,
        ));
        let left =
            tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [top, canvas], 0.46));
        let root = tiles.insert_container(Linear::new_binary(
            LinearDir::Horizontal,
            [left, inspector],
            0.775,
        ));
        Self(Tree::new("dock", root, tiles))
    }
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels, bench: &mut Workbench) {
        (bench.canvas_pointer, bench.animating.is_pointed_at) = (None, false);
        let inspected = bench.selection.clone();
        self.0.ui(
            &mut Painter {
                panels,
                bench,
                palette: Palette::of(ui),
                inspected,
            },
            ui,
        );
    }

    /// Brings a panel to the front. One that is closed opens beside the viewport.
    pub fn open(&mut self, pane: Pane) {
        if matches!(pane, Pane::Code | Pane::Physicalize) && self.0.tiles.find_pane(&pane).is_none()
        {
            self.open_column(pane);
        }
        let tree = &mut self.0;
        if tree.tiles.find_pane(&pane).is_none() {
            let parent_of = |pane| tree.tiles.parent_of(tree.tiles.find_pane(&pane)?);
            let sibling = match pane {
                Pane::Plots => parent_of(Pane::Problems),
                Pane::Problems => parent_of(Pane::Plots),
                // These need the canvas's width.
                Pane::Compare | Pane::Keys | Pane::Mechanism => parent_of(Pane::Canvas),
                Pane::Haptics => parent_of(Pane::Inspector),
                _ => None,
            };
            let viewport = parent_of(Pane::Viewport);
            let row = viewport.and_then(|it| tree.tiles.parent_of(it));
            let tile = tree.tiles.insert_pane(pane);
            match sibling
                .or(row)
                .or(tree.root)
                .and_then(|it| tree.tiles.get_mut(it))
            {
                Some(Tile::Container(Container::Linear(row))) => {
                    row.add_child(tile);
                    if let Some(viewport) = viewport {
                        let half = row.shares[viewport] / 2.0;
                        row.shares.set_share(viewport, half);
                        row.shares.set_share(tile, half);
                    }
                }
                Some(Tile::Container(other)) => other.add_child(tile),
                _ => tree.root = Some(tile),
            }
        }
        tree.make_active(|_, tile| *tile == Tile::Pane(pane));
    }

    /// Closes a panel that has a column, and gives its width back to the first.
    pub fn close_column(&mut self, pane: Pane) {
        let Some(tile) = self.0.tiles.find_pane(&pane) else {
            return;
        };
        let column = self.0.tiles.parent_of(tile).unwrap_or(tile);
        if let Some(Tile::Container(Container::Linear(row))) =
            self.0.root.and_then(|it| self.0.tiles.get_mut(it))
            && row.children.iter().skip(1).any(|it| *it == column)
        {
            let first = row.children[0];
            row.shares
                .set_share(first, row.shares[first] + row.shares[column]);
        }
        self.0.remove_recursively(tile);
    }

    /// Gives a panel the window's whole height, and some of the first column's width.
    fn open_column(&mut self, pane: Pane) {
        let (root, tiles) = (self.0.root, &mut self.0.tiles);
        let tile = tiles.insert_pane(pane);
        let taken = if pane == Pane::Code { 0.45 } else { 0.53 };
        match root.and_then(|it| tiles.get_mut(it)) {
            Some(Tile::Container(Container::Linear(row)))
                if row.dir == LinearDir::Horizontal && !row.children.is_empty() =>
            {
                let (first, share) = (row.children[0], row.shares[row.children[0]]);
                row.children.insert(1, tile);
                row.shares.set_share(first, (1.0 - taken) * share);
                row.shares.set_share(tile, taken * share);
            }
            _ => {
                self.0.root =
                    Some(tiles.insert_horizontal_tile(root.into_iter().chain([tile]).collect()))
            }
        }
    }
}

struct Painter<'a> {
    panels: &'a mut Panels,
    bench: &'a mut Workbench,
    palette: &'static Palette,
    /// The selection as the frame began. The click that changes it also ends any typing in the
    /// inspector, which must see its old nodes once more to hand that over.
    inspected: Selection,
}

impl Behavior<Pane> for Painter<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let Self {
            panels,
            bench,
            palette,
            inspected,
        } = self;
        ui.painter().rect_filled(ui.max_rect(), 0, palette.panel);
        ui.shrink_clip_rect(ui.max_rect());
        let margin = if matches!(pane, Pane::Canvas | Pane::Viewport) {
            0
        } else {
            8
        };
        Frame::NONE.inner_margin(margin).show(ui, |ui| match pane {
            Pane::Canvas => panels.canvas.show(ui, bench),
            Pane::Viewport => panels.viewport.show(ui, bench),
            Pane::Outliner => panels.outliner.show(ui, bench),
            Pane::Inspector => inspector(ui, bench, inspected),
            Pane::Code => panels.code.show(ui, bench, inspected),
            Pane::Compare => panels.compare.show(ui, bench),
            Pane::Haptics => panels.haptics.show(ui, bench),
            Pane::Keys => panels.keys.show(ui, bench),
            Pane::Physicalize => panels.physicalize.show(ui, bench),
            Pane::Mechanism => panels.mechanism.show(ui, bench),
            Pane::Plots => plots(ui, bench),
            Pane::Problems => problems(ui, bench),
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn is_tab_closable(&self, _: &Tiles<Pane>, _: TileId) -> bool {
        true
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            ..SimplificationOptions::default()
        }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.palette.bar
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, state: &TabState) -> Color32 {
        if state.active {
            self.palette.text
        } else {
            self.palette.faint
        }
    }
}
