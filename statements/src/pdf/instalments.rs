//! Meses sin intereses: a purchase counts once, as each instalment is billed.

use lienzo_shared::{Date, Money, limits};

use super::{
    card_sections::{Entry, Section},
    text::{Word, join},
};
use crate::{
    Cause, Excess, Instalment, InstalmentPlan, LeftOut, Reason, Refusal, Row, Statement,
    cells::{self, dates::DateStyle},
};

/// Each plan that the statement lists, with its line.
pub fn plans(entries: &[Entry], style: DateStyle) -> Result<Vec<(u32, InstalmentPlan)>, Refusal> {
    let mut plans = Vec::new();
    for entry in entries {
        let amounts = entry.lines.iter().flat_map(|line| &line.pieces).filter_map(Word::amount);
        if let Section::Plans { interest_free } = entry.section
            && amounts.count() > 1
        {
            let line = entry.lines[0].number;
            // No printed total would show that a plan had been missed.
            let plan = plan(entry, interest_free, style)
                .ok_or(Cause::Unreadable(LeftOut { line, reason: Reason::NoAmount }))?;
            plans.push((line, plan));
        }
        if plans.len() > limits::CARD_PLANS {
            return Err(Excess::Expansion.into());
        }
    }
    Ok(plans)
}

/// The columns are the original amount, what is pending, any interest, the payment, and its number.
fn plan(entry: &Entry, interest_free: bool, style: DateStyle) -> Option<InstalmentPlan> {
    let (purchased, _, rest) = entry.lines[0].leading_date(style)?;
    let words: Vec<&Word> =
        rest.iter().chain(entry.lines[1..].iter().flat_map(|line| &line.pieces)).collect();
    let first = words.iter().position(|word| word.amount().is_some())?;
    let (names, figures): (Vec<&Word>, Vec<&Word>) =
        words.iter().partition(|word| word.right <= words[first].left);
    let amounts: Vec<_> = figures.iter().filter_map(|word| word.amount()).map(Money::abs).collect();
    let numbering =
        join(figures.into_iter().filter(|word| word.amount().is_none() && !word.text.contains('%')));
    let description = cells::tidy(&join(names));

    let &[original, pending, ref rest @ ..] = &amounts[..] else {
        return None;
    };
    // Interest and its tax are billed among the regular charges, so only the capital is the plan's.
    let payment = match *rest {
        [interest, tax, required, ..] if !interest_free => required - interest - tax,
        [payment, ..] => payment,
        [] => return None,
    };
    let count_of = |amount: Money| Some(amount.decimal().checked_div(payment.decimal())?.round().to_string());
    let worked_out = || Instalment::new(&count_of(original - pending)?, &count_of(original)?);
    let instalment = numbered(&numbering).or_else(|| numbered(&description)).or_else(worked_out)?;
    // Banks differ on whether what is pending still includes this month's payment.
    let left = payment.times(instalment.count - instalment.number);
    let includes_payment = (pending - payment - left).abs() < (pending - left).abs();
    let pending = if interest_free && includes_payment { pending - payment } else { pending };
    Some(InstalmentPlan { purchased, description, original, pending, payment, instalment, interest_free })
}

/// "3 de 12" or "03/12" in a text.
fn numbered(text: &str) -> Option<Instalment> {
    let text = text.to_ascii_lowercase().replace(" de ", "/").replace(" / ", "/");
    text.split([' ', '(', ')']).find_map(|word| {
        let (number, count) = word.split_once('/')?;
        Instalment::new(number, count)
    })
}

/// Makes each plan's instalment a row exactly once, and takes out the purchase itself where it is listed
/// too. Returns the sum of the instalments that had no row yet.
pub fn bill_once(statement: &mut Statement, plans: &[(u32, InstalmentPlan)], cut_off: Date) -> Money {
    let mut added = Money::ZERO;
    for (line, plan) in plans {
        let name = cells::words(&plan.description);
        let names_plan = |row: &Row| {
            let words = cells::words(&row.description);
            name.split(' ').any(|word| word.len() > 2 && cells::has_phrase(&words, word))
        };
        let is_purchase = |row: &Row| {
            row.amount == -plan.original && row.date == plan.purchased && row.instalment.is_none()
        };
        if let Some(at) = statement.rows.iter().position(is_purchase) {
            let purchase = statement.rows.remove(at);
            statement.leave_out(purchase.line, Reason::Deferred);
            let defers = |row: &Row| {
                names_plan(row)
                    || cells::has_any(
                        &cells::words(&row.description),
                        &["meses", "msi", "diferido", "promocion"],
                    )
            };
            if let Some(at) = statement.rows.iter().position(|row| row.amount == plan.original && defers(row))
            {
                let credit = statement.rows.remove(at);
                statement.leave_out(credit.line, Reason::Deferred);
            }
        }
        if plan.instalment.number == 0 || !plan.payment.is_positive() {
            continue;
        }
        let is_candidate = |row: &Row| row.amount == -plan.payment && row.instalment.is_none();
        let rows = &mut statement.rows;
        let repeated = rows
            .iter()
            .position(|row| is_candidate(row) && numbered(&row.description) == Some(plan.instalment))
            .or_else(|| rows.iter().position(|row| is_candidate(row) && names_plan(row)));
        let at = repeated.unwrap_or_else(|| {
            added += plan.payment;
            rows.push(Row::new(
                *line,
                cut_off,
                -plan.payment,
                &format!("{} {}", plan.description, plan.instalment),
            ));
            rows.len() - 1
        });
        rows[at].instalment = Some(plan.instalment);
        // A repeated instalment may carry the day of the purchase, months before it was billed.
        if statement.period.is_some_and(|period| rows[at].date < period.from) {
            rows[at].date = cut_off;
        }
    }
    added
}
