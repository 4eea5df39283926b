//! Fieldroute's example scenes, built in so that an installed editor has them.

/// One example scene.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Its file's path among the scenes.
    pub name: &'static str,
    /// Its name in menus.
    pub title: &'static str,
    /// The file's text.
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal $title:literal,)*) => {
        /// Every example. The editor opens the first when it is given no file.
        pub const EXAMPLES: &[Example] = &[$(Example {
            name: $name,
            title: $title,
            text: include_str!(concat!("../", $name)),
        }),*];
    };
}

macro_rules! companions {
    ($($name:literal,)*) => {
        /// The scenes that need other files, and the files that go with the examples.
        const COMPANIONS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../", $name)))),*];
    };
}

/// Every file's path among the scenes, and its text.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let examples = EXAMPLES.iter().map(|it| (it.name, it.text));
    examples.chain(COMPANIONS.iter().copied())
}

companions! {
    "key-in-lock.csv",
    "load-profile.csv",
    "peg-in-hole.csv",
    "surfaces.csv",
    "x3d/linked/parts/mill.x3dv",
    "x3d/linked/parts/post.wrl",
    "x3d/linked/yard.x3d",
}

examples! {
    "ramps.json" "Balls on two ramps",
    "motorised-door.json" "Motorised door",
    "falling-ball-and-box.json" "Falling ball and box",
    "animated-box.json" "Animated box",
    "dominoes.json" "Keyframed paddle and dominoes",
    "marble-run.json" "Marble run, in millimetres",
    "upright-pendulum.json" "Pendulum held upright by a PID",
    "load-profile.json" "Motor driven by a CSV profile",
    "newtons-cradle.json" "Newton's cradle",
    "breaking-bridge.json" "Breaking bridge",
    "car.json" "Car",
    "davit.json" "Davit, made from a CAD model",
    "rag-doll.json" "Rag doll",
    "fan-and-range-finder.json" "A fan and a range finder",
    "surfaces.json" "Surfaces to feel",
    "peg-in-hole.json" "Peg in hole",
    "key-in-lock.json" "Key in a lock",
    "x3d/probe.x3d" "A probe, a ball and a box, in Engström's dialect",
    "x3d/davit.x3d" "Davit, as plain meshes to make physical",
    "x3d/seesaw.x3d" "Seesaw, from X3D",
    "x3d/thesis-dialect.x3d" "Paddle, spring and shelf, in Engström's dialect",
    "x3d/prototypes.x3dv" "Dominoes from prototypes",
    "x3d/sensors.x3d" "Sensors to click and drag",
    "x3d/script.x3d" "Pendulum wave, by a Script",
    "x3d/followers.x3dv" "Chasers, dampers and splines",
    "x3d/geometry.x3d" "Every kind of geometry",
    "x3d/materials.x3d" "Materials and textures",
}
