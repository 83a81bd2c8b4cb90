//! Rules: conditions, what they give, their order, and how many transactions each matches.

use std::time::Duration;

use icondata_lu::{LuArrowDown, LuArrowUp, LuWandSparkles};
use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    Lang,
    api::{
        pages::{PageData, PageTopic, Trial},
        writes::Write,
    },
    domain::{
        books::{AccountId, ContextView},
        rules::{Actions, Conditions, Direction, RuleId, SortingRule},
    },
    messages,
};

use super::{
    actions, api,
    fields::{self, Input, hint, options, row, select},
    form::{Filled, Form, Typed},
    lists::{self, Record, transaction_count},
    records_page::Editor,
    writing::Writer,
};
use crate::{
    appearance::use_lang,
    controls::{Icon, Words},
};

/// A pause in typing this long counts the rule's matches.
const PAUSE: Duration = Duration::from_millis(250);

messages! {
    title: "Reglas", "Rules";
    add: "Agregar regla", "Add a rule";
    edit: "Editar regla", "Edit the rule";
    none_yet: "Una regla clasifica sola lo que importes: todo lo que diga «uber» es Transporte.",
        "A rule sorts what you import by itself: whatever says “uber” is Transport.";
    if_all(conditions): "Si {conditions}", "If {conditions}";
    says(text): "dice «{text}»", "it says “{text}”";
    is_with(payee): "es de {payee}", "the payee is {payee}";
    at_least(amount): "desde {amount}", "{amount} or more";
    at_most(amount): "hasta {amount}", "up to {amount}";
    in_account(name): "en {name}", "in {name}";
    when_heading: "Si un movimiento cumple todo esto", "If a transaction meets all of these";
    then_heading: "Entonces", "Then";
    text_label: "Si la descripción contiene", "If the description holds";
    payee_label: "Si el comercio o persona es", "If the payee is";
    least_label: "Monto mínimo", "Smallest amount";
    most_label: "Monto máximo", "Largest amount";
    account_label: "Cuenta", "Account";
    direction_label: "Sentido", "Direction";
    any: "Cualquiera", "Any";
    apply_label: "Aplicarla también a los movimientos que ya tengo", "Apply it to the transactions that I already have";
    apply_why: "No cambia la categoría de lo que clasificaste a mano, lo dividido ni las transferencias ligadas. Entre \
        dos reglas gana la que va primero.",
        "It does not change the category of what you sorted by hand, splits or linked transfers. Of two rules, the \
        earlier one wins.";
    matches(count, payees): "Coincide con {count}: {payees}.", "It matches {count}: {payees}.";
    would_change(count): "Al aplicarla cambiarían {count}.", "Applying it would change {count}.";
    matches_none: "No coincide con ninguno de tus movimientos de hoy.", "It matches none of the transactions that you have.";
    up(number): "Subir la regla {number}", "Move rule {number} up";
    down(number): "Bajar la regla {number}", "Move rule {number} down";
    delete_warning: "La regla se elimina. Los movimientos que ya clasificó no cambian.",
        "The rule is deleted. The transactions that it already sorted do not change.";
}

pub fn panel(sheet: &PageData) -> AnyView {
    let (lang, rules) = (use_lang(), &sheet.more.rules);
    let record = |(place, (rule, count)): (u32, &(SortingRule, u32))| {
        let (edited, number) = (rule.clone(), place + 1);
        let step = |to: Option<u32>, icon, words: String| {
            let write =
                Write::MoveRule { id: rule.id.clone()?, to: to.filter(|&to| (to as usize) < rules.len())? };
            Some(Writer::button(
                "button quiet square",
                view! { <Icon icon /><span class="visually-hidden">{words}</span> }.into_any(),
                write,
            ))
        };
        let steps = (
            step(place.checked_sub(1), LuArrowUp, up(lang, number)),
            step(Some(place + 1), LuArrowDown, down(lang, number)),
        );
        Record {
            mark: Some(view! { <span class="emblem">{number}</span> }.into_any()),
            name: if_all(lang, conditions(sheet, &rule.when, lang).join(", ")),
            detail: [gives(sheet, &rule.then, lang), vec![transaction_count(*count, lang)]]
                .concat()
                .join(" · "),
            value: Some(view! { <div class="steps">{steps}</div> }.into_any()),
            editor: Some(Editor::new(edit(lang), move |sheet| rule_form(sheet, &edited))),
            below: None,
        }
    };
    let content = match rules.is_empty() {
        true => lists::nothing(LuWandSparkles, none_yet(lang), None),
        false => lists::records((0..).zip(rules).map(record).collect()),
    };
    let adder = Editor::new(add(lang), |sheet| rule_form(sheet, &SortingRule::default()));
    lists::panel(title(lang), Some(adder.add_button("button")), content)
}

fn conditions(sheet: &PageData, when: &Conditions, lang: Lang) -> Vec<String> {
    let account = when.account.as_ref().and_then(|id| sheet.account(id));
    let currency = account.map_or(sheet.profile.currency, |account| account.currency);
    let all = [
        (!when.payee.is_empty()).then(|| is_with(lang, &when.payee)),
        (!when.text.is_empty()).then(|| says(lang, &when.text)),
        when.direction.map(|direction| direction.label(lang).to_lowercase()),
        when.min_amount.map(|amount| at_least(lang, amount.display(currency, lang))),
        when.max_amount.map(|amount| at_most(lang, amount.display(currency, lang))),
        account.map(|account| in_account(lang, &account.name)),
    ];
    all.into_iter().flatten().collect()
}

fn gives(sheet: &PageData, then: &Actions, lang: Lang) -> Vec<String> {
    let all = [
        then.category.as_ref().map(|id| sheet.category_name(id)),
        Some(then.payee.clone()).filter(|payee| !payee.is_empty()),
        then.context.map(|context| ContextView::from(context).label(lang).into()),
    ];
    all.into_iter().flatten().chain(then.tags.iter().map(|tag| format!("#{tag}"))).collect()
}

fn read(filled: &Filled, id: Option<RuleId>) -> Typed<SortingRule> {
    let when = Conditions {
        payee: filled.text("payee"),
        text: filled.text("pattern"),
        min_amount: filled.optional("least", Filled::amount)?,
        max_amount: filled.optional("most", Filled::amount)?,
        account: Some(filled.text("account")).filter(|id| !id.is_empty()).map(AccountId),
        direction: filled.chosen("direction").ok(),
    };
    Ok(SortingRule { id, when, then: actions::read(filled) })
}

fn tried(trial: Trial, lang: Lang) -> String {
    let found = matches(lang, transaction_count(trial.matches, lang), trial.payees.join(", "));
    trial.problem.unwrap_or(match (trial.matches, trial.changes) {
        (0, _) => matches_none(lang).into(),
        (_, 0) => found,
        (_, changes) => format!("{found} {}", would_change(lang, changes)),
    })
}

fn rule_form(sheet: &PageData, SortingRule { id, when, then }: &SortingRule) -> AnyView {
    let (lang, stored) = (use_lang(), StoredValue::new(id.clone()));
    let (told, asked) = (RwSignal::new(String::new()), StoredValue::new(0_u32));
    let count = move |event: web_sys::Event| {
        let Some(Ok(rule)) = Filled::around(&event, lang).map(|filled| read(&filled, stored.get_value()))
        else {
            return;
        };
        asked.update_value(|asked| *asked += 1);
        let this = asked.get_value();
        let is_latest = move || asked.try_get_value() == Some(this);
        let ask = async move {
            let page = api::read_page(PageTopic::Trial(Box::new(rule))).await;
            if let Some(page) = page.ok().filter(|_| is_latest()) {
                told.set(tried(page.more.trial, lang));
            }
        };
        let settle = move || {
            if is_latest() {
                spawn_local(ask)
            }
        };
        set_timeout(settle, PAUSE);
    };
    let accounts: Vec<_> = [("", any(lang))]
        .into_iter()
        .chain(sheet.accounts.iter().map(|it| (it.id.as_str(), it.name.as_str())))
        .collect();
    let directions: Vec<_> = [("", any(lang))]
        .into_iter()
        .chain(Direction::ALL.iter().map(|it| (it.key(), it.label(lang))))
        .collect();
    let mut fields = vec![
        fields::heading(when_heading(lang)),
        row(vec![
            Input::text(text_label(lang), "pattern", &when.text).optional().placeholder("uber").show(),
            Input::text(payee_label(lang), "payee", &when.payee)
                .optional()
                .suggesting(sheet.more.payees.iter().map(|it| it.name.clone()))
                .show(),
        ]),
        row(vec![
            Input::amount(least_label(lang), "least", when.min_amount).optional().show(),
            Input::amount(most_label(lang), "most", when.max_amount).optional().show(),
        ]),
        row(vec![
            select(
                account_label(lang),
                "account",
                options(&accounts, when.account.as_ref().map_or("", AccountId::as_str)),
            ),
            select(
                direction_label(lang),
                "direction",
                options(&directions, when.direction.map_or("", Direction::key)),
            ),
        ]),
        view! { <p class="trial" role="status">{move || view! { <Words text=told.get() /> }}</p> }.into_any(),
        fields::heading(then_heading(lang)),
    ];
    fields.extend(actions::fields(sheet, then));
    fields.extend([fields::tick(apply_label(lang), "apply", false), hint(apply_why(lang))]);
    let mut form = Form::new(move |filled| {
        Ok(Write::SaveRule { rule: read(filled, stored.get_value())?, apply: filled.is_ticked("apply") })
    });
    if let Some(id) = id {
        form = form.deleting(Write::DeleteRule(id.clone()), delete_warning(lang));
    }
    form.show(vec![view! { <div class="form" on:input=count>{fields}</div> }.into_any()])
}
