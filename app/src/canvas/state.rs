//! The canvas's state, and the one line in which questions and edits reach the server.
//!
//! An edit shows at once. The server hears of each in order, and its own screen takes over when none is left
//! waiting, so a slow answer never undoes a later edit and a refused one rolls back.

use futures::{StreamExt, channel::mpsc};
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::{
    Lang,
    api::{
        canvas::{Canvas, SavedView, ScreenEdit, TurnEvent},
        conversation::{Progress, Turn},
    },
    limits, messages,
    screen::{cards::CardType, dashboard::Dashboard},
    text::{Segment, Text},
};

use super::stream;
use crate::{
    DataVersion, api,
    appearance::use_lang,
    browser,
    controls::{Toasts, use_toasts},
    screen::{apply_locally, glide},
    shown_books::ShownBooks,
};

messages! {
    removed(title): "Quitaste «{title}».", "You removed “{title}”.";
    pub undo: "Deshacer", "Undo";
    not_saved(reason): "No se aplicó el cambio. {reason}", "The change was not made. {reason}";
}

/// A question that is being answered.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pending {
    pub question: String,
    pub steps: Vec<String>,
    pub cards: Vec<CardType>,
}

enum Job {
    Ask(String),
    Edit(ScreenEdit),
    /// Something changed elsewhere. It holds whether these books had any data.
    Refresh(ShownBooks, bool),
}

#[derive(Clone, Copy)]
pub struct CanvasState {
    /// Of revision zero until the first answer.
    pub dashboard: RwSignal<Dashboard>,
    pub turns: RwSignal<Vec<Turn>>,
    /// The turn whose screen is showing, if it is still the screen of one.
    pub shown_turn: RwSignal<Option<i64>>,
    /// The answer that just came, until the screen moves on.
    pub fresh: RwSignal<Option<Turn>>,
    pub pending: RwSignal<Option<Pending>>,
    pub saved_views: RwSignal<Vec<SavedView>>,
    /// What is typed in the question box.
    pub draft: RwSignal<String>,
    /// The last screen that the server gave.
    confirmed: StoredValue<Dashboard>,
    jobs: StoredValue<mpsc::UnboundedSender<Job>>,
    edits_waiting: StoredValue<usize>,
    toasts: Toasts,
    lang: Lang,
}

impl CanvasState {
    pub fn new(canvas: &Canvas) -> Self {
        let dashboard = canvas.dashboard.clone().unwrap_or_default();
        let answered = |turn: &&Turn| {
            turn.answer.composed && same_words(&turn.answer.reply, &dashboard.narrative_segments)
        };
        let (jobs, queue) = mpsc::unbounded();
        let state = Self {
            shown_turn: RwSignal::new(canvas.turns.iter().rfind(answered).map(|turn| turn.number)),
            confirmed: StoredValue::new(dashboard.clone()),
            dashboard: RwSignal::new(dashboard),
            turns: RwSignal::new(canvas.turns.clone()),
            fresh: RwSignal::new(None),
            pending: RwSignal::new(None),
            saved_views: RwSignal::new(canvas.saved_views.clone()),
            draft: RwSignal::default(),
            jobs: StoredValue::new(jobs),
            edits_waiting: StoredValue::new(0),
            toasts: use_toasts(),
            lang: use_lang(),
        };
        let mut queue = Some(queue);
        Effect::new(move || {
            if let Some(queue) = queue.take() {
                spawn_local_scoped_with_cancellation(state.work(queue));
            }
        });
        state
    }

    /// Shows what other programs change, in its turn among the person's own edits.
    pub fn follow(self, books: ShownBooks, has_data: bool) {
        Effect::new(move |before: Option<Option<DataVersion>>| {
            let data_version = books.data_version();
            if let Some((before, now)) = before.flatten().zip(data_version.as_ref())
                && (before.books != now.books || now.screen > self.confirmed.read_value().revision)
            {
                _ = self.jobs.read_value().unbounded_send(Job::Refresh(books, has_data));
            }
            data_version
        });
    }

    pub fn has_screen(self) -> bool {
        self.dashboard.read().revision > 0
    }

    /// Does nothing while another question is being answered.
    pub fn ask(self, question: &str) {
        let question = question.trim().to_owned();
        if question.is_empty() || self.pending.read_untracked().is_some() {
            return;
        }
        self.toasts.clear();
        self.fresh.set(None);
        self.pending.set(Some(Pending { question: question.clone(), ..Pending::default() }));
        _ = self.jobs.read_value().unbounded_send(Job::Ask(question));
    }

    pub fn edit(self, edit: ScreenEdit) {
        self.toasts.clear();
        if let ScreenEdit::Remove { card } = &edit {
            self.offer_undo(card);
        }
        let mut edited = self.dashboard.get_untracked();
        apply_locally(&mut edited, &edit);
        self.show(edited);
        *self.edits_waiting.write_value() += 1;
        _ = self.jobs.read_value().unbounded_send(Job::Edit(edit));
    }

    fn offer_undo(self, id: &str) {
        if let Some(card) = self.dashboard.read_untracked().components.iter().find(|card| card.id == id) {
            let take_back = move || {
                if !self.jobs.is_disposed() {
                    self.edit(ScreenEdit::Undo);
                }
            };
            self.toasts.offer(removed(self.lang, &card.props.title), undo(self.lang), take_back);
        }
    }

    fn show(self, dashboard: Dashboard) {
        if *self.dashboard.read_untracked() != dashboard {
            glide();
            self.dashboard.set(dashboard);
        }
    }

    async fn work(self, mut queue: mpsc::UnboundedReceiver<Job>) {
        while let Some(job) = queue.next().await {
            match job {
                Job::Ask(question) => self.send_question(question).await,
                Job::Edit(edit) => self.send_edit(edit).await,
                Job::Refresh(books, had_data) => match api::load_canvas().await {
                    Ok(canvas) if canvas.has_data != had_data => books.changed(),
                    Ok(canvas) => self.take_in(canvas),
                    // Nobody asked for it, so nobody is told.
                    Err(_) => {}
                },
            }
            if self.edits_waiting.get_value() == 0 {
                self.show(self.confirmed.get_value());
            }
        }
    }

    fn take_in(self, canvas: Canvas) {
        self.confirm(canvas.dashboard.unwrap_or_default(), None);
        if *self.saved_views.read_untracked() != canvas.saved_views {
            self.saved_views.set(canvas.saved_views);
        }
        if *self.turns.read_untracked() != canvas.turns {
            self.turns.set(canvas.turns);
        }
    }

    /// Takes a screen from the server, which is that of the turn `revisited` if there is one.
    fn confirm(self, dashboard: Dashboard, revisited: Option<i64>) {
        let same_answer =
            same_words(&dashboard.narrative_segments, &self.confirmed.read_value().narrative_segments);
        if revisited.is_some() || !same_answer {
            self.shown_turn.set(revisited);
            self.fresh.set(None);
        }
        self.confirmed.set_value(dashboard);
    }

    async fn send_edit(self, edit: ScreenEdit) {
        let revisited = if let ScreenEdit::Revisit { turn } = edit { Some(turn) } else { None };
        let is_step = matches!(edit, ScreenEdit::Application(..));
        match api::edit_screen(edit).await {
            Ok(dashboard) => {
                self.confirm(dashboard, revisited);
                if is_step {
                    request_animation_frame(focus_next_screen);
                }
            }
            Err(failure) if is_step => self.toasts.fail(failure.message(self.lang)),
            Err(failure) => self.toasts.fail(not_saved(self.lang, failure.message(self.lang))),
        }
        *self.edits_waiting.write_value() -= 1;
    }

    async fn send_question(self, question: String) {
        if let Err(failure) = stream::ask(&question, |event| self.hear(event)).await {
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
}

/// Whether two sentences differ in nothing but their figures.
fn same_words(one: &Text, other: &Text) -> bool {
    let words = |segment: &&Segment| matches!(segment, Segment::Words(_));
    one.0.iter().filter(words).eq(other.0.iter().filter(words))
}
