//! The grid of cards, and moving them about with a pointer or the keyboard.

use icondata_lu::LuTrash2;
use leptos::{ev, html, prelude::*};
use lienzo_shared::{
    api::canvas::ScreenEdit,
    messages,
    screen::{
        cards::CardType,
        dashboard::{Card, Dashboard},
        plan::Layout,
    },
};
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::{
    drag::{Drag, Landing},
    local_edit::{Rollback, is_same_card},
    spans::{Span, spans},
};
use crate::{
    action::{Action, use_host},
    appearance::use_lang,
    browser,
    cards::{CardView, Skeleton},
    controls::{Icon, Keyed},
};

messages! {
    drop_to_remove: "Suelta aquí para quitar", "Drop here to remove";
    release_to_remove: "Suelta para quitar", "Release to remove";
}

#[component]
pub fn Board(dashboard: Signal<Dashboard>) -> impl IntoView {
    let (lang, host) = (use_lang(), use_host());
    let board = NodeRef::<html::Div>::new();
    let drag = RwSignal::new(None::<Drag>);
    let landing = Memo::new(move |_| drag.read().as_ref().and_then(|drag| drag.landing));

    let with_board = move |step: fn(&mut Option<Drag>, &PointerEvent, &Element) -> Option<ScreenEdit>| {
        move |event: PointerEvent| {
            let edit = board.get_untracked().and_then(|board| step(&mut drag.write(), &event, &board));
            edit.into_iter().for_each(|edit| host.act(Action::Edit(edit)));
        }
    };
    let grab = with_board(|drag, event, board| {
        if drag.as_ref().is_none_or(|drag| drag.landing.is_none()) {
            *drag = Drag::grab(event, board);
        }
        None
    });
    let follow = with_board(|drag, event, board| {
        // The button came up outside the grid before the drag began.
        drag.take_if(|drag| event.buttons() == 0 && drag.landing.is_none());
        drag.as_mut()?.follow(event, board);
        None
    });
    let release = with_board(|drag, _, board| drag.take()?.release(board));
    let cancel = with_board(|drag, _, board| drag.take()?.release(board).and(None));

    Effect::new(move || {
        let escape = window_event_listener(ev::keydown, move |event| {
            if let Some(board) = board.get_untracked().filter(|_| event.key() == "Escape") {
                _ = drag.write().take().map(|drag| drag.release(&board));
            }
        });
        on_cleanup(move || escape.remove());
    });

    let on_key = move |event: KeyboardEvent| {
        if let Some(edit) = dashboard.with_untracked(|dashboard| keyed_edit(&event, &dashboard.components)) {
            event.prevent_default();
            host.act(Action::Edit(edit));
        }
    };
    let placed = Memo::new(move |_| {
        let dashboard = dashboard.read();
        let sizes: Vec<_> = dashboard.components.iter().map(|card| (card.card_type, card.size)).collect();
        spans(dashboard.layout, &sizes)
    });
    let ids =
        Signal::derive(move || dashboard.read().components.iter().map(|card| card.id.clone()).collect());
    let slot = Callback::new(move |id| view! { <Slot id dashboard placed drag /> }.into_any());
    let bin = move || {
        let away = landing.get()? == Landing::Away;
        let hint = if away { release_to_remove(lang) } else { drop_to_remove(lang) };
        let swiping = drag.read_untracked().as_ref().is_some_and(|drag| drag.swipe);
        (away || !swiping)
            .then(|| view! { <div class="bin" data-active=away><Icon icon=LuTrash2 />{hint}</div> })
    };
    view! {
        <div
            class="board"
            node_ref=board
            data-layout=move || dashboard.read().layout.key()
            data-compact=move || dashboard.read().compact
            on:pointerdown=grab
            on:pointermove=follow
            on:pointerup=release
            on:pointercancel=cancel
            on:keydown=on_key
        >
            <Keyed keys=ids item=slot />
        </div>
        {bin}
    }
}

/// A card's place in the grid. It outlives changes to the card, so the card can glide.
#[component]
fn Slot(
    id: String,
    dashboard: Signal<Dashboard>,
    placed: Memo<Vec<Span>>,
    drag: RwSignal<Option<Drag>>,
) -> impl IntoView {
    let index = Memo::new(move |_| dashboard.read().components.iter().position(|card| card.id == id));
    let card = Memo::new(move |before: Option<&Option<(Card, bool)>>| {
        let (index, dashboard) = (index.get()?, dashboard.read());
        let (card, is_last) = (dashboard.components.get(index)?, index + 1 == dashboard.components.len());
        let same = before
            .and_then(Option::as_ref)
            .filter(|(shown, was_last)| *was_last == is_last && is_same_card(shown, card));
        Some(same.cloned().unwrap_or_else(|| (card.clone(), is_last)))
    });
    let rollback = use_context::<Rollback>();
    let drawn = move || {
        rollback.iter().for_each(|Rollback(trigger)| trigger.track());
        card.get().map(|(card, last)| view! { <CardView card last /> })
    };
    let span = move || index.get().and_then(|index| placed.read().get(index).copied());
    let role = move || {
        let drag = drag.read();
        let drag = drag.as_ref()?;
        match (drag.landing?, Some(drag.index) == index.get()) {
            (Landing::Away, true) => Some("leaving"),
            (_, true) => Some("held"),
            (Landing::On(target), false) if Some(target) == index.get() => Some("target"),
            _ => None,
        }
    };
    view! {
        <div
            class="slot"
            style=move || span().map(columns).unwrap_or_default()
            data-leads=move || span().is_some_and(|span| span.leads)
            data-aligned=move || span().is_some_and(|span| span.is_aligned)
            data-drag=role
        >
            {drawn}
        </div>
    }
}

fn columns(span: Span) -> String {
    format!("--wide:{};--narrow:{}", span.wide, span.narrow)
}

/// What a key does to the card that has the focus.
fn keyed_edit(event: &KeyboardEvent, cards: &[Card]) -> Option<ScreenEdit> {
    let element = browser::closest(event, "[data-card-id]:focus")?;
    let card = element.get_attribute("data-card-id")?;
    let index = cards.iter().position(|other| other.id == card)?;
    match (event.key().as_str(), event.alt_key()) {
        ("Delete" | "Backspace", _) => Some(ScreenEdit::Remove { card }),
        ("ArrowUp", true) if index > 0 => Some(ScreenEdit::Move { card, priority: index }),
        ("ArrowDown", true) if index + 1 < cards.len() => {
            Some(ScreenEdit::Move { card, priority: index + 2 })
        }
        _ => None,
    }
}

/// The places of cards that are on their way.
#[component]
pub fn SkeletonBoard(cards: Vec<CardType>) -> impl IntoView {
    let sizes: Vec<_> = cards.iter().map(|&card_type| (card_type, card_type.size())).collect();
    let slot =
        |(span, card_type)| view! { <div class="slot" style=columns(span)><Skeleton card_type /></div> };
    view! {
        <div class="board">
            {spans(Layout::Dashboard, &sizes).into_iter().zip(cards).map(slot).collect_view()}
        </div>
    }
}
