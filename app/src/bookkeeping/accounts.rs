//! Accounts and their balances.

use icondata_lu::LuWallet;
use leptos::prelude::*;
use lienzo_shared::{
    Date, Money,
    api::{
        bookkeeping::{Edit, Section, Standing},
        pages::PageData,
    },
    domain::{
        books::{AccountType, Context},
        calendar::{add_days, day_label},
        records::{Account, NewAccount, StatedBalance},
    },
    messages,
};

use super::{
    assets, card_terms,
    fields::{self, Input, currency_label, date_label, hint, name_label, row},
    form::{Filled, Form, Typed},
    lists,
    lists::Record,
    records_page::{Editor, RecordsPage},
};
use crate::{
    appearance::use_lang,
    cards::{account_icon, state_balance},
    controls::Page,
    importing::ReversedAccounts,
};

messages! {
    title: "Cuentas", "Accounts";
    intro: "Dónde está tu dinero y cuánto debes.", "Where your money is, and what you owe.";
    add: "Agregar cuenta", "Add an account";
    edit: "Editar cuenta", "Edit the account";
    none_yet: "Aún no tienes cuentas. Se crean solas al importar un estado de cuenta.",
        "You have no accounts yet. Importing a statement creates its account.";
    import: "Importar un estado de cuenta", "Import a statement";
    closed_ones: "Cerradas", "Closed";
    rests_on(day): "calculado desde el {day}", "worked out from {day}";
    update: "Actualizar", "Update";
    type_label: "Tipo", "Type";
    opening: "Saldo o deuda de hoy", "Today's balance or debt";
    unknown: "Aún no lo sé", "Not known yet";
    balance_of(name): "Saldo de {name}", "Balance of {name}";
    debt_of(name): "Deuda de {name}", "Owed on {name}";
    timing_label: "Esa cifra es de", "That figure is from";
    after: "Después de los movimientos de ese día", "After that day's transactions";
    before: "Antes de los movimientos de ese día", "Before that day's transactions";
    balance_why: "Lienzo parte de esta cifra y le suma los movimientos posteriores. Importar estados de cuenta \
        más viejos no la mueve. Una de antes de los movimientos del día se guarda como el cierre del anterior.",
        "Lienzo starts from this figure and adds later transactions to it. Importing older statements does not \
        move it. One from before the day's transactions is kept as the close of the day before.";
    changes_why: "Sus movimientos siguen el ámbito y la moneda de la cuenta. Cambiar la moneda no convierte los montos.",
        "Its transactions follow the account's context and currency. Changing the currency does not convert amounts.";
    is_closed: "Cuenta cerrada: conserva su historial y ya no cuenta en tus saldos",
        "Closed: it keeps its history and no longer counts in your balances";
    delete_warning: "La cuenta y sus saldos se eliminan.", "The account and its balances are deleted.";
    see_transactions: "Ver sus movimientos", "See its transactions";
}

#[component]
pub fn AccountsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Accounts));
    let actions = move || Editor::new(add(lang), new_account).add_button("button primary");
    view! { <Page title=title(lang) intro=intro(lang) actions><ReversedAccounts />{page.body(list)}</Page> }
}

fn list(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    if sheet.accounts.is_empty() {
        let link = view! { <a class="button" href="/import">{import(lang)}</a> };
        return (lists::empty_page(LuWallet, none_yet(lang), Some(link.into_any())), assets::panel(sheet))
            .into_any();
    }
    let (mut open, mut closed) = (Vec::new(), Vec::new());
    for (account, &standing) in sheet.accounts.iter().zip(&sheet.listed.standings) {
        match account.closed {
            true => closed.push(record(sheet, account, standing)),
            false => open.push((account.context, record(sheet, account, standing))),
        }
    }
    let mut panels = lists::by_context(open);
    panels.push(assets::panel(sheet));
    panels
        .extend((!closed.is_empty()).then(|| lists::panel(closed_ones(lang), None, lists::records(closed))));
    lists::columns(panels)
}

fn record(sheet: &PageData, account: &Account, standing: Standing) -> Record {
    let lang = use_lang();
    let mut detail = vec![account.account_type.label(lang).to_owned()];
    detail.extend(standing.stated_on.map(|day| rests_on(lang, day_label(day, lang))));
    let (stated, edited) = (account.clone(), account.clone());
    let words = if standing.balance.is_some() { update(lang) } else { state_balance(lang) };
    let state = (!account.closed).then(|| {
        let content = view! { {words}<span class="visually-hidden">{format!(": {}", account.name)}</span> };
        Editor::new(state_balance(lang), move |sheet| balance_form(sheet, &stated))
            .button("link", content.into_any())
    });
    let cycle = sheet.more.cards.iter().find(|(id, _)| *id == account.id && !account.closed);
    let terms = cycle.map(|&(_, cycle)| card_terms::button(account, cycle));
    Record {
        mark: Some(lists::emblem(account_icon(account.account_type))),
        name: account.name.clone(),
        detail: detail.join(" · "),
        value: Some(
            (standing.balance.map(|balance| lists::amount(balance, account.currency)), state, terms)
                .into_any(),
        ),
        editor: Some(Editor::new(edit(lang), move |_| account_form(&edited, standing))),
        below: None,
    }
}

fn terms_fields(account: &NewAccount) -> Vec<AnyView> {
    let lang = use_lang();
    let types: Vec<_> = AccountType::ALL.iter().map(|one| (one.key(), one.label(lang))).collect();
    vec![
        Input::text(name_label(lang), "name", &account.name).show(),
        row(vec![
            fields::select(type_label(lang), "type", fields::options(&types, account.account_type.key())),
            fields::context("context", account.context),
            Input::currency(currency_label(lang), account.currency).show(),
        ]),
    ]
}

fn terms(filled: &Filled) -> Typed<NewAccount> {
    Ok(NewAccount {
        name: filled.text("name"),
        account_type: filled.chosen("type")?,
        context: filled.chosen("context")?,
        currency: filled.currency("currency")?,
    })
}

/// People say what they owe as a positive amount.
fn as_booked(typed: Money, account_type: AccountType) -> Money {
    if account_type.is_debt() { -typed } else { typed }
}

fn timing_field() -> AnyView {
    let lang = use_lang();
    fields::select(
        timing_label(lang),
        "timing",
        fields::options(&[("after", after(lang)), ("before", before(lang))], "after"),
    )
}

/// A balance closes its day, so one from before a day's transactions is that of the day before.
fn closed_day(filled: &Filled, day: Date) -> Date {
    if filled.text("timing") == "before" { add_days(day, -1) } else { day }
}

fn new_account(sheet: &PageData) -> AnyView {
    let (lang, date) = (use_lang(), sheet.today);
    let mut fields = terms_fields(&NewAccount {
        name: String::new(),
        account_type: AccountType::Checking,
        context: Context::Personal,
        currency: sheet.profile.currency,
    });
    fields.push(row(vec![
        Input::amount(opening(lang), "balance", None).optional().placeholder(unknown(lang)).show(),
        timing_field(),
    ]));
    let read = move |filled: &Filled| {
        let (account, typed) = (terms(filled)?, filled.optional("balance", Filled::signed_amount)?);
        let balance = typed.map(|typed| StatedBalance {
            date: closed_day(filled, date),
            amount: as_booked(typed, account.account_type),
        });
        Ok(Edit::AddAccount { account, balance })
    };
    Form::new(read).show(fields)
}

fn account_form(account: &Account, standing: Standing) -> AnyView {
    let lang = use_lang();
    let Account { id, name, account_type, context, currency, closed, revision } = account.clone();
    let mut fields = terms_fields(&NewAccount { name, account_type, context, currency });
    fields.extend((!standing.is_empty).then(|| hint(changes_why(lang))));
    fields.push(fields::tick(is_closed(lang), "closed", closed));
    let href = format!("/transactions?account={id}");
    fields.extend(
        (!standing.is_empty)
            .then(|| view! { <a class="link" href=href>{see_transactions(lang)}</a> }.into_any()),
    );
    let mut form = Form::new(move |filled| {
        let NewAccount { name, account_type, context, currency } = terms(filled)?;
        let (id, closed) = (id.clone(), filled.is_ticked("closed"));
        Ok(Edit::UpdateAccount(Account { id, name, account_type, context, currency, closed, revision }))
    });
    if standing.is_empty {
        form = form.deleting(Edit::DeleteAccount(account.id.clone()), delete_warning(lang));
    }
    form.show(fields)
}

fn balance_form(sheet: &PageData, account: &Account) -> AnyView {
    let (lang, id, account_type) = (use_lang(), account.id.clone(), account.account_type);
    let label =
        if account_type.is_debt() { debt_of(lang, &account.name) } else { balance_of(lang, &account.name) };
    let read = move |filled: &Filled| {
        let amount = as_booked(filled.signed_amount("balance")?, account_type);
        Ok(Edit::StateBalance {
            account: id.clone(),
            balance: StatedBalance { date: closed_day(filled, filled.date("date")?), amount },
        })
    };
    Form::new(read).show(vec![
        row(vec![
            Input::amount(&label, "balance", None).show(),
            Input::date(date_label(lang), "date", Some(sheet.today)).show(),
        ]),
        timing_field(),
        hint(balance_why(lang)),
    ])
}
