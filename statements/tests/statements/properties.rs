//! What holds for any rows and any bytes. Each run uses the same seed.

use lienzo_shared::{Currency, Date, Lang, Money, domain::calendar::add_days};
use lienzo_statements::Reconciliation;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{formats::SAMPLES, ods_file::ods, options, pdf_file::pdf, pdfs, read, workbooks::SHEET};

type Movement = (Date, Money, String);

fn movements() -> impl Strategy<Value = Vec<Movement>> {
    let amount = (-99_999_999_i64..99_999_999).prop_filter("moves money", |&minor| minor != 0);
    prop::collection::vec((0_i64..9, amount, "X[A-ZÑ]{2,9}( X[a-zé]{2,6})?"), 1..12).prop_map(|steps| {
        // The first day cannot be a month, which fixes the order of the rest.
        let mut date = Date::constant(2026, 1, 13);
        let step = |(days, minor, name)| {
            let movement = (date, Money::from_minor(minor), name);
            date = add_days(date, days + 1);
            movement
        };
        steps.into_iter().map(step).collect()
    })
}

fn read_back(file: impl AsRef<[u8]>) -> (Vec<Movement>, Reconciliation) {
    let statement = read(file);
    (
        statement.rows.iter().map(|row| (row.date, row.amount, row.description.to_string())).collect(),
        statement.reconciliation,
    )
}

fn each(movements: &[Movement], write: impl Fn(Date, Money, &str) -> String) -> String {
    movements.iter().map(|(date, amount, name)| write(*date, *amount, name)).collect()
}

fn sum(movements: &[Movement], keep: fn(Money) -> bool) -> Money {
    movements.iter().map(|movement| movement.1).filter(|&amount| keep(amount)).sum()
}

fn damage() -> impl Strategy<Value = Vec<(Index, Vec<u8>, usize)>> {
    let insert = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        "[\"',;<>/\n:.ñ€0-9-]{0,4}".prop_map(String::into_bytes)
    ];
    prop::collection::vec((any::<Index>(), insert, 0_usize..12), 1..6)
}

fn damaged(file: &[u8], damage: Vec<(Index, Vec<u8>, usize)>) -> Vec<u8> {
    let mut file = file.to_vec();
    for (at, insert, removed) in damage {
        let at = at.index(file.len());
        file.splice(at..file.len().min(at + removed), insert);
    }
    file
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(43), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_reads_the_same_however_it_is_saved(
        movements in movements(),
        separator in select(&[",", ";", "\t", "|"][..]),
        dates in select(&["%d/%m/%Y", "%m/%d/%y", "%Y-%m-%d", "%d-%b-%Y", "%d%m%Y", "%B %-d, %Y"][..]),
        currency in select(&[Currency::MXN, Currency::EUR][..]),
        two_columns: bool,
        newest_first: bool,
        as_html: bool,
    ) {
        let write = |cells: &[&str]| match as_html {
            true => format!("<tr><td>{}</tr>", cells.join("<td>")),
            false => format!("\"{}\"\r\n", cells.join(&format!("\"{separator}\""))),
        };
        let show = |amount: Money| amount.display(currency, Lang::Es);
        let mut balance = Money::ZERO;
        let mut lines = Vec::new();
        for (date, amount, name) in &movements {
            balance += *amount;
            let (first, second) = match (two_columns, amount.is_negative()) {
                (false, _) => (show(*amount), String::new()),
                (true, true) => (show(amount.abs()), "-".into()),
                (true, false) => (String::new(), show(*amount)),
            };
            lines.push(write(&[&date.strftime(dates).to_string(), name, &first, &second, &show(balance)]));
        }
        if newest_first {
            lines.reverse();
        }
        let [first, second] = if two_columns { ["Cargo", "Abono"] } else { ["Importe", ""] };
        let file = write(&["Mi banco"]) + &write(&["Fecha", "Concepto", first, second, "Saldo"]) + &lines.concat();
        let (rows, reconciliation) = read_back(file);
        prop_assert_eq!(reconciliation == Reconciliation::Matches, movements.len() > 1);
        prop_assert_eq!(rows, movements);
    }

    #[test]
    fn every_structured_format_reads_back(movements in movements()) {
        let ofx = each(&movements, |date, amount, name| {
            format!("<STMTTRN><DTPOSTED>{}<TRNAMT>{amount}<NAME>{name}</STMTTRN>", date.strftime("%Y%m%d"))
        });
        let qif = each(&movements, |date, amount, name| format!("D{}\nT{amount}\nP{name}\n^\n", date.strftime("%m/%d/%Y")));
        let camt = each(&movements, |date, amount, name| format!(
            "<Ntry><Amt>{}</Amt><CdtDbtInd>{}</CdtDbtInd><BookgDt><Dt>{date}</Dt></BookgDt><AddtlNtryInf>{name}</AddtlNtryInf></Ntry>",
            amount.abs(), if amount.is_negative() { "DBIT" } else { "CRDT" },
        ));
        let norma43 = each(&movements, |date, amount, name| format!(
            "22    0000{0}{0}00000{1}{2:014}\n2301{name}\n",
            date.strftime("%y%m%d"), if amount.is_negative() { 1 } else { 2 }, amount.abs().minor(),
        ));
        for file in [
            format!("<OFX><STMTRS>{ofx}</STMTRS></OFX>"),
            format!("!Type:Bank\n{qif}"),
            format!("<Document><BkToCstmrStmt><Stmt>{camt}</Stmt></BkToCstmrStmt></Document>"),
            format!("11{:018}2601012612312{:014}978\n{norma43}33", 0, 0),
        ] {
            prop_assert_eq!(&read_back(file).0, &movements);
        }
    }

    #[test]
    fn both_pdf_layouts_read_back_and_add_up(movements in movements()) {
        let show = |amount: Money| amount.abs().display(Currency::MXN, Lang::Es);
        let totals = format!(
            "Total cargos  {}\nTotal abonos  {}",
            show(sum(&movements, Money::is_negative)), show(sum(&movements, Money::is_positive)),
        );
        let debit = each(&movements, |date, amount, name| {
            format!("{date}  {name:20}{:>1$}\n", show(amount), if amount.is_negative() { 14 } else { 28 })
        });
        let card = each(&movements, |date, amount, name| {
            format!("{date}  {date}  {name:20} {} {}\n", if amount.is_negative() { '+' } else { '-' }, show(amount))
        });
        for text in [
            format!("{:12}{:20}{:>14}{:>14}\n{debit}{totals}", "Fecha", "Concepto", "Retiros", "Depósitos"),
            format!("CARGOS, ABONOS Y COMPRAS REGULARES (NO A MESES)\n{card}{totals}"),
        ] {
            prop_assert_eq!(read_back(pdf(&text)), (movements.clone(), Reconciliation::Matches));
        }
    }

    #[test]
    fn damage_gives_rows_or_a_message_and_never_a_panic(damage in damage()) {
        let texts = [pdfs::DEBIT, pdfs::CARD].map(|text| pdf(&String::from_utf8_lossy(&damaged(text.as_bytes(), damage.clone()))));
        let files = SAMPLES.map(|(_, file)| damaged(file, damage.clone()));
        let sheet = ods(&damaged(SHEET.as_bytes(), damage.clone())).unwrap();
        let others = [crate::bank_formats::MT940, crate::apps::YNAB, crate::apps::FIREFLY].map(|file| damaged(file.as_bytes(), damage.clone()));
        for file in files.into_iter().chain(texts).chain(others).chain([sheet, damaged(&pdf(pdfs::CARD), damage.clone())]) {
            match lienzo_statements::read(file, &options()) {
                Ok(statements) => prop_assert!(statements.iter().flat_map(|statement| &statement.rows).all(|row| row.amount != Money::ZERO)),
                Err(refusal) => prop_assert_ne!(refusal.cause.message(Lang::Es), refusal.cause.message(Lang::En)),
            }
        }
    }
}
