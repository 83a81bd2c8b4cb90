//! Inflation, interest rates and exchange rates, each with its source and date.

use lienzo_ledger::economy::{Indicator, Observation};
use lienzo_shared::{
    domain::calendar::day_label, keyed_enum, messages, screen::dashboard::Provenance, text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::choice,
    failure::Result,
    measures::indicators::observe,
    report::{Data, Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    simulated: "Valor simulado", "Simulated value";
    is: "{name}: {value} ({origin}).", "{name}: {value} ({origin}).";
    rates_title: "Tasas de interés", "Interest rates";
    rates_are: "La tasa de referencia es de {policyRate} y los CETES pagan {cetes28} ({origin}).",
        "The policy rate is {policyRate}, and CETES pay {cetes28} ({origin}).";
}

/// A report of indicators. The first one leads.
fn report(reader: &Reader<'_>, title: &str, indicators: &[(&'static str, Indicator)]) -> Report {
    let lang = reader.lang;
    let mut report = reader.report(title);
    report.provenance.clear();
    let mut listed = Vec::new();
    for (index, &(key, indicator)) in indicators.iter().enumerate() {
        let (figure, Observation { value, date, source, .. }) =
            (observe(reader, &mut report, key, indicator), reader.indicators.get(indicator));
        let origin = source
            .as_ref()
            .map_or(simulated(lang).into(), |source| format!("{source} · {}", day_label(date, lang)));
        let entry = json!({ "key": indicator, "value": value, "date": date, "source": source.as_deref().unwrap_or("simulated"), "simulated": source.is_none() });
        if index == 0 {
            ["date", "source", "simulated"]
                .into_iter()
                .for_each(|key| report.put(key, Extra::Aggregate(entry[key].clone())));
            report.alias("value", &figure);
            report.word("name", indicator.label(lang));
            report.word("origin", if source.is_some() { origin.clone() } else { origin.to_lowercase() });
            report.scope.labels.push(origin);
        } else {
            report.details.push(Figure { label: format!("{} ({origin})", figure.label), ..figure });
        }
        listed.push(entry);
    }
    report.put("indicators", Extra::Aggregate(listed.into()));
    report.say("summary", is(lang));
    report
}

const INDICATOR: Spec = Spec {
    provenance: Provenance::Real,
    data: Data::Economy,
    words: &["name", "origin"],
    extras: &[("date", "string"), ("source", "string"), ("simulated", "boolean"), ("indicators", "array")],
    ..Spec::BASE
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetInflation {}

impl Reading for GetInflation {
    const SPEC: &'static Spec = &Spec {
        name: "get_inflation",
        description: "Mexico's annual inflation, as a percentage, with its source and date. It may be simulated.",
        figures: &["inflation"],
        ..INDICATOR
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        Ok(report(reader, Indicator::Inflation.label(reader.lang), &[("inflation", Indicator::Inflation)]))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetInterestRates {}

impl Reading for GetInterestRates {
    const SPEC: &'static Spec = &Spec {
        name: "get_interest_rates",
        description: "Banxico's policy rate, CETES and TIIE, as yearly percentages. They may be simulated.",
        figures: &["policyRate", "cetes28", "tiie28"],
        ..INDICATOR
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let rates = [
            ("policyRate", Indicator::PolicyRate),
            ("cetes28", Indicator::Cetes28),
            ("tiie28", Indicator::Tiie28),
        ];
        let mut report = report(reader, rates_title(reader.lang), &rates);
        report.say("summary", rates_are(reader.lang));
        Ok(report)
    }
}

keyed_enum! {
    #[derive(Default, JsonSchema)]
    enum Quoted {
        #[default]
        Dollar = "USD",
        Euro = "EUR",
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetExchangeRate {
    /// Default USD.
    #[serde(default)]
    currency: Quoted,
}

impl Reading for GetExchangeRate {
    const SPEC: &'static Spec = &Spec {
        name: "get_exchange_rate",
        description: "Mexican pesos for one dollar or one euro. It may be simulated, and then converts nothing.",
        figures: &["rate"],
        ..INDICATOR
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let indicator = if self.currency == Quoted::Euro { Indicator::Euro } else { Indicator::Dollar };
        let mut report = report(reader, indicator.label(reader.lang), &[("rate", indicator)]);
        report.currency = lienzo_shared::Currency::MXN;
        Ok(report)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetEconomicIndicator {
    #[schemars(schema_with = "indicators")]
    key: Indicator,
}

fn indicators(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    choice(Indicator::ALL)
}

impl Reading for GetEconomicIndicator {
    const SPEC: &'static Spec = &Spec {
        name: "get_economic_indicator",
        description: "One Mexican economic indicator, with its source and date. It may be simulated.",
        figures: &["value"],
        ..INDICATOR
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        Ok(report(reader, self.key.label(reader.lang), &[("value", self.key)]))
    }
}
