//! What the briefing found, as sentences whose figures open into their rows.

use lienzo_analysis::{
    briefing::{Finding, What},
    taxes::Line,
};
use lienzo_ledger::{
    alerts::ItemId,
    query::{charges::Charge, selection::Selection},
};
use lienzo_shared::{
    Date, Decimal, Money, Period,
    domain::{
        books::Context,
        calendar::{day_label, month_label, month_name, short_day_label},
        categories::Categories,
        invoices::Side,
        untrusted::mask_account_numbers,
    },
    messages,
    screen::cards::{Destination, ItemKind},
    text::{Text, figure::Figure},
};

use super::{bills, budgets, charges::usual_charge, forecast::record_day, invoices::pesos};
use crate::{
    report::{Basis, Lines, Report, Sign},
    source::Reader,
};

messages! {
    twice: "{name} hizo {times} cargos de {each} en {account}, el {days}: {total} en total. Si fue una sola compra, pide la aclaración a tu banco.",
        "{name} made {times} charges of {each} to {account}, on {days}: {total} in all. If it was one purchase, ask your bank to look into it.";
    above_its_own: "{name} cobró {amount} el {day}. Lo más que había cobrado en un año era {largest}.",
        "{name} charged {amount} on {day}. The most that it had charged in a year was {largest}.";
    above_all: "{name} cobró {amount} el {day}. Tu mayor compra en un año había sido de {largest}.",
        "{name} charged {amount} on {day}. Your largest purchase in a year had been {largest}.";
    charged_fees: "El {day} pagaste {amount} de comisiones o intereses en {account}, y no sueles pagarlos.",
        "On {day} you paid {amount} in fees or interest on {account}, which you do not usually pay.";
    went_up: "{name} subió de {old} a {new} el {day}: {yearly} más al año.", "{name} went up from {old} to {new} on {day}: {yearly} more a year.";
    began: "{name} te cobra {amount} desde el {day}, y van {times} cargos. Serían {yearly} al año.",
        "{name} has charged {amount} since {day}, {times} times so far. That would be {yearly} a year.";
    did_not_come: "{name} suele depositarte {amount}, y el depósito del {day} no aparece en {account}.",
        "{name} usually pays you {amount}, and the deposit of {day} is not in {account}.";
    falls_due: "El {day} toca pagar {amount} de {name}.", "{amount} is due on {day} for {name}.";
    falls_due_roughly: "Hacia el {day} toca pagar unos {amount} de {name}.", "About {amount} is due around {day} for {name}.";
    runs_out: "Con los pagos que vienen y tu gasto habitual, tus {start} se acabarían el {day}, y el saldo bajaría a {lowest} el {lowestOn}.",
        "With the payments ahead and your usual spending, your {start} would run out on {day}, and the balance would fall to {lowest} on {lowestOn}.";
    overdrawn: "Tu último saldo conocido es negativo: {start}.", "Your last known balance is negative: {start}.";
    runs_out_unpaid: "Si no te entra ningún pago, tus {start} se acabarían el {day}, y el saldo bajaría a {lowest} el {lowestOn}.",
        "Unless a payment comes in, your {start} would run out on {day}, and the balance would fall to {lowest} on {lowestOn}.";
    overspent: "En {month} llevas {spent} en {name}, de un presupuesto de {limit}: {excess} de más.",
        "In {month} you have spent {spent} on {name}, of a budget of {limit}: {excess} too much.";
    has_a_gap: "{name} no tiene movimientos importados {days}, así que tus cifras de esos días están incompletas.",
        "{name} has no transactions imported {days}, so your figures for those days are incomplete.";
    owes_you: "{name} te debe {amount} de facturas vencidas, la más antigua desde el {day}.", "{name} owes you {amount} on overdue invoices, the oldest since {day}.";
    you_owe: "Debes {amount} a {name} de facturas vencidas, la más antigua desde el {day}. Si ya pagaste, pídele el complemento.",
        "You owe {name} {amount} on overdue invoices, the oldest since {day}. If you have paid, ask for the complement.";
    declare: "El {day} vence la declaración de {month}. Estimo {amount} por pagar.", "The return for {month} is due on {day}. I estimate {amount} to pay.";
    lacks_invoices: " Parece que faltan facturas o complementos de ese mes.", " Some of that month's invoices or complements seem to be missing.";
    only_iva: " Solo incluye el IVA.", " That is the IVA alone.";
    see_invoices: "Ver las facturas", "See the invoices";
    see_estimate: "Ver el cálculo", "See the estimate";
    ask_taxes(month): "¿Cuánto debo de impuestos de {month}?", "How much tax do I owe for {month}?";
    available: "Dinero disponible", "Available money";
    of_accounts: "La suma de tus cuentas de cheques, ahorro y efectivo.", "The sum of your checking, savings and cash accounts.";
    rise: "Aumento", "Rise";
    excess: "Excedente", "Excess";
    a_year: "Al año", "A year";
    per_year: "Veces al año", "Times a year";
    review: "Revisarlo", "Review it";
    see_bills: "Ver mis pagos", "See my bills";
    see_forecast: "Ver el pronóstico", "See the forecast";
    ask_forecast: "Muéstrame el pronóstico de mi saldo personal", "Show me the forecast of my personal balance";
    ask_business_forecast: "Muéstrame el pronóstico del saldo del negocio", "Show me the forecast of my business balance";
    adjust_budget: "Ajustar el presupuesto", "Adjust the budget";
    import: "Importar", "Import";
}

/// An item of the briefing, in words.
pub(crate) struct Told {
    pub id: ItemId,
    pub kind: ItemKind,
    /// The payee, account or category.
    pub about: String,
    pub text: Text,
    pub action: (String, Destination),
    pub lines: Option<Lines>,
    pub is_of_one_row: bool,
    /// Among items of one kind, the soonest come first, and then the largest.
    pub due: Option<Date>,
    pub size: Money,
}

fn lines_of(charges: &[Charge]) -> Lines {
    let days = charges.iter().map(|it| Period::day(it.date)).reduce(Period::hull).unwrap_or(Period::ALL_TIME);
    let (transactions, categories) = charges.iter().map(|it| (it.id.clone(), it.category.clone())).unzip();
    Lines {
        selection: Selection { transactions, categories, ..Selection::everything(days) },
        sign: Sign::Spent,
    }
}

fn charged(report: &mut Report, key: String, charges: &[Charge]) -> Figure {
    let label = charges.first().map_or("", |it| it.merchant.as_str());
    let figure = Figure::money(label, -charges.iter().map(|it| it.amount).sum::<Money>(), report.currency);
    report.add(key, figure, Basis::lines(lines_of(charges)))
}

pub(crate) fn tell(
    reader: &Reader<'_>,
    report: &mut Report,
    categories: &Categories,
    finding: Finding,
) -> Told {
    let (lang, Finding { id, kind, context, size, what }) = (reader.lang, finding);
    // A reference has one dot, after its source.
    let key = |name: &str| format!("{}:{name}", id.to_string().replace('.', ":"));
    let day = |date: Date| Text::from(short_day_label(date, lang));
    let account = |id: &lienzo_shared::domain::books::AccountId| {
        reader.account(id.as_str()).map(|it| it.name.clone()).unwrap_or_default()
    };
    let page = |words: &str, path: &str| (words.to_owned(), Destination::Page(path.into()));
    let yearly = |report: &mut Report, each: &Figure, times: u8| {
        let basis = Basis::from(each).times(&Figure::number(per_year(lang), Decimal::from(times)));
        report.add(key("yearly"), reader.money(a_year(lang), super::amount(each).times(times)), basis)
    };
    let charges = what.charges();
    let mut lines = (!charges.is_empty()).then(|| lines_of(charges));
    let (mut about, mut action, mut due) = (String::new(), page(see_bills(lang), "/bills"), None);
    if let Some((first, last)) = charges.first().zip(charges.last()) {
        about.clone_from(&first.merchant);
        let category = if kind == ItemKind::Fee {
            format!("category={}", first.category)
        } else {
            format!("text={}", -last.amount)
        };
        if !matches!(kind, ItemKind::PriceRise | ItemKind::NewRecurring) {
            action = page(
                review(lang),
                &format!(
                    "/transactions?account={}&from={}&to={}&{category}",
                    first.account, first.date, last.date
                ),
            );
        }
    }
    let name = Text::from(about.as_str());
    let text = match &what {
        What::Duplicate(all) => {
            let mut days: Vec<_> = all.iter().map(|it| short_day_label(it.date, lang)).collect();
            days.dedup();
            let (each, total) = (charged(report, key("each"), &all[..1]), charged(report, key("all"), all));
            let (times, account) = (all.len().to_string().into(), account(&all[0].account).into());
            Text::of(
                twice(lang),
                [
                    ("name", name),
                    ("each", each.into()),
                    ("times", times),
                    ("account", account),
                    ("days", lang.list(&days).into()),
                    ("total", total.into()),
                ],
            )
        }
        What::Unusual { charge, largest } => {
            let template = if largest.merchant_key == charge.merchant_key {
                above_its_own(lang)
            } else {
                above_all(lang)
            };
            let (amount, largest) = (
                charged(report, key("amount"), charges),
                charged(report, key("largest"), std::slice::from_ref(largest)),
            );
            Text::of(
                template,
                [
                    ("name", name),
                    ("amount", amount.into()),
                    ("day", day(charge.date)),
                    ("largest", largest.into()),
                ],
            )
        }
        What::Fee(fees) => {
            about = account(&fees[0].account);
            let amount = charged(report, key("amount"), fees).into();
            Text::of(
                charged_fees(lang),
                [("day", day(fees[0].date)), ("amount", amount), ("account", about.as_str().into())],
            )
        }
        What::PriceRise { old, new, cadence } => {
            let (before, now) = (
                charged(report, key("old"), std::slice::from_ref(old)),
                charged(report, key("new"), charges),
            );
            let more = report.difference(&key("rise"), rise(lang), &now, &before);
            let yearly = yearly(report, &more, cadence.per_year()).into();
            Text::of(
                went_up(lang),
                [
                    ("name", name),
                    ("old", before.into()),
                    ("new", now.into()),
                    ("day", day(new.date)),
                    ("yearly", yearly),
                ],
            )
        }
        What::NewRecurring { charges, cadence } => {
            let amount = charged(report, key("amount"), &charges[charges.len() - 1..]);
            let (yearly, times) =
                (yearly(report, &amount, cadence.per_year()).into(), charges.len().to_string().into());
            Text::of(
                began(lang),
                [
                    ("name", name),
                    ("amount", amount.into()),
                    ("day", day(charges[0].date)),
                    ("times", times),
                    ("yearly", yearly),
                ],
            )
        }
        What::MissedIncome { income, due } => {
            let (last, amount) =
                (&income.last, usual_charge(report, &key("amount"), &income.last.merchant, income.recent()));
            about.clone_from(&last.merchant);
            lines = report.basis_of(&amount).and_then(|basis| basis.lines.clone());
            action = page(
                review(lang),
                &format!("/transactions?account={}&category={}", last.account, last.category),
            );
            let fields = [
                ("name", about.as_str().into()),
                ("amount", amount.into()),
                ("day", day(*due)),
                ("account", account(&last.account).into()),
            ];
            Text::of(did_not_come(lang), fields)
        }
        What::BillDue(bill) => {
            let amount = bills::record(report, &key("amount"), bill);
            lines = report.basis_of(&amount).and_then(|basis| basis.lines.clone());
            (about, due) = (bill.origin.name.clone(), Some(bill.date));
            let template = if bill.origin.is_estimate { falls_due_roughly(lang) } else { falls_due(lang) };
            Text::of(
                template,
                [("name", about.as_str().into()), ("amount", amount.into()), ("day", day(bill.date))],
            )
        }
        What::Overdrawn(start) | What::LowBalance { start, .. } => {
            let start = report.add(
                key("start"),
                reader.money(available(lang), *start),
                Basis::stated(of_accounts(lang)),
            );
            let question =
                if context == Context::Business { ask_business_forecast(lang) } else { ask_forecast(lang) };
            (about, action) = (
                reader.context_label(context.into(), lang),
                (see_forecast(lang).into(), Destination::Question(question.into())),
            );
            match &what {
                What::LowBalance { lowest, short_on, unless_paid, .. } => {
                    let low = record_day(report, &key("lowest"), Basis::from(&start), lowest);
                    Text::of(
                        if *unless_paid { runs_out_unpaid(lang) } else { runs_out(lang) },
                        [
                            ("start", start.into()),
                            ("day", day(*short_on)),
                            ("lowest", low.into()),
                            ("lowestOn", day(lowest.date)),
                        ],
                    )
                }
                _ => Text::of(overdrawn(lang), [("start", start.into())]),
            }
        }
        What::OverBudget { allowance, month, spent } => {
            (about, action) =
                (categories.label(&allowance.category, lang), page(adjust_budget(lang), "/budgets"));
            let its = lines.insert(Lines { selection: allowance.counted(*month), sign: Sign::Spent });
            let spent = report.add(key("spent"), reader.money(&about, *spent), Basis::lines(its.clone()));
            let limit = budgets::record_limit(report, &key(""), &about, allowance);
            let (over, month) = (
                report.difference(&key("excess"), excess(lang), &spent, &limit),
                month_name(month.from, lang),
            );
            Text::of(
                overspent(lang),
                [
                    ("month", month.into()),
                    ("spent", spent.into()),
                    ("name", about.as_str().into()),
                    ("limit", limit.into()),
                    ("excess", over.into()),
                ],
            )
        }
        What::InvoicesOverdue { side, party, since, invoices } => {
            (about, action) =
                (party.clone(), page(see_invoices(lang), &format!("/invoices?status=overdue&side={side}")));
            let parts: Vec<_> = invoices.iter().map(|(folio, owed)| pesos(folio, *owed)).collect();
            let amount = report.add_up(&key("amount"), party, &parts).into();
            let template = if *side == Side::Issued { owes_you(lang) } else { you_owe(lang) };
            Text::of(
                template,
                [
                    ("name", party.as_str().into()),
                    ("amount", amount),
                    ("day", day_label(*since, lang).into()),
                ],
            )
        }
        What::TaxDue { month, due: on, iva, isr, is_incomplete } => {
            (about, due) = (month_label(month.from, lang), Some(*on));
            action = (see_estimate(lang).into(), Destination::Question(ask_taxes(lang, &about)));
            let parts = [(Line::IvaDue, Some(*iva)), (Line::IsrDue, *isr)]
                .map(|(line, owed)| owed.map(|owed| pesos(line.label(lang), owed)));
            let amount = report
                .add_up(&key("amount"), Line::Total.label(lang), &Vec::from_iter(parts.into_iter().flatten()))
                .into();
            let template = [
                Some(declare(lang)),
                isr.is_none().then(|| only_iva(lang)),
                is_incomplete.then(|| lacks_invoices(lang)),
            ];
            Text::of(
                &String::from_iter(template.into_iter().flatten()),
                [("day", day(*on)), ("month", about.as_str().into()), ("amount", amount)],
            )
        }
        What::StatementMissing(gap) => {
            (about, action) = (mask_account_numbers(&gap.account.name), page(import(lang), "/import"));
            Text::of(
                has_a_gap(lang),
                [("name", about.as_str().into()), ("days", gap.missing.phrase(lang).into())],
            )
        }
    };
    let is_of_one_row =
        !charges.is_empty() || matches!(kind, ItemKind::MissedIncome | ItemKind::InvoiceOverdue);
    Told { id, kind, about, text, action, lines, is_of_one_row, due, size }
}
