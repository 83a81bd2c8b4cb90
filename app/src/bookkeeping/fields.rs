//! The fields of a form. They are plain functions, so that each is compiled once however many forms use it.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Date, Money,
    api::{bookkeeping::NamedCategory, pages::PageData},
    domain::{
        books::{Context, ContextView, Kind},
        categories::UNCATEGORIZED,
    },
    messages,
};

use crate::{
    appearance::{is_private, use_lang},
    controls::{Field, Words},
};

/// Offered in a currency's field, which takes any other too.
const CURRENCIES: [&str; 10] = ["MXN", "USD", "EUR", "CAD", "GBP", "COP", "PEN", "CLP", "ARS", "BRL"];

messages! {
    pub name_label: "Nombre", "Name";
    pub date_label: "Fecha", "Date";
    pub category_label: "Categoría", "Category";
    pub context_label: "Ámbito", "Context";
    pub currency_label: "Moneda", "Currency";
    pub choose: "Elige una", "Choose one";
    spending: "Gastos", "Spending";
    income: "Ingresos", "Income";
    neither: "Ni gasto ni ingreso", "Neither spending nor income";
}

/// A field to type in. It must be filled unless it is made [`Input::optional`].
pub struct Input {
    label: String,
    name: String,
    value: String,
    shape: Shape,
    is_required: bool,
    placeholder: Option<&'static str>,
    suggestions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Text,
    Amount,
    Date,
    Pin,
}

impl Input {
    pub fn text(label: &str, name: &str, value: &str) -> Self {
        let (label, name, value) = (label.to_owned(), name.to_owned(), value.to_owned());
        Self {
            label,
            name,
            value,
            shape: Shape::Text,
            is_required: true,
            placeholder: None,
            suggestions: Vec::new(),
        }
    }

    pub fn amount(label: &str, name: &str, value: Option<Money>) -> Self {
        Self::number(label, name, &value.map(|amount| amount.to_string()).unwrap_or_default())
    }

    pub fn number(label: &str, name: &str, value: &str) -> Self {
        Self { shape: Shape::Amount, ..Self::text(label, name, value) }
    }

    pub fn date(label: &str, name: &str, value: Option<Date>) -> Self {
        let value = value.map(|date| date.to_string()).unwrap_or_default();
        Self { shape: Shape::Date, ..Self::text(label, name, &value) }
    }

    pub fn currency(label: &str, value: Currency) -> Self {
        Self::text(label, "currency", value.as_str()).suggesting(CURRENCIES.map(String::from))
    }

    pub fn pin(label: &str, name: &str) -> Self {
        Self { shape: Shape::Pin, ..Self::text(label, name, "") }
    }

    pub fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// Says what a blank stands for, or gives an example.
    pub fn placeholder(self, words: &'static str) -> Self {
        Self { placeholder: Some(words), ..self }
    }

    pub fn suggesting(self, values: impl IntoIterator<Item = String>) -> Self {
        Self { suggestions: values.into_iter().collect(), ..self }
    }

    pub fn show(self) -> AnyView {
        let Self { label, name, value, shape, is_required, placeholder, suggestions } = self;
        let list = (!suggestions.is_empty()).then(|| format!("suggested-{name}"));
        let codes = list.clone().map(|id| {
            let values =
                suggestions.into_iter().map(|value| view! { <option value=value></option> }).collect_view();
            view! { <datalist id=id>{values}</datalist> }
        });
        let (kind, keys) = match shape {
            Shape::Date => ("date", None),
            Shape::Amount => ("text", Some("decimal")),
            Shape::Pin => ("password", Some("numeric")),
            Shape::Text => ("text", None),
        };
        view! {
            <Field label>
                <input
                    type=kind
                    class=move || (shape == Shape::Amount && is_private()).then_some("veiled")
                    inputmode=keys
                    list=list
                    name=name
                    value=value
                    placeholder=placeholder
                    required=is_required
                    autocomplete="off"
                />
                {codes}
            </Field>
        }
        .into_any()
    }
}

/// `options` are values and their words.
pub fn options(options: &[(&str, &str)], chosen: &str) -> AnyView {
    let option = |&(value, words): &(&str, &str)| {
        view! { <option value=value.to_owned() selected=value == chosen>{words.to_owned()}</option> }
    };
    options.iter().map(option).collect_view().into_any()
}

pub fn select(label: &str, name: &str, options: AnyView) -> AnyView {
    let (label, name) = (label.to_owned(), name.to_owned());
    view! { <Field label><select name=name>{options}</select></Field> }.into_any()
}

pub fn context_options(chosen: Option<Context>) -> AnyView {
    let lang = use_lang();
    let all: Vec<_> =
        Context::ALL.iter().map(|&one| (one.key(), ContextView::from(one).label(lang))).collect();
    options(&all, chosen.map_or("", Context::key))
}

pub fn context(name: &str, chosen: Context) -> AnyView {
    select(context_label(use_lang()), name, context_options(Some(chosen)))
}

/// The categories that `keeps` lets through, by kind. `blank` names a first choice that is none of them.
pub fn category_options(
    sheet: &PageData,
    chosen: &str,
    blank: Option<&str>,
    keeps: &dyn Fn(&NamedCategory) -> bool,
) -> AnyView {
    let lang = use_lang();
    let among = |belongs: &dyn Fn(&NamedCategory) -> bool| -> Vec<(&str, &str)> {
        let kept = sheet.categories.iter().filter(|category| keeps(category) && belongs(category));
        kept.map(|category| (category.id.as_str(), category.name.as_str())).collect()
    };
    let mut first: Vec<_> = blank.map(|words| ("", words)).into_iter().collect();
    first.extend(among(&|category| !is_sorted(category)));
    let mut views = vec![options(&first, chosen)];
    let kinds: [(_, &[Kind]); 3] = [
        (spending(lang), &[Kind::Expense]),
        (income(lang), &[Kind::Income]),
        (neither(lang), &[Kind::Transfer, Kind::Financing]),
    ];
    for (label, kinds) in kinds {
        let members = among(&|category| is_sorted(category) && kinds.contains(&category.kind));
        if !members.is_empty() {
            let members = options(&members, chosen);
            views.push(view! { <optgroup label=label>{members}</optgroup> }.into_any());
        }
    }
    views.into_any()
}

/// Any category but "Uncategorised".
pub fn is_sorted(category: &NamedCategory) -> bool {
    category.id.as_str() != UNCATEGORIZED
}

pub fn tick(label: impl Into<String>, name: &str, is_ticked: bool) -> AnyView {
    let (label, name): (String, _) = (label.into(), name.to_owned());
    view! { <label class="tick"><input type="checkbox" name=name checked=is_ticked /><span><Words text=label /></span></label> }
        .into_any()
}

pub fn heading(words: &'static str) -> AnyView {
    view! { <h3>{words}</h3> }.into_any()
}

/// Fields side by side, where there is room.
pub fn row(fields: Vec<AnyView>) -> AnyView {
    view! { <div class="field-row">{fields}</div> }.into_any()
}

pub fn hint(words: impl Into<String>) -> AnyView {
    let words: String = words.into();
    view! { <small class="hint"><Words text=words /></small> }.into_any()
}
