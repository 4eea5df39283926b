//! What the editor adds to a large scene: laying out its cards, and drawing it.

use egui::{Context, Pos2, RawInput, Rect, vec2};
use fieldroute::Document;
use fieldroute::ui::LoneCanvas;
use fieldroute_benches::harness::{self, Outcome, medians, seconds};
use fieldroute_benches::scenes::{Cubes, chains, start};
use fieldroute_benches::table::Figure::{Bytes, Seconds};
use fieldroute_benches::table::{bounded, tenfold};
use fieldroute_render::{Camera, Renderer, WgpuRenderer};

fn main() -> Outcome {
    harness::main(&[("layout", layout), ("draw-calls", draw_calls)], &[])
}

/// The time and the memory of the first frame of a scene whose cards have no places.
fn first_frame(document: &Document) -> [f64; 2] {
    let ctx = Context::default();
    let mut canvas = LoneCanvas::new(&ctx, document.clone());
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
        ..RawInput::default()
    };
    let mut time = 0.0;
    let counted = allocation_counter::measure(|| {
        time = seconds(|| {
            ctx.run_ui(input, |ui| canvas.show(ui))
                .textures_delta
                .clear()
        });
    });
    [time, counted.bytes_max as f64]
}

fn layout() -> Outcome {
    let documents = [10_000, 100_000].map(chains);
    let [small_time, small_memory, time, memory] = medians(5, || {
        let [small, large] = documents.each_ref().map(first_frame);
        [small[0], small[1], large[0], large[1]]
    });
    tenfold("Laying out 300,000 cards", [small_time, time].map(Seconds));
    tenfold("Its memory", [small_memory, memory].map(Bytes));
    Ok(())
}

fn draw_calls() -> Outcome {
    let mut simulation = start(Cubes::pile(10_000).document(), "rapier");
    let (mut renderer, list) = (WgpuRenderer::headless()?, simulation.draw_list());
    renderer.render(list, &Camera::framing(list.bounds()), [640, 480])?;
    bounded(
        "Draw calls for 10,000 bodies of one shape",
        renderer.draw_calls() as u64,
        5,
    );
    Ok(())
}
