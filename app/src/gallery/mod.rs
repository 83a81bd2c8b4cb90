//! The gallery, for designers: every card in every state, the demo's screens, the design tokens and a
//! playground. `trunk build` makes it a static site.

mod catalog;
mod fixtures;
mod playground;
mod screens;

mod tokens;

use leptos::prelude::*;
use lienzo_shared::{Lang, keyed_enum, labels, messages};

use self::fixtures::State;
use crate::{appearance::use_lang, controls::Page};

keyed_enum! {
    enum Section {
        Cards = "cards",
        Screens = "screens",
        Tokens = "tokens",
        Playground = "playground",
    }
}

labels!(Section::label {
    Cards: "Tarjetas", "Cards";
    Screens: "Pantallas", "Screens";
    Tokens: "Tokens", "Tokens";
    Playground: "Laboratorio", "Playground";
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
    let section = RwSignal::new(Section::Cards);
    let state = RwSignal::new(State::Normal);
    let width = RwSignal::new(Width::Desktop);
    let states = move || {
        (section.get() == Section::Cards).then(|| choice(state_name(lang), state, State::ALL, State::label))
    };
    let content = move || match section.get() {
        Section::Cards => view! { <catalog::Catalog state /> }.into_any(),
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
