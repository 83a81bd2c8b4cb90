//! What the page and the server say to each other about keeping the books by hand.

use serde::{Deserialize, Serialize};

use crate::{
    Currency, Date, Money,
    domain::{
        books::{AccountId, CategoryId, Context, GoalId, Kind, TransactionId},
        records::{
            Account, Debt, Goal, GoalTerms, Loan, NewAccount, ProfileTerms, Rate, Rule, StatedBalance,
            Transaction, TransactionTerms,
        },
    },
    finance::loan_application::Pin,
    screen::cards::Row,
};

/// The part of the books that a page shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Section {
    Accounts,
    Transactions(Search),
    Review,
    Categories,
    Goals,
    Debts,
    Budgets,
    Profile,
}

/// What is left out does not narrow the list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Search {
    /// Part of a merchant, description or note; or an amount, if it is written with its cents.
    pub text: String,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub account: Option<AccountId>,
    pub category: Option<CategoryId>,
    pub context: Option<Context>,
    /// Counts from zero. One beyond the end gives the last.
    pub page: u32,
}

/// A section's data, with what any form needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub today: Date,
    pub profile: ProfileTerms,
    pub accounts: Vec<Account>,
    pub categories: Vec<NamedCategory>,
    pub listed: Listed,
}

impl Sheet {
    pub fn account(&self, id: &AccountId) -> Option<&Account> {
        self.accounts.iter().find(|account| account.id == *id)
    }

    pub fn category_name(&self, id: &CategoryId) -> String {
        let known = self.categories.iter().find(|category| category.id == *id);
        known.map_or_else(|| id.to_string(), |category| category.name.clone())
    }
}

/// Only what the section shows is filled in. One type serves every page, which keeps the wasm small.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    /// One for each account, in the same order.
    pub standings: Vec<Standing>,
    pub found: Found,
    /// How many transactions wait for review.
    pub unsorted_count: u32,
    /// The most frequent of them.
    pub unsorted: Vec<Unsorted>,
    /// How many lines each category in use has.
    pub usage: Vec<(CategoryId, u32)>,
    pub rules: Vec<Rule>,
    pub goals: Vec<Goal>,
    pub loans: Vec<Loan>,
    pub budgets: Vec<BudgetUse>,
    pub rates: Vec<Rate>,
    /// Loan applications have a PIN to be authorised with.
    pub has_pin: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NamedCategory {
    pub id: CategoryId,
    pub name: String,
    pub kind: Kind,
    pub is_own: bool,
}

/// How an account stands today.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// `None` while nobody has stated one.
    pub balance: Option<Money>,
    /// The day of the figure that the balance rests on.
    pub stated_on: Option<Date>,
    pub is_empty: bool,
}

/// One page of a search, newest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub rows: Vec<Row>,
    /// The whole transactions that the rows are lines of.
    pub transactions: Vec<Transaction>,
    /// How many lines match, on any page.
    pub count: u32,
    pub page: u32,
}

/// Names the uncategorised transactions of one merchant that go one way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MerchantGroup {
    pub merchant_key: String,
    pub is_in: bool,
    pub currency: Currency,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsorted {
    pub group: MerchantGroup,
    pub merchant: String,
    /// The bank's words for one of them.
    pub example: String,
    pub latest: Date,
    pub count: u32,
    pub total: Money,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BudgetUse {
    pub context: Context,
    pub category: CategoryId,
    pub monthly: Money,
    pub revision: i64,
    /// So far this month.
    pub spent: Money,
}

/// Something that the person does to the books. A `revision` is the one that they were looking at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    AddAccount {
        account: NewAccount,
        balance: Option<StatedBalance>,
    },
    UpdateAccount(Account),
    StateBalance {
        account: AccountId,
        balance: StatedBalance,
    },
    DeleteAccount(AccountId),
    /// With no account it is in cash, and a cash account is opened if there is none.
    AddTransaction {
        account: Option<AccountId>,
        terms: TransactionTerms,
    },
    UpdateTransaction {
        id: TransactionId,
        revision: i64,
        terms: TransactionTerms,
    },
    DeleteTransaction {
        id: TransactionId,
        revision: i64,
    },
    SortGroup {
        group: MerchantGroup,
        category: CategoryId,
        /// Also keeps the merchant's name as a rule.
        remember: bool,
    },
    AddCategory {
        name: String,
        kind: Kind,
    },
    RenameCategory {
        id: CategoryId,
        name: String,
    },
    /// Its lines and rules pass to `heir`.
    DeleteCategory {
        id: CategoryId,
        heir: CategoryId,
    },
    /// Replaces any rule with the same pattern.
    SetRule {
        rule: Rule,
        /// Also sorts the transactions that are already stored.
        apply: bool,
    },
    DeleteRule(String),
    AddGoal(GoalTerms),
    UpdateGoal(Goal),
    DeleteGoal(GoalId),
    AddLoan {
        context: Context,
        terms: Debt,
    },
    UpdateLoan(Loan),
    DeleteLoan(String),
    /// An amount of zero lifts the budget.
    SetBudget {
        context: Context,
        category: CategoryId,
        monthly: Money,
        revision: i64,
    },
    UpdateProfile(ProfileTerms),
    SetPin(Pin),
    SetRate(Rate),
    DeleteRate {
        currency: Currency,
        date: Date,
    },
}

/// What came of an [`Edit`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edited {
    /// How many transactions it gave a category to, if it was of the sort that sorts many.
    pub sorted: Option<usize>,
}
