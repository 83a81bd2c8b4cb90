//! What a statement prints around its rows: the period, balances, totals and the card's terms.

use lienzo_shared::{
    Date, Money, Period,
    api::importing::DateOrder,
    domain::{books::AccountType, calendar, untrusted::fold},
};

use crate::{
    AccountFacts, CardTerms, Statement,
    cells::{self, amounts, dates::DateStyle, has_any},
};

pub const OPENING: &[&str] = &[
    "saldo final del periodo anterior",
    "adeudo del periodo anterior",
    "saldo anterior",
    "saldo inicial",
    "saldo de operacion inicial",
    "opening balance",
    "beginning balance",
    "initial balance",
    "initial available balance",
    "starting balance",
    "previous balance",
    "dinero disponible del periodo anterior",
    "anfangssaldo",
];
pub const CLOSING: &[&str] = &[
    "saldo final",
    "saldo de operacion final",
    "saldo al corte",
    "saldo nuevo",
    "closing balance",
    "ending balance",
    "final balance",
    "new balance",
    "endsaldo",
];
const CHARGES: &[&str] = &[
    "total importe cargos",
    "total de cargos",
    "total cargos",
    "cargos totales",
    "total de retiros",
    "total retiros",
    "total debits",
    "total withdrawals",
];
const CREDITS: &[&str] = &[
    "total importe abonos",
    "total de abonos",
    "total abonos",
    "abonos totales",
    "total de depositos",
    "total depositos",
    "total credits",
    "total deposits",
];
/// A title names the product; further down, a debit statement may well advertise a card.
const TITLE_LINES: usize = 12;

/// Amounts are as printed, so a card's debt is positive here.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub account: AccountFacts,
    pub period: Option<Period>,
    pub opening: Option<Money>,
    pub closing: Option<Money>,
    /// The day of the closing balance, where the format gives one.
    pub closing_date: Option<Date>,
    /// Each total of money out. A statement may print one a page, one a card, or the same one twice.
    pub charges: Vec<Money>,
    pub credits: Vec<Money>,
    /// Each total under a column of signed amounts.
    pub totals: Vec<Money>,
    pub cut_off: Option<Date>,
    pub due: Option<Date>,
    pub to_avoid_interest: Option<Money>,
    pub minimum: Option<Money>,
    pub limit: Option<Money>,
    /// All that is owed on a card, with the instalments still to be billed.
    pub total_debt: Option<Money>,
    /// How many lines have been noted.
    pub lines: usize,
}

impl Facts {
    /// Takes what one line of text has to say. The first mention of each fact stands.
    pub fn note(&mut self, line: &str, style: DateStyle) {
        let line = fold(&cells::head(line, 400).replace('_', " "));
        let words = cells::words(&line);
        self.lines += 1;
        let opening = amount_after(&line, OPENING);
        self.opening = self.opening.or(opening);
        if !line.contains("periodo anterior") {
            self.closing = self.closing.or_else(|| amount_after(&line, CLOSING));
        }
        self.charges.extend(amount_after(&line, CHARGES).map(Money::abs));
        self.credits.extend(amount_after(&line, CREDITS).map(Money::abs));
        self.to_avoid_interest =
            self.to_avoid_interest.or_else(|| amount_after(&line, &["para no generar intereses"]));
        if !line.contains("pago minimo +") {
            self.minimum = self.minimum.or_else(|| amount_after(&line, &["pago minimo", "minimum payment"]));
        }
        self.limit = self
            .limit
            .or_else(|| amount_after(&line, &["limite de credito", "linea de credito", "credit limit"]));
        self.total_debt = self.total_debt.or_else(|| amount_after(&line, &["saldo deudor total"]));
        self.cut_off = self.cut_off.or_else(|| date_after(&line, &["fecha de corte", "closing date"], style));
        self.due = self.due.or_else(|| {
            // The due date lies after the period, which matters where it has no year.
            let latest = calendar::add_days(self.period.map_or(style.latest, |period| period.to), 60);
            date_after(&line, &["limite de pago", "due date"], DateStyle { latest, ..style })
        });
        if self.period.is_none() && has_any(&words, &["periodo", "period", "del", "desde", "from"]) {
            self.period = period(&line, style);
        }
        self.note_account(&line, &words, style);
    }

    pub fn card_terms(&self, statement: &Statement) -> Option<CardTerms> {
        Some(CardTerms {
            cut_off: self.cut_off.or(self.period.or(statement.span()).map(|period| period.to))?,
            due: self.due,
            to_avoid_interest: self.to_avoid_interest,
            minimum: self.minimum,
            plans: Vec::new(),
        })
    }

    /// Only the period and the account.
    pub fn without_figures(self) -> Self {
        Self { account: self.account, period: self.period, ..Self::default() }
    }

    fn note_account(&mut self, line: &str, words: &str, style: DateStyle) {
        let account = &mut self.account;
        let names_card = has_any(words, &["tarjeta de credito", "credit card", "american express"]);
        if self.to_avoid_interest.is_some()
            || names_card && self.lines <= TITLE_LINES && !words.contains("pago")
        {
            account.account_type = Some(AccountType::CreditCard);
        }
        if account.currency.is_none() {
            account.currency = if words.contains("moneda nacional") {
                amounts::currency("MXN")
            } else {
                let mut named =
                    after(words, &["moneda", "divisa", "currency"]).flat_map(|rest| rest.split(' ').take(3));
                named.find_map(amounts::currency)
            };
        }
        if account.last_digits.is_none() {
            account.last_digits = after(line, &["cuenta", "tarjeta", "account", "iban"]).find_map(|rest| {
                // The label may go on with the bank's name: "Cuenta Nu:".
                let rest = rest
                    .split_once(':')
                    .filter(|(name, _)| {
                        name.trim().len() <= 8 && name.trim().chars().all(char::is_alphabetic)
                    })
                    .map_or(rest, |(_, rest)| rest);
                let rest = rest.trim_start_matches([':', ' ', '#']).trim_start_matches("es");
                let number = rest.split(|c: char| !c.is_ascii_digit() && !" *x•-".contains(c)).next()?;
                let number = number.split(" - ").next()?.trim();
                let is_date = |word: &str| word.contains('-') && style.read_either_way(word).is_some();
                let is_number = number.replace([' ', '-'], "").len() >= 8 && !number.split(' ').any(is_date);
                cells::last_digits(number).filter(|_| is_number)
            });
        }
    }
}

/// What follows each label that the line has.
fn after<'a>(line: &'a str, labels: &'a [&str]) -> impl Iterator<Item = &'a str> {
    labels.iter().filter_map(|label| line.split_once(label)).map(|(_, rest)| rest)
}

/// The first amount after a label, past footnote marks and counts. Any further word makes it another
/// figure: "total de retiros en efectivo".
pub fn amount_after(line: &str, labels: &[&str]) -> Option<Money> {
    after(line, labels).find_map(|rest| {
        let words: Vec<_> =
            rest.split([' ', ':']).filter(|word| !matches!(*word, "" | "$")).take(9).collect();
        let at = words.iter().position(|word| amounts::read_with_cents(word).is_some())?;
        let long_words = words[..at].iter().filter(|word| {
            word.len() > 3 && word.starts_with(char::is_alphabetic) && !word.starts_with("period")
        });
        let amount = amounts::read_with_cents(words[at]).filter(|_| long_words.count() == 0)?;
        Some(if words[..at].last() == Some(&"-") { -amount } else { amount })
    })
}

fn date_after(line: &str, labels: &[&str], style: DateStyle) -> Option<Date> {
    after(line, labels).find_map(|rest| {
        let words: Vec<_> = rest.split([' ', ':']).filter(|word| !word.is_empty()).take(9).collect();
        (0..words.len().min(4)).find_map(|from| style.read_leading(&words[from..])).map(|(date, _)| date)
    })
}

/// "del 15/12/2025 al 14/01/2026", "15 dic - 14 ene 2026", "del 1 al 31 de agosto de 2026".
fn period(line: &str, style: DateStyle) -> Option<Period> {
    let words: Vec<_> = line.split([' ', ':', '(', ')']).filter(|word| !word.is_empty()).collect();
    let links =
        (1..words.len()).filter(|&at| ["al", "a", "-", "–", "hasta", "to", "through"].contains(&words[at]));
    let orders = [style.order, DateOrder::DayFirst, DateOrder::MonthFirst];
    links.flat_map(|link| orders.map(|order| (link, order))).find_map(|(link, order)| {
        let style = DateStyle { order, ..style };
        let end = &words[link + 1 + usize::from(words.get(link + 1) == Some(&"el"))..];
        let to = (1..=end.len().min(5)).rev().find_map(|count| style.read(&end[..count].join(" ")))?;
        let from = (link.saturating_sub(5)..link)
            .find_map(|first| DateStyle { latest: to, ..style }.read(&words[first..link].join(" ")))
            .or_else(|| calendar::date(to.year(), to.month(), words[link - 1].parse().ok()?))?;
        (from <= to).then_some(Period::new(from, to))
    })
}
