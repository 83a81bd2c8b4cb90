//! All that a form can do to the books. These extend the released [`Edit`] and [`Edited`], which cannot grow.

use serde::{Deserialize, Serialize};

use super::{
    alerts::{AlertChoices, WatchId},
    bookkeeping::{Edit, Edited},
    invoices::Match,
    pages::{BulkId, Filters, QueueGroup},
};
use crate::Money;
use crate::domain::{
    bills::BillTerms,
    books::{AccountId, CategoryId, Context, TransactionId},
    invoices::{Regime, Uuid},
    records::Loan,
    rules::{Actions, RuleId, SortingRule},
    worth::{Asset, AssetId, CardCycle},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Write {
    Edit(Edit),
    Bulk {
        rows: Chosen,
        give: Actions,
        untag: Vec<String>,
    },
    SortWaiting {
        group: QueueGroup,
        category: CategoryId,
        /// Also keeps it as a rule for the payee.
        remember: bool,
    },
    /// Gives these payees one name, which merges them with each other and with any that has it.
    RenamePayees {
        keys: Vec<String>,
        name: String,
    },
    /// Applies the preview that was worked out at this revision, but for the moves that are left out.
    SortAgain {
        revision: i64,
        except: Vec<(CategoryId, CategoryId)>,
        renames: bool,
    },
    KeepOldSorting,
    Undo(BulkId),
    SaveRule {
        rule: SortingRule,
        /// Also to the transactions that are already stored.
        apply: bool,
    },
    /// Puts a rule at this place, counting from zero.
    MoveRule {
        id: RuleId,
        to: u32,
    },
    DeleteRule(RuleId),
    SaveAsset(Asset),
    DeleteAsset(AssetId),
    SetCardCycle {
        account: AccountId,
        cycle: CardCycle,
    },
    SaveLoan {
        /// A new one has an empty id.
        loan: Loan,
        /// The account whose balance already holds it.
        account: Option<AccountId>,
    },
    /// A budget's amount, and whether each month starts with what the one before left.
    SetBudget {
        context: Context,
        category: CategoryId,
        monthly: Money,
        revision: i64,
        rollover: bool,
    },
    SaveBill(BillTerms),
    /// Forgets what the person said of the bill with this key.
    DeleteBill(String),
    /// Hides the briefing's item with this id for good, or shows it again.
    Dismiss {
        item: String,
        dismissed: bool,
    },
    PauseWatch {
        id: WatchId,
        paused: bool,
    },
    DeleteWatch(WatchId),
    SetAlertChoices(AlertChoices),
    /// Matches a bank row to invoices, or says that it is not theirs.
    MatchInvoices {
        pair: Match,
        matched: bool,
    },
    /// Says that a received invoice is not for the business, or takes that back.
    MarkInvoice {
        uuid: Uuid,
        is_private: bool,
    },
    SetRegime(Option<Regime>),
}

impl From<Edit> for Write {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Chosen {
    These(Vec<TransactionId>),
    /// On any page.
    Matching(Filters),
}

/// What came of a [`Write`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Written {
    /// How many transactions it changed, if it was of the sort that changes many.
    pub changed: Option<usize>,
    /// How many of those that it was asked to change it had to leave as they were.
    pub left: usize,
    pub undo: Option<BulkId>,
}

impl Written {
    pub fn many(changed: usize, left: usize, undo: Option<BulkId>) -> Self {
        Self { changed: Some(changed), left, undo }
    }
}

impl From<Edited> for Written {
    fn from(edited: Edited) -> Self {
        Self { changed: edited.sorted, ..Self::default() }
    }
}
