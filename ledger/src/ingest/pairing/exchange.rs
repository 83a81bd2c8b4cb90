//! Finding the pairs that cross currencies. The two amounts must show a rate that could be true, and that rate is
//! then a real one.

use lienzo_shared::{
    Currency, Decimal,
    domain::calendar::{add_days, days_between},
};
use lienzo_statements::merchants;

use super::{
    owners::With,
    search::Search,
    side::{self, SLOW_DAYS, Side},
};
use crate::records::rates::{Rates, rough_rate};

/// How far, in percent, the rate that two amounts show may be from one of those days, as fees come out of one side;
/// from a rate of some other time; and from [`rough_rate`].
const NEAR_PCT: u32 = 4;
const FAR_PCT: u32 = 15;
const ROUGH_PCT: u32 = 30;
const NEAR_DAYS: i64 = 7;
/// The most arrivals around one departure that are compared with it.
const COMPARED_SIDES: usize = 200;

/// Units of the arriving currency for one of the departing, and how far from it the amounts may be.
fn expected(out: &Side, received: &Side, rates: &Rates, base: Currency) -> Option<(Decimal, u32)> {
    let in_base = |side: &Side| match side.currency == base {
        true => Some((Decimal::ONE, NEAR_PCT)),
        false => rates.nearest(side.currency, out.date).map(|known| {
            (
                known.rate,
                if days_between(known.date, out.date).abs() <= NEAR_DAYS { NEAR_PCT } else { FAR_PCT },
            )
        }),
    };
    match in_base(out).zip(in_base(received)) {
        Some(((from, one), (to, other))) => Some((from.checked_div(to)?, one.max(other))),
        None => Some((rough_rate(out.currency, received.currency)?, ROUGH_PCT)),
    }
}

impl Search<'_> {
    pub fn across_currencies(&mut self, rates: &Rates, base: Currency) {
        let sides = self.sides;
        if sides.iter().all(|side| side.currency == base) {
            return;
        }
        // Whether it may be with the owner, and whether it says so.
        let claims: Vec<Option<bool>> = (sides.iter().zip(&self.is_taken))
            .map(|(side, &is_taken)| match self.owners.with(side) {
                _ if is_taken => None,
                With::Owner => Some(true),
                With::Unsaid if side.currency != base && side.is_open() => Some(true),
                _ if merchants::crosses_currencies(&side.description) => Some(true),
                _ => side.is_open().then_some(false),
            })
            .collect();
        let arrivals: Vec<_> =
            (0..sides.len()).filter(|&at| claims[at].is_some() && sides[at].amount.is_positive()).collect();
        let mut possible = Vec::new();
        for (from, out) in
            sides.iter().enumerate().filter(|&(at, side)| claims[at].is_some() && side.amount.is_negative())
        {
            let near = &arrivals[arrivals.partition_point(|&to| sides[to].date < add_days(out.date, -1))..];
            for &to in near
                .iter()
                .take(COMPARED_SIDES)
                .take_while(|&&to| sides[to].date <= add_days(out.date, SLOW_DAYS))
            {
                let received = &sides[to];
                let Some(category) =
                    side::category(out, received).filter(|_| received.currency != out.currency)
                else {
                    continue;
                };
                let Some((rate, within_pct)) = expected(out, received, rates, base) else { continue };
                let Some(off_pct) =
                    (received.amount - (-out.amount).times(rate)).abs().percent_of(received.amount)
                else {
                    continue;
                };
                let said = [from, to].iter().filter(|&&at| claims[at] == Some(true)).count();
                let is_tied = said == 2
                    || said == 1
                        && (within_pct == NEAR_PCT && off_pct <= Decimal::ONE
                            || [out, received].iter().all(|side| self.owners.with(side) != With::Another));
                if is_tied && off_pct <= within_pct.into() {
                    possible.push((2 - said, off_pct.round(), out.days_from(received), from, to, category));
                }
            }
        }
        possible.sort_unstable();
        for (.., from, to, category) in possible {
            if !self.is_taken[from] && !self.is_taken[to] {
                self.take(from, to, category);
            }
        }
    }
}
