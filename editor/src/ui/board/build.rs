//! Puts a scope's cards and wires together.

use std::collections::{HashMap, HashSet};

use egui::{Pos2, Rect, Vec2, vec2};
use fieldroute_core::Name;

use super::arrange::{Edge, GAP, arrange};
use super::card::Card;
use super::shown::Shown;
use super::wire::{Curve, Wire};
use crate::ui::editing::{Here, Link, Pin, Source};

/// What the editor knows of one scope's canvas beyond the document.
#[derive(Default)]
pub struct Arrangement {
    /// Where it put the cards that the document gives no place. Opening a file is not an edit, so
    /// these enter the document only with the first edit to its layout.
    pub automatic: HashMap<Name, Pos2>,
    /// The cards that show all their fields.
    pub expanded: HashSet<Name>,
}

/// The cards and wires of one scope.
pub struct Board {
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    /// Of the cards and of the wires, packed, so that finding those in view is a quick scan.
    pub card_bounds: Vec<Rect>,
    pub wire_bounds: Vec<Rect>,
    /// Around every card and note. Negative if there is none.
    pub bounds: Rect,
    /// How many nodes are on no card.
    pub off_canvas: usize,
    /// A folded part gives the first card that it is on.
    places: HashMap<Name, usize>,
}

impl Board {
    /// Finds places for the cards that have none, and notes them in `arrangement`.
    pub fn new(here: Here<'_>, arrangement: &mut Arrangement) -> Self {
        let place_of = |name: &Name| {
            here.scope
                .layout
                .get(name)
                .map(|it| Pos2::from(*it))
                .or(arrangement.automatic.get(name).copied())
        };
        let has_place = |name: &Name| place_of(name).is_some();
        let shown = Shown::new(here, has_place);
        let mut cards: Vec<Card> = (shown.nodes(has_place).iter())
            .filter_map(|it| shown.card(it, arrangement.expanded.contains(it)))
            .collect();
        let mut places = HashMap::new();
        for (index, card) in cards.iter_mut().enumerate() {
            card.put_at(place_of(&card.name).unwrap_or_default());
            for name in card.folded.iter().chain([&card.name]) {
                places.entry(name.clone()).or_insert(index);
            }
        }
        let mut board = Self {
            off_canvas: here
                .scope
                .nodes
                .keys()
                .filter(|it| !places.contains_key(*it))
                .count(),
            wires: Vec::new(),
            card_bounds: Vec::new(),
            wire_bounds: Vec::new(),
            bounds: Rect::NOTHING,
            cards,
            places,
        };
        board.find_wires(here);

        let (placed, unplaced): (Vec<usize>, Vec<usize>) =
            (0..board.cards.len()).partition(|&it| has_place(&board.cards[it].name));
        let taken = placed
            .iter()
            .map(|&it| board.cards[it].rect)
            .reduce(Rect::union);
        let corner = match taken {
            Some(taken) if unplaced.iter().all(|&it| board.cards[it].is_interface()) => {
                taken.min - vec2(Card::COLUMN, 0.0)
            }
            Some(taken) => taken.left_bottom() + vec2(0.0, 2.0 * GAP.y),
            None => Pos2::ZERO,
        };
        for (&index, place) in unplaced.iter().zip(board.arranged(&unplaced, corner)) {
            board.cards[index].put_at(place);
            arrangement
                .automatic
                .insert(board.cards[index].name.clone(), place);
        }
        board.measure(here);
        board
    }

    fn find_wires(&mut self, here: Here<'_>) {
        let mut wires = Vec::new();
        let wire = |link: Link| {
            let cards = [
                self.place_of(link.from.node())?,
                self.place_of(&link.to.node)?,
            ];
            Some(Wire {
                link,
                cards,
                curve: Curve::default(),
                carries: None,
                is_muted: false,
                is_on_loop: false,
                is_stubbed: false,
            })
        };
        for card in &self.cards {
            let own = card.folded.iter().chain([&card.name]).filter(|it| {
                self.card_of(it)
                    .is_some_and(|first| first.name == card.name)
            });
            for holding in own
                .flat_map(|it| here.holdings_of(it))
                .filter(|it| !card.folded.contains(it.held))
            {
                wires.extend(wire(Link {
                    from: Source::Node(holding.held.clone()),
                    to: holding.endpoint(),
                }));
            }
        }
        let on_loops = here.catalog.routes_on_loops(here.document, here.name);
        for (route, is_on_loop) in here.scope.routes.iter().zip(on_loops) {
            let carries = here
                .type_of(&route.from.node)
                .and_then(|it| Some(it.field(&route.from.field)?.field_type()));
            let plain = wire(Link {
                from: Source::Field(route.from.clone()),
                to: route.to.clone(),
            });
            wires.extend(plain.map(|it| Wire {
                carries,
                is_muted: route.muted,
                is_on_loop,
                ..it
            }));
        }
        self.wires = wires;
    }

    fn measure(&mut self, here: Here<'_>) {
        for wire in &mut self.wires {
            let [from, to] = wire.cards.map(|it| &self.cards[it]);
            let start = from.anchor(&Pin::Source(wire.link.from.clone()));
            let end = to.anchor(&Pin::Sink(wire.link.to.clone()));
            wire.curve = Curve::between(start, end, [from.rect, to.rect]);
        }
        self.stub_crowded_wires();
        self.card_bounds = self.cards.iter().map(|it| it.rect).collect();
        self.wire_bounds = self.wires.iter().map(|it| it.curve.bounds()).collect();
        let notes = here.scope.notes.iter().map(|it| Self::area_of(it.area));
        self.bounds = self
            .card_bounds
            .iter()
            .copied()
            .chain(notes)
            .fold(Rect::NOTHING, Rect::union);
    }

    fn stub_crowded_wires(&mut self) {
        const CROWD: usize = 8;
        /// In canvas units: about two columns.
        const LONG: f32 = 600.0;
        let pins = |wire: &Wire| {
            [
                Pin::Source(wire.link.from.clone()),
                Pin::Sink(wire.link.to.clone()),
            ]
        };
        let is_long = |wire: &Wire| wire.curve.start.distance(wire.curve.end) > LONG;
        let mut counts: HashMap<Pin, usize> = HashMap::new();
        for pin in self.wires.iter().filter(|it| is_long(it)).flat_map(pins) {
            *counts.entry(pin).or_default() += 1;
        }
        for wire in self.wires.iter_mut().filter(|it| is_long(it)) {
            wire.is_stubbed = pins(wire).iter().any(|it| counts[it] > CROWD);
        }
    }

    /// A note's area.
    pub fn area_of([x, y, width, height]: [f32; 4]) -> Rect {
        Rect::from_min_size(Pos2::new(x, y), vec2(width, height).max(Vec2::splat(40.0)))
    }

    /// Tidy places for some of the cards, from `corner` to the right and down.
    pub fn arranged(&self, cards: &[usize], corner: Pos2) -> Vec<Pos2> {
        let local: HashMap<usize, usize> = cards.iter().copied().zip(0..).collect();
        let sizes: Vec<Vec2> = cards.iter().map(|&it| self.cards[it].rect.size()).collect();
        let edges = self.wires.iter().filter_map(|wire| {
            Some(Edge {
                from: *local.get(&wire.cards[0])?,
                to: *local.get(&wire.cards[1])?,
                is_route: matches!(wire.link.from, Source::Field(_)),
            })
        });
        arrange(&sizes, edges)
            .into_iter()
            .map(|it| (corner + it).round())
            .collect()
    }

    pub fn place_of(&self, node: &str) -> Option<usize> {
        self.places.get(node).copied()
    }

    /// The node's own card, or the one that it is folded into.
    pub fn card_of(&self, node: &str) -> Option<&Card> {
        self.place_of(node).map(|it| &self.cards[it])
    }

    /// The top left of the node's own card.
    pub fn corner_of(&self, node: &Name) -> Option<Pos2> {
        self.card_of(node)
            .filter(|it| it.name == *node)
            .map(|it| it.rect.min)
    }

    /// The places of the cards that the nodes are on, each once.
    pub fn places_of(&self, nodes: &[Name]) -> Vec<usize> {
        let mut seen = HashSet::new();
        nodes
            .iter()
            .filter_map(|it| self.place_of(it))
            .filter(|it| seen.insert(*it))
            .collect()
    }

    pub fn bounds_of(&self, nodes: &[Name]) -> Option<Rect> {
        nodes
            .iter()
            .filter_map(|it| Some(self.card_of(it)?.rect))
            .reduce(Rect::union)
    }

    /// What to show first if all does not fit: the cards that routes join, or else the physical ones.
    pub fn heart(&self) -> Rect {
        let routes = self
            .wires
            .iter()
            .filter(|it| matches!(it.link.from, Source::Field(_)));
        let cards = routes
            .flat_map(|it| it.cards)
            .map(|it| self.card_bounds[it]);
        let physical = self
            .cards
            .iter()
            .filter(|it| it.node_type.category == "Physics");
        let heart = cards
            .reduce(Rect::union)
            .or_else(|| physical.map(|it| it.rect).reduce(Rect::union));
        heart.unwrap_or(self.bounds)
    }

    /// The nearest free place for a card that goes into a wire.
    pub fn spot_between(&self, link: &Link) -> Pos2 {
        let ends = self.bounds_of(&[link.from.node().clone(), link.to.node.clone()]);
        let size = vec2(Card::WIDTH, 100.0);
        let best = ends.map_or(Pos2::ZERO, |it| it.center() - size / 2.0);
        let columns = (-6..=6).map(|it| best + vec2(it as f32 * Card::WIDTH / 2.0, 0.0));
        let spots = columns.map(|it| self.free_spot(it, size));
        spots
            .min_by_key(|it| it.distance(best) as u32)
            .unwrap_or(best)
    }

    /// The first place at or below `corner` where something of `size` covers no card.
    pub fn free_spot(&self, corner: Pos2, size: Vec2) -> Pos2 {
        let mut spot = Rect::from_min_size(corner, size);
        let mut column: Vec<Rect> = self
            .card_bounds
            .iter()
            .copied()
            .filter(|it| it.x_range().intersects(spot.x_range()))
            .collect();
        column.sort_by(|a, b| a.top().total_cmp(&b.top()));
        for card in column {
            if card.expand(GAP.y / 2.0).intersects(spot) {
                spot = spot.translate(vec2(0.0, card.bottom() + GAP.y - spot.top()));
            }
        }
        spot.min
    }
}
