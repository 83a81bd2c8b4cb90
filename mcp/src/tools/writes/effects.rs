//! What a change does, in words.

use std::collections::BTreeMap;

use lienzo_ledger::edits::by_tool::{Recorded, Step};
use lienzo_shared::{
    Currency, Lang,
    domain::{
        books::CategoryId, calendar::day_label, categories::Categories, records::GoalTerms,
        untrusted::mask_account_numbers,
    },
    messages,
    text::{Text, figure::Figure},
};

messages! {
    pub(super) asked_by_user(name): "A petición de {name}.", "At the request of {name}.";
    move_one(from, to): "Pasar un movimiento de {from} a {to}.", "Move one transaction from {from} to {to}.";
    move_some(count, from, to): "Pasar {count} movimientos de {from} a {to}.", "Move {count} transactions from {from} to {to}.";
    set_note(note): "Poner la nota «{note}».", "Set the note “{note}”.";
    clear_note: "Quitar la nota.", "Remove the note.";
    set_rule(pattern, category): "De ahora en adelante, clasificar como {category} lo que diga «{pattern}».",
        "From now on, sort whatever says “{pattern}” as {category}.";
    change_rule(pattern, from, to): "Cambiar la regla para «{pattern}»: de {from} a {to}.", "Change the rule for “{pattern}” from {from} to {to}.";
    delete_rule(pattern): "Quitar la regla para «{pattern}».", "Remove the rule for “{pattern}”.";
    create_goal: "Crear la meta {after}.", "Create the goal {after}.";
    update_goal: "Cambiar la meta {before} por {after}.", "Change the goal {before} to {after}.";
    delete_goal: "Eliminar la meta {before}.", "Delete the goal {before}.";
    goal_terms: "«{name}» ({saved} de {target}, {date})", "“{name}” ({saved} of {target}, {date})";
    no_date: "sin fecha", "no date";
    new_budget: "Fijar el presupuesto de {category} en {after} al mes.", "Set the budget for {category} to {after} a month.";
    change_budget: "Cambiar el presupuesto de {category} de {before} a {after} al mes.", "Change the budget for {category} from {before} to {after} a month.";
    lift_budget: "Quitar el presupuesto de {category}, de {before} al mes.", "Lift the budget of {before} a month for {category}.";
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
        Some(Text::of(goal_terms(lang), fields))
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
            Step::Rule { pattern, before: Some(from), after: Some(to) } => {
                effects.push(change_rule(lang, mask_account_numbers(pattern), label(from), label(to)).into());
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
                effects.push(Text::of(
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
                effects.push(Text::of(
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
