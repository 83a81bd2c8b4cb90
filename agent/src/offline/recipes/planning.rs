//! Recipes for what lies ahead: the forecast, a purchase, and budgets.

use lienzo_shared::{
    Money,
    domain::{books::CategoryId, calendar::days_between},
    limits, messages,
    screen::{
        cards::CardType::*,
        plan::{Plan, PlannedCard},
    },
};
use serde::Deserialize;
use serde_json::json;

use super::{Inputs, Move, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::{Grounder, argument},
    kinds::Kind,
    language::{Filter, Per, Side},
};

messages! {
    proposed: "Cada monto es el promedio de tus últimos seis meses completos, o de los que haya, sin gastos excepcionales y redondeado hacia arriba.",
        "Each amount is the average of your last six whole months, or of those that there are, without exceptional spending and rounded up.";
    rolls(names): "Lo que sobre o se exceda en {names} pasa al mes siguiente.", "What is left or overspent in {names} now carries into the next month.";
    stays(names): "El presupuesto de {names} vuelve a empezar cada mes.", "The budget for {names} starts afresh each month again.";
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
    monthly: Option<Money>,
}

impl Inputs<'_> {
    pub(super) fn forecast(&self) -> Result<Plan, Doubt> {
        let slots = &self.reading.slots;
        let mut args = json!({});
        if self.reading.kind == Kind::Afford {
            let price = *slots.amounts.iter().max().ok_or(Doubt::Incomplete(Kind::Afford))?;
            match slots.per.or(self.is_paid_monthly().then_some(Per::Month)) {
                // "¿Me alcanza con 20 mil al mes para…?" has two amounts, of which one is no payment.
                Some(_) if slots.amounts.len() > 1 => return Err(Doubt::Incomplete(Kind::Afford)),
                Some(per) => args["monthly"] = json!(per.monthly(price)),
                None => args["purchase"] = json!(price),
            }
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

    fn is_paid_monthly(&self) -> bool {
        self.reading.has("recurring")
            || self.sentence.has_word(&["mensualidad", "renta", "rent", "hipoteca", "mortgage", "lease"])
    }

    /// The forecast tries what is paid from today, which is not a purchase next year.
    pub(super) fn afford(&self) -> Result<Plan, Doubt> {
        match self.when().filter(|when| !when.period.contains(self.today)) {
            Some(when) => Err(Doubt::DoesNotApply(Kind::Afford, when.said.clone())),
            None => self.forecast(),
        }
    }

    pub(super) fn spending_grounder(&self) -> Grounder<'_> {
        let (context, side) = (Some(self.context), Side::Spending);
        Grounder {
            tools: self.tools,
            books: self.books,
            context,
            side: Some(side),
            home: self.context,
            likely: side,
            days: None,
        }
    }

    pub(super) async fn propose_budget(&self) -> Result<Move, Halt> {
        let plan = self
            .preview("preview_budget", json!({ "context": self.context.only().unwrap_or_default() }), None)
            .await?;
        Ok(Move::Show(
            Plan { narrative: format!("{} {}", proposed(self.lang), plan.narrative), ..plan },
            None,
        ))
    }

    /// The budgets that are named, or else all of them.
    pub(super) async fn roll_over(&self) -> Result<Move, Halt> {
        let (named, context) = (self.budget_categories().await?, self.context.only().unwrap_or_default());
        let mut budgets = self
            .tools
            .call::<Budgets>("get_budgets", json!({ "context": context, "period": "this_month" }))
            .await?
            .budgets;
        budgets.retain(|budget| named.is_empty() || named.contains(&budget.category));
        let label = |ids: Vec<CategoryId>| Filter::Categories(ids).label(self.books, self.lang);
        if budgets.is_empty() {
            return Err(if named.is_empty() {
                Doubt::Incomplete(Kind::SetBudget)
            } else {
                Doubt::NoSuchBudget(label(named))
            }
            .into());
        }
        let rollover =
            !self.sentence.has_word(&["desactiva", "quita", "quitale", "deja", "stop", "off", "disable"])
                && !self.sentence.words.windows(2).any(|it| it[0].text == "ya" && it[1].text == "no");
        for Budget { category, revision, monthly } in &budgets {
            let write = json!({
                "context": context, "category": category, "amount": monthly,
                "expectedRevision": revision, "rollover": rollover,
            });
            self.tools.write("set_budget", write).await?;
        }
        let names = label(budgets.into_iter().map(|budget| budget.category).collect());
        let said = if rollover { rolls(self.lang, names) } else { stays(self.lang, names) };
        Ok(Move::Show(self.single(BudgetProgress, "get_budgets", json!({})), Some(said)))
    }

    /// Budgets are by category, so a merchant or an account cannot narrow them.
    async fn budget_categories(&self) -> Result<Vec<CategoryId>, Halt> {
        let grounder = self.spending_grounder();
        let mut categories = Vec::new();
        for name in self.reading.slots.names.iter().filter(|name| match self.reading.kind {
            Kind::SetBudget => true,
            Kind::RollOver => name.known || name.placed,
            _ => name.placed,
        }) {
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
        let known: Budgets =
            self.tools.call("get_budgets", json!({ "context": context, "period": "this_month" })).await?;
        let revision =
            known.budgets.iter().find(|budget| budget.category == *category).map(|budget| budget.revision);
        let write = json!({
            "context": context,
            "category": category,
            "amount": amount,
            "expectedRevision": revision,
        });
        self.tools.write("set_budget", write).await?;
        let name = Filter::Categories(categories).label(self.books, self.lang);
        Ok(Move::Show(
            self.single(BudgetProgress, "get_budgets", json!({})),
            Some(budget_set(self.lang, name)),
        ))
    }
}
