use lienzo_ledger::{
    Actor, Books,
    query::{
        Dimension,
        selection::{Selection, Valuation},
        sums::{Order, Page},
    },
};
use lienzo_shared::{
    Date, Lang, Money, Period,
    api::bookkeeping::Edit,
    domain::{
        books::{AccountType, ContextView, ProfileId},
        calendar::{add_months, months_between},
        categories::OWNER_DRAW,
        records::Account,
    },
};

use crate::database::{Database, TODAY};

crate::on_both_databases!(
    has_eighteen_months_and_balances_that_add_up,
    the_owners_draw_agrees_and_is_absent_from_the_whole,
    every_grouping_and_the_rows_add_up_to_the_total,
    gains_the_missing_days_and_can_be_reset,
);

async fn demo(db: &Database) -> Books {
    db.ledger.read(&ProfileId::demo()).await.unwrap()
}

async fn has_eighteen_months_and_balances_that_add_up(db: Database) {
    let books = demo(&db).await;
    let span = books.span(&Selection::everything(Period::ALL_TIME)).await.unwrap().unwrap();
    assert_eq!((months_between(span.from, span.to), span.to), (18, TODAY));
    for account in books.accounts().await.unwrap() {
        let all = Selection { accounts: vec![account.id.clone()], ..Selection::everything(Period::ALL_TIME) };
        let balance = books.balance_of(&account).await.unwrap().unwrap().amount();
        assert_eq!(balance, books.total(&all).await.unwrap().amount, "{}", account.name);
        assert_eq!(balance.is_negative(), account.account_type.is_debt(), "{}", account.name);
        if account.account_type == AccountType::Savings {
            assert_eq!(balance, Money::from_units(55_800));
        }
    }
}

async fn the_owners_draw_agrees_and_is_absent_from_the_whole(db: Database) {
    let books = demo(&db).await;
    let draws = |view| Selection::of(view, Period::ALL_TIME).in_category(OWNER_DRAW.into());
    let received = books.total(&draws(ContextView::Personal).income()).await.unwrap();
    let paid = books.total(&draws(ContextView::Business).spending()).await.unwrap();
    assert_eq!((received.amount, received.count), (-paid.amount, 19));
    assert_eq!(books.total(&draws(ContextView::All)).await.unwrap().count, 0);
}

async fn every_grouping_and_the_rows_add_up_to_the_total(db: Database) {
    use Dimension::*;
    let books = demo(&db).await;
    let spending = Selection::of(ContextView::Personal, Period::quarter_of(add_months(TODAY, -3))).spending();
    let total = books.total(&spending).await.unwrap();
    assert!(total.amount.is_negative());
    for by in [Category, Merchant, Account, Day, Month, Weekday] {
        let groups = books.groups(&spending, by).await.unwrap();
        assert_eq!(groups.iter().map(|group| group.total.amount).sum::<Money>(), total.amount, "{by:?}");
    }
    let page = Page { order: Order::Largest, offset: 0, limit: total.count };
    let rows = books.rows(&spending, page, Lang::En).await.unwrap();
    assert_eq!(rows.iter().map(|row| row.amount).sum::<Money>(), total.amount);
    assert_eq!(rows[0].category, "Housing");

    let mondays = Selection { weekdays: vec![jiff::civil::Weekday::Monday], ..spending.clone() };
    let by_hand = rows.iter().filter(|row| row.date.weekday() == jiff::civil::Weekday::Monday).count();
    assert_eq!(books.total(&mondays).await.unwrap().count as usize, by_hand);
    let search =
        |text: &str| Selection { text: Some(text.into()), valuation: Valuation::Own, ..spending.clone() };
    assert_eq!(books.total(&search("dépto")).await.unwrap().count, 3);
    assert_eq!(books.total(&search("%")).await.unwrap().count, 0);
}

async fn gains_the_missing_days_and_can_be_reset(db: Database) {
    let past = Selection::everything(Period::new(Period::ALL_TIME.from, TODAY)).spending();
    let before = demo(&db).await.total(&past).await.unwrap();
    let mut change = db.ledger.write(&ProfileId::demo(), Actor::Person, Lang::Es).await.unwrap();
    let renamed = Account { name: "Mi débito".into(), ..change.accounts().await.unwrap().remove(0) };
    change.apply(Edit::UpdateAccount(renamed)).await.unwrap();
    change.ensure_category("Plantas", lienzo_shared::domain::books::Kind::Expense).await.unwrap();
    change.commit().await.unwrap();

    let later = Date::constant(2027, 9, 7);
    db.set_today(later);
    let books = demo(&db).await;
    assert_eq!(books.total(&past).await.unwrap(), before);
    assert_eq!(books.span(&Selection::everything(Period::ALL_TIME)).await.unwrap().unwrap().to, later);
    assert!(
        books.coverage(ContextView::All).await.unwrap().is_whole(Period::new(TODAY, add_months(later, -1)))
    );
    assert_eq!(books.accounts().await.unwrap().len(), 4, "a renamed account is still the same one");
    assert!(books.goals().await.unwrap()[0].terms.target_date > Some(later));
    assert!(books.categories().await.unwrap().named("plantas").is_some());
    drop(books);

    db.ledger.reset_demo(&ProfileId::demo()).await.unwrap();
    assert!(demo(&db).await.categories().await.unwrap().named("plantas").is_none());
}
