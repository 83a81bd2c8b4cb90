//! The taxes of several months, and a year's personal deductions.

use lienzo_analysis::taxes::{Deduction, Line, Method, Month, Personal, Purpose};
use lienzo_shared::{
    Money, Period,
    domain::calendar::short_month_label,
    messages,
    screen::cards::{Body, Shape, Table, TableRow, TaxEstimate, Worksheet},
    text::figure::Figure,
};
use serde_json::{Value, json};

use crate::{
    measures::{
        amount,
        invoices::pesos,
        taxes::{Sheets, worksheet},
    },
    report::{Basis, Extra},
};

pub(super) const COLUMNS: [Line; 5] = [Line::Income, Line::IvaNet, Line::IvaDue, Line::IsrDue, Line::Total];

messages! {
    by_month: "Mes por mes", "Month by month";
    month: "Mes", "Month";
    total: "Total", "Total";
    to_pay: "Por pagar", "To pay";
    personal: "Deducciones personales", "Personal deductions";
    under_cap: "Sujetas al tope", "Subject to the cap";
    apart: "Con límite propio, fuera del tope", "With their own limits, outside the cap";
    cap: "Tope", "Cap";
    of_income(pct): "El {pct} % de tus ingresos", "{pct}% of your income";
    all_income: "Ingresos cobrados y sueldos", "Income collected, and pay";
    of_uma: "Cinco UMA anuales", "Five yearly UMA";
    the_lesser: "El menor de los dos.", "The lesser of the two.";
    deductible: "Deducible dentro del tope", "Deductible within the cap";
    in_cash: "Pagadas en efectivo, no deducibles", "Paid in cash, not deductible";
    listed: "{when} llevas {underCap} de deducciones personales sujetas al tope, que es de {cap}.", "{when} you have {underCap} of personal deductions subject to the cap, which is {cap}.";
    no_cap(year): "{{when}} llevas {{underCap}} de deducciones personales. No hay UMA para {year}, así que no se calcula el tope.",
        "{{when}} you have {{underCap}} of personal deductions. There is no UMA for {year}, so the cap is not worked out.";
    and_apart: "Otros {apart} tienen límites propios, que aquí no se aplican.", "Another {apart} have limits of their own, which are not applied here.";
    of_donations: "Los donativos tienen además un límite sobre tus ingresos del año anterior, que aquí no se aplica.", "Donations also have a limit on your income of the year before, which is not applied here.";
    not_in_resico: "No reducen los ingresos de RESICO.", "They do not lower RESICO income.";

}

pub(super) fn table<'a>(sheets: &mut Sheets<'a, '_>, months: &[&'a Month<'a>], totals: Vec<Figure>) {
    let lang = sheets.report.lang;
    let row = |month: &&'a Month<'a>| TableRow {
        label: short_month_label(month.days.from, lang),
        cells: COLUMNS.map(|line| sheets.line(month, line)).into(),
    };
    let (rows, columns) =
        (months.iter().map(row).collect(), COLUMNS.map(|line| line.label(lang).into()).into());
    let total = TableRow { label: total(lang).into(), cells: totals };
    sheets.report.bodies.push(Body::Table(Box::new(Table {
        heading: month(lang).into(),
        columns,
        rows,
        total,
    })));
    sheets.report.titles.push((Shape::Table, by_month(lang).into()));
}

pub(super) fn of_months<'a>(
    sheets: &mut Sheets<'a, '_>,
    months: &'a [Month<'a>],
    year: Option<Period>,
) -> TaxEstimate {
    let lang = sheets.report.lang;
    // Business activity's tax is that of the year so far, and does not add up.
    let is_cumulative =
        months.iter().any(|it| it.isr.as_ref().is_ok_and(|isr| matches!(isr.method, Method::Business(_))));
    let mut sum = |line: Line| {
        let parts: Vec<_> =
            months.iter().map(|month| sheets.line(month, line)).filter(|it| it.value.is_some()).collect();
        match parts.last() {
            None => sheets.report.add(line.key(), pesos(line.label(lang), None), Basis::default()),
            Some(last) if line == Line::IvaInFavour || line == Line::IsrCaused && is_cumulative => {
                sheets.report.add(line.key(), pesos(line.label(lang), amount(last)), Basis::from(last))
            }
            Some(_) => sheets.report.add_up(line.key(), line.label(lang), &parts),
        }
    };
    let sums: Vec<_> = Line::ALL.iter().map(|&line| sum(line)).collect();
    let of = |line: Line| sums[line as usize].clone();
    let shown: Vec<_> = months.iter().filter(|month| !month.counted.is_empty()).collect();
    table(sheets, &shown, COLUMNS.map(of).into());
    let listed = shown.iter().map(|month| {
        let lines = Line::ALL.iter().map(|&line| (line.key(), json!(month.get(line))));
        (
            Value::from_iter(
                [("month", json!(month.days.from.strftime("%Y-%m").to_string()))].into_iter().chain(lines),
            ),
            month.counted.len() == 1,
        )
    });
    sheets.report.put("months", Extra::Groups(listed.collect()));
    let net =
        Basis::from(&of(Line::IvaCollected)).minus(&of(Line::IvaCreditable)).minus(&of(Line::IvaWithheld));
    let due = Basis::sum([&of(Line::IvaDue), &of(Line::IsrDue)].into_iter().filter(|it| it.value.is_some()));
    let sheet = |title: &str, basis: Basis, line| Worksheet {
        title: title.into(),
        steps: vec![(basis.terms, of(line))],
    };
    let mut worksheets = vec![sheet("IVA", net, Line::IvaNet), sheet(to_pay(lang), due, Line::Total)];
    let mut details = vec![of(Line::Income), of(Line::IvaInFavour), of(Line::IsrWithheld)];
    worksheets.extend(year.and_then(|year| deductions(sheets, year, &mut details)));
    details.retain(|it| amount(it) != Money::ZERO);
    TaxEstimate { lead: of(Line::Total), status: None, details, worksheets }
}

fn deductions(sheets: &mut Sheets<'_, '_>, year: Period, details: &mut Vec<Figure>) -> Option<Worksheet> {
    let (lang, found) = (sheets.report.lang, sheets.taxes.personal(year));
    let mut each = |Deduction { purpose, counted }: &Deduction<'_>| {
        let parts = sheets.invoices(purpose.key(), counted.iter().copied(), Personal::PAID);
        (*purpose, sheets.report.add_up(purpose.key(), purpose.label(lang), &parts))
    };
    let each: Vec<_> = found.deductions.iter().map(&mut each).collect();
    let barred = sheets.invoices("inCash", found.in_cash.iter().copied(), Personal::PAID);
    let report = &mut *sheets.report;
    details.push(report.add_up("inCash", in_cash(lang), &barred));
    let [capped, outside] =
        [(true, "underCap", under_cap(lang)), (false, "apart", apart(lang))].map(|(is_under, key, label)| {
            report.add_up(
                key,
                label,
                &Vec::from_iter(
                    each.iter().filter(|it| it.0.is_under_the_cap() == is_under).map(|it| it.1.clone()),
                ),
            )
        });
    let (mut results, mut limit) = (vec![capped.clone()], None);
    if let Some(found_limit) = &found.limit {
        let basis = Basis::from(&pesos(all_income(lang), found.income))
            .times(&Figure::percent("", Some(Personal::CAP_PCT.into())));
        let share =
            report.add("ofIncome", pesos(of_income(lang, Personal::CAP_PCT), found_limit.of_income), basis);
        let (least, both) = (
            found_limit.of_income.min(found_limit.of_uma),
            Basis::from(&share).given(&pesos(of_uma(lang), found_limit.of_uma)),
        );
        let most = report.add("cap", pesos(cap(lang), least), both.method(the_lesser(lang)));
        let basis = Basis::from(&capped).given(&most).method(the_lesser(lang));
        results.push(report.add("deductible", pesos(deductible(lang), amount(&capped).min(least)), basis));
        limit = Some(least);
    }
    results.extend(amount(&outside).is_positive().then(|| outside.clone()));
    let said = [
        Some(if limit.is_some() { listed(lang).into() } else { no_cap(lang, year.from.year()) }),
        amount(&outside).is_positive().then(|| and_apart(lang).into()),
        each.iter().any(|it| it.0 == Purpose::Donations).then(|| of_donations(lang).into()),
        found.is_resico.then(|| not_in_resico(lang).into()),
    ];
    report.say("deductions", &said.into_iter().flatten().collect::<Vec<String>>().join(" "));
    let has_a_single = found.deductions.iter().any(|it| it.counted.len() == 1);
    report.of_single_rows.extend(["deductions", "personalDeductions"].into_iter().filter(|_| has_a_single));
    let by_use: Value = each.iter().map(|(purpose, figure)| (purpose.key(), json!(amount(figure)))).collect();
    report.put(
        "personalDeductions",
        Extra::Aggregate(
            json!({ "byUse": by_use, "underCap": amount(&capped), "cap": limit, "apart": amount(&outside) }),
        ),
    );
    (!each.is_empty()).then(|| worksheet(report, personal(lang), &results))
}
