//! The XML of the demo's invoices. It goes through the same reader as anyone's.

use lienzo_shared::{Date, Money};
use sha2::{Digest, Sha256};

/// An RFC, a name and a regime. All are made up.
pub(super) type Party = (&'static str, &'static str, &'static str);

#[derive(Clone)]
pub(super) struct Sale {
    pub issuer: Party,
    pub receiver: Party,
    pub date: Date,
    pub concept: &'static str,
    pub total: Money,
    /// The part of the total that bears IVA, with that IVA. The rest is at 0%.
    pub taxed: Money,
    pub terms: Terms,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terms {
    Transfer,
    Credit,
    /// A month's sales to the public.
    Global(Date),
}

fn uuid(seed: &str) -> String {
    let hex: String = Sha256::digest(seed).iter().take(16).map(|byte| format!("{byte:02X}")).collect();
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-")
}

fn document(
    (issuer, receiver): (Party, Party),
    date: Date,
    uuid: &str,
    [attributes, above, usage, body, complement]: [&str; 5],
) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<cfdi:Comprobante xmlns:cfdi="http://www.sat.gob.mx/cfd/4" Version="4.0" Folio="{}" Fecha="{date}T12:00:00" {attributes} LugarExpedicion="64849">{above}
  <cfdi:Emisor Rfc="{}" Nombre="{}" RegimenFiscal="{}"/>
  <cfdi:Receptor Rfc="{}" Nombre="{}" RegimenFiscalReceptor="{}" UsoCFDI="{usage}"/>{body}
  <cfdi:Complemento>{complement}
    <tfd:TimbreFiscalDigital xmlns:tfd="http://www.sat.gob.mx/TimbreFiscalDigital" Version="1.1" UUID="{uuid}" Leyenda="Demo"/>
  </cfdi:Complemento>
</cfdi:Comprobante>
"#,
        date.strftime("%y%m%d"),
        issuer.0,
        issuer.1,
        issuer.2,
        receiver.0,
        receiver.1,
        receiver.2,
    )
}

impl Sale {
    fn uuid(&self) -> String {
        uuid(&format!("{} {} {} {}", self.issuer.0, self.receiver.0, self.date, self.total))
    }

    pub fn xml(&self) -> String {
        let Self { total, concept, .. } = self;
        let iva = self.taxed.times(16).over(116).unwrap_or_default();
        let (base, taxed) = (*total - iva, self.taxed - iva);
        let (payment, above, usage) = match self.terms {
            Terms::Transfer => (r#"FormaPago="03" MetodoPago="PUE""#, String::new(), "G03"),
            Terms::Credit => {
                (r#"FormaPago="99" MetodoPago="PPD" CondicionesDePago="30 días""#, String::new(), "G03")
            }
            Terms::Global(month) => {
                let named =
                    month.strftime(r#"<cfdi:InformacionGlobal Periodicidad="04" Meses="%m" Año="%Y"/>"#);
                (r#"FormaPago="04" MetodoPago="PUE""#, format!("\n  {named}"), "S01")
            }
        };
        let attributes = format!(
            r#"Serie="A" SubTotal="{base}" Moneda="MXN" Total="{total}" TipoDeComprobante="I" {payment}"#
        );
        let body = format!(
            r#"
  <cfdi:Conceptos><cfdi:Concepto Cantidad="1" Descripcion="{concept}" Importe="{base}"/></cfdi:Conceptos>
  <cfdi:Impuestos><cfdi:Traslados><cfdi:Traslado Base="{taxed}" Impuesto="002" TipoFactor="Tasa" TasaOCuota="0.160000" Importe="{iva}"/></cfdi:Traslados></cfdi:Impuestos>"#
        );
        document(
            (self.issuer, self.receiver),
            self.date,
            &self.uuid(),
            [&attributes, &above, usage, &body, ""],
        )
    }

    /// The complement, issued on `date`, which says that it was paid in full.
    pub fn complement(&self, date: Date, paid_on: Date, is_cash: bool) -> String {
        let (total, paid, form) = (self.total, self.uuid(), if is_cash { "01" } else { "03" });
        let payments = format!(
            r#"
    <pago20:Pagos xmlns:pago20="http://www.sat.gob.mx/Pagos20" Version="2.0">
      <pago20:Pago FechaPago="{paid_on}T12:00:00" FormaDePagoP="{form}" MonedaP="MXN" Monto="{total}">
        <pago20:DoctoRelacionado IdDocumento="{paid}" MonedaDR="MXN" ImpSaldoAnt="{total}" ImpPagado="{total}" ImpSaldoInsoluto="0"/>
      </pago20:Pago>
    </pago20:Pagos>"#
        );
        let attributes = r#"Serie="P" SubTotal="0" Moneda="XXX" Total="0" TipoDeComprobante="P""#;
        document((self.issuer, self.receiver), date, &uuid(&paid), [attributes, "", "CP01", "", &payments])
    }
}
