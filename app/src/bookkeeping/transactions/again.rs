//! The offer to sort again what an earlier Lienzo imported, and its preview.

use icondata_lu::LuCircleCheck;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        pages::{Move, PageData},
        writes::Write,
    },
    messages,
};

use super::address::{Address, link};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{hint, tick},
        form::{Filled, Form},
        lists::{self, transaction_count},
        writing::Writer,
    },
    controls::Callout,
    shown_books::use_books,
};

messages! {
    offer_words: "Lienzo ahora lee mejor a quién le pagas y para qué. Puede clasificar de nuevo lo que ya importaste, sin tocar lo que elegiste tú.",
        "Lienzo now reads better whom you pay and what for. It can sort again what you have imported, without touching what you chose yourself.";
    see: "Ver qué cambiaría", "See what would change";
    keep: "Dejarlo como está", "Leave it as it is";
    title: "Clasificar de nuevo", "Sort again";
    nothing: "No hay nada que clasificar de nuevo.", "There is nothing to sort again.";
    moves(count, from, to): "{count}: de {from} a {to}", "{count}: from {from} to {to}";
    renames(count): "Dar un nombre más claro a {count}", "Give a clearer name to {count}";
    kept(count): "Conservan la categoría que les diste: {count}. Después se ligan las transferencias entre tus cuentas que se encuentren.",
        "These keep the category that you gave them: {count}. Any transfers that are then found between your accounts are linked.";
    apply: "Aplicar lo marcado", "Apply what is ticked";
}

pub fn offer(sheet: &PageData) -> Option<AnyView> {
    let lang = use_lang();
    let offer = || {
        view! {
            <div class="import-offer">
                <Callout>
                    {offer_words(lang)}
                    <div class="import-answers">
                        <a class="button primary" href=link(&[("again", "1".into())])>{see(lang)}</a>
                        {Writer::button("button", keep(lang).into_any(), Write::KeepOldSorting)}
                    </div>
                </Callout>
            </div>
        }
    };
    (sheet.more.can_sort_again && !use_books().is_read_only()).then(|| offer().into_any())
}

pub fn preview(sheet: &PageData, address: Address) -> AnyView {
    let (lang, preview) = (use_lang(), sheet.more.sort_again.clone());
    if !sheet.more.can_sort_again {
        return lists::empty_page(LuCircleCheck, nothing(lang), None);
    }
    let name = |place: usize| format!("move{place}");
    let one = |(place, Move { from, to, count, payees }): (usize, &Move)| {
        let words =
            moves(lang, transaction_count(*count, lang), sheet.category_name(from), sheet.category_name(to));
        [tick(words, &name(place), true), hint(payees.join(", "))]
    };
    let mut fields: Vec<_> = preview.moves.iter().enumerate().flat_map(one).collect();
    if preview.renamed > 0 {
        let examples: Vec<_> = preview.names.iter().map(|(was, is)| format!("{was} → {is}")).collect();
        fields.extend([
            tick(renames(lang, transaction_count(preview.renamed, lang)), "renames", true),
            hint(examples.join(" · ")),
        ]);
    }
    fields.push(view! { <p>{kept(lang, preview.kept)}</p> }.into_any());
    let read = move |filled: &Filled| {
        let left_out = preview.moves.iter().enumerate().filter(|(place, _)| !filled.is_ticked(&name(*place)));
        let except = left_out.map(|(_, it)| (it.from.clone(), it.to.clone())).collect();
        Ok(Write::SortAgain { revision: preview.revision, except, renames: filled.is_ticked("renames") })
    };
    let form = Form::new(read).in_page(Callback::new(move |_| address.go(&[], false))).saying(apply(lang));
    lists::panel(title(lang), None, form.show(fields))
}
