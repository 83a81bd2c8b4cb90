//! The canvas's state, and the one line in which questions and edits reach the server.
//!
//! An edit shows at once. The server hears of each in order, and its own screen takes over when none is left
//! waiting, so a slow answer never undoes a later edit and a refused one rolls back.

use std::time::Duration;

use futures::{StreamExt, channel::mpsc};
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::{
    Lang,
    api::{
        amendments::{Amendment, CanvasNotes},
        canvas::{Canvas, Names, SavedView, ScreenEdit},
        conversation::Turn,
    },
    messages,
    screen::{cards::CardType, dashboard::Dashboard},
    text::{Segment, Text},
};

use crate::{
    DataVersion, api,
    appearance::use_lang,
    cards::application::LastStep,
    controls::{Toasts, use_toasts},
    screen::{Rollback, apply_locally, glide},
    shown_books::ShownBooks,
};

messages! {
    removed(title): "Quitaste «{title}».", "You removed “{title}”.";
    pub undo: "Deshacer", "Undo";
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
    Amend(Amendment),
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
    pub notes: RwSignal<CanvasNotes>,
    /// What a report's chips offer, once it has been loaded.
    pub names: RwSignal<Option<Names>>,
    pub(super) rollback: Rollback,
    pub(super) last_step: LastStep,
    /// The last screen that the server gave.
    pub(super) confirmed: StoredValue<Dashboard>,
    jobs: StoredValue<mpsc::UnboundedSender<Job>>,
    edits_waiting: StoredValue<usize>,
    pub(super) toasts: Toasts,
    pub(super) lang: Lang,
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
            notes: RwSignal::default(),
            names: RwSignal::default(),
            rollback: Rollback::default(),
            last_step: LastStep::default(),
            jobs: StoredValue::new(jobs),
            edits_waiting: StoredValue::new(0),
            toasts: use_toasts(),
            lang: use_lang(),
        };
        provide_context(state.rollback);
        provide_context(state.last_step);
        state.follow_notes();
        let mut queue = Some(queue);
        Effect::new(move || {
            if let Some(queue) = queue.take() {
                spawn_local_scoped_with_cancellation(state.work(queue));
            }
        });
        state
    }

    /// Asks for the notes whenever they could have something to say.
    fn follow_notes(self) {
        let occasion = Memo::new(move |_| {
            let (turns, shown, dashboard) = (self.turns.read(), self.shown_turn.get(), self.dashboard.read());
            let tools: Vec<_> = dashboard.sources.iter().map(|note| note.source.tool.clone()).collect();
            let is_plain = |turn: &Turn| turn.answer.notice.is_none() && Some(turn.number) == shown;
            (
                turns.last().is_some_and(is_plain),
                turns.last().map(|turn| turn.number),
                shown,
                tools,
                dashboard.components.len(),
            )
        });
        Effect::new(move || {
            let (is_plain, _, shown, ..) = occasion.get();
            if is_plain {
                return self.notes.set(CanvasNotes { turn: shown, ..CanvasNotes::default() });
            }
            spawn_local_scoped_with_cancellation(async move {
                if let Ok(notes) = api::load_notes().await {
                    self.notes.set(notes);
                }
            });
        });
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

    /// Whether the question being answered has taken this long.
    pub(super) fn has_waited(self, time: Duration) -> Memo<bool> {
        let (waiting, has_passed) = (Memo::new(move |_| self.pending.read().is_some()), RwSignal::new(false));
        Effect::new(move || {
            has_passed.set(false);
            if waiting.get()
                && let Ok(timer) = set_timeout_with_handle(move || has_passed.set(true), time)
            {
                on_cleanup(move || timer.clear());
            }
        });
        Memo::new(move |_| has_passed.get())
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

    pub fn amend(self, amendment: Amendment) {
        self.toasts.clear();
        _ = self.jobs.read_value().unbounded_send(Job::Amend(amendment));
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
                Job::Edit(edit) => {
                    self.send_edit(edit).await;
                    *self.edits_waiting.write_value() -= 1;
                }
                Job::Amend(amendment) => self.send_amendment(amendment).await,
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

    pub(super) fn take_in(self, canvas: Canvas) {
        self.confirm(canvas.dashboard.unwrap_or_default(), None);
        if *self.saved_views.read_untracked() != canvas.saved_views {
            self.saved_views.set(canvas.saved_views);
        }
        if *self.turns.read_untracked() != canvas.turns {
            self.turns.set(canvas.turns);
        }
    }

    /// Takes a screen from the server, which is that of the turn `revisited` if there is one.
    pub(super) fn confirm(self, dashboard: Dashboard, revisited: Option<i64>) {
        let same_answer =
            same_words(&dashboard.narrative_segments, &self.confirmed.read_value().narrative_segments);
        if revisited.is_some() || !same_answer {
            self.shown_turn.set(revisited);
            self.fresh.set(None);
        }
        self.confirmed.set_value(dashboard);
    }
}

/// Whether two sentences differ in nothing but their figures.
fn same_words(one: &Text, other: &Text) -> bool {
    let words = |segment: &&Segment| matches!(segment, Segment::Words(_));
    one.0.iter().filter(words).eq(other.0.iter().filter(words))
}
