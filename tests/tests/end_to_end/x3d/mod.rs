//! X3D import, through the library.

mod dialects;
mod encodings;
mod export;
mod faults;
mod inlines;
mod kept;
mod limits;
mod names;
mod placing;
mod prototypes;
mod routes;
mod spelling;
mod timers;
mod units;

use fieldroute::{
    Authored, Diagnostic, Document, Endpoint, Input, Loaded, Simulation, Toolkit, Value,
};

use crate::program::{Folder, assert_says, engines, open_sound, text_of};

/// The scene's text starts on line 2.
pub fn iso(scene: &str) -> String {
    format!("<X3D profile='Full' version='4.0'><Scene>\n{scene}\n</Scene></X3D>")
}

fn h3d(scene: &str) -> String {
    format!("<X3D profile='H3DAPI' version='1.4'><Scene>\n{scene}\n</Scene></X3D>")
}

fn vrml(scene: &str) -> String {
    format!("#VRML V2.0 utf8\n{scene}\n")
}

pub fn route(from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(endpoint);
    format!(
        "<ROUTE fromNode='{}' fromField='{}' toNode='{}' toField='{}'/>",
        from.node, from.field, to.node, to.field
    )
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, Box<Diagnostic>> {
    fieldroute_formats::read(bytes.as_ref(), Toolkit::default().registry())
}

pub fn placed(found: &Diagnostic) -> String {
    let place = found.location.map(|it| format!("{it}: "));
    format!("{}{found}", place.unwrap_or_default())
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    placed(&read(bytes).expect_err("a refusal"))
}

/// Asserts that an import has no error, and that JSON holds all of it, to the bit.
#[track_caller]
pub fn assert_survives_json(loaded: &Loaded) {
    assert!(!loaded.diagnostics.iter().any(Diagnostic::is_error));
    let folder = Folder::new();
    fieldroute::save(&loaded.document, folder.path("1.json")).expect("saved");
    let again = open_sound(folder.path("1.json"));
    assert!(again == loaded.document, "JSON changed the scene");
    fieldroute::save(&again, folder.path("2.json")).expect("saved");
    assert!(text_of(folder.path("1.json")) == text_of(folder.path("2.json")));
}

/// Asserts that X3D holds all of a document, to the bit and in order, and gives the text.
#[track_caller]
pub fn assert_survives_x3d(document: &Document) -> String {
    let (folder, toolkit) = (Folder::new(), Toolkit::default());
    let losses = fieldroute::export(document, folder.path("1.x3d"), &toolkit).expect("written");
    let again = fieldroute::open(folder.path("1.x3d"), &toolkit).expect("opened");
    let [before, after] = [document, &again.document].map(|it| {
        fieldroute::save(it, folder.path("it.json")).expect("saved");
        text_of(folder.path("it.json"))
    });
    let changed = before.lines().zip(after.lines()).find(|(a, b)| a != b);
    assert!(before == after, "X3D changed the scene: {changed:#.300?}");
    assert_eq!(losses, []);
    text_of(folder.path("1.x3d"))
}

/// An imported scene, at time 0.
pub struct Scene {
    pub simulation: Simulation,
    pub warnings: Vec<String>,
    toolkit: Toolkit,
}

impl Scene {
    #[track_caller]
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::made(read(bytes).expect("an import"), &Toolkit::default())
    }

    /// The scene on each engine of this build. Each is named as its turn comes, for a failure's output.
    pub fn on_each_engine(self) -> impl Iterator<Item = Self> {
        engines().into_iter().map(move |engine| {
            println!("on {engine}");
            let mut document = self.simulation.document().clone();
            document.physics.backend = engine.into();
            Self {
                simulation: Simulation::new(document, &self.toolkit),
                warnings: self.warnings.clone(),
                toolkit: self.toolkit.clone(),
            }
        })
    }

    /// A folder's `main.x3d`. Its warnings include those about the files that it brings in.
    #[track_caller]
    pub fn within(folder: &Folder) -> Self {
        Self::of_file(folder, "main.x3d")
    }

    /// The same, for any of its files.
    #[track_caller]
    pub fn of_file(folder: &Folder, name: &str) -> Self {
        let toolkit = Toolkit::default().beside(folder.path(name));
        let loaded = fieldroute::open(folder.path(name), &toolkit).expect("an import");
        let mut scene = Self::made(loaded, &toolkit);
        (scene.warnings).extend(scene.simulation.warnings().iter().map(placed));
        scene
    }

    /// Every scene that these tests import also makes the trips through JSON and X3D.
    #[track_caller]
    fn made(loaded: Loaded, toolkit: &Toolkit) -> Self {
        assert_survives_json(&loaded);
        assert_survives_x3d(&loaded.document);
        Self {
            warnings: loaded.diagnostics.iter().map(placed).collect(),
            simulation: Simulation::new(loaded.document, toolkit),
            toolkit: toolkit.clone(),
        }
    }

    #[track_caller]
    pub fn clean(bytes: impl AsRef<[u8]>) -> Self {
        Self::of(bytes).warns(&[])
    }

    /// Asserts every warning in order, each by some of its words.
    #[track_caller]
    pub fn warns(self, expected: &[&[&str]]) -> Self {
        assert_eq!(self.warnings.len(), expected.len(), "{:#?}", self.warnings);
        for (warning, parts) in self.warnings.iter().zip(expected) {
            assert_says(warning, parts);
        }
        self
    }

    pub fn at(&mut self, seconds: f64) -> &mut Self {
        self.simulation.run_until(seconds);
        self
    }

    #[track_caller]
    fn value(&mut self, field: &str) -> Value {
        self.simulation.value(&endpoint(field)).expect("a field")
    }

    #[track_caller]
    pub fn text(&mut self, field: &str) -> String {
        self.value(field).to_string()
    }

    #[track_caller]
    pub fn numbers(&mut self, field: &str) -> Vec<f64> {
        self.value(field).numbers()
    }

    #[track_caller]
    pub fn send(&mut self, field: &str, text: &str) -> &mut Self {
        let value = Value::from_x3d(self.value(field).field_type(), text).expect("a value");
        let input = Input::new(self.simulation.tick(), endpoint(field), value);
        self.simulation.send(input).expect("an input");
        self
    }

    pub fn authored(&self, field: &str) -> Option<&Authored> {
        let Endpoint { node, field } = endpoint(field);
        self.simulation.document().scene.nodes[&node]
            .fields
            .get(&field)
    }

    /// The names of the nodes in a field.
    pub fn held(&self, field: &str) -> Vec<&str> {
        let names = self.authored(field).map_or(&[][..], Authored::nodes);
        names.iter().map(|it| &**it).collect()
    }

    pub fn triangles(&mut self) -> u64 {
        self.simulation.draw_list().triangle_count()
    }

    /// The least corner of what is drawn, then the greatest.
    #[track_caller]
    pub fn bounds(&mut self) -> Vec<f64> {
        let bounds = self.simulation.draw_list().bounds().expect("a drawing");
        let corners = bounds.min.iter().chain(bounds.max.iter());
        corners.map(|it| f64::from(*it)).collect()
    }
}

fn endpoint(text: &str) -> Endpoint {
    text.parse().expect("NODE.FIELD")
}
