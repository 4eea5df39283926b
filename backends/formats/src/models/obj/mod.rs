//! Wavefront OBJ, with its MTL libraries.

mod materials;
mod statements;

use fieldroute_core::{Color, List, Name, NodeDef};

use super::builder::{Builder, Fill};
use super::outcome::Outcome;
use materials::Materials;
pub(super) use statements::KEYWORDS;
use statements::{ABSENT, Batch, Contents, Corner, Drawn, END};

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Outcome {
    let mut contents = statements::read(text, builder)?;
    for part in contents.parts.iter_mut().filter(|it| it.name.is_empty()) {
        part.name = builder.stem();
    }
    let given = || contents.parts.iter().map(|it| &it.name);
    (given().chain(&contents.materials)).for_each(|it| builder.names.reserve(it));
    let names: Vec<Name> = given()
        .map(|it| builder.names.claim(it, "Transform"))
        .collect();

    let mut materials = Materials::read(&contents.libraries, builder)?;
    let mut children = vec![Vec::new(); names.len()];
    let mut picker = Picker::default();
    for batch in &contents.batches {
        let is_lit = batch.drawn == Drawn::Faces;
        let appearance = match batch.material {
            Some(place) => {
                Some(materials.appearance(&contents.materials[place], is_lit, builder)?)
            }
            None => is_lit.then(|| builder.plain_appearance()).transpose()?,
        };
        let geometry = geometry(batch, &contents, &mut picker, builder)?;
        let shape = NodeDef::new("Shape")
            .hold("geometry", builder.add(geometry)?)
            .hold("appearance", appearance);
        children[batch.part].push(builder.add(shape)?);
    }
    for (part, name) in contents.parts.iter().zip(&names) {
        let siblings = part
            .object
            .map_or(&mut builder.scope.root, |it| &mut children[it]);
        siblings.push(name.clone());
    }
    for (name, children) in names.into_iter().zip(children) {
        builder.put(
            name,
            NodeDef::new("Transform").hold_all("children", children),
        )?;
    }
    Ok(())
}

fn geometry(
    batch: &Batch,
    contents: &Contents,
    picker: &mut Picker,
    builder: &mut Builder<'_>,
) -> Outcome<NodeDef> {
    let corners = &batch.corners;
    let (used, index) = picker.pick(corners, 0);
    let points: List<_> = used.iter().map(|it| contents.points[*it]).collect();
    let mut node = match batch.drawn {
        Drawn::Faces => builder.polygons(points, index)?,
        drawn => {
            let points = builder.add(NodeDef::new("Coordinate").set("point", points))?;
            match drawn {
                Drawn::Lines => NodeDef::new("IndexedLineSet").set("coordIndex", index),
                _ => NodeDef::new("PointSet"),
            }
            .hold("coord", points)
        }
    };
    let color = |it: &usize| contents.colors.get(*it).copied().flatten();
    if used.iter().any(|it| color(it).is_some()) {
        let colors: List<_> = used
            .iter()
            .map(|it| Color(color(it).unwrap_or([1.0; 3])))
            .collect();
        node = node.hold(
            "color",
            builder.add(NodeDef::new("Color").set("color", colors))?,
        );
    }
    if batch.drawn != Drawn::Faces {
        return Ok(node);
    }
    if corners.iter().any(|it| it[1] >= 0) {
        let (used, index) = picker.pick(corners, 1);
        let at = |it: &usize| {
            contents
                .texture_points
                .get(*it)
                .copied()
                .unwrap_or_default()
        };
        let points: List<_> = used.iter().map(at).collect();
        let points = builder.add(NodeDef::new("TextureCoordinate").set("point", points))?;
        node = node.hold("texCoord", points).set("texCoordIndex", index);
    }
    if corners.iter().all(|it| it[2] != ABSENT) {
        let (used, index) = picker.pick(corners, 2);
        let normals: List<_> = used.iter().map(|it| contents.normals[*it]).collect();
        let normals = builder.add(NodeDef::new("Normal").set("vector", normals))?;
        node = node.hold("normal", normals).set("normalIndex", index);
    }
    Ok(node)
}

/// Gives each Shape only its own share of arrays that the whole file has in common.
#[derive(Default)]
struct Picker {
    /// By the index in the file, plus 1 so that what is absent has a place. Empty between picks.
    places: Vec<Option<i32>>,
}

impl Picker {
    /// The file's indices of one kind that the corners use, and each corner's place among those.
    /// What is absent has an index past any array.
    fn pick(&mut self, corners: &[Corner], kind: usize) -> (Vec<usize>, List<i32>) {
        let mut used = Vec::new();
        let place_of = |corner: &Corner| {
            let slot = match corner[kind] {
                END => return END,
                ABSENT => 0,
                index => index as usize + 1,
            };
            if slot >= self.places.len() {
                self.places.resize(slot + 1, None);
            }
            *self.places[slot].get_or_insert_with(|| {
                used.push(slot);
                used.len() as i32 - 1
            })
        };
        let index = corners.iter().map(place_of).collect();
        for slot in &mut used {
            self.places[*slot] = None;
            *slot = slot.wrapping_sub(1);
        }
        (used, index)
    }
}
