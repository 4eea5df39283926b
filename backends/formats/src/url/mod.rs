//! The URLs by which a scene names other files: reading them, making them and moving them.
//! Nothing here reaches a network.

mod search;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

/// The most that a file named by a scene may hold, bytes.
pub const LARGEST_FILE: u64 = 64 << 20;

/// What has a meaning of its own in a URL's path.
const IN_PATH: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'\\');
/// The same, and what would end the X3D, XML or JSON string around the URL.
const IN_DATA: &AsciiSet = &IN_PATH
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'&');

/// What a URL led to.
pub struct Resource<'a> {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The file, unless the URL held the contents itself.
    pub path: Option<PathBuf>,
    /// The URL's `#name` of a part of the file, or nothing.
    pub fragment: &'a str,
    /// A warning, if the file is not quite where the URL says.
    pub repair: Option<String>,
    /// Whether that is so even of the URL taken as a Windows path.
    pub is_elsewhere: bool,
}

enum Kind<'a> {
    /// What follows `data:`.
    Data(&'a str),
    Script,
    Remote,
    Absolute(&'a str),
    Relative(&'a str),
}

fn kind(url: &str) -> Kind<'_> {
    let is_scheme = |it: &str| {
        it.starts_with(|c: char| c.is_ascii_alphabetic())
            && (it.chars()).all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    let url = url.trim();
    let path = match url.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
        Some((scheme, rest)) if scheme.len() > 1 => match &*scheme.to_ascii_lowercase() {
            "data" => return Kind::Data(rest),
            "ecmascript" | "javascript" | "vrmlscript" => return Kind::Script,
            "file" => (["//localhost", "//"].iter())
                .find_map(|host| rest.strip_prefix(host).filter(|it| it.starts_with('/')))
                .or_else(|| {
                    rest.strip_prefix("//")
                        .filter(|it| it.get(1..2) == Some(":"))
                })
                .unwrap_or(rest),
            _ => return Kind::Remote,
        },
        _ => url,
    };
    // Judged as the system will see it: on Windows, two slashes name another computer.
    let start: Vec<u8> = percent_decode_str(path).take(3).collect();
    match start[..] {
        [b'/' | b'\\', b'/' | b'\\' | b'?', ..] => Kind::Remote,
        [b'/', drive, b':'] if drive.is_ascii_alphabetic() && cfg!(windows) => {
            Kind::Absolute(&path[1..])
        }
        [b'/' | b'\\', ..] => Kind::Absolute(path),
        [drive, b':', ..] if drive.is_ascii_alphabetic() => Kind::Absolute(path),
        _ => Kind::Relative(path),
    }
}

/// Whether the URL names no file, as it is blank or holds its own data or script.
pub fn is_self_contained(url: &str) -> bool {
    matches!(kind(url), Kind::Data(_) | Kind::Script | Kind::Relative(""))
}

/// Whether the URL names a file from the folder of whatever holds it.
pub(crate) fn is_relative(url: &str) -> bool {
    matches!(kind(url), Kind::Relative(_))
}

/// A URL as a message names it.
pub fn shown(url: &str) -> String {
    match kind(url) {
        Kind::Data(_) => "the `data:` URL".into(),
        _ => format!("`{}`", url.chars().take(200).collect::<String>()),
    }
}

/// Reads a `data:` URL or a plain local file. A relative URL starts from `folder`.
pub fn read<'a>(url: &'a str, folder: Option<&Path>) -> Result<Resource<'a>, String> {
    read_at_most(url, folder, LARGEST_FILE)
}

/// As [`read`], for a file of up to `most` bytes.
pub fn read_at_most<'a>(
    url: &'a str,
    folder: Option<&Path>,
    most: u64,
) -> Result<Resource<'a>, String> {
    let found = match (kind(url), folder) {
        (Kind::Data(rest), _) => data(rest),
        (Kind::Script | Kind::Remote, _) => {
            Err("is not a local file, and nothing is fetched from a network".into())
        }
        (Kind::Absolute(path), _) => local(path, true, folder, most),
        (Kind::Relative(path), Some(_)) => local(path, false, folder, most),
        (Kind::Relative(_), None) => Err("is relative, and the scene has no folder: save the \
            scene first or, from Rust, call `Toolkit::beside` or `Toolkit::with_folder`"
            .into()),
    };
    let of_url = |remark: String| format!("{} {remark}", shown(url));
    let mut found = found.map_err(of_url)?;
    found.repair = found.repair.map(of_url);
    Ok(found)
}

/// An embedded scene's URL and its `#Name`. In other embedded text, such as a table, `#` is text.
pub fn split_embedded_part(url: &str) -> (&str, Option<&str>) {
    let is_name = |it: &str| {
        it.chars()
            .all(|it| it.is_alphanumeric() || "_-".contains(it))
    };
    match url.rsplit_once('#') {
        Some((data, name)) if matches!(kind(url), Kind::Data(_)) && is_name(name) => {
            (data, Some(name))
        }
        _ => (url, None),
    }
}

fn split_fragment(url: &str) -> (&str, &str) {
    url.split_at(url.rfind('#').unwrap_or(url.len()))
}

fn data(rest: &str) -> Result<Resource<'_>, String> {
    let (header, body) = (rest.split_once(','))
        .ok_or("lacks the comma before its data, as in `data:text/csv,a%0A1`")?;
    let (bytes, fragment) = if header.trim().to_ascii_lowercase().ends_with(";base64") {
        let (body, fragment) = split_fragment(body);
        let digits = percent_decode_str(body).filter(|it| !it.is_ascii_whitespace() && *it != b'=');
        let bytes = STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>());
        (bytes.map_err(|_| "is not valid base64")?, fragment)
    } else {
        (percent_decode_str(body).collect(), "")
    };
    Ok(Resource {
        bytes,
        path: None,
        fragment,
        repair: None,
        is_elsewhere: false,
    })
}

/// People write paths as well as URLs, so `%`, `#` and `\` may each mean either.
fn local<'a>(
    url: &'a str,
    is_absolute: bool,
    folder: Option<&Path>,
    most: u64,
) -> Result<Resource<'a>, String> {
    let as_url = |it: &str| {
        let slashed = it.replace('\\', "/");
        PathBuf::from(&*percent_decode_str(&slashed).decode_utf8_lossy())
    };
    let (before, fragment) = split_fragment(url);
    let readings = [
        (as_url(url), ""),
        (url.into(), ""),
        (as_url(before), fragment),
    ];
    let start = folder.filter(|_| !is_absolute).unwrap_or(Path::new(""));
    let exact = readings.iter().find_map(|(path, fragment)| {
        let is_respelt = url.contains('\\') && path != Path::new(url);
        let repair = is_respelt.then(|| "has backslashes, which are read as `/`".to_owned());
        Some((start.join(path), *fragment, repair)).filter(|(it, ..)| it.exists())
    });
    let near = || {
        readings.iter().find_map(|(path, fragment)| {
            let moved = || search::moved(folder.filter(|_| is_absolute)?, path);
            let found = search::in_any_case(start, path).or_else(moved)?;
            let name = found
                .strip_prefix(folder.unwrap_or(start))
                .unwrap_or(&found);
            let repair = format!("does not exist, so `{}` is read", name.display());
            Some((found, *fragment, Some(repair)))
        })
    };
    let is_elsewhere = exact.is_none();
    let (path, fragment, repair) =
        (exact.or_else(near)).ok_or_else(|| search::missing(&start.join(as_url(before))))?;
    Ok(Resource {
        bytes: plain_file(&path, most)?,
        path: Some(path),
        fragment,
        repair,
        is_elsewhere,
    })
}

fn plain_file(path: &Path, most: u64) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| format!("cannot be read: {error}");
    // Asked before opening, since opening a pipe waits for its writer.
    let facts = path.metadata().map_err(failed)?;
    if !facts.is_file() {
        return Err("is not a plain file".into());
    }
    if facts.len() > most {
        return Err(match most {
            LARGEST_FILE => format!("is larger than {} MiB", most >> 20),
            _ => format!("is larger than {most} bytes; --max-bytes raises the limit"),
        });
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(failed)?;
    (file.take(facts.len()).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

/// Whether a file's own name, past any links, has one of these extensions, in any letter case.
pub fn is_named(path: &Path, extensions: &[&str]) -> bool {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    (real.extension()).is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The folder that a file is in.
pub fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// A `data:` URL of `bytes`, with the media type of `path`'s extension.
pub fn embedding(path: &Path, bytes: &[u8]) -> String {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let media_type = match extension.to_str().unwrap_or_default() {
        "csv" => "text/csv",
        "tsv" => "text/tab-separated-values",
        "txt" | "glsl" | "vs" | "fs" | "vert" | "frag" => "text/plain",
        "js" => "text/javascript",
        "json" => "application/json",
        "x3d" => "model/x3d+xml",
        "x3dv" => "model/x3d-vrml",
        "wrl" => "model/vrml",
        "gltf" => "model/gltf+json",
        "glb" => "model/gltf-binary",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "bmp" => "image/bmp",
        "webp" => "image/webp",
        "svg" => "image/svg+xml",
        "wav" => "audio/wav",
        "mp3" => "audio/mpeg",
        "ogg" => "audio/ogg",
        "mp4" => "video/mp4",
        "mpg" | "mpeg" => "video/mpeg",
        _ => "application/octet-stream",
    };
    // Text stays readable, and scenes within scenes do not grow by a third at each level.
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => {
            format!("data:{media_type},{}", percent_encode(bytes, IN_DATA))
        }
        _ => format!("data:{media_type};base64,{}", STANDARD.encode(bytes)),
    }
}

/// The URL that names from the folder `to` what `url` names from `from`, if `url` is relative.
/// Both folders are absolute, with no links in them.
pub fn rebased(url: &str, from: &Path, to: &Path) -> Option<String> {
    let Kind::Relative(path) = kind(url) else {
        return None;
    };
    if path.is_empty() || path.starts_with('#') {
        return None;
    }
    let mut steps = path.split(['/', '\\']).peekable();
    let mut target = segments(from);
    while let Some(step) = steps.next_if(|it| [".", ".."].contains(it)) {
        if step == ".." && target.len() > 1 {
            target.pop();
        }
    }
    target.extend(steps.map(Cow::from));
    let start = segments(to);
    let folders = &target[..target.len().saturating_sub(1)];
    let shared = (folders.iter().zip(&start))
        .take_while(|(a, b)| a == b)
        .count();
    // On another drive there is no way but from the top.
    let climb = if shared == 0 { 0 } else { start.len() - shared };
    let moved = "../".repeat(climb) + &target[shared..].join("/");
    let is_misread = shared > 0 && !matches!(kind(&moved), Kind::Relative(_));
    Some(if is_misread {
        format!("./{moved}")
    } else {
        moved
    })
}

/// A file's or a folder's name, as a URL spells it.
pub fn of_name(name: &str) -> String {
    let spelt = name.chars().map(|it| match u8::try_from(it) {
        Ok(byte) if it.is_ascii() => percent_encode(&[byte], IN_PATH).to_string(),
        _ => it.into(),
    });
    spelt.collect()
}

/// The root or the drive, and then each folder's name as a URL spells it.
fn segments(folder: &Path) -> Vec<Cow<'_, str>> {
    let mut all = vec![Cow::from("")];
    for component in folder.components() {
        let name = component.as_os_str().to_string_lossy();
        match component {
            Component::Prefix(_) => all[0] = name.trim_start_matches(r"\\?\").to_owned().into(),
            Component::Normal(_) => all.push(of_name(&name).into()),
            _ => {}
        }
    }
    all
}
