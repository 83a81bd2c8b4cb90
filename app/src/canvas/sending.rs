//! Sending a question or an edit, and taking in what came of it. After a lost reply the server is asked what it has,
//! before the person is told anything.

use leptos::prelude::*;
use lienzo_shared::{
    api::{
        amendments::Amendment,
        canvas::{Canvas, ScreenEdit, TurnEvent},
        conversation::Progress,
    },
    limits, messages,
    screen::dashboard::Dashboard,
};

use super::{CanvasState, stream};
use crate::{
    api::{self, Failure},
    browser,
    screen::is_same_card,
};

messages! {
    not_saved(reason): "No se aplicó el cambio. {reason}", "The change was not made. {reason}";
    was_cut: "La conexión se cortó; inténtalo de nuevo.", "The connection was cut; try again.";
    declined: "La vista previa ya no espera tu confirmación.", "The preview no longer waits for you to confirm it.";
    rolled_back(reason): "{reason} El control volvió a su valor anterior.", "{reason} The control is back at its earlier value.";
}

/// The canvas as the server has it after a request that failed.
async fn canvas_after(failure: &Failure) -> Option<Canvas> {
    if failure.is_lost() {
        browser::pause(api::GRACE).await;
    }
    api::load_canvas().await.ok()
}

fn is_same_screen(one: &Dashboard, other: &Dashboard) -> bool {
    one.revision == other.revision
        && one.components.iter().zip(&other.components).all(|(one, other)| is_same_card(one, other))
}

impl CanvasState {
    pub(super) async fn send_edit(self, edit: ScreenEdit) {
        let revisited = if let ScreenEdit::Revisit { turn } = edit { Some(turn) } else { None };
        let step = if let ScreenEdit::Application(step, _) = edit { Some(step) } else { None };
        let is_control = matches!(&edit, ScreenEdit::Configure { patch, .. } if !patch.args.is_empty());
        self.last_step.0.set(None);
        let reason = match self.outcome_of(edit).await {
            Ok(dashboard) => {
                self.confirm(dashboard, revisited);
                self.last_step.0.set(step);
                return step.into_iter().for_each(|_| request_animation_frame(focus_next_screen));
            }
            Err(Failure::Refused(reason)) if step.is_none() => not_saved(self.lang, reason),
            Err(failure) => failure.message_of_change(self.lang),
        };
        if is_control {
            self.rollback.0.notify();
        }
        self.toasts.fail(if is_control { rolled_back(self.lang, reason) } else { reason });
    }

    async fn outcome_of(self, edit: ScreenEdit) -> Result<Dashboard, Failure> {
        let failure = match api::edit_screen(edit).await {
            Ok(dashboard) => return Ok(dashboard),
            Err(failure) => failure,
        };
        let Some(canvas) = canvas_after(&failure).await else { return Err(failure) };
        let changed =
            canvas.dashboard.clone().filter(|now| !is_same_screen(now, &self.confirmed.read_value()));
        self.take_in(canvas);
        if failure.is_lost() {
            changed.ok_or(Failure::Refused(was_cut(self.lang).into()))
        } else {
            Err(failure)
        }
    }

    pub(super) async fn send_amendment(self, amendment: Amendment) {
        match api::insisting(|| api::amend(amendment.clone())).await {
            Ok(canvas) => {
                self.fresh.set(None);
                self.take_in(canvas);
                if let Amendment::DeclineChange(_) = amendment {
                    self.toasts.say(declined(self.lang));
                }
            }
            Err(failure) => self.toasts.fail(failure.message_of_change(self.lang)),
        }
    }

    pub(super) async fn send_question(self, question: String) {
        if let Err(failure) = stream::ask(&question, |event| self.hear(event)).await
            && !self.was_answered(&failure).await
        {
            self.toasts.fail(failure.message(self.lang));
            if self.draft.read_untracked().is_empty() {
                self.draft.set(question);
            }
        }
        self.pending.set(None);
        // An answer that leaves the screen as it was may have saved it.
        let is_words = self
            .fresh
            .read_untracked()
            .as_ref()
            .is_some_and(|it| it.answer.understood && !it.answer.composed);
        if is_words && let Ok(canvas) = api::load_canvas().await {
            self.take_in(canvas);
        }
    }

    /// Shows the answer, if the server has one that never got here.
    async fn was_answered(self, failure: &Failure) -> bool {
        let Some(Canvas { mut turns, dashboard, .. }) = canvas_after(failure).await else { return false };
        let known = self.turns.read_untracked().last().map(|turn| turn.number);
        let turn = turns.pop().filter(|turn| failure.is_lost() && Some(turn.number) > known);
        turn.map(|turn| {
            self.hear(TurnEvent::Answered { turn: Box::new(turn), dashboard: dashboard.map(Box::new) })
        })
        .is_some()
    }

    fn hear(self, event: TurnEvent) {
        match event {
            TurnEvent::Progress(progress) => self.pending.update(|pending| match (pending, progress) {
                (Some(pending), Progress::Step(step)) => pending.steps.push(step),
                (Some(pending), Progress::Cards(cards)) => pending.cards = cards,
                (None, _) => {}
            }),
            TurnEvent::Answered { turn, dashboard } => {
                if let Some(dashboard) = dashboard {
                    self.confirmed.set_value(*dashboard);
                }
                if turn.answer.composed {
                    self.shown_turn.set(Some(turn.number));
                }
                self.fresh.set(Some((*turn).clone()));
                self.turns.update(|turns| {
                    turns.push(*turn);
                    turns.drain(..turns.len().saturating_sub(limits::SHOWN_TURNS));
                });
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
            TurnEvent::Failed(_) => {}
        }
    }
}

/// A step of an application replaces the control that had the focus.
fn focus_next_screen() {
    document().query_selector("[data-autofocus]").ok().flatten().iter().for_each(browser::focus);
    // All of the keypad, with its button, where the bars of a phone would cover its foot.
    document().query_selector(".loan-keypad").ok().flatten().iter().for_each(browser::bring_into_view);
}
