use lienzo_shared::{
    api::bookkeeping::{Edit, Section},
    domain::{
        books::{CategoryId, Context, Kind},
        records::Rule,
    },
};

use super::money;
use crate::{
    database::Database,
    statements::{august, import, stored},
};

crate::on_both_databases!(
    the_review_sorts_a_merchant_at_once,
    a_rule_spares_longer_rules_and_the_persons_choices,
    a_deleted_category_hands_over_its_lines_and_rules,
);

fn rule(pattern: &str, category: &str, apply: bool) -> Edit {
    Edit::SetRule { rule: Rule { pattern: pattern.into(), category: category.into() }, apply }
}

async fn the_review_sorts_a_merchant_at_once(db: Database) {
    let rows = ["01,DOÑA LUPE,-10", "02,DOÑA LUPE,-20", "03,DOÑA LUPE,5", "04,OXXO,-1"];
    import(&db.ledger, [august("Débito", &rows)]).await;
    let listed = db.sheet(Section::Review).await.listed;
    let groups: Vec<_> = listed.unsorted.iter().map(|group| (group.count, group.total)).collect();
    assert_eq!((listed.unsorted_count, groups), (3, vec![(2, money("-30")), (1, money("5"))]));
    let sort = |at: usize, category: &str, remember| Edit::SortGroup {
        group: listed.unsorted[at].group.clone(),
        category: category.into(),
        remember,
    };
    db.refuses(sort(0, "owner_draw", false), "owner's draw").await;
    assert_eq!(db.edit(sort(0, "food", true)).await.sorted, Some(2));
    db.refuses(sort(0, "pets", true), "already have a category").await;
    db.edit(sort(1, "food", false)).await;
    import(&db.ledger, [august("Débito", &["20,FONDA DOÑA LUPE CENTRO,-40"])]).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "category", "kind"]).await[1..],
        [
            "-10.00 | Food and dining | expense",
            "-20.00 | Food and dining | expense",
            "-40.00 | Food and dining | expense",
            "5.00 | Food and dining | refund",
        ]
    );
}

async fn a_rule_spares_longer_rules_and_the_persons_choices(db: Database) {
    import(&db.ledger, [august("Débito", &["01,OXXO A,-1", "02,OXXO GAS,-2", "03,OXXO B,-3", "04,CFE,-4"])])
        .await;
    db.edit(db.changing("oxxo b", |terms| terms.lines[0].category = "gifts".into()).await).await;
    db.edit(db.changing("cfe", |terms| terms.note = "Pagado en OXXO".into()).await).await;
    db.refuses(rule(" o ", "food", true), "2 to 120").await;
    db.edit(rule("Oxxo Gas", "transport", true)).await;
    assert_eq!(db.edit(rule("OXXO", "pets", true)).await.sorted, Some(1));
    assert_eq!(
        stored(&db.ledger, &["amount", "category"]).await,
        ["-1.00 | Pets", "-2.00 | Transport", "-3.00 | Gifts and donations", "-4.00 | Utilities"]
    );
    db.edit(Edit::DeleteRule("oxxo".into())).await;
    assert_eq!(db.sheet(Section::Categories).await.listed.rules.len(), 1);
}

async fn a_deleted_category_hands_over_its_lines_and_rules(db: Database) {
    import(&db.ledger, [august("Débito", &["01,OXXO,-1"])]).await;
    let add = |name: &str| Edit::AddCategory { name: name.into(), kind: Kind::Expense };
    db.refuses(add("vivienda"), "already a category").await;
    db.edit(add("Antojos")).await;
    let id = db.sheet(Section::Categories).await.categories.into_iter().find(|one| one.is_own).unwrap().id;
    db.edit(rule("oxxo", id.as_str(), true)).await;
    let budget = Edit::SetBudget {
        context: Context::Personal,
        category: id.clone(),
        monthly: money("9"),
        revision: 0,
    };
    db.edit(budget.clone()).await;
    db.refuses(budget, "already has a budget").await;
    db.edit(Edit::RenameCategory { id: id.clone(), name: "Botanas".into() }).await;
    assert_eq!(stored(&db.ledger, &["category"]).await, ["Botanas"]);

    let delete = |id: &CategoryId, heir: &str| Edit::DeleteCategory { id: id.clone(), heir: heir.into() };
    db.refuses(delete(&"food".into(), "pets"), "cannot be changed").await;
    db.refuses(delete(&id, "salary"), "same kind").await;
    db.edit(delete(&id, "food")).await;
    assert_eq!(stored(&db.ledger, &["category"]).await, ["Food and dining"]);
    assert_eq!(db.sheet(Section::Categories).await.listed.rules[0].category.as_str(), "food");
    assert_eq!(db.sheet(Section::Budgets).await.listed.budgets, []);
}
