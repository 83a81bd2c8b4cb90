//! The part of a form that says what a program may do: for consent, and for a personal token.

use leptos::prelude::*;
use lienzo_ledger::identity::Terms;
use lienzo_shared::{Lang, api::conversation::AccessLevel, keyed_enum, labels, messages};
use serde::Deserialize;

use super::Member;

keyed_enum! {
    enum Permission {
        Read = "read",
        Write = "write",
    }
}

keyed_enum! {
    enum WhichBooks {
        Own = "own",
        Demo = "demo",
    }
}

labels!(Permission::label {
    Read: "Solo leer", "Read only";
    Write: "Leer y cambiar", "Read and change";
});

labels!(Permission::detail {
    Read: "Consulta y arma pantallas, sin cambiar nada.", "It asks and composes screens, and changes nothing.";
    Write: "También metas, presupuestos, categorías, notas y solicitudes. No mueve dinero ni cambia el monto de un movimiento.",
        "Goals, budgets, categories, notes and applications too. It moves no money and changes no transaction's amount.";
});

labels!(WhichBooks::label {
    Own: "Mis datos", "My data";
    Demo: "Demo", "Demo";
});

labels!(WhichBooks::detail {
    Own: "Los de tu hogar.", "Your household's books.";
    Demo: "Datos inventados, para probar.", "Made-up books, to try it out.";
});

messages! {
    which_books: "Qué datos", "Which books";
    what_it_may_do: "Qué puede hacer", "What it may do";
    what_it_reads: "Qué puede leer su modelo", "What its model may read";
    full: "Todo", "Everything";
    about_full: "Cada movimiento, con su descripción.", "Every transaction, with its description.";
    aggregates: "Totales", "Totals";
    about_aggregates: "Sumas y grupos, sin los movimientos.", "Sums and groups, without the transactions.";
    none: "Solo nombres", "Names only";
    about_none: "Nombres de cuentas, categorías y metas; ninguna cifra.", "Names of accounts, categories and goals; no figures.";
    screens: "Pantallas", "Screens";
    draws: "Dibujar pantallas en la aplicación", "Draw screens in the app";
    about_drawing: "Para mostrártelas, la aplicación recibe todas las cifras y movimientos, y envía tus confirmaciones. \
        Depende de ella mantener eso lejos de su modelo.",
        "To show them to you, the app receives every figure and transaction, and sends your confirmations. It is \
        up to the app to keep those from its model.";
    with_screens: "Con pantallas", "With screens";
}

/// What the fields send.
#[derive(Deserialize)]
pub(crate) struct Chosen {
    books: WhichBooks,
    permission: Permission,
    access: AccessLevel,
    /// A checkbox, which is sent only when it is checked.
    widgets: Option<String>,
}

impl Chosen {
    /// What was chosen, cut down to what the user and this Lienzo allow.
    pub fn terms(&self, member: &Member) -> Terms {
        let (user, demo) = (&member.user, self.books == WhichBooks::Demo);
        Terms {
            may_write: self.permission == Permission::Write && (demo || user.may_write(&user.household)),
            access: member.lienzo.settings.capped(self.access),
            demo,
            widgets: self.widgets.is_some(),
        }
    }
}

fn access_words(level: AccessLevel, lang: Lang) -> (&'static str, &'static str) {
    match level {
        AccessLevel::Full => (full(lang), about_full(lang)),
        AccessLevel::Aggregates => (aggregates(lang), about_aggregates(lang)),
        AccessLevel::None => (none(lang), about_none(lang)),
    }
}

/// "My data · Read only · Totals".
pub(super) fn summary(terms: Terms, lang: Lang) -> String {
    let books = if terms.demo { WhichBooks::Demo } else { WhichBooks::Own };
    let permission = if terms.may_write { Permission::Write } else { Permission::Read };
    let mut parts = vec![books.label(lang), permission.label(lang), access_words(terms.access, lang).0];
    parts.extend(terms.widgets.then(|| with_screens(lang)));
    parts.join(" · ")
}

/// Only what can be granted is offered, and it starts at reading totals.
pub(crate) fn fields(member: &Member, offers_write: bool, suggests_widgets: bool) -> AnyView {
    let (lang, user, settings) = (member.reader.lang, &member.user, &member.lienzo.settings);
    let offers_write = offers_write && user.may_write(&user.household);
    let books = WhichBooks::ALL.iter().map(|books| (books.key(), (books.label(lang), books.detail(lang))));
    let permissions =
        (Permission::ALL.iter().filter(|&&permission| offers_write || permission == Permission::Read))
            .map(|permission| (permission.key(), (permission.label(lang), permission.detail(lang))));
    let levels = (AccessLevel::ALL.iter().filter(|&&level| settings.capped(level) == level))
        .map(|&level| (level.key(), access_words(level, lang)));
    view! {
        {choices(which_books(lang), "books", WhichBooks::Own.key(), books)}
        {choices(what_it_may_do(lang), "permission", Permission::Read.key(), permissions)}
        {choices(what_it_reads(lang), "access", settings.capped(AccessLevel::Aggregates).key(), levels)}
        <fieldset class="terms">
            <legend>{screens(lang)}</legend>
            <label>
                <input type="checkbox" name="widgets" checked=suggests_widgets />
                <span>{draws(lang)}</span>
                <small>{about_drawing(lang)}</small>
            </label>
        </fieldset>
    }
    .into_any()
}

/// Radio buttons, each from its value, its name and its detail.
fn choices(
    legend: &'static str,
    name: &'static str,
    chosen: &'static str,
    choices: impl Iterator<Item = (&'static str, (&'static str, &'static str))>,
) -> AnyView {
    let choices = choices.map(|(value, (label, detail))| {
        view! {
            <label>
                <input type="radio" name=name value=value checked={value == chosen} />
                <span>{label}</span>
                <small>{detail}</small>
            </label>
        }
    });
    view! { <fieldset class="terms"><legend>{legend}</legend>{choices.collect_view()}</fieldset> }.into_any()
}
