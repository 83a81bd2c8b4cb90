//! Small marks of state: badges, callouts, meters and colour swatches.

use icondata_lu::{LuCircleAlert, LuCircleCheck, LuInfo, LuTriangleAlert};
use leptos::prelude::*;
use lienzo_shared::{Decimal, domain::color::Color, text::Tone};

use super::Icon;

/// A judgement in a word or two.
#[component]
pub fn Badge(#[prop(optional)] tone: Tone, children: Children) -> impl IntoView {
    view! { <span class="badge" data-tone=tone.key()>{children()}</span> }
}

/// A sentence that the person should not miss.
#[component]
pub fn Callout(#[prop(optional)] tone: Tone, children: Children) -> impl IntoView {
    let icon = match tone {
        Tone::Neutral => LuInfo,
        Tone::Good => LuCircleCheck,
        Tone::Caution => LuTriangleAlert,
        Tone::Trouble => LuCircleAlert,
    };
    view! {
        <div class="callout" data-tone=tone.key()>
            <Icon icon />
            <div>{children()}</div>
        </div>
    }
}

/// A bar filled to a percentage.
#[component]
pub fn Meter(
    /// Anything outside 0 to 100 is drawn at the nearest end.
    percent: Option<Decimal>,
    #[prop(into)] label: String,
    #[prop(optional)] tone: Tone,
) -> impl IntoView {
    let filled = percent.unwrap_or_default().clamp(Decimal::ZERO, Decimal::ONE_HUNDRED).to_string();
    let width = format!("width:{filled}%");
    view! {
        <div class="meter" role="progressbar" aria-label=super::discreet(label) aria-valuenow=filled data-tone=tone.key()>
            <div style=width></div>
        </div>
    }
}

/// The design token that holds a chart colour.
pub fn color_token(color: Color) -> String {
    format!("--chart-{}", color.0)
}

/// A dot in a category's or a line's colour.
#[component]
pub fn Swatch(color: Color, #[prop(optional)] dashed: bool) -> impl IntoView {
    let class = if dashed { "swatch dashed" } else { "swatch" };
    view! { <span class=class style=format!("color:var({})", color_token(color))></span> }
}
