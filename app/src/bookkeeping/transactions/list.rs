//! One page of transactions.

use icondata_lu::{LuChevronLeft, LuChevronRight, LuReceiptText, LuSearchX};
use leptos::prelude::*;
use lienzo_shared::{
    api::{bookkeeping::Found, pages::PageData, writes::Write},
    domain::{
        books::{Context, ContextView, Kind},
        calendar::day_label,
        records::Transaction,
        tags,
    },
    limits::LIST_ROWS,
    messages,
    screen::cards::Row,
    text::figure::Figure,
};

use super::{address::Address, editor, filters::account_label, selection::Selection};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{category_label, date_label},
        lists,
        records_page::Editor,
        writing::Writer,
    },
    controls::{Amount, Badge, Icon, Swatch, Words},
};

messages! {
    edit: "Editar movimiento", "Edit the transaction";
    none_yet: "Aún no hay movimientos.", "There are no transactions yet.";
    import: "Importar un estado de cuenta", "Import a statement";
    no_match: "Ningún movimiento coincide con esa búsqueda.", "No transaction matches that search.";
    transaction: "Movimiento", "Transaction";
    amount_label: "Monto", "Amount";
    part: "Dividido", "Split";
    undo_latest(count): "Deshacer la última edición, de {count}", "Undo the latest edit, of {count}";
    pages: "Páginas", "Pages";
    showing(first, last, all): "{first}–{last} de {all}", "{first}–{last} of {all}";
    newer: "Más recientes", "Newer";
    older: "Más antiguos", "Older";
}

pub fn list(sheet: &PageData, address: Address, selection: Selection) -> AnyView {
    let (lang, found) = (use_lang(), &sheet.listed.found);
    if found.rows.is_empty() && address.is_narrowed() {
        return lists::empty_page(LuSearchX, no_match(lang), None);
    }
    if found.rows.is_empty() {
        let link = view! { <a class="button" href="/import">{import(lang)}</a> };
        return lists::empty_page(LuReceiptText, none_yet(lang), Some(link.into_any()));
    }
    let whole = |row: &Row| found.transactions.iter().find(|whole| whole.id == row.id);
    let page = StoredValue::new(found.rows.iter().map(|row| row.id.clone()).collect::<Vec<_>>());
    let pick = |row: &Row| selection.row_box(row.id.clone(), &row.merchant, page);
    let rows: Vec<_> =
        found.rows.iter().filter_map(|row| Some(line(row.clone(), whole(row)?.clone(), pick(row)))).collect();
    let content = view! {
        <table class="table ledger">
            <thead>
                <tr>
                    <td class="picked">{selection.page_box(page)}</td>
                    <th scope="col" class="wide">{date_label(lang)}</th>
                    <th scope="col">{transaction(lang)}</th>
                    <th scope="col" class="wide">{category_label(lang)}</th>
                    <th scope="col" class="wide">{account_label(lang)}</th>
                    <th scope="col" class="number">{amount_label(lang)}</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
        {pager(found, address)}
    };
    let undo = sheet.more.undoable.clone().map(|(id, count)| {
        Writer::button(
            "link",
            undo_latest(lang, lists::transaction_count(count, lang)).into_any(),
            Write::Undo(id),
        )
    });
    (
        lists::panel(lists::transaction_count(found.count, lang), undo, content.into_any()),
        selection.bar(found.count),
    )
        .into_any()
}

fn line(row: Row, whole: Transaction, pick: AnyView) -> AnyView {
    let lang = use_lang();
    let Row {
        date,
        merchant,
        description,
        category,
        color,
        account,
        context,
        kind,
        amount,
        currency,
        note,
        ..
    } = row;
    let marks = [
        (whole.terms.lines.len() > 1).then(|| part(lang)),
        (kind == Kind::Refund).then(|| kind.label(lang)),
        (context == Context::Business).then(|| ContextView::Business.label(lang)),
    ];
    let (note, tags) = tags::parted(&note.unwrap_or_default());
    let marks: Vec<_> = marks
        .into_iter()
        .flatten()
        .map(String::from)
        .chain(tags.iter().map(|tag| format!("#{tag}")))
        .collect();
    let badges = marks.iter().cloned().map(|mark| view! { <Badge>{mark}</Badge> }).collect_view();
    let (day, money_in) = (day_label(date, lang), matches!(kind, Kind::Income | Kind::Refund));
    let brief = [day.as_str(), category.as_str()]
        .into_iter()
        .chain(marks.iter().map(String::as_str))
        .collect::<Vec<_>>()
        .join(" · ");
    let name = if merchant.is_empty() { description.clone() } else { merchant };
    let detail = Some(note)
        .filter(|note| !note.is_empty())
        .or(Some(description).filter(|description| *description != name))
        .unwrap_or_default();
    let editor = Editor::new(edit(lang), move |sheet| editor::stored_transaction(sheet, &whole));
    view! {
        <tr>
            <td class="picked">{pick}</td>
            <td class="when wide">{day}</td>
            <td class="what">
                <div class="named">{editor.button("opens", view! { <Words text=name /> }.into_any())}{badges}</div>
                <small class="wide"><Words text=detail /></small>
                <small class="narrow"><Swatch color />{brief}</small>
            </td>
            <td class="wide brief"><Swatch color />{category}</td>
            <td class="wide brief">{account}</td>
            <td class=if money_in { "number money-in" } else { "number" }>
                <Amount figure=Figure::money("", amount, currency) signed=true />
            </td>
        </tr>
    }
    .into_any()
}

fn pager(found: &Found, address: Address) -> Option<AnyView> {
    let (lang, page) = (use_lang(), found.page);
    let last = found.count.min((page + 1) * LIST_ROWS);
    let [first, shown, all] =
        [page * LIST_ROWS + 1, last, found.count].map(|number| lists::count(number, lang));
    let turn = |words: &'static str, icon, to: Option<u32>| {
        let go = move |_| {
            address.turn_to(to.unwrap_or(page));
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        view! {
            <button type="button" class="button square" aria-label=words title=words disabled=to.is_none() on:click=go>
                <Icon icon />
            </button>
        }
    };
    let pager = view! {
        <nav class="pager" aria-label=pages(lang)>
            <span class="label" role="status">{showing(lang, first, shown, all)}</span>
            {turn(newer(lang), LuChevronLeft, page.checked_sub(1))}
            {turn(older(lang), LuChevronRight, (last < found.count).then_some(page + 1))}
        </nav>
    };
    (found.count > LIST_ROWS).then(|| pager.into_any())
}
