//! Savings goals.

use icondata_lu::LuTarget;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        bookkeeping::{Edit, Section},
        pages::PageData,
    },
    domain::{
        calendar::day_label,
        records::{Goal, GoalTerms},
    },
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
    controls::{Amount, Page},
};

messages! {
    title: "Metas", "Goals";
    intro: "Para qué ahorras. En Inicio puedes preguntar si vas a tiempo.",
        "What you are saving for. On Home you can ask whether you are on time.";
    add: "Agregar meta", "Add a goal";
    edit: "Editar meta", "Edit the goal";
    none_yet: "Aún no tienes metas. Un viaje, un enganche, un colchón: ponle monto y fecha.",
        "You have no goals yet. A trip, a down payment, a cushion: give it an amount and a date.";
    due(date): "Para el {date}", "By {date}";
    no_date: "Sin fecha límite", "No deadline";
    target_label: "Monto de la meta", "Target";
    saved_label: "Ya ahorrado", "Saved so far";
    deadline: "Fecha límite (opcional)", "Deadline (optional)";
    delete_warning: "La meta se elimina. Tus cuentas y movimientos no cambian.",
        "The goal is deleted. Your accounts and transactions do not change.";
}

#[component]
pub fn GoalsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Goals));
    let actions = move || Editor::new(add(lang), |_| goal_form(None)).add_button("button primary");
    view! { <Page title=title(lang) intro=intro(lang) actions>{page.body(list)}</Page> }
}

fn list(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    if sheet.listed.goals.is_empty() {
        return lists::empty_page(LuTarget, none_yet(lang), None);
    }
    let record = |goal: &Goal| {
        let (GoalTerms { context, name, target, saved, target_date }, goal) =
            (goal.terms.clone(), goal.clone());
        let figure = Figure::percent("", saved.percent_of(target));
        let record = Record {
            mark: Some(lists::emblem(LuTarget)),
            name,
            detail: target_date.map_or(no_date(lang).into(), |date| due(lang, day_label(date, lang))),
            value: Some(view! { <Amount figure /> }.into_any()),
            editor: Some(Editor::new(edit(lang), move |_| goal_form(Some(&goal)))),
            below: None,
        };
        let tone = if saved >= target { Tone::Good } else { Tone::Neutral };
        (context, record.with_progress(saved, target, sheet.profile.currency, tone))
    };
    lists::columns(lists::by_context(sheet.listed.goals.iter().map(record).collect()))
}

fn goal_form(goal: Option<&Goal>) -> AnyView {
    let (lang, terms) = (use_lang(), goal.map(|goal| &goal.terms));
    let stored = goal.map(|goal| (goal.id.clone(), goal.revision));
    let mut form = Form::new(move |filled| {
        let terms = GoalTerms {
            context: filled.chosen("context")?,
            name: filled.text("name"),
            target: filled.amount("target")?,
            saved: filled.optional("saved", Filled::amount)?.unwrap_or_default(),
            target_date: filled.optional("date", Filled::date)?,
        };
        Ok(match stored.clone() {
            Some((id, revision)) => Edit::UpdateGoal(Goal { id, revision, terms }),
            None => Edit::AddGoal(terms),
        })
    });
    if let Some(goal) = goal {
        form = form.deleting(Edit::DeleteGoal(goal.id.clone()), delete_warning(lang));
    }
    form.show(vec![
        Input::text(name_label(lang), "name", terms.map_or("", |terms| &terms.name)).show(),
        row(vec![
            Input::amount(target_label(lang), "target", terms.map(|terms| terms.target)).show(),
            Input::amount(saved_label(lang), "saved", terms.map(|terms| terms.saved)).optional().show(),
        ]),
        row(vec![
            Input::date(deadline(lang), "date", terms.and_then(|terms| terms.target_date)).optional().show(),
            fields::context("context", terms.map(|terms| terms.context).unwrap_or_default()),
        ]),
    ])
}
