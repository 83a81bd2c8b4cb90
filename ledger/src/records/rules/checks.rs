//! Refusing a rule that could never do anything.

use lienzo_shared::{
    Money,
    domain::{
        books::Kind,
        rules::{Actions, Conditions, Direction, SortingRule},
        tags,
        untrusted::{fold, printable},
    },
    limits,
};

use super::matching::holds;
use crate::{Books, Result, Violation, error::require, names::checked_name};

fn optional_name(name: &str) -> Result<String> {
    if name.trim().is_empty() { Ok(String::new()) } else { checked_name(name) }
}

impl Books {
    /// The rule as it is stored.
    pub(super) async fn checked_rule(
        &self,
        SortingRule { id, when, then }: SortingRule,
    ) -> Result<SortingRule> {
        let (least, most) = (limits::RULE_CHARS, limits::NAME_CHARS);
        let when =
            Conditions { text: fold(&printable(&when.text)), payee: optional_name(&when.payee)?, ..when };
        require(when != Conditions::default(), Violation::RuleWithoutCondition)?;
        require(
            when.payee.is_empty() || !lienzo_statements::merchants::names_nobody(&when.payee),
            Violation::RuleForNobody,
        )?;
        if !when.text.is_empty() {
            require(
                (least..=most).contains(&when.text.chars().count()),
                Violation::RuleLength { least, most },
            )?;
            require(!when.text.contains('•'), Violation::RuleTextMasked)?;
            let has_wildcard =
                when.text.starts_with(['%', '*', '^', '"']) && when.text.ends_with(['%', '*', '$', '"']);
            require(!has_wildcard && !when.text.contains(".*"), Violation::RuleTextIsPattern)?;
        }
        let (from, to) = (when.min_amount.unwrap_or_default(), when.max_amount);
        let is_range = !from.is_negative() && to.is_none_or(|to| to >= from && to != Money::ZERO);
        require(is_range, Violation::RuleAmounts)?;
        if let Some(account) = &when.account {
            self.account(account).await?;
        }
        let then = self.checked_actions(then).await?;
        require(then != Actions::default(), Violation::NothingToGive)?;
        if let (Some(id), Some(Direction::Out)) = (&then.category, when.direction) {
            let category = self.chosen_category(id).await?;
            require(category.kind != Kind::Income, Violation::RuleDirection { category })?;
        }
        Ok(SortingRule { id, when, then })
    }

    pub(crate) async fn checked_actions(&self, actions: Actions) -> Result<Actions> {
        if let Some(category) = &actions.category {
            self.chosen_category(category).await?;
        }
        let tags = tags::typed(&optional_name(&actions.tags.join(" "))?);
        Ok(Actions { payee: optional_name(&actions.payee)?, tags, ..actions })
    }
}

pub(super) fn are_alike(one: &SortingRule, other: &SortingRule) -> bool {
    let plain = |rule: &SortingRule| Conditions { payee: fold(&rule.when.payee), ..rule.when.clone() };
    plain(one) == plain(other)
}

/// Whether `broad` matches all that `narrow` does.
pub(super) fn covers(broad: &SortingRule, narrow: &SortingRule) -> bool {
    let (broad, narrow, payee) = (&broad.when, &narrow.when, fold(&narrow.when.payee));
    (broad.payee.is_empty() || fold(&broad.payee) == payee)
        && (broad.text.is_empty() || holds(&narrow.text, &broad.text) || holds(&payee, &broad.text))
        && broad.min_amount <= narrow.min_amount
        && broad.max_amount.is_none_or(|most| narrow.max_amount.is_some_and(|own| own <= most))
        && (broad.account.is_none() || broad.account == narrow.account)
        && (broad.direction.is_none() || broad.direction == narrow.direction)
}

/// The rule at this place must neither hide a later one, nor be hidden by an earlier one.
pub(super) fn hides_none(all: &[SortingRule], place: usize) -> Result<()> {
    let hides = |first: &SortingRule, later: &SortingRule| {
        let (given, wanted) = (&first.then, &later.then);
        covers(first, later)
            && wanted.tags.is_empty()
            && (wanted.category.is_none() || given.category.is_some())
            && (wanted.context.is_none() || given.context.is_some())
            && (wanted.payee.is_empty() || !given.payee.is_empty())
    };
    let mut pairs =
        (0..all.len()).filter(|&other| other != place).map(|other| (other.min(place), other.max(place)));
    match pairs.find(|&(first, later)| hides(&all[first], &all[later])) {
        Some(_) => Err(Violation::RuleHidden.into()),
        None => Ok(()),
    }
}
