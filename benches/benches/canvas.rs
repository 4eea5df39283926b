//! The CPU time of one frame of the canvas, tessellation included, as the graph grows.
//!
//! The graph is a grid of sums, each routed to the next in its row. The pointer rests on a 1280×720
//! canvas and the view shifts in every frame, so no frame repeats the one before.

use std::time::{Duration, Instant};

use egui::{Context, Event, MouseWheelUnit, Pos2, RawInput, Rect, TouchPhase, pos2, vec2};
use fieldroute::nodes::ScalarMath;
use fieldroute::ui::LoneCanvas;
use fieldroute::{Document, NodeDef};

const FRAMES: usize = 300;

fn grid(count: usize) -> Document {
    let side = count.isqrt();
    let mut document = Document::default();
    for index in 0..count {
        let (name, row, column) = (format!("Sum{index}"), index / side, index % side);
        document.scene.add(
            &name,
            NodeDef::of::<ScalarMath>().with(ScalarMath::b, index as f32),
        );
        document.scene.layout.insert(
            name.as_str().into(),
            [column as f32 * 300.0, row as f32 * 170.0],
        );
        if column > 0 {
            document.scene.route(
                (&format!("Sum{}", index - 1), ScalarMath::value),
                (&name, ScalarMath::a),
            );
        }
    }
    document
}

fn frame(ctx: &Context, canvas: &mut LoneCanvas, number: usize) -> Duration {
    let delta = vec2(if number.is_multiple_of(2) { 1.0 } else { -1.0 }, 0.0);
    let pan = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        phase: TouchPhase::Move,
        modifiers: Default::default(),
    };
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
        events: vec![Event::PointerMoved(pos2(640.0, 360.0) + delta), pan],
        ..RawInput::default()
    };
    let start = Instant::now();
    let mut output = ctx.run_ui(input, |ui| canvas.show(ui));
    output.textures_delta.clear();
    std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    start.elapsed()
}

/// A canvas whose running values have come.
fn opened(count: usize, shows_all: bool) -> (Context, LoneCanvas) {
    let ctx = Context::default();
    let mut canvas = LoneCanvas::new(&ctx, grid(count));
    frame(&ctx, &mut canvas, 0);
    if shows_all {
        canvas.zoom_to_fit();
    }
    let mut number = 1;
    while number < 20 || !canvas.is_settled() {
        frame(&ctx, &mut canvas, number);
        number += 1;
    }
    (ctx, canvas)
}

fn main() {
    const COUNTS: [usize; 3] = [100, 1_000, 10_000];
    println!("view          nodes  in view  ms a frame  against 100 nodes");
    for (view, shows_all) in [("as opened", false), ("all in view", true)] {
        // In turns, so that all meet the same allocator and the same load.
        let mut runs = COUNTS.map(|count| (opened(count, shows_all), Vec::new()));
        for number in 0..FRAMES {
            for ((ctx, canvas), times) in &mut runs {
                times.push(frame(ctx, canvas, number));
            }
        }
        let medians = runs.map(|((_, mut canvas), mut times)| {
            times.sort();
            (times[FRAMES / 2], canvas.cards_in_view())
        });
        for (count, (time, in_view)) in COUNTS.into_iter().zip(medians) {
            let (milliseconds, ratio) = (
                time.as_secs_f64() * 1e3,
                time.div_duration_f64(medians[0].0),
            );
            println!("{view:<11} {count:>7} {in_view:>8} {milliseconds:>11.3} {ratio:>18.2}");
        }
    }
}
