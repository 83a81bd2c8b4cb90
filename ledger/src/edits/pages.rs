//! Reading what each of the pages shows.

use futures::future::BoxFuture;
use lienzo_shared::{
    Lang, Period,
    api::{
        bookkeeping::{
            BudgetUse, Found, Listed, MerchantGroup, NamedCategory, Section, Sheet, Standing, Unsorted,
        },
        pages::{Filters, More, PageData, PageTopic, Waiting},
    },
    domain::{books::AccountType, records::Account, untrusted::fold},
    limits::LIST_ROWS,
};

use crate::{
    Books, Result,
    query::{Dimension, search, selection::Selection},
};

impl Books {
    pub fn sheet<'a>(&'a self, section: &'a Section, lang: Lang) -> BoxFuture<'a, Result<Sheet>> {
        Box::pin(async move { Ok(self.page(&section.clone().into(), lang).await?.sheet) })
    }

    pub fn page<'a>(&'a self, topic: &'a PageTopic, lang: Lang) -> BoxFuture<'a, Result<PageData>> {
        Box::pin(async move {
            let accounts = self.accounts().await?;
            let (mut listed, mut more) = (Listed::default(), More::default());
            match topic {
                PageTopic::Section(section) => self.list(section, &mut listed, &mut more, lang).await?,
                PageTopic::Transactions(filters) => {
                    listed.found = self.found(filters, lang).await?;
                    more.tags = self.tags().await?.into_iter().collect();
                }
                PageTopic::Queue => {
                    (more.queue, listed.unsorted_count) = (self.queue().await?, self.waiting_count().await?);
                }
                PageTopic::Payees(text) => more.payees = self.payees(text).await?,
                PageTopic::SortAgain => more.sort_again = self.resorting().await?,
                PageTopic::Trial(rule) => more.trial = self.try_rule((**rule).clone(), lang).await?,
                // These are worked out, and not stored.
                PageTopic::Bills | PageTopic::Invoices { .. } => {}
                PageTopic::Alerts => {
                    (more.alerts.watches, more.alerts.choices) =
                        (self.watches().await?, self.alert_choices().await?);
                    more.alerts.deliveries = self.latest_deliveries().await?;
                }
            }
            (more.undoable, more.can_sort_again) =
                (self.latest_bulk_edit().await?, self.can_sort_again().await?);
            let categories = self.named_categories(lang).await?;
            let sheet =
                Sheet { today: self.today, profile: self.profile.terms(), accounts, categories, listed };
            Ok(PageData { sheet, more })
        })
    }

    async fn list(&self, section: &Section, listed: &mut Listed, more: &mut More, lang: Lang) -> Result<()> {
        match section {
            Section::Accounts => {
                for account in self.accounts().await? {
                    listed.standings.push(self.standing(&account).await?);
                    if account.account_type == AccountType::CreditCard {
                        more.cards.push((account.id.clone(), self.card_cycle(&account.id).await?));
                    }
                }
                more.assets = self.assets().await?;
            }
            Section::Transactions(search) => listed.found = self.found(&search.clone().into(), lang).await?,
            Section::Review => {
                listed.unsorted = self.queue_by_count().await?.into_iter().map(unsorted).collect();
                listed.unsorted_count = self.waiting_count().await?;
            }
            Section::Categories => {
                let used = self.groups(&search::selection(&Filters::default()), Dimension::Category).await?;
                listed.usage =
                    used.iter().map(|group| (group.key.as_str().into(), group.total.count)).collect();
                listed.rules = self.rules().await?;
                (more.rules, more.payees) = (self.rules_with_counts().await?, self.payees("").await?);
            }
            Section::Goals => listed.goals = self.goals().await?,
            Section::Debts => {
                (listed.loans, more.loan_accounts) = (self.loans().await?, self.loan_accounts().await?)
            }
            Section::Budgets => listed.budgets = self.budgets_in_use().await?,
            Section::Profile => {
                listed.rates = self.rates().await?.all;
                listed.has_pin = self.has_pin().await?;
            }
        }
        Ok(())
    }

    async fn named_categories(&self, lang: Lang) -> Result<Vec<NamedCategory>> {
        let mut named: Vec<_> = (self.categories().await?.0.into_iter())
            .map(|category| NamedCategory {
                name: category.label(lang).to_owned(),
                kind: category.kind,
                is_own: category.own_name.is_some(),
                id: category.id,
            })
            .collect();
        named.sort_by_cached_key(|category| fold(&category.name));
        Ok(named)
    }

    async fn standing(&self, account: &Account) -> Result<Standing> {
        let balance = self.balance_of(account).await?;
        Ok(Standing {
            balance: balance.as_ref().map(|balance| balance.amount()),
            stated_on: balance.map(|balance| balance.stated.date),
            is_empty: self.is_empty(&account.id).await?,
        })
    }

    async fn found(&self, filters: &Filters, lang: Lang) -> Result<Found> {
        let selection = search::selection(filters);
        let count = self.total(&selection).await?.count;
        if count == 0 {
            return Ok(Found::default());
        }
        let page = filters.search.page.min((count - 1) / LIST_ROWS);
        let ids = self.newest_ids(&selection, page * LIST_ROWS, LIST_ROWS).await?;
        let rows = self.whole_rows(&selection, &ids, lang).await?;
        Ok(Found { transactions: self.whole_transactions(&ids).await?, rows, count, page })
    }

    async fn budgets_in_use(&self) -> Result<Vec<BudgetUse>> {
        let so_far = Period::new(self.today.first_of_month(), self.today);
        let mut uses = Vec::new();
        for budget in self.budgets().await? {
            let spending = Selection::of(budget.context.into(), so_far).spending();
            uses.push(BudgetUse {
                spent: -self.total(&spending.in_category(budget.category.clone())).await?.amount,
                context: budget.context,
                category: budget.category,
                monthly: budget.monthly,
                revision: budget.revision,
            });
        }
        Ok(uses)
    }
}

fn unsorted(Waiting { group, payee, example, latest, count, total, .. }: Waiting) -> Unsorted {
    let group = MerchantGroup { merchant_key: group.payee_key, is_in: group.is_in, currency: group.currency };
    Unsorted { group, merchant: payee, example, latest, count, total }
}
