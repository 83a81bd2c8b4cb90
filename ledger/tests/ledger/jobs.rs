//! Jobs, as two servers share them.

use lienzo_ledger::jobs::{Job, LEASE_SECONDS, Next};
use lienzo_shared::domain::books::ProfileId;

use crate::database::Database;

crate::on_both_databases!(one_server_runs_a_job_until_its_lease_ends, a_failure_waits_longer_each_time);

fn job() -> Job {
    Job::FetchBank { profile: ProfileId::me(), connection: "bank".into() }
}

async fn one_server_runs_a_job_until_its_lease_ends(db: Database) {
    let other = db.reopen().await.unwrap();
    db.ledger.schedule(&job()).await.unwrap();
    db.ledger.schedule(&Job::ReadInbox { profile: ProfileId::me() }).await.unwrap();
    let (one, two) = tokio::join!(db.ledger.claim_due(None), other.claim_due(None));
    let claims: Vec<_> = [one, two].into_iter().filter_map(Result::unwrap).collect();
    let [first] = <[_; 1]>::try_from(claims).expect("neither has the inbox, and only one gets the bank");

    db.wait(LEASE_SECONDS - 1);
    assert!(db.ledger.renew(&first).await.unwrap());
    db.wait(LEASE_SECONDS - 1);
    assert!(other.claim(&job()).await.unwrap().is_none());
    db.wait(1);
    let second = other.claim_due(None).await.unwrap().unwrap();
    assert!(!db.ledger.renew(&first).await.unwrap());
    db.ledger.finish(first, Next::Done).await.unwrap();
    assert!(other.renew(&second).await.unwrap(), "a claim that ran out ends nothing");
    other.finish(second, Next::Done).await.unwrap();
    db.wait(LEASE_SECONDS);
    assert!(other.claim_due(None).await.unwrap().is_none());
}

async fn a_failure_waits_longer_each_time(db: Database) {
    let mut claim = db.ledger.claim(&job()).await.unwrap().unwrap();
    for (next, seconds) in
        [(Next::Retry, 60), (Next::Retry, 120), (Next::AgainIn { seconds: 9 }, 9), (Next::Retry, 60)]
    {
        db.ledger.finish(claim, next).await.unwrap();
        db.wait(seconds - 1);
        assert!(db.ledger.claim_due(None).await.unwrap().is_none(), "before {seconds} s");
        db.wait(1);
        claim = db.ledger.claim_due(None).await.unwrap().unwrap();
    }
}
