//! Recipes for questions about the state of the books, and about the economy.

use lienzo_shared::{
    domain::{
        books::{AccountType, ContextView},
        period::{LATEST_HALF_YEAR, LATEST_MONTH},
    },
    screen::{
        cards::CardType::*,
        plan::{Args, Intent, Plan, PlannedCard, Source},
    },
};
use serde_json::json;

use super::{Inputs, with};
use crate::offline::{
    doubt::{Doubt, Halt},
    kinds::Kind,
    language::When,
};

impl Inputs<'_> {
    pub(super) async fn overview(&self) -> Result<Plan, Halt> {
        match self.reading.slots.context {
            Some(ContextView::Business) if self.when().is_some_and(|when| when.name().is_none()) => {
                self.profit().await
            }
            Some(ContextView::Business) => self.ready(Intent::Business, ContextView::Business).await,
            _ if self.when().is_some() => Ok(self.cash_flow()),
            asked => self.ready(Intent::Overview, asked.unwrap_or_default()).await,
        }
    }

    /// With no business, the nearest thing to a profit is what was left.
    pub(super) async fn profit(&self) -> Result<Plan, Halt> {
        if !self.books.has_business || self.reading.slots.context == Some(ContextView::Personal) {
            return Ok(self.cash_flow());
        }
        let period = self.flow_args(Some(LATEST_MONTH));
        let costs = with(&period, json!({ "beforeDraw": true }));
        let figures =
            PlannedCard::new("answer", BusinessRevenueCard).tool("calculate_cash_flow", period.into());

        let cards = [
            figures,
            PlannedCard::new("flow", CashFlowCard).source("answer"),
            PlannedCard::new("costs", DonutChart).tool("calculate_spending_by_category", costs),
        ];
        Ok(Plan { active_context: Some(ContextView::Business), ..self.plan("{answer.summary}", cards) })
    }

    /// The period asked for. Failing one, a habit takes half a year, and anything else the `usual` one.
    fn flow_args(&self, usual: Option<&str>) -> Args {
        let is_habit = self.reading.has_any(&["per_month", "average", "trend", "chart"]);
        match if is_habit { Some(LATEST_HALF_YEAR) } else { usual } {
            Some(period) if self.when().is_none() => Args::from_iter([("period".into(), period.into())]),
            _ => self.period_args(),
        }
    }

    pub(super) fn cash_flow(&self) -> Plan {
        let usual = if self.reading.has_any(&["how_much", "left"]) { LATEST_MONTH } else { LATEST_HALF_YEAR };
        let period = self.flow_args(Some(usual));
        let cards = [
            PlannedCard::new("answer", CashFlowCard).tool("calculate_cash_flow", period.clone().into()),
            PlannedCard::new("parts", DonutChart).tool("calculate_spending_by_category", period.into()),
        ];
        self.plan("{answer.summary}", cards)
    }

    pub(super) fn recurring(&self) -> Plan {
        let mut plan = self.single(RecurringList, "get_recurring_payments", json!({}));
        if self.reading.has_any(&["price", "change"]) {
            plan.narrative = "{answer.verdict} {answer.summary}".into();
        }
        plan
    }

    pub(super) fn savings(&self) -> Plan {
        let fields =
            if self.reading.has_any(&["rate", "share"]) { ["rate", "saved"] } else { ["saved", "rate"] };
        let kpis = fields.map(|field| PlannedCard::new(field, KpiCard).source("answer").field(field));
        let flow =
            PlannedCard::new("flow", CashFlowCard).tool("calculate_cash_flow", self.flow_args(None).into());
        let sources = vec![Source::new("answer", "calculate_savings_rate", self.flow_args(None).into())];
        Plan { sources, ..self.plan("{answer.summary} {answer.verdict}", kpis.into_iter().chain([flow])) }
    }

    pub(super) fn balances(&self) -> Result<Plan, Doubt> {
        let mut accounts = Vec::new();
        for name in &self.reading.slots.names {
            let named: Vec<_> = name.accounts.iter().filter_map(|id| self.books.account(id)).collect();
            let at_hand: Vec<_> =
                named.iter().copied().filter(|account| self.context.includes(account.context)).collect();
            if named.is_empty() {
                return Err(Doubt::NoSuchAccount(name.said.clone()));
            }
            accounts.extend(if at_hand.is_empty() { named } else { at_hand });
        }
        let all = PlannedCard::new("accounts", BalanceCard).tool("get_accounts", json!({}));
        let Some(first) = accounts.first().filter(|_| accounts.len() <= 4) else {
            if self.reading.kind == Kind::Balances {
                return Ok(self.plan("{accounts.summary}", [all]));
            }
            let owed = PlannedCard::new("owed", KpiCard).source("accounts").field("debt");
            return Ok(self.plan("{accounts.summary}", [owed, all]));
        };
        let ids: Vec<_> = (1..=accounts.len()).map(|number| format!("account{number}")).collect();
        let narrative: Vec<_> = ids.iter().map(|id| format!("{{{id}.summary}}")).collect();
        let each = ids.iter().zip(&accounts).map(|(id, account)| {
            PlannedCard::new(id, KpiCard)
                .tool("get_account_balance", json!({ "accountId": account.id }))
                .requested()
        });
        let context =
            Some(self.context).filter(|view| view.includes(first.context)).unwrap_or(first.context.into());
        Ok(Plan { active_context: Some(context), ..self.plan(&narrative.join(" "), each.chain([all])) })
    }

    pub(super) fn net_worth(&self) -> Result<Plan, Doubt> {
        let named = |when: &When| {
            let range = || {
                Some(format!("{}..{}", when.args().get("from")?.as_str()?, when.args().get("to")?.as_str()?))
            };
            when.name().or_else(range).ok_or_else(|| Doubt::DoesNotApply(Kind::NetWorth, when.said.clone()))
        };
        let args = with(&Args::new(), json!({ "period": self.when().map(named).transpose()? }));
        let card = PlannedCard::new("answer", NetWorth).tool("get_net_worth", args);
        Ok(self.plan("{answer.summary} {answer.verdict}", [card]))
    }

    /// What each card's statement asks for and by when, its limit, or what is left of its instalments.
    pub(super) fn card_terms(&self) -> Result<Plan, Doubt> {
        let asks_bill =
            self.reading.kind == Kind::CardBill || self.reading.has_any(&["card_bill", "card_due"]);
        let told = [
            (self.reading.has("card_limit"), "credit"),
            (self.reading.has("card_minimum"), "minimumDue"),
            (self.reading.kind == Kind::Instalments, "instalments"),
            (asks_bill, "bill"),
        ];
        let say = |number| {
            let fields = told
                .iter()
                .filter(|(is_asked, _)| *is_asked)
                .map(|(_, field)| format!("{{card{number}.{field}}}"));
            fields.collect::<Vec<_>>().join(" ")
        };
        let names = &self.reading.slots.names;
        let is_named = |id| {
            names.iter().all(|name| name.accounts.is_empty())
                || names.iter().any(|name| name.accounts.contains(id))
        };
        let cards = self
            .books
            .accounts
            .iter()
            .filter(|it| it.account_type == AccountType::CreditCard && is_named(&it.id));
        let (narrative, cards): (Vec<_>, Vec<_>) = (cards.zip(1..=4))
            .map(|(account, number)| {
                let card = PlannedCard::new(&format!("card{number}"), KpiCard);
                (say(number), card.tool("get_account_balance", json!({ "accountId": account.id })))
            })
            .unzip();
        if cards.is_empty() {
            return Err(Doubt::NoSuchAccount(
                names.first().map(|name| name.said.clone()).unwrap_or_default(),
            ));
        }
        Ok(self.plan(&narrative.join(" "), cards))
    }

    pub(super) fn indicators(&self) -> Plan {
        if self.reading.kind == Kind::ExchangeRate {
            let currency = if self.reading.has("euro") { "EUR" } else { "USD" };
            return self.single(KpiCard, "get_exchange_rate", json!({ "currency": currency }));
        }
        let fields =
            if self.reading.has("cetes") { ["cetes28", "policyRate"] } else { ["policyRate", "cetes28"] };
        let kpis = fields.map(|field| PlannedCard::new(field, KpiCard).source("answer").field(field));
        Plan {
            sources: vec![Source::new("answer", "get_interest_rates", json!({}))],
            ..self.plan("{answer.summary}", kpis)
        }
    }

    pub(super) fn products(&self) -> Plan {
        let names = |test: fn(AccountType) -> bool| {
            self.reading.slots.names.iter().flat_map(|name| &name.account_types).any(|named| test(*named))
        };
        let category = if self.reading.has("credit") || names(AccountType::is_debt) {
            "credit"
        } else if self.reading.has("invest") && !self.reading.has("account")
            || names(|named| named == AccountType::Investment)
        {
            "investment"
        } else {
            "savings"
        };
        self.single(ProductComparison, "compare_products", json!({ "category": category }))
    }
}
