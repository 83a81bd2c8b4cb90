//! The derived tables, for rows that go into SQLite without the triggers that keep them in every other write.

use foldhash::{HashMap, HashSet};
use lienzo_shared::{
    Date, Money,
    domain::books::{Context, Kind, ProfileId},
};

use super::{batch::Batch, part::Part};
use crate::{
    db::{Bind, Sql, drivers::Value, sql},
    query::wordings::wording,
};

/// A line as it is stored.
pub(super) struct Line<'a> {
    pub date: Date,
    pub context: Context,
    pub kind: Kind,
    pub category: &'a str,
    pub amount: Money,
    pub converted: Option<Money>,
}

/// In the order of the tables' keys.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Group {
    date: Date,
    context: &'static str,
    kind: &'static str,
    category: String,
    has_rate: bool,
}

#[derive(Default, Clone, Copy)]
struct Sum {
    amount: Money,
    converted: Money,
    lines: i64,
    peak: Money,
}

impl Sum {
    fn add(&mut self, more: Self) {
        self.amount += more.amount;
        self.converted += more.converted;
        self.lines += more.lines;
        self.peak = self.peak.max(more.peak);
    }
}

fn row(Group { date, context, kind, category, has_rate }: &Group, sum: &Sum) -> [Value; 8] {
    let (amount, converted) = (sum.amount.value(), has_rate.then_some(sum.converted).value());
    [
        date.value(),
        context.value(),
        kind.value(),
        category.value(),
        has_rate.value(),
        amount,
        converted,
        sum.lines.value(),
    ]
}

#[derive(Default)]
struct Merchant {
    key: String,
    /// How many it has in each category.
    lines: Vec<(String, i64)>,
    /// With the year of each.
    wordings: HashSet<(i16, String)>,
}

/// Of one account's lines in one import.
#[derive(Default)]
pub(super) struct Totals {
    days: HashMap<Group, Sum>,
    merchants: HashMap<String, Merchant>,
}

impl Totals {
    /// One transaction.
    pub fn add(&mut self, lines: &[Line], merchant: &str, merchant_key: &str, search: &str) {
        for &Line { date, context, kind, category, amount, converted } in lines {
            let (context, kind, category) = (context.key(), kind.key(), category.to_owned());
            let group = Group { date, context, kind, category, has_rate: converted.is_some() };
            let peak = converted.unwrap_or(amount).abs();
            let sum = Sum { amount, converted: converted.unwrap_or_default(), lines: 1, peak };
            self.days.entry(group).or_default().add(sum);
        }
        let new = || Merchant { key: merchant_key.to_owned(), ..Merchant::default() };
        let merchant = self.merchants.entry(merchant.to_owned()).or_insert_with(new);
        for line in lines {
            match merchant.lines.iter_mut().find(|(category, _)| category == line.category) {
                Some((_, count)) => *count += 1,
                None => merchant.lines.push((line.category.to_owned(), 1)),
            }
        }
        merchant.wordings.extend(lines.first().map(|line| (line.date.year(), wording(search))));
    }

    pub fn statements(self, profile: &ProfileId, Part { id: import, account, .. }: &Part) -> Vec<Sql> {
        let mut days = Vec::from_iter(self.days);
        days.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
        let mut months = HashMap::<_, Sum>::default();
        for (day, sum) in &days {
            months.entry(Group { date: day.date.first_of_month(), ..day.clone() }).or_default().add(*sum);
        }
        let sums = |table, last_columns, otherwise| {
            let columns = sql!(
                "(profile_id, account_id, import_id, currency, date, context, kind, category_id, has_rate, amount_minor,
                  base_minor, line_count"
            );
            let shared = sql!(") SELECT ?, ?, ?, ?", profile, account.id, import, account.currency);
            Batch::new(sql!(table).then(columns).then(sql!(last_columns)).then(shared), otherwise)
        };
        let by_day = sums(
            "INSERT OR FAIL INTO daily_totals",
            ", peak",
            "ON CONFLICT DO UPDATE SET amount_minor = amount_minor + excluded.amount_minor,
             base_minor = base_minor + excluded.base_minor, line_count = line_count + excluded.line_count,
             peak = MAX(peak, excluded.peak), has_peak = has_peak OR excluded.peak >= peak",
        );
        let by_month = sums(
            "INSERT OR FAIL INTO monthly_totals",
            "",
            "ON CONFLICT DO UPDATE SET amount_minor = amount_minor + excluded.amount_minor,
             base_minor = base_minor + excluded.base_minor, line_count = line_count + excluded.line_count",
        );
        let with_peak = |(day, sum): &(Group, Sum)| {
            let [date, context, kind, category, has_rate, amount, converted, lines] = row(day, sum);
            [date, context, kind, category, has_rate, amount, converted, lines, sum.peak.value()]
        };
        let of_profile = |into, otherwise| Batch::new(sql!(into).then(sql!("SELECT ?", profile)), otherwise);
        let merchants = self.merchants.iter().map(|(name, it)| {
            [it.key.value(), name.value(), it.lines.iter().map(|(_, count)| count).sum::<i64>().value()]
        });
        let categories = self.merchants.values().flat_map(|it| {
            it.lines.iter().map(|(category, count)| [category.value(), it.key.value(), count.value()])
        });
        let counted = "ON CONFLICT DO UPDATE SET line_count = line_count + excluded.line_count";
        let wordings = self.merchants.values().flat_map(|it| {
            it.wordings
                .iter()
                .map(|(year, words)| [it.key.value(), format!("{year:04}").value(), words.value()])
        });
        let stamp = sql!(
            "INSERT INTO line_stamps VALUES (?, RANDOM()) ON CONFLICT DO UPDATE SET stamp = excluded.stamp",
            profile
        );
        let all = [
            by_day.of(days.iter().map(with_peak)),
            by_month.of(months.iter().map(|(month, sum)| row(month, sum))),
            of_profile("INSERT OR FAIL INTO merchants", counted).of(merchants),
            of_profile("INSERT OR FAIL INTO merchant_categories", counted).of(categories),
            of_profile("INSERT OR IGNORE INTO wordings", "").of(wordings),
            Vec::from_iter((!days.is_empty()).then(|| stamp.without_triggers())),
        ];
        all.into_iter().flatten().collect()
    }
}
