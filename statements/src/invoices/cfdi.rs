//! One CFDI 3.3 or 4.0, with its payment complement 1.0 or 2.0.

use std::str::FromStr;

use lienzo_shared::{
    Currency, Date, Decimal,
    domain::{
        calendar,
        invoices::{Invoice, InvoiceType, Paid, Parts, Party, Payment, Uuid},
        untrusted::{fold, printable},
    },
    limits,
};

use super::{Skip, tree, tree::Element};
use crate::cells::head;

const CASH: &str = "01";
const ADVANCE: &str = "30";
const REPLACEMENT: &str = "04";
const ISR: &str = "001";
const IVA: &str = "002";
const IEPS: &str = "003";
/// The class of petrol and diesel in the SAT's catalog of products.
const FUELS: &str = "151015";
const LONGEST_CREDIT_DAYS: u16 = 365;

pub(super) fn read(text: &str) -> Result<Invoice, Skip> {
    let root = tree::read(text)?;
    if root.name != "Comprobante" || !root.space.starts_with("cfd/") {
        return Err(Skip::NoCfdi);
    }
    match root.get("Version").or(root.get("version")).ok_or(Skip::Field("Version"))? {
        "3.3" | "4.0" => {}
        other => return Err(Skip::Version(words(Some(other), 8))),
    }
    let complements = root.all(&["Complemento"]);
    let mut stamps =
        complements.iter().flat_map(|it| it.holding(&["TimbreFiscalDigital"], "TimbreFiscalDigital"));
    let stamp = stamps.next().ok_or(Skip::Draft)?;
    let payments = complements.iter().flat_map(|it| it.holding(&["Pagos", "Pagos20"], "Pagos"));
    let (kind, concepts) = (parsed(&root, "TipoDeComprobante")?, root.all(&["Conceptos", "Concepto"]));
    let (receiver, currency) = (only(&root, "Receptor")?, parsed(&root, "Moneda")?);
    let discount = optional(&root, "Descuento")?.unwrap_or_default();
    let base = Some(amount(&root, "SubTotal")? - discount)
        .filter(|it| *it >= Decimal::ZERO)
        .ok_or(Skip::Field("Descuento"))?;
    let mut local = Decimal::ZERO;
    for taxes in complements.iter().flat_map(|it| it.holding(&["implocal"], "ImpuestosLocales")) {
        local += optional(taxes, "TotaldeTraslados")?.unwrap_or_default()
            - optional(taxes, "TotaldeRetenciones")?.unwrap_or_default();
    }
    let charged = ["Impuestos", "Traslados", "Traslado"];
    let (replaces, related) = relations(&root)?;
    Ok(Invoice {
        uuid: parsed(stamp, "UUID")?,
        kind,
        date: day(&root, "Fecha")?,
        folio: words(
            Some(&[root.get("Serie"), root.get("Folio")].into_iter().flatten().collect::<Vec<_>>().join("-")),
            limits::ID_CHARS,
        ),
        issuer: party(only(&root, "Emisor")?, "RegimenFiscal")?,
        receiver: party(receiver, "RegimenFiscalReceptor")?,
        usage: words(receiver.get("UsoCFDI"), 4).to_uppercase(),
        is_on_credit: kind == InvoiceType::Invoice
            && root.get("MetodoPago").is_some_and(|it| it.eq_ignore_ascii_case("PPD")),
        credit_days: root.get("CondicionesDePago").and_then(credit_days),
        is_cash: root.get("FormaPago") == Some(CASH),
        currency,
        rate: rate(&root, "TipoCambio", currency)?,
        total: amount(&root, "Total")?,
        discount,
        local,
        is_advance: root.get("FormaPago") == Some(ADVANCE),
        parts: Parts {
            base,
            ..taxes(
                &root.all(&charged),
                &root.all(&["Impuestos", "Retenciones", "Retencion"]),
                ["Impuesto", "Importe"],
            )?
        },
        concept: words(concepts.first().and_then(|it| it.get("Descripcion")), limits::NAME_CHARS),
        is_fuel: concepts.iter().any(|it| it.get("ClaveProdServ").is_some_and(|key| key.starts_with(FUELS))),
        has_exempt: concepts
            .iter()
            .copied()
            .chain([&root])
            .flat_map(|it| it.all(&charged))
            .any(|it| it.get("TipoFactor") == Some("Exento")),
        global_month: root.all(&["InformacionGlobal"]).first().map(|it| global_month(it)).transpose()?,
        related,
        replaces,
        payments: payments
            .filter(|_| kind == InvoiceType::Complement)
            .flat_map(|it| it.all(&["Pago"]))
            .map(payment)
            .collect::<Result<_, _>>()?,
    })
}

fn party(element: &Element, regime: &str) -> Result<Party, Skip> {
    Ok(Party {
        rfc: parsed(element, "Rfc")?,
        name: words(element.get("Nombre"), limits::NAME_CHARS),
        regime: element.get(regime).and_then(|code| code.parse().ok()),
    })
}

/// What it replaces, and all else that it names.
fn relations(root: &Element) -> Result<(Vec<Uuid>, Vec<Uuid>), Skip> {
    let (mut replaces, mut related) = (Vec::new(), Vec::new());
    for group in root.all(&["CfdiRelacionados"]) {
        let list = if group.get("TipoRelacion") == Some(REPLACEMENT) { &mut replaces } else { &mut related };
        for relation in group.all(&["CfdiRelacionado"]) {
            list.push(parsed(relation, "UUID")?);
        }
    }
    Ok((replaces, related))
}

/// The codes 13 to 18 are pairs of months, which count in the second.
fn global_month(element: &Element) -> Result<Date, Skip> {
    let month = parsed::<i8>(element, "Meses")
        .map(|code| if (13..=18).contains(&code) { (code - 12) * 2 } else { code })?;
    calendar::date(parsed(element, "Año")?, month, 1).ok_or(Skip::Field("InformacionGlobal"))
}

/// "Crédito a 30 días", "NET 45".
fn credit_days(conditions: &str) -> Option<u16> {
    let folded = fold(conditions);
    let mut numbers = folded.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let days = numbers.next().filter(|_| numbers.next().is_none())?.parse().ok()?;
    (["dia", "day", "net"].iter().any(|word| folded.contains(word)) && days <= LONGEST_CREDIT_DAYS)
        .then_some(days)
}

fn payment(element: &Element) -> Result<Payment, Skip> {
    let (whole, currency, documents) =
        (amount(element, "Monto")?, parsed(element, "MonedaP")?, element.all(&["DoctoRelacionado"]));
    let paid = |document: &&Element| {
        let stated = optional(document, "EquivalenciaDR")?.or(optional(document, "TipoCambioDR")?);
        let equivalence = stated.filter(|rate| !rate.is_zero()).unwrap_or(Decimal::ONE);
        // Version 1.0 leaves it out where the payment is all for one invoice.
        let all_of_it = (documents.len() == 1).then(|| whole.saturating_mul(equivalence));
        let amount = optional(document, "ImpPagado")?.or(all_of_it).ok_or(Skip::Field("ImpPagado"))?;
        Ok(Paid {
            invoice: parsed(document, "IdDocumento")?,
            amount,
            owed_before: optional(document, "ImpSaldoAnt")?.unwrap_or(amount),
            equivalence,
            parts: (element.space == "Pagos20").then(|| paid_parts(document, amount)).transpose()?,
        })
    };
    Ok(Payment {
        date: day(element, "FechaPago")?,
        amount: whole,
        currency,
        rate: rate(element, "TipoCambioP", currency)?,
        is_cash: element.get("FormaDePagoP") == Some(CASH),
        pays: documents.iter().map(paid).collect::<Result<_, _>>()?,
    })
}

/// The base of the IVA holds any IEPS. With no IVA, the base is what the taxes leave of the payment.
fn paid_parts(document: &Element, paid: Decimal) -> Result<Parts, Skip> {
    let charged = document.all(&["ImpuestosDR", "TrasladosDR", "TrasladoDR"]);
    let parts = taxes(
        &charged,
        &document.all(&["ImpuestosDR", "RetencionesDR", "RetencionDR"]),
        ["ImpuestoDR", "ImporteDR"],
    )?;
    let of_iva = Some(sum(&charged, ["ImpuestoDR", "BaseDR"], IVA)?).filter(|base| !base.is_zero());
    Ok(Parts { base: of_iva.unwrap_or(paid + parts.iva_withheld + parts.isr_withheld) - parts.ieps, ..parts })
}

fn taxes(charged: &[&Element], withheld: &[&Element], names: [&'static str; 2]) -> Result<Parts, Skip> {
    Ok(Parts {
        base: Decimal::ZERO,
        iva: sum(charged, names, IVA)?,
        ieps: sum(charged, names, IEPS)?,
        iva_withheld: sum(withheld, names, IVA)?,
        isr_withheld: sum(withheld, names, ISR)?,
    })
}

fn sum(lines: &[&Element], [which, figure]: [&'static str; 2], tax: &str) -> Result<Decimal, Skip> {
    let its = lines.iter().filter(|line| line.get(which) == Some(tax));
    its.map(|line| Ok(optional(line, figure)?.unwrap_or_default())).sum()
}

fn only<'a>(parent: &'a Element, name: &'static str) -> Result<&'a Element, Skip> {
    parent.all(&[name]).first().copied().ok_or(Skip::Field(name))
}

fn parsed<T: FromStr>(element: &Element, name: &'static str) -> Result<T, Skip> {
    element.get(name).and_then(|text| text.parse().ok()).ok_or(Skip::Field(name))
}

fn amount(element: &Element, name: &'static str) -> Result<Decimal, Skip> {
    let largest = Decimal::new(limits::AMOUNT_MINOR, 2);
    Some(parsed::<Decimal>(element, name)?)
        .filter(|it| (Decimal::ZERO..=largest).contains(it))
        .ok_or(Skip::Field(name))
}

fn optional(element: &Element, name: &'static str) -> Result<Option<Decimal>, Skip> {
    element.get(name).map(|_| amount(element, name)).transpose()
}

/// A peso is a peso, whatever rate is printed beside it.
fn rate(element: &Element, name: &'static str, currency: Currency) -> Result<Decimal, Skip> {
    match optional(element, name)?.filter(|rate| currency != Currency::MXN && !rate.is_zero()) {
        Some(rate) if rate > limits::RATE_UNITS.into() => Err(Skip::Field(name)),
        rate => Ok(rate.unwrap_or(Decimal::ONE)),
    }
}

fn day(element: &Element, name: &'static str) -> Result<Date, Skip> {
    element.get(name).and_then(|moment| calendar::parse_iso(head(moment, 10)).ok()).ok_or(Skip::Field(name))
}

fn words(text: Option<&str>, most_chars: usize) -> String {
    printable(head(text.unwrap_or_default(), most_chars))
}
