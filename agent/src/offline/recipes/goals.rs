//! Recipes for goals: how one is going, what if, a new one.

use lienzo_shared::{
    Money,
    domain::{
        books::{ContextView, GoalId},
        untrusted::fold,
    },
    messages,
    screen::{
        cards::CardType::*,
        plan::{Intent, Plan, PlannedCard},
    },
    text::capitalize,
};
use serde::Deserialize;
use serde_json::json;

use super::{Inputs, Move};
use crate::offline::{
    doubt::{Doubt, Halt},
    kinds::Kind,
    language::Per,
};

messages! {
    created(name): "Creé la meta «{name}».", "I created the goal “{name}”.";
    exists(name): "Ya tienes la meta «{name}», así que no creé otra.",
        "You already have the goal “{name}”, so I did not create another.";
}

impl Inputs<'_> {
    pub(super) fn goal_context(&self) -> ContextView {
        let unless_asked = self.goal.map_or(self.context, |goal| goal.context.into());
        self.reading.slots.context.unwrap_or(unless_asked)
    }

    /// A thing to save for that is none of the goals must not be answered with another goal.
    fn require_named_goal(&self) -> Result<(), Doubt> {
        let names = &self.reading.slots.names;
        match names.first().filter(|_| names.iter().all(|name| name.goal.is_none())) {
            Some(name) => Err(Doubt::NoSuchGoal(
                name.said.clone(),
                self.books.goals.iter().map(|goal| goal.name.clone()).collect(),
            )),
            None => Ok(()),
        }
    }

    pub(super) async fn goal_status(&self) -> Result<Plan, Halt> {
        self.require_named_goal()?;
        if self.reading.slots.names.is_empty()
            && (self.books.goals.len() != 1 || self.sentence.is_plural("goal"))
        {
            return Ok(self.single(FinancialGoalCard, "list_goals", json!({})));
        }
        self.ready(Intent::SavingsGoal, self.goal_context()).await
    }

    pub(super) async fn what_if(&self) -> Result<Plan, Halt> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Projection {
            #[serde(default)]
            actual_monthly: Money,
        }
        self.require_named_goal()?;
        let slots = &self.reading.slots;
        let mut args = json!({ "goalId": self.goal.map(|goal| &goal.id) });
        if let Some(amount) =
            slots.amounts.first().copied().or(slots.count.map(|count| Money::from_units(count.into())))
        {
            let mut monthly = slots.per.unwrap_or(Per::Month).monthly(amount);
            if self.reading.has_any(&["most", "extra", "less"]) {
                let now = self.tools.call::<Projection>("list_goals", args.clone()).await?.actual_monthly;
                monthly =
                    if self.reading.has("less") { now - monthly } else { now.max(Money::ZERO) + monthly };
            }
            args["monthlyContribution"] = json!(monthly.max(Money::ZERO));
        }
        let cards = [
            PlannedCard::new("answer", ScenarioSimulator).tool("simulate_savings_scenario", args),
            PlannedCard::new("progress", SavingsProgress).source("answer"),
        ];
        Ok(Plan { active_context: Some(self.goal_context()), ..self.plan("{answer.summary}", cards) })
    }

    pub(super) async fn create_goal(&self) -> Result<Move, Halt> {
        let slots = &self.reading.slots;
        let name = self.sentence.subject(&["goal", "save", "buy", "budget"]).map(|name| capitalize(&name));
        if name.is_none() && !slots.amounts.is_empty() {
            return Err(Doubt::NamelessGoal.into());
        }
        // "Una meta de 50 mil, ya tengo 5 mil": the target is the larger.
        let (Some(name), Some(target), false) = (name, slots.amounts.iter().max(), self.sentence.has("not"))
        else {
            return Err(Doubt::Incomplete(Kind::CreateGoal).into());
        };
        let saved = slots
            .amounts
            .iter()
            .min()
            .filter(|_| slots.amounts.len() > 1 && self.sentence.has_any(&["already", "have"]));
        let (id, said) = match self.books.goals.iter().find(|goal| fold(&goal.name) == fold(&name)) {
            Some(goal) => (goal.id.clone(), exists(self.lang, &goal.name)),
            None => {
                let terms = json!({
                    "context": slots.context.and_then(ContextView::only),
                    "name": name,
                    "targetAmount": target,
                    "currentAmount": saved,
                    "targetDate": self.when().map(|when| when.deadline),
                });
                let goal = self.tools.write("create_financial_goal", terms).await?;
                (GoalId::from(goal["id"].as_str().unwrap_or_default()), created(self.lang, &name))
            }
        };
        let args = json!({ "goalId": id });
        let cards = [
            PlannedCard::new("answer", FinancialGoalCard).tool("list_goals", args.clone()),
            PlannedCard::new("scenario", ScenarioSimulator).tool("simulate_savings_scenario", args),
        ];
        Ok(Move::Show(self.plan("{answer.summary}", cards), Some(said)))
    }
}
