//! What a person owns or owes that no statement lists in full.

use serde::{Deserialize, Serialize};

use super::{books::Context, records::StatedBalance};
use crate::{Date, Money, id_type, keyed_enum, labels};

id_type! {
    AssetId,
}

keyed_enum! {
    #[derive(Default)]
    pub enum AssetKind {
        Vehicle = "vehicle",
        Property = "property",
        Retirement = "retirement",
        Investment = "investment",
        #[default]
        Other = "other",
    }
}

labels!(pub AssetKind::label {
    Vehicle: "Vehículo", "Vehicle";
    Property: "Inmueble", "Property";
    Retirement: "Afore o retiro", "Retirement fund";
    Investment: "Inversión", "Investment";
    Other: "Otro bien", "Other asset";
});

/// Something whose value the person states now and then, in the profile's currency.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asset {
    /// `None` until it is stored.
    pub id: Option<AssetId>,
    pub revision: i64,
    pub name: String,
    pub kind: AssetKind,
    pub context: Context,
    /// Oldest first. Each holds until the next.
    pub values: Vec<StatedBalance>,
}

impl Asset {
    /// `None` before its first value.
    pub fn value_on(&self, day: Date) -> Option<StatedBalance> {
        self.values.iter().rfind(|value| value.date <= day).copied()
    }
}

/// A credit card's terms at one cut-off. Amounts are positive, in the card's currency.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CardCycle {
    pub limit: Option<Money>,
    pub cut_off: Option<Date>,
    pub due: Option<Date>,
    pub minimum: Option<Money>,
    /// The "pago para no generar intereses".
    pub to_avoid_interest: Option<Money>,
}
