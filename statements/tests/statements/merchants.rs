//! Names and categories from bank descriptions.

use lienzo_shared::domain::books::{AccountType, Context};
use lienzo_statements::merchants::{Setting, instalment, read, recognise};

#[test]
fn money_out_gets_a_name_and_a_category_only_when_sure() {
    for (description, merchant, category) in [
        ("COMPRA OXXO123 CUMBRES MTY", "OXXO", Some("groceries")),
        ("OXXO GAS LINCOLN", "OXXO Gas", Some("transport")),
        ("PAYPAL *UBER EATS 4029357733", "Uber Eats", Some("food")),
        ("COMISION FEDERAL DE ELECTRICIDAD", "CFE", Some("utilities")),
        ("RETIRO CAJERO OXXO 0042", "Retiro Cajero Oxxo", Some("cash")),
        ("PAGO TARJETA DE CREDITO", "Pago Tarjeta de Credito", Some("card_payment")),
        ("PAGO TARJETA BBVA ORO 1234", "BBVA Oro", Some("card_payment")),
        ("PAGO TARJETA 1234 LA ESQUINA", "La Esquina", None),
        ("TRASPASO A CUENTA DE AHORRO", "Ahorro", Some("transfer")),
        ("TRANSFERENCIA FARMACIA DEL AHORRO", "Farmacias del Ahorro", Some("health")),
        ("Pago con tarjeta en Mercadona, Valencia", "Mercadona", Some("groceries")),
        ("CLIP MX*TACOS EL GÜERO RFC: TGU0101019A1", "Tacos el Güero", Some("food")),
        ("SPEI ENVIADO 012580001234567897 TELAS PONCHO SA DE CV", "Telas Poncho", Some("shopping")),
        ("RECIBO TALLERES PEPE, S.L.", "Talleres Pepe", None),
        ("COMPRA DEL DIA", "Del Dia", None),
    ] {
        let found = recognise(description, false, false);
        assert_eq!((found.merchant.as_str(), found.category), (merchant, category), "{description}");
    }
}

#[test]
fn money_in_is_a_refund_only_when_it_gives_money_back() {
    for (description, on_card, category, is_refund) in [
        ("AMAZON MX MARKETPLACE", false, Some("shopping"), true),
        ("DEVOLUCION COMISION", false, Some("fees"), true),
        ("CASA LUPE", true, None, true),
        ("TRASPASO A MESES SIN INTERESES SEARS", true, Some("shopping"), true),
        ("ABONO DIFERIMIENTO LIVERPOOL", true, Some("shopping"), true),
        ("DEPOSITO EN OXXO", false, None, false),
        ("SPEI RECIBIDO RENTA", false, Some("other_income"), false),
        ("RENDIMIENTO CAJITA", false, Some("interest"), false),
        ("NOMINA WALMART", false, Some("salary"), false),
        ("PAGO POR SPEI", true, Some("card_payment"), false),
        ("ABONO PRESTAMO PERSONAL", false, Some("financing"), false),
    ] {
        let found = recognise(description, true, on_card);
        assert_eq!((found.category, found.is_refund), (category, is_refund), "{description}");
    }
}

#[test]
fn a_transfer_is_with_its_counterparty_and_for_its_concept() {
    let personal = Setting::new(false).in_account(AccountType::Checking, Context::Personal);
    let [pays, is_paid] =
        [false, true].map(|is_in| Setting::new(is_in).in_account(AccountType::Checking, Context::Business));
    for (description, setting, payee, category) in [
        (
            "SPEI RECIBIDO, BCO:0012 BBVA MEXICO HR LIQ: 11:02:45, DEL CLIENTE PUERTAS DEL SUR SA DE CV, DE LA CLABE 012180001234567891 CON RFC PSU010101AAA, CONCEPTO: RENTA, REFERENCIA: 1",
            is_paid,
            "Puertas del Sur",
            Some("sales"),
        ),
        ("SPEI RECIBIDO STP DEL CLIENTE CONEKTA CONCEPTO: 88123", is_paid, "Conekta", Some("sales")),
        (
            "SPEI RECIBIDO STP DEL CLIENTE CAPITAL ZETA SAPI CONCEPTO: DISPOSICION CREDITO",
            is_paid,
            "Capital Zeta",
            Some("financing"),
        ),
        (
            "COMPRA ORDEN DE PAGO SPEI 0000123 BEM SPEI, BCO:014 BENEF:DESPACHO CONTABLE SUR SC (DATO NO VERIFICADO, POR ESTA INSTITUCION), iguala junio, CVE RASTREO: 88",
            pays,
            "Despacho Contable Sur",
            Some("professional_services"),
        ),
        (
            "SPEI ENVIADO BANORTE / 0099223344 072 0106260renta junio MARTA EJEMPLO RUIZ",
            personal,
            "Marta Ejemplo Ruiz",
            Some("housing"),
        ),
        (
            "TRANSF RAPIDA SPEI ENVIADO A SPIN BY OXXO A LA CUENTA 728180441804432677 AL CLIENTE MARTA EJEMPLO RUIZ CONCEPTO lo acordado",
            personal,
            "Marta Ejemplo Ruiz",
            None,
        ),
        (
            "SPEI ENVIADO SANTANDER / 0099 014 0106260trabajos LABORATORIO DENTAL ZETA SA",
            pays,
            "Laboratorio Dental Zeta",
            None,
        ),
    ] {
        let found = read(description, setting);
        assert_eq!(
            (found.payee.as_str(), found.category, found.is_transfer),
            (payee, category, true),
            "{description}"
        );
    }
    let [one, other] = ["0123456789", "0123450000"].map(|to| {
        read(&format!("PAGO CUENTA DE TERCERO / 0099887766 BNET {to} consulta pediatra"), personal)
    });
    assert!(one.payee != other.payee && one.category == Some("health"), "{}", one.payee);
}

#[test]
fn a_shop_is_known_by_its_trade_behind_a_processor_glued_or_cut_short() {
    for (description, payee, category) in [
        ("MERPAGO*TORTASLAGUERA", "Tortaslaguera", "food"),
        ("CLIP MX*BARBERIA LEO", "Barberia Leo", "personal_care"),
        ("ZTL*LAESTRELLAPANADE", "Laestrellapanade", "food"),
        ("DLO*DIDI FOOD", "DiDi Food", "food"),
        ("FARM SAN JOSE RFC: FSJ 010101AAA 18:22 AUT: 123456", "Farm San Jose", "health"),
        ("COPPEL MSI 003/006", "Coppel", "shopping"),
        ("MIBICI ANUALIDAD", "MiBici", "transport"),
        ("GAS NIETO", "Gas Express Nieto", "utilities"),
        ("GASOL SERV EL PUENTE", "Gasol Serv el Puente", "transport"),
    ] {
        let found = recognise(description, false, true);
        assert_eq!((found.merchant.as_str(), found.category), (payee, Some(category)), "{description}");
    }
}

#[test]
fn an_instalment_is_read_in_any_of_its_forms_and_a_date_is_none() {
    for description in [
        "SEARS 03 DE 12",
        "SEARS MSI 3-12",
        "SEARS S/I 03/12",
        "SEARS 003/012",
        "PALACIO 12 MSI PAGO 3",
        "SEARS 3DE12MSI",
    ] {
        assert_eq!(instalment(description).map(|it| (it.number, it.count)), Some((3, 12)), "{description}");
    }
    for description in [
        "SEARS 03/12",
        "SEARS MSI 03-12-2026",
        "SEARS MSI 2026-03-12",
        "SEARS MSI 03/12/26",
        "AMORT CREDITO 3 DE 12",
    ] {
        assert!(instalment(description).is_none(), "{description}");
    }
}
