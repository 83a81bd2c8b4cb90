//! Accounts and their balances.

use lienzo_analysis::holdings::{Holding, Holdings};
use lienzo_ledger::query::balances::CardBill;
use lienzo_shared::{
    domain::{
        books::{AccountType, ContextView},
        calendar::day_label,
    },
    messages,
    screen::{
        cards::{AccountBalance, Balances, Body, EmptyReason, Shape},
        dashboard::Provenance,
    },
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::Name,
    failure::Result,
    measures::{amount, balances::BalanceFigures},
    report::{Basis, Extra, Record, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Tus cuentas", "Your accounts";
    net: "Saldo total", "Total balance";
    invested: "Invertido", "Invested";
    debt: "Deuda", "Debt";
    none: "Aún no hay cuentas aquí. Importa un estado de cuenta para empezar.",
        "There are no accounts here yet. Import a statement to begin.";
    all_unknown: "Aún no se conoce el saldo de tus cuentas. Captúralo en Cuentas.",
        "The balances of your accounts are not known yet. Enter them under Accounts.";
    you_have: "Tus cuentas suman {total}.", "Your accounts add up to {total}.";
    you_have_and_owe: "Tus cuentas suman {total}, ya descontada una deuda de {owed}.",
        "Your accounts add up to {total}, after {owed} of debt.";
    one_holds: "{name} tiene {balance}.", "{name} holds {balance}.";
    one_owes: "Debes {owed} en {name}.", "You owe {owed} on {name}.";
    to_pay: "Pago para no generar intereses", "Payment to owe no interest";
    from_statement: "Viene del último estado de cuenta.", "From the latest statement.";
    asks_for: "El estado de cuenta de {name} con corte al {cutOff} pide {toPay} para no generar intereses{due}.",
        "The statement of {name} that closed on {cutOff} asks for {toPay} to owe no interest{due}.";
    due_by(day): ", a más tardar el {day}", ", by {day}";
    no_bill: "No tengo un estado de cuenta de {name} que diga cuánto pagar ni cuándo.",
        "I have no statement of {name} that says how much to pay, or when.";
    one_unknown: "Aún no se conoce el saldo de {name}. Captúralo en Cuentas.",
        "The balance of {name} is not known yet. Enter it under Accounts.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetAccounts {
    context: Option<ContextView>,
}

impl Reading for GetAccounts {
    const SPEC: &'static Spec = &Spec {
        name: "get_accounts",
        description: "A context's accounts with today's balances, and their total, liquid money and debt (negative). \
            An account whose balance nobody has stated has none.",
        provenance: Provenance::Real,
        figures: &["total", "liquid", "debt"],
        words: &["context"],
        extras: &[("accounts", "array")],
        shapes: &[Shape::Balances],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, view) = (reader.lang, reader.view(self.context));
        let mut report = reader.report_on(view, title(lang));
        let holdings = BalanceFigures::of(reader, &mut report, view).await?;
        let total = holdings.total(&mut report, "total", net(lang), |_| true);
        let liquid = holdings.liquid(&mut report, "liquid");
        let investments =
            holdings.total(&mut report, "invested", invested(lang), |kind| kind == AccountType::Investment);
        let owed = holdings.total(&mut report, "debt", debt(lang), AccountType::is_debt);
        report.size_of("owed", &owed);
        let template = match total.value {
            None => all_unknown(lang),
            Some(_) if amount(&owed).is_negative() => you_have_and_owe(lang),
            Some(_) => you_have(lang),
        };
        report.say("summary", template);
        report.details =
            [liquid, investments, owed].into_iter().filter(|part| amount(part).minor() != 0).collect();
        list(&mut report, &holdings, total);
        Ok(if holdings.accounts.is_empty() {
            report.emptied(EmptyReason::NoData, none(lang))
        } else {
            report
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetAccountBalance {
    account_id: Name,
}

impl Reading for GetAccountBalance {
    const SPEC: &'static Spec = &Spec {
        name: "get_account_balance",
        description: "One account's balance today, in its own currency. What is owed on a card is negative, and \
            `bill` says what its last statement asks for.",
        provenance: Provenance::Real,
        figures: &["balance"],
        words: &["name", "context", "bill"],
        extras: &[("accounts", "array")],
        shapes: &[Shape::Balances],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, account) = (reader.lang, reader.account(&self.account_id.0)?);
        let mut report = reader.report_on(account.context.into(), &account.name);
        let holdings =
            BalanceFigures::record(&mut report, Holdings(vec![Holding::of(&reader.books, account).await?]));
        report.currency = account.currency;
        report.name("name", &account.name);
        if account.account_type == AccountType::CreditCard {
            say_bill(&mut report, reader.books.card_bill(&account.id).await?);
        }
        let Some(held) = holdings.accounts.first().filter(|holding| holding.own.value.is_some()) else {
            return Ok(report.emptied(EmptyReason::NoBalance, one_unknown(lang)));
        };
        report.alias("balance", &held.own);
        report.size_of("owed", &held.own);
        report.say("summary", if amount(&held.own).is_negative() { one_owes(lang) } else { one_holds(lang) });
        report.details.extend(held.instalments.clone());
        list(&mut report, &holdings, held.own.clone());
        Ok(report)
    }
}

fn say_bill(report: &mut Report, bill: Option<CardBill>) {
    let lang = report.lang;
    let Some((bill, amount)) = bill.and_then(|bill| bill.payment.map(|amount| (bill, amount))) else {
        return report.say("bill", no_bill(lang));
    };
    let figure = Figure::money(to_pay(lang), amount, report.currency);
    let figure = report.add("toPay", figure, Basis::stated(from_statement(lang)));
    report.details.push(figure);
    report.word("cutOff", day_label(bill.cut_off, lang));
    report.word("due", bill.due_date.map(|day| due_by(lang, day_label(day, lang))).unwrap_or_default());
    report.say("bill", asks_for(lang));
}

fn list(report: &mut Report, holdings: &BalanceFigures, total: Figure) {
    let listed = holdings.accounts.iter().map(|held| {
        let account = &held.account;
        Record { identity: json!({ "id": account.id, "name": account.name, "type": account.account_type, "context": account.context }), figures: json!({ "currency": account.currency, "balance": held.own.value }) }
    });
    report.put("accounts", Extra::Records(listed.collect()));
    let accounts = holdings.accounts.iter().map(|held| AccountBalance {
        id: held.account.id.clone(),
        account_type: held.account.account_type,
        balance: held.own.clone(),
    });
    let balances = Balances { total, details: report.details.clone(), accounts: accounts.collect() };
    report.bodies.push(Body::Balances(Box::new(balances)));
}
