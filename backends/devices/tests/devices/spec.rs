//! How devices are spelled.

use fieldroute_devices::Spec;

use crate::rig::{assert_says, invalid, open};

#[test]
fn every_spelling_prints_as_it_was_typed() {
    for text in [
        "mouse",
        r"replay:C:\my traces\a,b.csv",
        "simulated",
        "simulated:omega,grip=firm,delay=0,path=a b.csv,start=0 0 0,velocity=0.05 0 0,push=1 -2 0",
        "spacemouse",
        "spacemouse:1",
        "dualsense:2",
        "openhaptics",
        "openhaptics:Left Device",
        "forcedimension:1",
        "haply",
        "haply:4000",
        "haply:device=1",
        "haply:4000,device=1",
    ] {
        let spec: Spec = text.parse().unwrap();
        assert_eq!(spec.to_string(), text);
        assert_eq!(Some(spec.kind()), text.split(':').next());
        assert_eq!(spec.is_mouse(), text == "mouse");
        let is_scripted = text.starts_with("replay") || text.starts_with("simulated");
        assert_eq!(spec.is_scripted(), is_scripted);
    }
}

#[test]
fn two_spellings_of_one_device_are_equal() {
    for (long, short) in [
        ("simulated:model=omni, grip = light,delay=1", "simulated"),
        ("SpaceMouse:0", "spacemouse"),
        ("haply:device=0,port=4000", "haply:4000"),
    ] {
        assert_eq!(long.parse::<Spec>().unwrap(), short.parse().unwrap());
    }
}

#[test]
fn a_mistake_is_named_with_its_remedy() {
    for (text, words) in [
        ("spacemose", "did you mean `spacemouse`?"),
        ("", "the choices are mouse, replay, simulated"),
        ("stroke.csv", "did you mean `replay:stroke.csv`?"),
        (r"C:\stroke.csv", r"did you mean `replay:C:\stroke.csv`?"),
        ("mouse:1", "no option `1`"),
        ("replay:", "needs a file"),
        ("simulated:omgea", "did you mean `omega`?"),
        ("simulated:grip=frim", "did you mean `firm`?"),
        ("simulated:dealy=1", "did you mean `delay`?"),
        ("simulated:delay", "`delay` needs a value"),
        ("simulated:delay=-1", "from 0 to 1000"),
        ("simulated:delay=1001", "from 0 to 1000"),
        ("simulated:omni,omega", "given twice"),
        ("simulated:omni,", "is empty"),
        ("simulated:push=1 0", "three numbers"),
        ("simulated:start=NaN 0 0", "three numbers"),
        ("dualsense:left", "the first is 0"),
        ("forcedimension:255", "the last 127"),
        ("haply:70000", "from 1 to 65535"),
        ("haply:otherhost:4000", "not a port of this machine"),
        ("haply:devcie=1", "did you mean `device`?"),
    ] {
        assert_says(&text.parse::<Spec>().unwrap_err(), words);
    }
}

#[test]
fn the_mouse_opens_only_in_the_editor() {
    assert_says(&invalid(open("mouse")), "viewport");
}
