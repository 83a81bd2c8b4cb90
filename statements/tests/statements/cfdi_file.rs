//! CFDI files and ZIPs, made to order.

#![allow(dead_code)]

use std::io::{Cursor, Write};

use lienzo_shared::Money;

pub const ME: &str = "MUÑA900101AB1";

pub fn uuid(number: u32) -> String {
    format!("{number:08X}-AAAA-4AAA-8AAA-AAAAAAAAAAAA")
}

/// Each name has an RFC of its own.
fn party(name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_uppercase).take(3).collect();
    let rfc = if name == "ME" { ME.into() } else { format!("{letters}010101AA1") };
    format!(
        r#"Rfc="{rfc}" Nombre="{}""#,
        name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
    )
}

#[derive(Clone)]
pub struct Cfdi {
    pub number: u32,
    /// The issuer and the receiver. The person is "ME".
    pub parties: (&'static str, &'static str),
    pub date: String,
    pub base: Money,
    pub isr_withheld: Money,
    pub kind: &'static str,
    pub method: &'static str,
    pub form: &'static str,
    pub usage: &'static str,
    pub above: String,
    pub complement: String,
}

/// Paid at once, by transfer, with 16% of IVA on top of `base`.
pub fn sale(number: u32, date: &str, client: &'static str, base: &str) -> Cfdi {
    Cfdi {
        number,
        parties: ("ME", client),
        date: date.into(),
        base: base.parse().unwrap(),
        isr_withheld: Money::ZERO,
        kind: "I",
        method: "PUE",
        form: "03",
        usage: "G03",
        above: String::new(),
        complement: String::new(),
    }
}

pub fn purchase(number: u32, date: &str, supplier: &'static str, base: &str) -> Cfdi {
    Cfdi { parties: (supplier, "ME"), ..sale(number, date, "", base) }
}

impl Cfdi {
    pub fn on_credit(self) -> Self {
        Self { method: "PPD", form: "99", ..self }
    }

    /// The complement that tells of one payment of it.
    pub fn paid(&self, number: u32, date: &str, amount: &str) -> Self {
        let complement = format!(
            r#"<p:Pagos xmlns:p="http://www.sat.gob.mx/Pagos20" Version="2.0"><p:Pago FechaPago="{date}T12:00:00" FormaDePagoP="03" MonedaP="MXN" Monto="{amount}"><p:DoctoRelacionado IdDocumento="{}" MonedaDR="MXN" ImpPagado="{amount}"/></p:Pago></p:Pagos>"#,
            uuid(self.number).to_lowercase()
        );
        Self { parties: self.parties, kind: "P", complement, ..sale(number, date, "", "0") }
    }

    pub fn credit_note(&self, number: u32, date: &str, base: &str) -> Self {
        let above = format!(
            r#"<CfdiRelacionados TipoRelacion="01"><CfdiRelacionado UUID="{}"/></CfdiRelacionados>"#,
            uuid(self.number)
        );
        Self { parties: self.parties, kind: "E", usage: "G02", above, ..sale(number, date, "", base) }
    }

    pub fn xml(&self) -> String {
        let Self { number, parties, date, base, isr_withheld, kind, method, form, usage, above, complement } =
            self;
        let iva = base.times(16).over(100).unwrap();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<Comprobante xmlns="http://www.sat.gob.mx/cfd/4" Version="4.0" Folio="{number}" Fecha="{date}T10:00:00" SubTotal="{base}" Moneda="MXN" Total="{}" TipoDeComprobante="{kind}" MetodoPago="{method}" FormaPago="{form}">{above}
<Emisor {} RegimenFiscal="626"/><Receptor {} UsoCFDI="{usage}"/>
<Conceptos><Concepto ClaveProdServ="01010101" Descripcion="Servicio"/></Conceptos>
<Impuestos><Retenciones><Retencion Impuesto="001" Importe="{isr_withheld}"/></Retenciones><Traslados><Traslado Impuesto="002" Importe="{iva}"/></Traslados></Impuestos>
<Complemento>{complement}<t:TimbreFiscalDigital xmlns:t="http://www.sat.gob.mx/TimbreFiscalDigital" UUID="{}"/></Complemento>
</Comprobante>"#,
            *base + iva - *isr_withheld,
            party(parties.0),
            party(parties.1),
            uuid(*number),
        )
    }
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
