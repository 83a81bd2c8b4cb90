//! What a read-only tool is given: one consistent view of the data.

use std::ops::Deref;

use lienzo_ledger::{Books, conversations::Screen, economy::Indicators};
use lienzo_shared::{
    Currency, Lang, Money,
    domain::{
        books::{AccountId, Context, ContextView},
        records::Account,
        untrusted::mask_account_numbers,
    },
    screen::cards::CardType,
    text::figure::Figure,
};

use crate::{
    Caller, Role, Service,
    failure::{Failure, Result},
    report::{Report, Spec},
};

/// The books and the caller's screen at one moment. Every source of a plan reads the same one.
pub(crate) struct Snapshot {
    pub service: Service,
    pub role: Role,
    /// The name of the caller's conversation.
    pub conversation: String,
    pub books: Books,
    pub screen: Screen,
    /// With any account number in their names masked.
    pub accounts: Vec<Account>,
    pub indicators: Indicators,
}

impl Snapshot {
    /// Indicators may take an outside request, so they are only brought up to date `with_economy`.
    pub async fn open(service: &Service, caller: &Caller, with_economy: bool) -> Result<Self> {
        let indicators = if with_economy {
            service.economy.indicators(&service.ledger).await?
        } else {
            Indicators::simulated(service.ledger.today())
        };
        let books = service.ledger.read(&caller.conversation.profile).await?;
        let screen = books.screen(&caller.conversation.name).await?;
        let mut accounts = books.accounts().await?;
        accounts.iter_mut().for_each(|account| account.name = mask_account_numbers(&account.name));
        Ok(Self {
            service: service.clone(),
            role: caller.role,
            conversation: caller.conversation.name.clone(),
            books,
            screen,
            accounts,
            indicators,
        })
    }

    pub fn reader<'a>(
        &'a self,
        spec: &'static Spec,
        source: &'a str,
        active: ContextView,
        lang: Lang,
    ) -> Reader<'a> {
        Reader { snapshot: self, spec, source, active, lang, cards: Vec::new() }
    }

    /// The screen's context. Before any screen it is the person's, unless the books are only a business's.
    pub fn active_context(&self) -> ContextView {
        let first = self.accounts.iter().map(|account| account.context).min().unwrap_or_default();
        self.screen.current.plan.active_context.unwrap_or(first.into())
    }

    pub fn has_business(&self) -> bool {
        self.books.profile.business_name.is_some()
            || self.accounts.iter().any(|account| account.context == Context::Business)
    }

    /// "Mi vida", "Mi negocio · Café Nómada".
    pub fn context_label(&self, view: ContextView, lang: Lang) -> String {
        match (view, &self.books.profile.business_name) {
            (ContextView::Business, Some(name)) => format!("{} · {name}", view.label(lang)),
            _ => view.label(lang).to_owned(),
        }
    }

    pub fn currency(&self) -> Currency {
        self.books.profile.currency
    }
}

/// A snapshot, as one source reads it.
pub(crate) struct Reader<'a> {
    snapshot: &'a Snapshot,
    spec: &'static Spec,
    source: &'a str,
    active: ContextView,
    pub lang: Lang,
    /// The cards that the source feeds, so that it need not work out what none of them draws.
    pub cards: Vec<CardType>,
}

impl Deref for Reader<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.snapshot
    }
}

impl Reader<'_> {
    /// The context that was asked for, else the active one.
    pub fn view(&self, asked: Option<ContextView>) -> ContextView {
        asked.unwrap_or(self.active)
    }

    pub fn account(&self, id: &str) -> Result<&Account> {
        self.account_in("accountId", id)
    }

    /// The account that an argument names.
    pub fn account_in(&self, argument: &str, id: &str) -> Result<&Account> {
        let valid = self.accounts.iter().map(|account| format!("{} ({})", account.id, account.name));
        let found = self.accounts.iter().find(|account| account.id == AccountId::from(id));
        found.ok_or_else(|| Failure::unknown(argument, id, valid))
    }

    /// A report about no one's books in particular.
    pub fn report(&self, title: impl Into<String>) -> Report {
        Report::new(self.spec, self.source, self.lang, self.currency(), title.into())
    }

    pub fn report_on(&self, view: ContextView, title: impl Into<String>) -> Report {
        let mut report = self.report(title);
        report.scope.context = Some(view);
        report.scope.labels.push(self.context_label(view, self.lang));
        report.word("context", self.context_label(view, self.lang));
        report
    }

    /// An amount in the profile's currency.
    pub fn money(&self, label: impl Into<String>, amount: impl Into<Option<Money>>) -> Figure {
        Figure::money(label, amount, self.currency())
    }
}
