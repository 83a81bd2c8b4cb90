//! Lines as a bulk edit reads and writes them.

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountId, CategoryId, Context, ImportId, Kind, TransactionId},
        categories::{Categories, Category, OWNER_DRAW},
        rules::Actions,
        tags::retagged,
        untrusted::fold,
    },
    limits,
};
use serde::{Deserialize, Serialize};

use crate::{
    Books, BooksWriter, Result,
    db::{Sql, from_row, sql},
    ingest::Pairable,
};

from_row! {
    /// All that a bulk edit may change of a line. The last two are its whole transaction's.
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    pub(super) struct Sorted {
        pub kind: Kind,
        pub category: CategoryId = "category_id",
        pub context: Context,
        /// The person chose the category.
        pub corrected: bool,
        pub merchant: String,
        pub note: String,
        pub pairable: Option<String>,
    }
}

from_row! {
    pub(super) struct StoredLine {
        pub id: TransactionId,
        pub position: u32,
        pub account: AccountId = "account_id",
        pub import: Option<ImportId> = "import_id",
        pub date: Date,
        pub description: String,
        pub amount: Money = "amount_minor",
        pub whole: Money = "whole_minor",
        pub pair: Option<String> = "pair_id",
        pub sorted: Sorted = ..,
    }
}

impl StoredLine {
    pub fn is_split(&self) -> bool {
        self.amount != self.whole
    }

    /// `None` where it cannot take them. The category and context of a split or of a linked pair are only changed by
    /// opening it. `by_person` marks the category as their own choice.
    pub fn given(
        &self,
        give: &Actions,
        untag: &[String],
        categories: &Categories,
        by_person: bool,
    ) -> Option<Sorted> {
        let mut sorted = self.sorted.clone();
        sorted.context = give.context.unwrap_or(sorted.context);
        if let Some(category) =
            give.category.as_ref().filter(|&id| *id != sorted.category || self.pair.is_none())
        {
            sorted = Sorted { corrected: by_person, ..self.in_category(sorted, categories.get(category)?)? };
        }
        let is_moved = (&sorted.category, sorted.context) != (&self.sorted.category, self.sorted.context);
        let draw_context = if self.amount.is_positive() { Context::Personal } else { Context::Business };
        let is_no_draw = sorted.category.as_str() == OWNER_DRAW && sorted.context != draw_context;
        if is_moved && (self.is_split() || self.pair.is_some() || is_no_draw) {
            return None;
        }
        if !give.payee.is_empty() {
            sorted.merchant.clone_from(&give.payee);
        }
        if !give.tags.is_empty() || !untag.is_empty() {
            sorted.note = retagged(&sorted.note, &give.tags, untag);
        }
        (sorted.note.chars().count() <= limits::TEXT_CHARS).then_some(sorted)
    }

    /// `None` where that category is not for money that goes this way.
    pub fn in_category(&self, sorted: Sorted, category: &Category) -> Option<Sorted> {
        let kind = category.id.kind_of(category.kind, self.amount.is_positive());
        let pairable = Pairable::as_chosen(kind, &category.id).map(|it| it.key().to_owned());
        (category.kind != Kind::Income || self.amount.is_positive()).then(|| Sorted {
            kind,
            category: category.id.clone(),
            pairable,
            ..sorted
        })
    }
}

impl Books {
    /// A query of [`StoredLine`]s, to which conditions on `l` and `t` may be added.
    pub(super) fn stored_lines(&self) -> Sql {
        sql!(
            "SELECT t.id, l.position, t.account_id, t.import_id, t.date, t.description, l.amount_minor, t.pair_id,
                    t.amount_minor AS whole_minor, l.kind, l.category_id, l.context, l.corrected, l.merchant,
                    COALESCE(t.note, '') AS note, t.pairable
             FROM lines l CROSS JOIN transactions t WHERE t.profile_id = l.profile_id AND t.id = l.transaction_id AND"
        )
        .then(self.visible())
    }
}

impl BooksWriter {
    /// One batch of lines, each with what it becomes.
    pub(super) async fn store_sorted(&self, changes: &[(StoredLine, Sorted)]) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        // Naming the ids again keeps SQLite from walking every line of the profile.
        let (profile, ids) = (&self.profile.id, Vec::from_iter(changes.iter().map(|(line, _)| &line.id)));
        let lines =
            changes.iter().map(|(line, Sorted { kind, category, context, corrected, merchant, .. })| {
                sql!(
                    "(?, ?, ?, ?, ?, ?, ?, ?)",
                    line.id,
                    line.position,
                    kind,
                    category,
                    context,
                    corrected,
                    merchant,
                    fold(merchant)
                )
            });
        let update = sql!(
            "UPDATE lines SET kind = v.column3, category_id = v.column4, context = v.column5, corrected = v.column6,
                              merchant = v.column7, merchant_key = v.column8 FROM (VALUES"
        );
        let of_them = sql!(
            ") AS v WHERE profile_id = ? AND transaction_id = v.column1 AND position = v.column2 AND transaction_id IN",
            profile
        );
        self.db.run(update.then(Sql::joined(lines)).then(of_them).then(Sql::list(&ids))).await?;
        let firsts = changes.chunk_by(|one, next| one.0.id == next.0.id).map(|its| &its[0]);
        let wholes = firsts.map(|(line, Sorted { note, pairable, .. })| {
            let search = fold(&format!("{} {note}", line.description));
            sql!("(?, ?, ?, ?)", line.id, Some(note).filter(|note| !note.is_empty()), search, pairable)
        });
        let update = sql!(
            "UPDATE transactions SET note = v.column2, search = v.column3, pairable = v.column4, revision = revision + 1,
                                     unpaired_as = CASE WHEN pair_id IS NOT NULL OR pairable = v.column4 THEN unpaired_as END
             FROM (VALUES"
        );
        let of_them = sql!(") AS v WHERE profile_id = ? AND id = v.column1 AND id IN", profile);
        self.db.run(update.then(Sql::joined(wholes)).then(of_them).then(Sql::list(&ids))).await.map(drop)
    }
}
