//! Settles what each name in a question stands for, by asking which of its guesses has transactions.

use lienzo_shared::{
    Lang,
    domain::{
        books::{ContextView, Kind as Movement},
        untrusted::fold,
    },
    messages,
    screen::plan::Args,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    doubt::{Doubt, Halt},
    language::{Filter, Name, Side, Slots},
};
use crate::{Error, book_names::BookNames, tools::Tools};

/// Merchants that a notice lists by name.
const LISTED_MERCHANTS: usize = 5;
/// Up to so many merchants of one name are each checked for transactions.
const PROBED_MERCHANTS: usize = 6;

messages! {
    widened(said, wider): "No distingo «{said}» en tus movimientos; te muestro {wider}.",
        "I cannot tell “{said}” apart in your transactions, so this is {wider}.";
    includes(said, merchants): "«{said}» incluye {merchants}.", "“{said}” includes {merchants}.";
    neither_side(said): "«{said}» no cuenta así en tus totales; estos son sus movimientos.",
        "“{said}” does not count that way in your totals; these are its transactions.";
}

/// The transactions that a question is about.
#[derive(Debug, Default)]
pub struct Ground {
    pub context: ContextView,
    /// `None` where they are neither spending nor income, as transfers are.
    pub side: Option<Side>,
    /// A transaction meets them all.
    pub filters: Vec<Filter>,
    /// Things named side by side: "Uber o DiDi".
    pub rivals: Vec<Filter>,
    pub except: Vec<Filter>,
    pub notices: Vec<String>,
    pub unused: Vec<String>,
}

struct Found {
    filter: Filter,
    context: ContextView,
    side: Option<Side>,
}

#[derive(Deserialize)]
struct Counted {
    #[serde(default)]
    count: u32,
}

pub struct Grounder<'a> {
    pub tools: Tools<'a>,
    pub books: &'a BookNames,
    pub slots: &'a Slots,
    pub lang: Lang,
}

impl Grounder<'_> {
    pub async fn ground(&self) -> Result<Ground, Halt> {
        let context = self.slots.context.unwrap_or(self.books.active_context);
        let mut ground =
            Ground { context, side: self.slots.side.or(Some(Side::Spending)), ..Ground::default() };
        let mut last_said = None;
        for name in &self.slots.names {
            let Some(found) = self.find(name, &mut ground.notices).await? else {
                if name.placed {
                    return Err(Doubt::NotFound(name.said.clone()).into());
                }
                ground.unused.push(name.said.clone());
                continue;
            };
            if name.excluded {
                if !matches!(found.filter, Filter::Categories(_)) {
                    return Err(Doubt::CannotLeaveOut(name.said.clone()).into());
                }
                ground.except.push(found.filter);
                continue;
            }
            match last_said.replace(&name.said) {
                None => {
                    (ground.context, ground.side, ground.filters) =
                        (found.context, found.side, vec![found.filter])
                }
                Some(_) if name.linked => {
                    ground.context =
                        if found.context == ground.context { found.context } else { ContextView::All };
                    ground.rivals.extend(ground.filters.pop_if(|_| ground.rivals.is_empty()));
                    ground.rivals.push(found.filter);
                }
                Some(before) => self.narrow(&mut ground, found, before).await?,
            }
        }
        Ok(ground)
    }

    /// "Comida en el Oxxo" means both. In "viajes de Uber" the first word only describes the second.
    async fn narrow(&self, ground: &mut Ground, found: Found, before: &str) -> Result<(), Error> {
        let same_sort =
            |filter: &Filter| std::mem::discriminant(filter) == std::mem::discriminant(&found.filter);
        let is_account = |filter: &Filter| matches!(filter, Filter::Accounts(_));
        let both = [&ground.filters[..], std::slice::from_ref(&found.filter)].concat();
        let fits = !ground.filters.iter().any(same_sort)
            && (both.iter().any(is_account) || self.has_any(&both, ground.context, ground.side).await?);
        if fits {
            ground.filters = both;
            return Ok(());
        }
        let both_are_merchants = matches!(
            (ground.filters.last(), &found.filter),
            (Some(Filter::Merchants { .. }), Filter::Merchants { .. })
        );
        let keeps_first = matches!(
            (ground.filters.last(), &found.filter),
            (Some(Filter::Merchants { .. }), Filter::Categories(_))
        );
        if !keeps_first {
            if !both_are_merchants {
                ground.unused.push(before.to_owned());
            }
            ground.notices.retain(|notice| !notice.contains(before));
            ground.filters.pop();
            ground.filters.push(found.filter);
            (ground.context, ground.side) = (found.context, found.side);
        }
        Ok(())
    }

    async fn find(&self, name: &Name, notices: &mut Vec<String>) -> Result<Option<Found>, Error> {
        if let Some(found) = self.first_with_data(&name.guesses, self.slots.side).await? {
            if let Filter::Merchants { names, part: Some(_) } = &found.filter
                && (2..=LISTED_MERCHANTS).contains(&names.len())
            {
                notices.push(includes(self.lang, &name.said, self.lang.list(names)));
            }
            return Ok(Some(found));
        }
        let context = self.slots.context.unwrap_or(self.books.active_context);
        for filter in &name.guesses {
            if !matches!(filter, Filter::Accounts(_))
                && self.has_any(std::slice::from_ref(filter), context, None).await?
            {
                notices.extend(self.slots.side.map(|_| neither_side(self.lang, &name.said)));
                return Ok(Some(Found { filter: filter.clone(), context, side: None }));
            }
        }
        if let Some(found) = self.first_with_data(name.wider.as_slice(), self.slots.side).await? {
            notices.push(widened(self.lang, &name.said, label(&found.filter, self.books, self.lang)));
            return Ok(Some(found));
        }
        // The books have such a thing, and nothing in it: the answer is a true zero.
        let empty = name.guesses.iter().find_map(|guess| {
            let side = match guess {
                Filter::Text(_) => return None,
                Filter::Categories(ids) if self.books.category(ids.first()?)?.kind == Movement::Income => {
                    Side::Income
                }
                Filter::Categories(_) => Side::Spending,
                _ => self.slots.side.unwrap_or(Side::Spending),
            };
            self.slots.side.is_none_or(|asked| asked == side).then(|| Found {
                filter: guess.clone(),
                context,
                side: Some(side),
            })
        });
        Ok(empty)
    }

    /// The active context is tried before the other, and spending before income.
    async fn first_with_data(&self, guesses: &[Filter], side: Option<Side>) -> Result<Option<Found>, Error> {
        let active = self.books.active_context;
        let contexts = match self.slots.context {
            Some(asked) => vec![asked],
            None if !self.books.has_business || active == ContextView::All => vec![active],
            None if active == ContextView::Personal => vec![active, ContextView::Business],
            None => vec![active, ContextView::Personal],
        };
        let sides = side.map_or(vec![Side::Spending, Side::Income], |side| vec![side]);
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
            Filter::Accounts(ids) => ids.iter().map(|id| Filter::Accounts(vec![id.clone()])).collect(),
            Filter::Merchants { names, .. } if names.len() <= PROBED_MERCHANTS => {
                names.iter().map(|name| Filter::Merchants { names: vec![name.clone()], part: None }).collect()
            }
            whole => vec![whole.clone()],
        };
        let mut kept = Vec::new();
        for part in parts {
            if self.has_any(std::slice::from_ref(&part), context, Some(side)).await? {
                kept.push(part);
            }
        }
        Ok(union(&kept).map(|kept| match (kept, filter) {
            (Filter::Merchants { names, .. }, Filter::Merchants { part, .. }) => {
                Filter::Merchants { names, part: part.clone() }
            }
            (kept, _) => kept,
        }))
    }

    async fn has_any(
        &self,
        filters: &[Filter],
        context: ContextView,
        side: Option<Side>,
    ) -> Result<bool, Error> {
        // Most things that are asked about turn up in the latest month, which spares counting them over years.
        for period in ["latest_month", "all_time"] {
            let mut probe =
                json!({ "context": context, "period": period, "limit": 1, "kind": side.map(Side::key) });
            for (key, value) in filters.iter().map(argument) {
                probe[key] = value;
            }
            match self.tools.call::<Counted>("get_transactions", probe).await {
                Ok(counted) if counted.count > 0 => return Ok(true),
                // A word too long to be a filter matches nothing.
                Ok(_) | Err(Error::Refused { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(false)
    }
}

/// Among its merchants is one whose whole name is the part that they share.
fn holds_the_very_name(filter: &Filter) -> bool {
    matches!(filter, Filter::Merchants { names, part: Some(part) } if names.iter().any(|name| fold(name) == fold(part)))
}

/// One filter for what any of these selects, if they are of one sort.
pub fn union(filters: &[Filter]) -> Option<Filter> {
    let (first, rest) = filters.split_first()?;
    rest.iter().try_fold(first.clone(), |all, next| match (all, next) {
        (Filter::Categories(ids), Filter::Categories(more)) => {
            Some(Filter::Categories([&ids[..], more].concat()))
        }
        (Filter::Accounts(ids), Filter::Accounts(more)) => Some(Filter::Accounts([&ids[..], more].concat())),
        (Filter::Merchants { names, .. }, Filter::Merchants { names: more, .. }) => {
            Some(Filter::Merchants { names: [&names[..], more].concat(), part: None })
        }
        _ => None,
    })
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
        Filter::Merchants { part: Some(part), .. } => ("merchant", json!(part)),
        Filter::Merchants { names, .. } => ("merchants", json!(names)),
        Filter::Text(text) => ("text", json!(text)),
    }
}

pub fn arguments<'a>(filters: impl IntoIterator<Item = &'a Filter>) -> Args {
    filters.into_iter().map(argument).map(|(key, value)| (key.to_owned(), value)).collect()
}

pub fn label(filter: &Filter, books: &BookNames, lang: Lang) -> String {
    let names: Vec<String> = match filter {
        Filter::Categories(ids) => {
            ids.iter().filter_map(|id| Some(books.category(id)?.label(lang).into())).collect()
        }
        Filter::Accounts(ids) => ids.iter().filter_map(|id| Some(books.account(id)?.name.clone())).collect(),
        Filter::Merchants { names, part: Some(part) } if names.len() > 1 => vec![part.clone()],
        Filter::Merchants { names, .. } => names.iter().take(LISTED_MERCHANTS).cloned().collect(),
        Filter::Text(text) => vec![text.clone()],
    };
    lang.list(&names)
}
