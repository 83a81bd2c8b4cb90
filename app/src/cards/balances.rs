//! What the person has and owes, account by account.

use icondata_lu::{LuBanknote, LuChartLine, LuCreditCard, LuHandCoins, LuLandmark, LuPiggyBank};
use leptos::prelude::*;
use lienzo_shared::{
    books::AccountType,
    cards::{AccountBalance, Balances},
    messages,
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
