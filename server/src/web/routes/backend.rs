//! What the page asks of the canvas. Whatever touches the screen goes through the person's MCP connection.

use futures::FutureExt;
use lienzo_app::{Backend, DataVersion, Reply};
use lienzo_ledger::{
    Books,
    query::selection::{Selection, Valuation},
};
use lienzo_mcp::Role;
use lienzo_shared::{
    Period,
    api::{
        canvas::{Canvas, Names, Refusal, SavedView, ScreenEdit},
        disclosure::Disclosure,
        history::History,
        importing::ImportOverview,
        invoices::InvoiceReceipt,
        receipt::{ReversedAccount, StatementReceipt},
    },
    domain::books::{AccountId, ImportId},
    messages,
    screen::{
        cards::CardType,
        dashboard::Dashboard,
        explanation::Explanation,
        plan::{Fault, Plan, PlannedCard},
    },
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

async fn has_data(books: &Books) -> lienzo_ledger::Result<bool> {
    let all = Selection { valuation: Valuation::Own, ..Selection::everything(Period::ALL_TIME) };
    Ok(books.span(&all).await?.is_some() || books.taxpayer().await?.is_some())
}

impl Visit {
    async fn saved_views(&self) -> lienzo_ledger::Result<Vec<SavedView>> {
        Ok(self.books().await?.saved_view_names().await?.into_iter().map(|name| SavedView { name }).collect())
    }

    /// Own books begin each day on the briefing. The screen that it replaces is one undo away.
    async fn open_on_briefing(&self) -> Result<(), Refusal> {
        let is_due = async {
            let books = self.books().await?;
            Ok(!books.profile.id.is_demo()
                && books.screen_is_old(&self.conversation.name).await?
                && has_data(&books).await?)
        };
        if self.stored(is_due).await? {
            let cards = [
                ("briefing", CardType::Briefing, "get_briefing"),
                ("bills", CardType::BillsCalendar, "get_bills"),
            ];
            let components = cards
                .map(|(id, card, tool)| PlannedCard::new(id, card).tool(tool, json!({})).requested())
                .into();
            let plan = Plan {
                narrative: "{briefing.summary}".into(),
                lang: Some(self.lang),
                components,
                ..Plan::default()
            };
            self.call::<IgnoredAny>("compose_dashboard", json!(plan)).await?;
        }
        Ok(())
    }

    async fn whole_canvas(&self) -> Result<Canvas, Refusal> {
        let planner = self.connect(Role::Planner).await?;
        let suggestions = lienzo_agent::starter_questions(planner.peer(), self.lang)
            .await
            .map_err(|error| self.failed(&error))?;
        self.open_on_briefing().await?;
        let dashboard = self.dashboard().await?;
        self.stored(async {
            let saved_views = self.saved_views().await?;
            let books = self.books().await?;
            Ok(Canvas {
                today: books.today,
                mode: self.lienzo.agent.mode(),
                profile: books.profile.id.clone(),
                person: books.profile.name.clone(),
                has_data: has_data(&books).await?,
                turns: books.turns(&self.conversation.name).await?,
                dashboard,
                saved_views,
                suggestions,
            })
        })
        .await
    }
}

impl Backend for Visit {
    fn canvas(&self) -> Reply<'_, Canvas> {
        self.whole_canvas().boxed()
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
            let save = async {
                self.lienzo
                    .ledger
                    .save_screen(self.writable(&self.conversation.profile)?, &name, &plan)
                    .await?;
                self.saved_views().await
            };
            self.stored(save).await
        })
    }

    fn delete_view(&self, name: String) -> Reply<'_, Vec<SavedView>> {
        let delete = async move {
            self.lienzo.ledger.delete_view(self.writable(&self.conversation.profile)?, &name).await?;
            self.saved_views().await
        };
        self.stored(delete).boxed()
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
        self.forget().boxed()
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
