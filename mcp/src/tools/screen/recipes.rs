//! What can go on a screen, and a ready plan for each common subject.

use lienzo_shared::{
    Lang,
    domain::{
        books::{Context, ContextView},
        period::{LATEST_HALF_YEAR, LATEST_MONTH},
    },
    screen::{
        cards::{CardType, CardType::*, Size},
        plan::{Intent, Layout, Plan, PlannedCard, Source},
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Server,
    access::Output,
    arguments::{Name, PeriodName},
    catalog::{About, Action, Effect},
    composer,
    failure::Result,
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListComponents {}

impl Action for ListComponents {
    const ABOUT: About = About {
        name: "list_components",
        description: "The card types and the shapes that each accepts; and each source tool's shapes and placeholder fields.",
        effect: Effect::None,
        app_only: false,
        result: &[("components", "array"), ("sources", "array")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let components = CardType::ALL.iter().map(|&card| {
            json!({ "type": card, "description": card.description(), "accepts": card.accepts(), "size": card.size() })
        });
        let sources = server.sources.specs().map(|spec| {
            json!({
                "tool": spec.name, "shapes": spec.all_shapes().collect::<Vec<_>>(),
                "figures": spec.all_figures().collect::<Vec<_>>(), "words": spec.all_words().collect::<Vec<_>>(),
            })
        });
        Ok(Output::Open(
            json!({ "layouts": Layout::ALL, "components": components.collect::<Value>(), "sources": sources.collect::<Value>() }),
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RecommendComponents {
    intent: Intent,
    /// Default: the active one.
    context: Option<ContextView>,
    period: Option<PeriodName>,
    goal_id: Option<Name>,
    lang: Option<Lang>,
}

impl Action for RecommendComponents {
    const ABOUT: About = About {
        name: "recommend_components",
        description: "A ready plan for a common subject, fitted to these books. Send it to compose_dashboard as it is, or changed.",
        effect: Effect::None,
        app_only: false,
        result: &[("plan", "object")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let snapshot = server.snapshot(false).await?;
        let goals = snapshot.books.goals().await?;
        let goal = goals.iter().find(|goal| self.goal_id.as_ref().is_none_or(|id| id.0 == goal.id.as_str()));
        let implied = match self.intent {
            Intent::Business => Some(ContextView::Business),
            Intent::SavingsGoal if goals.len() == 1 || self.goal_id.is_some() => {
                goal.map(|goal| goal.terms.context.into())
            }
            _ => None,
        };
        let has_both = snapshot.has_business()
            && snapshot.accounts.iter().any(|account| account.context == Context::Personal);
        let mut plan = match self.intent {
            Intent::Overview => self.overview(has_both),
            Intent::SavingsGoal => self.savings_goal(),
            Intent::Inflation => self.inflation(),
            Intent::Spending => self.spending(),
            Intent::Business => self.business(),
            Intent::CashFlow => self.cash_flow(),
            Intent::Recommendations => recommendations(),
            Intent::ComparePeriods => self.comparison(),
            Intent::EmergencyFund => emergency_fund(),
            Intent::InvestmentReadiness => investing(),
        };
        plan.active_context = implied.or(self.context).or(Some(snapshot.active_context()));
        plan.lang = self.lang;
        composer::apply_preferences(&mut plan, snapshot.books.profile.preferences);
        Ok(Output::Open(json!({ "plan": plan })))
    }
}

fn card(id: &str, card_type: CardType, tool: &str, args: Value) -> PlannedCard {
    PlannedCard::new(id, card_type).tool(tool, args)
}

fn view_of(source: &str, id: &str, card_type: CardType) -> PlannedCard {
    PlannedCard::new(id, card_type).source(source)
}

/// Narratives are placeholders alone, so that a screen stays true on new data and in either language.
fn plan(layout: Layout, narrative: &str, components: Vec<PlannedCard>) -> Plan {
    Plan { layout, narrative: narrative.into(), components, ..Plan::default() }
}

impl RecommendComponents {
    /// The arguments, with the period that was asked for.
    fn during(&self, mut args: Value) -> Value {
        if let Some(period) = &self.period {
            args["period"] = json!(period);
        }
        args
    }

    /// The same, failing a period, for the one of this name.
    fn during_or(&self, usual: &str, mut args: Value) -> Value {
        args["period"] = self.period.as_ref().map_or(usual, |period| period.0.as_str()).into();
        args
    }

    fn goal(&self) -> Value {
        self.goal_id.as_ref().map_or(json!({}), |id| json!({ "goalId": id }))
    }

    fn overview(&self, has_both: bool) -> Plan {
        let month = |args| self.during_or(LATEST_MONTH, args);
        let mut cards = if has_both {
            vec![
                PlannedCard::new("switch", ContextSwitcher),
                card("life", KpiCard, "calculate_cash_flow", month(json!({ "context": "personal" }))),
                card("business", KpiCard, "calculate_cash_flow", month(json!({ "context": "business" })))
                    .field("profit"),
            ]
        } else {
            vec![
                card("income", KpiCard, "get_income", month(json!({}))),
                card("spent", KpiCard, "get_expenses", month(json!({}))),
            ]
        };
        cards.extend([
            card("rate", KpiCard, "calculate_savings_rate", self.during(json!({}))),
            card("flow", CashFlowCard, "calculate_cash_flow", self.during_or(LATEST_HALF_YEAR, json!({}))),
            card("mix", DonutChart, "calculate_spending_by_category", month(json!({}))),
            card("accounts", BalanceCard, "get_accounts", json!({})),
            card("health", HealthScore, "calculate_financial_health", json!({})),
        ]);
        let sources = vec![Source::new("me", "get_user_profile", json!({}))];
        Plan { sources, ..plan(Layout::Dashboard, "{me.summary} {rate.summary}", cards) }
    }

    fn savings_goal(&self) -> Plan {
        let cards = vec![
            card("goal", SavingsProgress, "list_goals", self.goal()).requested(),
            card("scenario", ScenarioSimulator, "simulate_savings_scenario", self.goal()),
            view_of("goal", "pace", AiInsight),
            card("flow", CashFlowCard, "calculate_cash_flow", self.during_or(LATEST_HALF_YEAR, json!({}))),
        ];
        plan(Layout::Dashboard, "{goal.summary}", cards)
    }

    fn inflation(&self) -> Plan {
        let cards = vec![
            card("inflation", KpiCard, "get_inflation", json!({})).requested(),
            card("rate", KpiCard, "calculate_savings_rate", json!({})),
            view_of("projection", "lost", KpiCard).field("lostToInflation"),
            card("projection", LineChart, "calculate_goal_projection", self.goal()),
            view_of("projection", "power", AiInsight).field("purchasingPower"),
        ];
        plan(Layout::Dashboard, "{inflation.summary} {projection.summary}", cards)
    }

    fn spending(&self) -> Plan {
        let largest = json!({ "kind": "expense", "sort": "largest", "limit": 8 });
        let cards = vec![
            card("spent", KpiCard, "get_expenses", self.during(json!({}))).requested(),
            card("mix", DonutChart, "calculate_spending_by_category", self.during(json!({}))),
            card("largest", TransactionList, "get_transactions", self.during(largest)),
        ];
        plan(Layout::Focus, "{spent.summary}", cards)
    }

    fn business(&self) -> Plan {
        let month = self.during_or(LATEST_MONTH, json!({ "context": "business" }));
        let costs = self.during_or(LATEST_MONTH, json!({ "beforeDraw": true, "context": "business" }));
        let recent = self.during(json!({ "limit": 8, "context": "business" }));
        let cards = vec![
            card("results", BusinessRevenueCard, "calculate_cash_flow", month).requested(),
            card("costs", DonutChart, "calculate_spending_by_category", costs),
            card("recent", TransactionList, "get_transactions", recent),
        ];
        plan(Layout::Dashboard, "{results.summary}", cards)
    }

    fn cash_flow(&self) -> Plan {
        let cards = vec![
            card("flow", CashFlowCard, "calculate_cash_flow", self.during_or(LATEST_HALF_YEAR, json!({})))
                .size(Size::Full)
                .requested(),
            card(
                "sources",
                DonutChart,
                "get_transaction_summary",
                self.during_or(LATEST_HALF_YEAR, json!({ "kind": "income" })),
            ),
            card(
                "mix",
                DonutChart,
                "calculate_spending_by_category",
                self.during_or(LATEST_HALF_YEAR, json!({})),
            ),
        ];
        plan(Layout::Focus, "{flow.summary}", cards)
    }

    fn comparison(&self) -> Plan {
        let cards = vec![
            card("spent", KpiCard, "compare_periods", self.during(json!({}))).requested(),
            card("earned", KpiCard, "compare_periods", self.during(json!({ "metric": "income" }))),
            view_of("spent", "spent_bars", ComparisonChart),
            view_of("earned", "earned_bars", ComparisonChart),
        ];
        plan(Layout::Comparison, "{spent.summary}", cards)
    }
}

fn recommendations() -> Plan {
    let cards = vec![
        card("advice", AiRecommendation, "get_recommendations", json!({})).requested(),
        card("fund", EmergencyFundProgress, "calculate_emergency_fund", json!({})),
        card("health", HealthScore, "calculate_financial_health", json!({})),
    ];
    plan(Layout::Focus, "{advice.summary}", cards)
}

fn emergency_fund() -> Plan {
    let cards = vec![
        card("fund", EmergencyFundProgress, "calculate_emergency_fund", json!({})).requested(),
        card("accounts", BalanceCard, "get_accounts", json!({})),
        view_of("fund", "gap", AiInsight).size(Size::Full),
    ];
    plan(Layout::Dashboard, "{fund.summary}", cards)
}

fn investing() -> Plan {
    let cards = vec![
        card("fund", EmergencyFundProgress, "calculate_emergency_fund", json!({})).requested(),
        card("advice", AiRecommendation, "get_recommendations", json!({})),
        card("rate", KpiCard, "calculate_savings_rate", json!({})),
        card("cetes", KpiCard, "get_economic_indicator", json!({ "key": "cetes_28" })),
        card("inflation", KpiCard, "get_inflation", json!({})),
        card("options", ProductComparison, "get_investment_products", json!({})),
    ];
    plan(Layout::Dashboard, "{fund.readiness}", cards)
}
