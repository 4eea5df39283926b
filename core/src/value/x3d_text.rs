//! Values as X3D's XML attributes spell them.

use std::borrow::Borrow;
use std::fmt;

use nalgebra::{Matrix3, Matrix4, Vector2, Vector3, Vector4};

use super::element::{Color, ColorRgba, Image, List, Rotation, Text, Time};
use super::numeric::{MOST_NUMBERS, Numeric, Scalar, parse_unsigned};
use super::types::{FieldType, Value, numeric_types};

macro_rules! text_forms {
    ($($single:ident $multiple:ident $element:ty => $stored:ty,)*) => {
        impl Value {
            /// Reads the text of an X3D attribute. Numbers are parted by spaces or commas.
            pub fn from_x3d(field_type: FieldType, text: &str) -> Result<Self, String> {
                use FieldType as T;
                Ok(match field_type {
                    T::SFBool => only(booleans(text)?, "true or false")?.into(),
                    T::MFBool => List::from(booleans(text)?).into(),
                    T::SFString => Text::from(text).into(),
                    T::MFString => strings(text)?.into(),
                    T::SFImage => only(images(text)?, "one image")?.into(),
                    T::MFImage => List::from(images(text)?).into(),
                    T::SFNode | T::MFNode => match text.trim() {
                        "" | "NULL" => field_type.zero(),
                        _ => return Err("this field holds nodes, not text".into()),
                    },
                    $(
                        T::$single => element::<$element>(text)?.into(),
                        T::$multiple => List::from(elements::<$element>(text)?).into(),
                    )*
                })
            }
        }

        /// As an X3D attribute spells it. Nodes, which have no text, are counted.
        impl fmt::Display for Value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&match self {
                    Self::SFBool(one) => one.to_string(),
                    Self::MFBool(all) => joined(all.iter(), " ", bool::to_string),
                    Self::SFString(one) => one.to_string(),
                    Self::MFString(all) => joined(all.iter(), " ", |one| quote(one)),
                    Self::SFImage(one) => image_text(one),
                    Self::MFImage(all) => joined(all.iter(), ", ", image_text),
                    Self::SFNode(_) | Self::MFNode(_) => match self.nodes().len() {
                        0 => "NULL".into(),
                        1 => "1 node".into(),
                        count => format!("{count} nodes"),
                    },
                    $(
                        Self::$single(one) => element_text::<$element>(one.borrow()),
                        Self::$multiple(all) => {
                            let gap = if <$element>::COUNT == 1 { " " } else { ", " };
                            joined(all.iter(), gap, element_text)
                        }
                    )*
                })
            }
        }
    };
}

numeric_types!(text_forms);

#[inline]
fn is_gap(byte: u8) -> bool {
    byte <= b',' && (byte == b',' || byte.is_ascii_whitespace())
}

/// From the next word on, if there is one.
#[inline]
fn past_gap(text: &str) -> Option<&str> {
    text.get(text.bytes().position(|it| !is_gap(it))?..)
}

#[inline]
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(is_gap).unwrap_or(text.len()))
}

fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = split_word(past_gap(text)?);
        Some(word)
    })
}

/// A word to quote in a message.
fn shown(word: &str) -> String {
    word.chars().take(40).collect()
}

fn only<T>(elements: Vec<T>, wanted: &str) -> Result<T, String> {
    <[T; 1]>::try_from(elements)
        .map(|[one]| one)
        .map_err(|found| format!("expected {wanted}, found {} values", found.len()))
}

fn element<T: Numeric>(text: &str) -> Result<T, String> {
    let found = words(text).count();
    if found == T::COUNT {
        return only(elements(text)?, "one value");
    }
    words(text).try_for_each(|word| number::<T::Scalar>(word).map(drop))?;
    let wanted = match T::COUNT {
        1 => format!("one {}", T::Scalar::WORD),
        count => format!("{count} numbers"),
    };
    let hint = if text.contains(',') && text.split_ascii_whitespace().count() == T::COUNT {
        "; commas part numbers, so write decimals with a point"
    } else {
        ""
    };
    Err(format!("expected {wanted}, found {found}{hint}"))
}

fn elements<T: Numeric>(mut text: &str) -> Result<Vec<T>, String> {
    // A guess at four bytes to a number. Room that is never touched costs nothing, and growing would copy.
    let mut all = Vec::with_capacity(text.len() / (4 * T::COUNT));
    let mut numbers = [T::Scalar::default(); MOST_NUMBERS];
    let mut filled = 0;
    while let Some(rest) = past_gap(text) {
        let is_whole_word =
            |&(_, end): &(_, usize)| rest.as_bytes().get(end).is_none_or(|&it| is_gap(it));
        (numbers[filled], text) =
            match T::Scalar::parse_start(rest.as_bytes()).filter(is_whole_word) {
                Some((number, end)) => (number, &rest[end..]),
                None => {
                    let (word, after) = split_word(rest);
                    (number(word)?, after)
                }
            };
        filled += 1;
        if filled == T::COUNT {
            all.push(T::from_numbers(&numbers[..filled]));
            filled = 0;
        }
    }
    if filled != 0 {
        let (count, found) = (T::COUNT, all.len() * T::COUNT + filled);
        return Err(format!(
            "expected numbers in groups of {count}, found {found}"
        ));
    }
    Ok(all)
}

#[inline]
fn number<S: Scalar>(word: &str) -> Result<S, String> {
    (S::parse(word).filter(|&it| it.into().is_finite())).ok_or_else(|| refusal::<S>(word))
}

#[cold]
fn refusal<S: Scalar>(word: &str) -> String {
    match S::parse(word) {
        Some(_) => format!("`{}` is not a finite number", shown(word)),
        None => {
            // A no-break space or a typographic minus looks like what it should be.
            let odd = word.chars().find(|it| !it.is_ascii());
            let hint = odd.map_or(String::new(), |it| {
                format!(": it holds the character U+{:04X}", u32::from(it))
            });
            format!("`{}` is not a {}{hint}", shown(word), S::WORD)
        }
    }
}

fn booleans(text: &str) -> Result<Vec<bool>, String> {
    words(text)
        .map(|word| match word.to_ascii_lowercase().as_str() {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(format!("expected true or false, found `{}`", shown(word))),
        })
        .collect()
}

/// Quoted strings. Text with no opening quote is one string, as most browsers take it.
fn strings(text: &str) -> Result<List<Text>, String> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(List::default());
    }
    if !text.starts_with('"') {
        return Ok([text.into()].into());
    }
    let mut all = Vec::new();
    let mut characters = text.chars();
    while let Some(opening) = characters.find(|c| !c.is_whitespace() && *c != ',') {
        if opening != '"' {
            return Err(format!("found `{opening}` outside the quoted strings"));
        }
        all.push(rest_of_string(&mut characters)?);
    }
    Ok(all.into())
}

fn rest_of_string(characters: &mut std::str::Chars<'_>) -> Result<Text, String> {
    let mut string = String::new();
    while let Some(character) = characters.next() {
        match character {
            '"' => return Ok(string.into()),
            // Any other backslash is itself, as in Windows paths.
            '\\' if characters.as_str().starts_with(['"', '\\']) => {
                string.extend(characters.next());
            }
            other => string.push(other),
        }
    }
    Err("a string has no closing quote".into())
}

fn images(text: &str) -> Result<Vec<Image>, String> {
    // Programs with no unsigned numbers write opaque white as -1.
    let pixel =
        |word| (parse_unsigned(word).ok()).or_else(|| i32::parse(word).map(i32::cast_unsigned));
    let numbers = words(text)
        .map(|word| pixel(word).ok_or_else(|| format!("`{}` is not a pixel", shown(word))))
        .collect::<Result<Vec<_>, _>>()?;
    let mut all = Vec::new();
    let mut rest = numbers.as_slice();
    while !rest.is_empty() {
        let length = match *rest {
            [width, height, ..] => Image::pixel_count(width, height).saturating_add(3),
            _ => rest.len(),
        };
        let (image, after) = rest.split_at(length.min(rest.len()));
        all.push(Image::from_numbers(image)?);
        rest = after;
    }
    Ok(all)
}

fn joined<T>(all: impl Iterator<Item = T>, gap: &str, text: impl Fn(T) -> String) -> String {
    all.map(text).collect::<Vec<_>>().join(gap)
}

fn quote(string: &str) -> String {
    format!("\"{}\"", string.replace('\\', "\\\\").replace('"', "\\\""))
}

fn image_text(image: &Image) -> String {
    joined(image.numbers(), " ", |number| number.to_string())
}

fn element_text<T: Numeric>(element: &T) -> String {
    let mut text = String::new();
    for number in element.numbers() {
        if !text.is_empty() {
            text.push(' ');
        }
        number.write(&mut text);
    }
    text
}
