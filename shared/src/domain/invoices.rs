//! Mexico's electronic invoices (CFDI): what Lienzo keeps of each, and whose they are.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Currency, Date, Decimal, Money, keyed_enum, labels};

/// The UUID of an invoice's stamp, in upper case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Uuid(String);

/// A taxpayer's id, in upper case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Rfc(String);

/// A tax regime, by its code in the SAT's catalog.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Regime(String);

macro_rules! checked_texts {
    ($($name:ident),+) => {$(
        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;
            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )+};
}

checked_texts!(Uuid, Rfc, Regime);

impl FromStr for Uuid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let upper = text.trim().to_ascii_uppercase();
        let is_uuid = upper.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && upper.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
        if is_uuid { Ok(Self(upper)) } else { Err(format!("{text:?} is not a UUID")) }
    }
}

impl FromStr for Rfc {
    type Err = String;

    /// Spaces and hyphens are dropped, as people write them between its parts.
    fn from_str(text: &str) -> Result<Self, String> {
        let signs: Vec<_> = text.to_uppercase().chars().filter(|&c| c != '-' && !c.is_whitespace()).collect();
        let (letters, rest) = signs.split_at(signs.len().saturating_sub(9));
        let is_rfc = matches!(letters.len(), 3 | 4)
            && letters.iter().all(|&c| c.is_ascii_uppercase() || c == '&' || c == 'Ñ')
            && rest[..6].iter().all(char::is_ascii_digit)
            && rest[6..].iter().all(char::is_ascii_alphanumeric);
        match is_rfc {
            true => Ok(Self(signs.into_iter().collect())),
            false => {
                Err(format!("{text:?} is not an RFC: three or four letters, six digits, and three of either"))
            }
        }
    }
}

impl Rfc {
    /// It stands for the public, or for any foreigner.
    pub fn is_generic(&self) -> bool {
        matches!(self.as_str(), "XAXX010101000" | "XEXX010101000")
    }

    pub fn is_a_company(&self) -> bool {
        self.0.chars().count() == 12
    }
}

impl FromStr for Regime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            name if name.eq_ignore_ascii_case("resico") => Ok(Self(Self::RESICO.into())),
            code if code.len() == 3 && matches!(code.parse::<u16>(), Ok(601..=630)) => Ok(Self(code.into())),
            _ => Err(format!(
                "{text:?} is not a regime's code, such as 626 (RESICO) or 612 (business activity)"
            )),
        }
    }
}

impl Regime {
    pub const RESICO: &str = "626";
    pub const BUSINESS: &str = "612";
}

/// Whose invoices the books hold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Taxpayer {
    pub rfc: Rfc,
    /// Where the person has named none, each month takes that of its invoices.
    pub regime: Option<Regime>,
}

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Side {
        Issued = "issued",
        Received = "received",
    }
}

labels!(pub Side::label {
    Issued: "Emitidas", "Issued";
    Received: "Recibidas", "Received";
});

keyed_enum! {
    /// Its key is the `TipoDeComprobante`.
    pub enum InvoiceType {
        Invoice = "I",
        CreditNote = "E",
        Complement = "P",
        Payroll = "N",
        Transport = "T",
    }
}

labels!(pub InvoiceType::label {
    Invoice: "Factura", "Invoice";
    CreditNote: "Nota de crédito", "Credit note";
    Complement: "Complemento de pago", "Payment complement";
    Payroll: "Recibo de nómina", "Payroll receipt";
    Transport: "Traslado", "Transport";
});

/// One stamped document. It is stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Invoice {
    pub uuid: Uuid,
    pub kind: InvoiceType,
    pub date: Date,
    /// Its series and its number.
    pub folio: String,
    pub issuer: Party,
    pub receiver: Party,
    /// `UsoCFDI`.
    pub usage: String,
    /// PPD: it is paid later, or in parts.
    pub is_on_credit: bool,
    /// The days to pay that its conditions name.
    pub credit_days: Option<u16>,
    pub is_cash: bool,
    pub currency: Currency,
    /// Pesos for one unit of the currency.
    pub rate: Decimal,
    pub total: Decimal,
    /// Already taken off the base. On a payroll receipt, the deductions.
    pub discount: Decimal,
    /// Local taxes charged, less those withheld.
    pub local: Decimal,
    /// It is settled with an advance, so no money moves.
    pub is_advance: bool,
    pub parts: Parts,
    /// The description of its first line.
    pub concept: String,
    pub is_fuel: bool,
    pub has_exempt: bool,
    /// For a period's sales to the public, the first day of the month that it names.
    pub global_month: Option<Date>,
    /// What it credits, returns or applies an advance to.
    pub related: Vec<Uuid>,
    pub replaces: Vec<Uuid>,
    pub payments: Vec<Payment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub rfc: Rfc,
    pub name: String,
    pub regime: Option<Regime>,
}

/// A base and its taxes, as printed, in the invoice's currency.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Parts {
    pub base: Decimal,
    pub iva: Decimal,
    pub ieps: Decimal,
    pub iva_withheld: Decimal,
    pub isr_withheld: Decimal,
}

/// One `Pago` of a complement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    pub date: Date,
    pub amount: Decimal,
    pub currency: Currency,
    /// Pesos for one unit of that currency.
    pub rate: Decimal,
    pub is_cash: bool,
    pub pays: Vec<Paid>,
}

/// What a payment gives to one invoice, in that invoice's currency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Paid {
    pub invoice: Uuid,
    pub amount: Decimal,
    pub owed_before: Decimal,
    /// The invoice's currency for one unit of the payment's.
    pub equivalence: Decimal,
    /// Only version 2.0 has them.
    pub parts: Option<Parts>,
}

impl Invoice {
    pub fn party(&self, side: Side) -> &Party {
        if side == Side::Issued { &self.receiver } else { &self.issuer }
    }

    /// `None` where it is of other people.
    pub fn side_of(&self, rfc: &Rfc) -> Option<Side> {
        [(&self.issuer, Side::Issued), (&self.receiver, Side::Received)]
            .into_iter()
            .find_map(|(party, side)| (party.rfc == *rfc).then_some(side))
    }

    pub fn in_pesos(&self, amount: Decimal) -> Money {
        Money::round(amount.saturating_mul(self.rate))
    }

    /// Whether its base and taxes make its total, to within one unit.
    pub fn adds_up(&self) -> bool {
        let Parts { base, iva, ieps, iva_withheld, isr_withheld } = self.parts;
        (base + iva + ieps + self.local - iva_withheld - isr_withheld - self.total).abs() <= Decimal::ONE
    }

    /// Its folio, or else the start of its UUID.
    pub fn number(&self) -> &str {
        if self.folio.is_empty() { &self.uuid.as_str()[..8] } else { &self.folio }
    }
}

/// One line of the SAT's metadata file. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SatStatus {
    pub uuid: Uuid,
    pub is_cancelled: bool,
    pub date: Option<Date>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ids_as_people_write_them() {
        assert_eq!(" peñ&-900101 ab1".parse::<Rfc>().unwrap().as_str(), "PEÑ&900101AB1");
        assert!("A&B900101AB1".parse::<Rfc>().unwrap().is_a_company());
        for bad in ["", "ABCD", "ABCDE900101AB1", "ABCD9001O1AB1", "ABCD900101ABÑ"] {
            assert!(bad.parse::<Rfc>().is_err(), "{bad}");
        }
        assert_eq!("Resico".parse::<Regime>().unwrap().as_str(), "626");
        assert!("99".parse::<Regime>().is_err() && "0-0".parse::<Uuid>().is_err());
    }
}
