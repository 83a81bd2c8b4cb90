//! What a model may see of a report at each access level.
//!
//! No match here has a wildcard, so a new card shape or a new kind of extra does not compile until it has a rule.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use lienzo_shared::{api::conversation::AccessLevel, messages, screen::cards::Body};
use serde_json::{Map, Value, json};

use super::{Extra, Report};

messages! {
    cut: "Se omite lo que revelaría un solo movimiento. Un plan sí se lo muestra a la persona.",
        "Whatever would give away a single transaction is left out. A plan still shows it to the person.";
}

impl Report {
    /// Forgets what a model at this level may not see. Single transactions go, and their count and sum stay.
    /// It says whether there was anything to forget.
    pub fn restrict_to(&mut self, level: AccessLevel) -> bool {
        let lists_rows =
            |extra: &Extra| matches!(extra, Extra::Transactions(_) | Extra::Invoices(_) | Extra::Items(_));
        let had_rows = self.extras.iter().any(|(_, extra)| lists_rows(extra));
        let shows_rows = match level {
            AccessLevel::Full => true,
            AccessLevel::Aggregates | AccessLevel::None => false,
        };
        self.bodies.retain_mut(|body| restrict_body(body, shows_rows));
        let mut is_cut = !shows_rows && !self.of_single_rows.is_empty();
        self.extras.retain_mut(|(key, extra)| match extra {
            _ if !shows_rows && self.of_single_rows.contains(key) => false,
            Extra::Transactions(_) | Extra::Invoices(_) => shows_rows,
            Extra::Groups(groups) => {
                let all = groups.len();
                groups.retain(|(_, is_single)| shows_rows || !is_single);
                is_cut |= groups.len() < all;
                true
            }
            Extra::Items(items) if !shows_rows => {
                is_cut |= items.iter().any(|(_, is_single)| *is_single);
                items.retain(|(_, is_single)| !is_single);
                items.iter_mut().for_each(|(item, _)| item["transactionIds"] = json!([]));
                true
            }
            Extra::Items(_) | Extra::Handle(_) | Extra::Records(_) | Extra::Aggregate(_) => true,
        });
        if is_cut {
            for key in &self.of_single_rows {
                self.figures.remove(*key);
                self.words.remove(key);
            }
            self.bodies.retain(|body| matches!(body, Body::Rows(list) if list.count != 1));
            self.details.clear();
            self.change = None;
            self.notice(cut(self.lang));
        }
        if let Some(summary) = self.summary_without_rows.take().filter(|_| !shows_rows) {
            self.word("summary", summary);
        }
        is_cut || had_rows && !shows_rows
    }

    /// The whole result at the level `none`: what it is about, and no figure or sentence.
    pub fn names_only(&self) -> Map<String, Value> {
        let about = [("status", json!(self.status())), ("currency", json!(self.currency))];
        let context = self.scope.context.map(|view| ("context", json!(view)));
        let extras = self.extras.iter().filter_map(|(key, extra)| match extra {
            Extra::Handle(value) => Some((*key, value.clone())),
            Extra::Records(records) => {
                Some((*key, records.iter().map(|record| record.identity.clone()).collect()))
            }
            Extra::Aggregate(_)
            | Extra::Groups(_)
            | Extra::Items(_)
            | Extra::Transactions(_)
            | Extra::Invoices(_) => None,
        });
        about.into_iter().chain(context).chain(extras).map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

/// Whether anything of the body is left for a model.
fn restrict_body(body: &mut Body, shows_rows: bool) -> bool {
    let rows = match body {
        // Its screens hold the free cash flow, the tries at the PIN and the account, which are the person's alone.
        Body::Application(_) => return false,
        Body::Invoices(_) => return shows_rows,
Body::Rows(rows) => Some(rows),
        Body::Change(change) => change.rows.as_mut(),
        Body::Kpi(_)
        | Body::Breakdown(_)
        | Body::Series(_)
        | Body::Balances(_)
        | Body::CashFlow(_)
        | Body::Business(_)
        | Body::EmergencyFund(_)
        | Body::Goals(_)
        | Body::Scenario(_)
        | Body::Recommendations(_)
        | Body::Simulator(_)
        | Body::Amortization(_)
        | Body::Health(_)
        | Body::Products(_)
        | Body::Recurring(_)
        | Body::Budgets(_)
        | Body::Forecast(_)
        | Body::Insight(_)
        | Body::Table(_)
        | Body::Flow(_)
        | Body::Calendar(_)
        | Body::NetWorth(_)
        // Where one of their entries is of a single transaction, the result says so, and the whole body goes.
        | Body::Briefing(_)
        | Body::Watches(_)
        | Body::Bills(_)
| Body::Aging(_)
| Body::Taxes(_)
        | Body::Contexts(_)
        | Body::Empty(_) => None,
    };
    if let Some(rows) = rows.filter(|_| !shows_rows) {
        rows.rows.clear();
    }
    true
}
