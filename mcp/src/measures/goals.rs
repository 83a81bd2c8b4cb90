//! How a goal stands, as figures and a verdict.

use lienzo_analysis::{
    DataRange,
    goals::{GoalOutlook, Standing},
};
use lienzo_shared::{
    Date, Decimal,
    domain::{calendar::month_label, records::Goal},
    finance::savings::SavingsPlan,
    messages,
    screen::cards::{GoalProgress, Status},
    text::{Text, Tone, figure::Figure},
};

use super::monthly::Usual;
use crate::{
    failure::{Failure, Result},
    report::{Basis, Report},
    source::Reader,
};

messages! {
    saved: "Ahorrado", "Saved";
    target: "Meta", "Target";
    you_set_it: "Lo indicaste tú al crear o editar la meta.", "You gave it when you created or edited the goal.";
    progress: "Avance", "Progress";
    remaining: "Te falta", "Still missing";
    required: "Necesitas al mes", "Needed each month";
    months_left: "Meses que quedan", "Months left";
    rounded_up: "Redondeado hacia arriba al centavo.", "Rounded up to the cent.";
    actual: "Ahorras al mes", "You save each month";
    reached: "Cumplida", "Reached";
    on_track: "A tiempo", "On track";
    behind: "Con retraso", "Behind";
    overdue: "Fecha vencida", "Past its date";
    no_date: "Sin fecha", "No date";
    no_history: "Sin historial", "No history";
    is_reached: "Ya juntaste {saved} para «{name}»: meta cumplida.", "You have {saved} for “{name}”: the goal is reached.";
    share: "Le toca al mes", "Its share each month";
    share_method: "Tu ahorro mensual se reparte: primero lo que necesita la meta que vence antes, luego la siguiente. Lo que sobra va a las que no tienen fecha, o a todas por igual.",
        "Your monthly saving is shared: first what the goal due soonest needs, then the next. What is left goes to those with no date, or to all equally.";
    is_on_track: "Sí llegas a «{name}»: con {actual} al mes la completas en {reachedOn}. Para {due} bastan {required} al mes.",
        "You will meet “{name}”: at {actual} a month you get there in {reachedOn}. For {due}, {required} a month is enough.";
    is_behind: "No llegas a tiempo a «{name}»: con {actual} al mes la completas en {reachedOn}. Para {due} necesitas {required} al mes.",
        "You will not meet “{name}” in time: at {actual} a month you get there in {reachedOn}. For {due} you need {required} a month.";
    is_out_of_reach: "No llegas a «{name}»: con {actual} al mes tardarías más de cincuenta años. Para {due} necesitas {required} al mes.",
        "You will not meet “{name}”: at {actual} a month it would take over fifty years. For {due} you need {required} a month.";
    is_waiting: "No llegas a «{name}» a este paso: tu ahorro se va en las metas que vencen antes. Para {due} necesitas {required} más al mes.",
        "You will not meet “{name}” at this pace: your saving goes to the goals that are due sooner. For {due} you need {required} more a month.";
    is_not_saving: "No llegas a «{name}» a este paso: gastas todo lo que ingresa o más. Para {due} necesitas {required} al mes.",
        "You will not meet “{name}” at this pace: you spend all that comes in, or more. For {due} you need {required} a month.";
    is_overdue: "La fecha de «{name}» ya pasó y faltan {remaining}.", "The date for “{name}” has passed, with {remaining} still missing.";
    has_no_date: "A «{name}» le faltan {remaining}, y no tiene fecha.", "“{name}” lacks {remaining}, and has no date.";
    gets_there: "Con {actual} al mes la completas en {reachedOn}.", "At {actual} a month you get there in {reachedOn}.";
    in_turn: "Si le pasas el ahorro de cada meta que cumplas, la completas en {sooner}.",
        "If it gets the saving of each goal that you meet, you get there in {sooner}.";
    gets_nowhere: "Por ahora no te queda ahorro para completarla.", "For now no saving is left to get you there.";
    has_no_history: "Para llegar en {due} necesitas {required} al mes. Importa tus movimientos para saber si te alcanza.",
        "To get there by {due} you need {required} a month. Import your transactions to see if you save that much.";
}

pub(crate) struct Assessment {
    pub progress: GoalProgress,
    pub plan: SavingsPlan,
    /// Whether it will be met, and when.
    pub verdict: Text,
    pub reached_on: Option<Date>,
}

pub(crate) async fn assess(reader: &Reader<'_>, report: &mut Report, goal: &Goal) -> Result<Assessment> {
    let (lang, terms) = (reader.lang, &goal.terms);

    let key = |name| format!("{name}:{}", goal.id);
    let usual = Usual::of(reader, report, &DataRange::of(&reader.books, terms.context.into()).await?).await?;

    let mut rivals = reader.books.goals().await?;
    rivals.retain(|other| other.terms.context == terms.context);
    let all: Vec<_> = rivals.iter().map(|other| &other.terms).collect();
    let saving = usual.as_ref().map(|usual| usual.month.saving());
    let outlooks = GoalOutlook::sharing(&all, saving, reader.books.today);
    let own = rivals.iter().zip(&outlooks).find(|(other, _)| other.id == goal.id);
    let (_, outlook @ &GoalOutlook { plan, standing, share: part }) =
        own.ok_or_else(|| Failure::at("goalId", "no longer exists"))?;
    let is_shared = outlooks.iter().filter(|it| it.standing != Standing::Reached).count() > 1;
    let have =
        report.add(key("saved"), reader.money(saved(lang), terms.saved), Basis::stated(you_set_it(lang)));
    let want =
        report.add(key("target"), reader.money(target(lang), terms.target), Basis::stated(you_set_it(lang)));
    let missing = report.add(
        key("remaining"),
        reader.money(remaining(lang), plan.remaining()),
        Basis::from(&want).minus(&have),
    );
    let months =
        Figure::months(months_left(lang), plan.months_left().map(|months| Decimal::from(months.max(1))));
    let basis = Basis::from(&missing).over(&months).method(rounded_up(lang));
    let needs = report.add(key("required"), reader.money(required(lang), plan.required_monthly()), basis);
    let saves = match usual {
        Some(usual) if is_shared => report.add(
            key("share"),
            reader.money(share(lang), part),
            Basis::from(&usual.saving).method(share_method(lang)),
        ),
        Some(usual) => Figure { label: actual(lang).into(), ..usual.saving },
        None => reader.money(actual(lang), None),
    };
    let reached_on = part.and_then(|monthly| plan.outcome(monthly).reached_on);
    // A goal that is due within the month needs all that is missing now.
    let reached_on =
        if standing == Standing::OnTrack { reached_on.min(terms.target_date) } else { reached_on };

    let (tone, label, template) = match standing {
        Standing::Reached => (Tone::Good, reached(lang), is_reached(lang)),
        Standing::NoDate => (Tone::Neutral, no_date(lang), has_no_date(lang)),
        Standing::Overdue => (Tone::Trouble, overdue(lang), is_overdue(lang)),
        Standing::NoHistory => (Tone::Neutral, no_history(lang), has_no_history(lang)),
        Standing::OnTrack => (Tone::Good, on_track(lang), is_on_track(lang)),
        Standing::Behind if reached_on.is_none() => (Tone::Trouble, behind(lang), is_out_of_reach(lang)),
        Standing::Waiting => (Tone::Trouble, behind(lang), is_waiting(lang)),
        Standing::Behind => (Tone::Caution, behind(lang), is_behind(lang)),
        Standing::NotSaving => (Tone::Trouble, behind(lang), is_not_saving(lang)),
    };
    let due = terms.target_date.map(|due| month_label(due, lang)).unwrap_or_default();
    let when = reached_on.map(|day| month_label(day, lang)).unwrap_or_default();
    let sooner = saving.and_then(|saving| outlook.in_turn(&outlooks, saving));
    let sooner =
        sooner.filter(|&day| reached_on.is_none_or(|own| day < own)).map(|day| month_label(day, lang));
    let template = match (standing, part.map(|_| reached_on)) {
        (Standing::NoDate | Standing::Overdue, Some(Some(_))) => format!("{template} {}", gets_there(lang)),
        (Standing::NoDate | Standing::Overdue, Some(None)) => format!("{template} {}", gets_nowhere(lang)),
        (Standing::Behind | Standing::Waiting, _) if sooner.is_some() => {
            format!("{template} {}", in_turn(lang))
        }
        _ => template.to_owned(),
    };
    let verdict = Text::fill(&template, |field| {
        Some(match field {
            "name" => terms.name.as_str().into(),
            "due" => due.as_str().into(),
            "reachedOn" => when.as_str().into(),
            "sooner" => sooner.as_deref()?.into(),
            "saved" => have.clone().into(),
            "remaining" => missing.clone().into(),
            "required" => needs.clone().into(),
            _ => saves.clone().into(),
        })
    });
    report.names.push(terms.name.clone());
    report.names.extend(
        terms.target_date.into_iter().flat_map(|due| lienzo_shared::domain::calendar::spellings(due, lang)),
    );
    let progress = GoalProgress {
        id: goal.id.clone(),
        revision: goal.revision,
        name: terms.name.clone(),
        target_date: terms.target_date,
        progress: report.share(&key("progress"), progress(lang), &have, &want),
        saved: have,
        target: want,
        remaining: missing,
        required_monthly: needs,
        actual_monthly: saves,
        status: Status { tone, label: label.into() },
    };
    Ok(Assessment { progress, plan, verdict, reached_on })
}

/// The fields that [`Assessment::feature`] gives a report.
pub(crate) const FIGURES: [&str; 6] =
    ["progress", "saved", "target", "remaining", "requiredMonthly", "actualMonthly"];

/// A tool's own figures, and then those of the goal that it features.
pub(crate) const fn with_figures<const N: usize>(own: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (first, rest) = all.split_at_mut(own.len());
    first.copy_from_slice(own);
    rest.copy_from_slice(&FIGURES);
    all
}

impl Assessment {
    /// Makes this goal the one that the report's fields and verdict are about.
    pub fn feature(&self, report: &mut Report) {
        let goal = &self.progress;
        let figures = [
            &goal.progress,
            &goal.saved,
            &goal.target,
            &goal.remaining,
            &goal.required_monthly,
            &goal.actual_monthly,
        ];
        for (key, figure) in FIGURES.into_iter().zip(figures) {
            report.alias(key, figure);
        }
        report.word("name", goal.name.as_str());
        report.word("verdict", self.verdict.clone());
        report.tone = goal.status.tone;
    }
}
