//! Finds every fault of a plan, each with its path and the valid choices, so that one retry mends it.

use std::{collections::HashSet, sync::LazyLock};

use lienzo_shared::{
    limits,
    screen::{
        cards::CardType,
        plan::{Args, Fault, Plan, PlannedCard, Source},
    },
    text::literals::literal_figure,
};
use serde_json::Value;

use super::{
    Composition,
    cards::{self, Needs},
    sentences,
};
use crate::{
    arguments,
    failure::{Failure, Result, not_one_of, within},
    report::Spec,
    schema,
    schema::Schema,
    source::SourceTools,
};

pub(crate) fn plan_schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let mut schema = Value::Object(schema::of::<Plan>());
        schema["properties"]["components"]["maxItems"] = limits::PLAN_CARDS.into();
        schema["properties"]["sources"]["maxItems"] = limits::PLAN_SOURCES.into();
        schema["properties"]["components"]["items"]["properties"]["title"]["maxLength"] =
            limits::NAME_CHARS.into();
        schema::object(schema)
    });
    &SCHEMA
}

/// A plan as it came in, with the faults that can be found without reading any data.
pub(crate) struct Proposal {
    pub plan: Plan,
    faults: Vec<Fault>,
}

impl Proposal {
    pub fn from_json(tools: &SourceTools, text: &str) -> Result<Self, Vec<Fault>> {
        let fields = serde_json::from_str(text);
        Self::from_fields(
            tools,
            fields.map_err(|error| vec![Fault::new("uiJson", format!("is not a JSON object: {error}"))])?,
        )
    }

    pub fn from_fields(tools: &SourceTools, mut fields: Args) -> Result<Self, Vec<Fault>> {
        let mut faults = arguments::check(plan_schema(), &mut fields);
        let plan: Plan = match arguments::typed(fields) {
            Ok(plan) => plan,
            Err(unreadable) => return Err(if faults.is_empty() { unreadable } else { faults }),
        };
        if plan.components.is_empty() {
            faults.push(Fault::new("components", format!("takes 1 to {} cards", limits::PLAN_CARDS)));
        }
        faults.extend(Checker::faults(tools, &plan));
        Ok(Self { plan, faults })
    }

    /// The faults of form in a plan that has been edited.
    pub fn check_form(tools: &SourceTools, plan: &Plan) -> Result<()> {
        Some(Checker::faults(tools, plan))
            .filter(|faults| !faults.is_empty())
            .map_or(Ok(()), |faults| Err(faults.into()))
    }

    /// Refuses the plan if it has any fault: of form, of a source once it was run, or a figure in its words.
    pub fn judge(&self, composition: &Composition) -> Result<()> {
        let mut faults = self.faults.clone();
        for (path, source) in located_sources(&self.plan) {
            let refused =
                within(&format!("{path}.args"), composition.faults_of(&source.id)).collect::<Vec<_>>();
            let is_new = !faults.iter().any(|fault| fault.path.starts_with(&format!("{path}.tool")));
            faults.extend(refused.into_iter().filter(|fault| is_new && !self.faults.contains(fault)));
        }
        let known = composition.known_names();
        for (path, text) in sentences::texts(&self.plan) {
            if let Some(figure) = literal_figure(&sentences::own_words(text), &known) {
                let remedy = "write a placeholder such as {sourceId.total} and the server will fill it";
                faults.push(Fault::new(path, format!("holds the literal figure {figure:?}; {remedy}")));
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Failure::Faults(faults)) }
    }
}

/// Each source, with the path at which the plan declares it.
fn located_sources(plan: &Plan) -> impl Iterator<Item = (String, Source)> {
    let listed = (0..plan.sources.len()).map(|index| format!("sources[{index}]"));
    let on_cards = plan.components.iter().enumerate().filter(|(_, card)| card.tool.is_some());
    listed.chain(on_cards.map(|(index, _)| format!("components[{index}]"))).zip(plan.all_sources())
}

struct Checker<'a> {
    tools: &'a SourceTools,
    /// Each source's id, and its tool's spec unless the tool is unknown.
    sources: Vec<(String, Option<&'static Spec>)>,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    fn faults(tools: &'a SourceTools, plan: &Plan) -> Vec<Fault> {
        let mut checker = Self { tools, sources: Vec::new(), faults: Vec::new() };
        for (path, source) in located_sources(plan) {
            checker.source(&path, source);
        }
        let mut ids = HashSet::new();
        for (index, card) in plan.components.iter().enumerate() {
            let path = format!("components[{index}]");
            checker.id(&path, &card.id, ids.insert(&card.id));
            checker.card(&path, card);
        }
        if plan.components.iter().filter(|card| card.pinned).count() > limits::PINNED_CARDS {
            checker
                .fault("components".into(), format!("at most {} cards can be pinned", limits::PINNED_CARDS));
        }
        for (path, text) in sentences::texts(plan) {
            checker.placeholders(&path, text);
        }
        checker.faults
    }

    fn fault(&mut self, path: String, message: impl Into<String>) {
        let fault = Fault::new(path, message);
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    fn id(&mut self, path: &str, id: &str, is_new: bool) {
        let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        if !is_plain || !(1..=limits::ID_CHARS).contains(&id.len()) {
            self.fault(
                format!("{path}.id"),
                format!("takes 1 to {} letters, digits, _ or -", limits::ID_CHARS),
            );
        } else if !is_new {
            self.fault(format!("{path}.id"), format!("{id:?} is used twice"));
        }
    }

    fn source(&mut self, path: &str, source: Source) {
        self.id(path, &source.id, self.sources.iter().all(|(id, _)| *id != source.id));
        let found = self.tools.named(&source.tool);
        match found {
            Some(tool) => {
                self.faults.extend(within(
                    &format!("{path}.args"),
                    tool.prepare(source.args).err().unwrap_or_default(),
                ));
            }
            None => {
                let valid = self.tools.specs().map(|spec| spec.name);
                self.fault(format!("{path}.tool"), not_one_of(&source.tool, valid));
            }
        }
        self.sources.push((source.id, found.map(|tool| tool.spec)));
    }

    /// The spec behind a source's id. An id that names no source is a fault at `path`.
    fn spec(&mut self, path: String, id: &str) -> Option<&'static Spec> {
        let found = self.sources.iter().find(|(known, _)| known == id).map(|&(_, spec)| spec);
        if found.is_none() {
            let message = not_one_of(id, self.sources.iter().map(|(id, _)| id));
            self.fault(path, format!("unknown source: {message}"));
        }
        found.flatten()
    }

    fn card(&mut self, path: &str, card: &PlannedCard) {
        let at = |field| format!("{path}.{field}");
        if card.tool.is_some() && card.source.is_some() {
            self.fault(at("source"), "give either tool or source, not both");
        }
        if card.tool.is_none() && !card.args.is_empty() {
            self.fault(at("args"), "needs a tool beside it");
        }
        let spec = card.source_id().and_then(|id| self.spec(at("source"), id));
        let Ok(card_type) = card.card_type.parse::<CardType>() else {
            return self.fault(
                at("type"),
                not_one_of(&card.card_type, CardType::ALL.iter().map(|known| known.key())),
            );
        };
        let needs = cards::needs(card_type);
        let tools = self.tools;
        let fitting = || {
            let names = tools.specs().filter(|spec| cards::fits(card_type, spec)).map(|spec| spec.name);
            names.collect::<Vec<_>>().join(", ")
        };
        match (needs, card.source_id(), &card.text) {
            (Needs::Source | Needs::Nothing, _, Some(_)) => {
                self.fault(at("text"), "only an ai_insight or an ai_recommendation takes text");
            }
            (Needs::SourceOrText, None, None) => self.fault(at("text"), "give text, or a tool or source"),
            _ => {}
        }
        if needs == Needs::Source && card.source_id().is_none() {
            self.fault(
                at("tool"),
                format!("a {card_type} needs a tool or a source; these fit: {}", fitting()),
            );
        }
        let Some(spec) = spec else { return };
        if !cards::fits(card_type, spec) && card.text.is_none() {
            self.fault(
                at("type"),
                format!("a {card_type} cannot show {}; these fit it: {}", spec.name, fitting()),
            );
        }
        let valid = cards::fields(card_type, spec);
        if let Some(field) = card.field.as_deref().filter(|field| !valid.contains(field)) {
            self.fault(at("field"), not_one_of(field, valid));
        }
    }

    fn placeholders(&mut self, path: &str, text: &str) {
        for (source, field) in sentences::placeholders(text) {
            let Some(spec) = self.spec(path.to_owned(), source) else { continue };
            // A title is plain text, in which a figure could be neither opened nor hidden.
            let valid: Vec<_> = if path.ends_with(".title") {
                spec.all_words().filter(|word| cards::TITLE_WORDS.contains(word)).collect()
            } else {
                spec.fields().collect()
            };
            if !valid.contains(&field) {
                self.fault(
                    path.to_owned(),
                    format!("unknown field of {source}: {}", not_one_of(field, valid)),
                );
            }
        }
        if sentences::own_words(text).contains(['{', '}']) {
            self.fault(path.to_owned(), "has a brace that is not part of a {sourceId.field} placeholder");
        }
    }
}
