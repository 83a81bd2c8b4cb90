//! Taking in a source's feeds, by the same steps as a file's statements.

use lienzo_shared::{
    api::importing::{Corrections, Format},
    domain::{
        books::{AccountId, ImportId},
        records::Account,
    },
};
use lienzo_statements::{AccountFacts, Balance, Reconciliation, Row, Statement};

use super::{
    Entry, Feed, Source,
    inserts::Inserts,
    part::{Matches, Part},
    plan::Plan,
};
use crate::{Books, BooksWriter, Result, db::sql, ids::id_from};

impl BooksWriter {
    /// Stores what is new of a source within this change.
    pub async fn take_in(&self, source: impl Source) -> Result<()> {
        for feed in source.feeds() {
            Box::pin(self.take_feed(feed)).await?;
        }
        Ok(())
    }

    async fn take_feed(&self, feed: Feed) -> Result<()> {
        let revision =
            self.db.value::<i64>(sql!("SELECT revision FROM profiles WHERE id = ?", self.profile.id)).await?;
        // The id comes from the source's name for the account, so that the person can rename it.
        let id = AccountId(id_from("acc", &format!("{}/{}", self.profile.id, feed.account.name)));
        let made_before = self.accounts().await?.into_iter().find(|account| account.id == id);
        let account = match made_before.or(self.account_named(&feed.account.name).await?) {
            Some(account) => account,
            None => self.create_account_as(id, &feed.account).await?,
        };
        let mut plan = Plan::new(self, self.lang).await?;
        // A write raises the profile's revision, and a feed with no new row still adds an import.
        let import =
            ImportId(id_from("imp", &format!("{}/{revision:?}/{}", self.profile.id, plan.published.len())));
        let row = |(line, entry): (u32, &Entry)| Row::new(line, entry.date, entry.amount, &entry.description);
        let rows = (1..).zip(&feed.entries).map(row).collect();
        plan.add_feed(self, import, account, feed, rows).await?;
        self.store_within(&plan).await
    }

    pub(super) async fn store_within(&self, plan: &Plan) -> Result<()> {
        let rates = self.rates().await?;
        for part in &plan.parts {
            self.stage_header(plan, part, None).await?;
            let rows = 0..part.rows().len();
            self.stage_overlaps(plan, part, rows.clone()).await?;
            for insert in Inserts::new((&plan.profile, &plan.sorter), (part, rows), &rates, self.db.dialect) {
                self.db.run(insert?).await?;
            }
        }
        self.publish(plan).await?;
        self.settle(plan).await.map(drop)
    }
}

impl Plan {
    pub(super) async fn add_feed(
        &mut self,
        books: &Books,
        id: ImportId,
        account: Account,
        feed: Feed,
        rows: Vec<Row>,
    ) -> Result<()> {
        let (origin, parsed) = (feed.origin.clone(), statement(&feed, rows).into());
        let (matches, corrections) = (Matches::default(), Corrections::default());
        self.add(books, Part { id, origin, account, parsed, feed: Some(feed), matches, corrections }).await
    }
}

fn statement(feed: &Feed, rows: Vec<Row>) -> Statement {
    Statement {
        format: Format::Delimited,
        table: None,
        account: AccountFacts::default(),
        rows,
        rejected: Vec::new(),
        skipped: Vec::new(),
        warnings: Vec::new(),
        period: Some(feed.covers),
        opening: None,
        closing: feed.balance.map(|stated| Balance { date: stated.date, amount: stated.amount }),
        card: None,
        reconciliation: Reconciliation::NothingToCheck,
    }
}
