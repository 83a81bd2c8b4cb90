//! One loan's amortization table.

use lienzo_shared::{
    Decimal,
    domain::calendar::{add_months, month_label},
    finance::debts::words,
    limits, messages,
    screen::cards::{Amortization, Body, EmptyReason, Shape},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{GivenTranche, nothing_owed, owed, scheduled, stated, supposed};
use crate::{
    failure::Result,
    report::{Extra, Report, Spec},
    source::{Reader, Reading},
};

/// Months in one page of the result. The card has them all.
const PAGE_MONTHS: usize = 60;

messages! {
    title: "Tabla de amortización", "Amortization table";
    title_of(name): "Amortización de {name}", "Amortization of {name}";
    interest_left: "Intereses por pagar", "Interest still to pay";
    summary: "Terminas de pagar «{name}» en {endsOn}: faltan {months} y {interest} de intereses.",
        "You finish paying “{name}” in {endsOn}, with {months} and {interest} of interest to go.";
    unpayable: "«{name}»: {error}", "“{name}”: {error}";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetAmortizationSchedule {
    loan_id: Option<String>,
    #[schemars(length(max = limits::RATE_TRANCHES))]
    tranches: Option<Vec<GivenTranche>>,
    offset: Option<u32>,
}

impl Reading for GetAmortizationSchedule {
    const SPEC: &'static Spec = &Spec {
        name: "get_amortization_schedule",
        description: "A loan month by month (default: the largest), 60 rows a page.",
        figures: &["interest", "balance", "payment"],
        counts: &["months"],
        words: &["name", "endsOn"],
        extras: &[("rows", "array")],
        shapes: &[Shape::Amortization],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today) = (reader.lang, reader.books.today);
        let (mut report, loans) = owed(reader, None, self.loan_id.as_deref(), title(lang)).await?;
        let rates = supposed(&mut report, self.tranches)?;
        let Some(debt) = loans.into_iter().map(|loan| loan.terms).max_by_key(|debt| debt.balance) else {
            return Ok(nothing_owed(report));
        };
        report.title = title_of(lang, &debt.name);
        report.name("name", &debt.name);
        let schedule = match debt.schedule(&rates) {
            Ok(schedule) => schedule,
            Err(error) => {
                report.word("error", error.label(lang));
                return Ok(report.emptied(EmptyReason::Unpayable, unpayable(lang)));
            }
        };
        let mut terms = vec![
            stated(&mut report, "balance", reader.money(words::balance(lang), debt.balance)),
            stated(&mut report, "rate", Figure::percent(words::rate(lang), debt.annual_rate_pct)),
            stated(&mut report, "payment", reader.money(words::payment(lang), debt.payment)),
        ];
        let basis = scheduled(&report, &terms);
        let interest = reader.money(interest_left(lang), schedule.interest());
        let interest = report.add("interest", interest, basis.clone());
        let months = Figure::months(words::term(lang), Decimal::from(schedule.months()));
        terms.push(report.add("months", months, basis));
        report.name("endsOn", &month_label(add_months(today, schedule.months().into()), lang));
        report.say("summary", summary(lang));
        let page = schedule.rows.iter().skip(self.offset.unwrap_or(0) as usize).take(PAGE_MONTHS);
        report.put("rows", Extra::Aggregate(page.map(|row| json!(row)).collect()));
        report.details.clone_from(&terms);
        let table = Amortization { interest, terms, currency: reader.currency(), today, rows: schedule.rows };
        report.bodies = vec![Body::Amortization(Box::new(table))];
        Ok(report)
    }
}
