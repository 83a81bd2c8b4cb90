//! Linking the two sides of a transfer, a card payment or an owner's draw, whichever came first.

use std::collections::{BTreeMap, HashMap, VecDeque};

use lienzo_shared::{
    Currency, Date, Money, Period,
    domain::{
        books::{AccountId, AccountType, CategoryId, Context, ImportId, Kind, TransactionId},
        calendar::{add_days, days_between},
        categories::{CARD_PAYMENT, OWNER_DRAW},
        records::Account,
    },
    keyed_enum,
};
use lienzo_statements::{merchants, words};

use crate::{
    BooksWriter, Result,
    db::{BATCH_ROWS, Sql, from_row, parse, sql, text_columns},
    ids::new_id,
};

/// A card payment may be credited days after it leaves the account, and a transfer waits out a weekend.
const CARD_DAYS: i64 = 5;
const TRANSFER_DAYS: i64 = 3;
/// How long after a purchase a bank may still credit it back to bill it in instalments.
const DEFERRAL_DAYS: i64 = 62;

keyed_enum! {
    /// How much a row looks like one side of a transfer, the surest first.
    pub(crate) enum Pairable {
        /// The person said so: it may be linked, but not changed.
        Fixed = "fixed",
        /// Its wording says that the other account is the person's own.
        Transfer = "transfer",
        /// It was sent to or from some account.
        Sent = "sent",
        /// Wages, which are an owner's draw if the business paid them to its owner.
        Pay = "pay",
        /// It is only worded as a payment or a deposit.
        Payment = "payment",
    }
}

impl Pairable {
    pub(super) fn by_wording(description: &str) -> Option<Self> {
        let words = words(description);
        let moves = [
            "pago",
            "abono",
            "deposito",
            "retiro",
            "recibo",
            "reembolso",
            "payment",
            "deposit",
            "withdrawal",
        ];
        match merchants::is_transfer(&words) {
            true => Some(Self::Sent),
            false => words.split(' ').any(|word| moves.contains(&word)).then_some(Self::Payment),
        }
    }
}

struct Side {
    id: TransactionId,
    account: AccountId,
    date: Date,
    amount: Money,
    pairable: Pairable,
    search: String,
    context: Context,
    currency: Currency,
    kind: Kind,
    category: CategoryId,
}

text_columns!(parse => Pairable);
from_row!(Side {
    id,
    account = "account_id",
    date,
    amount = "amount_minor",
    pairable,
    search,
    context,
    currency,
    kind,
    category = "category_id",
});

from_row! {
    struct DeferredPurchase {
        account_id: AccountId,
        import_id: ImportId,
        date: Date,
        amount_minor: Money,
    }
}

from_row! {
    struct Charge {
        id: TransactionId,
        date: Date,
        amount_minor: Money,
        pair_id: Option<String>,
    }
}

from_row! {
    struct Linked {
        id: TransactionId,
        unpaired_as: Option<String>,
    }
}

impl Side {
    fn pays_back(&self) -> bool {
        self.search.contains("reembolso")
    }

    fn is_draw(&self) -> bool {
        self.category.as_str() == OWNER_DRAW
    }
}

/// The category that a pair would get, if these two are one.
fn link(out: &Side, received: &Side, to_card: bool) -> Option<&'static str> {
    use Pairable::{Fixed, Pay, Payment, Sent, Transfer};
    let sides = [out, received];
    let to_owner = (out.context, received.context) == (Context::Business, Context::Personal);
    let pays_back = to_card || sides.iter().any(|side| side.pays_back());
    let is_draw = match sides.iter().find(|side| side.pairable == Fixed) {
        Some(fixed) => fixed.is_draw(),
        None => to_owner && !pays_back,
    };
    let is_likely = match (out.pairable.min(received.pairable), out.pairable.max(received.pairable)) {
        (_, Pay) | (Pay, _) => is_draw,
        (Fixed | Transfer, _) | (Sent, Sent) => true,
        _ => to_card || is_draw && out.pairable == Sent && received.pairable == Payment,
    };
    let allows = |side: &&Side| {
        side.pairable != Fixed || side.is_draw() == is_draw && (is_draw || side.kind == Kind::Transfer)
    };
    let days = days_between(out.date, received.date).abs();
    let fits =
        is_likely && sides.iter().all(allows) && (to_owner || !is_draw) && out.account != received.account;
    let category = if is_draw {
        OWNER_DRAW
    } else if to_card {
        CARD_PAYMENT
    } else {
        "transfer"
    };
    (fits && days <= if to_card { CARD_DAYS } else { TRANSFER_DAYS }).then_some(category)
}

/// The likeliest pairs first: the surest wording, then the closest days. `sides` are in order of date.
///
/// Sides that [`link`] cannot tell apart are tried as one, so a crowded day takes no longer for each row.
fn pairs<'a>(sides: &'a [Side], accounts: &[Account]) -> Vec<(&'a Side, &'a Side, &'static str)> {
    let is_card = |id: &AccountId| {
        accounts.iter().any(|account| account.id == *id && account.account_type == AccountType::CreditCard)
    };
    let (mut groups, mut places) = (Vec::<VecDeque<&Side>>::new(), HashMap::new());
    let mut received = HashMap::<_, Vec<usize>>::new();
    for side in sides {
        let sort = (side.pairable, side.context, side.kind, side.is_draw(), side.pays_back());
        let place = *places.entry((&side.account, side.date, side.amount, sort)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(VecDeque::new());
            received.entry((side.currency, side.amount)).or_default().push(place);
        }
        groups[place].push_back(side);
    }
    let mut possible = Vec::new();
    for (from, out) in
        groups.iter().map(|group| group[0]).enumerate().filter(|(_, side)| side.amount.is_negative())
    {
        let alike = received.get(&(out.currency, -out.amount)).map_or(&[][..], Vec::as_slice);
        let first = alike.partition_point(|&at| groups[at][0].date < add_days(out.date, -CARD_DAYS));
        for &to in
            alike[first..].iter().take_while(|&&at| groups[at][0].date <= add_days(out.date, CARD_DAYS))
        {
            let other = groups[to][0];
            if let Some(category) = link(out, other, is_card(&other.account)) {
                let doubt = (
                    out.pairable.max(other.pairable).max(Pairable::Transfer),
                    days_between(out.date, other.date).abs(),
                );
                possible.push((doubt, from, to, category));
            }
        }
    }
    possible.sort_unstable();
    let mut pairs = Vec::new();
    for (_, from, to, category) in possible {
        for _ in 0..groups[from].len().min(groups[to].len()) {
            pairs.extend(
                groups[from]
                    .pop_front()
                    .zip(groups[to].pop_front())
                    .map(|(out, received)| (out, received, category)),
            );
        }
    }
    pairs
}

impl BooksWriter {
    /// Pairs what can be paired around these days, and returns how many pairs it made.
    pub(crate) async fn pair_transfers(&self, days: Period) -> Result<usize> {
        let accounts = self.accounts().await?;
        if accounts.len() < 2 {
            return Ok(0);
        }
        let query = sql!(
            "SELECT t.id, t.account_id, t.date, t.amount_minor, t.search, l.context, l.currency, l.kind,
                    l.category_id, CASE WHEN l.corrected <> 0 THEN 'fixed' ELSE t.pairable END AS pairable
             FROM transactions t CROSS JOIN lines l
             WHERE t.profile_id = ? AND t.pairable IS NOT NULL AND t.pair_id IS NULL AND t.date BETWEEN ? AND ?
               AND l.transaction_id = t.id AND l.position = 0 AND l.amount_minor = t.amount_minor AND",
            self.profile.id,
            add_days(days.from, -CARD_DAYS),
            add_days(days.to, CARD_DAYS),
        );
        let sides: Vec<Side> =
            self.db.all(query.then(self.visible()).then(sql!("ORDER BY t.date, t.id"))).await?;
        let pairs = pairs(&sides, &accounts);
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for &(out, received, category) in &pairs {
            let update = sql!(
                "UPDATE transactions SET pair_id = ? WHERE profile_id = ?",
                new_id("pair"),
                self.profile.id
            );
            self.db.run(update.then(sql!("AND id IN (?, ?)", out.id, received.id))).await?;
            for (side, as_draw) in [(out, Kind::Expense), (received, Kind::Income)] {
                // A label from the person's own file is kept, unless this is a draw, which only its category marks.
                let is_own =
                    lienzo_shared::domain::categories::BuiltIn::find(side.category.as_str()).is_none();
                let sorted = match category {
                    OWNER_DRAW => (as_draw, category),
                    _ => (Kind::Transfer, if is_own { side.category.as_str() } else { category }),
                };
                if side.pairable != Pairable::Fixed {
                    changes.entry(sorted).or_default().push(side.id.clone());
                }
            }
        }
        for ((kind, category), ids) in changes {
            for ids in ids.chunks(BATCH_ROWS) {
                self.resort(ids, kind, category).await?;
            }
        }
        Ok(pairs.len())
    }

    /// A purchase that some other file listed in full stops being spending once a statement bills it in
    /// instalments, unless the bank credited it back.
    pub(super) async fn link_deferred_purchases(&self) -> Result<()> {
        let query = sql!("SELECT account_id, import_id, date, amount_minor FROM deferred_purchases l WHERE")
            .then(self.visible());
        for DeferredPurchase { account_id: account, import_id: import, date, amount_minor: amount } in
            self.db.all(query).await?
        {
            let query = sql!("SELECT id, date, amount_minor, pair_id FROM transactions l WHERE").then(self.visible()).then(sql!(
                "AND account_id = ? AND date BETWEEN ? AND ? AND ABS(amount_minor) = ? AND deleted = 0 ORDER BY date, id",
                account, date, add_days(date, DEFERRAL_DAYS), amount,
            ));
            let alike: Vec<Charge> = self.db.all(query).await?;
            let is_credited = alike.iter().any(|it| it.amount_minor.is_positive() && it.pair_id.is_none());
            let purchase = alike.into_iter().find(|it| it.date == date && it.amount_minor.is_negative());
            if let Some(Charge { id, pair_id: None, .. }) = purchase.filter(|_| !is_credited) {
                let update = sql!(
                    "UPDATE transactions SET pair_id = ? WHERE profile_id = ? AND id = ?",
                    import,
                    self.profile.id,
                    id
                );
                self.db.run(update).await?;
                self.resort(&[id], Kind::Financing, "financing").await?;
            }
        }
        Ok(())
    }

    /// Keeps what the rows were, for the day that their other side is taken back.
    async fn resort(&self, ids: &[TransactionId], kind: Kind, category: &str) -> Result<()> {
        let keep = sql!(
            "UPDATE transactions SET unpaired_as = (SELECT l.kind || ' ' || l.category_id FROM lines l
                 WHERE l.profile_id = transactions.profile_id AND l.transaction_id = transactions.id AND l.position = 0)
             WHERE profile_id = ? AND id IN",
            self.profile.id
        );
        self.db.run(keep.then(Sql::list(ids))).await?;
        let change = sql!(
            "UPDATE lines SET kind = ?, category_id = ? WHERE profile_id = ? AND corrected = 0 AND transaction_id IN",
            kind,
            category,
            self.profile.id,
        );
        self.db.run(change.then(Sql::list(ids))).await.map(drop)
    }

    /// Puts back as they were the rows that were linked to an import's.
    pub(super) async fn unpair(&self, import: &ImportId, account: &AccountId) -> Result<()> {
        let profile = &self.profile.id;
        let linked = sql!(
            "SELECT id, unpaired_as FROM transactions WHERE profile_id = ? AND pair_id IS NOT NULL AND pair_id IN
                 (SELECT pair_id FROM transactions WHERE profile_id = ? AND pair_id IS NOT NULL AND account_id = ?
                                                     AND import_id = ? UNION SELECT ?)",
            profile, profile, account, import, import,
        );
        for Linked { id, unpaired_as: was } in self.db.all(linked).await? {
            if let Some((kind, category)) = was.as_deref().and_then(|was| was.split_once(' ')) {
                let restore = sql!(
                    "UPDATE lines SET kind = ?, category_id = ? WHERE profile_id = ? AND transaction_id = ? AND corrected = 0",
                    kind,
                    category,
                    profile,
                    id,
                );
                self.db.run(restore).await?;
            }
            let unlink = sql!(
                "UPDATE transactions SET pair_id = NULL, unpaired_as = NULL WHERE profile_id = ? AND id = ?",
                profile,
                id
            );
            self.db.run(unlink).await?;
        }
        Ok(())
    }
}
