//! Checking the rows against the bank's own balances and totals.

use lienzo_shared::{Money, Period, domain::calendar};

use crate::{Balance, Difference, Reconciliation, Row, Statement, facts::Facts, problems::Figure};

/// A purchase may be dated a few days before the period in which it was charged.
const PERIOD_SLACK_DAYS: i64 = 7;

/// Gives a statement its period, its balances and the verdict on whether they agree with its rows.
/// Balances in `facts` are signed from the owner's side by now.
pub fn reconcile(statement: &mut Statement, facts: &Facts) {
    let rows = &statement.rows;
    let sum: Money = rows.iter().map(|row| row.amount).sum();
    let running = running_balances(rows);
    let mut checks = Vec::new();
    if let Some(running) = &running
        && rows.iter().filter(|row| row.balance.is_some()).nth(1).is_some()
    {
        checks.push(running.first_break.clone());
    }
    let opening = facts.opening.or(running.as_ref().map(|running| running.opening));
    let closing = facts.closing.or(running.as_ref().map(|running| running.closing));
    let total =
        |keep: fn(Money) -> bool| rows.iter().map(|row| row.amount).filter(|&a| keep(a)).sum::<Money>().abs();
    if let (Some(opening), Some(printed), Some(_)) = (opening, closing, facts.opening.or(facts.closing)) {
        let computed = opening + sum;
        let difference = Difference { figure: Figure::ClosingBalance, line: None, printed, computed };
        checks.push((printed != computed).then_some(difference));
    }
    // Some banks leave fees and interest out of their totals, and an unbroken chain of balances from the
    // printed opening to the printed close already proves every row.
    let is_proven = checks == [None, None] && facts.opening.is_some() && facts.closing.is_some();
    // Where the opening balance is one of the lines, the total under them is the closing balance.
    let printed_net = facts.credits.iter().chain(&facts.totals).copied().sum::<Money>()
        - facts.charges.iter().copied().sum();
    let has_totals = !facts.credits.is_empty() || !facts.totals.is_empty();
    if has_totals
        && facts.opening.is_some_and(|opening| opening != Money::ZERO && opening + sum == printed_net)
    {
        checks.push(None);
    } else if !is_proven {
        checks.extend(check_totals(Figure::Charges, &facts.charges, total(Money::is_negative)));
        checks.extend(check_totals(Figure::Credits, &facts.credits, total(Money::is_positive)));
        checks.extend(check_totals(Figure::Total, &facts.totals, sum));
    }
    statement.reconciliation = match checks.iter().flatten().next() {
        Some(difference) => Reconciliation::Differs(difference.clone()),
        None if checks.is_empty() => Reconciliation::NothingToCheck,
        None => Reconciliation::Matches,
    };

    statement.period = facts.period.filter(|&period| is_about(period, rows));
    let last_day = statement.span().map(|span| span.to);
    let printed_end = statement.period.map(|period| period.to).filter(|_| facts.closing.is_some());
    let date = facts.closing_date.or(printed_end.max(last_day));
    let closing = closing.or(opening.map(|opening| opening + sum));
    statement.opening = opening;
    statement.closing = date.zip(closing).map(|(date, amount)| Balance { date, amount });
}

/// How many rows do not lead from one running balance to the next.
pub fn breaks(rows: &[Row]) -> usize {
    let mut balance: Option<Money> = None;
    let is_break = |row: &&Row| {
        let computed = balance.map(|before| before + row.amount);
        balance = row.balance.or(computed);
        computed.is_some() && computed != balance
    };
    rows.iter().filter(is_break).count()
}

/// Whether a printed period is the one of these rows, and not some other pair of dates.
fn is_about(period: Period, rows: &[Row]) -> bool {
    let around = Period::new(calendar::add_days(period.from, -PERIOD_SLACK_DAYS), period.to);
    period.from <= period.to && rows.iter().filter(|row| around.contains(row.date)).count() * 2 >= rows.len()
}

/// Several printed totals are either parts of the whole, or one of them is the whole.
fn check_totals(figure: Figure, printed: &[Money], computed: Money) -> Option<Option<Difference>> {
    let largest = printed.iter().copied().max_by_key(|total| total.abs())?;
    let sum: Money = printed.iter().copied().sum();
    let is_whole = printed.iter().all(|&total| total == largest) || sum - largest == largest;
    let whole = if is_whole { largest } else { sum };
    let agrees = [whole, sum].iter().any(|total| total.abs() == computed.abs())
        || figure == Figure::Total && printed.last().is_some_and(|last| last.abs() == computed.abs());
    Some((!agrees).then_some(Difference { figure, line: None, printed: whole, computed }))
}

struct Running {
    opening: Money,
    closing: Money,
    first_break: Option<Difference>,
}

/// Follows the balance down the rows. Some banks print it only on each day's last row.
fn running_balances(rows: &[Row]) -> Option<Running> {
    let first = rows.iter().position(|row| row.balance.is_some())?;
    let opening = rows[first].balance? - rows[..=first].iter().map(|row| row.amount).sum();
    let mut running = Running { opening, closing: opening, first_break: None };
    for row in rows {
        let computed = running.closing + row.amount;
        running.closing = row.balance.unwrap_or(computed);
        if running.closing != computed && running.first_break.is_none() {
            let (line, printed) = (Some(row.line), running.closing);
            running.first_break = Some(Difference { figure: Figure::Balance, line, printed, computed });
        }
    }
    if running.first_break.is_some() { chain_in_any_order(rows).or(Some(running)) } else { Some(running) }
}

/// Rows that were sorted some other way still form one chain: each starts from a balance that another
/// ends on, but for the first and the last.
fn chain_in_any_order(rows: &[Row]) -> Option<Running> {
    let mut ends: Vec<Money> = rows.iter().map(|row| row.balance).collect::<Option<_>>()?;
    let mut starts: Vec<Money> = ends.iter().zip(rows).map(|(&end, row)| end - row.amount).collect();
    ends.sort_unstable();
    starts.sort_unstable();
    let only_unmatched = |these: &[Money], those: &[Money]| {
        let mut those = those.iter().peekable();
        let mut unmatched = these.iter().filter(|&balance| {
            while those.next_if(|&other| other < balance).is_some() {}
            those.next_if_eq(&balance).is_none()
        });
        unmatched.next().copied().filter(|_| unmatched.next().is_none())
    };
    Some(Running {
        opening: only_unmatched(&starts, &ends)?,
        closing: only_unmatched(&ends, &starts)?,
        first_break: None,
    })
}
