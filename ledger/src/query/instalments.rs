//! Meses sin intereses: what a card's statement lists, and what the descriptions of its charges tell.

use std::collections::BTreeMap;

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountId, ImportId},
        calendar::{add_days, add_months},
    },
};
use lienzo_statements::merchants;

use super::balances::Instalments;
use crate::{
    Books, Result,
    db::{from_row, sql},
};

/// A plan with no charge in the account's last so many days has been paid off.
const QUIET_DAYS: i64 = 45;

/// A purchase in instalments, as it stood when one was last billed. One that has just ended has nothing remaining.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct InstalmentPlan {
    pub terms: Instalments,
    pub billed_on: Date,
}

from_row!(Instalments { description, monthly = "monthly_minor", remaining = "remaining_minor" });

from_row! {
    struct Listing {
        cut_off: Date,
        import_id: ImportId,
    }
}

from_row! {
    struct Charge {
        date: Date,
        amount_minor: Money,
        description: String,
        merchant: String,
    }
}

impl Books {
    /// As they stood at the end of a day.
    pub async fn instalment_plans(&self, account: &AccountId, day: Date) -> Result<Vec<InstalmentPlan>> {
        let (mut listed, mut described) =
            (self.listed_plans(account, day).await?, self.described_plans(account, day).await?);
        if let Some(cut_off) = listed.first().map(|plan| plan.billed_on) {
            // The statement has the last word up to its cut-off, and a later charge carries its plan on.
            described.retain(|plan| plan.billed_on > cut_off);
            for later in &described {
                let same = listed.iter().position(|plan| plan.terms.monthly == later.terms.monthly);
                same.map(|at| listed.remove(at));
            }
        }
        Ok([listed, described].concat())
    }

    async fn listed_plans(&self, account: &AccountId, day: Date) -> Result<Vec<InstalmentPlan>> {
        let latest = sql!("SELECT cut_off, import_id FROM card_statements l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? AND cut_off <= ? ORDER BY cut_off DESC LIMIT 1", account, day));
        let Some(Listing { cut_off, import_id }) = self.db.first(latest).await? else {
            return Ok(Vec::new());
        };
        let plans = sql!(
            "SELECT description, monthly_minor, remaining_minor FROM instalment_plans
             WHERE profile_id = ? AND account_id = ? AND import_id = ?",
            self.profile.id,
            account,
            import_id,
        );
        Ok(self
            .db
            .all(plans)
            .await?
            .into_iter()
            .map(|terms| InstalmentPlan { terms, billed_on: cut_off })
            .collect())
    }

    async fn described_plans(&self, account: &AccountId, day: Date) -> Result<Vec<InstalmentPlan>> {
        let its_rows = || {
            self.visible().then(sql!("AND l.account_id = ? AND l.date <= ? AND l.deleted = 0", account, day))
        };
        let latest = sql!("SELECT l.date FROM transactions l WHERE").then(its_rows());
        let Some(latest) = self.db.value::<Date>(latest.then(sql!("ORDER BY l.date DESC LIMIT 1"))).await?
        else {
            return Ok(Vec::new());
        };
        let charges = sql!(
            "SELECT l.date, l.amount_minor, l.description, p.merchant FROM transactions l CROSS JOIN lines p
             WHERE p.profile_id = l.profile_id AND p.transaction_id = l.id AND p.position = 0
               AND (l.search LIKE '%de%' OR l.search LIKE '%/%' OR l.search LIKE '%of%' OR l.search LIKE '%msi%')
               AND l.date >= ? AND",
            add_days(latest, -QUIET_DAYS)
        );
        // By purchase: two alike in all but their number were bought in different months.
        let mut purchases = BTreeMap::<_, (u8, Vec<InstalmentPlan>)>::new();
        for charge in self
            .db
            .all::<Charge>(charges.then(its_rows()).then(sql!("ORDER BY l.date, l.amount_minor")))
            .await?
        {
            let Some(billed) = merchants::instalment(&charge.description) else { continue };
            let monthly = charge.amount_minor.abs();
            let began = add_months(charge.date, -i64::from(billed.number));
            // The last instalment takes up the cents, and a cut-off may slip into the next month.
            let is_it = |(name, count, units, day): &&(String, u8, i64, Date)| {
                (name, *count) == (&charge.merchant, billed.count)
                    && (units - monthly.minor() / 100).abs() <= 1
                    && (add_days(*day, -20)..=add_days(*day, 20)).contains(&began)
            };
            let known = purchases.keys().find(is_it).cloned();
            // A credit that names an instalment cancels its plan.
            if charge.amount_minor.is_positive() {
                known.and_then(|key| purchases.get_mut(&key)?.1.pop());
                continue;
            }
            let key = known.unwrap_or((charge.merchant.clone(), billed.count, monthly.minor() / 100, began));
            let (number, twins) = purchases.entry(key).or_default();
            if *number < billed.number {
                (*number, *twins) = (billed.number, Vec::new());
            }
            let terms = Instalments {
                description: charge.merchant,
                monthly,
                remaining: monthly.times(billed.count - billed.number),
            };
            twins.extend(
                (*number == billed.number).then_some(InstalmentPlan { terms, billed_on: charge.date }),
            );
        }
        Ok(purchases.into_values().flat_map(|(_, twins)| twins).collect())
    }
}
