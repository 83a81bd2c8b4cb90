//! The corners of OFX, CAMT, QIF and MT940.

use lienzo_shared::{Currency, Money, domain::books::Kind};
use lienzo_statements::{Cause, Reason, Reconciliation, Row};

use crate::{amounts, parse, read, refusal, rows, sorted};

fn ofx(rows: &[&str]) -> String {
    let rows: String =
        rows.iter().map(|row| format!("<STMTTRN><DTPOSTED>20260513<NAME>A{row}</STMTTRN>\n")).collect();
    format!("<OFX><STMTRS><CURDEF>MXN\n{rows}</STMTRS></OFX>")
}

fn is_refund(row: &Row) -> bool {
    row.details.as_ref().is_some_and(|details| details.kind == Some(Kind::Refund))
}

#[test]
fn ofx_converts_only_what_is_in_another_currency() {
    let statement = read(ofx(&[
        "<TRNAMT>-10.05<CURRENCY><CURRATE>18.333<CURSYM>USD</CURRENCY>",
        "<TRNAMT>-184<ORIGCURRENCY><CURRATE>18.4<CURSYM>USD</ORIGCURRENCY>",
        "<TRNAMT>-7<CURRENCY><CURRATE>0<CURSYM>MXN</CURRENCY>",
        "<TRNAMT>-5<CURRENCY><CURSYM>USD</CURRENCY>",
    ]));
    assert_eq!(amounts(&statement), ["-184.25", "-184.00", "-7.00"]);
    assert_eq!(statement.rejected[0].reason, Reason::OtherCurrency(Currency::USD));
}

#[test]
fn ofx_corrections_replace_or_delete() {
    let parsed = parse(ofx(&[
        "<TRNAMT>-1<FITID>A1",
        "<TRNAMT>-2<FITID>A2",
        "<TRNAMT>-3<FITID>A3",
        "<TRNAMT>-10<FITID>B1<CORRECTFITID>A1<CORRECTACTION>REPLACE",
        "<TRNAMT>-2<FITID>B2<CORRECTFITID>A2<CORRECTACTION>DELETE",
        "<TRNAMT>-30<FITID>A3<CORRECTFITID>A3<CORRECTACTION>REPLACE",
    ]));
    assert_eq!(amounts(&parsed[0].statement), ["-10.00", "-30.00"]);
    assert_eq!((parsed[0].withdrawn.len(), parsed[0].statement.skipped.len()), (3, 4));
}

#[test]
fn ofx_needs_no_first_line() {
    for header in ["DATA:OFXSGML\nVERSION:102\n\n", "VERSION:102\r\n", "\n\n"] {
        assert_eq!(amounts(&read(format!("{header}{}", ofx(&["<TRNAMT>-1"])))), ["-1.00"]);
    }
}

#[test]
fn a_camt_reversal_is_a_refund_from_the_other_party() {
    for (debtor, creditor) in [("Ana", "Gimnasio"), ("Gimnasio", "Ana")] {
        let statement = read(format!(
            "<Document><BkToCstmrDbtCdtNtfctn><Ntfctn><Acct><Ownr><Nm>Ana</Nm></Ownr></Acct><Ntry><Amt>30</Amt><CdtDbtInd>CRDT</CdtDbtInd>\
             <RvslInd>true</RvslInd><BookgDt><Dt>2026-05-13</Dt></BookgDt><AcctSvcrRef>NONREF</AcctSvcrRef><NtryDtls><TxDtls><RltdPties>\
             <Dbtr><Nm>{debtor}</Nm></Dbtr><Cdtr><Nm>{creditor}</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry></Ntfctn></BkToCstmrDbtCdtNtfctn></Document>"
        ));
        assert_eq!(rows(&statement), ["2026-05-13 30.00 Gimnasio"]);
        assert!(is_refund(&statement.rows[0]) && statement.rows[0].bank_id.is_none());
    }
}

#[test]
fn qif_splits_padded_years_and_a_payee_called_total() {
    let parsed = parse(
        "!Account\nNBolsa\n^\n!Type:Invst\nD5/13' 9\nNBuy\nT200\n^\n!Account\nNBanco\n^\n!Type:Bank\n\
         D5/13' 9\nT-300.00\nPTienda\nL[Ahorro]\nS[Ahorro]\n$-200.00\nSComida\nEfruta\n$-70.00\nSHogar\n$-30.00\n^\nD6/ 1' 9\nT-300\nPTotal\n^",
    );
    assert_eq!(
        sorted(&parsed),
        [
            "Banco: -100.00 Tienda [Comida -70.00, Hogar -30.00] fruta",
            "Banco: -200.00 Tienda [transfer]",
            "Banco: -300.00 Total []"
        ]
    );
    assert_eq!(rows(&parsed[0].statement)[2], "2009-06-01 -300.00 Total");
    assert_eq!(parsed[0].statement.skipped[0].reason, Reason::Investment);
    assert!(matches!(refusal("!Type:Invst\nD5/13'09\nT200\n^"), Cause::Unreadable(_)));
}

pub const MT940: &str = "{1:F01BANKMXMMAXXX0000000000}{4:\r
:20:A\r\n:25:012180001234567890\r\n:60F:C251230MXN1000,\r
:61:2512310102DN250,5NTRFNONREF//R000001\r\n:86:166?00PAGO?20RENTA ?21ENERO?32CASERO\r\n?33 SA\r
:62M:C260102MXN749,50\r\n-}\r
:20:B\r\n:25:012180001234567890\r\n:60M:C260102MXN749,50\r
:61:260103RD50,00NCHGNONREF\r\n:86:/TRTP/SEPA/NAME/GIMNASIO/REMI/USTD//CUOTA/\r
:61:260104RC900,00NTRFFACTURA 7\r
:62F:D260105MXN100,50\r\n:86:GRACIAS\r\n-";

#[test]
fn mt940_joins_its_pages_and_adds_up() {
    let statement = read(MT940);
    assert_eq!(
        rows(&statement),
        [
            "2026-01-02 -250.50 CASERO SA RENTA ENERO PAGO",
            "2026-01-03 50.00 GIMNASIO CUOTA",
            "2026-01-04 -900.00 FACTURA 7"
        ]
    );
    assert!(is_refund(&statement.rows[1]));
    assert_eq!(
        (statement.reconciliation, statement.closing.unwrap().amount),
        (Reconciliation::Matches, Money::from_minor(-10_050))
    );
    assert_eq!(
        (statement.account.last_digits.as_deref(), statement.account.currency),
        (Some("7890"), Some(Currency::MXN))
    );
    assert_eq!(refusal(MT940.split_once(":62F:").unwrap().0), Cause::Truncated);
}
