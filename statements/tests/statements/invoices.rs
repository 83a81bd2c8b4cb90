//! CFDI files, ZIPs of them, and the SAT's metadata.

use lienzo_shared::{Decimal, limits};
use lienzo_statements::invoices::{Gathered, Skip, TooMuch, holds_invoices};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::cfdi_file::{ME, sale, uuid, zipped};

fn gather(bytes: impl Into<Vec<u8>>) -> Gathered {
    let mut gathered = Gathered::default();
    gathered.add("f", bytes.into()).unwrap();
    gathered
}

fn plain() -> String {
    sale(1, "2026-09-03", "PEÑA & HIJOS", "1000").xml()
}

#[test]
fn an_invoice_reads_the_same_however_it_was_saved() {
    let expected = gather(plain()).documents.remove(0).invoice;
    assert_eq!(
        (expected.total, expected.parts.iva, expected.receiver.name.as_str()),
        (1_160.into(), 160.into(), "PEÑA & HIJOS")
    );
    let foreign = r#"<x:Impuestos xmlns:x="urn:x"><x:Traslados><x:Traslado Impuesto="002" Importe="9"/></x:Traslados></x:Impuestos>"#;
    let addenda = r#"<Addenda><Impuestos><Traslados><Traslado Impuesto="002" Importe="9"/></Traslados></Impuestos></Addenda>"#;
    let prefixed = plain()
        .replace("</", "<¬")
        .replace('<', "<c:")
        .replace("<c:¬", "</c:")
        .replace("<c:t:", "<t:")
        .replace("<c:?", "<?")
        .replace("xmlns=", "xmlns:c=");
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}\r\n{}", plain().replace('\n', "\r\n")).into(),
        prefixed.into(),
        plain().replace("</Comprobante>", &format!("{foreign}{addenda}</Comprobante>")).into(),
        plain().replace(&uuid(1), &uuid(1).to_lowercase()).into(),
        format!("\u{feff}{}", plain()).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        assert!(holds_invoices(&bytes));
        let document = gather(bytes.clone()).documents.remove(0);
        assert_eq!((document.invoice, document.xml), (expected.clone(), bytes));
    }
}

#[test]
fn what_is_no_stamped_cfdi_is_skipped_with_its_cause() {
    let entity = r#"<!DOCTYPE c [<!ENTITY e "EXPANDED">]><Comprobante "#;
    let deep = format!(
        "{}{}</Comprobante>",
        "<a>".repeat(limits::INVOICE_DEPTH),
        "</a>".repeat(limits::INVOICE_DEPTH)
    );
    for (file, why) in [
        (plain().replace("TimbreFiscalDigital ", "Otro "), Skip::Draft),
        (plain().replace("Version=\"4.0\"", "version=\"3.2\""), Skip::Version("3.2".into())),
        (plain().replace("<Comprobante ", entity).replace("Servicio", "&e;"), Skip::Declares),
        (plain().replace("Servicio", "&e;"), Skip::Damaged),
        (plain().replace("</Comprobante>", ""), Skip::Damaged),
        (plain().replace("</Comprobante>", &deep), Skip::TooDeep),
        (plain().replace("sat.gob.mx/cfd/4", "example.com/4"), Skip::NoCfdi),
        (plain().replace("1160.00", "-5"), Skip::Field("Total")),
        (plain().replace("1160.00", "1e40"), Skip::Field("Total")),
        (plain().replace("2026-09-03", "2026-02-30"), Skip::Field("Fecha")),
        (plain() + &" ".repeat(limits::INVOICE_BYTES), Skip::TooLarge(limits::INVOICE_BYTES)),
        ("%PDF-1.4".into(), Skip::Pdf),
        (String::new(), Skip::Empty),
    ] {
        let gathered = gather(file);
        assert_eq!((gathered.documents.len(), gathered.skipped), (0, vec![("f".into(), why)]));
    }
}

#[test]
fn a_zip_is_opened_to_its_limits_and_each_entry_is_named() {
    let nested = (0..limits::ZIP_DEPTH).fold(plain().into_bytes(), |inner, _| zipped(&[("z", &inner)]));
    let large = plain() + &" ".repeat(limits::INVOICE_BYTES);
    let inner = zipped(&[("b.xml", plain().as_bytes())]);
    let gathered = gather(zipped(&[
        ("a/a.XML", plain().as_bytes()),
        ("a.pdf", b"%PDF-1.4"),
        ("in.zip", &inner),
        ("deep", &nested),
        ("large", large.as_bytes()),
    ]));
    assert_eq!(
        Vec::from_iter(gathered.documents.iter().map(|it| it.file.as_str())),
        ["f/a/a.XML", "f/in.zip/b.xml"]
    );
    let skipped = [
        ("f/a.pdf", Skip::Pdf),
        ("f/deep/z/z", Skip::TooDeep),
        ("f/large", Skip::TooLarge(limits::INVOICE_BYTES)),
    ];
    assert_eq!(gathered.skipped, skipped.map(|(name, why)| (name.to_owned(), why)));
    assert!(!holds_invoices(&zipped(&[("[Content_Types].xml", b"")])), "a workbook is a statement");
    let mut many = Gathered::default();
    assert_eq!((0..=limits::INVOICE_FILES).try_for_each(|_| many.add("f", Vec::new())), Err(TooMuch::Files));
}

#[test]
fn metadata_is_read_by_its_headings_however_it_was_saved() {
    let header =
        "Uuid~RfcEmisor~NombreEmisor~RfcReceptor~NombreReceptor~FechaEmision~Monto~Estatus~FechaCancelacion";
    let line = |number, name: &str, status| {
        format!("{}~{ME}~YO~ACM010101AA1~{name}~2026-09-03 10:00:00~1~{status}~", uuid(number))
    };
    let with = |name: &str| format!("{header}\n{}\n{}\n", line(1, name, "0"), line(2, "B", "1"));
    for text in [
        with("A"),
        with("\"EL BUENO"),
        with("DOS\r\nLINEAS"),
        with("A~B"),
        with("A").replace('\n', "\r").replace("2026-09-03 10:00:00", "03/09/2026 10:00"),
        with("A, B").lines().map(|line| format!("\"{line}\",\r\n")).collect(),
        with("\"A, S.A.\"").replace('~', ","),
        format!("\u{feff}Metadatos\n\n{}\n\n", with("A").replace('~', ";").to_lowercase()),
        with("A").replace("~0~", "~Cancelado~").replace("~1~\n", "~Vigente\n").replace('~', "\t"),
        format!("Estatus|RfcEmisor|UUID\n0|{ME}|{}\n1|{ME}|{}", uuid(1), uuid(2)),
    ] {
        let gathered = gather(text.clone());
        let read: Vec<_> = gathered.metadata[0]
            .1
            .iter()
            .map(|it| (it.status.uuid.to_string(), it.status.is_cancelled, it.parties[0].as_str()))
            .collect();
        assert_eq!(
            (read, &gathered.skipped),
            (vec![(uuid(1), true, ME), (uuid(2), false, ME)], &vec![]),
            "{text}"
        );
    }
    assert_eq!(gather(with("A").replace("~0~", "~x~")).skipped, [("f".into(), Skip::Line(2))]);
}

#[test]
fn a_registered_name_loses_only_its_companys_form() {
    for (registered, name) in [
        ("TELEFONOS DE MEXICO, S.A.B. DE C.V.", "Telefonos de Mexico"),
        ("CFE", "CFE"),
        ("JM PEÑA S DE RL DE CV", "JM Peña"),
        ("JUAN S MARTINEZ", "Juan S Martinez"),
    ] {
        assert_eq!(lienzo_statements::merchants::trade_name(registered), name);
    }
}

#[test]
fn a_payment_of_version_one_may_leave_out_what_it_paid() {
    let paid = sale(1, "2022-09-03", "ACME", "100").paid(2, "2022-10-01", "2000").xml();
    let old = paid.replace("Pagos20", "Pagos").replace("ImpPagado=\"2000\"", "TipoCambioDR=\"0.05\"");
    let pays = gather(old).documents.remove(0).invoice.payments.remove(0).pays.remove(0);
    assert_eq!((pays.amount, pays.equivalence, pays.parts), (100.into(), Decimal::new(5, 2), None));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_read_or_skipped(at in 0_usize..900, cut in 0_usize..30, noise in "[<>&\"'=0-9.:/ ñ-]{0,6}") {
        let mut bytes = sale(1, "2026-09-03", "ACME", "1000").paid(2, "2026-09-04", "5").xml().into_bytes();
        bytes.splice(at..at + cut, noise.bytes());
        let gathered = gather(bytes);
        prop_assert_eq!(gathered.documents.len() + gathered.skipped.len(), 1);
    }
}
