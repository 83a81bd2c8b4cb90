//! The closed catalog. A tool is one type, which holds its arguments, and one line here.

mod accounts;
mod breakdown;
mod budgets;
mod cash_flow;
mod change_view;
mod comparison;
mod debts;
mod economy;
mod emergency_fund;
mod flows;
mod forecast;
mod goal_changes;
mod goals;
mod health;
mod history;
mod lending;
mod person;
mod previews;
mod products;
mod recipes;
mod recommendations;
mod recurring;
mod screen;
mod screen_edits;
mod transaction_changes;
mod transactions;
mod vocabulary;
mod writes;

use crate::catalog::Tool;

pub(crate) fn registry() -> Vec<Tool> {
    vec![
        Tool::reading::<accounts::GetAccounts>(),
        Tool::reading::<accounts::GetAccountBalance>(),
        Tool::reading::<transactions::GetTransactions>(),
        Tool::reading::<breakdown::GetTransactionSummary>(),
        Tool::reading::<flows::GetIncome>(),
        Tool::reading::<flows::GetExpenses>(),
        Tool::reading::<recurring::GetRecurringPayments>(),
        Tool::reading::<cash_flow::CalculateCashFlow>(),
        Tool::reading::<cash_flow::CalculateSavingsRate>(),
        Tool::reading::<breakdown::CalculateSpendingByCategory>(),
        Tool::reading::<emergency_fund::CalculateEmergencyFund>(),
        Tool::reading::<health::CalculateFinancialHealth>(),
        Tool::reading::<comparison::ComparePeriods>(),
        Tool::reading::<economy::GetInflation>(),
        Tool::reading::<economy::GetInterestRates>(),
        Tool::reading::<economy::GetExchangeRate>(),
        Tool::reading::<economy::GetEconomicIndicator>(),
        Tool::reading::<products::GetSavingsProducts>(),
        Tool::reading::<products::GetCreditProducts>(),
        Tool::reading::<products::GetInvestmentProducts>(),
        Tool::reading::<products::CompareProducts>(),
        Tool::action::<goal_changes::CreateFinancialGoal>(),
        Tool::action::<goal_changes::UpdateFinancialGoal>(),
        Tool::reading::<goals::CalculateGoalProjection>(),
        Tool::reading::<goals::SimulateSavingsScenario>(),
        Tool::reading::<goals::ListGoals>(),
        Tool::action::<recipes::ListComponents>(),
        Tool::action::<recipes::RecommendComponents>(),
        Tool::action::<screen::ComposeDashboard>(),
        Tool::action::<screen::GetCurrentDashboard>(),
        Tool::action::<screen_edits::RemoveComponent>(),
        Tool::action::<screen_edits::MoveComponent>(),
        Tool::action::<screen_edits::ConfigureComponent>(),
        Tool::reading::<person::GetUserProfile>(),
        Tool::action::<vocabulary::GetUserFinancialContext>(),
        Tool::action::<person::GetUserPreferences>(),
        Tool::action::<person::SetUserPreference>(),
        Tool::action::<screen_edits::SwitchFinancialContext>(),
        Tool::reading::<debts::ListLoans>(),
        Tool::reading::<debts::GetAmortizationSchedule>(),
        Tool::reading::<debts::SimulatePrepayment>(),
        Tool::reading::<debts::PlanDebtPayoff>(),
        Tool::reading::<recommendations::GetRecommendations>(),
        Tool::action::<vocabulary::ListCategories>(),
        Tool::reading::<budgets::GetBudgets>(),
        Tool::action::<budgets::SetBudget>(),
        Tool::reading::<forecast::ForecastCashFlow>(),
        Tool::action::<transaction_changes::SetTransactionCategory>(),
        Tool::action::<transaction_changes::SetTransactionNote>(),
        Tool::action::<previews::PreviewRecategorize>(),
        Tool::action::<previews::PreviewCategoryRule>(),
        Tool::action::<previews::PreviewUndo>(),
        Tool::reading::<change_view::GetChange>(),
        Tool::action::<history::ListChanges>(),
        Tool::action::<lending::IniciarSolicitudPrestamo>(),
        Tool::reading::<lending::ConsultarSolicitud>(),
        Tool::action::<lending::CargarSolicitud>(),
        Tool::action::<lending::CalcularPlanes>(),
        Tool::action::<lending::ElegirPlan>(),
        Tool::action::<lending::AceptarTerminos>(),
        Tool::action::<lending::SolicitarNuevaClave>(),
        Tool::action::<lending::AutorizarConClave>(),
        Tool::action::<lending::CapturarCuentaDestino>(),
        Tool::action::<previews::ConfirmChange>(),
        Tool::action::<previews::UndoChange>(),
        Tool::action::<screen::GetDashboardView>(),
        Tool::action::<screen::ExplainFigure>(),
        Tool::action::<screen::ExportComponent>(),
        Tool::action::<screen::PreviewDashboard>(),
        Tool::action::<screen_edits::RestoreDashboard>(),
        Tool::action::<screen_edits::TranslateDashboard>(),
    ]
}
