//! The emergency fund: liquid balances over average monthly spending.

use lienzo_shared::{
    Decimal, Money,
    books::ContextView,
    cards::{EmergencyFund, Status, Tone},
    figure::Figure,
    messages,
};
use rust_decimal::RoundingStrategy;

use super::{amount, monthly::Usual};
use crate::report::{Basis, Report};

const PERSON_MONTHS: u8 = 4;
const BUSINESS_MONTHS: u8 = 6;

messages! {
    covered: "Meses cubiertos", "Months covered";
    target_months: "Meta en meses", "Target in months";
    target_rule: "Una guía habitual: cuatro meses de gasto para una persona y seis para un negocio.",
        "A common guide: four months of spending for a person, and six for a business.";
    target: "Meta del fondo", "Fund target";
    gap: "Te falta", "Still missing";
    never_below_zero: "Nunca es menor que cero.", "It is never below zero.";
    progress: "Avance", "Progress";
    complete: "Completo", "Complete";
    building: "En construcción", "Under way";
    thin: "Insuficiente", "Too thin";
}

/// `None` where the liquid money is unknown or nothing is spent.
pub(crate) fn measure(
    report: &mut Report,
    view: ContextView,
    liquid: &Figure,
    usual: &Usual,
) -> Option<EmergencyFund> {
    let (lang, currency) = (report.lang, report.currency);
    let (held, spent) =
        (liquid.amount()?, Some(amount(&usual.expenses)).filter(|spent| spent.is_positive())?);
    // Rounded down, so that a fund just short of its target does not read as having met it.
    let months = (held.decimal() / spent.decimal())
        .round_dp_with_strategy(1, RoundingStrategy::ToZero)
        .max(Decimal::ZERO);
    let wanted = Decimal::from(if view == ContextView::Business { BUSINESS_MONTHS } else { PERSON_MONTHS });

    report.alias("liquidAssets", liquid);
    report.alias("monthlyExpensesAvg", &usual.expenses);
    let months_covered = report.add(
        "monthsCovered",
        Figure::months(covered(lang), months),
        Basis::from(liquid).over(&usual.expenses),
    );
    let wanted_months = report.add(
        "targetMonths",
        Figure::months(target_months(lang), wanted),
        Basis::stated(target_rule(lang)),
    );
    let target_amount = Figure::money(target(lang), spent.times(wanted), currency);
    let target_amount =
        report.add("targetAmount", target_amount, Basis::from(&usual.expenses).times(&wanted_months));
    let missing = Figure::money(gap(lang), (amount(&target_amount) - held).max(Money::ZERO), currency);
    let missing =
        report.add("gap", missing, Basis::from(&target_amount).minus(liquid).method(never_below_zero(lang)));
    let (tone, label) = match months {
        _ if months >= wanted => (Tone::Good, complete(lang)),
        _ if months >= Decimal::ONE => (Tone::Caution, building(lang)),
        _ => (Tone::Trouble, thin(lang)),
    };
    Some(EmergencyFund {
        months_covered,
        target_months: wanted_months,
        progress: report.share("progress", progress(lang), liquid, &target_amount),
        liquid_assets: liquid.clone(),
        monthly_expenses: usual.expenses.clone(),
        target_amount,
        gap: missing,
        status: Status { tone, label: label.into() },
    })
}
