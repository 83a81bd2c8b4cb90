//! Finding a text in descriptions and notes without reading them all. The table `wordings` says which merchants'
//! transactions may have it.

use lienzo_shared::{Period, domain::untrusted::fold};

use crate::{
    Books,
    db::{Sql, sql},
};

/// A text with fewer letters, such as a reference, is in too many wordings for them to help.
const TELLING_LETTERS: usize = 3;

pub(super) fn is_telling(part: &str) -> bool {
    part.chars().filter(|letter| letter.is_alphabetic()).count() >= TELLING_LETTERS
}

/// A text without its digits, as the database's triggers word it too. Where a text has a part, its wording has the part's.
pub(crate) fn wording(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_ascii_digit()).collect()
}

/// A LIKE pattern in which the person's own `%` and `_` stand for themselves.
pub(crate) fn containing(part: &str) -> String {
    format!("%{}%", fold(part).replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}

impl Books {
    /// The condition for `lines l` of this period whose merchant, description or note has the text. It need not hold of
    /// the merchants whose names have any of `ignored`.
    pub(super) fn with_text(&self, period: Period, part: &str, ignored: &[String]) -> Sql {
        let (pattern, profile) = (containing(part), &self.profile.id);
        let in_name = sql!("(l.merchant_key LIKE ? ESCAPE '!' OR", pattern);
        if !is_telling(part) {
            // Naming the accounts makes it read the period's transactions in the order of their index.
            return in_name.then(sql!(
                "l.transaction_id IN (SELECT s.id FROM transactions s WHERE s.profile_id = ?
                 AND s.account_id IN (SELECT id FROM accounts WHERE profile_id = ?) AND s.date BETWEEN ? AND ?
                 AND s.search LIKE ? ESCAPE '!'))",
                profile,
                profile,
                period.from,
                period.to,
                pattern,
            ));
        }
        let [first, last] = [period.from, period.to].map(|day| format!("{:04}", day.year()));
        let mut merchants = sql!(
            "(l.merchant_key IN (SELECT merchant_key FROM wordings WHERE profile_id = ? AND year BETWEEN ? AND ?
             AND (wording LIKE ? ESCAPE '!' OR merchant_key LIKE ? ESCAPE '!')",
            profile, first, last, wording(&pattern), pattern,
        );
        for name in ignored {
            merchants.push(sql!("AND merchant_key NOT LIKE ? ESCAPE '!'", containing(name)));
        }
        merchants.then(sql!(") AND")).then(in_name).then(sql!(
            "(SELECT s.search FROM transactions s WHERE s.profile_id = l.profile_id AND s.id = l.transaction_id) LIKE ? ESCAPE '!'))",
            pattern
        ))
    }
}
