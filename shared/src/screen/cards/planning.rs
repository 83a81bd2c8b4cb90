//! Props of the cards that look ahead: budgets and the forecast.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Series, Status};
use crate::{
    Date, Decimal, Lang,
    domain::{calendar::day_label, color::Color},
    text::figure::Figure,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Budgets {
    /// All of them together.
    pub total: BudgetUse,
    /// The most used first.
    pub budgets: Vec<BudgetUse>,
    /// How much of the period has passed, while it is still running: the pace to keep.
    pub elapsed_pct: Option<Decimal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BudgetUse {
    pub name: String,
    pub color: Color,
    pub spent: Figure,
    pub limit: Figure,
    /// Negative once the limit is passed.
    pub remaining: Figure,
    /// A percentage, which may pass one hundred.
    pub used: Figure,
    pub status: Status,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub lowest: Figure,
    pub lowest_on: Date,
    pub start: Figure,
    pub end: Figure,
    pub status: Status,
    /// The balance at the end of each day.
    pub series: Series,
    /// The largest payments and deposits expected, soonest first.
    pub upcoming: Vec<Expected>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub date: Date,
    /// Labelled with what it is. Money out is negative.
    pub amount: Figure,
}

impl AsText for Budgets {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::table(self.budgets.iter().chain([&self.total]).map(|it| {
            vec![it.name.clone(), it.spent.display(lang), it.limit.display(lang), it.status.label.clone()]
        }))
    }
}

impl AsText for Forecast {
    fn as_text(&self, lang: Lang) -> Plain {
        let on = |figure, date| Plain::row(figure, [day_label(date, lang)], lang);
        let balances = [
            Plain::row(&self.start, [], lang),
            on(&self.lowest, self.lowest_on),
            Plain::row(&self.end, [], lang),
        ];
        Plain::table(balances.into_iter().chain(self.upcoming.iter().map(|it| on(&it.amount, it.date))))
    }
}
