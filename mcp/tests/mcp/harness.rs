//! A service on a new database, books made to order, and clients that speak in JSON.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use jiff::{SignedDuration, Timestamp};
use lienzo_ledger::{
    Actor, Clock, Ledger, Location,
    conversations::ConversationId,
    economy::{Economy, Simulated},
    ingest::{Entry, Feed, Source},
    records::products::Products,
};
use lienzo_mcp::{Caller, Connection, ConnectionError, Role, Service};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    domain::{
        books::{AccountType, Context, Kind, ProfileId},
        calendar::add_days,
        categories::BuiltIn,
        records::{NewAccount, StatedBalance},
    },
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::postgres::Postgres;

pub const TODAY: Date = Date::constant(2026, 12, 15);

const DAY_SECONDS: i64 = 24 * 60 * 60;

pub struct World {
    pub ledger: Ledger,
    service: Service,
    /// Seconds that the test has skipped.
    skipped: Arc<AtomicI64>,
    _folder: TempDir,
    _postgres: Option<Postgres>,
}

struct Feeds(Vec<Feed>);

impl Source for Feeds {
    fn feeds(self) -> Vec<Feed> {
        self.0
    }
}

impl World {
    pub async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let skipped = Arc::<AtomicI64>::default();
        let (start, seconds) = (Timestamp::now(), skipped.clone());
        let clock = Clock::new(move || {
            let skipped = seconds.load(Ordering::Relaxed);
            (start + SignedDuration::from_secs(skipped), add_days(TODAY, skipped / DAY_SECONDS))
        });
        let postgres = Postgres::if_asked();
        let location = match &postgres {
            Some(database) => Location::Postgres(database.url.clone()),
            None => Location::Folder(folder.path().into()),
        };
        let ledger = Ledger::open(&location, clock).await.unwrap();
        let products = Products::load(&folder.path().join("products.json")).unwrap();
        Self {
            service: Service::new(ledger.clone(), Economy::new(Simulated), products),
            ledger,
            skipped,
            _folder: folder,
            _postgres: postgres,
        }
    }

    /// With these feeds in the person's own books.
    pub async fn with(feeds: Vec<Feed>) -> Self {
        let world = Self::new().await;
        world.add(feeds).await;
        world
    }

    pub fn wait(&self, seconds: i64) {
        self.skipped.fetch_add(seconds, Ordering::Relaxed);
    }

    pub fn wait_days(&self, days: i64) {
        self.wait(days * DAY_SECONDS);
    }

    pub async fn add(&self, feeds: Vec<Feed>) {
        let change = self.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
        change.take_in(Feeds(feeds)).await.unwrap();
        change.commit().await.unwrap();
    }

    /// As a form of the pages would.
    pub async fn write(&self, profile: &str, write: Value) {
        let mut writer = self.ledger.writer(&profile.into(), Actor::Person, Lang::En).await.unwrap();
        let request = writer.edition().await.unwrap();
        writer.write(&request, serde_json::from_value(write).unwrap()).await.unwrap();
        writer.commit().await.unwrap();
    }

    pub async fn client(&self, profile: &str, role: Role) -> Client {
        let conversation = ConversationId { profile: profile.into(), name: "test".into() };
        Client(
            self.service
                .connect(Caller { conversation, role, may_write: true, lang: Lang::En })
                .await
                .unwrap(),
        )
    }

    pub async fn demo(&self) -> Client {
        self.client("demo", Role::Person).await
    }

    pub async fn me(&self) -> Client {
        self.client("me", Role::Person).await
    }
}

pub struct Client(pub Connection);

impl Client {
    pub async fn call(&self, tool: &str, args: Value) -> Value {
        self.0.call(tool, args.clone()).await.unwrap_or_else(|error| panic!("{tool} {args}: {error}"))
    }

    /// The words of the refusal.
    pub async fn refused(&self, tool: &str, args: Value) -> String {
        match self.0.call(tool, args.clone()).await {
            Err(ConnectionError::Refused(reason)) => reason,
            other => panic!("{tool} {args} was not refused: {other:?}"),
        }
    }

    pub async fn compose(&self, plan: Value) -> Value {
        self.call("compose_dashboard", plan).await
    }

    /// Composes the ready plan for an intent.
    pub async fn show(&self, intent: &str) -> Value {
        self.compose(self.call("recommend_components", json!({ "intent": intent })).await["plan"].clone())
            .await
    }
}

pub fn ids(dashboard: &Value) -> Vec<&str> {
    dashboard["components"].as_array().unwrap().iter().map(|card| card["id"].as_str().unwrap()).collect()
}

pub fn card<'a>(dashboard: &'a Value, id: &str) -> &'a Value {
    dashboard["components"]
        .as_array()
        .unwrap()
        .iter()
        .find(|card| card["id"] == id)
        .unwrap_or_else(|| panic!("no card {id}"))
}

pub fn money(value: &Value) -> Money {
    value.as_str().unwrap_or_else(|| panic!("{value} is not an amount")).parse().unwrap()
}

/// Money coming into a spending category is a refund.
pub fn entry(date: &str, merchant: &str, amount: &str, category: &str) -> Entry {
    let amount: Money = amount.parse().unwrap();
    let kind = match BuiltIn::find(category).unwrap().kind {
        Kind::Expense if amount.is_positive() => Kind::Refund,
        kind => kind,
    };
    let (description, merchant, category) = (merchant.to_uppercase(), merchant.into(), category.into());
    Entry {
        date: date.parse().unwrap(),
        amount,
        description,
        merchant,
        category,
        kind,
        context: None,
        pair: None,
    }
}

/// A personal checking account in pesos, with a statement for these days, and this balance at their end.
pub fn feed(account: &str, (from, to): (&str, &str), balance: Option<&str>, entries: Vec<Entry>) -> Feed {
    let covers = Period::new(from.parse().unwrap(), to.parse().unwrap());
    Feed {
        account: NewAccount {
            name: account.into(),
            account_type: AccountType::Checking,
            context: Context::Personal,
            currency: Currency::MXN,
        },
        origin: "test".into(),
        balance: balance.map(|amount| StatedBalance { date: covers.to, amount: amount.parse().unwrap() }),
        card_bill: None,
        covers,
        entries,
    }
}

/// The same entries in each of September, October and November; a date is given as its day of the month.
pub fn each_month(entries: &[(&str, &str, &str, &str)]) -> Vec<Entry> {
    let in_month = |month| {
        entries.iter().map(move |(day, merchant, amount, category)| {
            entry(&format!("2026-{month}-{day}"), merchant, amount, category)
        })
    };
    ["09", "10", "11"].into_iter().flat_map(in_month).collect()
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
