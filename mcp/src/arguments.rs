//! Checks a call's arguments against the tool's schema before any data is touched, and lists every fault.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use lienzo_shared::{
    Date, Decimal, Money, Period,
    domain::calendar,
    limits,
    screen::plan::{Args, Fault},
};
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    failure::{not_one_of, path_in},
    schema::{CHECK, Schema},
};

/// Declares an argument's type, with the schema that describes it and the check that it must pass.
macro_rules! argument_type {
    ($(#[$meta:meta])* $name:ident($inner:ty), $check:literal, $($schema:tt)+) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub $inner);

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
                json_schema!({ "x-check": $check, $($schema)+ })
            }
        }
    };
}

argument_type!(
    /// An amount of zero or more.
    #[derive(Copy)]
    Amount(Money), "amount", "anyOf": [{ "type": "number" }, { "type": "string" }]
);
argument_type!(
    /// A rate or a fee, as a percentage.
    #[derive(Copy, Default)]
    Percent(Decimal), "percent", "anyOf": [{ "type": "number" }, { "type": "string" }]
);
argument_type!(
    #[derive(Copy)]
    Day(Date), "date", "type": "string"
);
argument_type!(
    /// One of `PERIOD_NAMES`.
    PeriodName(String), "period", "type": "string"
);
argument_type!(Name(String), "name", "type": "string", "maxLength": limits::NAME_CHARS);
argument_type!(
    /// Chosen by the client for one write. Repeating it returns the first result.
    RequestId(String), "name", "type": "string", "maxLength": limits::NAME_CHARS,
    "description": "A new unique id for this write. A repeat returns the first result."
);

argument_type!(
    /// A number as a form sends it: the tool reads it, and words any refusal for the person who typed it.
    Typed(Value), "typed", "anyOf": [{ "type": "number" }, { "type": "string" }]
);

impl Typed {
    pub fn text(&self) -> String {
        self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned)
    }
}

impl PeriodName {
    pub fn resolve(&self, today: Date) -> Period {
        // The name passed its check, and no name is valid on one day only.
        Period::named(&self.0, today).unwrap_or(Period::month_of(today))
    }
}

/// The schema of a keyed enum from another crate.
pub(crate) fn choice<T: Display + FromStr>(all: &[T]) -> schemars::Schema {
    json_schema!({ "type": "string", "enum": all.iter().map(T::to_string).collect::<Vec<_>>() })
}

pub(crate) fn parse<T: DeserializeOwned>(schema: &Schema, mut args: Args) -> Result<T, Vec<Fault>> {
    let faults = check(schema, &mut args);
    if faults.is_empty() { typed(args) } else { Err(faults) }
}

pub(crate) fn typed<T: DeserializeOwned>(args: Args) -> Result<T, Vec<Fault>> {
    serde_json::from_value(Value::Object(args)).map_err(|error| vec![Fault::new("", error.to_string())])
}

/// Removes each `null`, which means absent, and each faulty value, so that the rest can still be read.
pub(crate) fn check(schema: &Schema, args: &mut Args) -> Vec<Fault> {
    let mut faults = Vec::new();
    check_object(schema, args, "", &mut faults);
    faults
}

fn check_object(schema: &Schema, object: &mut Args, path: &str, faults: &mut Vec<Fault>) {
    let Some(Value::Object(fields)) = schema.get("properties") else { return };
    let required = schema.get("required").and_then(Value::as_array).into_iter().flatten();
    for name in required.filter_map(Value::as_str).filter(|name| object.get(*name).is_none_or(Value::is_null))
    {
        let takes = fields.get(name).and_then(Value::as_object).map(takes).unwrap_or_default();
        faults.push(Fault::new(path_in(path, name), format!("is required; it takes {takes}")));
    }
    object.retain(|name, value| match fields.get(name).and_then(Value::as_object) {
        Some(_) if value.is_null() => false,
        Some(field) => check_value(field, value, &path_in(path, name), faults),
        None => {
            let name: String = name.chars().take(limits::ID_CHARS).collect();
            faults.push(Fault::new(
                path_in(path, &name),
                format!("unknown field: {}", not_one_of(&name, fields.keys())),
            ));
            false
        }
    });
}

/// Whether the value is of the right kind. Faults deeper inside it are listed, and do not spoil it.
fn check_value(schema: &Schema, value: &mut Value, path: &str, faults: &mut Vec<Fault>) -> bool {
    if let Err(message) = check_outside(schema, value) {
        faults.push(Fault::new(path, message));
        return false;
    }
    match (value, schema.get("items").and_then(Value::as_object)) {
        (Value::Object(object), _) => check_object(schema, object, path, faults),
        (Value::Array(items), Some(item)) => {
            for (index, value) in items.iter_mut().enumerate() {
                check_value(item, value, &format!("{path}[{index}]"), faults);
            }
        }
        _ => {}
    }
    true
}

fn bound(schema: &Schema, keyword: &str) -> Option<i64> {
    schema.get(keyword).and_then(Value::as_i64)
}

fn most_chars(schema: &Schema) -> i64 {
    bound(schema, "maxLength").unwrap_or(limits::TEXT_CHARS as i64)
}

fn integer_range(schema: &Schema) -> std::ops::RangeInclusive<i64> {
    bound(schema, "minimum").unwrap_or(0)..=bound(schema, "maximum").unwrap_or(i32::MAX.into())
}

fn check_outside(schema: &Schema, value: &Value) -> Result<(), String> {
    let keyword = |name| schema.get(name).and_then(Value::as_str);
    let fits = match (keyword("type"), value) {
        (Some("string"), Value::String(text)) => text.chars().count() as i64 <= most_chars(schema),
        (Some("integer"), _) => value.as_i64().is_some_and(|number| integer_range(schema).contains(&number)),
        (Some("boolean"), Value::Bool(_)) | (Some("object"), Value::Object(_)) => true,
        (Some("array"), Value::Array(items)) => {
            items.len() as i64 <= bound(schema, "maxItems").unwrap_or(i64::MAX)
        }
        (None, Value::String(text)) => text.len() <= limits::ID_CHARS,
        (None, Value::Number(_)) => true,
        _ => false,
    };
    let text = value.as_str().unwrap_or_default();
    match (keyword(CHECK), schema.get("enum").and_then(Value::as_array)) {
        _ if !fits => Err(format!("takes {}", takes(schema))),
        (_, Some(choices)) if !choices.contains(value) => {
            Err(not_one_of(text, choices.iter().filter_map(Value::as_str)))
        }
        (Some("date"), _) => calendar::parse_iso(text).map(drop),
        (Some("period"), _) => Period::named(text, Date::constant(2000, 1, 1)).map(drop),
        (Some("name"), _) if text.trim().is_empty() => Err("cannot be empty".into()),
        (Some("percent"), _) => match Percent::deserialize(value) {
            Ok(Percent(rate)) if (Decimal::ZERO..=limits::RATE_PCT.into()).contains(&rate) => Ok(()),
            _ => Err(format!("takes {}", takes(schema))),
        },
        (Some("amount"), _) => match Money::deserialize(value) {
            Ok(amount) if amount.is_negative() => Err("cannot be negative".into()),
            result => result.map(drop).map_err(|error| error.to_string()),
        },
        _ => Ok(()),
    }
}

/// What a field takes, in words.
fn takes(schema: &Schema) -> String {
    let keyword = |name| schema.get(name).and_then(Value::as_str);
    if let Some(Value::Array(choices)) = schema.get("enum") {
        return format!(
            "one of: {}",
            choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
        );
    }
    match (keyword(CHECK), keyword("type")) {
        (Some("amount"), _) => "an amount: a number, or a decimal string such as \"1500.50\"".into(),
        (Some("percent"), _) => format!("a percentage from 0 to {}, such as 10.5", limits::RATE_PCT),
        (Some("typed"), _) => "a number".into(),
        (Some("date"), _) => "a date written YYYY-MM-DD".into(),
        (Some("period"), _) => format!("a period, as text: {}", lienzo_shared::domain::period::PERIOD_NAMES),
        (_, Some("string")) => format!("text of at most {} characters", most_chars(schema)),
        (_, Some("integer")) => {
            let range = integer_range(schema);
            format!("a whole number from {} to {}", range.start(), range.end())
        }
        (_, Some("boolean")) => "true or false".into(),
        (_, Some("array")) => match bound(schema, "maxItems") {
            Some(most) => format!("a list of at most {most}"),
            None => "a list".into(),
        },
        _ => "an object".into(),
    }
}
