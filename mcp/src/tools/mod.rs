//! The closed catalog. A tool is one type, which holds its arguments, and one line here.

mod debts;
mod loan_application;
mod market;
mod person;
mod planning;
mod query;
mod screen;
mod writes;

use crate::catalog::Tool;

pub(crate) fn registry() -> Vec<Tool> {
    vec![
        Tool::reading::<query::accounts::GetAccounts>(),
        Tool::reading::<query::accounts::GetAccountBalance>(),
        Tool::reading::<query::transactions::GetTransactions>(),
        Tool::reading::<query::breakdown::GetTransactionSummary>(),
        Tool::reading::<query::flows::GetIncome>(),
        Tool::reading::<query::flows::GetExpenses>(),
        Tool::reading::<query::recurring::GetRecurringPayments>(),
        Tool::reading::<query::cash_flow::CalculateCashFlow>(),
        Tool::reading::<query::cash_flow::CalculateSavingsRate>(),
        Tool::reading::<query::breakdown::CalculateSpendingByCategory>(),
        Tool::reading::<planning::emergency_fund::CalculateEmergencyFund>(),
        Tool::reading::<planning::health::CalculateFinancialHealth>(),
        Tool::reading::<query::comparison::ComparePeriods>(),
        Tool::reading::<market::economy::GetInflation>(),
        Tool::reading::<market::economy::GetInterestRates>(),
        Tool::reading::<market::economy::GetExchangeRate>(),
        Tool::reading::<market::economy::GetEconomicIndicator>(),
        Tool::reading::<market::products::GetSavingsProducts>(),
        Tool::reading::<market::products::GetCreditProducts>(),
        Tool::reading::<market::products::GetInvestmentProducts>(),
        Tool::reading::<market::products::CompareProducts>(),
        Tool::action::<writes::goals::CreateFinancialGoal>(),
        Tool::action::<writes::goals::UpdateFinancialGoal>(),
        Tool::reading::<planning::goals::CalculateGoalProjection>(),
        Tool::reading::<planning::goals::SimulateSavingsScenario>(),
        Tool::reading::<planning::goals::ListGoals>(),
        Tool::action::<screen::recipes::ListComponents>(),
        Tool::action::<screen::recipes::RecommendComponents>(),
        Tool::action::<screen::compose::ComposeDashboard>(),
        Tool::action::<screen::compose::GetCurrentDashboard>(),
        Tool::action::<screen::edits::RemoveComponent>(),
        Tool::action::<screen::edits::MoveComponent>(),
        Tool::action::<screen::edits::ConfigureComponent>(),
        Tool::reading::<person::profile::GetUserProfile>(),
        Tool::action::<person::vocabulary::GetUserFinancialContext>(),
        Tool::action::<person::profile::GetUserPreferences>(),
        Tool::action::<person::profile::SetUserPreference>(),
        Tool::action::<screen::edits::SwitchFinancialContext>(),
        Tool::reading::<debts::ListLoans>(),
        Tool::reading::<debts::GetAmortizationSchedule>(),
        Tool::reading::<debts::SimulatePrepayment>(),
        Tool::reading::<debts::PlanDebtPayoff>(),
        Tool::reading::<planning::recommendations::GetRecommendations>(),
        Tool::action::<person::vocabulary::ListCategories>(),
        Tool::reading::<planning::budgets::GetBudgets>(),
        Tool::action::<writes::budgets::SetBudget>(),
        Tool::reading::<planning::forecast::ForecastCashFlow>(),
        Tool::action::<writes::transactions::SetTransactionCategory>(),
        Tool::action::<writes::transactions::SetTransactionNote>(),
        Tool::action::<writes::previews::PreviewRecategorize>(),
        Tool::action::<writes::previews::PreviewCategoryRule>(),
        Tool::action::<writes::previews::PreviewUndo>(),
        Tool::reading::<writes::one_change::GetChange>(),
        Tool::action::<writes::history::ListChanges>(),
        Tool::action::<loan_application::IniciarSolicitudPrestamo>(),
        Tool::reading::<loan_application::ConsultarSolicitud>(),
        Tool::action::<loan_application::CargarSolicitud>(),
        Tool::action::<loan_application::CalcularPlanes>(),
        Tool::action::<loan_application::ElegirPlan>(),
        Tool::action::<loan_application::AceptarTerminos>(),
        Tool::action::<loan_application::SolicitarNuevaClave>(),
        Tool::action::<loan_application::AutorizarConClave>(),
        Tool::action::<loan_application::CapturarCuentaDestino>(),
        Tool::action::<writes::previews::ConfirmChange>(),
        Tool::action::<writes::previews::UndoChange>(),
        Tool::action::<screen::compose::GetDashboardView>(),
        Tool::action::<screen::compose::ExplainFigure>(),
        Tool::action::<screen::compose::ExportComponent>(),
        Tool::action::<screen::compose::PreviewDashboard>(),
        Tool::action::<screen::edits::RestoreDashboard>(),
        Tool::action::<screen::edits::TranslateDashboard>(),
    ]
}
