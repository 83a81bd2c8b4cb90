//! A seeded household whose statements are imported as the days pass, through the real sorting.

use std::sync::{Arc, Mutex};

use lienzo_ledger::{
    Actor, Books, BooksWriter, Clock, Ledger, Location,
    ingest::{Entry, Feed, Source},
    query::balances::CardBill,
};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    domain::{
        books::{AccountType, Context, Kind, ProfileId},
        calendar::add_days,
        records::{NewAccount, StatedBalance},
    },
};
use tempfile::TempDir;

use crate::households::{Account, FIRST_DAY, Household, Row};

pub struct Living {
    pub household: Household,
    ledger: Ledger,
    today: Arc<Mutex<Date>>,
    _folder: TempDir,
}

struct Feeds(Vec<Feed>);

impl Source for Feeds {
    fn feeds(self) -> Vec<Feed> {
        self.0
    }
}

pub fn balance_on(account: &Account, day: Date) -> i64 {
    account.opening_cents
        + account.rows.iter().filter(|row| row.date <= day).map(|row| row.cents).sum::<i64>()
}

fn feed(account: &Account, covers: Period) -> Feed {
    let entry = |row: &Row| Entry {
        date: row.date,
        amount: Money::from_minor(row.cents),
        description: row.description.clone(),
        merchant: String::new(),
        category: String::new(),
        kind: Kind::Expense,
        context: None,
        pair: None,
    };
    let account_type = if account.is_card { AccountType::CreditCard } else { AccountType::Checking };
    let closed = account.statements.iter().rfind(|it| covers.contains(it.cut_off));
    Feed {
        account: NewAccount {
            name: account.name.into(),
            account_type,
            context: Context::Personal,
            currency: Currency::MXN,
        },
        origin: "statement".into(),
        covers,
        balance: Some(StatedBalance {
            date: covers.to,
            amount: Money::from_minor(balance_on(account, covers.to)),
        }),
        card_bill: closed.map(|it| CardBill {
            cut_off: it.cut_off,
            due_date: Some(it.due),
            payment: Some(Money::from_minor(it.to_pay_cents)),
            instalments: Vec::new(),
        }),
        entries: account.rows.iter().filter(|row| covers.contains(row.date)).map(entry).collect(),
    }
}

impl Living {
    pub async fn new(household: Household) -> Self {
        let (folder, today) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(add_days(FIRST_DAY, -1))));
        let day = today.clone();
        let clock = Clock::new(move || (jiff::Timestamp::now(), *day.lock().unwrap()));
        let ledger =
            Ledger::connect(folder.path(), &Location::Folder(folder.path().into()), clock).await.unwrap();
        Self { household, ledger, today, _folder: folder }
    }

    pub async fn writer(&self) -> BooksWriter {
        self.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap()
    }

    /// Imports all that has happened since the last time.
    pub async fn on(&self, day: Date) -> Books {
        let covers = Period::new(add_days(std::mem::replace(&mut *self.today.lock().unwrap(), day), 1), day);
        let writer = self.writer().await;
        writer
            .take_in(Feeds(self.household.accounts.iter().map(|account| feed(account, covers)).collect()))
            .await
            .unwrap();
        writer.commit().await.unwrap();
        self.ledger.read(&ProfileId::me()).await.unwrap()
    }
}

/// The seeds in `LIENZO_TEST_SEEDS`, such as `0..20`, or else these.
pub fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(given) = std::env::var("LIENZO_TEST_SEEDS") else { return usual };
    let (from, to) = given.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}
