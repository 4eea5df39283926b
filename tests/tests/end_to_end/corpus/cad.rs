//! What CAD and modelling programs export, made physical.

use fieldroute::nodes::RigidBody;
use fieldroute::{Simulation, Toolkit};

use super::scenes::table;
use super::shared;
use crate::program::{Folder, assert_near, json, numbers};

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn exports_are_drawn_as_they_were_and_settle_on_the_floor() {
    let mut index = table("x3d/corpus/INDEX.tsv");
    index.retain(|it| {
        it.values()
            .any(|it| it == "cad" || it.starts_with("export-"))
    });
    assert_eq!(index.len(), 16);
    for row in index {
        let (folder, path) = (Folder::new(), shared("x3d/corpus").join(&row["path"]));
        println!("{}", row["path"]);
        folder
            .run(&format!("physicalize '{}' out.json", path.display()))
            .passed();
        let [before, after] = [path, folder.path("out.json")].map(|it| {
            json(
                folder
                    .run(&format!("info --json '{}'", it.display()))
                    .passed(),
            )
        });
        assert_eq!(before["triangles"], after["triangles"]);
        if before["triangles"] == 0 {
            continue;
        }
        let [low, high] = ["min", "max"].map(|it| numbers(&before["bounds"][it]));
        let size = (0..3).map(|it| high[it] - low[it]).fold(0.0, f64::max);
        assert_near(&numbers(&after["bounds"]["min"]), &low, 1e-4 * size);
        assert_near(&numbers(&after["bounds"]["max"]), &high, 1e-4 * size);

        let toolkit = Toolkit::default().beside(folder.path("out.json"));
        let mut simulation = Simulation::new(
            fieldroute::open(folder.path("out.json"), &toolkit)
                .unwrap()
                .document,
            &toolkit,
        );
        let bodies = simulation.bodies();
        assert!(!bodies.is_empty());
        let bodies: Vec<String> = bodies
            .into_iter()
            .filter(|it| !simulation.get(it, RigidBody::fixed).unwrap())
            .collect();
        // Time goes as the root of size.
        let fall = (size / 9.8).sqrt();
        let mut is_at_rest = |seconds: f64| {
            simulation.run_until(seconds);
            (bodies.iter()).all(|it| {
                f64::from(
                    simulation
                        .get(it, RigidBody::linearVelocity)
                        .unwrap()
                        .norm(),
                ) < 0.01 * size / fall
            })
        };
        assert!(
            (2..40)
                .any(|it| is_at_rest(f64::from(it) * fall)
                    && is_at_rest((f64::from(it) + 0.5) * fall))
        );
        let bounds = simulation.draw_list().loose_bounds().unwrap();
        assert!(
            f64::from(bounds.min.y) > low[1] - size && f64::from(bounds.max.y) < high[1] + size,
            "{bounds:?}"
        );
    }
}
