//! What bodies can be made of, and which of those a look suggests.

use fieldroute_render::{Material, Shading};

/// Typical handbook values, dry and against its like.
#[derive(Debug, PartialEq)]
pub(crate) struct Substance {
    pub name: &'static str,
    /// kg/m³.
    pub density: f32,
    pub friction: f32,
    pub static_friction: f32,
    pub bounce: f32,
    /// What else a material may be called to mean it.
    words: &'static [&'static str],
}

macro_rules! substances {
    ($($name:ident $density:literal $friction:literal $static:literal $bounce:literal [$($word:literal)*])*) => {
        pub(crate) const NAMES: &[&str] = &[$(stringify!($name)),*];
        pub(crate) const CHOICES: &[&str] = &["NONE", AUTO, $(stringify!($name)),*];

        static ALL: &[Substance] = &[$(Substance {
            name: stringify!($name),
            density: $density,
            friction: $friction,
            static_friction: $static,
            bounce: $bounce,
            words: &[$($word),*],
        }),*];
    };
}

pub(crate) const AUTO: &str = "AUTO";
/// kg/m³.
pub(crate) const WATER: f32 = 1000.0;

// Kinds come before the families that they belong to, since a name may hold both.
substances! {
    STEEL 7850.0 0.42 0.6 0.6 ["iron" "chrome" "stainless"]
    ALUMINIUM 2700.0 0.45 0.6 0.4 ["aluminum" "alu"]
    BRASS 8500.0 0.35 0.5 0.4 ["bronze" "copper"]
    WOOD 700.0 0.35 0.5 0.4 ["wooden" "timber" "oak" "beech" "pine" "plywood"]
    RUBBER 1100.0 0.8 1.0 0.8 ["tyre" "tire"]
    ICE 917.0 0.03 0.1 0.1 []
    STONE 2500.0 0.6 0.7 0.3 ["concrete" "granite" "rock" "brick"]
    GEM 3500.0 0.1 0.15 0.65 ["diamond" "ruby" "sapphire" "emerald"]
    GLASS 2500.0 0.4 0.9 0.65 []
    METAL 7800.0 0.4 0.5 0.5 []
    PLASTER 850.0 0.6 0.7 0.1 ["gypsum"]
    PLASTIC 1050.0 0.3 0.4 0.45 ["abs" "pla" "nylon" "pvc"]
    PAINT 1200.0 0.35 0.45 0.3 ["painted"]
}

pub(crate) fn named(name: &str) -> Option<&'static Substance> {
    ALL.iter().find(|it| it.name == name)
}

/// The substance among the words of a name such as `MA_brushedSteel2`.
pub(crate) fn in_name(name: &str) -> Option<&'static Substance> {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let is_said = |word: &&str| spaced.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    ALL.iter()
        .find(|it| is_said(&it.name) || it.words.iter().any(is_said))
}

/// One of Kennedy's six.
pub(crate) fn looking_like(material: &Material) -> Option<&'static Substance> {
    let most = |color: [f32; 3]| color.into_iter().fold(0.0, f32::max);
    let chroma = |color: [f32; 3]| most(color) - color.into_iter().fold(1.0, f32::min);
    let (is_metal, gloss) = match material.shading {
        Shading::Physical {
            metallic,
            roughness,
        } => (metallic >= 0.5, 1.0 - roughness),
        // A metal's highlights outshine its own colour, or take that colour.
        Shading::Phong => {
            let shine = most(material.specular);
            let is_metal = shine >= 0.5
                && (shine >= 1.5 * most(material.diffuse) || chroma(material.specular) > 0.15);
            (is_metal, shine)
        }
        Shading::Unlit => return None,
    };
    named(match gloss {
        _ if material.transparency >= 0.25 && chroma(material.diffuse) >= 0.5 => "GEM",
        _ if material.transparency >= 0.25 => "GLASS",
        _ if is_metal => "METAL",
        0.45.. => "PLASTIC",
        0.1.. => "PAINT",
        _ => "PLASTER",
    })
}
