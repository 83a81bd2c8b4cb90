//! What a transaction must be like to be stored, and storing its lines.

use lienzo_shared::{
    Money,
    domain::{
        books::{Context, Kind},
        categories::OWNER_DRAW,
        records::{Account, Line, Transaction, TransactionTerms},
        untrusted::{fold, printable},
    },
    limits,
};

use crate::{
    BooksWriter, Error, Result, Violation,
    db::{Sql, sql},
    error::require,
};

pub(super) fn is_draw(line: &Line) -> bool {
    line.category.as_str() == OWNER_DRAW
}

/// The kind and the context of one side of an owner's draw.
pub(super) fn draw_side(is_in: bool) -> (Kind, Context) {
    if is_in { (Kind::Income, Context::Personal) } else { (Kind::Expense, Context::Business) }
}

impl BooksWriter {
    /// The terms as they are stored. What a bank gave may break a rule, and is kept while it is not touched.
    pub(super) async fn checked_transaction(
        &self,
        terms: TransactionTerms,
        before: Option<&TransactionTerms>,
        account: &Account,
    ) -> Result<TransactionTerms> {
        if before.is_none_or(|before| before.date != terms.date) {
            self.check_past(terms.date)?;
        }
        if before.is_none_or(|before| (before.amount, before.kind) != (terms.amount, terms.kind)) {
            require(terms.amount != Money::ZERO, Violation::ZeroAmount)?;
            let goes_its_way = match terms.kind {
                Kind::Expense => terms.amount.is_negative(),
                Kind::Income | Kind::Refund => terms.amount.is_positive(),
                Kind::Transfer | Kind::Financing => true,
            };
            require(goes_its_way, Violation::SignAgainstKind)?;
        }
        let sorting = |terms: &TransactionTerms| (terms.amount, terms.kind, terms.lines.clone());
        if before.map(sorting) != Some(sorting(&terms)) {
            self.check_lines(&terms, account).await?;
        }
        let text = |text: &str, most: usize| {
            let text = printable(text);
            require(text.chars().count() <= most, Violation::TextTooLong { most }).map(|()| text)
        };
        let merchant = text(&terms.merchant, limits::DESCRIPTION_CHARS)?;
        let description = text(&terms.description, limits::DESCRIPTION_CHARS)?;
        require(!merchant.is_empty() || !description.is_empty(), Violation::NoDescription)?;
        let either = |one: &String, other: &String| if one.is_empty() { other.clone() } else { one.clone() };
        Ok(TransactionTerms {
            merchant: either(&merchant, &description),
            description: either(&description, &merchant),
            note: text(&terms.note, limits::TEXT_CHARS)?,
            ..terms
        })
    }

    async fn check_lines(&self, terms: &TransactionTerms, account: &Account) -> Result<()> {
        let (is_in, is_split) = (terms.amount.is_positive(), terms.lines.len() > 1);
        let most = limits::SPLIT_LINES;
        require((1..=most).contains(&terms.lines.len()), Violation::SplitPartCount { most })?;
        let categories = self.categories().await?;
        for line in &terms.lines {
            let is_a_part = line.amount != Money::ZERO && line.amount.is_positive() == is_in;
            require(!is_split || is_a_part, Violation::EmptySplitPart)?;
            let category =
                categories.get(&line.category).ok_or_else(|| Error::not_found("category", &line.category))?;
            let fits =
                category.kind == terms.kind || !matches!(category.kind, Kind::Transfer | Kind::Financing);
            require(
                fits,
                Violation::CategoryOfOtherKind { category: category.clone(), kind: category.kind },
            )?;
            let can_be_draw = !is_split && (terms.kind, line.context) == draw_side(is_in);
            require(can_be_draw || !is_draw(line), Violation::NotAnOwnerDraw)?;
        }
        let parts: Money = terms.lines.iter().map(|line| line.amount).sum();
        let shown = |amount: Money| (amount.abs(), account.currency);
        require(
            parts == terms.amount,
            Violation::SplitDoesNotAddUp { parts: shown(parts), total: shown(terms.amount) },
        )
    }

    /// Writes the terms over a stored transaction's. `corrected` says that the person chose its categories.
    pub(super) async fn store(
        &self,
        transaction: &Transaction,
        account: &Account,
        corrected: bool,
    ) -> Result<()> {
        let (profile, Transaction { id, revision, terms, .. }) = (&self.profile.id, transaction);
        let update = sql!(
            "UPDATE transactions SET date = ?, amount_minor = ?, description = ?, search = ?, note = ?, revision = ?
             WHERE profile_id = ? AND id = ?",
            terms.date,
            terms.amount,
            terms.description,
            fold(&format!("{} {}", terms.description, terms.note)),
            Some(&terms.note).filter(|note| !note.is_empty()),
            revision,
            profile,
            id,
        );
        self.db.run(update).await?;
        self.db
            .run(sql!("DELETE FROM lines WHERE profile_id = ? AND transaction_id = ?", profile, id))
            .await?;
        let rates = self.rates().await?;
        let mut values = Vec::new();
        for (position, line) in (0_u32..).zip(&terms.lines) {
            let base = rates.convert_to_store(line.amount, account.currency, terms.date)?;
            values.push(sql!("(?, ?, ?, ?, ?)", position, line.context, line.category, line.amount, base));
        }
        let insert = sql!(
            "INSERT INTO lines (profile_id, transaction_id, account_id, import_id, date, kind, corrected, merchant,
                                merchant_key, currency, position, context, category_id, amount_minor, base_minor)
             SELECT t.profile_id, t.id, t.account_id, t.import_id, t.date, ?, ?, ?, ?, ?, v.* FROM (VALUES",
            terms.kind, corrected, terms.merchant, fold(&terms.merchant), account.currency,
        );
        let of_it = sql!(") AS v, transactions t WHERE t.profile_id = ? AND t.id = ?", profile, id);
        self.db.run(insert.then(Sql::joined(values)).then(of_it)).await.map(drop)
    }
}
