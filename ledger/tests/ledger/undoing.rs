//! Undoing an import leaves nothing of it behind.

use lienzo_shared::domain::books::ProfileId;

use crate::{
    database::Database,
    statements::{august, import, stored, undo},
};

crate::on_both_databases!(its_corrections_go_with_it, its_categories_go_once_nothing_uses_them);

async fn its_corrections_go_with_it(db: Database) {
    import(&db.ledger, [august("Débito", &["01,A,-1"])]).await;
    let mut wrong = august("Débito", &["13,B,-5"]);
    wrong.choices.corrections.inverted = Some(true);
    let wrong = import(&db.ledger, [wrong]).await;
    undo(&db.ledger, &wrong).await;
    import(&db.ledger, [august("Débito", &["13,B,-5"])]).await;
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-1.00", "-5.00"]);
}

async fn its_categories_go_once_nothing_uses_them(db: Database) {
    let own = async || {
        let categories = db.ledger.read(&ProfileId::me()).await.unwrap().categories().await.unwrap();
        categories.0.into_iter().filter_map(|category| category.own_name).collect::<Vec<_>>()
    };
    let first = import(&db.ledger, [august("Débito", &["13,A,-5,Antojos", "14,B,-6,Bici"])]).await;
    let second = import(&db.ledger, [august("Débito", &["20,C,-7,Bici"])]).await;
    undo(&db.ledger, &first).await;
    assert_eq!(own().await, ["Bici"]);
    undo(&db.ledger, &second).await;
    assert!(own().await.is_empty());
}
