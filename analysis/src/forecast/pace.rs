//! What has no date of its own: the pace at which it has come and gone, and how much that has varied.

use std::collections::HashMap;

use lienzo_ledger::{
    Result,
    query::{Dimension, selection::Selection},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, Kind},
        calendar::add_days,
        categories::{CARD_PAYMENT, TO_CASH},
    },
};

use super::{
    Cause, Caveat, Flow, Window,
    noise::{Daily, Noise},
};
use crate::{history::History, months::Months};

/// Spending goes on at the pace of so many months.
const SPENDING_MONTHS: usize = 6;
/// So does income that is steady.
const INCOME_MONTHS: usize = 3;

/// Each amount is for one day, and money out is negative.
#[derive(Default)]
pub(super) struct Pace {
    /// What is counted on.
    pub income: Money,
    /// What has come on average, which is more where income is irregular.
    pub likely_income: Money,
    pub spending: Money,
    pub on_cards: HashMap<AccountId, Money>,
    pub net_noise: Noise,
    pub spending_noise: Noise,
    pub card_noise: Noise,
}

impl Pace {
    /// `past` are the charges that have dates of their own.
    pub async fn read(
        history: &History<'_>,
        liquid: &[AccountId],
        past: &[(AccountId, Date, Money)],
        caveats: &mut Vec<Caveat>,
    ) -> Result<Self> {
        let (books, range) = (history.books, history.range);
        let months = Months::within(books, range, Period::months_ending(range.latest(), 13)).await?;
        let (Some(span), Some(covered)) = (months.span(), range.span()) else { return Ok(Self::default()) };
        caveats.extend(months.is_partial.then_some(Caveat::PartialMonths));
        caveats.extend((months.list.len() < INCOME_MONTHS).then_some(Caveat::ShortHistory));
        let months: Vec<_> = months.list.iter().filter_map(|month| month.intersect(covered)).collect();
        let daily = async |selections: &[Selection], dated: fn(Money) -> bool| {
            let mut sums = HashMap::<String, Money>::new();
            for selection in selections.iter().filter(|it| !it.accounts.is_empty()) {
                let lines = [selection.during(span)];
                for day in
                    books.kept(&lines, &Dimension::Day, books.groups(&lines[0], Dimension::Day)).await?
                {
                    *sums.entry(day.key).or_default() += day.total.amount;
                }
            }
            let is_its = |account| selections.first().is_some_and(|it| it.accounts.contains(account));
            for (_, date, amount) in
                past.iter().filter(|(account, _, amount)| dated(*amount) && is_its(account))
            {
                *sums.entry(date.to_string()).or_default() -= *amount;
            }
            let of_day = |month: &Period, day| {
                sums.get(&add_days(month.from, day).to_string()).copied().unwrap_or_default()
            };
            Result::<_>::Ok(Daily(
                months
                    .iter()
                    .map(|month| (0..month.days()).map(|day| of_day(month, day)).collect())
                    .collect(),
            ))
        };

        let on_liquid = |kinds| history.lines(liquid.into(), kinds);
        let (transfers, cards) =
            (on_liquid(&[Kind::Transfer]), history.cards().map(|card| card.account.id.clone()));
        let earned = daily(&[on_liquid(&[Kind::Income])], Money::is_positive).await?;
        let mut outgoing = vec![on_liquid(&[Kind::Expense, Kind::Refund])];
        outgoing.extend(history.cards().next().is_none().then(|| transfers.in_category(CARD_PAYMENT.into())));
        let spent = daily(&outgoing, Money::is_negative).await?;
        let moved = daily(&[transfers.without(CARD_PAYMENT).without(TO_CASH)], |_| false).await?;
        let (mut on_cards, mut charged) = (HashMap::new(), None::<Daily>);
        for card in cards {
            let its = daily(
                &[history.lines(vec![card.clone()], &[Kind::Income, Kind::Expense, Kind::Refund])],
                |_| true,
            )
            .await?;
            on_cards.insert(card, its.mean(SPENDING_MONTHS));
            charged = Some(charged.map_or(its.clone(), |all| all.plus(&its)));
        }
        let mut unseen = Money::ZERO;
        if charged.is_some() {
            // What no card in the books received went to one that is not in them.
            let both_ends =
                history.lines(liquid.iter().chain(on_cards.keys()).cloned().collect(), &[Kind::Transfer]);
            let paid = daily(&[both_ends.without(TO_CASH)], |_| false).await?;
            unseen = (paid.mean(SPENDING_MONTHS) - moved.mean(SPENDING_MONTHS)).min(Money::ZERO);
        }

        let (income, likely_income) = counted_on(&earned);
        caveats.extend((income < likely_income).then_some(Caveat::IrregularIncome));
        let outgoing = spent.plus(&moved);
        Ok(Self {
            income,
            likely_income,
            spending: spent.mean(SPENDING_MONTHS) + moved.mean(SPENDING_MONTHS).min(Money::ZERO) + unseen,
            on_cards,
            net_noise: Noise::of(&outgoing.plus(&earned)),
            spending_noise: Noise::of(&outgoing),
            card_noise: charged.as_ref().map(Noise::of).unwrap_or_default(),
        })
    }

    /// On the liquid accounts, from the day after their balance is known.
    pub fn flows(&self, window: &Window) -> Vec<Flow> {
        let parts = [(Cause::UsualIncome, self.income), (Cause::UsualSpending, self.spending)];
        parts.into_iter().flat_map(|(cause, amount)| each_day(window, None, cause, amount)).collect()
    }

    pub fn charges(&self, card: &AccountId, window: &Window) -> Vec<Flow> {
        each_day(
            window,
            Some(card),
            Cause::UsualSpending,
            self.on_cards.get(card).copied().unwrap_or_default(),
        )
    }
}

fn each_day(window: &Window, account: Option<&AccountId>, cause: Cause, amount: Money) -> Vec<Flow> {
    let known = window.known_until(account);
    let days = (1..).map(|ahead| add_days(known, ahead)).take_while(|&date| date <= window.last_day);
    days.filter(|_| amount != Money::ZERO).map(|date| Flow { date, cause, amount, origin: None }).collect()
}

/// What to count on for a day, and what is likely. Income is irregular where a poor month brings under two thirds of a
/// good one. Then one good month must not lift the forecast, and a run of poor ones must lower it.
fn counted_on(earned: &Daily) -> (Money, Money) {
    let (recent, ranked) =
        (earned.mean(INCOME_MONTHS), Daily(earned.0.iter().rev().take(6).cloned().collect()).ranked());
    match ranked[..] {
        [poor, .., good] if poor.times(3) < good.times(2) => {
            let (likely, all) = (earned.mean(usize::MAX), earned.ranked());
            let middle = all[(all.len() - 1) / 2];
            (middle.min(likely).min(recent.times(3).over(2).unwrap_or_default()).max(Money::ZERO), likely)
        }
        _ => (recent, recent),
    }
}
