//! Props of the cards about debts.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain};
use crate::{
    Currency, Date, Decimal, Lang, Money,
    domain::{
        calendar::{add_months, short_month_label},
        records::Debt,
    },
    finance::debts::{Instalment, Prepayment, Ranked, Start, Verdict, words},
    text::figure::Figure,
};

/// A curve has about this many points at most, however long the loan.
const CURVE_POINTS: u32 = 48;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Amortization {
    /// All that is still to pay in interest, with its VAT.
    pub interest: Figure,
    /// The balance, rate, payment and term.
    pub terms: Vec<Figure>,
    pub currency: Currency,
    /// The first payment is a month after this.
    pub today: Date,
    pub rows: Vec<Instalment>,
}

impl Amortization {
    pub fn due(&self, row: &Instalment) -> Date {
        add_months(self.today, row.month.into())
    }

    /// In the order of [`crate::finance::debts::words::schedule_columns`], after the number and the month.
    pub fn amounts(row: &Instalment) -> [Money; 5] {
        [row.payment, row.interest, row.vat, row.principal, row.balance]
    }
}

/// All that the card needs to work out any prepayment by itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Simulator {
    pub debts: Vec<Debt>,
    pub prepayment: Prepayment,
    /// As an effective yearly rate. There is none for books in another currency than pesos.
    pub cetes_pct: Option<Decimal>,
    pub currency: Currency,
    pub today: Date,
}

impl Simulator {
    pub fn run(&self, lang: Lang) -> (Vec<Ranked<'_>>, Verdict) {
        let ranked = self.prepayment.rank(&self.debts);
        let verdict = Verdict::of(&self.prepayment, &ranked, self.cetes_pct, self.currency, lang);
        (ranked, verdict)
    }

    /// The same, with the recommended loan first.
    pub fn advise(&self, lang: Lang) -> (Vec<Start<'_>>, Verdict) {
        let starts = self.prepayment.starts(&self.prepayment.rank(&self.debts));
        let verdict = Verdict::of_starts(&self.prepayment, &starts, self.cetes_pct, self.currency, lang);
        (starts, verdict)
    }
}

/// The months at which a balance is drawn: evenly spaced, from today until it is paid.
pub fn curve_months(term: u32) -> impl Iterator<Item = u32> {
    let step = term.div_ceil(CURVE_POINTS).max(1);
    (0..=term.div_ceil(step)).map(move |index| index * step)
}

impl AsText for Amortization {
    fn as_text(&self, lang: Lang) -> Plain {
        let header = words::schedule_columns(lang).split(',').map(String::from).collect();
        let rows = self.rows.iter().map(|row| {
            let amounts = Self::amounts(row).map(|amount| amount.display(self.currency, lang));
            [row.month.to_string(), short_month_label(self.due(row), lang)]
                .into_iter()
                .chain(amounts)
                .collect()
        });
        Plain::table([header].into_iter().chain(rows))
    }
}

impl AsText for Simulator {
    fn as_text(&self, lang: Lang) -> Plain {
        let (starts, verdict) = self.advise(lang);
        let header = [
            "",
            words::term(lang),
            words::payment(lang),
            words::net_saving(lang),
            words::yearly_return(lang),
        ];
        let mut plain = Plain::table([header.map(String::from).to_vec()]);
        for Start { loan: place, .. } in starts {
            match place.outcome {
                Err(error) => plain.sentences.push(format!("{}: {}", place.debt.name, error.label(lang))),
                Ok(saving) => plain.cells.push(vec![
                    place.debt.name.clone(),
                    format!("{} → {}", saving.before.months(), saving.after.months()),
                    saving.after.payment.display(self.currency, lang),
                    saving.net.display(self.currency, lang),
                    Figure::percent("", saving.yearly_return_pct).display(lang),
                ]),
            }
        }
        plain.sentences.extend(verdict.against_cetes.map(|template| verdict.fill(template).plain(lang)));
        plain
    }
}
