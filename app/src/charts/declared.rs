//! A chart as data, for a widget's script to hand to ECharts. What the page does in callbacks is worked out
//! here beforehand.

use leptos::prelude::*;
use lienzo_shared::{Lang, text::figure::Format};
use serde_json::{Value, json};

use super::{
    Plot, Shape,
    labels::{millions, thousands},
    option,
};
use crate::{action::Action, controls::color_token};

/// Colours are left as `var(--token)`, since only the browser knows the theme.
pub fn chart(plot: &Plot, lang: Lang) -> Value {
    let (series, places) = match plot.shape {
        Shape::Ring => (1, plot.lines.len()),
        _ => (plot.lines.len(), plot.lines.iter().map(|line| line.points.len()).max().unwrap_or(0)),
    };
    let opening =
        |series, place| Some(Action::Open(plot.at(series, place)?.1.reference.clone()?).tool_call());
    let calls = (0..series).map(|series| (0..places).map(|place| opening(series, place)).collect::<Vec<_>>());
    // From the largest unit down, each with the form of its label.
    let ticks = match plot.at(0, 0) {
        Some((_, sample)) if sample.format == Format::Percent => json!([[1, "#%"]]),
        _ => json!([[1_000_000, millions(lang, "#")], [1_000, thousands(lang, "#")]]),
    };
    json!({
        "option": option::describe(plot, &|token| format!("var({token})")),
        "theme": option::defaults(plot),
        "ticks": ticks,
        "tooltips": (0..places).map(|place| tooltip(plot, series, place, lang)).collect::<Vec<_>>(),
        "calls": calls.collect::<Vec<_>>(),
    })
}

fn tooltip(plot: &Plot, series: usize, place: usize, lang: Lang) -> String {
    let title =
        plot.at(0, place).filter(|_| plot.shape != Shape::Ring).map(|(_, figure)| figure.label.clone());
    let rows = (0..series).filter_map(|series| plot.at(series, place)).map(|(line, figure)| {
        view! {
            <p>
                <span class="swatch" style=format!("color:var({})", color_token(line.color))></span>
                <span>{line.name.clone()}</span>
                <span class="amount">{figure.display(lang)}</span>
            </p>
        }
    });
    view! { <div class="chart-tip">{title.map(|title| view! { <strong>{title}</strong> })}{rows.collect_view()}</div> }
        .to_html()
}
