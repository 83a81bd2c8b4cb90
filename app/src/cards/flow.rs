//! Money as a Sankey diagram: from where it came, through one trunk, to where it went.

use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::cards::{Flow, Stream},
};

use super::figures::Lead;
use crate::{
    appearance::use_lang,
    controls::{Amount, color_token, discreet},
};

/// In pixels: the trunk, the least room that a stream's label needs, and the space between streams.
const TRUNK: i64 = 240;
const LABEL: i64 = 40;
const GAP: i64 = 6;

messages! {
    sources: "De dónde vino", "Where it came from";
    uses: "A dónde fue", "Where it went";
}

/// A stream's thickness, and the room that it takes at its own end.
fn sizes(streams: &[Stream]) -> Vec<(i64, i64)> {
    let minor = |stream: &Stream| i128::from(stream.amount.amount().unwrap_or_default().minor().max(0));
    let all: i128 = streams.iter().map(minor).sum();
    let thickness =
        |stream| i64::try_from(minor(stream) * i128::from(TRUNK) / all.max(1)).unwrap_or(TRUNK).max(1);
    streams.iter().map(thickness).map(|thickness| (thickness, LABEL.max(thickness + GAP))).collect()
}

pub fn flow(flow: Flow) -> AnyView {
    let lang = use_lang();
    let room = |streams: &[Stream]| sizes(streams).iter().map(|(_, room)| room).sum::<i64>();
    let height = room(&flow.sources).max(room(&flow.uses));
    let ribbons =
        [(&flow.sources, 0), (&flow.uses, 100)].map(|(streams, edge)| ribbons(streams, edge, height));
    view! {
        <Lead figure=flow.net />
        <div class="money-flow">
            {labels(flow.sources, sources(lang))}
            <svg viewBox=format!("0 0 100 {height}") preserveAspectRatio="none" height=height aria-hidden="true">
                {ribbons}
            </svg>
            {labels(flow.uses, uses(lang))}
        </div>
    }
    .into_any()
}

fn labels(streams: Vec<Stream>, name: &'static str) -> AnyView {
    let label = |((thickness, room), stream): ((i64, i64), Stream)| {
        let style =
            format!("height:{room}px;--thickness:{thickness}px;--stream:var({})", color_token(stream.color));
        let name = stream.amount.label.clone();
        view! { <li style=style><span title=discreet(name.clone())>{discreet(name.clone())}</span><Amount figure=stream.amount /></li> }
    };
    view! { <ul aria-label=name>{sizes(&streams).into_iter().zip(streams).map(label).collect_view()}</ul> }
        .into_any()
}

/// From each stream's place at one `edge` to its place in the trunk, which is halfway across.
fn ribbons(streams: &[Stream], edge: i64, height: i64) -> AnyView {
    let sizes = sizes(streams);
    let centred = |size: i64| (height - size) / 2;
    let (mut outer, mut inner) =
        (centred(sizes.iter().map(|size| size.1).sum()), centred(sizes.iter().map(|size| size.0).sum()));
    let bend = (edge + 50) / 2;
    let ribbon = |(&(thickness, room), stream): (&(i64, i64), &Stream)| {
        let (top, low, base) =
            (outer + (room - thickness) / 2, outer + (room + thickness) / 2, inner + thickness);
        let path = format!(
            "M{edge} {top}C{bend} {top} {bend} {inner} 50 {inner}V{base}C{bend} {base} {bend} {low} {edge} {low}Z"
        );
        (outer, inner) = (outer + room, base);
        view! { <path d=path style=format!("fill:var({})", color_token(stream.color)) /> }
    };
    sizes.iter().zip(streams).map(ribbon).collect_view().into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{domain::books::CategoryId, messages, query::QUERY_TOOL, screen::cards::*};

    use crate::cards::sample::{Example, Sample};

    messages! {
        title: "A dónde va tu dinero", "Where your money goes";
        kept: "Te quedó", "Kept";
    }

    pub const MONEY_FLOW: Example =
        Example { title, tool: QUERY_TOOL, period: Some("last_month"), body, empty: EmptyReason::NoMatch };

    fn body(s: Sample) -> Body {
        let stream = |(key, pesos): (&str, i64)| Stream {
            amount: s.named_money(s.category(key), pesos),
            color: CategoryId::from(key).color(),
        };
        let sources = [("salary", 12_000), ("scholarship", 3_500), ("interest", 220)].map(stream).into();
        let mut uses = Vec::from(
            [("housing", 5_600), ("groceries", 2_940), ("transport", 1_620), ("health", 90)].map(stream),
        );
        uses.push(Stream { amount: s.money(kept, 5_470), color: CategoryId::from("food").color() });
        Body::Flow(Box::new(Flow { sources, uses, net: s.money(kept, 5_470) }))
    }
}
