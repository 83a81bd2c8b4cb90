//! The offline planner's questions about loans.

use lienzo_agent::Agent;
use lienzo_shared::{
    Money, api::conversation::AccessLevel, domain::books::ProfileId, finance::loan_application::Stage,
    screen::cards::Body,
};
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
        (
            "¿Y si abono 5 mil al crédito de equipo?",
            (
                "simulate_prepayment",
                json!({ "amount": "5000.00", "mode": "reduce_term", "loanId": "loan_equipo" }),
            ),
        ),
        ("How much do I owe on my student loan?", ("list_loans", json!({ "loanId": "loan_tec" }))),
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

#[tokio::test]
async fn asking_for_a_loan_opens_an_application_and_nothing_else_does() {
    let world = World::new().await;
    let of = |pesos| Some(Stage::Amount(Some(Money::from_units(pesos))));
    let empty = Some(Stage::Amount(None));
    let mut wrong = Vec::new();
    for (question, expected) in [
        ("quiero un préstamo de 3500", of(3_500)),
        ("Necesito un crédito personal de 12 mil pesos para una laptop", of(12_000)),
        ("¿Me prestas $2,000?", of(2_000)),
        ("Me gustaría solicitar un préstamo", empty.clone()),
        ("quiero sacar un prestamo para el negocio", empty.clone()),
        ("I'd like to borrow 7,500", of(7_500)),
        ("Can I apply for a loan?", empty),
        ("I need a 4k loan", of(4_000)),
        ("¿En qué va mi solicitud?", of(4_000)),
        ("Open my loan application", of(4_000)),
        ("¿Cuánto he pagado del préstamo?", None),
        ("Quiero abonar 3500 a mi préstamo", None),
        ("Quiero saber cuánto debo del préstamo", None),
        ("Quiero ver mi préstamo", None),
        ("Quiero liquidar mi préstamo", None),
        ("I want to cancel my loan", None),
        ("Necesito renegociar el crédito", None),
        ("No quiero un préstamo", None),
        ("¿Qué crédito me conviene?", None),
        ("Quiero una tarjeta de crédito", None),
        ("I want to pay off my loan", None),
    ] {
        let mut chat = world.chat(&ProfileId::demo(), Agent::offline(), AccessLevel::None).await;
        let answer = chat.ask(question).await;
        let stage = chat.screen().await.components.into_iter().find_map(|card| match card.props.body {
            Body::Application(application) => Some(application.stage),
            _ => None,
        });
        if stage != expected {
            wrong.push(format!("{question}: {stage:?} {:?}", answer.reply));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
