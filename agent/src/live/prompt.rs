//! The system prompt and the tool list. Both come from the MCP server's own catalog, and are the same bytes on
//! every request, so that the API can cache them.

use std::collections::{BTreeMap, HashSet};

use lienzo_shared::{api::conversation::AccessLevel, query::QUERY_TOOL};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    Error,
    tools::{COMPOSE, Tools},
};

const INSTRUCTIONS: &str = include_str!("../../data/system-prompt.md");
const QUERY_INSTRUCTIONS: &str = include_str!("../../data/query-prompt.md");
/// What these tell is in the prompt or comes with each question. The composer applies the preferences by itself,
/// and a model that has the prompt needs no ready plan.
const NOT_OFFERED: [&str; 6] = [
    "list_components",
    "get_current_dashboard",
    "get_user_financial_context",
    "list_categories",
    "get_user_preferences",
    "recommend_components",
];
/// An argument that this many tools describe alike is described once, in the system prompt.
const SHARED_BY_TOOLS: usize = 3;

pub struct Prompt {
    pub system: String,
    pub tools: Vec<Value>,
    read_only: HashSet<String>,
}

impl Prompt {
    pub async fn read(tools: Tools<'_>) -> Result<Self, Error> {
        let mut listed = tools.0.list_all_tools().await?;
        listed.retain(|tool| !NOT_OFFERED.contains(&tool.name.as_ref()));
        let catalog: Value = tools.call("list_components", json!({})).await?;
        let only_reads = |tool: &&rmcp::model::Tool| {
            tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true))
        };
        let read_only = listed.iter().filter(only_reads).map(|tool| tool.name.to_string()).collect();
        let mut tools: Vec<_> = listed.iter().map(definition).collect();
        let shared = factor_out_shared_arguments(&mut tools);
        Ok(Self {
            system: format!("{INSTRUCTIONS}\n{}\n# Arguments that tools share\n{shared}", describe(&catalog)),
            tools,
            read_only,
        })
    }

    /// One tool and a few lines, for a small model.
    pub async fn for_a_query(tools: Tools<'_>) -> Result<Self, Error> {
        let listed = tools.0.list_all_tools().await?;
        let tools = listed.iter().filter(|tool| tool.name == QUERY_TOOL).map(definition).collect();
        Ok(Self { system: QUERY_INSTRUCTIONS.into(), tools, read_only: HashSet::new() })
    }

    pub fn only_reads(&self, tool: &str) -> bool {
        self.read_only.contains(tool)
    }

    pub fn lists(&self, tool: &str) -> bool {
        self.tools.iter().any(|listed| listed["name"] == tool)
    }

    /// Changes whenever a history made under this prompt could not, or must not, be sent again.
    pub fn fingerprint(&self, model: &str, access: AccessLevel) -> String {
        let digest = Sha256::digest(json!([model, access, self.system, self.tools]).to_string());
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn definition(tool: &rmcp::model::Tool) -> Value {
    let mut definition =
        json!({ "name": tool.name, "description": tool.description, "input_schema": tool.input_schema });
    trim(&mut definition["input_schema"]);
    if tool.name == COMPOSE {
        // Otherwise the API holds back the list of cards until it is whole.
        definition["eager_input_streaming"] = true.into();
    }
    definition
}

/// Drops what costs tokens and guides no choice. The server checks every call against the whole schema.
fn trim(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema
        .retain(|keyword, _| !["additionalProperties", "maxLength", "minLength"].contains(&keyword.as_str()));
    schema.get_mut("items").into_iter().for_each(trim);
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        fields.shift_remove("uiJson");
        fields.values_mut().for_each(trim);
    }
}

/// Leaves only the type of each shared argument in the tools, and gives the rest as lines of text.
fn factor_out_shared_arguments(tools: &mut [Value]) -> String {
    let mut uses = BTreeMap::<String, usize>::new();
    let line = |name: &str, schema: &Value| format!("{name}: {schema}\n");
    for (name, schema) in
        tools.iter().filter_map(|tool| tool["input_schema"]["properties"].as_object()).flatten()
    {
        *uses.entry(line(name, schema)).or_default() += 1;
    }
    uses.retain(|_, tools| *tools >= SHARED_BY_TOOLS);
    let arguments =
        tools.iter_mut().filter_map(|tool| tool.pointer_mut("/input_schema/properties")?.as_object_mut());
    for (name, schema) in arguments.flatten() {
        if uses.contains_key(&line(name, schema)) {
            *schema = schema.get("type").map_or(json!({}), |kind| json!({ "type": kind }));
        }
    }
    uses.into_keys().collect()
}

fn describe(catalog: &Value) -> String {
    let words = |list: &Value| {
        list.as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
    };
    let items = |name: &str| catalog[name].as_array().into_iter().flatten();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let cards = items("components").map(|card| {
        format!("{} [{}]: {}\n", text(&card["type"]), words(&card["accepts"]), text(&card["description"]))
    });
    let sources = items("sources").map(|tool| {
        format!(
            "{} [{}]: {}\n",
            text(&tool["tool"]),
            words(&tool["shapes"]),
            [words(&tool["figures"]), words(&tool["words"])].join(" ").trim()
        )
    });
    format!(
        "# Cards [the shapes that each accepts]\n{}\n# Sources [their shapes]: their fields\n{}",
        cards.collect::<String>(),
        sources.collect::<String>()
    )
}
