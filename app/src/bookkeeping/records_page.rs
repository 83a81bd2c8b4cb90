//! What each of these pages has: the sheet that it shows, and one dialog at a time.

use std::sync::Arc;

use icondata_lu::LuPlus;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        bookkeeping::Section,
        pages::{PageData, PageTopic},
    },
    domain::books::read_only,
};

use super::api;
use crate::{
    api::Failure,
    appearance::use_lang,
    cards,
    controls::{Callout, Dialog, Icon, LoadFailure},
    loading::{Loaded, load},
    shown_books::use_books,
};

type Draw = Arc<dyn Fn(&PageData) -> AnyView + Send + Sync>;

/// A dialog that a button can open.
#[derive(Clone)]
pub struct Editor {
    title: &'static str,
    draw: Draw,
    is_for_viewers: bool,
}

impl Editor {
    pub fn new(title: &'static str, draw: impl Fn(&PageData) -> AnyView + Send + Sync + 'static) -> Self {
        Self { title, draw: Arc::new(draw), is_for_viewers: false }
    }

    /// For a dialog that is worth opening only to read.
    pub fn for_viewers_too(self) -> Self {
        Self { is_for_viewers: true, ..self }
    }

    pub fn is_offered(&self) -> bool {
        self.is_for_viewers || !use_books().is_read_only()
    }

    /// A button with these classes that opens it. To a viewer, a record's name is only a name.
    pub fn button(self, class: &'static str, content: AnyView) -> AnyView {
        if !self.is_offered() {
            return (class == "opens").then(|| view! { <span>{content}</span> }).into_any();
        }
        let page = use_context::<RecordsPage>();
        let reads = self.is_for_viewers;
        let open = move |_| page.iter().for_each(|page| page.editor.set(Some(self.clone())));
        view! { <button type="button" class=class aria-haspopup="dialog" data-reads=reads on:click=open>{content}</button> }
            .into_any()
    }

    /// A button named as the dialog is, for adding a record.
    pub fn add_button(self, class: &'static str) -> AnyView {
        let title = self.title;
        self.button(class, view! { <Icon icon=LuPlus />{title} }.into_any())
    }
}

#[derive(Clone, Copy)]
pub struct RecordsPage {
    sheet: Loaded<Result<PageData, Failure>>,
    /// The sheet on screen, for dialogs. One that is open does not follow it, so no typing is lost.
    shown: StoredValue<Option<PageData>>,
    editor: RwSignal<Option<Editor>>,
    /// The sheet on screen is about to be replaced.
    is_pending: RwSignal<bool>,
    is_held: RwSignal<bool>,
}

impl RecordsPage {
    pub fn of(section: Section) -> Self {
        Self::open(Signal::stored(section.into()))
    }

    /// Loads the topic now, and again whenever it or the books change.
    pub fn open(topic: Signal<PageTopic>) -> Self {
        let (books, is_held) = (use_books(), RwSignal::new(false));
        let source = Memo::new(move |before: Option<&(_, PageTopic)>| {
            let now = (books.version(), topic.get());
            before.filter(|before| is_held.get() && before.1 == now.1).cloned().unwrap_or(now)
        });
        Effect::new(move || topic.with(|_| is_held.set(false)));
        let page = Self {
            sheet: load(move || source.get(), |(_, topic)| api::read_page(topic)),
            is_held,
            shown: StoredValue::new(None),
            editor: RwSignal::new(None),
            is_pending: RwSignal::new(false),
        };
        provide_context(page);
        page
    }

    /// The page's main content, and its dialog.
    pub fn body(self, draw: impl Fn(&PageData) -> AnyView + Send + Sync + 'static) -> AnyView {
        let warning = use_books().is_read_only().then(|| {
            let lang = use_lang();
            view! { <div class="read-only"><Callout>{read_only(lang)}</Callout></div> }
        });
        let dialog = move || {
            let (editor, sheet) =
                (self.editor.get()?, self.shown.get_value().or_else(|| self.sheet.get_untracked()?.ok())?);
            let form = move || untrack(|| (editor.draw)(&sheet));
            Some(view! { <Dialog title=editor.title on_close=move || self.close()>{form()}</Dialog> })
        };
        // Through an effect, so that the server, which waits for the sheet, never draws it as loading.
        let is_loading = RwSignal::new(false);
        Effect::new(move || is_loading.set(self.is_pending.get()));
        let words = cards::loading(use_lang());
        let waiting = view! { <p class="page-loading" data-shown=move || is_loading.get()><span class="spinner"></span>{words}</p> };
        (warning, waiting, self.loaded(Arc::new(draw), true), dialog).into_any()
    }

    /// A lesser part of the page, which says nothing of a failure to load.
    pub fn aside(self, draw: impl Fn(&PageData) -> AnyView + Send + Sync + 'static) -> AnyView {
        self.loaded(Arc::new(draw), false)
    }

    fn loaded(self, draw: Draw, shows_failure: bool) -> AnyView {
        let loaded = move || {
            self.sheet.get().map(|sheet| match sheet {
                Ok(sheet) => {
                    let view = untrack(|| draw(&sheet));
                    self.shown.set_value(Some(sheet));
                    view
                }
                Err(failure) => shows_failure.then(|| view! { <LoadFailure failure /> }).into_any(),
            })
        };
        view! { <Transition set_pending=self.is_pending.write_only()>{loaded}</Transition> }.into_any()
    }

    /// Opens the dialog when the address asks for it, and calls `closed` once the person is done with it.
    pub fn open_when(self, is_asked: Memo<bool>, editor: Editor, closed: impl Fn() + 'static) {
        let is_offered = editor.is_offered();
        Effect::new(move |was_opened: Option<bool>| {
            let (is_asked, is_open) = (is_offered && is_asked.get(), self.editor.read().is_some());
            match (is_asked, was_opened == Some(true)) {
                (true, true) if !is_open => closed(),
                (true, false) if self.sheet.read().is_some() => self.editor.set(Some(editor.clone())),
                (true, false) => return false,
                _ => {}
            }
            is_asked
        });
    }

    /// While it is held, a change to the books does not draw the page again.
    pub fn hold(self, is_held: bool) {
        self.is_held.try_set(is_held);
    }

    pub fn close(self) {
        self.editor.try_set(None);
    }
}
