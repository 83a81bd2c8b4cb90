//! What comes with an answer besides its screen: how the question was read, and what the person should know.

use icondata_lu::LuChevronDown;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        amendments::Amendment,
        conversation::{Alternative, Chip},
    },
    messages,
    screen::cards::CardType,
    text::Tone,
};

use super::{
    CanvasState,
    query::{self, Shown, change, reading},
};
use crate::{
    api,
    appearance::use_lang,
    controls::{Callout, Menu, Sentence, Words},
};

messages! {
    readings: "Posibles lecturas", "Likely readings";
    bring_back: "Volver a mostrar lo que quité", "Show what I removed again";
}

/// The chips of the screen's query. A screen with none has those of its turn, whose other values ask a question.
#[component]
pub fn Reading(state: CanvasState) -> impl IntoView {
    let lang = use_lang();
    let chips = Memo::new(move |_| {
        let number = state.shown_turn.get().or_else(|| state.notes.get().turn)?;
        let chips = state.turns.read().iter().find(|turn| turn.number == number)?.answer.reading.clone();
        let chips: Vec<_> = chips.into_iter().map(|chip| chip.on(&state.dashboard.read())).collect();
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
    let shown = Memo::new(move |_| Shown::on(&state.dashboard.read()));
    let has_query = Memo::new(move |_| shown.read().is_some());
    // A resource would hold the whole page back on the server, for choices that only the browser needs.
    let names = state.names;
    Effect::new(move |_| {
        if has_query.get() {
            leptos::task::spawn_local(async move {
                let loaded = api::load_names().await.ok();
                // Drawing the chips again would close the one that is open.
                names.try_maybe_update(|names| {
                    let is_news = names.is_none() || loaded.is_some() && *names != loaded;
                    (is_news, is_news.then(|| *names = Some(loaded.unwrap_or_default())))
                });
            });
        }
    });
    move || {
        let chips = if has_query.get() {
            (move || Some(query::chips(shown.get()?, names.read().as_ref()?))).into_any()
        } else {
            chips.get()?.into_iter().enumerate().map(chip).collect_view().into_any()
        };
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
    let lang = use_lang();
    let offer = move || {
        let restore = move |_| state.amend(Amendment::RestoreCards);
        let said = state.turns.read().last()?.answer.notice.clone().filter(|_| state.fresh.read().is_none());
        state.notes.get().can_restore_cards.then(|| {
            view! {
                <p class="left-out label">
                    {said.map(|text| view! { <Words text /> })}
                    <button type="button" class="link" on:click=restore>{bring_back(lang)}</button>
                </p>
            }
        })
    };
    let notices = move || {
        let answer = state.fresh.get()?.answer;
        // The old screen is still there, and must not pass for the answer.
        let tone = if answer.understood { Tone::Neutral } else { Tone::Caution };
        let reply = ((screenless || !answer.composed) && !answer.reply.is_empty())
            .then(|| view! { <Callout tone><Sentence text=answer.reply past=true /></Callout> });
        let button = move |Alternative { label, question }| {
            view! { <button type="button" class="button" on:click=move |_| state.ask(&question)><Words text=label /></button> }
        };
        let likely: Vec<_> = answer.reading.into_iter().flat_map(|chip| chip.alternatives).collect();
        let likely = (!answer.understood && !likely.is_empty()).then(|| {
            let buttons = likely.into_iter().map(button).collect_view();
            view! { <div class="readings" role="group" aria-label=readings(answer.lang)>{buttons}</div> }
        });
        // Beside a change, the notice says what was done; otherwise, what the answer falls short of.
        let notice = answer.notice.map(|text| {
            let is_change = state.dashboard.read().components.iter().any(|card| {
                matches!(
                    card.card_type,
                    CardType::ChangePreview | CardType::WatchList | CardType::BudgetProgress
                )
            });
            let tone = if is_change { Tone::Neutral } else { Tone::Caution };
            view! { <Callout tone><Words text /></Callout> }
        });
        Some(view! { <div class="notices" lang=answer.lang.tag()>{reply}{likely}{notice}</div> })
    };
    (notices, offer)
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
