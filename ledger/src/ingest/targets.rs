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
    text::capitalize,
};
use lienzo_statements::Statement;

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
    too_many_accounts(most): "El archivo crearía más de {most} cuentas.", "The file would create more than {most} accounts.";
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

    /// The account that the file names, else the one that the last file like it went to, else a new one.
    pub fn suggest(&self, statements: &[Statement], layouts: &Layouts, file_name: &str) -> String {
        let own = self.own_name(statements, file_name);
        let earlier = statements.first().and_then(|statement| layouts.account_for(statement));
        let known = self.named(&own).or_else(|| self.all().find(|account| Some(&account.id) == earlier));
        known.map_or(own, |account| account.name.clone())
    }

    fn own_name(&self, statements: &[Statement], file_name: &str) -> String {
        let facts = statements.first().map(|statement| statement.account.clone()).unwrap_or_default();
        let kind = facts.account_type.unwrap_or(AccountType::Checking).label(self.lang);
        // What is left of "bbva_2026-08.csv" names the account in every month's file.
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let stem: Vec<_> =
            stem.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).take(3).collect();
        match (facts.name, facts.last_digits) {
            (Some(name), _) => name,
            (None, Some(digits)) if statements.len() == 1 => format!("{kind} {digits}"),
            _ if facts.account_type.is_some() || stem.is_empty() => kind.to_owned(),
            _ => capitalize(&stem.join(" ")),
        }
    }

    /// The account of each statement of one file, or why the file cannot go where it was sent.
    pub fn resolve(
        &mut self,
        statements: &[Statement],
        choices: &FileChoices,
    ) -> Result<Vec<Target>, String> {
        let asked = choices.account.as_deref().unwrap_or_default().trim();
        let main_currency = (self.named(asked).map(|account| account.currency))
            .or(choices.currency)
            .or(statements.first().and_then(|statement| statement.account.currency));
        let differ = |part: &dyn Fn(&Statement) -> Option<String>| {
            statements
                .windows(2)
                .any(|pair| part(&pair[0]).zip(part(&pair[1])).is_some_and(|(one, other)| one != other))
        };
        let own_name =
            |statement: &Statement| statement.account.name.clone().or(statement.account.last_digits.clone());
        let several_accounts = differ(&own_name);
        let several_currencies =
            statements.windows(2).any(|pair| pair[0].account.currency != pair[1].account.currency);
        let unchosen = FileChoices { context: choices.context, ..FileChoices::default() };
        let mut targets = Vec::new();
        for statement in statements {
            let foreign =
                statement.account.currency.filter(|&own| several_currencies && Some(own) != main_currency);
            targets.push(match (own_name(statement), foreign) {
                (Some(name), _) if statement.format == Format::Export => {
                    self.target(&name, statement, &FileChoices::default())
                }
                (Some(name), _) if several_accounts => {
                    self.target(&format!("{asked} {name}"), statement, &unchosen)
                }
                (_, Some(currency)) => {
                    let choices = FileChoices { currency: Some(currency), ..choices.clone() };
                    self.target(&format!("{asked} {currency}"), statement, &choices)
                }
                _ => self.target(asked, statement, choices),
            }?);
        }
        Ok(targets)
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
