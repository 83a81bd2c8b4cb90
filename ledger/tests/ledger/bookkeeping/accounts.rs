use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Currency, Date, Money, Period,
    api::bookkeeping::{Edit, Section},
    domain::{
        books::{AccountType, Context, ProfileId},
        records::{Account, NewAccount, ProfileTerms, Rate, StatedBalance},
    },
};

use super::{money, tacos};
use crate::{
    database::{Database, TODAY},
    statements::{august, file, import, stored},
};

crate::on_both_databases!(
    cash_counted_today_follows_todays_spending,
    a_balance_cannot_predate_the_banks,
    only_an_empty_account_is_deleted,
    lines_follow_their_accounts_context,
    rates_and_the_base_currency_revalue_every_line,
);

async fn balance(db: &Database) -> Option<Money> {
    db.sheet(Section::Accounts).await.listed.standings[0].balance
}

async fn cash_counted_today_follows_todays_spending(db: Database) {
    let spend = |amount| Edit::AddTransaction { account: None, terms: tacos(amount) };
    db.edit(spend("-30")).await;
    assert_eq!(balance(&db).await, None);
    let account = db.account("Cash").await.id;
    for amount in ["900", "500"] {
        let counted = StatedBalance { date: TODAY, amount: money(amount) };
        db.edit(Edit::StateBalance { account: account.clone(), balance: counted }).await;
        assert_eq!(balance(&db).await, Some(money(amount)));
    }
    db.edit(spend("-45")).await;
    assert_eq!(balance(&db).await, Some(money("455")));
}

async fn a_balance_cannot_predate_the_banks(db: Database) {
    let statement = "Fecha,Concepto,Monto,Saldo\n2026-08-13,OXXO,-10,990\n2026-08-14,CFE,-90,900\n";
    import(&db.ledger, [file("Débito", statement)]).await;
    let account = db.account("Débito").await.id;
    let state = |date| Edit::StateBalance {
        account: account.clone(),
        balance: StatedBalance { date, amount: money("7") },
    };
    db.refuses(state(Date::constant(2026, 8, 1)), "a later balance").await;
    db.edit(state(TODAY)).await;
    assert_eq!(balance(&db).await, Some(money("7")));
}

async fn only_an_empty_account_is_deleted(db: Database) {
    import(&db.ledger, [august("Débito", &["13,OXXO,-10"])]).await;
    let new = NewAccount {
        name: "debito".into(),
        account_type: AccountType::Savings,
        context: Context::Personal,
        currency: Currency::MXN,
    };
    db.refuses(Edit::AddAccount { account: new, balance: None }, "already have an account").await;
    let account = db.account("Débito").await;
    db.refuses(Edit::DeleteAccount(account.id.clone()), "has transactions").await;
    let close = Edit::UpdateAccount(Account { closed: true, ..account.clone() });
    db.edit(close.clone()).await;
    db.refuses(close, "changed while").await;
    db.refuses(Edit::AddTransaction { account: Some(account.id.clone()), terms: tacos("-1") }, "is closed")
        .await;
    db.edit(db.deleting("oxxo").await).await;
    db.edit(Edit::DeleteAccount(account.id)).await;
    assert_eq!(db.sheet(Section::Accounts).await.accounts, []);
}

async fn lines_follow_their_accounts_context(db: Database) {
    let business = august("Negocio", &["14,SPEI ENVIADO VALENTINA,-800", "15,CFE,-5"]);
    import(&db.ledger, [august("Débito", &["14,SPEI RECIBIDO CAFE,800"]), business]).await;
    db.edit(Edit::UpdateAccount(Account { context: Context::Personal, ..db.account("Negocio").await })).await;
    assert_eq!(db.find("cfe").await.terms.lines[0].context, Context::Personal);
    assert_eq!(
        stored(&db.ledger, &["amount", "kind"]).await,
        ["-5.00 | expense", "-800.00 | transfer", "800.00 | transfer"]
    );
}

async fn rates_and_the_base_currency_revalue_every_line(db: Database) {
    let dollars = august("Dólares", &["05,AAA,-10.01", "20,BBB,-1"]);
    import(&db.ledger, [august("Débito", &["13,OXXO,-100"]), dollars]).await;
    let total = async || {
        let books = db.ledger.read(&ProfileId::me()).await.unwrap();
        books.total(&Selection::everything(Period::ALL_TIME)).await.unwrap().amount.to_string()
    };
    db.edit(Edit::UpdateAccount(Account { currency: Currency::USD, ..db.account("Dólares").await })).await;
    assert_eq!(total().await, "-100.00");
    let day = |day| Date::constant(2026, 8, day);
    let rate =
        |currency, date, rate: &str| Edit::SetRate(Rate { currency, date, rate: rate.parse().unwrap() });
    db.refuses(rate(Currency::USD, day(1), "0"), "above zero").await;
    db.refuses(rate(Currency::MXN, day(1), "2"), "base currency").await;
    db.edit(rate(Currency::USD, day(1), "18.5")).await;
    db.edit(rate(Currency::USD, day(10), "20")).await;
    assert_eq!(total().await, "-305.19");

    let profile = db.sheet(Section::Profile).await.profile;
    let unknown = ProfileTerms { region: "México".into(), ..profile.clone() };
    db.refuses(Edit::UpdateProfile(unknown), "two-letter").await;
    let moved = ProfileTerms { currency: Currency::USD, name: "Ana".into(), ..profile.clone() };
    db.edit(Edit::UpdateProfile(moved.clone())).await;
    assert_eq!((total().await.as_str(), db.sheet(Section::Profile).await.profile), ("-11.01", moved));
    db.edit(Edit::UpdateProfile(profile)).await;
    assert_eq!(total().await, "-305.19");
    for (date, left) in [(day(1), "-320.20"), (day(10), "-100.00")] {
        db.edit(Edit::DeleteRate { currency: Currency::USD, date }).await;
        assert_eq!(total().await, left);
    }
}
