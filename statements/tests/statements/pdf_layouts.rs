//! PDFs whose drawing or layout is less plain.

use lienzo_shared::Money;
use lienzo_statements::{Cause, Options, Reconciliation};
use lopdf::{Object, Stream};

use crate::{
    amounts, options, parse,
    pdf_file::{bytes, dictionary, document, pdf},
    read, refusal, rows,
};

/// Texts at their places, in a font whose `/W` gives its widths as ranges, as a browser writes it. A comment follows
/// each one.
fn drawn(texts: &[(u32, u32, &str)]) -> Vec<u8> {
    let mut file = document("");
    let map = "1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfrange <0020> <00FF> <0020> endbfrange";
    let map = file.add_object(Stream::new(dictionary([]), format!("begincmap {map} endcmap").into()));
    let widths = [32, 47, 280, 48, 57, 560, 58, 255, 620].map(Object::from).to_vec();
    let glyphs = dictionary([
        ("Type", "Font".into()),
        ("Subtype", "CIDFontType2".into()),
        ("BaseFont", "Arial".into()),
        ("DW", 100.into()),
        ("W", widths.into()),
    ]);
    let font = dictionary([
        ("Type", "Font".into()),
        ("Subtype", "Type0".into()),
        ("BaseFont", "Arial".into()),
        ("Encoding", "Identity-H".into()),
        ("DescendantFonts", vec![file.add_object(glyphs).into()].into()),
        ("ToUnicode", map.into()),
    ]);
    let draw = |&(left, top, text): &(u32, u32, &str)| {
        let width = |code: u32| {
            if code < 48 {
                280
            } else if code < 58 {
                560
            } else {
                620
            }
        };
        // Each glyph is placed by itself, so only its width says where a word ends.
        let glyphs = text
            .chars()
            .map(|c| format!("<{:04X}> Tj {} 0 Td ", c as u32, f64::from(width(c as u32)) * 0.008));
        format!("BT /F 8 Tf {left} {} Td {} ET % the end of a text\n", 800 - top, glyphs.collect::<String>())
    };
    let content =
        file.add_object(Stream::new(dictionary([]), texts.iter().map(draw).collect::<String>().into()));
    let (font, page) = (file.add_object(font), file.page_iter().next().unwrap());
    let page = file.get_dictionary_mut(page).unwrap();
    page.set("Contents", content);
    page.set("Resources", dictionary([("Font", dictionary([("F", font.into())]).into())]));
    bytes(file)
}

#[test]
fn ranges_of_widths_comments_and_descriptions_centred_on_their_row() {
    let statement = read(drawn(&[
        (30, 50, "Fecha"),
        (110, 50, "Concepto"),
        (400, 50, "Importe"),
        (30, 70, "13/11/2026"),
        (110, 70, "Ganancia"),
        (400, 70, "1,411.25"),
        (110, 90, "Pago con QR"),
        (30, 95, "14/11/2026"),
        (400, 95, "-11.00"),
        (110, 100, "Tortas"),
        (110, 120, "Enviada a"),
        (30, 130, "15/11/2026"),
        (110, 130, "Luis Mora"),
        (400, 130, "-70.00"),
        (110, 140, "Salas"),
    ]));
    assert_eq!(
        rows(&statement),
        [
            "2026-11-13 1411.25 Ganancia",
            "2026-11-14 -11.00 Pago con QR Tortas",
            "2026-11-15 -70.00 Enviada a Luis Mora Salas"
        ]
    );
}

#[test]
fn a_line_under_a_purchase_abroad_is_no_row() {
    let table = |under: &str| {
        format!(
            "Depósitos  +$900.00\nGastos  -$368.00\nFecha        Concepto                   Monto\n13 MAY 2026  NUBE                    -$368.00\n             {under}\n14 MAY 2026  QUINCENA                +$900.00"
        )
    };
    for under in ["USD 1.00 = MXN 18.40   USD 20.00", "Importe original           20.00"] {
        let statement = read(pdf(&table(under)));
        assert_eq!(
            (amounts(&statement), statement.reconciliation),
            (vec!["-368.00".into(), "900.00".into()], Reconciliation::Matches),
            "{under}"
        );
    }
}

#[test]
fn totals_may_leave_out_debt_carried_over_and_interest() {
    let card = |row: &str| {
        pdf(&format!(
            "CARGOS, ABONOS Y COMPRAS REGULARES (NO A MESES)\n13 MAY 2026  TACOS  +$90.00\n14 MAY 2026  {row}  +$500.00\nTotal de cargos  +$90.00"
        ))
    };
    for carried in ["Saldo revolvente", "Saldo pendiente de pago"] {
        assert_eq!(amounts(&read(card(carried))), ["-90.00"]);
    }
    assert_eq!(amounts(&read(card("Intereses del periodo"))), ["-90.00", "-500.00"]);
    assert!(matches!(refusal(card("ZAPATOS")), Cause::DoesNotAddUp(_)));
}

#[test]
fn two_products_are_two_accounts_and_each_must_add_up() {
    let text = "PERIODO DEL 01/05/2026 AL 31/05/2026\nCUENTA LIBRE 11-22334455-6\nSALDO ANTERIOR  500.00
FECHA       CONCEPTO      DEPOSITO    RETIRO     SALDO
13/05/2026  TRASPASO                  200.00    300.00
SALDO FINAL  300.00\n\nINVERSION DIARIA 66-22334455-6\nSALDO ANTERIOR  1,000.00
FECHA       CONCEPTO      DEPOSITO    RETIRO     SALDO
13/05/2026  TRASPASO        200.00            1,200.00
SALDO FINAL  1,200.00";
    let found: Vec<_> = parse(pdf(text))
        .into_iter()
        .map(|each| (each.statement.account.name, each.statement.closing.unwrap().amount))
        .collect();
    assert_eq!(
        found,
        [(None, Money::from_units(300)), (Some("INVERSION DIARIA".into()), Money::from_units(1200))]
    );
    assert!(matches!(refusal(pdf(&text.replace("FINAL  1,200", "FINAL  1,300"))), Cause::DoesNotAddUp(_)));
}

#[test]
fn a_password_is_ignored_by_a_file_that_has_none() {
    let options = Options { password: Some("ñ".repeat(1 << 20)), ..options() };
    assert_eq!(crate::read_with(pdf(crate::pdfs::DEBIT), &options).rows.len(), 3);
}

#[test]
fn a_price_abroad_is_neither_the_amount_nor_the_end_of_a_product() {
    let card = "CARGOS, ABONOS Y COMPRAS REGULARES (NO A MESES)
13 MAY 2026  NUBE               +$368.00\n             Cambio 18.40        USD 20.00\nTotal de cargos  +$368.00";
    assert_eq!(amounts(&read(pdf(card))), ["-368.00"]);

    let products = "CUENTA LIBRE 11-22334455-6\nSALDO ANTERIOR  500.00
FECHA       CONCEPTO                  DEPOSITO    RETIRO     SALDO
13/05/2026  NUBE                                  200.00    300.00
            EUR 10.00 A 20.00
SALDO FINAL  300.00\n\nCUENTA VERDE 66-22334455-6\nMoneda: USD\nSALDO ANTERIOR  1,000.00
FECHA       CONCEPTO                  DEPOSITO    RETIRO     SALDO
13/05/2026  TRASPASO                    200.00            1,200.00
SALDO FINAL  1,200.00";
    let currencies: Vec<_> =
        parse(pdf(products)).iter().map(|each| each.statement.account.currency).collect();
    assert_eq!(currencies, [None, Some(lienzo_shared::Currency::USD)]);
}
