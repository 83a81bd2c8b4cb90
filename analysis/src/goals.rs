//! How a savings goal stands: what it needs each month, against its share of what the person usually saves.

use lienzo_shared::{Date, Money, domain::records::GoalTerms, finance::savings::SavingsPlan};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GoalOutlook {
    pub plan: SavingsPlan,
    pub standing: Standing,
    /// Its share of the monthly saving. `None` with no history.
    pub share: Option<Money>,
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
    /// Its share is less than it needs.
    Behind,
    /// The person saves, and goals that are due sooner take it all.
    Waiting,
    NotSaving,
}

impl GoalOutlook {
    /// For each of one context's goals, in their order. The saving goes first to those that are due soonest, each taking
    /// what it needs. The rest is divided equally among those with no date ahead, or else among the others.
    pub fn sharing(goals: &[&GoalTerms], saving: Option<Money>, today: Date) -> Vec<Self> {
        let plan = |terms: &&GoalTerms| SavingsPlan {
            today,
            saved: terms.saved,
            target: terms.target,
            target_date: terms.target_date,
        };
        let plans: Vec<_> = goals.iter().map(plan).collect();
        let open = (0..plans.len()).filter(|&at| plans[at].remaining().is_positive());
        let (mut dated, undated): (Vec<_>, Vec<_>) =
            open.partition(|&at| plans[at].target_date >= Some(today));
        dated.sort_by_key(|&at| plans[at].target_date);
        let (mut shares, mut rest) =
            (vec![Money::ZERO; plans.len()], saving.unwrap_or_default().max(Money::ZERO));
        for &at in &dated {
            shares[at] = plans[at].required_monthly().unwrap_or_default().min(rest);
            rest -= shares[at];
        }
        let takers = if undated.is_empty() { &dated } else { &undated };
        for (place, &at) in takers.iter().enumerate() {
            let part = rest.over(takers.len() - place).unwrap_or_default();
            (shares[at], rest) = (shares[at] + part, rest - part);
        }
        let outlook = |(plan, share): (SavingsPlan, Money)| {
            let standing = match (plan.target_date, plan.required_monthly().zip(saving)) {
                _ if !plan.remaining().is_positive() => Standing::Reached,
                (None, _) => Standing::NoDate,
                (Some(due), _) if due < today => Standing::Overdue,
                (_, None) => Standing::NoHistory,
                (_, Some((needs, _))) if share >= needs => Standing::OnTrack,
                _ if share.is_positive() => Standing::Behind,
                (_, Some((_, saves))) if saves.is_positive() => Standing::Waiting,
                _ => Standing::NotSaving,
            };
            Self { plan, standing, share: saving.map(|_| share) }
        };
        plans.into_iter().zip(shares).map(outlook).collect()
    }

    /// When it is met if the whole saving goes to one goal after another, those due no later than it first.
    pub fn in_turn(&self, all: &[Self], saving: Money) -> Option<Date> {
        let comes_first =
            |it: &&Self| (Some(self.plan.today)..=self.plan.target_date).contains(&it.plan.target_date);
        let target = all.iter().filter(comes_first).map(|it| it.plan.remaining()).sum();
        SavingsPlan { saved: Money::ZERO, target, ..self.plan }.outcome(saving).reached_on
    }
}
