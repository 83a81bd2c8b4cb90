//! Questions about loans.

use lienzo_shared::{
    Money,
    domain::{books::AccountType, untrusted::fold},
    finance::{debts::Mode, loan_application::Move},
    screen::{
        cards::CardType::{
            AiInsight, AmortizationSchedule, DonutChart, KpiCard, LineChart, LoanApplication,
            PrepaymentSimulator,
        },
        plan::{Args, Plan, PlannedCard},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Doubt, Halt, Inputs, with};
use crate::{
    book_names::Loan,
    offline::language::{Name, Sentence, Vocabulary},
    tools::APPLICATION,
};

/// Tables on one screen, where the question names no loan.
const TABLES: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Owed {
    loans: Vec<Loan>,
    #[serde(default)]
    monthly_payments: Money,
}

impl Inputs<'_> {
    /// The arguments, with the context only if the question names one.
    fn of_context(&self, args: Value) -> Value {
        with(
            &self.reading.slots.context.iter().map(|view| ("context".into(), json!(view))).collect::<Args>(),
            args,
        )
    }

    async fn owed(&self) -> Result<Owed, Halt> {
        Ok(self.tools.call("list_loans", self.of_context(json!({}))).await?)
    }

    /// The loan that the question names, by a word of its name or by what it is for: "the student loan".
    fn named_loan(&self) -> Result<Option<&Loan>, Doubt> {
        let (loans, names, vocabulary) =
            (&self.books.loans, &self.reading.slots.names, Vocabulary::new(self.books));
        let is_generic = |name: &&Name| {
            name.account_types.contains(&AccountType::Loan) && name.said.split(' ').count() == 1
        };
        let names: Vec<_> = names.iter().filter(|name| name.placed && !is_generic(name)).collect();
        let likeness = |loan: &Loan| {
            let folded = fold(&loan.name);
            let is_telling =
                |word: &&str| loans.len() == 1 || !loans.iter().all(|other| fold(&other.name).contains(word));
            let said = folded.split(' ').filter(is_telling).filter(|word| {
                self.sentence.says(word)
                    || word.len() > 2
                        && names.iter().any(|it| fold(&it.said).split(' ').any(|it| it == *word))
            });
            let own: Vec<_> = folded
                .split(' ')
                .flat_map(|word| Sentence::read_as_spelt(word, &vocabulary, self.today).slots.names)
                .collect();
            let is_akin = |name: &&&Name| {
                own.iter().any(|it| {
                    !is_generic(&it)
                        && (it.guesses.first() == name.guesses.first()
                            || it.goal.is_some() && it.goal == name.goal)
                })
            };
            said.count() + names.iter().filter(is_akin).count()
        };
        let most = loans.iter().map(likeness).max().filter(|most| *most > 0);
        match (
            &loans.iter().filter(|loan| Some(likeness(loan)) == most).collect::<Vec<_>>()[..],
            names.first(),
        ) {
            ([only], _) => Ok(Some(only)),
            ([], Some(name))
                if !loans.is_empty() && self.sentence.has_any(&["credit", "debt"])
                    || name.known && !loans.is_empty() && name.guesses.iter().any(|it| !it.is_account()) =>
            {
                Err(Doubt::NoSuchLoan(
                    name.said.clone(),
                    loans.iter().map(|loan| loan.name.clone()).collect(),
                ))
            }
            _ => Ok(loans.iter().find(|loan| Some(&loan.id) == self.reading.slots.loan.as_ref())),
        }
    }

    /// The question's amount as so much a month, where it is said to repeat.
    fn each_month(&self) -> Option<Money> {
        Some(self.reading.slots.per?.monthly(*self.reading.slots.amounts.first()?))
    }

    /// What the accounts owe, after the loans if there are any. A card may be in both, so they are not added up.
    pub(super) async fn debts(&self) -> Result<Plan, Halt> {
        let names = &self.reading.slots.names;
        let is_a_loan = self.sentence.has("credit")
            || names.iter().any(|name| name.account_types.contains(&AccountType::Loan) || !name.is_account());
        if let Some(loan) = if is_a_loan { self.named_loan()? } else { None } {
            return Ok(self.single(DonutChart, "list_loans", json!({ "loanId": loan.id })));
        }
        if !is_a_loan && names.iter().any(|name| !name.accounts.is_empty())
            || self.owed().await?.loans.is_empty()
        {
            return Ok(self.balances()?);
        }
        let loans = PlannedCard::new("loans", DonutChart).tool("list_loans", self.of_context(json!({})));
        if !names.is_empty() {
            return Ok(self.plan("{loans.summary}", [loans]));
        }
        let accounts = self.balances()?.components;
        Ok(self.plan("{loans.summary}", [loans].into_iter().chain(accounts)))
    }

    pub(super) fn prepay(&self) -> Result<Plan, Doubt> {
        let (slots, monthly) = (&self.reading.slots, self.each_month());
        let mode = match monthly {
            Some(_) => Mode::ExtraMonthly,
            None if self.reading.has("lower_payment") => Mode::ReducePayment,
            None => Mode::ReduceTerm,
        };
        let amount = monthly.or(slots.amounts.first().copied());
        let args = self.of_context(
            json!({ "amount": amount, "mode": mode, "loanId": self.named_loan()?.map(|loan| &loan.id) }),
        );
        Ok(self.single(PrepaymentSimulator, "simulate_prepayment", args))
    }

    pub(super) async fn amortization(&self) -> Result<Plan, Halt> {
        let mut loans = self.owed().await?.loans;
        let named = self.named_loan()?;
        loans.retain(|loan| named.is_none_or(|named| named.id == loan.id));
        if loans.is_empty() {
            return Ok(self.single(DonutChart, "list_loans", self.of_context(json!({}))));
        }
        let (narrative, cards): (Vec<_>, Vec<_>) = (loans.iter().zip(1..=TABLES))
            .map(|(loan, number)| {
                let (id, args) = (format!("table{number}"), json!({ "loanId": loan.id }));
                let card =
                    PlannedCard::new(&id, AmortizationSchedule).tool("get_amortization_schedule", args);
                (format!("{{{id}.summary}}"), card)
            })
            .unzip();
        Ok(self.plan(&narrative.join(" "), cards))
    }

    pub(super) async fn borrow(&self) -> Result<Plan, Halt> {
        let args =
            json!({ "monto_sugerido": self.reading.slots.amounts.first(), "context": self.context.only() });
        Ok(self.application(self.tools.call(Move::Start.key(), args).await?))
    }

    pub(super) async fn loan_application(&self) -> Result<Plan, Halt> {
        Ok(self.application(self.tools.call(APPLICATION, json!({})).await?))
    }

    /// The screens of the application that a tool's result is about.
    fn application(&self, result: Value) -> Plan {
        self.single(
            LoanApplication,
            APPLICATION,
            with(&Args::new(), json!({ "applicationId": result["applicationId"] })),
        )
    }

    pub(super) async fn payoff(&self) -> Result<Plan, Halt> {
        let slots = &self.reading.slots;
        let mut budget = self.each_month().or(slots.amounts.first().copied());
        if let Some(amount) = budget.as_mut().filter(|_| self.reading.has_any(&["extra", "most"])) {
            *amount += self.owed().await?.monthly_payments;
        }
        let args = self.of_context(json!({ "monthlyBudget": budget }));
        let cards = [
            PlannedCard::new("answer", KpiCard).tool("plan_debt_payoff", args),
            PlannedCard::new("curves", LineChart).source("answer"),
            PlannedCard::new("order", AiInsight).source("answer"),
        ];
        Ok(self.plan("{answer.summary}", cards))
    }
}
