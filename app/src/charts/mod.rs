//! Charts. ECharts draws them in the colours of the design tokens.

#[cfg(feature = "ssr")]
mod declared;
mod echarts;
mod labels;
mod option;
mod sketch;

use std::time::Duration;

use leptos::{html, prelude::*};
use lienzo_shared::{
    Decimal, messages,
    screen::cards::{Group, Line},
    text::figure::Figure,
};

use crate::{
    action::{Action, use_host},
    appearance::{is_dark, is_private, use_lang},
    controls::discreet,
};

/// A slider that has been still for this long is drawn in full.
const AT_REST: Duration = Duration::from_millis(150);

messages! {
    chart_of(title): "Gráfica de {title}. Sus cifras están en la tabla.",
        "Chart of {title}. Its figures are in the table.";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lines,
    Bars,
    /// Each line is one slice, of one point.
    Ring,
}

/// What a chart draws.
#[derive(Debug, Clone)]
pub struct Plot {
    pub shape: Shape,
    pub lines: Vec<Line>,
}

impl Plot {
    /// A ring cannot show a negative part, which stays in the table beside it.
    pub fn ring(groups: &[Group]) -> Self {
        let slice = |group: &Group| Line {
            name: group.amount.label.clone(),
            color: group.color,
            projected: false,
            points: vec![group.amount.clone()],
        };
        let positive = groups.iter().filter(|group| group.amount.value > Some(Decimal::ZERO));
        Self { shape: Shape::Ring, lines: positive.map(slice).collect() }
    }

    /// The line and the figure that ECharts means by a series and a place in its data.
    fn at(&self, series: usize, place: usize) -> Option<(&Line, &Figure)> {
        let (line, point) = if self.shape == Shape::Ring { (place, 0) } else { (series, place) };
        let line = self.lines.get(line)?;
        Some((line, line.points.get(point)?))
    }
}

/// Clicking a slice, a bar or a point opens its figure.
#[component]
pub fn ChartView(#[prop(into)] plot: Signal<Plot>, title: String) -> impl IntoView {
    let (lang, host) = (use_lang(), use_host());
    let element = NodeRef::<html::Div>::new();
    #[cfg(feature = "ssr")]
    let declared =
        crate::action::is_for_widget().then(|| declared::chart(&plot.read_untracked(), lang).to_string());
    #[cfg(not(feature = "ssr"))]
    let declared = None::<String>;
    Effect::new(move || {
        // The tokens have other values in the other theme.
        is_dark();
        let voice = labels::Voice { lang, private: is_private() };
        let Some(element) = element.get() else { return };
        let open = move |reference| host.act(Action::Open(reference));
        // The effect owns the drawing: it is disposed of before the next run, and with the card.
        let drawing = StoredValue::new_local(echarts::Drawing::new(&element, &plot.read_untracked()));
        Effect::new(move || {
            let plot = plot.get();
            let is_sketched =
                drawing.with_value(|drawing| drawing.as_ref().is_some_and(|it| it.sketch(&plot)));
            let show = move || {
                drawing.update_value(|drawing| _ = drawing.as_mut().map(|it| it.show(plot, voice, open)))
            };
            if !is_sketched {
                show();
            } else if let Ok(timer) = set_timeout_with_handle(show, AT_REST) {
                on_cleanup(move || timer.clear());
            }
        });
    });
    // ECharts acts on the touch itself. The click that would follow it lands on the dialog that it has just opened.
    let no_click = |event: web_sys::TouchEvent| {
        if event.cancelable() {
            event.prevent_default();
        }
    };
    view! { <div class="chart" role="img" aria-label=discreet(chart_of(lang, title)) data-chart=declared node_ref=element on:touchend=no_click></div> }
}
