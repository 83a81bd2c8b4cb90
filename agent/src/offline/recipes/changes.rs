//! Recipes that propose a change. Each ends in a preview, which only the person can confirm.

use lienzo_shared::{
    domain::books::ContextView,
    screen::{cards::CardType, plan::Plan},
};
use serde_json::{Value, json};

use super::{Inputs, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::{Grounder, arguments},
    kinds::Kind,
    language::{Name, Slots},
};

impl Inputs<'_> {
    /// "Pon todo lo de OXXO en Alimentación", "de ahora en adelante Uber es Transporte".
    pub(super) async fn recategorize(&self) -> Result<Plan, Halt> {
        let (kind, slots) = (self.reading.kind, &self.sentence.slots);
        let (Some(category), Some((_, subjects)), false) =
            (self.sentence.destination(), slots.names.split_last(), self.sentence.has("not"))
        else {
            return Err(Doubt::Incomplete(kind).into());
        };
        if let Some(other) = subjects.iter().skip(1).find(|name| name.linked || kind == Kind::CategoryRule) {
            return Err(Doubt::DoesNotApply(kind, other.said.clone()).into());
        }
        if let (Kind::CategoryRule, Some(subject)) = (kind, subjects.first()) {
            return self
                .preview("preview_category_rule", json!({ "pattern": subject.said, "category": category }))
                .await;
        }
        let context = slots.context.unwrap_or(ContextView::All);
        // A guess that is wider than what was said would move rows that were not asked for.
        let names = subjects.iter().map(|name| Name { wider: None, ..name.clone() }).collect();
        let slots = Slots { names, context: Some(context), ..slots.clone() };
        let ground = Grounder { tools: self.tools, books: self.books, slots: &slots, lang: self.lang }
            .ground()
            .await?;
        if let Some(doubtful) = ground.unused.first() {
            return Err(Doubt::NotFound(doubtful.clone()).into());
        }
        let mut args = arguments(&ground.filters);
        args.extend(self.period_args());
        let bounds = json!({ "context": context, "minAmount": slots.at_least, "maxAmount": slots.at_most, "newCategory": category });
        self.preview("preview_recategorize", with(&args, bounds)).await
    }

    pub(super) async fn preview(&self, tool: &'static str, args: Value) -> Result<Plan, Halt> {
        let previewed: Value = self.tools.call(tool, args).await?;
        Ok(self.single(CardType::ChangePreview, "get_change", json!({ "changeId": previewed["changeId"] })))
    }
}
