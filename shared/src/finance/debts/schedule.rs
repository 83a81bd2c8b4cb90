//! A loan month by month, until it is paid.

use serde::{Deserialize, Serialize};

use super::Rates;
use crate::{Money, domain::records::Debt, keyed_enum, labels, limits};

keyed_enum! {
    /// Why a loan has no schedule.
    pub enum Unpayable {
        BelowInterest = "below_interest",
        TooLong = "too_long",
    }
}

labels!(pub Unpayable::label {
    BelowInterest: "El pago no cubre los intereses, así que la deuda nunca baja.",
        "The payment does not cover the interest, so the debt never falls.";
    TooLong: "Con ese pago tardaría más de cincuenta años.", "At that payment it would take over fifty years.";
});

/// One month. The payment is its interest, VAT and principal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instalment {
    pub month: u32,
    pub payment: Money,
    pub interest: Money,
    pub vat: Money,
    pub principal: Money,
    /// Prepaid after the payment.
    pub extra: Money,
    /// What is owed afterwards.
    pub balance: Money,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub opening: Money,
    /// The usual payment; the last one clears what is left.
    pub payment: Money,
    pub rows: Vec<Instalment>,
}

impl Schedule {
    pub fn months(&self) -> u32 {
        self.rows.last().map_or(0, |row| row.month)
    }

    pub fn total(&self, part: fn(&Instalment) -> Money) -> Money {
        self.rows.iter().map(part).sum()
    }

    /// All the interest, with its VAT.
    pub fn interest(&self) -> Money {
        self.total(|row| row.interest + row.vat)
    }

    pub fn balance_after(&self, months: u32) -> Money {
        match months.checked_sub(1) {
            None => self.opening,
            Some(index) => self.rows.get(index as usize).map_or(Money::ZERO, |row| row.balance),
        }
    }
}

impl Debt {
    pub fn schedule(&self, rates: &Rates) -> Result<Schedule, Unpayable> {
        self.amortize(rates, Money::ZERO, None)
    }

    /// The next month's interest, with its VAT.
    pub fn interest_due(&self, rates: &Rates) -> Money {
        let (interest, vat) = self.charges(self.balance, rates.in_month(self, 1));
        interest + vat
    }

    /// The least payment that clears it within so many months.
    pub fn least_payment(&self, rates: &Rates, months: u32) -> Money {
        let works = |minor: i64| {
            let tried = Self { payment: Money::from_minor(minor), ..self.clone() };
            tried.schedule(rates).is_ok_and(|schedule| schedule.months() <= months)
        };
        let (mut short, mut step) = (self.interest_due(rates).minor(), 1);
        if months < limits::HORIZON_MONTHS {
            step = (self.balance.minor() / i64::from(months.max(1))).max(1);
        }
        while !works(short + step) && step < limits::AMOUNT_MINOR {
            (short, step) = (short + step, step * 2);
        }
        let mut enough = short + step;
        while enough - short > 1 {
            let middle = i64::midpoint(short, enough);
            if works(middle) { enough = middle } else { short = middle }
        }
        Money::from_minor(enough)
    }

    /// With `extra` prepaid after each payment. The payment of `last_month` clears whatever is left.
    pub(super) fn amortize(
        &self,
        rates: &Rates,
        extra: Money,
        last_month: Option<u32>,
    ) -> Result<Schedule, Unpayable> {
        let (mut balance, mut rows) = (self.balance, Vec::new());
        for month in 1.. {
            if !balance.is_positive() {
                break;
            }
            if month > limits::HORIZON_MONTHS {
                return Err(Unpayable::TooLong);
            }
            let (interest, vat) = self.charges(balance, rates.in_month(self, month));
            let available = self.payment - interest - vat;
            let principal = match last_month {
                Some(last) if last == month => balance,
                None if !available.is_positive() => return Err(Unpayable::BelowInterest),
                _ => available.clamp(Money::ZERO, balance),
            };
            let extra = extra.min(balance - principal);
            balance -= principal + extra;
            let payment = principal + interest + vat;
            rows.push(Instalment { month, payment, interest, vat, principal, extra, balance });
        }
        Ok(Schedule { opening: self.balance, payment: self.payment, rows })
    }
}
