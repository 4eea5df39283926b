//! Tells what a file is from how it starts.

use crate::refusal::READABLE;
use crate::x3d::{self, Encoding};

pub(crate) enum Format {
    Json,
    X3d(Encoding),
}

pub(crate) fn refuse_binary(bytes: &[u8]) -> Result<(), String> {
    let kind = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err("this text is in UTF-32, which is not supported: save it as UTF-8".into());
        }
        [b'P', b'K', 3, 4, ..] => "a ZIP archive",
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture",
        [0xe0, 0, 0, 1, ..] => "X3D's binary encoding",
        _ => return Ok(()),
    };
    Err(format!("this is {kind}; {READABLE}"))
}

impl Format {
    pub fn of(text: &str) -> Result<Self, String> {
        let start = text.trim_start();
        match (x3d::recognise(text), start.as_bytes()) {
            (Some(encoding), _) => Ok(Self::X3d(encoding)),
            (None, []) => Err("the file is empty".into()),
            // The JSON reader says what is wrong with an array or a comment.
            (None, [b'{' | b'[', ..] | [b'/', b'/' | b'*', ..]) => Ok(Self::Json),
            (None, _) => Err(format!(
                "this is not a scene: {}; {READABLE}",
                describe(start)
            )),
        }
    }
}

fn describe(text: &str) -> String {
    if text
        .chars()
        .take(1000)
        .any(|it| it.is_control() && !it.is_whitespace())
    {
        return "it holds binary data".into();
    }
    let first_line = text.chars().take_while(|it| !it.is_control());
    format!(
        "it starts with `{}`",
        first_line.take(40).collect::<String>()
    )
}
