//! Recipes for what needs attention: the briefing, the bills, and a raise for the owner.

use lienzo_shared::{
    Period,
    domain::{books::ContextView, calendar::add_days},
    screen::{
        cards::CardType::*,
        plan::{Plan, PlannedCard},
    },
};
use serde_json::json;

use super::{Inputs, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    grounding::argument,
    kinds::Kind,
    language::{Filter, Per},
};

impl Inputs<'_> {
    pub(super) fn briefing(&self) -> Plan {
        let kinds = (self.reading.has("twice") && !self.reading.has("odd")).then_some(["duplicate_charge"]);
        let args =
            with(&Default::default(), json!({ "context": self.reading.slots.context, "kinds": kinds }));
        self.single(Briefing, "get_briefing", args)
    }

    pub(super) async fn bills(&self) -> Result<Plan, Halt> {
        let (kind, mut args) = (self.reading.kind, json!({}));
        if let Some(said) = self.sentence.unknown_thing() {
            return Err(Doubt::DoesNotApply(kind, said).into());
        }
        if let Some(days) = self.days_ahead()? {
            (args["from"], args["to"]) = (json!(days.from), json!(days.to));
        }
        for name in
            self.reading.slots.names.iter().filter(|name| name.known && name.placed && !name.is_account())
        {
            match self.spending_grounder().find(name).await?.filter {
                Filter::Categories(ids) if ids.iter().any(|id| id.as_str() == "salary") => {}
                filter @ (Filter::Categories(_) | Filter::Merchants { .. }) if kind == Kind::Bills => {
                    let (key, value) = argument(&filter);
                    args[key] = value;
                }
                _ => return Err(Doubt::DoesNotApply(kind, name.said.clone()).into()),
            }
        }
        let is_of_one = args.get("category").or(args.get("merchants")).is_some();
        let narrative = match kind {
            Kind::SafeToSpend => "{answer.verdict} {answer.summary}",
            _ if is_of_one || self.reading.has("when") => "{answer.next}",
            _ => "{answer.summary} {answer.verdict}",
        };
        let repeating = (args == json!({}) && kind == Kind::Bills)
            .then(|| PlannedCard::new("repeating", RecurringList).tool("get_recurring_payments", json!({})));
        if kind == Kind::SafeToSpend {
            args["leadWithSafe"] = true.into();
        }
        Ok(self.plan(
            narrative,
            [PlannedCard::new("answer", BillsCalendar).tool("get_bills", args)].into_iter().chain(repeating),
        ))
    }

    /// `None` is until payday. A month or a day that has passed this year is next year's.
    fn days_ahead(&self) -> Result<Option<Period>, Doubt> {
        let Some(when) = self.when() else {
            return Ok(self
                .reading
                .has("month_end")
                .then(|| Period::new(self.today, self.today.last_of_month())));
        };
        let is_until = self.reading.has("limit_word")
            || self.sentence.has_word(&["antes", "hasta", "before", "until", "till", "by"]);
        match when.deadline {
            _ if self.reading.has("payday") || is_until && when.period == Period::quincena_of(self.today) => {
                Ok(None)
            }
            end if end < self.today => Err(Doubt::DoesNotApply(self.reading.kind, when.said.clone())),
            end if is_until => Ok(Some(Period::new(self.today, end))),
            end => Ok(Some(Period::new(add_days(end, 1 - when.period.days()).max(self.today), end))),
        }
    }

    pub(super) fn pay_myself(&self) -> Result<Plan, Doubt> {
        if !self.books.has_business {
            return Err(Doubt::NoBusiness);
        }
        let slots = &self.reading.slots;
        let monthly = match slots.amounts[..] {
            [] => None,
            [amount] => Some(slots.per.unwrap_or(Per::Month).monthly(amount)),
            [before, after] if self.sentence.has_word(&["a", "to"]) && after > before => Some(after - before),
            _ => return Err(Doubt::Incomplete(Kind::PayMyself)),
        };
        // "Subirlo a 15 mil" gives the whole, and "subirlo 3 mil" the raise.
        let is_led_to = self.sentence.spans.iter().any(|span| {
            matches!(span.what, crate::offline::language::What::Number(_))
                && ["a", "to"].contains(&self.sentence.text(span.words.start.checked_sub(1)))
                && self.sentence.text(Some(span.words.end)) != "raise"
        });
        let is_more = slots.amounts.len() != 1
            || !is_led_to && self.reading.has_any(&["most", "extra", "change", "raise", "move"]);
        let args = with(
            &Default::default(),
            json!({ "payMyself": if is_more { "more" } else { "total" }, "monthly": monthly }),
        );
        Ok(Plan {
            active_context: Some(ContextView::Business),
            ..self.single(CashForecast, "forecast_cash_flow", args)
        })
    }
}
