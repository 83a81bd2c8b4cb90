//! Finding transactions in the list.

use lienzo_shared::{
    Lang,
    api::pages::PageTopic,
    domain::books::{Context, ProfileId},
    screen::cards::Row,
};
use serde_json::{Value, json};

use super::line;
use crate::{
    database::Database,
    statements::{august, import},
};

crate::on_both_databases!(a_search_finds_words_amounts_and_tags_and_counts_a_split_once);

async fn found(db: &Database, filters: &Value) -> (u32, Vec<String>) {
    let topic = PageTopic::Transactions(serde_json::from_value(filters.clone()).unwrap());
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let found = books.page(&topic, Lang::En).await.unwrap().sheet.listed.found;
    let whole =
        |row: &Row| found.transactions.iter().find(|it| it.id == row.id).unwrap().terms.amount.to_string();
    (found.count, found.rows.iter().map(whole).collect())
}

async fn a_search_finds_words_amounts_and_tags_and_counts_a_split_once(db: Database) {
    import(
        &db.ledger,
        [august("Débito", &["01,CAFÉ DOÑA LUPE,-1250.50", "02,COSTCO,-100", "03,CAFE 100%,-7"])],
    )
    .await;
    let split = db.changing("costco", |terms| {
        terms.lines =
            vec![line("-70", "groceries", Context::Personal), line("-30", "pets", Context::Business)];
        terms.note = "para la #Boda".into();
    });
    db.edit(split.await).await;
    let text = |text| json!({ "search": { "text": text } });
    for (filters, amounts) in [
        (text("cafe"), &["-7.00", "-1250.50"][..]),
        (text("DONA café"), &["-1250.50"]),
        (text("$1,250.50"), &["-1250.50"]),
        (text("1250.5"), &["-1250.50"]),
        (text("100.00"), &["-100.00"]),
        (text("30.00"), &["-100.00"]),
        (text("%"), &["-7.00"]),
        (text("costco"), &["-100.00"]),
        (json!({ "search": { "category": "pets" } }), &["-100.00"]),
        (json!({ "tag": "boda" }), &["-100.00"]),
        (json!({ "tag": "bod" }), &[]),
        (json!({}), &["-7.00", "-100.00", "-1250.50"]),
    ] {
        let (count, listed) = found(&db, &filters).await;
        assert_eq!(
            (count as usize, listed),
            (amounts.len(), amounts.iter().map(|it| it.to_string()).collect()),
            "{filters}"
        );
    }
}
