//! Reads what a forecast starts from: the history of the liquid accounts and the cards.

use lienzo_ledger::{
    Books, Result,
    query::{Dimension, instalments::InstalmentPlan, selection::Selection},
};
use lienzo_shared::{
    Money, Period,
    domain::{
        books::{AccountId, AccountType, Kind},
        calendar::add_days,
        categories::{BONUS, CARD_PAYMENT, TO_CASH},
    },
};

use super::{
    Caveat,
    outlook::{Card, Outlook, Plan},
};
use crate::{DataRange, holdings::Holdings, months::Months, recurrence::HISTORY_MONTHS};

/// It adds to `caveats` whatever it had to assume.
pub(super) async fn gather(
    books: &Books,
    range: &DataRange,
    holdings: &Holdings,
    ahead: Period,
    caveats: &mut Vec<Caveat>,
) -> Result<Outlook> {
    let (latest, months) = (range.latest(), Months::usual(books, range).await?);
    if months.is_partial && !months.list.is_empty() {
        caveats.push(Caveat::PartialMonths);
    }
    let covered = range.span().unwrap_or(ahead);
    let usual: Vec<_> = months.list.iter().filter_map(|month| month.intersect(covered)).collect();
    // Money leaves an account whatever context its line is in.
    let all = Selection {
        context: None,
        ..Selection::of(range.view, Period::months_ending(latest, HISTORY_MONTHS))
    }
    .without(BONUS);
    let on = |accounts, kinds: &[Kind]| Selection { accounts, kinds: kinds.into(), ..all.clone() };

    let mut cards = Vec::new();
    for held in holdings.0.iter().filter(|held| held.account.account_type == AccountType::CreditCard) {
        let (account, rates) = (held.account.clone(), books.rates().await?);
        let in_base = |amount| rates.convert(amount, account.currency, books.today).unwrap_or_default();
        let mut bill = books.card_bill(&account.id).await?;
        let mut paid_since_bill = Money::ZERO;
        if let Some(bill) = &mut bill {
            bill.payment = bill.payment.map(in_base);
            let since = on(vec![account.id.clone()], &[Kind::Transfer])
                .during(Period::new(add_days(bill.cut_off, 1), books.today));
            paid_since_bill = books.total(&since).await?.amount;
        }
        if bill.as_ref().is_none_or(|bill| bill.due_date.is_none()) {
            caveats.push(Caveat::NoDueDate { card: account.name.clone() });
        }
        let mut owed = -held.converted_balance().unwrap_or_default();
        if held.balance.is_none() && bill.is_none() {
            // Leaving it at nothing would leave the month's largest payment out of the forecast.
            let (month, its) = (Period::month_of(latest), |kinds| on(vec![account.id.clone()], kinds));
            let is_paid = books.total(&its(&[Kind::Transfer]).during(month)).await?.amount.is_positive();
            let unpaid = if is_paid { month } else { month.hull(month.previous()) };
            owed = -books.total(&its(&[Kind::Expense, Kind::Refund]).during(unpaid)).await?.amount;
            caveats.push(Caveat::OwedEstimated { card: account.name.clone() });
        }
        let converted = |plan: &InstalmentPlan| Plan {
            monthly: in_base(plan.terms.monthly),
            remaining: in_base(plan.terms.remaining),
            billed_on: plan.billed_on,
        };
        let plans = held.plans.iter().map(converted).collect();
        cards.push(Card { owed, account, bill, paid_since_bill, plans });
    }

    let liquid: Vec<_> = holdings
        .0
        .iter()
        .filter(|held| held.account.account_type.is_liquid() && held.converted_balance().is_some())
        .map(|held| held.account.id.clone())
        .collect();
    let spending_accounts = liquid.iter().chain(cards.iter().map(|card| &card.account.id)).cloned().collect();
    let flows = on(spending_accounts, &[Kind::Income, Kind::Expense, Kind::Refund]);
    let mut history = books.merchant_days(&flows).await?;
    let mut summed = Vec::from_iter(flows.kinds.iter().map(|&kind| on(flows.accounts.clone(), &[kind])));
    let transfers = on(liquid, &[Kind::Transfer]);
    if cards.is_empty() {
        // With no card in the books, paying one is all that is known of what is spent on it.
        let card_payments = transfers.in_category(CARD_PAYMENT.into());
        history.extend(books.merchant_days(&card_payments).await?);
        summed.push(card_payments);
    }
    let (mut moved, mut usual_totals) = (Money::ZERO, Vec::new());
    for days in &usual {
        moved += books.total(&transfers.without(CARD_PAYMENT).without(TO_CASH).during(*days)).await?.amount;
        for selection in &summed {
            for account in books.groups(&selection.during(*days), Dimension::Account).await? {
                usual_totals.push((AccountId(account.key), account.total.amount));
            }
        }
    }
    Ok(Outlook {
        today: ahead.from,
        last_day: ahead.to,
        latest,
        usual,
        usual_totals,
        history,
        sent_away: (-moved).max(Money::ZERO),
        cards,
    })
}
