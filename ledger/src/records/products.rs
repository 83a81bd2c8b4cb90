//! Example financial products, from a data file that an operator can replace.

use std::path::Path;

use lienzo_shared::{Currency, Decimal, Lang, Money, keyed_enum};
use serde::Deserialize;

use crate::{Error, Result, Violation};

const BUILT_IN: &str = include_str!("../../data/products.json");
const HIGHEST_RATE_PCT: Decimal = Decimal::ONE_THOUSAND;

keyed_enum! {
    pub enum ProductKind {
        Savings = "savings",
        Credit = "credit",
        Investment = "investment",
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Products {
    pub currency: Currency,
    pub products: Vec<Product>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Product {
    pub category: ProductKind,
    pub name: Words,
    pub provider: String,
    pub terms: Words,
    /// What it pays; for credit, what it charges.
    pub annual_rate_pct: Decimal,
    #[serde(default)]
    pub annual_fee: Money,
    #[serde(default)]
    pub minimum: Money,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    es: String,
    en: String,
}

impl Words {
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::Es => &self.es,
            Lang::En => &self.en,
        }
    }
}

impl Products {
    /// The operator's file if it exists, else our own examples.
    pub fn read(file: &Path) -> Result<Self> {
        let text = match std::fs::read_to_string(file) {
            Ok(text) => text,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => BUILT_IN.to_owned(),
            Err(cause) => return Err(Error::File { path: file.to_owned(), cause }),
        };
        let unreadable = |error: serde_json::Error| Violation::ProductsUnreadable {
            file: file.to_owned(),
            cause: error.to_string(),
        };
        let products: Self = serde_json::from_str(&text).map_err(unreadable)?;
        let rates = Decimal::ZERO..=HIGHEST_RATE_PCT;
        match products.products.iter().find(|product| !rates.contains(&product.annual_rate_pct)) {
            Some(product) => {
                Err(Violation::ProductRate { file: file.to_owned(), product: product.name.en.clone() }.into())
            }
            None => Ok(products),
        }
    }
}
