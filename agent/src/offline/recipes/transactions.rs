//! Recipes for questions about transactions: how much, on what, where, the largest, how often.

use lienzo_shared::{
    domain::{books::ContextView, period::LATEST_MONTH},
    screen::{
        cards::{CardType::*, Size},
        plan::{Args, Intent, Layout, Plan, PlannedCard, Source},
    },
};
use serde_json::{Value, json};

use super::{HABIT_MONTHS, Inputs, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::{argument, arguments, label, union},
    kinds::Kind,
    language::{Filter, Per, Side},
};

/// Which way a trend is going is judged on so many months against as many before.
const RECENT_MONTHS: u32 = 3;
const SUPPORTING_ROWS: u32 = 5;
const LISTED_ROWS: u32 = 20;

impl Inputs<'_> {
    /// The shared filter, with any things named side by side added together.
    fn filter(&self) -> Result<Args, Doubt> {
        let rivals = &self.ground.rivals;
        let together = union(rivals);
        if let (None, [.., last]) = (&together, &rivals[..]) {
            return Err(Doubt::DoesNotApply(self.reading.kind, label(last, self.books, self.lang)));
        }
        Ok(self.filter_with(together.as_ref()))
    }

    fn filter_with(&self, subject: Option<&Filter>) -> Args {
        let slots = &self.reading.slots;
        let mut filter = self.period_args();
        filter.extend(arguments(self.ground.filters.iter().chain(subject)));
        filter.extend(
            union(&self.ground.except).map(|except| ("exceptCategory".to_owned(), argument(&except).1)),
        );
        let bounds = [("minAmount", slots.at_least), ("maxAmount", slots.at_most)];
        filter.extend(bounds.into_iter().filter_map(|(key, bound)| Some((key.to_owned(), json!(bound?)))));
        filter
    }

    /// The filter, over so many months unless the question names a period.
    fn filter_over(&self, months: u32) -> Result<Args, Doubt> {
        self.filter_or("months", months.into())
    }

    fn filter_or(&self, key: &str, period: Value) -> Result<Args, Doubt> {
        let mut filter = self.filter()?;
        if self.when().is_none() {
            filter.insert(key.into(), period);
        }
        Ok(filter)
    }

    /// "¿Cuánto he gastado en total en Uber?" is about all time. With no subject, it is about this month.
    fn filter_or_ever(&self) -> Result<Args, Doubt> {
        let open_ended =
            self.sentence.has("overall") && !self.sentence.goes_on() || self.sentence.is_perfect_tense();
        let ever = open_ended && (self.is_narrowed() || self.reading.kind == Kind::Largest);
        if ever { self.filter_or("period", "all_time".into()) } else { self.filter() }
    }

    fn is_narrowed(&self) -> bool {
        !self.ground.filters.is_empty() || !self.ground.rivals.is_empty()
    }

    fn side(&self) -> Side {
        self.ground.side.unwrap_or(Side::Spending)
    }

    fn total_tool(&self) -> &'static str {
        if self.side() == Side::Income { "get_income" } else { "get_expenses" }
    }

    /// A list holds both sides unless the question names one.
    pub(super) fn listed_kind(&self) -> Option<&'static str> {
        self.reading.slots.side.and(self.ground.side).map(Side::key)
    }

    fn figure(&self, filter: &Args, lead: Option<&str>) -> PlannedCard {
        PlannedCard::new("answer", KpiCard).tool(self.total_tool(), with(filter, json!({ "lead": lead })))
    }

    fn rows(&self, id: &str, filter: &Args, sort: &str, limit: u32) -> PlannedCard {
        let page = json!({ "kind": self.ground.side.map(Side::key), "sort": sort, "limit": limit });
        PlannedCard::new(id, TransactionList).tool("get_transactions", with(filter, page))
    }

    fn groups(&self, id: &str, filter: &Args, by: &str, more: Value) -> PlannedCard {
        let mut args = with(filter, more);
        (args["groupBy"], args["kind"]) = (by.into(), self.side().key().into());
        let card_type = if ["category", "account"].contains(&by) { DonutChart } else { ComparisonChart };
        PlannedCard::new(id, card_type).tool("get_transaction_summary", args)
    }

    /// What a figure is made of: a category's merchants, a merchant's months, or else categories.
    fn parts(&self, filter: &Args) -> PlannedCard {
        let has = |key| filter.contains_key(key);
        if has("category") || has("merchants") {
            self.groups("parts", filter, "merchant", json!({}))
        } else if has("merchant") || has("text") {
            let mut months = filter.clone();
            if self.when().is_none_or(|when| when.period.days() < 45)
                && filter.get("period") != Some(&json!("all_time"))
            {
                months.retain(|key, _| !["period", "from", "to"].contains(&key.as_str()));
                months.insert("months".into(), HABIT_MONTHS.into());
            }
            PlannedCard::new("parts", ComparisonChart).tool(self.total_tool(), months.into())
        } else {
            self.groups("parts", filter, "category", json!({}))
        }
    }

    pub(super) async fn total(&self) -> Result<Plan, Halt> {
        let is_plain =
            !self.is_narrowed() && self.ground.except.is_empty() && !self.reading.slots.has_bounds();
        // What a business "gana" is its profit.
        if is_plain && self.ground.context == ContextView::Business && self.sentence.has("gain") {
            return self.profit().await;
        }
        if self.ground.side.is_none() {
            return Ok(self.list(None)?);
        }
        if self.ground.rivals.len() == 2 && (union(&self.ground.rivals).is_none() || self.sentence.has("or"))
        {
            return Ok(self.compare()?);
        }
        if is_plain && self.side() == Side::Spending && self.when().is_none_or(|when| when.name().is_some()) {
            return self.ready(Intent::Spending, self.ground.context).await;
        }
        let mut filter = self.filter_or_ever()?;
        // "¿Cuánto gasto en mi perro?" is not answered by a month in which there happens to be nothing.
        if self.is_narrowed() && self.when().is_none() && !filter.contains_key("period") {
            let latest: Value = self.tools.call(self.total_tool(), filter.clone().into()).await?;
            if latest["count"] == 0 {
                filter = self.filter_over(HABIT_MONTHS)?;
            }
        }
        let cards = [
            self.figure(&filter, None),
            self.parts(&filter),
            self.rows("rows", &filter, "largest", SUPPORTING_ROWS),
        ];
        Ok(self.plan("{answer.summary}", cards))
    }

    pub(super) fn grouped(&self) -> Result<Plan, Doubt> {
        let of_categories = self
            .ground
            .filters
            .iter()
            .any(|filter| matches!(filter, Filter::Categories(ids) if ids.len() == 1));
        let (by, filter) = match self.reading.kind {
            Kind::ByCategory if !of_categories => {
                ("category", self.filter_or("period", LATEST_MONTH.into())?)
            }
            Kind::ByAccount => ("account", self.filter()?),
            Kind::ByMonth => ("month", self.filter_over(12)?),
            Kind::ByWeek => ("week", self.filter_over(3)?),
            Kind::ByWeekday => ("weekday", self.filter_over(HABIT_MONTHS)?),
            Kind::FavouriteMerchant => ("merchant", self.filter_over(HABIT_MONTHS)?),
            _ => ("merchant", self.filter()?),
        };
        // The best month is the one of most income, or of least spending.
        let bottom = if self.side() == Side::Income { "worst" } else { "best" };
        let sort = match self.reading.kind {
            Kind::FavouriteMerchant => Some("count"),
            _ => self.reading.has_any(&["less", "smallest", bottom]).then_some("least"),
        };
        let lead =
            self.groups("answer", &filter, by, json!({ "sort": sort, "limit": self.reading.slots.count }));
        let total = PlannedCard::new("total", KpiCard).tool(self.total_tool(), filter.clone().into());
        Ok(self
            .plan("{answer.summary}", [lead, total, self.rows("rows", &filter, "largest", SUPPORTING_ROWS)]))
    }

    pub(super) fn share(&self) -> Result<Plan, Doubt> {
        let filter = self.filter()?;
        let cards = [
            self.figure(&filter, Some("share")),
            self.groups("parts", &self.period_args(), "category", json!({})),
        ];
        Ok(self.plan("{answer.summary}", cards))
    }

    pub(super) fn largest(&self) -> Result<Plan, Doubt> {
        let filter = self.filter_or_ever()?;
        let limit = self.reading.slots.count.unwrap_or(SUPPORTING_ROWS);
        let sort = if self.reading.has_any(&["smallest", "less"]) { "smallest" } else { "largest" };
        let figure =
            self.ground.side.filter(|_| sort == "largest").map(|_| self.figure(&filter, Some("largest")));
        let rows = self.rows("rows", &filter, sort, limit).requested();
        Ok(self.plan("{rows.summary}", figure.into_iter().chain([rows])))
    }

    pub(super) fn count(&self) -> Result<Plan, Doubt> {
        let is_habit = self.reading.has("often") || self.reading.slots.per.is_some();
        let filter = if is_habit { self.filter_over(HABIT_MONTHS)? } else { self.filter_or_ever()? };
        if self.ground.side.is_none() || self.reading.slots.side.is_none() && !self.is_narrowed() {
            let all = PlannedCard::new("answer", TransactionList).tool("get_transactions", filter.into());
            return Ok(self.plan("{answer.summary}", [all]));
        }
        let cards =
            [self.figure(&filter, Some("count")), self.rows("rows", &filter, "newest", LISTED_ROWS / 2)];
        Ok(self.plan("{answer.summary}", cards))
    }

    pub(super) fn average(&self) -> Result<Plan, Doubt> {
        let of_one_month = self.when().is_some_and(|when| when.period.days() <= 31);
        let lead = match self.reading.slots.per {
            Some(Per::Transaction) => "average",
            Some(Per::Day) => "dailyAverage",
            Some(Per::Week) => "weeklyAverage",
            Some(Per::Quincena) => "quincenaAverage",
            Some(Per::Month) => "monthlyAverage",
            Some(Per::Year) => "total",
            None if of_one_month || self.reading.has_any(&["transactions", "visit", "purchase"]) => "average",
            None => "monthlyAverage",
        };
        let filter = self.filter_over(if lead == "total" { 12 } else { HABIT_MONTHS })?;
        let over_time = PlannedCard::new("months", ComparisonChart).source("answer");
        Ok(self.plan("{answer.summary}", [self.figure(&filter, Some(lead)), over_time]))
    }

    pub(super) fn trend(&self) -> Result<Plan, Doubt> {
        let filter = self.filter_over(12)?;
        let args = with(&filter, json!({ "lead": "monthlyAverage" }));
        let line = PlannedCard::new("answer", LineChart).tool(self.total_tool(), args);
        let average = PlannedCard::new("average", KpiCard).source("answer");
        if self.when().is_some() {
            return Ok(self.plan("{answer.summary}", [line, average]));
        }
        let metric = if self.side() == Side::Income { "income" } else { "expenses" };
        let lately = with(&self.filter_over(RECENT_MONTHS)?, json!({ "metric": metric }));
        let change = PlannedCard::new("lately", KpiCard).tool("compare_periods", lately);
        Ok(self.plan("{answer.summary} {lately.summary}", [line, average, change]))
    }

    pub(super) fn list(&self, kind: Option<&str>) -> Result<Plan, Doubt> {
        let filter = self.filter_or("period", "all_time".into())?;
        let sort = if self.reading.has("first") { "oldest" } else { "newest" };
        let page =
            json!({ "kind": kind, "sort": sort, "limit": self.reading.slots.count.unwrap_or(LISTED_ROWS) });
        Ok(self.single(TransactionList, "get_transactions", with(&filter, page)))
    }

    pub(super) fn last_time(&self) -> Result<Plan, Doubt> {
        let filter = self.filter_or("period", "all_time".into())?;
        let sort = if self.reading.has("first") { "oldest" } else { "newest" };
        let page =
            |limit: u32| with(&filter, json!({ "kind": self.listed_kind(), "sort": sort, "limit": limit }));
        let rows = PlannedCard::new("rows", TransactionList).tool("get_transactions", page(SUPPORTING_ROWS));
        let sources = vec![Source::new("answer", "get_transactions", page(1))];
        Ok(Plan { sources, ..self.plan("{answer.summary}", [rows]) })
    }

    pub(super) fn compare(&self) -> Result<Plan, Doubt> {
        let metric = match self.side() {
            _ if self.reading.has("save") && self.reading.has("rate") => "savings_rate",
            _ if self.reading.has_any(&["save", "cash_flow", "profit"]) => "net",
            Side::Income => "income",
            Side::Spending => "expenses",
        };
        let periods = &self.reading.slots.periods;
        let both_contexts = self.reading.has("personal") && self.reading.has("business");
        let (filter, against) = match (&self.ground.rivals[..], periods.get(1)) {
            ([one, other], None) => (self.filter_with(Some(one)), json!({ "versus": arguments([other]) })),
            ([_, _, _, ..], None) => return self.compare_several(),
            ([], None) if both_contexts => (
                self.filter()?,
                json!({ "context": ContextView::Personal, "versus": { "context": ContextView::Business } }),
            ),
            (_, Some(earlier))
                if self.when().is_some_and(|later| later.period.previous() != earlier.period) =>
            {
                let name =
                    earlier.name().ok_or_else(|| Doubt::DoesNotApply(Kind::Compare, earlier.said.clone()))?;
                (self.filter()?, json!({ "against": name }))
            }
            _ => (self.filter()?, json!({})),
        };
        let mut args = with(&filter, against);
        args["metric"] = metric.into();
        let kpi = |id, field| PlannedCard::new(id, KpiCard).source("answer").field(field);
        let cards = [
            kpi("one", "current"),
            kpi("other", "previous"),
            PlannedCard::new("bars", ComparisonChart).source("answer").size(Size::Full),
        ];
        let sources = vec![Source::new("answer", "compare_periods", args)];
        Ok(Plan { layout: Layout::Comparison, sources, ..self.plan("{answer.summary}", cards) })
    }

    fn compare_several(&self) -> Result<Plan, Doubt> {
        let filter = self.filter()?;
        let by = [("category", "category"), ("accountId", "account")]
            .into_iter()
            .find(|(key, _)| filter.contains_key(*key));
        Ok(self.plan(
            "{answer.summary}",
            [self.groups("answer", &filter, by.map_or("merchant", |(_, by)| by), json!({}))],
        ))
    }
}
