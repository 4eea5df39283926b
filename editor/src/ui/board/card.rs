//! A node's card, and its measures. All are in canvas units: points at zoom 1.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use fieldroute_core::{Endpoint, FieldInfo, Name, NodeType};

use super::arrange::GAP;
use crate::ui::editing::{Pin, Source};

/// One node on the canvas, with any parts that are folded into it.
pub struct Card {
    pub name: Name,
    pub node_type: Arc<NodeType>,
    pub rect: Rect,
    pub rows: Vec<Row>,
    pub folded: Vec<Name>,
    /// How many fields have no row.
    pub hidden: usize,
    pub is_expanded: bool,
    pub is_instance: bool,
}

/// One line of a card.
pub struct Row {
    /// A heading has its part's name, and no field.
    pub field: Endpoint,
    pub owner: Arc<NodeType>,
    pub kind: RowKind,
    /// Whether a route ends here.
    pub is_driven: bool,
    /// Whether a route starts here.
    pub is_routed_on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// The field at this place among its owner's.
    Field(usize),
    /// A field that this build does not know.
    Unknown,
    /// Heads the rows of a folded part.
    Heading,
}

impl Row {
    pub fn info(&self) -> Option<&FieldInfo> {
        match self.kind {
            RowKind::Field(index) => self.owner.fields.get(index),
            RowKind::Unknown | RowKind::Heading => None,
        }
    }

    fn has_sink(&self) -> bool {
        let is_open = |it: &FieldInfo| it.access.receives() || it.holds_nodes();
        self.is_driven || self.info().map_or(self.kind == RowKind::Unknown, is_open)
    }

    fn has_source(&self) -> bool {
        let is_own = &*self.field.node == Endpoint::SELF;
        self.is_routed_on
            || self
                .info()
                .is_some_and(|it| it.access.sends() && (is_own || !it.holds_nodes()))
    }
}

impl Card {
    pub const WIDTH: f32 = 240.0;
    /// From one column of cards to the next.
    pub const COLUMN: f32 = Self::WIDTH + GAP.x;
    /// The room to find for a card whose rows are not known yet.
    pub const USUAL_SIZE: Vec2 = vec2(Self::WIDTH, 140.0);
    pub const HEADER: f32 = 36.0;
    pub const ROW: f32 = 21.0;
    const MARGIN: f32 = 4.0;
    const FOOTER: f32 = 18.0;

    /// Sets the size to suit the rows.
    pub(super) fn put_at(&mut self, corner: Pos2) {
        let footer = if self.has_footer() {
            Self::FOOTER
        } else {
            Self::MARGIN
        };
        let height = Self::HEADER + Self::MARGIN + self.rows.len() as f32 * Self::ROW + footer;
        self.rect = Rect::from_min_size(corner, vec2(Self::WIDTH, height));
    }

    fn has_footer(&self) -> bool {
        self.hidden > 0 || self.is_expanded
    }

    /// Whether this is the card of a prototype's own fields.
    pub fn is_interface(&self) -> bool {
        &*self.name == Endpoint::SELF
    }

    pub fn header(&self) -> Rect {
        self.rect.with_max_y(self.rect.top() + Self::HEADER)
    }

    /// Shows and hides the other fields.
    pub fn footer(&self) -> Option<Rect> {
        self.has_footer()
            .then(|| self.rect.with_min_y(self.rect.bottom() - Self::FOOTER))
    }

    pub fn row_rect(&self, row: usize) -> Rect {
        let top = Self::HEADER + Self::MARGIN + row as f32 * Self::ROW;
        Rect::from_min_size(self.rect.min + vec2(0.0, top), vec2(Self::WIDTH, Self::ROW))
    }

    pub fn row_at(&self, point: Pos2) -> Option<usize> {
        let row = (point.y - self.row_rect(0).top()) / Self::ROW;
        (row >= 0.0 && (row as usize) < self.rows.len()).then_some(row as usize)
    }

    /// Each pin, with its centre and its row.
    pub fn pins(&self) -> impl Iterator<Item = (Pin, Pos2, Option<&Row>)> {
        let whole = Pin::Source(Source::Node(self.name.clone()));
        let whole = (!self.is_interface()).then(|| (whole, self.header().right_center(), None));
        let of_rows = self.rows.iter().enumerate().flat_map(|(index, row)| {
            let rect = self.row_rect(index);
            let sink = row
                .has_sink()
                .then(|| (Pin::Sink(row.field.clone()), rect.left_center(), Some(row)));
            let source = row.has_source().then(|| {
                (
                    Pin::Source(Source::Field(row.field.clone())),
                    rect.right_center(),
                    Some(row),
                )
            });
            sink.into_iter().chain(source)
        });
        whole.into_iter().chain(of_rows)
    }

    /// Where a wire meets the card. A field with no row is met at the header.
    pub fn anchor(&self, pin: &Pin) -> Pos2 {
        let row = self.rows.iter().position(|row| match pin.field() {
            Some(field) => row.field == *field,
            None => row.kind == RowKind::Heading && row.field.node == *pin.node(),
        });
        let y = row.map_or(self.header(), |it| self.row_rect(it)).center().y;
        pos2(
            if matches!(pin, Pin::Sink(_)) {
                self.rect.left()
            } else {
                self.rect.right()
            },
            y,
        )
    }
}
