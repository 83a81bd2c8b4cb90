//! Money that comes and goes by the calendar: income and bills.

use super::Earner;
use super::draft::{CARD, CHECKING, Draft, END, Party, Role, START};
use super::draft::{after, days, last_bank_day, months, next_bank_day, scale};
use jiff::civil::{Date, date};

/// Ordinary prices and subscriptions stop changing here, well before the watched months.
const SETTLED: Date = date(2026, 4, 30);
const TRADES: &str = "GRUPO|SERVICIOS|COMERCIALIZADORA|ESTUDIO|LOGISTICA|CONSULTORES|INDUSTRIAS|EDITORIAL";
const BRANDS: &str = "ALTAMEZA|NOPALIA|TRES CEIBAS|VERDALTA|KIMARA|RIO CLARO|TEZONTIA|OLMEXA|BRUMAL|ZAFRANO";
const RENT: &str = "Renta #|renta depto #|Pago renta #|#|RENTA DE #|mensualidad depa #";

/// Names and monthly prices in pesos.
pub const SUBSCRIPTIONS: [(&str, i64); 12] = [
    ("NETFLIX.COM;NME110513PI3", 249),
    ("SPOTIFY MEXICO", 139),
    ("DISNEY PLUS", 259),
    ("HBO MAX", 239),
    ("APPLE.COM/BILL", 49),
    ("GOOGLE *YOUTUBEPREMIUM", 159),
    ("AMAZON PRIME MX;ANE140618P37", 99),
    ("SMART FIT;LGI110118KZ4", 599),
    ("MICROSOFT*XBOX GAME PASS", 299),
    ("VIX PREMIUM", 119),
    ("ADOBE *CREATIVE CLOUD", 799),
    ("SPORTS WORLD;OPE970618QA2", 1450),
];

pub fn add(d: &mut Draft) {
    match d.earner {
        Earner::Salaried => salary(d),
        Earner::Freelance => invoices(d),
    }
    commitments(d);
    utilities(d);
    subscriptions(d);
}

fn firm(d: &mut Draft) -> String {
    format!("{} {} SA DE CV", d.pick(TRADES), d.pick(BRANDS))
}

fn salary(d: &mut Draft) {
    let name = firm(d);
    let by_spei = d.company(name.clone(), "NOMINA");
    let employer = if d.chance(0.3) { by_spei } else { Party::Payroll(name.clone()) };
    let last = d.rng.i8(30..=31);
    let month_end = move |m: Date| date(m.year(), m.month(), last.min(m.days_in_month()));
    let friday = after(START, 1 + 7 * d.rng.i64(0..=1));
    let (per_year, paydays): (i64, Vec<Date>) = match d.rng.u8(..20) {
        0..=10 => (24, months().flat_map(|m| [after(m, 14), month_end(m)]).collect()),
        11..=13 => (12, months().map(month_end).collect()),
        14..=16 => (52, days(friday, END).step_by(7).collect()),
        _ => (26, days(friday, END).step_by(14).collect()),
    };
    let wobble = if d.chance(0.5) { 0.0 } else { d.between(0.003, 0.04) };
    let raise = if d.chance(0.6) { d.between(0.03, 0.07) } else { 0.0 };
    let raised_on = date(2026, d.rng.i8(1..=4), 1);
    for day in paydays {
        let level = 1.0 + if day < raised_on { -raise } else { 0.0 };
        let cents = scale(d.income * 12 / per_year, level * d.spread(wobble), 1);
        d.add(last_bank_day(day), cents, CHECKING, &employer, Role::Pay);
    }
    let (aguinaldo, day) = (d.share(0.48, 1.0, 1), d.rng.i8(5..=19));
    let party = d.company(name.clone(), "AGUINALDO");
    let party = if d.chance(0.5) { party } else { employer };
    for year in [2025, 2026] {
        d.add(last_bank_day(date(year, 12, day)), aguinaldo, CHECKING, &party, Role::Other);
    }
    if d.chance(0.35) {
        let (party, cents) = (d.company(name, "PTU 2025"), d.share(0.1, 0.7, 1));
        d.add(date(2026, 5, 27), cents, CHECKING, &party, Role::Other);
    }
}

fn invoices(d: &mut Draft) {
    let mut clients = Vec::new();
    for _ in 0..d.rng.usize(2..=6) {
        let concepts = "Pago factura %|FACT A%|honorarios|anticipo proyecto|liquidacion F-%|servicios";
        let (name, person) = (firm(d), d.person(concepts));
        let party = if d.chance(0.75) { d.company(name, concepts) } else { person };
        clients.push((party, d.between(0.3, 0.9), d.spread(0.5)));
    }
    let mut retainer = 0;
    if d.chance(0.4) {
        clients.pop();
        let (name, day) = (firm(d), d.rng.i64(0..20));
        let party = d.company(name, "Iguala #|honorarios #|Pago factura %");
        retainer = d.share(0.2, 0.5, 50_000);
        for month in months() {
            let day = next_bank_day(after(month, day + d.rng.i64(0..=6)));
            d.add(day, retainer, CHECKING, &party, Role::Pay);
        }
    }
    let mut jobs = Vec::new();
    for month in months() {
        let activity = if d.chance(0.13) { 0.0 } else { 1.0 };
        for (party, often, size) in clients.iter().chain(&clients) {
            if d.chance(activity * often * 0.6) {
                let day = next_bank_day(d.day_between(month, month.last_of_month()));
                jobs.push((day, party, size * d.spread(0.5)));
            }
        }
    }
    let total = (d.income - retainer) * months().count() as i64;
    let weight: f64 = jobs.iter().map(|job| job.2).sum();
    for (day, party, size) in jobs {
        let step = if d.chance(0.4) { 50_000 } else { 1 };
        d.add(day, scale(total, size / weight, step), CHECKING, party, Role::Pay);
    }
    let (sat, rate) = (Party::Plain("PAGO REFERENCIADO SAT".into()), d.between(0.02, 0.09));
    for month in months() {
        let previous = after(month, -1).first_of_month();
        let taxed = |day: Date| (previous..month).contains(&day);
        let paid = d.entries.iter().filter(|e| e.role == Role::Pay && taxed(e.date));
        let earned: i64 = paid.map(|e| e.cents).sum();
        if earned > 0 {
            let day = last_bank_day(after(month, d.rng.i64(11..=16)));
            d.add(day, -scale(earned, rate, 100), CHECKING, &sat, Role::Bill);
        }
    }
}

/// Charges `party` each month at `price`, which is zero in months without a charge.
fn monthly(d: &mut Draft, party: &Party, account: usize, role: Role, price: impl Fn(Date) -> i64) {
    let (day, lag) = (d.rng.i64(0..27), d.rng.i64(0..=1));
    for month in months() {
        let day = match party {
            Party::Spei(..) => after(month, day % 10 + d.rng.i64(-3..=3)),
            Party::DirectDebit(_) => next_bank_day(after(month, day)),
            _ => after(month, day + d.rng.i64(0..=lag)),
        };
        if price(month) > 0 {
            d.add(day, -price(month), account, party, role);
        }
    }
}

/// A price that, for some, was lower until a day long past.
fn price_history(d: &mut Draft, cents: i64, step: i64) -> impl Fn(Date) -> i64 + use<> {
    let before = if d.chance(0.4) { scale(cents, d.between(0.87, 0.96), step) } else { cents };
    let rose = d.day_between(date(2025, 9, 1), SETTLED);
    move |month| if month < rose { before } else { cents }
}

fn commitments(d: &mut Draft) {
    if d.chance(0.85) {
        let (landlord, rent) = (d.person(RENT), d.share(0.18, 0.32, 25_000));
        let price = price_history(d, rent, 10_000);
        monthly(d, &landlord, CHECKING, Role::FixedBill, price);
    } else if d.chance(0.6) {
        let (lender, cents) = (Party::DirectDebit("CREDITO HIPOTECARIO".into()), d.share(0.2, 0.3, 1));
        monthly(d, &lender, CHECKING, Role::Bill, |_| cents);
    }
    if d.chance(0.1 + 0.35 * d.wealth) {
        let name = format!("COLEGIO {} AC", d.pick(BRANDS));
        let school = d.company(name, "Colegiatura #|coleg # mat 20417");
        let (cents, summer_off) = (d.share(0.06, 0.13, 5_000), d.chance(0.5));
        let price = |m: Date| {
            if summer_off && matches!(m.month(), 7 | 8) { 0 } else { cents }
        };
        monthly(d, &school, CHECKING, Role::FixedBill, price);
    } else if d.chance(0.4) {
        let lender = Party::DirectDebit(d.pick("PRESTAMO PERSONAL|CREDITO AUTO|NR FINANCE MEXICO").into());
        let cents = d.share(0.05, 0.13, 1);
        monthly(d, &lender, CHECKING, Role::Bill, |_| cents);
    }
    if d.chance(0.25) {
        let name = d.pick("COMISION MANEJO DE CUENTA|COMISION POR MEMBRESIA");
        let cents = d.rng.i64(11..=40) * 500;
        for month in months() {
            d.add_fee(last_bank_day(month.last_of_month()), cents, CHECKING, name);
        }
    }
    if d.cut_off_day.is_some() && d.chance(0.3) {
        let (day, cents) = (d.day_between(date(2025, 12, 1), SETTLED), d.rng.i64(60..150) * 1_000);
        d.add_fee(day, cents, CARD, "COMISION ANUALIDAD");
    }
}

fn biller(d: &mut Draft, names: &'static str) -> (Party, usize) {
    let name = d.pick(names).to_string();
    if d.chance(0.55) {
        return (Party::DirectDebit(name), CHECKING);
    }
    (Party::Shop(name), d.card_or_checking(0.6))
}

fn utilities(d: &mut Draft) {
    let plans =
        [("TELMEX|IZZI TELECOM|TOTALPLAY|MEGACABLE", 35, 60), ("TELCEL|AT&T MEXICO|MOVISTAR", 20, 55)];
    for (names, base, extra) in plans {
        let cents = (base + d.rng.i64(0..=8 + (extra as f64 * d.wealth) as i64)) * 1_000 - 100;
        let ((party, account), price) = (biller(d, names), price_history(d, cents, 100));
        monthly(d, &party, account, Role::FixedBill, price);
    }
    // Air conditioning makes summer bills in the north and on the coasts several times the rest.
    let summer = if d.chance(0.35) { d.between(1.0, 2.8) } else { d.between(0.05, 0.3) };
    let metered = [
        ("CFE SUMINISTRADOR DE SERVICIOS BASICOS|CFE SSB", 2, summer),
        ("SACMEX|SIAPA|AGUA Y DRENAJE DE MTY|CESPT", d.rng.usize(1..=2), 0.15),
        ("NATURGY MEXICO|GAS EXPRESS NIETO|ZETA GAS", 2, -0.3),
    ];
    for (names, every, swing) in metered {
        let (party, account) = biller(d, names);
        let (base, day) = (15_000 + d.share(0.002, 0.012, 1), d.rng.i64(0..24));
        for month in months().skip(d.rng.usize(..every)).step_by(every) {
            let heat =
                [0.0, 0.0, 0.0, 0.1, 0.3, 0.6, 0.9, 1.0, 1.0, 0.7, 0.3, 0.1][month.month() as usize - 1];
            let cents = scale(base, (1.0 + swing * heat) * d.spread(0.1), 100);
            let day = next_bank_day(after(month, day + d.rng.i64(0..=4)));
            d.add(day, -cents, account, &party, Role::Bill);
        }
    }
}

fn subscriptions(d: &mut Draft) {
    for (name, pesos) in SUBSCRIPTIONS {
        if pesos * 100 > d.income / 35 || !d.chance(0.14 + 0.26 * d.wealth) {
            continue;
        }
        let (price, account) = (price_history(d, pesos * 100, 100), d.card_or_checking(0.8));
        let change = d.day_between(START, date(2026, 3, 1));
        let held = match d.rng.u8(..8) {
            0 => change..END,
            1 => START..change,
            _ => START..END,
        };
        let price = |month| if held.contains(&month) { price(month) } else { 0 };
        monthly(d, &Party::Shop(name.into()), account, Role::FixedBill, price);
    }
    if d.chance(0.3 * d.wealth) {
        // Priced in dollars, so it moves with the exchange rate though its price never rises.
        let (party, account) = (d.shop("OPENAI *CHATGPT SUBSCR|DROPBOX*PLUS"), d.card_or_checking(0.9));
        let rates: Vec<_> = months().map(|m| (m, scale(37_000, d.between(0.985, 1.015), 1))).collect();
        let price = |month| rates.iter().find(|rate| rate.0 == month).map_or(0, |rate| rate.1);
        monthly(d, &party, account, Role::Bill, price);
    }
}
