//! The design tokens, listed from the file that defines them.

use leptos::prelude::*;
use lienzo_shared::messages;

use crate::appearance::use_lang;

const TOKENS_CSS: &str = include_str!("../../../style/tokens.css");

messages! {
    how: "Los valores por omisión, claro y oscuro. Redefine cualquiera en theme.css; las muestras usan el \
        valor vigente.",
        "The defaults, light then dark. Redefine any in theme.css; the swatches show the value in force.";
}

/// Each token's name and default value.
fn tokens() -> impl Iterator<Item = (&'static str, &'static str)> {
    let declarations = TOKENS_CSS.lines().map(str::trim).filter(|line| line.starts_with("--"));
    declarations.filter_map(|line| line.split_once(';')?.0.split_once(": "))
}

#[component]
pub fn Tokens() -> impl IntoView {
    let token = |(name, value): (&'static str, &'static str)| {
        let colors = value.strip_prefix("light-dark(").and_then(|colors| colors.strip_suffix(')'));
        let swatch = colors
            .map(|_| view! { <span class="token-swatch" style=format!("background:var({name})")></span> });
        view! {
            <li class="panel">
                {swatch}
                <div class="what"><code>{name}</code><small>{colors.unwrap_or(value)}</small></div>
            </li>
        }
    };
    view! {
        <p class="label">{how(use_lang())}</p>
        <ul class="tokens">{tokens().map(token).collect_view()}</ul>
    }
}

#[cfg(test)]
mod tests {
    use lienzo_shared::domain::color::Color;

    use super::*;
    use crate::controls::color_token;

    #[test]
    fn every_chart_colour_has_a_token() {
        for color in (0..=Color::COUNT).map(Color) {
            assert!(tokens().any(|(name, _)| name == color_token(color)), "{color:?}");
        }
    }
}
