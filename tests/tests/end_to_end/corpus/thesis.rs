//! The scene in the appendix of Engström's thesis.

use super::shared;
use crate::program::{Folder, assert_near, assert_says, engines, json, numbers};

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn the_ball_and_the_box_come_to_rest_on_the_plate() {
    let files = [
        (
            "thesis-appendix.x3d",
            &["millimetres", "with no --device"][..],
        ),
        (
            "thesis-appendix-as-printed.x3d",
            &["typographic", "nominalRetitution"],
        ),
    ];
    for (file, warnings) in files {
        let path = shared("cases").join(file);
        for engine in engines() {
            let options = format!("--seconds 5 --format json --backend {engine}");
            let ran = Folder::new().run(&format!("run '{}' {options}", path.display()));
            let row = json(ran.passed());
            let [ball, cube, plate] =
                [1, 2, 3].map(|it| numbers(&row[format!("RB0{it}.position")]));
            println!("{file} on {engine}: {} and {}", ball[1], cube[1]);
            // The plate's top, and on it a radius or half a side.
            assert_near(
                &[ball[1], cube[1]],
                &[-0.1675 + 0.07, -0.1675 + 0.035],
                0.0005,
            );
            assert_near(&plate, &[0.0, -0.17, -0.1], 1e-7);
            assert_says(&ran.err, warnings);
        }
    }
}
