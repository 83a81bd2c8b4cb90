//! A change to the books: what it does, the exact rows, and the person's say over it.

use icondata_lu::{LuCheck, LuUndo2};
use leptos::prelude::*;
use lienzo_shared::{
    api::{canvas::ScreenEdit, history::Decision},
    domain::changes::{Actor, ChangeState},
    limits, messages,
    screen::cards::ChangeView,
    text::Tone,
};

use super::records;
use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Badge, Icon, Sentence},
    request::Request,
    shown_books::use_books,
};

messages! {
    asked_by(who): "Lo pidió: {who}", "Asked for by: {who}";
    its_rows: "Movimientos que toca", "The transactions that it touches";
    confirm: "Confirmar", "Confirm";
    confirm_undo: "Sí, deshacer", "Yes, undo it";
    undo: "Deshacer el cambio", "Undo the change";
    not_now: "Ahora no", "Not now";
    lasts(minutes): "La vista previa vale {minutes} minutos y se usa una sola vez.", "The preview lasts {minutes} minutes, and is used once.";
    ask_again: "No se cambió nada. Pídelo de nuevo si aún lo quieres.", "Nothing was changed. Ask again if you still want it.";
}

pub fn change(change: ChangeView) -> AnyView {
    let (lang, state) = (use_lang(), change.state);
    let decide =
        |decision| Action::Edit(ScreenEdit::Decide { change: change.id.clone(), decision }).declare();
    let actions = match state {
        _ if use_books().is_read_only() => ().into_any(),
        ChangeState::Pending => {
            let (decision, label) = if change.is_undo { (Decision::ConfirmUndo, confirm_undo(lang)) } else { (Decision::Confirm, confirm(lang)) };
            let dismiss = Request::Decline(change.id.clone()).declare();
            view! {
                <p>{lasts(lang, limits::PREVIEW_SECONDS / 60)}</p>
                <button type="button" class="button" data-action=dismiss>{not_now(lang)}</button>
                <button type="button" class="button primary" data-action=decide(decision)><Icon icon=LuCheck />{label}</button>
            }
            .into_any()
        }
        ChangeState::Applied if !change.is_undo => view! {
            <button type="button" class="button" data-action=decide(Decision::PreviewUndo)><Icon icon=LuUndo2 />{undo(lang)}</button>
        }
        .into_any(),
        ChangeState::Expired | ChangeState::Stale => view! { <p>{ask_again(lang)}</p> }.into_any(),
        ChangeState::Applied | ChangeState::Undone => ().into_any(),
    };
    let tone = match state {
        ChangeState::Pending => Tone::Caution,
        ChangeState::Applied => Tone::Good,
        _ => Tone::Neutral,
    };
    // "You" may be another member. Where there are users, the card's small print names which.
    let asker = (change.asked_by != Actor::Person).then(|| asked_by(lang, change.asked_by.label(lang)));
    let effects = change.effects.into_iter().map(|text| view! { <li><Sentence text /></li> }).collect_view();
    let rows = change.rows.map(|rows| {
        view! { <div class="change-rows" role="group" aria-label=its_rows(lang) tabindex="0">{records::transactions(*rows)}</div> }
    });
    view! {
        <div class="lead">
            <ul class="change-effects">{effects}</ul>
            <p class="change-state"><small>{asker}</small><Badge tone>{state.label(lang)}</Badge></p>
        </div>
        {rows}
        <div class="change-actions">{actions}</div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        domain::changes::{Actor, ChangeState},
        messages,
        screen::cards::{Body, ChangeView, EmptyReason},
    };

    use super::undo;
    use crate::cards::sample::{Example, Sample};

    messages! {
        title: "Vista previa del cambio", "Preview of the change";
        moves(to): "Pasar estos movimientos a {to}.", "Move these transactions to {to}.";
    }

    pub const CHANGE_PREVIEW: Example =
        Example { title, tool: "get_change", period: None, body: preview_body, empty: EmptyReason::NoMatch };

    /// Each state, with a name for it.
    pub fn states(s: Sample) -> Vec<(String, Body)> {
        let undoing = (undo(s.lang).into(), in_state(s, ChangeState::Pending, true));
        let named = |&state: &ChangeState| (state.label(s.lang).into(), in_state(s, state, false));
        ChangeState::ALL.iter().map(named).chain([undoing]).collect()
    }

    fn preview_body(s: Sample) -> Body {
        in_state(s, s.pick(ChangeState::Pending, ChangeState::Applied), false)
    }

    fn in_state(s: Sample, state: ChangeState, is_undo: bool) -> Body {
        Body::Change(Box::new(ChangeView {
            id: "chg_sample".into(),
            state,
            asked_by: s.pick(Actor::Agent, Actor::OutsideClient),
            is_undo,
            effects: vec![moves(s.lang, s.category("food")).into()],
            rows: if let Body::Rows(rows) = crate::cards::records::example::rows_body(s) {
                Some(rows)
            } else {
                None
            },
        }))
    }
}
