//! The filter that every tool over transactions shares, and how it is resolved in one profile's books.

mod missing_data;
mod slice;

use lienzo_analysis::DataRange;
use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Date, Period,
    domain::{
        books::{AccountId, CategoryId, ContextView},
        categories::{Categories, OWNER_DRAW},
        period::latest_months,
        records::Account,
        untrusted::{fold, printable},
    },
    limits, messages,
};
pub(crate) use missing_data::{introduce, no_data};
use schemars::JsonSchema;
use serde::Deserialize;
pub(crate) use slice::{Slice, note_currencies};

use crate::{
    arguments::{Amount, Day, Name, PeriodName},
    failure::{Failure, Result},
    source::Reader,
};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    /// Default: the active one.
    pub context: Option<ContextView>,
    /// 2026, 2026-08, 2026-Q1, 2026-08-15, yesterday, this_/last_ + week|quincena|month|quarter|year,
    /// last_90_days, all_time. Default: the latest with data.
    pub period: Option<PeriodName>,
    /// In place of period: so many calendar months, up to the latest with data.
    #[schemars(range(min = 1, max = limits::HORIZON_MONTHS))]
    pub months: Option<u32>,
    /// In place of period: YYYY-MM-DD, inclusive.
    pub from: Option<Day>,
    pub to: Option<Day>,
    /// Ids or names, separated by commas.
    pub category: Option<String>,
    /// Categories to leave out.
    pub except_category: Option<String>,
    /// Part of the merchant's name.
    pub merchant: Option<Name>,
    /// Several merchants, by their whole names.
    #[serde(default)]
    #[schemars(length(max = limits::FILTER_MERCHANTS))]
    pub merchants: Vec<Name>,
    /// One, or several separated by commas.
    pub account_id: Option<Name>,
    /// Part of the description or note.
    pub text: Option<Name>,
    pub min_amount: Option<Amount>,
    pub max_amount: Option<Amount>,
    /// Leave out the owner's draw.
    #[serde(default)]
    pub before_draw: bool,
}

messages! {
    on_category(names): " en {names}", " in {names}";
    except(names): "Sin {names}", "Without {names}";
    not_counting(names): " sin contar {names}", " not counting {names}";
    more_merchants(count): "{count} más", "{count} more";
    at_merchant(name): " en {name}", " at {name}";
    with_account(name): " con {name}", " with {name}";
    quoted(text): "«{text}»", "“{text}”";
    with_text(text): " con {text} en la descripción", " with {text} in the description";
    before_draw: "Antes del retiro", "Before the draw";
}

/// Merchants that a label names; the rest are counted.
const NAMED_MERCHANTS: usize = 4;
/// So few days of a month hold its rent and not yet its pay.
const EARLY_DAYS: i8 = 7;

impl Filter {
    pub fn names_a_period(&self) -> bool {
        self.period.is_some() || self.months.is_some() || self.from.is_some() || self.to.is_some()
    }

    /// With no period, it takes the last `default_months` that end with the latest data.
    pub async fn resolve(&self, reader: &Reader<'_>, default_months: u32) -> Result<Slice> {
        let (lang, today) = (reader.lang, reader.books.today);
        let range = DataRange::of(&reader.books, reader.view(self.context)).await?;
        // A statement can cover days of a month that has no transaction yet.
        let latest = range.days.map_or(today, |days| days.to.min(today));
        let asked = self.asked_period(&range, today)?;
        let settled = self.period.as_ref().and_then(|name| latest_months(&name.0));
        let asked = asked.filter(|_| settled.is_none());
        let month_before = Period::month_of(today).previous();
        let is_early = settled.is_some()
            && latest > month_before.to
            && latest.day() <= EARLY_DAYS
            && range.has_data(&reader.books, month_before).await?;
        let latest = if is_early { month_before.to } else { latest };
        let period = asked.unwrap_or_else(|| {
            let months = Period::months_ending(latest, settled.or(self.months).unwrap_or(default_months));
            let first = range.days.map_or(months.from, |days| days.from.min(latest).first_of_month());
            Period::new(months.from.max(first), months.to)
        });
        if self.min_amount.zip(self.max_amount).is_some_and(|(least, most)| least.0 > most.0) {
            return Err(Failure::at("minAmount", "is above maxAmount"));
        }
        let mut selection = Selection {
            merchant: self.merchant.clone().map(|name| name.0),
            text: self.text.clone().map(|text| text.0),
            min_amount: self.min_amount.map(|amount| amount.0),
            max_amount: self.max_amount.map(|amount| amount.0),
            ..Selection::of(range.view, period)
        };
        let mut parts = Vec::new();
        if let Some(names) = &self.category {
            let (ids, labels) = reader.categories("category", names).await?;
            selection.categories = ids;
            parts.push((labels.join(", "), on_category(lang, lang.list(&labels))));
        }
        if let Some(names) = &self.except_category {
            let (ids, labels) = reader.categories("exceptCategory", names).await?;
            selection.without_categories.extend(ids);
            parts.push((except(lang, labels.join(", ")), not_counting(lang, lang.list(&labels))));
        }
        if !self.merchants.is_empty() {
            selection.merchant_keys = self.merchants.iter().map(|name| fold(&name.0)).collect();
            let (named, rest) = self.merchants.split_at(self.merchants.len().min(NAMED_MERCHANTS));
            let mut labels: Vec<_> = named.iter().map(|name| printable(&name.0)).collect();
            labels.extend((!rest.is_empty()).then(|| more_merchants(lang, rest.len())));
            parts.push((lang.list(&labels), at_merchant(lang, lang.list(&labels))));
        }
        if let Some(Name(merchant)) = &self.merchant {
            let name = quoted(lang, printable(merchant));
            parts.push((name.clone(), at_merchant(lang, name)));
        }
        if let Some(Name(ids)) = &self.account_id {
            let accounts = ids.split(',').map(|id| reader.account(id.trim())).collect::<Result<Vec<_>>>()?;
            selection.accounts = accounts.iter().map(|account| account.id.clone()).collect();
            let names: Vec<_> = accounts.iter().map(|account| account.name.clone()).collect();
            parts.push((names.join(", "), with_account(lang, lang.list(&names))));
        }
        if let Some(Name(text)) = &self.text {
            let text = quoted(lang, printable(text));
            parts.push((text.clone(), with_text(lang, text)));
        }
        if self.before_draw {
            selection = selection.without(OWNER_DRAW);
            parts.push((before_draw(lang).into(), String::new()));
        }
        let is_stale = asked.is_none() && !is_early && latest < today.first_of_month();
        Ok(Slice {
            has_data: range.has_data(&reader.books, period).await?,
            range,
            period,
            selection,
            is_stale,
            is_early,
            parts,
        })
    }

    fn asked_period(&self, range: &DataRange, today: Date) -> Result<Option<Period>> {
        let by_days = self.from.is_some() || self.to.is_some();
        if [self.period.is_some(), self.months.is_some(), by_days].into_iter().filter(|&given| given).count()
            > 1
        {
            return Err(Failure::at("period", "give only one of: period, months, or from and to"));
        }
        let everything = range.days.unwrap_or(Period::month_of(today));
        Ok(match (&self.period, self.from, self.to) {
            (Some(name), ..) => Some(name.resolve(today))
                .map(|period| if period == Period::ALL_TIME { everything } else { period }),
            (None, Some(from), Some(to)) if from.0 > to.0 => {
                return Err(Failure::at("from", "is later than to"));
            }
            (None, Some(from), to) => Some(Period::new(from.0, to.map_or(today.max(from.0), |to| to.0))),
            (None, None, Some(to)) => Some(Period::new(everything.from.min(to.0), to.0)),
            (None, None, None) => None,
        })
    }
}

pub(crate) fn category_named<'a>(
    categories: &'a Categories,
    argument: &str,
    name: &str,
) -> Result<&'a CategoryId> {
    let valid =
        categories.0.iter().map(|category| category.own_name.as_deref().unwrap_or(category.id.as_str()));
    Ok(&categories.named(name).ok_or_else(|| Failure::unknown(argument, name, valid))?.id)
}

impl Reader<'_> {
    /// The ids and labels of the categories that an argument lists.
    async fn categories(&self, argument: &str, names: &str) -> Result<(Vec<CategoryId>, Vec<String>)> {
        let categories = self.books.categories().await?;
        // A name of the person's own may hold a comma.
        let names = if categories.named(names).is_some() { vec![names] } else { names.split(',').collect() };
        let find = |name| {
            let id = category_named(&categories, argument, name)?;
            Ok((id.clone(), categories.label(id, self.lang)))
        };
        names.into_iter().map(find).collect()
    }

    pub fn account(&self, id: &str) -> Result<&Account> {
        let valid = self.accounts.iter().map(|account| format!("{} ({})", account.id, account.name));
        let found = self.accounts.iter().find(|account| account.id == AccountId::from(id));
        found.ok_or_else(|| Failure::unknown("accountId", id, valid))
    }
}

/// A running period is compared with as many days of the other.
pub(crate) fn like_for_like(current: Period, other: Period, today: Date) -> (Period, Period) {
    if !current.contains(today) || current.to == today {
        return (current, other);
    }
    let so_far = Period::new(current.from, today);
    (so_far, other.first_days(so_far.days()))
}
