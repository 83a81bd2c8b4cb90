//! A resolved filter, and the labels and caveats that it gives a report.

use lienzo_analysis::DataRange;
use lienzo_ledger::query::selection::{Selection, Valuation};
use lienzo_shared::{
    Period,
    domain::{books::Kind, calendar::day_label, untrusted::mask_account_numbers},
    messages,
    text::{Text, figure::Figure},
};

use super::missing_data::{introduce, whose};
use crate::{
    failure::Result,
    report::{Basis, Lines, Report, Sign},
    source::Reader,
};

messages! {
    latest_data(day): "Tus movimientos llegan hasta el {day}; se muestra el último periodo con datos.",
        "Your transactions end on {day}, so this is the latest period with data.";
    barely_begun: "Este mes apenas empieza, así que aún no se cuenta.", "This month has barely begun, so it is not counted yet.";
    gap(account, days): "Faltan estados de cuenta de {account} {days}.", "{account} has no statement {days}.";
    more_gaps(count): "También faltan días en {count} cuentas más.", "{count} more accounts have gaps too.";
    left_apart: "Aparte hay {amount} sin sumar: falta su tipo de cambio, que puedes dar en tu perfil.",
        "Another {amount} is not added in: it has no exchange rate, which you can give in your profile.";
    converted(currency): "Incluye montos en {currency}, convertidos con tus tipos de cambio.",
        "Includes amounts in {currency}, converted at your exchange rates.";
    unseen_card: "Pagaste {amount} a tarjetas cuyo estado de cuenta no está aquí, así que falta lo que gastaste con ellas. Impórtalo para verlo.",
        "You paid {amount} to cards whose statements are not here, so what you spent with them is missing. Import them to see it.";
    paid_to_cards: "Pagos a tarjetas sin estado de cuenta", "Payments to cards with no statement";
    no_rate: "Sin tipo de cambio", "With no exchange rate";
    at_least: " en montos desde {minAmount}", " in amounts of {minAmount} or more";
    at_most: " en montos de hasta {maxAmount}", " in amounts of up to {maxAmount}";
    within: " en montos de {minAmount} a {maxAmount}", " in amounts of {minAmount} to {maxAmount}";
    least: "Monto mínimo", "Smallest amount";
    most: "Monto máximo", "Largest amount";
}

/// A filter, resolved.
pub(crate) struct Slice {
    pub range: DataRange,
    pub period: Period,
    pub selection: Selection,
    pub has_data: bool,
    /// No period was asked for, and the data ends before this month.
    pub(super) is_stale: bool,
    /// The running month has barely begun, and is left out.
    pub(super) is_early: bool,
    /// Each part of the filter: as a label, and as words inside a sentence.
    pub(super) parts: Vec<(String, String)>,
}

impl Slice {
    /// A report about these `lines` that carries the slice's labels and caveats. It has the words `when`
    /// ("en agosto de 2026") and `about` (" en Supermercado") for its sentences.
    pub async fn report(
        &self,
        reader: &Reader<'_>,
        title: impl Into<String>,
        lines: &Lines,
    ) -> Result<Report> {
        let lang = reader.lang;
        let mut report = self.undated_report(reader, title);
        report.set_period(self.period);
        report.lines = Some(lines.clone());
        if let Some(days) = self.range.days.filter(|_| self.is_stale) {
            report.notice(latest_data(lang, day_label(days.to, lang)));
        }
        if self.is_early {
            report.notice(barely_begun(lang));
        }
        if self.has_data {
            self.note_gaps(reader, &mut report, self.period);
            note_currencies(reader, &mut report, lines).await?;
            note_unseen_cards(reader, &mut report, lines).await?;
        }
        Ok(report)
    }

    /// For a result that is about the slice's subject, but not its period.
    pub fn undated_report(&self, reader: &Reader<'_>, title: impl Into<String>) -> Report {
        let mut report = reader.report_on(self.range.view, title);
        report.scope.labels.extend(self.parts.iter().map(|(label, _)| label.clone()));
        introduce(reader, self.range.view, &mut report);
        let about = self.about(reader, &mut report, "");
        report.word("about", about);
        report
    }

    /// The filter alone, in a few words; empty if there is none.
    pub fn label(&self) -> String {
        self.parts.iter().map(|(label, _)| label.as_str()).collect::<Vec<_>>().join(" · ")
    }

    /// The label, with the bounds on amounts too.
    pub fn label_with_bounds(&self, reader: &Reader<'_>) -> String {
        let bounds = [("≥", self.selection.min_amount), ("≤", self.selection.max_amount)].into_iter();
        let bounds = bounds.filter_map(|(sign, amount)| {
            Some(format!("{sign} {}", amount?.display(reader.currency(), reader.lang)))
        });
        self.parts.iter().map(|(label, _)| label.clone()).chain(bounds).collect::<Vec<_>>().join(" · ")
    }

    /// The filter as words inside a sentence. Its bounds are recorded under keys that start with `prefix`.
    pub fn about(&self, reader: &Reader<'_>, report: &mut Report, prefix: &str) -> Text {
        let lang = reader.lang;
        let mut about = Text::from(self.parts.iter().map(|(_, words)| words.as_str()).collect::<String>());
        let mut bound = |key, label, amount: Option<_>| {
            amount.map(|amount| report.assume(format!("{prefix}{key}"), reader.money(label, amount)))
        };
        let bounds = match (
            bound("minAmount", least(lang), self.selection.min_amount),
            bound("maxAmount", most(lang), self.selection.max_amount),
        ) {
            (Some(_), Some(_)) => within(lang),
            (Some(_), None) => at_least(lang),
            (None, Some(_)) => at_most(lang),
            (None, None) => "",
        };
        about.push(Text::fill(bounds, |key| report.field(&format!("{prefix}{key}"))));
        about.push(whose(reader, self.range.view));
        about
    }

    pub fn note_gaps(&self, reader: &Reader<'_>, report: &mut Report, period: Period) {
        const NAMED: usize = 2;
        let accounts = &self.selection.accounts;
        let mut gaps = self.range.coverage.gaps(period);
        gaps.retain(|gap| accounts.is_empty() || accounts.contains(&gap.account.id));
        for found in gaps.iter().take(NAMED) {
            let name = mask_account_numbers(&found.account.name);
            report.notice(gap(reader.lang, name, found.missing.phrase(reader.lang)));
        }
        if gaps.len() > NAMED {
            report.notice(more_gaps(reader.lang, gaps.len() - NAMED));
        }
    }
}

/// A card's payment is no spending, so without the card's own statement, what was bought with it is nowhere.
pub(crate) async fn note_unseen_cards(reader: &Reader<'_>, report: &mut Report, lines: &Lines) -> Result<()> {
    let Selection { period, context, kinds, accounts, .. } = &lines.selection;
    if !kinds.contains(&Kind::Expense) || !accounts.is_empty() {
        return Ok(());
    }
    let Some(selection) = reader.books.payments_to_unseen_cards(*context, *period).await? else {
        return Ok(());
    };
    let paid = -reader.books.total(&selection).await?.amount;
    let amount = report.add(
        "unseenCards",
        reader.money(paid_to_cards(reader.lang), paid),
        Basis::lines(Lines { selection, sign: Sign::Spent }),
    );
    report.notice(Text::fill(unseen_card(reader.lang), |_| Some(amount.clone().into())));
    Ok(())
}

/// Different currencies are never added without a rate: what has none is shown apart.
pub(crate) async fn note_currencies(reader: &Reader<'_>, report: &mut Report, lines: &Lines) -> Result<()> {
    let lang = reader.lang;
    if reader.accounts.iter().all(|account| account.currency == reader.currency()) {
        return Ok(());
    }
    for foreign in reader.books.foreign(&lines.selection).await? {
        if foreign.converted {
            report.notice(converted(lang, foreign.currency));
            continue;
        }
        let apart = lines
            .narrowed(|all| Selection { valuation: Valuation::Unconverted(foreign.currency), ..all.clone() });
        let amount = Figure::money(no_rate(lang), lines.sign.of(foreign.amount), foreign.currency);
        let amount = report.add(format!("apart:{}", foreign.currency), amount, Basis::lines(apart));
        report.notice(Text::fill(left_apart(lang), |_| Some(amount.clone().into())));
    }
    Ok(())
}
