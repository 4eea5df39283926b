//! A tick in which only values change allocates nothing.

use crate::rig::*;

#[test]
fn an_animated_shape_is_ticked_and_listed_without_allocating() {
    let mut rig = Rig::new(
        r#"*Clock TimeSensor "loop": true
        *Path PositionInterpolator "key": [0, 1], "keyValue": [[0, 0, 0], [1, 0, 0]]
        *Mover Transform "children": ["Look"]
        Look = Box
        Clock.fraction_changed -> Path.set_fraction
        Path.value_changed -> Mover.translation"#,
    );
    let mut tick = || {
        rig.step();
        rig.draw_list().items[0].transform.m14
    };
    (0..10).for_each(|_| _ = tick());
    let mut x = 0.0;
    let counted = allocation_counter::measure(|| (0..240).for_each(|_| x = tick()));
    assert_eq!((counted.count_total, x), (0, 0.5));
}
