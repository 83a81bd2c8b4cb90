//! How a watch stands: its query or its balance, against its threshold.

use lienzo_analysis::holdings::Holdings;
use lienzo_ledger::alerts::ItemId;
use lienzo_shared::{
    Period,
    api::alerts::{Watch, Watched},
    domain::calendar::days_between,
    messages,
    query::{Query, Sort},
    screen::cards::ItemKind,
    text::{Text, figure::Figure},
};

use super::{
    Grouped,
    cells::{lines_of, record_as},
    disclosure::gives_away_a_row,
    sides::Sides,
    title,
};
use crate::{
    failure::Result,
    measures::balances::BalanceFigures,
    report::{Basis, Lines, Report},
    source::Reader,
};

/// A period whose statement came after it had ended is told of for so long.
const LATE_NEWS_DAYS: i64 = 14;

messages! {
    limit: "Límite de la alerta", "The watch's limit";
    you_set_it: "Lo fijaste tú al crear la alerta.", "You set it when you created the watch.";
    went_above: "{subject}: {value}, más de tu límite de {threshold}.", "{subject}: {value}, above your limit of {threshold}.";
    went_below: "{subject}: {value}, menos de tu límite de {threshold}.", "{subject}: {value}, below your limit of {threshold}.";
    not_above: "{subject}: {value}. Te aviso si pasa de {threshold}.", "{subject}: {value}. I will tell you if it goes above {threshold}.";
    not_below: "{subject}: {value}. Te aviso si queda debajo de {threshold}.", "{subject}: {value}. I will tell you if it is below {threshold}.";
}

pub(crate) struct Checked {
    /// Where it has passed its threshold. It is the same item for the whole period.
    pub item: Option<ItemId>,
    pub text: Text,
    pub value: Figure,
    pub lines: Option<Lines>,
    pub is_of_one_row: bool,
}

struct Measured {
    subject: String,
    period: Period,
    /// Unknown where there is no data.
    value: Figure,
    lines: Option<Lines>,
    is_of_one_row: bool,
}

pub(crate) async fn check_watch(reader: &Reader<'_>, report: &mut Report, watch: &Watch) -> Result<Checked> {
    let (lang, books, key) = (reader.lang, &reader.books, watch.id.as_str());
    let passes = |it: &Measured| {
        let threshold = watch.threshold.decimal();
        it.value.value.is_some_and(|value| if watch.is_above { value > threshold } else { value < threshold })
    };
    let measured = match &watch.watched {
        Watched::Query(query) => {
            let now = measure(reader, report, key, query, watch.is_above).await?;
            let (is_running, earlier) = (
                query.filter.period.as_ref().is_some_and(|name| name.starts_with("this_")),
                now.period.previous(),
            );
            let is_late = is_running
                && !passes(&now)
                && watch.since <= earlier.to
                && books
                    .imported_after(earlier)
                    .await?
                    .is_some_and(|day| days_between(day, books.today) <= LATE_NEWS_DAYS);
            match is_late {
                true => {
                    let query = Query { filter: query.filter.during(earlier), ..(**query).clone() };
                    Some(measure(reader, report, &format!("{key}:before"), &query, watch.is_above).await?)
                        .filter(passes)
                        .unwrap_or(now)
                }
                false => now,
            }
        }
        Watched::Balance { context, account } => {
            let (subject, value) = match account {
                Some(id) => {
                    let account = reader.account(id.as_str())?;
                    let holdings =
                        Holdings::of(books, std::slice::from_ref(account), account.context.into()).await?;
                    let own = BalanceFigures::record(report, holdings).accounts.pop().map(|it| it.own);
                    (account.name.clone(), own.unwrap_or(reader.money("", None)))
                }
                None => {
                    let liquid = BalanceFigures::of(reader, report, *context).await?.liquid(report, key);
                    (format!("{} · {}", liquid.label, reader.context_label(*context, lang)), liquid)
                }
            };
            Measured {
                subject,
                period: Period::month_of(books.today),
                value,
                lines: None,
                is_of_one_row: false,
            }
        }
    };
    let (has_fired, Measured { subject, period, value, lines, is_of_one_row }) =
        (passes(&measured), measured);
    let amount = if value.currency.is_some() {
        watch.threshold.decimal()
    } else {
        watch.threshold.decimal().normalize()
    };
    let threshold = Figure { label: limit(lang).into(), value: Some(amount), ..value.clone() };
    let threshold = report.add(format!("{key}:limit"), threshold, Basis::stated(you_set_it(lang)));
    let template = match (has_fired, watch.is_above) {
        (true, true) => went_above(lang),
        (true, false) => went_below(lang),
        (false, true) => not_above(lang),
        (false, false) => not_below(lang),
    };
    let text = Text::of(
        template,
        [("subject", subject.into()), ("value", value.clone().into()), ("threshold", threshold.into())],
    );
    let item = has_fired.then(|| ItemId::new(ItemKind::Watch.key(), key, period));
    Ok(Checked { item, text, value, lines, is_of_one_row })
}

/// Of a query with groups, the one that is nearest to passing.
async fn measure(
    reader: &Reader<'_>,
    report: &mut Report,
    key: &str,
    query: &Query,
    is_above: bool,
) -> Result<Measured> {
    let (lang, by, sides) = (reader.lang, &query.group_by, Sides::of(reader, query).await?);
    let mut grouped = Grouped::read(reader, &sides, by).await?;
    let first = grouped.sorted(by, if is_above { Sort::Highest } else { Sort::Lowest }).into_iter().next();
    let cell = first.unwrap_or_else(|| grouped.outcome.whole());
    let (slice, names) = (&sides.this, sides.names(reader));
    let parts = [
        title(query, &[], lang),
        if reader.has_business() { slice.range.view.label(lang).into() } else { String::new() },
        slice.label_with_bounds(reader),
        grouped.names.labels(by, &cell),
        slice.period.label(lang),
        query
            .against
            .as_ref()
            .map(|_| format!("{} vs. {}", query.combine.label(lang), names[1]))
            .unwrap_or_default(),
    ];
    let subject = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    let value = record_as(report, key, &sides.evaluation, &cell, &subject, &names).value;
    Ok(Measured {
        subject,
        period: slice.period,
        value: Figure { value: value.value.filter(|_| slice.has_data), ..value },
        lines: Some(lines_of(&sides.evaluation.this, cell.groups())),
        is_of_one_row: gives_away_a_row(query, &sides.evaluation, &cell),
    })
}
