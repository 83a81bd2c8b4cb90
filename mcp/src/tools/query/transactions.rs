//! Transactions, a page at a time.

use lienzo_ledger::query::{
    selection::{Selection, Valuation},
    sums::{Order, Page},
};
use lienzo_shared::{
    domain::{books::Kind, calendar},
    limits, messages,
    screen::{
        cards::{Body, EmptyReason, Rows, Shape},
        dashboard::Provenance,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    arguments::choice,
    failure::Result,
    filter::{Filter, no_data},
    measures,
    measures::single,
    report::{Extra, Lines, Report, Sign, Spec},
    source::{Reader, Reading},
};

const DEFAULT_ROWS: u32 = 10;

messages! {
    recent: "Movimientos recientes", "Recent transactions";
    earliest: "Primeros movimientos", "Earliest transactions";
    largest: "Movimientos más grandes", "Largest transactions";
    smallest: "Movimientos más pequeños", "Smallest transactions";
    total: "Total", "Total";
    spent: "Total gastado", "Total spent";
    one: "{when} hay un movimiento{about}, de {total}.", "{when} there is one transaction{about}, of {total}.";
    several: "{when} hay {count} movimientos{about}, que suman {total}.",
        "{when} there are {count} transactions{about}, adding up to {total}.";
    the_largest: "{when}, el mayor{about} fue de {first}: {merchant}, el {day}.",
        "{when}, the largest{about} was {first}: {merchant}, on {day}.";
    the_smallest: "{when}, el menor{about} fue de {first}: {merchant}, el {day}.",
        "{when}, the smallest{about} was {first}: {merchant}, on {day}.";
    the_earliest: "{when}, el primero{about} fue de {first}: {merchant}, el {day}.",
        "{when}, the first{about} was {first}: {merchant}, on {day}.";
    the_latest: "{when}, el más reciente{about} fue de {first}: {merchant}, el {day}.",
        "{when}, the latest{about} was {first}: {merchant}, on {day}.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetTransactions {
    #[serde(flatten)]
    filter: Filter,
    /// expense includes refunds.
    kind: Option<Kind>,
    #[serde(default)]
    #[schemars(schema_with = "orders")]
    sort: Order,
    /// Default 10.
    #[schemars(range(min = 1, max = limits::PAGE_ROWS))]
    limit: Option<u32>,
    offset: Option<u32>,
}

fn orders(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    choice(Order::ALL)
}

impl Reading for GetTransactions {
    const SPEC: &'static Spec = &Spec {
        name: "get_transactions",
        description: "A sorted page of transactions (money out is negative), with the count and total of all that \
            match. With kind expense the total is positive. With limit 1, or sorted by size, the summary names the first.",
        provenance: Provenance::Real,
        figures: &["total"],
        counts: &["count"],
        words: &["period", "context"],
        extras: &[("transactions", "array"), ("nextOffset", "integer")],
        shapes: &[Shape::Rows],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let slice = reader.resolve(&self.filter, 1).await?;
        let lines = match self.kind {
            Some(Kind::Expense) => Lines::spending(&slice.selection),
            kind => Lines {
                selection: Selection { kinds: Vec::from_iter(kind), ..slice.selection.clone() },
                sign: Sign::Books,
            },
        };
        let page = Page {
            order: self.sort,
            offset: self.offset.unwrap_or(0),
            limit: self.limit.unwrap_or(DEFAULT_ROWS),
        };
        let (title, of_first) = match self.sort {
            Order::Newest => (recent(lang), (page.limit == 1).then(|| the_latest(lang))),
            Order::Oldest => (earliest(lang), (page.limit == 1).then(|| the_earliest(lang))),
            Order::Largest => (largest(lang), Some(the_largest(lang))),
            Order::Smallest => (smallest(lang), Some(the_smallest(lang))),
        };
        let mut report = slice.report(reader, title, &lines).await?;
        report.scope.labels.extend(self.kind.map(|kind| kind.label(lang).to_owned()));
        let (sum, count) = report
            .sum(
                reader,
                "total",
                if self.kind == Some(Kind::Expense) { spent(lang) } else { total(lang) },
                &lines,
            )
            .await?;
        let counted = report.count(&lines, count);
        report.details.push(counted);

        // A row with no exchange rate is listed, in its own currency, though it is not in the total.
        let listed = Selection { valuation: Valuation::Own, ..lines.selection.clone() };
        let (rows, listed) =
            (reader.books.rows(&listed, page, lang).await?, reader.books.line_count(&listed).await?);
        report.put("transactions", Extra::Transactions(rows.clone()));
        if let Some(next) = page.offset.checked_add(page.limit).filter(|&next| next < listed) {
            report.put("nextOffset", Extra::Aggregate(next.into()));
        }
        if !slice.has_data {
            return Ok(no_data(reader, &slice.range, report));
        }
        if listed == 0 {
            return Ok(report.emptied(EmptyReason::NoMatch, measures::no_transactions(lang)));
        }
        report.say("summary", if count == 1 { one(lang) } else { several(lang) });
        if let Some((template, first)) = of_first.zip(rows.first()).filter(|_| page.offset == 0) {
            report.summary_without_rows = report.field("summary");
            single(
                &mut report,
                "first",
                &first.merchant,
                first,
                &lines.narrowed(|all| Selection { valuation: Valuation::Own, ..all.clone() }),
            );
            report.word("merchant", first.merchant.as_str());
            report.word("day", calendar::day_label(first.date, lang));
            report.say("summary", template);
        }
        for row in &rows {
            report
                .names
                .extend(calendar::spellings(row.date, lang).into_iter().chain([row.merchant.clone()]));
        }
        report.bodies.push(Body::Rows(Box::new(Rows { rows, count: listed, total: sum })));
        Ok(report)
    }
}
