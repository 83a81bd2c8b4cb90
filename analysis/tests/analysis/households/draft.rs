//! A household in the making: its traits, its calendar, and its entries as its banks word them.

use super::{CardStatement, Earner, Row};
use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, Weekday, date};

// Life runs on either side of the visible months, so that their edges look like any other day.
pub const START: Date = date(2025, 5, 1);
pub const END: Date = date(2026, 12, 31);
pub const CHECKING: usize = 0;
pub const CARD: usize = 1;

const MONTHS: &str =
    "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre";
const BANKS: &str = "BBVA MEXICO|BANORTE|SANTANDER|BANAMEX|HSBC|SCOTIABANK|AZTECA|STP|BANREGIO|NU MEXICO";
const GIVEN: &str =
    "MARIA ELENA|JOSE LUIS|ROCIO|ARTURO|XIMENA|RAMIRO|LETICIA|EFRAIN|ITZEL|GERARDO|NORMA|ULISES";
const FAMILY: &str =
    "OLVERA|ZAMUDIO|BARRAGAN|TREJO|QUINTERO|MONTIEL|ARRIAGA|LUGO|CORDERO|PALOMO|NAVA|ROBLEDO";

#[derive(Clone, Debug, PartialEq)]
pub enum Party {
    /// A name, then an RFC after `;` where the bank would print one.
    Shop(String),
    DirectDebit(String),
    /// The other bank, the counterparty, and concepts split by `|` where `#` stands for the month.
    Spei(&'static str, String, &'static str),
    Payroll(String),
    /// Words that every bank prints much the same way.
    Plain(String),
    Cash,
    CardPayment,
    Savings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Pay,
    FixedBill,
    Bill,
    Purchase,
    LargePurchase,
    /// Small amounts that repeat to the centavo.
    Habit,
    /// Savings brought back to cover a trouble.
    Rescue,
    Other,
    /// Part of a trouble, so no other trouble may build on it.
    Planted,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub date: Date,
    pub cents: i64,
    pub account: usize,
    pub party: Party,
    pub role: Role,
    pub reference: u32,
}

pub struct Draft {
    pub seed: u64,
    pub rng: Rng,
    pub earner: Earner,
    /// Centavos in an average month.
    pub income: i64,
    /// 0 at the lowest income and 1 at the highest.
    pub wealth: f64,
    pub cushion: i64,
    /// Checking's balance before `START`.
    pub opening: i64,
    pub cut_off_day: Option<i64>,
    pub entries: Vec<Entry>,
    pub statements: Vec<CardStatement>,
    styles: [u8; 2],
}

impl Draft {
    pub fn new(seed: u64, earner: Earner) -> Self {
        let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ earner as u64);
        let wealth = rng.f64();
        let income = (1_200_000.0 * 7.5_f64.powf(wealth)) as i64;
        let thin = earner == Earner::Salaried && rng.bool() || rng.u8(..5) == 0;
        let percent = if thin { rng.i64(1..=12) } else { rng.i64(25..=250) };
        Self {
            seed,
            earner,
            income,
            wealth,
            cushion: income * percent / 100,
            opening: 0,
            cut_off_day: (rng.f64() < 0.5 + 0.45 * wealth).then(|| rng.i64(1..=28)),
            entries: Vec::new(),
            statements: Vec::new(),
            styles: [rng.u8(..4), rng.u8(..4)],
            rng,
        }
    }

    pub fn chance(&mut self, p: f64) -> bool {
        self.rng.f64() < p
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    /// A log-normal factor whose median is 1.
    pub fn spread(&mut self, sigma: f64) -> f64 {
        (sigma * ((0..12).map(|_| self.rng.f64()).sum::<f64>() - 6.0)).exp()
    }

    /// A share of a month's income, rounded to `step` centavos.
    pub fn share(&mut self, low: f64, high: f64, step: i64) -> i64 {
        scale(self.income, self.between(low, high), step)
    }

    pub fn pick(&mut self, choices: &'static str) -> &'static str {
        nth(choices, self.rng.usize(..1 << 20))
    }

    pub fn day_between(&mut self, first: Date, last: Date) -> Date {
        after(first, self.rng.i64(0..=i64::from((last - first).get_days())))
    }

    pub fn card_or_checking(&mut self, card_chance: f64) -> usize {
        usize::from(self.chance(card_chance) && self.cut_off_day.is_some())
    }

    pub fn company(&mut self, name: String, concepts: &'static str) -> Party {
        Party::Spei(self.pick(BANKS), name, concepts)
    }

    pub fn person(&mut self, concepts: &'static str) -> Party {
        let name = [GIVEN, FAMILY, FAMILY].map(|names| self.pick(names)).join(" ");
        self.company(name, concepts)
    }

    /// One of `shops`, with a branch number in place of `#`.
    pub fn shop(&mut self, shops: &'static str) -> Party {
        Party::Shop(self.pick(shops).replace('#', &self.rng.u32(100..5000).to_string()))
    }

    pub fn add(&mut self, date: Date, cents: i64, account: usize, party: &Party, role: Role) {
        let (party, reference) = (party.clone(), self.rng.u32(..));
        self.entries.push(Entry { date, cents, account, party, role, reference });
    }

    /// Returns the fee, which has its tax on a line of its own.
    pub fn add_fee(&mut self, day: Date, cents: i64, account: usize, name: &str) -> Entry {
        let tax = Party::Plain(format!("IVA {name}"));
        self.add(day, -scale(cents, 0.16, 1), account, &tax, Role::Other);
        self.add(day, -cents, account, &Party::Plain(name.into()), Role::Other);
        self.entries[self.entries.len() - 1].clone()
    }

    pub fn row(&self, e: &Entry) -> Row {
        let description = wording(e, self.styles[e.account], self.seed.wrapping_mul(7919) % 9000 + 1000);
        Row { date: e.date, cents: e.cents, description }
    }
}

/// The four styles are loosely those of BBVA, Banorte, Santander and Banamex.
fn wording(e: &Entry, style: u8, card: u64) -> String {
    let (number, auth) = (1_000_000 + e.reference % 9_000_000, 100_000 + e.reference / 7 % 900_000);
    let (way, side) = if e.cents < 0 { ("ENVIADO", "CARGO") } else { ("RECIBIDO", "ABONO") };
    match (&e.party, style) {
        (Party::Shop(shop), _) => {
            let (name, rfc) = shop.split_once(';').unwrap_or((shop, ""));
            let refund = if e.cents > 0 { "DEVOLUCION " } else { "" };
            match (style, rfc) {
                (0, "") => format!("{refund}{name} AUT: {auth}"),
                (0, _) => format!("{refund}{name} RFC: {rfc} AUT: {auth}"),
                (1, _) => format!("{refund}{name} {rfc}").trim_end().into(),
                (2, _) if e.account == CHECKING && e.cents < 0 => format!("COMPRA {name} TARJ {card}"),
                _ => format!("{refund}{name}"),
            }
        }
        (Party::Spei(bank, name, concepts), _) => {
            // Rent paid on the 29th is named for the month about to start.
            let month = nth(MONTHS, after(e.date, 7).month() as usize - 1);
            let text = nth(concepts, e.reference as usize / 11).replace('#', month);
            let text = text.replace('%', &(e.reference % 900 + 100).to_string());
            let (to, upper) = (if e.cents < 0 { "A" } else { "DE" }, text.to_uppercase());
            match style {
                0 => format!("SPEI {way} {bank} {number}{text} {name}"),
                1 => format!("SPEI {way} BCO: {bank} REF: {number} CONCEPTO: {text} {to}: {name}"),
                2 => format!("{side} TRANSFERENCIA SPEI {way} {to} {bank} {name} REF {number} {upper}"),
                _ => format!("PAGO INTERBANCARIO {way} {bank} {name} {upper} REF.{number}"),
            }
        }
        (Party::DirectDebit(name), 0) => format!("{name} CARGO DOMICILIADO REF. {number}"),
        (Party::DirectDebit(name), 1 | 2) => format!("CARGO DOMICILIACION {name} {number}"),
        (Party::DirectDebit(name), _) => format!("DOMI {number} {name}"),
        (Party::Payroll(name), 0) => format!("PAGO DE NOMINA {name} REF. {number}"),
        (Party::Payroll(name), 1) => format!("DEPOSITO DE NOMINA {number} {name}"),
        (Party::Payroll(name), _) => format!("ABONO NOMINA {name}"),
        (Party::Plain(text), _) => text.clone(),
        (Party::Cash, 0) => format!("RETIRO CAJERO AUTOMATICO FOLIO: {auth}"),
        (Party::Cash, 1 | 2) => format!("RETIRO DE EFECTIVO ATM {}", 2100 + e.reference % 4),
        (Party::Cash, _) => format!("DISPOSICION EN CAJERO AUT {auth}"),
        (Party::CardPayment, 0) if e.account == CARD => "BMOVIL.PAGO TDC".into(),
        (Party::CardPayment, 1 | 2) if e.account == CARD => "PAGO POR TRANSFERENCIA".into(),
        (Party::CardPayment, _) if e.account == CARD => "SU PAGO... GRACIAS".into(),
        (Party::CardPayment, 0 | 2) => format!("PAGO TARJETA DE CREDITO REF {number}"),
        (Party::CardPayment, _) => format!("PAGO TDC {number}"),
        (Party::Savings, 0 | 1) => format!("TRASPASO ENTRE CUENTAS PROPIAS FOLIO {number}"),
        (Party::Savings, _) if e.cents < 0 => format!("TRASPASO A CUENTA DE AHORRO {number}"),
        (Party::Savings, _) => format!("TRASPASO DE CUENTA DE AHORRO {number}"),
    }
}

fn nth(choices: &'static str, n: usize) -> &'static str {
    choices.split('|').nth(n % choices.split('|').count()).unwrap_or(choices)
}

/// `cents` times `factor`, rounded to a multiple of `step` and never to zero.
pub fn scale(cents: i64, factor: f64, step: i64) -> i64 {
    ((cents as f64 * factor / step as f64).round() as i64).max(1) * step
}

pub fn after(day: Date, days: i64) -> Date {
    day + days.days()
}

pub fn days(first: Date, last: Date) -> impl Iterator<Item = Date> {
    first.series(1.day()).take_while(move |day| *day <= last)
}

/// The first day of each month.
pub fn months() -> impl Iterator<Item = Date> {
    START.series(1.month()).take_while(|day| *day <= END)
}

pub fn is_bank_day(day: Date) -> bool {
    let holiday = match (day.month(), day.day()) {
        (1 | 5, 1) | (9, 16) | (11, 2) | (12, 12 | 25) => true,
        (2, 1..=7) | (3 | 11, 15..=21) => day.weekday() == Weekday::Monday,
        // The only Holy Week between START and END.
        (4, 2 | 3) => day.year() == 2026,
        _ => false,
    };
    !holiday && !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday)
}

pub fn next_bank_day(day: Date) -> Date {
    if is_bank_day(day) { day } else { next_bank_day(after(day, 1)) }
}

pub fn last_bank_day(day: Date) -> Date {
    if is_bank_day(day) { day } else { last_bank_day(after(day, -1)) }
}
