//! The canvas: the screen that answers, with the conversation beside it.

mod answer;
mod conversation;
mod opened;
mod query;
mod question_box;
mod readable;
mod saved;
mod sending;
mod sent;
mod state;
mod stream;
mod welcome;

use std::time::Duration;

use icondata_lu::LuUndo2;
use leptos::prelude::*;
use lienzo_shared::{
    api::canvas::{Canvas, ScreenEdit},
    messages,
    screen::{cards::Body, dashboard::Dashboard},
};

#[cfg(feature = "ssr")]
pub(crate) use self::opened::explained;
pub(crate) use self::state::undo;
use self::{
    answer::{Announcement, Notices, Reading},
    conversation::Conversation,
    opened::OpenedFigure,
    saved::{NewReport, SavedViews},
    state::CanvasState,
    welcome::Welcome,
};
use crate::{
    action::Action,
    api,
    appearance::use_lang,
    bookkeeping::Writer,
    controls::{Icon, LoadFailure},
    loading::load,
    request::{Means, OnRequest, Request},
    screen::{ActionArea, ContextLabel, Screen, SkeletonBoard},
    shown_books::use_books,
};

/// An answer that comes sooner than this needs no skeletons, which would only flicker.
const SLOW: Duration = Duration::from_millis(300);

messages! {
    your_screen: "Tu pantalla", "Your screen";
    no_cards: "No quedan tarjetas en esta pantalla. Haz otra pregunta.", "No cards are left on this screen. Ask another question.";
}

#[component]
pub fn CanvasPage() -> impl IntoView {
    let books = use_books();
    let canvas = load(move || books.own_version(), |_| api::load_canvas());
    Effect::new(|| document().set_title("Lienzo"));
    let loaded = move || {
        canvas.get().map(|canvas| match canvas {
            Ok(canvas) => view! { <LoadedCanvas canvas /> }.into_any(),
            Err(failure) => view! { <LoadFailure failure /> }.into_any(),
        })
    };
    view! { <Transition>{loaded}</Transition> }
}

#[component]
fn LoadedCanvas(canvas: Canvas) -> impl IntoView {
    let (lang, books) = (use_lang(), use_books());
    let state = CanvasState::new(&canvas);
    state.follow(books, canvas.has_data);
    let opened = RwSignal::new(Vec::new());
    let on_action = Callback::new(move |action| match action {
        Action::Open(reference) => opened.write().push(reference),
        Action::Edit(edit) => state.edit(edit),
        Action::Retry => books.changed(),
    });

    let writer = Writer::new();
    provide_context(OnRequest(Callback::new(move |request: Request| match request.means() {
        Means::Write(write) => writer.run(*write),
        Means::Question(question) => state.ask(&question),
        Means::Amendment(amendment) => state.amend(amendment),
    })));

    let Canvas { person, has_data, suggestions, mode, .. } = canvas;
    // On empty books, how to begin says more than a wall of empty cards.
    let has_screen =
        Memo::new(move |_| state.has_screen() && (has_data || !all_empty(&state.dashboard.read())));
    let stage = {
        let suggestions = suggestions.clone();
        move || match has_screen.get() {
            true => view! { <CurrentScreen state /> }.into_any(),
            false => {
                view! { <Welcome state person=person.clone() has_data suggestions=suggestions.clone() /> }
                    .into_any()
            }
        }
    };
    let slow = state.has_waited(SLOW);
    let coming = Memo::new(move |_| {
        let cards = state.pending.read().as_ref().map(|pending| pending.cards.clone());
        cards.filter(|cards| slow.get() && !cards.is_empty())
    });
    let is_open = Memo::new(move |_| !opened.read().is_empty());
    view! {
        <div class="canvas">
            <ActionArea on_action>
                <section
                    class="stage"
                    aria-label=your_screen(lang)
                    aria-busy=move || state.pending.read().is_some().to_string()
                >
                    {move || {
                        coming.get().map(|cards| view! {
                            <div class="screen coming"><SkeletonBoard cards /></div>
                        })
                    }}
                    <div class="stage-content" inert=move || slow.get()>{stage}</div>
                </section>
                {move || is_open.get().then(|| view! { <OpenedFigure trail=opened /> })}
            </ActionArea>
            <Conversation state mode suggestions />
            <Announcement state />
        </div>
    }
}

fn all_empty(dashboard: &Dashboard) -> bool {
    let cards = &dashboard.components;
    !cards.is_empty() && cards.iter().all(|card| matches!(card.props.body, Body::Empty(_)))
}

#[component]
fn CurrentScreen(state: CanvasState) -> impl IntoView {
    let lang = use_lang();
    let dashboard = Signal::<Dashboard>::from(state.dashboard);
    let remarks = move || {
        let bare = move || {
            dashboard.read().components.is_empty().then(|| view! { <p class="label">{no_cards(lang)}</p> })
        };
        view! { <Reading state />{bare} }
    };
    view! {
        <h1 class="visually-hidden">{your_screen(lang)}</h1>
        <div class="stage-bar">
            <ContextLabel dashboard />
            <button
                type="button"
                class="button quiet"
                disabled=move || !dashboard.read().can_undo
                on:click=move |_| state.edit(ScreenEdit::Undo)
            >
                <Icon icon=LuUndo2 />
                <span>{undo(lang)}</span>
            </button>
            <NewReport state />
            <SavedViews state />
        </div>
        <Notices state />
        <Screen dashboard remarks />
    }
}
