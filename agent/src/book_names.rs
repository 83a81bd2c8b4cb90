//! The names in a profile's books, as `get_user_financial_context` gives them.

use lienzo_shared::{
    Lang, Period,
    domain::{
        books::{AccountId, AccountType, CategoryId, Context, ContextView, GoalId, Kind},
        categories::{BUILT_IN, BuiltIn},
    },
    screen::plan::Plan,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Error, tools::Tools};

pub const CONTEXT_TOOL: &str = "get_user_financial_context";

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BookNames {
    pub active_context: ContextView,
    pub has_data: bool,
    pub has_business: bool,
    pub business: Business,
    pub accounts: Vec<Account>,
    pub categories: Vec<Category>,
    pub goals: Vec<Goal>,
    pub merchants: Vec<Merchant>,
    pub loans: Vec<Loan>,
    /// Those of its invoices. With none, it has no invoices.
    pub(crate) parties: Vec<Party>,
    /// From the first transaction to the last.
    pub data_covers: Option<Period>,
    /// The screen.
    pub plan: Plan,
}

#[derive(Debug, Default, Deserialize)]
pub struct Business {
    pub name: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Merchant {
    pub name: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Party {
    pub name: String,
    pub is_client: bool,
}

#[derive(Debug, Deserialize)]
pub struct Loan {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Deserialize)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    #[serde(rename = "type")]
    pub account_type: AccountType,
    pub context: Context,
}

#[derive(Debug, Deserialize)]
pub struct Category {
    pub id: CategoryId,
    pub kind: Kind,
    pub es: String,
    pub en: String,
}

#[derive(Debug, Deserialize)]
pub struct Goal {
    pub id: GoalId,
    pub name: String,
    pub context: Context,
}

impl Category {
    /// The person added it.
    pub fn is_own(&self) -> bool {
        BuiltIn::find(self.id.as_str()).is_none()
    }

    pub fn label(&self, lang: Lang) -> &str {
        match lang {
            Lang::Es => &self.es,
            Lang::En => &self.en,
        }
    }
}

impl BookNames {
    pub async fn read(tools: Tools<'_>) -> Result<Self, Error> {
        tools.call(CONTEXT_TOOL, json!({})).await
    }

    pub fn account(&self, id: &AccountId) -> Option<&Account> {
        self.accounts.iter().find(|account| account.id == *id)
    }

    pub fn category(&self, id: &CategoryId) -> Option<&Category> {
        self.categories.iter().find(|category| category.id == *id)
    }

    /// The books that the example questions are about.
    pub fn of_examples() -> Self {
        let category = |built_in: &BuiltIn| Category {
            id: built_in.key.into(),
            kind: built_in.kind,
            es: built_in.label(Lang::Es).into(),
            en: built_in.label(Lang::En).into(),
        };
        let context = Context::Personal;
        Self {
            accounts: vec![Account {
                id: "a".into(),
                name: "Banorte".into(),
                account_type: AccountType::Checking,
                context,
            }],
            categories: BUILT_IN.iter().map(category).collect(),
            goals: vec![Goal { id: "g".into(), name: "Europa".into(), context }],
            merchants: ["Oxxo", "Uber", "Netflix"].map(|name| Merchant { name: name.into() }).into(),
            ..Self::default()
        }
    }
}
