//! What comes with an answer besides its screen: how the question was read, and what the person should know.

use icondata_lu::LuChevronDown;
use leptos::prelude::*;
use lienzo_shared::{
    api::conversation::{Alternative, Chip},
    messages,
    screen::cards::CardType,
    text::Tone,
};

use super::CanvasState;
use crate::{
    appearance::use_lang,
    controls::{Callout, Menu, Sentence, Words},
};

messages! {
    reading: "Así entendí tu pregunta", "How I read your question";
    change(name): "Cambiar: {name}", "Change: {name}";
}

/// The chips of the turn on screen. Choosing another value asks that question.
#[component]
pub fn Reading(state: CanvasState) -> impl IntoView {
    let lang = use_lang();
    let chips = Memo::new(move |_| {
        let number = state.shown_turn.get()?;
        let chips = state.turns.read().iter().find(|turn| turn.number == number)?.answer.reading.clone();
        (!chips.is_empty()).then_some(chips)
    });
    let alternative = move |Alternative { label, question }| {
        view! {
            <button type="button" class="menu-item" on:click=move |_| state.ask(&question)>
                <Words text=label />
            </button>
        }
    };
    let chip = move |(index, Chip { name, value, alternatives })| {
        let label = change(lang, &name);
        let text = move || view! { <small>{name}</small>" "<span><Words text=value /></span> };
        if alternatives.is_empty() {
            return view! { <li><span class="chip">{text()}</span></li> }.into_any();
        }
        view! {
            <li>
                <Menu id=format!("reading-{index}") icon=LuChevronDown label class="chip" text>
                    {alternatives.into_iter().map(alternative).collect_view()}
                </Menu>
            </li>
        }
        .into_any()
    };
    move || {
        let chips = chips.get()?.into_iter().enumerate().map(chip).collect_view();
        Some(view! { <ul class="reading" aria-label=reading(lang)>{chips}</ul> })
    }
}

/// The latest answer's notice, and its words where it left the screen as it was.
#[component]
pub fn Notices(
    state: CanvasState,
    /// No screen is showing, so nothing else on the stage has the words.
    #[prop(optional)]
    screenless: bool,
) -> impl IntoView {
    move || {
        let answer = state.fresh.get()?.answer;
        // The old screen is still there, and must not pass for the answer.
        let tone = if answer.understood { Tone::Neutral } else { Tone::Caution };
        let reply = ((screenless || !answer.composed) && !answer.reply.is_empty())
            .then(|| view! { <Callout tone><Sentence text=answer.reply past=true /></Callout> });
        // Beside a change, the notice says what was done; otherwise, what the answer falls short of.
        let notice = answer.notice.map(|text| {
            let is_change = state
                .dashboard
                .read()
                .components
                .iter()
                .any(|card| card.card_type == CardType::ChangePreview);
            let tone = if is_change { Tone::Neutral } else { Tone::Caution };
            view! { <Callout tone><Words text /></Callout> }
        });
        Some(view! { <div class="notices" lang=answer.lang.tag()>{reply}{notice}</div> })
    }
}

/// Reads each new answer to screen readers.
#[component]
pub fn Announcement(state: CanvasState) -> impl IntoView {
    let answer = move || {
        let answer = state.fresh.get()?.answer;
        let notice = answer.notice.map(|notice| view! { <Words text=format!(" {notice}") /> });
        Some(view! { <p lang=answer.lang.tag()><Sentence text=answer.reply past=true />{notice}</p> })
    };
    view! {
        <div id="announcement" class="visually-hidden" aria-live="polite" aria-atomic="true">{answer}</div>
    }
}
