//! A vendor's library, compiled from C. Each copy has a file, and so a state, of its own.
#![allow(unsafe_code)]

use std::env::consts::DLL_EXTENSION;
use std::ffi::{CString, c_char, c_int};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

type Get = unsafe extern "C" fn(c_int, *const c_char, c_int) -> f64;
type Set = unsafe extern "C" fn(c_int, *const c_char, c_int, *const f64);

/// Its devices are worked through named knobs, which are 0 until they are set.
pub struct Library {
    pub path: PathBuf,
    pub folder: TempDir,
    handle: libloading::Library,
}

impl Library {
    /// Compiles `<name>.c` to `lib/lib<name>.so.3`, or this system's like of it.
    pub fn build(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("lib")).unwrap();
        let path = (folder.path()).join(format!("lib/lib{name}.{DLL_EXTENSION}.3"));
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/devices/stand_ins");
        let status = Command::new(std::env::var_os("CC").unwrap_or("cc".into()))
            .args(["-shared", "-fPIC", "-pthread", "-Wall", "-o"])
            .args([&path, &sources.join(format!("{name}.c"))])
            .status()
            .expect("these tests need a C compiler");
        assert!(status.success());
        // SAFETY: it is the library that was just compiled.
        let handle = unsafe { libloading::Library::new(&path) }.unwrap();
        Self {
            path,
            folder,
            handle,
        }
    }

    pub fn get(&self, device: c_int, knob: &str) -> f64 {
        self.numbers::<1>(device, knob)[0]
    }

    pub fn numbers<const COUNT: usize>(&self, device: c_int, knob: &str) -> [f64; COUNT] {
        let knob = CString::new(knob).unwrap();
        // SAFETY: `knobs.h` declares it so.
        let get = unsafe { self.handle.get::<Get>("knob_at") }.unwrap();
        // SAFETY: the name is a C string.
        std::array::from_fn(|it| unsafe { get(device, knob.as_ptr(), it as c_int) })
    }

    pub fn set(&self, device: c_int, knob: &str, numbers: &[f64]) {
        let knob = CString::new(knob).unwrap();
        // SAFETY: `knobs.h` declares it so, and the count is the slice's.
        unsafe {
            let set = self.handle.get::<Set>("set_knobs").unwrap();
            set(device, knob.as_ptr(), numbers.len() as _, numbers.as_ptr());
        }
    }
}
