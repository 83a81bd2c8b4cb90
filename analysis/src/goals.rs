//! How a savings goal stands: what it needs each month, against what the person usually saves.

use lienzo_shared::{Date, domain::records::GoalTerms, finance::savings::SavingsPlan};

use crate::months::UsualMonth;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GoalOutlook {
    pub plan: SavingsPlan,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Reached,
    /// With no date, it needs no amount each month.
    NoDate,
    Overdue,
    /// There are no transactions to tell what the person saves.
    NoHistory,
    OnTrack,
    /// The person saves, but less than the goal needs.
    Behind,
    NotSaving,
}

impl GoalOutlook {
    /// `usual` is of the goal's own context.
    pub fn of(terms: &GoalTerms, usual: Option<&UsualMonth>, today: Date) -> Self {
        let plan =
            SavingsPlan { today, saved: terms.saved, target: terms.target, target_date: terms.target_date };
        let standing = match (terms.target_date, plan.required_monthly().zip(usual.map(UsualMonth::saving))) {
            _ if !plan.remaining().is_positive() => Standing::Reached,
            (None, _) => Standing::NoDate,
            (Some(due), _) if due < today => Standing::Overdue,
            (_, None) => Standing::NoHistory,
            (_, Some((needs, saves))) if saves >= needs => Standing::OnTrack,
            (_, Some((_, saves))) if saves.is_positive() => Standing::Behind,
            _ => Standing::NotSaving,
        };
        Self { plan, standing }
    }
}
