//! The rows that an expectation is about, and plain arithmetic on them. Nothing here uses a tool or a query.

use std::collections::BTreeMap;

use lienzo_shared::{
    Date, Decimal, Lang, Money, Period,
    domain::{
        books::{Context, Kind},
        categories::BuiltIn,
    },
    screen::cards::Row,
};

use super::super::TODAY;

const AGGREGATES: [&str; 9] =
    ["sum", "count", "average", "median", "min", "max", "per_day", "per_week", "per_month"];

#[derive(Clone)]
pub struct Selection<'a> {
    pub period: Period,
    pub measure: &'a str,
    pub aggregate: &'a str,
    pub is_business: bool,
    /// Of any kind and any date.
    matching: Vec<&'a Row>,
    /// From the books' first day to today.
    pub open: Period,
    /// A rate does not divide by these.
    left_out: Vec<Period>,
}

impl<'a> Selection<'a> {
    /// `shown` is the period that the screen says it used.
    pub fn of(words: &[&'a str], rows: &'a [Row], shown: Option<Period>) -> Self {
        let filters: Vec<_> = words.iter().filter_map(|word| word.split_once('=')).collect();
        let among = |known: &[&str], default| {
            words.iter().copied().find(|word| known.contains(word)).unwrap_or(default)
        };
        let period = match words.iter().find_map(|word| Period::ranged(word, TODAY).ok()) {
            None if words.contains(&"shown") => shown,
            named => named,
        };
        let context =
            filters.iter().find(|(name, _)| *name == "context").map_or("personal", |(_, value)| value);
        let in_context = |row: &Row| match context {
            "all" => !is_category(row, "owner_draw"),
            _ => row.context == context.parse::<Context>().unwrap(),
        };
        let matching =
            rows.iter().filter(|row| in_context(row) && filters.iter().all(|filter| passes(row, *filter)));
        Self {
            period: period.unwrap_or(Period::ALL_TIME),
            measure: among(&["spending", "income", "net"], "spending"),
            aggregate: among(&AGGREGATES, "sum"),
            is_business: context == "business",
            matching: matching.collect(),
            left_out: (filters.iter().filter(|(name, _)| *name == "not_period"))
                .flat_map(|(_, names)| names.split(','))
                .map(|name| Period::ranged(name, TODAY).unwrap())
                .collect(),
            open: Period::new(rows[0].date.first_of_month(), TODAY),
        }
    }

    pub fn during(&self, period: Period) -> Self {
        Self { period, ..self.clone() }
    }

    pub fn before_draw(&self) -> Self {
        Self {
            matching: self.matching.iter().copied().filter(|row| !is_category(row, "owner_draw")).collect(),
            ..self.clone()
        }
    }

    pub fn of_any_kind(&self) -> Vec<&'a Row> {
        self.matching.iter().copied().filter(|row| self.period.contains(row.date)).collect()
    }

    pub fn rows(&self) -> Vec<&'a Row> {
        let counts = |row: &&Row| match row.kind {
            Kind::Refund if ["min", "max"].contains(&self.aggregate) => false,
            Kind::Expense | Kind::Refund => self.measure != "income",
            Kind::Income => self.measure != "spending",
            _ => false,
        };
        self.of_any_kind().into_iter().filter(counts).collect()
    }

    /// Not rounded. Of no rows, it is zero.
    pub fn value(&self) -> Decimal {
        let upright = |row: &Row| if self.measure == "spending" { -row.amount } else { row.amount }.decimal();
        let mut amounts: Vec<_> = self.rows().into_iter().map(upright).collect();
        amounts.sort();
        let (sum, count) = (amounts.iter().sum::<Decimal>(), amounts.len());
        let Some(days) = self.period.intersect(self.open).filter(|_| count > 0) else { return Decimal::ZERO };
        let gaps = || self.left_out.iter().filter_map(|gap| gap.intersect(days));
        let months =
            days.months().filter(|month| !self.left_out.iter().any(|gap| gap.hull(*month) == *gap)).count();
        let days = days.days() - gaps().map(Period::days).sum::<i64>();
        match self.aggregate {
            "sum" => sum,
            "count" => count.into(),
            "average" => sum / Decimal::from(count),
            "median" => (amounts[(count - 1) / 2] + amounts[count / 2]) / Decimal::TWO,
            "min" => amounts[0],
            "max" => amounts[count - 1],
            "per_day" => sum / Decimal::from(days),
            "per_week" => sum * Decimal::from(7) / Decimal::from(days),
            _ => sum / Decimal::from(months),
        }
    }

    /// The value of each group that has rows, by its name or its first day.
    pub fn groups(&self, by: &str) -> BTreeMap<String, Decimal> {
        let key = |row: &Row| by.split(',').map(|by| key(by, row)).collect::<Vec<_>>().join("|");
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.rows().into_iter().for_each(|row| groups.entry(key(row)).or_default().push(row));
        groups.into_iter().map(|(key, matching)| (key, Self { matching, ..self.clone() }.value())).collect()
    }
}

fn key(by: &str, row: &Row) -> String {
    let first = |days: fn(Date) -> Period| days(row.date).from.to_string();
    match by {
        "category" => row.category.clone(),
        "merchant" => row.merchant.clone(),
        "account" => row.account.clone(),
        "weekday" => row.date.weekday().to_monday_zero_offset().to_string(),
        "day" => first(Period::day),
        "week" => first(Period::week_of),
        "quincena" => first(Period::quincena_of),
        "month" => first(Period::month_of),
        "quarter" => first(Period::quarter_of),
        "year" => first(Period::year_of),
        other => panic!("unknown grouping {other}"),
    }
}

fn is_category(row: &Row, key: &str) -> bool {
    row.category == BuiltIn::find(key).map_or(key, |known| known.label(Lang::Es))
}

fn passes(row: &Row, (name, values): (&str, &str)) -> bool {
    let any = |test: &dyn Fn(&str) -> bool| values.split(',').any(test);
    let is_merchant = |part: &str| row.merchant.contains(&part.replace('_', " "));
    let is_account = |name: &str| row.account == name.replace('_', " ");
    let against = || row.amount.abs().cmp(&values.parse::<Money>().unwrap());
    match name {
        "category" => any(&|key| is_category(row, key)),
        "except" => !any(&|key| is_category(row, key)),
        "merchant" => any(&is_merchant),
        "not_merchant" => !any(&is_merchant),
        "account" => any(&is_account),
        "not_account" => !any(&is_account),
        "not_period" => !any(&|name| Period::ranged(name, TODAY).unwrap().contains(row.date)),
        "weekdays" => any(&|day| row.date.strftime("%a").to_string().eq_ignore_ascii_case(day)),
        "over" => against().is_gt(),
        "under" => against().is_lt(),
        "at_least" => against().is_ge(),
        "at_most" => against().is_le(),
        "context" | "rank" | "only" => true,
        other => panic!("unknown filter {other}"),
    }
}
