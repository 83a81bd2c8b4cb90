//! The estimate of IVA and ISR.

mod year;

use lienzo_analysis::taxes::{Doubt, Line, Month, Pending, Taxes, due_date, paid_to_sat};
use lienzo_ledger::invoices::Register;
use lienzo_shared::{
    Date, Money, Period,
    domain::calendar::{day_label, days_between, month_label},
    limits, messages,
    screen::cards::{Body, Shape, Status, TaxEstimate},
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::{Failure, Result},
    measures::{
        amount,
        invoices::{Days, no_invoices, pesos, report},
        taxes::Sheets,
    },
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

const SOON_DAYS: i64 = 7;

messages! {
    title: "Estimación de impuestos", "Tax estimate";
    both: "{when} estimo {total} de impuestos: {ivaDue} de IVA y {isrDue} de ISR.", "{when} I estimate {total} in taxes: {ivaDue} of IVA and {isrDue} of ISR.";
    only_iva: "{when} estimo {total} de IVA por pagar.", "{when} I estimate {total} of IVA to pay.";
    in_favour: "Te quedan {ivaInFavour} de IVA a favor.", "You have {ivaInFavour} of IVA in favour left.";
    falls_due(day): "Vence el {day}", "Due on {day}";
    fell_due(day): "Venció el {day}", "Was due on {day}";
    with_running: "El mes en curso lleva otros {running}, así que conviene tener apartados {toSetAside}.", "The current month has added another {running}, so {toSetAside} is worth having set aside.";
    with_last: "Antes vence el mes pasado, el {dueDay}, con {last}: conviene tener apartados {toSetAside}.", "Last month's {last} falls due first, on {dueDay}, so {toSetAside} is worth having set aside.";
    set_aside: "Para apartar: el mes pasado y este", "To set aside: last month and this one";
    paid_already: "Ya pagado al SAT", "Already paid to the SAT";
    not_over: "El mes no ha terminado: es lo que va hasta hoy.", "The month is not over: this is what it has so far.";
    nothing_counts(month): "Ningún CFDI cuenta en {month}. Si facturaste, faltan sus XML.", "No CFDI counts in {month}. If you invoiced, their XML files are missing.";
    whole_months: "Los impuestos son mensuales, así que se toman meses completos.", "Taxes are monthly, so whole months are taken.";
    by_year: "Las deducciones personales son anuales: pregunta por un año.", "Personal deductions are yearly: ask about a year.";
    room: "Llevas {a} de ingresos en el año, de un tope de {b} en RESICO.", "Your income this year is {a}, against RESICO's ceiling of {b}.";
    no_ceiling: "El tope de ingresos solo aplica en RESICO, y en los años que tienen tabla.", "The ceiling on income applies only to RESICO, in the years that have a table.";
    withheld: "{when} tus clientes te retuvieron {ivaWithheld} de IVA y {isrWithheld} de ISR.", "{when} your clients withheld {ivaWithheld} of IVA and {isrWithheld} of ISR.";
    of_iva: "{when} cobraste {ivaCollected} de IVA y puedes acreditar {ivaCreditable}; te quedan {ivaInFavour} a favor.",
        "{when} you collected {ivaCollected} of IVA and can credit {ivaCreditable}; {ivaInFavour} is left in favour.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct EstimateTaxes {
    #[serde(flatten)]
    days: Days,
}

impl Reading for EstimateTaxes {
    const SPEC: &'static Spec = &Spec {
        name: "estimate_taxes",
        description: "IVA and ISR from invoices. Default: the next month to declare. A year adds personal deductions.",
        figures: &[
            "total",
            "incomeCollected",
            "ivaCollected",
            "ivaCreditable",
            "ivaWithheld",
            "ivaNet",
            "ivaDue",
            "ivaInFavour",
            "isrCaused",
            "isrWithheld",
            "isrDue",
        ],
        words: &["verdict", "iva", "withheld", "ceiling", "deductions"],
        extras: &[
            ("dueDate", "string"),
            ("regime", "string"),
            ("months", "array"),
            ("personalDeductions", "object"),
        ],
        shapes: &[Shape::Taxes, Shape::Table],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today, register) = (reader.lang, reader.books.today, reader.books.register().await?);
        let mut report = report(reader, title(lang));
        let asked = self.days.asked(today)?;
        if register.taxpayer.is_none() {
            return Ok(no_invoices(report));
        }
        let (running, wanted) =
            (Period::month_of(today), asked.map(|days| months_of(days, &register, today)).transpose()?);
        let taxes =
            Taxes::of(&register, wanted.into_iter().fold(Period::months_ending(today, 2), Period::hull));
        let is_of_now = wanted.is_none_or(|days| days == running);
        let pending = if is_of_now { taxes.pending(today, &paid_to_sat(&reader.books).await?) } else { None };
        let days = wanted.or(pending.as_ref().map(|it| it.month.days)).unwrap_or(running);
        let year = asked.filter(|it| *it == Period::year_of(it.from));
        report.set_period(year.unwrap_or(days));
        for doubt in taxes.doubts(days) {
            report.notice(with_amounts(doubt.words(lang)));
        }
        if asked.is_some_and(|it| it.whole_months().is_none() && it != Period::ALL_TIME) {
            report.notice(whole_months(lang));
        }
        let months = taxes.during(days);
        let mut sheets = Sheets {
            report: &mut report,
            taxes: &taxes,
            only: (months.len() == 1 && year.is_none()).then_some(days),
        };
        sheets.report.word("deductions", by_year(lang));
        let card = match months {
            [month] if year.is_none() => {
                let mut card = of_month(&mut sheets, month, today);
                let both = pending.as_ref().zip(taxes.during(running).first());
                card.details.splice(
                    ..0,
                    both.and_then(|(last, now)| to_set_aside(&mut sheets, last, now, days == running)),
                );
                let totals = year::COLUMNS.map(|line| sheets.line(month, line));
                year::table(&mut sheets, &[month], totals.into());
                card
            }
            _ => year::of_months(&mut sheets, months, year),
        };
        say(&mut report, &taxes, days, card.status.as_ref());
        if report.field("verdict").is_none() {
            report.word("verdict", Doubt::Estimate.words(lang).0);
        }
        hide_single_invoice(&mut report, months);
        report.details.clone_from(&card.details);
        report.bodies.push(Body::Taxes(Box::new(card)));
        Ok(report)
    }
}

/// Several months are cut down to those since the first invoice and up to today.
fn months_of(days: Period, register: &Register, today: Date) -> Result<Period> {
    let whole = Period::new(days.from.first_of_month(), days.to.last_of_month());
    let known = register
        .entries
        .iter()
        .map(|it| Period::month_of(it.invoice.date))
        .fold(Period::month_of(today), Period::hull);
    let known = Period::new(known.from.first_of_year(), known.to);
    match whole.intersect(known).unwrap_or(whole) {
        months if months.months().count() > limits::TAX_MONTHS => {
            Err(Failure::at("period", format!("is longer than {} months", limits::TAX_MONTHS)))
        }
        months => Ok(months),
    }
}

fn with_amounts((words, [first, second]): (String, [Money; 2])) -> Text {
    Text::of(&words, [("a", pesos("", first).into()), ("b", pesos("", second).into())])
}

/// The last month's return and the current month, together.
fn to_set_aside<'a>(
    sheets: &mut Sheets<'a, '_>,
    pending: &Pending<'a>,
    running: &'a Month<'a>,
    is_of_running: bool,
) -> Option<Figure> {
    let (lang, [last, so_far]) =
        (sheets.report.lang, [pending.month, running].map(|month| sheets.line(month, Line::Total)));
    let (report, mut basis) = (&mut *sheets.report, Basis::from(&last).plus(&so_far));
    if pending.paid.is_positive() {
        basis = basis.minus(&pesos(paid_already(lang), pending.paid));
    } else if !amount(if is_of_running { &last } else { &so_far }).is_positive() {
        return None;
    }
    report.alias("last", &last);
    report.alias("running", &so_far);
    report.word("dueDay", day_label(pending.due, lang));
    let both = report.add(
        "toSetAside",
        pesos(set_aside(lang), amount(&last) + amount(&so_far) - pending.paid),
        basis,
    );
    report.judge(Tone::Neutral, if is_of_running { with_last(lang) } else { with_running(lang) });
    Some(both)
}

fn of_month<'a>(sheets: &mut Sheets<'a, '_>, month: &'a Month<'a>, today: Date) -> TaxEstimate {
    let (lang, due) = (sheets.report.lang, due_date(month.days.from));
    for &line in Line::ALL {
        let figure = sheets.line(month, line);
        sheets.report.alias(line.key(), &figure);
    }
    let lead = sheets.line(month, Line::Total);
    let mut details = vec![sheets.line(month, Line::IvaInFavour), sheets.barred(month)];
    details.retain(|it| amount(it) != Money::ZERO);
    if month.counted.is_empty() {
        sheets.report.notice(nothing_counts(lang, month_label(month.days.from, lang)));
    } else if month.days.contains(today) {
        sheets.report.notice(not_over(lang));
    }

    let status = match days_between(today, due) {
        ..0 => Status { tone: Tone::Neutral, label: fell_due(lang, day_label(due, lang)) },
        days => Status {
            tone: if days <= SOON_DAYS { Tone::Caution } else { Tone::Neutral },
            label: falls_due(lang, day_label(due, lang)),
        },
    };
    TaxEstimate { lead, status: Some(status), details, worksheets: sheets.worksheets(month) }
}

fn say(report: &mut Report, taxes: &Taxes<'_>, days: Period, due: Option<&Status>) {
    let (lang, months) = (report.lang, taxes.during(days));
    let no_isr = months.iter().find_map(|month| month.isr.as_ref().err());
    let sentences = [
        Some(
            if no_isr.is_some() && report.figure("isrDue").is_none_or(|it| it.0.value.is_none()) {
                only_iva(lang)
            } else {
                both(lang)
            }
            .to_owned(),
        ),
        months
            .last()
            .and_then(|it| it.get(Line::IvaInFavour))
            .filter(|it| it.is_positive())
            .map(|_| in_favour(lang).into()),
        due.map(|status| format!("{}.", status.label)),
        no_isr.map(|why| Doubt::NoIsr(why.clone()).words(lang).0),
    ];
    let warning = taxes.ceiling(days).map(|doubt| with_amounts(doubt.words(lang)));
    let summary = report.sentence(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    report.word("summary", Text::sentences([summary].into_iter().chain(warning.clone())));
    report.say("withheld", withheld(lang));
    report.say("iva", of_iva(lang));
    let room = taxes.towards_ceiling(days).map(|amounts| with_amounts((room(lang).into(), amounts.into())));
    report.word("ceiling", warning.or(room).unwrap_or(no_ceiling(lang).into()));
    report.put("dueDate", Extra::Aggregate(json!(due_date(days.to))));
    if let Some(regime) = months.last().and_then(|month| month.regime.as_ref()) {
        report.put("regime", Extra::Aggregate(json!(regime)));
    }
}

/// The figures of one invoice alone are that invoice's own.
fn hide_single_invoice(report: &mut Report, months: &[Month<'_>]) {
    if months.iter().map(|month| month.counted.len()).sum::<usize>() == 1 {
        let sentences = ["summary", "verdict", "iva", "withheld", "ceiling"];
        report.of_single_rows.extend(Line::ALL.iter().map(|line| line.key()).chain(sentences));
    }
}
