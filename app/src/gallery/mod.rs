//! The gallery, for designers: every card in every state, the demo's screens, the design tokens and a
//! playground. `trunk build` makes it a static site.

mod catalog;
mod fetched;
#[cfg(test)]
mod fixtures;
mod playground;
mod screens;
mod tokens;

use std::str::FromStr;

use leptos::prelude::*;
use lienzo_shared::{Lang, keyed_enum, labels, messages};

use crate::{appearance::use_lang, browser, controls::Page};

keyed_enum! {
    enum Section {
        Cards = "cards",
        Steps = "steps",
        Screens = "screens",
        Tokens = "tokens",
        Playground = "playground",
    }
}

labels!(Section::label {
    Cards: "Tarjetas", "Cards";
    Steps: "Pasos", "Steps";
    Screens: "Pantallas", "Screens";
    Tokens: "Tokens", "Tokens";
    Playground: "Laboratorio", "Playground";
});

keyed_enum! {
    /// The states that every card must look right in.
    enum State {
        Normal = "normal",
        Empty = "empty",
        Loading = "loading",
        Error = "error",
        /// Long names, and huge and negative amounts.
        Extreme = "extreme",
    }
}

labels!(State::label {
    Normal: "Normal", "Normal";
    Empty: "Vacío", "Empty";
    Loading: "Cargando", "Loading";
    Error: "Error", "Error";
    Extreme: "Extremo", "Extreme";
});

keyed_enum! {
    enum Width {
        Phone = "phone",
        Tablet = "tablet",
        Desktop = "desktop",
    }
}

labels!(Width::label {
    Phone: "Teléfono", "Phone";
    Tablet: "Tableta", "Tablet";
    Desktop: "Escritorio", "Desktop";
});

messages! {
    gallery: "Galería", "Gallery";
    intro: "Las piezas con las que Lienzo arma cada respuesta. Todas las cifras son de ejemplo.",
        "The pieces that Lienzo builds each answer from. All figures are samples.";
    section_name: "Sección", "Section";
    state_name: "Estado", "State";
    width_name: "Ancho", "Width";
}

#[component]
pub fn Gallery() -> impl IntoView {
    let lang = use_lang();
    let section = remembered("section", Section::Cards);
    let state = remembered("state", State::Normal);
    let width = remembered("width", Width::Desktop);
    let states = move || {
        (section.get() == Section::Cards).then(|| choice(state_name(lang), state, State::ALL, State::label))
    };
    let content = move || match section.get() {
        Section::Cards => catalog::catalog(Signal::derive(move || state.get().key())),
        Section::Steps => catalog::catalog(Signal::stored(Section::Steps.key())),
        Section::Screens => view! { <screens::DemoScreens /> }.into_any(),
        Section::Tokens => view! { <tokens::Tokens /> }.into_any(),
        Section::Playground => view! { <playground::Playground /> }.into_any(),
    };
    view! {
        <Page title=gallery(lang) intro=intro(lang)>
            <div class="gallery-controls">
                {choice(section_name(lang), section, Section::ALL, Section::label)}
                {states}
                {choice(width_name(lang), width, Width::ALL, Width::label)}
            </div>
            <div class="gallery" data-width=move || width.get().key()>{content}</div>
        </Page>
    }
}

/// A choice that is kept in the page's address, so that it outlasts a reload and can be linked to.
fn remembered<T: FromStr + ToString + Clone + Send + Sync + 'static>(
    name: &'static str,
    usual: T,
) -> RwSignal<T> {
    let chosen = RwSignal::new(usual);
    Effect::new(move |ran_before: Option<()>| {
        if ran_before.is_some() {
            browser::set_parameter(name, &chosen.get_untracked().to_string());
        } else if let Some(kept) = browser::parameter(name).and_then(|kept| kept.parse().ok()) {
            chosen.set(kept);
        }
        chosen.track();
    });
    chosen
}

fn choice<T: Copy + PartialEq + Send + Sync>(
    name: &'static str,
    chosen: RwSignal<T>,
    options: &'static [T],
    label: fn(T, Lang) -> &'static str,
) -> AnyView {
    let option = |&option: &T| {
        let pressed = move || (chosen.get() == option).to_string();
        view! {
            <button type="button" aria-pressed=pressed on:click=move |_| chosen.set(option)>
                {label(option, use_lang())}
            </button>
        }
    };
    view! {
        <div class="segmented" role="group" aria-label=name>{options.iter().map(option).collect_view()}</div>
    }
    .into_any()
}
