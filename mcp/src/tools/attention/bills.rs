//! What is due, and what is safe to spend until the next payday.

use lienzo_analysis::{
    DataRange,
    bills::{Bill, Bills, set_aside, spending_accounts},
    forecast::Caveat,
    history::History,
};
use lienzo_ledger::query::merchants::MerchantDay;
use lienzo_shared::{
    Date, Decimal, Money, Period,
    domain::{
        bills::BillKind,
        books::{CategoryId, ContextView},
        calendar::{self, add_days, short_day_label},
        untrusted::fold,
    },
    limits, messages,
    query::listed,
    screen::cards::{self, Body, DueBill, EmptyReason, Shape},
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    arguments::{Day, PeriodName},
    failure::{Failure, Result},
    filter::{category_named, introduce, no_data},
    measures::{amount, balances::BalanceFigures, bills::record, forecast::note},
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Pagos por venir", "Bills ahead";
    to_pay: "Por pagar", "To pay";
    bills: "Pagos", "Bills";
    due_before_pay: "Por pagar antes de tu ingreso", "To pay before payday";
    the_rest(count): "Otros {count} pagos", "{count} other bills";
    at_hand: "En cheques y efectivo", "In checking and cash";
    since_known: "Estimado desde tu último estado de cuenta", "Estimated since your last statement";
    since_method: "Lo que se espera que haya entrado y salido desde entonces, con el ingreso que toca hoy.",
        "What is expected to have come and gone since then, with any pay that is due today.";
    for_goals: "Apartado para metas", "Set aside for goals";
    goals_method: "Lo ahorrado para tus metas que no cabe en tus cuentas de ahorro e inversión.",
        "What is saved for your goals beyond what your savings and investment accounts hold.";
    safe: "Puedes gastar", "Safe to spend";
    safe_a_day: "Por día", "A day";
    days_left: "Días", "Days";
    on_card(card): "con cargo a {card}", "charged to {card}";
    estimated: "estimado", "estimated";
    before_payday: "antes de tu próximo ingreso, el {payday},", "before your next payday, on {payday},";
    to_month_end: "de aquí al {until}", "from now to {until},";
    nothing_due: "{span} no vence ningún pago{whose}.", "{span} no bill is due{whose}.";
    one_due: "{span} vence un pago{whose}, de {total}.", "{span} one bill is due{whose}, of {total}.";
    some_due: "{span} vencen {count} pagos{whose}, que suman {total}.", "{span} {count} bills are due{whose}, adding up to {total}.";
    can_spend: "Hasta el {safeUntil} puedes gastar {safeToSpend}, unos {perDay} al día.", "Through {safeUntil} you can spend {safeToSpend}, about {perDay} a day.";
    falls_short: "Para cubrir lo que vence hasta el {safeUntil} te faltan {missing}.", "To cover what is due through {safeUntil} you are {missing} short.";
    no_balance: "Para saber cuánto puedes gastar hace falta el saldo de tus cuentas.", "Knowing what is safe to spend takes the balances of your accounts.";
    unseen_pay: "Ingreso que aún no aparece", "Pay that does not show yet";
    if_paid: "Eso si ya te llegaron {unseenPay} que aún no aparecen en tus movimientos.", "That is if {unseenPay} of pay has arrived, which your transactions do not show yet.";
    no_payday: "No encontré un ingreso fijo, así que se cuenta hasta fin de mes.", "I found no regular pay, so this runs to the month's end.";
    from_today: "Solo se cuenta lo que aún está por pagarse.", "Only what is still to be paid is counted.";
    up_to(days): "Los pagos se prevén hasta {days} días adelante.", "Bills are foreseen up to {days} days ahead.";
    first_only(shown): "Se muestran los primeros {shown}. El total los incluye todos.", "The first {shown} are shown. The total includes them all.";
    next_is: "El próximo pago es {name}: {amount}, el {day}.", "The next bill is {name}: {amount}, on {day}.";
    next_is_about: "El próximo pago es {name}: unos {amount}, hacia el {day}.", "The next bill is {name}: about {amount}, around {day}.";
    none_ahead: "No espero ningún pago así. Puedes agregarlo en Pagos.", "I expect no such bill. You can add it under Bills.";
    is_past: "{when} ya no queda nada por vencer. Pregunta cuánto gastaste entonces.", "{when} nothing is left to fall due. Ask what you spent then.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetBills {
    context: Option<ContextView>,
    /// Default: until the next payday.
    period: Option<PeriodName>,
    from: Option<Day>,
    to: Option<Day>,
    /// Only those of these categories, or of these whole names.
    category: Option<String>,
    #[schemars(length(max = limits::FILTER_MERCHANTS))]
    merchants: Option<Vec<String>>,
    /// The card leads with safeToSpend.
    lead_with_safe: Option<bool>,
}

impl Reading for GetBills {
    const SPEC: &'static Spec = &Spec {
        name: "get_bills",
        description: "Bills, cards and loans coming due, and what is safe to spend until payday.",
        figures: &["total", "safeToSpend"],
        counts: &["count"],
        words: &["verdict", "next", "period", "context"],
        extras: &[("bills", "array"), ("onCards", "array"), ("nextPayday", "string")],
        shapes: &[Shape::Bills],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today, view) = (reader.lang, reader.books.today, reader.view(self.context));
        let horizon = Period::new(today, add_days(today, limits::FORECAST_DAYS.into()));
        let (categories, names) = self.subject(reader).await?;
        let is_narrowed = !categories.is_empty() || !names.is_empty();
        let asked = self.asked(today)?.or(is_narrowed.then_some(horizon));
        let (mut report, range) =
            (reader.report_on(view, title(lang)), DataRange::of(&reader.books, view).await?);
        introduce(reader, view, &mut report);
        report.put("bills", Extra::Aggregate(json!([])));
        let ahead = asked.map(|days| days.intersect(horizon));
        if let Some(asked) = asked.filter(|_| ahead == Some(None)) {
            report.set_period(asked);
            let why =
                if asked.to < today { is_past(lang).into() } else { up_to(lang, limits::FORECAST_DAYS) };
            return Ok(report.emptied(EmptyReason::NoData, &why));
        }
        let balances = BalanceFigures::of(reader, &mut report, view).await?;
        let history = History::read(&reader.books, &range, &balances.holdings).await?;
        let found = Bills::read(&history, ahead.flatten().map_or(today, |days| days.to)).await?;
        if range.days.is_none() && found.all.is_empty() {
            return Ok(no_data(reader, &range, report));
        }
        let days = ahead.flatten().unwrap_or(found.until_payday);
        report.set_period(days);
        for (applies, notice) in [
            (asked.is_some_and(|it| it.from < today), from_today(lang).into()),
            (asked.is_some_and(|it| it.to > horizon.to), up_to(lang, limits::FORECAST_DAYS)),
            (found.payday.is_none(), no_payday(lang).to_owned()),
        ] {
            applies.then(|| report.notice(notice));
        }
        let matters = |it: &&Caveat| {
            !matches!(it, Caveat::IrregularIncome | Caveat::PartialMonths | Caveat::ShortHistory)
        };
        found.outlook.caveats.iter().filter(matters).for_each(|caveat| note(&mut report, caveat));

        let is_it = |bill: &&Bill| {
            let is_of = |day: &MerchantDay| {
                categories.contains(&day.category) || names.contains(&fold(&day.merchant))
            };
            let is_a_loan = bill.origin.kind == BillKind::Loan
                && categories.iter().any(|id| id.as_str() == "loan_payment");
            let is_a_tax =
                bill.origin.kind == BillKind::Tax && categories.iter().any(|id| id.as_str() == "taxes");
            !is_narrowed
                || is_a_loan
                || is_a_tax
                || bill.origin.charges.iter().any(is_of)
                || names.contains(&fold(&bill.origin.name))
        };
        let chosen: Vec<_> = found.during(days).filter(is_it).collect();
        let (total, count, bills) = list(&mut report, &chosen);
        let next = found
            .all
            .iter()
            .filter(is_it)
            .find(|bill| bill.date >= days.from && (is_narrowed || bill.card.is_none()));
        report
            .of_single_rows
            .extend(next.filter(|bill| bill.origin.kind == BillKind::Invoice).map(|_| "next"));
        let said = next.map(|bill| {
            let fields = [
                ("name", bill.origin.name.as_str().into()),
                ("amount", record(&mut report, "nextBill", bill).into()),
                ("day", short_day_label(bill.date, lang).into()),
            ];
            Text::of(if bill.origin.is_estimate { next_is_about(lang) } else { next_is(lang) }, fields)
        });
        report.word("next", said.unwrap_or(none_ahead(lang).into()));
        report.add("count", Figure::number(self::bills(lang), Decimal::from(count)), Basis::from(&total));
        for (key, date) in [
            ("payday", found.payday.unwrap_or(days.to)),
            ("until", days.to),
            ("safeUntil", found.until_payday.to),
        ] {
            report.word(key, short_day_label(date, lang));
            report.names.extend(calendar::spellings(date, lang));
        }
        let span = match (asked, found.payday) {
            (Some(_), _) => "{when}",
            (None, Some(_)) => before_payday(lang),
            (None, None) => to_month_end(lang),
        };
        report.word("span", report.sentence(span));
        report.say("summary", [nothing_due(lang), one_due(lang), some_due(lang)][count.min(2)]);
        if let Some(payday) = found.payday {
            report.put("nextPayday", Extra::Aggregate(json!(payday)));
        }
        let due = (days == found.until_payday && !is_narrowed).then_some(&total);
        let mut details = safe_to_spend(reader, &mut report, (&history, &balances), &found, due).await?;
        let mut lead = total;
        if let Some(safe) = details.first_mut().filter(|_| self.lead_with_safe == Some(true)) {
            std::mem::swap(safe, &mut lead);
        }
        report.bodies = vec![Body::Bills(Box::new(cards::Bills {
            days,
            today,
            payday: found.payday,
            lead,
            details,
            bills,
        }))];
        Ok(report)
    }
}

impl GetBills {
    async fn subject(&self, reader: &Reader<'_>) -> Result<(Vec<CategoryId>, Vec<String>)> {
        let known = reader.books.categories().await?;
        let categories = listed(&self.category).map(|name| category_named(&known, "category", name).cloned());
        Ok((
            categories.collect::<Result<_>>()?,
            self.merchants.iter().flatten().map(|name| fold(name)).collect(),
        ))
    }

    fn asked(&self, today: Date) -> Result<Option<Period>> {
        Ok(match (&self.period, self.from.as_ref().map(|day| day.0), self.to.as_ref().map(|day| day.0)) {
            (Some(name), None, None) => Some(name.resolve(today)),
            (Some(_), ..) => return Err(Failure::at("period", "give either period, or from and to")),
            (None, None, None) => None,
            (None, Some(from), Some(to)) if from > to => return Err(Failure::at("from", "is later than to")),
            (None, Some(from), to) => Some(Period::new(from, to.unwrap_or(from.max(today).last_of_month()))),
            (None, None, Some(to)) => Some(Period::new(today.min(to), to)),
        })
    }
}

fn owed<'a>(bills: impl Iterator<Item = &'a Bill>) -> (Money, usize) {
    bills
        .filter(|bill| bill.card.is_none())
        .fold((Money::ZERO, 0), |(sum, count), bill| (sum + bill.amount, count + 1))
}

/// The total, how many bills are in it, and those that are shown.
fn list(report: &mut Report, bills: &[&Bill]) -> (Figure, usize, Vec<DueBill>) {
    let (lang, most) = (report.lang, limits::PAGE_ROWS as usize);
    let (mut shown, mut parts, mut listed) =
        (Vec::new(), Vec::new(), [Vec::<(Value, bool)>::new(), Vec::new()]);
    for (place, bill) in bills.iter().take(most).enumerate() {
        let (origin, figure) = (&bill.origin, record(report, &format!("bill:{place}"), bill));
        let what = match origin.cadence {
            Some(cadence) if matches!(origin.kind, BillKind::Recurring | BillKind::Own) => {
                cadence.label(lang)
            }
            _ => origin.kind.label(lang),
        };
        let more = [
            bill.card.as_ref().map(|card| on_card(lang, card)),
            origin.is_estimate.then(|| estimated(lang).into()),
        ];
        let detail =
            [what.to_owned()].into_iter().chain(more.into_iter().flatten()).collect::<Vec<_>>().join(" · ");
        let mut entry = json!({ "name": origin.name, "kind": origin.kind, "dueDate": bill.date, "amount": bill.amount, "isEstimate": origin.is_estimate });
        match &bill.card {
            Some(card) => entry["card"] = json!(card),
            None => parts.push(figure.clone()),
        }
        listed[usize::from(bill.card.is_some())].push((entry, origin.kind == BillKind::Invoice));
        report.names.push(origin.name.clone());
        shown.push(DueBill { date: bill.date, amount: figure, detail, is_on_card: bill.card.is_some() });
    }
    if bills.len() > most {
        let (rest, count) = owed(bills[most..].iter().copied());
        parts.push(Figure::money(the_rest(lang, count), rest, report.currency));
        report.notice(first_only(lang, most));
    }
    let [paid, on_cards] = listed;
    report.put("bills", Extra::Groups(paid));
    report.put("onCards", Extra::Groups(on_cards));
    let (total, count) = owed(bills.iter().copied());
    (
        report.add("total", Figure::money(to_pay(lang), total, report.currency), Basis::sum(&parts)),
        count,
        shown,
    )
}

/// What is safe to spend, and its share for each day. `due` is the total until payday, if it is recorded already.
async fn safe_to_spend(
    reader: &Reader<'_>,
    report: &mut Report,
    (history, balances): (&History<'_>, &BalanceFigures),
    found: &Bills,
    due: Option<&Figure>,
) -> Result<Vec<Figure>> {
    let (lang, today, everyday) = (reader.lang, reader.books.today, spending_accounts(history));
    let money = balances.total(report, "atHand", at_hand(lang), everyday);
    if money.value.is_none() || balances.holdings.liquid().is_none() {
        report.judge(Tone::Neutral, no_balance(lang));
        return Ok(Vec::new());
    }
    let due = due
        .cloned()
        .unwrap_or_else(|| reader.money(due_before_pay(lang), owed(found.during(found.until_payday)).0));
    let (since, goals) = (found.since_known(today), set_aside(history).await?);
    let mut basis = Basis::from(&money).minus(&due);
    if since != Money::ZERO {
        basis = basis.plus(&report.add(
            "sinceKnown",
            reader.money(since_known(lang), since),
            Basis::stated(since_method(lang)),
        ));
    }
    if goals.is_positive() {
        basis = basis.minus(&report.add(
            "forGoals",
            reader.money(for_goals(lang), goals),
            Basis::stated(goals_method(lang)),
        ));
    }
    let left = report.add(
        "safeToSpend",
        reader.money(safe(lang), amount(&money) - amount(&due) + since - goals),
        basis,
    );
    if amount(&left).is_negative() {
        report.size_of("missing", &left);
        report.judge(Tone::Trouble, falls_short(lang));
        return Ok(vec![left]);
    }
    let days = found.until_payday.days();
    let basis = Basis::from(&left).over(&Figure::number(days_left(lang), Decimal::from(days)));
    let daily = report.add("perDay", reader.money(safe_a_day(lang), amount(&left).over(days)), basis);
    match found.unseen_pay(today) {
        Money::ZERO => report.judge(Tone::Good, can_spend(lang)),
        pay => {
            report.add("unseenPay", reader.money(unseen_pay(lang), pay), Basis::stated(since_method(lang)));
            report.judge(Tone::Caution, &format!("{} {}", can_spend(lang), if_paid(lang)));
        }
    }
    Ok(vec![left, daily])
}
