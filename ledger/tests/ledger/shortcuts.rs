//! What spares a read most of the lines must never change its answer.

use std::sync::atomic::{AtomicU32, Ordering};

use lienzo_ledger::{
    Ledger,
    query::{
        selection::Selection,
        sums::{Order, Page},
    },
};
use lienzo_shared::{
    Date, Lang, Money, Period,
    domain::{books::ProfileId, calendar::add_days},
};

use crate::{
    database::Database,
    statements::{august, file, import, type_in, undo},
};

crate::on_both_databases!(
    a_text_is_found_wherever_a_write_puts_it,
    an_import_of_several_turns_keeps_every_total,
    kept_work_is_done_again_when_a_line_changes,
    the_largest_lines_are_found_after_days_lose_their_peaks,
);

async fn found(ledger: &Ledger, year: i16, text: &str) -> u32 {
    let period = Period::new(Date::constant(year, 1, 1), Date::constant(year, 12, 31));
    let selection = Selection { text: Some(text.into()), ..Selection::everything(period) };
    ledger.read(&ProfileId::me()).await.unwrap().total(&selection).await.unwrap().count
}

async fn a_text_is_found_wherever_a_write_puts_it(db: Database) {
    let rows = [
        "1,OXXO SUC 12 MITRAS,-1",
        "2,OXXO SUC 13 MITRAS,-2",
        "3,SORIANA RECARGA OXXO,-3",
        "4,UBER 50% TRIP,-4",
    ];
    let first = import(&db.ledger, [august("Débito", &rows)]).await;
    type_in(&db.ledger, "Débito", 20, "Doña Lupe", 77).await;
    let all = [
        ("oxxo", 3),
        ("Mitras", 2),
        ("suc 12 mit", 1),
        ("suc mitras", 0),
        ("13", 1),
        ("r 50% t", 1),
        ("r 5% t", 0),
    ];
    for (text, count) in all.into_iter().chain([("dona", 1), ("u_er", 0)]) {
        assert_eq!(found(&db.ledger, 2026, text).await, count, "{text}");
    }
    for (write, year, text) in [
        ("UPDATE transactions SET search = search || ' boda 2' WHERE amount_minor = -400", 2026, "boda 2"),
        ("UPDATE lines SET merchant = 'Taxi', merchant_key = 'taxi' WHERE amount_minor = -400", 2026, "boda"),
        ("UPDATE lines SET merchant = 'TAXI' WHERE amount_minor = -400", 2026, "taxi"),
        ("UPDATE lines SET date = '2025-12-31' WHERE amount_minor = -400", 2025, "trip"),
    ] {
        assert_eq!(db.execute(write).await.unwrap(), 1);
        assert_eq!(found(&db.ledger, year, text).await, 1, "{write}");
    }
    assert_eq!(db.ledger.wrong_totals().await.unwrap(), 0);

    undo(&db.ledger, &first).await;
    assert_eq!(db.execute("DELETE FROM wordings").await.unwrap(), 1, "only the typed transaction's is left");
    assert_eq!(db.ledger.wrong_totals().await.unwrap(), 1);
}

async fn an_import_of_several_turns_keeps_every_total(db: Database) {
    let row = |index: i64| {
        let shop = ["OXXO", "UBER", "ZUTANO"][index as usize % 3];
        format!("{},{shop} REF {index},-2\n", add_days(Date::constant(2025, 12, 1), index / 100))
    };
    let rows: String = (0..16_500).map(row).collect();
    import(&db.ledger, [august("Débito", &["1,OXXO,-1"])]).await;
    let report = import(&db.ledger, [file("Débito", format!("Fecha,Concepto,Monto\n{rows}"))]).await;
    assert_eq!((report.sum(|it| it.imported), report.sum(|it| it.uncategorized)), (16_500, 5_500));
    // The triggers are at work again.
    type_in(&db.ledger, "Débito", 20, "Oxxo", 9).await;
    assert_eq!(db.ledger.wrong_totals().await.unwrap(), 0);
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let total = books.total(&Selection::everything(Period::ALL_TIME)).await.unwrap();
    assert_eq!((total.count, total.amount), (16_502, Money::from_units(-33_010)));
    drop(books);
    for change in ["peak = peak - 1", "peak = peak + 2", "peak = peak - 1, line_count = line_count + 1"] {
        let update = format!("UPDATE daily_totals SET {change} WHERE amount_minor = -900");
        assert_eq!(db.execute(update.leak()).await.unwrap(), 1);
        assert_eq!(db.ledger.wrong_totals().await.unwrap(), 1, "{change}");
    }
    let lost = db.execute("DELETE FROM merchant_categories").await.unwrap();
    assert_eq!(u64::from(db.ledger.wrong_totals().await.unwrap()), 1 + lost);
    assert!(lost > 0);
}

async fn kept_work_is_done_again_when_a_line_changes(db: Database) {
    let (runs, all) = (AtomicU32::new(0), Selection::everything(Period::ALL_TIME));
    // How many lines it sees, and whether it had to count them.
    let read = async |selection: &Selection| {
        let (books, before) = (db.ledger.read(&ProfileId::me()).await.unwrap(), runs.load(Ordering::Relaxed));
        let work = async {
            runs.fetch_add(1, Ordering::Relaxed);
            books.total(selection).await
        };
        let total = books.kept(std::slice::from_ref(selection), &(), work).await.unwrap();
        (total.count, runs.load(Ordering::Relaxed) > before)
    };
    import(&db.ledger, [august("Débito", &["1,OXXO,-1"])]).await;
    assert_eq!(
        [read(&all).await, read(&all).await, read(&all.income()).await],
        [(1, true), (1, false), (0, true)]
    );
    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("one.lienzo");
    db.ledger.backup(&backup).await.unwrap();

    let second = import(&db.ledger, [august("Débito", &["2,UBER,-2"])]).await;
    assert_eq!(read(&all).await, (2, true));
    type_in(&db.ledger, "Débito", 20, "Tacos", 3).await;
    assert_eq!(read(&all).await, (3, true));
    undo(&db.ledger, &second).await;
    assert_eq!([read(&all).await, read(&all.income()).await], [(2, true), (0, true)]);
    db.execute("UPDATE lines SET kind = 'income'").await.unwrap();
    assert_eq!(read(&all.income()).await, (2, true));
    db.ledger.restore_backup(&backup).await.unwrap();
    assert_eq!(read(&all).await, (1, true));

    let by_text = Selection { text: Some("oxxo".into()), ..all.clone() };
    assert_eq!([read(&by_text).await, read(&by_text).await], [(1, true); 2]);
}

async fn the_largest_lines_are_found_after_days_lose_their_peaks(db: Database) {
    // Each of 50 days has a peak of 100 or more, and a line of its own number.
    let day = |at: i64| {
        let date = add_days(Date::constant(2026, 1, 1), at);
        format!("{date},OXXO,-{}\n{date},OXXO,-{at}\n", 200 - at)
    };
    let rows: String = (1..=50).map(day).collect();
    import(&db.ledger, [file("Débito", format!("Fecha,Concepto,Monto\n{rows}"))]).await;
    let largest = async || {
        let (books, page) = (
            db.ledger.read(&ProfileId::me()).await.unwrap(),
            Page { order: Order::Largest, offset: 0, limit: 10 },
        );
        let rows = books.rows(&Selection::everything(Period::ALL_TIME), page, Lang::En).await.unwrap();
        Vec::from_iter(rows.iter().map(|row| -row.amount.minor() / 100))
    };
    assert_eq!(largest().await, Vec::from_iter((190..200).rev()));
    for (write, first) in [
        ("DELETE FROM lines WHERE amount_minor < -19500", 195),
        ("UPDATE lines SET kind = 'refund' WHERE amount_minor < -17000", 170),
        ("DELETE FROM lines WHERE amount_minor < -5000", 50),
    ] {
        db.execute(write).await.unwrap();
        assert_eq!(largest().await, Vec::from_iter((first - 9..=first).rev()), "{write}");
    }
}
