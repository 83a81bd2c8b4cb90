//! What is owed, and on what terms.

use std::cmp::Reverse;

use lienzo_shared::{
    Decimal,
    domain::{books::ContextView, color::Color},
    finance::debts::{Rates, words},
    messages,
    screen::cards::{Body, Breakdown, Group, Shape},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{nothing_owed, owed, recorded, stated};
use crate::{
    failure::Result,
    measures::amount,
    report::{Basis, Extra, Record, Report, Spec},
    schema::object,
    source::{Reader, Reading},
};

messages! {
    title: "Deudas con intereses", "Debts that bear interest";
    payments: "Pagos al mes", "Payments each month";
    of_one: "Debes {total} de {name}, y pagas {monthlyPayments} al mes.", "You owe {total} on {name}, and pay {monthlyPayments} a month.";
    debts: "Deudas", "Debts";
    summary: "Tus deudas con intereses suman {total}, y pagas {monthlyPayments} al mes.",
        "Your debts that bear interest come to {total}, and you pay {monthlyPayments} a month.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListLoans {
    context: Option<ContextView>,
    loan_id: Option<String>,
}

impl Reading for ListLoans {
    const SPEC: &'static Spec = &Spec {
        name: "list_loans",
        description: "Loans and interest-bearing card debt. Debt tools default to context all.",
        figures: &["total", "monthlyPayments"],
        counts: &["count"],
        extras: &[("loans", "array")],
        shapes: &[Shape::Breakdown],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let (mut report, mut loans) =
            owed(reader, self.context, self.loan_id.as_deref(), title(lang)).await?;
        loans.sort_by_key(|loan| Reverse(loan.terms.balance));
        let (mut balances, mut monthly, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        for loan in &loans {
            let (id, debt) = (&loan.id, &loan.terms);
            balances.push(stated(
                &mut report,
                format!("balance:{id}"),
                reader.money(&debt.name, debt.balance),
            ));
            monthly.push(stated(
                &mut report,
                format!("payment:{id}"),
                reader.money(&debt.name, debt.payment),
            ));
            let identity = json!({ "id": id, "context": loan.context, "name": debt.name });
            let mut entry = object(json!(debt));
            entry.extend(object(match debt.schedule(&Rates::default()) {
                Ok(schedule) => json!({ "months": schedule.months(), "interest": schedule.interest() }),
                Err(error) => {
                    report.notice(format!("{}: {}", debt.name, error.label(lang)));
                    json!({ "error": error.label(lang) })
                }
            }));
            listed.push(Record { identity, figures: entry.into() });
        }
        report.put("loans", Extra::Records(listed));
        let count = Figure::number(debts(lang), Decimal::from(loans.len()));
        report.add("count", count, Basis::stated(recorded(lang)));
        if loans.is_empty() {
            return Ok(nothing_owed(report));
        }
        let mut sum = |key: &str, label: &str, parts: &[Figure]| {
            let total: lienzo_shared::Money = parts.iter().map(amount).sum();
            report.add(key, reader.money(label, total), Basis::sum(parts))
        };
        let total = sum("total", words::balance(lang), &balances);
        let monthly = sum("monthlyPayments", payments(lang), &monthly);
        report.details = vec![monthly];
        let colors = (1..=Color::COUNT).cycle().map(Color);
        let groups = (loans.iter().zip(balances).zip(colors))
            .map(|((loan, amount), color)| {
                let share = report.share(&format!("share:{}", loan.id), &loan.terms.name, &amount, &total);
                Group { key: loan.id.clone(), amount, share, count: 0, color }
            })
            .collect();
        report.bodies = vec![Body::Breakdown(Box::new(Breakdown { total, groups }))];
        report.word("name", loans.first().map_or("", |loan| loan.terms.name.as_str()));
        report.say("summary", if self.loan_id.is_some() { of_one(lang) } else { summary(lang) });
        Ok(report)
    }
}
