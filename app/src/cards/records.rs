//! Cards that list things: transactions, recurring payments and products.

use icondata_lu::{LuChevronRight, LuTrendingUp};
use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    domain::calendar,
    limits, messages,
    screen::{
        cards::{Product, Products, Recurring, RecurringPayment, Rows},
        dashboard::Card,
    },
    text::{Tone, figure::Figure},
};

use super::figures::{Facts, Lead};
use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Amount, Badge, Icon, RowTable, Swatch},
};

messages! {
    see_all(count): "Ver los {count}", "See all {count}";
    earlier: "Anteriores", "Earlier";
    later: "Siguientes", "Later";
    next_charge: "Próximo cargo: ", "Next charge: ";
    best: "Mejor opción", "Best option";
}

pub fn transactions(Rows { rows, count, total }: Rows) -> AnyView {
    let lang = use_lang();
    let more = total.reference.clone().filter(|_| count as usize > rows.len()).map(|reference| {
        view! {
            <button type="button" class="link" data-action=Action::Open(reference).declare()>
                {see_all(lang, Figure::number("", Decimal::from(count)).display(lang))}
                <Icon icon=LuChevronRight />
            </button>
        }
    });
    let label = format!("{} ", total.label);
    view! {
        <RowTable rows />
        <div class="list-total">{more}<p>{label}<strong><Amount figure=total /></strong></p></div>
    }
    .into_any()
}

pub fn recurring(recurring: Recurring, card: &Card) -> AnyView {
    let lang = use_lang();
    let number = |name| {
        super::argument(card, name).and_then(|it| it.to_string().trim_matches('"').parse::<usize>().ok())
    };
    let (offset, limit) =
        (number("offset").unwrap_or(0), number("limit").unwrap_or(limits::LIST_ROWS as usize));
    let turn = |words: &'static str, offset: usize| {
        let action = Action::set_args(&card.id, &[("offset", Some(&offset.to_string()))]).declare();
        view! { <button type="button" class="button" data-action=action>{words}</button> }
    };
    let back = (offset > 0).then(|| turn(earlier(lang), offset.saturating_sub(limit)));
    let on = (recurring.payments.len() == limit).then(|| turn(later(lang), offset + limit));
    let pager = (back.is_some() || on.is_some()).then(|| view! { <div class="list-total">{back}{on}</div> });
    view! {
        <Lead figure=recurring.monthly_total />
        <ul class="records">{recurring.payments.into_iter().map(payment).collect_view()}</ul>
        {pager}
    }
    .into_any()
}

fn payment(payment: RecurringPayment) -> impl IntoView {
    let lang = use_lang();
    let merchant = payment.amount.label.clone();
    let rise = payment.price_rise.map(|figure| {
        let when = figure.label.clone();
        view! {
            <Badge tone=Tone::Caution><Icon icon=LuTrendingUp /><Amount figure signed=true />{when}</Badge>
        }
    });
    view! {
        <li>
            <p class="when">
                <span class="visually-hidden">{next_charge(lang)}</span>
                {calendar::short_day_label(payment.next_date, lang)}
                <small>{payment.next_date.year().to_string()}</small>
            </p>
            <div class="what">
                <span>{merchant}</span>
                <small>
                    <Swatch color=payment.color />
                    {format!("{} · {}", payment.cadence, payment.category)}
                </small>
                {rise}
            </div>
            <div class="number"><Amount figure=payment.amount /></div>
        </li>
    }
}

pub fn products(products: Products) -> AnyView {
    let lang = use_lang();
    let product = |product: Product| {
        view! {
            <li class=if product.best { "product best" } else { "product" }>
                <div class="lead">
                    <div class="what"><h3>{product.name}</h3><small>{product.provider}</small></div>
                    {product.best.then(|| view! { <Badge tone=Tone::Good>{best(lang)}</Badge> })}
                </div>
                <p>{product.terms}</p>
                <Facts figures=product.figures />
            </li>
        }
    };
    view! {
        <ul class="products">{products.products.into_iter().map(product).collect_view()}</ul>
        <p class="footnote">{products.note}</p>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Currency,
        domain::{
            books::{CategoryId, Context, Kind},
            calendar::add_days,
        },
        messages,
        screen::cards::*,
    };

    use crate::cards::sample::{Example, Label, Sample, TODAY, words as w};

    messages! {
        transactions: "Movimientos", "Transactions";
        products: "Dónde guardar tu ahorro", "Where to keep your savings";
        recurring: "Pagos recurrentes", "Recurring payments";
        monthly_cadence: "Mensual", "Monthly";
        since_october: "desde octubre", "since October";
        each_month: "Al mes", "Each month";
        sample_bank: "Banco de ejemplo", "Sample bank";
        yearly_rate: "Tasa anual", "Yearly rate";
        minimum: "Mínimo", "Minimum";
        term_deposit: "Pagaré a plazo", "Term deposit";
        at_term: "Retiras al vencer el plazo.", "Withdraw at the end of the term.";
        bills: "Fondo de deuda", "Bond fund";
        any_day: "Retiras cuando quieras.", "Withdraw whenever you like.";
        flexible: "Cuenta con rendimiento", "Interest account";
        examples: "Son productos de ejemplo, no ofertas.", "These are sample products, not offers.";
    }

    pub const TRANSACTION_LIST: Example = Example {
        title: transactions,
        tool: "get_transactions",
        period: Some("last_month"),
        body: rows_body,
        empty: EmptyReason::NoMatch,
    };

    pub const PRODUCT_COMPARISON: Example = Example {
        title: self::products,
        tool: "get_savings_products",
        period: None,
        body: products_body,
        empty: EmptyReason::NoData,
    };

    pub const RECURRING_LIST: Example = Example {
        title: recurring,
        tool: "get_recurring_payments",
        period: None,
        body: recurring_body,
        empty: EmptyReason::TooLittleHistory,
    };

    pub fn rows_body(s: Sample) -> Body {
        let row = |(day, (merchant, category, kind, pesos)): (i64, (&str, &str, Kind, i64))| Row {
            id: merchant.into(),
            revision: 1,
            date: add_days(TODAY, -16 - 2 * day),
            merchant: s.name(merchant),
            description: merchant.to_uppercase(),
            category: s.category(category),
            color: CategoryId::from(category).color(),
            account: s.name("BBVA"),
            context: Context::Personal,
            kind,
            amount: s.amount(pesos),
            currency: Currency::MXN,
            note: None,
        };
        let lines = [
            ("H-E-B", "groceries", Kind::Expense, -1_284),
            ("Tec de Monterrey", "scholarship", Kind::Income, 4_500),
            (s.pick("Uber", "=1+1"), "transport", Kind::Expense, -142),
            ("Liverpool", "shopping", Kind::Refund, 699),
            ("Cinépolis", "entertainment", Kind::Expense, -236),
        ];
        let rows = (0..).zip(lines).map(row).collect();
        Body::Rows(Box::new(Rows { rows, count: s.pick(48, 1_000_000), total: s.money(w::total, 3_280) }))
    }

    fn recurring_body(s: Sample) -> Body {
        let payment = |merchant, category: &str, pesos, days, rise: Option<i64>| RecurringPayment {
            amount: s.named_money(s.name(merchant), pesos),
            category: s.category(category),
            color: CategoryId::from(category).color(),
            cadence: monthly_cadence(s.lang).into(),
            next_date: add_days(TODAY, days),
            price_rise: rise.map(|tenths| s.percent(since_october, tenths)),
        };
        let payments = vec![
            payment("Spotify", "subscriptions", 129, 3, None),
            payment("Netflix", "subscriptions", 249, 7, Some(137)),
            payment("Telcel", "utilities", 399, 11, None),
            payment("Smart Fit", "health", 549, 18, None),
        ];
        Body::Recurring(Box::new(Recurring { monthly_total: s.money(each_month, 1_326), payments }))
    }

    fn products_body(s: Sample) -> Body {
        let product = |name: Label, terms: Label, rate, minimum, best| Product {
            name: s.name(name(s.lang)),
            provider: s.name(sample_bank(s.lang)),
            terms: terms(s.lang).into(),
            figures: vec![s.percent(yearly_rate, rate), s.money(self::minimum, minimum)],
            best,
        };
        let products = vec![
            product(term_deposit, at_term, 91, 5_000, true),
            product(bills, any_day, 84, 100, false),
            product(flexible, any_day, 70, 0, false),
        ];
        Body::Products(Products { products, note: examples(s.lang).into() })
    }
}
