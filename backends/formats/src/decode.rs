//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use fieldroute_core::{Diagnostic, Limits, SourceMap, Subject};
use flate2::bufread::GzDecoder;

use crate::format::refuse_binary;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// A file that unpacks to more bytes than this is measured before any more of it is held.
const HELD_UNCOUNTED: u64 = 64 << 20;

/// A file's bytes, decompressed if they are in gzip.
pub(crate) fn unpacked<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Cow<'a, [u8]>, String> {
    if bytes.len() as u64 > limits.bytes {
        return Err(too_large(limits.bytes));
    }
    let mut bytes = Cow::from(bytes);
    // A web server may compress a file that is compressed already.
    for _ in 0..2 {
        if bytes.starts_with(&GZIP_MARK) {
            bytes = gunzip(&bytes, limits.bytes)?.into();
        }
    }
    Ok(bytes)
}

/// A scene file's text, and a warning if any of it had to be guessed.
pub(crate) fn scene_text(
    bytes: Cow<'_, [u8]>,
) -> Result<(Cow<'_, str>, Option<Diagnostic>), String> {
    refuse_binary(&bytes)?;
    let (text, guess) = match bytes {
        Cow::Borrowed(bytes) => text(bytes),
        Cow::Owned(bytes) => owned_text(bytes),
    };
    let Some(inside) = within_fence(&text) else {
        return Ok((text, guess));
    };
    let message = "the Markdown fence around the scene is left out";
    let warning = Diagnostic::warning(Subject::Scope, message).at(SourceMap::location("", 0));
    Ok((inside.to_owned().into(), guess.or(Some(warning))))
}

/// What stands between two lines of backticks, from the first one's end, so lines keep their numbers.
fn within_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(&inside[inside.find(['\n', '\r'])?..])
}

/// As [`text`], with no copy of plain UTF-8.
fn owned_text(bytes: Vec<u8>) -> (Cow<'static, str>, Option<Diagnostic>) {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') && !text.bytes().take(2).any(|it| it == 0) => {
            return (text.into(), None);
        }
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let (text, guess) = text(&bytes);
    (text.into_owned().into(), guess)
}

fn gunzip(packed: &[u8], most: u64) -> Result<Vec<u8>, String> {
    let damaged = |error| format!("this gzip file is damaged or cut short: {error}");
    let mut bytes = Vec::new();
    let mut size = unpack(packed, most.min(HELD_UNCOUNTED), &mut bytes).map_err(damaged)?;
    if size > HELD_UNCOUNTED {
        size = unpack(packed, most, &mut io::sink()).map_err(damaged)?;
        if size <= most {
            bytes = Vec::with_capacity(size as usize);
            unpack(packed, most, &mut bytes).map_err(damaged)?;
        }
    }
    if size > most {
        return Err(too_large(most));
    }
    Ok(bytes)
}

/// Unpacks each member in turn, up to one byte more than `most`. Padding may follow the last.
fn unpack(mut packed: &[u8], most: u64, to: &mut impl Write) -> io::Result<u64> {
    let mut size = 0;
    while packed.starts_with(&GZIP_MARK) && size <= most {
        let room = (most - size).saturating_add(1);
        size += io::copy(&mut GzDecoder::new(&mut packed).take(room), to)?;
    }
    Ok(size)
}

pub(crate) fn too_large(most: u64) -> String {
    let size = match most.trailing_zeros() {
        30..64 => format!("{} GiB", most >> 30),
        20..30 => format!("{} MiB", most >> 20),
        _ => format!("{most} bytes"),
    };
    format!("the file holds more than {size}, when decompressed; --max-bytes raises the limit")
}

/// The text without its byte order mark, and a warning if any of it had to be guessed.
pub(crate) fn text(bytes: &[u8]) -> (Cow<'_, str>, Option<Diagnostic>) {
    let (stated, bytes) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (Some(encoding), &bytes[mark..]),
        // Every scene starts with two ASCII characters.
        (None, [1..128, 0, 1..128, 0, ..]) => (Some(UTF_16LE), bytes),
        (None, [0, 1..128, 0, 1..128, ..]) => (Some(UTF_16BE), bytes),
        (None, _) => (None, bytes),
    };
    // Text that is valid UTF-8 is hardly ever anything else, whatever its declaration says.
    let stated = match (stated, std::str::from_utf8(bytes)) {
        (Some(encoding), _) => Some(encoding),
        (None, Ok(text)) => return (text.into(), None),
        (None, Err(_)) => declared(bytes),
    };
    let (text, is_damaged) = stated
        .unwrap_or(WINDOWS_1252)
        .decode_without_bom_handling(bytes);
    let (place, message) = match stated {
        Some(_) if !is_damaged => return (text, None),
        Some(encoding) => (
            text.find(char::REPLACEMENT_CHARACTER),
            format!(
                "some bytes are not valid {}, and are read as `�`",
                encoding.name()
            ),
        ),
        None => (
            text.find(|it: char| !it.is_ascii()),
            "the text is not UTF-8, so it is read as Latin-1".into(),
        ),
    };
    let location = SourceMap::location(&text, place.unwrap_or(0));
    (
        text,
        Some(Diagnostic::warning(Subject::Scope, message).at(location)),
    )
}

/// The encoding that an XML declaration names, unless that is one which the bytes have ruled out.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = declaration.split(|it| *it == b'>').next()?;
    let (_, rest) = std::str::from_utf8(declaration)
        .ok()?
        .split_once("encoding")?;
    let label = rest.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible() && *it != UTF_8)
}
