//! One statement on its way into one account.

use lienzo_shared::{
    Date, Period,
    api::importing::Corrections,
    domain::{
        books::ImportId,
        calendar::days_between,
        records::{Account, NewAccount, StatedBalance},
    },
};
use lienzo_statements::{CardTerms, Row, Statement};

use crate::{
    ingest::{Feed, duplicates::Matches},
    query::balances::{CardBill, Instalments},
};

/// A file whose first or last row is this near a month's edge is taken to reach it.
const EDGE_DAYS: i64 = 4;

pub(super) struct Part {
    pub id: ImportId,
    pub file: String,
    pub account: Account,
    pub statement: Statement,
    pub matches: Matches,
    pub corrections: Corrections,
}

impl Part {
    /// With each one's place in the statement.
    pub fn new_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.statement.rows.iter().enumerate().filter(|&(index, _)| !self.matches.is_duplicate[index])
    }

    /// All of its feed but the entries, which are made a batch at a time.
    pub fn feed(&self, today: Date) -> Feed {
        let Account { name, account_type, context, currency, .. } = self.account.clone();
        let closing = self.statement.closing;
        Feed {
            account: NewAccount { name, account_type, context, currency },
            origin: self.file.clone(),
            covers: self.covers(today),
            balance: closing.map(|closing| StatedBalance { date: closing.date, amount: closing.amount }),
            card_bill: self.statement.card.as_ref().map(card_bill),
            entries: Vec::new(),
        }
    }

    /// The printed period, or else the first row to the last.
    pub fn covers(&self, today: Date) -> Period {
        let statement = &self.statement;
        let to_edges = |Period { from, to }| {
            let near =
                |day: Date, edge: Date| if days_between(day, edge).abs() <= EDGE_DAYS { edge } else { day };
            Period::new(near(from, from.first_of_month()), near(to, to.last_of_month()).min(today.max(to)))
        };
        let printed = statement.period.map(|period| {
            statement.span().map_or(period, |span| Period::new(period.from, period.to.max(span.to)))
        });
        (printed.or(statement.span().map(to_edges)))
            .unwrap_or(Period::day(statement.closing.map_or(today, |closing| closing.date)))
    }
}

fn card_bill(terms: &CardTerms) -> CardBill {
    let plans = terms.plans.iter().filter(|plan| plan.interest_free);
    CardBill {
        cut_off: terms.cut_off,
        due_date: terms.due,
        payment: terms.to_avoid_interest,
        instalments: plans
            .map(|plan| Instalments {
                description: plan.description.clone(),
                monthly: plan.payment,
                remaining: plan.pending,
            })
            .collect(),
    }
}
