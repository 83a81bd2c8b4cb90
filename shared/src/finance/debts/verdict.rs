//! Why the winner wins, in words that the tool and the card both fill in.

use super::{Mode, Prepayment, Ranked, Saving, Start, Unpayable};
use crate::{
    Currency, Decimal, Lang, Money,
    domain::records::Debt,
    limits, messages,
    text::{Text, Tone, figure::Figure},
};

/// The least payment barely moves a debt, so the one that clears it in this time is given too.
const SENSIBLE_MONTHS: u32 = 36;

/// The names of a loan's figures.
pub mod words {
    crate::messages! {
        pub balance: "Saldo", "Balance";
        pub rate: "Tasa anual", "Yearly rate";
        pub payment: "Pago mensual", "Monthly payment";
        pub term: "Plazo restante", "Time left";
        pub interest: "Intereses", "Interest";
        pub fee: "Comisión por prepago", "Prepayment fee";
        pub net_saving: "Ahorro neto", "Net saving";
        pub yearly_return: "Rendimiento anual", "Yearly return";
        pub cetes_return: "CETES reinvertidos", "CETES, reinvested";
        pub prepayment: "Abono", "Prepayment";
        pub rate_rise: "Alza de tasas, en puntos", "Rate rise, in points";
        pub least_payment: "Pago mínimo para que baje", "Least payment that works";
        pub plan_cost: "Costo total si empiezas aquí", "Total cost if you start here";
        pub plan_saving: "Ahorro total si empiezas aquí", "Total saving if you start here";
        pub before: "Sin abonar", "Without prepaying";
        pub after: "Abonando", "Prepaying";
        pub schedule_columns: "Pago n.º,Mes,Pago,Intereses,IVA,Capital,Saldo", "No.,Month,Payment,Interest,VAT,Principal,Balance";
    }
}

messages! {
    none_payable: "Ninguna de estas deudas se termina de pagar con su pago actual.",
        "None of these debts gets paid off at its current payment.";
    no_saving: "Así, abonar no te ahorra nada: los intereses que evitas no superan la comisión.",
        "Prepaying this way saves nothing: the interest avoided is no more than the fee.";
    no_amount: "Elige un monto para ver cuánto ahorras.", "Choose an amount to see what you save.";
    alone: "Abonar a «{best}» te ahorra {netSaving}.", "Prepaying “{best}” saves you {netSaving}.";
    tie: "Da igual «{best}» que «{rival}»: ahorras {planSaving}.", "“{best}” and “{rival}” tie: you save {planSaving}.";
    dearer: "Conviene abonar a «{best}»: ahorras {netSaving}, porque su tasa es de {rate} y la de «{rival}», de {rivalRate}.",
        "Prepay “{best}”: you save {netSaving}, because its rate is {rate} against {rivalRate} for “{rival}”.";
    returns_more: "Conviene abonar a «{best}»: ahorras {netSaving}, porque con todos sus costos rinde {yearlyReturn} al año y «{rival}», {rivalReturn}.",
        "Prepay “{best}”: you save {netSaving}, because with all its costs it returns {yearlyReturn} a year against {rivalReturn} for “{rival}”.";
    runs_longer: "Ahorras más en «{best}», {netSaving}, porque ahí evitas intereses por más tiempo. Por año rinde {yearlyReturn}, y «{rival}», {rivalReturn}.",
        "You save most on “{best}”, {netSaving}, because there you avoid interest for longer. Per year it returns {yearlyReturn}, and “{rival}” {rivalReturn}.";
    grows: "Primero «{best}»: su pago de {payment} no cubre sus {interestDue} de intereses al mes, así que la deuda no baja. Necesita al menos {leastPayment} al mes, y con {sensiblePayment} la liquidas en tres años.",
        "“{best}” comes first: its payment of {payment} does not cover its {interestDue} of interest a month, so the debt does not fall. It needs at least {leastPayment} a month, and {sensiblePayment} clears it in three years.";
    will_grow: "Primero «{best}»: con las tasas supuestas, su pago de {payment} deja de cubrir los intereses. Necesita al menos {leastPayment} al mes, y con {sensiblePayment} la liquidas en tres años.",
        "“{best}” comes first: at the assumed rates, its payment of {payment} stops covering the interest. It needs at least {leastPayment} a month, and {sensiblePayment} clears it in three years.";
    costs_less: "Empieza por «{best}»: pagas {planCost} de intereses y comisiones entre todas tus deudas, contra {rivalCost} si empiezas por «{rival}». Al liquidar una, el abono y su pago pasan a la más cara.",
        "Start with “{best}”: you pay {planCost} in interest and fees over all your debts, against {rivalCost} if you start with “{rival}”. When one is cleared, the extra and its payment go to the dearest.";
    same_cost: "Da igual empezar por «{best}» que por «{rival}»: pagas {planCost} de intereses y comisiones entre todas tus deudas.",
        "Starting with “{best}” or with “{rival}” is the same: you pay {planCost} in interest and fees over all your debts.";
    clears: "Liquida «{best}» y abona los {leftOver} que sobran a «{next}»: ahorras {planSaving} en total. Por año, «{best}» rinde {yearlyReturn}, y «{rival}», {rivalReturn}.",
        "Clear “{best}” and put the {leftOver} left over into “{next}”: you save {planSaving} in all. Per year, “{best}” returns {yearlyReturn}, and “{rival}” {rivalReturn}.";
    clears_all: "Te alcanza para liquidar todas estas deudas: ahorras {planSaving}, y te sobran {leftOver} antes de comisiones.",
        "That clears all of these debts: you save {planSaving}, and {leftOver} is left over before fees.";
    interest_due: "Intereses del mes", "The month's interest";
    sensible_payment: "Pago para liquidar en tres años", "Payment to clear it in three years";
    left_over: "Sobrante", "Left over";
    beats_cetes: "Abonar a «{best}» rinde {yearlyReturn} al año, más que el {cetesReturn} de los CETES antes de impuestos.",
        "Prepaying “{best}” returns {yearlyReturn} a year, more than the {cetesReturn} of CETES before tax.";
    trails_cetes: "Abonar a «{best}» rinde {yearlyReturn} al año; los CETES dan {cetesReturn} antes de impuestos, y el dinero sigue disponible.",
        "Prepaying “{best}” returns {yearlyReturn} a year; CETES give {cetesReturn} before tax, and the money stays within reach.";
}

/// Sentences with placeholders, and what fills them.
pub struct Verdict {
    pub tone: Tone,
    pub why: &'static str,
    pub against_cetes: Option<&'static str>,
    pub names: Vec<(&'static str, String)>,
    pub figures: Vec<(&'static str, Figure)>,
}

impl Verdict {
    pub fn of(
        prepayment: &Prepayment,
        ranked: &[Ranked],
        cetes_pct: Option<Decimal>,
        currency: Currency,
        lang: Lang,
    ) -> Self {
        Self::of_starts(prepayment, &prepayment.starts(ranked), cetes_pct, currency, lang)
    }

    pub(crate) fn of_starts(
        prepayment: &Prepayment,
        starts: &[Start],
        cetes_pct: Option<Decimal>,
        currency: Currency,
        lang: Lang,
    ) -> Self {
        let figures = vec![("cetesReturn", Figure::percent(words::cetes_return(lang), cetes_pct))];
        let mut verdict = Self {
            tone: Tone::Trouble,
            why: none_payable(lang),
            against_cetes: None,
            names: vec![],
            figures,
        };
        let money = |label: &str, amount: Money| Figure::money(label, amount, currency);
        if let Some(first) = starts.first().filter(|it| it.loan.outcome == Err(Unpayable::BelowInterest)) {
            let (debt, rates) = (first.loan.debt, &prepayment.rates);
            verdict.names.push(("best", debt.name.clone()));
            verdict.figures.extend([
                ("payment", money(words::payment(lang), debt.payment)),
                ("interestDue", money(interest_due(lang), debt.interest_due(rates))),
                (
                    "leastPayment",
                    money(words::least_payment(lang), debt.least_payment(rates, limits::HORIZON_MONTHS)),
                ),
                (
                    "sensiblePayment",
                    money(sensible_payment(lang), debt.least_payment(rates, SENSIBLE_MONTHS)),
                ),
            ]);
            verdict.why = if debt.payment > debt.interest_due(rates) { will_grow(lang) } else { grows(lang) };
            return verdict;
        }
        let mut payable =
            starts.iter().filter_map(|it| Some((it.loan.debt, it.loan.outcome.as_ref().ok()?, it.plan?)));
        let Some((debt, best, plan)) = payable.next() else { return verdict };
        // Of the others, the one with the best claim. Reversed, so that the better ranked wins a tie.
        let is_monthly = prepayment.mode == Mode::ExtraMonthly;
        let rival = match is_monthly {
            true => payable.next(),
            false => payable.rev().max_by_key(|(_, saving, _)| saving.yearly_return_pct),
        };

        let rate = |debt: &Debt| Figure::percent(words::rate(lang), prepayment.rates.in_month(debt, 1));
        let yearly = |saving: &Saving| Figure::percent(words::yearly_return(lang), saving.yearly_return_pct);
        verdict.names.push(("best", debt.name.clone()));
        verdict.figures.extend([
            ("netSaving", money(words::net_saving(lang), best.net)),
            ("planCost", money(words::plan_cost(lang), plan.cost)),
            ("planSaving", money(words::plan_saving(lang), plan.saving)),
            ("rate", rate(debt)),
            ("yearlyReturn", yearly(best)),
        ]);
        let owed: Money = starts.iter().filter(|it| it.plan.is_some()).map(|it| it.loan.debt.balance).sum();
        let spare = Some(prepayment.amount - owed)
            .filter(|spare| !is_monthly && rival.is_some() && !spare.is_negative());
        if let Some(spare) = spare {
            verdict.figures.push(("leftOver", money(left_over(lang), spare)));
        } else if let Some((amount, next)) = plan.left_over {
            verdict.names.push(("next", next.name.clone()));
            verdict.figures.push(("leftOver", money(left_over(lang), amount)));
        }
        if let Some((debt, saving, plan)) = rival {
            verdict.names.push(("rival", debt.name.clone()));
            verdict.figures.extend([
                ("rivalRate", rate(debt)),
                ("rivalReturn", yearly(saving)),
                ("rivalCost", money(words::plan_cost(lang), plan.cost)),
            ]);
        }
        verdict.tone = if plan.saving.is_positive() { Tone::Good } else { Tone::Neutral };
        verdict.why = match rival {
            _ if !prepayment.amount.is_positive() => no_amount(lang),
            _ if !plan.saving.is_positive() => no_saving(lang),
            None => alone(lang),
            Some((.., rival)) if is_monthly && rival.cost == plan.cost => same_cost(lang),
            Some(_) if is_monthly => costs_less(lang),
            Some(_) if spare.is_some() => clears_all(lang),
            Some(_) if plan.left_over.is_some() => clears(lang),
            Some((.., rival)) if rival.cost == plan.cost => tie(lang),
            Some((other, rival, _)) if best.yearly_return_pct > rival.yearly_return_pct => {
                if rate(debt).value > rate(other).value { dearer(lang) } else { returns_more(lang) }
            }
            Some(_) => runs_longer(lang),
        };
        verdict.against_cetes = (best.yearly_return_pct.zip(cetes_pct))
            .map(|(own, cetes)| if own > cetes { beats_cetes(lang) } else { trails_cetes(lang) });
        verdict
    }

    pub fn fill(&self, template: &str) -> Text {
        Text::fill(template, |key| {
            let name = self.names.iter().find(|it| it.0 == key).map(|it| it.1.as_str().into());
            name.or_else(|| self.figures.iter().find(|it| it.0 == key).map(|it| it.1.clone().into()))
        })
    }
}
