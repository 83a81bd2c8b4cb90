//! Which account each statement goes to.

use lienzo_shared::{
    Currency, Date, Lang,
    api::importing::{DateOrder, FileChoices, Format, TargetAccount},
    domain::{
        books::{AccountId, AccountType},
        records::Account,
        untrusted::fold,
    },
    labels, limits, messages,
};
use lienzo_statements::{Parsed, Statement};

use super::layouts::Layouts;
use crate::{Books, Profile, Result, ids::new_id, names::checked_name};

/// The profile's accounts, and those that this import will create.
pub(super) struct Targets {
    pub today: Date,
    pub new: Vec<Account>,
    existing: Vec<Account>,
    profile: Profile,
    lang: Lang,
}

/// Where a statement goes, and what the person should know about that.
pub(super) struct Target {
    pub account: Account,
    pub shown: TargetAccount,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
enum Origin {
    Chosen,
    File,
    Default,
}

labels!(Origin::label {
    Chosen: "como pediste", "as you asked";
    File: "según el archivo", "from the file";
    Default: "según tu perfil", "from your profile";
});

messages! {
    created(name, kind, kind_from, currency, currency_from):
        "Cuenta nueva «{name}»: {kind} ({kind_from}), en {currency} ({currency_from}).",
        "New account “{name}”: {kind} ({kind_from}), in {currency} ({currency_from}).";
    by_default: "por omisión", "by default";
    other_currency(name, own, other): "La cuenta «{name}» está en {own} y el archivo en {other}. Impórtalo a otra cuenta.",
        "The account “{name}” is in {own} and the file in {other}. Import it into another account.";
    file_says(file, taken): "El archivo dice {file}; se tomó como {taken}.", "The file says {file}; it was taken as {taken}.";
    stays(name, what): "La cuenta «{name}» ya existe y sigue siendo: {what}.", "The account “{name}” already exists and stays: {what}.";
    is_closed(name): "La cuenta «{name}» está cerrada: sus movimientos se guardan, pero no cuenta en tus saldos. Puedes reabrirla en Cuentas.",
        "The account “{name}” is closed: its transactions are stored, but it does not count in your balances. You can reopen it under Accounts.";
    too_many_accounts(most): "El archivo crearía más de {most} cuentas.", "The file would create more than {most} accounts.";
}

fn own_name(statement: &Statement) -> Option<&str> {
    statement.account.name.as_deref().or(statement.account.last_digits.as_deref())
}

pub(super) fn are_several(parsed: &[Parsed]) -> bool {
    let mut names = parsed.iter().filter_map(|each| own_name(&each.statement));
    names.next().is_some_and(|first| names.any(|name| name != first)) || main_of_several(parsed).is_some()
}

/// The account that a file is of, where it also prints others that go with it: savings, or an investment.
pub(super) fn main_of_several(parsed: &[Parsed]) -> Option<&Statement> {
    let is_named = |each: &&Parsed| each.statement.account.name.is_some();
    parsed.iter().find(is_named).and(parsed.iter().find(|each| !is_named(each))).map(|main| &main.statement)
}

impl Targets {
    pub async fn load(books: &Books, lang: Lang) -> Result<Self> {
        let (today, profile) = (books.today, books.profile.clone());
        Ok(Self { today, new: Vec::new(), existing: books.accounts().await?, profile, lang })
    }

    pub fn date_order(&self) -> DateOrder {
        if self.profile.region == "US" { DateOrder::MonthFirst } else { DateOrder::DayFirst }
    }

    pub fn all(&self) -> impl Iterator<Item = &Account> {
        self.existing.iter().chain(&self.new)
    }

    pub fn named(&self, name: &str) -> Option<&Account> {
        let name = fold(name);
        self.all().find(|account| fold(&account.name) == name)
    }

    /// The account of each statement of one file, or why the file cannot go where it was sent.
    pub fn resolve(
        &mut self,
        parsed: &[Parsed],
        choices: &FileChoices,
        layouts: &Layouts,
    ) -> Result<Vec<Target>, String> {
        let asked = choices.account.as_deref().unwrap_or_default().trim();
        let (are_several, has_main) = (are_several(parsed), main_of_several(parsed).is_some());
        let mut targets = Vec::new();
        for Parsed { statement, names_account, .. } in parsed {
            let is_export = statement.format == Format::Export;
            let own = own_name(statement).filter(|_| !has_main || statement.account.name.is_some());
            let name = match own {
                Some(name) if *names_account => name.to_owned(),
                Some(name) if are_several || asked.is_empty() => self.beside(asked, name, statement, layouts),
                _ => asked.to_owned(),
            };
            let choices = match name == asked && !is_export {
                true => choices.clone(),
                false if is_export => FileChoices::default(),
                // Most apps' exports do not say their currency.
                false => FileChoices {
                    context: choices.context,
                    currency: choices
                        .currency
                        .filter(|_| statement.account.currency.is_none() && self.named(&name).is_none()),
                    ..FileChoices::default()
                },
            };
            let mut alike = parsed
                .iter()
                .map(|each| &each.statement)
                .filter(|other| own_name(other) == own_name(statement));
            let main_currency = (self.named(&name).map(|account| account.currency))
                .or(choices.currency)
                .or(statement.account.currency);
            let has_others = *names_account && !is_export
                || alike.any(|other| other.account.currency != statement.account.currency);
            targets.push(match statement
                .account
                .currency
                .filter(|&own| has_others && Some(own) != main_currency)
            {
                Some(currency) => self.target(
                    &format!("{name} {currency}"),
                    statement,
                    &FileChoices { currency: Some(currency), ..choices },
                ),
                None => self.target(&name, statement, &choices),
            }?);
        }
        Ok(targets)
    }

    /// The name for one of a file's several accounts: the one that it went to before, or else after both.
    fn beside(&self, asked: &str, own: &str, statement: &Statement, layouts: &Layouts) -> String {
        let both: String = format!("{asked} {own}").trim().chars().take(limits::NAME_CHARS).collect();
        let numbered = || {
            let trace = layouts
                .traces
                .iter()
                .rfind(|trace| trace.digits.is_some() && trace.digits == statement.account.last_digits)?;
            self.all().find(|account| account.id == trace.account)
        };
        let by_own_name =
            || self.named(statement.account.name.as_deref()?).filter(|_| statement.format != Format::Pdf);
        self.named(&both).or_else(numbered).or_else(by_own_name).map_or(both, |account| account.name.clone())
    }

    fn target(&mut self, name: &str, statement: &Statement, choices: &FileChoices) -> Result<Target, String> {
        let (lang, facts) = (self.lang, &statement.account);
        let mut warnings = Vec::new();
        let (account, created) = match self.named(name) {
            Some(account) => (account.clone(), None),
            None => self.create(name, statement, choices).map(|(account, how)| (account, Some(how)))?,
        };
        if let Some(other) =
            choices.currency.or(facts.currency).filter(|&currency| currency != account.currency)
        {
            return Err(other_currency(lang, &account.name, account.currency, other));
        }
        if let Some(file) = facts.currency.filter(|&currency| currency != account.currency) {
            warnings.push(file_says(lang, file, account.currency));
        }
        warnings.extend(account.closed.then(|| is_closed(lang, &account.name)));
        let is_card = |account_type| account_type == AccountType::CreditCard;
        if let Some(file) = facts.account_type.filter(|&file| is_card(file) != is_card(account.account_type))
        {
            warnings.push(file_says(lang, file.label(lang), account.account_type.label(lang)));
        }
        if choices.account_type.is_some_and(|chosen| chosen != account.account_type) {
            warnings.push(stays(lang, &account.name, account.account_type.label(lang)));
        }
        if choices.context.is_some_and(|chosen| chosen != account.context) {
            let context = lienzo_shared::domain::books::ContextView::from(account.context);
            warnings.push(stays(lang, &account.name, context.label(lang)));
        }
        let Account { name, account_type, context, currency, .. } = account.clone();
        Ok(Target {
            account,
            shown: TargetAccount { name, account_type, context, currency, created },
            warnings,
        })
    }

    /// Plans a new account, and says where its type and currency come from.
    fn create(
        &mut self,
        name: &str,
        statement: &Statement,
        choices: &FileChoices,
    ) -> Result<(Account, String), String> {
        let (lang, facts) = (self.lang, &statement.account);
        if self.new.len() >= limits::STATEMENT_ACCOUNTS {
            return Err(too_many_accounts(lang, limits::STATEMENT_ACCOUNTS));
        }
        let (account_type, type_from) =
            first_of(choices.account_type, facts.account_type, AccountType::Checking);
        let (currency, currency_from): (Currency, _) =
            first_of(choices.currency, facts.currency, self.profile.currency);
        let account = Account {
            id: AccountId(new_id("acc")),
            name: checked_name(name).map_err(|error| error.for_person(lang))?,
            account_type,
            context: choices.context.or(facts.context).unwrap_or_default(),
            currency,
            closed: false,
            revision: 1,
        };
        let type_from =
            if matches!(type_from, Origin::Default) { by_default(lang) } else { type_from.label(lang) };
        let kind = account_type.label(lang).to_lowercase();
        let how = created(lang, &account.name, kind, type_from, currency, currency_from.label(lang));
        self.new.push(account.clone());
        Ok((account, how))
    }
}

fn first_of<T>(chosen: Option<T>, file: Option<T>, default: T) -> (T, Origin) {
    match (chosen, file) {
        (Some(value), _) => (value, Origin::Chosen),
        (None, Some(value)) => (value, Origin::File),
        (None, None) => (default, Origin::Default),
    }
}
