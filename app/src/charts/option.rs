//! A plot as an ECharts option. Here a figure becomes a float, to be drawn.

use lienzo_shared::{screen::cards::Line, text::figure::Figure};
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};

use super::{Plot, Shape, labels::short_places};
use crate::controls::color_token;

/// A line with more points than this shows a dot only under the pointer.
pub const DOTTED_POINTS: usize = 16;
/// Nothing else in a chart of lines is stroked this wide.
pub const CURVE_PX: u8 = 2;
const LABEL_PX: u8 = 11;

/// Gives the colour that a design token has now.
pub type Tokens<'a> = &'a dyn Fn(&str) -> String;

pub fn describe(plot: &Plot, token: Tokens) -> Value {
    let lines = plot.lines.iter();
    match plot.shape {
        Shape::Ring => json!({ "tooltip": { "trigger": "item" }, "series": [ring(plot, token)] }),
        Shape::Bars => on_axes(plot, token, lines.map(|line| bars(line, token)).collect()),
        Shape::Lines => {
            on_axes(plot, token, lines.map(|line| curve(line, plot.lines.len() == 1, token)).collect())
        }
    }
}

/// What every chart starts from, as an ECharts theme. The tooltip's box is left bare, for our stylesheet to draw.
pub fn defaults(plot: &Plot) -> Value {
    let few_places = plot.lines.iter().all(|line| line.points.len() <= 3);
    json!({
        "animationDuration": 350,
        "bar": { "barMaxWidth": if few_places { 96 } else { 28 } },
        "pie": { "animationDuration": 350, "emphasis": { "scaleSize": 3 } },
        "categoryAxis": { "axisLabel": { "hideOverlap": true, "margin": 10 } },
        "tooltip": {
            "confine": true,
            "padding": 0,
            "borderWidth": 0,
            "transitionDuration": 0,
            "backgroundColor": "transparent",
            "extraCssText": "box-shadow:none;font:inherit;z-index:2",
        },
    })
}

fn on_axes(plot: &Plot, token: Tokens, series: Value) -> Value {
    let labels = json!({ "color": token("--ink-muted"), "fontSize": LABEL_PX });
    let places = plot.lines.iter().take(1).flat_map(|line| &line.points).map(|point| point.label.as_str());
    let pointer = if plot.shape == Shape::Bars { "none" } else { "line" };
    json!({
        "tooltip": {
            "trigger": "axis",
            "axisPointer": { "type": pointer, "lineStyle": { "color": token("--line-strong") } },
        },
        // ECharts makes room for the labels at the sides. It misjudges their height, so we give that.
        "grid": { "left": 0, "right": 6, "top": 10, "bottom": 26 },
        "xAxis": {
            "type": "category",
            "data": short_places(places.collect()),
            "boundaryGap": plot.shape == Shape::Bars,
            "axisLabel": labels,
            "axisTick": { "show": false },
            "axisLine": { "show": false },
        },
        "yAxis": {
            "type": "value",
            // Bars start at zero. Lines may not, or two close ones would look like one.
            "scale": plot.shape == Shape::Lines && plot.lines.len() > 1,
            "splitNumber": 4,
            "axisLabel": labels,
            "splitLine": { "lineStyle": { "color": token("--line") } },
        },
        "series": series,
    })
}

fn curve(line: &Line, filled: bool, token: Tokens) -> Value {
    let color = token(&color_token(line.color));
    let mut curve = json!({
        "type": "line",
        "data": values(line),
        "symbol": "circle",
        "symbolSize": 8,
        "showSymbol": line.points.len() <= DOTTED_POINTS,
        "itemStyle": { "color": color, "borderColor": token("--surface"), "borderWidth": 1.5 },
        "lineStyle": { "width": CURVE_PX, "type": if line.projected { "dashed" } else { "solid" } },
    });
    if filled {
        curve["areaStyle"] = json!({ "color": color, "opacity": 0.08 });
    }
    curve
}

fn bars(line: &Line, token: Tokens) -> Value {
    let color = token(&color_token(line.color));
    json!({
        "type": "bar",
        "data": values(line),
        "barGap": "12%",
        "itemStyle": { "color": color, "borderRadius": 3, "opacity": if line.projected { 0.45 } else { 1.0 } },
        "emphasis": { "itemStyle": { "color": color, "opacity": 0.8 } },
    })
}

fn ring(plot: &Plot, token: Tokens) -> Value {
    let slice = |line: &Line| {
        let color = token(&color_token(line.color));
        json!({ "value": line.points.first().and_then(float), "itemStyle": { "color": color } })
    };
    json!({
        "type": "pie",
        "data": plot.lines.iter().map(slice).collect::<Value>(),
        "radius": ["76%", "94%"],
        "label": { "show": false },
        "itemStyle": { "borderColor": token("--surface"), "borderWidth": 2, "borderRadius": 4 },
    })
}

pub fn values(line: &Line) -> Vec<Option<f64>> {
    line.points.iter().map(float).collect()
}

fn float(figure: &Figure) -> Option<f64> {
    figure.value?.to_f64()
}
