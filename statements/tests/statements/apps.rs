//! Moving in from another app: one file with its accounts, categories, transfers, splits and notes.

use lienzo_shared::{Date, Money, domain::books::AccountType};

use crate::{parse_whole, sorted};

pub const YNAB: &str =
    "Account,Flag,Date,Payee,Category Group/Category,Category Group,Category,Memo,Outflow,Inflow,Cleared
Banco,,16/05/2026,Tienda Sol,Casa: Comida,Casa,Comida,Split (1/3) fruta,$70.00,$0.00,Cleared
Banco,,16/05/2026,Tienda Sol,Casa: Hogar,Casa,Hogar,Split (2/3),$30.00,$0.00,Cleared
Banco,,16/05/2026,Transfer : Efectivo,,,,Split (3/3),$200.00,$0.00,Cleared
Efectivo,,16/05/2026,Transfer : Banco,,,,,$0.00,$200.00,Cleared
Banco,,15/05/2026,Acme,Inflow: Ready to Assign,Inflow,Ready to Assign,quincena,$0.00,\"$1,000.00\",Cleared
Banco,,13/05/2026,Starting Balance,Inflow: Ready to Assign,Inflow,Ready to Assign,,$0.00,$500.00,Reconciled";

#[test]
fn ynab() {
    let file = YNAB;
    let with_tabs = file
        .replace("\"$1,000.00\"", "1.000;00")
        .replace(',', "\t")
        .replace(".00\t", ",00 €\t")
        .replace(";00", ",00")
        .replace('$', "");
    for file in [file, &with_tabs] {
        let parsed = parse_whole(file);
        let mut rows = sorted(&parsed);
        rows.sort();
        assert_eq!(
            rows,
            [
                "Banco: -100.00 Tienda Sol [Comida -70.00, Hogar -30.00] fruta",
                "Banco: -200.00 Transfer : Efectivo [transfer]",
                "Banco: 1000.00 Acme [] quincena",
                "Efectivo: 200.00 Transfer : Banco [transfer]",
            ]
        );
        assert_eq!(parsed[0].statement.closing.unwrap().amount, Money::from_units(1200));
        assert_eq!(
            (parsed[0].dialect, parsed[1].statement.account.account_type),
            (Some("YNAB"), Some(AccountType::Cash))
        );
    }
}

#[test]
fn actual_whether_or_not_a_split_repeats_its_total() {
    for total in ["0,-100", "-100,0"] {
        let file = format!(
            "Account,Date,Payee,Notes,Category,Amount,Split_Amount,Cleared
Banco,2026-05-16,Tienda Sol,(SPLIT INTO 2) semana,,{total},Cleared
Banco,2026-05-16,Tienda Sol,(SPLIT 1 OF 2) ,Comida,-70,0,Cleared
Banco,2026-05-16,Tienda Sol,(SPLIT 2 OF 2) ,Hogar,-30,0,Cleared
Banco,2026-05-17,Alcancía,,,-40,0,Cleared
Alcancía,2026-05-17,Banco,,,40,0,Cleared"
        );
        assert_eq!(
            sorted(&parse_whole(&file)),
            [
                "Banco: -100.00 Tienda Sol [Comida -70.00, Hogar -30.00] semana",
                "Banco: -40.00 Alcancía [transfer]",
                "Alcancía: 40.00 Banco [transfer]"
            ]
        );
    }
}

pub const FIREFLY: &str = "group_id,type,amount,currency_code,description,date,source_name,source_type,destination_name,destination_type,category,tags,notes
1,Opening balance,500.00,MXN,Inicio,2026-05-01T00:00:00-06:00,Inicial,Initial balance account,Banco,Asset account,,,
2,Deposit,1000.00,MXN,Quincena,2026-05-15T00:00:00-06:00,Acme,Revenue account,Banco,Asset account,Sueldo,,
3,Withdrawal,-70.00,MXN,Compra,2026-05-16T00:00:00-06:00,Banco,Asset account,Tienda Sol,Expense account,Comida,\"boda,fin de año\",regalo
3,Withdrawal,-30.00,MXN,Compra,2026-05-16T00:00:00-06:00,Banco,Asset account,Tienda Sol,Expense account,Hogar,,
4,Transfer,40.00,MXN,Guardar,2026-05-17T00:00:00-06:00,Banco,Asset account,Alcancía,Asset account,,,";

#[test]
fn firefly_whichever_sign_it_wrote() {
    let file = FIREFLY;
    for file in [file.to_owned(), file.replace("Deposit,", "Deposit,-").replace("Transfer,", "Transfer,-")] {
        assert_eq!(
            sorted(&parse_whole(&file)),
            [
                "Banco: 1000.00 Quincena [Sueldo]",
                "Banco: -100.00 Compra [Comida -70.00, Hogar -30.00] regalo #boda #fin_de_año",
                "Banco: -40.00 Guardar [transfer]",
                "Alcancía: 40.00 Guardar [transfer]",
            ]
        );
    }
}

#[test]
fn mint_and_monarch_put_the_month_first() {
    let mint =
        "Date,Description,Original Description,Amount,Transaction Type,Category,Account Name,Labels,Notes
5/03/2026,Sol,SOL 114,62.18,debit,Groceries,Checking,trip,eggs
5/04/2026,Payment,THANK YOU,90.00,credit,Credit Card Payment,Visa,,";
    let monarch = "Date,Merchant,Category,Account,Original Statement,Notes,Amount,Tags
2026-05-03,Sol,Groceries,Checking,SOL 114,eggs,-62.18,trip
2026-05-04,Payment,Credit Card Payment,Visa,THANK YOU,,90.00,";
    for file in [mint, monarch] {
        let parsed = parse_whole(file);
        assert_eq!(
            sorted(&parsed),
            ["Checking: -62.18 SOL 114 [Groceries] eggs #trip", "Visa: 90.00 THANK YOU [transfer]"]
        );
        assert_eq!(
            (parsed[0].statement.rows[0].date, &parsed[0].statement.warnings),
            (Date::constant(2026, 5, 3), &vec![])
        );
    }
}

#[test]
fn money_manager_and_a_line_that_it_cannot_read() {
    let parsed = parse_whole(
        "Period,Accounts,Category,Subcategory,Note,MXN,Income/Expense,Description,Amount,Currency,Accounts
05/15/2026 09:00:00,Banco,Salary,,Quincena,900,Income,,900,MXN,900
05/16/2026 09:00:00,Banco,Efectivo,,,200,Transfer-Out,,200,MXN,200
05/16/2026 09:00:00,Efectivo,Banco,,,200,Transfer-In,,200,MXN,200
05/17/2026 09:00:00,Efectivo,Food,,Tacos,60,Exp.,con Luis,60,MXN,60
05/18/2026 09:00:00,Efectivo,Food,,Tacos,60,Otro,,60,MXN,60",
    );
    assert_eq!(
        sorted(&parsed),
        [
            "Banco: 900.00 Quincena [Salary]",
            "Banco: -200.00 Efectivo [transfer]",
            "Efectivo: 200.00 Banco [transfer]",
            "Efectivo: -60.00 Tacos [Food] con Luis"
        ]
    );
    assert_eq!(parsed[0].statement.rejected[0].line, 6);
}

#[test]
fn money_manager_in_spanish() {
    let parsed = parse_whole(
        "Período,Cuentas,Categoría,Subcategoría,Nota,MXN,Ingreso/Gasto,Descripción,Importe,Moneda
16/05/2026,Banco,Efectivo,,Cajero,200,Dinero gastado,,200,MXN
17/05/2026,Efectivo,Comida,,Tacos,60,Gastos,con Luis,60,MXN",
    );
    assert_eq!(
        sorted(&parsed),
        ["Banco: -200.00 Cajero [transfer]", "Efectivo: -60.00 Tacos [Comida] con Luis"]
    );
}
