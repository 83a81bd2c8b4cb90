//! The demo profile: Valentina Cruz, who studies at the Tec and owns Café Nómada. It is made the first time
//! it is opened, and gains the missing days whenever it is opened later. Each user has a copy of their own.

mod generator;
mod habits;

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use generator::{DemoSource, GOAL_SAVED, HISTORY_MONTHS};
use lienzo_shared::{
    Date, Decimal, Lang, Money, Period,
    books::{Context, ProfileId},
    calendar::{add_days, add_months},
    debts::Debt,
};

use crate::{
    Actor, Change, Ledger, Result,
    goals::GoalTerms,
    loans::Loan,
    sql::{Db, sql},
};

const GOAL_ID: &str = "goal_auto";
/// The car is always this far off, which keeps her behind.
const GOAL_MONTHS: i64 = 8;

/// Every table that holds a profile's books, its conversations included. The audit is not among them.
const PROFILE_TABLES: &[&str] = &[
    "changes",
    "lines",
    "transactions",
    "imports",
    "balances",
    "card_statements",
    "instalment_plans",
    "accounts",
    "categories",
    "rules",
    "exchange_rates",
    "goals",
    "budgets",
    "loans",
    "loan_applications",
    "loan_pins",
    "requests",
    "conversations",
    "turns",
    "saved_views",
];

/// The day on which each demo was last found up to date.
#[derive(Default)]
pub(crate) struct Fresh(Mutex<HashMap<ProfileId, Date>>);

impl Fresh {
    fn days(&self) -> MutexGuard<'_, HashMap<ProfileId, Date>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self) {
        self.days().clear();
    }
}

/// Empties a demo, which is made afresh if it is opened on a later day.
pub(crate) async fn erase(db: &Db, demo: &ProfileId) -> Result<()> {
    for &table in PROFILE_TABLES {
        db.run(sql!("DELETE FROM").then(sql!(table)).then(sql!("WHERE profile_id = ?", demo))).await?;
    }
    Ok(())
}

impl Ledger {
    /// Brings the profile up to today, if it is a demo. Of several who try at once, the first does the work.
    pub(crate) async fn freshen(&self, profile: &ProfileId) -> Result<()> {
        if !profile.is_demo() || self.fresh_demos.days().get(profile) == Some(&self.today()) {
            return Ok(());
        }
        self.create_profile(profile).await?;
        let mut change = self.write_as_is(profile, Actor::Person, Lang::default()).await?;
        let today = change.today;
        match change.demo_days().await? {
            Some(stored) if stored.to == today => {}
            Some(stored) if stored.to < today => change.extend_demo(stored).await?,
            _ => change.rebuild_demo().await?,
        }
        change.commit().await?;
        self.fresh_demos.days().insert(profile.clone(), today);
        Ok(())
    }

    /// Throws away every change made to a demo, and its conversations.
    pub async fn reset_demo(&self, demo: &ProfileId) -> Result<()> {
        if !demo.is_demo() {
            return Err(crate::Error::not_found("demo", demo));
        }
        let mut change = self.write(demo, Actor::Person, Lang::default()).await?;
        change.rebuild_demo().await?;
        change.commit().await
    }
}

impl Change {
    async fn demo_days(&self) -> Result<Option<Period>> {
        let query = sql!(
            "SELECT MIN(covers_from), MAX(covers_to) FROM imports WHERE profile_id = ?",
            self.profile.id
        );
        let ends = self.db.first(query, |row| Ok(row.take::<Option<Date>>()?.zip(row.take()?))).await?;
        Ok(ends.flatten().map(|(from, to)| Period::new(from, to)))
    }

    fn goal_date(&self) -> Date {
        add_months(self.today, GOAL_MONTHS).last_of_month()
    }

    async fn extend_demo(&self, stored: Period) -> Result<()> {
        let adding = Period::new(add_days(stored.to, 1), self.today);
        self.take_in(DemoSource { start: stored.from, adding }).await?;
        let unless_edited =
            sql!("WHERE profile_id = ? AND id = ? AND revision = 1", self.profile.id, GOAL_ID);
        self.db
            .run(sql!("UPDATE goals SET target_date = ?", self.goal_date()).then(unless_edited))
            .await
            .map(drop)
    }

    async fn rebuild_demo(&mut self) -> Result<()> {
        let id = self.profile.id.clone();
        erase(&self.db, &id).await?;
        self.db
            .run(sql!(
                "UPDATE profiles SET name = 'Valentina Cruz', lang = NULL, region = 'MX', currency = 'MXN',
                     school = 'Tec de Monterrey', business_name = 'Café Nómada', preferences = '{}' WHERE id = ?",
                id
            ))
            .await?;
        self.books.profile = crate::profiles::Profile::load(&self.db, &id).await?;
        let start = add_months(self.today.first_of_month(), -HISTORY_MONTHS);
        self.take_in(DemoSource { start, adding: Period::new(start, self.today) }).await?;
        let car = GoalTerms {
            context: Context::Personal,
            name: "Comprar un auto".into(),
            target: Money::from_units(90_000),
            saved: GOAL_SAVED,
            target_date: Some(self.goal_date()),
        };
        self.insert_goal(GOAL_ID.into(), car).await?;
        for (category, pesos) in
            [("groceries", 2_000), ("food", 1_200), ("transport", 900), ("shopping", 700)]
        {
            self.set_budget(Context::Personal, &category.into(), Money::from_units(pesos), 0).await?;
        }
        let loan = |id: &str, context, name: &str, balance, rate_tenths, payment, fee: u8| Loan {
            id: id.into(),
            revision: 1,
            context,
            terms: Debt {
                name: name.into(),
                balance: Money::from_units(balance),
                annual_rate_pct: Decimal::new(rate_tenths, 1),
                payment: Money::from_units(payment),
                prepayment_fee_pct: fee.into(),
                vat_pct: Decimal::ZERO,
            },
        };
        let (student, equipment) = (habits::STUDENT_LOAN_PESOS, habits::EQUIPMENT_LOAN_PESOS);
        self.insert_loan(&loan("loan_tec", Context::Personal, "Crédito educativo", 68_400, 99, student, 0))
            .await?;
        self.insert_loan(&loan(
            "loan_equipo",
            Context::Business,
            "Crédito de equipo",
            58_200,
            165,
            equipment,
            1,
        ))
        .await
    }
}
