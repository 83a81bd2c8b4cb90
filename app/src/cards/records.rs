//! Cards that list things: transactions, recurring payments and products.

use icondata_lu::{LuChevronRight, LuTrendingUp};
use leptos::prelude::*;
use lienzo_shared::{
    Decimal, calendar,
    cards::{Product, Products, Recurring, RecurringPayment, Rows, Tone},
    figure::Figure,
    messages,
};

use super::{
    Action,
    figures::{Facts, Lead},
};
use crate::{
    appearance::use_lang,
    controls::{Amount, Badge, Icon, RowTable, Swatch},
};

messages! {
    see_all(count): "Ver los {count}", "See all {count}";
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

pub fn recurring(recurring: Recurring) -> AnyView {
    view! {
        <Lead figure=recurring.monthly_total />
        <ul class="records">{recurring.payments.into_iter().map(payment).collect_view()}</ul>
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
