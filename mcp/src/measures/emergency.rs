//! The emergency fund, as figures.

use lienzo_analysis::emergency_fund::{Fund, Standing};
use lienzo_shared::{
    messages,
    screen::cards::{EmergencyFund, Status},
    text::{Tone, figure::Figure},
};

use super::monthly::Usual;
use crate::report::{Basis, Report};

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

pub(crate) fn record(report: &mut Report, fund: Fund, liquid: &Figure, usual: &Usual) -> EmergencyFund {
    let (lang, currency) = (report.lang, report.currency);
    report.alias("liquidAssets", liquid);
    report.alias("monthlyExpensesAvg", &usual.expenses);
    let months_covered = Figure::months(covered(lang), fund.months_covered);
    let months_covered =
        report.add("monthsCovered", months_covered, Basis::from(liquid).over(&usual.expenses));
    let wanted_months = Figure::months(target_months(lang), fund.target_months);
    let wanted_months = report.add("targetMonths", wanted_months, Basis::stated(target_rule(lang)));
    let target_amount = Figure::money(target(lang), fund.target, currency);
    let target_amount =
        report.add("targetAmount", target_amount, Basis::from(&usual.expenses).times(&wanted_months));
    let missing = Figure::money(gap(lang), fund.gap, currency);
    let missing =
        report.add("gap", missing, Basis::from(&target_amount).minus(liquid).method(never_below_zero(lang)));
    let (tone, label) = match fund.standing() {
        Standing::Complete => (Tone::Good, complete(lang)),
        Standing::Building => (Tone::Caution, building(lang)),
        Standing::Thin => (Tone::Trouble, thin(lang)),
    };
    EmergencyFund {
        months_covered,
        target_months: wanted_months,
        progress: report.share("progress", progress(lang), liquid, &target_amount),
        liquid_assets: liquid.clone(),
        monthly_expenses: usual.expenses.clone(),
        target_amount,
        gap: missing,
        status: Status { tone, label: label.into() },
    }
}
