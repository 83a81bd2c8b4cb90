//! Advice, from rules over the person's own figures. Each rule that applies gives its reason.

use lienzo_analysis::{DataRange, emergency_fund::Fund, health::LOW_RATE_PCT, months::Months, recurrence};
use lienzo_ledger::query::{Dimension, selection::Selection};
use lienzo_shared::{
    Decimal, Money,
    domain::{
        books::{CategoryId, ContextView},
        categories::{OWNER_DRAW, UNCATEGORIZED},
    },
    messages,
    screen::{
        cards::{Body, Recommendation, Recommendations, Shape},
        dashboard::Provenance,
    },
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    composer::disclaimer,
    failure::Result,
    measures::{
        self, amount,
        balances::BalanceFigures,
        charges, emergency,
        goals::assess,
        monthly::{Usual, report_on_usual},
    },
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

const SHOWN: usize = 5;
const THIN_MARGIN_PCT: u8 = 10;
/// A category has grown when it is up by this much, and the rise is this much of a month's spending.
const GROWTH_PCT: u8 = 25;
const GROWTH_OF_SPENDING_PCT: u8 = 3;
const FEES_OF_SPENDING_PCT: u8 = 1;
const UNSORTED_OF_SPENDING_PCT: u8 = 20;
/// Above what safe savings pay, so prepaying it is worth a look.
const DEAR_LOAN_PCT: u8 = 12;

messages! {
    title: "Recomendaciones", "Recommendations";
    first_step: "Lo primero{whose}: {first}.", "First{whose}: {first}.";
    count: "Recomendaciones", "Recommendations";
    overspending: "Gasta menos de lo que entra", "Spend less than comes in";
    overspending_why: "En un mes normal entran {a} y salen {b}.", "In a usual month {a} comes in and {b} goes out.";
    save_more: "Sube tu ahorro", "Save more";
    save_more_why: "Ahorras el {a} de lo que entra: {b} al mes. Apartarlo el día que cobras ayuda a subirlo.",
        "You save {a} of what comes in: {b} a month. Setting it aside on payday helps to raise it.";
    draw_less: "Revisa tu retiro", "Review your draw";
    draw_less_why: "Retiras {a} al mes y la utilidad es de {b}: el negocio se está descapitalizando.",
        "You draw {a} a month and the profit is {b}: the business is running down its cash.";
    widen_margin: "Mejora tu margen", "Widen your margin";
    widen_margin_why: "Te queda el {a} de lo que vendes: {b} al mes antes de tu retiro.", "You keep {a} of what you sell: {b} a month before your draw.";
    build_fund: "Refuerza el fondo de emergencia", "Build up the emergency fund";
    build_fund_why: "Hoy cubre {a} de gastos. Para llegar a {b} faltan {c}.", "Today it covers {a} of spending. Reaching {b} takes {c} more.";
    put_to_work: "Pon a rendir tu excedente", "Put your surplus to work";
    invest_surplus: "Empieza a invertir tu excedente", "Start investing your surplus";
    put_to_work_why: "Tienes {a} por encima de tu fondo de emergencia y de lo apartado para tus metas.",
        "You have {a} beyond your emergency fund and what is set aside for your goals.";
    surplus: "Excedente", "Surplus";
    catch_up(goal): "Ponte al día con «{goal}»", "Catch up on “{goal}”";
    watch(category): "Vigila el gasto en {category}", "Keep an eye on {category}";
    watch_why: "Llegó a {a} en {name}, cuando antes rondaba {b} al mes.", "It reached {a} in {name}, when it used to be about {b} a month.";
    before: "Promedio anterior", "Earlier average";
    cut_fees: "Negocia tus comisiones", "Cut your fees";
    cut_fees_why: "Pagas {a} al mes en comisiones e intereses.", "You pay {a} a month in fees and interest.";
    sort_out: "Clasifica tus movimientos", "Sort your transactions";
    sort_out_why: "{a} al mes no tienen categoría, así que no se ve a dónde van.", "{a} a month has no category, so you cannot see where it goes.";
    review_price(merchant): "Revisa el aumento de {merchant}", "Look at the rise from {merchant}";
    review_price_why: "Pasó de {a} a {b}: un {c} más.", "It went from {a} to {b}: {c} more.";
    prepay(loan): "Considera adelantar pagos de «{loan}»", "Consider prepaying “{loan}”";
    prepay_why: "Es tu deuda más cara: debes {a} al {b} anual.", "It is your dearest debt: you owe {a} at {b} a year.";
    loan_balance: "Saldo del préstamo", "Loan balance";
    loan_rate: "Tasa anual", "Yearly rate";
    loan_terms: "Viene de las condiciones registradas del préstamo.", "From the loan's recorded terms.";
    keep_going: "Sigue así", "Keep it up";
    keep_going_why: "Ahorras {a} al mes y no aparece nada urgente.", "You save {a} a month, and nothing urgent shows up.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetRecommendations {
    context: Option<ContextView>,
}

impl Reading for GetRecommendations {
    const SPEC: &'static Spec = &Spec {
        name: "get_recommendations",
        description: "What to do next, most urgent first, each with its reason from the person's figures.",
        provenance: Provenance::Recommended,
        counts: &["count"],
        words: &["context"],
        extras: &[("recommendations", "array"), ("disclaimer", "string")],
        shapes: &[Shape::Recommendations],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, view) = (reader.lang, reader.view(self.context));
        let (mut report, found) = report_on_usual(reader, view, title(lang)).await?;
        report.put("disclaimer", Extra::Aggregate(disclaimer(lang).into()));
        let Some((range, usual)) = found else { return Ok(report) };
        let all = Selection::of(view, lienzo_shared::Period::ALL_TIME);
        let mut adviser = Adviser { reader, report, range, all, usual, items: Vec::new() };
        adviser.balance_of_the_month().await?;
        adviser.cushion().await?;
        adviser.goals().await?;
        adviser.growing_category().await?;
        adviser.dearest_loan().await?;
        adviser
            .heavy_category(UNCATEGORIZED, UNSORTED_OF_SPENDING_PCT, sort_out(lang), sort_out_why(lang))
            .await?;
        adviser.heavy_category("fees", FEES_OF_SPENDING_PCT, cut_fees(lang), cut_fees_why(lang)).await?;
        adviser.price_rise().await?;
        Ok(adviser.finish())
    }
}

struct Adviser<'a> {
    reader: &'a Reader<'a>,
    report: Report,
    range: DataRange,
    all: Selection,
    usual: Usual,
    items: Vec<Recommendation>,
}

impl Adviser<'_> {
    /// The reason's `{a}`, `{b}` and `{c}` are the figures, in order.
    fn advise(&mut self, key: &str, tone: Tone, title: impl Into<String>, why: &str, figures: &[&Figure]) {
        let reason =
            Text::fill(why, |name| match ["a", "b", "c"].iter().position(|letter| *letter == name) {
                Some(index) => figures.get(index).map(|&figure| figure.clone().into()),
                None => self.report.field(name),
            });
        self.items.push(Recommendation { key: key.into(), title: title.into(), reason, tone });
    }

    fn is_of_spending(&self, part: Money, least_pct: u8) -> bool {
        part.percent_of(amount(&self.usual.expenses)).is_some_and(|share| share >= least_pct.into())
    }

    async fn monthly(&mut self, key: &str, label: &str, selection: &Selection) -> Result<Figure> {
        self.report
            .average_of(self.reader, &self.usual.month.months, (key, label), &Lines::spending(selection))
            .await
    }

    async fn balance_of_the_month(&mut self) -> Result<()> {
        let lang = self.reader.lang;
        let (income, expenses, saving) =
            (self.usual.income.clone(), self.usual.expenses.clone(), self.usual.saving.clone());
        let is_short = amount(&saving).is_negative();
        if self.range.view == ContextView::Business {
            let draw =
                self.monthly("draw", measures::draw(lang), &self.all.in_category(OWNER_DRAW.into())).await?;
            let profit = self.reader.money(measures::profit(lang), amount(&saving) + amount(&draw));
            let profit = self.report.add("profit", profit, Basis::from(&saving).plus(&draw));
            let margin = self.report.share("margin", measures::margin(lang), &profit, &income);
            if amount(&profit).is_negative() {
                self.advise(
                    "overspending",
                    Tone::Trouble,
                    overspending(lang),
                    overspending_why(lang),
                    &[&income, &expenses],
                );
            } else if is_short {
                self.advise(
                    "draw_less",
                    Tone::Trouble,
                    draw_less(lang),
                    draw_less_why(lang),
                    &[&draw, &profit],
                );
            } else if margin.value.is_some_and(|margin| margin < THIN_MARGIN_PCT.into()) {
                self.advise(
                    "widen_margin",
                    Tone::Caution,
                    widen_margin(lang),
                    widen_margin_why(lang),
                    &[&margin, &profit],
                );
            }
            return Ok(());
        }
        let rate = self.report.share("rate", measures::savings_rate(lang), &saving, &income);
        if is_short {
            self.advise(
                "overspending",
                Tone::Trouble,
                overspending(lang),
                overspending_why(lang),
                &[&income, &expenses],
            );
        } else if rate.value.is_some_and(|rate| rate < LOW_RATE_PCT) {
            self.advise("save_more", Tone::Caution, save_more(lang), save_more_why(lang), &[&rate, &saving]);
        }
        Ok(())
    }

    async fn cushion(&mut self) -> Result<()> {
        let (reader, view) = (self.reader, self.range.view);
        let lang = reader.lang;
        let balances = BalanceFigures::of(reader, &mut self.report, view).await?;
        let liquid = balances.liquid(&mut self.report, "liquid");
        let Some(fund) = Fund::of(&balances.holdings, &self.usual.month) else { return Ok(()) };
        let fund = emergency::record(&mut self.report, fund, &liquid, &self.usual);
        if fund.status.tone != Tone::Good {
            let figures = [&fund.months_covered, &fund.target_months, &fund.gap];
            self.advise("build_fund", fund.status.tone, build_fund(lang), build_fund_why(lang), &figures);
            return Ok(());
        }
        let (mut free, mut basis) =
            (amount(&liquid) - amount(&fund.target_amount), Basis::from(&liquid).minus(&fund.target_amount));
        for goal in reader.books.goals().await?.iter().filter(|goal| view.includes(goal.terms.context)) {
            (free, basis) =
                (free - goal.terms.saved, basis.minus(&reader.money(&goal.terms.name, goal.terms.saved)));
        }
        let is_keen = reader.books.profile.preferences.interested_in_investing;
        if free.is_positive() && (is_keen || free >= amount(&self.usual.expenses)) {
            let free = self.report.add("surplus", reader.money(surplus(lang), free), basis);
            let title = if is_keen { invest_surplus(lang) } else { put_to_work(lang) };
            self.advise("put_to_work", Tone::Good, title, put_to_work_why(lang), &[&free]);
        }
        Ok(())
    }

    async fn goals(&mut self) -> Result<()> {
        let (reader, view) = (self.reader, self.range.view);
        for goal in reader.books.goals().await?.iter().filter(|goal| view.includes(goal.terms.context)) {
            let assessment = assess(reader, &mut self.report, goal).await?;
            if matches!(assessment.progress.status.tone, Tone::Caution | Tone::Trouble) {
                let title = catch_up(reader.lang, &goal.terms.name);
                self.items.push(Recommendation {
                    key: "catch_up".into(),
                    title,
                    reason: assessment.verdict,
                    tone: Tone::Caution,
                });
                break;
            }
        }
        Ok(())
    }

    /// The category that rose most in the latest whole month, against the months before it.
    async fn growing_category(&mut self) -> Result<()> {
        let (reader, mut earlier) = (self.reader, self.usual.month.months.list.clone());
        let Some(latest) =
            earlier.pop().filter(|_| !earlier.is_empty() && !self.usual.month.months.is_partial)
        else {
            return Ok(());
        };
        let spending = self.all.spending().without(OWNER_DRAW).without(UNCATEGORIZED);
        let mut past = Vec::new();
        for month in &earlier {
            past.extend(reader.books.groups(&spending.during(*month), Dimension::Category).await?);
        }
        let grown = reader
            .books
            .groups(&spending.during(latest), Dimension::Category)
            .await?
            .into_iter()
            .filter_map(|group| {
                let then: Vec<_> =
                    past.iter().filter(|then| then.key == group.key).map(|then| -then.total.amount).collect();
                // What is not bought every month comes and goes; it has not grown.
                let usual = then
                    .iter()
                    .copied()
                    .sum::<Money>()
                    .over(earlier.len())
                    .filter(|_| then.len() == earlier.len())?;
                let rise = -group.total.amount - usual;
                (rise.percent_of(usual)? >= GROWTH_PCT.into()
                    && self.is_of_spending(rise, GROWTH_OF_SPENDING_PCT))
                .then_some((rise, group.key))
            });
        let Some((_, category)) = grown.max() else { return Ok(()) };
        let (lang, category) = (reader.lang, CategoryId(category));
        let (label, lines) = (
            reader.books.categories().await?.label(&category, lang),
            Lines::spending(&self.all.in_category(category)),
        );
        let (now, _) =
            self.report.sum(reader, "grown", &label, &lines.narrowed(|all| all.during(latest))).await?;
        let months = Months { list: earlier, is_partial: false };
        let then = self.report.average_of(reader, &months, ("grownFrom", before(lang)), &lines).await?;
        self.report.word("name", latest.label(lang));
        self.advise("watch_category", Tone::Caution, watch(lang, label), watch_why(lang), &[&now, &then]);
        Ok(())
    }

    async fn heavy_category(&mut self, category: &str, least_pct: u8, title: &str, why: &str) -> Result<()> {
        let label = self.reader.books.categories().await?.label(&category.into(), self.reader.lang);
        let monthly = self
            .monthly(&format!("monthly-{category}"), &label, &self.all.in_category(category.into()))
            .await?;
        if self.is_of_spending(amount(&monthly), least_pct) {
            self.advise(category, Tone::Neutral, title, why, &[&monthly]);
        }
        Ok(())
    }

    async fn dearest_loan(&mut self) -> Result<()> {
        let (reader, lang) = (self.reader, self.reader.lang);
        let loans =
            reader.books.loans().await?.into_iter().filter(|loan| self.range.view.includes(loan.context));
        let Some(loan) = loans
            .map(|loan| loan.terms)
            .filter(|loan| loan.balance.is_positive())
            .max_by_key(|loan| loan.annual_rate_pct)
        else {
            return Ok(());
        };
        if loan.annual_rate_pct >= DEAR_LOAN_PCT.into() && amount(&self.usual.saving).is_positive() {
            let mut stated = |key, figure| self.report.add(key, figure, Basis::stated(loan_terms(lang)));
            let owed = stated("loanBalance", reader.money(loan_balance(lang), loan.balance));
            let rate = stated("loanRate", Figure::percent(loan_rate(lang), loan.annual_rate_pct));
            self.advise("prepay", Tone::Neutral, prepay(lang, &loan.name), prepay_why(lang), &[&owed, &rate]);
        }
        Ok(())
    }

    /// The recurring payment whose rise costs most in a year.
    async fn price_rise(&mut self) -> Result<()> {
        let lang = self.reader.lang;
        let found = recurrence::payments(&self.reader.books, &self.range, &self.all).await?;
        let rises = found.iter().filter_map(|it| {
            it.price_rise().map(|(old, new)| ((old.amount - new.amount).times(it.cadence.per_year()), it))
        });
        let Some((_, dearest)) = rises.max_by_key(|(yearly, _)| *yearly) else { return Ok(()) };
        if let Some([old, new, percent]) = charges::price_rise(&mut self.report, self.range.view, dearest) {
            let title = review_price(lang, &dearest.last.merchant);
            self.advise("price_rise", Tone::Neutral, title, review_price_why(lang), &[&old, &new, &percent]);
        }
        Ok(())
    }

    fn finish(mut self) -> Report {
        let lang = self.reader.lang;
        if self.items.is_empty() {
            self.advise(
                "keep_going",
                Tone::Good,
                keep_going(lang),
                keep_going_why(lang),
                &[&self.usual.saving.clone()],
            );
        }
        let Self { mut report, mut items, .. } = self;
        items.sort_by_key(|item| {
            [Tone::Trouble, Tone::Caution, Tone::Neutral, Tone::Good]
                .iter()
                .position(|tone| *tone == item.tone)
        });
        items.truncate(SHOWN);
        let mut first = items.iter().take(1).flat_map(|item| item.title.chars());
        report.word(
            "first",
            first.next().into_iter().flat_map(char::to_lowercase).chain(first).collect::<String>(),
        );
        report.say("summary", first_step(lang));
        report.add("count", Figure::number(count(lang), Decimal::from(items.len())), Basis::default());
        let listed = items
            .iter()
            .map(|item| json!({ "key": item.key, "title": item.title, "reason": item.reason.plain(lang) }));
        report.put("recommendations", Extra::Aggregate(listed.collect()));
        report
            .bodies
            .push(Body::Recommendations(Recommendations { items, disclaimer: disclaimer(lang).into() }));
        report
    }
}
