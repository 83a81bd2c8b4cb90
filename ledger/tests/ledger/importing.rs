//! What an import stores, what it leaves out, and taking it back.

use lienzo_ledger::ingest::ImportRequest;
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    domain::{
        books::{ContextView, ProfileId},
        calendar::add_days,
    },
};

use crate::{
    database::Database,
    statements::{august, file, import, new_and_repeated, pdf_file::pdf, stored, undo},
};

crate::on_both_databases!(
    overlapping_files_add_only_what_is_new,
    each_statement_counts_its_new_rows_with_no_category,
    bank_ids_tell_alike_rows_apart,
    an_edited_or_deleted_row_does_not_come_back,
    one_refused_file_stores_none,
    undoing_keeps_what_a_later_file_also_listed,
    a_large_import_is_unseen_until_it_is_whole,
    the_balance_rests_on_the_latest_statement,
    corrections_are_remembered_for_the_account,
    instalments_count_once_over_two_statements,
);

const METRO_13: &str = "13,METRO,-5";
const METRO_14: &str = "14,METRO,-5";

async fn overlapping_files_add_only_what_is_new(db: Database) {
    let first = || august("Débito", &[METRO_13, METRO_13, METRO_14]);
    let second = august("Débito", &[METRO_14, METRO_14, "14,TORTAS,-5"]);
    assert_eq!(new_and_repeated(&import(&db.ledger, [first(), second]).await), (5, 1));
    assert_eq!(new_and_repeated(&import(&db.ledger, [first()]).await), (0, 3));
    let reworded = august("debito", &["14,COMPRA TORTAS 0042,-5", "14,JUGOS,-5"]);
    assert_eq!(new_and_repeated(&import(&db.ledger, [reworded]).await), (1, 1));
    assert_eq!(new_and_repeated(&import(&db.ledger, [august("Otra", &[METRO_13])]).await), (1, 0));
    assert_eq!(stored(&db.ledger, &["id"]).await.len(), 7);
}

async fn each_statement_counts_its_new_rows_with_no_category(db: Database) {
    let files = || {
        let first = august("Débito", &["13,ZUTANO,-5", "14,MENGANO,-6", "14,OXXO,-7"]);
        [first, august("Débito", &["14,MENGANO,-6", "15,PERENGANO,-8"])]
    };
    let preview = ImportRequest { dry_run: true, ..ImportRequest::new(files().into(), Lang::En) };
    let preview = db.ledger.import(&ProfileId::me(), preview).await.unwrap();
    for report in [preview, import(&db.ledger, files()).await] {
        let counts: Vec<_> =
            report.files.iter().map(|file| file.outcome.as_ref().unwrap()[0].uncategorized).collect();
        assert_eq!(counts, [2, 1]);
    }
}

async fn bank_ids_tell_alike_rows_apart(db: Database) {
    let ofx = |day: u8, id: &str| {
        let row = format!("<STMTTRN><DTPOSTED>202608{day}<TRNAMT>-5<FITID>{id}<NAME>METRO</STMTTRN>");
        file("Débito", format!("<OFX><STMTRS>{row}</STMTRS></OFX>"))
    };
    import(&db.ledger, [ofx(13, "A000001")]).await;
    assert_eq!(new_and_repeated(&import(&db.ledger, [ofx(13, "A000002")]).await), (1, 0));
    assert_eq!(new_and_repeated(&import(&db.ledger, [ofx(15, "A000001")]).await), (0, 1));
}

async fn an_edited_or_deleted_row_does_not_come_back(db: Database) {
    let statement = || august("Débito", &[METRO_13, "14,TORTAS,-60"]);
    import(&db.ledger, [statement()]).await;
    db.execute("DELETE FROM lines WHERE amount_minor = -500").await.unwrap();
    db.execute("UPDATE transactions SET deleted = 1, revision = 2 WHERE amount_minor = -500").await.unwrap();
    db.execute(
        "UPDATE transactions SET date = '2025-01-01', description = 'Cena', revision = 2 WHERE deleted = 0",
    )
    .await
    .unwrap();
    assert_eq!(new_and_repeated(&import(&db.ledger, [statement()]).await), (0, 2));
}

async fn one_refused_file_stores_none(db: Database) {
    let report =
        import(&db.ledger, [august("Débito", &["13,A,-5,Antojos"]), file("Débito", "Nombre\nAna")]).await;
    assert!(report.id.is_none() && report.files[0].outcome.is_ok() && report.files[1].outcome.is_err());
    let preview =
        ImportRequest { dry_run: true, ..ImportRequest::new(vec![august("Débito", &[METRO_13])], Lang::En) };
    assert_eq!(new_and_repeated(&db.ledger.import(&ProfileId::me(), preview).await.unwrap()), (1, 0));
    assert!(!db.ledger.is_in_use(&ProfileId::me()).await.unwrap());
    assert_eq!(db.execute("DELETE FROM categories").await.unwrap(), 0);

    import(&db.ledger, [august("Débito", &[METRO_13])]).await;
    let mut dollars = august("Débito", &[METRO_14]);
    dollars.choices.currency = Some(Currency::USD);
    let refusal = import(&db.ledger, [dollars]).await.files.remove(0).outcome.unwrap_err();
    assert!(refusal.message.contains("is in MXN and the file in USD"), "{}", refusal.message);
    let to_demo = ImportRequest::new(vec![august("Débito", &[METRO_14])], Lang::En);
    assert!(db.ledger.import(&ProfileId::demo(), to_demo).await.is_err());
}

async fn undoing_keeps_what_a_later_file_also_listed(db: Database) {
    let first =
        import(&db.ledger, [august("Débito", &[METRO_13, METRO_14]), august("Otra", &[METRO_13])]).await;
    let second = import(&db.ledger, [august("Débito", &[METRO_14, "15,METRO,-5"])]).await;
    undo(&db.ledger, &first).await;
    assert_eq!(stored(&db.ledger, &["date"]).await, ["2026-08-14", "2026-08-15"]);
    let past = db.ledger.read(&ProfileId::me()).await.unwrap().past_imports().await.unwrap();
    assert_eq!(
        past.iter().map(|past| (Some(&past.id), past.rows)).collect::<Vec<_>>(),
        [(second.id.as_ref(), 2)]
    );
    undo(&db.ledger, &second).await;
    assert!(!db.ledger.is_in_use(&ProfileId::me()).await.unwrap());
    assert_eq!(db.execute("DELETE FROM transactions").await.unwrap(), 0);
    assert!(db.ledger.undo_import(&ProfileId::me(), &second.id.unwrap(), Lang::En).await.is_err());
}

async fn a_large_import_is_unseen_until_it_is_whole(db: Database) {
    let day = |index: i64| add_days(Date::constant(2026, 1, 1), index / 160);
    let rows: String = (0..16_100).map(|index| format!("{},A,-1\n", day(index))).collect();
    let mut request =
        ImportRequest::new(vec![file("Grande", format!("Fecha,Concepto,Monto\n{rows}"))], Lang::En);
    // Between two of its turns, another import runs to its end on another thread.
    let (location, seen) = (db.location.clone(), std::sync::Arc::new(std::sync::OnceLock::new()));
    let during = seen.clone();
    request.progress = std::sync::Arc::new(move |progress| {
        if matches!(progress, lienzo_shared::api::importing::ImportProgress::Storing { .. }) {
            let meanwhile = async {
                let clock = lienzo_ledger::Clock::on(crate::database::TODAY);
                let ledger = lienzo_ledger::Ledger::open(&location, clock).await.unwrap();
                import(&ledger, [august("Débito", &[METRO_13])]).await;
                stored(&ledger, &["account"]).await
            };
            let run = || tokio::runtime::Runtime::new().unwrap().block_on(meanwhile);
            during.get_or_init(|| std::thread::scope(|scope| scope.spawn(run).join().unwrap()));
        }
    });
    let refusal = db.ledger.import(&ProfileId::me(), request).await.unwrap_err();
    assert_eq!(seen.get().unwrap(), &["Débito"]);
    assert!(refusal.to_string().starts_with("Another import finished"));
    assert_eq!(db.execute("DELETE FROM lines").await.unwrap(), 1);
}

async fn the_balance_rests_on_the_latest_statement(db: Database) {
    let month = |rows: &str| file("Débito", format!("Fecha,Concepto,Monto,Saldo\n{rows}"));
    import(&db.ledger, [month("2026-09-02,A,-10,90\n2026-09-28,B,-20,70")]).await;
    import(&db.ledger, [month("2026-07-03,A,-10,990\n2026-07-20,B,-20,970")]).await;
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let account = books.accounts().await.unwrap().remove(0);
    assert_eq!(books.balance(&account).await.unwrap().unwrap().amount(), Money::from_units(70));
    let days = |from: (i8, i8), to: (i8, i8)| {
        Period::new(Date::constant(2026, from.0, from.1), Date::constant(2026, to.0, to.1))
    };
    let coverage = books.coverage(ContextView::All).await.unwrap();
    assert_eq!(coverage.gaps(days((7, 1), (9, 30)))[0].missing, days((7, 21), (8, 31)));
    assert!(coverage.is_whole(days((9, 1), (9, 30))));
}

async fn corrections_are_remembered_for_the_account(db: Database) {
    let mut first = august("Vales", &["13,A,5"]);
    first.choices.corrections.inverted = Some(true);
    import(&db.ledger, [first]).await;
    let mut unnamed = august("", &["14,B,6"]);
    unnamed.choices.account = None;
    import(&db.ledger, [unnamed, august("Débito", &["15,C,7"])]).await;
    assert_eq!(
        stored(&db.ledger, &["account", "amount"]).await,
        ["Débito | 7.00", "Vales | -5.00", "Vales | -6.00"]
    );
}

async fn instalments_count_once_over_two_statements(db: Database) {
    let statement = |period: &str, due: &str, plan: &str, row: &str| {
        let text = format!(
            "Periodo: {period}\nFecha límite de pago: {due}\nPago para no generar intereses: $1,100.00\n\
             COMPRAS Y CARGOS DIFERIDOS A MESES SIN INTERESES\n20-Ago-2026  LIVERPOOL  $6,000.00  {plan}\n\
             CARGOS, ABONOS Y COMPRAS REGULARES (NO A MESES)\n{row}  SPOTIFY  + $100.00\nTotal cargos  $100.00"
        );
        file("Oro", pdf(&text))
    };
    let first = || {
        statement("11-Ago-2026 al 10-Sep-2026", "30-Sep-2026", "$5,000.00  $1,000.00  1 de 6", "15-Ago-2026")
    };
    let second =
        statement("11-Sep-2026 al 10-Oct-2026", "30-Oct-2026", "$4,000.00  $1,000.00  2 de 6", "15-Sep-2026");
    import(&db.ledger, [second]).await;
    import(&db.ledger, [first()]).await;
    // The card's own CSV lists the purchase in full.
    import(&db.ledger, [first(), august("Oro", &["20,LIVERPOOL,-6000"])]).await;
    assert_eq!(
        stored(&db.ledger, &["date", "amount", "kind"]).await,
        [
            "2026-08-15 | -100.00 | expense",
            "2026-08-20 | -6000.00 | financing",
            "2026-09-10 | -1000.00 | expense",
            "2026-09-15 | -100.00 | expense",
            "2026-10-10 | -1000.00 | expense",
        ]
    );
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let card = books.accounts().await.unwrap().remove(0);
    let bill = books.card_bill(&card.id).await.unwrap().unwrap();
    assert_eq!(
        (bill.due_date, bill.payment),
        (Some(Date::constant(2026, 10, 30)), Some(Money::from_units(1100)))
    );
    assert_eq!(
        bill.instalments.iter().map(|plan| plan.remaining).collect::<Vec<_>>(),
        [Money::from_units(4000)]
    );
    assert_eq!(books.balance(&card).await.unwrap().unwrap().amount(), Money::from_units(-1100));
}
