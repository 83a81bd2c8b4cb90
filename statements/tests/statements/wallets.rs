//! Tables that can be read in several ways, and whose own figures choose.

use lienzo_shared::{Currency, Lang, Money, domain::books::AccountType};
use lienzo_statements::{Options, Question, Reconciliation, Remark};

use crate::{amounts, options, parse, parse_whole, read, read_with, rows, sorted};

fn only(file: &str) -> Vec<String> {
    let parsed = parse_whole(file);
    assert_eq!(
        (parsed.len(), &parsed[0].question, &parsed[0].statement.rejected),
        (1, &None, &vec![]),
        "{file}"
    );
    assert!(!matches!(parsed[0].statement.reconciliation, Reconciliation::Differs(_)), "{file}");
    amounts(&parsed[0].statement)
}

/// With its rows the other way round.
fn newest_first(file: &str) -> String {
    let mut lines: Vec<_> = file.lines().collect();
    lines[1..].reverse();
    lines.join("\n")
}

#[test]
fn balances_say_whether_a_fee_is_on_top() {
    let file = |last: &str| {
        format!(
            "Fecha,Concepto,Monto,Comisión,Saldo\n2026-05-13,A,900,0,900\n2026-05-14,CAJERO,-200,15,{last}"
        )
    };
    for file in [file("685"), newest_first(&file("685")), file("685").replace(",15,", ",-15,")] {
        assert_eq!(only(&file), ["900.00", "-200.00", "-15.00"]);
    }
    assert_eq!(only(&file("700")), ["900.00", "-200.00"]);
    assert_eq!(sorted(&parse(file("685")))[2], ": -15.00 Comisión CAJERO [fees]");
}

#[test]
fn a_fee_that_nothing_decides_is_asked_about_and_either_answer_is_taken() {
    let file = "Fecha,Concepto,Monto,Comisión\n2026-05-13,A,-200,15\n2026-05-14,B,-30,0";
    let question = parse(file).remove(0).question.unwrap();
    assert!(question.message(Lang::En).contains("\"Comisión\""));
    let expected: [&[&str]; 2] = [&["-200.00", "-30.00"], &["-200.00", "-15.00", "-30.00"]];
    for ((_, corrections), expected) in question.answers(Lang::En).into_iter().zip(expected) {
        let parsed = lienzo_statements::parse(file.into(), &Options { corrections, ..options() }).unwrap();
        assert_eq!(
            (amounts(&parsed[0].statement), &parsed[0].question),
            (expected.iter().map(ToString::to_string).collect(), &None)
        );
    }
}

#[test]
fn the_amount_is_the_column_that_moves_the_balance() {
    let file = "Fecha,Concepto,Importe,Liquidado,Saldo\n2026-05-13,A,100.00,96.00,96.00\n2026-05-14,B,50.00,48.00,144.00";
    assert_eq!(only(file), ["96.00", "48.00"]);
    assert!(matches!(parse(file)[0].remarks[..], [Remark::AmountByBalances(_)]));
    for net in ["SETTLEMENT_NET_AMOUNT", "REAL_AMOUNT"] {
        let file = format!(
            "TRANSACTION_TYPE;TRANSACTION_AMOUNT;TRANSACTION_DATE;FEE_AMOUNT;{net}\nSETTLEMENT;300.00;2026-05-13T10:00:00.000-06:00;-12.18;287.82"
        );
        assert_eq!(only(&file), ["287.82"]);
    }
}

#[test]
fn an_opening_balance_and_a_total_among_the_rows_are_the_check() {
    let file = "DATE,RECORD_TYPE,DESCRIPTION,NET_CREDIT_AMOUNT,NET_DEBIT_AMOUNT,GROSS_AMOUNT\n2026-05-01,initial_available_balance,,500.00,0.00,500.00\n\
        2026-05-13,release,payment,96.00,0.00,100.00\n2026-05-14,release,payout,0.00,400.00,-400.00\n,total,,196.00,0.00,200.00";
    assert_eq!(only(file), ["96.00", "-400.00"]);
    let statement = read(file);
    assert_eq!(
        (statement.reconciliation, statement.closing.unwrap().amount),
        (Reconciliation::Matches, Money::from_units(196))
    );
}

#[test]
fn balances_say_whether_a_row_moved_money_whatever_its_status() {
    let head = "Date,Name,Status,Net,Balance\n2026-05-13,A,Completed,100,100";
    for (middle, last, expected) in [
        ("Pending,-30,70", "65", &["100.00", "-30.00", "-5.00"][..]),
        ("Pending,-30,100", "95", &["100.00", "-5.00"]),
        ("Pending,-30,", "95", &["100.00", "-5.00"]),
        ("Pending,-30,", "65", &["100.00", "-30.00", "-5.00"]),
        ("Completed,-30,100", "95", &["100.00", "-5.00"]),
        ("Stornato,-30,", "95", &["100.00", "-5.00"]),
    ] {
        let file = format!("{head}\n2026-05-14,B,{middle}\n2026-05-15,C,Completed,-5,{last}");
        assert_eq!(only(&file), expected, "{file}");
        assert_eq!(only(&newest_first(&file)), expected, "{file}");
    }
    let memo_first = "Date,Name,Status,Net,Balance,Balance Impact\n2026-05-13,A,Completed,-30,100,Memo\n2026-05-14,A,Completed,-30,70,Debit\n2026-05-14,Item,Completed,,70,Memo";
    assert_eq!(only(memo_first), ["-30.00"]);
}

#[test]
fn a_wallets_savings_are_an_account_beside_its_own() {
    let parsed = parse_whole(
        "Product,Started Date,Description,Amount,Fee,Balance\nCurrent,2026-05-13,A,500,0,500\nCurrent,2026-05-14,B,-100,2,398\nSavings,2026-05-14,B,100,0,7100\nCurrent,2026-05-15,C,-8,0,390",
    );
    let names: Vec<_> = parsed
        .iter()
        .map(|each| (each.statement.account.name.as_deref(), each.statement.rows.len()))
        .collect();
    assert_eq!(names, [(None, 4), (Some("Savings"), 1)]);
}

#[test]
fn wise_takes_money_out_with_its_fee_and_a_conversion_touches_two_currencies() {
    let parsed = parse_whole(
        "ID,Status,Direction,Created on,Source fee amount,Source name,Source amount (after fees),Source currency,Target name,Target amount (after fees),Target currency\n\
         T-4,COMPLETED,NEUTRAL,2026-05-16 10:00:00,0.50,Ana,10.00,USD,Ana,180.00,MXN\nT-3,REFUNDED,OUT,2026-05-15 10:00:00,1,Ana,9,USD,Luis,9,USD\n\
         T-2,COMPLETED,OUT,2026-05-14 10:00:00,1.25,Ana,40.00,USD,Luis,720.00,MXN\nT-1,COMPLETED,IN,2026-05-13 10:00:00,3.00,Acme,90.00,EUR,Ana,100.00,USD",
    );
    let found: Vec<_> = parsed
        .iter()
        .map(|each| (each.statement.account.currency, each.statement.rows.iter().map(|row| row.amount).sum()))
        .collect();
    assert_eq!(
        found,
        [(Some(Currency::USD), Money::from_minor(4825)), (Some(Currency::MXN), Money::from_units(180))]
    );
}

#[test]
fn a_card_called_debito_is_no_sign_and_soll_is_one() {
    for means in ["Forma de pago", "Tarjeta", "Método"] {
        let file = format!(
            "Fecha,{means},Concepto,Tipo,Monto\n2026-05-13,Débito,A,Ingreso,90\n2026-05-14,Crédito,B,Gasto,20"
        );
        assert_eq!(only(&file), ["90.00", "-20.00"]);
    }
    let by_account = parse_whole(
        "Fecha,Cuenta,Concepto,Tipo,Monto\n2026-05-13,Débito,A,Ingreso,90\n2026-05-14,Crédito,B,Gasto,20",
    );
    assert_eq!(sorted(&by_account), ["Débito: 90.00 A []", "Crédito: -20.00 B []"]);
    for heading in ["", "S/H", "Soll/Haben"] {
        assert_eq!(
            only(&format!(
                "Buchungstag;Verwendungszweck;Umsatz;{heading}\n13.05.2026;A;90,00;H\n14.05.2026;B;20,00;S"
            )),
            ["90.00", "-20.00"]
        );
    }
    assert_eq!(
        only("Fecha,Concepto,Monto,Facturado\n2026-05-13,A,90,S\n2026-05-14,B,20,S"),
        ["90.00", "20.00"]
    );
}

#[test]
fn unsigned_amounts_of_pay_and_purchases_are_asked_about() {
    let parsed = parse("Fecha,Concepto,Monto\n2026-05-13,PAGO DE NOMINA,900\n2026-05-14,OXXO,20");
    assert_eq!(parsed[0].question, Some(Question::Sign { line: 3 }));
}

#[test]
fn a_card_shows_by_its_balance_or_its_payments() {
    for file in [
        "Fecha,Concepto,Cargo,Abono,Saldo\n2026-05-13,A,200,,700\n2026-05-14,B,,500,200",
        "date,title,amount\n2026-05-13,Netflix,200\n2026-05-13,Zutano,20\n2026-05-14,Pago recibido,-500",
    ] {
        let statement = read(file);
        assert_eq!(
            (statement.account.account_type, statement.rows[0].amount),
            (Some(AccountType::CreditCard), Money::from_units(-200)),
            "{file}"
        );
    }
    let debit = "Fecha,Concepto,Cargo,Abono,Saldo\n2026-05-13,A,200,,300\n2026-05-14,B,,500,800";
    assert_eq!(read_with(debit, &options()).account.account_type, None);
}

#[test]
fn a_dated_line_called_total_is_one_only_if_it_adds_up() {
    let file = "Fecha,Concepto,Monto\n2026-05-13,A,-10\n2026-05-14,Total,-700\n2026-05-15,B,-5\n2026-05-31,Total,-715";
    assert_eq!(rows(&read(file)), ["2026-05-13 -10.00 A", "2026-05-14 -700.00 Total", "2026-05-15 -5.00 B"]);
}

#[test]
fn a_dated_balance_or_total_is_no_transaction_wherever_its_label_is() {
    for file in [
        "Fecha,Tipo de registro,Descripción,Monto neto acreditado,Monto neto debitado
2026-05-13,Dinero disponible del período anterior,,300.00,0.00
2026-05-14,Liberaciones,venta,80.00,0.00\n2026-05-15,Liberaciones,retiro,0.00,30.00\n2026-05-31,Total,,80.00,30.00",
        "DATE,DESCRIPTION,NET_CREDIT_AMOUNT,NET_DEBIT_AMOUNT,BALANCE_AMOUNT
2026-05-13,,300.00,0.00,300.00\n2026-05-14,payment,80.00,0.00,380.00\n2026-05-15,payout,0.00,30.00,350.00",
        "Buchungstag;Verwendungszweck;Umsatz;S/H
13.05.2026;Anfangssaldo;20,00;S\n14.05.2026;Lohn;80,00;H\n15.05.2026;Brot;30,00;S\n31.05.2026;Endsaldo;30,00;H",
    ] {
        assert_eq!(only(file), ["80.00", "-30.00"], "{file}");
    }
}

#[test]
fn a_hold_on_the_oldest_row_is_no_purchase() {
    let file = "Date,Name,Type,Status,Net,Balance\n2026-05-13,A,General Authorization,Completed,-9.00,50.00
2026-05-14,A,Payment,Completed,-9.00,41.00\n2026-05-15,B,Payment,Completed,-1.00,40.00";
    assert_eq!(only(file), ["-9.00", "-1.00"]);
}

#[test]
fn a_wallet_is_read_alike_in_its_other_languages() {
    for header in [
        "Data di inizio,Descrizione,Importo,Costo,Valuta,Stato,Saldo",
        "Date de début,Description,Montant,Frais,Devise,État,Solde",
        "Data de início,Descrição,Montante,Comissão,Moeda,Estado,Saldo",
        "Datum des Beginns,Beschreibung,Betrag,Gebühr,Währung,Status,Kontostand",
    ] {
        let file = format!(
            "{header}\n2026-05-13,A,90.00,0.00,EUR,X,90.00\n2026-05-14,B,-7.00,0.00,EUR,Y,\n2026-05-15,C,-20.00,1.00,EUR,X,69.00"
        );
        assert_eq!(only(&file), ["90.00", "-20.00", "-1.00"], "{header}");
        assert_eq!(read(&file).account.currency, Some(Currency::EUR), "{header}");
    }
}

#[test]
fn a_direction_may_follow_the_amount_or_be_another_word() {
    for file in [
        "Datum;Text;Betrag\n13.05.26;A;1.200,00 H\n14.05.26;B;30,00 S",
        "Datum;Omschrijving;Af Bij;Bedrag\n20260513;A;Bij;1200,00\n20260514;B;Af;30,00",
        "Fecha,Concepto,Tipo,Monto\n2026-05-13,A,Reembolso,1200\n2026-05-14,B,Gasto,30",
    ] {
        assert_eq!(only(file), ["1200.00", "-30.00"], "{file}");
    }
}

#[test]
fn the_takings_of_one_trade_are_not_turned_into_purchases() {
    let fees = "2026-05-13,CUOTA GIMNASIO,350\n".repeat(9);
    assert_eq!(
        only(&format!("Fecha,Concepto,Monto\n{fees}2026-05-14,ZUTANO,-10"))[8..],
        ["350.00", "-10.00"]
    );
    assert!(matches!(
        parse(format!("Fecha,Concepto,Monto\n{fees}"))[0].question,
        Some(Question::Sign { .. })
    ));
}

#[test]
fn dates_that_read_either_way_are_read_as_a_statements_would_be() {
    let first_day = |title: &str, days: &[&str]| {
        let lines: Vec<_> = days.iter().map(|day| format!("{day}/2025,A,-1")).collect();
        read(format!("{title}\nFecha,Concepto,Monto\n{}", lines.join("\n"))).rows[0].date.to_string()
    };
    assert_eq!(first_day("", &["03/01", "03/09", "04/02"]), "2025-03-01");
    assert_eq!(first_day("", &["03/01", "03/02", "03/05", "03/09"]), "2025-03-01");
    assert_eq!(first_day("Periodo: del 2025-03-01 al 2025-03-31", &["03/01", "03/02"]), "2025-03-01");
    // A rent that is paid on the third.
    assert_eq!(first_day("", &["03/01", "03/02", "03/03", "03/04"]), "2025-01-03");
}
