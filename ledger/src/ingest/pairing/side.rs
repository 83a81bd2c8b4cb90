//! A row that may be one side of a transfer.

use lienzo_shared::{
    Currency, Date, Money,
    domain::{
        books::{AccountId, CategoryId, Context, ImportId, Kind, TransactionId},
        calendar::days_between,
        categories::{CARD_PAYMENT, OWNER_DRAW, UNCATEGORIZED},
    },
    keyed_enum,
};
use lienzo_statements::{merchants, words};

use crate::db::{from_row, parse, text_columns};

/// A card payment may be credited days after it leaves the account, and so may money that crosses a border.
pub(super) const SLOW_DAYS: i64 = 5;
/// A transfer waits out a weekend.
const TRANSFER_DAYS: i64 = 3;

keyed_enum! {
    /// How much a row looks like one side of a transfer, the surest first.
    pub(crate) enum Pairable {
        /// The person said so: it may be linked, but not changed.
        Fixed = "fixed",
        /// Its wording says that the other account is the person's own.
        Transfer = "transfer",
        /// It was sent to or from someone whom it names, who may be the owner.
        Named = "named",
        /// It was sent to or from some account.
        Sent = "sent",
        /// Wages, which are an owner's draw if the business paid them to its owner.
        Pay = "pay",
        /// It is only worded as a payment or a deposit.
        Payment = "payment",
    }
}

impl Pairable {
    pub(in crate::ingest) fn by_wording(description: &str) -> Option<Self> {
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

    /// What the person sorted may be linked as what they said it is, and as nothing else.
    pub fn as_chosen(kind: Kind, category: &CategoryId) -> Option<Self> {
        (kind == Kind::Transfer || category.as_str() == OWNER_DRAW).then_some(Self::Fixed)
    }
}

text_columns!(parse => Pairable);

from_row! {
    pub(super) struct Side {
        pub id: TransactionId,
        pub account: AccountId = "account_id",
        pub import: Option<ImportId> = "import_id",
        pub date: Date,
        pub amount: Money = "amount_minor",
        pub pairable: Pairable,
        pub description: String,
        pub payee: String = "merchant_key",
        pub context: Context,
        pub currency: Currency,
        pub kind: Kind,
        pub category: CategoryId = "category_id",
        pub on_card: bool,
        pub pays_back: bool,
        // It has no other side yet, and was made a transfer for naming the owner.
        pub is_marked: bool,
    }
}

impl Side {
    pub fn is_draw(&self) -> bool {
        self.category.as_str() == OWNER_DRAW && !self.is_marked
    }

    /// Nothing but a pair has said what it is for.
    pub fn is_open(&self) -> bool {
        self.is_marked || self.category.as_str() == UNCATEGORIZED
    }

    pub fn days_from(&self, other: &Self) -> i64 {
        days_between(self.date, other.date).abs()
    }
}

/// The category that these two would get as a pair, unless they cannot be one.
pub(super) fn category(out: &Side, received: &Side) -> Option<&'static str> {
    let sides = [out, received];
    let to_owner = (out.context, received.context) == (Context::Business, Context::Personal);
    let is_draw = match sides.iter().find(|side| side.pairable == Pairable::Fixed) {
        Some(fixed) => fixed.is_draw(),
        None => to_owner && !received.on_card && !sides.iter().any(|side| side.pays_back),
    };
    let allows = |side: &&Side| match side.pairable {
        Pairable::Fixed => side.is_draw() == is_draw && (is_draw || side.kind == Kind::Transfer),
        Pairable::Pay => is_draw,
        _ => true,
    };
    let is_slow = received.on_card || out.currency != received.currency;
    let fits = sides.iter().all(allows)
        && (to_owner || !is_draw)
        && out.account != received.account
        && out.days_from(received) <= if is_slow { SLOW_DAYS } else { TRANSFER_DAYS };
    fits.then_some(match received.on_card {
        _ if is_draw => OWNER_DRAW,
        true => CARD_PAYMENT,
        false => "transfer",
    })
}
