//! What a program written against the release calls is still there.

use std::fs;

use serde_json::{Value, json};

use super::{fixture, unzipped};
use crate::{
    running::Installed,
    users::{Person, isolation::surface::Surface},
};

async fn surface() -> Surface {
    let lienzo = Installed::new();
    lienzo.add_user(&["ana"]);
    let (served, token) =
        (lienzo.serve(&[]), lienzo.token(&["ana", "--write", "--access", "full", "--screens"]));
    Surface::of(&Person::signed_in(&served, "ana").await.with_token(&token)).await
}

/// Where the schema `now` no longer has a field of `then`, or no longer takes a value that `then` took.
fn narrowed(then: &Value, now: &Value, path: &str) -> Vec<String> {
    let list = |schema: &Value, keyword: &str| schema[keyword].as_array().cloned().unwrap_or_default();
    let bound = |schema: &Value, keyword: &str, open: i64| schema[keyword].as_i64().unwrap_or(open);
    let kept = [
        ("is gone", now.is_object()),
        ("has another type", now["type"] == then["type"] && now["anyOf"] == then["anyOf"]),
        (
            "lost a choice",
            now["enum"].is_null()
                || then["enum"].is_array()
                    && list(then, "enum").iter().all(|it| list(now, "enum").contains(it)),
        ),
        ("requires more", list(now, "required").iter().all(|it| list(then, "required").contains(it))),
        ("has a higher minimum", bound(now, "minimum", i64::MIN) <= bound(then, "minimum", i64::MIN)),
        (
            "has a lower maximum",
            ["maximum", "maxLength", "maxItems"]
                .iter()
                .all(|most| bound(now, most, i64::MAX) >= bound(then, most, i64::MAX)),
        ),
    ];
    let mut faults: Vec<_> =
        kept.iter().filter(|(_, holds)| !holds).map(|(fault, _)| format!("{path} {fault}")).collect();
    for (name, field) in then["properties"].as_object().into_iter().flatten() {
        faults.extend(narrowed(field, &now["properties"][name], &format!("{path}.{name}")));
    }
    faults.extend(
        then.get("items").into_iter().flat_map(|item| narrowed(item, &now["items"], &format!("{path}[]"))),
    );
    faults
}

#[test]
fn a_schema_may_widen_and_may_not_narrow() {
    let then = json!({ "type": "object", "properties": { "sort": { "type": "string", "enum": ["a", "b"] }, "limit": { "type": "integer", "maximum": 9 } } });
    let mut now = then.clone();
    now["properties"]["sort"]["enum"] = json!(["a", "b", "c"]);
    now["properties"]["tag"] = json!({ "type": "string" });
    assert_eq!(narrowed(&then, &now, "tool"), [""; 0]);
    now["properties"]["limit"]["maximum"] = json!(8);
    now["required"] = json!(["tag"]);
    assert_eq!(narrowed(&then, &now, "tool"), ["tool requires more", "tool.limit has a lower maximum"]);
}

#[tokio::test]
async fn every_tool_keeps_its_arguments_and_its_result_fields() {
    let (released, tools) =
        (serde_json::from_slice::<Vec<Value>>(&unzipped("tools.json.gz")).unwrap(), surface().await.tools);
    assert_eq!(released.len(), 71);
    for then in released {
        let name = then["name"].as_str().unwrap();
        let now = tools.iter().find(|tool| tool["name"] == name).unwrap_or_else(|| panic!("{name} is gone"));
        for schema in ["inputSchema", "outputSchema"] {
            assert_eq!(narrowed(&then[schema], &now[schema], name), [""; 0], "{schema}");
        }
        assert_eq!(now["_meta"], then["_meta"], "{name}");
    }
}

#[tokio::test]
async fn every_route_keeps_its_methods() {
    let routes: Vec<_> =
        surface().await.routes.iter().map(|(method, path)| format!("{method} {path}")).collect();
    let released = fs::read_to_string(fixture("routes.txt")).unwrap();
    assert_eq!(
        released.lines().filter(|&route| !routes.iter().any(|it| it == route)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_command_keeps_its_flags_and_settings() {
    let lienzo = Installed::on(None);
    for line in fs::read_to_string(fixture("commands.txt")).unwrap().lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = lienzo.print(&command.split(' ').skip(1).chain(["--help"]).collect::<Vec<_>>());
        // Where a flag or a variable is declared, and not where a description mentions it.
        let declared = help.lines().map(str::trim).flat_map(|line| {
            [line.starts_with('-').then(|| line.split("  ").next()).flatten(), line.split("[env: ").nth(1)]
        });
        let words: Vec<_> =
            declared.flatten().flat_map(|text| text.split([' ', ',', '=', '[', ']'])).collect();
        assert_eq!(
            flags.split_whitespace().filter(|flag| !words.contains(flag)).collect::<Vec<_>>(),
            [""; 0],
            "{command}"
        );
    }
}
