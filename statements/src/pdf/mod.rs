//! Statements in PDF. Text is laid out into lines, the lines into a grid, and the grid is read like any
//! other table. Unlike a table, a PDF that does not add up is refused: a row may have been missed.

mod card;
mod card_sections;
mod columns;
mod inflate;
mod instalments;
mod pages;
mod text;

use lienzo_shared::{api::importing::Format, domain::books::AccountType};

use self::text::{Line, Word, join};
use crate::{
    CardTerms, Cause, Options, Reconciliation, Refusal, Statement, Warning,
    cells::dates::DateStyle,
    contained::contained,
    facts::Facts,
    grid::Grid,
    table::{Table, header},
};

/// A scan may still carry a page number or a stamp as text.
const FEWEST_LETTERS: usize = 40;

pub fn read(bytes: &[u8], options: &Options) -> Result<Vec<Statement>, Refusal> {
    let lines = contained(|| text::lines(&pages::open(bytes, options.password.as_deref())?))?;
    if lines.iter().map(|line| line.words.len()).sum::<usize>() < FEWEST_LETTERS {
        return Err(Cause::Scanned.into());
    }
    let mut style = DateStyle::new(options.date_order, options.today);
    let facts = printed_facts(&lines, style);
    if let Some(end) = facts.period.map(|period| period.to).or(facts.cut_off) {
        style.latest = lienzo_shared::domain::calendar::add_days(end, 10);
    }
    let mut statement = if card::recognises(&lines) {
        card::read(&lines, facts.clone(), style, options)?
    } else {
        let grid = columns::grid(&lines, &facts, style)?;
        read_grid(grid, facts.clone(), None, options)?
    };
    if let Reconciliation::Differs(difference) = statement.reconciliation {
        return Err(Cause::DoesNotAddUp(difference).into());
    }
    if statement.reconciliation == Reconciliation::NothingToCheck {
        if let Some(first) = statement.rejected.first() {
            return Err(Cause::Unreadable(first.clone()).into());
        }
        statement.warnings.push(Warning::UncheckedPdf);
    }
    if statement.card.is_none() && statement.account.account_type == Some(AccountType::CreditCard) {
        statement.card = card_terms(&statement, &facts);
    }
    Ok(vec![statement])
}

/// Reads each label with the value beside it, and then with the one under it.
fn printed_facts(lines: &[Line], style: DateStyle) -> Facts {
    let mut facts = Facts::default();
    // A transaction's description may read like any label.
    for line in lines.iter().filter(|line| line.leading_date(style).is_none()) {
        // In a download, unlike here, the current balance may be later than the rows.
        facts.note(&line.text().to_lowercase().replace("saldo actual", "saldo final"), style);
    }
    let (charges, credits) = (facts.charges.clone(), facts.credits.clone());
    let is_value = |phrase: &[Word]| header::is_figure(&join(phrase));
    for pair in lines.windows(2).filter(|pair| pair[1].pieces.len() < 30 && pair[1].phrases().all(is_value)) {
        for value in pair[1].phrases() {
            let (left, right) = (value[0].left, value[value.len() - 1].right);
            let label =
                pair[0].phrases().find(|label| label[0].left < right && label[label.len() - 1].right > left);
            facts.note(&join(label.into_iter().flatten().chain(value)), style);
        }
    }
    // A total that stands over figures would be counted once for each.
    Facts { charges, credits, ..facts }
}

fn read_grid(
    grid: Grid,
    facts: Facts,
    inverted: Option<bool>,
    options: &Options,
) -> Result<Statement, Refusal> {
    if grid.len() < 2 && facts.closing.is_none() && facts.charges.is_empty() {
        return Err(Cause::NoMovementsInPdf.into());
    }

    let mut statements = Table { grid, format: Format::Pdf, facts, inverted }.read(options)?;
    statements.pop().filter(|_| statements.is_empty()).ok_or(Cause::NoMovementsInPdf.into())
}

fn card_terms(statement: &Statement, facts: &Facts) -> Option<CardTerms> {
    Some(CardTerms {
        cut_off: facts.cut_off.or(facts.period.or(statement.span()).map(|period| period.to))?,
        due: facts.due,
        to_avoid_interest: facts.to_avoid_interest,
        minimum: facts.minimum,
        plans: Vec::new(),
    })
}

/// Whether `line` goes on with the description that starts at `left` on the line `above`.
fn continues(line: &Line, above: &Line, left: f64) -> bool {
    let is_aligned = line
        .pieces
        .first()
        .is_some_and(|word| word.left > left - line.size && word.left < left + line.size * 20.0);
    line.page == above.page && line.top - above.top < line.size * 2.2 && is_aligned
}
