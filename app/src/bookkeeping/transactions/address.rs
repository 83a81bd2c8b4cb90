//! What the page shows is in its address, so that Back, reload and a link all work.

use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
    params::ParamsMap,
};
use lienzo_shared::{
    api::{
        bookkeeping::Search,
        pages::{Filters, PageTopic},
    },
    domain::{
        books::{AccountId, CategoryId},
        calendar::parse_iso,
    },
};

pub const PATH: &str = "/transactions";
/// The names of the filters, in the address and in their form alike.
pub const FILTERS: [&str; 8] = ["text", "from", "to", "account", "category", "context", "tag", "payee"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    All,
    Queue,
    Payees,
    SortAgain,
}

#[derive(Clone, Copy)]
pub struct Address {
    query: Memo<ParamsMap>,
    navigate: Callback<(String, bool)>,
}

pub fn link(parameters: &[(&str, String)]) -> String {
    let mut query = ParamsMap::new();
    for (name, value) in parameters.iter().filter(|(_, value)| !value.is_empty()) {
        query.insert(name.to_string(), leptos_router::location::Url::escape(value));
    }
    format!("{PATH}{}", query.to_query_string())
}

impl Address {
    pub fn of_page() -> Self {
        let navigate = use_navigate();
        let navigate = Callback::new(move |(to, replace): (String, bool)| {
            navigate(&to, NavigateOptions { replace, scroll: false, ..NavigateOptions::default() });
        });
        Self { query: use_query_map(), navigate }
    }

    /// Empty where the address does not have it.
    pub fn get(self, name: &str) -> String {
        self.query.read().get(name).unwrap_or_default()
    }

    pub fn tab(self) -> Tab {
        let tabs = [("review", Tab::Queue), ("payees", Tab::Payees), ("again", Tab::SortAgain)];
        tabs.into_iter().find(|(name, _)| !self.get(name).is_empty()).map_or(Tab::All, |(_, tab)| tab)
    }

    /// A date that is half typed does not narrow anything yet.
    pub fn filters(self) -> Filters {
        let id = |name| Some(self.get(name)).filter(|id| !id.is_empty());
        let mut filters = Filters::from(Search {
            text: self.get("text"),
            from: parse_iso(&self.get("from")).ok(),
            to: parse_iso(&self.get("to")).ok(),
            account: id("account").map(AccountId),
            category: id("category").map(CategoryId),
            context: self.get("context").parse().ok(),
            page: self.get("page").parse::<u32>().map_or(0, |page| page.saturating_sub(1)),
        });
        (filters.tag, filters.payee) = (self.get("tag"), self.get("payee"));
        filters
    }

    pub fn is_narrowed(self) -> bool {
        FILTERS.iter().any(|name| !self.get(name).is_empty())
    }

    pub fn topic(self) -> PageTopic {
        match self.tab() {
            Tab::All => PageTopic::Transactions(self.filters()),
            Tab::Queue => PageTopic::Queue,
            Tab::Payees => PageTopic::Payees(self.get("text")),
            Tab::SortAgain => PageTopic::SortAgain,
        }
    }

    /// `replace` leaves no step for Back to return to.
    pub fn go(self, parameters: &[(&str, String)], replace: bool) {
        self.navigate.try_run((link(parameters), replace));
    }

    /// Counting from zero.
    pub fn turn_to(self, page: u32) {
        let mut parameters = untrack(|| FILTERS.map(|name| (name, self.get(name)))).to_vec();
        parameters.extend((page > 0).then(|| ("page", (page + 1).to_string())));
        self.go(&parameters, false);
    }
}
