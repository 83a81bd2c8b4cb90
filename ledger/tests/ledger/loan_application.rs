use futures::future::join_all;
use lienzo_ledger::{Actor, BooksWriter, Ledger};
use lienzo_shared::{
    Lang, Money,
    api::bookkeeping::Edit,
    domain::books::{Context, ProfileId},
    finance::loan_application::{ApplicationId, Evaluation, Pin, Repayment, Request, Stage},
    limits,
};

use crate::database::Database;

crate::on_both_databases!(
    tries_at_once_from_two_processes_are_still_three,
    two_processes_finish_an_application_once,
    a_pin_is_stored_only_as_a_hash,
    abandoned_applications_do_not_pile_up,
);

async fn write(ledger: &Ledger, profile: &ProfileId) -> BooksWriter {
    ledger.writer(profile, Actor::Person, Lang::En).await.unwrap()
}

async fn awaiting_pin(ledger: &Ledger, profile: &ProfileId) -> ApplicationId {
    let change = write(ledger, profile).await;
    let id = change.start_application("web", Context::Personal, None).await.unwrap().id;
    let amount = Money::from_units(3_500);
    change.request_loan(&id, Request { amount, payment_day: 15 }).await.unwrap();
    change.choose_plan(&id, 12, |deal| Evaluation::of(deal.offer, Some(amount), false)).await.unwrap();
    change.accept_terms(&id).await.unwrap();
    change.commit().await.unwrap();
    id
}

async fn tries_at_once_from_two_processes_are_still_three(db: Database) {
    let (me, ledgers) = (ProfileId::me(), [db.ledger.clone(), db.reopen().await.unwrap()]);
    let mut change = write(&db.ledger, &me).await;
    change.apply(Edit::SetPin(Pin("804617".into()))).await.unwrap();
    change.commit().await.unwrap();
    let (id, wrong) = (awaiting_pin(&db.ledger, &me).await, Pin("0000".into()));
    let tries = ledgers.iter().cycle().take(8).map(|ledger| ledger.try_pin(&me, &id, &wrong, Lang::En));
    let refusals: Vec<_> = join_all(tries).await.into_iter().filter_map(Result::err).collect();
    assert_eq!(refusals.len(), 5);
    assert!(refusals.iter().all(|refusal| refusal.to_string().contains("locked")), "{refusals:?}");
}

async fn two_processes_finish_an_application_once(db: Database) {
    let (demo, other) = (ProfileId::demo(), db.reopen().await.unwrap());
    let id = awaiting_pin(&db.ledger, &demo).await;
    let authorized = other.try_pin(&demo, &id, &Pin("1234".into()), Lang::En).await.unwrap();
    let finish = async |ledger| {
        let change = write(ledger, &demo).await;
        let (account, _) = change.destinations(&authorized).await.unwrap().remove(0);
        let finished = change.finish_application(&id, &account, Repayment::Cash).await.unwrap();
        change.commit().await.unwrap();
        finished
    };
    let (one, two) = tokio::join!(finish(&db.ledger), finish(&other));
    assert!(one.is_some() != two.is_some());
    let books = other.read(&demo).await.unwrap();
    assert!(matches!(books.application(&id).await.unwrap().stage, Stage::Receipt(..)));
    assert_eq!(books.simulated_payments(Context::Personal).await.unwrap().to_string(), "320.88");
}

async fn a_pin_is_stored_only_as_a_hash(db: Database) {
    let set = Edit::SetPin(Pin("804617".into()));
    assert!(!format!("{set:?}").contains("804617"));
    assert!(write(&db.ledger, &ProfileId::demo()).await.apply(set.clone()).await.is_err());
    let mut change = write(&db.ledger, &ProfileId::me()).await;
    change.apply(set).await.unwrap();
    let entry = change.audit_entries(i64::MAX, 1).await.unwrap().remove(0);
    assert!(entry.action == "set_pin" && entry.before.is_null() && entry.after.is_null());
    change.commit().await.unwrap();
    let hashed = db.execute("UPDATE loan_pins SET wrong_tries = 0 WHERE hash LIKE '$argon2id$%'");
    assert_eq!(hashed.await.unwrap(), 1);
}

async fn abandoned_applications_do_not_pile_up(db: Database) {
    let change = write(&db.ledger, &ProfileId::me()).await;
    let mut ids = Vec::new();
    for conversation in ["web", "web"].into_iter().chain(["mcp"; limits::OPEN_APPLICATIONS as usize - 1]) {
        ids.push(change.start_application(conversation, Context::Personal, None).await.unwrap().id);
    }
    assert!(change.application(&ids[0]).await.is_err());
    let latest = async |conversation| change.latest_application(conversation).await.unwrap().unwrap().id;
    assert_eq!((latest(Some("web")).await, Some(&latest(None).await)), (ids[1].clone(), ids.last()));
}
