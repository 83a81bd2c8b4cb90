//! The balance of the liquid accounts over the coming days: will the money last, and is there room for more?

use lienzo_ledger::{accounts::Instalments, selection::Selection, sums::Dimension};
use lienzo_shared::{
    Date, Money, Period,
    books::{AccountId, AccountType, ContextView, Kind},
    calendar::{self, add_days, day_label, days_between, short_day_label, working_day_on_or_before},
    cards::{Body, Color, EmptyReason, Expected, Forecast, Line, Series, Status, Tone},
    categories::{BONUS, CARD_PAYMENT, TO_CASH},
    figure::Figure,
    keyed_enum, labels, messages,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::Amount,
    catalog::Reading,
    failure::{Failure, Result},
    filter::Known,
    measures::{
        amount,
        balances::Holdings,
        monthly::Months,
        outlook::{Card, Cause, Flow, Outlook},
        recurrence::HISTORY_MONTHS,
    },
    reader::Reader,
    report::{Basis, Report, Shape, Spec},
};

const DEFAULT_DAYS: u32 = 30;
const UPCOMING: usize = 6;
/// Data older than this makes today's balance a guess.
const STALE_DAYS: i64 = 7;

messages! {
    title: "Pronóstico de saldo", "Balance forecast";
    balance: "Saldo previsto", "Expected balance";
    lowest: "Saldo más bajo", "Lowest balance";
    end: "Al final", "At the end";
    purchase: "Compra", "Purchase";
    method: "Los pagos que se repiten caen en su fecha, lo demás se reparte al ritmo de tus últimos meses, y las tarjetas se pagan completas en su fecha límite.",
        "Repeating payments fall on their dates, the rest is spread at the pace of your last months, and cards are paid in full on their due dates.";
    no_balance: "Para pronosticar hace falta el saldo de tus cuentas. Captúralo en Cuentas.",
        "A forecast needs the balances of your accounts. Enter them under Accounts.";
    stale(day): "Tus movimientos llegan hasta el {day}: el pronóstico parte de ese saldo.",
        "Your transactions end on {day}: the forecast starts from that balance.";
    no_due_date(card): "Sin un estado de cuenta de {card}, se supone que se paga el día veinte.",
        "With no statement for {card}, it is taken to be paid on the twentieth.";
    owed_estimated(card): "Falta el saldo de {card}: se supone que debes sus cargos de los meses que aún no pagas.",
        "The balance of {card} is unknown: you are taken to owe its charges for the months not yet paid.";
    lasts: "Alcanza", "It lasts";
    tight: "Toca tus metas", "Dips into goals";
    runs_out: "No alcanza", "It runs out";
    set_aside: "Apartado para metas", "Set aside for goals";
    outlook: "De hoy al {until}, tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}.",
        "From today to {until}, your lowest balance{whose} would be {lowest}, on {lowestOn}.";
    outlook_short: "De hoy al {until} tu saldo{whose} quedaría en negativo desde el {shortOn}, y bajaría a {lowest} el {lowestOn}.",
        "From today to {until} your balance{whose} would turn negative on {shortOn}, and fall to {lowest} on {lowestOn}.";
    makes_it: "Sí llegas al {until}: tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}, y terminarías con {end}.",
        "You will make it to {until}: your lowest balance{whose} would be {lowest}, on {lowestOn}, and you would end with {end}.";
    falls_short: "No llegas al {until}: el dinero{whose} se acabaría el {shortOn}, y te faltarían {missing}.",
        "You will not make it to {until}: the money{whose} would run out on {shortOn}, and you would be {missing} short.";
    affords: "Sí te alcanza para {purchase}: tu saldo más bajo{whose} de aquí al {until} sería de {lowest}.",
        "You can afford {purchase}: your lowest balance{whose} up to {until} would be {lowest}.";
    affords_with_goals: "Te alcanza para {purchase}, pero usando lo apartado para tus metas: tu saldo{whose} bajaría a {lowest} el {lowestOn}.",
        "You can afford {purchase}, but only with what is set aside for your goals: your balance{whose} would fall to {lowest} on {lowestOn}.";
    cannot_afford: "No te alcanza para {purchase}: el {lowestOn} te faltarían {missing}{whose}.",
        "You cannot afford {purchase}: on {lowestOn} you would be {missing} short{whose}.";
    has_room: "Tus cuentas no bajarían de {lowest}.", "Your accounts would not fall below {lowest}.";
    uses_goals: "Tu saldo bajaría a {lowest}, menos que los {setAside} apartados para tus metas.",
        "Your balance would fall to {lowest}, less than the {setAside} set aside for your goals.";
    needs_more: "Necesitas {missing} más, o mover algún pago, antes del {shortOn}.", "You need {missing} more, or to move a payment, before {shortOn}.";
}

labels!(Cause::label {
    RecurringIncome: "Ingresos recurrentes", "Recurring income";
    UsualIncome: "Otros ingresos habituales", "Other usual income";
    RecurringPayment: "Pagos recurrentes", "Recurring payments";
    UsualSpending: "Gasto habitual", "Usual spending";
    CardPayment: "Pagos de tarjeta", "Card payments";
});

keyed_enum! {
    #[derive(JsonSchema)]
    enum Until {
        Quincena = "quincena",
        MonthEnd = "month_end",
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ForecastCashFlow {
    context: Option<ContextView>,
    /// Default 30.
    #[schemars(range(min = 1, max = lienzo_shared::limits::FORECAST_DAYS))]
    days: Option<u32>,
    /// In place of days: the next payday, or the month's end.
    until: Option<Until>,
    /// Something to pay for today, to ask "can I afford it?".
    purchase: Option<Amount>,
}

impl Reading for ForecastCashFlow {
    const SPEC: &'static Spec = &Spec {
        name: "forecast_cash_flow",
        description: "The liquid balance for up to 90 days ahead, from recurring items, usual spending and card due \
            dates, with its lowest point. Answers \"will I make it to payday?\" and \"can I afford it?\".",
        figures: &["lowest", "start", "end", "purchase"],
        words: &["lowestOn", "verdict", "context"],
        extras: &[("lowestDate", "string"), ("staysPositive", "boolean"), ("upcoming", "array")],
        shapes: &[Shape::Forecast, Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today, view) = (reader.lang, reader.books.today, reader.view(self.context));
        let ahead = Period::new(today, self.last_day(today)?);
        let (mut report, known) = (reader.report_on(view, title(lang)), Known::of(reader, view).await?);
        let Some(days) = known.days else { return Ok(known.no_data(reader, report)) };
        report.set_period(ahead);
        known.introduce(reader, &mut report);
        let holdings = Holdings::of(reader, &mut report, view).await?;
        let start = holdings.liquid(&mut report, "start");
        if start.value.is_none() {
            return Ok(report.emptied(EmptyReason::NoBalance, no_balance(lang)));
        }
        if days_between(known.latest(reader), today) > STALE_DAYS {
            report.notice(stale(lang, day_label(days.to, lang)));
        }
        let flows = gather(reader, &mut report, &known, &holdings, ahead).await?.flows();
        let bought =
            self.purchase.map(|price| report.assume("purchase", reader.money(purchase(lang), price.0)));
        let balances = balances(&mut report, ahead, &start, bought.as_ref(), &flows);
        let (Some((lowest_on, low)), Some((_, last))) =
            (balances.iter().min_by_key(|(_, figure)| figure.value), balances.last())
        else {
            return Ok(report);
        };
        let (low, last) = (
            Figure { label: lowest(lang).into(), ..low.clone() },
            Figure { label: end(lang).into(), ..last.clone() },
        );
        report.alias("lowest", &low);
        report.alias("end", &last);
        let short_on =
            balances.iter().find(|(_, figure)| amount(figure).is_negative()).map(|&(date, _)| date);
        for (key, date) in
            [("until", ahead.to), ("lowestOn", *lowest_on), ("shortOn", short_on.unwrap_or(*lowest_on))]
        {
            report.word(key, short_day_label(date, lang));
            report.names.extend(calendar::spellings(date, lang));
        }
        let status = self.conclude(reader, &mut report, view, &low).await?;
        let upcoming = upcoming(&mut report, &flows);
        report.put("lowestDate", json!(lowest_on));
        report.put("staysPositive", short_on.is_none().into());
        report.put(
            "upcoming",
            upcoming
                .iter()
                .map(|it| json!({ "date": it.date, "name": it.amount.label, "amount": it.amount.value }))
                .collect(),
        );
        report.details = vec![start.clone(), last.clone()];

        let points = balances
            .iter()
            .map(|(date, figure)| Figure { label: short_day_label(*date, lang), ..figure.clone() });
        let series = Series {
            lines: vec![Line {
                name: balance(lang).into(),
                color: Color(1),
                projected: true,
                points: points.collect(),
            }],
        };
        let forecast = Forecast {
            lowest: low,
            lowest_on: *lowest_on,
            start,
            end: last,
            status,
            series: series.clone(),
            upcoming,
        };
        report.bodies = vec![Body::Forecast(Box::new(forecast)), Body::Series(series)];
        Ok(report)
    }
}

impl ForecastCashFlow {
    fn last_day(&self, today: Date) -> Result<Date> {
        let tomorrow = add_days(today, 1);
        let payday = |date| working_day_on_or_before(Period::quincena_of(date).to);
        Ok(match (self.days, self.until) {
            (Some(_), Some(_)) => return Err(Failure::at("until", "give either days or until, not both")),
            (days, None) => add_days(today, days.unwrap_or(DEFAULT_DAYS).into()),
            (None, Some(Until::MonthEnd)) => tomorrow.last_of_month(),
            (None, Some(Until::Quincena)) if payday(today) > today => payday(today),
            (None, Some(Until::Quincena)) => payday(add_days(Period::quincena_of(today).to, 1)),
        })
    }

    async fn conclude(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        view: ContextView,
        low: &Figure,
    ) -> Result<Status> {
        let lang = reader.lang;
        let goals = reader.books.goals().await?.into_iter().filter(|goal| view.includes(goal.terms.context));
        let saved: Vec<_> = goals.map(|goal| reader.money(goal.terms.name, goal.terms.saved)).collect();
        let reserved = report.add(
            "setAside",
            reader.money(set_aside(lang), saved.iter().map(amount).sum::<Money>()),
            Basis::sum(&saved),
        );
        report.size_of("missing", low);
        // A goal's money that is not in these accounts today cannot be dipped into.
        let holds_goals = report.figure("start").is_some_and(|(start, _)| amount(start) >= amount(&reserved));
        let (tone, label, verdict) = match amount(low) {
            low if low.is_negative() => (Tone::Trouble, runs_out(lang), needs_more(lang)),
            low if holds_goals && low < amount(&reserved) => (Tone::Caution, tight(lang), uses_goals(lang)),
            _ => (Tone::Good, lasts(lang), has_room(lang)),
        };
        let summary = match (self.purchase, self.until, tone) {
            (Some(_), _, Tone::Trouble) => cannot_afford(lang),
            (Some(_), _, Tone::Caution) => affords_with_goals(lang),
            (Some(_), ..) => affords(lang),
            (None, Some(_), Tone::Trouble) => falls_short(lang),
            (None, Some(_), _) => makes_it(lang),
            (None, None, Tone::Trouble) => outlook_short(lang),
            (None, None, _) => outlook(lang),
        };
        report.say("summary", summary);
        report.judge(tone, verdict);
        Ok(Status { tone, label: label.into() })
    }
}

/// Reads the history of the context's liquid accounts and cards.
async fn gather(
    reader: &Reader<'_>,
    report: &mut Report,
    known: &Known,
    holdings: &Holdings,
    ahead: Period,
) -> Result<Outlook> {
    let (books, latest) = (&reader.books, known.latest(reader));
    let months = Months::usual(reader, known).await?;
    months.note_if_partial(report);
    let covered = known.span().unwrap_or(ahead);
    let usual: Vec<_> = months.list.iter().filter_map(|month| month.intersect(covered)).collect();
    // Money leaves an account whatever context its line is in.
    let all = Selection {
        context: None,
        ..Selection::of(known.view, Period::months_ending(latest, HISTORY_MONTHS))
    }
    .without(BONUS);
    let on = |accounts, kinds: &[Kind]| Selection { accounts, kinds: kinds.into(), ..all.clone() };

    let mut cards = Vec::new();
    for held in holdings.0.iter().filter(|held| held.account.account_type == AccountType::CreditCard) {
        let (account, rates) = (held.account.clone(), books.rates().await?);
        let in_base = |amount| rates.convert(amount, account.currency, books.today).unwrap_or_default();
        let mut bill = books.card_bill(&account.id).await?;
        let mut paid_since_bill = Money::ZERO;
        if let Some(bill) = &mut bill {
            bill.payment = bill.payment.map(in_base);
            for Instalments { monthly, remaining, .. } in &mut bill.instalments {
                (*monthly, *remaining) = (in_base(*monthly), in_base(*remaining));
            }
            let since = on(vec![account.id.clone()], &[Kind::Transfer])
                .during(Period::new(add_days(bill.cut_off, 1), books.today));
            paid_since_bill = books.total(&since).await?.amount;
        }
        if bill.as_ref().is_none_or(|bill| bill.due_date.is_none()) {
            report.notice(no_due_date(reader.lang, &account.name));
        }
        let mut owed = -held.base.as_ref().map(amount).unwrap_or_default();
        if held.own.value.is_none() && bill.is_none() {
            // Leaving it at nothing would leave the month's largest payment out of the forecast.
            let (month, its) = (Period::month_of(latest), |kinds| on(vec![account.id.clone()], kinds));
            let is_paid = books.total(&its(&[Kind::Transfer]).during(month)).await?.amount.is_positive();
            let unpaid = if is_paid { month } else { month.hull(month.previous()) };
            owed = -books.total(&its(&[Kind::Expense, Kind::Refund]).during(unpaid)).await?.amount;
            report.notice(owed_estimated(reader.lang, &account.name));
        }
        cards.push(Card { owed, account, bill, paid_since_bill });
    }

    let liquid: Vec<_> = holdings
        .0
        .iter()
        .filter(|held| held.account.account_type.is_liquid() && held.base.is_some())
        .map(|held| held.account.id.clone())
        .collect();
    let spending_accounts = liquid.iter().chain(cards.iter().map(|card| &card.account.id)).cloned().collect();
    let flows = on(spending_accounts, &[Kind::Income, Kind::Expense, Kind::Refund]);
    let mut history = books.merchant_days(&flows).await?;
    let mut summed = Vec::from_iter(flows.kinds.iter().map(|&kind| on(flows.accounts.clone(), &[kind])));
    let transfers = on(liquid, &[Kind::Transfer]);
    if cards.is_empty() {
        // With no card in the books, paying one is all that is known of what is spent on it.
        let card_payments = transfers.in_category(CARD_PAYMENT.into());
        history.extend(books.merchant_days(&card_payments).await?);
        summed.push(card_payments);
    }
    let (mut moved, mut usual_totals) = (Money::ZERO, Vec::new());
    for days in &usual {
        moved += books.total(&transfers.without(CARD_PAYMENT).without(TO_CASH).during(*days)).await?.amount;
        for selection in &summed {
            for account in books.groups(&selection.during(*days), Dimension::Account).await? {
                usual_totals.push((AccountId(account.key), account.total.amount));
            }
        }
    }
    Ok(Outlook {
        today: ahead.from,
        last_day: ahead.to,
        latest,
        usual,
        usual_totals,
        history,
        sent_away: (-moved).max(Money::ZERO),
        cards,
    })
}

/// The balance at the end of each day, each with the sums that lead to it.
fn balances(
    report: &mut Report,
    ahead: Period,
    start: &Figure,
    bought: Option<&Figure>,
    flows: &[Flow],
) -> Vec<(Date, Figure)> {
    let (lang, currency) = (report.lang, report.currency);
    let on = |date: Date| {
        let mut basis = bought.into_iter().fold(Basis::from(start).method(method(lang)), Basis::minus);
        let mut held = amount(start) - bought.map(amount).unwrap_or_default();
        for &cause in Cause::ALL {
            let sum: Money = flows
                .iter()
                .filter(|flow| flow.cause == cause && flow.date <= date)
                .map(|flow| flow.amount)
                .sum();
            let part = Figure::money(cause.label(lang), sum.abs(), currency);
            held += sum;
            basis = match sum.minor() {
                0 => basis,
                1.. => basis.plus(&part),
                _ => basis.minus(&part),
            };
        }
        let figure = Figure::money(format!("{} · {}", balance(lang), day_label(date, lang)), held, currency);
        (date, report.add(format!("balance:{date}"), figure, basis))
    };
    (0..ahead.days()).map(|day| add_days(ahead.from, day)).map(on).collect()
}

fn upcoming(report: &mut Report, flows: &[Flow]) -> Vec<Expected> {
    let mut named: Vec<_> = flows.iter().filter(|flow| !flow.name.is_empty()).enumerate().collect();
    named.sort_by_key(|(_, flow)| std::cmp::Reverse(flow.amount.abs()));
    named.truncate(UPCOMING);
    named.sort_by_key(|&(place, _)| place);
    let expected = |(place, flow): (usize, &Flow)| {
        let basis = Basis::stated(format!("{}. {}", flow.cause.label(report.lang), method(report.lang)));
        report.names.push(flow.name.clone());
        Expected {
            date: flow.date,
            amount: report.add(
                format!("expected:{place}"),
                Figure::money(&flow.name, flow.amount, report.currency),
                basis,
            ),
        }
    };
    named.into_iter().map(expected).collect()
}
