//! What a budget allows over a period, as arithmetic.

use lienzo_analysis::budgets::Allowance;
use lienzo_shared::{messages, text::figure::Figure};

use crate::report::{Basis, Lines, Report, Sign};

messages! {
    pub(crate) limit: "Presupuesto", "Budget";
    monthly: "Presupuesto mensual", "Monthly budget";
    months: "Meses del periodo", "Months in the period";
    you_set_it: "Lo fijaste tú.", "You set it.";
    spent: "Gastado", "Spent";
    as_set_then: "La suma de lo que fijaste para cada uno de esos meses.", "The sum of what you set for each of those months.";
    carried: "De meses anteriores", "From earlier months";
}

/// Its figures' keys end in `key`.
pub(crate) fn record_limit(report: &mut Report, key: &str, name: &str, allowance: &Allowance) -> Figure {
    let (lang, currency) = (report.lang, report.currency);
    let money = |label: String, amount| Figure::money(label, amount, currency);
    let mut parts = Vec::new();
    for (place, &(days, amount, length)) in allowance.parts.iter().enumerate() {
        let key = if place + 1 == allowance.parts.len() { key.to_owned() } else { format!("{key}:{place}") };
        let set = report.add(
            format!("monthly{key}"),
            money(monthly(lang).into(), amount),
            Basis::stated(you_set_it(lang)),
        );
        let basis = Basis::from(&set).times(&Figure::number(months(lang), length));
        parts.push(report.add(
            format!("part{key}"),
            money(format!("{} · {}", limit(lang), days.label(lang)), amount.times(length)),
            basis,
        ));
    }
    if let Some((spending, allowed, used)) = allowance.carried.clone() {
        let label = |what: &str| format!("{what} · {}", spending.period.label(lang));
        let allowed = report.add(
            format!("allowed{key}"),
            money(label(limit(lang)), allowed),
            Basis::stated(as_set_then(lang)),
        );
        let used = report.add(
            format!("before{key}"),
            money(label(spent(lang)), used),
            Basis::lines(Lines { selection: spending, sign: Sign::Spent }),
        );
        parts.push(report.difference(&format!("carried{key}"), carried(lang), &allowed, &used));
    }
    let basis = match &parts[..] {
        [only] => report.basis_of(only).cloned().unwrap_or_default(),
        _ => Basis::sum(&parts),
    };
    report.add(format!("limit{key}"), money(format!("{} · {name}", limit(lang)), allowance.limit()), basis)
}
