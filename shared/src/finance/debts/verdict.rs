//! Why the winner wins, in words that the tool and the card both fill in.

use super::{Mode, Prepayment, Ranked, Saving};
use crate::{
    Currency, Decimal, Lang,
    domain::records::Debt,
    messages,
    text::{Text, Tone, figure::Figure},
};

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
    tie: "Da igual «{best}» que «{rival}»: ahorras {netSaving}.", "“{best}” and “{rival}” tie: you save {netSaving}.";
    dearer: "Conviene abonar a «{best}»: ahorras {netSaving}, porque su tasa es de {rate} y la de «{rival}», de {rivalRate}.",
        "Prepay “{best}”: you save {netSaving}, because its rate is {rate} against {rivalRate} for “{rival}”.";
    returns_more: "Conviene abonar a «{best}»: ahorras {netSaving}, porque con todos sus costos rinde {yearlyReturn} al año y «{rival}», {rivalReturn}.",
        "Prepay “{best}”: you save {netSaving}, because with all its costs it returns {yearlyReturn} a year against {rivalReturn} for “{rival}”.";
    runs_longer: "Ahorras más en «{best}», {netSaving}, porque ahí evitas intereses por más tiempo. Por año rinde {yearlyReturn}, y «{rival}», {rivalReturn}.",
        "You save most on “{best}”, {netSaving}, because there you avoid interest for longer. Per year it returns {yearlyReturn}, and “{rival}” {rivalReturn}.";
    takes_more: "Ahorras más en «{best}», {netSaving}, porque «{rival}» se liquida con solo una parte del abono. Por año rinde {yearlyReturn}, y «{rival}», {rivalReturn}.",
        "You save most on “{best}”, {netSaving}, because only part of the amount clears “{rival}”. Per year it returns {yearlyReturn}, and “{rival}” {rivalReturn}.";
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
        let figures = vec![("cetesReturn", Figure::percent(words::cetes_return(lang), cetes_pct))];
        let mut verdict = Self {
            tone: Tone::Trouble,
            why: none_payable(lang),
            against_cetes: None,
            names: vec![],
            figures,
        };
        let mut payable = ranked.iter().filter_map(|it| Some((it.debt, it.outcome.as_ref().ok()?)));
        let Some((debt, best)) = payable.next() else { return verdict };
        // Of the others, the one with the best claim. Reversed, so that the better ranked wins a tie.
        let rival = payable.rev().max_by_key(|(_, saving)| saving.yearly_return_pct);

        let rate = |debt: &Debt| Figure::percent(words::rate(lang), prepayment.rates.in_month(debt, 1));
        let yearly = |saving: &Saving| Figure::percent(words::yearly_return(lang), saving.yearly_return_pct);
        verdict.names.push(("best", debt.name.clone()));
        verdict.figures.extend([
            ("netSaving", Figure::money(words::net_saving(lang), best.net, currency)),
            ("rate", rate(debt)),
            ("yearlyReturn", yearly(best)),
        ]);
        if let Some((debt, saving)) = rival {
            verdict.names.push(("rival", debt.name.clone()));
            verdict.figures.extend([("rivalRate", rate(debt)), ("rivalReturn", yearly(saving))]);
        }
        verdict.tone = if best.net.is_positive() { Tone::Good } else { Tone::Neutral };
        verdict.why = match rival {
            _ if !prepayment.amount.is_positive() => no_amount(lang),
            _ if !best.net.is_positive() => no_saving(lang),
            None => alone(lang),
            Some((_, rival)) if rival.net == best.net => tie(lang),
            Some((other, rival)) if best.yearly_return_pct > rival.yearly_return_pct => {
                if rate(debt).value > rate(other).value { dearer(lang) } else { returns_more(lang) }
            }
            Some((_, rival)) if prepayment.mode != Mode::ExtraMonthly && rival.prepaid < best.prepaid => {
                takes_more(lang)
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
