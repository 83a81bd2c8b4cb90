//! The layout that Mexican credit cards share by regulation.

use lienzo_shared::{Currency, Money, domain::books::AccountType};

use super::{
    card_sections::{Entry, Section},
    instalments,
    printed::read_grid,
    text::{Line, join},
};
use crate::{
    Balance, Cause, Options, Parsed, Reconciliation, Refusal,
    cells::{amounts, dates::DateStyle},
    facts::Facts,
    grid::Grid,
};

pub fn recognises(lines: &[Line]) -> bool {
    lines.iter().any(|line| Section::opened_by(line) == Some(Section::Regular))
}

pub fn read(
    lines: &[Line],
    mut facts: Facts,
    style: DateStyle,
    options: &Options,
) -> Result<Parsed, Refusal> {
    // Only the totals under the regular section are about its rows.
    let mut totals = Facts::default();
    let entries = entries(lines, style, &mut totals);
    let mut grid = Grid::with_header(&["Fecha", "Descripción", "Monto"])?;
    for entry in entries.iter().filter(|entry| entry.section == Section::Regular) {
        if let Some(cells) = transaction(entry, style) {
            grid.push_row(entry.lines[0].number, &cells)?;
        }
    }
    let plans = instalments::plans(&entries, style)?;
    let (previous_debt, limit) = (facts.opening, facts.limit);
    let printed = facts.clone();
    facts = Facts { charges: totals.charges, credits: totals.credits, ..facts.without_figures() };
    facts.account.account_type = Some(AccountType::CreditCard);
    let mut parsed = read_grid(grid, facts, Some(true), options)?;
    let statement = &mut parsed.statement;
    let mut terms = printed.card_terms(statement).ok_or(Cause::NoMovementsInPdf)?;
    let added = instalments::bill_once(statement, &plans, terms.cut_off);
    terms.plans = plans.into_iter().map(|(_, plan)| plan).collect();

    // Some banks count the instalments in the total of charges, and some do not.
    if let Reconciliation::Differs(difference) = &statement.reconciliation
        && added.is_positive()
        && difference.printed - difference.computed == added
    {
        let credits: Money =
            statement.rows.iter().map(|row| row.amount).filter(|amount| amount.is_positive()).sum();
        if printed.credits.is_empty() || printed.credits.contains(&credits) {
            statement.reconciliation = Reconciliation::Matches;
        }
    }
    let unbilled: Money = terms.plans.iter().map(|plan| plan.pending).sum();
    let billed = printed.to_avoid_interest.filter(|due| due.is_positive());
    let billed = billed.or(printed.total_debt.map(|debt| debt - unbilled)).or(printed.to_avoid_interest);
    statement.closing = billed.map(|debt| Balance { date: terms.cut_off, amount: -debt });
    statement.opening = previous_debt.map(|debt| -debt);
    if statement.reconciliation == Reconciliation::NothingToCheck
        && previous_debt.is_some()
        && billed.is_some()
    {
        let summary = Facts {
            opening: statement.opening,
            closing: billed.map(|debt| -debt),
            closing_date: Some(terms.cut_off),
            ..printed.without_figures()
        };
        crate::reconcile::reconcile(statement, &summary);
    }
    statement.card = Some(terms);
    parsed.credit_limit = limit;
    Ok(parsed)
}

fn entries<'a>(lines: &'a [Line], style: DateStyle, totals: &mut Facts) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut section = Section::Other;
    // Where the open entry's description starts.
    let mut open_at = None;
    for line in lines {
        if let Some(next) = Section::opened_by(line) {
            (section, open_at) = (next, None);
        } else if let Some((.., rest)) = line.leading_date(style).filter(|_| section != Section::Other) {
            entries.push(Entry { section, lines: vec![line] });
            open_at = Some(rest.first().map_or(0.0, |word| word.left));
        } else if line.words.starts_with("total") && line.pieces.iter().any(|word| word.amount().is_some()) {
            if section == Section::Regular {
                totals.note(&line.text(), style);
            }
            open_at = None;
        } else if let (Some(left), Some(entry)) = (open_at, entries.last_mut()) {
            let has_amount = |line: &&Line| line.pieces.iter().any(|word| word.amount().is_some());
            let is_its_amount =
                line.pieces.len() == 1 && has_amount(&line) && !entry.lines.iter().any(has_amount);
            if is_its_amount || entry.lines.last().is_some_and(|above| line.continues(above, left)) {
                entry.lines.push(line);
            } else {
                open_at = None;
            }
        }
    }
    entries
}

/// Date, description and amount. The amount is the one furthest right: a purchase abroad also prints
/// what it cost there, and the rate.
fn transaction(entry: &Entry, style: DateStyle) -> Option<[String; 3]> {
    let (_, date, rest) = entry.lines[0].leading_date(style)?;
    let words: Vec<_> = rest.iter().chain(entry.lines[1..].iter().flat_map(|line| &line.pieces)).collect();
    let has_own_amount = rest.iter().any(|word| word.amount().is_some());
    let is_foreign = |at: usize| {
        let code = at.checked_sub(1).and_then(|before| amounts::currency(&words[before].text));
        at >= rest.len() && has_own_amount && code.is_some_and(|code| code != Currency::MXN)
    };
    let amounts = words.iter().enumerate().filter(|&(at, word)| word.amount().is_some() && !is_foreign(at));
    let (at, amount) =
        amounts.rev().max_by(|(_, one), (_, other)| one.right.round().total_cmp(&other.right.round()))?;
    // A sign may stand in a column of its own, well before its amount.
    let has_minus = at.checked_sub(1).is_some_and(|before| words[before].text == "-")
        && !amount.text.starts_with(['+', '-']);
    let description = words[..at - usize::from(has_minus)].iter().chain(&words[at + 1..]).copied();
    Some([date, join(description), format!("{}{}", if has_minus { "-" } else { "" }, amount.text)])
}
