//! Tables as banks lay them out and as people save them.

use lienzo_shared::{
    Currency, Lang, Money,
    api::importing::{Corrections, DateOrder, Encoding, Role},
    domain::books::AccountType,
};
use lienzo_statements::{Cause, Options, Reconciliation, Warning, recode};

use crate::{amounts, options, read, read_with, refusal, rows};

const EXPECTED: [&str; 2] = ["2026-04-13 -1250.00 PAÑALES", "2026-04-20 90.50 Depósito"];

#[test]
fn layouts_are_worked_out_from_the_file() {
    for file in [
        "Fecha;Concepto;Importe\n13.04.2026;PAÑALES;-1.250\n20.04.2026;Depósito;90,5 €",
        "sep=|\nF.Valor|Fecha|Concepto|Importe\n21/04/26|20/04/26|Depósito|90.50\n14/04/26|13/04/26|PAÑALES|(1,250.00)",
        "Fecha,Descripcion,Cargo/Abono,Importe\n'13042026','PAÑALES',-,1250\n'20042026','Depósito',+,90.5",
        "Fecha,Tipo,Detalle,Monto\n13/04/2026,C,PAÑALES,1250\n20/04/2026,A,Depósito,90.5",
        "Date\tPayee\tD/C\tAmount\n4/13/2026\tPAÑALES\tD\t1250\n4/20/2026\tDepósito\tC\t90.5",
        "Día,Concepto,Cargos,Abonos\r13 abr 2026,PAÑALES,\"-1,250.00\",0\r20 abr 2026,Depósito,-,90.50\r",
        "13/04/2026, \"PAÑALES\", \"-1,250.00\"\n20/04/2026, \"Depósito\", 90.50",
        "13/04/2026,0017,PAÑALES,1250.00,,750.00\n20/04/2026,0018,Depósito,,90.50,840.50",
        "Fecha,Concepto,Importe,\n,,Cargo,Abono\n13/04/2026,PAÑALES,1250,\n20/04/2026,Depósito,,90.5",
        "Date,Description,Debit,Credit\n04/13/2026,PAÑALES,1250,\n04/20/2026,Depósito,,-90.5",
        "Cuándo,Qué,Cuánto\n2026-04-13,PAÑALES,-1250\n2026-04-20,Depósito,90.5",
        "\"Fecha,Concepto,Monto\"\n\"13/04/2026,PAÑALES,-1250\"\n\"20/04/2026,Depósito,90.5\"",
        "Fecha,Concepto,Monto,Saldo\n,Saldo inicial,,2000\n13/04/2026,PAÑALES,1250,750\n20/04/2026,Depósito,90.5,840.5",
        "INITIAL_BALANCE;CREDITS;DEBITS;FINAL_BALANCE\n2.000,00;90,50;-1.250,00;840,50\n\n\
         RELEASE_DATE;TRANSACTION_TYPE;REFERENCE_ID;TRANSACTION_NET_AMOUNT;PARTIAL_BALANCE\n\
         13-04-2026;PAÑALES;1;-1.250,00;750,00\n20-04-2026;Depósito;2;90,50;840,50",
    ] {
        let statement = read(file);
        assert_eq!(rows(&statement), EXPECTED, "{file}");
        assert_eq!((statement.rejected, statement.warnings), (vec![], vec![]), "{file}");
        assert!(!matches!(statement.reconciliation, Reconciliation::Differs(_)), "{file}");
    }
}

#[test]
fn every_usual_encoding_reads_the_same() {
    let text = "Fecha,Descripción,Monto\n13/04/2026,PAÑALES,-1250\n20/04/2026,Depósito,90.5\n";
    let narrow = |o, n| {
        text.chars()
            .map(|c| match c {
                'ó' => o,
                'Ñ' => n,
                c => c as u8,
            })
            .collect::<Vec<u8>>()
    };
    for file in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('ó', "o\u{301}").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        narrow(0xf3, 0xd1),
        narrow(0x97, 0x84),
        narrow(0xa2, 0xa5),
    ] {
        assert_eq!(rows(&read(file)), EXPECTED);
    }
}

#[test]
fn an_accent_far_into_a_file_is_still_seen() {
    let plain = "Fecha,Concepto,Monto\n".to_owned() + &"13/04/2026,OXXO MONTERREY CENTRO,-12\n".repeat(8_000);
    for last in ["20/04/2026,PAÑALES,-1".as_bytes(), b"20/04/2026,PA\xd1ALES,-1"] {
        assert_eq!(rows(&read([plain.as_bytes(), last].concat()))[8_000], "2026-04-20 -1.00 PAÑALES");
    }
}

#[test]
fn a_named_encoding_overrides_the_guess_and_leaves_a_workbook_alone() {
    let file = b"Fecha,Concepto,Monto\n13/04/2026,A\xa5O,-1\n";
    for (encoding, description) in
        [(Encoding::Dos, "AÑO"), (Encoding::Windows, "A¥O"), (Encoding::Mac, "A•O")]
    {
        assert_eq!(&*read(recode(file.into(), Some(encoding))).rows[0].description, description);
    }
    let workbook = include_bytes!("../samples/bank.xls").to_vec();
    assert_eq!(recode(workbook.clone(), Some(Encoding::Mac)), workbook);
}

#[test]
fn ambiguous_dates_follow_the_locale_and_say_so() {
    let file = "Fecha,Concepto,Monto\n03/04/2026,A,-1\n05/04/2026,B,-2";
    assert_eq!(rows(&read(file))[0], "2026-04-03 -1.00 A");
    assert_eq!(read(file).warnings, [Warning::AmbiguousDates(DateOrder::DayFirst)]);
    let american = read_with(file, &Options { date_order: DateOrder::MonthFirst, ..options() });
    assert_eq!(rows(&american)[0], "2026-03-04 -1.00 A");
}

#[test]
fn positive_amounts_are_charges_on_a_card() {
    let paid =
        read("Fecha,Descripción,Importe\n13/04/2026,TIENDA,300.00\n20/04/2026,GRACIAS POR SU PAGO,-900.00");
    assert_eq!(amounts(&paid), ["-300.00", "900.00"]);
    assert_eq!(
        (paid.account.account_type, paid.warnings),
        (Some(AccountType::CreditCard), vec![Warning::Inverted])
    );

    let card = Options { account_type: Some(AccountType::CreditCard), ..options() };
    let owed = read_with("Fecha,Concepto,Monto,Saldo\n13/04/2026,A,300,300\n14/04/2026,B,50,350", &card);
    assert_eq!(amounts(&owed), ["-300.00", "-50.00"]);
    assert_eq!(owed.closing.unwrap().amount, Money::from_units(-350));
    assert_eq!(amounts(&read_with("Fecha,Concepto,Monto\n13/04/2026,A,-300", &card)), ["-300.00"]);
}

#[test]
fn no_line_is_dropped_without_its_reason() {
    let statement = read(
        "Fecha,Concepto,Monto,Estado\n13/04/2026,\"TOTAL PLAY,-1,\n31/04/2026,B,-2,\n14/04/2026,C,n/a,\n\
         15/04/2026,D,-4,Pendiente\n16/04/2026,\"E\nF\",-5,\n17/04/2026,G,-1,250.00,\n18/04/2026,H,-7,\n\
         19/04/2026,I,-8,\nGracias",
    );
    assert_eq!(amounts(&statement), ["-1.00", "-5.00", "-7.00", "-8.00"]);
    let told = |lines: &[lienzo_statements::LeftOut]| {
        lines
            .iter()
            .map(|left| format!("{}: {}", left.line, left.reason.message(Lang::En)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        told(&statement.rejected),
        [
            "3: \"31/04/2026\" is not a date",
            "4: \"n/a\" is not an amount written like the others",
            "8: a comma outside quotes splits the amount over two columns",
        ]
    );
    assert_eq!(
        told(&statement.skipped),
        [
            "5: it moved no money: it is pending, cancelled or only a notice",
            "11: it is text, with no date or amount"
        ]
    );
}

#[test]
fn a_file_that_is_mostly_faults_is_refused_at_its_first() {
    let cause = refusal("Fecha,Concepto,Monto\n13/04/2026,A,mucho\n14/04/2026,B,poco");
    assert_eq!(
        cause.message(Lang::Es),
        "No se puede leer el archivo. Línea 2: «mucho» no es un monto escrito como los demás."
    );
}

#[test]
fn a_running_balance_shows_a_missing_row() {
    let head = "Fecha,Concepto,Monto,Saldo\n13/04/2026,A,-10,90\n";
    let Reconciliation::Differs(difference) = read(format!("{head}15/04/2026,C,-5,60")).reconciliation else {
        panic!("the gap was not seen");
    };
    assert_eq!(
        difference.message(Lang::En),
        "the balance on line 3 is 60.00 and the rows give 85.00, a difference of 25.00"
    );
    let shuffled = read(format!("{head}14/04/2026,C,-5,60\n14/04/2026,B,-25,65"));
    assert_eq!(shuffled.reconciliation, Reconciliation::Matches);
    assert_eq!(shuffled.closing.unwrap().amount, Money::from_units(60));
}

#[test]
fn each_currency_gets_its_own_statement() {
    let file =
        "Date,Description,Amount,Currency\n2026-04-13,A,-1,MXN\n2026-04-14,B,-2,USD\n2026-04-15,C,-3,MXN";
    let statements = lienzo_statements::read(file.into(), &options()).unwrap();
    let found: Vec<_> =
        statements.iter().map(|statement| (statement.account.currency, statement.rows.len())).collect();
    assert_eq!(found, [(Some(Currency::MXN), 2), (Some(Currency::USD), 1)]);
}

#[test]
fn corrections_win_and_are_found_again_by_the_layout() {
    let file = "Fecha,Concepto,Monto,Otro\n03/04/2026,A,1,25";
    let corrections = Corrections {
        columns: Some(vec![Role::Date, Role::Description, Role::Ignored, Role::Amount]),
        date_order: Some(DateOrder::MonthFirst),
        inverted: Some(true),
    };
    let corrected = read_with(file, &Options { corrections: corrections.clone(), ..options() });
    assert_eq!(rows(&corrected), ["2026-03-04 -25.00 A"]);
    let remembered = [(corrected.table.unwrap().fingerprint, corrections)].into();
    let next =
        read_with("FECHA;CONCEPTO;MONTO;OTRO\n05/06/2026;B;1;30", &Options { remembered, ..options() });
    assert_eq!(rows(&next), ["2026-05-06 -30.00 B"]);
}

#[test]
fn a_table_that_is_not_understood_still_shows_its_columns() {
    let refused = lienzo_statements::read("Fecha,Concepto,Monto\nayer,A,-1".into(), &options()).unwrap_err();
    assert!(matches!(refused.cause, Cause::Unreadable(_)));
    assert_eq!(refused.table.unwrap().columns[0].samples, ["ayer"]);
}
