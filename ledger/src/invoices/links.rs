//! The stored links between documents and bank rows, and what the person says of them.

use std::collections::HashSet;

use lienzo_shared::{
    Currency, Date, Money, Period,
    api::invoices::{Claim, Match},
    domain::{
        books::{AccountId, AccountType, TransactionId},
        records::Account,
        untrusted::mask_account_numbers,
    },
    keyed_enum, limits,
};
use serde_json::json;

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{BATCH_ROWS, Sql, from_row, parse, sql, text_columns},
    error::require,
};

keyed_enum! {
    pub enum LinkState {
        /// Each is the other's only candidate.
        Automatic = "automatic",
        Chosen = "chosen",
        /// It seems to pay what an invoice on credit has unpaid. It is no match until the person says so.
        Likely = "likely",
        /// The person says that they do not belong together.
        Refused = "refused",
    }
}

impl LinkState {
    pub fn is_a_match(self) -> bool {
        matches!(self, Self::Automatic | Self::Chosen)
    }
}

text_columns!(parse => LinkState);
from_row!(Claim { document, payment });

from_row! {
    #[derive(Debug, Clone)]
    pub struct BankRow {
        pub id: TransactionId,
        pub date: Date,
        /// In its account's currency.
        pub amount: Money = "amount_minor",
        pub currency: Currency,
        pub account: AccountId = "account_id",
        pub merchant_key: String,
        description: String,
    }
}

impl BankRow {
    pub fn description(&self) -> String {
        mask_account_numbers(&self.description)
    }
}

from_row! {
    #[derive(Debug, Clone)]
    pub struct Link {
        pub claim: Claim = ..,
        pub state: LinkState,
        pub row: BankRow = ..,
    }
}

from_row! {
    #[derive(PartialEq, Eq, Hash)]
    struct StoredLink {
        claim: Claim = ..,
        transaction: TransactionId = "transaction_id",
        state: LinkState,
    }
}

const ROW_COLUMNS: &str = "SELECT l.id, l.date, l.amount_minor, l.account_id, l.description,
    (SELECT currency FROM accounts a WHERE a.profile_id = l.profile_id AND a.id = l.account_id) AS currency,
    (SELECT merchant_key FROM lines n WHERE n.profile_id = l.profile_id AND n.transaction_id = l.id AND n.position = 0) AS merchant_key";

impl Books {
    pub(super) async fn invoice_links(&self, states: &[LinkState]) -> Result<Vec<Link>> {
        let joined = ", k.document, k.payment, k.state FROM invoice_links k CROSS JOIN transactions l
                      WHERE k.profile_id = ? AND l.id = k.transaction_id AND l.deleted = 0 AND k.state IN";
        let query = sql!(ROW_COLUMNS)
            .then(sql!(joined, self.profile.id))
            .then(Sql::list(states))
            .then(sql!("AND"))
            .then(self.visible());
        self.db.all(query.then(sql!("ORDER BY l.date, l.id, k.document"))).await
    }

    /// What is paid in cash seeks no row.
    pub(super) async fn bank_accounts_of_invoices(&self) -> Result<Vec<Account>> {
        Ok(self.accounts().await?.into_iter().filter(|it| it.account_type != AccountType::Cash).collect())
    }

    /// A condition on `transactions l`. Money between the person's own accounts has no invoice.
    pub(super) fn matchable(&self, days: Period) -> Sql {
        self.visible().then(sql!(
            "AND l.date BETWEEN ? AND ? AND l.deleted = 0 AND l.pair_id IS NULL",
            days.from,
            days.to
        ))
    }

    /// The latest so many rows that are matched to nothing, oldest first.
    pub async fn unmatched_rows(&self, days: Period, limit: u32) -> Result<Vec<BankRow>> {
        let accounts: Vec<_> = self.bank_accounts_of_invoices().await?.into_iter().map(|it| it.id).collect();
        if accounts.is_empty() {
            return Ok(Vec::new());
        }
        let query = sql!(ROW_COLUMNS).then(sql!("FROM transactions l WHERE")).then(self.matchable(days));
        let query = query
            .then(sql!("AND l.account_id IN"))
            .then(Sql::list(&accounts))
            .then(sql!("AND l.id NOT IN ("))
            .then(self.matched_rows());
        let mut rows = self.db.all(query.then(sql!(") ORDER BY l.date DESC, l.id LIMIT ?", limit))).await?;
        rows.reverse();
        Ok(rows)
    }

    /// A query for their ids.
    fn matched_rows(&self) -> Sql {
        self.with_invoices().then(sql!("AND state <> 'likely'"))
    }

    pub(crate) async fn matched_count(&self) -> Result<usize> {
        let query = sql!("SELECT COUNT(DISTINCT transaction_id) FROM (")
            .then(self.matched_rows())
            .then(sql!(") AS k"));
        Ok(self.db.value::<u32>(query).await?.unwrap_or(0) as usize)
    }
}

impl BooksWriter {
    pub(crate) async fn decide_match(
        &self,
        Match { claims, transaction }: Match,
        matched: bool,
    ) -> Result<()> {
        require((1..=limits::PAGE_ROWS as usize).contains(&claims.len()), Violation::NotTheirRow)?;
        let query = sql!(ROW_COLUMNS)
            .then(sql!("FROM transactions l WHERE"))
            .then(self.visible())
            .then(sql!("AND l.deleted = 0 AND l.id = ?", transaction));
        let row: BankRow =
            self.db.first(query).await?.ok_or_else(|| Error::not_found("transaction", &transaction))?;
        let register = self.load_register(&[LinkState::Chosen]).await?;
        let is_taken =
            register.links.iter().any(|link| link.row.id == transaction && !claims.contains(&link.claim));
        require(!(matched && is_taken), Violation::RowHasItsInvoice)?;
        let mut folios = Vec::new();
        for Claim { document, payment } in &claims {
            let entry = register.get(document).filter(|it| *payment as usize <= it.invoice.payments.len());
            let entry = entry.ok_or_else(|| Error::not_found("invoice", document))?;
            require(
                !entry.is_cancelled && entry.brings_money() == row.amount.is_positive(),
                Violation::NotTheirRow,
            )?;
            let upsert = sql!(
                "INSERT INTO invoice_links (profile_id, transaction_id, document, payment, state) VALUES (?, ?, ?, ?, ?)
                 ON CONFLICT (profile_id, transaction_id, document, payment) DO UPDATE SET state = excluded.state",
                self.profile.id, transaction, document, payment, if matched { LinkState::Chosen } else { LinkState::Refused },
            );
            self.db.run(upsert).await?;
            folios.push(entry.invoice.number());
        }
        let entry = json!({ "description": row.description, "date": row.date, "folio": folios });
        self.audit(if matched { "match_invoice" } else { "unmatch_invoice" }, &(), &entry).await?;
        self.match_invoices().await
    }

    /// Makes these the only links, touching just those that differ.
    pub(super) async fn replace_links(&self, links: &[(Claim, TransactionId, LinkState)]) -> Result<()> {
        let profile = &self.profile.id;
        let query = sql!(
            "SELECT document, payment, transaction_id, state FROM invoice_links WHERE profile_id = ?",
            profile
        );
        let stored: HashSet<StoredLink> = self.db.all(query).await?.into_iter().collect();
        let wanted: HashSet<_> = links
            .iter()
            .cloned()
            .map(|(claim, transaction, state)| StoredLink { claim, transaction, state })
            .collect();
        let changed: HashSet<_> = stored.symmetric_difference(&wanted).map(|it| &it.transaction).collect();
        for ids in Vec::from_iter(&changed).chunks(BATCH_ROWS) {
            self.db
                .run(
                    sql!("DELETE FROM invoice_links WHERE profile_id = ? AND transaction_id IN", profile)
                        .then(Sql::list(ids)),
                )
                .await?;
        }
        let values = wanted.iter().filter(|it| changed.contains(&it.transaction));
        let values = values.map(|it| {
            sql!("(?, ?, ?, ?, ?)", profile, it.transaction, it.claim.document, it.claim.payment, it.state)
        });
        self.db
            .insert_all(
                "invoice_links (profile_id, transaction_id, document, payment, state)",
                values.collect(),
            )
            .await
    }
}
