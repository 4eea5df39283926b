//! A body from the Add menu, keyed, handed to physics, copied and deleted.

use egui::{Event, Key, vec2};

use crate::scenes::{EMPTY, after, assert_near};
use crate::user::{SHIFT, User};

/// At tick 50, where the block's second keys are.
fn keyed_block() -> User {
    // So large that all cards show their pins at once.
    let mut user = User::with_window(EMPTY, vec2(3600.0, 3000.0), false);
    user.menu("Add", "Box body");
    user.press(Key::I);
    user.go_to(50.0);
    user.fill("Block.position x", "2");
    user.fill("Block.orientation degrees about y", "90");
    user
}

fn keyframes(user: &User) -> Vec<&str> {
    let nodes = user.document().scene.nodes.iter();
    let keyframes = nodes.filter(|(_, it)| it.type_name.ends_with("Keyframes"));
    keyframes.map(|(name, _)| &**name).collect()
}

#[test]
fn an_added_body_weighs_what_its_substance_does() {
    let mut user = User::with(EMPTY);
    user.menu("Add", "Box body");
    assert_near(
        &after(user.document(), "Block.computedMass", 1),
        &[700.0],
        0.01,
    );
    user.menu("Block.substance", "STEEL");
    assert_near(
        &after(user.document(), "Block.computedMass", 1),
        &[7850.0],
        0.01,
    );
}

#[test]
fn after_the_hand_over_a_pose_is_not_keyed_by_editing_it_and_the_editor_says_why() {
    let mut user = keyed_block();
    user.click("Hand to physics here");
    user.fill("Block.position x", "3");
    assert_eq!(user.numbers("Block_position", "keyValue")[3], 3.0);
    assert!(user.sees("Block.orientation degrees about y"));

    user.go_to(75.0);
    let before = user.text();
    user.fill("Block.position x", "9");
    user.must_read("Not done: physics moves Block here");
    assert_eq!(user.text(), before);
    assert!(!user.sees("Block.orientation degrees about y"));

    user.press(Key::I);
    user.must_read("Keyed, but physics moves Block here");
    user.click("Block.followsKeys");
    user.go_to(100.0);
    user.fill("Block.position x", "9");
    user.shows("Block.position x", 9.0, 1e-5);
}

#[test]
fn a_duplicate_has_keys_of_its_own_and_they_are_deleted_with_it() {
    let mut user = keyed_block();
    user.click("Turn about a pivot");
    user.click("Key Block_orientation.pivot");
    let (before, keys) = (user.routes(), user.field("Block_position", "keyValue"));
    assert_eq!(keyframes(&user).len(), 3);
    user.press_with(SHIFT, Key::D);
    assert_eq!(keyframes(&user).len(), 6);
    assert!(!user.text().contains("Timeline2"));
    user.fill("Block2.position x", "-4");
    assert_eq!(user.field("Block_position", "keyValue"), keys);
    user.shows("Block2.position x", -4.0, 1e-4);

    user.press(Key::Delete);
    assert_eq!((keyframes(&user).len(), user.routes()), (3, before));
}

#[test]
fn a_body_that_is_cut_and_pasted_keeps_its_keys() {
    let mut user = keyed_block();
    user.send(Event::Cut);
    user.settle();
    assert!(keyframes(&user).is_empty());
    user.send(Event::Paste(user.clipboard.clone()));
    user.settle();
    assert_near(
        &after(user.document(), "Block.position", 200),
        &[2.0, 1.1, 0.0],
        1e-5,
    );
}

#[test]
fn the_cards_of_keys_lie_clear_of_all_others_and_a_pivot_renames_no_row() {
    let mut user = keyed_block();
    user.click("Hand to physics here");
    user.click("Turn about a pivot");
    user.command("Zoom to fit");
    let names = ["Timeline", "Block", "BlockShape"]
        .into_iter()
        .chain(keyframes(&user));
    // From its header down to its lowest pin or its footer.
    let card = |name: &str| {
        let mut pins = user.labels();
        pins.retain(|it| it.starts_with(&format!("{name}.")) && it.ends_with("put"));
        pins.extend(Some(format!("{name} other fields")).filter(|it| user.sees(it)));
        let lowest = pins.iter().map(|it| user.at(it).y).reduce(f32::max);
        user.rect(&format!("{name} card"))
            .with_max_y(lowest.unwrap())
    };
    let cards = Vec::from_iter(names.map(|it| (it, card(it))));
    for (place, (name, card)) in cards.iter().enumerate() {
        for (other, rect) in &cards[..place] {
            assert!(!card.intersects(*rect), "{name} lies on {other}");
        }
    }
    user.press(Key::K);
    assert!(user.sees("Keys of Block.position"));
}
