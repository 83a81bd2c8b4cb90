//! One month of one account, in every format.

use lienzo_shared::{Currency, Date, Money, api::importing::Format, domain::books::AccountType, limits};
use lienzo_statements::{Balance, Cause, Excess, Reconciliation};

use crate::{amounts, read, refusal, rows};

const OFX: &str = include_str!("../samples/bank.ofx");
const CAMT: &str = include_str!("../samples/bank.xml");
const NORMA43: &str = include_str!("../samples/bank.n43");
pub const SAMPLES: [(Format, &[u8]); 7] = [
    (Format::Delimited, include_bytes!("../samples/bank.csv")),
    (Format::Html, include_bytes!("../samples/bank.html")),
    (Format::Workbook, include_bytes!("../samples/bank.xls")),
    (Format::Qif, include_bytes!("../samples/bank.qif")),
    (Format::Ofx, OFX.as_bytes()),
    (Format::Camt, CAMT.as_bytes()),
    (Format::Norma43, NORMA43.as_bytes()),
];

#[test]
fn every_format_gives_the_same_rows() {
    for (format, file) in SAMPLES {
        let statement = read(file);
        assert_eq!(statement.format, format);
        let rows: Vec<_> = rows(&statement).iter().map(|row| row.replace(" SABANAS", "")).collect();
        assert_eq!(rows, ["2026-05-03 -410.50 BED & BATH", "2026-05-15 7000.00 NOMINA"], "{format}");
        assert_eq!((statement.rejected, statement.warnings), (vec![], vec![]), "{format}");
    }
}

#[test]
fn printed_balances_are_checked_and_kept() {
    for (format, file) in SAMPLES {
        if matches!(format, Format::Delimited | Format::Camt | Format::Norma43) {
            let statement = read(file);
            // A running balance holds for its own row's day.
            let day = if format == Format::Delimited { 15 } else { 31 };
            let closing = Balance { date: Date::constant(2026, 5, day), amount: Money::from_units(8000) };
            assert_eq!(statement.reconciliation, Reconciliation::Matches, "{format}");
            assert_eq!(statement.opening, Some(Money::from_minor(141_050)), "{format}");
            assert_eq!(statement.closing, Some(closing), "{format}");
        }
    }
    let short = read(NORMA43.replacen("41050000", "41000000", 1));
    assert!(matches!(short.reconciliation, Reconciliation::Differs(_)));
}

#[test]
fn ofx_says_what_account_it_is() {
    let statement = read(OFX);
    assert_eq!(statement.account.account_type, Some(AccountType::Savings));
    assert_eq!(statement.account.currency, Some(Currency::MXN));
    assert_eq!(statement.account.last_digits.as_deref(), Some("6789"));
    assert_eq!(statement.closing.unwrap().amount, Money::from_units(8000));
    assert_eq!(statement.rows[0].bank_id.as_deref(), Some("77"));
}

#[test]
fn ofx_takes_signs_from_types_only_where_amounts_have_none() {
    assert_eq!(amounts(&read(OFX.replace("-410", "410"))), ["-410.50", "7000.00"]);
    assert_eq!(amounts(&read(OFX.replace("CREDIT", "DEBIT"))), ["-410.50", "7000.00"]);
}

#[test]
fn norma_43_needs_no_line_ends() {
    let run: String = NORMA43.lines().map(|line| format!("{line:80}")).collect();
    assert_eq!(rows(&read(run)), rows(&read(NORMA43)));
}

#[test]
fn a_download_that_was_cut_short_is_refused() {
    for (file, at) in [(OFX, "<NAME>NOMINA"), (CAMT, "<c:AddtlNtryInf>"), (NORMA43, "2301NOMINA")] {
        assert_eq!(refusal(file.split_once(at).unwrap().0), Cause::Truncated);
    }
}

#[test]
fn what_is_no_statement_is_refused_with_its_cause() {
    assert_eq!(refusal(""), Cause::Empty);
    assert_eq!(refusal("Alumno,Grupo\nRosa,B\n"), Cause::NoTable { line: 1 });
    assert_eq!(refusal("Fecha,Concepto,Monto\n"), Cause::NoRows);
    assert_eq!(refusal(include_bytes!("../../../docs/screenshot.png")), Cause::UnknownFormat);
    assert_eq!(refusal(vec![0; limits::STATEMENT_BYTES + 1]), Cause::TooLarge(Excess::Bytes));
    assert_eq!(refusal("1\n".repeat(limits::STATEMENT_ROWS + 2_000)), Cause::TooLarge(Excess::Rows));
}

#[test]
fn camt_text_is_whole_however_it_is_escaped() {
    let (start, rest) = CAMT.split_once("<c:AddtlNtryInf>").unwrap();
    let (_, end) = rest.split_once("</c:AddtlNtryInf>").unwrap();
    for written in ["A&amp;B &#209;", "A&B Ñ", "<![CDATA[A&B Ñ]]>", "<!-- <c:Amt> -->A&amp;B Ñ<c:Empty/>"]
    {
        let statement = read(format!("{start}<c:AddtlNtryInf>{written}</c:AddtlNtryInf>{end}"));
        assert!(
            rows(&statement).iter().any(|row| row.ends_with(" A&B Ñ")),
            "{written}: {:?}",
            rows(&statement)
        );
    }
    assert_eq!(refusal(CAMT.replacen("</c:AddtlNtryInf>", "</c:Other>", 1)), Cause::Damaged);
}
