//! What could make an estimate wrong.

use lienzo_ledger::invoices::Entry;
use lienzo_shared::{
    Date, Lang, Money, Period,
    domain::{
        calendar::month_label,
        invoices::{InvoiceType, Regime, Side},
    },
    messages,
};

use super::{Counted, Line, Method, Month, NoIsr, Taxes, resico_ceiling};

/// The share of RESICO's ceiling from which it is near.
const NEAR_PCT: i64 = 80;

const VEHICLES: &str = "I03";

type OfCount = fn(usize) -> Doubt;

messages! {
    estimate: "Es una estimación hecha con tus CFDI. No es una declaración ni sustituye a tu contador.",
        "This is an estimate made from your CFDI. It is no tax return, and does not replace your accountant.";
    no_regime: "No se conoce tu régimen fiscal, así que no se estima el ISR. Indícalo en Facturas.", "Your tax regime is unknown, so ISR is not estimated. Set it under Invoices.";
    other_regime(code): "El ISR solo se estima en RESICO (626) y en actividad empresarial (612), y tu régimen es el {code}.",
        "ISR is only estimated for RESICO (626) and business activity (612), and your regime is {code}.";
    company: "El RFC es de una persona moral, cuyo ISR no se estima.", "The RFC is a company's, whose ISR is not estimated.";
    no_table(year): "No hay tabla de ISR para {year}, así que no se estima. El total solo incluye el IVA.", "There is no ISR table for {year}, so it is not estimated. The total holds only the IVA.";
    near: "Llevas {a} de ingresos en el año. RESICO termina al pasar de {b}, y estás cerca o vas a ese ritmo.",
        "Your income this year is {a}. RESICO ends above {b}, and you are near that or on course for it.";
    past: "Llevas {a} de ingresos en el año, más que el tope de RESICO, de {b}. Habla con tu contador.",
        "Your income this year is {a}, above RESICO's ceiling of {b}. Talk to your accountant.";
    unchecked(count): "No se sabe si hay cancelaciones: faltan los metadatos del SAT de {count} de estos comprobantes.",
        "Cancellations are unknown: the SAT's metadata is missing for {count} of these documents.";
    absent(count): "Comprobantes vigentes en el SAT cuyo XML falta, y que no cuentan: {count}.", "Documents that are valid at the SAT but have no XML here, and do not count: {count}.";
    uncounted(count): "Pagos que no cuentan, porque su factura falta, está cancelada o es de un solo pago: {count}.",
        "Payments that do not count, because their invoice is missing, cancelled or paid at once: {count}.";
    unbacked(count): "Pagos que se ven en el banco y aún no tienen complemento, así que no cuentan: {count}.",
        "Payments that the bank shows and that have no complement yet, so they do not count: {count}.";
    replaced(count): "Facturas sustituidas por otra que siguen contando, porque no constan como canceladas: {count}.",
        "Invoices that another replaces and that still count, as they are not known to be cancelled: {count}.";
    overpaid(count): "Facturas con pagos que suman más que su total: {count}. Quizá un complemento se canceló.",
        "Invoices whose payments add up to more than their total: {count}. A complement may have been cancelled.";
    exempt: "Hay ventas exentas, que reducen el IVA acreditable en proporción. Aquí no se reduce.", "There are exempt sales, which reduce the creditable IVA in proportion. It is not reduced here.";
    mixed(count): "Facturas que emitiste con otro régimen, y que aquí cuentan igual: {count}.", "Invoices that you issued under another regime, and that count here all the same: {count}.";
    ieps: "Cobraste {a} de IEPS, que se declara aparte.", "You charged {a} of IEPS, which is declared apart.";
    retained: "Retuviste {a} de IVA e ISR a tus proveedores, que se enteran aparte.", "You withheld {a} of IVA and ISR from suppliers, which is paid over apart.";
    payroll: "La nómina que pagas no se deduce aquí, ni se incluye el ISR que le retienes.", "The payroll that you pay is not deducted here, nor is the ISR that you withhold from it included.";
    was_past: "El año anterior tus ingresos fueron de {a}, más que el tope de RESICO, de {b}. Confirma con tu contador que sigues en ese régimen.",
        "Your income the year before was {a}, above RESICO's ceiling of {b}. Check with your accountant that you are still in that regime.";
    odd_notes(count): "Notas de crédito que aquí restan aunque su factura falta, está cancelada o tiene saldo: {count}. Revísalas.",
        "Credit notes that are subtracted here although their invoice is missing, cancelled or partly unpaid: {count}. Check them.";
    uneven(count): "Facturas cuyo total no es la suma de su base y sus impuestos: {count}. Cuentan con los montos que traen.",
        "Invoices whose total is not the sum of their base and taxes: {count}. They count with the amounts that they print.";
    carried(month): "Se usa IVA a favor que viene desde {month}. Se supone que no lo usaste antes ni pediste su devolución.",
        "IVA in favour that dates from {month} is used. You are taken not to have used it or asked for it back.";
    vehicle: "Un automóvil solo se deduce y se acredita hasta un tope, que aquí no se aplica.", "A car can be deducted and credited only up to a limit, which is not applied here.";
    provisional: "El ISR son pagos provisionales, y se supone que pagaste los de meses anteriores. La declaración anual los ajusta.",
        "The ISR is provisional payments, and you are taken to have made those of earlier months. The yearly return adjusts them.";
    no_global: "En los meses anteriores emitiste una factura global y en este aún no, así que faltan tus ventas al público.",
        "You issued a global invoice for earlier months and none for this one yet, so your sales to the public are missing.";
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Doubt {
    /// Every estimate has this one.
    Estimate,
    NoIsr(NoIsr),
    Ceiling {
        income: Money,
        ceiling: Money,
    },
    NoGlobal,
    CeilingLastYear {
        income: Money,
        ceiling: Money,
    },
    /// The month since which there has been IVA in favour.
    Carried(Date),
    OddNotes(usize),
    Uneven(usize),
    Vehicle,
    Provisional,
    Unchecked(usize),
    Absent(usize),
    Uncounted(usize),
    Unbacked(usize),
    Replaced(usize),
    Overpaid(usize),
    OtherRegime(usize),
    Exempt,
    Ieps(Money),
    Retained(Money),
    Payroll,
}

impl Doubt {
    /// Its sentence, with the amounts that go in the place of `{a}` and `{b}`.
    pub fn words(&self, lang: Lang) -> (String, [Money; 2]) {
        let plain = |words: String| (words, [Money::ZERO; 2]);
        match *self {
            Self::Estimate => plain(estimate(lang).into()),
            Self::NoIsr(NoIsr::NoRegime) => plain(no_regime(lang).into()),
            Self::NoIsr(NoIsr::OtherRegime(ref code)) => plain(other_regime(lang, code)),
            Self::NoIsr(NoIsr::Company) => plain(company(lang).into()),
            Self::NoIsr(NoIsr::NoTable(year)) => plain(no_table(lang, year)),
            Self::Ceiling { income, ceiling } => {
                (if income > ceiling { past(lang) } else { near(lang) }.into(), [income, ceiling])
            }
            Self::CeilingLastYear { income, ceiling } => (was_past(lang).into(), [income, ceiling]),
            Self::Carried(month) => plain(carried(lang, month_label(month, lang))),
            Self::OddNotes(count) => plain(odd_notes(lang, count)),
            Self::Uneven(count) => plain(uneven(lang, count)),
            Self::Vehicle => plain(vehicle(lang).into()),
            Self::Provisional => plain(provisional(lang).into()),
            Self::NoGlobal => plain(no_global(lang).into()),
            Self::Unchecked(count) => plain(unchecked(lang, count)),
            Self::Absent(count) => plain(absent(lang, count)),
            Self::Uncounted(count) => plain(uncounted(lang, count)),
            Self::Unbacked(count) => plain(unbacked(lang, count)),
            Self::Replaced(count) => plain(replaced(lang, count)),
            Self::Overpaid(count) => plain(overpaid(lang, count)),
            Self::OtherRegime(count) => plain(mixed(lang, count)),
            Self::Exempt => plain(exempt(lang).into()),
            Self::Ieps(amount) => (ieps(lang).into(), [amount; 2]),
            Self::Retained(amount) => (retained(lang).into(), [amount; 2]),
            Self::Payroll => plain(payroll(lang).into()),
        }
    }
}

impl Taxes<'_> {
    pub fn doubts(&self, days: Period) -> Vec<Doubt> {
        let (register, months) = (self.register, self.during(days));
        let counted = || months.iter().flat_map(|month| &month.counted);
        let mut entries: Vec<_> = counted().map(|it| it.entry).collect();
        entries.sort_by_key(|it| &it.invoice.uuid);
        entries.dedup_by_key(|it| &it.invoice.uuid);
        let mut doubts = vec![Doubt::Estimate];
        doubts.extend(months.iter().filter_map(|month| month.isr.as_ref().err().cloned()).map(Doubt::NoIsr));
        doubts.dedup();
        doubts.extend(self.ceiling(days));
        doubts.extend(self.lacks_global(days).then_some(Doubt::NoGlobal));
        let is_of_another = |month: &Month<'_>, it: &Counted<'_>| {
            it.is_issued() && it.entry.invoice.issuer.regime != month.regime
        };
        let counts: [(OfCount, usize); 9] = [
            (Doubt::OddNotes, entries.iter().filter(|it| self.is_an_odd_note(it)).count()),
            (Doubt::Uneven, entries.iter().filter(|it| !it.invoice.adds_up()).count()),
            (Doubt::Unchecked, entries.iter().filter(|it| !register.is_listed(&it.invoice.uuid)).count()),
            (
                Doubt::Absent,
                register.absent.iter().filter(|it| it.date.is_none_or(|date| days.contains(date))).count(),
            ),
            (Doubt::Uncounted, self.uncounted.iter().filter(|&&date| days.contains(date)).count()),
            (
                Doubt::Unbacked,
                register.live().flat_map(|it| &it.uncovered).filter(|it| days.contains(it.row.date)).count(),
            ),
            (Doubt::Replaced, entries.iter().filter(|it| it.is_replaced).count()),
            (
                Doubt::Overpaid,
                entries
                    .iter()
                    .filter(|it| Money::round(it.paid() - it.invoice.total) > Money::from_units(1))
                    .count(),
            ),
            (
                Doubt::OtherRegime,
                months
                    .iter()
                    .map(|month| month.counted.iter().filter(|it| is_of_another(month, it)).count())
                    .sum(),
            ),
        ];
        doubts.extend(counts.into_iter().filter(|(_, count)| *count > 0).map(|(doubt, count)| doubt(count)));
        doubts.extend(
            entries
                .iter()
                .any(|it| it.side == Side::Issued && it.invoice.has_exempt)
                .then_some(Doubt::Exempt),
        );
        doubts.extend(self.carried_since(months).map(Doubt::Carried));
        doubts
            .extend(counted().any(|it| it.is_creditable() && it.usage == VEHICLES).then_some(Doubt::Vehicle));
        let is_cumulative = months
            .iter()
            .any(|it| it.isr.as_ref().is_ok_and(|isr| matches!(isr.method, Method::Business(_))));
        doubts.extend(is_cumulative.then_some(Doubt::Provisional));
        let ieps: Money = months.iter().map(|month| month.issued(|it| it.ieps)).sum();
        let retained: Money = counted()
            .filter(|it| !it.is_issued())
            .map(|it| it.pesos(|it| it.iva_withheld + it.isr_withheld))
            .sum();
        doubts.extend(ieps.is_positive().then_some(Doubt::Ieps(ieps)));
        doubts.extend(retained.is_positive().then_some(Doubt::Retained(retained)));
        let pays_staff = register.live().any(|it| {
            it.side == Side::Issued
                && it.invoice.kind == InvoiceType::Payroll
                && days.contains(it.invoice.date)
        });
        doubts.extend(pays_staff.then_some(Doubt::Payroll));
        doubts
    }

    fn is_an_odd_note(&self, entry: &Entry) -> bool {
        let named: Vec<_> = self.register.credited_by(entry).collect();
        entry.invoice.kind == InvoiceType::CreditNote
            && (named.len() < entry.invoice.related.len()
                || named.iter().any(|it| it.is_cancelled || it.balance().is_positive()))
    }

    fn carried_since(&self, months: &[Month<'_>]) -> Option<Date> {
        let first = months.iter().find(|it| it.get(Line::IvaApplied).is_some_and(Money::is_positive))?;
        self.months
            .iter()
            .rfind(|it| it.days < first.days && it.brought == Money::ZERO)
            .map(|it| it.days.from)
    }

    /// Collected, and gross pay.
    pub(super) fn all_income(&self, days: Period) -> Money {
        let receipts = self
            .register
            .live()
            .filter(|it| it.side == Side::Received && it.invoice.kind == InvoiceType::Payroll);
        let pay = receipts
            .map(|it| &it.invoice)
            .filter(|it| days.contains(it.date))
            .map(|it| it.in_pesos(it.parts.base + it.discount));
        self.during(days)
            .iter()
            .filter(|it| days.contains(it.days.from))
            .filter_map(|month| month.get(Line::Income))
            .chain(pay)
            .sum()
    }

    /// The income of the year up to the end of these days, and RESICO's ceiling, if that is the regime.
    pub fn towards_ceiling(&self, days: Period) -> Option<(Money, Money)> {
        self.during(days).last()?.regime.as_ref().filter(|it| it.as_str() == Regime::RESICO)?;
        Some((
            self.all_income(Period::new(days.to.first_of_year(), days.to)),
            resico_ceiling(days.to.year())?,
        ))
    }

    pub fn ceiling(&self, days: Period) -> Option<Doubt> {
        let (income, ceiling) = self.towards_ceiling(days)?;
        let before = self.all_income(Period::year_of(days.to).previous());
        if before > ceiling && income <= ceiling {
            return Some(Doubt::CeilingLastYear { income: before, ceiling });
        }
        // One large month at the start of the year sets no pace.
        let is_on_course = income.times(12) > ceiling.times(days.to.month().max(3));
        (is_on_course || income.times(100) >= ceiling.times(NEAR_PCT))
            .then_some(Doubt::Ceiling { income, ceiling })
    }

    /// Its invoices have plainly not all been imported.
    pub(crate) fn is_incomplete(&self, month: Period) -> bool {
        self.during(month).iter().all(|it| it.counted.is_empty()) || self.lacks_global(month)
    }

    fn lacks_global(&self, days: Period) -> bool {
        let has_one = |month: &Month<'_>| {
            month.counted.iter().any(|it| it.is_issued() && it.entry.invoice.global_month.is_some())
        };
        matches!(self.during(Period::months_ending(days.to, 3)), [first, second, last] if (has_one(first) || has_one(second)) && !has_one(last))
    }
}
