//! The loan application: its order, its evaluation, its PIN, and what a model can learn of it.

use lienzo_ledger::Actor;
use lienzo_mcp::Role;
use lienzo_shared::{
    Lang,
    api::{bookkeeping::Edit, conversation::AccessLevel},
    domain::{books::ProfileId, records::ProfileTerms},
    finance::loan_application::Pin,
    limits,
};
use serde_json::{Value, json};

use crate::harness::{Client, World, each_month, feed, money};

const CLABE: &str = "012580001234567897";
const PIN: &str = "804617";

/// Own books that leave this much free each month.
async fn books(free: i64) -> World {
    let rent = format!("{}", free - 9_000);
    let entries = each_month(&[("03", "Renta", &rent, "housing"), ("15", "Talleres", "9000", "salary")]);
    World::with(vec![feed(&format!("Nómina {CLABE}"), ("2026-09-01", "2026-11-30"), Some("500"), entries)])
        .await
}

async fn edit(world: &World, edit: Edit) -> lienzo_ledger::Result<()> {
    let mut change = world.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await?;
    change.apply(edit).await?;
    change.commit().await
}

async fn set_pin(world: &World) {
    edit(world, Edit::SetPin(Pin(PIN.into()))).await.unwrap();
}

impl Client {
    async fn step(&self, tool: &str, args: Value) -> Value {
        self.call(tool, args).await["application"].take()
    }

    /// Starts an application and gives its evaluation.
    async fn evaluate(&self, amount: i64, months: u32) -> Value {
        self.call("iniciar_solicitud_prestamo", json!({})).await;
        self.step("calcular_planes", json!({ "amount": amount, "paymentDay": 15 })).await;
        self.step("elegir_plan", json!({ "months": months })).await["stage"]["evaluation"][1].take()
    }

    async fn reach_keypad(&self) -> Value {
        self.evaluate(3_500, 12).await;
        self.step("aceptar_terminos", json!({})).await["keypad"].take()
    }

    async fn enter(&self, pin: &str) -> Value {
        self.step("autorizar_con_clave", json!({ "pin": pin })).await
    }

    async fn finish(&self) -> Value {
        let account = self.step("cargar_solicitud", json!({})).await["accounts"][0][0].take();
        self.call("capturar_cuenta_destino", json!({ "accountId": account, "repayment": "transfer" })).await
    }

    /// A whole application on the demo.
    pub async fn borrow(&self) -> Value {
        self.reach_keypad().await;
        self.enter("1234").await;
        self.finish().await
    }
}

#[tokio::test]
async fn the_demo_borrows_once_however_often_it_finishes() {
    let world = World::new().await;
    let demo = world.demo().await;
    let before = demo.call("get_accounts", json!({})).await;
    let free = demo.evaluate(3_500, 12).await["freeCash"].take();
    let first = demo.borrow().await;
    assert_eq!(
        first["tell"]["message"],
        "I finished my application for a simulated loan: $3,500.00 in 12 payments of $320.88, CAT 19.56%, \
         operation SIM-000001, due on day 15 of each month."
    );
    assert_eq!(first["application"]["stage"]["receipt"][1]["firstPayment"], "2027-01-15");

    let again = json!({ "accountId": before["accounts"][1]["id"], "repayment": "cash" });
    let second = demo.call("capturar_cuenta_destino", again).await;
    assert_eq!((&second["application"], second.get("tell")), (&first["application"], None));
    let loans = demo.call("list_loans", json!({})).await;
    let new = &loans["loans"][2];
    assert_eq!(
        json!([loans["count"], new["name"], new["balance"], new["payment"], new["months"]]),
        json!([3, "Simulated loan SIM-000001", "3500.00", "320.88", 12])
    );
    assert_eq!(demo.call("get_accounts", json!({})).await, before, "no money moves");

    let left = demo.evaluate(3_500, 12).await["freeCash"].take();
    assert_eq!((money(&free) - money(&left)).to_string(), "320.88");
    world.ledger.reset_demo(&ProfileId::demo()).await.unwrap();
    assert_eq!(demo.call("consultar_solicitud", json!({})).await["status"], "no_application");
}

#[tokio::test]
async fn each_step_is_refused_out_of_its_order_and_changes_nothing() {
    let world = World::new().await;
    let demo = world.demo().await;
    let account = demo.call("get_accounts", json!({})).await["accounts"][0]["id"].take();
    // Each step, with the screens that it may be taken from.
    let steps = [
        ("calcular_planes", json!({ "amount": "3,500", "paymentDay": "15" }), 0..=2),
        ("elegir_plan", json!({ "months": 12 }), 1..=2),
        ("aceptar_terminos", json!({}), 2..=3),
        ("autorizar_con_clave", json!({ "pin": "1234" }), 3..=3),
        ("capturar_cuenta_destino", json!({ "accountId": account, "repayment": "cash" }), 4..=5),
        ("solicitar_nueva_clave", json!({}), 3..=3),
    ];
    assert!(demo.refused("elegir_plan", json!({ "months": 12 })).await.contains("no loan application"));
    demo.call("iniciar_solicitud_prestamo", json!({})).await;
    for screen in 0..=5 {
        let before = demo.step("cargar_solicitud", json!({})).await;
        for (tool, args, _) in steps.iter().filter(|(.., from)| !from.contains(&screen)) {
            demo.refused(tool, args.clone()).await;
        }
        assert_eq!(demo.step("cargar_solicitud", json!({})).await, before);
        if screen < 5 {
            demo.call(steps[screen].0, steps[screen].1.clone()).await;
        }
    }
    assert_eq!(demo.call("consultar_solicitud", json!({})).await["state"], "finished");
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let world = World::new().await;
    let demo = world.demo().await;
    let theirs = world.me().await.call("iniciar_solicitud_prestamo", json!({})).await["applicationId"].take();
    demo.evaluate(3_500, 12).await;
    let request =
        |amount: Value, day: Value| ("calcular_planes", json!({ "amount": amount, "paymentDay": day }));
    for ((tool, args), cause) in [
        (request(json!("mucho"), json!(1)), "Write the amount as"),
        (request(json!(499.99), json!(1)), "between $500.00 and"),
        (request(json!(-3500), json!(1)), "between $500.00 and"),
        (request(json!(100_000_001), json!(1)), "and $100,000,000.00"),
        (request(json!(3500), json!(0)), "between 1 and 28"),
        (request(json!(3500), json!("lunes")), "between 1 and 28"),
        (("elegir_plan", json!({ "months": 18 })), "12, 24 and 36 months"),
        (("cargar_solicitud", json!({ "applicationId": theirs })), "there is no loan application"),
        (("consultar_solicitud", json!({ "applicationId": theirs })), "there is no loan application"),
    ] {
        let reason = demo.refused(tool, args).await;
        assert!(reason.contains(cause), "{reason}");
    }
    demo.call("aceptar_terminos", json!({})).await;
    for pin in [json!("123"), json!("1234567"), json!("12 34"), json!("١٢٣٤"), json!(1234)] {
        assert!(!demo.refused("autorizar_con_clave", json!({ "pin": pin })).await.contains("123"));
    }
    assert_eq!(demo.step("cargar_solicitud", json!({})).await["keypad"]["triesLeft"], 3);
    demo.enter("1234").await;
    let accounts = demo.call("get_accounts", json!({})).await["accounts"].take();
    let card = accounts.as_array().unwrap().iter().find(|account| account["type"] == "credit_card").unwrap();
    let to_card = json!({ "accountId": card["id"], "repayment": "cash" });
    assert!(demo.refused("capturar_cuenta_destino", to_card).await.contains("checking or savings"));
}

#[tokio::test]
async fn the_evaluation_declines_with_a_reason_and_an_amount_that_fits() {
    let world = books(600).await;
    let me = world.me().await;
    assert_eq!(
        me.evaluate(3_500, 12).await,
        json!({ "freeCash": "600.00", "isPartial": false, "largestPayment": "300.00", "decline": "payment_too_high", "fits": "3200.00" })
    );
    assert!(me.refused("aceptar_terminos", json!({})).await.contains("not approved"));
    assert_eq!(me.evaluate(3_300, 12).await["decline"], "payment_too_high");
    for (amount, months) in [(3_200, 12), (3_500, 24)] {
        assert_eq!(me.evaluate(amount, months).await["decline"], Value::Null);
    }
    for (world, reason) in [
        (books(80).await, "payment_too_high"),
        (books(-100).await, "no_free_cash"),
        (World::new().await, "no_history"),
    ] {
        let evaluation = world.me().await.evaluate(3_500, 12).await;
        assert_eq!(json!([evaluation["decline"], evaluation["fits"]]), json!([reason, null]));
    }
}

#[tokio::test]
async fn the_countdown_and_the_lock_hold_and_only_time_lifts_the_lock() {
    let world = World::new().await;
    let demo = world.demo().await;
    let right = json!({ "pin": "1234" });
    assert_eq!(demo.reach_keypad().await["secondsLeft"], 120);
    world.wait(119);
    assert_eq!(demo.step("aceptar_terminos", json!({})).await["keypad"]["secondsLeft"], 1);
    assert_eq!(demo.enter("0000").await["keypad"]["triesLeft"], 2);
    world.wait(1);
    assert!(demo.refused("autorizar_con_clave", right.clone()).await.contains("ran out"));
    let renewed = demo.step("solicitar_nueva_clave", json!({})).await["keypad"].take();
    assert_eq!(json!([renewed["secondsLeft"], renewed["triesLeft"]]), json!([120, 2]));
    demo.enter("0001").await;

    assert_eq!(demo.reach_keypad().await["triesLeft"], 1);
    assert_eq!(demo.enter("0002").await["keypad"]["lockedMinutes"], 15);
    assert_eq!(demo.reach_keypad().await["lockedMinutes"], 15);
    assert!(demo.refused("autorizar_con_clave", right).await.contains("locked"));
    world.wait(i64::from(limits::PIN_LOCK_SECONDS) - 1);
    assert!(demo.refused("solicitar_nueva_clave", json!({})).await.contains("1 more min"));
    world.wait(1);
    demo.call("solicitar_nueva_clave", json!({})).await;

    demo.enter("0003").await;
    demo.enter("0004").await;
    assert!(demo.enter("1234").await["stage"].get("account").is_some(), "the last try still counts");
    assert_eq!(demo.reach_keypad().await["triesLeft"], 3);
}

#[tokio::test]
async fn own_books_have_their_own_pin_currency_and_words_and_are_not_touched() {
    let world = World::new().await;
    let peru = ProfileTerms {
        name: "Ana".into(),
        lang: None,
        region: "PE".into(),
        currency: "PEN".parse().unwrap(),
        school: String::new(),
        business_name: String::new(),
        preferences: Default::default(),
    };
    edit(&world, Edit::UpdateProfile(peru.clone())).await.unwrap();
    let mut statement = feed(
        "Sueldo",
        ("2026-09-01", "2026-11-30"),
        None,
        each_month(&[("15", "Talleres", "9000", "salary")]),
    );
    statement.account.currency = peru.currency;
    world.add(vec![statement]).await;
    let me = world.me().await;
    assert_eq!(me.reach_keypad().await["hasPin"], false);
    assert!(me.refused("autorizar_con_clave", json!({ "pin": "1234" })).await.contains("no PIN yet"));
    assert!(edit(&world, Edit::SetPin(Pin("12".into()))).await.is_err());

    set_pin(&world).await;
    for wrong in ["1234", "80461", "0000"] {
        assert!(me.enter(wrong).await["stage"].get("pin").is_some());
    }
    assert!(me.refused("autorizar_con_clave", json!({ "pin": PIN })).await.contains("locked"));
    set_pin(&world).await;
    let history = me.call("list_changes", json!({})).await;
    me.enter(PIN).await;
    let message = me.finish().await["tell"]["message"].to_string();
    assert!(message.contains("S/\u{a0}320.88, TCEA 19.56%"), "{message}");
    assert_eq!(me.call("list_loans", json!({})).await["count"], 0);
    assert_eq!(me.call("list_changes", json!({})).await, history);
}

/// All that a model can read that an application might touch.
async fn seen_by(model: &Client) -> Value {
    let mut seen = Vec::new();
    for tool in ["consultar_solicitud", "get_current_dashboard", "list_changes", "get_user_financial_context"]
    {
        let result = model.0.peer().call_tool(rmcp::model::CallToolRequestParams::new(tool)).await.unwrap();
        assert_ne!(result.is_error, Some(true), "{tool}");
        seen.push(result);
    }
    json!(seen)
}

#[tokio::test]
async fn nothing_that_a_model_can_read_changes_between_the_approval_and_the_receipt() {
    let world = books(4_321).await;
    set_pin(&world).await;
    let me = world.me().await;
    for role in [Role::Model, Role::Host] {
        for &level in AccessLevel::ALL {
            let model = world.client("me", role(level)).await;
            me.evaluate(3_500, 12).await;
            let card = json!({ "id": "loan", "type": "loan_application", "tool": "consultar_solicitud" });
            model.compose(json!({ "narrative": "{loan.summary}", "components": [card] })).await;
            let approved = seen_by(&model).await;
            for (tool, args) in [
                ("aceptar_terminos", json!({})),
                ("autorizar_con_clave", json!({ "pin": "999111" })),
                ("solicitar_nueva_clave", json!({})),
                ("autorizar_con_clave", json!({ "pin": PIN })),
            ] {
                assert_eq!(me.call(tool, args).await.get("tell"), None, "{tool}");
                assert_eq!(seen_by(&model).await, approved, "{tool} at {level}");
            }
            let receipt = me.finish().await.to_string();
            assert!(receipt.contains("Nómina ••••7897") && !receipt.contains(CLABE));

            let [status, screen, ..] = &seen_by(&model).await.as_array().unwrap().clone()[..] else {
                panic!()
            };
            let all = json!([approved[0], approved[1], status, screen]).to_string();
            assert!(all.contains("approved") && all.contains("finished"));
            assert_eq!(all.contains("320.88"), level != AccessLevel::None);
            for secret in
                [PIN, "999111", "7897", "Nómina", "acc_", "transfer", "4321", "4,321", "174.73", "tries"]
            {
                assert!(!all.contains(secret), "{secret} at {level}: {all}");
            }
        }
    }
}

#[tokio::test]
async fn a_loan_whose_instalment_was_rounded_down_still_ends_with_its_term() {
    let world = World::new().await;
    let demo = world.demo().await;
    for (place, months) in [(2, 24), (3, 36)] {
        demo.evaluate(3_500, months).await;
        demo.step("aceptar_terminos", json!({})).await;
        demo.enter("1234").await;
        demo.finish().await;
        assert_eq!(demo.call("list_loans", json!({})).await["loans"][place]["months"], months);
    }
}
