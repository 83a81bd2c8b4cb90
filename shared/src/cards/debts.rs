//! Props of the cards about debts.

use serde::{Deserialize, Serialize};

use crate::{
    Currency, Date, Decimal, Lang, Money,
    calendar::add_months,
    debts::{Debt, Instalment, Prepayment, Ranked, Verdict},
    figure::Figure,
};

/// A curve has about this many points at most, however long the loan.
const CURVE_POINTS: u32 = 48;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Amortization {
    /// All that is still to pay in interest, with its VAT.
    pub interest: Figure,
    /// The balance, rate, payment and term.
    pub terms: Vec<Figure>,
    pub currency: Currency,
    /// The first payment is a month after this.
    pub today: Date,
    pub rows: Vec<Instalment>,
}

impl Amortization {
    pub fn due(&self, row: &Instalment) -> Date {
        add_months(self.today, row.month.into())
    }

    /// In the order of [`crate::debts::words::schedule_columns`], after the number and the month.
    pub fn amounts(row: &Instalment) -> [Money; 5] {
        [row.payment, row.interest, row.vat, row.principal, row.balance]
    }
}

/// All that the card needs to work out any prepayment by itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Simulator {
    pub debts: Vec<Debt>,
    pub prepayment: Prepayment,
    /// As an effective yearly rate. There is none for books in another currency than pesos.
    pub cetes_pct: Option<Decimal>,
    pub currency: Currency,
    pub today: Date,
}

impl Simulator {
    pub fn run(&self, lang: Lang) -> (Vec<Ranked<'_>>, Verdict) {
        let ranked = self.prepayment.rank(&self.debts);
        let verdict = Verdict::of(&self.prepayment, &ranked, self.cetes_pct, self.currency, lang);
        (ranked, verdict)
    }
}

/// The months at which a balance is drawn: evenly spaced, from today until it is paid.
pub fn curve_months(term: u32) -> impl Iterator<Item = u32> {
    let step = term.div_ceil(CURVE_POINTS).max(1);
    (0..=term.div_ceil(step)).map(move |index| index * step)
}
