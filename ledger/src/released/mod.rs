//! Paths and functions that a release made public and that have since moved. Lienzo's own code does not use them.
//!
//! These functions take a language, and refuse with [`Error::Refused`] in it. The ones that they call refuse with a
//! typed [`Violation`](crate::Violation).

use std::{
    ops::{Deref, DerefMut},
    path::Path,
};

use lienzo_shared::{
    Lang, Money,
    api::{
        bookkeeping::{Edit, Edited},
        importing::ImportReport,
    },
    domain::{
        books::{AccountId, CategoryId, Context, GoalId, Kind, ProfileId, TransactionId},
        categories::Category,
        changes::ChangeId,
        records::{Account, Goal, GoalTerms, NewAccount},
    },
    finance::loan_application::{ApplicationId, Deal, Evaluation, Pin, Repayment, Request},
    screen::plan::Plan,
};

use crate::{
    Actor, BooksWriter, Clock, Error, Ledger, Location, Result,
    edits::by_tool::{self, Recorded, Step},
    identity::{Attempt, CodeRequest, Denied, HouseholdRole, Invitation, Joining, Terms, User},
    ingest::{ImportRequest, Source},
    loan_application::Application,
    query::selection::Selects,
    records::{budgets::Budget, products::Products},
};
pub use crate::{
    identity as users, ingest as import, loan_application as lending,
    query::{coverage, merchants},
    records::{budgets, products},
};

pub mod accounts {
    pub use lienzo_shared::domain::records::{Account, NewAccount, StatedBalance};

    pub use super::selection::Balance;
    pub use crate::query::balances::{CardBill, Instalments};
}

pub mod categories {
    pub use lienzo_shared::domain::categories::{Categories, Category};
}

pub mod changes {
    pub use super::WordedDraft as Draft;
    pub use crate::edits::by_tool::{AuditEntry, Marks, Recorded, Step};
}

pub mod goals {
    pub use lienzo_shared::domain::records::{Goal, GoalTerms};
}

pub mod loans {
    pub use lienzo_shared::domain::records::Loan;
}

pub mod profiles {
    pub use lienzo_shared::domain::records::Preferences;

    pub use crate::Profile;
}

pub mod rates {
    pub use lienzo_shared::domain::records::Rate;

    pub use crate::records::rates::Rates;
}

pub mod selection;

pub mod sums {
    pub use crate::query::{Dimension, Total, sums::*};
}

fn worded<T>(outcome: Result<T>, lang: Lang) -> Result<T> {
    outcome.map_err(|error| match error {
        Error::Violation(violation) => Error::Refused(violation.words(lang)),
        error => error,
    })
}

/// Each released method takes the arguments of the one after `=`, and then a language.
macro_rules! with_language {
    ($($released:ident($($arg:ident: $type:ty),*) -> $output:ty = $current:ident;)+) => {$(
        pub async fn $released(&self, $($arg: $type,)* lang: Lang) -> Result<$output> {
            worded(self.$current($($arg),*).await, lang)
        }
    )+};
}

#[doc(hidden)]
impl Ledger {
    with_language! {
        restore(path: &Path) -> u64 = restore_backup;
        save_view(profile: &ProfileId, name: &str, plan: &Plan) -> () = save_screen;
        try_pin(profile: &ProfileId, id: &ApplicationId, pin: &Pin) -> Application = check_pin;
        user_named(name: &str) -> User = find_user;
        add_user(name: &str, password: &str, joining: Joining) -> User = create_user;
        set_role(household: &ProfileId, id: &str, role: HouseholdRole) -> () = change_role;
        remove_user(household: &ProfileId, id: &str) -> () = delete_user;
        add_personal_token(user: &User, name: &str, terms: Terms, days: u32) -> String = create_personal_token;
        invite(household: &ProfileId, role: HouseholdRole) -> String = create_invitation;
        invitation(code: &str) -> Invitation = find_invitation;
        join(code: &str, name: &str, password: &str) -> String = accept_invitation;
        authorize(user: &User, request: CodeRequest<'_>) -> String = issue_code;
        change_password(attempt: Attempt<'_>, new: &str) -> Result<String, Denied> = change_own_password;
        reset_password(user: &User, new: &str) -> () = set_password;
    }

    pub async fn open(location: &Location, clock: Clock) -> Result<Self> {
        let folder = match location {
            Location::Folder(folder) => folder,
            Location::Postgres(_) => Path::new(""),
        };
        Self::open_in(folder, location, clock).await
    }

    pub async fn open_in(folder: &Path, location: &Location, clock: Clock) -> Result<Self> {
        worded(Self::connect(folder, location, clock).await, Lang::En)
    }

    pub async fn import(&self, profile: &ProfileId, request: ImportRequest) -> Result<ImportReport> {
        let lang = request.lang;
        worded(self.ingest(profile, request, 0).await.map(ImportReport::from), lang)
    }

    pub async fn write(&self, profile: &ProfileId, actor: Actor, lang: Lang) -> Result<Change> {
        self.writer(profile, actor, lang).await.map(Change)
    }
}

#[doc(hidden)]
impl User {
    pub fn owned_household(&self, lang: Lang) -> Result<&ProfileId> {
        worded(self.household_if_owner(), lang)
    }
}

#[doc(hidden)]
impl Products {
    pub fn load(file: &Path) -> Result<Self> {
        worded(Self::read(file), Lang::En)
    }
}

/// Each method calls the one of its name on `self.0`, and words a violation in the language of `self`.
macro_rules! in_own_language {
    ($($name:ident($receiver:ty $(, $arg:ident: $type:ty)*) -> $output:ty;)+) => {$(
        pub async fn $name(self: $receiver $(, $arg: $type)*) -> Result<$output> {
            worded(self.0.$name($($arg),*).await, self.lang())
        }
    )+};
}

pub struct Change(BooksWriter);

impl Change {
    in_own_language! {
        apply(&mut Self, edit: Edit) -> Edited;
        take_in(&Self, source: impl Source) -> ();
        create_account(&Self, new: &NewAccount) -> Account;
        ensure_category(&Self, name: &str, kind: Kind) -> Category;
        set_budget(&Self, context: Context, category: &CategoryId, monthly: Money, revision: i64) -> Option<Budget>;
        create_goal(&Self, terms: GoalTerms) -> Goal;
        update_goal(&Self, id: &GoalId, revision: i64, terms: GoalTerms) -> Goal;
        write_one(&mut Self, step: Step, by_model: bool) -> ChangeId;
        preview(&Self, steps: &[Step]) -> ChangeId;
        preview_undo(&Self, id: &ChangeId) -> ChangeId;
        confirm(&mut Self, preview: &Recorded) -> ();
        request_loan(&Self, id: &ApplicationId, request: Request) -> Application;
        choose_plan(&Self, id: &ApplicationId, months: u32, evaluate: impl FnOnce(Deal) -> Evaluation) -> Application;
        accept_terms(&Self, id: &ApplicationId) -> Application;
        renew_countdown(&Self, id: &ApplicationId) -> Application;
        finish_application(&Self, id: &ApplicationId, account: &AccountId, how: Repayment) -> Option<Application>;
    }

    pub fn draft(&self) -> WordedDraft<'_> {
        WordedDraft(self.0.draft(), self.lang())
    }

    pub async fn commit(self) -> Result<()> {
        self.0.commit().await
    }

    fn lang(&self) -> Lang {
        self.0.lang
    }
}

impl Deref for Change {
    type Target = BooksWriter;

    fn deref(&self) -> &BooksWriter {
        &self.0
    }
}

impl DerefMut for Change {
    fn deref_mut(&mut self) -> &mut BooksWriter {
        &mut self.0
    }
}

pub struct WordedDraft<'a>(by_tool::Draft<'a>, Lang);

impl WordedDraft<'_> {
    in_own_language! {
        category(&Self, id: &TransactionId, revision: i64, category: &CategoryId) -> Step;
        recategorize(&Self, selection: &dyn Selects, category: &CategoryId) -> Vec<Step>;
        rule(&Self, pattern: &str, category: &CategoryId, existing: bool) -> Vec<Step>;
    }

    fn lang(&self) -> Lang {
        self.1
    }
}

impl<'a> Deref for WordedDraft<'a> {
    type Target = by_tool::Draft<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
