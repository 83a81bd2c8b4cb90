use lienzo_ledger::{Actor, BooksWriter, Error, Location, conversations::ConversationId};
use lienzo_shared::{
    Lang, Money,
    domain::{
        books::{Context, ProfileId},
        records::GoalTerms,
    },
};
use serde_json::json;

use crate::database::Database;

crate::on_both_databases!(
    a_change_is_stored_whole_or_not_at_all,
    profiles_do_not_see_each_other,
    a_stale_revision_is_a_conflict,
    a_request_id_is_good_for_one_content,
    the_database_refuses_to_alter_the_audit,
    a_newer_database_is_refused_untouched,
    a_screen_survives_reopening_and_no_edit_is_lost,
);

fn trip() -> GoalTerms {
    let (target, saved) = (Money::from_units(20_000), Money::ZERO);
    GoalTerms { context: Context::Personal, name: "Viaje".into(), target, saved, target_date: None }
}

async fn write(db: &Database) -> BooksWriter {
    db.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap()
}

async fn a_change_is_stored_whole_or_not_at_all(db: Database) {
    write(&db).await.create_goal(trip()).await.unwrap();
    let change = write(&db).await;
    assert_eq!(change.goals().await.unwrap(), []);
    let goal = change.create_goal(trip()).await.unwrap();
    change.commit().await.unwrap();
    let reopened = db.reopen().await.unwrap();
    assert_eq!(reopened.read(&ProfileId::me()).await.unwrap().goals().await.unwrap(), [goal]);
}

async fn profiles_do_not_see_each_other(db: Database) {
    let car = db.ledger.read(&ProfileId::demo()).await.unwrap().goals().await.unwrap().remove(0);
    assert!(!db.ledger.is_in_use(&ProfileId::me()).await.unwrap());
    let mine = write(&db).await;
    assert_eq!(mine.accounts().await.unwrap(), []);
    assert!(matches!(mine.update_goal(&car.id, 1, trip()).await, Err(Error::NotFound { .. })));
}

async fn a_stale_revision_is_a_conflict(db: Database) {
    let change = write(&db).await;
    let goal = change.create_goal(trip()).await.unwrap();
    change.update_goal(&goal.id, 1, GoalTerms { saved: Money::from_units(5), ..trip() }).await.unwrap();
    let stale = change.update_goal(&goal.id, 1, trip()).await;
    assert!(matches!(stale, Err(Error::Conflict { expected: 1, current: 2 })));
}

async fn a_request_id_is_good_for_one_content(db: Database) {
    let change = write(&db).await;
    change.remember_result("r", &json!({"a": 1, "b": 2}), &json!("first")).await.unwrap();
    assert_eq!(change.earlier_result("r", &json!({"b": 2, "a": 1})).await.unwrap(), Some(json!("first")));
    assert!(matches!(change.earlier_result("r", &json!({"a": 2})).await, Err(Error::RequestReused)));
}

async fn the_database_refuses_to_alter_the_audit(db: Database) {
    let change = write(&db).await;
    change.create_goal(trip()).await.unwrap();
    change.commit().await.unwrap();
    for statement in ["UPDATE audit SET actor = 'agent'", "DELETE FROM audit"] {
        assert!(db.execute(statement).await.unwrap_err().to_string().contains("insert-only"));
    }
}

async fn a_newer_database_is_refused_untouched(db: Database) {
    db.execute("INSERT INTO schema_versions VALUES (999)").await.unwrap();
    db.execute("DELETE FROM profiles").await.unwrap();
    db.ledger.close().await;
    let file = || match &db.location {
        Location::Folder(folder) => std::fs::read(folder.join("lienzo.db")).unwrap(),
        Location::Postgres(_) => Vec::new(),
    };
    if matches!(db.location, Location::Folder(_)) {
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").await.unwrap();
    }
    let before = file();
    assert!(matches!(db.reopen().await, Err(Error::Newer { found: 999, .. })));
    // Opening any other database creates the first profile.
    assert_eq!(db.execute("UPDATE profiles SET name = name").await.unwrap(), 0);
    assert!(file() == before);
}

async fn a_screen_survives_reopening_and_no_edit_is_lost(db: Database) {
    let id = ConversationId { profile: ProfileId::me(), name: "web".into() };
    let mut screen = db.ledger.read(&id.profile).await.unwrap().screen("web").await.unwrap();
    screen.current.plan.narrative = "Hola".into();
    db.ledger.store_screen(&id, &screen).await.unwrap();
    assert!(matches!(db.ledger.store_screen(&id, &screen).await, Err(Error::Conflict { .. })));

    let books = db.reopen().await.unwrap().read(&id.profile).await.unwrap();
    let stored = books.screen("web").await.unwrap();
    assert_eq!((stored.revision, stored.current), (1, screen.current));
    assert_eq!(books.screen("cli").await.unwrap().revision, 0);
}
