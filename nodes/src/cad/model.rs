//! A scene taken apart.

use std::sync::OnceLock;

use fieldroute_core::{Document, LengthUnit, Name, UpAxis};
use fieldroute_geometry::solid::{Features, Point, Solid, Surface};
use nalgebra::Matrix4;

use super::ownership::spelt;
use super::weights::Stated;
use crate::substances::{Substance, WATER};

/// How a file's numbers are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Import {
    pub units: LengthUnit,
    pub up: UpAxis,
    /// Whether each loose shell of a mesh is a part.
    pub splits: bool,
}

impl Import {
    /// To metres, with y up.
    pub fn matrix(self) -> Matrix4<f64> {
        let mut matrix = Matrix4::new_scaling(self.units.metres());
        if self.up == UpAxis::Z {
            matrix.swap_rows(1, 2);
            matrix.row_mut(2).neg_mut();
        }
        matrix
    }
}

/// A scene's parts, and the rest of it.
pub struct Model {
    pub(super) import: Import,
    /// All but the bodies and joints. Each part is a SolidPart in it that stands nowhere yet.
    pub(super) frame: Document,
    pub(super) parts: Vec<Part>,
    /// The names of what is not drawn at load, and stays so.
    pub(super) hidden: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// Whether the scene has bodies already.
    pub(super) has_physics: bool,
}

pub(super) struct Part {
    /// No other part has it.
    pub name: String,
    /// The names of the nodes around it.
    pub aliases: Vec<String>,
    /// Its SolidPart.
    pub node: Name,
    /// The group that it is in.
    pub home: Option<Name>,
    /// The animated Transform that carries it.
    pub carrier: Option<Name>,
    /// From its own coordinates to the world, and to those of its home.
    pub to_world: Matrix4<f64>,
    pub to_home: Matrix4<f64>,
    /// Its meshes, points and triangles, as they are drawn.
    pub counts: [usize; 3],
    /// Welded, in the world.
    pub surface: Surface,
    pub stated: Stated,
    /// What its material's name or look suggests.
    pub inferred: Option<&'static Substance>,
    /// Whether that is by the name.
    pub is_material_named: bool,
    pub indexed: Indexed,
}

/// What is made of a surface when it is first asked for.
#[derive(Default)]
pub(super) struct Indexed {
    solid: OnceLock<Solid>,
    hull: OnceLock<Solid>,
    features: OnceLock<Features>,
    cuts_itself: OnceLock<bool>,
    extents: OnceLock<[f64; 3]>,
}

impl Part {
    pub fn solid(&self) -> &Solid {
        self.indexed
            .solid
            .get_or_init(|| Solid::new(self.surface.facing_out()))
    }

    pub fn hull(&self) -> &Solid {
        self.indexed
            .hull
            .get_or_init(|| Solid::new(self.surface.hull().unwrap_or_default()))
    }

    /// Its thickness, width and length.
    pub fn extents(&self) -> [f64; 3] {
        *self.indexed.extents.get_or_init(|| self.surface.extents())
    }

    pub fn features(&self) -> &Features {
        self.indexed
            .features
            .get_or_init(|| Features::of(self.solid().surface()))
    }

    /// Shells may overlap each other, as those of a part that is built of primitives do.
    pub fn cuts_itself(&self) -> bool {
        *self.indexed.cuts_itself.get_or_init(|| {
            self.surface
                .shells()
                .into_iter()
                .any(|it| Solid::new(it).cuts_itself())
        })
    }

    /// A part with no surface has only its origin.
    pub fn bounds(&self) -> [Point; 2] {
        self.surface
            .bounds()
            .unwrap_or([self.to_world.column(3).xyz().into(); 2])
    }

    /// Roughly, in kg, for telling the larger of two.
    pub fn heft(&self) -> f64 {
        let density =
            self.stated
                .density
                .or(self.stated.substance.or(self.inferred).map(|it| it.density));
        let volume = self
            .surface
            .volume()
            .abs()
            .max(1e-6 * self.surface.area().powf(1.5));
        self.stated
            .mass
            .map_or(volume * f64::from(density.unwrap_or(WATER)), f64::from)
    }

    /// Whether it, or a node around it, has a name that fits. `*` stands for any letters.
    pub fn answers_to(&self, pattern: &str) -> bool {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .any(|it| fits(&spelt(it), &spelt(pattern)))
    }
}

fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, more)) = pattern.split_once('*') else {
        return name == pattern;
    };
    let (middle, end) = more.rsplit_once('*').unwrap_or(("", more));
    let rest = name.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    rest.and_then(|rest| {
        middle
            .split('*')
            .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
    })
    .is_some()
}

impl Model {
    /// Its width, height and depth, m.
    pub fn extents(&self) -> [f64; 3] {
        self.bounds()
            .map_or([0.0; 3], |[least, most]| (most - least).into())
    }

    /// The length of the diagonal of the box around its parts, m.
    pub fn size(&self) -> f64 {
        self.bounds()
            .map_or(0.0, |[least, most]| (most - least).norm())
    }

    pub(super) fn bounds(&self) -> Option<[Point; 2]> {
        let each = self.parts.iter().filter_map(|it| it.surface.bounds());
        each.reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])])
    }
}
