//! The filter that every tool over transactions shares, and what it comes to in one profile's books.

use lienzo_ledger::{
    categories::Categories,
    coverage::Coverage,
    selection::{Selection, Valuation},
};
use lienzo_shared::{
    Period,
    books::{AccountId, CategoryId, ContextView},
    calendar::day_label,
    cards::EmptyReason,
    categories::OWNER_DRAW,
    figure::Figure,
    limits, messages,
    text::Text,
    untrusted::{fold, printable},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    arguments::{Amount, Day, Name, PeriodName},
    failure::{Failure, Result},
    reader::Reader,
    report::{Basis, Lines, Report},
};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    /// Default: the active one.
    pub context: Option<ContextView>,
    /// 2026, 2026-08, 2026-Q1, 2026-08-15, yesterday, this_/last_ + week|quincena|month|quarter|year,
    /// last_90_days, all_time. Default: the latest with data.
    pub period: Option<PeriodName>,
    /// In place of period: so many calendar months, up to the latest with data.
    #[schemars(range(min = 1, max = limits::HORIZON_MONTHS))]
    pub months: Option<u32>,
    /// In place of period: YYYY-MM-DD, inclusive.
    pub from: Option<Day>,
    pub to: Option<Day>,
    /// Ids or names, separated by commas.
    pub category: Option<String>,
    /// Categories to leave out.
    pub except_category: Option<String>,
    /// Part of the merchant's name.
    pub merchant: Option<Name>,
    /// Several merchants, by their whole names.
    #[serde(default)]
    #[schemars(length(max = limits::FILTER_MERCHANTS))]
    pub merchants: Vec<Name>,
    /// One, or several separated by commas.
    pub account_id: Option<Name>,
    /// Part of the description or note.
    pub text: Option<Name>,
    pub min_amount: Option<Amount>,
    pub max_amount: Option<Amount>,
    /// Leave out the owner's draw.
    #[serde(default)]
    pub before_draw: bool,
}

messages! {
    latest_data(day): "Tus movimientos llegan hasta el {day}; se muestra el último periodo con datos.",
        "Your transactions end on {day}, so this is the latest period with data.";
    gap(account, days): "Faltan estados de cuenta de {account} {days}.", "{account} has no statement {days}.";
    more_gaps(count): "También faltan días en {count} cuentas más.", "{count} more accounts have gaps too.";
    left_apart: "Aparte hay {amount} sin sumar: falta su tipo de cambio, que puedes dar en tu perfil.",
        "Another {amount} is not added in: it has no exchange rate, which you can give in your profile.";
    converted(currency): "Incluye montos en {currency}, convertidos con tus tipos de cambio.",
        "Includes amounts in {currency}, converted at your exchange rates.";
    no_rate: "Sin tipo de cambio", "With no exchange rate";
    nothing_yet: "Aún no hay movimientos{whose}. Importa un estado de cuenta para empezar.",
        "There are no transactions{whose} yet. Import a statement to begin.";
    nothing_then: "No hay datos{whose} {when}. Tus movimientos van {known}.",
        "There is no data{whose} {when}. Your transactions run {known}.";
    in_business: " en tu negocio", " in your business";
    in_both: " entre tu vida y tu negocio", " across your life and your business";
    on_category(names): " en {names}", " in {names}";
    except(names): "Sin {names}", "Without {names}";
    not_counting(names): " sin contar {names}", " not counting {names}";
    more_merchants(count): "{count} más", "{count} more";
    at_merchant(name): " en {name}", " at {name}";
    with_account(name): " con {name}", " with {name}";
    quoted(text): "«{text}»", "“{text}”";
    with_text(text): " con {text} en la descripción", " with {text} in the description";
    at_least: " en movimientos desde {minAmount}", " in transactions of {minAmount} or more";
    at_most: " en movimientos de hasta {maxAmount}", " in transactions of up to {maxAmount}";
    within: " en movimientos de {minAmount} a {maxAmount}", " in transactions of {minAmount} to {maxAmount}";
    least: "Monto mínimo", "Smallest amount";
    most: "Monto máximo", "Largest amount";
    before_draw: "Antes del retiro", "Before the draw";
}

/// Merchants that a label names; the rest are counted.
const NAMED_MERCHANTS: usize = 4;

/// What is known of one context: its statements, and the days that it has data for.
pub(crate) struct Known {
    pub view: ContextView,
    pub coverage: Coverage,
    /// `None` with no transactions at all.
    pub days: Option<Period>,
}

impl Known {
    pub async fn of(reader: &Reader<'_>, view: ContextView) -> Result<Self> {
        let all = Selection { valuation: Valuation::Own, ..Selection::of(view, Period::ALL_TIME) };
        let (lines, coverage) = (reader.books.span(&all).await?, reader.books.coverage(view).await?);
        Ok(Self { view, days: lines, coverage })
    }

    /// The last day with data, but not after today.
    pub fn latest(&self, reader: &Reader<'_>) -> lienzo_shared::Date {
        let last = self.coverage.span().into_iter().chain(self.days).map(|known| known.to).max();
        last.map_or(reader.books.today, |last| last.min(reader.books.today))
    }

    /// Some statement or some transaction falls in the period.
    pub async fn has_data(&self, reader: &Reader<'_>, period: Period) -> Result<bool> {
        let any = Selection { valuation: Valuation::Own, ..Selection::of(self.view, period) };
        Ok(self.coverage.touches(period) || reader.books.span(&any).await?.is_some())
    }

    /// Names the context inside a sentence, where that is not plain: the word `whose`.
    pub fn introduce(&self, reader: &Reader<'_>, report: &mut Report) {
        let whose = match self.view {
            ContextView::Business => in_business(reader.lang),
            ContextView::All if reader.has_business() => in_both(reader.lang),
            _ => "",
        };
        report.word("whose", whose);
    }

    /// The report of a context, or of a period, with no data.
    pub fn no_data(&self, reader: &Reader<'_>, mut report: Report) -> Report {
        self.introduce(reader, &mut report);
        let Some(days) = self.days else {
            return report.emptied(EmptyReason::NoData, nothing_yet(reader.lang));
        };
        report.word("known", days.phrase(reader.lang));
        report.emptied(EmptyReason::NoData, nothing_then(reader.lang))
    }
}

/// A filter, resolved.
pub(crate) struct Slice {
    pub known: Known,
    pub period: Period,
    pub selection: Selection,
    pub has_data: bool,
    /// No period was asked for, and the data ends before this month.
    is_stale: bool,
    /// Each part of the filter: as a label, and as words inside a sentence.
    parts: Vec<(String, String)>,
}

impl Filter {
    pub fn names_a_period(&self) -> bool {
        self.period.is_some() || self.months.is_some() || self.from.is_some() || self.to.is_some()
    }

    /// With no period, it takes the last `default_months` that end with the latest data.
    pub async fn resolve(&self, reader: &Reader<'_>, default_months: u32) -> Result<Slice> {
        let (lang, today) = (reader.lang, reader.books.today);
        let known = Known::of(reader, reader.view(self.context)).await?;
        // A statement can cover days of a month that has no transaction yet.
        let latest = known.days.map_or(today, |days| days.to.min(today));
        let asked = self.asked_period(&known, today)?;
        let period = asked.unwrap_or_else(|| {
            let months = Period::months_ending(latest, self.months.unwrap_or(default_months));
            let first = known.days.map_or(months.from, |days| days.from.min(latest).first_of_month());
            Period::new(months.from.max(first), months.to)
        });
        if self.min_amount.zip(self.max_amount).is_some_and(|(least, most)| least.0 > most.0) {
            return Err(Failure::at("minAmount", "is above maxAmount"));
        }
        let mut selection = Selection {
            merchant: self.merchant.clone().map(|name| name.0),
            text: self.text.clone().map(|text| text.0),
            min_amount: self.min_amount.map(|amount| amount.0),
            max_amount: self.max_amount.map(|amount| amount.0),
            ..Selection::of(known.view, period)
        };
        let mut parts = Vec::new();
        if let Some(names) = &self.category {
            let (ids, labels) = reader.categories("category", names).await?;
            selection.categories = ids;
            parts.push((labels.join(", "), on_category(lang, lang.list(&labels))));
        }
        if let Some(names) = &self.except_category {
            let (ids, labels) = reader.categories("exceptCategory", names).await?;
            selection.without_categories.extend(ids);
            parts.push((except(lang, labels.join(", ")), not_counting(lang, lang.list(&labels))));
        }
        if !self.merchants.is_empty() {
            selection.merchant_keys = self.merchants.iter().map(|name| fold(&name.0)).collect();
            let (named, rest) = self.merchants.split_at(self.merchants.len().min(NAMED_MERCHANTS));
            let mut labels: Vec<_> = named.iter().map(|name| printable(&name.0)).collect();
            labels.extend((!rest.is_empty()).then(|| more_merchants(lang, rest.len())));
            parts.push((lang.list(&labels), at_merchant(lang, lang.list(&labels))));
        }
        if let Some(Name(merchant)) = &self.merchant {
            let name = quoted(lang, printable(merchant));
            parts.push((name.clone(), at_merchant(lang, name)));
        }
        if let Some(Name(ids)) = &self.account_id {
            let accounts = ids.split(',').map(|id| reader.account(id.trim())).collect::<Result<Vec<_>>>()?;
            selection.accounts = accounts.iter().map(|account| account.id.clone()).collect();
            let names: Vec<_> = accounts.iter().map(|account| account.name.clone()).collect();
            parts.push((names.join(", "), with_account(lang, lang.list(&names))));
        }
        if let Some(Name(text)) = &self.text {
            let text = quoted(lang, printable(text));
            parts.push((text.clone(), with_text(lang, text)));
        }
        if self.before_draw {
            selection = selection.without(OWNER_DRAW);
            parts.push((before_draw(lang).into(), String::new()));
        }
        let is_stale = asked.is_none() && latest < today.first_of_month();
        Ok(Slice {
            has_data: known.has_data(reader, period).await?,
            known,
            period,
            selection,
            is_stale,
            parts,
        })
    }

    fn asked_period(&self, known: &Known, today: lienzo_shared::Date) -> Result<Option<Period>> {
        let by_days = self.from.is_some() || self.to.is_some();
        if [self.period.is_some(), self.months.is_some(), by_days].into_iter().filter(|&given| given).count()
            > 1
        {
            return Err(Failure::at("period", "give only one of: period, months, or from and to"));
        }
        let everything = known.days.unwrap_or(Period::month_of(today));
        Ok(match (&self.period, self.from, self.to) {
            (Some(name), ..) => Some(name.resolve(today))
                .map(|period| if period == Period::ALL_TIME { everything } else { period }),
            (None, Some(from), Some(to)) if from.0 > to.0 => {
                return Err(Failure::at("from", "is later than to"));
            }
            (None, Some(from), to) => Some(Period::new(from.0, to.map_or(today.max(from.0), |to| to.0))),
            (None, None, Some(to)) => Some(Period::new(everything.from.min(to.0), to.0)),
            (None, None, None) => None,
        })
    }
}

pub(crate) fn category_named<'a>(categories: &'a Categories, argument: &str, name: &str) -> Result<&'a CategoryId> {
    let valid =
        categories.0.iter().map(|category| category.own_name.as_deref().unwrap_or(category.id.as_str()));
    Ok(&categories.named(name).ok_or_else(|| Failure::unknown(argument, name, valid))?.id)
}

impl Reader<'_> {
    /// The ids and labels of the categories that an argument lists.
    async fn categories(&self, argument: &str, names: &str) -> Result<(Vec<CategoryId>, Vec<String>)> {
        let categories = self.books.categories().await?;
        // A name of the person's own may hold a comma.
        let names = if categories.named(names).is_some() { vec![names] } else { names.split(',').collect() };
        let find = |name| {
            let id = category_named(&categories, argument, name)?;
            Ok((id.clone(), categories.label(id, self.lang)))
        };
        names.into_iter().map(find).collect()
    }

    pub fn account(&self, id: &str) -> Result<&lienzo_ledger::accounts::Account> {
        let valid = self.accounts.iter().map(|account| format!("{} ({})", account.id, account.name));
        let found = self.accounts.iter().find(|account| account.id == AccountId::from(id));
        found.ok_or_else(|| Failure::unknown("accountId", id, valid))
    }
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
        if let Some(days) = self.known.days.filter(|_| self.is_stale) {
            report.notice(latest_data(lang, day_label(days.to, lang)));
        }
        if self.has_data {
            self.note_gaps(reader, &mut report, self.period);
            note_currencies(reader, &mut report, lines).await?;
        }
        Ok(report)
    }

    /// For a result that is about the slice's subject, but not its period.
    pub fn undated_report(&self, reader: &Reader<'_>, title: impl Into<String>) -> Report {
        let mut report = reader.report_on(self.known.view, title);
        report.scope.labels.extend(self.parts.iter().map(|(label, _)| label.clone()));
        self.known.introduce(reader, &mut report);
        let about = self.about(reader, &mut report);
        report.word("about", about);
        report
    }

    /// The filter alone, in a few words; empty if there is none.
    pub fn label(&self) -> String {
        self.parts.iter().map(|(label, _)| label.as_str()).collect::<Vec<_>>().join(" · ")
    }

    fn about(&self, reader: &Reader<'_>, report: &mut Report) -> Text {
        let lang = reader.lang;
        let mut about = Text::from(self.parts.iter().map(|(_, words)| words.as_str()).collect::<String>());
        let mut bound = |key, label, amount: Option<_>| {
            amount.map(|amount| report.assume(key, reader.money(label, amount)))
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
        about.push(report.sentence(bounds));
        about.push(report.field("whose").unwrap_or_default());
        about
    }

    pub fn note_gaps(&self, reader: &Reader<'_>, report: &mut Report, period: Period) {
        const NAMED: usize = 2;
        let accounts = &self.selection.accounts;
        let mut gaps = self.known.coverage.gaps(period);
        gaps.retain(|gap| accounts.is_empty() || accounts.contains(&gap.account.id));
        for found in gaps.iter().take(NAMED) {
            let name = lienzo_shared::untrusted::mask_account_numbers(&found.account.name);
            report.notice(gap(reader.lang, name, found.missing.phrase(reader.lang)));
        }
        if gaps.len() > NAMED {
            report.notice(more_gaps(reader.lang, gaps.len() - NAMED));
        }
    }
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
