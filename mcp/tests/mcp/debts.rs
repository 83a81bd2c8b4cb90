//! Loans, their schedules, prepayments and payoff plans.

use lienzo_shared::Money;
use serde_json::{Value, json};

use crate::harness::{World, card, each, money};

fn loans() -> Value {
    json!([
        { "name": "Stuck", "balance": 100_000, "annualRatePct": 24, "payment": 2_000 },
        { "name": "Car", "balance": 60_000, "annualRatePct": "14", "payment": 3_500 },
        { "name": "House", "balance": 850_000, "annualRatePct": 10.5, "payment": 9_400, "prepaymentFeePct": 1 },
    ])
}

#[tokio::test]
async fn given_loans_are_ranked_and_one_that_fails_does_not_stop_the_rest() {
    let world = World::new().await;
    let client = world.me().await;
    let args = json!({ "amount": 1_000, "mode": "extra_monthly", "loans": loans() });
    let result = client.call("simulate_prepayment", args).await;
    let [house, car, stuck] = [0, 1, 2].map(|index| &result["results"][index]);
    assert_eq!(house["before"], json!({ "months": 180, "interest": "840216.41", "payment": "9400.00" }));
    assert_eq!(house["after"], json!({ "months": 145, "interest": "649101.25", "payment": "9400.00" }));
    assert_eq!([&house["fee"], &house["netSaving"], &car["netSaving"]], ["1440.00", "189675.16", "1735.26"]);
    assert_eq!([&car["yearlyReturnPct"], &result["cetesReturn"]], ["14.93", "9.38"]);
    assert!(stuck["error"].as_str().unwrap().contains("does not cover") && stuck["netSaving"].is_null());
    assert_eq!(client.call("list_loans", json!({})).await["status"], "no_debt");
}

#[tokio::test]
async fn the_schedule_repays_the_balance_and_follows_its_tranches() {
    let world = World::new().await;
    let client = world.demo().await;
    assert_eq!(client.call("list_loans", json!({})).await["total"], "126600.00");
    assert_eq!(
        client.call("list_loans", json!({ "context": "business" })).await["loans"][0]["id"],
        "loan_equipo"
    );

    let fixed = client.call("get_amortization_schedule", json!({ "loanId": "loan_equipo" })).await;
    let sum = |key: &str| fixed["rows"].as_array().unwrap().iter().map(|row| money(&row[key])).sum::<Money>();
    assert_eq!([sum("principal"), sum("interest")], [Money::from_units(58_200), money(&fixed["interest"])]);

    let args = json!({ "loanId": "loan_equipo", "tranches": [{ "fromMonth": 4, "annualRatePct": 25 }] });
    let varying = client.call("get_amortization_schedule", args).await;
    assert_eq!(varying["rows"][2], fixed["rows"][2]);
    assert!(money(&varying["rows"][3]["interest"]) > money(&fixed["rows"][3]["interest"]));
}

#[tokio::test]
async fn a_payoff_plan_compares_both_orders() {
    let world = World::new().await;
    let client = world.demo().await;
    let plan = client.call("plan_debt_payoff", json!({ "monthlyBudget": 12_000 })).await;
    assert_eq!([0, 1].map(|at| &plan["strategies"][at]["strategy"]), ["highest_rate", "smallest_balance"]);
    assert_eq!(plan["strategies"][0]["order"][0]["name"], "Crédito de equipo");
    assert!(plan["months"].as_i64() < client.call("plan_debt_payoff", json!({})).await["months"].as_i64());
    assert_eq!(client.call("plan_debt_payoff", json!({ "monthlyBudget": 100 })).await["status"], "unpayable");
}

#[tokio::test]
async fn the_saving_opens_into_its_arithmetic_and_the_table_is_exported_whole() {
    let world = World::new().await;
    let client = world.demo().await;
    let cards = json!([
        { "id": "best", "type": "prepayment_simulator", "tool": "simulate_prepayment", "args": { "amount": 20_000 } },
        { "id": "table", "type": "amortization_schedule", "tool": "get_amortization_schedule" },
    ]);
    let screen = client.compose(json!({ "components": cards })).await;
    let opened = client.call("explain_figure", json!({ "figure": "best.netSaving" })).await;
    let [before, after, fee] = [0, 1, 2].map(|at| money(&opened["terms"][at]["figure"]["value"]));
    assert_eq!(before - after - fee, money(&opened["figure"]["value"]));
    let exported = client.call("export_component", json!({ "componentId": "table" })).await;
    assert_eq!(exported["schedule"]["rows"], card(&screen, "table")["props"]["rows"]);
    assert_eq!(exported["schedule"]["rows"].as_array().unwrap().last().unwrap()["balance"], "0.00");
}

#[tokio::test]
async fn bad_terms_are_refused_and_extreme_ones_do_no_harm() {
    let world = World::new().await;
    let client = world.demo().await;
    let tranche = |month: u32| json!({ "fromMonth": month, "annualRatePct": 9 });
    for (args, expected) in [
        (json!({ "rateRisePct": -1 }), "rateRisePct: takes a percentage"),
        (json!({ "rateRisePct": 1e40 }), "rateRisePct: takes a percentage"),
        (
            json!({ "loans": [{ "name": "A", "balance": 1, "payment": 1 }] }),
            "loans[0].annualRatePct: is required",
        ),
        (json!({ "loanId": "loan_x" }), "loan_tec"),
        (json!({ "tranches": [tranche(5), tranche(5)] }), "later than the one before"),
    ] {
        let reason = client.refused("simulate_prepayment", args).await;
        assert!(reason.contains(expected), "{reason}");
    }
    let most = "99999999999.99";
    let loans = json!([
        { "name": "Huge", "balance": most, "annualRatePct": 1000, "payment": most, "prepaymentFeePct": 1000 },
        { "name": "Paid", "balance": 0, "annualRatePct": 0, "payment": 0 },
    ]);
    for (mode, amount) in [("reduce_term", most), ("reduce_payment", "0.01"), ("extra_monthly", "0")] {
        let result = client
            .call("simulate_prepayment", json!({ "amount": amount, "mode": mode, "loans": loans }))
            .await;
        assert!(result["results"][1]["netSaving"].is_string(), "{result}");
    }
}

#[tokio::test]
async fn the_best_loan_is_the_start_of_the_cheapest_whole_plan_and_the_results_keep_their_order() {
    let world = World::new().await;
    let client = world.me().await;
    let tried = async |card_payment: i64| {
        let loans = json!([
            { "name": "Car", "balance": 150_000, "annualRatePct": 13.5, "payment": 4_500, "prepaymentFeePct": 2 },
            { "name": "Card", "balance": 35_000, "annualRatePct": 42, "payment": card_payment, "vatPct": 16 },
        ]);
        let result = client
            .call("simulate_prepayment", json!({ "amount": 1_000, "mode": "extra_monthly", "loans": loans }))
            .await;
        assert_eq!(
            (each(&result["results"], "name"), &result["best"]),
            (json!(["Car", "Card"]), &json!("Card"))
        );
        result
    };
    let result = tried(2_500).await;
    assert_eq!(
        [&result["netSaving"], &result["planCost"]],
        [&result["results"][1]["netSaving"], &result["results"][1]["planCost"]]
    );
    assert!(money(&result["results"][0]["planCost"]) - money(&result["planCost"]) > Money::from_units(5_900));
    let result = tried(1_400).await;
    assert_eq!([&result["leastPayment"], &result["results"][1]["leastPayment"]], ["1421.01", "1421.01"]);
}
