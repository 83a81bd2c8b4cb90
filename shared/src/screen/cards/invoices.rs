//! Props of the business's cards: invoices, who owes what, and taxes.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Status};
use crate::{
    Date, Lang,
    domain::{calendar::day_label, invoices::Uuid},
    screen::arithmetic::Term,
    text::figure::Figure,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Invoices {
    pub lead: Figure,
    pub details: Vec<Figure>,
    /// The latest first.
    pub invoices: Vec<InvoiceLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InvoiceLine {
    pub uuid: Uuid,
    pub date: Date,
    /// Labelled with the other party's name.
    pub amount: Figure,
    pub detail: String,
    pub status: Option<Status>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Aging {
    pub total: Figure,
    pub details: Vec<Figure>,
    /// By the age of the invoices, youngest first.
    pub ages: Vec<Figure>,
    /// Those who owe, or are owed, the most first.
    pub parties: Vec<Debtor>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Debtor {
    /// Labelled with their name.
    pub amount: Figure,
    pub detail: String,
    pub status: Option<Status>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaxEstimate {
    pub lead: Figure,
    /// When it falls due.
    pub status: Option<Status>,
    pub details: Vec<Figure>,
    pub worksheets: Vec<Worksheet>,
}

/// Arithmetic, read from the top. Each step ends in a result, from which the next goes on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    pub title: String,
    pub steps: Vec<(Vec<Term>, Figure)>,
}

impl AsText for Invoices {
    fn as_text(&self, lang: Lang) -> Plain {
        let line = |it: &InvoiceLine| {
            Plain::row(&it.amount, [day_label(it.date, lang), it.detail.clone(), label(&it.status)], lang)
        };
        let sums = [&self.lead].into_iter().chain(&self.details).map(|figure| Plain::row(figure, [], lang));
        Plain::table(self.invoices.iter().map(line).chain(sums))
    }
}

impl AsText for Aging {
    fn as_text(&self, lang: Lang) -> Plain {
        let line = |it: &Debtor| Plain::row(&it.amount, [it.detail.clone(), label(&it.status)], lang);
        let sums = [&self.total].into_iter().chain(&self.ages).chain(&self.details);
        Plain::table(self.parties.iter().map(line).chain(sums.map(|figure| Plain::row(figure, [], lang))))
    }
}

impl AsText for TaxEstimate {
    fn as_text(&self, lang: Lang) -> Plain {
        let signed =
            |sign: &str, figure: &Figure| vec![format!("{sign:>2} {}", figure.label), figure.display(lang)];
        let mut rows = Vec::new();
        for sheet in &self.worksheets {
            rows.push(vec![sheet.title.clone()]);
            for (terms, result) in &sheet.steps {
                rows.extend(terms.iter().map(|term| signed(term.operator.key(), &term.figure)));
                rows.push(signed("=", result));
            }
        }
        rows.push(Plain::row(&self.lead, [label(&self.status)], lang));
        Plain::table(rows.into_iter().chain(self.details.iter().map(|figure| Plain::row(figure, [], lang))))
    }
}

fn label(status: &Option<Status>) -> String {
    status.as_ref().map(|status| status.label.clone()).unwrap_or_default()
}
