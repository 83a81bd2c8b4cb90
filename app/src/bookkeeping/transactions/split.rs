//! The lines of a transaction's form: one category and context, or several parts with an amount each.

use icondata_lu::{LuSplit, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    Currency, Money,
    api::pages::PageData,
    domain::{books::CategoryId, categories::UNCATEGORIZED, records::Line},
    messages,
};

use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{self, Input, category_label},
        form::{Filled, Typed},
        lists,
    },
    controls::{Icon, IconButton},
};

messages! {
    split: "Dividir", "Split";
    another: "Agregar otra parte", "Add another part";
    remove: "Quitar esta parte", "Remove this part";
    part_label: "Parte", "Part";
    the_rest: "El resto", "The rest";
    unshared: "Resto: ", "The rest: ";
    too_much: "Las partes se pasan por ", "The parts are over by ";
}

/// The names of one line's fields.
pub struct Names {
    amount: String,
    pub category: String,
    pub context: String,
}

impl Names {
    fn of(key: usize) -> Self {
        Self {
            amount: format!("part{key}"),
            category: format!("category{key}"),
            context: format!("context{key}"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Split {
    /// What each line that was ever on the form began as.
    starts: StoredValue<Vec<Line>>,
    /// The places in `starts` of those that are on it now.
    keys: RwSignal<Vec<usize>>,
    /// The total, less the parts that have an amount.
    rest: RwSignal<Money>,
}

impl Split {
    pub fn new(lines: &[Line]) -> Self {
        let (mut starts, mut rest) = (lines.to_vec(), Money::ZERO);
        if let [only] = &mut starts[..] {
            rest = std::mem::take(&mut only.amount).abs();
        }
        Self {
            keys: RwSignal::new((0..starts.len()).collect()),
            starts: StoredValue::new(starts),
            rest: RwSignal::new(rest),
        }
    }

    pub fn only_line(self) -> Option<Names> {
        match self.keys.get_untracked()[..] {
            [only] => Some(Names::of(only)),
            _ => None,
        }
    }

    fn rest_of(self, filled: &Filled, total: Money) -> Money {
        let keys = self.keys.get_untracked();
        total - keys.into_iter().filter_map(|key| filled.amount(&Names::of(key).amount).ok()).sum()
    }

    pub fn tally(self, filled: &Filled) {
        self.rest.set(self.rest_of(filled, filled.amount("amount").unwrap_or_default()));
    }

    /// With amounts that have no sign. The first part that is left blank takes the rest.
    pub fn lines(self, filled: &Filled, total: Money) -> Typed<Vec<Line>> {
        let is_whole = self.only_line().is_some();
        let mut rest = self.rest_of(filled, total).max(Money::ZERO);
        let line = |key| {
            let names = Names::of(key);
            let typed =
                if is_whole { Some(total) } else { filled.optional(&names.amount, Filled::amount)? };
            Ok(Line {
                amount: typed.unwrap_or_else(|| std::mem::take(&mut rest)),
                category: CategoryId(filled.text(&names.category)),
                context: filled.chosen(&names.context)?,
            })
        };
        self.keys.get_untracked().into_iter().map(line).collect()
    }

    pub fn show(self, sheet: &PageData, currency: Currency) -> AnyView {
        let (lang, sheet) = (use_lang(), sheet.clone());
        let is_split = move || self.keys.read().len() > 1;
        let add = move |_| {
            let mut starts = self.starts.get_value();
            let context = starts.first().map(|line| line.context).unwrap_or_default();
            self.keys.write().push(starts.len());
            starts.push(Line { amount: Money::ZERO, category: UNCATEGORIZED.into(), context });
            self.starts.set_value(starts);
        };
        let tally = move || {
            let rest = Some(self.rest.get()).filter(|&rest| is_split() && rest != Money::ZERO)?;
            Some((
                if rest.is_negative() { too_much(lang) } else { unshared(lang) },
                lists::amount(rest.abs(), currency),
            ))
        };
        view! {
            <div class=move || if is_split() { "parts split" } else { "parts" }>
                <For each=move || self.keys.get() key=|&key| key children=move |key| self.line(&sheet, key) />
                <div class="parts-foot">
                    <button type="button" class="link" on:click=add>
                        <Icon icon=LuSplit />
                        {move || if is_split() { another(lang) } else { split(lang) }}
                    </button>
                    <span class="label" role="status">{tally}</span>
                </div>
            </div>
        }
        .into_any()
    }

    fn line(self, sheet: &PageData, key: usize) -> Option<AnyView> {
        let (lang, names) = (use_lang(), Names::of(key));
        let start = self.starts.get_value().into_iter().nth(key)?;
        let amount = Some(start.amount.abs()).filter(|amount| amount.is_positive());
        let categories = fields::category_options(sheet, start.category.as_str(), None, &|_| true);
        let take_out = move |event: web_sys::MouseEvent| {
            self.keys.write().retain(|&other| other != key);
            Filled::around(&event, lang).iter().for_each(|filled| self.tally(filled));
        };
        let line = view! {
            <div class="part">
                {fields::select(category_label(lang), &names.category, categories)}
                {fields::context(&names.context, start.context)}
                {Input::amount(part_label(lang), &names.amount, amount).optional().placeholder(the_rest(lang)).show()}
                <IconButton icon=LuX label=remove(lang) on:click=take_out />
            </div>
        };
        Some(line.into_any())
    }
}
