//! The matches that need no asking. All are worked out again whenever invoices or rows change, so they do not depend
//! on which came first.

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Currency, Date, Money, Period,
    api::invoices::Claim,
    domain::{books::TransactionId, untrusted::fold},
};

use super::{LinkState, Register, Seeker};
use crate::{BooksWriter, Result, db::sql};

/// How many rows of its amount an unpaid invoice looks through for one that names its party.
const TRIED_ROWS: usize = 500;

/// Rows of one amount, oldest first, each with its folded words.
type Rows = HashMap<(Currency, Money), Vec<(Date, TransactionId, String)>>;
type Pairs<'a> = HashMap<&'a Claim, Vec<&'a TransactionId>>;

impl BooksWriter {
    pub(crate) async fn match_invoices(&self) -> Result<()> {
        if self.taxpayer().await?.is_none() {
            return Ok(());
        }
        let register = self.load_register(&[LinkState::Chosen, LinkState::Refused]).await?;
        let (seekers, balances) = (register.unmatched(), register.open_balances(self.today));
        let mut rows = self.rows_sought(seekers.iter().chain(&balances).collect()).await?;
        let mut refused = Pairs::new();
        for link in register.links.iter().filter(|link| link.state == LinkState::Refused) {
            refused.entry(&link.claim).or_default().push(&link.row.id);
        }
        let mut links: Vec<_> =
            register.links.iter().map(|it| (it.claim.clone(), it.row.id.clone(), it.state)).collect();
        for (seekers, state) in [(&seekers, LinkState::Automatic), (&balances, LinkState::Likely)] {
            let taken: HashSet<_> =
                links.iter().filter(|it| it.2 != LinkState::Refused).map(|it| it.1.clone()).collect();
            rows.values_mut().for_each(|rows| rows.retain(|(_, id, _)| !taken.contains(id)));
            let mut pairs = sole_pairs(seekers, &rows, &refused);
            if state == LinkState::Likely {
                pairs.extend(in_turn(seekers, &rows, &refused, &pairs));
            }
            links.extend(pairs.into_iter().map(|(claim, row)| (claim, row, state)));
        }
        self.replace_links(&links).await?;
        self.give_payees(parties(&register, &links)).await
    }

    async fn rows_sought(&self, seekers: Vec<&Seeker<'_>>) -> Result<Rows> {
        let mut rows: Rows =
            seekers.iter().flat_map(|it| it.amounts()).map(|key| (key, Vec::new())).collect();
        let Some(days) = seekers.iter().map(|it| it.days).reduce(Period::hull) else { return Ok(rows) };
        for account in self.bank_accounts_of_invoices().await? {
            let query = sql!("SELECT id, date, amount_minor, search FROM transactions l WHERE")
                .then(self.matchable(days))
                .then(sql!("AND l.account_id = ?", account.id));
            let take = |row: crate::db::Row| {
                if let Some(alike) = rows.get_mut(&(account.currency, row.get("amount_minor")?)) {
                    alike.push((row.get("date")?, row.get("id")?, row.get("search")?));
                }
                Ok(())
            };
            self.db.each(query, take).await?;
        }
        rows.values_mut().for_each(|alike| alike.sort());
        Ok(rows)
    }
}

/// The other party of each row that is matched.
fn parties(
    register: &Register,
    links: &[(Claim, TransactionId, LinkState)],
) -> HashMap<TransactionId, String> {
    let entries = links
        .iter()
        .filter(|it| it.2.is_a_match())
        .filter_map(|(claim, row, _)| Some((row, register.get(&claim.document)?)));
    let named =
        entries.filter(|(_, entry)| !entry.party().name.is_empty() && entry.invoice.global_month.is_none());
    named.map(|(row, entry)| (row.clone(), entry.party().name.clone())).collect()
}

/// A rent's invoices are all of one amount, so none has a sole candidate. Each takes the first row that names its party.
fn in_turn(
    seekers: &[Seeker<'_>],
    rows: &Rows,
    refused: &Pairs<'_>,
    paired: &[(Claim, TransactionId)],
) -> Vec<(Claim, TransactionId)> {
    let (claims, mut taken): (HashSet<_>, HashSet<_>) = paired.iter().cloned().unzip();
    let mut pairs = Vec::new();
    for seeker in seekers.iter().filter(|it| !claims.contains(&it.claim)) {
        let name = fold(&seeker.entry.party_name());
        let words: Vec<_> = name.split(' ').filter(|word| word.len() > 3).take(2).collect();
        let is_free =
            |id| !taken.contains(id) && !refused.get(&seeker.claim).is_some_and(|all| all.contains(&id));
        let later = seeker.amounts().filter_map(|key| rows.get(&key)).flat_map(|alike| {
            alike[alike.partition_point(|it| it.0 < seeker.days.from)..].iter().take(TRIED_ROWS)
        });
        let named =
            later.filter(|(.., text)| !words.is_empty() && words.iter().all(|word| text.contains(word)));
        if let Some(id) = named.map(|it| &it.1).find(|id| is_free(id)).cloned() {
            taken.insert(id.clone());
            pairs.push((seeker.claim.clone(), id));
        }
    }
    pairs
}

/// Where each is the other's only candidate. A seeker's candidates are a stretch of the rows of its amount, so they
/// are counted without being listed: a thousand equal invoices cost no more than a thousand different ones.
fn sole_pairs(seekers: &[Seeker<'_>], rows: &Rows, refused: &Pairs<'_>) -> Vec<(Claim, TransactionId)> {
    // For each row, how many more seekers want it than want the row before.
    let mut steps: HashMap<_, _> =
        rows.iter().map(|(key, alike)| (*key, vec![0_i64; alike.len() + 1])).collect();
    let places: HashMap<_, _> = rows
        .iter()
        .flat_map(|(key, alike)| alike.iter().zip(0..).map(move |((_, id, _), at)| (id, (*key, at))))
        .collect();
    let mut sole = Vec::new();
    for seeker in seekers {
        let refused: Vec<_> =
            refused.get(&seeker.claim).into_iter().flatten().filter_map(|id| places.get(id)).collect();
        let mut found = Vec::new();
        for key in seeker.amounts() {
            let (Some(alike), Some(steps)) = (rows.get(&key), steps.get_mut(&key)) else { continue };
            let stretch = alike.partition_point(|it| it.0 < seeker.days.from)
                ..alike.partition_point(|it| it.0 <= seeker.days.to);
            let holes = refused
                .iter()
                .filter(|(its, at)| *its == key && stretch.contains(at))
                .map(|&&(_, at)| (at..at + 1, -1));
            for (range, step) in holes.chain([(stretch.clone(), 1)]) {
                steps[range.start] += step;
                steps[range.end] -= step;
            }
            found.extend(stretch.map(|at| (key, at)).filter(|place| !refused.contains(&place)).take(2));
        }
        if let [place] = found[..] {
            sole.push((seeker, place));
        }
    }
    for steps in steps.values_mut() {
        (1..steps.len()).for_each(|at| steps[at] += steps[at - 1]);
    }
    sole.retain(|(_, (key, at))| steps[key][*at] == 1);
    sole.into_iter().map(|(seeker, (key, at))| (seeker.claim.clone(), rows[&key][at].1.clone())).collect()
}
