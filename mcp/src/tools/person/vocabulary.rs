//! The names and ids in these books: what a question can be about.

use lienzo_ledger::query::selection::{Selection, Valuation};
use lienzo_shared::{Lang, Period, domain::categories::Categories};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Role, Server,
    access::Output,
    catalog::{About, Action, Effect},
    failure::Result,
};

/// The planner matches a question against merchants' names; a model only needs a taste of them.
const PLANNER_MERCHANTS: u32 = 5_000;
const MENU_MERCHANTS: u32 = 100;
const MODEL_MERCHANTS: u32 = 40;

fn categories(categories: &Categories, lang: Lang) -> Value {
    let listed = categories.0.iter().map(|category| {
        json!({
            "id": category.id, "name": category.label(lang), "es": category.label(Lang::Es), "en": category.label(Lang::En),
            "kind": category.kind,
        })
    });
    listed.collect()
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetUserFinancialContext {}

impl Action for GetUserFinancialContext {
    const ABOUT: About = About {
        name: "get_user_financial_context",
        description: "Today's date, the active context, the days that the data covers, and the names and ids of \
            accounts, categories, goals and the most frequent merchants. It holds no amounts.",
        effect: Effect::None,
        app_only: false,
        result: &[
            ("today", "string"),
            ("currency", "string"),
            ("activeContext", "string"),
            ("hasData", "boolean"),
            ("hasBusiness", "boolean"),
            ("business", "object"),
            ("dataCovers", "object"),
            ("accounts", "array"),
            ("categories", "array"),
            ("goals", "array"),
            ("merchants", "array"),
        ],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let snapshot = server.snapshot(false).await?;
        let books = &snapshot.books;
        let all = Selection { valuation: Valuation::Own, ..Selection::everything(Period::ALL_TIME) };
        let span = books.span(&all).await?;
        let accounts = snapshot.accounts.iter().map(|account| {
            json!({ "id": account.id, "name": account.name, "type": account.account_type, "context": account.context })
        });
        let goals = books.goals().await?.into_iter().map(|goal| {
            json!({ "id": goal.id, "name": goal.terms.name, "context": goal.terms.context, "revision": goal.revision })
        });
        let listed = match server.caller.role {
            Role::Planner => PLANNER_MERCHANTS,
            Role::Person => MENU_MERCHANTS,
            Role::Model(_) | Role::Host(_) => MODEL_MERCHANTS,
        };
        let merchants = books.frequent_merchants(listed).await?;
        let mut result = json!({
            "today": books.today,
            "currency": snapshot.currency(),
            "activeContext": snapshot.active_context(),
            "hasData": span.is_some(),
            "hasBusiness": snapshot.has_business(),
            "accounts": accounts.collect::<Value>(),
            "categories": categories(&books.categories().await?, server.caller.lang),
            "goals": goals.collect::<Value>(),
            "merchants": merchants.iter().map(|name| json!({ "name": name })).collect::<Value>(),
        });
        // Tags come from notes, which a model reads only with the transactions themselves.
        if server.caller.role.model_access().is_none() {
            result["tags"] = books.tags().await?.iter().map(|name| json!({ "name": name })).collect();
        }
        if server.caller.role == Role::Planner {
            let loans = books.loans().await?.into_iter();
            result["loans"] = loans
                .map(|loan| json!({ "id": loan.id, "name": loan.terms.name, "context": loan.context }))
                .collect();
            let parties = books.invoice_parties(PLANNER_MERCHANTS).await?.into_iter();
            result["parties"] =
                parties.map(|(name, is_client)| json!({ "name": name, "isClient": is_client })).collect();
            result["plan"] = json!(snapshot.screen.current.plan);
        }
        if let Some(span) = span {
            result["dataCovers"] = json!(span);
        }
        if snapshot.has_business() {
            result["business"] = json!({ "name": books.profile.business_name });
        }
        Ok(Output::Books(result))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListCategories {}

impl Action for ListCategories {
    const ABOUT: About = About {
        name: "list_categories",
        description: "The built-in categories and the person's own, with ids and labels in both languages.",
        effect: Effect::None,
        app_only: false,
        result: &[("categories", "array")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let all = server.books().await?.categories().await?;
        Ok(Output::Books(json!({ "categories": categories(&all, server.caller.lang) })))
    }
}
