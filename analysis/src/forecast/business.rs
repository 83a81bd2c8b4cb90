//! What the invoices say is coming: collections, payments to suppliers, and taxes. The past rows already foretell some
//! of that money, so each of these takes the place of a guess rather than adding to it.

use std::{collections::HashSet, sync::Arc};

use lienzo_ledger::{Result, invoices::Register, query::charges::Charge};
use lienzo_shared::{
    Currency, Date, Money, Period,
    domain::{
        bills::{BillKind, BillTerms, Cadence},
        calendar::{add_days, add_months, days_between},
        invoices::Side,
        untrusted::fold,
    },
};

use super::{Cause, Flow, Origin, Window, dated::Dated};
use crate::{
    history::History,
    invoices::{Debtor, debtors, home},
    taxes::{Taxes, due_date, paid_to_sat},
};

/// A collection that is later than this is not counted on. One that is less late is expected in a week.
const LATE_DAYS: i64 = 30;
const WEEK_DAYS: i64 = 7;
/// A supplier's invoice that is this overdue was most likely paid, and its complement never sent.
pub(crate) const FORGOTTEN_DAYS: i64 = 90;
const TURN_DAYS: i64 = 45;
const INVOICE_KEY: &str = "invoice:";
const PACE_DAYS: i64 = 180;

/// How much of each day's usual pace the open invoices stand for, and until when.
pub(super) struct Displaced {
    cause: Cause,
    daily: Money,
    until: Date,
}

impl Displaced {
    pub fn take_from(&self, flows: &mut [Flow]) {
        for flow in flows.iter_mut().filter(|flow| flow.cause == self.cause && flow.date <= self.until) {
            let taken = self.daily.min(flow.amount.abs());
            flow.amount += if flow.amount.is_positive() { -taken } else { taken };
        }
    }
}

pub(super) async fn gather(
    history: &History<'_>,
    window: &Window,
    entered: &[BillTerms],
    dated: &mut Dated,
) -> Result<Vec<Displaced>> {
    let books = history.books;
    if books.profile.currency != Currency::MXN
        || !history.range.view.includes(home(books).await?)
        || books.taxpayer().await?.is_none()
    {
        return Ok(Vec::new());
    }
    let (register, paid) = (books.register().await?, paid_to_sat(books).await?);
    let dismissed: HashSet<_> =
        entered.iter().filter(|bill| bill.dismissed).map(|bill| bill.key.as_str()).collect();
    let displaced =
        Side::ALL.iter().map(|&side| invoices(&register, side, window, &dismissed, dated)).collect();
    taxes(&register, window, &paid, &dismissed, dated);
    Ok(displaced)
}

fn is_of(flow: &Flow, is_its_key: impl Fn(&str) -> bool) -> bool {
    let recurring = flow.origin.as_ref().filter(|origin| origin.kind == BillKind::Recurring);
    recurring.and_then(|origin| origin.charges.last()).is_some_and(|day| is_its_key(&day.merchant_key))
}

fn invoices(
    register: &Register,
    side: Side,
    window: &Window,
    dismissed: &HashSet<&str>,
    dated: &mut Dated,
) -> Displaced {
    let (today, is_in) = (window.today, side == Side::Issued);
    let (mut unforetold, mut waits, mut flows) = (Money::ZERO, Vec::new(), Vec::new());
    let mut on_credit = std::collections::HashMap::<_, Money>::new();
    let judged = Period::new(add_days(today, -PACE_DAYS - LATE_DAYS), add_days(today, -LATE_DAYS));
    for entry in register
        .live()
        .filter(|it| it.side == side && it.invoice.is_on_credit && judged.contains(it.invoice.date))
    {
        *on_credit.entry(&entry.party().rfc).or_default() += entry.invoice.in_pesos(entry.invoice.total);
    }
    for debtor in debtors(register, side) {
        let name = fold(&debtor.name);
        let is_theirs = |flow: &Flow| {
            flow.amount.is_positive() == is_in
                && is_of(flow, |key| debtor.payees.contains(key) || key.contains(&name) || name.contains(key))
        };
        if !dated.flows.iter().any(is_theirs) {
            unforetold += on_credit.remove(&debtor.entry.party().rfc).unwrap_or_default();
            waits.push(debtor.usual_days.unwrap_or(LATE_DAYS));
        }
        for (invoiced, mut flow) in expected(&debtor, is_in, window.today) {
            // Where their payments repeat, the invoice is that of the next turn.
            let is_its_turn =
                |it: &Flow| is_theirs(it) && (0..=TURN_DAYS).contains(&days_between(invoiced, it.date));
            if flow.origin.as_ref().is_some_and(|it| !dismissed.contains(it.key.as_str())) {
                flow.date = dated
                    .flows
                    .iter()
                    .position(is_its_turn)
                    .map_or(flow.date, |at| dated.flows.remove(at).date);
                flows.extend(Some(flow).filter(|flow| flow.date <= window.last_day));
            }
        }
    }
    dated.flows.extend(flows);
    waits.sort_unstable();
    Displaced {
        cause: if is_in { Cause::UsualIncome } else { Cause::UsualSpending },
        daily: unforetold.over(PACE_DAYS).unwrap_or_default(),
        until: add_days(today, waits.get(waits.len() / 2).copied().unwrap_or(0)),
    }
}

/// Each with its invoice's date. A client pays when they usually do. A supplier is paid by the invoice's terms.
fn expected<'a>(debtor: &'a Debtor<'_>, is_in: bool, today: Date) -> impl Iterator<Item = (Date, Flow)> + 'a {
    debtor.open.iter().filter(|open| open.awaited().is_positive()).filter_map(move |open| {
        let usual = debtor.expected(open);
        let (date, cause, amount) = match is_in {
            true if days_between(usual, today) > LATE_DAYS => return None,
            true => (
                if usual < today { add_days(today, WEEK_DAYS) } else { usual },
                Cause::Collection,
                open.awaited(),
            ),
            false if days_between(open.due, today) > FORGOTTEN_DAYS => return None,
            false => (open.due.max(today), Cause::Supplier, -open.awaited()),
        };
        let invoice = &open.entry.invoice;
        let origin = Origin::new(
            format!("{INVOICE_KEY}{}", invoice.uuid),
            &format!("{} · {}", debtor.name, invoice.number()),
            BillKind::Invoice,
            None,
        );
        let origin = Origin {
            is_bill: !is_in,
            is_estimate: is_in,
            slack_days: if is_in { LATE_DAYS / 2 } else { 0 },
            ..origin
        };
        Some((invoice.date, Flow { date, cause, amount, origin: Some(Arc::new(origin)) }))
    })
}

/// Collections that are expected, or that lack their complement, add their taxes. A month that has not ended owes at least what the three before it did on average.
fn taxes(
    register: &Register,
    window: &Window,
    paid: &[Charge],
    dismissed: &HashSet<&str>,
    dated: &mut Dated,
) {
    let (today, key) = (window.today, "tax:sat");
    let all = Taxes::of(register, Period::new(add_months(today, -3), window.last_day));
    let ended = all.during(Period::months_ending(add_months(today, -1), 3));
    if !all.is_active(today)
        || dismissed.contains(key)
        || ended.iter().any(|month| month.isr.is_err()) && !paid.is_empty()
    {
        return;
    }
    let usual = ended.iter().map(|month| month.total()).sum::<Money>().over(ended.len()).unwrap_or_default();
    let foretold: HashSet<_> = dated.past.iter().cloned().collect();
    dated.past.extend(
        paid.iter()
            .map(|row| (row.account.clone(), row.date, row.amount))
            .filter(|row| !foretold.contains(row)),
    );
    dated.flows.retain(|flow| !is_of(flow, |key| paid.iter().any(|row| row.merchant_key == key)));
    let origin =
        Origin { is_estimate: true, ..Origin::new(key.into(), "SAT", BillKind::Tax, Some(Cadence::Monthly)) };
    let (origin, ahead) =
        (Arc::new(origin), Period::new(add_days(window.liquid_known, 1).min(today), window.last_day));
    for month in all.months.iter().filter(|month| ahead.contains(due_date(month.days.from))) {
        let (date, has_ended) = (due_date(month.days.from), month.days.to < today);
        let Some(so_far) = (if has_ended { all.unsettled(month, paid) } else { Some(Money::ZERO) }) else {
            continue;
        };
        let collections = dated
            .flows
            .iter()
            .filter(|flow| flow.cause == Cause::Collection && month.days.contains(flow.date));
        let collected = collections.filter_map(|flow| {
            Some((
                register.get(&flow.origin.as_ref()?.key.strip_prefix(INVOICE_KEY)?.parse().ok()?)?,
                flow.amount,
            ))
        });
        let owed = month.total()
            + collected
                .chain(all.uncovered(month.days))
                .map(|(entry, pesos)| month.added_by(entry, pesos))
                .sum();
        let owed = if has_ended && !all.is_incomplete(month.days) { owed } else { owed.max(usual) };
        dated.flows.push(Flow {
            date,
            cause: Cause::Taxes,
            amount: so_far - owed,
            origin: Some(origin.clone()),
        });
    }
}
