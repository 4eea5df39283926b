//! Where the cards go that a first key adds.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use fieldroute_core::{Declared, Name};
use fieldroute_nodes::library::Timeline;

use crate::ui::board::{Arrangement, Board, Card};
use crate::ui::editing::Draft;

/// Kept free below a card, for the rows that handles and a pivot add.
const GROWTH: Vec2 = vec2(0.0, 4.0 * Card::ROW);

/// Puts each added node to the left of the one that it keys, clear of all cards, unless the canvas is laid
/// out by itself. `board` is from before they were added.
pub(super) fn place_key_cards(
    draft: &mut Draft,
    board: &Board,
    added: &[(Name, Name)],
) -> Result<(), String> {
    if added.is_empty() || draft.here().scope.layout.is_empty() {
        return Ok(());
    }
    let measured = Board::new(draft.here(), &mut Arrangement::default());
    let mut taken: Vec<Rect> = Vec::new();
    for (node, keyed) in added {
        let Some((card, keyed)) = measured.card_of(node).zip(board.card_of(keyed)) else {
            continue;
        };
        let is_timeline = &*card.node_type.name == Timeline::NAME;
        let corner = keyed.rect.min - vec2(if is_timeline { 2.0 } else { 1.0 } * Card::COLUMN, 0.0);
        let size = card.rect.size() + GROWTH;
        // The card above may grow too.
        let free_from = |corner: Pos2| {
            let spot = board.free_spot(corner - GROWTH, size + GROWTH);
            Rect::from_min_size(spot + GROWTH, size)
        };
        let mut room = free_from(corner);
        while let Some(other) = taken.iter().find(|it| it.intersects(room)) {
            room = free_from(pos2(corner.x, (other.bottom() + 1.0).next_up()));
        }
        draft.place(node, Some(room.min))?;
        taken.push(room);
    }
    Ok(())
}
