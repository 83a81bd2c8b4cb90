//! Reading what each of the pages shows.

use futures::future::BoxFuture;
use lienzo_shared::{
    Lang, Money, Period,
    api::bookkeeping::{BudgetUse, Found, Listed, NamedCategory, Search, Section, Sheet, Standing},
    domain::{records::Account, untrusted::fold},
    limits::LIST_ROWS,
};

use crate::{
    Books, Result,
    query::{
        Dimension,
        selection::{Selection, Valuation},
        sums::{Order, Page},
    },
};

impl Books {
    pub fn sheet<'a>(&'a self, section: &'a Section, lang: Lang) -> BoxFuture<'a, Result<Sheet>> {
        Box::pin(async move {
            let accounts = self.accounts().await?;
            let mut listed = Listed::default();
            match section {
                Section::Accounts => {
                    for account in &accounts {
                        listed.standings.push(self.standing(account).await?);
                    }
                }
                Section::Transactions(search) => listed.found = self.found(search, lang).await?,
                Section::Review => {
                    listed.unsorted = self.unsorted().await?;
                    listed.unsorted_count = self.unsorted_count().await?;
                }
                Section::Categories => {
                    let used = self.groups(&selection(&Search::default()), Dimension::Category).await?;
                    listed.usage =
                        used.iter().map(|group| (group.key.as_str().into(), group.total.count)).collect();
                    listed.rules = self.rules().await?;
                }
                Section::Goals => listed.goals = self.goals().await?,
                Section::Debts => listed.loans = self.loans().await?,
                Section::Budgets => listed.budgets = self.budgets_in_use().await?,
                Section::Profile => {
                    listed.rates = self.rates().await?.all;
                    listed.has_pin = self.has_pin().await?;
                }
            }
            let categories = self.named_categories(lang).await?;
            Ok(Sheet { today: self.today, profile: self.profile.terms(), accounts, categories, listed })
        })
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

    async fn found(&self, search: &Search, lang: Lang) -> Result<Found> {
        let selection = selection(search);
        let count = self.total(&selection).await?.count;
        if count == 0 {
            return Ok(Found::default());
        }
        let page = search.page.min((count - 1) / LIST_ROWS);
        let offset = page * LIST_ROWS;
        let rows =
            self.rows(&selection, Page { order: Order::Newest, offset, limit: LIST_ROWS }, lang).await?;
        let ids: Vec<_> = rows.iter().map(|row| row.id.clone()).collect();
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

fn selection(search: &Search) -> Selection {
    let all = Period::ALL_TIME;
    let text = Some(search.text.trim()).filter(|text| !text.is_empty());
    let amount = text.filter(|text| text.contains(['.', ',', '$'])).and_then(Money::typed).map(Money::abs);
    Selection {
        context: search.context,
        accounts: search.account.iter().cloned().collect(),
        categories: search.category.iter().cloned().collect(),
        text: text.filter(|_| amount.is_none()).map(str::to_owned),
        min_amount: amount,
        max_amount: amount,
        valuation: Valuation::Own,
        ..Selection::everything(Period::new(search.from.unwrap_or(all.from), search.to.unwrap_or(all.to)))
    }
}
