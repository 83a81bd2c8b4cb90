//! Which rules a transaction meets. The first to name a category, a payee or a context gives it, and tags add up.

use lienzo_shared::{
    Money,
    domain::{
        books::{AccountId, Kind},
        categories::Categories,
        rules::{Actions, Direction, SortingRule},
        untrusted::fold,
    },
};
use lienzo_statements::merchants;

use crate::{Books, Result, records::payees::PayeeNames};

/// A shorter text must start a word, so that "uber" is not found in "tubería".
const ANYWHERE_CHARS: usize = 5;

/// What a rule may ask about.
pub(crate) struct Subject<'a> {
    /// Folded, as the payee is.
    pub description: &'a str,
    pub payee: &'a str,
    pub amount: Money,
    pub account: &'a AccountId,
}

pub(crate) struct Rulebook(pub Vec<Prepared>);

pub(crate) struct Prepared {
    pub rule: SortingRule,
    /// The key of the payee that it asks for, by the name that this has now.
    pub payee: String,
    /// The well-known merchant that its text names.
    merchant: Option<&'static str>,
    gives_income: bool,
}

pub(super) fn holds(whole: &str, text: &str) -> bool {
    let starts_word =
        |at: usize| !whole[..at].ends_with(char::is_alphabetic) || !text.starts_with(char::is_alphabetic);
    whole.match_indices(text).any(|(at, _)| text.len() >= ANYWHERE_CHARS || starts_word(at))
}

impl Books {
    pub(crate) async fn rulebook(&self, rules: Vec<SortingRule>) -> Result<Rulebook> {
        let (names, categories) = (self.payee_names().await?, self.categories().await?);
        Ok(Rulebook(rules.into_iter().map(|rule| Prepared::new(rule, &names, &categories)).collect()))
    }
}

impl Prepared {
    fn new(mut rule: SortingRule, names: &PayeeNames, categories: &Categories) -> Self {
        rule.then.payee = names.of(rule.then.payee);
        let category = rule.then.category.as_ref().and_then(|id| categories.get(id));
        Self {
            payee: fold(&names.of(rule.when.payee.clone())),
            merchant: merchants::known_merchant(&rule.when.text),
            gives_income: category.is_some_and(|category| category.kind == Kind::Income),
            rule,
        }
    }

    pub fn matches(&self, it: &Subject) -> bool {
        let (when, size) = (&self.rule.when, it.amount.abs());
        let direction = if it.amount.is_positive() { Direction::In } else { Direction::Out };
        // "uber" is about Uber, and leaves Uber Eats alone.
        let is_of_another = || {
            self.merchant.is_some_and(|own| {
                merchants::known_merchant(it.description)
                    .is_some_and(|named| named != own && merchants::known_merchant(it.payee) != Some(own))
            })
        };
        (self.payee.is_empty() || self.payee == it.payee)
            && when.min_amount.is_none_or(|least| size >= least)
            && when.max_amount.is_none_or(|most| size <= most)
            && when.account.as_ref().is_none_or(|account| account == it.account)
            && when.direction.is_none_or(|wanted| wanted == direction)
            && !(self.gives_income && direction == Direction::Out)
            && (when.text.is_empty()
                || (holds(it.description, &when.text) || holds(it.payee, &when.text)) && !is_of_another())
    }
}

impl Rulebook {
    pub fn actions(&self, it: &Subject) -> Actions {
        let mut all = Actions::default();
        for Actions { category, payee, context, tags } in
            self.0.iter().filter(|one| one.matches(it)).map(|one| &one.rule.then)
        {
            all.category = all.category.or_else(|| category.clone());
            all.context = all.context.or(*context);
            if all.payee.is_empty() {
                all.payee.clone_from(payee);
            }
            all.tags.extend_from_slice(tags);
        }
        all
    }

    /// What the rule at this place gives, where no earlier one has spoken. `None` if it does not match.
    pub fn actions_of(&self, place: usize, it: &Subject) -> Option<Actions> {
        let own = &Some(&self.0[place]).filter(|one| one.matches(it))?.rule.then;
        let all = self.actions(it);
        Some(Actions {
            category: all.category.filter(|given| own.category.as_ref() == Some(given)),
            payee: Some(all.payee).filter(|given| *given == own.payee).unwrap_or_default(),
            context: all.context.filter(|&given| own.context == Some(given)),
            tags: own.tags.clone(),
        })
    }
}
