//! Settles what a name in a question stands for, by asking which of its guesses has transactions.

use lienzo_shared::{
    Period,
    domain::{
        books::{ContextView, Kind as Movement},
        untrusted::fold,
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    doubt::{Doubt, Halt},
    language::{Filter, Name, Side},
};
use crate::{Error, book_names::BookNames, tools::Tools};

/// Up to so many merchants of one name are each checked for transactions.
const PROBED_MERCHANTS: usize = 6;
/// Descriptions that are read to tell a word from a part of another.
const SAMPLED_ROWS: u32 = 20;

pub struct Found {
    pub filter: Filter,
    pub context: ContextView,
    /// `None` where its transactions are neither spending nor income, as transfers are.
    pub side: Option<Side>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sample {
    count: u32,
    transactions: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Grounder<'a> {
    pub tools: Tools<'a>,
    pub books: &'a BookNames,
    /// The context and the side that the question insists on.
    pub context: Option<ContextView>,
    pub side: Option<Side>,
    /// Those to try first where it does not.
    pub home: ContextView,
    pub likely: Side,
    /// The days that it is about, if it says.
    pub days: Option<Period>,
}

impl Grounder<'_> {
    pub async fn find(&self, name: &Name) -> Result<Found, Halt> {
        if let Some(found) = self.first_with_data(&name.guesses, self.side).await? {
            return Ok(self.with_descriptions(name, found).await?);
        }
        let context = self.context.unwrap_or(self.home);
        let kind = |guess: &Filter| match guess {
            Filter::Categories(ids) => self.books.category(ids.first()?).map(|category| category.kind),
            _ => None,
        };
        for filter in name.guesses.iter().filter(|guess| !guess.is_account()) {
            if self.sample(std::slice::from_ref(filter), context, Some("transfer")).await?.count > 0 {
                return Ok(Found { filter: filter.clone(), context, side: None });
            }
        }
        // Only a wider category has anything, and its figure would not be the one that was asked for.
        if let Some(wider) = self.first_with_data(name.wider.as_slice(), self.side).await? {
            return Err(Doubt::OnlyWider(name.said.clone(), wider.filter).into());
        }
        // The books have such a thing, and nothing in it: the answer is a true zero.
        let empty = name.guesses.iter().find_map(|guess| {
            let side = match kind(guess) {
                _ if matches!(guess, Filter::Text(_)) => return None,
                Some(Movement::Income) => Side::Income,
                Some(_) => Side::Spending,
                None => self.side.unwrap_or(self.likely),
            };
            self.side.is_none_or(|asked| asked == side).then(|| Found {
                filter: guess.clone(),
                context,
                side: Some(side),
            })
        });
        Ok(empty.ok_or_else(|| Doubt::NotFound(name.said.clone()))?)
    }

    /// A match on a merchant must not hide transactions that have its name in their description.
    async fn with_descriptions(&self, name: &Name, found: Found) -> Result<Found, Error> {
        let Filter::Merchants { part: Some(part), .. } = &found.filter else { return Ok(found) };
        let mut probe = json!({
            "context": found.context, "kind": found.side.map(Side::key), "text": part, "exceptMerchant": part, "limit": SAMPLED_ROWS,
        });
        match self.days.filter(|days| *days != Period::ALL_TIME) {
            Some(days) => (probe["from"], probe["to"]) = (json!(days.from), json!(days.to)),
            None => probe["period"] = "all_time".into(),
        }
        let is_said = fold(&name.said).contains(&fold(part)) && !part.contains(',');
        let is_hidden = is_said && has_word(&self.probe(probe).await?, part);
        Ok(Found { filter: if is_hidden { Filter::Text(part.clone()) } else { found.filter }, ..found })
    }

    /// Of two names that narrow each other and share no transaction, one must only describe the other: "viajes de Uber".
    pub async fn reconcile<'n>(&self, found: Vec<(&'n Name, Found)>) -> Result<Vec<(&'n Name, Found)>, Halt> {
        let mut kept: Vec<(&Name, Found)> = Vec::new();
        for (name, mut next) in found {
            let earlier = kept.iter().rposition(|(_, it)| it.filter.is_account() == next.filter.is_account());
            let Some(place) = earlier.filter(|_| !name.linked && !next.filter.is_account()) else {
                kept.push((name, next));
                continue;
            };
            let (other, before) = &kept[place];
            let common = before.filter.intersection(&next.filter);
            let is_one_sort = std::mem::discriminant(&before.filter) == std::mem::discriminant(&next.filter);
            let both = [before.filter.clone(), next.filter.clone()];
            let shares = |it: &Found| (it.context, it.side.map(Side::key));
            let mut meeting = None;
            for (context, kind) in [shares(before), shares(&next)].into_iter().filter(|_| !is_one_sort) {
                if meeting.is_none() && self.sample(&both, context, kind).await?.count > 0 {
                    meeting = Some(context);
                }
            }
            match (common, meeting) {
                (Some(common), _) => kept[place].1.filter = common,
                (None, Some(context)) => {
                    (kept[place].1.context, next.context) = (context, context);
                    kept.push((name, next));
                }
                _ if name.is_carrier => {}
                _ if other.is_carrier => kept[place] = (name, next),
                _ => return Err(Doubt::Disjoint(other.said.clone(), name.said.clone()).into()),
            }
        }
        Ok(kept)
    }

    async fn first_with_data(&self, guesses: &[Filter], side: Option<Side>) -> Result<Option<Found>, Error> {
        let contexts = match (self.context, self.home) {
            (Some(asked), _) => vec![asked],
            (None, home) if !self.books.has_business || home == ContextView::All => vec![home],
            (None, ContextView::Personal) => vec![ContextView::Personal, ContextView::Business],
            (None, home) => vec![home, ContextView::Personal],
        };
        let other = if self.likely == Side::Spending { Side::Income } else { Side::Spending };
        let sides = side.map_or(vec![self.likely, other], |side| vec![side]);
        let mut namesake = None;
        for context in contexts {
            for guess in guesses {
                for &side in &sides {
                    let Some(filter) = self.with_data(guess, context, side).await? else { continue };
                    // "Uber" is Uber wherever that is, before the business's "Ventas por Uber Eats".
                    let is_namesake = holds_the_very_name(guess) && !holds_the_very_name(&filter);
                    let found = Found { filter, context, side: Some(side) };
                    if !is_namesake {
                        return Ok(Some(found));
                    }
                    namesake.get_or_insert(found);
                }
            }
        }
        Ok(namesake)
    }

    /// The filter without the categories, merchants or accounts that have no transactions, if any is left.
    async fn with_data(
        &self,
        filter: &Filter,
        context: ContextView,
        side: Side,
    ) -> Result<Option<Filter>, Error> {
        let parts = match filter {
            Filter::Categories(ids) => ids.iter().map(|id| Filter::Categories(vec![id.clone()])).collect(),
            Filter::Accounts(ids) => ids
                .iter()
                .filter(|id| self.books.account(id).is_some_and(|it| context.includes(it.context)))
                .map(|id| Filter::Accounts(vec![id.clone()]))
                .collect(),
            Filter::Merchants { names, part } if names.len() <= PROBED_MERCHANTS => names
                .iter()
                .map(|name| Filter::Merchants { names: vec![name.clone()], part: part.clone() })
                .collect(),
            whole => vec![whole.clone()],
        };
        let mut kept = Vec::new();
        for part in parts {
            let sample = self.sample(std::slice::from_ref(&part), context, Some(side.key())).await?;
            if sample.count > 0 && !matches!(&part, Filter::Text(text) if !has_word(&sample, text)) {
                kept.push(part);
            }
        }
        Ok(kept.into_iter().reduce(Filter::joined))
    }

    async fn sample(
        &self,
        filters: &[Filter],
        context: ContextView,
        kind: Option<&str>,
    ) -> Result<Sample, Error> {
        let limit = if filters.iter().any(|it| matches!(it, Filter::Text(_))) { SAMPLED_ROWS } else { 1 };
        let mut probe = json!({ "context": context, "period": "latest_month", "limit": limit, "kind": kind });
        for (key, value) in filters.iter().map(argument) {
            probe[key] = value;
        }
        // Most things that are asked about turn up in the latest month, which spares counting them over years.
        let latest = self.probe(probe.clone()).await?;
        probe["period"] = "all_time".into();
        if latest.count > 0 { Ok(latest) } else { self.probe(probe).await }
    }

    async fn probe(&self, args: Value) -> Result<Sample, Error> {
        match self.tools.call("get_transactions", args).await {
            // A word too long to be a filter matches nothing.
            Err(Error::Refused { .. }) => Ok(Sample::default()),
            other => other,
        }
    }
}

/// Most of the rows have the text as a word, or at the start of one: "ropa" is not in "Europa".
fn has_word(sample: &Sample, text: &str) -> bool {
    let text = fold(text);
    let has_it = |row: &&Value| {
        let all = fold(
            &["merchant", "description", "note"]
                .map(|field| row[field].as_str().unwrap_or_default())
                .join(" "),
        );
        all.match_indices(&text).any(|(at, _)| {
            let rest = all[at + text.len()..].chars().take_while(|letter| letter.is_alphabetic()).count();
            !all[..at].ends_with(char::is_alphabetic) && (rest == 0 || rest <= 2 && text.len() > 4)
        })
    };
    sample.transactions.iter().filter(has_it).count() * 2 > sample.transactions.len()
}

/// Among its merchants is one whose whole name is the part that they share.
fn holds_the_very_name(filter: &Filter) -> bool {
    matches!(filter, Filter::Merchants { names, part: Some(part) } if names.iter().any(|name| fold(name) == fold(part)))
}

/// The filter as a tool's argument.
pub fn argument(filter: &Filter) -> (&'static str, Value) {
    match filter {
        Filter::Categories(ids) => {
            ("category", ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(",").into())
        }
        Filter::Accounts(ids) => {
            ("accountId", ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(",").into())
        }
        Filter::Merchants { names, .. } => ("merchants", json!(names)),
        Filter::Text(text) => ("text", json!(text)),
    }
}
