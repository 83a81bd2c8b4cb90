//! The parts of a query that have a chip, and what each can be set to.

use lienzo_shared::{
    Lang,
    api::canvas::Names,
    domain::books::ContextView,
    messages,
    query::{Aggregate, Combine, Grouping, Listing, Measure, Shift, Sort, Weekday},
    screen::plan::{Args, Source},
    text::capitalize,
};
use serde_json::{Value, json};

messages! {
    measure: "Medida", "Measure";
    aggregate: "Cálculo", "Calculation";
    context: "Contexto", "Context";
    category: "Categoría", "Category";
    except_category: "Sin la categoría", "Without the category";
    merchants: "Comercio", "Merchant";
    merchant: "El nombre contiene", "Name contains";
    except_merchant: "Sin el comercio", "Without the merchant";
    account: "Cuenta", "Account";
    except_account: "Sin la cuenta", "Without the account";
    text: "La descripción contiene", "Description contains";
    texts: "Contiene alguno de", "Contains one of";
    except_text: "La descripción no contiene", "Description lacks";
    except_period: "Sin el mes", "Without the month";
    tag: "Etiqueta", "Tag";
    weekdays: "Días", "Days";
    least: "Monto mínimo", "Smallest amount";
    most: "Monto máximo", "Largest amount";
    matching: "Coincidencia", "Matching";
    any: "Basta un nombre", "Any one name";
    draw: "Retiro del negocio", "Owner's draw";
    left_out: "Sin contarlo", "Left out";
    group_by: "Por", "By";
    then_by: "Y por", "And by";
    against: "Frente a", "Against";
    the_whole: "Todo, sin filtros", "Everything, unfiltered";
    combine: "Comparación", "Comparison";
    sort: "Orden", "Order";
    limit: "Cuántos", "How many";
    rank: "Lugar", "Place";
    list: "Lista", "List";
    above: "¿Es más de?", "Is it over?";
    below: "¿Es menos de?", "Is it under?";
}

/// One thing to pick, and the arguments that picking it sets.
pub struct Choice {
    pub label: String,
    pub patch: Args,
    pub is_chosen: bool,
}

pub struct Part {
    /// Its argument.
    pub key: &'static str,
    pub name: &'static str,
    /// `None` where the query lacks it.
    pub value: Option<String>,
    pub choices: Vec<Choice>,
    /// The `type` of an input that takes it too.
    pub typed: Option<&'static str>,
    /// What takes it out of the query. `None` where a query always has it.
    pub removal: Option<Args>,
}

/// Each with its value and its words.
type Options = Vec<(Value, String)>;

fn patch(fields: Value) -> Args {
    Source::new("", "", fields).args
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

macro_rules! options {
    ($kind:ty, $lang:expr) => {
        <$kind>::ALL.iter().map(|one| (one.key().into(), capitalize(one.label($lang)))).collect::<Options>()
    };
}

struct Parts<'a> {
    args: &'a Args,
    all: Vec<Part>,
}

impl Parts<'_> {
    fn add(
        &mut self,
        key: &'static str,
        name: &'static str,
        value: Option<String>,
        choices: Vec<Choice>,
    ) -> &mut Part {
        let place = self.all.len();
        self.all.push(Part {
            key,
            name,
            value,
            choices,
            typed: None,
            removal: Some(patch(json!({ key: null }))),
        });
        &mut self.all[place]
    }

    /// It takes one of the options. With a `default`, it always has one.
    fn one(&mut self, key: &'static str, name: &'static str, options: Options, default: Option<&str>) {
        let current = self.args.get(key).cloned().or(default.map(Value::from));
        let choice = |(value, label): (Value, String)| Choice {
            label,
            is_chosen: current.as_ref() == Some(&value),
            patch: patch(json!({ key: value })),
        };
        let choices: Vec<_> = options.into_iter().map(choice).collect();
        let value =
            choices.iter().find(|it| it.is_chosen).map(|it| it.label.clone()).or(current.as_ref().map(plain));
        self.add(key, name, value, choices).removal.take_if(|_| default.is_some());
    }

    /// It takes any number of the options: as a list, or else separated by commas.
    fn several(
        &mut self,
        key: &'static str,
        name: &'static str,
        options: Options,
        is_list: bool,
    ) -> &mut Part {
        let current: Vec<String> = match self.args.get(key) {
            Some(Value::Array(items)) => items.iter().map(plain).collect(),
            other => {
                other.map(plain).iter().flat_map(|all| all.split(',')).map(|one| one.trim().into()).collect()
            }
        };
        let mut options: Vec<_> = options.into_iter().map(|(value, label)| (plain(&value), label)).collect();
        let unlisted: Vec<_> =
            current.iter().filter(|item| options.iter().all(|(value, _)| value != *item)).collect();
        options.splice(..0, unlisted.into_iter().map(|item| (item.clone(), item.clone())));
        let toggle = |(value, label): (String, String)| {
            let is_chosen = current.contains(&value);
            let items: Vec<_> = current
                .iter()
                .filter(|item| **item != value)
                .chain((!is_chosen).then_some(&value))
                .cloned()
                .collect();
            let items =
                (!items.is_empty()).then(|| if is_list { json!(items) } else { json!(items.join(",")) });
            Choice { label, is_chosen, patch: patch(json!({ key: items })) }
        };
        let choices: Vec<_> = options.into_iter().map(toggle).collect();
        let chosen: Vec<_> = choices.iter().filter(|it| it.is_chosen).map(|it| it.label.as_str()).collect();
        self.add(key, name, (!chosen.is_empty()).then(|| chosen.join(", ")), choices)
    }

    fn typed(&mut self, key: &'static str, name: &'static str, kind: &'static str) {
        self.add(key, name, self.args.get(key).map(plain), Vec::new()).typed = Some(kind);
    }

    fn groupings(&mut self, lang: Lang) {
        let current = self.args.get("groupBy").and_then(Value::as_array).cloned().unwrap_or_default();
        for (place, (key, name)) in
            [("groupBy", group_by(lang)), ("thenBy", then_by(lang))].into_iter().enumerate()
        {
            if place > current.len() {
                break;
            }
            let with = |value: Option<Value>| {
                let mut all = current.clone();
                all.splice(place..current.len().min(place + 1), value);
                all.dedup();
                patch(json!({ "groupBy": all, "list": null }))
            };
            let choice = |(value, label): (Value, String)| Choice {
                label,
                is_chosen: current.get(place) == Some(&value),
                patch: with(Some(value)),
            };
            let choices: Vec<_> = options!(Grouping, lang).into_iter().map(choice).collect();
            let value = choices.iter().find(|it| it.is_chosen).map(|it| it.label.clone());
            self.add(key, name, value, choices).removal = Some(with(None));
        }
    }

    /// `named` is what the screen calls the other side.
    fn against(&mut self, named: Option<String>, subjects: [(&str, &Options); 2], lang: Lang) {
        let shifted =
            |shift: &Shift| (json!({ "shift": shift.key(), "sameDays": true }), shift.label(lang).into());
        let mut others: Options = Shift::ALL.iter().map(shifted).collect();
        others.push((json!({ "clearFilter": true }), the_whole(lang).into()));
        let whole = |measure: Measure| {
            (json!({ "measure": measure.key(), "clearFilter": true }), measure.label(lang).into())
        };
        others.extend([Measure::Income, Measure::Spending].map(whole));
        for (key, options) in subjects.into_iter().filter(|(key, _)| self.args.contains_key(*key)) {
            let is_list = self.args[key].is_array();
            let other = |(value, label): &(Value, String)| {
                (json!({ key: if is_list { json!([value]) } else { value.clone() } }), label.clone())
            };
            others.extend(options.iter().map(other));
        }
        self.one("against", against(lang), others, None);
        if let Some(part) = self.all.last_mut() {
            part.value = part.value.take().and(named);
            part.removal =
                Some(patch(json!({ "against": null, "combine": null, "above": null, "below": null })));
        }
        if self.args.contains_key("against") {
            self.one("combine", combine(lang), options!(Combine, lang), Some(Combine::default().key()));
        }
    }
}

/// Every part but the period, in the order of their chips. `other` names the second query of a comparison.
pub fn of(args: &Args, names: &Names, view: ContextView, other: Option<String>, lang: Lang) -> Vec<Part> {
    let by_id = |named: &[lienzo_shared::api::canvas::Named]| -> Options {
        named.iter().map(|it| (json!(it.id.as_ref().unwrap_or(&it.name)), it.name.clone())).collect()
    };
    let (categories, accounts, shops) =
        (by_id(&names.categories), by_id(&names.accounts), by_id(&names.merchants));
    let numbers =
        |numbers: &[u32]| numbers.iter().map(|number| (json!(number), number.to_string())).collect();
    let mut parts = Parts { args, all: Vec::new() };
    parts.one("measure", measure(lang), options!(Measure, lang), Some(Measure::default().key()));
    parts.one("aggregate", aggregate(lang), options!(Aggregate, lang), Some(Aggregate::default().key()));
    if names.has_business {
        parts.one("context", context(lang), options!(ContextView, lang), Some(view.key()));
    }
    parts.several("category", category(lang), categories.clone(), false);
    parts.several("merchants", merchants(lang), shops.clone(), true);
    parts.typed("merchant", merchant(lang), "text");
    parts.several("accountId", account(lang), accounts.clone(), false);
    parts.typed("text", text(lang), "text");
    parts.several("texts", texts(lang), Vec::new(), true);
    parts.one("matchAny", matching(lang), vec![(true.into(), any(lang).into())], None);
    parts.one("tag", tag(lang), by_id(&names.tags), None);
    parts.several("weekdays", weekdays(lang), options!(Weekday, lang), true);
    parts.typed("minAmount", least(lang), "number");
    parts.typed("maxAmount", most(lang), "number");
    parts.several("exceptCategory", except_category(lang), categories.clone(), false);
    parts.several("exceptMerchant", except_merchant(lang), shops.clone(), false).typed = Some("text");
    parts.several("exceptAccountId", except_account(lang), accounts, false);
    parts.typed("exceptText", except_text(lang), "text");
    parts.several("exceptPeriod", except_period(lang), Vec::new(), false).typed = Some("month");
    if names.has_business {
        parts.one("beforeDraw", draw(lang), vec![(true.into(), left_out(lang).into())], None);
    }
    parts.groupings(lang);
    parts.against(other, [("category", &categories), ("merchants", &shops)], lang);
    parts.one("sort", sort(lang), options!(Sort, lang), None);
    parts.one("limit", limit(lang), numbers(&[1, 3, 5, 10, 20, 50]), None);
    parts.one("rank", rank(lang), numbers(&[2, 3, 4, 5]), None);
    parts.one("list", list(lang), options!(Listing, lang), None);
    parts.typed("above", above(lang), "number");
    parts.typed("below", below(lang), "number");
    parts.all.retain(|part| part.value.is_some() || part.typed.is_some() || !part.choices.is_empty());
    parts.all
}
