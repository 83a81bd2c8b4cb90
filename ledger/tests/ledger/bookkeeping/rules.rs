//! Rules: their conditions, their actions and their order.

use lienzo_shared::api::{bookkeeping::Section, pages::PageTopic};
use serde_json::{Value, json};

use crate::{
    database::Database,
    statements::{august, import, stored},
};

crate::on_both_databases!(
    a_rule_needs_every_condition_and_gives_every_action,
    a_broad_rule_leaves_better_matches_alone,
    a_rule_that_could_do_nothing_is_refused,
    the_first_rule_wins_and_the_order_can_change,
);

fn saving(when: Value, then: Value) -> Value {
    json!({ "saveRule": { "rule": { "when": when, "then": then }, "apply": true } })
}

async fn a_rule_needs_every_condition_and_gives_every_action(db: Database) {
    let rows = ["01,ZETA 1,-50", "02,ZETA 2,-500", "03,ZETA 3,-5000", "04,ZETA 4,500", "05,OMEGA,-501"];
    import(&db.ledger, [august("Débito", &rows), august("Otra", &["06,ZETA 5,-502"])]).await;
    let account = db.account("Débito").await.id;
    let when = json!({ "text": "Zéta", "minAmount": "100", "maxAmount": "1000", "account": account, "direction": "out" });
    let then =
        json!({ "category": "shipping", "payee": "Envíos Zeta", "context": "business", "tags": ["feria"] });
    let rule = serde_json::from_value(json!({ "when": when, "then": then })).unwrap();
    let trial = db.page(PageTopic::Trial(rule)).await.trial;
    assert_eq!((trial.matches, trial.changes, trial.problem), (1, 1, None));

    assert_eq!(db.write(saving(when, then)).await.unwrap().changed, Some(1));
    import(&db.ledger, [august("Débito", &["20,ZETA 6,-600", "21,ZETA 7,-60"])]).await;
    let mut rows = stored(&db.ledger, &["amount", "merchant", "category", "context", "note"]).await;
    rows.retain(|row| !row.contains("Uncategorised"));
    assert_eq!(
        rows,
        ["-500.00", "-600.00"].map(|it| format!("{it} | Envíos Zeta | Shipping | business | #feria"))
    );
    assert_eq!(db.page(Section::Categories.into()).await.rules[0].1, 2);
}

async fn a_broad_rule_leaves_better_matches_alone(db: Database) {
    db.write(saving(json!({ "text": "uber" }), json!({ "category": "travel" }))).await.unwrap();
    import(&db.ledger, [august("Débito", &["01,UBER TRIP,-1", "02,UBER EATS,-2", "03,XUBERIA,-3"])]).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "category"]).await,
        ["-1.00 | Travel", "-2.00 | Food and dining", "-3.00 | Uncategorised"]
    );
}

async fn a_rule_that_could_do_nothing_is_refused(db: Database) {
    let food = || json!({ "category": "food" });
    db.write(saving(json!({ "text": "zeta" }), food())).await.unwrap();
    for (when, then, words) in [
        (json!({}), food(), "at least one condition"),
        (json!({ "text": "omega" }), json!({}), "Choose what to change"),
        (json!({ "text": "••••1234" }), food(), "only hide a number"),
        (json!({ "text": "omega.*" }), food(), "would never match"),
        (json!({ "minAmount": "9", "maxAmount": "5" }), food(), "No transaction fits"),
        (json!({ "text": "omega", "direction": "out" }), json!({ "category": "salary" }), "is for income"),
        (json!({ "payee": "SPEI" }), food(), "do not say who"),
        (json!({ "text": "ZETA" }), json!({ "category": "pets" }), "Rule 1 already has those conditions"),
    ] {
        let refusal = db.write(saving(when, then)).await.unwrap_err();
        assert!(refusal.contains(words), "{refusal:?} lacks {words:?}");
    }
    assert_eq!(db.page(Section::Categories.into()).await.rules.len(), 1);
}

async fn the_first_rule_wins_and_the_order_can_change(db: Database) {
    for (text, category) in [("zeta", "food"), ("norte", "pets"), ("zeta sur", "travel")] {
        db.write(saving(json!({ "text": text }), json!({ "category": category }))).await.unwrap();
    }
    let rules = db.page(Section::Categories.into()).await.rules;
    let id = |text: &str| &rules.iter().find(|it| it.0.when.text == text).unwrap().0.id;
    assert_eq!(rules[0].0.when.text, "zeta sur", "the narrower one comes first");
    let hiding = db.write(json!({ "moveRule": { "id": id("zeta"), "to": 0 } })).await;
    assert!(hiding.unwrap_err().contains("would then never apply"));

    import(&db.ledger, [august("Débito", &["01,ZETA NORTE,-1"])]).await;
    db.write(json!({ "moveRule": { "id": id("norte"), "to": 0 } })).await.unwrap();
    import(&db.ledger, [august("Débito", &["02,ZETA NORTE,-2", "03,ZETA SUR,-3"])]).await;
    assert_eq!(stored(&db.ledger, &["category"]).await, ["Food and dining", "Pets", "Travel"]);
}
