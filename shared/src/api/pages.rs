//! What the pages for keeping the books show. These extend the released [`Section`] and [`Sheet`], which cannot grow.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{
    alerts::AlertsPage,
    bookkeeping::{Search, Section, Sheet},
    invoices::{InvoiceSearch, InvoiceTab, InvoicesPage},
};
use crate::{
    Currency, Date, Money,
    domain::{
        bills::{BillKind, BillTerms},
        books::{AccountId, CategoryId, Context, TransactionId},
        rules::SortingRule,
        worth::{Asset, CardCycle},
    },
    id_type,
};

id_type! {
    /// An edit of many transactions, which can be undone as one.
    BulkId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PageTopic {
    Section(Section),
    Transactions(Filters),
    Queue,
    /// Those whose name holds this text.
    Payees(String),
    SortAgain,
    /// What a rule that is being written would match.
    Trial(Box<SortingRule>),
    Bills,
    Alerts,
    Invoices {
        tab: InvoiceTab,
        search: InvoiceSearch,
        page: u32,
    },
}

impl From<Section> for PageTopic {
    fn from(section: Section) -> Self {
        Self::Section(section)
    }
}

/// What is left out does not narrow the list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Filters {
    pub search: Search,
    pub tag: String,
    /// A payee's whole name.
    pub payee: String,
}

impl From<Search> for Filters {
    fn from(search: Search) -> Self {
        Self { search, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageData {
    pub sheet: Sheet,
    pub more: More,
}

impl Deref for PageData {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        &self.sheet
    }
}

/// Only what the topic shows is filled in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct More {
    /// The groups with the most money.
    pub queue: Vec<Waiting>,
    /// In their order, each with how many transactions it matches.
    pub rules: Vec<(SortingRule, u32)>,
    pub trial: Trial,
    /// Those with the most transactions.
    pub payees: Vec<Payee>,
    pub tags: Vec<String>,
    /// The latest bulk edit, while it can be undone, and how many transactions it changed.
    pub undoable: Option<(BulkId, u32)>,
    /// Some imports were sorted by an earlier Lienzo.
    pub can_sort_again: bool,
    pub sort_again: Resorting,
    pub assets: Vec<Asset>,
    pub cards: Vec<(AccountId, CardCycle)>,
    /// The loans that are part of an account's balance, by id.
    pub loan_accounts: Vec<(String, AccountId)>,
    /// The budgets that roll over, each with what earlier months left for this one.
    pub rollovers: Vec<(Context, CategoryId, Money)>,
    /// Each bill once, with its next due date, and whether the person has entered it. The dismissed come last.
    pub bills: Vec<(BillTerms, BillKind, bool)>,
    pub alerts: AlertsPage,
    pub invoices: InvoicesPage,
}

/// Names the uncategorised money of one payee that goes one way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueGroup {
    pub payee_key: String,
    pub is_in: bool,
    pub currency: Currency,
    /// A transfer that names nobody is a group of its own.
    pub only: Option<TransactionId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    pub group: QueueGroup,
    pub payee: String,
    /// The bank's words for one of them.
    pub example: String,
    /// What its sender typed, if it is a transfer.
    pub concept: Option<String>,
    pub latest: Date,
    pub count: u32,
    pub total: Money,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Payee {
    pub key: String,
    pub name: String,
    pub count: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub matches: u32,
    /// How many of them applying it would change.
    pub changes: u32,
    /// The commonest payees among them.
    pub payees: Vec<String>,
    /// Why it could not be saved.
    pub problem: Option<String>,
}

/// What sorting old imports again would do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Resorting {
    /// The revision of the books that it was worked out on.
    pub revision: i64,
    /// The most transactions first.
    pub moves: Vec<Move>,
    pub renamed: u32,
    /// Some of those, as they are and as they would be.
    pub names: Vec<(String, String)>,
    /// Transactions that the person sorted, whose categories stay.
    pub kept: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub from: CategoryId,
    pub to: CategoryId,
    pub count: u32,
    pub payees: Vec<String>,
}
