//! Which way a table's rows run, and which way its money does.

use std::collections::BTreeSet;

use lienzo_shared::{Money, api::importing::Role, domain::books::AccountType};

use super::body::Seen;
use crate::{
    Question, Row, Statement, Warning,
    facts::Facts,
    merchants::{self, Flow},
};

/// Rows whose descriptions are weighed.
const SAMPLE_ROWS: usize = 500;

/// What is known about signs before looking at the rows.
pub struct Hints<'a> {
    pub roles: &'a [Role],
    /// Whether headings named the columns of charges and deposits.
    pub named: bool,
    /// What the person or the format says.
    pub inverted: Option<bool>,
    pub account_type: Option<AccountType>,
}

/// Whether the last row is the oldest. Running balances tell even where all rows share one day.
pub fn is_newest_first(rows: &[Row]) -> bool {
    let (mut down, mut up, mut later, mut earlier) = (0, 0, 0, 0);
    for pair in rows.windows(2) {
        later += usize::from(pair[1].date > pair[0].date);
        earlier += usize::from(pair[1].date < pair[0].date);
        if let Some(step) = step(&pair[0], &pair[1]) {
            down += usize::from(step.abs() == pair[1].amount.abs());
            up += usize::from(step.abs() == pair[0].amount.abs());
        }
    }
    if later == earlier { up > down } else { earlier > later }
}

/// Signs amounts and balances from the owner's side, and says whether the amounts were inverted, or that nothing tells.
pub fn settle(
    statement: &mut Statement,
    facts: &mut Facts,
    seen: &Seen,
    hints: &Hints,
) -> (bool, Option<Question>) {
    let has = |role| hints.roles.contains(&role);
    let is_bare = has(Role::Amount) && !has(Role::Sign);
    let flows = Flows::of(&statement.rows);
    if flows.card_payments != 0 {
        statement.account.account_type.get_or_insert(AccountType::CreditCard);
    }
    let is_card = hints.account_type.or(statement.account.account_type) == Some(AccountType::CreditCard);
    if is_card && !flows.has_income {
        statement.account.account_type.get_or_insert(AccountType::CreditCard);
    }
    let [with_minus, without] = &seen.charges;
    let mut is_settled = !is_bare && (hints.named || has(Role::Sign));
    if is_bare && with_minus.is_empty() && seen.marked_credit {
        negate_lines(&mut statement.rows, without);
        is_settled = true;
    } else if is_bare && with_minus.is_empty() && balance_ever_falls(&statement.rows, facts.opening) {
        take_signs_from_balances(statement, facts.opening, is_card);
        is_settled = true;
    } else if has(Role::Debit) && !has(Role::Amount) && !with_minus.is_empty() && !without.is_empty() {
        settle_reversals(statement, seen, has(Role::Credit));
    }

    let rows = &mut statement.rows;
    let (with_balance, against_balance) = votes(rows);
    let mostly_in = rows.iter().filter(|row| row.amount.is_positive()).count() * 2 > rows.len();
    let guess = if is_settled {
        false
    } else if flows.card_payments != 0 {
        flows.card_payments < 0
    } else if is_card {
        if flows.as_written == flows.reversed { mostly_in } else { flows.reversed > flows.as_written }
    } else if with_balance + against_balance > 0 {
        against_balance > with_balance && (mostly_in || !is_bare)
    } else {
        let is_paid_off = mostly_in && only_payments_are_negative(rows);
        // Many rows of one trade may as well be a gym's or a school's own takings.
        (flows.reversed_trades.len() >= 2 || is_paid_off && flows.reversed > 0)
            && flows.reversed > flows.as_written * 4
            && !flows.has_income
    };
    let inverted = hints.inverted.unwrap_or(guess);
    if inverted {
        rows.iter_mut().for_each(|row| row.amount = -row.amount);
    }
    let mut question = None;
    if hints.inverted.is_none() && is_bare {
        let all_in = !is_settled
            && with_balance == 0
            && rows.len() > 1
            && rows.iter().all(|row| row.amount.is_positive());
        statement
            .warnings
            .extend(inverted.then_some(Warning::Inverted).or(all_in.then_some(Warning::AllMoneyIn)));
        question = flows.first_purchase.filter(|_| all_in && !inverted).map(|line| Question::Sign { line });
    }
    let is_debt = sign_balances(rows, facts, is_card);
    // Only a card prints what is owed, or its purchases, as positive amounts beside payments that are not.
    if is_debt && rows.iter().any(|row| row.balance.is_some_and(Money::is_negative))
        || guess && inverted && is_bare && !with_minus.is_empty()
    {
        statement.account.account_type.get_or_insert(AccountType::CreditCard);
    }
    (inverted, question)
}

fn only_payments_are_negative(rows: &[Row]) -> bool {
    let is_payment =
        |row: &Row| crate::cells::has_any(&crate::words(&row.description), &["pago", "payment", "abono"]);
    let mut negative = rows.iter().take(SAMPLE_ROWS).filter(|row| row.amount.is_negative()).peekable();
    negative.peek().is_some() && negative.all(is_payment)
}

/// A balance that moves against the amounts is a debt, printed as a positive number.
fn sign_balances(rows: &mut [Row], facts: &mut Facts, is_card: bool) -> bool {
    let (with, against) = votes(rows);
    let sum: Money = rows.iter().map(|row| row.amount).sum();
    let is_debt = match facts.opening.zip(facts.closing) {
        _ if with != against => against > with,
        Some((opening, closing)) if is_card && sum != Money::ZERO => closing - opening != sum,
        _ => {
            is_card
                && facts.closing.or(facts.opening).or(rows.iter().find_map(|row| row.balance))
                    > Some(Money::ZERO)
        }
    };
    if is_debt {
        let balances =
            rows.iter_mut().map(|row| &mut row.balance).chain([&mut facts.opening, &mut facts.closing]);
        balances.flatten().for_each(|balance| *balance = -*balance);
    }
    is_debt
}

fn step(before: &Row, row: &Row) -> Option<Money> {
    Some(row.balance? - before.balance?)
}

/// How many rows move the balance by their amount, and how many by its opposite.
fn votes(rows: &[Row]) -> (usize, usize) {
    let count = |sign: fn(Money) -> Money| {
        rows.windows(2).filter(|pair| step(&pair[0], &pair[1]) == Some(sign(pair[1].amount))).count()
    };
    (count(|amount| amount), count(|amount| -amount))
}

fn balance_ever_falls(rows: &[Row], opening: Option<Money>) -> bool {
    let first_falls = |(row, opening): (&Row, Money)| row.balance == Some(opening - row.amount);
    votes(rows).1 > 0 || rows.first().zip(opening).is_some_and(first_falls)
}

fn negate_lines(rows: &mut [Row], lines: &[u32]) {
    for row in rows.iter_mut().filter(|row| lines.binary_search(&row.line).is_ok()) {
        row.amount = -row.amount;
    }
}

fn take_signs_from_balances(statement: &mut Statement, opening: Option<Money>, is_debt: bool) {
    let mut before = opening;
    let mut guessed = None;
    for row in &mut statement.rows {
        let step = row.balance.zip(before).map(|(after, before)| after - before);
        let is_out = match step.filter(|step| step.abs() == row.amount) {
            Some(step) => step.is_negative() != is_debt,
            None => {
                guessed.get_or_insert(row.line);
                !matches!(
                    merchants::flow(&row.description),
                    Some(Flow::In | Flow::Income | Flow::CardPayment)
                )
            }
        };
        row.amount = if is_out { -row.amount } else { row.amount };
        before = row.balance;
    }
    statement.warnings.extend(guessed.map(|line| Warning::SignGuessed { line }));
}

/// Among charges, the few that are signed unlike the rest are either reversals or just written otherwise.
fn settle_reversals(statement: &mut Statement, seen: &Seen, has_credit_column: bool) {
    let [with_minus, without] = &seen.charges;
    let odd = if with_minus.len() <= without.len() { with_minus } else { without };
    let (agreed_before, _) = votes(&statement.rows);
    negate_lines(&mut statement.rows, odd);
    let (agreed_after, _) = votes(&statement.rows);
    if agreed_after < agreed_before || agreed_after == agreed_before && has_credit_column {
        negate_lines(&mut statement.rows, odd);
        statement.warnings.extend((agreed_before == 0).then_some(Warning::MixedCharges));
    }
}

/// What the descriptions say about the signs beside them.
#[derive(Default)]
struct Flows {
    as_written: usize,
    reversed: usize,
    /// The categories of the rows that are reversed.
    reversed_trades: BTreeSet<Option<&'static str>>,
    has_income: bool,
    /// The line of the first purchase that has no minus.
    first_purchase: Option<u32>,
    /// Payments to a card that are positive, less those that are negative.
    card_payments: i64,
}

impl Flows {
    fn of(rows: &[Row]) -> Self {
        let mut flows = Self::default();
        for row in rows.iter().take(SAMPLE_ROWS) {
            let is_in = row.amount.is_positive();
            match merchants::flow(&row.description) {
                Some(Flow::CardPayment) => flows.card_payments += if is_in { 1 } else { -1 },
                Some(Flow::Income) => flows.has_income |= is_in,
                Some(flow) if (flow == Flow::In) == is_in => flows.as_written += 1,
                Some(flow) => {
                    flows.reversed += 1;
                    flows
                        .reversed_trades
                        .insert(merchants::recognise(&row.description, !is_in, false).category);
                    flows.first_purchase = flows.first_purchase.or((flow == Flow::Out).then_some(row.line));
                }
                None => {}
            }
        }
        flows
    }
}
