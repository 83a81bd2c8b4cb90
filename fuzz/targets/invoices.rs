#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for signature in [r#"<Comprobante xmlns="http://www.sat.gob.mx/cfd/4" "#, "Uuid~Estatus\n", "PK\x03\x04"]
    {
        _ = lienzo_statements::invoices::Gathered::default().add("", [signature.as_bytes(), data].concat());
    }
});
