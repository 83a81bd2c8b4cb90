//! Deposits and spending that have no invoice.

use lienzo_analysis::invoices::Missing;
use lienzo_ledger::query::sums::{Order, Page};
use lienzo_shared::{
    domain::invoices::Side,
    limits, messages,
    screen::cards::{Body, EmptyReason, Rows, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    failure::Result,
    measures::invoices::{Days, no_invoices},
    report::{Basis, Extra, Lines, Report, Sign, Spec},
    source::{Reader, Reading},
};

messages! {
    iva_method: "Como si todo llevara IVA del 16 %, ya incluido en el monto. Lo que va a tasa cero no lo lleva.", "As if all of it bore IVA at 16%, already in the amount. What is zero-rated bears none.";
    no_spending: "{when} no veo gastos sin factura.", "{when} I see no spending without an invoice.";
    no_deposits: "{when} no veo depósitos sin factura.", "{when} I see no deposits without an invoice.";
    spent: "{when} hay {total} de gastos sin factura (movimientos: {count}).", "{when} there is {total} of spending with no invoice (transactions: {count}).";
    deposited: "{when} hay {total} de depósitos sin factura (movimientos: {count}).", "{when} there is {total} of deposits with no invoice (transactions: {count}).";
    lost: "Sin su factura dejas de acreditar hasta {ivaAtMost} de IVA.", "Without its invoices you lose up to {ivaAtMost} of IVA credit.";
    unbilled: "Si son ventas, falta facturarlos: llevarían hasta {ivaAtMost} de IVA.", "If they are sales they have yet to be invoiced, and would hold up to {ivaAtMost} of IVA.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetMissingInvoices {
    direction: Option<Side>,
    #[serde(flatten)]
    days: Days,
}

impl Reading for GetMissingInvoices {
    const SPEC: &'static Spec = &Spec {
        name: "get_missing_invoices",
        description: "Spending (received, the default) or deposits with no invoice.",
        figures: &["total", "ivaAtMost"],
        counts: &["count"],
        words: &["verdict"],
        extras: &[("transactions", "array")],
        shapes: &[Shape::Rows],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, books, side) = (reader.lang, &reader.books, self.direction.unwrap_or(Side::Received));
        let (register, is_in, labels) =
            (books.register().await?, side == Side::Issued, Missing::labels(side, lang));
        let mut report = reader.report(labels.title);
        if register.taxpayer.is_none() {
            return Ok(no_invoices(report));
        }
        let days = self.days.asked(books.today)?.unwrap_or(Missing::usual_days(&register, books));
        report.set_period(days);
        let found = Missing::of(books, &register, side, days).await?;
        let lines =
            Lines { selection: found.selection.clone(), sign: if is_in { Sign::Books } else { Sign::Spent } };
        let listed =
            report.add("listed", reader.money(labels.title, found.amount), Basis::lines(lines.clone()));
        let total = match found.covered.is_positive() {
            true => report.difference(
                "total",
                labels.title,
                &listed,
                &reader.money(labels.covered, found.covered),
            ),
            false => report.add("total", listed.clone(), Basis::lines(lines.clone())),
        };
        let basis = Basis::from(&total)
            .times(&Figure::number("", Some(16.into())))
            .over(&Figure::number("", Some(116.into())));
        let iva =
            report.add("ivaAtMost", reader.money(labels.iva, found.iva()), basis.method(iva_method(lang)));
        report.details = vec![iva, report.count(&lines, found.count)];
        let rows = books
            .rows(&found.selection, Page { order: Order::Largest, offset: 0, limit: limits::LIST_ROWS }, lang)
            .await?;
        report.put("transactions", Extra::Transactions(rows.clone()));
        found.notes(&register, side, lang).into_iter().for_each(|note| report.notice(note));
        if found.count == 0 {
            report.say("verdict", if is_in { no_deposits(lang) } else { no_spending(lang) });
            return Ok(report
                .emptied(EmptyReason::NoMatch, if is_in { no_deposits(lang) } else { no_spending(lang) }));
        }
        report.say("summary", if is_in { deposited(lang) } else { spent(lang) });
        report.judge(Tone::Caution, if is_in { unbilled(lang) } else { lost(lang) });
        report.bodies = vec![Body::Rows(Box::new(Rows { rows, count: found.count, total: listed }))];
        report.lines = Some(lines);
        Ok(report)
    }
}
