//! A credit card's terms: its latest statement's, or those that the person typed since.

use lienzo_shared::{
    Date,
    domain::{
        books::{AccountId, AccountType},
        calendar::days_between,
        worth::CardCycle,
    },
};

use crate::{
    Books, BooksWriter, Result, Violation,
    db::{from_row, sql},
    error::require,
};

/// No bank gives longer than this to pay.
const LONGEST_GRACE_DAYS: i64 = 60;

from_row!(CardCycle {
    limit = "limit_minor",
    cut_off,
    due = "due_date",
    minimum = "minimum_minor",
    to_avoid_interest = "payment_minor",
});

from_row! {
    struct Typed {
        typed_on: Date,
        cycle: CardCycle = ..,
    }
}

/// The later cycle, with the limit of the earlier one if it has none: a limit outlasts its month.
fn over(later: CardCycle, earlier: CardCycle) -> CardCycle {
    let limit = later.limit.or(earlier.limit);
    match later {
        _ if (CardCycle { limit: None, ..later }) == CardCycle::default() => CardCycle { limit, ..earlier },
        _ => CardCycle { limit, ..later },
    }
}

impl Books {
    pub async fn card_cycle(&self, account: &AccountId) -> Result<CardCycle> {
        let select = || sql!("SELECT cut_off, due_date, payment_minor, minimum_minor, limit_minor");
        let printed = select().then(sql!("FROM card_statements l WHERE")).then(self.visible());
        let printed = self.db.all(printed.then(sql!("AND account_id = ? ORDER BY cut_off", account))).await?;
        let printed = printed.into_iter().fold(CardCycle::default(), |earlier, later| over(later, earlier));
        let typed = select().then(sql!(
            ", typed_on FROM typed_card_terms WHERE profile_id = ? AND account_id = ?",
            self.profile.id,
            account
        ));
        Ok(match self.db.first::<Typed>(typed).await? {
            None => printed,
            Some(Typed { typed_on, cycle }) if printed.cut_off > cycle.cut_off.or(Some(typed_on)) => {
                over(printed, cycle)
            }
            Some(Typed { cycle, .. }) => over(cycle, printed),
        })
    }
}

impl BooksWriter {
    pub(crate) async fn set_card_cycle(&self, id: &AccountId, cycle: CardCycle) -> Result<()> {
        let (account, before) = (self.account(id).await?, self.card_cycle(id).await?);
        require(
            account.account_type == AccountType::CreditCard,
            Violation::NotACard { name: account.name.clone() },
        )?;
        let CardCycle { limit, cut_off, due, minimum, to_avoid_interest } = cycle;
        let is_signed = [limit, minimum, to_avoid_interest].into_iter().flatten().any(|it| it.is_negative());
        let is_above = minimum.zip(to_avoid_interest).is_some_and(|(least, all)| least > all);
        require(!is_signed && !is_above, Violation::CardAmounts)?;
        let is_dated = match (cut_off, due) {
            (None, None) => minimum.or(to_avoid_interest).is_none(),
            (None, Some(_)) => false,
            (Some(cut_off), due) => {
                cut_off <= self.today
                    && due.is_none_or(|due| (1..=LONGEST_GRACE_DAYS).contains(&days_between(cut_off, due)))
            }
        };
        require(is_dated, Violation::CardDates { most: LONGEST_GRACE_DAYS })?;
        let profile = &self.profile.id;
        self.db
            .run(sql!("DELETE FROM typed_card_terms WHERE profile_id = ? AND account_id = ?", profile, id))
            .await?;
        let insert = sql!(
            "INSERT INTO typed_card_terms (profile_id, account_id, typed_on, cut_off, due_date, payment_minor,
                                           minimum_minor, limit_minor) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            profile, id, self.today, cut_off, due, to_avoid_interest, minimum, limit,
        );
        self.db.run(insert).await?;
        let named = |cycle: CardCycle| serde_json::json!({ "name": account.name, "cycle": cycle });
        self.audit("set_card_terms", &named(before), &named(self.card_cycle(id).await?)).await
    }
}
