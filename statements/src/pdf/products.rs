//! One PDF that prints several accounts, each with its own table and balances.

use lienzo_shared::limits;

use super::{columns, text::Line};
use crate::{
    Statement,
    cells::{self, dates::DateStyle, has_any},
    facts::{CLOSING, OPENING},
    table::groups,
};

/// Lines over a table's header in which its account is looked for.
const TITLE_LINES: usize = 6;

/// The lines of each table that follows the end of another: its totals, or its closing balance. One part, if none does.
pub fn parts(lines: &[Line], style: DateStyle) -> Vec<&[Line]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut has_rows, mut end) = (false, None);
    for (at, line) in lines.iter().enumerate() {
        let has_amount = line.pieces.iter().any(|word| word.amount().is_some());
        let opens = has_any(&line.words, OPENING);
        if line.leading_date(style).is_some() && has_amount && !opens {
            (has_rows, end) = (true, Some(at + 1));
        } else if end == Some(at) && !opens && ends_table(line, &lines[at - 1], has_amount) {
            end = Some(at + 1);
        } else if let Some(end) = end.filter(|_| has_rows && columns::is_header(line)) {
            // A page may repeat the header, and even carry the balance over.
            let closed = lines[start..end]
                .last()
                .is_some_and(|last| last.words.starts_with("total") || has_any(&last.words, CLOSING));
            let is_named_anew = title(&lines[end..=at])
                .is_some_and(|new| Some(new.1) != title(&lines[start..end]).map(|old| old.1));
            let reopens =
                lines[end..lines.len().min(at + 2)].iter().any(|line| has_any(&line.words, OPENING));
            if (is_named_anew || closed && reopens) && parts.len() < limits::STATEMENT_ACCOUNTS {
                parts.push(&lines[start..end]);
                (start, has_rows) = (end, false);
            }
        }
    }
    parts.push(&lines[start..]);
    parts
}

/// Whether a line is a total or a closing balance, or more of the last description, such as its rate.
fn ends_table(line: &Line, above: &Line, has_amount: bool) -> bool {
    has_amount && (line.words.starts_with("total") || has_any(&line.words, CLOSING))
        || line.continues(above, above.pieces[0].left + line.size * 2.0)
}

/// The lines of a part from just above its table: a summary further up may give the balances of every account.
pub fn from_title(part: &[Line]) -> &[Line] {
    &part[part.iter().position(columns::is_header).unwrap_or(0).saturating_sub(TITLE_LINES / 2)..]
}

/// The name and the number of the account, from the nearest line over the table that has a long number.
fn title(part: &[Line]) -> Option<(String, String)> {
    let header = part.iter().position(columns::is_header)?;
    part[..header].iter().rev().take(TITLE_LINES).find_map(|line| {
        let is_number = |text: &str| {
            text.chars().all(|c| c.is_ascii_digit() || "-*xX".contains(c))
                && text.replace('-', "").len() > "ddmmyyyy".len()
        };
        let at = line.pieces.iter().position(|word| is_number(&word.text))?;
        Some((super::text::join(&line.pieces[..at]), line.pieces[at].text.clone()))
    })
}

/// The first account is the file's own. The others are known by their names, as they may share its last digits.
pub fn name(statement: &mut Statement, part: &[Line], index: usize) {
    let (name, number) = title(part).unwrap_or_default();
    let digits = cells::last_digits(&number);
    if index == 0 {
        statement.account.last_digits = statement.account.last_digits.take().or(digits);
        return;
    }
    let name = name.trim_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(" No");
    let is_telling = !["", "cuenta", "no de cuenta", "numero de cuenta", "contrato", "account"]
        .contains(&cells::words(name).as_str());
    statement.account.account_type = groups::account_type_named(name);
    statement.account.last_digits = None;
    let name = if is_telling {
        cells::tidy(cells::head(name, 30))
    } else {
        digits.unwrap_or((index + 1).to_string())
    };
    statement.account.name = Some(name);
}
