//! What runs out with time. The rest is tested through the server.

use lienzo_ledger::identity::{Attempt, CodeRequest, Denied, HouseholdRole, Joining, Redeeming, Terms, User};
use lienzo_shared::{Date, Lang, api::conversation::AccessLevel, domain::books::ProfileId};

use crate::database::Database;

crate::on_both_databases!(
    a_sign_in_ends_when_idle_and_at_last_however_much_it_is_used,
    the_throttle_covers_a_name_across_addresses_and_lifts,
    invitations_codes_and_tokens_expire,
    a_days_questions_are_counted_once_however_they_race,
);

const DAY: i64 = 86_400;
const PASSWORD: &str = "tres tristes tigres";
const RIGHT: Attempt = Attempt { name: "ana", password: PASSWORD, address: "home" };
const TERMS: Terms = Terms { may_write: false, access: AccessLevel::None, demo: false, widgets: false };

async fn ana(db: &Database) -> User {
    db.ledger
        .add_user("ana", PASSWORD, Joining::Alone { existing_books: ProfileId::me() }, Lang::En)
        .await
        .unwrap()
}

async fn a_sign_in_ends_when_idle_and_at_last_however_much_it_is_used(db: Database) {
    let ana = ana(&db).await;
    let sign_in = async || db.ledger.sign_in(RIGHT).await.unwrap().unwrap();
    let (used, idle) = (sign_in().await, sign_in().await);
    db.wait(60);
    db.ledger.signed_in(&used).await.unwrap();
    let renewed = "UPDATE sign_ins SET user_id = user_id WHERE expires_at <> created_at + 604800";
    assert_eq!(db.execute(renewed).await.unwrap(), 0, "a request is no write");
    for _ in 0..4 {
        db.wait(6 * DAY);
        assert_eq!(db.ledger.signed_in(&used).await.unwrap(), Some(ana.clone()));
    }
    assert_eq!(db.ledger.signed_in(&idle).await.unwrap(), None);
    db.wait(6 * DAY);
    assert_eq!(db.ledger.signed_in(&used).await.unwrap(), None);
}

async fn the_throttle_covers_a_name_across_addresses_and_lifts(db: Database) {
    ana(&db).await;
    let guess =
        async |name, address| db.ledger.sign_in(Attempt { name, password: "x", address }).await.unwrap();
    assert_eq!(guess("ana", "cafe").await, Err(Denied::Wrong));
    db.execute("UPDATE attempts SET failures = 49 WHERE address = ''").await.unwrap();
    db.execute("UPDATE attempts SET failures = 100 WHERE name_digest = ''").await.unwrap();
    assert_eq!(guess("eva", "cafe").await, Err(Denied::TooMany { wait_seconds: 900 }));
    assert!(db.ledger.sign_in(RIGHT).await.unwrap().is_ok(), "and it does not count");
    assert_eq!(guess("ana", "airport").await, Err(Denied::Wrong));
    db.wait(600);
    assert_eq!(db.ledger.sign_in(RIGHT).await.unwrap(), Err(Denied::TooMany { wait_seconds: 300 }));
    db.wait(300);
    assert!(db.ledger.sign_in(RIGHT).await.unwrap().is_ok());
}

async fn invitations_codes_and_tokens_expire(db: Database) {
    const AUDIENCE: &str = "https://lienzo.example/mcp";
    let (ana, ledger) = (ana(&db).await, &db.ledger);
    let invitation = ledger.invite(&ana.household, HouseholdRole::Viewer, Lang::En).await.unwrap();
    let personal = ledger.add_personal_token(&ana, "script", TERMS, 2, Lang::En).await.unwrap();
    let (client, _) = ledger.register_client("App".into(), vec!["app://cb".into()], false).await.unwrap();
    let authorize = async || {
        // The digest of the verifier "abc".
        let challenge = "ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0";
        let request = CodeRequest {
            client: &client,
            redirect_uri: "app://cb",
            challenge,
            audience: AUDIENCE,
            terms: TERMS,
        };
        ledger.authorize(&ana, request, Lang::En).await.unwrap()
    };
    let redeem = async |what| ledger.redeem(&client, what, AUDIENCE).await.unwrap();
    let works = async |token: &str| ledger.bearer(token, AUDIENCE).await.unwrap().is_some();
    let (prompt, late) = (authorize().await, authorize().await);
    let tokens =
        redeem(Redeeming::Code { code: &prompt, verifier: "abc", redirect_uri: None }).await.unwrap();
    db.wait(300);
    assert!(redeem(Redeeming::Code { code: &late, verifier: "abc", redirect_uri: None }).await.is_none());
    assert!(works(&tokens.access).await);
    db.wait(3_300);
    assert!(!works(&tokens.access).await && works(&personal).await);
    assert!(ledger.invitation(&invitation, Lang::En).await.is_ok());

    db.wait(29 * DAY);
    assert!(!works(&personal).await && ledger.join(&invitation, "eva", PASSWORD, Lang::En).await.is_err());
    let renewed = redeem(Redeeming::Refresh(&tokens.refresh)).await.unwrap();
    assert_eq!(
        ledger.grants(&ana).await.unwrap().iter().map(|grant| grant.days_left).collect::<Vec<_>>(),
        [30]
    );
    db.wait(30 * DAY);
    assert!(redeem(Redeeming::Refresh(&renewed.refresh)).await.is_none());
}

async fn a_days_questions_are_counted_once_however_they_race(db: Database) {
    let (ana, servers) = (ana(&db).await, [db.ledger.clone(), db.reopen().await.unwrap()]);
    for day in [15, 16] {
        db.set_today(Date::constant(2026, 12, day));
        let asked = (0..10).map(async |turn| servers[turn % 2].take_model_question(&ana, 3).await.unwrap());
        assert_eq!(futures::future::join_all(asked).await.into_iter().filter(|&counted| counted).count(), 3);
    }
}
