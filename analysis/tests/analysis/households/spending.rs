//! Money spent by choice: habits, occasional large purchases, and everyday shopping.

use super::draft::{CARD, CHECKING, Draft, END, Party, Role, START, after, days, is_bank_day, months, scale};
use super::{Earner, WATCHED_FROM};
use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

const GROCERS: &str = "WAL MART SUPERCENTER #;NWM9709244W4|BODEGA AURRERA #;NWM9709244W4|\
    SORIANA HIPER #;TSO991022PB6|CHEDRAUI SUC #;TCH850701RM1|HEB #;SIH9511279T7|LA COMER #;CCF121101KQ4";
const CORNER_SHOPS: &str = "OXXO SUC #;CCO8605231N4|7 ELEVEN T#;SEM980701STA|TIENDAS 3B #;TTB040915CY9";
const RESTAURANTS: &str = "TOKS #;RTO840921RE4|VIPS #;OVI800131GQ6|CLIP MX*TAQUERIA EL GUERO|\
    MERPAGO*FONDALUPITA|DOMINOS PIZZA #;OFA9210138U1|UBER *EATS|RAPPI*RESTAURANTES|ZETTLE*LA CHILAQUERIA|\
    REST MARISCOS EL FARO;MFA150311HB2|LITTLE CAESARS #|SUSHI KOMORI #;SKO170822TT5";
const PHARMACIES: &str = "FARM GUADALAJARA #;FGU830930PD3|F AHORRO #;CFC110121742|FARMACIAS SIMILARES #";
const STORES: &str = "AMAZON MX;ANE140618P37|MERCADOPAGO *MERCADOLIBRE|LIVERPOOL #;DLI931201MI9|\
    COPPEL #;COP920428Q20|SUBURBIA #;SUB910603SB3|HOME DEPOT #;HDM001017AS1|SHEIN MX|OFFICE DEPOT #";
const OUTINGS: &str = "CINEPOLIS #;CME981208VE4|CINEMEX #|LIBRERIA GANDHI #|CLIP MX*ESTETICA DALIA|PETCO #";
const RIDES: &str = "UBER *TRIP|DLO*DIDI RIDES";
const GOODS: &str = "LIVERPOOL #;DLI931201MI9|ELEKTRA #;NEM030708BX6|SEARS #;SOM101125UEA|\
    COSTCO #;CME910715UB9|AMAZON MX;ANE140618P37|MUEBLES DICO #";
const SERVICES: &str = "VOLARIS;CVA041027H80|AEROMEXICO;AME880912I89|VIVA AEROBUS|AIRBNB * HM#|\
    CLIP MX*DENTAL SONRIE|TALLER MECANICO LUGO;LUNR780412K31|OPTICAS DEVLYN #|LAB MEDICO DEL CHOPO #";

/// Shops, how many of them a household frequents, share of the budget, usual pesos, and their spread.
const EVERYDAY: [(&str, usize, f64, i64, f64); 7] = [
    (GROCERS, 3, 0.36, 620, 0.6),
    (CORNER_SHOPS, 4, 0.05, 75, 0.6),
    (RESTAURANTS, 9, 0.2, 290, 0.55),
    (PHARMACIES, 2, 0.05, 230, 0.75),
    (STORES, 6, 0.2, 600, 0.75),
    (OUTINGS, 3, 0.05, 280, 0.5),
    (RIDES, 2, 0.05, 90, 0.45),
];

pub fn add(d: &mut Draft) {
    let card_use = d.between(0.3, 0.95);
    habits(d, card_use);
    cash(d);
    friends(d);
    large_purchases(d);
    everyday(d, card_use);
}

fn habits(d: &mut Draft, card_use: f64) {
    if d.chance(0.15 + 0.4 * d.wealth) {
        let cafe = d.shop("STARBUCKS #;CSI020226MV4|CLIP MX*CAFE LA ESQUINA|CIELITO QUERIDO #");
        let cents = (d.rng.i64(30..=45) + (35.0 * d.wealth) as i64) * 100;
        repeat(d, &cafe, cents, 1, card_use);
    }
    if d.chance(0.2 + 0.7 * d.wealth) {
        let stations =
            [(); 2].map(|_| d.shop("GASOL PEMEX ES #;SGA010515R73|OXXO GAS #|G500 SERV #|BP EST #"));
        let (usual, account) = (d.rng.i64(3..=5) + (5.0 * d.wealth) as i64, d.card_or_checking(card_use));
        let mut day = START;
        while day < END {
            let cents = (usual + [0, 0, 0, -1, 1, 2][d.rng.usize(..6)]) * 10_000;
            let station = &stations[usize::from(d.chance(0.3))];
            d.add(day, -cents, account, station, Role::Habit);
            day = after(day, d.rng.i64(5..=14));
        }
        if d.chance(0.2 + 0.2 * d.wealth) {
            let booth = d.shop("CAPUFE CASETA #;CPF6307036N8|TELEVIA PEAJE|PASE URBANO");
            let cents = d.rng.i64(22..=38) * 100 + (4.0 * d.wealth) as i64 * 1_000;
            repeat(d, &booth, cents, 2, card_use);
        }
    } else if d.chance(0.7) {
        let (metro, cents) = (d.shop("STC METRO RECARGA|METROBUS CDMX|MI MOVILIDAD"), d.rng.i64(1..=4) * 500);
        repeat(d, &metro, cents, 2, 0.1);
    }
}

/// The same amount, up to `times` on each working day.
fn repeat(d: &mut Draft, party: &Party, cents: i64, times: usize, card_use: f64) {
    let (often, account) = (d.between(0.3, 0.9), d.card_or_checking(card_use));
    for day in days(START, END) {
        if d.chance(if is_bank_day(day) { often } else { 0.06 }) {
            for _ in 0..if d.chance(0.04) { times + 1 } else { d.rng.usize(1..=times) } {
                d.add(day, -cents, account, party, Role::Habit);
            }
        }
    }
}

fn cash(d: &mut Draft) {
    let (usual, other_bank) = (d.share(0.015, 0.05, 10_000), d.between(0.0, 0.3));
    let mut day = START;
    while day < END {
        let step = if usual > 100_000 { 50_000 } else { 10_000 };
        let cents = scale(usual, d.spread(0.4), step).min(900_000);
        d.add(day, -cents, CHECKING, &Party::Cash, Role::Purchase);
        if d.chance(other_bank) {
            let fee = [2_300, 2_650, 3_000, 3_500][d.rng.usize(..4)];
            d.add_fee(day, fee, CHECKING, "COMISION CAJERO OTRO BANCO");
        }
        day = after(day, d.rng.i64(4..=22));
    }
}

fn friends(d: &mut Draft) {
    let friends = [(); 4].map(|_| d.person("cena|gracias|regalo mama|boletos|transferencia|lo que te debia"));
    let often = d.between(0.01, 0.08);
    for day in days(START, END) {
        if d.chance(often) {
            let cents = scale(15_000 + d.income / 200, d.spread(0.7), 5_000);
            let (sign, role) = if d.chance(0.35) { (1, Role::Other) } else { (-1, Role::Purchase) };
            let friend = &friends[d.rng.usize(..4)];
            d.add(day, sign * cents, CHECKING, friend, role);
        }
    }
}

fn large_purchases(d: &mut Draft) {
    let often = d.between(0.15, 0.5);
    for month in months() {
        if !d.chance(often * if matches!(month.month(), 7 | 11 | 12) { 1.7 } else { 1.0 }) {
            continue;
        }
        let day = d.day_between(month, month.last_of_month());
        // The far end of the tail would deserve an alarm, so it stays out of the quiet months.
        let cap = d.between(0.7, 1.0) * if day < after(WATCHED_FROM, -45) { 0.9 } else { 0.45 };
        let share = (0.07 / (1.0 - d.rng.f64()).powf(0.7)).min(cap);
        let (is_goods, account) = (d.chance(0.45), d.card_or_checking(0.85));
        let shop = d.shop(if is_goods { GOODS } else { SERVICES });
        let cents = scale(d.income, share, 100);
        match &shop {
            Party::Shop(name) if is_goods && account == CARD && d.chance(0.6) => {
                let name = name.split(';').next().unwrap_or(name);
                let count = [3, 6, 6, 12][d.rng.usize(..4)];
                for n in 0..count {
                    let party = Party::Plain(format!("{name} MSI {:02} DE {count:02}", n + 1));
                    d.add(day + n.months(), -cents * 3 / 2 / count, CARD, &party, Role::Other);
                }
            }
            _ => d.add(day, -cents, account, &shop, Role::LargePurchase),
        }
    }
}

/// Christmas, the Buen Fin, the January slope, Mother's Day and the return to school.
fn season(day: Date) -> f64 {
    let season = match (day.month(), day.day()) {
        (12, 8..=24) => 1.6,
        (11, 13..=18) => 1.7,
        (1, 7..) => 0.72,
        (5, 7..=10) | (8, 15..) | (9, 13..=16) => 1.2,
        _ => 0.94,
    };
    season * if matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday) { 1.4 } else { 0.84 }
}

/// Spends most of what bills and habits leave, so that the household lives within its means.
fn everyday(d: &mut Draft, card_use: f64) {
    let day_count = days(START, END).count() as i64;
    let left: i64 = d.entries.iter().filter(|e| e.date <= END).map(|e| e.cents).sum();
    let kept = if d.earner == Earner::Freelance { 0.08 } else { 0.02 } + d.between(0.0, 0.12);
    let daily = (left / day_count - scale(d.income / 30, kept, 1)).max(d.income / 250);
    let tastes = EVERYDAY.map(|kind| kind.2 * d.spread(0.4));
    for ((names, count, _, pesos, sigma), taste) in EVERYDAY.into_iter().zip(tastes) {
        let shops: Vec<_> = (0..count).map(|_| d.shop(names)).collect();
        let usual = scale(pesos * 100, (0.7 + 1.2 * d.wealth) * d.spread(0.15), 1);
        let mean = usual as f64 * (sigma * sigma / 2.0).exp();
        let rate = daily as f64 * taste / tastes.iter().sum::<f64>() / mean;
        for day in days(START, END).flat_map(|day| [day; 3]) {
            if !d.chance(rate * season(day) / 3.0) {
                continue;
            }
            let favourite = &shops[d.rng.usize(..count).min(d.rng.usize(..count))];
            let shop = if d.chance(0.1) { d.shop(names) } else { favourite.clone() };
            let step = if names != GROCERS && names != RIDES && d.chance(0.6) { 100 } else { 1 };
            let cents = scale(usual, d.spread(sigma).min(7.0), step);
            let account = d.card_or_checking(card_use);
            // A chance twin could not be told from a true double charge by anyone.
            let mut recent = d.entries.iter().rev().take(12);
            if recent.any(|e| e.cents == -cents && e.party == shop) {
                continue;
            }
            d.add(day, -cents, account, &shop, Role::Purchase);
            if names == STORES && d.chance(0.06) {
                let day = after(day, d.rng.i64(2..=18));
                d.add(day, cents, account, &shop, Role::Other);
            }
        }
    }
}
