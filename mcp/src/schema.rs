//! JSON Schemas in the plain form that real MCP clients accept: no `$ref`, no type arrays, no `true`
//! schemas, no defaults.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};

pub(crate) type Schema = Map<String, Value>;

/// The keyword that names which of our own checks a value must pass. It is not published.
pub(crate) const CHECK: &str = "x-check";

/// The schema of a tool's arguments. Every object with listed fields is closed.
pub(crate) fn of<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = object(settings.into_generator().into_root_schema_for::<T>().to_value());
    schema.remove("description");
    schema.entry("properties").or_insert_with(|| json!({}));
    walk(&mut schema, &simplify);
    schema
}

/// Without what only our own checks read.
pub(crate) fn published(schema: &Schema) -> Schema {
    let mut schema = schema.clone();
    walk(&mut schema, &|schema| drop(schema.shift_remove(CHECK)));
    schema
}

pub(crate) fn object(value: Value) -> Map<String, Value> {
    match value {
        Value::Object(object) => object,
        _ => Map::new(),
    }
}

/// The schema of a result whose fields have these JSON types. It stays open, and requires none of them:
/// an undefined figure is left out, and so is what the caller's access level hides.
pub(crate) fn of_result(fields: &[(&str, &str)]) -> Schema {
    let field = |kind: &str| match kind {
        "array" => json!({ "type": "array", "items": { "type": "object" } }),
        kind => json!({ "type": kind }),
    };
    let properties: Schema = fields.iter().map(|&(name, kind)| (name.to_owned(), field(kind))).collect();
    object(json!({ "type": "object", "properties": properties }))
}

fn walk(schema: &mut Schema, visit: &dyn Fn(&mut Schema)) {
    visit(schema);
    for (keyword, value) in schema {
        let inner: Vec<&mut Value> = match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => fields.values_mut().collect(),
            ("items", item) => vec![item],
            _ => Vec::new(),
        };
        inner.into_iter().filter_map(Value::as_object_mut).for_each(|schema| walk(schema, visit));
    }
}

fn simplify(schema: &mut Schema) {
    let is_null = |value: &Value| value.is_null() || value == "null" || value["type"] == "null";
    for keyword in ["anyOf", "oneOf", "type", "enum"] {
        let Some(Value::Array(choices)) = schema.get_mut(keyword) else { continue };
        choices.retain(|choice| !is_null(choice));
        match (keyword, &choices[..]) {
            ("type", [only]) => schema["type"] = only.clone(),
            ("anyOf" | "oneOf", [Value::Object(only)]) => {
                let only = only.clone();
                schema.shift_remove(keyword);
                for (keyword, value) in only {
                    schema.entry(keyword).or_insert(value);
                }
            }
            _ => {}
        }
    }
    for noise in ["$schema", "title", "default", "format"] {
        schema.shift_remove(noise);
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    } else {
        schema.shift_remove("additionalProperties");
    }
}
