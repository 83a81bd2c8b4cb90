//! A match gives its row the invoice's other party as its payee, and undoing it gives back the one that it had.

use std::collections::HashMap;

use lienzo_shared::domain::{books::TransactionId, untrusted::fold};
use lienzo_statements::merchants::{known_merchant, trade_name};

use crate::{
    BooksWriter, Result,
    db::{BATCH_ROWS, Sql, from_row, sql},
};

from_row! {
    struct Given {
        id: TransactionId = "transaction_id",
        party: String,
        former: String,
        given: String,
    }
}

from_row! {
    struct Named {
        id: TransactionId = "transaction_id",
        merchant: String,
        /// Of all the lines with that payee.
        line_count: u32,
    }
}

fn has_first_word(name: &str, of: &str) -> bool {
    fold(of)
        .split(' ')
        .find(|word| word.len() > 2)
        .is_some_and(|first| fold(name).split(' ').any(|word| word == first))
}

impl BooksWriter {
    /// `parties` has the registered name for every row that is matched.
    pub(super) async fn give_payees(&self, mut parties: HashMap<TransactionId, String>) -> Result<()> {
        let profile = &self.profile.id;
        let mut stale: Vec<Given> = self
            .db
            .all(sql!(
                "SELECT transaction_id, party, former, given FROM invoice_payees WHERE profile_id = ?",
                profile
            ))
            .await?;
        stale.retain(|it| parties.get(&it.id) != Some(&it.party) || parties.remove(&it.id).is_none());
        for batch in stale.chunks(BATCH_ROWS) {
            self.rename_rows(batch.iter().map(|it| (&it.id, &it.given, &it.former)).collect()).await?;
            let ids: Vec<_> = batch.iter().map(|it| &it.id).collect();
            self.db
                .run(
                    sql!("DELETE FROM invoice_payees WHERE profile_id = ? AND transaction_id IN", profile)
                        .then(Sql::list(&ids)),
                )
                .await?;
        }
        let fresh = self.choose_payees(&parties).await?;
        for batch in fresh.chunks(BATCH_ROWS) {
            self.rename_rows(batch.iter().map(|it| (&it.id, &it.former, &it.given)).collect()).await?;
        }
        let values =
            fresh.iter().map(|it| sql!("(?, ?, ?, ?, ?)", profile, it.id, it.party, it.former, it.given));
        self.db
            .insert_all("invoice_payees (profile_id, transaction_id, party, former, given)", values.collect())
            .await
    }

    /// A row keeps a name that the person gave it, or a brand's. So it does one that names the party already and that
    /// other rows share, since renaming only some would part a payee's history in two.
    async fn choose_payees(&self, parties: &HashMap<TransactionId, String>) -> Result<Vec<Given>> {
        let mut rows = Vec::<Named>::new();
        for ids in Vec::from_iter(parties.keys()).chunks(BATCH_ROWS) {
            let query = sql!(
                "SELECT transaction_id, merchant, (SELECT CAST(SUM(line_count) AS BIGINT) FROM merchants m
                     WHERE m.profile_id = l.profile_id AND m.merchant_key = l.merchant_key) AS line_count
                 FROM lines l WHERE profile_id = ? AND position = 0 AND transaction_id IN",
                self.profile.id
            );
            rows.extend(self.db.all(query.then(Sql::list(ids))).await?);
        }
        let mut alike = HashMap::<_, Vec<&Named>>::new();
        for row in &rows {
            alike.entry((&row.merchant, &parties[&row.id])).or_default().push(row);
        }
        let (names, mut given) = (self.payee_names().await?, Vec::new());
        for ((former, party), rows) in alike {
            let names_it = has_first_word(former, party) || has_first_word(party, former);
            let is_shared = rows.iter().any(|row| row.line_count as usize > rows.len());
            let is_kept =
                names.is_given(former) || known_merchant(former) == Some(former) || names_it && is_shared;
            let name = if is_kept { former.clone() } else { names.of(trade_name(party)) };
            given.extend(rows.iter().map(|row| Given {
                id: row.id.clone(),
                party: party.clone(),
                former: former.clone(),
                given: name.clone(),
            }));
        }
        Ok(given)
    }

    /// Each from one name to another. A row that has some third name by now keeps it.
    async fn rename_rows(&self, mut rows: Vec<(&TransactionId, &String, &String)>) -> Result<()> {
        rows.retain(|(_, from, to)| from != to);
        if rows.is_empty() {
            return Ok(());
        }
        let values =
            Sql::joined(rows.iter().map(|(id, from, to)| sql!("(?, ?, ?, ?)", id, from, to, fold(to))));
        let update =
            sql!("UPDATE lines SET merchant = v.column3, merchant_key = v.column4 FROM (VALUES").then(values);
        let of_them = sql!(
            ") AS v WHERE profile_id = ? AND transaction_id = v.column1 AND merchant = v.column2 AND transaction_id IN",
            self.profile.id
        );
        self.db
            .run(update.then(of_them).then(Sql::list(&Vec::from_iter(rows.iter().map(|it| it.0)))))
            .await
            .map(drop)
    }
}
