//! What the page asks of the canvas. Whatever touches the screen goes through the person's MCP connection.

use futures::FutureExt;
use lienzo_app::{Backend, DataVersion, Reply};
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
    domain::books::{AccountId, ImportId},
    messages,
    screen::{dashboard::Dashboard, explanation::Explanation, plan::Fault},
};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

use crate::Visit;

messages! {
    nothing_to_save: "Aún no hay una pantalla que guardar.", "There is no screen to save yet.";
}

#[derive(Deserialize)]
struct Preview {
    dashboard: Option<Dashboard>,
    #[serde(default)]
    faults: Vec<Fault>,
}

impl Backend for Visit {
    fn canvas(&self) -> Reply<'_, Canvas> {
        self.whole_canvas().boxed()
    }

    fn amend(&self, amendment: Amendment) -> Reply<'_, Canvas> {
        Box::pin(async move {
            self.amend_canvas(amendment).await?;
            self.whole_canvas().await
        })
    }

    fn notes(&self) -> Reply<'_, CanvasNotes> {
        self.canvas_notes().boxed()
    }

    fn stamp(&self) -> Reply<'_, DataVersion> {
        let read = async {
            let books = self.books().await?;
            let screen = books.screen_revision(&self.conversation.name).await?;
            Ok(DataVersion { profile: books.profile.id.clone(), books: books.edition().await?, screen })
        };
        self.stored(read).boxed()
    }

    fn edit(&self, edit: ScreenEdit) -> Reply<'_, Dashboard> {
        if let ScreenEdit::Decide { change, decision } = edit {
            return self.decide(change, decision).boxed();
        }
        let (tool, args) = edit.tool_call();
        if let ScreenEdit::Application(..) = edit {
            return Box::pin(async move {
                self.call::<IgnoredAny>(tool, args).await?;
                self.call("get_dashboard_view", json!({})).await
            });
        }
        self.call(tool, args).boxed()
    }

    fn explain(&self, reference: String, offset: u32) -> Reply<'_, Explanation> {
        self.call("explain_figure", json!({ "figure": reference, "offset": offset })).boxed()
    }

    fn save_view(&self, name: String) -> Reply<'_, Vec<SavedView>> {
        Box::pin(async move {
            let screen =
                self.stored(async { self.books().await?.screen(&self.conversation.name).await }).await?;
            let plan = screen.current.plan;
            if plan.components.is_empty() {
                return Err(Refusal(nothing_to_save(self.lang).into()));
            }
            self.stored(self.replace_view(&name, Some(&plan))).await
        })
    }

    fn delete_view(&self, name: String) -> Reply<'_, Vec<SavedView>> {
        self.stored(async move { self.replace_view(&name, None).await }).boxed()
    }

    fn try_plan(&self, plan_json: String) -> Reply<'_, Result<Dashboard, Vec<Fault>>> {
        let mut demo = self.clone();
        (demo.conversation.profile, demo.conversation.name) = (self.demo.clone(), "gallery".into());
        Box::pin(async move {
            let preview: Preview = demo.call("preview_dashboard", json!({ "uiJson": plan_json })).await?;
            Ok(preview.dashboard.ok_or(preview.faults))
        })
    }

    fn names(&self) -> Reply<'_, Names> {
        self.call("get_user_financial_context", json!({})).boxed()
    }

    fn sent_to_model(&self, turn: i64) -> Reply<'_, Option<Disclosure>> {
        self.stored(async move { self.books().await?.sent_in_turn(&self.conversation.name, turn).await })
            .boxed()
    }

    fn stop(&self) -> Reply<'_, ()> {
        self.stop_turn();
        async { Ok(()) }.boxed()
    }

    fn history(&self, before: Option<u32>) -> Reply<'_, History> {
        self.call("list_changes", json!({ "before": before })).boxed()
    }

    fn new_conversation(&self) -> Reply<'_, ()> {
        self.start_over().boxed()
    }

    fn reset_demo(&self) -> Reply<'_, ()> {
        self.stored(self.lienzo.ledger.reset_demo(&self.demo)).boxed()
    }

    fn import_overview(&self) -> Reply<'_, ImportOverview> {
        self.stored(self.imports()).boxed()
    }

    fn import_receipts(&self, id: ImportId) -> Reply<'_, Vec<(String, StatementReceipt)>> {
        self.stored(self.receipts(id)).boxed()
    }

    fn invoice_receipt(&self, id: ImportId) -> Reply<'_, Option<InvoiceReceipt>> {
        self.stored(async move { self.lienzo.ledger.read(&self.own_books).await?.invoice_receipt(&id).await })
            .boxed()
    }

    fn reversed_accounts(&self) -> Reply<'_, Vec<ReversedAccount>> {
        self.stored(self.reversed()).boxed()
    }

    fn mend_signs(&self, account: AccountId, turn: bool) -> Reply<'_, ()> {
        self.stored(self.turn_signs(account, turn)).boxed()
    }

    fn undo_import(&self, id: ImportId) -> Reply<'_, ()> {
        self.stored(self.take_back(id)).boxed()
    }
}
