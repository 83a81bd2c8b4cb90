//! Accounts and their balances.

use lienzo_analysis::holdings::{Holding, Holdings};

use lienzo_shared::{
    domain::books::{AccountType, ContextView},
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
    measures::{amount, balances::BalanceFigures, cards::tell_terms},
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
    still_to_bill: "En {name} quedan {unbilled} por facturar de compras a meses.", "{name} has {unbilled} of instalments still to be billed.";
    no_instalments: "En {name} no veo compras a meses por facturar.", "I see no instalments still to be billed on {name}.";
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
        description: "One account's balance today, in its own currency. What is owed on a card is negative; `bill`, \
            `minimumDue`, `credit` and `instalments` tell its terms.",
        provenance: Provenance::Real,
        figures: &["balance", "toPay", "minimum", "limit", "available"],
        words: &["name", "context", "bill", "minimumDue", "credit", "instalments"],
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
            let owed = holdings.accounts.iter().flat_map(|held| {
                [Some(&held.own), held.instalments.as_ref().filter(|_| account.currency == reader.currency())]
            });
            tell_terms(
                &mut report,
                reader.books.card_cycle(&account.id).await?,
                &Vec::from_iter(owed.flatten()),
                reader.books.today,
            );
            let unbilled = holdings.accounts.first().and_then(|held| held.instalments.as_ref());
            unbilled.inspect(|figure| drop(report.size_of("unbilled", figure)));
            report.say(
                "instalments",
                if unbilled.is_some() { still_to_bill(lang) } else { no_instalments(lang) },
            );
        }
        let Some(held) = holdings.accounts.first().filter(|holding| holding.own.value.is_some()) else {
            if report.details.is_empty() {
                return Ok(report.emptied(EmptyReason::NoBalance, one_unknown(lang)));
            }
            // A card's terms are worth telling without its balance.
            let unknown =
                report.add("balance", Figure::money(&account.name, None, account.currency), Basis::default());
            report.say("summary", one_unknown(lang));
            list(&mut report, &holdings, unknown);
            return Ok(report);
        };
        report.alias("balance", &held.own);
        report.size_of("owed", &held.own);
        report.say("summary", if amount(&held.own).is_negative() { one_owes(lang) } else { one_holds(lang) });
        report.details.extend(held.instalments.clone());
        list(&mut report, &holdings, held.own.clone());
        Ok(report)
    }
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
