//! The words of the samples.

use lienzo_shared::{Lang, messages, screen::cards::EmptyReason};

messages! {
    pub long_name: "de la Sociedad Cooperativa de Productores Unidos del Noreste <img src=x onerror=alert(1)>",
        "of the United Producers' Cooperative Society of the Northeast <img src=x onerror=alert(1)>";
    pub gap: "Faltan estados de cuenta del 3 al 17 de noviembre en una cuenta.",
        "One account has no statement from November 3 to 17.";

    pub liquid: "Disponible", "Available";
    pub debt: "Deuda", "Debt";
    pub total: "Total", "Total";
    no_budget: "Aún no tienes presupuesto.", "You have no budget yet.";

    pub car_loan: "Crédito de auto", "Car loan";
    pub car: "Auto", "Car";
    pub needed: "Necesitas al mes", "Needed each month";
    pub saving: "Ahorras al mes", "Saved each month";
    pub monthly: "Aportación mensual", "Monthly contribution";
    pub fund: "Fondo de emergencia", "Emergency fund";
    pub covered: "Te alcanza para", "It would last";

    pub at_risk: "En riesgo", "At risk";



    no_data: "Aún no hay movimientos en este periodo.", "There are no transactions in this period yet.";
    no_match: "Ningún movimiento coincide con este filtro.", "No transaction matches this filter.";
    little_history: "Hacen falta más meses para saberlo.", "It takes a few more months to tell.";
    no_goal: "Aún no tienes una meta de ahorro.", "You have no savings goal yet.";
    no_application: "Aún no has solicitado un préstamo.", "You have not applied for a loan yet.";
    no_debt: "No tienes deudas registradas.", "You have no debts on record.";
    no_balance: "Falta el saldo de tus cuentas.", "Your accounts' balances are not known.";
    failed: "No se pudieron leer los datos de esta tarjeta.", "This card's data could not be read.";
}

pub fn why_empty(reason: EmptyReason, lang: Lang) -> &'static str {
    match reason {
        EmptyReason::NoData => no_data(lang),
        EmptyReason::NoMatch => no_match(lang),
        EmptyReason::TooLittleHistory => little_history(lang),
        EmptyReason::NoGoal => no_goal(lang),
        EmptyReason::NoBudget => no_budget(lang),
        EmptyReason::NoDebt => no_debt(lang),
        EmptyReason::NoApplication => no_application(lang),
        EmptyReason::Unpayable => lienzo_shared::finance::debts::Unpayable::BelowInterest.label(lang),
        EmptyReason::NoBalance => no_balance(lang),
        EmptyReason::Failed => failed(lang),
    }
}
