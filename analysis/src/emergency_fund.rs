//! The emergency fund: how many usual months of spending the liquid money would cover.

use lienzo_shared::{Decimal, Money, domain::books::ContextView};
use rust_decimal::RoundingStrategy;

use crate::{holdings::Holdings, months::UsualMonth};

const PERSON_MONTHS: u8 = 4;
const BUSINESS_MONTHS: u8 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fund {
    /// To one decimal, rounded down, so that a fund just short of its target does not read as having met it.
    pub months_covered: Decimal,
    pub target_months: Decimal,
    pub target: Money,
    /// What is missing from the target; never below zero.
    pub gap: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Complete,
    Building,
    /// It covers less than a month.
    Thin,
}

impl Fund {
    /// `None` where the liquid money is unknown or nothing is spent.
    pub fn of(holdings: &Holdings, usual: &UsualMonth) -> Option<Self> {
        let (held, spent) = (holdings.liquid()?, Some(usual.expenses()).filter(|spent| spent.is_positive())?);
        let months = (held.decimal() / spent.decimal()).round_dp_with_strategy(1, RoundingStrategy::ToZero);
        let target_months =
            Decimal::from(if usual.view == ContextView::Business { BUSINESS_MONTHS } else { PERSON_MONTHS });
        let target = spent.times(target_months);
        Some(Self {
            months_covered: months.max(Decimal::ZERO),
            target_months,
            target,
            gap: (target - held).max(Money::ZERO),
        })
    }

    pub fn standing(&self) -> Standing {
        match self.months_covered {
            months if months >= self.target_months => Standing::Complete,
            months if months >= Decimal::ONE => Standing::Building,
            _ => Standing::Thin,
        }
    }
}
