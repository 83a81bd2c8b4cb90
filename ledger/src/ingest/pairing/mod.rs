//! Linking the two sides of a transfer, a card payment or an owner's draw, whichever came first.

mod exchange;
mod owners;
mod search;
mod side;

use std::collections::BTreeMap;

use lienzo_shared::{
    Period,
    domain::{
        books::{AccountId, Context, ImportId, Kind, TransactionId},
        calendar::add_days,
        categories::{BuiltIn, OWNER_DRAW},
    },
};
pub(crate) use side::Pairable;

use self::{
    owners::With,
    search::{Pair, Search},
    side::{SLOW_DAYS, Side},
};
use crate::{
    BooksWriter, Result,
    db::{BATCH_ROWS, Sql, sql},
    ids::new_id,
    records::rates::Shown,
};

/// The rows that take each kind and category.
type Resorted<'a> = BTreeMap<(Kind, &'a str), Vec<TransactionId>>;

impl BooksWriter {
    /// Pairs what can be paired around these days, and returns how many pairs it made. A transfer with the owner whose
    /// other side is not in the books is still no spending or income.
    pub(crate) async fn pair_transfers(&self, days: Period) -> Result<usize> {
        let owners = self.owners().await?;
        if self.accounts().await?.len() < 2 && !owners.are_known() {
            return Ok(0);
        }
        let sides = self.sides(days).await?;
        let mut search = Search::run(&sides, owners);
        search.across_currencies(&self.rates().await?, self.profile.currency);
        let (mut resorted, mut has_rates) = (Resorted::new(), false);
        for pair in &search.pairs {
            has_rates |= self.link(pair, &mut resorted).await?;
        }
        let alone = sides
            .iter()
            .zip(&search.is_taken)
            .filter(|&(side, &is_taken)| !is_taken && side.pairable > Pairable::Transfer);
        for (side, _) in alone {
            let is_draw = side.context == Context::Business && side.amount.is_negative();
            let sorted = if is_draw { (Kind::Expense, OWNER_DRAW) } else { (Kind::Transfer, "transfer") };
            match (search.owners.with(side) == With::Owner, side.is_marked) {
                (true, false) => resorted.entry(sorted).or_default().push(side.id.clone()),
                (false, true) => self.unlink(&side.id).await?,
                _ => {}
            }
        }
        for ((kind, category), ids) in resorted {
            for ids in ids.chunks(BATCH_ROWS) {
                self.resort(ids, kind, category).await?;
            }
        }
        if has_rates {
            self.revalue().await?;
        }
        Ok(search.pairs.len())
    }

    async fn sides(&self, days: Period) -> Result<Vec<Side>> {
        let query = sql!(
            "SELECT t.id, t.account_id, t.import_id, t.date, t.amount_minor, t.description, l.merchant_key, l.context,
                    l.currency, l.kind, l.category_id, CASE WHEN l.corrected <> 0 THEN 'fixed' ELSE t.pairable END AS pairable,
                    CAST(CASE WHEN t.account_id IN (SELECT id FROM accounts WHERE profile_id = ? AND type = 'credit_card')
                         THEN 1 ELSE 0 END AS BIGINT) AS on_card,
                    CAST(CASE WHEN t.search LIKE '%reembolso%' THEN 1 ELSE 0 END AS BIGINT) AS pays_back,
                    CAST(CASE WHEN t.unpaired_as IS NOT NULL AND l.corrected = 0 AND t.pairable <> 'fixed'
                         THEN 1 ELSE 0 END AS BIGINT) AS is_marked
             FROM transactions t CROSS JOIN lines l
             WHERE t.profile_id = ? AND t.pairable IS NOT NULL AND t.pair_id IS NULL AND t.date BETWEEN ? AND ?
               AND l.transaction_id = t.id AND l.position = 0 AND l.amount_minor = t.amount_minor AND",
            self.profile.id,
            self.profile.id,
            add_days(days.from, -SLOW_DAYS),
            add_days(days.to, SLOW_DAYS),
        );
        self.db.all(query.then(self.visible()).then(sql!("ORDER BY t.date, t.id"))).await
    }

    /// Says whether the pair gave an exchange rate.
    async fn link<'a>(
        &self,
        &Pair { out, received, category }: &Pair<'a>,
        resorted: &mut Resorted<'a>,
    ) -> Result<bool> {
        let pair = new_id("pair");
        let update = sql!("UPDATE transactions SET pair_id = ? WHERE profile_id = ?", pair, self.profile.id);
        self.db.run(update.then(sql!("AND id IN (?, ?)", out.id, received.id))).await?;
        for (side, as_draw) in [(out, Kind::Expense), (received, Kind::Income)] {
            // A label from the person's own file is kept, unless this is a draw, which only its category marks.
            let is_own = BuiltIn::find(side.category.as_str()).is_none();
            let sorted = match category {
                OWNER_DRAW => (as_draw, category),
                _ => (Kind::Transfer, if is_own { side.category.as_str() } else { category }),
            };
            if side.pairable != Pairable::Fixed {
                resorted.entry(sorted).or_default().push(side.id.clone());
            }
        }
        let rate = received.amount.decimal().checked_div(-out.amount.decimal()).unwrap_or_default();
        let shown = Shown { account: &out.account, import: out.import.as_ref(), pair: Some(&pair) };
        self.note_rate(out.date, (out.currency, received.currency), rate, shown).await
    }

    /// Keeps what the rows were, for the day that their other side is taken back.
    pub(super) async fn resort(&self, ids: &[TransactionId], kind: Kind, category: &str) -> Result<()> {
        let keep = sql!(
            "UPDATE transactions SET unpaired_as = (SELECT l.kind || ' ' || l.category_id FROM lines l
                 WHERE l.profile_id = transactions.profile_id AND l.transaction_id = transactions.id AND l.position = 0)
             WHERE profile_id = ? AND unpaired_as IS NULL AND id IN",
            self.profile.id
        );
        self.db.run(keep.then(Sql::list(ids))).await?;
        let change = sql!(
            "UPDATE lines SET kind = ?, category_id = ? WHERE profile_id = ? AND corrected = 0 AND transaction_id IN",
            kind,
            category,
            self.profile.id,
        );
        self.db.run(change.then(Sql::list(ids))).await.map(drop)
    }

    /// Puts back as they were the rows that were linked to an import's.
    pub(super) async fn unpair(&self, import: &ImportId, account: &AccountId) -> Result<()> {
        let profile = &self.profile.id;
        let linked = sql!(
            "SELECT id FROM transactions WHERE profile_id = ? AND pair_id IS NOT NULL AND pair_id IN
                 (SELECT pair_id FROM transactions WHERE profile_id = ? AND pair_id IS NOT NULL AND account_id = ?
                                                     AND import_id = ? UNION SELECT ?)",
            profile, profile, account, import, import,
        );
        for id in self.db.column(linked).await? {
            self.unlink(&id).await?;
        }
        self.forget_rates_of_lost_pairs().await
    }

    async fn unlink(&self, id: &TransactionId) -> Result<()> {
        let its_row = || sql!("WHERE profile_id = ? AND id = ?", self.profile.id, id);
        let was =
            self.db.value::<String>(sql!("SELECT unpaired_as FROM transactions").then(its_row())).await?;
        if let Some((kind, category)) = was.as_deref().and_then(|was| was.split_once(' ')) {
            let restore = sql!(
                "UPDATE lines SET kind = ?, category_id = ? WHERE profile_id = ? AND transaction_id = ? AND corrected = 0",
                kind,
                category,
                self.profile.id,
                id,
            );
            self.db.run(restore).await?;
        }
        self.db
            .run(sql!("UPDATE transactions SET pair_id = NULL, unpaired_as = NULL").then(its_row()))
            .await
            .map(drop)
    }
}
