//! Never twice, never lost.

use lienzo_ledger::{
    Actor,
    ingest::{Entry, Feed, Source},
};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    api::{importing::ExportFormat, receipt::LineCounts},
    domain::{
        books::{AccountType, Context, ContextView, Kind, ProfileId},
        records::NewAccount,
    },
};

use crate::{
    database::Database,
    statements::{
        august, export, file, import, ingest, new_and_repeated, pdf_file::pdf, stored, type_in, undo,
    },
};

crate::on_both_databases!(
    a_typed_purchase_becomes_the_banks_row_once,
    an_export_is_known_by_its_ids_however_its_rows_were_corrected,
    one_month_in_two_formats_is_stored_once,
    another_format_does_not_swallow_the_next_days,
    crowded_days_are_matched_and_paired_in_full,
    cash_counts_once,
    running_balances_tell_a_new_row_from_a_reworded_one,
    a_file_that_proves_its_date_order_lends_it_to_the_next,
    a_banks_correction_holds_in_either_order_and_can_be_undone,
    what_version_1_misread_is_replaced_and_not_doubled,
    chained_balances_leave_no_gap,
    an_apps_export_brings_its_accounts_transfers_and_splits,
    a_source_is_matched_sorted_and_paired_like_a_file,
);

async fn a_typed_purchase_becomes_the_banks_row_once(db: Database) {
    import(&db.ledger, [august("Débito", &["01,A,-1"])]).await;
    type_in(&db.ledger, "Débito", 13, "Flores", 250).await;
    type_in(&db.ledger, "Débito", 13, "Uber", 90).await;
    let statement =
        || august("Débito", &["15,COMPRA JARDIN 4471,-250", "16,COMPRA JARDIN 4471,-250", "14,NETFLIX,-90"]);
    let first = import(&db.ledger, [statement()]).await;
    assert_eq!(new_and_repeated(&first), (2, 1));
    let fields = ["date", "description", "category", "note"];
    assert!(
        stored(&db.ledger, &fields)
            .await
            .contains(&"2026-08-15 | Flores | Gifts and donations | for Ana".into())
    );
    let second = import(&db.ledger, [statement()]).await;
    assert_eq!(new_and_repeated(&second), (0, 3));
    undo(&db.ledger, &first).await;
    assert_eq!(stored(&db.ledger, &fields).await.len(), 5);
    undo(&db.ledger, &second).await;
    assert_eq!(
        stored(&db.ledger, &["date", "description"]).await,
        ["2026-08-01 | A", "2026-08-13 | Flores", "2026-08-13 | Uber"]
    );
}

async fn an_export_is_known_by_its_ids_however_its_rows_were_corrected(db: Database) {
    import(&db.ledger, [august("Débito", &["13,A,-5", "14,B,-6"])]).await;
    let before = export(&db.ledger, ExportFormat::Csv).await;
    for change in [
        "UPDATE transactions SET date = '2026-02-01', description = 'Cena', amount_minor = -900, revision = 2 WHERE amount_minor = -500",
        "UPDATE lines SET date = '2026-02-01', amount_minor = -900 WHERE amount_minor = -500",
        "UPDATE accounts SET name = 'Otro nombre'",
    ] {
        db.execute(change).await.unwrap();
    }
    let (after, elsewhere) = (export(&db.ledger, ExportFormat::Csv).await, Database::sqlite().await);
    for csv in [&before, &after] {
        assert_eq!(new_and_repeated(&import(&db.ledger, [file("X", csv.clone())]).await), (0, 2));
    }
    import(&elsewhere.ledger, [file("X", before.clone())]).await;
    assert_eq!(
        new_and_repeated(
            &import(&elsewhere.ledger, [file("X", before.replace(",B,-6.00", ",C,-7.00"))]).await
        ),
        (0, 2)
    );
}

async fn one_month_in_two_formats_is_stored_once(db: Database) {
    let printed = pdf(
        "Periodo: del 01/08/2026 al 31/08/2026\nFecha       Concepto                 Monto\n13/08/2026  T17 CARGO 0091         -50.00\n\
        13/08/2026  T17 CARGO 0092         -50.00\n20/08/2026  ABONO N06             700.00",
    );
    let csv = || {
        august(
            "Débito",
            &["14,Lonchería Lupe,-50", "14,Lonchería Lupe,-50", "20,Ana Ruiz,700", "25,Nuevo,-50"],
        )
    };
    assert_eq!(new_and_repeated(&import(&db.ledger, [file("Débito", printed.clone())]).await), (3, 0));
    let receipt = ingest(&db.ledger, [csv()]).await;
    let (_, statement) = receipt.statements().next().unwrap();
    assert_eq!(statement.lines, LineCounts { total: 4, stored: 1, known: 3, skipped: 0, rejected: 0 });
    assert!(statement.known_rows[2].remark.as_ref().unwrap().contains("ABONO N06"));
    let together = Database::sqlite().await;
    assert_eq!(new_and_repeated(&import(&together.ledger, [csv(), file("Débito", printed)]).await), (4, 3));
}

async fn another_format_does_not_swallow_the_next_days(db: Database) {
    import(&db.ledger, [august("Débito", &["26,METRO,-5", "27,METRO,-5", "28,METRO,-5"])]).await;
    let next = file("Débito", "Date,Payee,Amount\n2026-08-29,METRO,-5\n2026-08-30,METRO,-5");
    assert_eq!(new_and_repeated(&import(&db.ledger, [next]).await), (2, 0));
}

async fn crowded_days_are_matched_and_paired_in_full(db: Database) {
    let day = |account, row: &dyn Fn(usize) -> String| {
        let rows: Vec<_> = (0..300).map(row).collect();
        august(account, &rows.iter().map(String::as_str).collect::<Vec<_>>())
    };
    import(&db.ledger, [day("Escuela", &|n| format!("13,MENSUAL ALUMNO {n},800"))]).await;
    let reworded = day("Escuela", &|n| format!("13,DEPOSITO MENSUAL ALUMNO {} SUC,800", 309 - n));
    assert_eq!(new_and_repeated(&import(&db.ledger, [reworded]).await), (10, 290));
    let moves =
        [day("Débito", &|_| "14,SPEI ENVIADO,-70".into()), day("Ahorro", &|_| "15,SPEI RECIBIDO,70".into())];
    assert_eq!(import(&db.ledger, moves).await.paired, 300);
}

async fn cash_counts_once(db: Database) {
    import(&db.ledger, [august("Débito", &["02,RETIRO CAJERO,-300", "10,RETIRO CAJERO,-1000"])]).await;
    let kinds = || stored(&db.ledger, &["amount", "kind"]);
    assert_eq!(kinds().await, ["-1000.00 | expense", "-300.00 | expense"]);
    type_in(&db.ledger, "", 13, "Flores", 250).await;
    type_in(&db.ledger, "", 14, "Pastel", 700).await;
    assert_eq!(
        kinds().await,
        ["-1000.00 | transfer", "-250.00 | expense", "-300.00 | expense", "-700.00 | expense"]
    );
    type_in(&db.ledger, "", 15, "Velas", 60).await;
    assert!(kinds().await.contains(&"-300.00 | transfer".into()));
}

async fn a_banks_correction_holds_in_either_order_and_can_be_undone(db: Database) {
    let ofx = |row: &str| {
        file(
            "Débito",
            format!("<OFX><STMTRS><STMTTRN><DTPOSTED>20260813<NAME>GAS{row}</STMTTRN></STMTRS></OFX>"),
        )
    };
    let (held, charged) = (
        || ofx("<TRNAMT>-1000<FITID>A00001"),
        || ofx("<TRNAMT>-700<FITID>A00002<CORRECTFITID>A00001<CORRECTACTION>REPLACE"),
    );
    import(&db.ledger, [held()]).await;
    db.execute("UPDATE transactions SET note = 'trip'").await.unwrap();
    db.execute("UPDATE lines SET category_id = 'travel', corrected = 1").await.unwrap();
    let correction = import(&db.ledger, [charged()]).await;
    import(&db.ledger, [held()]).await;
    assert_eq!(stored(&db.ledger, &["amount", "category", "note"]).await, ["-700.00 | Travel | trip"]);
    undo(&db.ledger, &correction).await;
    assert_eq!(stored(&db.ledger, &["amount", "category", "note"]).await, ["-1000.00 | Travel | trip"]);
    let backwards = Database::sqlite().await;
    import(&backwards.ledger, [charged(), held()]).await;
    assert_eq!(stored(&backwards.ledger, &["amount"]).await, ["-700.00"]);
}

async fn what_version_1_misread_is_replaced_and_not_doubled(db: Database) {
    let statement = |rows: [&str; 3]| august("Débito", &rows);
    import(&db.ledger, [statement(["13,A,100", "14,B,-50", "15,C,-7"])]).await;
    db.execute("UPDATE imports SET layout = NULL, signature = 'csv  fecha|concepto|monto|categoria'")
        .await
        .unwrap();
    let again = import(&db.ledger, [statement(["13,A,-100", "14,B,-48", "15,C,-7"])]).await;
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-100.00", "-48.00", "-7.00"]);
    undo(&db.ledger, &again).await;
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-50.00", "-7.00", "100.00"]);
}

async fn chained_balances_leave_no_gap(db: Database) {
    let month = |rows: &str| file("Débito", format!("Fecha,Concepto,Monto,Saldo\n{rows}"));
    let summer = Period::new(Date::constant(2026, 7, 1), Date::constant(2026, 9, 30));
    let gaps = async || {
        db.ledger
            .read(&ProfileId::me())
            .await
            .unwrap()
            .coverage(ContextView::All)
            .await
            .unwrap()
            .gaps(summer)
            .len()
    };
    import(&db.ledger, [month("2026-09-15,A,-10,60\n2026-09-29,B,-20,40")]).await;
    let july = import(&db.ledger, [month("2026-07-02,A,-10,90\n2026-07-18,B,-20,70")]).await;
    assert_eq!(gaps().await, 0);
    undo(&db.ledger, &july).await;
    import(&db.ledger, [month("2026-07-02,A,-10,91\n2026-07-18,B,-20,71")]).await;
    assert_eq!(gaps().await, 1);
}

async fn an_apps_export_brings_its_accounts_transfers_and_splits(db: Database) {
    let csv = || {
        file(
            "Cualquiera",
            "Account,Date,Payee,Category,Memo,Outflow,Inflow\nBanco,2026-08-13,Sol,Víveres,Split (1/2) fruta,70,0\n\
        Banco,2026-08-13,Sol,Casa,Split (2/2),30,0\nBanco,2026-08-14,Transfer : Visa,,,500,0\nVisa,2026-08-14,Transfer : Banco,,,0,500\nVisa,2026-08-15,Sol,Víveres,,0,20",
        )
    };
    let report = import(&db.ledger, [csv()]).await;
    assert_eq!(report.paired, 1);
    assert_eq!(
        stored(&db.ledger, &["account", "amount", "kind", "category", "note"]).await,
        [
            "Banco | -100.00 | expense | Víveres | fruta",
            "Banco | -500.00 | transfer | Transfer | -",
            "Visa | 20.00 | refund | Víveres | -",
            "Visa | 500.00 | transfer | Transfer | -"
        ]
    );
    assert_eq!(ingest(&db.ledger, [csv()]).await.sum(|each| each.lines.known), 5);
}

struct Bank;

impl Source for Bank {
    fn feeds(self) -> Vec<Feed> {
        let date = Date::constant(2026, 8, 13);
        let entry = |description: &str, pesos| Entry {
            date,
            amount: Money::from_units(pesos),
            description: description.into(),
            merchant: String::new(),
            category: String::new(),
            kind: Kind::Expense,
            context: None,
            pair: None,
        };
        let account = NewAccount {
            name: "Débito".into(),
            account_type: AccountType::Checking,
            context: Context::Personal,
            currency: Currency::MXN,
        };
        let entries = vec![entry("A", -5), entry("NETFLIX.COM", -219), entry("SPEI ENVIADO", -70)];
        vec![Feed {
            account,
            origin: "bank".into(),
            covers: Period::day(date),
            balance: None,
            card_bill: None,
            entries,
        }]
    }
}

async fn a_source_is_matched_sorted_and_paired_like_a_file(db: Database) {
    import(&db.ledger, [august("Débito", &["13,A,-5"]), august("Ahorro", &["13,SPEI RECIBIDO,70"])]).await;
    for _ in 0..2 {
        let writer = db.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
        writer.take_in(Bank).await.unwrap();
        writer.commit().await.unwrap();
    }
    assert_eq!(
        stored(&db.ledger, &["amount", "category"]).await,
        ["-219.00 | Subscriptions", "-5.00 | Uncategorised", "-70.00 | Transfer", "70.00 | Transfer"]
    );
}

async fn running_balances_tell_a_new_row_from_a_reworded_one(db: Database) {
    let chained = |rows: &str| file("Débito", format!("Fecha,Concepto,Monto,Saldo\n{rows}"));
    let morning = "2026-08-14,SUELDO,100,100\n2026-08-15,METRO,-5,95";
    let evening = "2026-08-15,METRO,-5,90\n2026-08-16,EN PROCESO,-20,70";
    let later = "2026-08-15,METRO,-5,90\n2026-08-16,TOKS,-20,70\n2026-08-17,PAN,-1,69";
    // A payment and its refund end on the balance that they began with.
    let round = "2026-08-18,A,-3,66\n2026-08-18,B,3,69";
    for (rows, counts) in [
        (morning, (2, 0)),
        (evening, (2, 0)),
        (later, (1, 2)),
        (morning, (0, 2)),
        (round, (2, 0)),
        (round, (0, 2)),
    ] {
        assert_eq!(new_and_repeated(&import(&db.ledger, [chained(rows)]).await), counts, "{rows}");
    }
}

async fn a_file_that_proves_its_date_order_lends_it_to_the_next(db: Database) {
    let dated = |rows: &str| file("Checking", format!("Date,Payee,Amount\n{rows}"));
    import(&db.ledger, [dated("08/25/2026,A,-1\n09/02/2026,B,-2")]).await;
    import(&db.ledger, [dated("09/02/2026,B,-2\n09/03/2026,C,-3")]).await;
    import(&db.ledger, [dated("20/09/2026,D,-4")]).await;
    assert_eq!(stored(&db.ledger, &["date"]).await, ["2026-08-25", "2026-09-02", "2026-09-03", "2026-09-20"]);
}
