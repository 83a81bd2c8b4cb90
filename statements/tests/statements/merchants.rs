//! Names and categories from bank descriptions.

use lienzo_statements::merchants::recognise;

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
