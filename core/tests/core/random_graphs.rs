//! Seeded random graphs, with loops, fan-in and live edits.

use fastrand::Rng;
use fieldroute_core::{
    Authored, Document, Edit, Endpoint, Graph, History, NodeDef, Playhead, Recording, Route,
    ScopeName, json,
};

use crate::reference::{Reference, pins};
use crate::toy_nodes::{read, registry, send, set_field, tick};

const SCENE: ScopeName = ScopeName::Scene;

enum Action {
    Send(Endpoint, i32),
    Tick,
    Edit(Edit),
}

fn fields(document: &Document, side: fn(&str) -> &'static [&'static str]) -> Vec<Endpoint> {
    let nodes = document.scene.nodes.iter();
    nodes
        .flat_map(|(name, node)| {
            side(&node.type_name)
                .iter()
                .map(|it| Endpoint::new(name.clone(), *it))
        })
        .collect()
}

fn inputs(document: &Document) -> Vec<Endpoint> {
    fields(document, |it| pins(it).0)
}

fn outputs(document: &Document) -> Vec<Endpoint> {
    fields(document, |it| pins(it).1)
}

fn add_node(rng: &mut Rng, document: &Document) -> Edit {
    let type_name = rng
        .choice([
            "Hold", "Hold", "Mix", "Mix", "Mix", "Tally", "Tally", "Late", "Pulse",
        ])
        .unwrap();
    let mut node = NodeDef::new(type_name);
    for field in pins(type_name).0.iter().filter(|it| **it != "add") {
        node.fields
            .insert((*field).into(), Authored::Value(rng.i32(0..50).into()));
    }
    let index = rng.bool().then(|| rng.usize(..=document.scene.nodes.len()));
    Edit::AddNode {
        scope: SCENE,
        name: document.scene.free_name("N"),
        node,
        index,
    }
}

fn add_route(rng: &mut Rng, document: &Document) -> Option<Edit> {
    let mut route = Route::new(
        rng.choice(outputs(document))?,
        rng.choice(inputs(document))?,
    );
    route.silent = rng.u8(..4) == 0;
    let routes = &document.scene.routes;
    let index = rng.bool().then(|| rng.usize(..=routes.len()));
    (!routes.iter().any(|old| old.joins_same(&route))).then_some(Edit::AddRoute {
        scope: SCENE,
        route,
        index,
    })
}

fn random_edit(rng: &mut Rng, document: &Document) -> Option<Edit> {
    match rng.u8(..10) {
        0..=1 => Some(add_node(rng, document)),
        2..=5 => add_route(rng, document),
        6..=7 => Some(Edit::RemoveRoute {
            scope: SCENE,
            route: rng.choice(&document.scene.routes)?.clone(),
        }),
        8 => Some(document.deletion(&SCENE, &[rng.choice(document.scene.nodes.keys())?.clone()])),
        _ => {
            let field = rng
                .choice(inputs(document))
                .filter(|it| &*it.field != "add")?;
            Some(set_field(&field.to_string(), rng.i32(0..50)))
        }
    }
}

fn random_action(rng: &mut Rng, document: &Document, may_edit: bool) -> Option<Action> {
    Some(match rng.u8(..if may_edit { 10 } else { 6 }) {
        0..=3 => Action::Send(rng.choice(inputs(document))?, rng.i32(0..4)),
        4..=5 => Action::Tick,
        _ => Action::Edit(random_edit(rng, document)?),
    })
}

fn random_document(rng: &mut Rng) -> Document {
    let mut document = Document::default();
    let nodes = rng.usize(2..12);
    for _ in 0..nodes {
        document.apply(&add_node(rng, &document)).unwrap();
    }
    for _ in 0..rng.usize(..=2 * nodes) {
        add_route(rng, &document).map(|edit| document.apply(&edit).unwrap());
    }
    document
}

fn perform(graph: &mut Graph, action: &Action) {
    match action {
        Action::Send(field, value) => send(graph, &field.to_string(), *value),
        Action::Tick => tick(graph),
        Action::Edit(edit) => drop(graph.apply(edit).unwrap()),
    }
}

/// Three graphs are read always, now and then, and only at the end. Each read must give what
/// evaluating everything gives.
#[test]
fn the_lazy_evaluator_agrees_with_the_reference_however_it_is_watched() {
    let (mut with_loops, mut without) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let document = random_document(rng);
        let mut graphs =
            [100, 10, 0].map(|percent| (percent, Graph::new(document.clone(), &registry())));
        let mut reference = Reference::new(document);
        for step in 0..=30 {
            for (percent, graph) in &mut graphs {
                let mut watched = outputs(&reference.document);
                rng.shuffle(&mut watched);
                for field in watched
                    .iter()
                    .filter(|_| step == 30 || rng.u8(..100) < *percent)
                {
                    let (found, wanted) = (read(graph, &field.to_string()), reference.value(field));
                    assert_eq!(
                        found, wanted,
                        "seed {seed}, step {step}, {field}, watching {percent}%"
                    );
                }
            }
            let Some(action) = random_action(rng, &reference.document, true) else {
                continue;
            };
            graphs
                .iter_mut()
                .for_each(|(_, graph)| perform(graph, &action));
            match &action {
                Action::Send(field, value) => reference.send(field, *value),
                Action::Tick => reference.tick(),
                Action::Edit(edit) => reference.apply(edit),
            }
        }
        *(if reference.loops_met > 0 {
            &mut with_loops
        } else {
            &mut without
        }) += 1;
    }
    assert!(
        with_loops > 500 && without > 10,
        "{with_loops} had loops, and {without} had none"
    );
}

/// Deep enough that a read goes from nested calls over to its stack, among shared and fanned-in sources.
#[test]
fn a_long_braid_of_pure_nodes_agrees_with_the_reference() {
    const LENGTH: usize = 40;
    let at = |node: usize, field: &str| Endpoint::new(node.to_string(), field);
    for seed in 0..50 {
        let rng = &mut Rng::with_seed(seed);
        let mut document = Document::default();
        for node in 0..LENGTH {
            document.scene.add(&node.to_string(), NodeDef::new("Mix"));
            for from in node.saturating_sub(3)..node {
                if from + 1 == node || rng.bool() {
                    let to = at(node, if rng.bool() { "a" } else { "b" });
                    let mut route = Route::new(at(from, "value"), to);
                    route.silent = rng.u8(..8) == 0;
                    document.scene.routes.push(route);
                }
            }
        }
        let mut graph = Graph::new(document.clone(), &registry());
        let mut reference = Reference::new(document);
        for step in 0..10 {
            let (field, value) = (at(rng.usize(..LENGTH / 2), "a"), rng.i32(0..50));
            send(&mut graph, &field.to_string(), value);
            reference.send(&field, value);
            let end = at(rng.usize(LENGTH - 5..LENGTH), "value");
            let found = read(&mut graph, &end.to_string());
            assert_eq!(found, reference.value(&end), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_graph_built_by_edits_runs_as_its_reloaded_file_does() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut edited = Graph::unstarted(Document::default(), &registry());
        for _ in 0..80 {
            random_edit(rng, edited.document()).map(|edit| edited.apply(&edit).unwrap());
        }
        edited.start();
        let document = json::read(&json::write(edited.document()), &registry())
            .unwrap()
            .document;
        let mut reloaded = Graph::new(document.clone(), &registry());
        for action in (0..20).filter_map(|_| random_action(rng, &document, false)) {
            perform(&mut edited, &action);
            perform(&mut reloaded, &action);
            for field in outputs(&document).iter().map(Endpoint::to_string) {
                assert_eq!(
                    read(&mut edited, &field),
                    read(&mut reloaded, &field),
                    "seed {seed}, {field}"
                );
            }
        }
    }
}

#[test]
fn random_edits_undo_and_redo_to_the_same_bytes() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut history = History::new(random_document(rng));
        let mut texts = vec![json::write(history.document())];
        for _ in 0..30 {
            if let Some(edit) = random_edit(rng, history.document()) {
                history.apply("edit", &edit).unwrap();
                texts.push(json::write(history.document()));
            }
        }
        for text in texts.iter().rev().skip(1) {
            history.undo().unwrap();
            assert_eq!(&json::write(history.document()), text, "seed {seed}");
        }
        assert_eq!((history.undo(), history.revision()), (None, 0));
        for text in &texts[1..] {
            history.redo().unwrap();
            assert_eq!(&json::write(history.document()), text, "seed {seed}");
        }
    }
}

/// The recorded graph is read seldom, so that much is dirty whenever it is noted. Edits stand for
/// what spawners and scripts do.
#[test]
fn a_recording_shows_any_tick_in_any_order_as_it_was() {
    let mut dropped = 0;
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let document = random_document(rng);
        let [mut recorded, mut watched] =
            [(); 2].map(|()| Graph::new(document.clone(), &registry()));
        let mut recording = Recording::new(if seed % 3 == 0 { 4000 } else { usize::MAX });
        let (mut playhead, mut replica) = Playhead::on_replica_of(&recorded);
        let mut past = Vec::new();
        for now in 0..40 {
            let fields = [inputs, outputs].map(|it| it(watched.document())).concat();
            past.push(Vec::from_iter(
                fields
                    .iter()
                    .map(|it| (it.to_string(), read(&mut watched, &it.to_string()))),
            ));
            rng.choice(&fields)
                .map(|it| read(&mut recorded, &it.to_string()));
            recording.note(&mut recorded, now);
            let ticks = recording.ticks().unwrap();
            dropped += u32::from(*ticks.start() > 0);
            for then in [rng.u64(ticks.clone()), rng.u64(ticks)] {
                assert!(playhead.show(&mut replica, &recorded, &recording, (then, 0.0, 0.0)));
                for (field, wanted) in past[then as usize].iter().filter(|_| rng.bool()) {
                    assert_eq!(
                        read(&mut replica, field),
                        *wanted,
                        "seed {seed}, {field} at {then}, from {now}"
                    );
                }
            }
            let may_edit = rng.u8(..4) == 0;
            for action in random_action(rng, watched.document(), may_edit).iter() {
                perform(&mut recorded, action);
                perform(&mut watched, action);
            }
        }
    }
    assert!(dropped > 100, "only {dropped} recordings met their budgets");
}
