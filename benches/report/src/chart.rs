//! Bars of each contestant's time over the hand-written floor's, on a logarithmic scale, where other libraries take part.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::figure::{Figure, OURS, Table};

const ROW: i32 = 22;
const BARS_FROM: i32 = 350;
const PIXELS_PER_DOUBLING: f64 = 44.0;

pub fn draw(table: &Table, path: &Path) -> Result<()> {
    let has_peers = |race: &&[Figure]| race.len() > 2;
    let races: Vec<&[Figure]> = table.figures.chunk_by(|a, b| a.row == b.row).filter(has_peers).collect();
    let bars: usize = races.iter().map(|race| race.len()).sum();
    let height = ROW * i32::try_from(bars + races.len() + 2)? - ROW / 2 * i32::try_from(races.len())?;
    let canvas = SVGBackend::new(path, (880, height.try_into()?)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let font = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Left, VPos::Center));
    canvas.draw_text(
        "Time of a tick, and its ratio to hand-written code (logarithmic; shorter is faster)",
        &font,
        (12, ROW),
    )?;

    let mut y = 2 * ROW;
    for race in races {
        y += ROW / 2;
        canvas.draw_text(&race[0].row, &font, (12, y))?;
        for figure @ Figure { column: name, value: nanos, .. } in race {
            let ratio = table.ratio(figure).unwrap_or(1.0);
            #[expect(clippy::cast_possible_truncation, reason = "pixels")]
            let end = BARS_FROM + ((ratio.log2() + 1.0).max(0.1) * PIXELS_PER_DOUBLING) as i32;
            let colour = if name.starts_with(OURS) { RGBColor(26, 98, 214) } else { RGBColor(176, 184, 196) };
            canvas.draw_text(name, &font, (140, y))?;
            canvas.draw(&Rectangle::new([(BARS_FROM, y - 8), (end, y + 8)], colour.filled()))?;
            canvas.draw_text(&format!("{nanos:.1} ns, {ratio:.1}×"), &font, (end + 8, y))?;
            y += ROW;
        }
    }
    Ok(canvas.present()?)
}
