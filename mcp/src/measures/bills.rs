//! A bill's amount, and where it comes from.

use lienzo_analysis::bills::Bill;
use lienzo_shared::{domain::bills::BillKind, messages, text::figure::Figure};

use super::charges::usual_charge;
use crate::report::{Basis, Report};

messages! {
    entered: "Lo capturaste tú, en Pagos.", "You entered it, under Bills.";
    from_statement: "El pago para no generar intereses del estado de cuenta, menos lo que ya pagaste.",
        "The statement's payment to owe no interest, less what you have paid.";
    from_charges: "Lo cargado en ese periodo, con sus mensualidades y tu gasto habitual de los días que faltan.",
        "What was charged in that cycle, with its instalments and your usual spending on the days still to come.";
    from_terms: "El pago mensual que capturaste en Deudas.", "The monthly payment that you entered under Debts.";
    from_invoice: "El saldo de la factura a crédito, menos lo que ya se ve en el banco.", "What is unpaid of the invoice on credit, less what the bank already shows.";
    from_taxes: "Una estimación del IVA y el ISR del mes anterior, hecha con tus CFDI. Si a ese mes le faltan días o facturas, es al menos el promedio de los últimos tres.",
        "An estimate of the month before's IVA and ISR, made from your CFDI. If that month lacks days or invoices, it is at least the mean of the last three.";
    from_plan: "La mensualidad de una compra a meses. Va dentro del pago de su tarjeta.",
        "The instalment of a purchase. It is part of its card's payment.";
}

pub(crate) fn record(report: &mut Report, key: &str, bill: &Bill) -> Figure {
    let (lang, origin) = (report.lang, &bill.origin);
    let method = match origin.kind {
        _ if !origin.charges.is_empty() => return usual_charge(report, key, &origin.name, &origin.charges),
        BillKind::Card if origin.is_estimate => from_charges(lang),
        BillKind::Card => from_statement(lang),
        BillKind::Invoice => from_invoice(lang),
        BillKind::Tax => from_taxes(lang),
        BillKind::Instalment => from_plan(lang),
        BillKind::Loan if !origin.is_entered => from_terms(lang),
        BillKind::Loan | BillKind::Own | BillKind::Recurring => entered(lang),
    };
    report.add(key, Figure::money(&origin.name, bill.amount, report.currency), Basis::stated(method))
}
