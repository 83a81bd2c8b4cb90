//! A quotient that is kept undivided, so that a figure is rounded once.

use lienzo_shared::{Decimal, domain::money::round_half_up, query::Combine};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ratio {
    top: Decimal,
    /// Positive.
    bottom: Decimal,
}

impl Ratio {
    pub fn whole(value: impl Into<Decimal>) -> Self {
        Self { top: value.into(), bottom: Decimal::ONE }
    }

    /// `None` unless the divisor is positive.
    pub fn over(self, divisor: Self) -> Option<Self> {
        let (top, bottom) = (self.top.checked_mul(divisor.bottom)?, self.bottom.checked_mul(divisor.top)?);
        (bottom > Decimal::ZERO).then_some(Self { top, bottom })
    }

    fn less(self, other: Self) -> Option<Self> {
        if self.bottom == other.bottom {
            return Some(Self { top: self.top.checked_sub(other.top)?, ..self });
        }
        let top = self.top.checked_mul(other.bottom)?.checked_sub(other.top.checked_mul(self.bottom)?)?;
        Some(Self { top, bottom: self.bottom.checked_mul(other.bottom)? })
    }

    /// A percentage of what is not positive is undefined.
    pub fn combined(self, how: Combine, other: Self) -> Option<Self> {
        let percent =
            |part: Self| Self { top: part.top.checked_mul(Decimal::ONE_HUNDRED)?, ..part }.over(other);
        match how {
            Combine::Difference => self.less(other),
            Combine::ChangePct => percent(self.less(other)?),
            Combine::SharePct => percent(self),
        }
    }

    pub fn rounded(self, places: u32) -> Option<Decimal> {
        Some(round_half_up(self.top.checked_div(self.bottom)?, places))
    }
}
