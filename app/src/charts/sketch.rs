//! A plot's curves as SVG paths, on the axes that another plot was drawn with.

use super::{Plot, Shape, option};

/// Where a place and a value are, in pixels.
type Pixel<'a> = &'a dyn Fn(usize, f64) -> Option<(f64, f64)>;

/// The values of each line, if the plot is nothing but whole curves, with no dot or fill.
fn curves(plot: &Plot) -> Option<Vec<Vec<f64>>> {
    let is_bare = plot.shape == Shape::Lines && plot.lines.len() > 1;
    let curve = |line| {
        Option::<Vec<_>>::from_iter(option::values(line))
            .filter(|it| is_bare && it.len() > option::DOTTED_POINTS)
    };
    plot.lines.iter().map(curve).collect()
}

fn extent(curves: &[Vec<f64>]) -> (f64, f64) {
    curves
        .iter()
        .flatten()
        .fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

/// `None` if `plot` needs other axes than `shown`, or more than its curves.
pub fn paths(shown: &Plot, plot: &Plot, pixel: Pixel) -> Option<Vec<String>> {
    let (before, now) = (curves(shown)?, curves(plot)?);
    let ((low, high), last) = (extent(&now), now.first()?.len() - 1);
    if extent(&before) != (low, high)
        || low == high
        || !before.iter().map(Vec::len).eq(now.iter().map(Vec::len))
    {
        return None;
    }
    let ((left, bottom), (right, top)) = (pixel(0, low)?, pixel(last, high)?);
    let step = |(place, value): (usize, f64)| {
        let x = left + (right - left) * place as f64 / last as f64;
        let y = bottom + (top - bottom) * (value - low) / (high - low);
        // In hundredths, because writing a float would add a good deal to the wasm.
        format!("{}{}e-2 {}e-2", if place == 0 { 'M' } else { 'L' }, (x * 100.0) as i32, (y * 100.0) as i32)
    };
    Some(now.into_iter().map(|curve| curve.into_iter().enumerate().map(step).collect()).collect())
}
