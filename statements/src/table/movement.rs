//! Which rows moved money. A status says so, unless the running balance says otherwise.

use std::collections::HashSet;

use lienzo_shared::Money;

use crate::{Reason, Remark, Row, Statement, reconcile};

/// Takes out the rows that moved nothing. `rows` are oldest first, and `unsettled` holds the lines that say so.
pub fn settle(statement: &mut Statement, unsettled: &HashSet<u32>, opening: Option<Money>) -> Option<Remark> {
    if unsettled.is_empty() {
        return None;
    }
    let is_unsettled = |row: &Row| unsettled.contains(&row.line);
    let (mut moved, mut undecided, mut any_stood_still) = (HashSet::new(), Vec::new(), false);
    let mut before = opening;
    for run in statement.rows.split_inclusive(|row| row.balance.is_some()) {
        let Some((last, after)) = run.last().and_then(|last| Some((last, last.balance?))) else { continue };
        let settled: Money = run.iter().filter(|row| !is_unsettled(row)).map(|row| row.amount).sum();
        let all: Money = run.iter().map(|row| row.amount).sum();
        let with_last = if is_unsettled(last) { settled + last.amount } else { settled };
        match before.replace(after).map(|before| (after - before).abs()) {
            Some(step) if step == settled.abs() => any_stood_still |= is_unsettled(last),
            Some(step) if step == with_last.abs() => moved.extend([last.line]),
            Some(step) if step == all.abs() => moved.extend(run.iter().map(|row| row.line)),
            // A wallet often starts out empty.
            None if after == with_last => moved.extend([last.line]),
            _ => undecided.push(last.line),
        }
    }
    moved.retain(|line| unsettled.contains(line));
    // With no balance before it, a row goes as the others of its kind did.
    if !moved.is_empty() && !any_stood_still {
        moved.extend(undecided.into_iter().filter(|line| unsettled.contains(line)));
    }
    statement.drop_rows(&Reason::NotSettled, |row| is_unsettled(row) && !moved.contains(&row.line));
    moved.into_iter().min().map(|line| Remark::PendingMoved { line })
}

/// A wallet also lists holds and the items of a cart as completed. They leave the balance as it was, and are taken
/// out if that mends every break in it.
pub fn drop_notices(statement: &mut Statement) {
    let stands_still = |pair: &&[Row]| pair[1].balance.is_some() && pair[0].balance == pair[1].balance;
    let notices: HashSet<_> =
        statement.rows.windows(2).filter(stands_still).map(|pair| pair[1].line).collect();
    if !notices.is_empty() && notices.len() == reconcile::breaks(&statement.rows) {
        statement.drop_rows(&Reason::NotSettled, |row| notices.contains(&row.line));
    }
}

/// Takes out an oldest row that is the whole balance and, unlike the rest, has no description.
pub fn take_opening(statement: &mut Statement) -> Option<Money> {
    let (first, rest) = statement.rows.split_first()?;
    let is_opening = first.description.is_empty()
        && first.balance == Some(first.amount)
        && !rest.is_empty()
        && rest.iter().all(|row| !row.description.is_empty());
    let (line, opening) = is_opening.then_some((first.line, first.amount))?;
    statement.drop_rows(&Reason::Summary, |row| row.line == line);
    Some(opening)
}
