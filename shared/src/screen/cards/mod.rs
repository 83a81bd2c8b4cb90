//! The card catalog, and the typed props that each card is drawn from.

mod advice;
mod attention;
mod charts;
mod debts;
mod decisions;
mod declare;
mod indicators;
mod invoices;
mod plain;
mod planning;
mod records;
mod reports;
mod status;
mod worth;

pub use advice::*;
pub use attention::*;
pub use charts::*;
pub use debts::*;
pub use decisions::*;
pub use indicators::*;
pub use invoices::*;
use plain::AsText;
pub use plain::Plain;
pub use planning::*;
pub use records::*;
pub use reports::*;
use serde::{Deserialize, Serialize};
pub use status::*;
pub use worth::*;

use crate::{finance::loan_application::ApplicationView, keyed_enum};

declare::cards! {
    KpiCard = "kpi_card", Small, [Kpi],
        "One large figure: the source's main one, or its `field`.";
    BalanceCard = "balance_card", Medium, [Balances],
        "Accounts with their balances.";
    SavingsProgress = "savings_progress", Medium, [Goals],
        "One goal's progress bar.";
    CashFlowCard = "cash_flow_card", Medium, [CashFlow],
        "Income, expenses and what is left, with bars.";
    EmergencyFundProgress = "emergency_fund_progress", Medium, [EmergencyFund],
        "Months covered against the target.";
    BusinessRevenueCard = "business_revenue_card", Full, [Business],
        "Revenue, costs and profit before the owner's draw.";
    LineChart = "line_chart", Medium, [Series],
        "Figures over time, as lines.";
    DonutChart = "donut_chart", Medium, [Breakdown],
        "Parts of a total, with a ranked table.";
    ComparisonChart = "comparison_chart", Medium, [Series, Breakdown],
        "Bars: over time, side by side, or ranked.";
    FinancialGoalCard = "financial_goal_card", Medium, [Goals],
        "Goals in detail.";
    TransactionList = "transaction_list", Medium, [Rows],
        "Transactions.";
    AiInsight = "ai_insight", Medium, [],
        "A sentence: `text` with placeholders, or the source's verdict.";
    AiRecommendation = "ai_recommendation", Medium, [Recommendations],
        "Advice with reasons, from a source or `text`. The server adds the disclaimer.";
    ScenarioSimulator = "scenario_simulator", Medium, [Scenario],
        "A slider for a goal's monthly contribution.";
    ContextSwitcher = "context_switcher", Full, [],
        "The switch between personal and business. It needs no source.";
    PrepaymentSimulator = "prepayment_simulator", Full, [Simulator],
        "Sliders for which debt to prepay.";
    AmortizationSchedule = "amortization_schedule", Full, [Amortization],
        "A loan's payments.";
    HealthScore = "health_score", Medium, [Health],
        "The health score and its parts.";
    ProductComparison = "product_comparison", Full, [Products],
        "Example products side by side.";
    RecurringList = "recurring_list", Medium, [Recurring],
        "Recurring payments, next dates and price rises.";
    BudgetProgress = "budget_progress", Medium, [Budgets],
        "Each budget's use against the calendar.";
    CashForecast = "cash_forecast", Full, [Forecast],
        "The balance ahead, its lowest point and what is coming.";
    ChangePreview = "change_preview", Full, [Change],
        "A change, with the person's Confirm or Undo.";
    LoanApplication = "loan_application", Full, [Application],
        "The screens of a simulated loan application.";
    DataTable = "data_table", Full, [Table],
        "A query's groups as a table with totals; two groupings make a pivot.";
    MoneyFlow = "money_flow", Full, [Flow],
        "A Sankey from income to categories and what was kept.";
    CalendarHeatmap = "calendar_heatmap", Full, [Calendar],
        "A query's value on each day, on a calendar.";
    NetWorth = "net_worth", Full, [NetWorth],
        "What is owned and owed, with its history.";
    Briefing = "briefing", Full, [Briefing],
        "What deserves attention today.";
    BillsCalendar = "bills_calendar", Full, [Bills],
        "Bills by due date, and what is safe to spend.";
    WatchList = "watch_list", Full, [Watches],
        "The person's watches.";
    InvoiceList = "invoice_list", Full, [Invoices],
        "Invoices.";
    Aging = "aging", Full, [Aging],
        "Unpaid invoices by party and age.";
    TaxEstimate = "tax_estimate", Full, [Taxes],
        "IVA and ISR as arithmetic.";
}

declare::shapes! {
    Kpi(Box<Kpi>) = "figure",
    Breakdown(Box<Breakdown>) = "breakdown",
    Series(Series) = "series",
    Rows(Box<Rows>) = "rows",
    Balances(Box<Balances>) = "balances",
    CashFlow(Box<CashFlow>) = "cash_flow",
    Business(Box<Business>) = "business",
    EmergencyFund(Box<EmergencyFund>) = "emergency_fund",
    Goals(Goals) = "goals",
    Scenario(Scenario) = "scenario",
    Recommendations(Recommendations) = "recommendations",
    Simulator(Box<Simulator>) = "prepayment",
    Amortization(Box<Amortization>) = "amortization",
    Health(Box<Health>) = "health",
    Products(Products) = "products",
    Recurring(Box<Recurring>) = "recurring",
    Budgets(Box<Budgets>) = "budgets",
    Forecast(Box<Forecast>) = "forecast",
    Change(Box<ChangeView>) = "change",
    Application(Box<ApplicationView>) = "application",
    Table(Box<Table>) = "table",
    Flow(Box<Flow>) = "flow",
    Calendar(Box<Calendar>) = "calendar",
    NetWorth(Box<NetWorth>) = "net_worth",
    Briefing(Briefing) = "briefing",
    Bills(Box<Bills>) = "bills",
    Watches(Watches) = "watches",
    Invoices(Box<Invoices>) = "invoices",
    Aging(Box<Aging>) = "aging",
    Taxes(Box<TaxEstimate>) = "taxes",
}

/// All that a card draws.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Props {
    pub title: String,
    #[serde(flatten)]
    pub body: Body,
}

keyed_enum! {
    /// A card's width.
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Size {
        Small = "small",
        Medium = "medium",
        Full = "full",
    }
}
