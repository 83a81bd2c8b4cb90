//! Mending the signs of files that were read for the wrong type of account.

use lienzo_shared::{
    Date, Lang, Money, Period,
    api::{importing::Corrections, receipt::ReversedAccount},
    domain::{
        books::{AccountId, AccountType, CategoryId, ImportId, ProfileId, TransactionId},
        categories::BuiltIn,
        records::Account,
    },
};

use super::{
    Pairable,
    fingerprint::Fingerprint,
    sorting::{Found, Sorter},
};
use crate::{
    Actor, Books, BooksWriter, Ledger, Result,
    db::{from_row, sql},
};

from_row! {
    struct Reversed {
        import_id: ImportId,
        row_count: u32,
    }
}

from_row! {
    struct Stored {
        id: TransactionId,
        fingerprint: String,
        date: Date,
        amount_minor: Money,
        description: String,
        category_id: Option<CategoryId>,
        corrected: Option<bool>,
    }
}

from_row! {
    struct Corrected {
        key: String = "which",
        corrections: Corrections,
    }
}

fn is_card(account: &Account) -> bool {
    account.account_type == AccountType::CreditCard
}

impl Books {
    pub async fn reversed_accounts(&self) -> Result<Vec<ReversedAccount>> {
        let mut reversed = Vec::new();
        for account in self.accounts().await? {
            let rows = self.reversed_imports(&account).await?.iter().map(|import| import.row_count).sum();
            reversed.extend((rows > 0).then_some(ReversedAccount {
                id: account.id,
                name: account.name,
                rows,
            }));
        }
        Ok(reversed)
    }

    /// Those that were read for the other type of account, and in which most money comes in.
    async fn reversed_imports(&self, account: &Account) -> Result<Vec<Reversed>> {
        let query = sql!(
            "SELECT t.import_id, COUNT(*) AS row_count FROM imports i CROSS JOIN transactions t
             WHERE i.profile_id = ? AND i.account_id = ? AND i.published = 1 AND i.batch_id IS NOT NULL AND i.read_as_card <> ?
               AND t.profile_id = i.profile_id AND t.account_id = i.account_id AND t.import_id = i.id AND t.deleted = 0
             GROUP BY t.import_id HAVING SUM(CASE WHEN t.amount_minor > 0 THEN 1 ELSE -1 END) > 0",
            self.profile.id, account.id, is_card(account),
        );
        self.db.all(query).await
    }
}

impl Ledger {
    /// Turns round the files that [`Books::reversed_accounts`] counts, or with `turn` false, takes them as they are.
    pub async fn mend_signs(
        &self,
        profile: &ProfileId,
        account: &AccountId,
        turn: bool,
        lang: Lang,
    ) -> Result<()> {
        let writer = self.writer(profile, Actor::Person, lang).await?;
        let account = writer.account(account).await?;
        let reversed = if turn { writer.reversed_imports(&account).await? } else { Vec::new() };
        let sorter = Sorter::load(&writer).await?;
        for Reversed { import_id, .. } in &reversed {
            writer.turn_round(import_id, &account, &sorter).await?;
        }
        let settled = sql!(
            "UPDATE imports SET read_as_card = ? WHERE profile_id = ? AND account_id = ?",
            is_card(&account),
            profile,
            account.id
        );
        writer.db.run(settled).await?;
        if !reversed.is_empty() {
            writer.forget_inversions(&account.id).await?;
            writer.settle_accounts(vec![account.id.clone()], Some(Period::ALL_TIME)).await?;
        }
        writer
            .audit(
                "mend_signs",
                &(),
                &(&account.name, reversed.iter().map(|import| import.row_count).sum::<u32>()),
            )
            .await?;
        writer.commit().await
    }
}

impl BooksWriter {
    /// A row whose amount the person changed keeps it, and a category that they chose stays.
    async fn turn_round(&self, import: &ImportId, account: &Account, sorter: &Sorter) -> Result<()> {
        let profile = &self.profile.id;
        self.unpair(import, &account.id).await?;
        let rows = sql!(
            "SELECT t.id, t.fingerprint, t.date, t.amount_minor, t.description, l.category_id, l.corrected FROM transactions t
             LEFT JOIN lines l ON l.profile_id = t.profile_id AND l.transaction_id = t.id AND l.position = 0
             WHERE t.profile_id = ? AND t.account_id = ? AND t.import_id = ? AND t.fingerprint IS NOT NULL",
            profile, account.id, import,
        );
        for stored in self.db.all::<Stored>(rows).await? {
            let Some(print) = Fingerprint::parse(&stored.fingerprint) else { continue };
            let (turned, is_as_read) =
                (Fingerprint { amount: -print.amount, ..print }, stored.amount_minor == print.amount);
            let amount = if is_as_read { turned.amount } else { stored.amount_minor };
            let Found { entry, pairable, .. } =
                sorter.sort_stored(stored.date, amount, &stored.description, account);
            let is_chosen =
                |id: &CategoryId| stored.corrected == Some(true) || BuiltIn::find(id.as_str()).is_none();
            let chosen = stored.category_id.filter(is_chosen).and_then(|id| sorter.categories.get(&id));
            let (kind, category) = chosen.map_or((entry.kind, entry.category.as_str()), |it| {
                (it.id.kind_of(it.kind, amount.is_positive()), it.id.as_str())
            });
            let update = sql!(
                "UPDATE transactions SET amount_minor = ?, fingerprint = ?, pairable = ?, revision = revision + 1 WHERE profile_id = ? AND id = ?",
                amount,
                turned.stored(),
                pairable.map(Pairable::key),
                profile,
                stored.id,
            );
            self.db.run(update).await?;
            if is_as_read {
                let lines = sql!(
                    "UPDATE lines SET amount_minor = -amount_minor, base_minor = -base_minor, kind = ?,
                                      category_id = CASE WHEN position = 0 THEN ? ELSE category_id END
                     WHERE profile_id = ? AND transaction_id = ?",
                    kind,
                    category,
                    profile,
                    stored.id,
                );
                self.db.run(lines).await?;
            }
        }
        let balances = sql!(
            "UPDATE balances SET amount_minor = -amount_minor WHERE profile_id = ? AND account_id = ? AND import_id = ?",
            profile,
            account.id,
            import
        );
        self.db.run(balances).await.map(drop)
    }

    /// The account's type now tells the signs of its next file.
    async fn forget_inversions(&self, account: &AccountId) -> Result<()> {
        for (table, key) in [("imports", "id"), ("layouts", "fingerprint")] {
            let its_rows = || sql!("WHERE profile_id = ? AND account_id = ?", self.profile.id, account);
            let query = sql!("SELECT corrections,")
                .then(sql!(key))
                .then(sql!("AS which FROM"))
                .then(sql!(table))
                .then(its_rows());
            for Corrected { key: which, corrections } in
                self.db.all(query.then(sql!("AND corrections IS NOT NULL"))).await?
            {
                let kept = serde_json::to_string(&Corrections { inverted: None, ..corrections })?;
                let update =
                    sql!("UPDATE").then(sql!(table)).then(sql!("SET corrections = ?", kept)).then(its_rows());
                self.db.run(update.then(sql!("AND")).then(sql!(key)).then(sql!("= ?", which))).await?;
            }
        }
        Ok(())
    }
}
