//! Text encodings, the ways that XML and its values may be spelt, and other formats.

use super::{Scene, iso, refusal};
use crate::program::assert_says;

fn titled(encoding: &str) -> String {
    let scene = iso("<WorldInfo title='Engström'/>");
    format!("<?xml version='1.0' encoding='{encoding}'?>\n{scene}")
}

fn latin1(text: &str) -> Vec<u8> {
    let byte = |it| u8::try_from(it).expect("a Latin-1 letter");
    text.chars().map(byte).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let marked = |encoding| format!("\u{feff}{}", titled(encoding));
    for bytes in [
        titled("UTF-8").into_bytes(),
        marked("UTF-8").into_bytes(),
        titled("UTF-16").into_bytes(),
        utf16(&marked("UTF-16"), u16::to_le_bytes),
        utf16(&marked("UTF-16"), u16::to_be_bytes),
        utf16(&titled("UTF-16"), u16::to_le_bytes),
        utf16(&titled("UTF-16"), u16::to_be_bytes),
        latin1(&titled("ISO-8859-1")),
    ] {
        assert_eq!(Scene::clean(bytes).text("WorldInfo.title"), "Engström");
    }
}

#[test]
fn text_that_is_not_what_it_claims_is_read_as_latin_1_with_a_warning() {
    let mut scene = Scene::of(latin1(&titled("UTF-8"))).warns(&[&["3:25: ", "Latin-1"]]);
    assert_eq!(scene.text("WorldInfo.title"), "Engström");
}

#[test]
fn json_from_windows_opens_too() {
    let text =
        "\u{feff}{ \"fieldroute\": 1,\r\n \"nodes\": { \"Ö\": { \"type\": \"WorldInfo\" } } }";
    for bytes in [text.into(), utf16(text, u16::to_le_bytes)] {
        assert_eq!(Scene::clean(bytes).text("Ö.title"), "");
    }
}

#[test]
fn places_count_characters_and_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let file = iso("<Group/>\n<WorldInfo title='ööö' tilte=''/>\n<Transform scale='x'/>");
        Scene::of(file.replace('\n', end)).warns(&[&["3:24: "], &["4:12: "]]);
    }
}

#[test]
fn values_may_be_spelt_in_each_of_x3ds_ways() {
    let mut scene = Scene::clean(
        r#"<?xml version="1.0"?>
        <!DOCTYPE X3D PUBLIC "ISO//Web3D//DTD X3D 3.3//EN" "x3d-3.3.dtd">
        <x3d:X3D xmlns:x3d="urn:x3d"><x3d:Scene><!-- <Group/> -->
          <Transform translation=" +1.,&#9;.5
              -2E1 " visible="FALSE" class="web" id="page"/>
          <Switch whichChoice="0x10"/><MetadataInteger value="2.0 -1e2"/>
          <WorldInfo DEF="Quoted" title="a &amp; b" info='"say \"hi\"", &quot;two&quot;'/>
        </x3d:Scene></x3d:X3D>"#,
    );
    assert_eq!(scene.text("page.translation"), "1 0.5 -20");
    assert_eq!(scene.text("page.visible"), "false");
    assert_eq!(scene.text("Switch.whichChoice"), "16");
    assert_eq!(scene.text("MetadataInteger.value"), "2 -100");
    assert_eq!(scene.text("Quoted.title"), "a & b");
    assert_eq!(scene.text("Quoted.info"), r#""say \"hi\"" "two""#);
}

#[test]
fn numbers_keep_every_bit_through_json() {
    let mut random = fastrand::Rng::with_seed(7);
    let singles: Vec<f32> = std::iter::repeat_with(|| f32::from_bits(random.u32(..)))
        .filter(|it| it.is_finite())
        .take(5000)
        .collect();
    let doubles: Vec<f64> = std::iter::repeat_with(|| f64::from_bits(random.u64(..)))
        .filter(|it| it.is_finite())
        .take(5000)
        .collect();
    let single_text: String = singles.iter().map(|it| format!("{it:e} ")).collect();
    let double_text: String = doubles.iter().map(|it| format!("{it:e} ")).collect();
    let mut scene = Scene::clean(iso(&format!(
        "<MetadataFloat value='{single_text}'/><MetadataDouble value='{double_text}'/>"
    )));
    let widened: Vec<f64> = singles.into_iter().map(f64::from).collect();
    assert!(scene.numbers("MetadataFloat.value") == widened);
    assert!(scene.numbers("MetadataDouble.value") == doubles);
}

#[test]
fn other_formats_are_refused_by_name() {
    let files: [(&[u8], &str); 14] = [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"#Inventor V2.1 ascii\n", "Open Inventor"),
        (b"Separator { Cube {} }", "VRML 1.0"),
        (b"#VRML V1.0 ascii\n", "VRML 1.0"),
        (b"\x1f\x8b\x08\0", "gzip file is damaged"),
        (b"PK\x03\x04", "ZIP"),
        (b"glTF\x02\0\0\0", "glTF"),
        (b"\xff\xfe\0\0<\0\0\0", "UTF-32"),
        (b"<!DOCTYPE html><p>", "no <x3d> element"),
        (b"<html><x3d-canvas src='a.x3d'>", "open `a.x3d`"),
        (b"<svg><g/></svg>", "its root is <svg>"),
        (b"OFF\n8 6 0", "starts with `OFF`"),
        (b"\x01\x02\x03\x04", "binary data"),
    ];
    for (bytes, words) in files {
        assert_says(&refusal(bytes), &[words]);
    }
}
