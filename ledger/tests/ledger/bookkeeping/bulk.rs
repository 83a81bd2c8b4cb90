//! Changing many transactions at once, and undoing it as one.

use lienzo_shared::{
    api::{bookkeeping::Section, pages::PageTopic},
    domain::books::Context,
};
use serde_json::json;

use super::{line, money, tacos};
use crate::{
    database::Database,
    statements::{august, import, stored},
};

crate::on_both_databases!(
    a_selection_changes_together_and_is_undone_as_one,
    the_queue_goes_by_payee_with_the_most_money_first,
    a_part_of_a_split_waits_in_the_queue,
    payees_merge_and_later_imports_take_the_name,
    sorting_again_keeps_what_the_person_chose,
    a_write_that_is_sent_twice_happens_once,
);

const SORTED: [&str; 5] = ["amount", "merchant", "category", "context", "note"];

async fn a_selection_changes_together_and_is_undone_as_one(db: Database) {
    import(&db.ledger, [august("Débito", &["01,ZETA A,-1", "02,ZETA B,-2", "03,ZETA C,3", "04,OXXO,-4"])])
        .await;
    let before = stored(&db.ledger, &SORTED).await;
    let bulk = |give| json!({ "bulk": { "rows": { "matching": { "search": { "text": "zeta" } } }, "give": give, "untag": [] } });
    let written = db.write(bulk(json!({ "category": "sales", "tags": ["feria"] }))).await.unwrap();
    assert_eq!((written.changed, written.left), (Some(1), 2), "money out is no income");
    db.write(json!({ "undo": written.undo })).await.unwrap();

    let written = db
        .write(bulk(json!({ "category": "supplies", "context": "business", "tags": ["feria"] })))
        .await
        .unwrap();
    let after = stored(&db.ledger, &SORTED).await;
    assert_eq!(after.iter().filter(|row| row.ends_with("| business | #feria")).count(), 3, "{after:?}");
    assert_eq!(db.write(json!({ "undo": written.undo })).await.unwrap().changed, Some(3));
    assert_eq!(stored(&db.ledger, &SORTED).await, before);
    assert!(db.write(json!({ "undo": written.undo })).await.is_err());
}

async fn the_queue_goes_by_payee_with_the_most_money_first(db: Database) {
    let rows = [
        "01,SPEI ENVIADO HSBC / 0011223344 021 0405260lo que platicamos LUIS EJEMPLO SOTO,-300",
        "02,SPEI ENVIADO HSBC / 0011223355 021 0405261dos LUIS EJEMPLO SOTO,-400",
        "03,ZETA,-1",
        "04,ZETA,-2",
        "05,ZETA,-3",
        "06,SPEI ENVIADO,-500",
        "07,SPEI ENVIADO,-20",
    ];
    import(&db.ledger, [august("Débito", &rows)]).await;
    let queue = db.page(PageTopic::Queue).await.queue;
    let groups: Vec<_> = queue.iter().map(|it| (it.count, it.total)).collect();
    assert_eq!(
        groups,
        [(2, "-700"), (1, "-500"), (1, "-20"), (3, "-6")].map(|(count, total)| (count, money(total)))
    );
    assert_eq!(
        (queue[0].payee.as_str(), queue[0].concept.as_deref()),
        ("Luis Ejemplo Soto", Some("lo que platicamos"))
    );

    let sorting = |place: usize, category, remember| json!({ "sortWaiting": { "group": queue[place].group, "category": category, "remember": remember } });
    let written = db.write(sorting(0, "housing", true)).await.unwrap();
    assert_eq!((written.changed, db.page(Section::Categories.into()).await.rules.len()), (Some(2), 1));
    db.write(json!({ "undo": written.undo })).await.unwrap();
    assert_eq!(
        (db.page(PageTopic::Queue).await.queue, db.page(Section::Categories.into()).await.rules),
        (queue.clone(), vec![])
    );

    // A rail is nobody, so what is said of one of its rows says nothing of the others, nor of later ones.
    assert_eq!(db.write(sorting(1, "transfer", false)).await.unwrap().changed, Some(1));
    import(&db.ledger, [august("Débito", &["20,SPEI ENVIADO,-77"])]).await;
    let kinds = stored(&db.ledger, &["kind", "amount"]).await;
    assert_eq!(Vec::from_iter(kinds.iter().filter(|it| it.starts_with("transfer"))), ["transfer | -500.00"]);
}

async fn a_part_of_a_split_waits_in_the_queue(db: Database) {
    import(&db.ledger, [august("Débito", &["01,COSTCO,-100"])]).await;
    let parts =
        vec![line("-70", "groceries", Context::Personal), line("-30", "uncategorized", Context::Personal)];
    db.edit(db.changing("costco", |terms| terms.lines = parts).await).await;
    let queue = db.page(PageTopic::Queue).await.queue;
    assert_eq!(Vec::from_iter(queue.iter().map(|it| it.total)), [money("-30")]);
    db.write(json!({ "sortWaiting": { "group": queue[0].group, "category": "pets", "remember": false } }))
        .await
        .unwrap();
    assert_eq!(
        db.find("costco").await.terms.lines,
        [line("-70", "groceries", Context::Personal), line("-30", "pets", Context::Personal)]
    );
}

async fn payees_merge_and_later_imports_take_the_name(db: Database) {
    import(&db.ledger, [august("Débito", &["01,ZETA NORTE,-1", "02,ZTA NTE,-2", "03,OMEGA,-3"])]).await;
    let keys: Vec<_> =
        db.page(PageTopic::Payees("z".into())).await.payees.into_iter().map(|it| it.key).collect();
    let written = db.write(json!({ "renamePayees": { "keys": keys, "name": "Zeta" } })).await.unwrap();
    import(&db.ledger, [august("Débito", &["20,ZTA NTE,-4"])]).await;
    let payees = db.page(PageTopic::Payees(String::new())).await.payees;
    assert_eq!(
        Vec::from_iter(payees.iter().map(|it| (it.name.as_str(), it.count))),
        [("Zeta", 3), ("Omega", 1)]
    );
    db.write(json!({ "undo": written.undo })).await.unwrap();
    import(&db.ledger, [august("Débito", &["21,ZETA NORTE,-5"])]).await;
    assert_eq!(db.find("5.00").await.terms.merchant, "Zeta Norte");
}

async fn sorting_again_keeps_what_the_person_chose(db: Database) {
    let rows = "Fecha,Concepto,Monto\n2026-08-01,ZTL*PANADERIALAESPIGA,-1\n2026-08-02,SR PAGO*LLANTERA RIO,-2\n2026-08-03,ESTAFETA,-3\n";
    import(&db.ledger, [crate::statements::file("Débito", rows)]).await;
    assert!(!db.page(PageTopic::Queue).await.can_sort_again);
    // As an earlier Lienzo left them.
    db.execute("UPDATE lines SET category_id = 'uncategorized'").await.unwrap();
    db.execute("UPDATE imports SET sorting = 0").await.unwrap();
    db.edit(db.changing("llantera", |terms| terms.lines[0].category = "gifts".into()).await).await;
    assert!(db.page(PageTopic::Queue).await.can_sort_again);

    let preview = db.page(PageTopic::SortAgain).await.sort_again;
    let moves: Vec<_> = preview.moves.iter().map(|it| (it.to.as_str(), it.count)).collect();
    assert_eq!((moves, preview.kept), (vec![("food", 1), ("shipping", 1)], 1));
    let again = |revision| json!({ "sortAgain": { "revision": revision, "except": [["uncategorized", "shipping"]], "renames": true } });
    assert!(db.write(again(preview.revision - 1)).await.is_err(), "the books changed since that preview");
    db.write(again(preview.revision)).await.unwrap();
    assert_eq!(
        stored(&db.ledger, &["amount", "category"]).await,
        ["-1.00 | Food and dining", "-2.00 | Gifts and donations", "-3.00 | Uncategorised"]
    );
    assert!(!db.page(PageTopic::Queue).await.can_sort_again);
}

async fn a_write_that_is_sent_twice_happens_once(db: Database) {
    let adding = |amount| json!({ "edit": { "addTransaction": { "terms": tacos(amount) } } });
    for request in ["first", "first", "second"] {
        db.send(request, adding("-90")).await.unwrap();
    }
    assert!(db.send("first", adding("-95")).await.unwrap_err().contains("The earlier try was saved"));
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-90.00", "-90.00"]);
}
