//! Makes queries of a question, by way of the screen's own where it goes on from that.

use lienzo_shared::{
    Period,
    domain::books::ContextView,
    query::{Against, Aggregate, Combine, Filter, Grouping, Listing, Measure, Query, Shift, Sort, Weekday},
};
use serde_json::{Value, json};

use super::{
    filters::{both, without_subject},
    form::{End, Form},
    mentions::{Mention, Role, Thing},
    periods::HABIT_MONTHS,
    resolver::Resolver,
    scope::Scope,
    sides::{Other, is_a_year_before},
};
use crate::offline::{
    doubt::{Doubt, Halt},
    kinds::Kind,
    language::{Unit, When},
};

impl Resolver<'_> {
    /// What an order is about: a filter, and how many of its transactions in which order if not all.
    pub async fn subject(&mut self, base: Option<&Query>) -> Result<(Filter, Option<(Listing, u32)>), Halt> {
        let base = base.filter(|_| self.ask.refers_back);
        let start =
            base.map(|base| Scope { filter: base.filter.clone(), ..Scope::default() }).unwrap_or_default();
        let mut filter = self.scope(&self.ask.mentions, &start).await?.filter;
        if !filter.names_a_period() {
            filter = if base.is_some() {
                filter.during(self.calendar.days(&filter))
            } else {
                filter.in_period("all_time")
            };
        }
        let form = &self.ask.form;
        let picked = match form.aggregates[..] {
            [Aggregate::Max] => Some((Listing::Largest, 1)),
            [Aggregate::Min] => Some((Listing::Smallest, 1)),
            _ if form.list.zip(form.limit).is_some() => form.list.zip(form.limit),
            // The screen names one transaction or one group of many, and only the first few can be picked.
            _ if base.is_some_and(|base| {
                base.rank.is_some_and(|rank| rank > 1) || base.sort.is_some() && base.list.is_none()
            }) =>
            {
                return Err(Doubt::Incomplete(Kind::Recategorize).into());
            }
            _ => base.and_then(|base| match base.aggregate {
                Aggregate::Max => Some((Listing::Largest, 1)),
                Aggregate::Min => Some((Listing::Smallest, 1)),
                _ => base.list.zip(base.limit),
            }),
        };
        Ok((filter, picked))
    }

    /// One query, or one for each aggregate that the question asks for.
    pub async fn queries(&mut self, base: Option<&Query>) -> Result<Vec<Query>, Halt> {
        let ask = self.ask;
        let base = base.filter(|_| ask.refers_back);
        let mut start = base
            .map(|base| Scope {
                filter: base.filter.clone(),
                measure: Some(base.measure).filter(|it| *it != Measure::All),
                deducted: None,
            })
            .unwrap_or_default();
        if ask.says(&["overall"])
            && ask.mentions.iter().all(|it| matches!(it.thing, Thing::Measure(..)))
            && !ask.says(&["how_much"])
        {
            start.filter = start.filter.cleared();
        }
        // The latest purchase is not the latest of the screen's month, and the latest few are of no period to report on.
        let leaves_latest = ask.form.is_grouped()
            && base.is_some_and(|it| {
                it.list == Some(Listing::Newest) && it.filter.period.as_deref() == Some("all_time")
            });
        if ask.says(&["latest", "first"]) && !ask.says(&["that"]) || leaves_latest {
            start.filter = start.filter.in_period_of(&Filter::default());
        }
        let is_share = matches!(ask.comparison.as_ref().map(|it| &it.other), Some(Other::Whole(_)));
        let mut mentions = ask.mentions.clone();
        // After "sin la renta", "y también las colegiaturas" leaves those out too.
        if ask.says(&["also"])
            && !ask.says(&["add"])
            && (start.filter.except_category.is_some() || start.filter.except_merchant.is_some())
        {
            mentions
                .iter_mut()
                .filter(|it| matches!(it.thing, Thing::Name(_)))
                .for_each(|it| it.role = Role::Excepted);
        }
        let mut this = if is_share { Scope::default() } else { self.scope(&mentions, &start).await? };
        if let Some(earlier) = self.earlier.filter(|_| {
            base.is_some() && ask.says(&["everything"]) && mentions.is_empty() && ask.comparison.is_none()
        }) {
            this.filter = both(&start.filter, &earlier.filter).unwrap_or(this.filter);
        }
        let other = self.other_side(&mut this, &start).await?;
        let mut query = self.shaped(&this, base)?;
        if !query.filter.names_a_period()
            && (base.is_none()
                || leaves_latest
                || query.group_by.iter().any(|by| by.is_time())
                || query.list.is_some() && query.limit == Some(1))
        {
            query.filter = self.usual_period(&query, other.is_some()).await?;
        }
        if query.aggregate.is_rate() {
            query.filter = self.calendar.with_data(&query.filter);
        }
        let deducted = this.deducted.map(|filter| Against {
            filter,
            measure: Some(Measure::Spending),
            clear_filter: true,
            ..Against::default()
        });
        if let Some(against) = other.or(deducted) {
            query.against = Some(Box::new(against));
            query.combine = ask.comparison.as_ref().map_or(Combine::Difference, |it| it.combine);
            query.list = None;
        }
        (query.above, query.below) = match ask.threshold {
            Some((amount, is_above)) => (is_above.then_some(amount), (!is_above).then_some(amount)),
            None => (query.above, query.below),
        };
        let more = ask.form.aggregates.iter().skip(1).map(|&aggregate| Query { aggregate, ..query.clone() });
        Ok([query.clone()].into_iter().chain(more).collect())
    }

    /// The scope in the question's form, or in the screen's where the question gives none.
    fn shaped(&self, scope: &Scope, base: Option<&Query>) -> Result<Query, Doubt> {
        let (ask, form, filter) = (self.ask, &self.ask.form, scope.filter.clone());
        let is_new = form.is_grouped()
            || !form.aggregates.is_empty()
            || form.list.is_some()
            || ask.comparison.is_some()
            || ask.says(&["how_much"])
                && (ask.has_measure() || !ask.has_period())
                && base.is_some_and(|it| it.against.is_none() || !ask.names_anything());
        let is_rated = form.end.is_some()
            && form.aggregates.iter().all(|it| matches!(it, Aggregate::Min | Aggregate::Max))
            && !ask.says(&["transactions", "purchase", "expense", "payment"]);
        let mut query = match base {
            Some(base)
                if !is_new
                    || is_rated
                        && !form.is_grouped()
                        && !base.group_by.is_empty()
                        && ask.comparison.is_none() =>
            {
                Query { filter, ..base.clone() }
            }
            Some(base) if ask.is_reranking => Query { filter, aggregate: Aggregate::Count, ..base.clone() },
            // "Por mes" keeps counting, and "compáralo" keeps the parts.
            Some(base) => Query {
                filter,
                aggregate: form.aggregates.first().copied().unwrap_or(
                    if ask.says(&["how_much"])
                        || form.list.is_some()
                        || base.aggregate.picks_a_transaction() && form.is_grouped()
                        || base.aggregate.is_rate() && form.is_grouped()
                    {
                        Aggregate::Sum
                    } else {
                        base.aggregate
                    },
                ),
                group_by: if ask.comparison.is_some() && !form.is_grouped() {
                    base.group_by.iter().copied().filter(|by| !by.is_time()).collect()
                } else {
                    Vec::new()
                },
                list: form.list,
                ..Query::default()
            },
            None => Query {
                filter,
                aggregate: form.aggregates.first().copied().unwrap_or_default(),
                list: form.list,
                ..Query::default()
            },
        };
        let lists_all = query.list.is_some_and(|list| matches!(list, Listing::Newest | Listing::Oldest))
            || query.aggregate == Aggregate::Count && ask.says(&["transactions"]);
        let is_charges = ask.says(&["purchase", "visit", "charge"])
            || query.filter.min_amount.is_some() && query.filter.account_id.is_some();
        query.measure =
            scope.measure.unwrap_or(if lists_all && !is_charges { Measure::All } else { Measure::Spending });
        let is_business = query.filter.context == Some(ContextView::Business);
        if is_business && scope.measure.is_none() && matches!(form.end, Some(End::Best | End::Worst)) {
            query.measure = Measure::Income;
        }
        query.filter.before_draw |= ask.says(&["profit"]) && is_business;
        // "¿En cuál más?" ranks the parts of the screen's total.
        let ranks_parts = base.is_some()
            && !is_new
            && form.end.is_some()
            && query.group_by.is_empty()
            && query.list.is_none()
            && query.against.is_none()
            && query.aggregate == Aggregate::Sum;
        if form.is_grouped() || ranks_parts {
            let names = [
                query.filter.category.is_some(),
                !query.filter.merchants.is_empty() || query.filter.merchant.is_some(),
            ];
            let by = match names {
                _ if query.filter.category.as_ref().is_some_and(|it| it.contains(',')) => Grouping::Category,
                [false, false] if query.filter.account_id.as_ref().is_some_and(|it| it.contains(',')) => {
                    Grouping::Account
                }
                [false, false] => Grouping::Category,
                _ => Grouping::Merchant,
            };
            query.group_by = if form.group_by.is_empty() { vec![by] } else { form.group_by.clone() };
            // A table has its names down the side and time across the top.
            query.group_by.sort_by_key(|by| by.is_time());
        }
        if form.is_any_average && query.group_by.is_empty() {
            let days = self.calendar.days(&query.filter).days();
            let is_a_habit = !query.names_a_payee()
                && query.filter.merchants.is_empty()
                && (days > 45 || !query.filter.names_a_period());
            query.aggregate = if is_a_habit
                && query.filter.weekdays.is_empty()
                && ask.says(&["spend", "earn", "gain", "sell"])
            {
                Aggregate::PerMonth
            } else if !query.filter.weekdays.is_empty()
                && !query.names_a_payee()
                && ask.says(&["spend", "earn", "gain", "sell"])
            {
                if query.filter.weekdays == Weekday::WEEKEND { Aggregate::PerWeek } else { Aggregate::PerDay }
            } else {
                Aggregate::Average
            };
        }
        if query.aggregate == Aggregate::PerDay
            && (!query.filter.weekdays.is_empty() || query.group_by.contains(&Grouping::Weekday))
        {
            query.aggregate = Aggregate::PerWeekday;
        }
        let ranks = !query.group_by.is_empty() || ask.comparison.is_some();
        query.sort = form
            .sort(query.measure == Measure::Spending && !query.group_by.contains(&Grouping::Merchant))
            .filter(|_| ranks)
            .or(query.sort);
        (query.rank, query.limit) =
            (form.rank.or(query.rank.filter(|_| form.end.is_none())), form.limit.or(query.limit));
        if !ranks && query.list.is_none() {
            self.place_ordinal(&mut query, form, base)?;
        }
        Ok(query)
    }

    /// With nothing to rank, "¿y el tercero?" is the third quarter, or the third largest.
    fn place_ordinal(&self, query: &mut Query, form: &Form, base: Option<&Query>) -> Result<(), Doubt> {
        let is_unranked_end = form.end.is_some() && form.aggregates.is_empty();
        let Some(rank) = query.rank.take() else {
            return if is_unranked_end && base.is_none() {
                Err(Doubt::NotUnderstood(Vec::new()))
            } else {
                Ok(())
            };
        };
        let days = self.calendar.days(&query.filter);
        match (query.aggregate, Unit::of(days)) {
            (Aggregate::Max | Aggregate::Min, _) => {
                let list =
                    if query.aggregate == Aggregate::Max { Listing::Largest } else { Listing::Smallest };
                (query.list, query.rank, query.aggregate) = (Some(list), Some(rank), Aggregate::Sum);
            }
            (_, Some(unit @ (Unit::Quarter | Unit::Half))) if base.is_some() => {
                let nth = unit.away(Period::year_of(days.from).from, i64::from(rank) - 1);
                query.filter = self.calendar.during(&query.filter, &[When::of(nth)])?;
            }
            _ => return Err(Doubt::NotUnderstood(Vec::new())),
        }
        Ok(())
    }

    async fn usual_period(&self, query: &Query, compares: bool) -> Result<Filter, Halt> {
        let is_narrowed = without_subject(&query.filter) != query.filter && !compares;
        let is_ever = self.ask.is_open_ended
            && (is_narrowed || matches!(query.aggregate, Aggregate::Max | Aggregate::Min))
            && !query.aggregate.is_rate();
        let by_size =
            matches!(query.list, Some(Listing::Largest | Listing::Smallest)).then_some(Sort::Highest);
        let filter = self.calendar.usual(
            &Query { sort: by_size, ..query.clone() },
            is_ever && query.group_by.iter().all(|by| !by.is_time()),
        );
        if filter.names_a_period() || compares {
            return Ok(filter);
        }
        // "¿Cuánto gasto en mi perro?" is not answered by a month in which there happens to be nothing.
        let latest = Query { filter: filter.clone(), measure: query.measure, ..Query::default() };
        let is_empty = filter.narrows()
            && self.tools.call::<Value>(lienzo_shared::query::QUERY_TOOL, json!(latest)).await?["count"] == 0;
        Ok(Filter { months: (is_empty || self.ask.says(&["often"])).then_some(HABIT_MONTHS), ..filter })
    }

    async fn other_side(&mut self, this: &mut Scope, start: &Scope) -> Result<Option<Against>, Halt> {
        let shifted = |shift| Ok(Some(Against { shift: Some(shift), same_days: true, ..Against::default() }));
        let other = match self.ask.comparison.as_ref().map(|it| &it.other) {
            None => return Ok(None),
            Some(Other::Shifted(_)) if self.ask.refers_back && self.ask.says(&["everything"]) => {
                let earlier = self.earlier.ok_or(Doubt::NotUnderstood(Vec::new()))?;
                Scope { filter: earlier.filter.clone(), measure: Some(earlier.measure), deducted: None }
            }
            Some(Other::Shifted(shift)) => return shifted(*shift),
            Some(Other::Mentions(mentions)) => {
                // "Mi sueldo o el estudio" are both income, though only one says so.
                let like = Scope { measure: start.measure.or(this.measure), ..start.clone() };
                let other = self.scope(mentions, &like).await?;
                this.measure = this.measure.or(other.measure);
                other
            }
            Some(Other::Baseline(mentions)) => {
                if let [Mention { thing: Thing::Period(theirs), .. }] = &mentions[..] {
                    if !this.filter.names_a_period() && start.filter.context.is_none() {
                        this.filter = this.filter.in_period(running_like(theirs.period));
                    }
                    if is_a_year_before(
                        &When::of(self.calendar.days(&this.filter)),
                        theirs,
                        self.calendar.today,
                    ) {
                        return shifted(Shift::YearBefore);
                    }
                }
                self.scope(mentions, this).await?
            }
            Some(Other::Whole(whole)) => self.share(this, whole, start).await?,
        };
        Ok(Some(against(this, &other)))
    }

    /// Sets the part, and gives the whole. A part is within its whole, unless one is spending and the other income.
    async fn share(&mut self, this: &mut Scope, whole: &[Mention], start: &Scope) -> Result<Scope, Halt> {
        let own = &self.ask.mentions;
        let is_setting = |it: &&Mention| matches!(it.thing, Thing::Period(_)) && it.role == Role::Included;
        let lent = |from: &[Mention], to: &[Mention]| {
            from.iter()
                .filter(is_setting)
                .filter(|_| !to.iter().any(|it| is_setting(&it)))
                .cloned()
                .collect::<Vec<_>>()
        };
        let says_nothing = own.iter().all(|it| is_setting(&it) || matches!(it.thing, Thing::Measure(..)));
        let whole_start = if says_nothing {
            Scope { filter: start.filter.cleared(), ..start.clone() }
        } else {
            start.clone()
        };
        let mut all = self.scope(&[whole, &lent(own, whole)].concat(), &whole_start).await?;
        let period = Scope {
            filter: if says_nothing && start.filter.narrows() {
                start.filter.clone()
            } else {
                all.filter.cleared()
            },
            measure: all.measure.filter(|_| !own.iter().any(|it| matches!(it.thing, Thing::Name(_)))),
            deducted: None,
        };
        // The verb of "vino de Uber Eats" or "se fue en renta" is no guide beside a name, which has a side of its own.
        let is_verb = |it: &&Mention| {
            matches!(it.thing, Thing::Measure(..)) && own.iter().any(|it| matches!(it.thing, Thing::Name(_)))
        };
        let named: Vec<_> = own.iter().filter(|it| !is_verb(it)).cloned().collect();
        let leaning = Scope { measure: period.measure.or(all.measure), ..period };
        let part = self.scope(&named, &leaning).await?;
        all.measure = all.measure.or(part.measure);
        let names_context = |side: &[Mention]| side.iter().any(|it| matches!(it.thing, Thing::Context(_)));
        if !names_context(whole) && !all.filter.narrows() {
            all.filter.context = if names_context(own) && !part.filter.narrows() {
                Some(ContextView::All)
            } else {
                part.filter.context
            };
        }
        *this = part;
        if this.measure == all.measure {
            this.filter = this.filter.laid_over(&all.filter);
        }
        if this.measure == all.measure && this.filter == all.filter {
            return Err(Doubt::NotUnderstood(Vec::new()).into());
        }
        Ok(all)
    }
}

/// What the second query has in place of the first's.
fn against(this: &Scope, other: &Scope) -> Against {
    let undated = |filter: &Filter| Filter { context: None, ..filter.in_period_of(&Filter::default()) };
    let is_alike = undated(&this.filter) == undated(&other.filter);
    let same_period = this.filter.in_period_of(&other.filter) == this.filter;
    let mut filter = if is_alike { Filter::default() } else { undated(&other.filter) };
    if !same_period {
        filter = filter.in_period_of(&other.filter);
    }
    filter.context = other.filter.context.filter(|_| other.filter.context != this.filter.context);
    let measure = other.measure.filter(|measure| *measure != this.measure.unwrap_or_default());
    Against { filter, measure, clear_filter: !is_alike, shift: None, same_days: !same_period }
}

/// The name of the period of the same length as `past` that is running today.
fn running_like(past: Period) -> &'static str {
    match Unit::of(past) {
        Some(Unit::Day) => "today",
        Some(Unit::Week) => "this_week",
        Some(Unit::Quincena) => "this_quincena",
        Some(Unit::Quarter) => "this_quarter",
        Some(Unit::Year) => "this_year",
        _ => "this_month",
    }
}
