//! A station of haptic devices, with the window's end of its mouse.

use fieldroute_devices::{Mouse, Pointer, Spec};
use fieldroute_haptics::{Source, Station, guard_process};

/// Open devices.
pub struct Rig {
    /// As they were asked for.
    pub specs: Vec<Spec>,
    /// Their force loop.
    pub station: Station,
    /// If the mouse is among them.
    pub pointer: Option<Pointer>,
}

impl Rig {
    /// Disarmed. With no `specs`, the mouse. It may take seconds.
    pub fn open(specs: &[Spec]) -> Result<Self, String> {
        let specs = if specs.is_empty() {
            vec![Spec::default()]
        } else {
            specs.to_vec()
        };
        if specs.iter().filter(|it| it.is_mouse()).count() > 1 {
            return Err("the mouse can be only one device".into());
        }
        if specs.iter().any(|it| !it.is_mouse()) {
            guard_process();
        }
        let mut pointer = None;
        let source = |spec: &Spec| {
            if !spec.is_mouse() {
                return Source::Named(spec.clone());
            }
            let (mouse, end) = Mouse::new();
            pointer = Some(end);
            Source::Open(Box::new(mouse))
        };
        let station = Station::open(specs.iter().map(source).collect())?;
        Ok(Self {
            specs,
            station,
            pointer,
        })
    }
}
