//! One line of an app's export, and what it says.

use std::collections::HashMap;

use lienzo_shared::{Currency, Money, domain::books::AccountType};

use crate::{Reason, cells, grid::Record, table::body::Body};

/// A line, whose cells are asked for by the words of their headings.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub body: &'a Body<'a>,
    pub columns: &'a HashMap<String, usize>,
    pub record: Record<'a>,
}

impl<'a> Line<'a> {
    pub fn text(self, heading: &str) -> &'a str {
        self.columns.get(heading).map_or("", |&column| self.record.value(column))
    }

    /// Whether a cell has these words, in any letter case.
    pub fn is(self, heading: &str, words: &[&str]) -> bool {
        words.contains(&cells::words(self.text(heading)).as_str())
    }

    pub fn figure(self, heading: &str) -> Result<Option<Money>, Reason> {
        let Some(&column) = self.columns.get(heading) else { return Ok(None) };
        Ok(self.body.figure_in(self.record, column)?.map(|amount| amount.value))
    }

    pub fn amount(self, heading: &str) -> Result<Money, Reason> {
        self.figure(heading)?.ok_or(Reason::NoAmount)
    }

    pub fn currency(self, heading: &str) -> Option<Currency> {
        self.text(heading).to_uppercase().parse().ok()
    }

    pub fn bad_sign(self, heading: &str) -> Reason {
        Reason::BadSign(self.text(heading).into())
    }
}

/// What a line does to one account.
#[derive(Clone, Default)]
pub struct Movement<'a> {
    /// Empty where the file is of one account.
    pub account: &'a str,
    pub account_type: Option<AccountType>,
    pub currency: Option<Currency>,
    pub amount: Money,
    pub fee: Money,
    pub payee: &'a str,
    /// The bank's wording, where the app kept it.
    pub description: &'a str,
    pub category: &'a str,
    pub note: &'a str,
    /// Separated by commas.
    pub tags: &'a str,
    pub id: &'a str,
    pub is_opening: bool,
    pub split: Option<Split<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Split<'a> {
    /// The line above the parts, which only repeats their total.
    Whole,
    /// Part `number` of a split, counting from one.
    Part { number: u32 },
    /// One of the lines in a row that share this key, if there are several.
    Group(&'a str),
}

impl Split<'_> {
    /// Whether it is of the same split as the line before it.
    pub fn follows(self, last: Self) -> bool {
        match (last, self) {
            (Self::Whole, Self::Part { .. }) => true,
            (Self::Part { number: last }, Self::Part { number }) => last.checked_add(1) == Some(number),
            (Self::Group(last), Self::Group(key)) => last == key,
            _ => false,
        }
    }
}
