//! The cards. A card is props in, markup and declared [`Action`]s out: it fetches nothing and knows nothing
//! of the screen that holds it.

mod advice;
mod amortization;
pub(crate) mod application;
mod balances;
mod bills;
mod breakdown;
mod briefing;
mod calendar;
mod change;
mod contexts;
mod empty;
mod figures;
mod flow;
mod goals;
mod head;
mod health;
mod indicators;
mod invoices;
mod net_worth;
mod period;
mod planning;
mod prepayment;
mod records;
#[cfg(test)]
pub(crate) mod sample;
mod scenario;
mod series;
mod table;
mod taxes;

pub(crate) use balances::{account_icon, state_balance};
pub use contexts::context_icon;
pub(crate) use figures::{Facts, verdict};
use icondata_lu::{LuFlaskConical, LuInfo};
use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::{
        cards::{Body, CardType},
        dashboard::{Card, Provenance},
    },
    text::{Text, figure::Figure},
};

pub(crate) use self::period::period_choices;
pub use crate::action::Action;
use crate::{
    appearance::use_lang,
    controls::{Amount, Icon, Sentence, discreet},
};

messages! {
    assumption: "Supuesto", "Assumption";
    pub(crate) loading: "Cargando", "Loading";
}

#[component]
pub fn CardView(
    card: Card,
    /// No card comes after it, so it cannot be moved later.
    #[prop(optional)]
    last: bool,
) -> impl IntoView {
    let head = head::head(&card, last);
    let body = body(&card);
    // Each screen of an application says so itself.
    let simulated =
        card.provenance.contains(&Provenance::Simulated) && !matches!(card.props.body, Body::Application(_));
    view! {
        <article
            class="card"
            data-card-id=card.id
            data-card-type=card.card_type.key()
            aria-label=discreet(card.props.title)
            aria-keyshortcuts="Delete Alt+ArrowUp Alt+ArrowDown"
            tabindex="0"
        >
            {head}
            <div class="card-body">{body}</div>
            {small_print(card.notices, card.assumptions, simulated)}
        </article>
    }
}

/// Draws a card's data. Some shapes have two drawings, and the card's type chooses.
fn body(card: &Card) -> AnyView {
    let title = card.props.title.clone();
    match (card.props.body.clone(), card.card_type) {
        (Body::Kpi(kpi), _) => indicators::kpi(*kpi, &title),
        (Body::Balances(balances), _) => balances::balances(*balances),
        (Body::Goals(goals), CardType::SavingsProgress) => goals::first_goal(goals, &title),
        (Body::Goals(goals), _) => goals::all_goals(goals),
        (Body::CashFlow(flow), _) => indicators::cash_flow(*flow, title),
        (Body::EmergencyFund(fund), _) => goals::emergency_fund(*fund),
        (Body::Business(business), _) => indicators::business(*business),
        (Body::Series(series), CardType::ComparisonChart) => series::bars(series, title),
        (Body::Series(series), _) => series::lines(series, title),
        (Body::Breakdown(breakdown), CardType::ComparisonChart) => breakdown::bars(*breakdown),
        (Body::Breakdown(breakdown), _) => breakdown::donut(*breakdown, title),
        (Body::Rows(rows), _) => records::transactions(*rows),
        (Body::Insight(insight), _) => advice::insight(insight),
        (Body::Recommendations(recommendations), _) => advice::recommendations(recommendations),
        (Body::Scenario(scenario), _) => scenario::scenario(scenario, &card.id),
        (Body::Contexts(contexts), _) => contexts::switcher(contexts, title),
        (Body::Simulator(simulator), _) => prepayment::simulator(*simulator, &card.id),
        (Body::Amortization(table), _) => amortization::amortization(*table, title),
        (Body::Health(health), _) => health::health(*health),
        (Body::Products(products), _) => records::products(products),
        (Body::Recurring(recurring), _) => records::recurring(*recurring, card),
        (Body::Budgets(budgets), _) => planning::budgets(*budgets),
        (Body::Forecast(forecast), _) => planning::forecast(*forecast, title),
        (Body::Change(view), _) => change::change(*view),
        (Body::Application(view), _) => application::application(*view),
        (Body::Table(groups), _) => table::table(*groups, title),
        (Body::Flow(streams), _) => flow::flow(*streams),
        (Body::Calendar(days), _) => calendar::calendar(*days, title),
        (Body::NetWorth(worth), _) => net_worth::net_worth(*worth, title),
        (Body::Briefing(items), _) => briefing::briefing(items, argument(card, "kinds").is_some()),
        (Body::Bills(due), _) => bills::bills(*due),
        (Body::Watches(watches), _) => briefing::watches(watches),
        (Body::Invoices(list), _) => invoices::invoices(*list),
        (Body::Aging(owed), _) => invoices::aging(*owed),
        (Body::Taxes(estimate), _) => taxes::taxes(*estimate),
        (Body::Empty(empty), _) => empty::empty(empty, card),
    }
}

fn argument<'a>(card: &'a Card, name: &str) -> Option<&'a serde_json::Value> {
    card.source.as_ref()?.args.get(name)
}

/// A card type with no example does not compile.
#[cfg(test)]
pub(crate) fn example(card_type: CardType) -> sample::Example {
    match card_type {
        CardType::KpiCard => indicators::example::KPI_CARD,
        CardType::BalanceCard => balances::example::BALANCE_CARD,
        CardType::SavingsProgress => goals::example::SAVINGS_PROGRESS,
        CardType::CashFlowCard => indicators::example::CASH_FLOW_CARD,
        CardType::EmergencyFundProgress => goals::example::EMERGENCY_FUND_PROGRESS,
        CardType::BusinessRevenueCard => indicators::example::BUSINESS_REVENUE_CARD,
        CardType::LineChart => series::example::LINE_CHART,
        CardType::DonutChart => breakdown::example::DONUT_CHART,
        CardType::ComparisonChart => breakdown::example::COMPARISON_CHART,
        CardType::FinancialGoalCard => goals::example::FINANCIAL_GOAL_CARD,
        CardType::TransactionList => records::example::TRANSACTION_LIST,
        CardType::AiInsight => advice::example::AI_INSIGHT,
        CardType::AiRecommendation => advice::example::AI_RECOMMENDATION,
        CardType::ScenarioSimulator => scenario::example::SCENARIO_SIMULATOR,
        CardType::ContextSwitcher => contexts::example::CONTEXT_SWITCHER,
        CardType::PrepaymentSimulator => prepayment::example::PREPAYMENT_SIMULATOR,
        CardType::AmortizationSchedule => amortization::example::AMORTIZATION_SCHEDULE,
        CardType::HealthScore => health::example::HEALTH_SCORE,
        CardType::ProductComparison => records::example::PRODUCT_COMPARISON,
        CardType::BudgetProgress => planning::example::BUDGET_PROGRESS,
        CardType::CashForecast => planning::example::CASH_FORECAST,
        CardType::ChangePreview => change::example::CHANGE_PREVIEW,
        CardType::LoanApplication => application::example::LOAN_APPLICATION,
        CardType::DataTable => table::example::DATA_TABLE,
        CardType::MoneyFlow => flow::example::MONEY_FLOW,
        CardType::CalendarHeatmap => calendar::example::CALENDAR_HEATMAP,
        CardType::NetWorth => net_worth::example::NET_WORTH,
        CardType::RecurringList => records::example::RECURRING_LIST,
        CardType::Briefing => briefing::example::BRIEFING,
        CardType::BillsCalendar => bills::example::BILLS_CALENDAR,
        CardType::WatchList => briefing::example::WATCH_LIST,
        CardType::InvoiceList => invoices::example::INVOICE_LIST,
        CardType::Aging => invoices::example::AGING,
        CardType::TaxEstimate => taxes::example::TAX_ESTIMATE,
    }
}

/// For a card that goes through steps, each of them with a name for it.
#[cfg(test)]
pub(crate) fn steps(card_type: CardType, sample: sample::Sample) -> Vec<(String, Body)> {
    match card_type {
        CardType::LoanApplication => application::example::screens(sample),
        CardType::ChangePreview => change::example::states(sample),
        _ => Vec::new(),
    }
}

/// What qualifies a card's figures.
fn small_print(notices: Vec<Text>, assumptions: Vec<Figure>, simulated: bool) -> Option<impl IntoView> {
    let lang = use_lang();
    let label = || {
        view! {
            <li class="badge simulated"><Icon icon=LuFlaskConical />{Provenance::Simulated.label(lang)}</li>
        }
    };
    let assumed = |figure: Figure| {
        let name = format!("{} · {} ", assumption(lang), figure.label);
        view! { <li class="assumption">{name}<Amount figure /></li> }
    };
    let notice = |text| view! { <li class="notice"><Icon icon=LuInfo /><p><Sentence text /></p></li> };
    (simulated || !notices.is_empty() || !assumptions.is_empty()).then(|| {
        view! {
            <ul class="small-print">
                {simulated.then(label)}
                {assumptions.into_iter().map(assumed).collect_view()}
                {notices.into_iter().map(notice).collect_view()}
            </ul>
        }
    })
}

/// Holds a card's place while its figures are on their way.
#[component]
pub fn Skeleton(card_type: CardType) -> impl IntoView {
    view! {
        <div class="card skeleton" role="img" aria-label=loading(use_lang()) data-size=card_type.size().key()>
            <span></span>
            <span></span>
            <span></span>
        </div>
    }
}
