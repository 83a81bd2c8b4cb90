//! Writes `docs/reference.md` from what the server itself lists.

use std::{collections::BTreeMap, fmt::Write};

use serde_json::{Value, json};

use crate::harness::World;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference.md");
const OPENING: &str = "# Tool and card reference

Generated from the server's own `tools/list` and `list_components`; [Tools and plans](tools.md) has the rules that they
share. To refresh it, run `UPDATE_REFERENCE=1 cargo test --workspace --test mcp reference`.
";
/// An argument that this many tools take in the very same form is described once.
const SHARED_BY: usize = 7;

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn codes<'a>(names: impl IntoIterator<Item = &'a Value>) -> String {
    names.into_iter().map(|name| format!("`{}`", text(name))).collect::<Vec<_>>().join(", ")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn takes(schema: &Value) -> String {
    let names: Vec<_> = fields(schema).map(|(name, _)| json!(name)).collect();
    let range = |least: &str, most: &str, unit: &str| match (schema.get(least), schema.get(most)) {
        (Some(least), Some(most)) => format!(", {least} to {most}{unit}"),
        (None, Some(most)) => format!(", up to {most}{unit}"),
        (Some(least), None) => format!(", from {least}{unit}"),
        (None, None) => String::new(),
    };
    match schema["type"].as_str() {
        _ if schema["enum"].is_array() => codes(items(&schema["enum"])),
        Some("array") => {
            format!("a list{}, each: {}", range("minItems", "maxItems", ""), takes(&schema["items"]))
        }
        Some("object") if !names.is_empty() => format!("an object with {}", codes(&names)),
        Some(kind) => format!(
            "{kind}{}{}",
            range("minimum", "maximum", ""),
            range("minLength", "maxLength", " characters")
        ),
        None => items(&schema["anyOf"]).map(takes).collect::<Vec<_>>().join(" or "),
    }
}

/// A row for each argument of a tool.
fn arguments(tool: &Value) -> Vec<(String, String)> {
    let schema = &tool["inputSchema"];
    let row = |(name, argument): (&String, &Value)| {
        let required =
            if items(&schema["required"]).any(|required| required == name) { " (required)" } else { "" };
        let note =
            argument["description"].as_str().unwrap_or_default().replace('|', "\\|").replace('\n', " ");
        (name.clone(), format!("| `{name}`{required} | {} | {note} |\n", takes(argument)))
    };
    fields(schema).map(row).collect()
}

fn table(rows: &[&(String, String)]) -> String {
    let rows: String = rows.iter().map(|(_, row)| row.as_str()).collect();
    if rows.is_empty() { rows } else { format!("\n| Argument | Takes | Notes |\n|---|---|---|\n{rows}") }
}

fn section(tool: &Value, shared: &[&(String, String)], source: Option<&Value>) -> String {
    let mut traits =
        vec![if tool["annotations"]["readOnlyHint"] == true { "Reads" } else { "Writes" }.to_owned()];
    if tool["_meta"]["ui"]["visibility"] == json!(["app"]) {
        traits.push("app-only".into());
    }
    traits.extend(tool["_meta"]["ui"]["resourceUri"].as_str().map(|uri| format!("widget `{uri}`")));
    let mut page = format!(
        "\n### `{}`\n\n*{}.* {}\n",
        text(&tool["name"]),
        traits.join("; "),
        text(&tool["description"])
    );
    let all = arguments(tool);
    let (common, own): (Vec<_>, Vec<_>) = all.iter().partition(|argument| shared.contains(argument));
    page += &table(&own);
    let common: Vec<_> = common.iter().map(|(name, _)| json!(name)).collect();
    let result: Vec<_> = fields(&tool["outputSchema"]).map(|(name, _)| json!(name)).collect();
    let mut lists =
        vec![("[Shared arguments](#shared-arguments)", codes(&common)), ("Result", codes(&result))];
    if let Some(source) = source {
        lists.push(("Shapes", codes(items(&source["shapes"]))));
        lists.push(("Placeholders", codes(items(&source["figures"]).chain(items(&source["words"])))));
    }
    page.push('\n');
    for (label, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        writeln!(page, "- {label}: {list}").unwrap();
    }
    page
}

#[tokio::test]
async fn the_reference_is_what_the_server_lists() {
    let world = World::new().await;
    let client = world.demo().await;
    let tools = json!(client.0.peer().list_all_tools().await.unwrap());
    let listed = client.call("list_components", json!({})).await;

    let mut uses = BTreeMap::<_, usize>::new();
    items(&tools).flat_map(arguments).for_each(|argument| *uses.entry(argument).or_default() += 1);
    let mut shared: Vec<_> =
        uses.iter().filter(|(_, uses)| **uses >= SHARED_BY).map(|(row, _)| row).collect();
    shared.dedup_by_key(|(name, _)| name.clone());

    let mut page =
        format!("{OPENING}\n## Cards\n\n| Type | Shows | Accepts the shapes | Size |\n|---|---|---|---|\n");
    for card in items(&listed["components"]) {
        let [kind, shows, size] = ["type", "description", "size"].map(|field| text(&card[field]));
        writeln!(page, "| `{kind}` | {shows} | {} | {size} |", codes(items(&card["accepts"]))).unwrap();
    }
    write!(page, "\n## Shared arguments\n{}\n## Tools\n", table(&shared)).unwrap();
    for tool in items(&tools) {
        page +=
            &section(tool, &shared, items(&listed["sources"]).find(|source| source["tool"] == tool["name"]));
    }

    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(FILE, &page).unwrap();
    }
    let stored = std::fs::read_to_string(FILE).unwrap();
    assert!(stored == page, "the catalog has changed; run this test with UPDATE_REFERENCE=1");
}
