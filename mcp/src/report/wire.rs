//! A report as an MCP result: flat JSON, with amounts as decimal strings.

use lienzo_shared::{Decimal, text::figure::Figure};
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Map, Value, json};

use super::Report;

impl Report {
    /// "ok", or why there is nothing to show.
    pub fn status(&self) -> &'static str {
        self.empty.as_ref().map_or("ok", |empty| empty.reason.key())
    }

    pub fn to_json(&self) -> Map<String, Value> {
        let mut result = Map::new();
        let mut put = |key: &str, value: Value| drop(result.insert(key.to_owned(), value));
        put("status", self.status().into());
        let value = |key| self.figure(key).and_then(|(figure, _)| figure.value);
        for &key in self.spec.figures {
            value(key).into_iter().for_each(|value: Decimal| put(key, value.to_string().into()));
        }
        for &key in self.spec.counts {
            value(key).and_then(|count| count.to_i64()).into_iter().for_each(|count| put(key, count.into()));
        }
        put("currency", json!(self.currency));
        for key in self.spec.all_words() {
            self.field(key).into_iter().for_each(|words| put(key, words.plain(self.lang).into()));
        }
        // As placeholders these two are words; a program wants the values.
        if let Some(view) = self.scope.context {
            put("context", json!(view));
        }
        if let Some(period) = self.scope.period {
            put("period", json!({ "from": period.from, "to": period.to, "label": period.label(self.lang) }));
        }
        if !self.notices.is_empty() {
            put("notices", self.notices.iter().map(|notice| notice.plain(self.lang)).collect());
        }
        if !self.assumptions.is_empty() {
            let assumed = |figure: &Figure| json!({ "label": figure.label, "value": figure.value });
            put("assumptions", self.assumptions.iter().map(assumed).collect());
        }
        put("provenance", json!(self.provenance));
        result.extend(self.extras.iter().map(|(key, extra)| ((*key).to_owned(), extra.to_json())));
        result
    }
}
