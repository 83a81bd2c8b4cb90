//! The owner's own money: across currencies, to savings, as a draw, and in instalments.

use lienzo_shared::{Currency, Date, domain::books::ProfileId};

use crate::{
    database::Database,
    statements::{august, file, import, stored, undo},
};

crate::on_both_databases!(
    a_transfer_across_currencies_is_paired_and_gives_a_rate,
    savings_and_the_owners_draw_are_no_spending,
    an_equal_amount_with_someone_else_is_no_transfer,
    instalments_are_read_from_descriptions,
);

const fn day(day: i8) -> Date {
    Date::constant(2026, 8, day)
}

async fn a_transfer_across_currencies_is_paired_and_gives_a_rate(db: Database) {
    let dollars = "Date,Amount,Currency,Description,Exchange From,Exchange To,Exchange Rate\n\
        2026-08-13,-500.00,USD,Sent money to Laura Ejemplo Soto,USD,MXN,18.20\n";
    let pesos = [
        "14,SPEI RECIBIDO STP DEL CLIENTE WISE PAGOS MEXICO SA DE CV,9100",
        "14,SPEI RECIBIDO DEL CLIENTE MUEBLES DEL BAJIO SA DE CV,9000",
    ];
    import(&db.ledger, [file("Wise", dollars)]).await;
    let rates = db.ledger.read(&ProfileId::me()).await.unwrap().rates().await.unwrap();
    assert_eq!(rates.convert("10".parse().unwrap(), Currency::USD, day(13)), "182".parse().ok());
    let second = import(&db.ledger, [august("Negocio", &pesos)]).await;
    assert_eq!(
        stored(&db.ledger, &["amount", "kind"]).await,
        ["-500.00 | transfer", "9000.00 | income", "9100.00 | transfer"]
    );
    assert!(db.find("sent money").await.paired_with.is_some());
    undo(&db.ledger, &second).await;
    assert_eq!(db.find("sent money").await.paired_with, None);
}

async fn savings_and_the_owners_draw_are_no_spending(db: Database) {
    let personal = [
        "02,SPEI RECIBIDO BANORTE / 0011 072 0208260mi sueldo LAURA EJEMPLO SOTO,20000",
        "03,SPEI ENVIADO STP / 0022 646 0308260compra CETESDIRECTO,-3000",
        "04,TRASPASO A CUENTA DE AHORRO,-1000",
    ];
    let business = ["02,SPEI ENVIADO BBVA BENEF:LAURA EJEMPLO SOTO (DATO NO VERIFICADO) mi sueldo,-20000"];
    import(&db.ledger, [august("Débito", &personal), august("Negocio", &business)]).await;
    let rows = stored(&db.ledger, &["amount", "category"]).await;
    assert_eq!(
        rows,
        ["-1000.00 | Transfer", "-20000.00 | Owner's draw", "-3000.00 | Transfer", "20000.00 | Owner's draw"]
    );
}

async fn an_equal_amount_with_someone_else_is_no_transfer(db: Database) {
    let rent = ["02,SPEI ENVIADO HSBC / 0011223344 021 0405260renta agosto LUIS EJEMPLO SOTO,-9000"];
    let sale = ["02,SPEI RECIBIDO DEL CLIENTE MUEBLES DEL BAJIO SA DE CV,9000"];
    import(&db.ledger, [august("Débito", &rent), august("Negocio", &sale)]).await;
    assert_eq!(stored(&db.ledger, &["kind"]).await, ["expense", "income"]);
}

async fn instalments_are_read_from_descriptions(db: Database) {
    let rows = [
        "01,ELEKTRA 05 DE 12 MSI,-100",
        "02,COPPEL MSI 003/006,-200",
        "03,SEGURO AUTO 2 DE 6 MESES SIN INTERESES,-300",
        "04,SEARS 1 DE 12 MSI,-400",
        "05,CANCELACION SEARS 1 DE 12 MSI,400",
        "05,TACOS 05/12,-50",
        "31,ELEKTRA 06 DE 12 MSI,-100",
    ];
    import(&db.ledger, [august("Tarjeta", &rows)]).await;
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let card = books.account_named("Tarjeta").await.unwrap().unwrap().id;
    for (on, left) in [(10, ["1200.00", "600.00", "700.00"]), (31, ["1200.00", "600.00", "600.00"])] {
        let plans = books.instalment_plans(&card, day(on)).await.unwrap();
        let mut remaining: Vec<_> = plans.iter().map(|plan| plan.terms.remaining.to_string()).collect();
        remaining.sort();
        assert_eq!(remaining, left, "on day {on}");
    }
}
