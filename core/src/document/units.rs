//! The units in which a project's numbers are shown. Files and results are always SI, with y up.

/// How the editor shows lengths and directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Units {
    /// The unit of length.
    pub length: LengthUnit,
    /// The axis that is called up.
    pub up: UpAxis,
}

/// A unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "their names say it")]
pub enum LengthUnit {
    Millimetre,
    Centimetre,
    #[default]
    Metre,
    Inch,
    Foot,
}

impl LengthUnit {
    /// Every unit.
    pub const ALL: &[Self] = &[
        Self::Millimetre,
        Self::Centimetre,
        Self::Metre,
        Self::Inch,
        Self::Foot,
    ];

    /// As files spell it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Millimetre => "mm",
            Self::Centimetre => "cm",
            Self::Metre => "m",
            Self::Inch => "in",
            Self::Foot => "ft",
        }
    }

    /// How long it is.
    pub fn metres(self) -> f64 {
        match self {
            Self::Millimetre => 0.001,
            Self::Centimetre => 0.01,
            Self::Metre => 1.0,
            Self::Inch => 0.0254,
            Self::Foot => 0.3048,
        }
    }
}

impl std::str::FromStr for LengthUnit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|it| it.symbol().eq_ignore_ascii_case(text));
        found
            .copied()
            .ok_or_else(|| format!("the unit of length must be mm, cm, m, in or ft, not `{text}`"))
    }
}

/// What the upright axis is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in X3D and glTF.
    #[default]
    Y,
    /// As in most CAD programs. The file's x, y and z show as x, z and −y.
    Z,
}

impl UpAxis {
    /// Both.
    pub const ALL: &[Self] = &[Self::Y, Self::Z];

    /// As files spell it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Y => "Y",
            Self::Z => "Z",
        }
    }
}

impl std::str::FromStr for UpAxis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|it| it.symbol().eq_ignore_ascii_case(text));
        found
            .copied()
            .ok_or_else(|| format!("the up axis must be Y or Z, not `{text}`"))
    }
}
