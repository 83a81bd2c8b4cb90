//! An audit entry in words: what was done, to what, and each value from what it was to what it became.
//!
//! Entries are never rewritten, so this reads every shape in which any version has recorded them.

use std::collections::HashMap;

use lienzo_ledger::edits::by_tool::AuditEntry;
use lienzo_shared::{
    Decimal, Lang,
    api::history::HistoryEntry,
    domain::{
        bills::Cadence,
        books::{AccountType, Context, ContextView, Kind},
        calendar::{day_label, parse_iso},
        categories::Categories,
        rules::Direction,
        untrusted::mask_account_numbers,
        worth::AssetKind,
    },
    messages,
    text::figure::Figure,
};
use serde_json::{Value, json};

use super::vocabulary::{ACTIONS, FIELDS, Form, words};

/// The most values of one field that are listed, and the longest that one may be.
const LISTED: usize = 6;
const VALUE_CHARS: usize = 160;

messages! {
    one_row: "1 movimiento", "1 transaction";
    many_rows(count): "{count} movimientos", "{count} transactions";
    yes: "sí", "yes";
    no: "no", "no";
    gone: "(ya no existe)", "(no longer exists)";
    unchanged: "Se guardó sin cambios.", "It was saved with no change.";
    secret: "La clave no se muestra.", "The PIN is not shown.";
    earlier_import: "Se quitaron los movimientos y saldos de una importación.", "The transactions and balances of an import were taken out.";
}

pub(super) struct Names {
    pub categories: Categories,
    /// Of accounts, transactions and deleted categories, by id.
    pub by_id: HashMap<String, String>,
    pub lang: Lang,
}

/// Each field that is worth showing, with its values in order.
type Fields = Vec<(usize, Vec<String>)>;

impl Names {
    pub fn describe(&self, entry: AuditEntry) -> HistoryEntry {
        let (before, after) = normalised(&entry.action, entry.before, entry.after);
        let (was, is) = (self.fields(&before), self.fields(&after));
        let subject = self.subject(&before, &after, if is.is_empty() { &was } else { &is }, &was);
        let shifts = after["shifts"].as_array().into_iter().flatten();
        let mut details: Vec<_> = shifts.filter_map(|shift| self.shift(shift)).collect();
        let mut places: Vec<_> = was.iter().chain(&is).map(|(place, _)| *place).collect();
        places.sort_unstable();
        places.dedup();
        for place in places {
            let [old, new] = [&was, &is]
                .map(|fields| listed(fields.iter().find(|(known, _)| *known == place).map(|it| &it.1)));
            let label = words(FIELDS[place].1, self.lang);
            details.extend(match (before.is_null(), after.is_null()) {
                _ if old == new => None,
                (true, _) => Some(format!("{label}: {new}")),
                (_, true) => Some(format!("{label}: {old}")),
                _ => Some(format!("{label}: {old} → {new}")),
            });
        }
        // A record that is made or deleted is named once, unless that is all there is to say.
        if let Some(name) =
            subject.as_ref().filter(|_| details.len() > 1 && (before.is_null() || after.is_null()))
        {
            details.retain(|detail| detail.split_once(": ").is_none_or(|(_, value)| value != name));
        }
        if details.is_empty() {
            details.push(
                match entry.action.as_str() {
                    "set_pin" => secret(self.lang),
                    "undo_import" => earlier_import(self.lang),
                    _ => unchanged(self.lang),
                }
                .into(),
            );
        }
        let action = ACTIONS
            .iter()
            .find(|(key, _)| *key == entry.action)
            .map_or(entry.action.as_str(), |it| words(it.1, self.lang));
        let AuditEntry { number, day: date, asked_by, user, change: change_id, .. } = entry;
        HistoryEntry { number, date, asked_by, user, action: action.to_owned(), subject, details, change_id }
    }

    fn subject(&self, before: &Value, after: &Value, fields: &Fields, former: &Fields) -> Option<String> {
        let record = if after.is_null() { before } else { after };
        let rows = |count| if count == 1 { one_row(self.lang).into() } else { many_rows(self.lang, count) };
        let named = [
            "file", "name", "own_name", "merchant", "payee", "pattern", "text", "account", "category",
            "currency",
        ]
        .into_iter();
        let value_of = |key: &str| {
            fields
                .iter()
                .chain(former)
                .find(|(place, _)| FIELDS[*place].0 == key)
                .map(|(_, values)| listed(Some(values)))
        };
        let only =
            record["only"].as_str().and_then(|id| self.by_id.get(id)).map(|name| mask_account_numbers(name));
        match record["count"].as_u64() {
            Some(count) => only
                .or(Some(value_of("file").into_iter().chain([rows(count)]).collect::<Vec<_>>().join(" · "))),
            None => named.filter_map(value_of).next(),
        }
    }

    fn shift(&self, shift: &Value) -> Option<String> {
        let (_, label, form) = FIELDS.iter().find(|field| shift["field"] == field.0)?;
        let [from, to] =
            ["from", "to"].map(|end| self.shown(*form, &shift[end]).unwrap_or_else(|| "—".into()));
        Some(format!("{}: {from} → {to} ({})", words(*label, self.lang), shift["count"]))
    }

    fn fields(&self, record: &Value) -> Fields {
        let mut found = Fields::new();
        self.gather("", "", record, &mut found);
        found
    }

    /// A field is known by its own name, or by that after its parent's.
    fn gather(&self, parent: &str, key: &str, value: &Value, found: &mut Fields) {
        match value {
            Value::Object(inner) => {
                inner.iter().for_each(|(name, value)| self.gather(key, name, value, found))
            }
            Value::Array(items) => items.iter().for_each(|item| self.gather(parent, key, item, found)),
            value => {
                let path = format!("{parent}.{key}");
                let Some(place) = [path.as_str(), key]
                    .iter()
                    .find_map(|name| FIELDS.iter().position(|field| field.0 == *name))
                else {
                    return;
                };
                let Some(shown) = self.shown(FIELDS[place].2, value) else { return };
                match found.iter_mut().find(|(known, _)| *known == place) {
                    Some((_, values)) => values.push(shown),
                    None => found.push((place, vec![shown])),
                }
            }
        }
    }

    fn shown(&self, form: Form, value: &Value) -> Option<String> {
        let lang = self.lang;
        let text = match value {
            Value::Bool(is_so) => return Some(if *is_so { yes(lang) } else { no(lang) }.into()),
            Value::Number(number) => return Some(number.to_string()),
            value => value.as_str().filter(|text| !text.is_empty())?,
        };
        let named =
            |id: &str| self.by_id.get(id).map_or(gone(lang).into(), |name| mask_account_numbers(name));
        let labels = [
            text.parse().ok().map(|it: Context| ContextView::from(it).label(lang)),
            text.parse().ok().map(|it: Kind| it.label(lang)),
            text.parse().ok().map(|it: AccountType| it.label(lang)),
            text.parse().ok().map(|it: AssetKind| it.label(lang)),
            text.parse().ok().map(|it: Direction| it.label(lang)),
            text.parse().ok().map(|it: Cadence| it.label(lang)),
        ];
        Some(match form {
            Form::Text => mask_account_numbers(text).chars().take(VALUE_CHARS).collect(),
            Form::Plain => text.to_owned(),
            Form::Amount => Figure::number("", text.parse::<Decimal>().ok()).display(lang),
            Form::Day => parse_iso(text).map_or(text.to_owned(), |day| day_label(day, lang)),
            Form::Category => {
                self.categories.get(&text.into()).map_or_else(|| named(text), |it| it.label(lang).to_owned())
            }
            Form::Account => named(text),
            Form::Choice => labels.into_iter().flatten().next().unwrap_or(text).to_owned(),
        })
    }
}

fn listed(values: Option<&Vec<String>>) -> String {
    let mut values = values.cloned().unwrap_or_default();
    if values.len() > LISTED || values.windows(2).all(|pair| pair[0] == pair[1]) {
        values.sort();
        values.dedup();
    }
    let more = if values.len() > LISTED { ", …" } else { "" };
    if values.is_empty() {
        "—".into()
    } else {
        format!("{}{more}", values[..values.len().min(LISTED)].join(", "))
    }
}

/// Some actions record bare ids or lists. This gives each the shape of a record with named fields.
fn normalised(action: &str, before: Value, after: Value) -> (Value, Value) {
    let import = |it: &Value| json!({ "file": it[1], "count": it[2], "rows": it[2], "more": it[3] });
    let rows = |all: &Value, record: Value, id: &Value| {
        let count = all.as_array().map_or(0, Vec::len);
        json!({ "count": count, "only": if count == 1 { id } else { &Value::Null }, "marks": record })
    };
    let each = |all: &Value, pick: &dyn Fn(&Value) -> Value| {
        Value::from_iter(all.as_array().into_iter().flatten().map(pick))
    };
    match action {
        "import" => (before, import(&after)),
        "undo_import" if before.is_array() => (import(&before), after),
        "state_balance" => {
            let stated =
                |it: &Value| json!({ "account": it[0], "balance": it[1]["amount"], "on": it[1]["date"] });
            (stated(&before), stated(&after))
        }
        "mend_signs" => (before, json!({ "name": after[0], "turned": after[1] })),
        "delete_category" => (json!({ "own_name": before["own_name"], "heir": after }), Value::Null),
        "sort_transactions" if before.is_array() => {
            let categories = each(&before, &|row| json!({ "category": row["category"] }));
            (
                rows(&before, categories, &before[0]["id"]),
                rows(&before, json!({ "category": after }), &before[0]["id"]),
            )
        }
        "mark_transactions" => {
            [&before, &after].map(|all| rows(all, each(all, &|row| row[1].clone()), &all[0][0])).into()
        }
        "update_asset" | "create_asset" | "delete_asset" => {
            let differing = |own: &Value, other: &Value| {
                let is_new =
                    |value: &&Value| other["values"].as_array().is_none_or(|known| !known.contains(value));
                let values =
                    own["values"].as_array().into_iter().flatten().filter(is_new).cloned().collect::<Value>();
                json!({ "name": own["name"], "kind": own["kind"], "context": own["context"], "values": values })
            };
            [(&before, &after), (&after, &before)]
                .map(|(own, other)| if own.is_null() { Value::Null } else { differing(own, other) })
                .into()
        }
        "add_transaction" | "update_transaction" | "delete_transaction" | "unpair_transaction" => {
            [before, after].map(with_parts).into()
        }
        _ => (before, after),
    }
}

/// Only a split's lines have amounts of their own.
fn with_parts(mut transaction: Value) -> Value {
    if let Some(Value::Object(only)) = transaction
        .pointer_mut("/terms/lines")
        .filter(|lines| lines[1].is_null())
        .and_then(|lines| lines.get_mut(0))
    {
        only.remove("amount");
    }
    transaction
}
