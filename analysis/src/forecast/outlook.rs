//! All that is expected to enter and leave a context's accounts.

use std::collections::HashMap;

use lienzo_ledger::Result;
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, AccountType},
        calendar::{add_days, days_between},
    },
};

use super::{Caveat, Flow, Window, business, cards::Card, dated, pace::Pace, range};
use crate::history::History;

/// A balance older than this is worth a word.
const FRESH_DAYS: i64 = 3;
/// One older than this is too old to carry forward, and is taken as it is.
const CARRIED_DAYS: i64 = 45;

pub struct Outlook {
    /// On the liquid accounts whose balance is known, oldest first.
    pub flows: Vec<Flow>,
    /// What has a date of its own, on any account, oldest first.
    pub dated: Vec<Flow>,
    pub caveats: Vec<Caveat>,
    /// For each day from today: how far below and above the expected balance the range reaches.
    pub(super) reach: Vec<(Date, Money, Money)>,
}

impl Outlook {
    pub(crate) fn is_stale(&self) -> bool {
        self.caveats.iter().any(|it| matches!(it, Caveat::Stale { .. }))
    }

    pub async fn read(history: &History<'_>, last_day: Date) -> Result<Self> {
        let (books, mut caveats) = (history.books, Vec::new());
        let liquid = history
            .holdings
            .0
            .iter()
            .filter(|held| held.account.account_type.is_liquid() && held.converted_balance().is_some());
        let liquid: Vec<_> = liquid.map(|held| held.account.id.clone()).collect();
        let window = window(history, last_day, &mut caveats);
        let mut entered = books.bill_terms().await?;
        entered.retain(|bill| history.range.view.includes(bill.context));
        let mut dated = dated::gather(history, &window, &entered, &mut caveats).await?;
        let displaced = business::gather(history, &window, &entered, &mut dated).await?;
        let dated::Dated { flows: mut dated, past } = dated;
        let pace = Pace::read(history, &liquid, &past, &mut caveats).await?;

        let mut cycles = Vec::new();
        for held in history.cards() {
            let (card, id) = (Card::read(history, held, &window, &mut caveats).await?, &held.account.id);
            if entered.iter().any(|bill| bill.dismissed && bill.key == card.key()) {
                continue;
            }
            dated.extend(card.instalments(&window));
            let usual = pace.charges(id, &window);
            let payments =
                card.payments(&window, dated.iter().filter(|flow| flow.account() == Some(id)).chain(&usual));
            dated.extend(payments);
            let unknown_days = |(closes, due)| (due, days_between(window.known_until(Some(id)), closes));
            cycles.extend(card.cycles().take_while(|&(_, due)| due <= last_day).map(unknown_days));
        }
        dated.sort_by_key(|flow| (flow.date, flow.cause));
        let counts = |flow: &&Flow| flow.account().is_none_or(|account| liquid.contains(account));
        let mut flows: Vec<_> = dated.iter().filter(counts).cloned().collect();
        let reach = |date| {
            let card_days = cycles.iter().filter(|&&(due, _)| due <= date).map(|&(_, days)| days).max();
            let (below, above) = range::reach(date, &window, &pace, &flows, card_days.unwrap_or(0));
            (date, below, above)
        };
        let reach = (0..Period::new(books.today, last_day).days())
            .map(|day| reach(add_days(books.today, day)))
            .collect();
        flows.extend(pace.flows(&window));
        displaced.iter().for_each(|it| it.take_from(&mut flows));
        flows.sort_by_key(|flow| (flow.date, flow.cause));
        Ok(Self { flows, dated, caveats, reach })
    }
}

fn window(history: &History<'_>, last_day: Date, caveats: &mut Vec<Caveat>) -> Window {
    let today = history.books.today;
    let carried = |known: Date| if days_between(known, today) > CARRIED_DAYS { today } else { known };
    let known: HashMap<AccountId, Date> = history
        .accounts(|_| true)
        .into_iter()
        .map(|account| (account.clone(), carried(history.known_until(&account))))
        .collect();
    // Day-to-day money goes through the checking accounts, whose statements are the ones that matter.
    let latest = |of_type| {
        let imported = history
            .accounts(of_type)
            .into_iter()
            .filter(|it| history.range.coverage.last_day_of(it).is_some());
        imported.map(|account| history.known_until(&account)).max()
    };
    let liquid_known =
        latest(|it| it == AccountType::Checking).or_else(|| latest(AccountType::is_liquid)).unwrap_or(today);
    match days_between(liquid_known, today) {
        days if days <= FRESH_DAYS => {}
        ..=CARRIED_DAYS => caveats.push(Caveat::CarriedForward { known_until: liquid_known }),
        _ => caveats.extend(history.range.days.map(|days| Caveat::Stale { last_transaction: days.to })),
    }
    Window { today, last_day, known, liquid_known: carried(liquid_known) }
}
