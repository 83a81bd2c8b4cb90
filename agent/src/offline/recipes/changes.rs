//! Recipes that propose a change. Each ends in a preview, which only the person can confirm.

use lienzo_shared::{
    api::history::History,
    domain::{changes::ChangeId, untrusted::fold},
    screen::{cards::CardType, plan::Plan},
};
use serde_json::{Value, json};

use super::{Inputs, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    kinds::Kind,
    query::{Ask, Resolver},
};

/// The concepts that name a sort of change, and how the audit's English or Spanish words for it begin.
const SORTS: [(&str, [&str; 2]); 4] = [
    ("goal", ["meta", "goal"]),
    ("budget", ["presupuesto", "budget"]),
    ("always", ["regla", "rule"]),
    ("category", ["categor", "categor"]),
];

impl Inputs<'_> {
    /// "Pon todo lo de OXXO en Alimentación, excepto agosto", "de ahora en adelante Uber es Transporte".
    pub(super) async fn recategorize(&self) -> Result<Plan, Halt> {
        let (kind, sentence) = (self.reading.kind, self.sentence);
        let (place, category) = sentence.destination().ok_or(Doubt::Incomplete(kind))?;
        if kind == Kind::CategoryRule {
            // A rule has one pattern, and no place for anything else that was said.
            let is_more = |(at, span): &(usize, &crate::offline::language::Span)| {
                *at != place
                    && (span.cue().is_empty()
                        || span.is(&["except", "minus", "not", "over", "under", "weekends", "working_days"]))
            };
            return match sentence
                .spans
                .iter()
                .enumerate()
                .filter(is_more)
                .map(|(_, span)| span)
                .collect::<Vec<_>>()[..]
            {
                [only] if only.name().is_some() => {
                    self.preview(
                        "preview_category_rule",
                        json!({ "pattern": sentence.quote(only.words.clone()), "category": category, "applyToExisting": !sentence.has_word(&["adelante", "now", "forward", "partir"]) }), None,
                    )
                    .await
                }
                [.., last] => Err(Doubt::DoesNotApply(kind, sentence.quote(last.words.clone())).into()),
                [] => Err(Doubt::Incomplete(kind).into()),
            };
        }
        let base = self.screen.query.as_ref();
        let ask = Ask::read_subject(sentence, base.is_some(), self.today)
            .map_err(|unread| Doubt::of(unread, sentence, kind))?;
        let (filter, picked) =
            Resolver::new(&ask, self.tools, self.books, self.context, self.today).subject(base).await?;
        let (sort, limit) = picked.unzip();
        let args = with(
            &lienzo_shared::screen::plan::Source::new("", "", json!(filter)).args,
            json!({ "newCategory": category, "sort": sort, "limit": limit }),
        );
        self.preview("preview_recategorize", args, Some(json!(filter))).await
    }

    /// The latest change, or the latest of those that the question describes.
    pub(super) async fn undo(&self) -> Result<Plan, Halt> {
        let sentence = self.sentence;
        let sorts: Vec<_> = SORTS.iter().filter(|(concept, _)| sentence.has(concept)).collect();
        let place = ["second", "third"].iter().position(|rank| sentence.has(rank));
        let is_described =
            !sorts.is_empty() || !sentence.slots.names.is_empty() || sentence.has("first") || place.is_some();
        if let Some(when) = sentence.slots.periods.first() {
            return Err(Doubt::DoesNotApply(Kind::UndoChange, when.said.clone()).into());
        }
        if !is_described {
            return self.preview("preview_undo", json!({}), None).await;
        }
        let mut entries = self.tools.call::<History>("list_changes", json!({})).await?.changes;
        if sentence.has("first") || place.is_some() && !sentence.has("latest") {
            entries.reverse();
        }
        let mut matching: Vec<ChangeId> = Vec::new();
        for entry in entries {
            let Some(id) = entry.change_id.filter(|id| !matching.contains(id)) else { continue };
            let change: Value = self.tools.call("get_change", json!({ "changeId": id })).await?;
            let rows = change["transactions"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|row| format!("{} {}", row["merchant"], row["description"]));
            let words = fold(&format!(
                "{} {:?} {} {}",
                entry.action,
                entry.subject,
                change["effects"],
                rows.collect::<String>()
            ));
            let is_named = |name: &crate::offline::language::Name| {
                let labels = name.guesses.iter().flat_map(|guess| {
                    lienzo_shared::Lang::ALL.iter().map(|&lang| guess.label(self.books, lang))
                });
                labels.chain([name.said.clone()]).any(|label| words.contains(&fold(&label)))
            };
            if sorts.iter().all(|(_, starts)| starts.iter().any(|start| words.contains(start)))
                && sentence.slots.names.iter().all(is_named)
            {
                matching.push(id);
            }
        }
        let id = matching.get(place.map_or(0, |place| place + 1)).ok_or(Doubt::NoSuchChange)?;
        self.preview("preview_undo", json!({ "changeId": id }), None).await
    }

    pub(super) async fn preview(
        &self,
        tool: &'static str,
        args: Value,
        filter: Option<Value>,
    ) -> Result<Plan, Halt> {
        let previewed: Value = self.tools.call(tool, args).await?;
        let args = with(&Default::default(), json!({ "changeId": previewed["changeId"], "filter": filter }));
        Ok(self.single(CardType::ChangePreview, "get_change", args))
    }
}
