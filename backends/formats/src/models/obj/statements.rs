//! From an OBJ file's lines to its arrays and its parts.
//!
//! tobj's reader of OBJ allocates for each line and face, flattens groups and objects, takes
//! polylines for polygons, and loses the names of materials whose library is missing.

use std::collections::HashMap;

use nalgebra::{Vector2, Vector3};

use crate::models::builder::{Builder, share};
use crate::models::lines::{lines, quoted, read_numbers, refusal_at, split_keyword, start_of};
use crate::models::names::shortened;
use crate::models::outcome::{Outcome, refusal};

/// Those by which a file is known for OBJ.
pub(in crate::models) const KEYWORDS: [&str; 11] = [
    "v", "vt", "vn", "vp", "f", "l", "o", "g", "s", "mtllib", "usemtl",
];
const FREE_FORM: [&str; 14] = [
    "vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv",
    "sp", "end",
];

/// In place of an index: the end of a face or polyline, and what a corner does not give.
pub(super) const END: i32 = -1;
pub(super) const ABSENT: i32 = -2;

/// The indices, from 0, of a point, a texture coordinate and a normal.
pub(super) type Corner = [i32; 3];
const INDEXED: [&str; 3] = ["vertex", "texture coordinate", "normal"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Drawn {
    Faces,
    Lines,
    Dots,
}

/// What becomes one Shape.
pub(super) struct Batch {
    pub part: usize,
    /// Its place among the materials' names.
    pub material: Option<usize>,
    pub drawn: Drawn,
    pub corners: Vec<Corner>,
}

/// An object or a group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub name: String,
    /// The object that a group is in, which is earlier in the list.
    pub object: Option<usize>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub points: Vec<Vector3<f32>>,
    /// Of the points, as far as the last that has one.
    pub colors: Vec<Option<[f32; 3]>>,
    pub texture_points: Vec<Vector2<f32>>,
    pub normals: Vec<Vector3<f32>>,
    pub parts: Vec<Part>,
    pub batches: Vec<Batch>,
    pub materials: Vec<String>,
    pub libraries: Vec<String>,
}

#[derive(Default)]
struct Reader {
    contents: Contents,
    object: String,
    group: String,
    material: Option<usize>,
    /// The last that was added to, until a name changes.
    batch: Option<usize>,
    parts: HashMap<Part, usize>,
    batches: HashMap<(usize, Option<usize>, Drawn), usize>,
    materials: HashMap<String, usize>,
    /// The greatest index of each kind, from 1, with its line. It may name what comes later.
    greatest: [(usize, usize); 3],
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Outcome<Contents> {
    let (mut reader, mut all, mut joined) = (Reader::default(), lines(text), String::new());
    while let Some((line, mut statement)) = all.next() {
        if statement.starts_with('#') {
            continue;
        }
        if statement.ends_with('\\') {
            statement.clone_into(&mut joined);
            while joined.ends_with('\\') {
                joined.pop();
                joined.push(' ');
                joined += all.next().map_or("", |it| it.1);
            }
            statement = joined.trim();
        }
        (reader.statement(line, statement, builder)).map_err(|why| refusal_at(line, why))?;
        if reader.contents.batches.len() > builder.limits().nodes {
            return Err(refusal(
                "it has too many parts; --max-nodes raises the limit",
            ));
        }
    }
    for (kind, held) in reader.counts().into_iter().enumerate() {
        let (index, line) = reader.greatest[kind];
        if index > held {
            let message = format!("there is no {} {index}: the file has {held}", INDEXED[kind]);
            return Err(refusal_at(line, message));
        }
    }
    // A scanner's cloud has vertices alone.
    if reader.contents.batches.is_empty() && !reader.contents.points.is_empty() {
        builder.warn("it has no faces, so its vertices are drawn as dots");
        let (batch, count) = (reader.batch_for(Drawn::Dots), reader.counts()[0] as i32);
        reader.contents.batches[batch].corners =
            (0..count).map(|it| [it, ABSENT, ABSENT]).collect();
    }
    Ok(reader.contents)
}

impl Reader {
    fn counts(&self) -> [usize; 3] {
        let all = &self.contents;
        [
            all.points.len(),
            all.texture_points.len(),
            all.normals.len(),
        ]
    }

    fn statement(
        &mut self,
        line: usize,
        text: &str,
        builder: &mut Builder<'_>,
    ) -> Result<(), String> {
        let (keyword, rest) = split_keyword(text);
        let values = rest.split_once('#').map_or(rest, |it| it.0);
        // A name may hold a `#`, as in 3ds Max's `Material #25`.
        let name = || {
            rest.split(" # ")
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned()
        };
        match keyword {
            "v" => return self.vertex(values),
            "vt" => {
                let [s, t, _] = lenient(values, 1)?;
                self.contents.texture_points.push([s, t].into());
            }
            "vn" => self.contents.normals.push(lenient(values, 3)?.into()),
            "f" => return self.element(line, values, Drawn::Faces),
            "l" => return self.element(line, values, Drawn::Lines),
            "p" => return self.element(line, values, Drawn::Dots),
            "o" => (self.object, self.group, self.batch) = (name(), String::new(), None),
            "g" => (self.group, self.batch) = (name(), None),
            "usemtl" => {
                let names = &mut self.contents.materials;
                let place = self.materials.entry(name()).or_insert_with(|| {
                    names.push(name());
                    names.len() - 1
                });
                // Blender writes the first two for faces that have no material.
                let is_named = !["(null)", "None", ""].contains(&rest);
                (self.material, self.batch) = (is_named.then_some(*place), None);
            }
            "mtllib" => self.contents.libraries.push(name()),
            // The crease angle stands in for smoothing groups.
            "s" => {}
            _ => {
                let message = match FREE_FORM.contains(&keyword) {
                    true => "free-form curves and surfaces are left out: export a mesh".into(),
                    false => format!("lines that start with {} are left out", quoted(keyword)),
                };
                builder.warn_at(Some(start_of(line)), message);
            }
        }
        Ok(())
    }

    fn vertex(&mut self, text: &str) -> Result<(), String> {
        let (all, mut numbers) = (&mut self.contents, [0.0; 7]);
        // A fourth number is a weight, which only curves use.
        let count = read_numbers(text, &mut numbers)?;
        let [x, y, z, red, green, blue, _] = numbers;
        if !matches!(count, 3 | 4 | 6 | 7) {
            return Err("a vertex needs three numbers, or six with its colour".into());
        }
        if !(x.is_finite() && y.is_finite() && z.is_finite()) {
            return Err("this vertex is not finite".into());
        }
        if count >= 6 {
            // Some scanners count from 0 to 255.
            let full = if red.max(green).max(blue) > 1.5 {
                255.0
            } else {
                1.0
            };
            all.colors.resize(all.points.len(), None);
            all.colors
                .push(Some([red, green, blue].map(|it| share(it / full))));
        }
        all.points.push([x, y, z].into());
        Ok(())
    }

    fn element(&mut self, line: usize, text: &str, drawn: Drawn) -> Result<(), String> {
        let (batch, counts) = (self.batch_for(drawn), self.counts());
        let corners = &mut self.contents.batches[batch].corners;
        let start = corners.len();
        for word in text.split_whitespace() {
            let malformed = || {
                format!(
                    "{} is not a corner, such as `1`, `1/2` or `1/2/3`",
                    quoted(word)
                )
            };
            let mut corner = [ABSENT; 3];
            for (kind, digits) in word.split('/').enumerate() {
                if digits.is_empty() && kind > 0 {
                    continue;
                }
                let index: i32 =
                    (digits.parse().ok().filter(|_| kind < 3)).ok_or_else(malformed)?;
                corner[kind] = if index < 0 {
                    counts[kind] as i32 + index
                } else {
                    index - 1
                };
                if corner[kind] < 0 {
                    return Err(format!(
                        "there is no {} {index}: they count from 1, or back from -1",
                        INDEXED[kind]
                    ));
                }
                if index > 0 && index as usize > self.greatest[kind].0 {
                    self.greatest[kind] = (index as usize, line);
                }
            }
            corners.push(corner);
        }
        match (drawn, corners.len() - start) {
            (Drawn::Faces, ..3) => return Err("a face needs three corners".into()),
            (Drawn::Lines, ..2) => return Err("a line needs two corners".into()),
            (Drawn::Dots, _) => {}
            _ => corners.push([END; 3]),
        }
        Ok(())
    }

    fn batch_for(&mut self, drawn: Drawn) -> usize {
        if let Some(batch) = self
            .batch
            .filter(|it| self.contents.batches[*it].drawn == drawn)
        {
            return batch;
        }
        let (object, group) = (
            shortened(&self.object).to_owned(),
            shortened(&self.group).to_owned(),
        );
        let part = if object.is_empty() {
            self.part(group, None)
        } else if group.is_empty() || group == object {
            self.part(object, None)
        } else {
            let object = self.part(object, None);
            self.part(group, Some(object))
        };
        let (material, all) = (self.material, &mut self.contents.batches);
        let place = self
            .batches
            .entry((part, material, drawn))
            .or_insert_with(|| {
                all.push(Batch {
                    part,
                    material,
                    drawn,
                    corners: Vec::new(),
                });
                all.len() - 1
            });
        *self.batch.insert(*place)
    }

    /// A name that comes again goes on with the same part.
    fn part(&mut self, name: String, object: Option<usize>) -> usize {
        let all = &mut self.contents.parts;
        *self
            .parts
            .entry(Part { name, object })
            .or_insert_with_key(|part| {
                all.push(part.clone());
                all.len() - 1
            })
    }
}

/// Up to three numbers, with 0 for those that are absent or not finite: programs write NaN for the
/// normal of a face that has no area.
fn lenient(text: &str, least: usize) -> Result<[f32; 3], String> {
    let mut numbers = [0.0; 3];
    if read_numbers(text, &mut numbers)? < least {
        return Err("there are too few numbers here".into());
    }
    Ok(numbers.map(|it| if it.is_finite() { it } else { 0.0 }))
}
