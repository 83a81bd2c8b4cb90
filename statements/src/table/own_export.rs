//! Reading our own CSV back.

use std::{collections::BTreeMap, str::FromStr};

use lienzo_shared::{
    api::importing::{Format, Role},
    domain::untrusted::from_spreadsheet_text,
    limits,
};

use crate::{
    AccountFacts, Details, Excess, Parsed, Part, Reason, Refusal, Row, Statement, Warning, cells,
    export::HEADER, grid::Record, table::body::Body,
};

/// Where each column of [`HEADER`] is, in an export that a spreadsheet may have saved again.
pub(crate) struct Columns(BTreeMap<&'static str, usize>);

impl Columns {
    pub(crate) fn find(header: Record) -> Option<Self> {
        let find = |name: &'static str| {
            Some((name, header.values().position(|cell| cell.eq_ignore_ascii_case(name))?))
        };
        HEADER.into_iter().map(find).collect::<Option<_>>().map(Self)
    }

    /// One statement for each account.
    pub(crate) fn read(&self, body: &Body, warnings: Vec<Warning>) -> Result<Vec<Parsed>, Refusal> {
        let mut statements = vec![Statement { warnings, ..Statement::new(Format::Export) }];
        let (mut previous, mut joined) = (None, BTreeMap::<usize, Vec<u32>>::new());
        for record in body.records() {
            let (account, mut row) = match self.line(body, record) {
                Ok(read) => read,
                Err(reason) => {
                    statements[0].leave_out(record.line, reason);
                    continue;
                }
            };
            let known = statements.iter().position(|known| known.account == account || known.rows.is_empty());
            if known.is_none() {
                if statements.len() == limits::STATEMENT_ACCOUNTS {
                    return Err(Excess::Accounts.into());
                }
                statements.push(Statement::new(Format::Export));
            }
            let index = known.unwrap_or(statements.len() - 1);
            let statement = &mut statements[index];
            statement.account = account;
            let id = self.text(record, "id");
            let is_part = previous.replace((index, id)) == Some((index, id)) && !id.is_empty();
            match statement.rows.last_mut().filter(|whole| is_part && whole.date == row.date) {
                Some(whole) => {
                    whole.amount += row.amount;
                    joined.entry(index).or_default().push(whole.line);
                    let parts = row.details.take().map(|details| details.parts).unwrap_or_default();
                    whole.details.get_or_insert_default().parts.extend(parts);
                }
                None => statement.rows.push(row),
            }
        }
        let parsed = |(index, statement): (usize, Statement)| Parsed {
            names_account: true,
            joined: joined.remove(&index).unwrap_or_default(),
            ..statement.into()
        };
        Ok(statements.into_iter().enumerate().map(parsed).collect())
    }

    fn text<'a>(&self, record: Record<'a>, name: &str) -> &'a str {
        self.0.get(name).map_or("", |&column| from_spreadsheet_text(record.raw(column)))
    }

    fn keyed<T: FromStr>(&self, record: Record, name: &str) -> Result<T, Reason> {
        let cell = self.text(record, name);
        cell.trim()
            .parse()
            .or_else(|_| cell.trim().to_lowercase().parse())
            .map_err(|_| Reason::BadValue(cell.into()))
    }

    fn line<'a>(&self, body: &Body<'a>, record: Record<'a>) -> Result<(AccountFacts, Row), Reason> {
        let text = |name| self.text(record, name);
        let date = body.date(record)?;
        let amount = body.figure(record, Role::Amount)?.ok_or(Reason::NoAmount)?.value;
        let account = AccountFacts {
            name: Some(cells::tidy(text("account"))).filter(|name| !name.is_empty()),
            last_digits: None,
            account_type: Some(self.keyed(record, "account_type")?),
            currency: Some(self.keyed(record, "currency")?),
            context: Some(self.keyed(record, "account_context")?),
        };
        let part =
            Part { amount, category: cells::tidy(text("category")), context: self.keyed(record, "context")? };
        let mut row = Row::new(record.line, date, amount, text("description"));
        // The transaction's own id, by which the books that it came from know it however it was corrected.
        row.bank_id = cells::bank_id(text("id"));
        row.details = Some(Box::new(Details {
            note: cells::head(text("note"), limits::TEXT_CHARS).replace('\0', ""),
            merchant: Some(cells::tidy(text("merchant"))),
            kind: Some(self.keyed(record, "kind")?),
            parts: vec![part],
        }));
        Ok((account, row))
    }
}
