//! A web page that plays a bake's X3D with X_ITE, and has a scrubber.

use fieldroute_nodes::timeline::Span;
use serde_json::json;

use super::x3d::{CLOCK, PLAYHEAD};

/// The release that pages are tested with.
pub(crate) const X_ITE: &str = "https://cdn.jsdelivr.net/npm/x_ite@15.0.1/dist/x_ite.min.js";

/// All that comes from the scene is in one JSON block, where no `<` can end it, and is shown as text.
pub(super) fn write(
    x3d: &str,
    title: &str,
    seconds: f64,
    span: Option<Span>,
    x_ite: &str,
) -> String {
    let data = json!({
        "title": title,
        "library": x_ite,
        "seconds": seconds,
        "loops": span.is_none_or(|it| it.loops),
        "speed": span.map_or(1.0, |it| it.speed),
        "clock": CLOCK,
        "playhead": PLAYHEAD,
        "x3d": x3d,
    });
    include_str!("page.html").replacen("{{data}}", &data.to_string().replace('<', "\\u003c"), 1)
}
