//! Which loan to start with. What a prepayment saves on one loan cannot tell, since each would take another amount
//! of money. So whole plans that spend the same are compared, one starting with each loan.

use std::cmp::Reverse;

use super::{Mode, Prepayment, Ranked, Saving, Unpayable};
use crate::{Decimal, Money, domain::records::Debt, limits};

/// A loan as the first to get the money.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Start<'a> {
    pub loan: Ranked<'a>,
    /// `None` for a loan with no schedule, which is in no plan.
    pub plan: Option<WholePlan<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WholePlan<'a> {
    /// Interest, VAT and fees, over all the loans.
    pub cost: Money,
    /// Against prepaying nothing.
    pub saving: Money,
    /// What is left of a single sum once the first loan is cleared, and the loan that gets it next.
    pub left_over: Option<(Money, &'a Debt)>,
}

impl Prepayment {
    /// The recommended start first: a debt whose payment does not cover its interest, or else the plan that costs least.
    pub fn starts<'a>(&self, ranked: &[Ranked<'a>]) -> Vec<Start<'a>> {
        let mut payable: Vec<_> =
            ranked.iter().filter_map(|it| Some((it.debt, it.outcome.as_ref().ok()?))).collect();
        payable.sort_by_key(|(debt, _)| Reverse(self.dearness(debt)));
        let untouched: Money = payable.iter().map(|(_, saving)| saving.before.interest()).sum();
        let start = |loan: &Ranked<'a>| {
            let plan = payable.iter().position(|(debt, _)| std::ptr::eq(*debt, loan.debt)).map(|first| {
                let mut order = payable.clone();
                order[..=first].rotate_right(1);
                let (saving, left_over) = match self.mode {
                    Mode::ExtraMonthly => (untouched - self.monthly_cost(&order), None),
                    Mode::ReduceTerm | Mode::ReducePayment => self.single_saving(&order),
                };
                WholePlan { cost: untouched - saving, saving, left_over }
            });
            Start { loan: loan.clone(), plan }
        };
        let mut starts: Vec<_> = ranked.iter().map(start).collect();
        starts.sort_by_key(|start| {
            let grows = start.loan.outcome == Err(Unpayable::BelowInterest);
            let dearness = self.dearness(start.loan.debt);
            Reverse((grows.then_some(dearness), start.plan.map(|plan| plan.saving), dearness))
        });
        starts
    }

    fn dearness(&self, debt: &Debt) -> Decimal {
        self.rates.in_month(debt, 1).saturating_mul(debt.vat_pct.saturating_add(Decimal::ONE_HUNDRED))
    }

    fn single_saving<'a>(&self, order: &[(&'a Debt, &Saving)]) -> (Money, Option<(Money, &'a Debt)>) {
        let (mut saving, mut rest, mut left_over) = (Money::ZERO, self.amount, None);
        for (place, &(debt, alone)) in order.iter().enumerate() {
            if !rest.is_positive() {
                break;
            }
            left_over = left_over.or((place > 0).then_some((rest, debt)));
            saving += match rest >= alone.prepaid {
                true => alone.net,
                false => Self { amount: rest, ..self.clone() }.on(debt).map_or(Money::ZERO, |it| it.net),
            };
            rest -= alone.prepaid;
        }
        (saving, left_over)
    }

    /// Each month spends the extra and every loan's payment. What those no longer take goes to the first that is owed.
    fn monthly_cost(&self, order: &[(&Debt, &Saving)]) -> Money {
        let budget = self.amount + order.iter().map(|(debt, _)| debt.payment).sum();
        let mut loans: Vec<_> = order.iter().map(|&(debt, _)| (debt, debt.balance, Money::ZERO)).collect();
        let mut cost = Money::ZERO;
        for month in 1..=limits::HORIZON_MONTHS {
            if loans.iter().all(|(_, owed, _)| !owed.is_positive()) {
                break;
            }
            let mut spare = budget;
            for (debt, owed, _) in loans.iter_mut().filter(|(_, owed, _)| owed.is_positive()) {
                let (interest, vat) = debt.charges(*owed, self.rates.in_month(debt, month));
                let paid = debt.payment.min(*owed + interest + vat);
                *owed += interest + vat - paid;
                cost += interest + vat;
                spare -= paid;
            }
            for (_, owed, prepaid) in &mut loans {
                let extra = spare.min(*owed);
                *owed -= extra;
                *prepaid += extra;
                spare -= extra;
            }
        }
        cost + loans.iter().map(|&(debt, _, prepaid)| debt.fee_on(prepaid)).sum()
    }
}
