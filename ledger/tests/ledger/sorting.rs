//! Categories, kinds and pairs of imported rows.

use lienzo_ledger::Actor;
use lienzo_shared::{
    Lang, Money,
    api::bookkeeping::Edit,
    domain::{
        books::ProfileId,
        records::{Rule, StatedBalance},
    },
};

use crate::{
    database::Database,
    statements::{august, edit, import, stored, undo},
};

crate::on_both_databases!(
    the_file_then_rules_then_corrections_then_the_list,
    kinds_follow_what_the_money_did,
    pairs_are_found_whichever_file_comes_first,
    undoing_one_side_frees_the_other,
);

const SORTED: [&str; 3] = ["amount", "category", "kind"];

async fn the_file_then_rules_then_corrections_then_the_list(db: Database) {
    import(&db.ledger, [august("Débito", &["01,OXXO,-1", "01,COSTCO,-1"])]).await;
    db.execute("UPDATE lines SET category_id = 'gifts', corrected = 1").await.unwrap();
    edit(
        &db.ledger,
        Edit::SetRule { rule: Rule { pattern: "oxxo".into(), category: "pets".into() }, apply: false },
    )
    .await;
    let rows = [
        "13,OXXO,-2,Antojos",
        "13,OXXO,-3,supermercado",
        "13,OXXO 77,-4",
        "13,COSTCO SUR,-5",
        "13,CFE,-6",
        "13,DOÑA LUPE,-7",
    ];
    import(&db.ledger, [august("Débito", &rows)]).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "merchant", "category"]).await[2..],
        [
            "-2.00 | OXXO | Antojos",
            "-3.00 | OXXO | Groceries",
            "-4.00 | OXXO | Pets",
            "-5.00 | Costco | Gifts and donations",
            "-6.00 | CFE | Utilities",
            "-7.00 | Doña Lupe | Uncategorised",
        ]
    );
}

async fn kinds_follow_what_the_money_did(db: Database) {
    let rows = [
        "13,PAGO TARJETA DE CREDITO,-1",
        "13,RETIRO CAJERO,-2",
        "13,DEVOLUCION ZARA,3",
        "13,PRESTAMO PERSONAL,4",
        "13,SPEI RECIBIDO,5",
    ];
    import(&db.ledger, [august("Débito", &rows)]).await;
    import(&db.ledger, [august("Efectivo", &["01,TACOS,-6"]), august("Débito", &["20,RETIRO CAJERO,-7"])])
        .await;
    assert_eq!(
        stored(&db.ledger, &SORTED).await,
        [
            "-1.00 | Card payment | transfer",
            "-2.00 | Cash withdrawals | expense",
            "-6.00 | Food and dining | expense",
            "-7.00 | Moved to cash | transfer",
            "3.00 | Shopping | refund",
            "4.00 | Loan received | financing",
            "5.00 | Uncategorised | income",
        ]
    );

    let mut change = db.ledger.write(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
    let cash = change.account_named("Efectivo").await.unwrap().unwrap();
    for (counted_on, expected) in [("2026-07-31", 101), ("2026-08-20", 100)] {
        let balance = StatedBalance { date: counted_on.parse().unwrap(), amount: Money::from_units(100) };
        change.apply(Edit::StateBalance { account: cash.id.clone(), balance }).await.unwrap();
        assert_eq!(change.balance_of(&cash).await.unwrap().unwrap().amount(), Money::from_units(expected));
    }
}

async fn pairs_are_found_whichever_file_comes_first(db: Database) {
    let files = || {
        [
            august(
                "Débito",
                &[
                    "13,SPEI ENVIADO NU,-900",
                    "14,SPEI RECIBIDO CAFE,800",
                    "15,SPEI ENVIADO,-70",
                    "16,OXXO,-60",
                ],
            ),
            august("Tarjeta", &["15,SU PAGO GRACIAS,900", "16,SU PAGO GRACIAS,60"]),
            august("Negocio", &["14,SPEI ENVIADO VALENTINA,-800", "15,SPEI RECIBIDO,70"]),
        ]
    };
    for order in [[0, 1, 2], [2, 1, 0]] {
        let mut files = files().map(Some);
        let mut reports = Vec::new();
        for index in order {
            reports.push(import(&db.ledger, [files[index].take().unwrap()]).await);
        }
        assert_eq!(reports.iter().map(|report| report.paired).sum::<usize>(), 3);
        assert_eq!(
            stored(&db.ledger, &SORTED).await,
            [
                "-60.00 | Groceries | expense",
                "-70.00 | Transfer | transfer",
                "-800.00 | Owner's draw | expense",
                "-900.00 | Card payment | transfer",
                "60.00 | Card payment | transfer",
                "70.00 | Transfer | transfer",
                "800.00 | Owner's draw | income",
                "900.00 | Card payment | transfer",
            ]
        );
        for report in &reports {
            undo(&db.ledger, report).await;
        }
    }
}

async fn undoing_one_side_frees_the_other(db: Database) {
    import(&db.ledger, [august("Débito", &["13,SPEI ENVIADO,-900"])]).await;
    let savings = import(&db.ledger, [august("Ahorro", &["13,SPEI RECIBIDO,900"])]).await;
    assert_eq!(savings.paired, 1);
    undo(&db.ledger, &savings).await;
    assert_eq!(stored(&db.ledger, &["category", "kind", "pairId"]).await, ["Uncategorised | expense | -"]);
}
