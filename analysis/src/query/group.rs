//! One group of a query's result, and how the ledger's keys lead to it.

use lienzo_ledger::query::{selection::Selection, tally::Key};
use lienzo_shared::domain::tags::tags_in;
use lienzo_shared::{
    Date, Period,
    domain::{
        books::{AccountId, CategoryId, Context},
        calendar::add_months,
    },
    query::{Grouping, Weekday},
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Group {
    Category(CategoryId),
    /// The key that its lines are summed under.
    Merchant(String),
    Account(AccountId),
    Context(Context),
    Tag(String),
    /// A whole day, week, quincena, month, quarter or year, even where the query covers only part of it.
    Days(Period),
    Weekday(Weekday),
}

impl Group {
    /// The part of the selection that is in this group.
    pub fn narrow(&self, all: Selection) -> Selection {
        match self.clone() {
            Self::Category(id) => Selection { categories: vec![id], ..all },
            Self::Merchant(key) => Selection { merchant_keys: vec![key], ..all },
            Self::Account(id) => Selection { accounts: vec![id], ..all },
            Self::Context(context) => Selection { context: Some(context), ..all },
            Self::Tag(tag) => Selection { tags: [all.tags.clone(), vec![tag]].concat(), ..all },
            // Where the two do not meet, it ends before it starts and selects nothing.
            Self::Days(days) => {
                all.during(Period::new(days.from.max(all.period.from), days.to.min(all.period.to)))
            }
            Self::Weekday(day) => Selection { weekdays: vec![day.civil()], ..all },
        }
    }

    /// The same month, quincena, quarter or year, some years away. Days and weeks have no such twin.
    pub(super) fn years_away(&self, by: Grouping, years: i64) -> Self {
        match self {
            Self::Days(days) if !matches!(by, Grouping::Day | Grouping::Week) => {
                Self::Days(by.around(add_months(days.from, 12 * years)).unwrap_or(*days))
            }
            other => other.clone(),
        }
    }
}

/// What the ledger sums by for one of these groupings.
pub(super) fn key_for(by: Grouping, all: &[Grouping]) -> Key {
    use Grouping::*;
    match by {
        Category => Key::Category,
        Merchant => Key::Merchant,
        Account => Key::Account,
        Context => Key::Context,
        Tag => Key::Note,
        _ if all.iter().any(|by| matches!(by, Day | Weekday | Week | Quincena)) => Key::Day,
        _ => Key::Month,
    }
}

/// The groups that the lines under a key count in: one, except by tag.
pub(super) fn groups_of(by: Grouping, key: &str) -> Vec<Group> {
    let date = || key.parse::<Date>().or_else(|_| format!("{key}-01").parse()).ok();
    let only = match by {
        Grouping::Tag => return tags_in(key).into_iter().map(Group::Tag).collect(),
        Grouping::Category => Some(Group::Category(key.into())),
        Grouping::Merchant => Some(Group::Merchant(key.into())),
        Grouping::Account => Some(Group::Account(key.into())),
        Grouping::Context => key.parse().ok().map(Group::Context),
        Grouping::Weekday => date().map(|date| Group::Weekday(Weekday::of(date))),
        _ => date().and_then(|date| by.around(date)).map(Group::Days),
    };
    Vec::from_iter(only)
}
