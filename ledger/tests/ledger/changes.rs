use lienzo_ledger::{Actor, Ledger, query::selection::Selection};
use lienzo_shared::{
    Lang, Period,
    domain::{
        books::ProfileId,
        changes::{ChangeId, ChangeState},
    },
    limits,
};

use crate::database::Database;

crate::on_both_databases!(
    two_processes_confirm_a_preview_once_and_it_can_be_undone,
    one_preview_too_many_ends_the_oldest_unless_it_comes_from_outside
);

async fn confirm(ledger: &Ledger, id: &ChangeId) -> lienzo_ledger::Result<()> {
    let mut change = ledger.write(&ProfileId::demo(), Actor::Person, Lang::En).await?;
    let preview = change.change(id).await?;
    change.confirm(&preview).await?;
    change.commit().await
}

async fn two_processes_confirm_a_preview_once_and_it_can_be_undone(db: Database) {
    let (demo, other) = (ProfileId::demo(), db.reopen().await.unwrap());
    let pets = Selection::everything(Period::ALL_TIME).in_category("pets".into());
    let change = db.ledger.write(&demo, Actor::Agent, Lang::En).await.unwrap();
    let steps = change.draft().rule("uber trip", &"pets".into(), true).await.unwrap();
    let id = change.preview(&steps).await.unwrap();
    change.commit().await.unwrap();

    let (one, two) = tokio::join!(confirm(&db.ledger, &id), confirm(&other, &id));
    assert!(one.is_ok() != two.is_ok(), "{one:?} {two:?}");
    let change = db.ledger.write(&demo, Actor::Person, Lang::En).await.unwrap();
    assert_eq!(change.total(&pets).await.unwrap().count as usize, steps.len() - 1);
    let entry = change.audit_entries(i64::MAX, 1).await.unwrap().remove(0);
    assert_eq!((entry.asked_by, entry.change.as_ref()), (Actor::Agent, Some(&id)));
    let undo = change.preview_undo(&id).await.unwrap();
    change.commit().await.unwrap();

    confirm(&other, &undo).await.unwrap();
    let books = db.ledger.read(&demo).await.unwrap();
    assert_eq!(
        (books.total(&pets).await.unwrap().count, books.change(&id).await.unwrap().state),
        (0, ChangeState::Undone)
    );
}

async fn one_preview_too_many_ends_the_oldest_unless_it_comes_from_outside(db: Database) {
    let demo = ProfileId::demo();
    let change = db.ledger.write(&demo, Actor::Agent, Lang::En).await.unwrap();
    let steps = change.draft().rule("uber trip", &"pets".into(), false).await.unwrap();
    let mut ids = Vec::new();
    for _ in 0..=limits::PENDING_PREVIEWS {
        ids.push(change.preview(&steps).await.unwrap());
    }
    assert_eq!(change.change(&ids[0]).await.unwrap().state, ChangeState::Expired);
    assert_eq!(change.change(&ids[1]).await.unwrap().state, ChangeState::Pending);
    change.commit().await.unwrap();
    let outside = db.ledger.write(&demo, Actor::OutsideClient, Lang::En).await.unwrap();
    assert!(outside.preview(&steps).await.is_err());
}
