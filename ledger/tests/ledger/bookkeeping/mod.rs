//! What a person does by hand.

mod accounts;
mod bulk;
mod rules;
mod searching;
mod sorting;
mod totals;
mod transactions;

use lienzo_ledger::{Actor, Result};
use lienzo_shared::{
    Lang, Money,
    api::{
        bookkeeping::{Edit, Edited, Search, Section, Sheet},
        importing::ExportFormat,
        pages::{More, PageTopic},
        writes::Written,
    },
    domain::{
        books::{Context, Kind, ProfileId},
        records::{Account, Line, Transaction, TransactionTerms},
    },
};

use serde_json::Value;

use crate::{
    database::{Database, TODAY},
    statements::export,
};

fn money(text: &str) -> Money {
    text.parse().unwrap()
}

fn line(amount: &str, category: &str, context: Context) -> Line {
    Line { amount: money(amount), category: category.into(), context }
}

fn tacos(amount: &str) -> TransactionTerms {
    TransactionTerms {
        date: TODAY,
        amount: money(amount),
        kind: Kind::Expense,
        merchant: "Tacos".into(),
        description: String::new(),
        note: String::new(),
        lines: vec![line(amount, "food", Context::Personal)],
    }
}

impl Database {
    async fn attempt(&self, edit: Edit) -> Result<Edited> {
        let mut change = self.ledger.write(&ProfileId::me(), Actor::Person, Lang::En).await?;
        let edited = change.apply(edit).await?;
        change.commit().await.map(|()| edited)
    }

    /// Makes the edit, and checks that it was audited.
    async fn edit(&self, edit: Edit) -> Edited {
        let entries = "CREATE TABLE IF NOT EXISTS seen (number BIGINT)";
        let newer = "INSERT INTO seen SELECT number FROM audit WHERE number NOT IN (SELECT number FROM seen)";
        self.execute(entries).await.unwrap();
        self.execute(newer).await.unwrap();
        let edited = self.attempt(edit).await.unwrap();
        assert!(self.execute(newer).await.unwrap() > 0, "no audit entry");
        edited
    }

    /// Checks that the edit is refused with these words, and that the books are as they were.
    async fn refuses(&self, edit: Edit, words: &str) {
        let before = export(&self.ledger, ExportFormat::Json).await;
        let reason = self.attempt(edit).await.unwrap_err().for_person(Lang::En);
        assert!(reason.contains(words), "{reason:?} lacks {words:?}");
        assert_eq!(export(&self.ledger, ExportFormat::Json).await, before);
    }

    /// A write in the JSON that a form sends. A refusal is given in words.
    async fn send(&self, request: &str, write: Value) -> Result<Written, String> {
        let mut change = self.ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
        let written = change.write(request, serde_json::from_value(write).unwrap()).await;
        let written = written.map_err(|error| error.for_person(Lang::En))?;
        change.commit().await.unwrap();
        Ok(written)
    }

    pub async fn write(&self, write: Value) -> Result<Written, String> {
        self.send(&uuid::Uuid::new_v4().to_string(), write).await
    }

    pub async fn page(&self, topic: PageTopic) -> More {
        self.ledger.read(&ProfileId::me()).await.unwrap().page(&topic, Lang::En).await.unwrap().more
    }

    async fn sheet(&self, section: Section) -> Sheet {
        self.ledger.read(&ProfileId::me()).await.unwrap().sheet(&section, Lang::En).await.unwrap()
    }

    async fn account(&self, name: &str) -> Account {
        self.sheet(Section::Accounts).await.accounts.into_iter().find(|account| account.name == name).unwrap()
    }

    /// The one transaction that this text finds.
    pub async fn find(&self, text: &str) -> Transaction {
        let search = Search { text: text.into(), ..Search::default() };
        let mut found = self.sheet(Section::Transactions(search)).await.listed.found.transactions;
        assert_eq!(found.len(), 1, "{text}");
        found.remove(0)
    }

    async fn changing(&self, text: &str, change: impl FnOnce(&mut TransactionTerms)) -> Edit {
        let Transaction { id, revision, mut terms, .. } = self.find(text).await;
        change(&mut terms);
        Edit::UpdateTransaction { id, revision, terms }
    }

    async fn deleting(&self, text: &str) -> Edit {
        let Transaction { id, revision, .. } = self.find(text).await;
        Edit::DeleteTransaction { id, revision }
    }
}
