//! The animated examples do what they are for, on each engine.

use super::folder;
use crate::program::{engines, json, numbers};

#[test]
fn the_paddle_topples_every_domino() {
    for engine in engines() {
        let end = json(
            folder()
                .run(&format!(
                    "run dominoes.json --seconds 5 --format json --backend {engine}"
                ))
                .quiet(),
        );
        let places = end
            .as_object()
            .unwrap()
            .iter()
            .filter(|it| it.0.starts_with("Domino") && it.0.ends_with("position"));
        let heights = Vec::from_iter(places.map(|it| numbers(it.1)[1]));
        assert!(
            heights.len() > 20 && heights.iter().all(|it| (0.0..0.085).contains(it)),
            "{engine}: {heights:?}"
        );
    }
}

#[test]
fn marbles_wait_at_the_gate_and_then_run_to_the_bottom() {
    for engine in engines() {
        let height = |time| {
            let row = json(
                folder()
                    .run(&format!(
                        "run marble-run.json --seconds {time} --format json --backend {engine}"
                    ))
                    .quiet(),
            );
            numbers(&row["Marbles#1/Body.position"])[1]
        };
        let (waiting, last) = (height(1.9), height(7.0));
        assert!(
            waiting > 0.13 && (0.004..0.016).contains(&last),
            "{engine}: {waiting} and {last}"
        );
    }
}
