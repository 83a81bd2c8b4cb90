//! Sorting again what an earlier Lienzo imported, as an import would sort it today. Nothing that the person chose is
//! touched: not a category, a split or a name, nor the categories that a file brought from another app.

use std::collections::{BTreeMap, HashMap, HashSet};

use lienzo_shared::{
    Period,
    api::{
        pages::{Move, Resorting},
        writes::Written,
    },
    domain::{
        books::{AccountId, CategoryId, ImportId, TransactionId},
        categories::{BuiltIn, CASH, TO_CASH, UNCATEGORIZED},
        records::Account,
        untrusted::mask_account_numbers,
    },
};
use serde_json::Value;

use super::lines::{Sorted, StoredLine};
use crate::{
    Books, BooksWriter, Result, Violation,
    db::{FromRow, Sql, from_row, sql},
    error::require,
    ingest::{SORTING, Sorter},
};

/// How many names a preview gives as examples.
const EXAMPLES: usize = 5;
const RENAMINGS: usize = 12;

struct Resorter {
    sorter: Sorter,
    accounts: HashMap<AccountId, Account>,
    /// The imports whose files had categories of their own.
    labelled: HashSet<ImportId>,
    /// The transactions whose payee the person typed.
    named: HashSet<TransactionId>,
}

from_row! {
    struct Edition {
        before_json: Value,
        after_json: Value,
    }
}

impl Resorter {
    async fn load(books: &Books) -> Result<Self> {
        let profile = &books.profile.id;
        let labelled = sql!(
            "SELECT id FROM imports WHERE profile_id = ? AND (COALESCE(layout, signature) LIKE '%categor%'
                 OR COALESCE(layout, signature) LIKE '%rubro%' OR COALESCE(layout, signature) LIKE 'export%'
                 OR COALESCE(layout, signature) LIKE 'qif%')",
            profile
        );
        let edits = sql!(
            "SELECT before_json, after_json FROM audit WHERE profile_id = ? AND action = 'update_transaction'",
            profile
        );
        let renamed = |Edition { before_json: before, after_json: after }| {
            after["id"]
                .as_str()
                .filter(|_| before["terms"]["merchant"] != after["terms"]["merchant"])
                .map(Into::into)
        };
        Ok(Self {
            sorter: Sorter::load(books).await?,
            accounts: books
                .accounts()
                .await?
                .into_iter()
                .map(|account| (account.id.clone(), account))
                .collect(),
            labelled: books.db.column(labelled).await?.into_iter().collect(),
            named: books.db.all(edits).await?.into_iter().filter_map(renamed).collect(),
        })
    }

    fn sorted(&self, line: &StoredLine) -> Sorted {
        let mut sorted = line.sorted.clone();
        let Some(account) = self.accounts.get(&line.account) else { return sorted };
        let found = self.sorter.sort_stored(line.date, line.whole, &line.description, account);
        if !self.named.contains(&line.id) && sorted.merchant != found.entry.merchant {
            sorted.merchant = self.sorter.better_name(sorted.merchant, found.entry.merchant);
        }
        let category = sorted.category.as_str();
        let is_labelled = line.import.as_ref().is_some_and(|import| self.labelled.contains(import))
            || BuiltIn::find(category).is_none();
        let is_chosen = sorted.corrected || line.is_split() || is_labelled && category != UNCATEGORIZED;
        // Whether a withdrawal is spending depends on the cash that was noted since.
        let is_cash = [category, &found.entry.category].iter().all(|it| [CASH, TO_CASH].contains(it));
        let knows_less = found.entry.category == UNCATEGORIZED && category != UNCATEGORIZED;
        if is_chosen || line.pair.is_some() || is_cash || knows_less {
            return sorted;
        }
        let pairable = found.pairable.map(|it| it.key().to_owned());
        Sorted { kind: found.entry.kind, category: CategoryId(found.entry.category), pairable, ..sorted }
    }
}

impl Books {
    fn old_imports(&self) -> Sql {
        sql!(
            "SELECT id FROM imports WHERE profile_id = ? AND published = 1 AND batch_id IS NOT NULL AND sorting < ?",
            self.profile.id,
            SORTING
        )
    }

    pub(in crate::edits) async fn can_sort_again(&self) -> Result<bool> {
        Ok(self
            .db
            .value::<String>(self.old_imports().then(sql!("AND row_count > 0 LIMIT 1")))
            .await?
            .is_some())
    }

    async fn revision(&self) -> Result<i64> {
        Ok(self
            .db
            .value(sql!("SELECT revision FROM profiles WHERE id = ?", self.profile.id))
            .await?
            .unwrap_or(0))
    }

    fn of_old_imports(&self) -> Sql {
        sql!("AND l.position = 0 AND l.import_id IN (").then(self.old_imports()).then(sql!(")"))
    }

    pub(in crate::edits) async fn resorting(&self) -> Result<Resorting> {
        let resorter = Resorter::load(self).await?;
        let mut preview = Resorting { revision: self.revision().await?, ..Resorting::default() };
        let mut moves = BTreeMap::<_, (u32, Vec<String>)>::new();
        let mut note = |line: StoredLine| {
            let (after, before) = (resorter.sorted(&line), line.sorted);
            let [was, is] = [&before.merchant, &after.merchant].map(|name| mask_account_numbers(name));
            preview.kept += u32::from(before.corrected);
            if after.category != before.category {
                let (count, payees) = moves.entry((before.category, after.category)).or_default();
                *count += 1;
                payees.extend((payees.len() < EXAMPLES && !payees.contains(&is)).then(|| is.clone()));
            }
            if was != is {
                preview.renamed += 1;
                let is_new =
                    preview.names.len() < RENAMINGS && preview.names.iter().all(|known| known.1 != is);
                preview.names.extend(is_new.then_some((was, is)));
            }
        };
        let query = self.stored_lines().then(self.of_old_imports());
        self.db.each(query, |row| StoredLine::from_row(&row).map(&mut note)).await?;
        let moves = moves.into_iter().map(|((from, to), (count, payees))| Move { from, to, count, payees });
        preview.moves = moves.collect();
        preview.moves.sort_by_key(|it| std::cmp::Reverse(it.count));
        Ok(preview)
    }
}

impl BooksWriter {
    pub(in crate::edits) async fn sort_again(
        &self,
        revision: i64,
        except: &[(CategoryId, CategoryId)],
        renames: bool,
    ) -> Result<Written> {
        require(revision == self.revision().await?, Violation::PreviewStale)?;
        let resorter = Resorter::load(self).await?;
        let ids =
            sql!("SELECT transaction_id FROM lines l WHERE").then(self.visible()).then(self.of_old_imports());
        let mut sort = |line: &StoredLine| {
            let (before, after) = (&line.sorted, resorter.sorted(line));
            let merchant = if renames { after.merchant.clone() } else { before.merchant.clone() };
            let is_left_out =
                except.iter().any(|(from, to)| (from, to) == (&before.category, &after.category));
            Some(Sorted { merchant, ..if is_left_out { before.clone() } else { after } })
        };
        let revision = self.revise(&self.db.column(ids).await?, &mut sort).await?;
        let written = self.record("sort_again", revision).await?;
        self.pair_transfers(Period::ALL_TIME).await?;
        self.keep_old_sorting().await.map(|()| written)
    }

    /// Ends the offer.
    pub(in crate::edits) async fn keep_old_sorting(&self) -> Result<()> {
        let update = sql!("UPDATE imports SET sorting = ? WHERE profile_id = ?", SORTING, self.profile.id);
        self.db.run(update).await.map(drop)
    }
}
