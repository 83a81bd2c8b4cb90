//! A change in words, with the rows that it touches.

use std::collections::BTreeMap;

use lienzo_ledger::{
    categories::Categories,
    changes::{Recorded, Step},
    selection::{Selection, Valuation},
    sums::{Order, Page},
};
use lienzo_shared::{
    Currency, Lang, Period,
    books::CategoryId,
    calendar::day_label,
    cards::{Body, Rows},
    changes::{ChangeId, ChangeState, ChangeView},
    dashboard::Provenance,
    figure::Figure,
    limits, messages,
    records::GoalTerms,
    text::Text,
    untrusted::mask_account_numbers,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::Name,
    catalog::Reading,
    failure::{Failure, Result},
    reader::Reader,
    report::{Lines, Report, Shape, Sign, Spec},
};

messages! {
    preview_title: "Vista previa del cambio", "Preview of the change";
    undo_title: "Vista previa de deshacer", "Preview of the undo";
    done_title: "Cambio en tus cuentas", "Change to your books";
    total: "Total", "Total";
    move_one(from, to): "Pasar un movimiento de {from} a {to}.", "Move one transaction from {from} to {to}.";
    move_some(count, from, to): "Pasar {count} movimientos de {from} a {to}.", "Move {count} transactions from {from} to {to}.";
    set_note(note): "Poner la nota «{note}».", "Set the note “{note}”.";
    clear_note: "Quitar la nota.", "Remove the note.";
    set_rule(pattern, category): "De ahora en adelante, clasificar como {category} lo que diga «{pattern}».",
        "From now on, sort whatever says “{pattern}” as {category}.";
    delete_rule(pattern): "Quitar la regla para «{pattern}».", "Remove the rule for “{pattern}”.";
    create_goal: "Crear la meta {after}.", "Create the goal {after}.";
    update_goal: "Cambiar la meta {before} por {after}.", "Change the goal {before} to {after}.";
    delete_goal: "Eliminar la meta {before}.", "Delete the goal {before}.";
    goal_terms: "«{name}» ({saved} de {target}, {date})", "“{name}” ({saved} of {target}, {date})";
    no_date: "sin fecha", "no date";
    new_budget: "Fijar el presupuesto de {category} en {after} al mes.", "Set the budget for {category} to {after} a month.";
    change_budget: "Cambiar el presupuesto de {category} de {before} a {after} al mes.", "Change the budget for {category} from {before} to {after} a month.";
    lift_budget: "Quitar el presupuesto de {category}, de {before} al mes.", "Lift the budget of {before} a month for {category}.";
    is_pending: "Revisa el cambio: no se aplica nada hasta que lo confirmes.", "Look over the change: nothing is applied until you confirm it.";
    is_expired: "La vista previa caducó y no se cambió nada.", "The preview expired, and nothing was changed.";
    is_stale: "Algo cambió desde la vista previa, así que ya no se puede aplicar.", "Something has changed since the preview, so it can no longer be applied.";
    is_applied: "Listo: el cambio está aplicado.", "Done: the change is applied.";
    is_undone: "El cambio se deshizo.", "The change was undone.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetChange {
    change_id: Name,
}

impl Reading for GetChange {
    const SPEC: &'static Spec = &Spec {
        name: "get_change",
        description: "A preview or a change that was made: its state and what it does.",
        provenance: Provenance::Real,
        extras: &[
            ("changeId", "string"),
            ("state", "string"),
            ("count", "integer"),
            ("effects", "array"),
            ("transactions", "array"),
        ],
        shapes: &[Shape::Change],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let change = match reader.books.change(&ChangeId(self.change_id.0)).await {
            Err(error @ lienzo_ledger::Error::NotFound { .. }) => {
                return Err(Failure::at("changeId", error.to_string()));
            }
            found => found?,
        };
        let is_undo = change.undoes.is_some();
        let (title, summary) = match change.state {
            ChangeState::Pending if is_undo => (undo_title(lang), is_pending(lang)),
            ChangeState::Pending => (preview_title(lang), is_pending(lang)),
            ChangeState::Expired => (preview_title(lang), is_expired(lang)),
            ChangeState::Stale => (preview_title(lang), is_stale(lang)),
            ChangeState::Applied if !is_undo => (done_title(lang), is_applied(lang)),
            ChangeState::Applied | ChangeState::Undone => (done_title(lang), is_undone(lang)),
        };
        let mut report = reader.report(title);
        report.word("summary", summary);
        let effects = effects(&change, &reader.books.categories().await?, reader.currency(), lang);
        let rows = rows(reader, &mut report, &change).await?;
        report.put("changeId", json!(change.id));
        report.put("state", json!(change.state));
        report.put("count", rows.as_ref().map_or(0, |rows| rows.count).into());
        report.put("effects", effects.iter().map(|effect| json!({ "text": effect.plain(lang) })).collect());
        let view = ChangeView {
            id: change.id,
            state: change.state,
            asked_by: change.asked_by,
            is_undo,
            effects,
            rows,
        };
        report.bodies.push(Body::Change(Box::new(view)));
        Ok(report)
    }
}

async fn rows(reader: &Reader<'_>, report: &mut Report, change: &Recorded) -> Result<Option<Box<Rows>>> {
    let transactions: Vec<_> = change.steps.iter().filter_map(Step::transaction).cloned().collect();
    if transactions.is_empty() {
        return Ok(None);
    }
    let lines = Lines {
        selection: Selection { transactions, ..Selection::everything(Period::ALL_TIME) },
        sign: Sign::Books,
    };
    let (sum, _) = report.sum(reader, "total", total(reader.lang), &lines).await?;
    let listed = Selection { valuation: Valuation::Own, ..lines.selection.clone() };
    let rows = reader
        .books
        .rows(&listed, Page { order: Order::Newest, offset: 0, limit: limits::PAGE_ROWS }, reader.lang)
        .await?;
    report.put("transactions", rows.iter().map(super::transactions::to_json).collect());
    report.lines = Some(lines);
    Ok(Some(Box::new(Rows { rows, count: reader.books.total(&listed).await?.count, total: sum })))
}

/// A sentence for each thing that the change does. Rows that make the same move share one.
pub(super) fn effects(
    change: &Recorded,
    categories: &Categories,
    currency: Currency,
    lang: Lang,
) -> Vec<Text> {
    let label = |category: &CategoryId| categories.label(category, lang);
    let money = |amount| Text::from(Figure::money("", amount, currency));
    let goal = |terms: &Option<GoalTerms>| {
        let terms = terms.as_ref()?;
        let date = terms.target_date.map_or(no_date(lang).into(), |date| day_label(date, lang));
        let fields = [
            ("name", terms.name.as_str().into()),
            ("saved", money(terms.saved)),
            ("target", money(terms.target)),
            ("date", date.into()),
        ];
        Some(fill(goal_terms(lang), fields))
    };
    let (mut effects, mut moves) = (Vec::new(), BTreeMap::<_, usize>::new());
    for step in &change.steps {
        match step {
            Step::Row { before, after, .. } if before.category != after.category => {
                *moves.entry((label(&before.category), label(&after.category))).or_default() += 1;
            }
            Step::Row { after, .. } => {
                effects.push(
                    after
                        .note
                        .as_ref()
                        .map_or(clear_note(lang).into(), |note| set_note(lang, mask_account_numbers(note)))
                        .into(),
                );
            }
            Step::Rule { pattern, after, .. } => {
                let pattern = mask_account_numbers(pattern);
                effects.push(
                    after
                        .as_ref()
                        .map_or(delete_rule(lang, &pattern), |to| set_rule(lang, &pattern, label(to)))
                        .into(),
                );
            }
            Step::Goal { before, after, .. } => {
                let template = match (before, after) {
                    (None, _) => create_goal(lang),
                    (_, None) => delete_goal(lang),
                    _ => update_goal(lang),
                };
                effects.push(fill(
                    template,
                    [
                        ("before", goal(before).unwrap_or_default()),
                        ("after", goal(after).unwrap_or_default()),
                    ],
                ));
            }
            Step::Budget { category, before, after, .. } => {
                let template = match (before.is_positive(), after.is_positive()) {
                    (_, false) => lift_budget(lang),
                    (false, true) => new_budget(lang),
                    (true, true) => change_budget(lang),
                };
                effects.push(fill(
                    template,
                    [
                        ("category", label(category).into()),
                        ("before", money(*before)),
                        ("after", money(*after)),
                    ],
                ));
            }
        }
    }
    let moved = |((from, to), count)| {
        if count == 1 { move_one(lang, from, to) } else { move_some(lang, count, from, to) }
    };
    effects.extend(moves.into_iter().map(moved).map(Text::from));
    effects
}

fn fill<const N: usize>(template: &str, fields: [(&str, Text); N]) -> Text {
    Text::fill(template, |name| fields.iter().find(|(field, _)| *field == name).map(|(_, text)| text.clone()))
}
