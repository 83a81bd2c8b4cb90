//! What the person has and owes, account by account.

use icondata_lu::{LuBanknote, LuChartLine, LuCreditCard, LuHandCoins, LuLandmark, LuPiggyBank};
use leptos::prelude::*;
use lienzo_shared::{
    domain::books::AccountType,
    messages,
    screen::cards::{AccountBalance, Balances},
};

use super::figures::{Facts, Lead};
use crate::{
    appearance::use_lang,
    controls::{Amount, Icon},
};

messages! {
    pub state_balance: "Indicar saldo", "Enter the balance";
}

pub fn balances(balances: Balances) -> AnyView {
    view! {
        <div class="summary">
            <Lead figure=balances.total />
            <Facts figures=balances.details />
        </div>
        <ul class="records">{balances.accounts.into_iter().map(account).collect_view()}</ul>
    }
    .into_any()
}

fn account(AccountBalance { account_type, balance, .. }: AccountBalance) -> impl IntoView {
    let lang = use_lang();
    let icon = account_icon(account_type);
    let name = balance.label.clone();
    let amount = match balance.value {
        Some(_) => view! { <Amount figure=balance /> }.into_any(),
        None => view! { <a class="link" href="/accounts">{state_balance(lang)}</a> }.into_any(),
    };
    view! {
        <li>
            <span class="emblem"><Icon icon /></span>
            <div class="what"><span>{name}</span><small>{account_type.label(lang)}</small></div>
            <div class="number">{amount}</div>
        </li>
    }
}

pub fn account_icon(account_type: AccountType) -> icondata_core::Icon {
    match account_type {
        AccountType::Checking => LuLandmark,
        AccountType::Savings => LuPiggyBank,
        AccountType::Cash => LuBanknote,
        AccountType::CreditCard => LuCreditCard,
        AccountType::Investment => LuChartLine,
        AccountType::Loan => LuHandCoins,
    }
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Currency, domain::books::AccountType, messages, screen::cards::*, text::figure::Figure,
    };

    use crate::cards::sample::{Example, Sample, words as w};

    messages! {
        balances: "Saldos", "Balances";
        total: "Saldo total", "Total balance";
    }

    pub const BALANCE_CARD: Example = Example {
        title: balances,
        tool: "get_accounts",
        period: None,
        body: balances_body,
        empty: EmptyReason::NoBalance,
    };

    fn balances_body(s: Sample) -> Body {
        let account = |name: &str, account_type, pesos| AccountBalance {
            id: name.into(),
            account_type,
            balance: s.named_money(s.name(name), pesos),
        };
        let mut accounts = vec![
            account("BBVA", AccountType::Checking, 12_450),
            account("Nu", AccountType::Savings, 55_800),
            account("Banorte", AccountType::CreditCard, -6_320),
        ];
        if s.extreme {
            let balance = Figure::money("Santander", None, Currency::USD);
            accounts.push(AccountBalance { balance, ..account("Santander", AccountType::Investment, 0) });
        }
        Body::Balances(Box::new(Balances {
            total: s.money(total, s.pick(61_930, -61_930)),
            details: vec![s.money(w::liquid, 68_250), s.money(w::debt, 6_320)],
            accounts,
        }))
    }
}
