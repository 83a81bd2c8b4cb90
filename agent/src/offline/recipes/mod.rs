//! What each intent becomes. A recipe's narrative is all placeholders, so that its screen stays
//! true on new data and can be shown in the other language.

mod ahead;
mod changes;
mod debts;
pub(super) mod edits;
mod goals;
mod planning;
pub(super) mod queries;
mod subjects;

use lienzo_shared::{
    Date, Lang,
    domain::books::ContextView,
    messages,
    screen::{
        cards::CardType,
        plan::{Args, Intent, Layout, Plan, PlannedCard},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    doubt::{Doubt, Halt},
    kinds::{Kind, Takes},
    language::{Sentence, When},
    reading::Reading,
    screen::Screen,
};
use crate::{
    book_names::{BookNames, Goal},
    tools::Tools,
};

messages! {
    help: "Pregúntame por tus gastos, ingresos, saldos o metas: cuánto, en qué, dónde, cuántas veces, el promedio, \
        la tendencia o una comparación. También puedes pedirme que quite, agregue o cambie una tarjeta.",
        "Ask me about your spending, income, balances or goals: how much, on what, where, how often, the average, \
        the trend or a comparison. You can also ask me to remove, add or change a card.";
    welcome: "Con gusto.", "You are welcome.";
}

/// What a recipe comes to.
pub enum Move {
    /// A screen, and anything that the person should be told with it.
    Show(Plan, Option<String>),
    /// The screen has been changed, as these words say.
    Edited(String),
    Say(String),
}

/// All that a recipe works from.
pub struct Inputs<'a> {
    pub tools: Tools<'a>,
    pub books: &'a BookNames,
    pub sentence: &'a Sentence,
    pub reading: &'a Reading,
    pub today: Date,
    pub lang: Lang,
    pub screen: &'a Screen,
    pub context: ContextView,
    /// The goal that was named, or else the context's first.
    pub goal: Option<&'a Goal>,
}

impl<'a> Inputs<'a> {
    pub fn new(
        tools: Tools<'a>,
        books: &'a BookNames,
        sentence: &'a Sentence,
        reading: &'a Reading,
        screen: &'a Screen,
        today: Date,
        lang: Lang,
    ) -> Result<Self, Halt> {
        let (kind, slots) = (reading.kind, &reading.slots);
        if slots.context == Some(ContextView::Business)
            && !books.has_business
            && !edits::is_edit(sentence, kind)
        {
            return Err(Doubt::NoBusiness.into());
        }
        // Advice, and a question that goes on from the screen, are about whatever it shows.
        let goes_on =
            reading.is_repeated || sentence.goes_on() || kind == Kind::Recommendations || !kind.only_reads();
        let context = slots.context.unwrap_or(if goes_on && kind != Kind::Recategorize {
            screen.context
        } else {
            screen.home
        });
        let named = books
            .goals
            .iter()
            .find(|goal| slots.names.iter().any(|name| name.goal.as_ref() == Some(&goal.id)));
        let of_context = books.goals.iter().find(|goal| context.includes(goal.context));
        let goal = named.or(of_context).or(books.goals.first());
        Ok(Self { tools, books, sentence, reading, today, lang, screen, context, goal })
    }

    /// The context that the question switches to, and that later ones are then about: "solo mi negocio".
    pub fn chosen_context(&self) -> Option<ContextView> {
        let is_switch = matches!(self.reading.kind, Kind::Business | Kind::Overview)
            && self.sentence.has_any(&["show", "only"]);
        is_switch.then(|| self.reading.slots.context.unwrap_or_default())
    }

    pub async fn recipe(&self) -> Result<Move, Halt> {
        use Kind::*;
        let mut plan = match self.reading.kind {
            Overview | Business => self.overview().await?,
            Profit => self.profit().await?,
            CashFlow => self.cash_flow(),
            Savings => self.savings(),
            Balances => self.balances()?,
            NetWorth => self.net_worth()?,
            CardBill | CardTerms | Instalments => self.card_terms()?,
            Debts => self.debts().await?,
            Prepay => self.prepay()?,
            Amortization => self.amortization().await?,
            Payoff => self.payoff().await?,
            Borrow => self.borrow().await?,
            LoanApplication => self.loan_application().await?,
            Recurring => self.recurring(),
            Health => self.single(CardType::HealthScore, "calculate_financial_health", json!({})),
            EmergencyFund => self.ready(Intent::EmergencyFund, self.context).await?,
            Recommendations => self.ready(Intent::Recommendations, self.context).await?,
            Invest => self.ready(Intent::InvestmentReadiness, self.context).await?,
            Inflation => self.ready(Intent::Inflation, self.goal_context()).await?,
            Rates | ExchangeRate => self.indicators(),
            Products => self.products(),

            Goal => self.goal_status().await?,
            WhatIf => self.what_if().await?,
            Afford => self.afford()?,
            Forecast => self.forecast()?,
            Briefing => self.briefing(),
            Bills | SafeToSpend => self.bills().await?,
            PayMyself => self.pay_myself()?,
            Budgets => self.budgets().await?,
            ProposeBudget => return self.propose_budget().await,
            RollOver => return self.roll_over().await,
            SetBudget => return self.set_budget().await,
            CreateGoal => return self.create_goal().await,
            Recategorize | CategoryRule => self.recategorize().await?,
            UndoChange => self.undo().await?,
            SaveScreen => return self.save_screen().await,
            RemoveCard => return self.remove_card().await,
            Restyle => return self.restyle().await,
            MoveCard => return self.move_card().await,
            AdjustCard => return self.adjust_card().await,
            CompactView => return self.compact_view().await,
            Help => return Ok(Move::Say(help(self.lang).into())),
            Thanks => return Ok(Move::Say(welcome(self.lang).into())),
            MoveMoney => return Err(Doubt::CannotMoveMoney.into()),
            ChangeRecords => return Err(Doubt::CannotChangeRecords.into()),
            OutOfScope => return Err(Doubt::NotUnderstood(Vec::new()).into()),
        };
        self.restyle_plan(&mut plan);
        if edits::adds_a_card(self.sentence, self.reading.kind) {
            let context = Some(self.context).filter(|_| self.reading.kind.is_per_context());
            let plan = Plan { active_context: context, ..plan };
            return edits::add_lead_of(self.tools, plan, edits::style(self.sentence), self.lang).await;
        }
        Ok(Move::Show(plan, None))
    }

    /// "Mis gastos de agosto en barras": bars can stand for any chart.
    fn restyle_plan(&self, plan: &mut Plan) {
        let charts = [CardType::DonutChart, CardType::LineChart].map(CardType::key);
        if edits::style(self.sentence) == Some(CardType::ComparisonChart)
            && let Some(chart) =
                plan.components.iter_mut().find(|card| charts.contains(&card.card_type.as_str()))
        {
            (chart.card_type, chart.requested) = (CardType::ComparisonChart.key().into(), true);
        }
    }

    /// The first card is the one that answers.
    fn plan(&self, narrative: &str, cards: impl IntoIterator<Item = PlannedCard>) -> Plan {
        let mut components: Vec<_> = cards.into_iter().collect();
        components.iter_mut().take(1).for_each(|lead| lead.requested = true);
        Plan {
            layout: if components.len() == 1 { Layout::Focus } else { Layout::Dashboard },
            active_context: Some(self.context),
            lang: Some(self.lang),
            narrative: narrative.into(),
            sources: Vec::new(),
            components,
        }
    }

    fn single(&self, card_type: CardType, tool: &str, args: Value) -> Plan {
        self.plan("{answer.summary}", [PlannedCard::new("answer", card_type).tool(tool, args)])
    }

    /// One of the server's own plans, for the question's period and goal.
    async fn ready(&self, intent: Intent, context: ContextView) -> Result<Plan, Halt> {
        #[derive(Deserialize)]
        struct Ready {
            plan: Plan,
        }
        let period =
            self.when().filter(|_| self.reading.kind.takes(Takes::Period) && !self.reading.kind.entry().open);
        let name = period
            .map(|when| when.name().ok_or_else(|| Doubt::DoesNotApply(self.reading.kind, when.said.clone())));
        let goal = self
            .goal
            .filter(|_| matches!(intent, Intent::SavingsGoal | Intent::Inflation))
            .map(|goal| &goal.id);
        let args = json!({ "intent": intent, "context": context, "period": name.transpose()?, "goalId": goal, "lang": self.lang });
        Ok(self.tools.call::<Ready>("recommend_components", args).await?.plan)
    }

    fn when(&self) -> Option<&When> {
        self.reading.slots.periods.first()
    }

    fn period_args(&self) -> Args {
        self.when().map(When::args).unwrap_or_default()
    }
}

/// The arguments, and those of a JSON object over them. Nulls are left out.
fn with(args: &Args, more: Value) -> Value {
    let more = more.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    Value::Object(args.iter().chain(more).map(|(key, value)| (key.clone(), value.clone())).collect())
}
