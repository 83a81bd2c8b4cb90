//! Props of the cards that lead with a figure.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Series, Status};
use crate::{
    Lang,
    domain::books::{AccountId, AccountType},
    text::{Tone, figure::Figure},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kpi {
    #[serde(flatten)]
    pub figure: Figure,
    pub change: Option<Change>,
    /// A few lesser figures from the same result.
    pub details: Vec<Figure>,
}

/// How a figure moved. The percentage is signed, and its label says against what: "vs. julio de 2026".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub percent: Figure,
    pub tone: Tone,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Balances {
    /// What the person has, less what they owe.
    pub total: Figure,
    /// Its parts, such as liquid money and debt.
    pub details: Vec<Figure>,
    pub accounts: Vec<AccountBalance>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AccountBalance {
    pub id: AccountId,
    pub account_type: AccountType,
    /// Labelled with the account's name. With no value, the balance is unknown and the card asks for it.
    pub balance: Figure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CashFlow {
    pub income: Figure,
    pub expenses: Figure,
    pub net: Figure,
    /// Income and expenses over the period, as bars.
    pub series: Series,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EmergencyFund {
    pub months_covered: Figure,
    pub target_months: Figure,
    /// A percentage, which may pass one hundred.
    pub progress: Figure,
    pub liquid_assets: Figure,
    pub monthly_expenses: Figure,
    pub target_amount: Figure,
    pub gap: Figure,
    pub status: Status,
}

/// Profit is before the owner's draw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Business {
    pub revenue: Figure,
    pub costs: Figure,
    pub profit: Figure,
    pub margin: Figure,
    pub owner_draw: Figure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// Out of one hundred.
    pub score: Figure,
    pub status: Status,
    pub parts: Vec<HealthPart>,
    /// Says that the score is a guide.
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HealthPart {
    /// Out of one hundred, labelled with the part's name. With no value, the part could not be measured.
    pub score: Figure,
    pub weight_pct: u8,
    /// What was measured: a savings rate, months covered.
    pub measure: Figure,
}

impl AsText for Kpi {
    fn as_text(&self, lang: Lang) -> Plain {
        let change = self.change.iter().map(|change| &change.percent);
        Plain::figures([&self.figure].into_iter().chain(change).chain(&self.details), lang)
    }
}

impl AsText for Balances {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::figures(self.accounts.iter().map(|account| &account.balance).chain([&self.total]), lang)
    }
}

impl AsText for CashFlow {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::figures([&self.income, &self.expenses, &self.net], lang)
    }
}

impl AsText for EmergencyFund {
    fn as_text(&self, lang: Lang) -> Plain {
        let Self { months_covered, target_months, liquid_assets, monthly_expenses, gap, .. } = self;
        Plain::figures([months_covered, target_months, liquid_assets, monthly_expenses, gap], lang)
    }
}

impl AsText for Business {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::figures([&self.revenue, &self.costs, &self.profit, &self.margin, &self.owner_draw], lang)
    }
}

impl AsText for Health {
    fn as_text(&self, lang: Lang) -> Plain {
        let whole = Plain::row(&self.score, [self.status.label.clone()], lang);
        let parts =
            self.parts.iter().map(|part| Plain::row(&part.score, [format!("{}%", part.weight_pct)], lang));
        Plain::table([whole].into_iter().chain(parts)).saying([self.note.clone()])
    }
}
