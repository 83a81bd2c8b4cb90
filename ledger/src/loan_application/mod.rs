//! Applications for a simulated loan, and the order of their steps. No step is audited, since a model may read
//! the audit; only the debt that a finished application leaves in a demo is.

mod pins;

use lienzo_shared::{
    Currency, Money,
    domain::{
        books::{AccountId, AccountType, Context},
        calendar::{add_months, with_day},
        records::Debt,
        untrusted::mask_account_numbers,
    },
    finance::loan_application::{self, ApplicationId, Deal, Evaluation, Receipt, Repayment, Request, Stage},
    limits, messages,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Sql, from_row, sql},
    ids::new_id,
};

messages! {
    loan_name(operation): "Préstamo simulado {operation}", "Simulated loan {operation}";
}

#[derive(Debug, Clone, PartialEq)]
pub struct Application {
    pub id: ApplicationId,
    /// Whose cash flow it is judged on.
    pub context: Context,
    pub currency: Currency,
    pub stage: Stage,
    /// Unix seconds.
    pin_deadline: i64,
}

from_row!(Application { id, context, currency, stage, pin_deadline });

impl Application {
    fn debt_id(&self) -> String {
        format!("loan_{}", self.id)
    }
}

/// The condition for applications from any conversation of the same person. See `User::conversation`.
fn of_owner(conversation: &str) -> Sql {
    match conversation.split_once(':') {
        Some((user, _)) => sql!("AND conversation LIKE ?", format!("{user}:%")),
        None => sql!("AND conversation NOT LIKE '%:%'"),
    }
}

impl Books {
    pub async fn application(&self, id: &ApplicationId) -> Result<Application> {
        let found = self.applications(sql!("AND id = ?", id.as_str())).await?.pop();
        found.ok_or_else(|| Error::not_found("loan application", id))
    }

    /// The same, if it was started by the person who has this conversation.
    pub async fn own_application(&self, conversation: &str, id: &ApplicationId) -> Result<Application> {
        let found =
            self.applications(of_owner(conversation).then(sql!("AND id = ?", id.as_str()))).await?.pop();
        found.ok_or_else(|| Error::not_found("loan application", id))
    }

    /// The latest that the person who has this conversation started, in any of theirs.
    pub async fn latest_own_application(&self, conversation: &str) -> Result<Option<Application>> {
        Ok(self.applications(of_owner(conversation).then(sql!("ORDER BY number DESC LIMIT 1"))).await?.pop())
    }

    /// The latest of this conversation, if it has any, or else of its owner. With none named, the latest of the profile.
    pub async fn latest_application(&self, conversation: Option<&str>) -> Result<Option<Application>> {
        let latest =
            sql!("ORDER BY CASE WHEN conversation = ? THEN 0 ELSE 1 END, number DESC LIMIT 1", conversation);
        Ok(self.applications(conversation.map_or(sql!(""), of_owner).then(latest)).await?.pop())
    }

    async fn applications(&self, which: Sql) -> Result<Vec<Application>> {
        let query = sql!(
            "SELECT id, context, currency, stage, pin_deadline FROM loan_applications WHERE profile_id = ?",
            self.profile.id
        );
        self.db.all(query.then(which)).await
    }

    /// What the debts left by finished applications take each month, which no transaction shows.
    pub async fn simulated_payments(&self, context: Context) -> Result<Money> {
        let finished = self.applications(sql!("AND finished = 1")).await?;
        let ids: Vec<_> = finished.iter().map(Application::debt_id).collect();
        let mut loans = self.loans().await?;
        loans.retain(|loan| {
            loan.context == context && loan.terms.balance.is_positive() && ids.contains(&loan.id)
        });
        Ok(loans.iter().map(|loan| loan.terms.payment).sum())
    }

    /// The accounts that could receive the money, with any number in their names masked.
    pub async fn destinations(&self, application: &Application) -> Result<Vec<(AccountId, String)>> {
        let mut accounts = self.accounts().await?;
        accounts.retain(|account| {
            matches!(account.account_type, AccountType::Checking | AccountType::Savings)
                && account.currency == application.currency
                && !account.closed
        });
        accounts.sort_by_key(|account| account.context != application.context);
        Ok(accounts.into_iter().map(|account| (account.id, mask_account_numbers(&account.name))).collect())
    }
}

impl BooksWriter {
    pub async fn start_application(
        &self,
        conversation: &str,
        context: Context,
        suggested: Option<Money>,
    ) -> Result<Application> {
        let profile = &self.profile.id;
        let application = Application {
            id: ApplicationId(new_id("app")),
            context,
            currency: self.profile.currency,
            stage: Stage::Amount(suggested.filter(|amount| amount.is_positive())),
            pin_deadline: 0,
        };
        let latest = sql!("SELECT MAX(number) FROM loan_applications WHERE profile_id = ?", profile);
        let number = self.db.value(latest).await?.unwrap_or(0i64) + 1;
        let insert = sql!(
            "INSERT INTO loan_applications
                 (profile_id, id, number, conversation, context, currency, stage, pin_deadline, finished)
             VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)",
            profile,
            application.id.as_str(),
            number,
            conversation,
            context,
            application.currency,
            serde_json::to_string(&application.stage)?,
        );
        self.db.run(insert).await?;
        let open = || {
            sql!("FROM loan_applications WHERE profile_id = ? AND finished = 0", profile)
                .then(of_owner(conversation))
        };
        let kept = sql!("SELECT id")
            .then(open())
            .then(sql!("ORDER BY number DESC LIMIT ?", limits::OPEN_APPLICATIONS));
        self.db
            .run(sql!("DELETE").then(open()).then(sql!("AND id NOT IN (")).then(kept).then(sql!(")")))
            .await?;
        Ok(application)
    }

    /// The amount can be changed until the terms are accepted, and then a plan must be chosen again.
    pub async fn request_loan(&self, id: &ApplicationId, request: Request) -> Result<Application> {
        let application = self.application(id).await?;
        if !matches!(application.stage, Stage::Amount(_) | Stage::Plans(_) | Stage::Evaluation(..)) {
            return Err(self.out_of_order(&application));
        }
        let [least, most] = [limits::SMALLEST_LOAN_UNITS, limits::LARGEST_LOAN_UNITS].map(Money::from_units);
        if !(least..=most).contains(&request.amount) {
            let [least, most] = [least, most].map(|bound| (bound, application.currency));
            return Err(Violation::ApplicationAmount { least, most }.into());
        }
        if !(1..=limits::LAST_PAYMENT_DAY).contains(&request.payment_day) {
            return Err(Violation::PaymentDay { last: limits::LAST_PAYMENT_DAY }.into());
        }
        self.store_application(Application { stage: Stage::Plans(request), ..application }).await
    }

    /// Chooses the offer of this term, which `evaluate` judges.
    pub async fn choose_plan(
        &self,
        id: &ApplicationId,
        months: u32,
        evaluate: impl FnOnce(Deal) -> Evaluation,
    ) -> Result<Application> {
        let application = self.application(id).await?;
        let (Stage::Plans(request) | Stage::Evaluation(Deal { request, .. }, _)) = application.stage else {
            return Err(self.out_of_order(&application));
        };
        let Some(offer) =
            loan_application::offers(request.amount).into_iter().find(|offer| offer.months == months)
        else {
            return Err(Violation::ApplicationTerm { terms: &loan_application::TERMS_MONTHS }.into());
        };
        let deal = Deal { request, offer };
        self.store_application(Application { stage: Stage::Evaluation(deal, evaluate(deal)), ..application })
            .await
    }

    /// Starts the countdown for the PIN. Accepting again changes nothing.
    pub async fn accept_terms(&self, id: &ApplicationId) -> Result<Application> {
        let application = self.application(id).await?;
        match application.stage {
            Stage::Evaluation(deal, Evaluation { decline: None, .. }) => {
                self.start_countdown(Application { stage: Stage::Pin(deal), ..application }).await
            }
            Stage::Pin(_) => Ok(application),
            _ => Err(self.out_of_order(&application)),
        }
    }

    /// Gives the operation its number. Only a demo gains the debt. `None` if it was finished before.
    pub async fn finish_application(
        &self,
        id: &ApplicationId,
        account: &AccountId,
        repayment: Repayment,
    ) -> Result<Option<Application>> {
        let application = self.application(id).await?;
        let deal = match application.stage {
            Stage::Account(deal) => deal,
            Stage::Receipt(..) => return Ok(None),
            _ => return Err(self.out_of_order(&application)),
        };
        let destination = self.destinations(&application).await?.into_iter().find(|(id, _)| id == account);
        let (_, account) = destination.ok_or(Violation::DestinationAccount)?;
        let earlier = sql!(
            "SELECT COUNT(*) FROM loan_applications WHERE profile_id = ? AND finished = 1",
            self.profile.id
        );
        let operation = format!("SIM-{:06}", self.db.value(earlier).await?.unwrap_or(0i64) + 1);
        if self.profile.id.is_demo() {
            let mut debt = Debt {
                name: loan_name(self.lang, &operation),
                balance: deal.request.amount,
                annual_rate_pct: loan_application::ANNUAL_RATE_PCT.into(),
                payment: deal.offer.payment,
                ..Debt::default()
            };
            // An instalment that was rounded down leaves some cents, which would take a month of their own.
            debt.payment = debt.payment.max(debt.least_payment(&Default::default(), deal.offer.months));
            self.add_loan_as(application.debt_id(), application.context, debt).await?;
        }
        let first_payment = with_day(add_months(self.today, 1), deal.request.payment_day.cast_signed());
        let receipt = Receipt { operation, date: self.today, first_payment, account, repayment };
        self.store_application(Application { stage: Stage::Receipt(deal, receipt), ..application })
            .await
            .map(Some)
    }

    async fn store_application(&self, application: Application) -> Result<Application> {
        let update = sql!(
            "UPDATE loan_applications SET stage = ?, pin_deadline = ?, finished = ? WHERE profile_id = ? AND id = ?",
            serde_json::to_string(&application.stage)?,
            application.pin_deadline,
            matches!(application.stage, Stage::Receipt(..)),
            self.profile.id,
            application.id.as_str(),
        );
        self.db.run(update).await?;
        Ok(application)
    }

    /// Says what comes next instead.
    fn out_of_order(&self, application: &Application) -> Error {
        Error::Violation(match application.stage {
            Stage::Amount(_) => Violation::AmountComesFirst,
            Stage::Plans(_) => Violation::PlanComesFirst,
            Stage::Evaluation(_, Evaluation { decline: Some(_), .. }) => Violation::ApplicationDeclined,
            Stage::Evaluation(..) => Violation::TermsComeFirst,
            Stage::Pin(_) => Violation::PinComesNext,
            Stage::Account(_) => Violation::AccountComesNext,
            Stage::Receipt(..) => Violation::ApplicationFinished,
        })
    }
}
