//! One waiting file: its account, its password, and how it was read.

use icondata_lu::{LuFileText, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    api::importing::{Encoding, Format, TargetAccount},
    domain::books::{AccountType, Context, ContextView},
    limits, messages,
    text::Tone,
};

use super::{
    ACCOUNT_NAMES, Queue,
    choice::{Choice, setter},
    columns::Corrector,
    questions::Questions,
    statement::StatementPreview,
};
use crate::{
    appearance::use_lang,
    controls::{Callout, Field, Icon, IconButton, Words},
};

messages! {
    remove(name): "Quitar {name}", "Remove {name}";
    account: "Cuenta", "Account";
    new_account: "Cuenta nueva", "New account";
    account_type: "Tipo", "Type";
    context: "Es de", "Belongs to";
    currency: "Moneda", "Currency";
    password: "Contraseña del PDF", "The PDF's password";
    open: "Abrir", "Open";
    odd_letters: "¿Los acentos o las eñes se ven mal?", "Do accented letters look wrong?";
    encoding: "Codificación del texto", "Text encoding";
    automatic: "Automática", "Automatic";
}

#[component]
pub fn FilePanel(key: u32) -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let name = untrack(|| queue.name(key));
    let outcome = Memo::new(move |_| queue.report(key).map(|report| report.outcome));
    let refusal = Memo::new(move |_| outcome.get().and_then(Result::err));
    let first = Memo::new(move |_| outcome.get()?.ok()?.into_iter().next());
    // A correction that gets the file refused leaves the last reading in view, so that it can be taken back.
    let table = Memo::new(move |last: Option<&Option<_>>| {
        let read = first.get().and_then(|first| first.report.table).or_else(|| refusal.get()?.table);
        read.or_else(|| last?.clone())
    });
    let format = move || first.get().map(|first| first.format);
    let is_locked = Memo::new(move |_| refusal.get().is_some_and(|refusal| refusal.needs_password));
    // An export names its own accounts.
    let has_account = Memo::new(move |_| {
        queue.report(key).is_some_and(|report| report.account.is_some() || report.which_account.is_some())
    });
    let is_in_doubt = move || queue.report(key).is_some_and(|report| report.which_account.is_some());
    let new_account = Memo::new(move |_| {
        first
            .get()
            .map(|first| first.report.account)
            .filter(|account| account.created.is_some() && !is_in_doubt())
    });
    let has_table = Memo::new(move |_| table.get().is_some());
    // A file that is refused may be so because its headings were misread.
    let is_text = Memo::new(move |_| {
        outcome.read().is_some()
            && !is_locked.get()
            && !matches!(format(), Some(Format::Pdf | Format::Workbook))
    });
    let statements = move || {
        let statements = outcome.get()?.ok()?;
        let named = statements.len() > 1 || !has_account.get();
        Some(
            statements.into_iter().map(|receipt| view! { <StatementPreview receipt named /> }).collect_view(),
        )
    };
    let tone = move || if is_locked.get() { Tone::Caution } else { Tone::Trouble };
    view! {
        <fieldset class="panel import-file" aria-label=name.clone() disabled=move || queue.is_storing()>
            <div class="import-file-head">
                <span class="emblem"><Icon icon=LuFileText /></span>
                <div class="what">
                    <span>{name.clone()}</span>
                    <small>{move || first.get().map(|first| first.format_label(lang).to_owned())}</small>
                </div>
                <IconButton icon=LuX label=remove(lang, &name) on:click=move |_| queue.remove(key) />
            </div>
            {move || refusal.get().map(|refusal| view! {
                <div role="alert"><Callout tone=tone()><Words text=refusal.message /></Callout></div>
            })}
            {move || is_locked.get().then(|| view! { <Password /> })}
            <Questions key />
            {move || has_account.get().then(|| view! { <AccountFields key new=new_account /> })}
            {statements}
            {move || has_table.get().then(|| view! {
                <Corrector key table open=refusal.get_untracked().is_some() />
            })}
            {move || is_text.get().then(|| view! { <EncodingChoice key /> })}
        </fieldset>
    }
}

#[component]
fn Password() -> impl IntoView {
    let (lang, queue, typed) = (use_lang(), Queue::of_page(), RwSignal::new(String::new()));
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        queue.unlock(&typed.get_untracked());
    };
    view! {
        <form class="field-row import-password" on:submit=submit>
            <Field label=password(lang)>
                <input type="password" autocomplete="off" required bind:value=typed />
            </Field>
            <button type="submit" class="button">{open(lang)}</button>
        </form>
    }
}

#[component]
fn AccountFields(key: u32, new: Memo<Option<TargetAccount>>) -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let name =
        Memo::new(move |_| queue.choices(key).account.or_else(|| queue.account(key)).unwrap_or_default());
    let rename = move |event| queue.note(key, |choices| choices.account = Some(event_target_value(&event)));
    let reason = move || queue.report(key)?.reason.filter(|_| queue.choices(key).account.is_none());
    let types = AccountType::ALL.iter().map(|each| (each.key(), each.label(lang))).collect::<Vec<_>>();
    let contexts = Context::ALL
        .iter()
        .map(|&each| (each.key(), ContextView::from(each).label(lang)))
        .collect::<Vec<_>>();
    let shown = move |part: fn(TargetAccount) -> String| {
        Signal::derive(move || new.get().map(part).unwrap_or_default())
    };
    let currency_code = shown(|account| account.currency.to_string());
    view! {
        <div class="field-row import-account">
            <label class="field">
                <span>{move || if new.read().is_some() { new_account(lang) } else { account(lang) }}</span>
                <input
                    list=ACCOUNT_NAMES
                    maxlength=limits::NAME_CHARS
                    prop:value=name
                    on:input=rename
                    on:change=move |_| queue.preview()
                />
            </label>
            <Show when=move || new.read().is_some()>
                <Choice
                    label=account_type(lang)
                    options=types.clone()
                    value=shown(|account| account.account_type.to_string())
                    on_choose=setter(key, |choices| &mut choices.account_type)
                />
                <Choice
                    label=context(lang)
                    options=contexts.clone()
                    value=shown(|account| account.context.to_string())
                    on_choose=setter(key, |choices| &mut choices.context)
                />
                <Field label=currency(lang)>
                    <input
                        maxlength=3
                        pattern="[A-Za-z]{3}"
                        prop:value=currency_code
                        on:change={
                            let choose = setter(key, |choices| &mut choices.currency);
                            move |event| choose.run(event_target_value(&event))
                        }
                    />
                </Field>
            </Show>
        </div>
        {move || reason().map(|text| view! { <small class="import-reason"><Words text /></small> })}
    }
}

#[component]
fn EncodingChoice(key: u32) -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let named = Encoding::ALL.iter().map(|each| (each.key(), each.label(lang)));
    let options = [("", automatic(lang))].into_iter().chain(named).collect();
    let value = Signal::derive(move || queue.encoding(key).map_or("", Encoding::key).to_owned());
    let on_choose = Callback::new(move |value: String| queue.set_encoding(key, value.parse().ok()));
    view! {
        <details class="import-details">
            <summary>{odd_letters(lang)}</summary>
            <div class="form">
                <div class="field-row"><Choice label=encoding(lang) options value on_choose /></div>
            </div>
        </details>
    }
}
