//! Typed results from real books, with no MCP in between: as a background job gets them.

#![allow(clippy::unwrap_used)]

mod alarms;
mod backtest;
mod households;
mod living;

use lienzo_analysis::{
    DataRange,
    emergency_fund::{self, Fund},
    forecast::{Forecast, Standing, Trial},
    goals::{self, GoalOutlook},
    health::{Grade, Health},
    history::History,
    holdings::Holdings,
    months::UsualMonth,
    recurrence::{self, Cadence},
};
use lienzo_ledger::{
    Actor, Books, Clock, Ledger, Location,
    ingest::{Entry, Feed, Source},
    query::selection::Selection,
};
use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money, Period,
    domain::{
        books::{AccountType, Context, ContextView, Kind, ProfileId},
        records::{GoalTerms, NewAccount, StatedBalance},
    },
};
use tempfile::TempDir;

const TODAY: Date = Date::constant(2026, 12, 1);
const VIEW: ContextView = ContextView::Personal;

/// Three months of 10,000 in on the 20th and 8,000 of rent out on the 5th, ending with 12,000.
struct Statement;

impl Source for Statement {
    fn feeds(self) -> Vec<Feed> {
        let entry = |date, pesos, name: &str, category: &str, kind| Entry {
            date,
            amount: Money::from_units(pesos),
            description: name.into(),
            merchant: name.into(),
            category: category.into(),
            kind,
            context: None,
            pair: None,
        };
        let month = |month| {
            [
                entry(Date::constant(2026, month, 5), -8_000, "Renta", "housing", Kind::Expense),
                entry(Date::constant(2026, month, 20), 10_000, "Taller", "salary", Kind::Income),
            ]
        };
        let covers = Period::new(Date::constant(2026, 9, 1), Date::constant(2026, 11, 30));
        vec![Feed {
            account: NewAccount {
                name: "Débito".into(),
                account_type: AccountType::Checking,
                context: Context::Personal,
                currency: Currency::MXN,
            },
            origin: "test".into(),
            balance: Some(StatedBalance { date: covers.to, amount: Money::from_units(12_000) }),
            card_bill: None,
            covers,
            entries: (9..=11).flat_map(month).collect(),
        }]
    }
}

async fn books() -> (Books, DataRange, Holdings, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::connect(folder.path(), &Location::Folder(folder.path().into()), Clock::on(TODAY))
        .await
        .unwrap();
    let writer = ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
    writer.take_in(Statement).await.unwrap();
    writer.commit().await.unwrap();
    let books = ledger.read(&ProfileId::me()).await.unwrap();
    let range = DataRange::of(&books, VIEW).await.unwrap();
    let holdings = Holdings::of(&books, &books.accounts().await.unwrap(), VIEW).await.unwrap();
    (books, range, holdings, folder)
}

#[tokio::test]
async fn the_usual_month_gives_the_fund_the_score_and_a_goals_standing() {
    let (books, range, holdings, _folder) = books().await;
    let usual = UsualMonth::of(&books, &range).await.unwrap().unwrap();
    assert_eq!((usual.saving(), usual.months.is_partial), (Money::from_units(2_000), false));

    let fund = Fund::of(&holdings, &usual).unwrap();
    assert_eq!((fund.months_covered, fund.gap), (Decimal::new(15, 1), Money::from_units(20_000)));
    assert_eq!(fund.standing(), emergency_fund::Standing::Building);

    // Full marks but for the cushion, where 1.5 months of 4 score 38: 70 + 0.3 × 38.
    let score = Health::of(&books, &holdings, &usual).await.unwrap().score().unwrap();
    assert_eq!((score, Grade::of(score)), (81.into(), Grade::Strong));

    for (target, standing) in [(12_000, goals::Standing::OnTrack), (12_001, goals::Standing::Behind)] {
        let terms = GoalTerms {
            context: Context::Personal,
            name: "Viaje".into(),
            target: Money::from_units(target),
            saved: Money::ZERO,
            target_date: Some(Date::constant(2027, 6, 1)),
        };
        assert_eq!(GoalOutlook::sharing(&[&terms], Some(usual.saving()), TODAY)[0].standing, standing);
    }
}

#[tokio::test]
async fn the_rent_recurs_and_decides_whether_a_purchase_fits() {
    let (books, range, holdings, _folder) = books().await;
    let found = recurrence::payments(&books, &range, &Selection::of(VIEW, Period::ALL_TIME)).await.unwrap();
    let found: Vec<_> = found.iter().map(|it| (it.cadence, it.usual_amount())).collect();
    assert_eq!(found, [(Cadence::Monthly, Money::from_units(-8_000))]);

    let rent_day = Date::constant(2026, 12, 5);
    for (price, standing, short_on) in
        [(4_000, Standing::Lasts, None), (4_001, Standing::RunsOut, Some(rent_day))]
    {
        let history = History::read(&books, &range, &holdings).await.unwrap();
        let forecast = Forecast::of(&history, TODAY.last_of_month()).await.unwrap().unwrap();
        let forecast = forecast.trying(Trial { today: Money::from_units(price), ..Trial::default() });
        assert_eq!(
            (forecast.lowest.date, forecast.lowest.balance),
            (rent_day, Money::from_units(4_000 - price))
        );
        assert_eq!(
            (forecast.standing, forecast.short_on(), forecast.outlook.caveats),
            (standing, short_on, vec![])
        );
    }
}
