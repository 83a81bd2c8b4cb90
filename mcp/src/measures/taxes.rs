//! A month's taxes as figures, each of which opens into its arithmetic and then into its invoices.

use lienzo_analysis::taxes::{Counted, Cumulative, Line, Method, Month, Part, Taxes};
use lienzo_shared::{
    Currency, Decimal, Money,
    domain::calendar::short_month_label,
    messages,
    screen::{cards::Worksheet, explanation::Operator},
    text::figure::Figure,
};

use super::{
    amount,
    invoices::{label, pesos},
};
use crate::report::{Basis, Report};

messages! {
    in_invoice: "En la factura", "On the invoice";
    paid: "Pagado", "Paid";
    invoice_total: "Total de la factura", "The invoice's total";
    rate: "Tipo de cambio", "Exchange rate";
    equivalence: "Equivalencia", "Equivalence";
    barred: "IVA que no se acredita", "IVA that cannot be credited";
    brought: "IVA a favor acumulado", "IVA in favour so far";
    brought_method: "Lo que dejaron los meses anteriores, si no pediste su devolución.", "What earlier months left, unless you asked for it back.";
    the_lesser: "El menor de los dos, sin bajar de cero.", "The lesser of the two, and no less than zero.";
    not_negative: "No baja de cero.", "It does not go below zero.";
    resico_rate: "Tasa de RESICO", "RESICO's rate";
    isr_net: "ISR neto", "Net ISR";
    income_so_far: "Ingresos desde enero", "Income since January";
    deductions: "Deducciones pagadas", "Deductions paid";
    deductions_so_far: "Deducciones desde enero", "Deductions since January";
    depreciation: "Depreciación del equipo", "Depreciation of equipment";
    depreciation_method(pct, months): "El {pct} % anual de su costo, por los meses completos de uso de este año: {months}.",
        "{pct}% of its cost a year, for its whole months of use this year: {months}.";
    profit: "Utilidad", "Profit";
    floor: "Límite inferior de la tarifa", "The tariff's floor";
    excess: "Excedente", "Excess";
    tariff_rate: "Tasa sobre el excedente", "Rate on the excess";
    fixed: "Cuota fija", "Fixed tax";
    paid_before: "ISR estimado de meses anteriores", "Estimated ISR of earlier months";
    withheld_so_far: "ISR retenido desde enero", "ISR withheld since January";
}

/// Records each figure once, when it is first asked for.
pub(crate) struct Sheets<'a, 'b> {
    pub report: &'b mut Report,
    pub taxes: &'a Taxes<'a>,
    /// The month that the whole report is about, whose labels need not name it.
    pub only: Option<lienzo_shared::Period>,
}

impl<'a> Sheets<'a, '_> {
    fn names(&self, month: &Month<'_>, key: &str, label: &str) -> (String, String) {
        let named = format!("{label} · {}", short_month_label(month.days.from, self.report.lang));
        (
            format!("{}:{key}", month.days.from),
            if self.only == Some(month.days) { label.into() } else { named },
        )
    }

    fn add(
        &mut self,
        month: &Month<'_>,
        key: &str,
        label: &str,
        value: impl Into<Option<Money>>,
        basis: Basis,
    ) -> Figure {
        let (key, label) = self.names(month, key, label);
        self.report.add(key, pesos(label, value), basis)
    }

    fn add_up(&mut self, month: &Month<'_>, key: &str, label: &str, parts: &[Figure]) -> Figure {
        let (key, label) = self.names(month, key, label);
        self.report.add_up(&key, &label, parts)
    }

    /// Those that add nothing are left out.
    pub fn invoices<'c>(
        &mut self,
        key: &str,
        counted: impl Iterator<Item = &'c Counted<'c>>,
        part: Part,
    ) -> Vec<Figure> {
        let (lang, report) = (self.report.lang, &mut *self.report);
        let figure = |(place, it): (usize, &Counted<'_>)| {
            let currency = Some(it.entry.invoice.currency).filter(|_| it.entry.invoice.payments.is_empty());
            let own = |name, value| {
                currency.map_or(Figure::number(name, value), |currency| {
                    Figure::money(name, Money::round(value), currency)
                })
            };
            let mut basis = report.printed_on(it.entry).given(&own(in_invoice(lang), part(&it.printed)));
            if let Some((share, total)) = it.share {
                basis = basis.times(&own(paid(lang), share)).over(&own(invoice_total(lang), total));
            }
            if it.rates != (Decimal::ONE, Decimal::ONE) || currency.is_some_and(|it| it != Currency::MXN) {
                basis = basis.times(&Figure::number(rate(lang), it.rates.0));
            }
            if it.rates.1 != Decimal::ONE {
                basis = basis.over(&Figure::number(equivalence(lang), it.rates.1));
            }
            let name = it
                .bar
                .iter()
                .fold(label(it.entry, it.date, report), |name, bar| format!("{name} · {}", bar.label(lang)));
            report.add(format!("{key}:of:{place}"), pesos(name, it.pesos(part)), basis)
        };
        counted.filter(|it| it.pesos(part) != Money::ZERO).enumerate().map(figure).collect()
    }

    fn of_invoices(
        &mut self,
        month: &'a Month<'a>,
        (key, label): (&str, &str),
        counts: fn(&Counted<'_>) -> bool,
        part: Part,
    ) -> Figure {
        let whole_key = self.names(month, key, label).0;
        if let Some((known, _)) = self.report.figure(&whole_key) {
            return known.clone();
        }
        let parts = self.invoices(&whole_key, month.counted.iter().filter(|it| counts(it)), part);
        self.add_up(month, key, label, &parts)
    }

    pub fn barred(&mut self, month: &'a Month<'a>) -> Figure {
        self.of_invoices(month, ("barred", barred(self.report.lang)), |it| it.bar.is_some(), |it| it.iva)
    }

    pub fn line(&mut self, month: &'a Month<'a>, line: Line) -> Figure {
        let lang = self.report.lang;
        let names = (line.key(), line.label(lang));
        if let Some((known, _)) = self.report.figure(&self.names(month, names.0, names.1).0) {
            return known.clone();
        }
        let mut of = |line| self.line(month, line);
        let basis = match line {
            Line::Income => return self.of_invoices(month, names, |it| it.is_issued(), |it| it.base),
            Line::IvaCollected => return self.of_invoices(month, names, |it| it.is_issued(), |it| it.iva),
            Line::IvaCreditable => {
                return self.of_invoices(month, names, |it| it.is_creditable(), |it| it.iva);
            }
            Line::IvaWithheld => {
                return self.of_invoices(month, names, |it| it.is_issued(), |it| it.iva_withheld);
            }
            Line::IsrWithheld => {
                return self.of_invoices(month, names, |it| it.is_issued(), |it| it.isr_withheld);
            }
            Line::IvaNet => Basis::from(&of(Line::IvaCollected))
                .minus(&of(Line::IvaCreditable))
                .minus(&of(Line::IvaWithheld)),
            Line::IvaApplied => {
                Basis::from(&of(Line::IvaNet)).given(&self.brought(month)).method(the_lesser(lang))
            }
            Line::IvaDue => {
                Basis::from(&of(Line::IvaNet)).minus(&of(Line::IvaApplied)).method(not_negative(lang))
            }
            Line::IvaInFavour => Basis::from(&self.brought(month))
                .minus(&self.line(month, Line::IvaNet))
                .method(not_negative(lang)),
            Line::IsrCaused => self.caused(month),
            Line::IsrDue => self.isr_owed(month).method(not_negative(lang)),
            Line::Total if month.isr.is_ok() => Basis::from(&of(Line::IvaDue)).plus(&of(Line::IsrDue)),
            Line::Total => Basis::from(&of(Line::IvaDue)),
        };
        self.add(month, names.0, names.1, month.get(line), basis)
    }

    fn earlier(&self, month: &Month<'_>) -> &'a [Month<'a>] {
        &self.taxes.months[..self.taxes.months.partition_point(|it| it.days.from < month.days.from)]
    }

    /// The nets of the months since there was last none in favour.
    fn brought(&mut self, month: &Month<'_>) -> Figure {
        let (lang, earlier) = (self.report.lang, self.earlier(month));
        let since =
            earlier.iter().rposition(|it| it.brought == Money::ZERO).filter(|_| month.brought.is_positive());
        let run = earlier[since.unwrap_or(earlier.len())..]
            .iter()
            .filter(|it| it.get(Line::IvaNet) != Some(Money::ZERO));
        let basis = run
            .fold(Basis::stated(brought_method(lang)), |basis, it| basis.minus(&self.line(it, Line::IvaNet)));
        self.add(month, "brought", brought(lang), month.brought, basis)
    }

    /// Over the year's months before this one, and this one if `with_it`.
    fn so_far(
        &mut self,
        month: &'a Month<'a>,
        (key, label): (&str, &str),
        with_it: bool,
        of: fn(&mut Self, &'a Month<'a>) -> Figure,
    ) -> Figure {
        let year = self
            .earlier(month)
            .iter()
            .filter(|it| it.days.from.year() == month.days.from.year())
            .chain(with_it.then_some(month));
        let parts: Vec<_> = year.map(|it| of(self, it)).filter(|it| amount(it) != Money::ZERO).collect();
        self.add_up(month, key, label, &parts)
    }

    fn caused(&mut self, month: &'a Month<'a>) -> Basis {
        let lang = self.report.lang;
        match month.isr.as_ref().map(|isr| &isr.method) {
            Err(_) => Basis::default(),
            Ok(Method::Resico { rate_pct }) => Basis::from(&self.line(month, Line::Income))
                .times(&Figure::percent(resico_rate(lang), *rate_pct)),
            Ok(Method::Business(year)) => {
                let (bracket, profit) = (year.bracket, self.profit(month, year));
                let floor = pesos(floor(lang), bracket.floor.min(year.profit));
                let over = self.add(
                    month,
                    "excess",
                    excess(lang),
                    year.profit - amount(&floor),
                    Basis::from(&profit).minus(&floor),
                );
                Basis::from(&over)
                    .times(&Figure::percent(tariff_rate(lang), bracket.rate_pct))
                    .plus(&pesos(fixed(lang), bracket.fixed))
            }
        }
    }

    fn profit(&mut self, month: &'a Month<'a>, year: &Cumulative<'_>) -> Figure {
        let lang = self.report.lang;
        let income = self.so_far(month, ("incomeSoFar", income_so_far(lang)), true, |this, it| {
            this.line(it, Line::Income)
        });
        let deducted = self.so_far(month, ("deductionsSoFar", deductions_so_far(lang)), true, |this, it| {
            this.of_invoices(
                it,
                ("deductions", deductions(this.report.lang)),
                |it| it.is_deductible(),
                |it| it.base,
            )
        });
        let mut basis = Basis::from(&income).minus(&deducted).method(not_negative(lang));
        let mut pieces = Vec::new();
        for &(entry, lost, pct, months) in &year.depreciation {
            let (key, name) = (
                format!("{}:{}", month.days.from, entry.invoice.uuid),
                label(entry, entry.invoice.date, self.report),
            );
            let cost =
                pesos(in_invoice(lang), entry.invoice.in_pesos(entry.invoice.parts.base) - entry.refunded);
            pieces.push(self.report.add(
                key,
                pesos(name, lost),
                Basis::from(&cost).method(depreciation_method(lang, pct, months)),
            ));
        }
        if !pieces.is_empty() {
            basis = basis.minus(&self.add_up(month, "depreciation", depreciation(lang), &pieces));
        }
        self.add(month, "profit", profit(lang), year.profit, basis)
    }

    fn isr_owed(&mut self, month: &'a Month<'a>) -> Basis {
        let (lang, caused) = (self.report.lang, self.line(month, Line::IsrCaused));
        match month.isr.as_ref().map(|isr| &isr.method) {
            Err(_) => Basis::default(),
            Ok(Method::Resico { .. }) => Basis::from(&caused).minus(&self.line(month, Line::IsrWithheld)),
            Ok(Method::Business(_)) => Basis::from(&caused)
                .minus(&self.so_far(month, ("paidBefore", paid_before(lang)), false, |this, it| {
                    this.line(it, Line::IsrDue)
                }))
                .minus(&self.so_far(month, ("withheldSoFar", withheld_so_far(lang)), true, |this, it| {
                    this.line(it, Line::IsrWithheld)
                })),
        }
    }

    /// The IVA's, and the ISR's where there is one.
    pub fn worksheets(&mut self, month: &'a Month<'a>) -> Vec<Worksheet> {
        let mut iva = vec![self.line(month, Line::IvaNet)];
        iva.extend(
            month.get(Line::IvaApplied).filter(|it| it.is_positive()).map(|_| self.line(month, Line::IvaDue)),
        );
        let mut sheets = vec![worksheet(self.report, "IVA", &iva)];
        if let Ok(isr) = &month.isr {
            let (caused, owed) = (self.line(month, Line::IsrCaused), self.isr_owed(month));
            let net: Money =
                owed.terms
                    .iter()
                    .map(|it| {
                        if it.operator == Operator::Minus { -amount(&it.figure) } else { amount(&it.figure) }
                    })
                    .sum();
            let last = if net == isr.due {
                self.line(month, Line::IsrDue)
            } else {
                self.add(month, "isrNet", isr_net(self.report.lang), net, owed)
            };
            let before = ["profit", "excess"]
                .into_iter()
                .filter_map(|key| self.report.figure(&self.names(month, key, "").0));
            sheets.push(worksheet(
                self.report,
                "ISR",
                &before.map(|it| it.0.clone()).chain([caused, last]).collect::<Vec<_>>(),
            ));
        }
        sheets
    }
}

/// Each result with its own terms, less the one that repeats the result before it.
pub(crate) fn worksheet(report: &Report, title: &str, results: &[Figure]) -> Worksheet {
    let step = |(place, result): (usize, &Figure)| {
        let terms = report.basis_of(result).map_or(&[][..], |basis| &basis.terms);
        let goes_on = place > 0
            && terms.first().is_some_and(|first| first.figure.reference == results[place - 1].reference);
        (terms[usize::from(goes_on)..].to_vec(), result.clone())
    };
    Worksheet { title: title.into(), steps: results.iter().enumerate().map(step).collect() }
}
