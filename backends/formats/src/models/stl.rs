//! STL, in text and in binary.

use std::collections::HashMap;
use std::io::Cursor;

use fieldroute_core::NodeDef;
use nalgebra::Vector3;

use super::builder::{Builder, Fill};
use super::lines::{lines, quoted, read_numbers, refusal_at, split_keyword, start_of};
use super::outcome::{Outcome, refusal};

/// Bytes: the free text that a binary file starts with, that and its count of facets, and each facet.
const TITLE: usize = 80;
const HEADER: usize = TITLE + 4;
const FACET: usize = 50;

/// Facets, with the corners that are exactly equal made one.
#[derive(Default)]
struct Solid {
    name: String,
    points: Vec<Vector3<f32>>,
    /// By a point's bits.
    places: HashMap<[u32; 3], i32>,
    /// Each facet's points, and then −1.
    index: Vec<i32>,
    not_finite: usize,
}

impl Solid {
    fn add(&mut self, corners: &[[f32; 3]]) {
        if !corners.as_flattened().iter().all(|it| it.is_finite()) {
            self.not_finite += 1;
            return;
        }
        for &[x, y, z] in corners {
            // Adding zero turns -0 into 0.
            let (x, y, z) = (x + 0.0, y + 0.0, z + 0.0);
            let place = self.places.entry([x.to_bits(), y.to_bits(), z.to_bits()]);
            self.index.push(*place.or_insert_with(|| {
                self.points.push([x, y, z].into());
                self.points.len() as i32 - 1
            }));
        }
        self.index.push(-1);
    }
}

fn stated_count(bytes: &[u8]) -> Option<u64> {
    let count = bytes.get(TITLE..)?.first_chunk()?;
    Some(u32::from_le_bytes(*count).into())
}

/// Binary STL has no signature. Text taken for a count asks for gigabytes, so it does not pass.
pub(super) fn has_binary_length(bytes: &[u8]) -> bool {
    stated_count(bytes).is_some_and(|it| it * FACET as u64 == (bytes.len() - HEADER) as u64)
}

pub(super) fn read_binary(bytes: &[u8], builder: &mut Builder<'_>) -> Outcome {
    let stated = stated_count(bytes)
        .ok_or_else(|| refusal("this binary STL is cut short within its header"))?;
    let (facets, rest) = bytes[HEADER..].as_chunks::<FACET>();
    let held = facets.len();
    if stated > held as u64 {
        return Err(refusal(format!(
            "this binary STL is cut short or damaged: it states {stated} facets, and holds {held}"
        )));
    }
    let count = match stated {
        // A program that writes to a pipe cannot go back to fill in the count.
        0 if rest.is_empty() => held,
        _ => stated as usize,
    };
    let end = HEADER + count * FACET;
    if count as u64 != stated {
        builder.warn(format!(
            "it states no facets, and the {held} that it holds are read"
        ));
    } else if end < bytes.len() {
        let extra = bytes.len() - end;
        builder.warn(format!(
            "the {extra} bytes after its {stated} facets are left out"
        ));
    }
    let facets = &facets[..count];
    let has_colors = bytes[..TITLE].windows(6).any(|it| it == b"COLOR=")
        || facets.windows(2).any(|it| it[0][48..] != it[1][48..]);
    if has_colors {
        builder.warn("its colours are left out, as STL has no standard for them");
    }

    // stl_io takes a title that starts with `solid` for text, so it gets a blank one.
    let plain = [
        &[0; TITLE][..],
        &(count as u32).to_le_bytes(),
        facets.as_flattened(),
    ]
    .concat();
    let damaged = |why| refusal(format!("this binary STL is damaged: {why}"));
    let mut solid = Solid::default();
    solid.index.reserve(4 * count);
    // A closed surface has half as many points as triangles.
    solid.places.reserve(count / 2);
    for facet in stl_io::create_stl_reader(&mut Cursor::new(plain)).map_err(damaged)? {
        let [a, b, c] = facet.map_err(damaged)?.vertices;
        solid.add(&[a.0, b.0, c.0]);
    }
    build(vec![solid], builder)
}

/// stl_io's reader of text gives no names, stops after the first solid and allocates for each word.
pub(super) fn read_text(text: &str, builder: &mut Builder<'_>) -> Outcome {
    let mut solids: Vec<Solid> = Vec::new();
    let (mut in_solid, mut in_facet, mut last_line) = (false, false, 1);
    let mut corners: Vec<[f32; 3]> = Vec::new();
    for (line, statement) in lines(text).filter(|it| !it.1.starts_with('#')) {
        let (keyword, rest) = split_keyword(statement);
        let is = |wanted: &str| keyword.eq_ignore_ascii_case(wanted);
        let is_end = |of: &str, joined: &str| is(joined) || is("end") && rest.starts_with(of);
        last_line = line;
        match solids.last_mut().filter(|_| in_solid) {
            Some(_) if in_facet && is("vertex") => {
                let mut corner = [0.0; 3];
                match read_numbers(rest, &mut corner).map_err(|why| refusal_at(line, why))? {
                    3 => corners.push(corner),
                    _ => return Err(refusal_at(line, "a vertex needs three numbers")),
                }
            }
            Some(_) if in_facet && (is("outer") || is_end("loop", "endloop")) => {}
            Some(solid) if in_facet && is_end("facet", "endfacet") => {
                if corners.len() < 3 {
                    return Err(refusal_at(line, "this facet has fewer than three vertices"));
                }
                solid.add(&corners);
                corners.clear();
                in_facet = false;
            }
            // Its normal is often wrong or absent, so the order of the corners gives it.
            Some(_) if !in_facet && is("facet") => in_facet = true,
            Some(_) if !in_facet && is_end("solid", "endsolid") => in_solid = false,
            Some(_) if is("color") => {
                builder.warn("its colours are left out, as STL has no standard for them");
            }
            _ if !in_facet && is("solid") => {
                if rest.contains("outer loop") {
                    return Err(refusal_at(line, "this STL has lost its line ends"));
                }
                solids.push(Solid {
                    name: rest.into(),
                    ..Solid::default()
                });
                in_solid = true;
            }
            _ => {
                let expected = match (in_solid, in_facet) {
                    (false, _) => "`solid`",
                    (true, false) => "`facet` or `endsolid`",
                    (true, true) => "`vertex` or `endfacet`",
                };
                let found = quoted(keyword);
                return Err(refusal_at(
                    line,
                    format!("STL has {expected} here, not {found}"),
                ));
            }
        }
        if solids.len() > builder.limits().nodes {
            return Err(refusal(
                "it has too many solids; --max-nodes raises the limit",
            ));
        }
    }
    if in_facet {
        return Err(refusal_at(
            last_line,
            "this STL is cut short within a facet",
        ));
    }
    if in_solid {
        let message = "there is no `endsolid`, so the file may be cut short";
        builder.warn_at(Some(start_of(last_line)), message);
    }
    build(solids, builder)
}

fn build(mut solids: Vec<Solid>, builder: &mut Builder<'_>) -> Outcome {
    let stem = builder.stem();
    for solid in &mut solids {
        if solid.name.is_empty() {
            solid.name.clone_from(&stem);
        }
        builder.names.reserve(&solid.name);
    }
    let not_finite: usize = solids.iter().map(|it| it.not_finite).sum();
    if not_finite > 0 {
        builder.warn(format!(
            "facets with a corner that is not finite are left out: {not_finite}"
        ));
    }
    for solid in solids {
        let mut shapes = Vec::new();
        if !solid.index.is_empty() {
            let geometry = builder.polygons(solid.points.into(), solid.index.into())?;
            let shape = NodeDef::new("Shape")
                .hold("geometry", builder.add(geometry)?)
                .hold("appearance", builder.plain_appearance()?);
            shapes.push(builder.add(shape)?);
        }
        let part = NodeDef::new("Transform").hold_all("children", shapes);
        let name = builder.add_named(&solid.name, part)?;
        builder.scope.root.push(name);
    }
    Ok(())
}
