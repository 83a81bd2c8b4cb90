//! One line of `probes.txt`.

use reqwest::Method;
use serde_json::{Map, Value};

use super::surface::Surface;
use crate::users::{Person, Reply, Row};

const TOOL: &str = "tool";
/// Where the id that a tool takes under each name is found.
const IDS: [(&str, &str); 6] = [
    ("accountId", "$accounts.id~Cuenta"),
    ("exceptAccountId", "$accounts.id~Cuenta"),
    ("applicationId", "$loan_applications.id"),
    ("changeId", "$changes.id"),
    ("goalId", "$goals.id"),
    ("loanId", "$loans.id~Auto"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Own,
    Writes,
    Renews,
    Manages,
}

#[derive(Debug, Clone)]
pub struct Probe {
    pub effect: Effect,
    method: String,
    /// Or a tool's name.
    pub path: String,
    pub body: String,
}

impl Probe {
    /// Those of the file, with one made up for each page and plain reading that it leaves out.
    pub fn all(surface: &Surface, is_open: impl Fn(&str) -> bool) -> Vec<Self> {
        let file = std::fs::read_to_string("tests/lienzo/users/isolation/probes.txt").unwrap();
        let (before, after) = file.split_once("\nthe rest\n").unwrap();
        let [before, after] = [before, after].map(|part| {
            part.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(Self::parse)
                .collect::<Vec<_>>()
        });
        let pages = (surface.routes.iter())
            .filter(|(method, path)| method == Method::GET && !path.contains('{') && !is_open(path))
            .map(|(_, path)| Self::parse(&format!("reads GET {path}")));
        let is_new = |probe: &Self| {
            !before.iter().chain(&after).any(|listed| listed.tries(&probe.method, &probe.path))
        };
        let rest: Vec<_> =
            pages.chain(surface.tools.iter().filter_map(Self::reading)).filter(is_new).collect();
        [before, rest, after].concat()
    }

    fn parse(line: &str) -> Self {
        let (effect, rest) = line.split_once(' ').unwrap();
        let mut parts = rest.trim_start().splitn(3, ' ').map(str::to_owned);
        let effect = match effect {
            "reads" => Effect::Reads,
            "own" => Effect::Own,
            "writes" => Effect::Writes,
            "renews" => Effect::Renews,
            "manages" => Effect::Manages,
            other => panic!("{other} is not an effect"),
        };
        Self {
            effect,
            method: parts.next().unwrap(),
            path: parts.next().unwrap(),
            body: parts.next().unwrap_or_default(),
        }
    }

    /// A call with every id that a read-only tool takes, unless it needs more than that.
    fn reading(tool: &Value) -> Option<Self> {
        let schema = &tool["inputSchema"];
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let ids = schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .filter(|name| name.ends_with("Id"));
        let filled =
            |name: &str| IDS.iter().find(|id| id.0 == name).map(|&(name, id)| (name.to_owned(), id.into()));
        let args: Map<_, _> = required.chain(ids.map(String::as_str)).map(filled).collect::<Option<_>>()?;
        let line = format!("reads {TOOL} {} {}", tool["name"].as_str()?, Value::Object(args));
        (tool["annotations"]["readOnlyHint"] == true).then(|| Self::parse(&line))
    }

    pub fn is_tool(&self) -> bool {
        self.method == TOOL
    }

    /// Whether it is a request for this route, or a call of this tool.
    pub fn tries(&self, method: &str, pattern: &str) -> bool {
        let (ours, theirs) = (self.path.split('?').next().unwrap().split('/'), pattern.split('/'));
        self.method == method
            && ours.clone().count() == theirs.clone().count()
            && ours.zip(theirs).all(|(ours, theirs)| ours == theirs || theirs.starts_with('{'))
    }

    pub fn names_a_record(&self) -> bool {
        self.body.contains(".id") || self.body.contains(".batch_id") || self.body.contains(".remote_id")
    }

    pub fn filled_from(&self, rows: &[Row]) -> Self {
        Self { path: fill(&self.path, rows), body: fill(&self.body, rows), ..self.clone() }
    }

    pub async fn sent_by(&self, person: &Person) -> Reply {
        if self.is_tool() {
            return person.call(&self.path, serde_json::from_str(&self.body).unwrap()).await;
        }
        let media =
            if self.body.starts_with('{') { "application/json" } else { "application/x-www-form-urlencoded" };
        let request = person.request(self.method.parse().unwrap(), &self.path).header("content-type", media);
        Reply::to(request.body(self.body.replace("\\n", "\n"))).await
    }
}

fn fill(template: &str, rows: &[Row]) -> String {
    let mut parts = template.split('$');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |filled, part| {
        let end = part.find(|c: char| !c.is_alphanumeric() && !"_.~-".contains(c)).unwrap_or(part.len());
        let (place, holding) = part[..end].split_once('~').unwrap_or((&part[..end], ""));
        let (table, column) = place.split_once('.').unwrap();
        let (_, newest) = (rows.iter())
            .filter(|(name, row)| {
                name == table && row.values().any(|cell| cell.to_string().contains(holding))
            })
            .max_by_key(|(_, row)| row.get("number").and_then(Value::as_i64))
            .unwrap_or_else(|| panic!("no row for ${}", &part[..end]));
        filled + newest[column].to_string().trim_matches('"') + &part[end..]
    })
}
