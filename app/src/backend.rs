//! The one boundary between the interface and everything behind it.

use futures::future::BoxFuture;
use lienzo_shared::{
    api::{
        amendments::{Amendment, CanvasNotes},
        canvas::{Canvas, Names, Refusal, SavedView, ScreenEdit},
        disclosure::Disclosure,
        history::History,
        importing::ImportOverview,
        invoices::InvoiceReceipt,
        receipt::{ReversedAccount, StatementReceipt},
    },
    domain::books::{AccountId, ImportId, ProfileId},
    screen::{dashboard::Dashboard, explanation::Explanation, plan::Fault},
};
use serde::{Deserialize, Serialize};

/// What a [`Backend`] method gives back.
pub type Reply<'a, T> = BoxFuture<'a, Result<T, Refusal>>;

/// What the page can ask of the server. Each request gets an `Arc<dyn Backend>` in its Leptos context,
/// already bound to the visitor's books, conversation and language.
pub trait Backend: Send + Sync {
    /// The conversation and its screen, on today's data.
    fn canvas(&self) -> Reply<'_, Canvas>;

    /// Asked for every few seconds by each open page.
    fn stamp(&self) -> Reply<'_, DataVersion>;

    fn edit(&self, edit: ScreenEdit) -> Reply<'_, Dashboard>;

    /// Gives the canvas as it then stands.
    fn amend(&self, _amendment: Amendment) -> Reply<'_, Canvas> {
        self.canvas()
    }

    fn notes(&self) -> Reply<'_, CanvasNotes> {
        Box::pin(async { Ok(CanvasNotes::default()) })
    }

    /// Opens a figure of the current screen, with its rows from `offset` on.
    fn explain(&self, reference: String, offset: u32) -> Reply<'_, Explanation>;

    /// What the chips of a report offer.
    fn names(&self) -> Reply<'_, Names> {
        Box::pin(async { Ok(Names::default()) })
    }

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

    /// What came of each statement of a past import, with its file's name.
    fn import_receipts(&self, _id: ImportId) -> Reply<'_, Vec<(String, StatementReceipt)>> {
        Box::pin(async { Ok(Vec::new()) })
    }

    /// What came of a past import's invoices, if it had any.
    fn invoice_receipt(&self, _id: ImportId) -> Reply<'_, Option<InvoiceReceipt>> {
        Box::pin(async { Ok(None) })
    }

    fn reversed_accounts(&self) -> Reply<'_, Vec<ReversedAccount>> {
        Box::pin(async { Ok(Vec::new()) })
    }

    /// Turns round the signs of one of [`Backend::reversed_accounts`], or takes them as they are.
    fn mend_signs(&self, _account: AccountId, _turn: bool) -> Reply<'_, ()> {
        Box::pin(async { Ok(()) })
    }
}

/// The version of the books and of the screen. A page polls for it, to notice what another program has changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataVersion {
    pub profile: ProfileId,
    /// Differs after any change to the books.
    pub books: String,
    /// The revision of the conversation's screen.
    pub screen: i64,
}

/// In context for a page, beside its [`PageSettings`](crate::PageSettings).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PageFacts {
    /// Whose page it is, and which books it shows.
    pub name: String,
    /// Its books have a business or invoices. Others are not shown what is for those.
    pub has_business: bool,
    /// The person may not change their household's books, whichever the page shows.
    pub is_viewer: bool,
}

pub(crate) fn has_business() -> bool {
    leptos::prelude::with_context(|facts: &PageFacts| facts.has_business).unwrap_or_default()
}

pub(crate) fn is_viewer() -> bool {
    leptos::prelude::with_context(|facts: &PageFacts| facts.is_viewer).unwrap_or_default()
}

/// In context where a page has no server behind it, as in the static gallery.
#[derive(Clone, Copy)]
pub(crate) struct NoBackend;

pub(crate) fn has_backend() -> bool {
    leptos::prelude::use_context::<NoBackend>().is_none()
}
