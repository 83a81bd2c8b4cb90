//! Debit and credit card statements in PDF.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use lienzo_shared::{Date, Lang, Money, Period};
use lienzo_statements::{Cause, Excess, Instalment, Options, Reconciliation};
use lopdf::{Document, EncryptionState, EncryptionVersion, Permissions, Stream};

use crate::{
    options,
    pdf_file::{bytes, dictionary, document, pdf},
    read, read_with, refusal, rows,
};

pub const DEBIT: &str = include_str!("../samples/debit.txt");
pub const CARD: &str = include_str!("../samples/card.txt");

#[test]
fn position_tells_a_charge_from_a_deposit_and_the_period_gives_the_year() {
    let statement = read(pdf(DEBIT));
    assert_eq!(
        rows(&statement),
        [
            "2025-12-30 4000.00 SPEI RECIBIDO RENTA LOCAL 2.50 M",
            "2025-12-30 -660.50 TOTAL PLAY",
            "2026-01-02 -1000.00 PAGO TARJETA DE CREDITO",
        ]
    );
    assert_eq!(statement.reconciliation, Reconciliation::Matches);
    assert_eq!(
        statement.period,
        Some(Period::new(Date::constant(2025, 11, 20), Date::constant(2026, 1, 19)))
    );
    assert_eq!(statement.closing.unwrap().amount, Money::from_minor(333_950));
    assert_eq!(statement.account.account_type, None);
}

#[test]
fn a_purchase_in_instalments_counts_as_it_is_billed() {
    let statement = read(pdf(CARD));
    let mut rows = rows(&statement);
    rows.sort();
    assert_eq!(
        rows,
        [
            "2026-08-15 -370.00 HOTEL AUSTIN USD 20.00 TC 18.50",
            "2026-08-25 500.00 SU PAGO GRACIAS",
            "2026-09-10 -1000.00 LIVERPOOL SALA 1 de 6",
            "2026-09-10 -200.00 COPPEL BICI 4 DE 6",
        ]
    );
    assert_eq!(statement.skipped.len(), 2);
    assert_eq!(statement.closing.unwrap().amount, Money::from_units(-1570));
    let card = statement.card.unwrap();
    assert_eq!((card.cut_off, card.due), (Date::constant(2026, 9, 10), Some(Date::constant(2026, 9, 30))));
    assert_eq!(
        (card.to_avoid_interest, card.minimum),
        (Some(Money::from_units(1570)), Some(Money::from_units(200)))
    );
    let plans: Vec<_> = card.plans.iter().map(|plan| (plan.pending, plan.instalment)).collect();
    let plan = |pending, number| (Money::from_units(pending), Instalment { number, count: 6 });
    assert_eq!(plans, [plan(5000, 1), plan(400, 4)]);
}

#[test]
fn a_pdf_that_does_not_add_up_is_refused_with_the_difference() {
    let without =
        |text: &str, word| text.lines().filter(|line| !line.contains(word)).collect::<Vec<_>>().join("\n");
    assert_eq!(
        refusal(pdf(&without(CARD, "SU PAGO"))).message(Lang::En),
        "The PDF's transactions do not add up: the total of credits is 6,500.00 and the rows give 6,000.00, \
         a difference of 500.00."
    );
    assert!(matches!(refusal(pdf(&without(DEBIT, "TOTAL PLAY"))), Cause::DoesNotAddUp(_)));
}

#[test]
fn a_locked_pdf_opens_only_with_its_password() {
    let mut locked = document(DEBIT);
    let version = EncryptionVersion::V2 {
        document: &locked,
        owner_password: "banco",
        user_password: "CUVA020314",
        key_length: 128,
        permissions: Permissions::all(),
    };
    let state = EncryptionState::try_from(version).unwrap();
    locked.encrypt(&state).unwrap();
    let file = bytes(locked);
    let with = |password: &str| Options { password: Some(password.into()), ..options() };
    assert_eq!(refusal(&file), Cause::PasswordNeeded);
    assert_eq!(lienzo_statements::read(file.clone(), &with("otra")).unwrap_err().cause, Cause::WrongPassword);
    assert_eq!(
        lienzo_statements::read(file.clone(), &with(&"ñ".repeat(1 << 20))).unwrap_err().cause,
        Cause::WrongPassword
    );
    assert_eq!(read_with(&file, &with("CUVA020314")).rows.len(), 3);
}

#[test]
fn a_pdf_without_a_statement_in_it_names_the_cause() {
    assert_eq!(refusal(pdf("1 / 1")), Cause::Scanned);
    assert_eq!(refusal(pdf(&"Estimado cliente, le escribimos hoy.\n".repeat(3))), Cause::NoMovementsInPdf);
    assert_eq!(refusal(&pdf(DEBIT)[..900]), Cause::Damaged);
}

/// A page whose content is also a form that it can draw by the name `X`.
fn page_of(content: Stream) -> Vec<u8> {
    let mut file: Document = document("");
    let content = file.add_object(content);
    let page = file.page_iter().next().unwrap();
    let page = file.get_dictionary_mut(page).unwrap();
    page.set("Contents", content);
    page.set("Resources", dictionary([("XObject", dictionary([("X", content.into())]).into())]));
    bytes(file)
}

#[test]
fn a_pdf_cannot_crash_the_reader_or_expand_without_end() {
    let plain = |content: &str| page_of(Stream::new(dictionary([]), content.into()));
    assert_eq!(refusal(plain("/X Do")), Cause::TooLarge(Excess::Expansion));
    assert_eq!(refusal(plain("BT (no font) Tj ET")), Cause::Scanned);

    // A flushed block of zeros stands alone, so repeating it repeats what it inflates to.
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut flushed = || {
        encoder.write_all(&[0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    };
    let bomb = [flushed(), flushed().repeat(2_000)].concat();
    let bomb = page_of(Stream::new(dictionary([("Filter", "FlateDecode".into())]), bomb));
    assert_eq!(refusal(bomb), Cause::TooLarge(Excess::Expansion));
}
