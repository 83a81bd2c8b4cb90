//! Plants troubles in a finished, solvent household.

use super::draft::{CARD, CHECKING, Draft, END, Entry, Party, Role, after, last_bank_day, scale};
use super::schedule::SUBSCRIPTIONS;
use super::{Earner, LAST_DAY, Trouble, WATCHED_FROM, balances, pay_card, top_up};
use jiff::ToSpan;
use jiff::civil::Date;

const STRANGERS: &str = "JOYERIA DIAMANTE AZUL;JDA160204LM8|PAYPAL *TECHDEALS HK|CONEKTA*VIAJES SOLMAR|\
    MERPAGO*ELECTROMAYOREO|CALIENTE.MX APUESTAS|BOUTIQUE MARBELLA #;BMA190730C44";

/// Gives `None`, and changes nothing, when the household offers no place for the trouble.
type Planter = fn(&mut Draft) -> Option<Trouble>;

pub fn plant(d: &mut Draft) -> Vec<Trouble> {
    let mut planters: Vec<Planter> =
        vec![duplicate_charge, unusual_charge, price_rise, new_recurring, missed_income, fee];
    d.rng.shuffle(&mut planters);
    let wanted = d.rng.usize(3..=5);
    let mut overdraw = d.chance(0.65);
    let mut troubles = Vec::new();
    while troubles.len() < wanted {
        // Last, because any later trouble would move the day on which the money runs out.
        if overdraw && troubles.len() == wanted - 1 {
            overdraw = false;
            let may_be_large = wanted < 5 && troubles.iter().all(|t: &Trouble| t.kind != "unusual_charge");
            troubles.extend(low_balance(d, may_be_large).into_iter().flatten());
        } else if let Some(planter) = planters.pop() {
            troubles.extend(planter(d));
        } else {
            break;
        }
        if troubles.iter().all(|t| t.kind != "low_balance") {
            // Undoing earlier rescues lets each new one see every trouble so far.
            d.entries.retain(|e| e.role != Role::Rescue);
            pay_card(d);
            let first_rescue = d.entries.len();
            top_up(d, after(WATCHED_FROM, -31), 0, 0);
            d.entries[first_rescue..].iter_mut().for_each(|e| e.role = Role::Rescue);
        }
    }
    troubles.sort_by_key(|t| t.date);
    troubles
}

fn last_knowable() -> Date {
    after(LAST_DAY, -7)
}

fn knowable(day: Date) -> bool {
    (WATCHED_FROM..=last_knowable()).contains(&day)
}

fn choose(d: &mut Draft, fits: impl Fn(&Draft, &Entry) -> bool) -> Option<usize> {
    let fitting: Vec<_> = (0..d.entries.len()).filter(|&i| fits(d, &d.entries[i])).collect();
    d.rng.choice(fitting)
}

fn blame(d: &Draft, kind: &'static str, e: &Entry) -> Trouble {
    Trouble { kind, date: e.date, row: Some((e.account, d.row(e))) }
}

fn charge(d: &mut Draft, kind: &'static str, day: Date, cents: i64, account: usize, to: &Party) -> Trouble {
    d.add(day, -cents, account, to, Role::Planted);
    blame(d, kind, &d.entries[d.entries.len() - 1])
}

fn largest(d: &Draft, fits: impl Fn(&Entry) -> bool) -> i64 {
    d.entries.iter().filter(|e| fits(e)).map(|e| -e.cents).max().unwrap_or(0)
}

/// The least that is far out of line with everything this household ever bought.
fn out_of_line(d: &Draft) -> i64 {
    let bought = largest(d, |e| matches!(e.role, Role::Purchase | Role::LargePurchase));
    (bought * 3 / 2).max(d.income * 2 / 5)
}

fn duplicate_charge(d: &mut Draft) -> Option<Trouble> {
    let (gap, is_bill) = ([0, 0, 1, 2][d.rng.usize(..4)], d.chance(0.3));
    let i = choose(d, |d, e| {
        let bill = matches!(e.role, Role::FixedBill | Role::Bill);
        let bought = matches!(e.role, Role::Purchase | Role::LargePurchase);
        let charged = matches!(e.party, Party::Shop(_) | Party::DirectDebit(_));
        let refunded = || d.entries.iter().any(|r| r.cents == -e.cents && r.party == e.party);
        let fits = if is_bill { bill } else { bought };
        fits && charged
            && e.cents <= -20_000
            && knowable(e.date)
            && knowable(after(e.date, gap))
            && !refunded()
    })?;
    d.entries[i].role = Role::Planted;
    let e = d.entries[i].clone();
    Some(charge(d, "duplicate_charge", after(e.date, gap), -e.cents, e.account, &e.party))
}

fn unusual_charge(d: &mut Draft) -> Option<Trouble> {
    let day = d.day_between(WATCHED_FROM, last_knowable());
    let (party, account, least) = if d.chance(0.5) {
        let shop = |e: &Entry| e.role == Role::Purchase && matches!(e.party, Party::Shop(_));
        let visits = |d: &Draft, e: &Entry| d.entries.iter().filter(|v| v.party == e.party).count();
        let i = choose(d, |d, e| shop(e) && (after(day, -60)..day).contains(&e.date) && visits(d, e) >= 8)?;
        let known = d.entries[i].clone();
        let least = (largest(d, |e| e.party == known.party) * 4).max(d.income / 6);
        (known.party, known.account, least)
    } else {
        (d.shop(STRANGERS), d.card_or_checking(0.7), out_of_line(d))
    };
    let cents = scale(least, d.between(1.0, 2.2), 10);
    Some(charge(d, "unusual_charge", day, cents, account, &party))
}

fn price_rise(d: &mut Draft) -> Option<Trouble> {
    let touched =
        |d: &Draft, e: &Entry| d.entries.iter().any(|p| p.role == Role::Planted && p.party == e.party);
    let i = choose(d, |d, e| {
        e.role == Role::FixedBill && e.cents <= -9_900 && knowable(e.date) && !touched(d, e)
    })?;
    let first = d.entries[i].clone();
    // Nobody minds a few pesos, so small bills rise by more; landlords and schools ask for round sums.
    let (low, high, step) = match (&first.party, -first.cents) {
        (Party::Spei(..), 200_000..) => (1.055, 1.18, 5_000),
        (_, 40_000..) => (1.045, 1.3, 100),
        _ => (1.12, 1.39, 100),
    };
    let cents = scale(-first.cents, d.between(low, high), step);
    for e in d.entries.iter_mut().filter(|e| e.party == first.party && e.date >= first.date) {
        (e.cents, e.role) = (-cents, Role::Planted);
    }
    Some(blame(d, "price_rise", &d.entries[i]))
}

fn new_recurring(d: &mut Draft) -> Option<Trouble> {
    let offers = SUBSCRIPTIONS.map(|(name, pesos)| (Party::Shop(name.into()), pesos * 100));
    let is_new = |party: &Party| d.entries.iter().all(|e| e.party != *party);
    let offers: Vec<_> = offers.into_iter().filter(|o| o.1 >= 9_900 && is_new(&o.0)).collect();
    let (party, cents) = d.rng.choice(offers)?;
    let first = d.day_between(WATCHED_FROM - 1.month(), last_knowable() - 1.month());
    let account = d.card_or_checking(0.8);
    let charges = first.series(1.month()).take_while(|day| *day <= END);
    let charges: Vec<_> =
        charges.map(|day| charge(d, "new_recurring", day, cents, account, &party)).collect();
    charges.into_iter().nth(1)
}

fn missed_income(d: &mut Draft) -> Option<Trouble> {
    let i = choose(d, |d, e| d.earner == Earner::Salaried && e.role == Role::Pay && knowable(e.date))?;
    let date = d.entries.remove(i).date;
    // Nobody saves out of pay that never came.
    d.entries.retain(|e| !(e.party == Party::Savings && e.cents < 0 && e.date == date));
    Some(Trouble { kind: "missed_income", date, row: None })
}

fn fee(d: &mut Draft) -> Option<Trouble> {
    let fees = [
        (CARD, "COMISION ANUALIDAD", 650..2_400),
        (CARD, "COMISION POR PAGO TARDIO", 350..600),
        (CARD, "INTERESES ORDINARIOS DEL PERIODO", 150..1_200),
        (CHECKING, "COMISION POR NO MANTENER SALDO MINIMO", 150..400),
        (CHECKING, "COMISION ANUALIDAD TARJETA DE DEBITO", 150..350),
    ];
    let is_new = |name: &str| d.entries.iter().all(|e| e.party != Party::Plain(name.into()));
    let can_pay = |account| account == CHECKING || d.cut_off_day.is_some();
    let fees: Vec<_> = fees.into_iter().filter(|f| can_pay(f.0) && is_new(f.1)).collect();
    let (account, name, pesos) = d.rng.choice(fees)?;
    // Banks charge these when they close a period.
    let closings = d.statements.iter().map(|s| s.cut_off);
    let month_ends = [0, 1].map(|n| last_bank_day((WATCHED_FROM + n.months()).last_of_month()));
    let days =
        if account == CARD { closings.filter(|day| knowable(*day)).collect() } else { month_ends.to_vec() };
    let odd_cents = if name.starts_with("INTERESES") { d.rng.i64(0..100) } else { 0 };
    let (day, cents) = (d.rng.choice(days)?, d.rng.i64(pesos) * 100 + odd_cents);
    let entry = d.add_fee(day, cents, account, name);
    Some(blame(d, "fee", &entry))
}

fn low_balance(d: &mut Draft, may_be_large: bool) -> Option<Vec<Trouble>> {
    let balances = balances(d);
    let regular = |e: &&Entry| e.account == CHECKING && matches!(e.role, Role::FixedBill | Role::Bill);
    let bills = d.entries.iter().filter(regular);
    let bills = bills.filter(|e| knowable(after(e.date, -3)) && knowable(e.date) && -e.cents > d.income / 25);
    let mut bills: Vec<_> = bills.cloned().collect();
    d.rng.shuffle(&mut bills);
    for bill in bills {
        let i = balances.iter().position(|b| b.0 == bill.date)?;
        let overdraft = scale(-bill.cents, d.between(0.08, 0.6), 1);
        let drain = balances[i].1 + overdraft;
        // The drain may start only once checking can bear all of it until the bill comes.
        let room = balances[..i].iter().rev().take(24).take_while(|b| b.1 >= drain).count() as i64;
        if room < 3 {
            continue;
        }
        let (first, last) = (after(bill.date, -room), after(bill.date, -2));
        let mut troubles = vec![blame(d, "low_balance", &bill)];
        if !overspend(d, drain, first, last) {
            if !may_be_large || !(out_of_line(d)..d.income * 3).contains(&drain) {
                continue;
            }
            let day = d.day_between(first.max(WATCHED_FROM), last);
            let party = d.person("enganche auto|pago cirugia|anticipo obra|prestamo");
            troubles.push(charge(d, "unusual_charge", day, drain / 1_000 * 1_000, CHECKING, &party));
        }
        let late = after(bill.date, d.rng.i64(1..=4));
        let recovered = super::balances(d)[i..].iter().find(|b| b.1 >= 0 || b.0 == late)?.0;
        top_up(d, recovered, 0, 0);
        return Some(troubles);
    }
    None
}

/// Spends `total` from checking in purchases of the household's usual kinds and sizes, if few enough do.
fn overspend(d: &mut Draft, total: i64, first: Date, last: Date) -> bool {
    let mut usual: Vec<_> = d.entries.iter().filter(|e| e.role == Role::Purchase).cloned().collect();
    usual.sort_by_key(|e| e.cents);
    let usual = &usual[usual.len() / 25..usual.len() / 3];
    let (mut left, mut extra) = (total, Vec::<(Party, i64)>::new());
    for _ in 0..(last - first).get_days().clamp(3, 14) * 3 / 2 {
        let like = &usual[d.rng.usize(..usual.len())];
        let is_shop = matches!(like.party, Party::Shop(_));
        let cents =
            if is_shop { scale(-like.cents, d.between(0.85, 1.05), 1).min(left) } else { -like.cents };
        if (1..=left).contains(&cents) && !extra.contains(&(like.party.clone(), cents)) {
            extra.push((like.party.clone(), cents));
            left -= cents;
        }
    }
    if left > 0 {
        return false;
    }
    for (party, cents) in extra {
        let day = d.day_between(first, last);
        d.add(day, -cents, CHECKING, &party, Role::Planted);
    }
    true
}
