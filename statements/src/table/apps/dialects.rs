//! What the columns of each app's export mean.

use lienzo_shared::{
    Money,
    api::importing::{DateOrder, Role},
    domain::books::AccountType,
};

use super::movement::{Line, Movement, Split};
use crate::{
    Reason, cells,
    splits::TRANSFER,
    table::headings::{self, Direction},
};

pub struct Dialect {
    pub name: &'static str,
    /// Headings that only this app has together, each with the role that it is shown in. One is the date.
    pub columns: &'static [(&'static str, Role)],
    /// Other columns that are read where the file has them.
    pub optional: &'static [(&'static str, Role)],
    pub date_order: Option<DateOrder>,
    /// A transfer's payee is the bare name of the other account.
    pub pays_accounts: bool,
    pub read: for<'a> fn(Line<'a>) -> Result<Vec<Movement<'a>>, Reason>,
}

use Role::{Amount, Category, Credit, Currency, Date, Debit, Description, Ignored, Note, Sign, Status};

const PLAIN: Dialect =
    Dialect { name: "", columns: &[], optional: &[], date_order: None, pays_accounts: false, read: monarch };

pub const DIALECTS: [Dialect; 8] = [
    Dialect {
        name: "YNAB",
        columns: &[
            ("account", Ignored),
            ("date", Date),
            ("payee", Description),
            ("memo", Note),
            ("outflow", Debit),
            ("inflow", Credit),
        ],
        optional: &[("category", Category)],
        read: ynab,
        ..PLAIN
    },
    Dialect {
        name: "Actual",
        columns: &[
            ("account", Ignored),
            ("date", Date),
            ("payee", Description),
            ("notes", Note),
            ("category", Category),
            ("amount", Amount),
        ],
        pays_accounts: true,
        read: actual,
        ..PLAIN
    },
    Dialect {
        name: "Firefly III",
        columns: &[
            ("type", Sign),
            ("amount", Amount),
            ("date", Date),
            ("description", Description),
            ("source name", Ignored),
            ("destination name", Ignored),
        ],
        optional: &[
            ("foreign amount", Credit),
            ("currency code", Currency),
            ("category", Category),
            ("notes", Note),
        ],
        read: firefly,
        ..PLAIN
    },
    Dialect {
        name: "Mint",
        columns: &[
            ("date", Date),
            ("original description", Description),
            ("amount", Amount),
            ("transaction type", Sign),
            ("account name", Ignored),
        ],
        optional: &[("category", Category), ("notes", Note)],
        date_order: Some(DateOrder::MonthFirst),
        read: mint,
        ..PLAIN
    },
    Dialect {
        name: "Monarch",
        columns: &[
            ("date", Date),
            ("merchant", Description),
            ("account", Ignored),
            ("original statement", Description),
            ("amount", Amount),
        ],
        optional: &[("category", Category), ("notes", Note)],
        date_order: Some(DateOrder::MonthFirst),
        ..PLAIN
    },
    Dialect {
        name: "Money Manager",
        columns: &[
            ("income expense", Sign),
            ("category", Category),
            ("subcategory", Ignored),
            ("note", Description),
            ("amount", Amount),
        ],
        optional: &[("period", Date), ("date", Date), ("currency", Currency), ("description", Note)],
        read: money_manager,
        ..PLAIN
    },
    Dialect {
        name: "Money Manager",
        columns: &[
            ("ingreso gasto", Sign),
            ("categoria", Category),
            ("subcategoria", Ignored),
            ("nota", Description),
            ("importe", Amount),
            ("cuentas", Ignored),
        ],
        optional: &[("periodo", Date), ("fecha", Date), ("moneda", Currency), ("descripcion", Note)],
        read: money_manager,
        ..PLAIN
    },
    Dialect {
        name: "Wise",
        columns: &[
            ("status", Status),
            ("direction", Sign),
            ("created on", Date),
            ("source amount after fees", Amount),
            ("target amount after fees", Credit),
        ],
        optional: &[
            ("source fee amount", Debit),
            ("source currency", Currency),
            ("category", Category),
            ("note", Note),
        ],
        read: wise,
        ..PLAIN
    },
];

/// The two numbers that a note starts with, as in `Split (1/2)` or `(SPLIT 1 OF 2)`, and the rest of it.
fn split_mark(note: &str) -> (Option<Split<'static>>, &str) {
    let Some((mark, rest)) = note.split_once(')') else { return (None, note) };
    match cells::words(mark).split(' ').collect::<Vec<_>>()[..] {
        ["split", "into", _] => (Some(Split::Whole), rest.trim()),
        ["split", number, _] | ["split", number, "of", _] => {
            (number.parse().ok().map(|number| Split::Part { number }), rest.trim())
        }
        _ => (None, note),
    }
}

fn ynab(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    let (out, received) = (line.figure("outflow")?, line.figure("inflow")?);
    let amount = out
        .or(received)
        .map(|_| received.unwrap_or_default() - out.unwrap_or_default())
        .ok_or(Reason::NoAmount)?;
    let ((split, note), payee) = (split_mark(line.text("memo")), line.text("payee"));
    let is_transfer =
        payee.split_once(':').is_some_and(|(word, _)| word.trim().eq_ignore_ascii_case("transfer"));
    // Income is not sorted, only waiting to be budgeted.
    let is_unsorted = line.is("category", &["ready to assign", "to be budgeted", "inflow ready to assign"]);
    let category = if is_transfer {
        TRANSFER
    } else if is_unsorted {
        ""
    } else {
        line.text("category")
    };
    let (account, is_opening) = (line.text("account"), line.is("payee", &["starting balance"]));
    Ok(vec![Movement { account, amount, payee, category, note, split, is_opening, ..Movement::default() }])
}

fn actual(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    let (split, note) = split_mark(line.text("notes"));
    Ok(vec![Movement {
        account: line.text("account"),
        amount: line.amount("amount")?,
        payee: line.text("payee"),
        category: line.text("category"),
        is_opening: line.is("payee", &["starting balance"]),
        note,
        split,
        ..Movement::default()
    }])
}

/// Its amounts have had either sign over the years, so the kinds of the two accounts say which way money went.
fn firefly(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    let amount = line.amount("amount")?.abs();
    let is_own = |side: &str, unless: &str| match line.text(side) {
        "" => !line.is("type", &[unless]),
        _ => line.is(side, &["asset account", "default account", "loan", "debt", "mortgage"]),
    };
    let (is_from_own, is_to_own) =
        (is_own("source type", "deposit"), is_own("destination type", "withdrawal"));
    let is_transfer = is_from_own && is_to_own;
    if !is_from_own && !is_to_own
        || is_transfer && line.text("source type").is_empty() && !line.is("type", &["transfer"])
    {
        return Err(line.bad_sign("type"));
    }
    let side = |own: &str, other: &str, amount: Money| Movement {
        account: line.text(&format!("{own} name")),
        account_type: line
            .is(&format!("{own} type"), &["loan", "debt", "mortgage"])
            .then_some(AccountType::Loan),
        currency: line.currency("currency code"),
        amount,
        payee: Some(line.text(&format!("{other} name")))
            .filter(|name| !name.starts_with('('))
            .unwrap_or_default(),
        description: line.text("description"),
        category: if is_transfer { TRANSFER } else { line.text("category") },
        note: line.text("notes"),
        tags: line.text("tags"),
        is_opening: line.is("type", &["opening balance"]),
        split: Some(line.text("group id")).filter(|id| !id.is_empty() && !is_transfer).map(Split::Group),
        ..Movement::default()
    };
    let mut received = side("destination", "source", amount);
    if let Some((foreign, currency)) =
        line.figure("foreign amount")?.zip(line.currency("foreign currency code")).filter(|_| is_transfer)
    {
        (received.amount, received.currency) = (foreign.abs(), Some(currency));
    }
    Ok([is_from_own.then(|| side("source", "destination", -amount)), is_to_own.then_some(received)]
        .into_iter()
        .flatten()
        .collect())
}

/// In Mint and Monarch, only its category marks a transfer.
fn transfer_or_category<'a>(line: Line<'a>) -> &'a str {
    let transfers = ["transfer", "transfers", "credit card payment", "transfer for cash spending"];
    if line.is("category", &transfers) { TRANSFER } else { line.text("category") }
}

fn signed(line: Line, amount: Money, heading: &str) -> Result<Money, Reason> {
    match headings::direction(line.text(heading)) {
        Some(Direction::Out) => Ok(-amount),
        Some(_) => Ok(amount),
        None => Err(line.bad_sign(heading)),
    }
}

fn mint(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    Ok(vec![Movement {
        account: line.text("account name"),
        amount: signed(line, line.amount("amount")?.abs(), "transaction type")?,
        payee: line.text("description"),
        description: line.text("original description"),
        category: transfer_or_category(line),
        note: line.text("notes"),
        tags: line.text("labels"),
        ..Movement::default()
    }])
}

fn monarch(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    Ok(vec![Movement {
        account: line.text("account"),
        amount: line.amount("amount")?,
        payee: line.text("merchant"),
        description: line.text("original statement"),
        category: transfer_or_category(line),
        note: line.text("notes"),
        tags: line.text("tags"),
        ..Movement::default()
    }])
}

/// A transfer has the other account where its category would be, and a refund is an expense with a minus.
fn money_manager(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    let [kind, amount, currency] = match line.text("ingreso gasto") {
        "" => ["income expense", "amount", "currency"],
        _ => ["ingreso gasto", "importe", "moneda"],
    };
    let is_transfer = line.is(kind, &["transfer in", "transfer out", "dinero ingresado", "dinero gastado"]);
    let first = |headings: &[&str]| {
        headings.iter().map(|heading| line.text(heading)).find(|text| !text.is_empty()).unwrap_or_default()
    };
    Ok(vec![Movement {
        account: first(&["accounts", "account", "cuentas"]),
        currency: line.currency(currency),
        amount: signed(line, line.amount(amount)?, kind)?,
        payee: first(&["note", "nota", "subcategory", "subcategoria", "category", "categoria"]),
        category: if is_transfer { TRANSFER } else { first(&["category", "categoria"]) },
        note: first(&["description", "descripcion"]),
        ..Movement::default()
    }])
}

/// Money leaves as the source's amount and its fee, and arrives as the target's amount. A conversion does both.
fn wise(line: Line<'_>) -> Result<Vec<Movement<'_>>, Reason> {
    if !line.is("status", &["completed"]) {
        return Err(Reason::NotSettled);
    }
    let is_conversion = line.is("direction", &["neutral"]);
    let side = |own: &str, other: &str, amount: Money| Movement {
        currency: line.currency(&format!("{own} currency")),
        amount,
        payee: line.text(&format!("{other} name")),
        category: match line.text("category") {
            _ if is_conversion => TRANSFER,
            _ if line.is("category", &["general", "money added"]) => "",
            category => category,
        },
        note: Some(line.text("note")).filter(|note| !note.is_empty()).unwrap_or(line.text("reference")),
        id: line.text("id"),
        ..Movement::default()
    };
    let mut movements = Vec::new();
    if is_conversion || line.is("direction", &["out"]) {
        let fee = line.figure("source fee amount")?.unwrap_or_default();
        movements
            .push(Movement { fee, ..side("source", "target", -line.amount("source amount after fees")?) });
    }
    if is_conversion || line.is("direction", &["in"]) {
        movements.push(side("target", "source", line.amount("target amount after fees")?));
    }
    if movements.is_empty() { Err(line.bad_sign("direction")) } else { Ok(movements) }
}
