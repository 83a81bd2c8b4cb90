//! Who owes the business, and whom it owes.

use lienzo_analysis::invoices::{AGES, Debtor, Lister, Open, debtors, party_matches};
use lienzo_shared::{
    Currency, Date, Decimal, Money,
    domain::{
        calendar::{days_between, short_day_label},
        invoices::Side,
        untrusted::printable,
    },
    limits, messages,
    screen::cards::{self, Aging, Body, EmptyReason, InvoiceLine, Invoices, Shape, Status},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::Result,
    measures::{
        amount,
        invoices::{label, no_invoices, pesos, report},
    },
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    receivable: "Por cobrar", "Receivable";
    payable: "Por pagar a proveedores", "Payable to suppliers";
    unpaid: "Facturas con saldo", "Unpaid invoices";
    overdue: "Vencido", "Overdue";
    in_bank: "Ya en el banco, sin complemento", "In the bank, with no complement";
    invoiced: "Total de la factura", "The invoice's total";
    paid_on(day): "Pago del {day}", "Payment of {day}";
    credited: "Notas de crédito", "Credit notes";
    rate: "Tipo de cambio", "Exchange rate";
    up_to(days): "Hasta {days} días", "Up to {days} days";
    between(from, to): "{from} a {to} días", "{from} to {to} days";
    over(days): "Más de {days} días", "Over {days} days";
    one_since(day): "1 factura, del {day}", "1 invoice, of {day}";
    several_since(count, day): "{count} facturas, desde el {day}", "{count} invoices, since {day}";
    pays_in(days): "suele pagar a los {days} días", "usually pays in {days} days";
    is_paid_in(days): "sueles pagarle a los {days} días", "you usually pay in {days} days";
    days_late(days): "Días de atraso: {days}", "Days overdue: {days}";
    owed_nothing: "Nadie te debe facturas a crédito{about}.", "Nobody owes you for invoices on credit{about}.";
    owes_nothing: "No debes facturas a crédito{about}.", "You owe nothing on invoices on credit{about}.";
    is_owed: "Te deben {total}{about} (facturas: {count}).", "You are owed {total}{about} (invoices: {count}).";
    owes: "Debes {total} a proveedores{about} (facturas: {count}).", "You owe suppliers {total}{about} (invoices: {count}).";
    of_it_late: "De eso, {overdue} ya está vencido.", "Of that, {overdue} is overdue.";
    of_it_moved: "{inBank} ya se ve en el banco, y solo falta su complemento.", "{inBank} already shows in the bank, and lacks only its complement.";
    the_most: "El saldo más alto es el de {top}: {topBalance}.", "The largest balance is {top}'s: {topBalance}.";
    nobody_named: "No hay facturas a crédito{about}.", "There are no invoices on credit{about}.";
    no_habit: "Aún no hay facturas a crédito ya pagadas que digan cuánto tardan.", "No invoice on credit has been paid yet to show how long it takes.";
    first_only(shown): "Se muestran los {shown} saldos más altos. El total los incluye todos.", "The {shown} largest balances are shown. The total includes them all.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Whom {
    #[schemars(length(max = limits::NAME_CHARS))]
    party: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetReceivables {
    #[serde(flatten)]
    whom: Whom,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetPayables {
    #[serde(flatten)]
    whom: Whom,
}

const OWED: Spec = Spec {
    figures: &["total", "overdue"],
    words: &["verdict", "habit"],
    extras: &[("parties", "array"), ("ages", "array")],
    shapes: &[Shape::Aging, Shape::Invoices],
    ..Spec::BASE
};

impl Reading for GetReceivables {
    const SPEC: &'static Spec = &Spec {
        name: "get_receivables",
        description: "What clients owe on invoices, and their days to pay.",
        ..OWED
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        read(reader, Side::Issued, self.whom).await
    }
}

impl Reading for GetPayables {
    const SPEC: &'static Spec =
        &Spec { name: "get_payables", description: "What is owed to suppliers.", ..OWED };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        read(reader, Side::Received, self.whom).await
    }
}

async fn read(reader: &Reader<'_>, side: Side, Whom { party }: Whom) -> Result<Report> {
    let (lang, today, register, is_in) =
        (reader.lang, reader.books.today, reader.books.register().await?, side == Side::Issued);
    let title = if is_in { receivable(lang) } else { payable(lang) };
    let (mut report, party) =
        (report(reader, title), party.map(|it| printable(&it)).filter(|it| !it.is_empty()));
    let mut all = debtors(&register, side);
    all.retain(|it| party.as_ref().is_none_or(|text| party_matches(it.entry, text)));
    report.word("about", party.iter().map(|text| format!(" ({text})")).collect::<String>());
    report.scope.labels.extend(party.clone());
    habits(&mut report, &all, is_in);
    let is_unknown = party.is_some() && all.is_empty();
    all.retain(|it| !it.open.is_empty());
    let each: Vec<Vec<_>> = all
        .iter()
        .map(|it| it.open.iter().map(|open| (open, balance(&mut report, open))).collect())
        .collect();
    let parties: Vec<_> = (all.iter().zip(&each).enumerate())
        .map(|(place, (debtor, its))| row(&mut report, place, debtor, its, today))
        .collect();
    let total = report.add_up("total", title, &Vec::from_iter(parties.iter().map(|it| it.amount.clone())));
    let mut open: Vec<_> = each.into_iter().flatten().collect();
    let mut part = |key: &'static str, name: &str, of: &dyn Fn(&Open<'_>) -> Money| {
        let parts = open.iter().filter(|(it, _)| of(it).is_positive());
        let parts: Vec<_> = parts
            .map(
                |(it, figure)| {
                    if of(it) == it.balance { figure.clone() } else { pesos(&figure.label, of(it)) }
                },
            )
            .collect();
        report.of_single_rows.extend((parts.len() == 1).then_some(key));
        report.add_up(key, name, &parts)
    };
    let late =
        part("overdue", overdue(lang), &|it| if it.is_overdue(today) { it.awaited() } else { Money::ZERO });
    let moved = part("inBank", in_bank(lang), &|it| it.in_bank);
    match () {
        () if register.taxpayer.is_none() => return Ok(no_invoices(report)),
        () if is_unknown => return Ok(report.emptied(EmptyReason::NoMatch, nobody_named(lang))),
        () => {}
    }
    let ages = ages(&mut report, &open, today);
    let listed = all.iter().take(limits::PAGE_ROWS as usize).map(|it| {
        let late: Money = it.open.iter().filter(|open| open.is_overdue(today)).map(Open::awaited).sum();
        let gives_one_away = it.open.len() == 1 || it.open.iter().filter(|open| open.is_overdue(today)).count() == 1;
        (json!({ "name": it.name, "total": it.balance(), "overdue": late, "count": it.open.len(), "usualDaysToPay": it.usual_days }), gives_one_away)
    });
    report.put("parties", Extra::Groups(listed.collect()));
    report.note_unchecked(&register, open.iter().map(|(it, _)| it.entry));
    report.add("count", Figure::number(unpaid(lang), Decimal::from(open.len())), Basis::from(&total));
    say(&mut report, &all, &parties, is_in, [&late, &moved]);
    open.sort_by_key(|(it, _)| it.entry.invoice.date);
    let lister = Lister::new(&register, today);
    let line = |(it, figure): &(&Open<'_>, Figure)| InvoiceLine {
        amount: Figure { label: it.entry.party_name(), ..figure.clone() },
        ..lister.line(it.entry, lang)
    };
    let (invoices, most) =
        (open.iter().take(limits::PAGE_ROWS as usize).map(line).collect(), limits::LIST_ROWS as usize);
    if parties.len() > most {
        report.notice(first_only(lang, most));
    }
    report.details = [late, moved].into_iter().filter(|it| amount(it).is_positive()).collect();
    report.titles.push((Shape::Invoices, unpaid(lang).into()));
    report.bodies = vec![
        Body::Aging(Box::new(Aging {
            total: total.clone(),
            details: report.details.clone(),
            ages,
            parties: parties.into_iter().take(most).collect(),
        })),
        Body::Invoices(Box::new(Invoices { lead: total, details: Vec::new(), invoices })),
    ];
    Ok(report)
}

fn balance(report: &mut Report, open: &Open<'_>) -> Figure {
    let (lang, entry, invoice) = (report.lang, open.entry, &open.entry.invoice);
    let own = |label: String, amount| Figure::money(label, Money::round(amount), invoice.currency);
    let start = report.printed_on(entry).given(&own(invoiced(lang).into(), invoice.total));
    let mut basis = entry
        .instalments
        .iter()
        .fold(start, |basis, it| basis.minus(&own(paid_on(lang, short_day_label(it.date, lang)), it.amount)));
    if !entry.credited.is_zero() {
        basis = basis.minus(&own(credited(lang).into(), entry.credited));
    }
    if invoice.currency != Currency::MXN {
        basis = basis.times(&Figure::number(rate(lang), invoice.rate));
    }
    report.add(invoice.uuid.as_str(), pesos(label(entry, invoice.date, report), open.balance), basis)
}

fn row(
    report: &mut Report,
    place: usize,
    debtor: &Debtor<'_>,
    its: &[(&Open<'_>, Figure)],
    today: Date,
) -> cards::Debtor {
    let (lang, oldest) = (report.lang, its.first().map_or(today, |(it, _)| it.entry.invoice.date));
    let day = lienzo_shared::domain::calendar::day_label(oldest, lang);
    let since = if its.len() == 1 { one_since(lang, day) } else { several_since(lang, its.len(), day) };
    let habit = debtor.usual_days.map(|days| {
        if debtor.entry.side == Side::Issued { pays_in(lang, days) } else { is_paid_in(lang, days) }
    });
    let late =
        debtor.open.iter().filter(|it| it.is_overdue(today)).map(|it| days_between(it.due, today)).max();
    report.names.push(debtor.name.clone());
    cards::Debtor {
        amount: report.add_up(
            &format!("party:{place}"),
            &debtor.name,
            &Vec::from_iter(its.iter().map(|it| it.1.clone())),
        ),
        detail: [since].into_iter().chain(habit).collect::<Vec<_>>().join(" · "),
        status: late.map(|days| Status { tone: Tone::Trouble, label: days_late(lang, days) }),
    }
}

fn ages(report: &mut Report, open: &[(&Open<'_>, Figure)], today: Date) -> Vec<Figure> {
    let (lang, mut listed) = (report.lang, Vec::new());
    let age = |(place, days): (usize, &std::ops::RangeInclusive<i64>)| {
        let name = match (*days.start(), *days.end()) {
            (i64::MIN, last) => up_to(lang, last),
            (first, i64::MAX) => over(lang, first - 1),
            (first, last) => between(lang, first, last),
        };
        let its = open.iter().filter(|(it, _)| days.contains(&days_between(it.entry.invoice.date, today)));
        let its: Vec<_> = its.map(|it| it.1.clone()).collect();
        let sum = report.add_up(&format!("age:{place}"), &name, &its);
        listed.push((json!({ "age": name, "total": amount(&sum), "count": its.len() }), its.len() == 1));
        sum
    };
    let ages = AGES.iter().enumerate().map(age).collect();
    report.put("ages", Extra::Groups(listed));
    ages
}

/// The slowest first.
fn habits(report: &mut Report, all: &[Debtor<'_>], is_in: bool) {
    let lang = report.lang;
    let mut known: Vec<_> = all.iter().filter_map(|it| Some((it.usual_days?, &it.name))).collect();
    known.sort_by_key(|&(days, _)| std::cmp::Reverse(days));
    let said = known.iter().take(5).map(|(days, name)| {
        format!("{name}: {}.", if is_in { pays_in(lang, days) } else { is_paid_in(lang, days) })
    });
    report.word(
        "habit",
        Some(said.collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty()).unwrap_or(no_habit(lang).into()),
    );
}

fn say(
    report: &mut Report,
    all: &[Debtor<'_>],
    parties: &[cards::Debtor],
    is_in: bool,
    [late, moved]: [&Figure; 2],
) {
    let lang = report.lang;
    let (Some(top), Some(first)) = (all.first(), parties.first()) else {
        return ["summary", "verdict"]
            .into_iter()
            .for_each(|key| report.say(key, if is_in { owed_nothing(lang) } else { owes_nothing(lang) }));
    };
    let whole = if is_in { is_owed(lang) } else { owes(lang) };
    let more = [(late, of_it_late(lang)), (moved, of_it_moved(lang))]
        .into_iter()
        .filter(|(figure, _)| amount(figure).is_positive());
    report.say("summary", &[whole].into_iter().chain(more.map(|it| it.1)).collect::<Vec<_>>().join(" "));
    if all.len() == 1 && top.open.len() == 1 {
        report.of_single_rows.extend(["total", "summary"]);
    } else if !report.of_single_rows.is_empty() {
        report.summary_without_rows = Some(report.sentence(whole));
    }
    report.name("top", &top.name);
    report.alias("topBalance", &first.amount);
    report.judge(if amount(late).is_positive() { Tone::Caution } else { Tone::Neutral }, the_most(lang));
    report.of_single_rows.extend((top.open.len() == 1).then_some("verdict"));
}
