//! Two households besides the demo, made up from a seed. Mariana has a salary and categories of her own; Sam
//! has a studio, and statements that end in September.

use lienzo_ledger::{
    Actor, Ledger,
    ingest::{Entry, Feed},
};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    domain::{
        books::{AccountType, Context, Kind, ProfileId},
        calendar::with_day,
        records::{GoalTerms, NewAccount, StatedBalance},
    },
};

use super::super::Feeds;

/// A category, its merchants, how many times a month, and the least and most pesos. Money out is negative.
type Habit = (&'static str, &'static [&'static str], usize, i64, i64);

struct Household {
    profile: &'static str,
    days: Period,
    accounts: &'static [(&'static str, AccountType, Context, i64, &'static [Habit])],
    goals: &'static [(&'static str, i64, i64)],
}

#[rustfmt::skip]
const HOUSEHOLDS: [Household; 2] = [
    Household {
        profile: "mariana",
        days: Period::new(Date::constant(2025, 1, 1), Date::constant(2026, 12, 14)),
        accounts: &[
            ("Santander Nómina", AccountType::Checking, Context::Personal, 41_250, &[
                ("salary", &["Grupo Bimbo"], 2, 21_000, 21_900),
                ("bonus", &["Grupo Bimbo"], 1, 300, 900),
                ("Renta", &["Inmobiliaria Del Valle"], 1, -12_500, -12_500),
                ("Colegiaturas", &["Colegio Madrid"], 1, -5_400, -5_400),
                ("utilities", &["CFE"], 1, -700, -300),
                ("utilities", &["Telmex"], 1, -549, -549),
                ("Gasolina", &["Pemex Insurgentes", "Shell Coyoacán"], 3, -950, -600),
                ("cash", &["Cajero Santander"], 1, -1_500, -500),
            ]),
            ("Amex Gold", AccountType::CreditCard, Context::Personal, -8_730, &[
                ("Despensa", &["Walmart Universidad", "Walmart Express", "Chedraui", "La Comer"], 5, -1_700, -500),
                ("Restaurantes", &["Toks", "Vips", "McDonald's", "El Califa"], 5, -780, -140),
                ("Perro", &["Petco", "Veterinaria Narvarte"], 1, -1_100, -350),
                ("health", &["Farmacia San Pablo", "Farmacias del Ahorro"], 1, -600, -90),
                ("shopping", &["El Palacio de Hierro", "Zara", "Coppel"], 1, -2_900, -400),
                ("subscriptions", &["Disney Plus"], 1, -219, -219),
            ]),
            ("Cetes Directo", AccountType::Investment, Context::Personal, 96_000, &[]),
        ],
        goals: &[("Viaje a Japón", 80_000, 22_000), ("Enganche", 400_000, 74_000)],
    },
    Household {
        profile: "sam",
        days: Period::new(Date::constant(2026, 1, 1), Date::constant(2026, 9, 30)),
        accounts: &[
            ("HSBC Checking", AccountType::Checking, Context::Personal, 27_400, &[
                ("salary", &["Globant"], 2, 17_000, 17_600),
                ("housing", &["Roma Norte Lofts"], 1, -14_000, -14_000),
                ("utilities", &["CFE", "Totalplay", "AT&T"], 3, -800, -250),
            ]),
            ("Visa Platinum", AccountType::CreditCard, Context::Personal, -5_120, &[
                ("groceries", &["Costco", "Soriana"], 4, -1_900, -450),
                ("food", &["Starbucks", "Blue Bottle Coffee", "Rappi", "Domino's"], 9, -420, -70),
                ("transport", &["Uber", "Ecobici"], 5, -240, -60),
                ("shopping", &["Amazon", "Decathlon"], 2, -2_400, -200),
                ("Climbing", &["Onix Boulder"], 2, -450, -180),
                ("subscriptions", &["Spotify"], 1, -129, -129),
            ]),
            ("Banorte Studio", AccountType::Checking, Context::Business, 63_900, &[
                ("sales", &["Editorial Sexto Piso", "Hotel Condesa", "Mezcal Unión"], 3, 6_000, 19_000),
                ("marketing", &["Google Ads"], 1, -3_000, -900),
                ("equipment", &["Adobe", "Office Depot"], 2, -2_600, -700),
                ("taxes", &["SAT"], 1, -5_200, -3_100),
            ]),
        ],
        goals: &[],
    },
];

pub async fn settle_in(ledger: &Ledger) {
    let mut random = fastrand::Rng::with_seed(4);
    for household in HOUSEHOLDS {
        let profile = ProfileId::from(household.profile);
        ledger.create_profile(&profile).await.unwrap();
        let change = ledger.write(&profile, Actor::Person, Lang::Es).await.unwrap();
        let mut feeds = Vec::new();
        for &(name, account_type, context, balance, habits) in household.accounts {
            let mut entries = Vec::new();
            for &(category, merchants, times, least, most) in habits {
                let kind = if least > 0 { Kind::Income } else { Kind::Expense };
                let category = change.ensure_category(category, kind).await.unwrap().id;
                for month in household.days.months().flat_map(|month| std::iter::repeat_n(month, times)) {
                    let merchant = random.choice(merchants).unwrap();
                    entries.push(Entry {
                        date: with_day(month.from, if least == most { 4 } else { random.i8(1..=30) }),
                        amount: Money::from_minor(random.i64(least * 100..=most * 100)),
                        description: merchant.to_uppercase(),
                        merchant: (*merchant).into(),
                        category: category.to_string(),
                        kind,
                        context: None,
                        pair: None,
                    });
                }
            }
            entries.retain(|entry| household.days.contains(entry.date));
            feeds.push(Feed {
                account: NewAccount { name: name.into(), account_type, context, currency: Currency::MXN },
                origin: "evaluation".into(),
                covers: household.days,
                balance: Some(StatedBalance { date: household.days.to, amount: Money::from_units(balance) }),
                card_bill: None,
                entries,
            });
        }
        change.take_in(Feeds(feeds)).await.unwrap();
        for &(name, target, saved) in household.goals {
            let (target, saved) = (Money::from_units(target), Money::from_units(saved));
            let target_date = Some(Date::constant(2028, 6, 30));
            let terms =
                GoalTerms { context: Context::Personal, name: name.into(), target, saved, target_date };
            change.create_goal(terms).await.unwrap();
        }
        change.commit().await.unwrap();
    }
}
