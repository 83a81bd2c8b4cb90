//! What rules match among the stored transactions, and applying one to them.

use std::collections::HashMap;

use lienzo_shared::{
    Lang,
    api::{pages::Trial, writes::Written},
    domain::{
        books::TransactionId,
        categories::Categories,
        rules::{Actions, RuleId, SortingRule},
        untrusted::{fold, mask_account_numbers},
    },
};

use super::lines::{Sorted, StoredLine};
use crate::{
    Books, BooksWriter, Error, Result,
    db::{FromRow, Sql, sql},
    query::wordings::containing,
    records::rules::{Prepared, Rulebook, Subject},
};

/// With more rules than this, every line is read rather than asking the database for each rule's.
const NARROWED_RULES: usize = 50;
const NAMED_PAYEES: usize = 4;

fn with_subject<T>(line: &StoredLine, ask: impl FnOnce(&Subject) -> T) -> T {
    let (description, payee) = (fold(&line.description), fold(&line.sorted.merchant));
    ask(&Subject { description: &description, payee: &payee, amount: line.whole, account: &line.account })
}

/// What the rule at this place makes of a line. What the person sorted by hand keeps its category and context, as
/// splits and linked pairs do.
fn ruled(rules: &Rulebook, place: usize, line: &StoredLine, categories: &Categories) -> Option<Sorted> {
    let mut give = with_subject(line, |it| rules.actions_of(place, it))?;
    give.category.take_if(|category| *category == line.sorted.category);
    if line.sorted.corrected || line.is_split() || line.pair.is_some() {
        give = Actions { category: None, context: None, ..give };
    }
    line.given(&give, &[], categories, false)
}

impl Books {
    /// Hands over the first line of each transaction that any of these rules may match.
    async fn each_likely(&self, rules: &[Prepared], mut take: impl FnMut(StoredLine) + Send) -> Result<()> {
        let likely = |Prepared { rule, payee, .. }: &Prepared| match containing(&rule.when.text) {
            _ if !payee.is_empty() => sql!("l.merchant_key = ?", payee),
            text => sql!("t.search LIKE ? ESCAPE '!' OR l.merchant_key LIKE ? ESCAPE '!'", text, text),
        };
        let mut query = self.stored_lines().then(sql!("AND l.position = 0"));
        match rules.len() {
            0 => return Ok(()),
            1..=NARROWED_RULES => {
                query.push(
                    sql!("AND (").then(Sql::separated(rules.iter().map(likely), " OR")).then(sql!(")")),
                );
            }
            _ => {}
        }
        self.db.each(query, |row| StoredLine::from_row(&row).map(&mut take)).await
    }

    pub(in crate::edits) async fn rules_with_counts(&self) -> Result<Vec<(SortingRule, u32)>> {
        let rules = self.sorting_rules().await?;
        let (Rulebook(prepared), mut counts) = (self.rulebook(rules.clone()).await?, vec![0; rules.len()]);
        let count = |line: StoredLine| {
            with_subject(&line, |it| {
                counts
                    .iter_mut()
                    .zip(&prepared)
                    .for_each(|(count, rule)| *count += u32::from(rule.matches(it)));
            });
        };
        self.each_likely(&prepared, count).await?;
        Ok(rules.into_iter().zip(counts).collect())
    }

    /// A rule that is still being written is counted as soon as it has a condition.
    pub(in crate::edits) async fn try_rule(&self, mut rule: SortingRule, lang: Lang) -> Result<Trial> {
        let is_unfinished = rule.then == Actions::default();
        rule.then.tags.extend(is_unfinished.then(|| "unfinished".to_owned()));
        let (all, place) = match self.with_rule(rule).await {
            Ok(placed) => placed,
            Err(error) if error.is_unexpected() => return Err(error),
            Err(error) => return Ok(Trial { problem: Some(error.for_person(lang)), ..Trial::default() }),
        };
        let (rules, categories) = (self.rulebook(all).await?, self.categories().await?);
        let (mut trial, mut payees) = (Trial::default(), HashMap::<String, u32>::new());
        let count = |line: StoredLine| {
            if with_subject(&line, |it| rules.0[place].matches(it)) {
                let changes =
                    ruled(&rules, place, &line, &categories).is_some_and(|after| after != line.sorted);
                (trial.matches, trial.changes) =
                    (trial.matches + 1, trial.changes + u32::from(changes && !is_unfinished));
                *payees.entry(line.sorted.merchant).or_default() += 1;
            }
        };
        self.each_likely(&rules.0[place..=place], count).await?;
        let mut payees = Vec::from_iter(payees);
        payees.sort_by(|one, other| (other.1, &one.0).cmp(&(one.1, &other.0)));
        trial.payees = payees.iter().take(NAMED_PAYEES).map(|(name, _)| mask_account_numbers(name)).collect();
        Ok(trial)
    }

    /// The transactions that the rule at this place would change.
    pub(in crate::edits) async fn ruled_by(
        &self,
        rules: &Rulebook,
        place: usize,
    ) -> Result<Vec<TransactionId>> {
        let (categories, mut ids) = (self.categories().await?, Vec::new());
        let keep = |line: StoredLine| {
            if ruled(rules, place, &line, &categories).is_some_and(|after| after != line.sorted) {
                ids.push(line.id);
            }
        };
        self.each_likely(&rules.0[place..=place], keep).await?;
        Ok(ids)
    }
}

impl BooksWriter {
    pub(in crate::edits) async fn apply_rule(&self, id: &RuleId) -> Result<Written> {
        let (rules, categories) =
            (self.rulebook(self.sorting_rules().await?).await?, self.categories().await?);
        let place = rules.0.iter().position(|one| one.rule.id.as_ref() == Some(id));
        let place = place.ok_or_else(|| Error::not_found("rule", id))?;
        let ids = self.ruled_by(&rules, place).await?;
        let revision = self.revise(&ids, &mut |line| ruled(&rules, place, line, &categories)).await?;
        self.record("apply_rule", revision).await
    }
}
