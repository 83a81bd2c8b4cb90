//! The one boundary between the interface and everything behind it.

use futures::future::BoxFuture;
use lienzo_shared::{
    books::ImportId,
    canvas::{Canvas, Refusal, SavedView, ScreenEdit},
    changes::History,
    dashboard::Dashboard,
    disclosure::Disclosure,
    explanation::Explanation,
    importing::ImportOverview,
    plan::Fault,
};

use crate::Stamp;

/// What a [`Backend`] method gives back.
pub type Reply<'a, T> = BoxFuture<'a, Result<T, Refusal>>;

/// What the page can ask of the server. Each request gets an `Arc<dyn Backend>` in its Leptos context,
/// already bound to the visitor's books, conversation and language.
pub trait Backend: Send + Sync {
    /// The conversation and its screen, on today's data.
    fn canvas(&self) -> Reply<'_, Canvas>;

    /// Asked for every few seconds by each open page.
    fn stamp(&self) -> Reply<'_, Stamp>;

    fn edit(&self, edit: ScreenEdit) -> Reply<'_, Dashboard>;

    /// Opens a figure of the current screen, with its rows from `offset` on.
    fn explain(&self, reference: String, offset: u32) -> Reply<'_, Explanation>;

    /// Keeps the current screen under a name, and lists all that are kept.
    fn save_view(&self, name: String) -> Reply<'_, Vec<SavedView>>;

    fn delete_view(&self, name: String) -> Reply<'_, Vec<SavedView>>;

    /// Runs a plan on the demo and stores nothing.
    fn try_plan(&self, plan_json: String) -> Reply<'_, Result<Dashboard, Vec<Fault>>>;

    /// What was sent to the model in this turn, if there is a record of it.
    fn sent_to_model(&self, turn: i64) -> Reply<'_, Option<Disclosure>>;

    /// Ends the turn that is being answered, if there is one.
    fn stop(&self) -> Reply<'_, ()>;

    /// The changes numbered below `before`, or the latest.
    fn history(&self, before: Option<u32>) -> Reply<'_, History>;

    fn new_conversation(&self) -> Reply<'_, ()>;

    fn reset_demo(&self) -> Reply<'_, ()>;

    /// The accounts and past imports of the books that statements go to: the person's own, even while the
    /// demo is on screen.
    fn import_overview(&self) -> Reply<'_, ImportOverview>;

    fn undo_import(&self, id: ImportId) -> Reply<'_, ()>;
}
