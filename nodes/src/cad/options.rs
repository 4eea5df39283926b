//! What the user asks of a model. Parts are named by patterns, in which `*` stands for any letters, and
//! the name of a group means all that is in it.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub fixed: Vec<String>,
    /// Each list is one body, named after its first part.
    pub merges: Vec<Vec<String>>,
    /// These are drawn, and neither collide nor weigh.
    pub left_out: Vec<String>,
    /// So are those whose longest side is shorter, m.
    pub least_size: f64,
    /// Patterns with their parts' `collider`. The last that fits holds.
    pub colliders: Vec<(String, &'static str)>,
    /// The same for `substance`.
    pub substances: Vec<(String, &'static str)>,
    /// The same for `mass`, kg.
    pub masses: Vec<(String, f32)>,
    /// m, or 0 for the usual.
    pub tolerance: f32,
    /// The share of the triangles that colliders are made from.
    pub simplify_ratio: Option<f32>,
    /// m, or 0 for no bound.
    pub simplify_error: f32,
    pub finds_joints: bool,
    pub verdicts: Vec<Verdict>,
    /// Whether to add a floor. Unless it is said, there is one if nothing is fixed.
    pub floor: Option<bool>,
    /// The model's file, from the scene's folder.
    pub source: Option<String>,
}

/// What is to be done about two parts, in place of what was suggested.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub parts: [String; 2],
    pub bond: Bond,
}

/// How two parts are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    Hinge,
    Slider,
    Ball,
    /// They are one body.
    Merge,
    /// They are two, with a FixedJoint.
    Weld,
    /// They pass through each other.
    Pass,
    None,
}

impl Bond {
    pub const ALL: [Self; 7] = [
        Self::Hinge,
        Self::Slider,
        Self::Ball,
        Self::Merge,
        Self::Weld,
        Self::Pass,
        Self::None,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hinge => "hinge",
            Self::Slider => "slider",
            Self::Ball => "ball",
            Self::Merge => "merge",
            Self::Weld => "weld",
            Self::Pass => "pass",
            Self::None => "none",
        }
    }

    pub fn moves(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider | Self::Ball)
    }
}
