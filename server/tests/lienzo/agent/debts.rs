//! The offline planner's questions about loans.

use lienzo_agent::Agent;
use lienzo_shared::{books::ProfileId, conversation::AccessLevel};
use serde_json::json;

use super::World;

#[tokio::test]
async fn each_question_reaches_its_tool_with_its_particulars() {
    let world = World::new().await;
    let prepay = |amount, mode| ("simulate_prepayment", json!({ "amount": amount, "mode": mode }));
    let table = |id| ("get_amortization_schedule", json!({ "loanId": id }));
    let payoff = |budget| ("plan_debt_payoff", json!({ "monthlyBudget": budget }));
    let mut wrong = Vec::new();
    for (question, expected) in [
        ("Tengo 20 mil extra, ¿qué deuda me conviene abonar?", prepay("20000.00", "reduce_term")),
        ("I have 7,500 extra. Which loan should I pay off first?", prepay("7500.00", "reduce_term")),
        ("¿Y si abono 500 por quincena a mis deudas?", prepay("1000.00", "extra_monthly")),
        ("Quiero abonar 9 mil para reducir mi mensualidad", prepay("9000.00", "reduce_payment")),
        ("¿Cuánto debo?", ("list_loans", json!({}))),
        ("What does the business owe?", ("list_loans", json!({ "context": "business" }))),
        ("Tabla de amortización del crédito de equipo", table("loan_equipo")),
        ("Show the amortization schedule for Crédito educativo", table("loan_tec")),
        ("Quiero salir de deudas con 15 mil al mes", payoff("15000.00")),
        ("Make me a payoff plan for 11,000 a month", payoff("11000.00")),
    ] {
        let mut chat = world.chat(&ProfileId::demo(), Agent::offline(), AccessLevel::None).await;
        let answer = chat.ask(question).await;
        let source = chat.screen().await.components.into_iter().next().and_then(|card| card.source);
        if source.as_ref().map(|it| (it.tool.as_str(), json!(it.args))) != Some(expected) {
            wrong.push(format!("{question}: {source:?} {answer:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
