//! Which account a file goes to when it is sent to none.

use lienzo_shared::{
    Lang,
    api::{bookkeeping::Edit, receipt::FileReceipt},
    domain::{
        books::{AccountType, ProfileId},
        records::Account,
    },
};

use crate::{
    database::Database,
    statements::{august, edit, file, import, ingest, stored, unsent},
};

crate::on_both_databases!(
    each_kind_of_evidence_chooses_and_says_so,
    cards_and_debit_accounts_with_one_layout_stay_apart,
    some_of_an_accounts_purchases_choose_it_unless_another_has_them_too,
    in_doubt_nothing_is_stored,
    a_file_for_a_closed_account_says_so,
    changing_an_accounts_type_offers_to_mend_its_signs,
);

async fn sent_to(db: &Database, name: &str, text: &str) -> FileReceipt {
    ingest(&db.ledger, [unsent(name, text)]).await.files.remove(0)
}

async fn change(db: &Database, name: &str, change: impl FnOnce(Account) -> Account) -> Account {
    let account = db.ledger.read(&ProfileId::me()).await.unwrap().account_named(name).await.unwrap().unwrap();
    edit(&db.ledger, Edit::UpdateAccount(change(account.clone()))).await;
    account
}

async fn each_kind_of_evidence_chooses_and_says_so(db: Database) {
    let chained = |rows: &str| format!("Fecha,Concepto,Monto,Saldo\n{rows}");
    let numbered =
        |number: &str, day: u8| format!("Cuenta: {number}\nDía,Detalle,Importe\n2026-08-{day},A,-{day}");
    let plain = |rows: &str| format!("Date,Payee,Amount\n{rows}");
    let known = [
        file("Uno", chained("2026-08-13,A,-10,90\n2026-08-14,B,-20,70")),
        file("Dos", chained("2026-08-13,C,-11,500\n2026-08-14,D,-21,479")),
        file("Tres", numbered("0011223344", 13)),
        file("Cuatro", numbered("0011225566", 14)),
        file("Cinco", plain("2026-08-13,E,-31\n2026-08-14,F,-32")),
    ];
    import(&db.ledger, known).await;
    for (text, account, reason) in [
        (chained("2026-09-13,A,-9,470\n2026-09-14,B,-5,465"), "Dos", "balance agrees"),
        (chained("2026-07-13,A,-9,105\n2026-07-14,B,-5,100"), "Uno", "balance agrees"),
        (numbered("0011223344", 20), "Tres", "ends in 3344"),
        (
            "Cuándo,Qué,Cuánto\n2026-08-13,X,-31\n2026-08-14,Y,-32\n2026-08-20,Z,-33".into(),
            "Cinco",
            "already in this account: 2",
        ),
        (plain("2026-10-13,G,-1"), "Cinco", "these columns"),
    ] {
        let receipt = sent_to(&db, "Movimientos.csv", &text).await;
        assert_eq!(receipt.account.as_deref(), Some(account), "{text}: {:?}", receipt.which_account);
        assert!(receipt.reason.unwrap().contains(reason), "{text}");
    }
}

async fn cards_and_debit_accounts_with_one_layout_stay_apart(db: Database) {
    let table = |rows: &str| format!("Fecha,Concepto,Monto\n{rows}");
    for (name, rows, account) in [
        ("luna_ago.csv", "2026-08-13,NETFLIX,219\n2026-08-14,SU PAGO GRACIAS,-400", "Luna"),
        ("sol_ago.csv", "2026-08-15,PAGO DE NOMINA,9000\n2026-08-16,OXXO,-40", "Sol"),
        ("Movimientos.csv", "2026-09-15,PAGO DE NOMINA,9000\n2026-09-16,OXXO,-45", "Sol"),
        ("Movimientos.csv", "2026-09-13,NETFLIX,219\n2026-09-14,UBER TRIP,80", "Luna"),
    ] {
        assert_eq!(sent_to(&db, name, &table(rows)).await.account.as_deref(), Some(account), "{rows}");
    }
    assert!(stored(&db.ledger, &["description", "kind"]).await.contains(&"UBER TRIP | expense".into()));
}

async fn some_of_an_accounts_purchases_choose_it_unless_another_has_them_too(db: Database) {
    let rows = ["13,OXXO,-10", "14,ZUTANO,-20", "15,NETFLIX,-30", "16,MENGANO,-40", "17,UBER TRIP,-50"];
    let extract = "Día,Qué,Importe\n2026-08-13,Oxxo,-10\n2026-08-15,Netflix,-30\n2026-08-17,Uber Trip,-50";
    import(&db.ledger, [august("Uno", &rows)]).await;
    assert_eq!(sent_to(&db, "estado.csv", extract).await.account.as_deref(), Some("Uno"));
    // Its balances show that it lacks nothing, so it is another account's.
    let chained = "Día,Qué,Importe,Saldo\n2026-08-13,Oxxo,-10,90\n2026-08-15,Netflix,-30,60\n2026-08-17,Uber Trip,-50,10";
    assert_eq!(sent_to(&db, "dos.csv", chained).await.account.as_deref(), Some("Dos"));
    assert_eq!(sent_to(&db, "otro.csv", extract).await.which_account.unwrap().candidates.len(), 2);
    assert_eq!(stored(&db.ledger, &["id"]).await.len(), 8);
}

async fn in_doubt_nothing_is_stored(db: Database) {
    import(&db.ledger, [august("Uno", &["13,A,-1"]), august("Dos", &["14,B,-2"])]).await;
    let receipt = sent_to(&db, "estado.csv", "Fecha,Concepto,Monto,Categoría\n2026-09-13,C,-3").await;
    assert_eq!(
        (receipt.account, receipt.which_account.unwrap().candidates),
        (None, vec!["Dos".into(), "Uno".into()])
    );
    assert!(receipt.outcome.is_err());
    assert_eq!(stored(&db.ledger, &["id"]).await.len(), 2);
}

async fn a_file_for_a_closed_account_says_so(db: Database) {
    import(&db.ledger, [august("Vieja", &["13,A,-1"])]).await;
    change(&db, "Vieja", |account| Account { closed: true, ..account }).await;
    let report = import(&db.ledger, [august("Vieja", &["14,B,-2"])]).await;
    assert!(report.statements().next().unwrap().warnings[0].contains("“Vieja” is closed"));
}

async fn changing_an_accounts_type_offers_to_mend_its_signs(db: Database) {
    let (me, statement) =
        (ProfileId::me(), || august("Luna", &["13,ZUTANO,219", "14,MENGANO,80", "15,DEPOSITO,-100"]));
    let offered = async || db.ledger.read(&me).await.unwrap().reversed_accounts().await.unwrap();
    import(&db.ledger, [statement()]).await;
    assert!(offered().await.is_empty());
    let account =
        change(&db, "Luna", |account| Account { account_type: AccountType::CreditCard, ..account }).await;
    assert_eq!(offered().await[0].rows, 3);
    db.ledger.mend_signs(&me, &account.id, true, Lang::En).await.unwrap();
    assert!(offered().await.is_empty());
    import(&db.ledger, [statement()]).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "kind"]).await,
        ["-219.00 | expense", "-80.00 | expense", "100.00 | transfer"]
    );
}
