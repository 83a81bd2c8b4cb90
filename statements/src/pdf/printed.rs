//! The figures that a PDF prints around its rows, and checking the rows against them.

use lienzo_shared::{Money, api::importing::Format, domain::untrusted::fold};

use super::text::{Line, Word, join};
use crate::{
    Cause, Options, Parsed, Reason, Reconciliation, Refusal, Remark, Row, Statement,
    cells::{self, dates::DateStyle, has_any},
    facts::{self, Facts},
    grid::Grid,
    problems::Figure,
    reconcile::reconcile,
    table::{Table, header},
};

/// Reads each label with the value beside it, and then with the one under it.
pub fn facts(lines: &[Line], style: DateStyle) -> Facts {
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

/// The same, with totals under bare labels such as "Gastos". Those may be of only some rows, so they can prove a
/// reading but not refute one.
pub fn with_loose_totals(facts: &Facts, lines: &[Line]) -> Option<Facts> {
    let total = |labels: &[&str]| {
        let mut labelled =
            lines.iter().filter(|line| labels.iter().any(|label| line.words.starts_with(label)));
        labelled.find_map(|line| facts::amount_after(&fold(&line.text()), labels)).map(Money::abs)
    };
    let (charges, credits) = (total(&["gastos", "salidas", "retiros"])?, total(&["depositos", "entradas"])?);
    (facts.charges.is_empty() && facts.credits.is_empty()).then(|| Facts {
        charges: vec![charges],
        credits: vec![credits],
        ..facts.clone()
    })
}

pub fn read_grid(
    grid: Grid,
    facts: Facts,
    inverted: Option<bool>,
    options: &Options,
) -> Result<Parsed, Refusal> {
    if grid.len() < 2 && facts.closing.is_none() && facts.charges.is_empty() {
        return Err(Cause::NoMovementsInPdf.into());
    }
    let totals = Facts {
        charges: facts.charges.clone(),
        credits: facts.credits.clone(),
        ..facts.clone().without_figures()
    };
    let mut statements = Table { grid, format: Format::Pdf, facts, inverted }.read(options)?;
    let mut parsed = statements.pop().filter(|_| statements.is_empty()).ok_or(Cause::NoMovementsInPdf)?;
    explain_totals(&mut parsed, &totals);
    Ok(parsed)
}

/// Totals may leave out two kinds of row: debt that is carried over, which is no transaction, and the bank's own
/// charges, which are.
fn explain_totals(parsed: &mut Parsed, totals: &Facts) {
    let statement = &mut parsed.statement;
    let is_carried = |row: &Row| {
        ["saldo ", "adeudo "].iter().any(|label| cells::words(&row.description).starts_with(label))
    };
    let is_cost = |row: &Row| {
        has_any(
            &cells::words(&row.description),
            &["interes", "intereses", "comision", "comisiones", "iva", "anualidad"],
        )
    };
    let adds_up_without = |statement: &Statement, is_out: &dyn Fn(&Row) -> bool| {
        let mut rest = Statement::new(statement.format);
        rest.rows = statement
            .rows
            .iter()
            .filter(|row| !is_out(row))
            .map(|row| Row { balance: None, ..row.clone() })
            .collect();
        reconcile(&mut rest, totals);
        rest.reconciliation == Reconciliation::Matches
    };
    match &statement.reconciliation {
        Reconciliation::Differs(difference)
            if matches!(difference.figure, Figure::Charges | Figure::Credits) => {}
        _ => return,
    }
    if !adds_up_without(statement, &is_carried) {
        if !adds_up_without(statement, &|row| is_carried(row) || is_cost(row)) {
            return;
        }
        parsed.remarks.extend(
            statement
                .rows
                .iter()
                .find(|row| is_cost(row))
                .map(|row| Remark::OutsideTotals { line: row.line }),
        );
    }
    let carried: Money = statement.rows.iter().filter(|row| is_carried(row)).map(|row| row.amount).sum();
    if statement.rows.iter().all(|row| row.balance.is_none())
        && let Some(opening) = statement.opening
    {
        let sum: Money = statement.rows.iter().map(|row| row.amount).sum();
        statement.closing.iter_mut().for_each(|closing| closing.amount = opening + sum - carried);
    }
    statement.drop_rows(&Reason::Summary, is_carried);
    statement.reconciliation = Reconciliation::Matches;
}
