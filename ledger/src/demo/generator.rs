//! Turns habits into entries. Each month has its own seed, so days added later fit those already stored.

use fastrand::Rng;
use jiff::civil::Weekday;
use lienzo_shared::{
    Currency, Date, Money, Period,
    domain::{
        books::{Context, Kind},
        calendar::{add_days, add_months, months_between, with_day, working_day_on_or_before},
        categories::{BuiltIn, CARD_PAYMENT, OWNER_DRAW},
        records::{NewAccount, StatedBalance},
    },
};

use super::habits::{HABITS, Habit, MONTHLY_SAVING_PESOS, OWNER_DRAW_PESOS, Price, Wallet, When};
use crate::{
    ingest::{Entry, Feed, Source},
    query::balances::CardBill,
};

const SEED: u64 = 0x1_1e20;
/// Whole months before the one in which the demo is first opened.
pub(super) const HISTORY_MONTHS: i64 = 18;
pub(super) const GOAL_SAVED: Money = Money::from_units(55_800);
/// The card's statement closes with each month, and is paid on this day of the next.
const CARD_DUE_DAY: i8 = 20;

/// The days `adding` of books that begin on `start`.
#[derive(Clone, Copy)]
pub(super) struct DemoSource {
    pub start: Date,
    pub adding: Period,
}

impl Source for DemoSource {
    fn feeds(self) -> Vec<Feed> {
        let mut entries: Vec<_> = self.adding.months().flat_map(|month| self.month(month)).collect();
        entries.retain(|(_, entry)| self.adding.contains(entry.date));
        entries.sort_by_key(|(_, entry)| entry.date);
        let of = |wallet| {
            entries.iter().filter(|(owner, _)| *owner == wallet).map(|(_, entry)| entry.clone()).collect()
        };
        Wallet::ALL.into_iter().map(|wallet| self.feed(wallet, of(wallet))).collect()
    }
}

impl DemoSource {
    fn feed(&self, wallet: Wallet, mut entries: Vec<Entry>) -> Feed {
        let is_first = self.adding.from == self.start;
        let opening = opening(wallet, &entries);
        if is_first && opening != Money::ZERO {
            entries.insert(
                0,
                entry(self.start, opening, ("Saldo inicial", "SALDO INICIAL"), "transfer", Kind::Transfer),
            );
        }
        let (name, account_type, context) = wallet.account();
        let closed = Period::month_of(self.adding.to).previous();
        Feed {
            account: NewAccount { name: name.into(), account_type, context, currency: Currency::MXN },
            origin: "Demo".into(),
            covers: self.adding,
            balance: is_first.then(|| StatedBalance { date: add_days(self.start, -1), amount: Money::ZERO }),
            card_bill: (wallet == Wallet::Card).then(|| CardBill {
                cut_off: closed.to,
                due_date: Some(with_day(self.adding.to, CARD_DUE_DAY)),
                payment: Some(self.card_charges(closed)),
                instalments: Vec::new(),
            }),
            entries,
        }
    }

    fn month(&self, month: Period) -> Vec<(Wallet, Entry)> {
        let mut entries = self.purchases(month);
        let mut pair = |day, amount: Money, from, to, words, category, kinds: (Kind, Kind)| {
            let date = with_day(month.from, day);
            let pair = Some(format!("demo_{category}_{date}"));
            entries
                .push((from, Entry { pair: pair.clone(), ..entry(date, -amount, words, category, kinds.0) }));
            entries.push((to, Entry { pair, ..entry(date, amount, words, category, kinds.1) }));
        };
        let transfer = (Kind::Transfer, Kind::Transfer);
        let draw = ("Retiro de Café Nómada", "TRASPASO RETIRO DE LA DUEÑA");
        let (drawn, saved) = (Money::from_units(OWNER_DRAW_PESOS), Money::from_units(MONTHLY_SAVING_PESOS));
        pair(1, drawn, Wallet::Cafe, Wallet::Debit, draw, OWNER_DRAW, (Kind::Expense, Kind::Income));
        pair(
            6,
            saved,
            Wallet::Debit,
            Wallet::Savings,
            ("Ahorro para el auto", "TRASPASO A NU AHORRO"),
            "transfer",
            transfer,
        );
        if month.from > self.start {
            let (owed, words) =
                (self.card_charges(month.previous()), ("Pago de tarjeta", "PAGO TARJETA BANORTE"));
            pair(CARD_DUE_DAY, owed, Wallet::Debit, Wallet::Card, words, CARD_PAYMENT, transfer);
        }
        entries
    }

    pub fn cafe_rows(&self, month: Period) -> impl Iterator<Item = Entry> {
        self.purchases(month)
            .into_iter()
            .filter(|(wallet, _)| *wallet == Wallet::Cafe)
            .map(|(_, entry)| entry)
    }

    fn card_charges(&self, month: Period) -> Money {
        let on_card = self.purchases(month).into_iter().filter(|(wallet, _)| *wallet == Wallet::Card);
        -on_card.map(|(_, entry)| entry.amount).sum::<Money>()
    }

    fn purchases(&self, month: Period) -> Vec<(Wallet, Entry)> {
        let mut rng = Rng::with_seed(SEED + months_between(Period::ALL_TIME.from, month.from).unsigned_abs());
        let mut entries = Vec::new();
        for habit in HABITS {
            let kind = BuiltIn::find(habit.category).map_or(Kind::Expense, |category| category.kind);
            for date in dates(habit.when, month, &mut rng) {
                let price = self.price(habit, date, &mut rng);
                let words = habit.merchants[rng.u32(..habit.merchants.len() as u32) as usize];
                let amount = if kind == Kind::Income { price } else { -price };
                entries.push((habit.wallet, entry(date, amount, words, habit.category, kind)));
            }
        }
        // Now and then she sends something back, or buys for the café with her own card.
        if month.from.month() % 4 == 1 {
            let (date, words) = (with_day(month.from, 23), ("Amazon", "DEVOLUCION AMAZON MX"));
            entries
                .push((Wallet::Card, entry(date, Money::from_units(189), words, "shopping", Kind::Refund)));
        }
        if month.from.month() % 6 == 3 {
            let (date, words) = (with_day(month.from, 13), ("Office Depot", "OFFICE DEPOT GARZA SADA"));
            let cost = entry(date, Money::from_units(-340), words, "supplies", Kind::Expense);
            entries.push((Wallet::Card, Entry { context: Some(Context::Business), ..cost }));
        }
        entries
    }

    fn price(&self, habit: &Habit, date: Date, rng: &mut Rng) -> Money {
        // To the ten centavos, as tills round.
        let mut between = |least: i64, most: i64, pct: i64| {
            Money::from_minor(rng.i64(least * 10..=most * 10) * pct / 100 * 10)
        };
        match habit.price {
            Price::Fixed(pesos) => Money::from_units(pesos),
            Price::Rose(before, after, months_ago) => {
                Money::from_units(if date < add_months(self.start, HISTORY_MONTHS - months_ago) {
                    before
                } else {
                    after
                })
            }
            Price::Between(least, most) => between(least, most, 100),
            Price::Seasonal(least, most, season) => between(least, most, season[date.month() as usize - 1]),
        }
    }
}

fn dates(when: When, month: Period, rng: &mut Rng) -> Vec<Date> {
    let days = (1..=month.from.days_in_month()).map(|day| with_day(month.from, day));
    match when {
        When::Monthly(day) => vec![with_day(month.from, day)],
        When::InMonths(months, day) => {
            months.contains(&month.from.month()).then(|| with_day(month.from, day)).into_iter().collect()
        }
        When::Weekly(weekday) => days.filter(|date| date.weekday() == weekday).collect(),
        When::Quincena => [with_day(month.from, 15), month.to].map(working_day_on_or_before).into(),
        When::MondayToSaturday => days.filter(|date| date.weekday() != Weekday::Sunday).collect(),
        When::Times(least, most) => {
            (0..rng.u8(least..=most)).map(|_| with_day(month.from, rng.i8(1..=month.to.day()))).collect()
        }
    }
}

/// What an account began with: enough never to run dry, and in savings just what leaves the car's money there.
fn opening(wallet: Wallet, entries: &[Entry]) -> Money {
    let (total, lowest) = entries.iter().fold((Money::ZERO, Money::ZERO), |(total, lowest), entry| {
        (total + entry.amount, lowest.min(total + entry.amount))
    });
    match wallet {
        Wallet::Savings => GOAL_SAVED - total,
        Wallet::Debit => Money::from_units(1_500) - lowest,
        Wallet::Cafe => Money::from_units(20_000) - lowest,
        Wallet::Card => Money::ZERO,
    }
}

fn entry(
    date: Date,
    amount: Money,
    (merchant, description): (&str, &str),
    category: &str,
    kind: Kind,
) -> Entry {
    let (merchant, description, category) = (merchant.into(), description.into(), category.into());
    Entry { date, amount, description, merchant, category, kind, context: None, pair: None }
}
