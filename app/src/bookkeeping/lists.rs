//! Panels of records, each of which opens its editor.

use icondata_lu::LuChevronRight;
use leptos::prelude::*;
use lienzo_shared::{
    Currency, Decimal, Lang, Money,
    domain::books::{CategoryId, Context, ContextView},
    messages,
    text::{Tone, figure::Figure},
};

use super::records_page::Editor;
use crate::{
    appearance::use_lang,
    controls::{Amount, EmptyState, Icon, Meter, Swatch, Words},
};

messages! {
    of: " de ", " of ";
    one_transaction: "1 movimiento", "1 transaction";
    some_transactions(count): "{count} movimientos", "{count} transactions";
}

pub fn count(number: u32, lang: Lang) -> String {
    Figure::number("", Decimal::from(number)).display(lang)
}

pub fn transaction_count(number: u32, lang: Lang) -> String {
    if number == 1 { one_transaction(lang).into() } else { some_transactions(lang, count(number, lang)) }
}

pub fn amount(amount: Money, currency: Currency) -> AnyView {
    view! { <Amount figure=Figure::money("", amount, currency) /> }.into_any()
}

pub fn emblem(icon: icondata_core::Icon) -> AnyView {
    view! { <span class="emblem"><Icon icon /></span> }.into_any()
}

pub fn swatch(category: &CategoryId) -> AnyView {
    let color = category.color();
    view! { <Swatch color /> }.into_any()
}

/// One line of a panel. With an editor, all of it is a button.
#[derive(Default)]
pub struct Record {
    pub mark: Option<AnyView>,
    pub name: String,
    pub detail: String,
    /// At the right.
    pub value: Option<AnyView>,
    /// Under the rest, at full width.
    pub below: Option<AnyView>,
    pub editor: Option<Editor>,
}

impl Record {
    /// Shows how far an amount has come towards another.
    pub fn with_progress(self, reached: Money, whole: Money, currency: Currency, tone: Tone) -> Self {
        let (percent, label) = (reached.percent_of(whole), self.name.clone());
        let below = view! {
            <Meter percent label tone />
            <p class="of-target">{amount(reached, currency)}{of(use_lang())}{amount(whole, currency)}</p>
        };
        Self { below: Some(below.into_any()), ..self }
    }

    fn show(self) -> AnyView {
        let Self { mark, name, detail, value, below, editor } = self;
        let editor = editor.filter(Editor::is_offered);
        let more = editor.is_some().then(|| view! { <Icon icon=LuChevronRight /> });
        let name = view! { <Words text=name /> }.into_any();
        let name = match editor {
            Some(editor) => editor.button("opens", name),
            None => view! { <span>{name}</span> }.into_any(),
        };
        view! {
            <li>
                {mark}
                <div class="what">{name}<small><Words text=detail /></small></div>
                <div class="number">{value}</div>
                {more}
                {below.map(|below| view! { <div class="below">{below}</div> })}
            </li>
        }
        .into_any()
    }
}

pub fn records(records: Vec<Record>) -> AnyView {
    let records: Vec<_> = records.into_iter().map(Record::show).collect();
    view! { <ul class="records editable">{records}</ul> }.into_any()
}

/// `beside` stands at the right of the title.
pub fn panel(title: impl Into<String>, beside: Option<AnyView>, content: AnyView) -> AnyView {
    let title: String = title.into();
    view! {
        <section class="panel titled">
            <div class="panel-head"><h2>{title}</h2>{beside}</div>
            {content}
        </section>
    }
    .into_any()
}

pub fn nothing(icon: icondata_core::Icon, message: &'static str, action: Option<AnyView>) -> AnyView {
    view! { <EmptyState icon message>{action}</EmptyState> }.into_any()
}

/// Stands for a whole page's records.
pub fn empty_page(icon: icondata_core::Icon, message: &'static str, action: Option<AnyView>) -> AnyView {
    let nothing = nothing(icon, message, action);
    view! { <div class="panel empty-page">{nothing}</div> }.into_any()
}

/// Side by side where there is room.
pub fn columns(panels: Vec<AnyView>) -> AnyView {
    view! { <div class="panels">{panels}</div> }.into_any()
}

/// A panel for each context that has records.
pub fn by_context(all: Vec<(Context, Record)>) -> Vec<AnyView> {
    let (personal, business): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(of, _)| *of == Context::Personal);
    let draw = |its: Vec<(Context, Record)>| {
        let title = ContextView::from(its.first()?.0).label(use_lang());
        Some(panel(title, None, records(its.into_iter().map(|(_, record)| record).collect())))
    };
    [personal, business].into_iter().filter_map(draw).collect()
}
