//! Server functions. They are public endpoints, and do nothing but hand over to the visitor's `Backend`.

use std::time::Duration;

use leptos::{
    prelude::*,
    server_fn::{
        codec::{Json, JsonEncoding},
        error::{FromServerFnError, ServerFnErrorErr},
    },
};
use lienzo_shared::{
    Lang,
    api::{
        amendments::{Amendment, CanvasNotes},
        canvas::{Canvas, Names, Refusal, SavedView, ScreenEdit},
        disclosure::Disclosure,
        history::History,
        importing::ImportOverview,
        invoices::InvoiceReceipt,
        receipt::{ReversedAccount, StatementReceipt},
    },
    domain::books::{AccountId, ImportId},
    messages,
    screen::{dashboard::Dashboard, explanation::Explanation, plan::Fault},
};
use serde::{Deserialize, Serialize};

use crate::{browser, transport::PageClient};

/// How long a request whose reply was lost is given to finish, before the server is asked about it.
pub(crate) const GRACE: Duration = Duration::from_millis(400);

messages! {
    unreachable: "No hay conexión con Lienzo. Revisa que siga abierto e inténtalo de nuevo.",
        "Lienzo cannot be reached. Check that it is still running and try again.";
    unexpected: "Lienzo no pudo completar la solicitud. Recarga la página e inténtalo de nuevo.",
        "Lienzo could not complete the request. Reload the page and try again.";
    unconfirmed(reason): "No se pudo confirmar si el cambio se aplicó. {reason}", "It could not be confirmed whether the change was made. {reason}";
}

/// Why a call to the server gave no result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    /// The server said no, in words for the person.
    Refused(String),
    /// The request did not arrive, or its answer was cut.
    Unreachable,
    /// The request or its answer was not of the agreed shape.
    Malformed(String),
}

impl Failure {
    /// What to tell the person.
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Refused(reason) => reason.clone(),
            Self::Unreachable => unreachable(lang).into(),
            Self::Malformed(_) => unexpected(lang).into(),
        }
    }

    /// The server may have carried out the request all the same.
    pub(crate) fn is_lost(&self) -> bool {
        !matches!(self, Self::Refused(_))
    }

    /// What to tell the person where the request was to change something.
    pub(crate) fn message_of_change(&self, lang: Lang) -> String {
        if self.is_lost() { unconfirmed(lang, self.message(lang)) } else { self.message(lang) }
    }
}

/// For a request that does no harm if it arrives twice: after a lost reply, it asks again.
pub(crate) async fn insisting<T>(request: impl AsyncFn() -> Result<T, Failure>) -> Result<T, Failure> {
    let mut may_repeat = true;
    loop {
        match request().await {
            Err(failure) if failure.is_lost() && std::mem::take(&mut may_repeat) => {
                browser::pause(GRACE).await
            }
            outcome => return outcome,
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.0)
    }
}

impl FromServerFnError for Failure {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Request(_) => Self::Unreachable,
            other => Self::Malformed(other.to_string()),
        }
    }
}

/// The backend of the request being served.
#[cfg(feature = "ssr")]
pub fn backend() -> Result<std::sync::Arc<dyn crate::Backend>, Failure> {
    use_context().ok_or(Failure::Unreachable)
}

#[server(client = PageClient, input = Json, endpoint = "canvas")]
pub async fn load_canvas() -> Result<Canvas, Failure> {
    Ok(backend()?.canvas().await?)
}

#[server(client = PageClient, input = Json, endpoint = "stamp")]
pub async fn stamp() -> Result<crate::DataVersion, Failure> {
    Ok(backend()?.stamp().await?)
}

#[server(client = PageClient, input = Json, endpoint = "edit")]
pub async fn edit_screen(edit: ScreenEdit) -> Result<Dashboard, Failure> {
    Ok(backend()?.edit(edit).await?)
}

#[server(client = PageClient, input = Json, endpoint = "amend")]
pub(crate) async fn amend(amendment: Amendment) -> Result<Canvas, Failure> {
    Ok(backend()?.amend(amendment).await?)
}

#[server(client = PageClient, input = Json, endpoint = "canvas_notes")]
pub(crate) async fn load_notes() -> Result<CanvasNotes, Failure> {
    Ok(backend()?.notes().await?)
}

#[server(client = PageClient, input = Json, endpoint = "explain")]
pub async fn explain(reference: String, offset: u32) -> Result<Explanation, Failure> {
    Ok(backend()?.explain(reference, offset).await?)
}

#[server(client = PageClient, input = Json, endpoint = "sent_to_model")]
pub async fn sent_to_model(turn: i64) -> Result<Option<Disclosure>, Failure> {
    Ok(backend()?.sent_to_model(turn).await?)
}

#[server(client = PageClient, input = Json, endpoint = "names")]
pub(crate) async fn load_names() -> Result<Names, Failure> {
    Ok(backend()?.names().await?)
}

#[server(client = PageClient, input = Json, endpoint = "save_view")]
pub async fn save_view(name: String) -> Result<Vec<SavedView>, Failure> {
    Ok(backend()?.save_view(name).await?)
}

#[server(client = PageClient, input = Json, endpoint = "delete_view")]
pub async fn delete_view(name: String) -> Result<Vec<SavedView>, Failure> {
    Ok(backend()?.delete_view(name).await?)
}

#[server(client = PageClient, input = Json, endpoint = "try_plan")]
pub async fn try_plan(plan: String) -> Result<Result<Dashboard, Vec<Fault>>, Failure> {
    Ok(backend()?.try_plan(plan).await?)
}

#[server(client = PageClient, input = Json, endpoint = "stop")]
pub async fn stop_turn() -> Result<(), Failure> {
    Ok(backend()?.stop().await?)
}

#[server(client = PageClient, input = Json, endpoint = "new_conversation")]
pub async fn new_conversation() -> Result<(), Failure> {
    Ok(backend()?.new_conversation().await?)
}

#[server(client = PageClient, input = Json, endpoint = "reset_demo")]
pub async fn reset_demo() -> Result<(), Failure> {
    Ok(backend()?.reset_demo().await?)
}

#[server(client = PageClient, input = Json, endpoint = "imports")]
pub async fn load_imports() -> Result<ImportOverview, Failure> {
    Ok(backend()?.import_overview().await?)
}

#[server(client = PageClient, input = Json, endpoint = "undo_import")]
pub async fn undo_import(id: ImportId) -> Result<(), Failure> {
    Ok(backend()?.undo_import(id).await?)
}

#[server(client = PageClient, input = Json, endpoint = "import_receipts")]
pub(crate) async fn load_receipts(
    id: ImportId,
) -> Result<(Vec<(String, StatementReceipt)>, Option<InvoiceReceipt>), Failure> {
    Ok((backend()?.import_receipts(id.clone()).await?, backend()?.invoice_receipt(id).await?))
}

#[server(client = PageClient, input = Json, endpoint = "reversed_accounts")]
pub(crate) async fn load_reversed_accounts() -> Result<Vec<ReversedAccount>, Failure> {
    Ok(backend()?.reversed_accounts().await?)
}

#[server(client = PageClient, input = Json, endpoint = "mend_signs")]
pub(crate) async fn mend_signs(account: AccountId, turn: bool) -> Result<(), Failure> {
    Ok(backend()?.mend_signs(account, turn).await?)
}

#[server(client = PageClient, input = Json, endpoint = "history")]
pub async fn load_history(before: Option<u32>) -> Result<History, Failure> {
    Ok(backend()?.history(before).await?)
}
