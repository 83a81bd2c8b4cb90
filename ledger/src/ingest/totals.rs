//! The derived tables, for rows that go into SQLite without the triggers that keep them in every other write.

use foldhash::{HashMap, HashSet};
use lienzo_shared::{
    Date, Money,
    domain::books::{Context, Kind, ProfileId},
};

use super::part::Part;
use crate::{
    db::{Sql, sql},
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

#[derive(PartialEq, Eq, Hash)]
struct Group {
    month: Date,
    context: Context,
    kind: Kind,
    category: String,
    has_rate: bool,
}

#[derive(Default)]
struct Sum {
    amount: Money,
    converted: Money,
    lines: i64,
}

#[derive(Default)]
struct Merchant {
    key: String,
    lines: i64,
    /// With the year of each.
    wordings: HashSet<(i16, String)>,
}

/// Of one account's lines in one import.
#[derive(Default)]
pub(super) struct Totals {
    months: HashMap<Group, Sum>,
    merchants: HashMap<String, Merchant>,
}

impl Totals {
    /// One transaction.
    pub fn add(&mut self, lines: &[Line], merchant: &str, merchant_key: &str, search: &str) {
        for &Line { date, context, kind, category, amount, converted } in lines {
            let (month, category) = (date.first_of_month(), category.to_owned());
            let group = Group { month, context, kind, category, has_rate: converted.is_some() };
            let sum = self.months.entry(group).or_default();
            sum.amount += amount;
            sum.converted += converted.unwrap_or_default();
            sum.lines += 1;
        }
        let new = || Merchant { key: merchant_key.to_owned(), ..Merchant::default() };
        let merchant = self.merchants.entry(merchant.to_owned()).or_insert_with(new);
        merchant.lines += lines.len() as i64;
        merchant.wordings.extend(lines.first().map(|line| (line.date.year(), wording(search))));
    }

    pub fn statements(self, profile: &ProfileId, Part { id: import, account, .. }: &Part) -> Vec<Sql> {
        let months = self.months.iter().map(|(group, sum)| {
            let Group { month, context, kind, category, has_rate } = group;
            sql!(
                "(?, ?, ?, ?, ?, ?, ?, ?,",
                profile,
                month,
                context,
                kind,
                category,
                account.id,
                import,
                account.currency
            )
            .then(sql!(
                "?, ?, ?, ?)",
                has_rate,
                sum.amount,
                has_rate.then_some(sum.converted),
                sum.lines
            ))
        });
        let merchants =
            self.merchants.iter().map(|(name, it)| sql!("(?, ?, ?, ?)", profile, it.key, name, it.lines));
        let wordings = self.merchants.values().flat_map(|it| {
            let row = |(year, wording): &(i16, String)| {
                sql!("(?, ?, ?, ?)", profile, it.key, format!("{year:04}"), wording)
            };
            it.wordings.iter().map(row)
        });
        let stamp = (!self.months.is_empty()).then(|| sql!("(?, RANDOM())", profile));
        let tables: [(_, Vec<_>, _); 4] = [
            (
                "monthly_totals",
                months.collect(),
                "UPDATE SET amount_minor = amount_minor + excluded.amount_minor,
                 base_minor = base_minor + excluded.base_minor, line_count = line_count + excluded.line_count",
            ),
            ("merchants", merchants.collect(), "UPDATE SET line_count = line_count + excluded.line_count"),
            ("wordings", wordings.collect(), "NOTHING"),
            ("line_stamps", Vec::from_iter(stamp), "UPDATE SET stamp = excluded.stamp"),
        ];
        let inserts =
            tables.into_iter().flat_map(|(table, rows, otherwise)| Sql::inserts(table, rows, otherwise));
        inserts.map(Sql::without_triggers).collect()
    }
}
