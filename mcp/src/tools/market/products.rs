//! Example savings, credit and investment products, ranked for an amount.

use lienzo_ledger::records::{products, products::ProductKind};
use lienzo_shared::{
    Decimal, Money, messages,
    screen::{
        cards::{Body, EmptyReason, Product, Products, Shape},
        dashboard::Provenance,
    },
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::{Amount, choice},
    failure::Result,
    report::{Basis, Data, Extra, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_AMOUNT: Money = Money::from_units(10_000);

messages! {
    savings: "Productos de ahorro", "Savings products";
    credit: "Productos de crédito", "Credit products";
    investment: "Productos de inversión", "Investment products";
    examples: "Productos de ejemplo", "Example products";
    note: "Son ejemplos para comparar, no ofertas. Las cifras son antes de impuestos; confirma las condiciones con cada institución.",
        "These are examples to compare, not offers. Figures are before tax; confirm the terms with each provider.";
    listed: "Viene de la lista de productos de ejemplo.", "From the list of example products.";
    amount: "Monto", "Amount";
    rate: "Tasa anual", "Yearly rate";
    fee: "Comisión anual", "Yearly fee";
    minimum: "Mínimo", "Minimum";
    earns: "Ganarías en un año", "Earned in a year";
    costs: "Costaría en un año", "Cost in a year";
    none: "No hay productos de ejemplo de este tipo.", "There are no example products of this kind.";
    too_small: "Ningún producto de ejemplo acepta un monto de {amount}.", "No example product takes an amount of {amount}.";
    earns_most: "Entre los ejemplos, con {amount} el que más rinde es {best}: {bestResult} en un año, al {bestRate}.",
        "Among the examples, {best} earns the most on {amount}: {bestResult} in a year, at {bestRate}.";
    costs_least: "Entre los ejemplos, para {amount} el más barato es {best}: {bestResult} en un año, al {bestRate}.",
        "Among the examples, {best} is the cheapest for {amount}: {bestResult} in a year, at {bestRate}.";
}

const PRODUCTS: Spec = Spec {
    provenance: Provenance::Simulated,
    data: Data::Products,
    figures: &["bestRate", "bestResult", "amount"],
    words: &["best"],
    extras: &[("products", "array"), ("note", "string")],
    shapes: &[Shape::Products],
    ..Spec::BASE
};

#[derive(Deserialize, JsonSchema)]
struct ForAmount {
    /// To save, invest or borrow for a year. Default 10000.
    amount: Option<Amount>,
}

macro_rules! product_list {
    ($tool:ident, $name:literal, $kind:ident, $description:literal) => {
        #[derive(Deserialize, JsonSchema)]
        pub(crate) struct $tool(ForAmount);

        impl Reading for $tool {
            const SPEC: &'static Spec = &Spec { name: $name, description: $description, ..PRODUCTS };

            async fn read(self, reader: &Reader<'_>) -> Result<Report> {
                Ok(self.0.rank(reader, ProductKind::$kind))
            }
        }
    };
}

product_list!(
    GetSavingsProducts,
    "get_savings_products",
    Savings,
    "Example savings accounts, best first. Not offers."
);
product_list!(
    GetCreditProducts,
    "get_credit_products",
    Credit,
    "Example cards and loans, cheapest first. Not offers."
);
product_list!(
    GetInvestmentProducts,
    "get_investment_products",
    Investment,
    "Example investments, with their risk. Not offers."
);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CompareProducts {
    #[schemars(schema_with = "kinds")]
    category: ProductKind,
    #[serde(flatten)]
    amount: ForAmount,
}

fn kinds(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    choice(ProductKind::ALL)
}

impl Reading for CompareProducts {
    const SPEC: &'static Spec = &Spec {
        name: "compare_products",
        description: "Ranks the example products of a category by what an amount would earn or cost in a year, fees included.",
        ..PRODUCTS
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        Ok(self.amount.rank(reader, self.category))
    }
}

impl ForAmount {
    fn rank(&self, reader: &Reader<'_>, kind: ProductKind) -> Report {
        let lang = reader.lang;
        let mut report = reader.report(match kind {
            ProductKind::Savings => savings(lang),
            ProductKind::Credit => credit(lang),
            ProductKind::Investment => investment(lang),
        });
        report.currency = reader.service.products.currency;
        report.scope.labels.push(examples(lang).into());
        let sum = self.amount.map_or(DEFAULT_AMOUNT, |amount| amount.0);
        let assumed = report.assume("amount", Figure::money(amount(lang), sum, report.currency));
        let mut ranked: Vec<_> =
            reader.service.products.products.iter().filter(|product| product.category == kind).collect();
        ranked.sort_by_key(|product| {
            let result = yearly_result(product, sum);
            (product.minimum > sum, if kind == ProductKind::Credit { result } else { -result })
        });
        let listed = ranked.iter().map(|product| {
            json!({
                "name": product.name.get(lang), "provider": product.provider, "terms": product.terms.get(lang),
                "annualRatePct": product.annual_rate_pct, "annualFee": product.annual_fee, "minimum": product.minimum,
                "yearlyResult": yearly_result(product, sum),
            })
        });
        report.put("products", Extra::Aggregate(listed.collect()));
        report.put("note", Extra::Aggregate(note(lang).into()));
        if ranked.is_empty() {
            return report.emptied(EmptyReason::NoMatch, none(lang));
        }
        report.say("summary", too_small(lang));
        let products = ranked
            .iter()
            .enumerate()
            .map(|(place, product)| present(&mut report, place, product, &assumed))
            .collect();
        report.bodies.push(Body::Products(Products { products, note: note(lang).into() }));
        report
    }
}

/// What the amount earns in a year; for credit, what it costs.
fn yearly_result(product: &products::Product, amount: Money) -> Money {
    let interest = amount.times(product.annual_rate_pct / Decimal::ONE_HUNDRED);
    if product.category == ProductKind::Credit {
        interest + product.annual_fee
    } else {
        interest - product.annual_fee
    }
}

fn present(report: &mut Report, place: usize, product: &products::Product, assumed: &Figure) -> Product {
    let (lang, currency, sum) = (report.lang, report.currency, crate::measures::amount(assumed));
    let (name, is_credit) = (product.name.get(lang), product.category == ProductKind::Credit);
    let mut stated = |key, figure| report.add(format!("{key}:{place}"), figure, Basis::stated(listed(lang)));
    let yearly_rate = stated("rate", Figure::percent(rate(lang), product.annual_rate_pct));
    let yearly_fee = stated("fee", Figure::money(fee(lang), product.annual_fee, currency));
    let least = stated("minimum", Figure::money(minimum(lang), product.minimum, currency));
    let interest = Basis::from(assumed).times(&yearly_rate);
    let (label, basis) = if is_credit {
        (costs(lang), interest.plus(&yearly_fee))
    } else {
        (earns(lang), interest.minus(&yearly_fee))
    };
    let result = report.add(
        format!("result:{place}"),
        Figure::money(label, yearly_result(product, sum), currency),
        basis,
    );
    let best = place == 0 && product.minimum <= sum;
    report.names.push(name.into());
    if best {
        report.word("best", name);
        report.alias("bestRate", &yearly_rate);
        report.alias("bestResult", &result);
        report.say("summary", if is_credit { costs_least(lang) } else { earns_most(lang) });
    }
    let figures = vec![yearly_rate, yearly_fee, least, result];
    Product {
        name: name.into(),
        provider: product.provider.clone(),
        terms: product.terms.get(lang).into(),
        figures,
        best,
    }
}
