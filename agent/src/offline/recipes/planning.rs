//! Recipes for what lies ahead: the forecast, a purchase, and budgets.

use lienzo_shared::{
    domain::{books::CategoryId, calendar::days_between},
    limits, messages,
    screen::{
        cards::CardType::*,
        plan::{Plan, PlannedCard},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Inputs, Move, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::{Grounder, argument},
    kinds::Kind,
    language::{Filter, Per, Side},
};

messages! {
    budget_set(category): "Fijé tu presupuesto mensual de {category}.", "I set your monthly budget for {category}.";
}

#[derive(Deserialize)]
struct Budgets {
    #[serde(default)]
    budgets: Vec<Budget>,
}

#[derive(Deserialize)]
struct Budget {
    category: CategoryId,
    revision: i64,
}

impl Inputs<'_> {
    pub(super) fn forecast(&self) -> Result<Plan, Doubt> {
        let slots = &self.reading.slots;
        let mut args = json!({});
        if self.reading.kind == Kind::Afford {
            args["purchase"] = json!(slots.amounts.iter().max().ok_or(Doubt::Incomplete(Kind::Afford))?);
        }
        if self.reading.has("payday") {
            args["until"] = "quincena".into();
        } else if self.reading.has("month_end") {
            args["until"] = "month_end".into();
        } else if let Some(when) = self.when().filter(|_| self.reading.kind == Kind::Forecast) {
            let days = days_between(self.today, when.deadline);
            if !(0..=limits::FORECAST_DAYS.into()).contains(&days) {
                return Err(Doubt::DoesNotApply(Kind::Forecast, when.said.clone()));
            }
            args["days"] = days.max(1).into();
        }
        let cards = [
            PlannedCard::new("answer", CashForecast).tool("forecast_cash_flow", args),
            PlannedCard::new("accounts", BalanceCard).tool("get_accounts", json!({})),
            PlannedCard::new("fund", EmergencyFundProgress).tool("calculate_emergency_fund", json!({})),
        ];
        Ok(self.plan("{answer.summary}", cards))
    }

    /// The forecast tries one payment made today, which is not a rent, nor a purchase next year.
    pub(super) fn afford(&self) -> Result<Plan, Doubt> {
        let repeats = self.sentence.concepts.iter().find(|concept| concept.name.starts_with("per_"));
        let later = self.when().filter(|when| !when.period.contains(self.today));
        match repeats.map(|concept| self.sentence.said(concept)).or(later.map(|when| when.said.clone())) {
            Some(words) => Err(Doubt::DoesNotApply(Kind::Afford, words)),
            None => self.forecast(),
        }
    }

    /// Budgets are by category, so a merchant or an account cannot narrow them.
    async fn budget_categories(&self) -> Result<Vec<CategoryId>, Halt> {
        let (context, side) = (Some(self.context), Side::Spending);
        let grounder = Grounder {
            tools: self.tools,
            books: self.books,
            context,
            side: Some(side),
            home: self.context,
            likely: side,
            days: None,
        };
        let mut categories = Vec::new();
        for name in
            self.reading.slots.names.iter().filter(|name| name.placed || self.reading.kind == Kind::SetBudget)
        {
            match grounder.find(name).await?.filter {
                Filter::Categories(ids) => categories.extend(ids),
                _ => return Err(Doubt::DoesNotApply(self.reading.kind, name.said.clone()).into()),
            }
        }
        Ok(categories)
    }

    pub(super) async fn budgets(&self) -> Result<Plan, Halt> {
        let named =
            Some(self.budget_categories().await?).filter(|ids| !ids.is_empty()).map(Filter::Categories);
        let args = with(&self.period_args(), json!({ "category": named.map(|it| argument(&it).1) }));
        let card = PlannedCard::new("answer", BudgetProgress).tool("get_budgets", args);
        Ok(self.plan("{answer.summary} {answer.verdict}", [card]))
    }

    pub(super) async fn set_budget(&self) -> Result<Move, Halt> {
        let (slots, categories) = (&self.reading.slots, self.budget_categories().await?);
        let is_monthly = slots.per.is_none_or(|per| per == Per::Month);
        let ([category], [amount], true) = (&categories[..], &slots.amounts[..], is_monthly) else {
            return Err(Doubt::Incomplete(Kind::SetBudget).into());
        };
        let context = self.context.only().unwrap_or_default();
        let known: Budgets = self.tools.call("get_budgets", json!({ "context": context })).await?;
        let revision =
            known.budgets.iter().find(|budget| budget.category == *category).map(|budget| budget.revision);
        let write = json!({
            "requestId": uuid::Uuid::new_v4().to_string(),
            "context": context,
            "category": category,
            "amount": amount,
            "expectedRevision": revision,
        });
        self.tools.call::<Value>("set_budget", write).await?;
        let name = Filter::Categories(categories).label(self.books, self.lang);
        Ok(Move::Show(
            self.single(BudgetProgress, "get_budgets", json!({})),
            Some(budget_set(self.lang, name)),
        ))
    }
}
