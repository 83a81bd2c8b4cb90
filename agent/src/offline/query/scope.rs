//! One side's mentions as a filter and a measure, with each name settled against the books.

use lienzo_shared::{
    Money,
    domain::{books::ContextView, categories::OWNER_DRAW},
    query::{Filter, Measure, Weekday},
};

use super::{
    filters::{append, exclude, holds_all, include, readmit, without_subject},
    form::Form,
    mentions::{Mention, Role, Thing},
    periods::leave_out,
    resolver::Resolver,
};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::{Found, Grounder},
    language::{self, Name, Side, When},
};

#[derive(Debug, Clone, Default)]
pub(super) struct Scope {
    /// It always names its context.
    pub filter: Filter,
    pub measure: Option<Measure>,
    /// Spending that is to be subtracted from income.
    pub deducted: Option<Filter>,
}

fn side_of(measure: Option<Measure>) -> Option<Side> {
    match measure? {
        Measure::Spending => Some(Side::Spending),
        Measure::Income => Some(Side::Income),
        _ => None,
    }
}

impl Resolver<'_> {
    /// `base` is what the mentions are laid over.
    pub(super) async fn scope(&mut self, mentions: &[Mention], base: &Scope) -> Result<Scope, Halt> {
        let things = |role: Role| mentions.iter().filter(move |it| it.role == role).map(|it| &it.thing);
        let (measure, is_firm) = self.measure(mentions);
        let context = self.context(mentions)?;
        let mut scope = Scope { deducted: None, ..base.clone() };
        if measure.is_some_and(|measure| is_firm && base.measure.is_some_and(|before| before != measure)) {
            scope.filter = scope.filter.cleared();
        }
        if context.is_some_and(|view| base.filter.context.is_some_and(|before| before != view)) {
            (scope.filter.account_id, scope.filter.except_account_id) = (None, None);
        }
        let home = context.or(base.filter.context).unwrap_or(self.home);
        let periods: Vec<_> = things(Role::Included)
            .filter_map(|it| if let Thing::Period(when) = it { Some(self.placed(when, base)) } else { None })
            .collect();
        if !periods.is_empty() {
            scope.filter = self.calendar.during(&Filter { except_period: None, ..scope.filter }, &periods)?;
        }
        let grounder = Grounder {
            tools: self.tools,
            books: self.books,
            context,
            home,
            side: side_of(measure).filter(|_| is_firm),
            likely: side_of(measure.or(base.measure)).unwrap_or(Side::Spending),
            days: scope.filter.names_a_period().then(|| self.calendar.days(&scope.filter)),
        };
        scope.filter.context = Some(home);
        scope.measure = measure
            .filter(|_| is_firm || !base.filter.narrows() && self.ask.form == Form::default())
            .or(base.measure)
            .or(measure);
        let mut names: Vec<_> = things(Role::Included)
            .filter_map(|it| if let Thing::Name(name) = it { Some(name) } else { None })
            .collect();
        // After a question about Uber, "¿cuántos viajes fueron?" counts its rides.
        let has_merchant = base.filter.merchant.is_some() || !base.filter.merchants.is_empty();
        let counts_them = !self.ask.has_period()
            && (self.ask.says(&["how_many", "only", "biggest", "smallest", "average", "latest"]));
        names.retain(|name| !(name.is_carrier && has_merchant && counts_them));
        self.include_names(&grounder, &names, &mut scope, is_firm).await?;
        if self.ask.says(&["draw"]) {
            scope.filter = Filter { category: Some(OWNER_DRAW.into()), ..scope.filter.cleared() };
            (scope.filter.context, scope.measure) = (Some(ContextView::Personal), Some(Measure::Income));
        }
        let is_named = |day: &Weekday| {
            things(Role::Included).any(|it| matches!(it, Thing::Weekdays(named) if named.contains(day)))
        };
        if Weekday::ALL.iter().any(is_named) {
            scope.filter.weekdays = Weekday::ALL.iter().copied().filter(is_named).collect();
        }
        for mention in mentions {
            match (&mention.thing, mention.role == Role::Included) {
                (Thing::Tag(tag), true) => scope.filter.tag = Some(tag.clone()),
                (Thing::AtLeast(amount), true) => scope.filter.min_amount = Some(*amount),
                (Thing::AtMost(amount), true) => scope.filter.max_amount = Some(*amount),
                (_, true) => {}
                (thing, false) => self.leave_out(&grounder, thing, mention.role, &mut scope).await?,
            }
        }
        Ok(scope)
    }

    /// With whether the question leaves no doubt of it.
    fn measure(&self, mentions: &[Mention]) -> (Option<Measure>, bool) {
        let said =
            |wanted: Measure, firm: bool| mentions.iter().any(|it| it.thing == Thing::Measure(wanted, firm));
        let firm = [Measure::Refunds, Measure::Net, Measure::Income, Measure::Spending]
            .into_iter()
            .find(|it| said(*it, true));
        let deducts =
            mentions.iter().any(|it| it.role == Role::Deducted && matches!(it.thing, Thing::Name(_)));
        // "Las compras que hicieron mis clientes" and "los pagos de Hotel Condesa" are money in.
        let is_both = said(Measure::Income, true)
            && said(Measure::Spending, true)
            && !self.ask.says(&["client"])
            && !mentions.iter().any(|it| it.role == Role::Included && matches!(it.thing, Thing::Name(_)));
        match firm {
            _ if self.ask.says(&["sankey"]) => (Some(Measure::Net), true),
            _ if deducts && self.ask.says(&["left"]) => (Some(Measure::Income), true),
            _ if self.ask.says(&["left"]) && self.ask.says(&["minus"]) => (Some(Measure::Net), true),
            Some(Measure::Income) if is_both && !deducts => (Some(Measure::Net), true),
            Some(Measure::Spending) | None if self.ask.says(&["client"]) && !self.ask.says(&["expense"]) => {
                (Some(Measure::Income), true)
            }
            Some(measure) => (Some(measure), true),
            None if self.ask.says(&["supplier"]) => (Some(Measure::Spending), true),
            None => ([Measure::Income, Measure::Spending].into_iter().find(|it| said(*it, false)), false),
        }
    }

    fn context(&self, mentions: &[Mention]) -> Result<Option<ContextView>, Doubt> {
        let said = |view: ContextView, is_included: bool| {
            mentions
                .iter()
                .any(|it| it.thing == Thing::Context(view) && (it.role == Role::Included) == is_included)
        };
        let (business, personal) = (
            said(ContextView::Business, true) || said(ContextView::Personal, false),
            said(ContextView::Personal, true) || said(ContextView::Business, false),
        );
        let names =
            mentions.iter().filter(|it| matches!(it.thing, Thing::Name(_) | Thing::Period(_))).count();
        let is_trade =
            self.ask.says(&["sell", "client", "profit"]) || self.ask.says(&["supplier"]) && !personal;
        let is_together = self.ask.says(&["together"])
            && mentions
                .iter()
                .any(|it| matches!(&it.thing, Thing::Name(name) if name.is_carrier || name.is_salary()));
        Ok(match (business, personal) {
            (true, _) if !self.books.has_business => return Err(Doubt::NoBusiness),
            _ if !self.books.has_business => None,
            (true, true) => Some(ContextView::All),
            (true, false) if is_together => Some(ContextView::All),
            (true, false) => Some(ContextView::Business),
            (false, true) => Some(ContextView::Personal),
            _ if self.ask.says(&["context"])
                || self.ask.says(&["everything"]) && names < 2 && self.ask.comparison.is_none() =>
            {
                Some(ContextView::All)
            }
            // Sales are the business's, whichever context is on the screen.
            _ => is_trade.then_some(ContextView::Business),
        })
    }

    /// In a follow-up, "abril" and "el mes anterior" count from the screen's period.
    fn placed(&self, when: &When, base: &Scope) -> When {
        let mut when = when.clone();
        if base.filter.context.is_some() {
            let days = self.calendar.days(&base.filter);
            let is_in_a_past_year =
                days.from.year() == days.to.year() && days.to.year() < self.calendar.today.year();
            if when.lacks_year && is_in_a_past_year {
                when = when.in_year(days.to.year());
            }
            when.count_from(days);
        }
        when
    }

    /// Names that are listed add up. Others narrow each other: "comida en el Oxxo".
    async fn include_names(
        &mut self,
        grounder: &Grounder<'_>,
        names: &[&Name],
        scope: &mut Scope,
        is_firm: bool,
    ) -> Result<(), Halt> {
        let is_together = self.ask.says(&["together"]) && scope.filter.context == Some(ContextView::All);
        let mut found: Vec<(&Name, Found)> = Vec::new();
        for &name in names.iter().filter(|name| !(is_together && (name.is_carrier || name.is_salary()))) {
            let first = found.first().map(|(_, first)| first.context);
            let grounder = Grounder { home: first.unwrap_or(grounder.home), ..*grounder };
            match grounder.find(name).await {
                Err(Halt::Doubt(_)) if name.is_carrier && names.len() > 1 && !name.linked => {}
                one => found.push((name, one?)),
            }
        }
        let mut found = grounder.reconcile(found).await?;
        // "¿Y también Shell?" adds to what the screen has.
        let adds = self.ask.refers_back && self.ask.says(&["also", "add"]);
        found.retain(|(_, it)| !(readmit(&mut scope.filter, &it.filter) && adds));
        let Some((_, first)) = found.iter().find(|(_, it)| !it.filter.is_account()).or(found.first()) else {
            return Ok(());
        };
        let is_subject = found.iter().any(|(_, it)| !it.filter.is_account());
        let narrows = self.ask.says(&["only", "that"]) && !self.ask.says(&["what_about"]);
        let category = scope.filter.category.clone().filter(|_| {
            narrows && found.iter().all(|(_, it)| !matches!(it.filter, language::Filter::Categories(_)))
        });
        if is_subject && !adds {
            scope.filter = Filter { category, ..without_subject(&scope.filter) };
        }
        if found.iter().any(|(_, it)| it.filter.is_account()) && !adds {
            (scope.filter.account_id, scope.filter.except_account_id) = (None, None);
        }
        found.iter().for_each(|(_, it)| include(&mut scope.filter, &it.filter));
        let subjects: Vec<_> = found.iter().filter(|(_, it)| !it.filter.is_account()).collect();
        let is_mixed = |pair: &[&(&Name, Found)]| {
            std::mem::discriminant(&pair[0].1.filter) != std::mem::discriminant(&pair[1].1.filter)
        };
        scope.filter.match_any = subjects.windows(2).any(|pair| is_mixed(pair) && pair[1].0.linked)
            || adds && scope.filter.category.is_some() && !scope.filter.merchants.is_empty();
        // One merchant's part of a name keeps a saved screen true when a new branch appears.
        match subjects
            .iter()
            .filter(|(_, it)| matches!(it.filter, language::Filter::Merchants { .. }))
            .collect::<Vec<_>>()[..]
        {
            [(name, Found { filter: language::Filter::Merchants { part: Some(part), names }, .. })]
                if names.len() > 1 && !adds =>
            {
                (scope.filter.merchant, scope.filter.merchants) = (Some(part.clone()), Vec::new());
                self.included.push((name.said.clone(), names.clone()));
            }
            _ => {}
        }
        if scope.filter.texts.len() == 1 {
            scope.filter.text = scope.filter.texts.pop();
        }
        let is_one_context = found.iter().all(|(_, it)| it.context == first.context);
        scope.filter.context = Some(if is_one_context { first.context } else { ContextView::All });
        if is_subject
            && (!is_firm || first.side.is_none())
            && !matches!(scope.measure, Some(Measure::Net | Measure::Refunds))
            || scope.measure.is_none() && is_subject
        {
            scope.measure = Some(match first.side {
                Some(Side::Income) => Measure::Income,
                Some(Side::Spending) => Measure::Spending,
                None => Measure::Transfers,
            });
        }
        Ok(())
    }

    async fn leave_out(
        &self,
        grounder: &Grounder<'_>,
        thing: &Thing,
        role: Role,
        scope: &mut Scope,
    ) -> Result<(), Halt> {
        let cent = Money::from_minor(1);
        match thing {
            Thing::Period(when) => {
                let days = self.placed(when, scope).period;
                leave_out(&mut scope.filter, days);
            }
            Thing::AtLeast(amount) => scope.filter.max_amount = Some((*amount - cent).max(Money::ZERO)),
            Thing::AtMost(amount) => scope.filter.min_amount = Some(*amount + cent),
            Thing::Weekdays(named) => {
                let all =
                    if scope.filter.weekdays.is_empty() { Weekday::ALL } else { &scope.filter.weekdays };
                scope.filter.weekdays = all.iter().copied().filter(|day| !named.contains(day)).collect();
            }
            Thing::Tag(tag) => append(&mut scope.filter.except_text, &format!("#{tag}")),
            Thing::Name(name) => {
                let home = scope.filter.context.unwrap_or(grounder.home);
                let likely = if role == Role::Deducted {
                    Side::Spending
                } else {
                    side_of(scope.measure).unwrap_or(Side::Spending)
                };
                let found = Grounder { home, side: None, likely, ..*grounder }.find(name).await?;
                if scope.measure == Some(Measure::Income)
                    && found.side == Some(Side::Spending)
                    && !found.filter.is_account()
                {
                    let spent = scope
                        .deducted
                        .get_or_insert(Filter { context: Some(found.context), ..Filter::default() });
                    include(spent, &found.filter);
                    spent.match_any =
                        spent.category.is_some() && !(spent.merchants.is_empty() && spent.texts.is_empty());
                } else if !holds_all(&found.filter, &scope.filter.merchants) {
                    exclude(&mut scope.filter, &found.filter);
                }
            }
            Thing::Measure(..) | Thing::Context(_) => {}
        }
        Ok(())
    }
}
