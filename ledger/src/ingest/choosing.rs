//! Choosing the account of a file that was sent to none. In doubt, the person is asked.

use lienzo_shared::{
    Lang,
    api::{importing::Format, receipt::WhichAccount},
    domain::{books::AccountType, calendar::day_label, records::Account},
    messages,
    text::capitalize,
};
use lienzo_statements::{Parsed, Statement};

use super::{
    evidence::{Evidence, Overlap, telling_words},
    plan::Plan,
    targets,
};
use crate::{Books, Result};

pub(super) enum Choice {
    /// The file names its accounts.
    Named,
    Account {
        name: String,
        reason: Option<String>,
    },
    Doubt(WhichAccount),
}

messages! {
    by_own_name: "El archivo nombra esta cuenta.", "The file names this account.";
    by_number(digits): "El archivo trae el número de esta cuenta, que termina en {digits}.",
        "The file prints this account's number, which ends in {digits}.";
    by_rows(count): "Movimientos del archivo que ya están en esta cuenta: {count}.",
        "Transactions of the file that are already in this account: {count}.";
    by_chain(day): "El saldo del archivo coincide con el de esta cuenta el {day}.",
        "The file's balance agrees with this account's on {day}.";
    by_file_name: "El nombre del archivo corresponde a esta cuenta.", "The file's name goes with this account.";
    by_layout: "Es la única cuenta de su tipo cuyos archivos tienen estas columnas.",
        "It is the only account of its type whose files have these columns.";
    like_none: "El archivo no coincide con ninguna de tus cuentas.", "The file matches none of your accounts.";
    which(names): "¿De qué cuenta es? Nada en el archivo lo decide: puede ser de {names}, o de una nueva.",
        "Which account is it of? Nothing in the file decides: it may be {names}, or a new one.";
}

impl Evidence {
    /// Each thing that by itself shows the file to be of the account.
    fn proofs(&self, statement: &Statement, lang: Lang) -> Vec<String> {
        let number = statement.account.last_digits.as_ref().filter(|_| self.same_number == Some(true));
        let rows = if let Overlap::Same { rows } = self.overlap { Some(by_rows(lang, rows)) } else { None };
        let chain = self
            .chain
            .flatten()
            .filter(|_| self.overlap != Overlap::Different)
            .map(|day| by_chain(lang, day_label(day, lang)));
        [number.map(|digits| by_number(lang, digits)), rows, chain].into_iter().flatten().collect()
    }

    fn rules_out(&self) -> bool {
        self.same_number == Some(false)
            || self.same_type == Some(false)
            || self.overlap == Overlap::Different && !self.same_name
    }
}

/// Not where anything speaks against it, nor for a PDF, whose layout is the same for every bank.
fn is_layout_enough(statement: &Statement, evidence: &Evidence) -> bool {
    evidence.chain.is_none() && evidence.overlap == Overlap::NoDays && statement.format != Format::Pdf
}

impl Plan {
    pub async fn choose(&self, books: &Books, parsed: &[Parsed], file_name: &str) -> Result<Choice> {
        let lang = self.lang;
        let main =
            parsed.iter().map(|each| &each.statement).rev().max_by_key(|statement| statement.rows.len());
        let Some(statement) = targets::main_of_several(parsed).or(main) else { return Ok(Choice::Named) };
        if parsed.iter().all(|each| each.names_account) {
            return Ok(Choice::Named);
        } else if targets::are_several(parsed) && targets::main_of_several(parsed).is_none() {
            let has_names = parsed.iter().all(|each| each.statement.account.name.is_some());
            return Ok(if has_names {
                Choice::Named
            } else {
                Choice::Account { name: self.kind_of(statement).into(), reason: None }
            });
        }
        let chosen = |account: &Account, reason: String| {
            // Beside "Wise" there may be "Wise USD", and a file with both currencies goes to the first.
            let base =
                account.name.strip_suffix(&format!(" {}", account.currency)).filter(|_| parsed.len() > 1);
            let name = base.and_then(|base| self.targets.named(base)).unwrap_or(account).name.clone();
            Ok(Choice::Account { name, reason: Some(reason) })
        };
        if let Some(account) = statement.account.name.as_deref().and_then(|name| self.targets.named(name)) {
            return chosen(account, by_own_name(lang).into());
        }
        let mut weighed = Vec::new();
        for account in self
            .targets
            .all()
            .filter(|account| statement.account.currency.is_none_or(|own| own == account.currency))
        {
            weighed.push((
                account,
                books.evidence(statement, file_name, account, &self.layouts, &self.parts).await?,
            ));
        }
        let most =
            weighed.iter().map(|(_, evidence)| evidence.proofs(statement, lang).len()).max().unwrap_or(0);
        let is_kept_by_hand = |account: &Account, evidence: &Evidence| {
            account.account_type == AccountType::Cash && !evidence.same_layout
        };
        weighed.retain(|(account, evidence)| match most {
            0 => !evidence.rules_out() && !account.closed && !is_kept_by_hand(account, evidence),
            _ => evidence.proofs(statement, lang).len() == most,
        });
        weighed.sort_by_key(|(_, evidence)| (!evidence.same_name, !evidence.same_layout));
        let count = |has: fn(&Evidence) -> bool| weighed.iter().filter(|(_, evidence)| has(evidence)).count();
        let alike: Vec<_> = weighed
            .iter()
            .filter(|(account, evidence)| {
                evidence.same_layout && self.fits_signs(statement, account, evidence)
            })
            .collect();
        let new_name = self.new_name(statement, file_name);
        match &weighed[..] {
            [] => Ok(Choice::Account {
                name: new_name,
                reason: self.targets.all().next().map(|_| like_none(lang).into()),
            }),
            [(account, evidence)] if most > 0 => chosen(account, evidence.proofs(statement, lang).join(" ")),
            [(account, evidence), ..]
                if count(|it| it.same_name) == 1 && evidence.overlap != Overlap::Different =>
            {
                chosen(account, by_file_name(lang).into())
            }
            _ if alike.len() == 1 && is_layout_enough(statement, &alike[0].1) => {
                chosen(alike[0].0, by_layout(lang).into())
            }
            _ => {
                let candidates: Vec<_> = weighed.iter().map(|(account, _)| account.name.clone()).collect();
                let quoted: Vec<_> = candidates.iter().map(|name| format!("«{name}»")).collect();
                Ok(Choice::Doubt(WhichAccount {
                    message: which(lang, quoted.join(", ")),
                    candidates,
                    new_name,
                }))
            }
        }
    }

    /// Cards and debit accounts often share a layout, but only a card's purchases are written with no minus.
    fn fits_signs(&self, statement: &Statement, account: &Account, evidence: &Evidence) -> bool {
        let table = statement.table.as_ref();
        let mostly_in =
            statement.rows.iter().filter(|row| row.amount.is_positive()).count() * 2 > statement.rows.len();
        let is_unsigned = mostly_in != table.is_some_and(|table| table.inverted);
        let corrections = self.layouts.corrections(Some(&account.id));
        let is_corrected = table
            .and_then(|table| corrections.get(&table.fingerprint))
            .is_some_and(|it| it.inverted.is_some());
        evidence.same_type.is_some()
            || is_unsigned == (account.account_type == AccountType::CreditCard)
            || is_corrected
    }

    fn kind_of(&self, statement: &Statement) -> &'static str {
        statement.account.account_type.unwrap_or(AccountType::Checking).label(self.lang)
    }

    /// One that no account has.
    fn new_name(&self, statement: &Statement, file_name: &str) -> String {
        let (facts, stem) = (&statement.account, telling_words(file_name).join(" "));
        let name = match (&facts.name, &facts.last_digits) {
            (Some(name), _) => name.clone(),
            (None, Some(digits)) => format!("{} {digits}", self.kind_of(statement)),
            _ if stem.is_empty() => self.kind_of(statement).to_owned(),
            _ => capitalize(&stem),
        };
        let numbered = (2..).map(|number| format!("{name} {number}"));
        [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.targets.named(name).is_none())
            .unwrap_or_default()
    }
}
