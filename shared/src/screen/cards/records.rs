//! Props of the cards that list things.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Status};
use crate::{
    Currency, Date, Lang, Money,
    domain::{
        books::{Context, GoalId, Kind, TransactionId},
        calendar::day_label,
        color::Color,
    },
    messages,
    text::figure::Figure,
};

messages! {
    rows_in_all(shown, count, total): "Movimientos: {shown} de {count}. En total: {total}.", "Transactions: {shown} of {count}. In all: {total}.";
}

/// One line of a transaction; a split transaction has several.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub id: TransactionId,
    pub revision: i64,
    pub date: Date,
    pub merchant: String,
    /// The bank's words, with account numbers masked.
    pub description: String,
    pub category: String,
    pub color: Color,
    pub account: String,
    pub context: Context,
    pub kind: Kind,
    pub amount: Money,
    pub currency: Currency,
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// How many match, shown or not.
    pub count: u32,
    /// Of all that match. Opening it lists them all.
    pub total: Figure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goals {
    pub goals: Vec<GoalProgress>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GoalProgress {
    pub id: GoalId,
    pub revision: i64,
    pub name: String,
    pub target_date: Option<Date>,
    pub saved: Figure,
    pub target: Figure,
    /// A percentage, which may pass one hundred.
    pub progress: Figure,
    pub remaining: Figure,
    /// What it needs each month to be on time.
    pub required_monthly: Figure,
    /// What the person really saves each month.
    pub actual_monthly: Figure,
    pub status: Status,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recurring {
    pub monthly_total: Figure,
    /// Soonest first.
    pub payments: Vec<RecurringPayment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecurringPayment {
    /// The latest charge, labelled with the merchant.
    pub amount: Figure,
    pub category: String,
    pub color: Color,
    /// "Mensual".
    pub cadence: String,
    pub next_date: Date,
    /// By what percentage a fixed price last went up; the label says when.
    pub price_rise: Option<Figure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Products {
    /// Best first within each category.
    pub products: Vec<Product>,
    /// Says that they are examples, not offers.
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Product {
    pub name: String,
    pub provider: String,
    /// Its terms in a few words, with no figures.
    pub terms: String,
    /// The same labels for every product: rate, fee, minimum, and what an amount would earn or cost.
    pub figures: Vec<Figure>,
    pub best: bool,
}

impl AsText for Rows {
    fn as_text(&self, lang: Lang) -> Plain {
        let cells = |row: &Row| {
            vec![
                format!("{}  {}", row.date, row.merchant),
                row.category.clone(),
                row.amount.display(row.currency, lang),
            ]
        };
        let whole = rows_in_all(lang, self.rows.len(), self.count, self.total.display(lang));
        Plain::table(self.rows.iter().map(cells)).saying([whole])
    }
}

impl AsText for Goals {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::table(self.goals.iter().flat_map(|goal| {
            let figures =
                [&goal.progress, &goal.saved, &goal.target, &goal.required_monthly, &goal.actual_monthly];
            [vec![goal.name.clone(), goal.status.label.clone()]]
                .into_iter()
                .chain(Plain::figures(figures, lang).cells)
        }))
    }
}

impl AsText for Recurring {
    fn as_text(&self, lang: Lang) -> Plain {
        let payments = self.payments.iter().map(|payment| {
            Plain::row(&payment.amount, [payment.cadence.clone(), day_label(payment.next_date, lang)], lang)
        });
        Plain::table(payments.chain([Plain::row(&self.monthly_total, [], lang)]))
    }
}

impl AsText for Products {
    fn as_text(&self, lang: Lang) -> Plain {
        let line = |first: &str, cell: &dyn Fn(&Figure) -> String, figures: &[Figure]| {
            [first.to_owned()].into_iter().chain(figures.iter().map(cell)).collect()
        };
        let header =
            self.products.first().map(|first| line("", &|figure| figure.label.clone(), &first.figures));
        let products =
            self.products.iter().map(|it| line(&it.name, &|figure| figure.display(lang), &it.figures));
        Plain::table(header.into_iter().chain(products)).saying([self.note.clone()])
    }
}
