//! Paying every debt from one monthly budget. Each gets its own payment, and the rest goes to one at a time.

use std::cmp::Reverse;

use crate::{Decimal, Money, domain::records::Debt, keyed_enum, labels, limits};

keyed_enum! {
    pub enum Strategy {
        HighestRate = "highest_rate",
        SmallestBalance = "smallest_balance",
    }
}

labels!(pub Strategy::label {
    HighestRate: "Tasa más alta primero", "Highest rate first";
    SmallestBalance: "Saldo más chico primero", "Smallest balance first";
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Payoff {
    /// Interest, VAT and prepayment fees.
    pub cost: Money,
    /// Each debt's name with the month in which it ends, in the order that spare money goes to them.
    pub order: Vec<(String, u32)>,
    /// All that is owed today, and after each month.
    pub balances: Vec<Money>,
}

impl Payoff {
    pub fn months(&self) -> u32 {
        self.order.iter().map(|&(_, month)| month).max().unwrap_or(0)
    }
}

/// `None` where the budget is short of the payments, or does not end the debts within our horizon.
pub fn pay_off(debts: &[Debt], budget: Money, strategy: Strategy) -> Option<Payoff> {
    let mut debts: Vec<_> = debts.iter().map(|debt| (debt.clone(), 0)).collect();
    match strategy {
        Strategy::HighestRate => debts.sort_by_key(|(debt, _)| {
            Reverse(debt.annual_rate_pct.saturating_mul(debt.vat_pct.saturating_add(Decimal::ONE_HUNDRED)))
        }),
        Strategy::SmallestBalance => debts.sort_by_key(|(debt, _)| debt.balance),
    }
    let (mut cost, mut balances) = (Money::ZERO, Vec::new());
    for month in 1..=limits::HORIZON_MONTHS + 1 {
        let owed: Money = debts.iter().map(|(debt, _)| debt.balance).sum();
        balances.push(owed);
        if !owed.is_positive() {
            let order = debts.into_iter().map(|(debt, ends)| (debt.name, ends)).collect();
            return Some(Payoff { cost, order, balances });
        }
        let mut spare = budget;
        for (debt, ends) in debts.iter_mut().filter(|(debt, _)| debt.balance.is_positive()) {
            let (interest, vat) = debt.charges(debt.balance, debt.annual_rate_pct);
            let paid = debt.payment.min(debt.balance + interest + vat);
            debt.balance += interest + vat - paid;
            cost += interest + vat;
            spare -= paid;
            *ends = month;
        }
        if spare.is_negative() {
            return None;
        }
        for (debt, _) in &mut debts {
            // The fee comes out of the budget too.
            let with_fee = Decimal::ONE + debt.prepayment_fee_pct / Decimal::ONE_HUNDRED;
            let extra = spare.over(with_fee)?.min(debt.balance);
            let fee = debt.fee_on(extra).min(spare - extra);
            debt.balance -= extra;
            cost += fee;
            spare -= extra + fee;
        }
    }
    None
}
