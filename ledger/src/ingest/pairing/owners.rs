//! Which names are the owner's: those of the profile, and those that keep turning up on transfers between the owner's
//! own accounts.

use std::collections::{HashMap, HashSet};

use lienzo_shared::domain::untrusted::fold;
use lienzo_statements::merchants;

use super::side::{Pairable, Side};
use crate::{
    Books, Result,
    db::{from_row, sql},
};

/// A name is the owner's once so many of its rows are paired, and at least one in [`ONE_IN`] of them.
const PAIRED_ROWS: u32 = 3;
const ONE_IN: u32 = 4;

/// Whom a side is with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum With {
    Owner,
    /// It names nobody, or only whoever carried the money.
    Unsaid,
    /// As far as is known.
    Another,
}

#[derive(Default)]
pub(super) struct Owners {
    /// Folded.
    names: Vec<String>,
    /// The payee's name of each of the owner's accounts whose number is known.
    accounts: HashSet<String>,
    /// How many of each named payee's rows are paired, and how many it has.
    rows: HashMap<String, (u32, u32)>,
}

from_row! {
    struct Named {
        merchant_key: String,
        paired: u32,
        line_count: u32,
    }
}

impl Books {
    pub(super) async fn owners(&self) -> Result<Owners> {
        let profile = &self.profile;
        let named = sql!(
            "SELECT l.merchant_key, COUNT(*) AS paired, (SELECT CAST(SUM(m.line_count) AS BIGINT) FROM merchants m
                     WHERE m.profile_id = ? AND m.merchant_key = l.merchant_key) AS line_count
             FROM transactions t CROSS JOIN lines l
             WHERE t.profile_id = ? AND t.pair_id IS NOT NULL AND t.pairable = 'named'
               AND l.transaction_id = t.id AND l.position >= 0 AND",
            profile.id, profile.id,
        );
        let named: Vec<Named> = self.db.all(named.then(self.visible()).then(sql!("GROUP BY 1"))).await?;
        let digits = sql!(
            "SELECT DISTINCT signature FROM imports WHERE profile_id = ? AND published = 1 AND LENGTH(signature) = 4",
            profile.id
        );
        let accounts = self.db.column::<String>(digits).await?;
        let mut owners = Owners {
            names: [&profile.name].into_iter().chain(&profile.business_name).map(|name| fold(name)).collect(),
            accounts: accounts.iter().map(|digits| fold(&merchants::account_name(digits))).collect(),
            rows: named.into_iter().map(|it| (it.merchant_key, (it.paired, it.line_count))).collect(),
        };
        owners.names.retain(|name| !name.is_empty());
        owners.learn(&[], &[]);
        Ok(owners)
    }
}

impl Owners {
    /// Takes in these newly paired sides, which are among `all`.
    pub fn learn(&mut self, paired: &[&Side], all: &[Side]) {
        let mut counts = HashMap::<&str, u32>::new();
        for side in paired.iter().filter(|side| side.pairable == Pairable::Named) {
            self.rows.entry(side.payee.clone()).or_default().0 += 1;
        }
        for side in all.iter().filter(|side| self.rows.contains_key(&side.payee)) {
            *counts.entry(&side.payee).or_default() += 1;
        }
        for (name, &(paired, stored)) in &self.rows {
            let rows = stored.max(counts.get(name.as_str()).copied().unwrap_or(0));
            if paired >= PAIRED_ROWS && paired * ONE_IN >= rows && !self.names.contains(name) {
                self.names.push(name.clone());
            }
        }
    }

    pub fn are_known(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn with(&self, side: &Side) -> With {
        let is_owner = || self.names.iter().any(|name| merchants::same_name(name, &side.payee));
        match side.pairable {
            Pairable::Fixed | Pairable::Transfer => With::Owner,
            Pairable::Named | Pairable::Sent if self.accounts.contains(&side.payee) => With::Owner,
            Pairable::Named if is_owner() => With::Owner,
            Pairable::Named => With::Another,
            Pairable::Sent | Pairable::Pay | Pairable::Payment => With::Unsaid,
        }
    }
}
