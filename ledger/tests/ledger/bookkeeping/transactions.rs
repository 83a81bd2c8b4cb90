use lienzo_shared::{
    Date,
    api::bookkeeping::{Edit, Search, Section},
    domain::{
        books::{
            Context::{Business, Personal},
            Kind,
        },
        records::TransactionTerms,
    },
};

use super::{line, money, tacos};
use crate::{
    database::Database,
    statements::{august, import, new_and_repeated, stored},
};

crate::on_both_databases!(
    a_cash_expense_opens_one_cash_account,
    a_split_adds_up_to_the_cent,
    importing_again_keeps_edits_and_deletions,
    a_draw_stays_equal_or_is_unpaired,
    marking_both_sides_pairs_them,
    searches_are_paged_and_filtered,
);

const SORTED: [&str; 3] = ["amount", "category", "kind"];

async fn a_cash_expense_opens_one_cash_account(db: Database) {
    let add = |terms| Edit::AddTransaction { account: None, terms };
    db.refuses(add(tacos("0")), "cannot be zero").await;
    db.refuses(add(tacos("5")), "money going out").await;
    db.refuses(add(TransactionTerms { date: Date::constant(2027, 1, 1), ..tacos("-5") }), "later than today")
        .await;
    db.refuses(add(TransactionTerms { merchant: " ".into(), ..tacos("-5") }), "Enter the merchant").await;
    db.refuses(add(TransactionTerms { note: "x".repeat(601), ..tacos("-5") }), "longer than 600").await;
    assert_eq!(db.sheet(Section::Accounts).await.accounts, []);
    db.edit(add(tacos("-85.50"))).await;
    db.edit(add(tacos("-20"))).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "account", "description"]).await,
        ["-20.00 | Cash | Tacos", "-85.50 | Cash | Tacos"]
    );
}

async fn a_split_adds_up_to_the_cent(db: Database) {
    import(&db.ledger, [august("Débito", &["13,COSTCO,-100"])]).await;
    let split = |rest, category| {
        move |terms: &mut TransactionTerms| {
            terms.lines = vec![line("-60", "groceries", Personal), line(rest, category, Business)];
        }
    };
    db.refuses(db.changing("costco", split("-39.99", "supplies")).await, "add up to $99.99").await;
    db.refuses(db.changing("costco", split("0", "supplies")).await, "above zero").await;
    db.refuses(db.changing("costco", split("-40", "owner_draw")).await, "is not split").await;
    db.refuses(db.changing("costco", split("-40", "transfer")).await, "only for").await;
    db.refuses(db.changing("costco", split("-40", "nothing")).await, "no longer exists").await;
    let edit = db.changing("costco", split("-40", "supplies")).await;
    db.edit(edit.clone()).await;
    db.refuses(edit, "changed while you were editing").await;
    let search = Search { context: Some(Business), ..Search::default() };
    let found = db.sheet(Section::Transactions(search)).await.listed.found;
    assert_eq!((found.count, found.rows[0].amount), (1, money("-40")));
    assert_eq!(found.transactions[0].terms.lines.len(), 2);
}

async fn importing_again_keeps_edits_and_deletions(db: Database) {
    let file = || august("Débito", &["13,OXXO,-10", "14,DOÑA LUPE,-20"]);
    import(&db.ledger, [file()]).await;
    db.edit(db.deleting("oxxo").await).await;
    let change = |terms: &mut TransactionTerms| {
        (terms.date, terms.amount, terms.note) =
            (Date::constant(2026, 1, 2), money("-25"), "Cumpleaños".into());
        terms.lines = vec![line("-25", "gifts", Personal)];
    };
    db.edit(db.changing("lupe", change).await).await;
    assert_eq!(db.find("CUMPLEANOS").await.revision, 2);
    assert_eq!(new_and_repeated(&import(&db.ledger, [file()]).await), (0, 2));
    import(&db.ledger, [august("Débito", &["20,DOÑA LUPE,-30"])]).await;
    assert_eq!(
        stored(&db.ledger, &["date", "amount", "category"]).await,
        ["2026-01-02 | -25.00 | Gifts and donations", "2026-08-20 | -30.00 | Gifts and donations"]
    );
}

async fn a_draw_stays_equal_or_is_unpaired(db: Database) {
    let files = [
        august("Débito", &["14,SPEI RECIBIDO CAFE,800"]),
        august("Negocio", &["14,SPEI ENVIADO VALENTINA,-800"]),
    ];
    import(&db.ledger, files).await;
    let sent = |category| {
        move |terms: &mut TransactionTerms| {
            (terms.amount, terms.lines) = (money("-750"), vec![line("-750", category, Business)]);
        }
    };
    let drawn = ["-750.00 | Owner's draw | expense", "750.00 | Owner's draw | income"];
    db.edit(db.changing("valentina", sent("owner_draw")).await).await;
    assert_eq!(stored(&db.ledger, &SORTED).await, drawn);
    db.refuses(db.changing("valentina", |terms| terms.lines[0].context = Personal).await, "owner's draw")
        .await;

    db.edit(db.changing("valentina", sent("supplies")).await).await;
    let apart = ["-750.00 | Supplies | expense", "750.00 | Uncategorised | income"];
    assert_eq!(stored(&db.ledger, &SORTED).await, apart);
    assert_eq!(db.find("recibido").await.paired_with, None);

    db.edit(db.changing("valentina", sent("owner_draw")).await).await;
    assert_eq!(stored(&db.ledger, &SORTED).await, drawn);
    db.edit(db.deleting("valentina").await).await;
    assert_eq!(stored(&db.ledger, &SORTED).await, apart[1..]);
}

async fn marking_both_sides_pairs_them(db: Database) {
    import(&db.ledger, [august("Débito", &["14,AAA,-90"]), august("Ahorro", &["15,BBB,90"])]).await;
    for text in ["aaa", "bbb"] {
        let mark = |terms: &mut TransactionTerms| {
            (terms.kind, terms.lines[0].category) = (Kind::Transfer, "transfer".into());
        };
        db.edit(db.changing(text, mark).await).await;
    }
    assert_eq!(db.find("aaa").await.paired_with, Some(db.account("Ahorro").await.id));
}

async fn searches_are_paged_and_filtered(db: Database) {
    let rows: Vec<_> = (1..=120).map(|n| format!("{:02},OXXO,-{n}", n % 28 + 1)).collect();
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    import(&db.ledger, [august("Débito", &rows), august("Ahorro", &["01,100% CAFÉ,-7.25"])]).await;
    let found = async |search| db.sheet(Section::Transactions(search)).await.listed.found;
    let mut ids = std::collections::HashSet::new();
    for (page, rows) in [(0, 50), (1, 50), (u32::MAX, 21)] {
        let found = found(Search { page, ..Search::default() }).await;
        assert_eq!((found.count, found.rows.len()), (121, rows));
        ids.extend(found.rows.into_iter().map(|row| row.id));
    }
    assert_eq!(ids.len(), 121);
    for text in ["%", "cafe", "$7.25"] {
        assert_eq!(db.find(text).await.terms.amount, money("-7.25"));
    }
    let first = Some(Date::constant(2026, 8, 1));
    assert_eq!(found(Search { to: first, ..Search::default() }).await.count, 5);
    let account = Some(db.account("Débito").await.id);
    assert_eq!(found(Search { to: first, account, ..Search::default() }).await.count, 4);
}
