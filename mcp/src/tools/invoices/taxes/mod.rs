//! The estimate of IVA and ISR.

mod year;

use lienzo_analysis::taxes::{Doubt, Line, Month, Taxes, due_date, next_to_declare};
use lienzo_ledger::{invoices::Register, query::selection::Selection};
use lienzo_shared::{
    Date, Money, Period,
    domain::calendar::{add_days, day_label, days_between, month_label},
    limits, messages,
    screen::cards::{Body, Shape, Status, TaxEstimate},
    text::{Text, Tone},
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
    to_set_aside: "Para apartar, con el mes en curso", "To set aside, with the current month";
    not_over: "El mes no ha terminado: es lo que va hasta hoy.", "The month is not over: this is what it has so far.";
    nothing_counts(month): "Ningún CFDI cuenta en {month}. Si facturaste, faltan sus XML.", "No CFDI counts in {month}. If you invoiced, their XML files are missing.";
    whole_months: "Los impuestos son mensuales, así que se toman meses completos.", "Taxes are monthly, so whole months are taken.";
    so_far: "Ingresos del año", "Income this year";
    ceiling: "Tope de RESICO", "RESICO's ceiling";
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
        let days = match asked {
            Some(days) => months_of(days, &register, today)?,
            None => next_unpaid(reader).await?,
        };
        let running = Period::month_of(today);
        let taxes = Taxes::of(&register, if asked.is_none() { days.hull(running) } else { days });
        let year = asked.filter(|it| *it == Period::year_of(it.from));
        report.set_period(year.unwrap_or(days));
        for doubt in taxes.doubts(days) {
            let (words, amounts) = doubt.words(lang);
            report.notice(with_amounts(&report, &words, amounts, matches!(doubt, Doubt::Ceiling { .. })));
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
        let card = match months {
            [month] if year.is_none() => {
                let next = taxes.during(running).first().filter(|_| asked.is_none() && days != running);
                of_month(&mut sheets, month, next, today)
            }
            _ => year::of_months(&mut sheets, months, year),
        };
        say(&mut report, &taxes, days, card.status.as_ref());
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

async fn next_unpaid(reader: &Reader<'_>) -> Result<Period> {
    let (today, month) = (reader.books.today, next_to_declare(reader.books.today));
    let since = Selection {
        merchant_keys: vec!["sat".into()],
        ..Selection::everything(Period::new(add_days(month.to, 1), today)).spending()
    };
    Ok(if month.to < today && reader.books.total(&since).await?.count == 0 {
        month
    } else {
        Period::month_of(today)
    })
}

fn with_amounts(report: &Report, words: &str, [first, second]: [Money; 2], is_of_ceiling: bool) -> Text {
    let label = |name: &'static str| if is_of_ceiling { name } else { "" };
    Text::of(
        words,
        [
            ("a", pesos(label(so_far(report.lang)), first).into()),
            ("b", pesos(label(ceiling(report.lang)), second).into()),
        ],
    )
}

/// `running` is the current month, where the person should set aside for that too.
fn of_month<'a>(
    sheets: &mut Sheets<'a, '_>,
    month: &'a Month<'a>,
    running: Option<&'a Month<'a>>,
    today: Date,
) -> TaxEstimate {
    let (lang, due) = (sheets.report.lang, due_date(month.days.from));
    for &line in Line::ALL {
        let figure = sheets.line(month, line);
        sheets.report.alias(line.key(), &figure);
    }
    let lead = sheets.line(month, Line::Total);
    let mut details = vec![sheets.line(month, Line::IvaInFavour), sheets.barred(month)];
    if let Some(so_far) = running.map(|it| sheets.line(it, Line::Total)).filter(|it| amount(it).is_positive())
    {
        let basis = Basis::from(&lead).plus(&so_far);
        sheets.report.alias("running", &so_far);
        details.insert(
            0,
            sheets.report.add(
                "toSetAside",
                pesos(to_set_aside(lang), amount(&lead) + amount(&so_far)),
                basis,
            ),
        );
        sheets.report.judge(Tone::Neutral, with_running(lang));
    }
    details.retain(|it| amount(it) != Money::ZERO);
    if month.counted.is_empty() {
        sheets.report.notice(nothing_counts(lang, month_label(month.days.from, lang)));
    } else if month.days.contains(today) {
        sheets.report.notice(not_over(lang));
    }
    sheets.report.put("dueDate", Extra::Aggregate(json!(due)));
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
    report.say("summary", &sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    report.say("withheld", withheld(lang));
    report.say("iva", of_iva(lang));
    let room =
        taxes.towards_ceiling(days).map(|amounts| with_amounts(report, room(lang), amounts.into(), true));
    report.word("ceiling", room.unwrap_or(no_ceiling(lang).into()));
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
