//! The card catalog, and the typed props that each card is drawn from.

mod advice;
mod charts;
mod debts;
mod indicators;
mod planning;
mod records;

pub use advice::*;
pub use charts::*;
pub use debts::*;
pub use indicators::*;
pub use planning::*;
pub use records::*;
use serde::{Deserialize, Serialize};

use crate::{changes::ChangeView, keyed_enum, lending::ApplicationView, plan::Size};

keyed_enum! {
    /// Every card that a plan may name.
    pub enum CardType {
        KpiCard = "kpi_card",
        BalanceCard = "balance_card",
        SavingsProgress = "savings_progress",
        CashFlowCard = "cash_flow_card",
        EmergencyFundProgress = "emergency_fund_progress",
        BusinessRevenueCard = "business_revenue_card",
        LineChart = "line_chart",
        DonutChart = "donut_chart",
        ComparisonChart = "comparison_chart",
        FinancialGoalCard = "financial_goal_card",
        TransactionList = "transaction_list",
        AiInsight = "ai_insight",
        AiRecommendation = "ai_recommendation",
        ScenarioSimulator = "scenario_simulator",
        ContextSwitcher = "context_switcher",
        PrepaymentSimulator = "prepayment_simulator",
        AmortizationSchedule = "amortization_schedule",
        HealthScore = "health_score",
        ProductComparison = "product_comparison",
        RecurringList = "recurring_list",
        BudgetProgress = "budget_progress",
        CashForecast = "cash_forecast",
        ChangePreview = "change_preview",
        LoanApplication = "loan_application",
    }
}

impl CardType {
    /// Its width unless the plan or the person chooses another.
    pub const fn size(self) -> Size {
        match self {
            Self::KpiCard => Size::Small,
            Self::ContextSwitcher
            | Self::BusinessRevenueCard
            | Self::PrepaymentSimulator
            | Self::AmortizationSchedule
            | Self::ProductComparison
            | Self::CashForecast
            | Self::ChangePreview
            | Self::LoanApplication => Size::Full,
            _ => Size::Medium,
        }
    }
}

/// All that a card draws.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Props {
    pub title: String,
    #[serde(flatten)]
    pub body: Body,
}

/// The data inside a card. Each variant names the card types that draw it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Body {
    /// `kpi_card`.
    Kpi(Box<Kpi>),
    /// `balance_card`.
    Balances(Box<Balances>),
    /// `savings_progress` draws the first goal; `financial_goal_card` draws them all, in detail.
    Goals(Goals),
    /// `cash_flow_card`.
    CashFlow(Box<CashFlow>),
    /// `emergency_fund_progress`.
    EmergencyFund(Box<EmergencyFund>),
    /// `business_revenue_card`.
    Business(Box<Business>),
    /// `line_chart` as lines, `comparison_chart` as bars.
    Series(Series),
    /// `donut_chart` as a ring, `comparison_chart` as bars.
    Breakdown(Box<Breakdown>),
    /// `transaction_list`.
    Rows(Box<Rows>),
    /// `ai_insight`.
    Insight(Insight),
    /// `ai_recommendation`.
    Recommendations(Recommendations),
    /// `scenario_simulator`.
    Scenario(Scenario),
    /// `context_switcher`.
    Contexts(Contexts),
    /// `prepayment_simulator`.
    Simulator(Box<Simulator>),
    /// `amortization_schedule`.
    Amortization(Box<Amortization>),
    /// `health_score`.
    Health(Box<Health>),
    /// `product_comparison`.
    Products(Products),
    /// `recurring_list`.
    Recurring(Box<Recurring>),
    /// `budget_progress`.
    Budgets(Box<Budgets>),
    /// `cash_forecast`.
    Forecast(Box<Forecast>),
    /// `change_preview`.
    Change(Box<ChangeView>),
    /// `loan_application`.
    Application(Box<ApplicationView>),
    /// Any card, when it has nothing to show.
    Empty(Empty),
}

/// Why a card has nothing to show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Empty {
    pub reason: EmptyReason,
    pub message: String,
}

keyed_enum! {
    /// Each reason has its own remedy.
    pub enum EmptyReason {
        /// The books hold nothing for this context or period: import a statement.
        NoData = "no_data",
        /// There is data, but the filter matches none of it: widen the period.
        NoMatch = "no_match",
        /// Too few months to tell: import older statements.
        TooLittleHistory = "too_little_history",
        /// There is no goal yet: create one.
        NoGoal = "no_goal",
        /// There is no budget yet: set one.
        NoBudget = "no_budget",
        /// There is no debt on record: enter one.
        NoDebt = "no_debt",
        /// No loan has been applied for: start an application.
        NoApplication = "no_application",
        /// The payments never end the debt: review its terms.
        Unpayable = "unpayable",
        /// An account's balance is needed and unknown: state it.
        NoBalance = "no_balance",
        /// The tool failed: try again.
        Failed = "failed",
    }
}

keyed_enum! {
    /// Whether something is good news. Trouble always comes with a word or a sign, never colour alone.
    #[derive(Default)]
    pub enum Tone {
        #[default]
        Neutral = "neutral",
        Good = "good",
        Caution = "caution",
        Trouble = "trouble",
    }
}

/// A computed judgement in a word or two: "Con retraso".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub tone: Tone,
    pub label: String,
}
