//! What paying ahead saves. Before and after come from the same curve.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Rates, Schedule, Unpayable, yields};
use crate::{Decimal, Money, domain::records::Debt, keyed_enum, labels};

keyed_enum! {
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Mode {
        #[default]
        ReduceTerm = "reduce_term",
        ReducePayment = "reduce_payment",
        ExtraMonthly = "extra_monthly",
    }
}

labels!(pub Mode::label {
    ReduceTerm: "Menos plazo", "Shorter term";
    ReducePayment: "Menor pago", "Lower payment";
    ExtraMonthly: "Cada mes", "Every month";
});

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Prepayment {
    pub amount: Money,
    pub mode: Mode,
    pub rates: Rates,
}

/// A prepayment's effect on one loan.
#[derive(Debug, Clone, PartialEq)]
pub struct Saving {
    pub before: Schedule,
    pub after: Schedule,
    /// All that was paid ahead, which is never more than the balance.
    pub prepaid: Money,
    pub fee: Money,
    pub net: Money,
    /// The effective yearly rate at which the payments avoided are worth what was prepaid, with its fee.
    pub yearly_return_pct: Option<Decimal>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ranked<'a> {
    pub debt: &'a Debt,
    pub outcome: Result<Saving, Unpayable>,
}

impl Prepayment {
    pub fn on(&self, debt: &Debt) -> Result<Saving, Unpayable> {
        let before = debt.schedule(&self.rates)?;
        let (today, monthly) = match self.mode {
            Mode::ExtraMonthly => (Money::ZERO, self.amount),
            _ => (self.amount.min(debt.balance), Money::ZERO),
        };
        let balance = debt.balance - today;
        let payment = match self.mode {
            _ if !balance.is_positive() => Money::ZERO,
            Mode::ReducePayment => Money::round(
                debt.payment.decimal().saturating_mul(balance.decimal()) / debt.balance.decimal(),
            ),
            _ => debt.payment,
        };
        let after = Debt { balance, payment, ..debt.clone() }.amortize(
            &self.rates,
            monthly,
            Some(before.months()),
        )?;
        let prepaid = today + after.total(|row| row.extra);
        let fee = debt.fee_on(prepaid);

        let with_fee = |amount| amount + debt.fee_on(amount);
        let paid_after = |index| {
            after
                .rows
                .get(index)
                .map_or(Money::ZERO, |row: &super::Instalment| row.payment + with_fee(row.extra))
        };
        let avoided = before.rows.iter().enumerate().map(|(index, row)| row.payment - paid_after(index));
        let flows: Vec<_> = [-with_fee(today)].into_iter().chain(avoided).collect();
        let net = before.interest() - after.interest() - fee;
        Ok(Saving { yearly_return_pct: yields::yearly_return_pct(&flows), before, after, prepaid, fee, net })
    }

    /// The whole amount tried on each loan: the largest net saving first, and those with an error last.
    pub fn rank<'a>(&self, debts: &'a [Debt]) -> Vec<Ranked<'a>> {
        let mut ranked: Vec<_> = debts.iter().map(|debt| Ranked { debt, outcome: self.on(debt) }).collect();
        ranked.sort_by_key(|it| Reverse(it.outcome.as_ref().ok().map(|it| (it.net, it.yearly_return_pct))));
        ranked
    }
}
