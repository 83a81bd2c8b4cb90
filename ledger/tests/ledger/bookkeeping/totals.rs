//! The sums that are kept by month and by day equal the rows, whatever is done to the books.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use lienzo_ledger::{
    Actor, Books,
    query::{
        Dimension, Total,
        selection::{Selection, Valuation},
        sums::{Order, Page},
    },
};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    api::{
        bookkeeping::{Edit, Search, Section},
        importing::ImportReport,
    },
    domain::{
        books::{Context, ProfileId},
        calendar::add_days,
        records::{Rate, Rule, Transaction, TransactionTerms},
    },
    screen::cards::Row,
};

use super::{line, tacos};
use crate::{
    database::{Database, TODAY},
    statements::{file, import, undo},
};

crate::on_both_databases!(totals_equal_rows_after_any_mix_of_imports_edits_and_undos);

const WORDINGS: [&str; 6] =
    ["OXXO", "Oxxo Centro", "UBER TRIP", "DOÑA LUPE", "TRASPASO ENTRE CUENTAS", "NOMINA"];
const CATEGORIES: [&str; 3] = ["food", "pets", "gifts"];

fn day(rng: &mut Rng) -> Date {
    add_days(TODAY, -rng.i64(0..130))
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

async fn import_some(db: &Database, rng: &mut Rng) -> ImportReport {
    let account = pick(rng, &["Débito", "Ahorro", "Negocio", "Dólares"]);
    let mut row = |_| format!("{},{},{}00\n", day(rng), pick(rng, &WORDINGS), pick(rng, &[-3, -2, -1, 1]));
    let mut file =
        file(account, format!("Fecha,Concepto,Monto\n{}", (0..25).map(&mut row).collect::<String>()));
    file.choices.context = (account == "Negocio").then_some(Context::Business);
    file.choices.currency = (account == "Dólares").then_some(Currency::USD);
    import(&db.ledger, [file]).await
}

async fn any_edit(db: &Database, rng: &mut Rng) -> Edit {
    let found = db.sheet(Section::Transactions(Search::default())).await.listed.found.transactions;
    let category = pick(rng, &CATEGORIES);
    match (rng.u8(..7), rng.choice(found)) {
        (0, Some(Transaction { id, revision, .. })) => Edit::DeleteTransaction { id, revision },
        (1 | 2, Some(Transaction { id, revision, .. })) => {
            let lines =
                vec![line("-4", category, Context::Personal), line("-3", "supplies", Context::Business)];
            let terms = TransactionTerms { date: day(rng), lines, ..tacos("-7") };
            Edit::UpdateTransaction { id, revision, terms }
        }
        (3, _) => {
            Edit::SetRule { rule: Rule { pattern: "oxxo".into(), category: category.into() }, apply: true }
        }
        (4, _) => Edit::SetRate(Rate { currency: Currency::USD, date: TODAY, rate: rng.u8(17..21).into() }),
        (5, _) => Edit::DeleteRate { currency: Currency::USD, date: TODAY },
        _ => Edit::AddTransaction {
            account: None,
            terms: TransactionTerms { date: day(rng), ..tacos("-9.99") },
        },
    }
}

/// A bulk change as a model would ask for it, and half of the time its undoing.
async fn recategorize(db: &Database, rng: &mut Rng) -> lienzo_ledger::Result<()> {
    let mut change = db.ledger.write(&ProfileId::me(), Actor::Person, Lang::En).await?;
    let steps = change.draft().rule("uber", &pick(rng, &CATEGORIES).into(), true).await?;
    let mut id = change.preview(&steps).await?;
    for is_last in if rng.bool() { &[true][..] } else { &[false, true] } {
        let preview = change.change(&id).await?;
        change.confirm(&preview).await?;
        if !is_last {
            id = change.preview_undo(&id).await?;
        }
    }
    change.commit().await
}

async fn rows(books: &Books, selection: &Selection) -> Vec<Row> {
    books.rows(selection, Page { order: Order::Oldest, offset: 0, limit: 10_000 }, Lang::En).await.unwrap()
}

fn total<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Total {
    let (ids, amounts): (BTreeSet<_>, Vec<Money>) = rows.into_iter().map(|row| (&row.id, row.amount)).unzip();
    Total { count: ids.len() as u32, amount: amounts.into_iter().sum() }
}

async fn compare(db: &Database, rng: &mut Rng) {
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let everything = Selection { valuation: Valuation::Own, ..Selection::everything(Period::ALL_TIME) };
    let named: BTreeSet<_> = rows(&books, &everything).await.into_iter().map(|row| row.merchant).collect();
    assert_eq!(BTreeSet::from_iter(books.frequent_merchants(1_000).await.unwrap()), named);

    let (one, other) = (day(rng), day(rng));
    let some = Selection {
        context: pick(rng, &[None, Some(Context::Personal), Some(Context::Business)]),
        valuation: pick(rng, &[Valuation::Base, Valuation::Own, Valuation::Unconverted(Currency::USD)]),
        ..Selection::everything(Period::new(one.min(other), one.max(other)))
    };
    for selection in [everything, some.spending(), some.in_category(pick(rng, &CATEGORIES).into()), some] {
        let rows = rows(&books, &selection).await;
        assert_eq!(books.total(&selection).await.unwrap(), total(&rows), "{selection:?}");
        let span = rows.first().zip(rows.last()).map(|(first, last)| Period::new(first.date, last.date));
        assert_eq!(books.span(&selection).await.unwrap(), span, "{selection:?}");
        for (by, letters) in [(Dimension::Month, 7), (Dimension::Day, 10)] {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for row in &rows {
                groups.entry(row.date.to_string()[..letters].to_owned()).or_default().push(row);
            }
            let summed: Vec<_> = groups.into_iter().map(|(key, rows)| (key, total(rows))).collect();
            let kept = books.groups(&selection, by).await.unwrap();
            let kept = Vec::from_iter(kept.into_iter().map(|group| (group.key, group.total)));
            assert_eq!(kept, summed, "{selection:?}");
        }
        let merchants = books.groups(&selection, Dimension::Merchant).await.unwrap();
        assert!(merchants.iter().all(|group| named.contains(&group.merchant)), "{selection:?}");
        let counted: u32 = merchants.iter().map(|group| group.total.count).sum();
        assert_eq!(counted, total(&rows).count, "{selection:?}");
        let weekday = Selection { weekdays: vec![one.weekday()], ..selection.clone() };
        let its_rows = rows.iter().filter(|row| row.date.weekday() == one.weekday());
        assert_eq!(books.total(&weekday).await.unwrap(), total(its_rows), "{weekday:?}");

        // A long list reads every line, and a short one only the days with the highest peaks.
        let largest = async |offset, limit| {
            books.rows(&selection, Page { order: Order::Largest, offset, limit }, Lang::En).await.unwrap()
        };
        let (all, offset) = (largest(0, 10_000).await, pick(rng, &[0, 0, 7]));
        let expected = Vec::from_iter(all.into_iter().skip(offset as usize).take(10));
        assert_eq!(largest(offset, 10).await, expected, "{selection:?}");
    }
    drop(books);
    assert_eq!(db.ledger.wrong_totals().await.unwrap(), 0);
}

async fn totals_equal_rows_after_any_mix_of_imports_edits_and_undos(db: Database) {
    let (mut rng, mut imports, mut accepted) = (Rng::with_seed(9), Vec::new(), 0);
    for _ in 0..70 {
        let is_accepted = match rng.u8(..10) {
            0..=2 => {
                imports.push(import_some(&db, &mut rng).await);
                false
            }
            3 if !imports.is_empty() => {
                undo(&db.ledger, &imports.swap_remove(rng.usize(..imports.len()))).await;
                false
            }
            4 => recategorize(&db, &mut rng).await.is_ok(),
            _ => db.attempt(any_edit(&db, &mut rng).await).await.is_ok(),
        };
        accepted += usize::from(is_accepted);
        compare(&db, &mut rng).await;
    }
    assert!(accepted > 20, "only {accepted} edits were accepted");

    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("backup");
    db.ledger.backup(&backup).await.unwrap();
    db.ledger.restore(&backup, Lang::En).await.unwrap();
    compare(&db, &mut rng).await;
}
