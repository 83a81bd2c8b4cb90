//! Bank connections, and each fault that users of other apps report of them.

use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use lienzo_ledger::feeds::{Fetched, Reach, SealingKey};
use lienzo_shared::{Date, Lang, api::bookkeeping::Edit, domain::books::ProfileId};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::stand_in::{PASSWORD, StandIn, account, row};
use crate::{
    database::Database,
    statements::{edit, stored},
};

crate::on_both_databases!(
    a_pending_charge_counts_once_it_is_posted,
    linking_a_bank_again_keeps_its_accounts,
    debts_are_negative_whichever_way_the_bank_writes_them,
    a_deleted_row_stays_deleted_and_the_balance_is_the_banks,
    all_accounts_share_a_request_and_the_quota_is_kept,
    failures_are_told_without_the_secret_and_lose_nothing,
    a_token_that_cannot_be_used_says_why,
);

struct Linked<'a> {
    db: &'a Database,
    server: StandIn,
    id: String,
    key: SealingKey,
    _folder: TempDir,
}

impl<'a> Linked<'a> {
    async fn to(db: &'a Database, accounts: &[Value]) -> Self {
        let (server, folder) =
            (StandIn::start(json!({ "accounts": accounts })), tempfile::tempdir().unwrap());
        let key = SealingKey::in_folder(folder.path());
        let id =
            db.ledger.connect_bank(&ProfileId::me(), &server.token(), &key, Reach::Anywhere).await.unwrap();
        Self { db, server, id, key, _folder: folder }
    }

    async fn fetch(&self) -> Fetched {
        self.db.ledger.fetch_bank(&ProfileId::me(), &self.id, &self.key, Lang::En).await.unwrap()
    }

    async fn fetch_of(&self, reply: Value) -> Fetched {
        self.server.bank.lock().unwrap().reply = reply;
        self.fetch().await
    }
}

async fn balances(db: &Database) -> Vec<String> {
    let (books, mut all) = (db.ledger.read(&ProfileId::me()).await.unwrap(), Vec::new());
    for account in books.accounts().await.unwrap() {
        all.push(format!("{} {}", account.name, books.balance_of(&account).await.unwrap().unwrap().amount()));
    }
    all.sort();
    all
}

fn three_rows(prefix: &str) -> Vec<Value> {
    let rows = [(11, "OXXO", "-10.00"), (12, "NETFLIX", "-20.00"), (13, "WALMART", "-30.00")];
    rows.map(|(day, words, amount)| row(&format!("{prefix}{day}"), day, words, amount)).into()
}

async fn a_pending_charge_counts_once_it_is_posted(db: Database) {
    let pending =
        |id| json!({ "id": id, "posted": 0, "pending": true, "description": "CAFE", "amount": "-50.00" });
    let bank = Linked::to(&db, &[account("a", "Checking", "900", &[pending("p1"), pending("p2")])]).await;
    assert_eq!(bank.fetch().await.pending, 2);
    let posted = [row("new", 14, "CAFE", "-55.00"), row("p2", 14, "CAFE", "-57.00")];
    for new in [2, 0] {
        assert_eq!(
            bank.fetch_of(json!({ "accounts": [account("a", "Checking", "788", &posted)] })).await.imported,
            new
        );
    }
    assert_eq!(stored(&db.ledger, &["date", "amount"]).await, ["2026-12-14 | -55.00", "2026-12-14 | -57.00"]);
}

async fn linking_a_bank_again_keeps_its_accounts(db: Database) {
    // An id is unique only within its account.
    let savings = account("b", "Savings", "5", &[row("x11", 11, "INTEREST", "5.00")]);
    let bank = Linked::to(&db, &[account("a", "Checking", "100", &three_rows("x")), savings.clone()]).await;
    assert_eq!(bank.fetch().await.imported, 4);
    let again = bank
        .fetch_of(json!({ "accounts": [account("a2", "Checking", "100", &three_rows("y")), savings] }))
        .await;
    assert_eq!((again.imported, again.error), (0, None));
    let errors = json!([{ "code": "act.missingdata", "msg": "Some are missing" }]);
    let partly = bank
        .fetch_of(
            json!({ "accounts": [account("a4", "Checking", "100", &three_rows("w"))], "errlist": errors }),
        )
        .await;
    assert_eq!(partly.imported, 0);
    let anew = Linked::to(&db, &[account("a3", "Everyday", "100", &three_rows("z"))]).await;
    assert_eq!(anew.fetch().await.imported, 0);
    assert_eq!(balances(&db).await, ["Norte Checking 100.00", "Norte Savings 5.00"]);
}

async fn debts_are_negative_whichever_way_the_bank_writes_them(db: Database) {
    let turned =
        [(11, "OXXO"), (12, "NETFLIX"), (13, "WALMART")].map(|(day, words)| row(words, day, words, "7.00"));
    let cards =
        [account("a", "Visa Card", "-60", &three_rows("x")), account("b", "Gold Card", "21", &turned)];
    Linked::to(&db, &cards).await.fetch().await;
    assert_eq!(balances(&db).await, ["Norte Gold Card -21.00", "Norte Visa Card -60.00"]);
    assert_eq!(stored(&db.ledger, &["kind"]).await, ["expense"; 6]);
}

async fn a_deleted_row_stays_deleted_and_the_balance_is_the_banks(db: Database) {
    let bank = Linked::to(&db, &[account("a", "Checking", "100", &three_rows("x"))]).await;
    bank.fetch().await;
    let netflix = db.find("netflix").await;
    edit(&db.ledger, Edit::DeleteTransaction { id: netflix.id, revision: netflix.revision }).await;
    let late = [three_rows("x"), vec![row("late", 10, "CFE", "-40.00")]].concat();
    assert_eq!(
        bank.fetch_of(json!({ "accounts": [account("a", "Checking", "100", &late)] })).await.imported,
        1
    );
    assert_eq!(stored(&db.ledger, &["merchant"]).await, ["CFE", "OXXO", "Walmart"]);
    assert_eq!(balances(&db).await, ["Norte Checking 100.00"]);
}

async fn all_accounts_share_a_request_and_the_quota_is_kept(db: Database) {
    let accounts: Vec<_> =
        (0..30).map(|number| account(&number.to_string(), &format!("No. {number}"), "1", &[])).collect();
    let bank = Linked::to(&db, &accounts).await;
    assert_eq!((bank.fetch().await.accounts, bank.server.bank.lock().unwrap().requests), (30, 2));
    bank.server.bank.lock().unwrap().reply["accounts"].as_array_mut().unwrap().truncate(1);
    for _ in 0..24 {
        bank.fetch().await;
    }
    assert!(bank.fetch().await.error.unwrap().contains("Try again tomorrow"));
    assert_eq!(bank.server.bank.lock().unwrap().requests, 20);
    db.wait(24 * 60 * 60);
    assert_eq!(bank.fetch().await.error, None);
}

async fn failures_are_told_without_the_secret_and_lose_nothing(db: Database) {
    let bank = Linked::to(&db, &[account("a", "Checking", "100", &[])]).await;
    bank.fetch().await;
    for (status, words, may_retry) in
        [(402, "payment", false), (403, "revoked", false), (429, "tomorrow", false), (503, "503", true)]
    {
        bank.server.bank.lock().unwrap().failure = StatusCode::from_u16(status).ok();
        let fetched = bank.fetch().await;
        assert!(
            fetched.error.as_ref().unwrap().contains(words) && fetched.may_retry == may_retry,
            "{fetched:?}"
        );
    }
    bank.server.bank.lock().unwrap().failure = None;

    // Weeks in which the bank wants a new sign-in are asked for again afterwards.
    db.set_today(Date::constant(2026, 12, 31));
    let mut points = account("b", "Miles", "9", &[]);
    points["currency"] = "https://norte.example/miles".into();
    let error = json!({ "code": "con.auth", "msg": format!("Sign in again\u{1b}[2J, {PASSWORD}") });
    let notices = bank
        .fetch_of(json!({ "accounts": [account("a", "Checking", "100", &[]), points], "errlist": [error] }))
        .await
        .notices;
    assert!(
        notices.len() == 2 && notices[0].contains("Sign in again") && notices[1].contains("in points"),
        "{notices:?}"
    );
    assert!(!notices[0].contains(PASSWORD) && !notices[0].contains('\u{1b}'));
    let missed = [row("1", 16, "OXXO", "-10.00"), row("2", 17, "CFE", "a lot")];
    let fetched = bank.fetch_of(json!({ "accounts": [account("a", "Checking", "100", &missed)] })).await;
    assert!(fetched.imported == 1 && fetched.notices[0].ends_with("were not imported: 1."), "{fetched:?}");
}

async fn a_token_that_cannot_be_used_says_why(db: Database) {
    let bank = Linked::to(&db, &[]).await;
    let unused = StandIn::start(Value::Null);
    for (token, reach, words) in [
        ("not a token".to_owned(), Reach::Anywhere, "not a SimpleFIN setup token"),
        (bank.server.token(), Reach::Anywhere, "may be compromised"),
        (
            BASE64_STANDARD.encode(format!("ftp://{}/claim/1", unused.address)),
            Reach::Anywhere,
            "without HTTPS",
        ),
        (unused.token(), Reach::Internet, "Only whoever runs Lienzo"),
    ] {
        let refusal = db
            .ledger
            .connect_bank(&ProfileId::me(), &token, &bank.key, reach)
            .await
            .unwrap_err()
            .for_person(Lang::En);
        assert!(refusal.contains(words), "{refusal:?} lacks {words:?}");
    }
    assert!(!unused.bank.lock().unwrap().is_claimed);
    let elsewhere = tempfile::tempdir().unwrap();
    let fetched = db
        .ledger
        .fetch_bank(&ProfileId::me(), &bank.id, &SealingKey::in_folder(elsewhere.path()), Lang::En)
        .await;
    assert!(fetched.unwrap().error.unwrap().contains("secrets.key"));
}
