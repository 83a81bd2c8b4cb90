//! Figures over time, as lines or bars, each with its table.

use leptos::{html, prelude::*};
use lienzo_shared::{
    messages,
    screen::cards::{Line, Series},
};

use crate::{
    appearance::use_lang,
    charts::{ChartView, Plot, Shape},
    controls::{Amount, Swatch, deferred, discreet},
};

messages! {
    as_table: "Ver como tabla", "Show as a table";
    table_of(title): "Tabla de {title}", "Table of {title}";
    period: "Periodo", "Period";
    projected(name): "{name} (proyección)", "{name} (projected)";
}

/// A series that is a signal is drawn again in place.
pub fn lines(series: impl Into<Signal<Series>>, title: String) -> AnyView {
    chart(Shape::Lines, series.into(), title)
}

pub fn bars(series: Series, title: String) -> AnyView {
    chart(Shape::Bars, series.into(), title)
}

fn chart(shape: Shape, series: Signal<Series>, title: String) -> AnyView {
    let lang = use_lang();
    let key = move |line: &Line| {
        let name = if line.projected { projected(lang, &line.name) } else { line.name.clone() };
        let (color, dashed) = (line.color, line.projected);
        view! { <li><Swatch color dashed />{name}</li> }
    };
    let legend = series.read_untracked().lines.iter().map(key).collect_view();
    // Until it is first unfolded, it need not follow a slider.
    let was_opened = RwSignal::new(false);
    let table = move || table(&if was_opened.get() { series.get() } else { series.get_untracked() }.lines);
    let fold = NodeRef::<html::Details>::new();
    // A card that is drawn again keeps its elements, and so stays unfolded.
    Effect::new(move || {
        if fold.get().is_some_and(|fold| fold.has_attribute("open")) {
            was_opened.set(true);
        }
    });
    let plot = Signal::derive(move || Plot { shape, lines: series.get().lines });
    view! {
        <div class="series">
            <ChartView plot title=title.clone() />
            <ul class="legend">{legend}</ul>
            <details class="fold" node_ref=fold on:toggle=move |_| was_opened.set(true)>
                <summary>{as_table(lang)}</summary>
                <div class="table-scroll" role="group" aria-label=discreet(table_of(lang, title)) tabindex="0">
                    {deferred(was_opened, table.into_any())}
                </div>
            </details>
        </div>
    }
    .into_any()
}

fn table(lines: &[Line]) -> AnyView {
    let places = lines.first().map(|line| line.points.as_slice()).unwrap_or_default();
    let row = |index: usize, place: String| {
        let cell = |line: &Line| {
            let point = line.points.get(index).cloned().map(|figure| view! { <Amount figure /> });
            view! { <td class="number">{point}</td> }
        };
        view! { <tr><th scope="row">{place}</th>{lines.iter().map(cell).collect_view()}</tr> }
    };
    let heads = lines.iter().map(|line| view! { <th scope="col" class="number">{line.name.clone()}</th> });
    let rows = places.iter().enumerate().map(|(index, point)| row(index, point.label.clone()));
    view! {
        <table class="table">
            <thead><tr><th scope="col">{period(use_lang())}</th>{heads.collect_view()}</tr></thead>
            <tbody>{rows.collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{messages, screen::cards::*};

    use crate::cards::sample::{Example, Sample};

    messages! {
        real_savings: "Ahorro nominal y real", "Nominal and real savings";
        nominal: "Nominal", "Nominal";
        real: "A precios de hoy", "At today's prices";
    }

    pub const LINE_CHART: Example = Example {
        title: real_savings,
        tool: "calculate_goal_projection",
        period: None,
        body: projection_body,
        empty: EmptyReason::TooLittleHistory,
    };

    fn projection_body(s: Sample) -> Body {
        let months = 0..s.pick(13, 120);
        let nominal: Vec<_> = months.clone().map(|month| s.pick(55_800, -55_800) + 2_900 * month).collect();
        let real: Vec<_> =
            months.zip(&nominal).map(|(month, pesos)| pesos * 2_000 / (2_000 + 7 * month)).collect();
        Body::Series(Series {
            lines: vec![s.line(self::nominal, 1, 0, &nominal), s.line(self::real, 2, 0, &real)],
        })
    }
}
