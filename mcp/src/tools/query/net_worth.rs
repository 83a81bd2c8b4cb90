//! Net worth, and how it has moved.

use lienzo_analysis::{
    DataRange,
    net_worth::{Estate, Holding, What},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, ContextView},
        calendar::{add_days, day_label, short_month_label},
        color::Color,
    },
    messages,
    screen::cards::{Body, EmptyReason, Line, NetWorth, Series, Shape, WorthSide},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::{Failure, Result},
    measures::{amount, balances::BalanceFigures},
    report::{Basis, Extra, Record, Report, Spec},
    source::{Reader, Reading},
};

const USUAL_MONTHS: u32 = 12;
/// A longer history starts this many months back.
const MOST_MONTHS: usize = 120;

messages! {
    title: "Patrimonio neto", "Net worth";
    owned: "Lo que tienes", "What you own";
    owed: "Lo que debes", "What you owe";
    change_since(day): "Cambio desde el {day}", "Change since {day}";
    worth_on(day): "Patrimonio al {day}", "Net worth on {day}";
    loan: "Préstamo", "Loan";
    instalments: "Compras a meses por facturar", "Instalments still to be billed";
    valued(kind, day): "{kind}, al {day}", "{kind}, as of {day}";
    by_hand: "Lo capturaste tú.", "You entered it.";
    from_balances: "Del último saldo conocido a esa fecha y los movimientos entre ambos días.",
        "From the nearest known balance and the transactions between the two days.";
    is_worth: "Tu patrimonio neto{whose} es de {total}: tienes {assets} y debes {liabilities}.",
        "Your net worth{whose} is {total}: you own {assets} and owe {liabilities}.";
    was_worth: "Al {day}, tu patrimonio neto{whose} era de {total}: tenías {assets} y debías {liabilities}.",
        "On {day}, your net worth{whose} was {total}: you owned {assets} and owed {liabilities}.";
    rose: "Subió {moved} desde el {since}.", "It rose by {moved} since {since}.";
    fell: "Bajó {moved} desde el {since}.", "It fell by {moved} since {since}.";
    stood: "No cambió desde el {since}.", "It has not changed since {since}.";
    no_history: "Aún no hay meses anteriores con que compararlo.", "There are no earlier months to compare it with yet.";
    nothing: "Aún no hay saldos, bienes ni deudas aquí. Importa un estado de cuenta, o captúralos en Cuentas.",
        "There are no balances, assets or debts here yet. Import a statement, or enter them under Accounts.";
    none_known: "Falta el saldo o el tipo de cambio de {names}. Indica los saldos en Cuentas, y los tipos de cambio en Perfil.",
        "The balance or the exchange rate of {names} is missing. Enter balances under Accounts, and rates under Profile.";
    nothing_then: "No hay datos de tu patrimonio {when}.", "There is no data on your net worth {when}.";
    left_out(names): "Falta el saldo o el tipo de cambio de {names}, así que no se suma.",
        "{names} has no balance or no exchange rate, so it is not added in.";
    held(loan, account): "«{loan}» ya está en el saldo de {account}, y cuenta una sola vez.",
        "“{loan}” is already in the balance of {account}, and counts once.";
    stale(name, day): "El último dato de {name} es del {day}, así que su deuda puede haber cambiado.",
        "The latest data of {name} is from {day}, so what it owes may have changed.";
    unlisted_loan: "Recibiste un préstamo, pero no hay ninguno en Deudas, así que no se resta.",
        "You received a loan, but there is none under Debts, so it is not taken off.";
    unlisted_savings: "Pasaste dinero a cuentas o inversiones tuyas que no están en Lienzo. Agrégalas en Cuentas para que cuenten.",
        "You moved money to accounts or investments of yours that are not in Lienzo. Add them under Accounts so that they count.";
    loans_assumed: "En los meses anteriores a su captura, cada préstamo cuenta con el primer saldo que indicaste.",
        "In the months before you entered it, each loan counts at the first balance that you gave.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetNetWorth {
    context: Option<ContextView>,
    /// Of the history. Default: 12 months.
    #[schemars(extend("x-check" = "period"))]
    period: Option<String>,
}

impl Reading for GetNetWorth {
    const SPEC: &'static Spec = &Spec {
        name: "get_net_worth",
        description: "Accounts and assets less cards, instalments and loans, at the period's end and at each month's.",
        figures: &["total", "assets", "liabilities", "change"],
        words: &["context", "verdict"],
        extras: &[("series", "array"), ("parts", "array")],
        shapes: &[Shape::NetWorth, Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (books, lang, view, today) =
            (&reader.books, reader.lang, reader.view(self.context), reader.books.today);
        let asked = self
            .period
            .as_deref()
            .map(|name| Period::ranged(name, today).map_err(|why| Failure::at("period", why)));
        let asked = asked.transpose()?.unwrap_or(Period::months_ending(today, USUAL_MONTHS));
        let (estate, range) = (Estate::of(books, view).await?, DataRange::of(books, view).await?);
        let mut report = reader.report_on(view, title(lang));
        crate::filter::introduce(reader, view, &mut report);
        let first = range
            .span()
            .map(|days| days.from)
            .into_iter()
            .chain(estate.first_valued())
            .min()
            .unwrap_or(today);
        let Some(period) = asked.intersect(Period::new(first.min(today), today)) else {
            report.set_period(asked);
            return Ok(report.emptied(EmptyReason::NoData, nothing_then(lang)));
        };
        let holdings = estate.on(books, period.to).await?;
        let sides = sides(reader, &mut report, view, &holdings, period.to).await?;
        let [assets, liabilities] = [&sides[0].total, &sides[1].total];
        let total = reader.money(title(lang), amount(assets) - amount(liabilities));
        let total = report.add("total", total, Basis::from(assets).minus(liabilities));

        let unknown: Vec<_> =
            holdings.iter().filter(|it| it.amount.is_none()).map(|it| it.name.clone()).collect();
        if unknown.len() == holdings.len() {
            report.word("names", lang.list(&unknown));
            let why = if unknown.is_empty() { nothing(lang) } else { none_known(lang) };
            return Ok(report.emptied(EmptyReason::NoBalance, why));
        } else if !unknown.is_empty() {
            report.notice(left_out(lang, lang.list(&unknown)));
        }
        let gaps = estate.gaps(books, view, period.to).await?;
        gaps.stale.iter().for_each(|(name, day)| report.notice(stale(lang, name, day_label(*day, lang))));
        for (_, words) in [
            (gaps.has_unlisted_loan, unlisted_loan(lang)),
            (gaps.has_unlisted_savings, unlisted_savings(lang)),
        ]
        .into_iter()
        .filter(|it| it.0)
        {
            report.notice(words.to_owned());
        }
        estate.held_in_accounts.iter().for_each(|(loan, account)| report.notice(held(lang, loan, account)));

        let mut ends: Vec<_> =
            period.months().rev().take(MOST_MONTHS).map(|month| month.to.min(period.to)).collect();
        ends.reverse();
        // A period that was asked for is measured from the eve of its first day.
        let start =
            if self.period.is_some() && period.from > first { add_days(period.from, -1) } else { ends[0] };
        let mut points = Vec::new();
        for &day in &ends {
            let point = if day == period.to {
                total.clone()
            } else {
                worth_at(reader, &mut report, &estate, day).await?
            };
            points.push(Figure { label: short_month_label(day, lang), ..point });
        }
        let series = ends
            .iter()
            .zip(&points)
            .map(|(day, point)| json!({ "month": &day.to_string()[..7], "date": day, "value": point.value }));
        report.put("series", Extra::Aggregate(series.collect()));
        let before =
            if start < period.to { Some(worth_at(reader, &mut report, &estate, start).await?) } else { None };
        tell_change(&mut report, &total, before.as_ref(), start);
        if estate.assumes_loans(start) && before.is_some() {
            report.notice(loans_assumed(lang));
        }
        report.word("day", day_label(period.to, lang));
        report.say("summary", if period.to == today { is_worth(lang) } else { was_worth(lang) });
        let line = Line { name: title(lang).into(), color: Color(1), projected: false, points };
        let history = Series { lines: Vec::from_iter((ends.len() > 1).then(|| line.clone())) };
        report.bodies.push(Body::NetWorth(Box::new(NetWorth {
            total,
            details: report.details.clone(),
            history,
            sides,
        })));
        report.bodies.push(Body::Series(Series { lines: vec![line] }));
        Ok(report)
    }
}

fn tell_change(report: &mut Report, total: &Figure, before: Option<&Figure>, since: Date) {
    let (lang, since) = (report.lang, day_label(since, report.lang));
    let moved = before.map(|before| amount(total) - amount(before));
    let basis = before.map(|before| Basis::from(total).minus(before)).unwrap_or_default();
    let change =
        report.add("change", Figure::money(change_since(lang, &since), moved, report.currency), basis);
    report.size_of("moved", &change);
    report.word("since", since);
    report.details.extend(moved.map(|_| change));
    report.say(
        "verdict",
        match moved {
            None => no_history(lang),
            Some(moved) if moved.is_positive() => rose(lang),
            Some(moved) if moved.is_negative() => fell(lang),
            Some(_) => stood(lang),
        },
    );
}

async fn worth_at(reader: &Reader<'_>, report: &mut Report, estate: &Estate, day: Date) -> Result<Figure> {
    let holdings = estate.on(&reader.books, day).await?;
    let parts: Vec<_> = holdings.iter().filter_map(|it| Some(reader.money(&it.name, it.amount?))).collect();
    let figure = reader
        .money(worth_on(reader.lang, day_label(day, reader.lang)), parts.iter().map(amount).sum::<Money>());
    Ok(report.add(format!("worth:{day}"), figure, Basis::sum(&parts).method(from_balances(reader.lang))))
}

/// What is owned and what is owed. Today's balances open into their transactions.
async fn sides(
    reader: &Reader<'_>,
    report: &mut Report,
    view: ContextView,
    holdings: &[Holding],
    day: Date,
) -> Result<[WorthSide; 2]> {
    let lang = reader.lang;
    let balances = if day == reader.books.today {
        BalanceFigures::of(reader, report, view).await?.accounts
    } else {
        Vec::new()
    };
    let (mut parts, mut records) = ([Vec::new(), Vec::new()], Vec::new());
    for (place, holding) in holdings.iter().enumerate() {
        let Some(signed) = holding.amount else { continue };
        let of = |id: &AccountId| balances.iter().find(|held| held.account.id == *id);
        let (sort, kind, source) = match &holding.what {
            What::Account(account) => (
                account.account_type.label(lang).into(),
                account.account_type.key(),
                of(&account.id).and_then(|it| it.base.as_ref()),
            ),
            What::Instalments(account) => {
                (instalments(lang).into(), "instalments", of(account).and_then(|it| it.instalments.as_ref()))
            }
            What::Loan => (loan(lang).to_owned(), "loan", None),
            What::Asset { kind, valued_on } => {
                (valued(lang, kind.label(lang), day_label(*valued_on, lang)), kind.key(), None)
            }
        };
        let basis = match (source, &holding.what) {
            (Some(figure), _) => Basis::from(figure),
            (None, What::Loan | What::Asset { .. }) => Basis::stated(by_hand(lang)),
            (None, _) => Basis::stated(from_balances(lang)),
        };
        let figure = report.add(format!("part:{place}"), reader.money(&holding.name, signed.abs()), basis);
        records.push(Record {
            identity: json!({ "name": holding.name, "kind": kind }),
            figures: json!({ "amount": signed }),
        });
        parts[usize::from(signed.is_negative())].push((figure, sort));
    }
    report.put("parts", Extra::Records(records));
    let mut names = [("assets", owned(lang)), ("liabilities", owed(lang))].into_iter();
    Ok(parts.map(|mut parts| {
        let (key, label) = names.next().unwrap_or_default();
        parts.sort_by_key(|(figure, _)| -amount(figure));
        let figures = || parts.iter().map(|(figure, _)| figure);
        let total =
            report.add(key, reader.money(label, figures().map(amount).sum::<Money>()), Basis::sum(figures()));
        WorthSide { total, parts }
    }))
}
