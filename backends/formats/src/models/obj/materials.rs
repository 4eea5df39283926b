//! MTL libraries, to Appearances.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Color, List, Name, NodeDef, Text};
use nalgebra::Vector2;

use crate::models::builder::{Builder, Fill, share};
use crate::models::lines::{lines, quoted, split_keyword};
use crate::models::outcome::Outcome;
use crate::{decode, url};

/// What tobj leaves to its caller and is read here, or changes nothing that is drawn.
const HANDLED: [&str; 6] = ["Tr", "Tf", "map_Ke", "norm", "sharpness", "Km"];

#[derive(Clone)]
struct Defined {
    material: tobj::Material,
    /// The library's folder as the model names it, with its last slash.
    folder: String,
}

#[derive(Default)]
pub(super) struct Materials {
    defined: HashMap<String, Defined>,
    /// Whether a missing library has been warned of, which explains any missing material.
    lacks_library: bool,
    /// By name, and whether it is lit.
    appearances: HashMap<(String, bool), Name>,
    /// By URL, and whether it repeats.
    textures: HashMap<(String, bool), Name>,
}

impl Materials {
    pub fn read(libraries: &[String], builder: &mut Builder<'_>) -> Outcome<Self> {
        let (mut materials, mut seen) = (Self::default(), HashSet::new());
        for line in libraries {
            // Spaces part a list of files, but most programs also write them within one name.
            let is_file = |it: &str| it.to_ascii_lowercase().ends_with(".mtl");
            let files = match line.split_whitespace().all(is_file) {
                true => line.split_whitespace().collect(),
                false => vec![line.trim_matches('"')],
            };
            for file in files.into_iter().filter(|it| seen.insert(*it)) {
                materials.add(file, builder)?;
            }
        }
        Ok(materials)
    }

    fn add(&mut self, library: &str, builder: &mut Builder<'_>) -> Outcome {
        let bytes = match builder.side_file(library)? {
            Ok(found) => found.bytes,
            Err(why) => {
                builder.warn(format!("its materials keep only their names, as {why}"));
                self.lacks_library = true;
                return Ok(());
            }
        };
        // tobj gives up a whole library for one bad line, so it tries each alone first.
        let mut sound = String::new();
        for (line, statement) in lines(&decode::text(&bytes).0).filter(|it| !it.1.starts_with('#'))
        {
            if tobj::load_mtl_buf(&mut statement.as_bytes()).is_ok() {
                sound.extend([statement, "\n"]);
            } else {
                let (library, statement) = (url::shown(library), quoted(statement));
                builder.warn(format!(
                    "line {line} of {library} is malformed, and left out: {statement}"
                ));
            }
        }
        let end = library
            .rfind(['/', '\\'])
            .filter(|_| !url::is_self_contained(library));
        let folder = end.map_or("", |it| &library[..=it]);
        for material in tobj::load_mtl_buf(&mut sound.as_bytes())
            .unwrap_or_default()
            .0
        {
            let (name, folder) = (material.name.clone(), folder.into());
            self.defined
                .entry(name)
                .or_insert(Defined { material, folder });
        }
        Ok(())
    }

    /// Lines and dots are not lit, and show the diffuse colour as it is.
    pub fn appearance(
        &mut self,
        name: &str,
        is_lit: bool,
        builder: &mut Builder<'_>,
    ) -> Outcome<Name> {
        let key = (name.to_owned(), is_lit);
        if let Some(made) = self.appearances.get(&key) {
            return Ok(made.clone());
        }
        let (material, appearance) = match self.defined.get(name).cloned() {
            Some(defined) if is_lit => self.textured(&defined, builder)?,
            Some(defined) => {
                let color = Color(defined.material.diffuse.unwrap_or([1.0; 3]).map(share));
                (
                    NodeDef::new("UnlitMaterial").set("emissiveColor", color),
                    NodeDef::new("Appearance"),
                )
            }
            None => {
                if !self.lacks_library {
                    builder.warn(format!(
                        "no library defines the material {}, so it keeps only its name",
                        quoted(name)
                    ));
                }
                (
                    NodeDef::new(if is_lit { "Material" } else { "UnlitMaterial" }),
                    NodeDef::new("Appearance"),
                )
            }
        };
        let material = builder.add_named(name, material)?;
        let made = builder.add(appearance.hold("material", material))?;
        self.appearances.insert(key, made.clone());
        Ok(made)
    }

    /// A Material, and the Appearance that is to hold it.
    fn textured(
        &mut self,
        defined: &Defined,
        builder: &mut Builder<'_>,
    ) -> Outcome<(NodeDef, NodeDef)> {
        let from = &defined.material;
        let (mut material, mut appearance) = (colored(from), NodeDef::new("Appearance"));
        let other = |key: &str| from.unknown_param.get(key);
        let maps = [
            ("diffuseTexture", from.diffuse_texture.as_ref()),
            ("specularTexture", from.specular_texture.as_ref()),
            ("ambientTexture", from.ambient_texture.as_ref()),
            ("emissiveTexture", other("map_Ke")),
            ("normalTexture", other("norm")),
        ];
        let mut is_first = true;
        for (field, map) in maps
            .into_iter()
            .filter_map(|(field, it)| Some((field, Map::of(it?))))
        {
            let folder = if url::is_relative(map.file) {
                &*defined.folder
            } else {
                ""
            };
            let key = (format!("{folder}{}", map.file), map.repeats);
            if !self.textures.contains_key(&key) {
                let texture = NodeDef::new("ImageTexture")
                    .set("url", List::from([Text::from(&*key.0)]))
                    .set("repeatS", map.repeats)
                    .set("repeatT", map.repeats);
                self.textures.insert(key.clone(), builder.add(texture)?);
            }
            material = material.hold(field, self.textures.get(&key).cloned());
            if std::mem::take(&mut is_first) {
                let transform = map.transform().map(|it| builder.add(it)).transpose()?;
                appearance = appearance.hold("textureTransform", transform);
            }
        }
        let unread = [
            ("bump", from.normal_texture.is_some()),
            ("map_Ns", from.shininess_texture.is_some()),
            // Most programs name the diffuse picture again, whose alpha counts anyway.
            (
                "map_d",
                from.dissolve_texture.is_some() && from.dissolve_texture != from.diffuse_texture,
            ),
        ];
        let others = from
            .unknown_param
            .keys()
            .map(|it| &**it)
            .filter(|it| !HANDLED.contains(it));
        let mut unread: Vec<&str> = unread
            .iter()
            .filter(|it| it.1)
            .map(|it| it.0)
            .chain(others)
            .collect();
        unread.sort_unstable();
        for key in unread {
            builder.warn(format!("a material's {} is left out", quoted(key)));
        }
        Ok((material, appearance))
    }
}

fn colored(from: &tobj::Material) -> NodeDef {
    let mut material = NodeDef::new("Material");
    let white_if = |map: Option<&String>| map.map(|_| [1.0; 3]);
    // Models 0 and 1 have no highlights.
    let shines = from.illumination_model.is_none_or(|it| it > 1);
    let colors = [
        (
            "diffuseColor",
            from.diffuse.or(white_if(from.diffuse_texture.as_ref())),
        ),
        ("specularColor", from.specular.filter(|_| shines)),
        (
            "emissiveColor",
            from.emissive.or(white_if(from.unknown_param.get("map_Ke"))),
        ),
    ];
    for (field, color) in colors {
        if let Some(color) = color {
            material = material.set(field, Color(color.map(share)));
        }
    }
    if let Some(ambient) = from.ambient {
        material = material.set("ambientIntensity", share(ambient.iter().sum::<f32>() / 3.0));
    }
    if let Some(exponent) = from.shininess {
        // X3D's exponent is 128 times its shininess.
        material = material.set("shininess", share(exponent / 128.0));
    }
    let stated = || from.unknown_param.get("Tr")?.parse().ok();
    let transparency = from.dissolve.map(|it| 1.0 - it).or_else(stated);
    material.set("transparency", share(transparency.unwrap_or(0.0)))
}

/// What follows `map_Kd` and its like: options, and then a file whose name may hold spaces.
struct Map<'a> {
    file: &'a str,
    scale: [f32; 2],
    offset: [f32; 2],
    repeats: bool,
}

impl<'a> Map<'a> {
    fn of(text: &'a str) -> Self {
        let mut map = Self {
            file: text,
            scale: [1.0; 2],
            offset: [0.0; 2],
            repeats: true,
        };
        while let (option, mut rest) = split_keyword(map.file)
            && option.starts_with('-')
            && !rest.is_empty()
        {
            let mut numbers = Vec::new();
            while let (word, after) = split_keyword(rest)
                && !after.is_empty()
                && let Ok(number) = word.parse::<f32>()
            {
                numbers.push(number);
                rest = after;
            }
            match option {
                "-s" => map
                    .scale
                    .iter_mut()
                    .zip(numbers)
                    .for_each(|(to, it)| *to = it),
                "-o" => map
                    .offset
                    .iter_mut()
                    .zip(numbers)
                    .for_each(|(to, it)| *to = it),
                _ if numbers.is_empty() => {
                    let (word, after) = split_keyword(rest);
                    map.repeats &= (option, word) != ("-clamp", "on");
                    rest = after;
                }
                _ => {}
            }
            map.file = rest;
        }
        map.file = map.file.trim_matches('"');
        map
    }

    fn transform(&self) -> Option<NodeDef> {
        let (scale, offset) = (Vector2::from(self.scale), Vector2::from(self.offset));
        // X3D shifts before it scales, and MTL after.
        let shift = offset.component_div(&scale);
        let is_sound = scale.iter().chain(&shift).all(|it| it.is_finite());
        (is_sound && (self.scale, self.offset) != ([1.0; 2], [0.0; 2])).then(|| {
            NodeDef::new("TextureTransform")
                .set("scale", scale)
                .set("translation", shift)
        })
    }
}
