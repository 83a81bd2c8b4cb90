//! The demo profile: Valentina Cruz, who studies at the Tec and owns Café Nómada. It is made the first time
//! it is opened, and gains the missing days whenever it is opened later. Each user has a copy of their own.

mod cfdi;
mod generator;
mod habits;
mod invoices;

use futures::future::BoxFuture;
use generator::{DemoSource, GOAL_SAVED, HISTORY_MONTHS};
use lienzo_shared::{
    Date, Decimal, Lang, Money, Period,
    domain::{
        books::{Context, ProfileId},
        calendar::{add_days, add_months},
        records::{Debt, GoalTerms, Loan},
    },
};

use crate::{
    Actor, BooksWriter, Ledger, Result,
    db::{Db, sql},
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
    "overlaps_seen",
    "typed_matches",
    "balances",
    "card_statements",
    "instalment_plans",
    "accounts",
    "categories",
    "rules",
    "payee_names",
    "bulk_edits",
    "statement_rates",
    "asset_values",
    "assets",
    "typed_card_terms",
    "exchange_rates",
    "goals",
    "budgets",
    "budget_history",
    "bills",
    "watches",
    "dismissals",
    "alert_choices",
    "taxpayers",
    "invoice_imports",
    "invoices",
    "invoice_files",
    "invoice_sources",
    "invoice_statuses",
    "invoice_links",
    "invoice_payees",
    "loans",
    "loan_applications",
    "loan_pins",
    "requests",
    "conversations",
    "turns",
    "saved_views",
    "discarded_views",
];

/// Empties a demo, which is made afresh if it is opened on a later day.
pub(crate) async fn erase(db: &Db, demo: &ProfileId) -> Result<()> {
    for &table in PROFILE_TABLES {
        db.run(sql!("DELETE FROM").then(sql!(table)).then(sql!("WHERE profile_id = ?", demo))).await?;
    }
    Ok(())
}

impl Ledger {
    /// Brings the profile up to today, if it is a demo. Of several who try at once, the first does the work.
    pub(crate) fn freshen<'a>(&'a self, profile: &'a ProfileId) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if !profile.is_demo() || self.fresh_demos.days().get(profile) == Some(&self.today()) {
                return Ok(());
            }
            self.create_profile(profile).await?;
            let mut writer = self.writer_as_is(profile, Actor::Person, Lang::default()).await?;
            let today = writer.today;
            match writer.demo_days().await? {
                Some(stored) if stored.to == today => {}
                Some(stored) if stored.to < today => writer.extend_demo(stored).await?,
                _ => writer.rebuild_demo().await?,
            }
            writer.commit().await?;
            self.fresh_demos.days().insert(profile.clone(), today);
            Ok(())
        })
    }

    /// Throws away every change made to a demo, and its conversations.
    pub fn reset_demo<'a>(&'a self, demo: &'a ProfileId) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if !demo.is_demo() {
                return Err(crate::Error::not_found("demo", demo));
            }
            let mut writer = self.writer(demo, Actor::Person, Lang::default()).await?;
            writer.rebuild_demo().await?;
            writer.commit().await
        })
    }
}

impl BooksWriter {
    async fn demo_days(&self) -> Result<Option<Period>> {
        let query = sql!(
            "SELECT MIN(covers_from) AS first_day, MAX(covers_to) AS last_day FROM imports WHERE profile_id = ?",
            self.profile.id
        );
        Ok(self.db.first::<Option<Period>>(query).await?.flatten())
    }

    fn goal_date(&self) -> Date {
        add_months(self.today, GOAL_MONTHS).last_of_month()
    }

    async fn add_demo_days(&self, source: DemoSource) -> Result<()> {
        self.take_in(source).await?;
        self.add_demo_invoices(&source).await
    }

    async fn extend_demo(&self, stored: Period) -> Result<()> {
        let adding = Period::new(add_days(stored.to, 1), self.today);
        self.add_demo_days(DemoSource { start: stored.from, adding }).await?;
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
        self.books.profile = crate::Profile::load(&self.db, &id).await?;
        let start = add_months(self.today.first_of_month(), -HISTORY_MONTHS);
        self.add_demo_days(DemoSource { start, adding: Period::new(start, self.today) }).await?;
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
