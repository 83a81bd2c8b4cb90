//! A plot as an ECharts option. This is the only place where a figure becomes a float.

use charming::{
    component::{Axis, Grid},
    datatype::{CompositeValue, DataPointItem},
    element::{
        AreaStyle, AxisLabel, AxisLine, AxisPointer, AxisPointerType, AxisTick, AxisType, Emphasis,
        ItemStyle, Label, LineStyle, LineStyleType, SplitLine, Symbol, Tooltip, Trigger,
    },
    series::{Bar, Line as Curve, Pie},
};
use lienzo_shared::{cards::Line, figure::Figure};
use rust_decimal::prelude::ToPrimitive;
use serde::Serialize;

use super::{Plot, Shape, labels::short_places};
use crate::controls::color_token;

/// A line with more points than this shows a dot only under the pointer.
const DOTTED_POINTS: usize = 16;
const LABEL_PX: f64 = 11.0;

/// Gives the colour that a design token has now.
pub type Tokens<'a> = &'a dyn Fn(&str) -> String;

/// In place of charming's `Chart`, which would bring every other kind of chart into the wasm.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    tooltip: Tooltip,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_axis: Option<Axis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y_axis: Option<Axis>,
    series: Series,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Series {
    Curves(Vec<Curve>),
    Bars(Vec<Bar>),
    Rings(Vec<Pie>),
}

pub fn describe(plot: &Plot, token: Tokens) -> Chart {
    let lines = plot.lines.iter();
    match plot.shape {
        Shape::Ring => {
            let (tooltip, series) =
                (Tooltip::new().trigger(Trigger::Item), Series::Rings(vec![ring(plot, token)]));
            Chart { tooltip, grid: None, x_axis: None, y_axis: None, series }
        }
        Shape::Bars => on_axes(plot, token, Series::Bars(lines.map(|line| bars(line, token)).collect())),
        Shape::Lines => {
            let alone = plot.lines.len() == 1;
            on_axes(plot, token, Series::Curves(lines.map(|line| curve(line, alone, token)).collect()))
        }
    }
}

/// A theme of what charming has no words for. The tooltip's box is left bare, for our stylesheet to draw.
pub fn defaults(plot: &Plot) -> serde_json::Value {
    let few_places = plot.lines.iter().all(|line| line.points.len() <= 3);
    serde_json::json!({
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

fn on_axes(plot: &Plot, token: Tokens, series: Series) -> Chart {
    let labels = || AxisLabel::new().color(token("--ink-muted")).font_size(LABEL_PX);
    let places = plot.lines.iter().take(1).flat_map(|line| &line.points).map(|point| point.label.as_str());
    let pointer = if plot.shape == Shape::Bars { AxisPointerType::None } else { AxisPointerType::Line };
    let pointer =
        AxisPointer::new().type_(pointer).line_style(LineStyle::new().color(token("--line-strong")));
    Chart {
        tooltip: Tooltip::new().trigger(Trigger::Axis).axis_pointer(pointer),
        // ECharts makes room for the labels at the sides. It misjudges their height, so we give that.
        grid: Some(Grid::new().left(0).right(6).top(10).bottom(26)),
        x_axis: Some(
            Axis::new()
                .type_(AxisType::Category)
                .data(short_places(places.collect()))
                .boundary_gap(plot.shape == Shape::Bars)
                .axis_label(labels())
                .axis_tick(AxisTick::new().show(false))
                .axis_line(AxisLine::new().show(false)),
        ),
        y_axis: Some(
            Axis::new()
                .type_(AxisType::Value)
                // Bars start at zero. Lines may not, or two close ones would look like one.
                .scale(plot.shape == Shape::Lines && plot.lines.len() > 1)
                .split_number(4)
                .axis_label(labels())
                .split_line(SplitLine::new().line_style(LineStyle::new().color(token("--line")))),
        ),
        series,
    }
}

fn curve(line: &Line, filled: bool, token: Tokens) -> Curve {
    let color = token(&color_token(line.color));
    let stroke = if line.projected { LineStyleType::Dashed } else { LineStyleType::Solid };
    let curve = Curve::new()
        .data(values(line))
        .symbol(Symbol::Circle)
        .symbol_size(8)
        .show_symbol(line.points.len() <= DOTTED_POINTS)
        .item_style(ItemStyle::new().color(color.as_str()).border_color(token("--surface")).border_width(1.5))
        .line_style(LineStyle::new().width(2).type_(stroke));
    if filled { curve.area_style(AreaStyle::new().color(color).opacity(0.08)) } else { curve }
}

fn bars(line: &Line, token: Tokens) -> Bar {
    let color = token(&color_token(line.color));
    let style = ItemStyle::new().color(color.as_str()).border_radius(3);
    Bar::new()
        .data(values(line))
        .bar_gap("12%")
        .item_style(style.opacity(if line.projected { 0.45 } else { 1.0 }))
        .emphasis(Emphasis::new().item_style(ItemStyle::new().color(color).opacity(0.8)))
}

fn ring(plot: &Plot, token: Tokens) -> Pie {
    let slice = |line: &Line| {
        let style = ItemStyle::new().color(token(&color_token(line.color)));
        DataPointItem::new(line.points.first().and_then(float)).item_style(style)
    };
    Pie::new()
        .data(plot.lines.iter().map(slice).collect())
        .radius(vec!["76%", "94%"])
        .label(Label::new().show(false))
        .item_style(ItemStyle::new().border_color(token("--surface")).border_width(2).border_radius(4))
}

fn values(line: &Line) -> Vec<CompositeValue> {
    line.points.iter().map(|point| float(point).into()).collect()
}

fn float(figure: &Figure) -> Option<f64> {
    figure.value?.to_f64()
}
