//! Finds and loads a vendor's library at run time.
#![allow(unsafe_code)]

use std::env::consts::DLL_EXTENSION;
use std::error::Error;
use std::ffi::{CStr, c_char};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use crate::DeviceError;

/// Where installers put libraries that the system's loader may not know of.
const COMMON_FOLDERS: &[&str] = if cfg!(windows) {
    &[]
} else {
    &["/usr/local/lib", "/usr/lib", "/usr/lib64"]
};

/// Where a vendor's library may be.
pub(super) struct Vendor {
    /// What the user installs.
    pub product: &'static str,
    /// The environment variable that names the file.
    pub variable: &'static str,
    /// The file's names up to the first dot, the best first.
    pub stems: &'static [&'static str],
    /// The vendor's own variable for the root of its kit.
    pub kit_variable: &'static str,
    /// The folders in the kit that hold libraries.
    pub kit_folders: &'static [&'static str],
}

/// A library that is never unloaded, since it may have started threads of its own.
pub(super) struct Library {
    handle: ManuallyDrop<libloading::Library>,
    vendor: &'static Vendor,
    pub path: PathBuf,
}

impl Vendor {
    /// Loads `file`, or else the one that the variable names, or else the first that is found.
    pub fn load(&'static self, file: Option<&Path>) -> Result<Library, DeviceError> {
        let (product, variable) = (self.product, self.variable);
        let named = std::env::var_os(variable).filter(|it| !it.is_empty());
        if let Some(path) = file.map(Path::to_owned).or(named.map(PathBuf::from)) {
            return self.load_file(path);
        }
        let names: Vec<_> = (self.stems.iter())
            .map(|it| format!("{it}.{DLL_EXTENSION}"))
            .collect();
        let mut first_failure = None;
        for path in self.installed() {
            match self.load_file(path) {
                Ok(library) => return Ok(library),
                Err(why) => first_failure = first_failure.or(Some(why)),
            }
        }
        // The system's loader has folders of its own.
        let by_name = names.iter().find_map(|it| self.load_file(it.into()).ok());
        by_name.ok_or_else(|| {
            first_failure.unwrap_or(DeviceError::Unavailable(format!(
                "the library {} is missing: install {product}, or name the file in {variable}",
                names.join(" or ")
            )))
        })
    }

    /// The files with its names, and perhaps a version, in its kit and in the common folders.
    fn installed(&self) -> Vec<PathBuf> {
        let kit = std::env::var_os(self.kit_variable).map(PathBuf::from);
        let in_kit = (kit.iter()).flat_map(|kit| self.kit_folders.iter().map(|it| kit.join(it)));
        let rank = |path: &Path| {
            let mut parts = path.file_name()?.to_str()?.split('.');
            let stem = parts.next()?;
            let rank = self.stems.iter().position(|it| *it == stem)?;
            parts.any(|it| it == DLL_EXTENSION).then_some(rank)
        };
        let in_folder = |folder: PathBuf| {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let ranked = entries.filter_map(|it| Some((rank(&it.path())?, it.path())));
            let mut files: Vec<_> = ranked.collect();
            files.sort();
            files.into_iter().map(|(_, path)| path)
        };
        (in_kit.chain(COMMON_FOLDERS.iter().map(PathBuf::from)))
            .flat_map(in_folder)
            .collect()
    }

    fn load_file(&'static self, path: PathBuf) -> Result<Library, DeviceError> {
        // SAFETY: loading runs the library's initialisers. It is one that the user installed or
        // named; no scene file can name one.
        match unsafe { libloading::Library::new(&path) } {
            Ok(handle) => Ok(Library {
                handle: ManuallyDrop::new(handle),
                vendor: self,
                path,
            }),
            Err(error) => Err(DeviceError::Unavailable(format!(
                "the library {} cannot be loaded ({}): install {}, or name the file in {}",
                path.display(),
                error.source().unwrap_or(&error),
                self.product,
                self.variable
            ))),
        }
    }
}

impl Library {
    /// The function called `name`. It stays valid for as long as the process runs.
    ///
    /// # Safety
    ///
    /// `F` must be that function's type.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F, DeviceError> {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        let symbol = unsafe { self.handle.get::<F>(name) };
        symbol.map(|it| *it).map_err(|_| {
            DeviceError::Invalid(format!(
                "{} has no function `{name}`: install a current version of {}, or name its \
                 library in {}",
                self.path.display(),
                self.vendor.product,
                self.vendor.variable
            ))
        })
    }
}

/// Declares a table of a library's functions, each under its name in C.
macro_rules! functions {
    ($table:ident { $($field:ident = $name:literal ($($argument:ty),*) $(-> $result:ty)?;)+ }) => {
        #[derive(Clone, Copy)]
        pub(super) struct $table {
            // `system` is `stdcall` where that exists, and C's convention elsewhere.
            $(pub $field: unsafe extern "system" fn($($argument),*) $(-> $result)?,)+
        }

        impl $table {
            pub fn of(
                library: &$crate::drivers::library::Library,
            ) -> Result<Self, $crate::DeviceError> {
                // SAFETY: the table gives each function the type that the vendor's header does.
                Ok(Self { $($field: unsafe { library.function($name) }?,)+ })
            }
        }
    };
}
pub(super) use functions;

/// A copy of a library's string, unless it is null or empty.
///
/// # Safety
///
/// `pointer` must be null, or point to a string that ends in a zero.
pub(super) unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?;
    (!text.is_empty()).then(|| text.to_string_lossy().into_owned())
}
