//! The form of one transaction. Its amount is typed with no sign; its movement says which way it went.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Money,
    api::{
        bookkeeping::{Edit, NamedCategory},
        pages::PageData,
    },
    domain::{
        books::{AccountId, AccountType, Context, Kind},
        categories::UNCATEGORIZED,
        records::{Line, Transaction, TransactionTerms},
        tags,
    },
    keyed_enum, labels, messages,
};

use super::{filters::account_label, split::Split};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{Input, date_label, hint, options, row, select},
        form::{Filled, Form, Typed},
    },
    browser,
    controls::Callout,
};

keyed_enum! {
    /// A kind, and which way the money goes.
    enum Movement {
        Expense = "expense",
        Income = "income",
        Refund = "refund",
        Sent = "sent",
        Received = "received",
        Borrowed = "borrowed",
        Financed = "financed",
    }
}

labels!(Movement::label {
    Expense: "Gasto", "Expense";
    Income: "Ingreso", "Income";
    Refund: "Reembolso", "Refund";
    Sent: "Transferencia enviada", "Transfer out";
    Received: "Transferencia recibida", "Transfer in";
    Borrowed: "Financiamiento recibido", "Financing in";
    Financed: "Financiamiento (cargo)", "Financing out";
});

impl Movement {
    fn of(kind: Kind, is_in: bool) -> Self {
        match (kind, is_in) {
            (Kind::Transfer, true) => Self::Received,
            (Kind::Transfer, false) => Self::Sent,
            (Kind::Financing, true) => Self::Borrowed,
            (Kind::Financing, false) => Self::Financed,
            (_, false) => Self::Expense,
            (Kind::Income, true) => Self::Income,
            (_, true) => Self::Refund,
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::Expense => Kind::Expense,
            Self::Income => Kind::Income,
            Self::Refund => Kind::Refund,
            Self::Sent | Self::Received => Kind::Transfer,
            Self::Borrowed | Self::Financed => Kind::Financing,
        }
    }

    fn is_in(self) -> bool {
        matches!(self, Self::Income | Self::Refund | Self::Received | Self::Borrowed)
    }
}

messages! {
    amount_label: "Monto", "Amount";
    movement_label: "Tipo", "Kind";
    merchant_label: "Comercio o persona", "Merchant or person";
    description_label: "Descripción", "Description";
    note_label: "Nota", "Note";
    tags_label: "Etiquetas", "Tags";
    new_cash: "Efectivo (cuenta nueva)", "Cash (a new account)";
    cash_why: "Con una cuenta de efectivo, los retiros que importes después son transferencias, y el gasto es lo \
        que anotes aquí.",
        "With a cash account, the withdrawals that you import later are transfers, and the spending is what you \
        enter here.";
    in_account(name, currency): "En {name}, en {currency}", "In {name}, in {currency}";
    paired(account): "Está ligado a un movimiento de {account}. Si cambias el monto, cambia en los dos; si cambias \
        el tipo, lo divides o lo eliminas, se desligan.",
        "It is linked to a transaction in {account}. If you change the amount, it changes in both; if you change \
        its kind, split it or delete it, they are unlinked.";
    delete_warning: "El movimiento se elimina, y no vuelve aunque importes otra vez su estado de cuenta.",
        "The transaction is deleted, and does not come back if you import its statement again.";
}

/// A cash expense of today, unless the person says otherwise.
pub fn new_transaction(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let open = || sheet.accounts.iter().filter(|account| !account.closed);
    let cash = open().find(|account| account.account_type == AccountType::Cash);
    let mut accounts: Vec<_> = cash.is_none().then(|| ("", new_cash(lang))).into_iter().collect();
    accounts.extend(open().map(|account| (account.id.as_str(), account.name.as_str())));
    let context = cash.map_or(Context::Personal, |cash| cash.context);
    let blank = TransactionTerms {
        date: sheet.today,
        amount: Money::ZERO,
        kind: Kind::Expense,
        merchant: String::new(),
        description: String::new(),
        note: String::new(),
        lines: vec![Line { amount: Money::ZERO, category: UNCATEGORIZED.into(), context }],
    };
    let account =
        select(account_label(lang), "account", options(&accounts, cash.map_or("", |cash| cash.id.as_str())));
    let (mut fields, split) = terms_fields(sheet, &blank, sheet.profile.currency, account, true);
    fields.extend(cash.is_none().then(|| hint(cash_why(lang))));
    let read = move |filled: &Filled| {
        let account = Some(filled.text("account")).filter(|id| !id.is_empty()).map(AccountId);
        Ok(Edit::AddTransaction { account, terms: terms(filled, split)? })
    };
    Form::new(read).show(fields)
}

pub fn stored_transaction(sheet: &PageData, stored: &Transaction) -> AnyView {
    let (lang, id, revision) = (use_lang(), stored.id.clone(), stored.revision);
    let account = sheet.account(&stored.account);
    let currency = account.map_or(sheet.profile.currency, |account| account.currency);
    let description =
        Input::text(description_label(lang), "description", &stored.terms.description).optional();
    let (mut fields, split) = terms_fields(sheet, &stored.terms, currency, description.show(), false);
    fields.insert(0, hint(in_account(lang, account.map_or("", |account| &account.name), currency)));
    if let Some(other) = stored.paired_with.as_ref().and_then(|other| sheet.account(other)) {
        let words = paired(lang, &other.name);
        fields.push(view! { <Callout>{words}</Callout> }.into_any());
    }
    Form::new(move |filled| {
        Ok(Edit::UpdateTransaction { id: id.clone(), revision, terms: terms(filled, split)? })
    })
    .deleting(Edit::DeleteTransaction { id: stored.id.clone(), revision }, delete_warning(lang))
    .show(fields)
}

/// `beside_merchant` is the one field in which a new transaction and a stored one differ.
fn terms_fields(
    sheet: &PageData,
    terms: &TransactionTerms,
    currency: Currency,
    beside_merchant: AnyView,
    is_new: bool,
) -> (Vec<AnyView>, Split) {
    let (lang, split) = (use_lang(), Split::new(&terms.lines));
    let movements: Vec<_> =
        Movement::ALL.iter().map(|movement| (movement.key(), movement.label(lang))).collect();
    let movement = Movement::of(terms.kind, terms.amount.is_positive());
    let (note, tags) = tags::parted(&terms.note);
    let fields = vec![
        row(vec![
            Input::amount(amount_label(lang), "amount", (!is_new).then(|| terms.amount.abs())).show(),
            select(movement_label(lang), "movement", options(&movements, movement.key())),
            Input::date(date_label(lang), "date", Some(terms.date)).show(),
        ]),
        row(vec![
            Input::text(merchant_label(lang), "merchant", &terms.merchant).optional().show(),
            beside_merchant,
        ]),
        split.show(sheet, currency),
        row(vec![
            Input::text(note_label(lang), "note", &note).optional().show(),
            Input::text(tags_label(lang), "tags", &tags.join(" "))
                .optional()
                .suggesting(sheet.more.tags.clone())
                .show(),
        ]),
    ];
    let (categories, accounts) = (sheet.categories.clone(), sheet.accounts.clone());
    let follow = move |event: web_sys::Event| {
        let Some(filled) = Filled::around(&event, lang) else { return };
        split.tally(&filled);
        let changed = browser::closest(&event, "select").and_then(|field| field.get_attribute("name"));
        let Some((changed, only)) = changed.zip(split.only_line()) else { return };
        let value = filled.text(&changed);
        if let Some(account) = accounts.iter().find(|account| account.id.as_str() == value) {
            filled.set(&only.context, account.context.key());
        } else if changed == only.category
            && let Some(category) = categories.iter().find(|category| category.id.as_str() == value)
        {
            follow_category(&filled, category, is_new);
        }
    };
    (vec![view! { <div class="form" on:input=follow>{fields}</div> }.into_any()], split)
}

/// Keeps the kind in step with the category. The way that a stored transaction's money went is left alone.
fn follow_category(filled: &Filled, category: &NamedCategory, is_new: bool) {
    let is_in =
        filled.chosen("movement").is_ok_and(Movement::is_in) || is_new && category.kind == Kind::Income;
    filled.set("movement", Movement::of(category.id.kind_of(category.kind, is_in), is_in).key());
}

fn terms(filled: &Filled, split: Split) -> Typed<TransactionTerms> {
    let (movement, size) = (filled.chosen::<Movement>("movement")?, filled.amount("amount")?);
    let signed = |amount: Money| if movement.is_in() { amount } else { -amount };
    let mut lines = split.lines(filled, size)?;
    if let ([only], Kind::Transfer) = (lines.as_mut_slice(), movement.kind())
        && only.category.as_str() == UNCATEGORIZED
    {
        only.category = "transfer".into();
    }
    Ok(TransactionTerms {
        date: filled.date("date")?,
        amount: signed(size),
        kind: movement.kind(),
        merchant: filled.text("merchant"),
        description: filled.text("description"),
        note: tags::retagged(&filled.text("note"), &tags::typed(&filled.text("tags")), &[]),
        lines: lines.into_iter().map(|line| Line { amount: signed(line.amount), ..line }).collect(),
    })
}
