//! Taking the transactions out.

use icondata_lu::LuDownload;
use leptos::prelude::*;
use lienzo_shared::{
    domain::books::{Context, ContextView},
    messages,
};

use crate::{
    appearance::use_lang,
    controls::{Field, Icon},
};

messages! {
    take_out: "Tus datos son tuyos", "Your data is yours";
    take_out_how: "Descarga todos tus movimientos, o una parte. El CSV se abre en cualquier hoja de cálculo y se puede volver a importar.",
        "Download all your transactions, or some. The CSV opens in any spreadsheet, and can be imported again.";
    from: "Desde", "From";
    to: "Hasta", "To";
    context: "Ámbito", "Context";
    account: "Solo de la cuenta", "Only the account";
    everything: "Todo", "Everything";
    export(format): "Exportar {format}", "Export {format}";
}

#[component]
pub fn Exports(accounts: Vec<String>) -> impl IntoView {
    let lang = use_lang();
    let button = |format: &'static str| {
        view! { <button class="button" formaction=format!("/api/export/{format}")><Icon icon=LuDownload />{export(lang, format.to_uppercase())}</button> }
    };
    let choice = |label: &'static str, name: &'static str, all: Vec<(String, String)>| {
        let options = [(String::new(), everything(lang).into())].into_iter().chain(all);
        let options: Vec<_> =
            options.map(|(value, words)| view! { <option value=value>{words}</option> }).collect();
        view! { <Field label><select name=name>{options}</select></Field> }
    };
    let day = |label: &'static str, name: &'static str| view! { <Field label><input type="date" name=name /></Field> };
    let contexts =
        Context::ALL.iter().map(|&it| (it.key().into(), ContextView::from(it).label(lang).into())).collect();
    let fields = (
        day(from(lang), "from"),
        day(to(lang), "to"),
        choice(context(lang), "context", contexts),
        choice(account(lang), "account", accounts.into_iter().map(|name| (name.clone(), name)).collect()),
    );
    view! {
        <form class="panel">
            <h2>{take_out(lang)}</h2>
            <p>{take_out_how(lang)}</p>
            <div class="export-filters">{fields}</div>
            <div class="page-actions">{button("csv")}{button("json")}</div>
        </form>
    }
}
