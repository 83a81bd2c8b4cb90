//! Loans and card debt.

use icondata_lu::LuLandmark;
use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    api::{
        bookkeeping::{Edit, Section},
        pages::PageData,
        writes::Write,
    },
    domain::{
        books::AccountId,
        calendar::{add_months, month_label},
        records::{Debt, Loan},
    },
    finance::debts::{Rates, words},
    messages,
    text::{Tone, figure::Figure},
};

use super::{
    fields::{self, Input, name_label, row},
    form::{Filled, Form},
    lists,
    lists::Record,
    records_page::{Editor, RecordsPage},
};
use crate::{
    appearance::use_lang,
    controls::{Callout, Page},
};

messages! {
    title: "Deudas", "Debts";
    intro: "Préstamos y saldos de tarjeta que generan intereses. En Inicio puedes preguntar a cuál conviene abonar.",
        "Loans, and card balances that bear interest. On Home you can ask which to prepay.";
    add: "Agregar deuda", "Add a debt";
    edit: "Editar deuda", "Edit the debt";
    none_yet: "No tienes deudas registradas. Para capturar una bastan su saldo, su tasa y su pago.",
        "You have no debts on record. To enter one you need its balance, rate and payment.";
    ends(rate, month): "{rate} · termina en {month}", "{rate} · ends in {month}";
    paid: "Liquidada", "Paid off";
    rate_label: "Tasa anual sin IVA (%)", "Yearly rate before VAT (%)";
    fee_label: "Comisión por prepago (%)", "Prepayment fee (%)";
    vat_label: "IVA sobre intereses (%)", "VAT on interest (%)";
    advice: "Usa la tasa de interés, no el CAT, y el pago sin seguros. De una tarjeta, captura solo el saldo que genera intereses; su IVA suele ser de 16%.",
        "Use the interest rate, not the total annual cost, and the payment without insurance. Of a card, enter only the balance that bears interest; in Mexico its VAT is usually 16%.";
    held_label: "Ya está en el saldo de", "It is already in the balance of";
    apart: "Ninguna cuenta: se resta aparte en tu patrimonio", "No account: your net worth subtracts it apart";
    delete_warning: "La deuda se elimina. Tus cuentas y movimientos no cambian.",
        "The debt is deleted. Your accounts and transactions do not change.";
}

#[component]
pub fn DebtsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Debts));
    let actions = move || Editor::new(add(lang), |sheet| loan_form(sheet, None)).add_button("button primary");
    view! { <Page title=title(lang) intro=intro(lang) actions>{page.body(list)}</Page> }
}

fn list(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    if sheet.listed.loans.is_empty() {
        return lists::empty_page(LuLandmark, none_yet(lang), None);
    }
    let record = |loan: &Loan| {
        let (debt, edited) = (&loan.terms, loan.clone());
        let rate = Figure::percent("", debt.annual_rate_pct).display(lang);
        let (detail, below) = match debt.schedule(&Rates::default()).map(|schedule| schedule.months()) {
            Ok(0) => (paid(lang).into(), None),
            Ok(months) => (ends(lang, rate, month_label(add_months(sheet.today, months.into()), lang)), None),
            Err(error) => {
                (rate, Some(view! { <Callout tone=Tone::Trouble>{error.label(lang)}</Callout> }.into_any()))
            }
        };
        let record = Record {
            mark: Some(lists::emblem(LuLandmark)),
            name: debt.name.clone(),
            detail,
            value: Some(lists::amount(debt.balance, sheet.profile.currency)),
            editor: Some(Editor::new(edit(lang), move |sheet| loan_form(sheet, Some(&edited)))),
            below,
        };
        (loan.context, record)
    };
    lists::columns(lists::by_context(sheet.listed.loans.iter().map(record).collect()))
}

fn loan_form(sheet: &PageData, loan: Option<&Loan>) -> AnyView {
    let (lang, terms) = (use_lang(), loan.map(|loan| &loan.terms));
    let stored = loan.map(|loan| (loan.id.clone(), loan.revision));
    let mut form = Form::new(move |filled| {
        let context = filled.chosen("context")?;
        let terms = Debt {
            name: filled.text("name"),
            balance: filled.amount("balance")?,
            annual_rate_pct: filled.percent("rate")?,
            payment: filled.amount("payment")?,
            prepayment_fee_pct: filled.optional("fee", Filled::percent)?.unwrap_or_default(),
            vat_pct: filled.optional("vat", Filled::percent)?.unwrap_or_default(),
        };
        let (id, revision) = stored.clone().unwrap_or_default();
        let account = Some(filled.text("account")).filter(|id| !id.is_empty()).map(AccountId);
        Ok(Write::SaveLoan { loan: Loan { id, revision, context, terms }, account })
    });
    if let Some(loan) = loan {
        form = form.deleting(Edit::DeleteLoan(loan.id.clone()), delete_warning(lang));
    }
    let percent = |label: &str, name: &str, of: fn(&Debt) -> Decimal| {
        Input::number(label, name, &terms.map(|terms| of(terms).normalize().to_string()).unwrap_or_default())
    };
    let debts = sheet.accounts.iter().filter(|account| account.account_type.is_debt() && !account.closed);
    let holders: Vec<_> =
        [("", apart(lang))].into_iter().chain(debts.map(|it| (it.id.as_str(), it.name.as_str()))).collect();
    let holder = sheet.more.loan_accounts.iter().find(|(id, _)| loan.is_some_and(|loan| loan.id == *id));
    let holder = fields::select(
        held_label(lang),
        "account",
        fields::options(&holders, holder.map_or("", |(_, id)| id.as_str())),
    );
    form.show(vec![
        Input::text(name_label(lang), "name", terms.map_or("", |terms| &terms.name)).show(),
        row(vec![
            Input::amount(words::balance(lang), "balance", terms.map(|terms| terms.balance)).show(),
            Input::amount(words::payment(lang), "payment", terms.map(|terms| terms.payment)).show(),
        ]),
        row(vec![
            percent(rate_label(lang), "rate", |terms| terms.annual_rate_pct).show(),
            percent(vat_label(lang), "vat", |terms| terms.vat_pct).optional().placeholder("0").show(),
        ]),
        row(vec![
            percent(fee_label(lang), "fee", |terms| terms.prepayment_fee_pct)
                .optional()
                .placeholder("0")
                .show(),
            fields::context("context", loan.map(|loan| loan.context).unwrap_or_default()),
        ]),
        fields::hint(advice(lang)),
        (holders.len() > 1).then_some(holder).into_any(),
    ])
}
