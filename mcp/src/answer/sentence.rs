//! The sentence that answers a query. It is written from the query that ran, and leads with what was asked.

use std::cmp::Ordering;

use lienzo_analysis::query::{Cell, Group, Side};
use lienzo_shared::{
    Decimal, Lang, Period,
    domain::calendar::day_label,
    messages,
    query::{Aggregate, Combine, Grouping, Listing, Measure, Sort},
    screen::cards::{Row, Shape},
    text::{Text, figure::Figure},
};

use super::{
    Answer,
    cells::{Figures, Names},
};
use crate::filter::Slice;

messages! {
    yes: "Sí.", "Yes.";
    no: "No.", "No.";
    pub(super) nothing: "No hay {noun} {when}{about}.", "There is no {one} {when}{about}.";
    in_total: "{when} {verb} {value}{about}.", "{when} {verb} {value}{about}.";
    net_total: "{when}, tus ingresos menos tus gastos{about} dan {value}.", "{when}, your income less your spending{about} comes to {value}.";
    listed: "{when} hay {count} {items}{about}, por {total}.", "{when} there are {count} {items}{about}, for {total}.";
    listed_one: "{when} hay {count} movimiento{about}, de {total}.", "{when} there is {count} transaction{about}, of {total}.";
    how_often: "{count} veces {verb}{about} {when}, por {total} en total.", "{count} times {verb}{about} {when}, for {total} in all.";
    once: "{count} vez {verb}{about} {when}, por {total}.", "{count} time {verb}{about} {when}, for {total}.";
    on_average: "{when} {verb} en promedio {value} {each}{about}.", "{when} {verb} {value} {each} on average{about}.";
    median: "{when}, la mediana de tus {noun}{about} fue {value}.", "{when}, the median of your {items}{about} was {value}.";
    extreme: "{when}, {which} de tus {noun}{about} fue {value}.", "{when}, {which} of your {items}{about} was {value}.";
    by_size: "{merchant}, con {first} el {day}, fue {which} de tus {noun}{about} {when}.",
        "{merchant}, at {first} on {day}, was {which} of your {items}{about} {when}.";
    by_date: "El {day} fue {which} de tus {noun}{about} {when}: {first}, en {merchant}.",
        "{day} was {which} of your {items}{about} {when}: {first}, at {merchant}.";
    largest: "el mayor", "the largest";
    smallest: "el menor", "the smallest";
    latest: "el más reciente", "the latest";
    earliest: "el primero", "the first";
    nth(rank, which): "el n.º {rank}, empezando por {which},", "number {rank}, counting from {which},";
    highest: "lo más alto", "the highest";
    lowest: "lo más bajo", "the lowest";
    most_often: "lo más frecuente", "the most frequent";
    least_often: "lo menos frecuente", "the least frequent";
    ranked: "{top} fue {which} en tus {noun}{about} {when}", "{top} was {which} in your {noun}{about} {when}";
    of_sum: ": {topValue} de {value}{topShare}.", ": {topValue} of {value}{topShare}.";
    of_count: ": {topValue} de {value} movimientos.", ": {topValue} of {value} transactions.";
    of_other: ": {topValue} ({how}).", ": {topValue} ({how}).";
    peak: "Lo más alto fue {top}, con {topValue}.", "The highest was {top}, at {topValue}.";
    tied(others): "Empata con {others}.", "It ties with {others}.";
    too_few(count): "Solo hay {count} grupos con movimientos.", "Only {count} groups have transactions.";
    still_running(period): "{period} aún no termina.", "{period} is not over yet.";
    part_of(period): "Solo se cuenta parte de {period}.", "Only part of {period} is counted.";
    more: "{lead}{verb} {size}{unit} más{mine} que{theirs}{common}: {current} frente a {previous}{percent}.",
        "{lead}{verb} {size} more{unit}{mine} than{theirs}{common}: {current} against {previous}{percent}.";
    less: "{lead}{verb} {size}{unit} menos{mine} que{theirs}{common}: {current} frente a {previous}{percent}.",
        "{lead}{verb} {size} {lessWord}{unit}{mine} than{theirs}{common}: {current} against {previous}{percent}.";
    level: "{lead}{verb} lo mismo{mine} que{theirs}{common}: {current}.", "{lead}{verb} the same{mine} as{theirs}{common}: {current}.";
    times: " veces", " times";
    less_money: "menos", "less";
    fewer: "menos", "fewer";
    left: "{lead}la diferencia es de {value}{common}: {current} de {noun}{mine}, menos {previous} de {otherNoun}{theirs}.",
        "{lead}the difference is {value}{common}: {current} of {noun}{mine}, less {previous} of {otherNoun}{theirs}.";
    rose: "{lead}subió {size}{common}: {current} de {noun}{mine}, frente a {previous}{theirs}.",
        "{lead}up {size}{common}: {current} of {noun}{mine}, against {previous}{theirs}.";
    fell: "{lead}bajó {size}{common}: {current} de {noun}{mine}, frente a {previous}{theirs}.",
        "{lead}down {size}{common}: {current} of {noun}{mine}, against {previous}{theirs}.";
    share_of_count: "El {value}{common}: {current} de {previous}. Son tus {noun}{mine}, entre tus {otherNoun}{theirs}.",
        "{value}{common}: {current} of {previous}. Those are your {noun}{mine}, among your {otherNoun}{theirs}.";
    share: "{lead}el {value}{common}: {current} de {noun}{mine}, sobre {previous} de {otherNoun}{theirs}.",
        "{lead}{value}{common}: {current} of {noun}{mine}, out of {previous} of {otherNoun}{theirs}.";
    no_base: "{lead}no hay base para un porcentaje{common}: {current} de {noun}{mine}, frente a {previous} de {otherNoun}{theirs}.",
        "{lead}there is no base for a percentage{common}: {current} of {noun}{mine}, against {previous} of {otherNoun}{theirs}.";
    no_other: "No hay datos{theirs} para comparar. Hay {current} de {noun}{mine}{common}.",
        "There is no data{theirs} to compare with. There is {current} of {noun}{mine}{common}.";
    in_all: " en total", " in all";
    in_personal: " en lo personal", " in your personal life";
    moved: "{top} fue {which} en tus {noun}{common}: {topValue}, con {topCurrent}{mine} frente a {topPrevious}{theirs}.",
        "{top} was {which} in your {noun}{common}: {topValue}, with {topCurrent}{mine} against {topPrevious}{theirs}.";
    rose_most: "lo que más subió", "what rose most";
    fell_most: "lo que más bajó", "what fell most";
    none_rose: "Nada subió.", "Nothing rose.";
    none_fell: "Nada bajó.", "Nothing fell.";
    same_days: "Se comparan los mismos días de cada periodo.", "The same days of each period are compared.";
    same_days_of: "Se comparan los mismos días de cada periodo; completo, {uncutPeriod} suma {uncut}.",
        "The same days of each period are compared; the whole of {uncutPeriod} comes to {uncut}.";
    unequal(mine, theirs): "Los periodos no duran lo mismo: {mine} días con datos frente a {theirs}.",
        "The periods are not of equal length: {mine} days with data against {theirs}.";
}

messages! {
    spent: "gastaste", "you spent";
    received: "recibiste", "you received";
    kept: "te quedaron", "you kept";
    refunded: "te reembolsaron", "you were refunded";
    transferred: "traspasaste", "you transferred";
    moved_in_all: "moviste", "you moved";
    a_transaction: "por movimiento", "per transaction";
    a_day: "al día", "a day";
    a_week: "por semana", "a week";
    a_quincena: "por quincena", "a quincena";
    a_month: "al mes", "a month";
    expenses: "gastos", "expenses";
    receipts: "ingresos", "payments received";
    transactions: "movimientos", "transactions";
    an_expense: "gasto", "spending";
    a_match: "movimiento", "such transaction";
}

/// A verb, a noun for the amount, and a noun for the transactions.
fn words_for(measure: Measure, lang: Lang) -> (&'static str, String, &'static str) {
    let (verb, items) = match measure {
        Measure::Spending => (spent(lang), expenses(lang)),
        Measure::Income => (received(lang), receipts(lang)),
        Measure::Net => (kept(lang), transactions(lang)),
        Measure::Refunds => (refunded(lang), transactions(lang)),
        Measure::Transfers => (transferred(lang), transactions(lang)),
        Measure::All => (moved_in_all(lang), transactions(lang)),
    };
    (verb, measure.label(lang).to_lowercase(), items)
}

impl Answer<'_> {
    /// The group that the summary names.
    pub(super) fn named_group(&self) -> Option<&Cell> {
        let valued = self.rows.iter().filter(|cell| cell.value.is_some());
        match self.query.order() {
            Sort::Key => valued.rev().max_by_key(|cell| cell.value),
            _ => valued.into_iter().nth(self.query.rank.unwrap_or(1) as usize - 1),
        }
    }

    pub(super) fn write_summary(&mut self, whole: &Figures, names: &Names<'_>, row: Option<&Row>) {
        let (lang, query) = (self.reader.lang, self.query);
        let (verb, noun, items) = words_for(query.measure, lang);
        let one = match query.measure {
            Measure::Spending => an_expense(lang).into(),
            Measure::Income => noun.clone(),
            _ => a_match(lang).into(),
        };
        for (key, words) in [("verb", verb.into()), ("noun", noun), ("items", items.into()), ("one", one)] {
            self.report.word(key, words);
        }
        if let Some(sentence) = self.groups_past_bound(names) {
            return self.report.word("summary", sentence);
        }
        self.sum_first_groups(names);
        let mut sentences = Vec::from_iter(self.yes_or_no().map(Text::from));
        let overall = if query.against.is_some() { self.comparison(whole) } else { self.single(row) };
        // Income and spending are not parts of one whole, so none of them leads unless that was asked.
        let is_flow = query.measure == Measure::Net
            && query.group_by == [Grouping::Category]
            && query.sort.is_none()
            && query.rank.is_none()
            && query.against.is_none();
        match self.named_group().cloned().filter(|_| query.list.is_none() && !is_flow) {
            Some(top) => sentences.extend(self.with_top(&top, names, overall)),
            None if !self.rows.is_empty() && query.list.is_none() && query.rank.is_some() => {
                sentences.extend([too_few(lang, self.rows.len()).into(), overall]);
            }
            None => sentences.push(overall),
        }
        // A list by date names no transaction, and its total is of them all.
        let place = if row.is_none() && query.list.is_some() { 0 } else { sentences.len() };
        sentences.splice(place..place, self.shown_sum.clone());
        sentences.extend(self.caveat().map(|words| self.report.sentence(&words)));
        self.report.word("summary", Text::sentences(sentences));
    }

    fn yes_or_no(&mut self) -> Option<&'static str> {
        let value =
            self.whole.value.filter(|_| self.sides.other.as_ref().is_none_or(|other| other.has_data))?;
        let holds = match (self.query.above, self.query.below) {
            (Some(least), _) => value > least.decimal(),
            (_, most) => value < most?.decimal(),
        };
        Some(if holds { yes(self.reader.lang) } else { no(self.reader.lang) })
    }

    fn single(&mut self, row: Option<&Row>) -> Text {
        let (lang, query, count) = (self.reader.lang, self.query, self.whole.this.count);
        let report = &mut self.report;
        let which = match (query.list, query.aggregate) {
            (Some(Listing::Newest), _) => latest(lang),
            (Some(Listing::Oldest), _) => earliest(lang),
            (Some(Listing::Smallest), _) | (None, Aggregate::Min) => smallest(lang),
            _ => largest(lang),
        };
        report.word(
            "which",
            query
                .rank
                .filter(|&rank| rank > 1 && row.is_some())
                .map_or(which.into(), |rank| nth(lang, rank, which)),
        );
        if let Some(row) = row {
            report.word("merchant", row.merchant.as_str());
            report.word("day", day_label(row.date, lang));
            let is_dated = matches!(query.list, Some(Listing::Newest | Listing::Oldest));
            return report.sentence(if is_dated { by_date(lang) } else { by_size(lang) });
        }
        let each = match query.aggregate {
            Aggregate::Average => a_transaction(lang),
            Aggregate::PerWeek => a_week(lang),
            Aggregate::PerQuincena => a_quincena(lang),
            Aggregate::PerMonth => a_month(lang),
            _ => a_day(lang),
        };
        report.word("each", each);
        let is_plain = matches!(query.measure, Measure::Spending | Measure::Income);
        report.sentence(match query.aggregate {
            _ if count == 0 => nothing(lang),
            Aggregate::Count if is_plain && query.names_a_payee() && count == 1 => once(lang),
            Aggregate::Count if is_plain && query.names_a_payee() => how_often(lang),
            aggregate
                if aggregate == Aggregate::Count
                    || query.list.is_some()
                    || aggregate == Aggregate::Sum && query.measure == Measure::All =>
            {
                if count == 1 {
                    listed_one(lang)
                } else {
                    listed(lang)
                }
            }
            Aggregate::Sum if query.measure == Measure::Net => net_total(lang),
            Aggregate::Sum => in_total(lang),
            Aggregate::Median => median(lang),
            Aggregate::Min | Aggregate::Max => extreme(lang),
            _ => on_average(lang),
        })
    }

    /// Sets the words `mine` and `theirs` to what tells the sides apart, and `common` to the rest.
    fn tell_apart(&mut self, is_swapped: bool) {
        let (reader, report, lang) = (self.reader, &mut self.report, self.reader.lang);
        let Some(other) = &self.sides.other else { return };
        let contexts_differ = self.sides.this.range.view != other.range.view;
        let mut describe = |slice: &Slice, prefix: &str| {
            let mut about = slice.about(reader, report, prefix);
            if contexts_differ && slice.range.view == lienzo_shared::domain::books::ContextView::Personal {
                about.push(in_personal(lang));
            }
            [about, format!(" {}", slice.period.phrase(lang)).into()]
        };
        let (mine, theirs) = (describe(&self.sides.this, ""), describe(other, "against:"));
        let [mut first, mut second, mut common] = [(); 3].map(|()| Text::default());
        for (mine, theirs) in mine.into_iter().zip(theirs) {
            if mine.plain(lang) == theirs.plain(lang) {
                common.push(mine);
            } else {
                first.push(if mine.is_empty() { in_all(lang).into() } else { mine });
                second.push(if theirs.is_empty() { in_all(lang).into() } else { theirs });
            }
        }
        if is_swapped {
            std::mem::swap(&mut first, &mut second);
        }
        for (key, words) in [("mine", first), ("theirs", second), ("common", common)] {
            report.word(key, words);
        }
    }

    fn comparison(&mut self, whole: &Figures) -> Text {
        let (lang, query) = (self.reader.lang, self.query);
        let other_measure = self.sides.evaluation.other.as_ref().map_or(query.measure, |side| side.measure);
        let is_alike = other_measure == query.measure;
        let way = self.whole.value.map(|value| value.cmp(&Decimal::ZERO));
        // "Which is more" is answered with the larger one first.
        let is_swapped = query.group_by.is_empty()
            && query.combine == Combine::Difference
            && is_alike
            && [(Some(Sort::Highest), Some(Ordering::Less)), (Some(Sort::Lowest), Some(Ordering::Greater))]
                .contains(&(query.sort, way));
        self.tell_apart(is_swapped);
        let has_other = self.sides.other.as_ref().is_some_and(|other| other.has_data);
        let report = &mut self.report;
        let is_count = query.aggregate == Aggregate::Count;
        let noun_of =
            |measure| if is_count { words_for(measure, lang).2.into() } else { words_for(measure, lang).1 };
        report.word("noun", noun_of(query.measure));
        report.word("otherNoun", noun_of(other_measure));
        report.word("unit", if is_count { times(lang) } else { "" });
        report.word("lessWord", if is_count { fewer(lang) } else { less_money(lang) });
        let is_plain = is_count || query.aggregate == Aggregate::Sum;
        report.word(
            "lead",
            if is_plain { String::new() } else { format!("{}: ", query.aggregate.label(lang)) },
        );
        report.size_of("size", &whole.value);
        let previous = whole.other.clone().unwrap_or_else(|| whole.this.clone());
        let (current, previous) =
            if is_swapped { (previous, whole.this.clone()) } else { (whole.this.clone(), previous) };
        let mut percent = Text::default();
        if let Some((now, before)) =
            current.amount().zip(previous.amount()).filter(|(_, before)| before.is_positive())
        {
            let change =
                Figure::percent(Combine::ChangePct.label(lang), (now - before).abs().percent_of(before));
            let basis =
                report.figure("size").map(|(size, _)| crate::report::Basis::from(size).over(&previous));
            percent = in_brackets(report.add("changePct", change, basis.unwrap_or_default()));
        }
        let template = match (query.combine, way.map(|way| if is_swapped { way.reverse() } else { way })) {
            _ if !has_other => no_other(lang),
            (_, None) => no_base(lang),
            (Combine::SharePct, _) if is_count => share_of_count(lang),
            (Combine::SharePct, _) => share(lang),
            (Combine::Difference, _) if !is_alike => left(lang),
            (_, Some(Ordering::Equal)) => level(lang),
            (Combine::Difference, Some(Ordering::Greater)) => more(lang),
            (Combine::Difference, Some(Ordering::Less)) => less(lang),
            (Combine::ChangePct, Some(Ordering::Greater)) => rose(lang),
            (Combine::ChangePct, Some(Ordering::Less)) => fell(lang),
        };
        let field = |key: &str| match key {
            "current" => Some(current.clone().into()),
            "previous" => Some(previous.clone().into()),
            "percent" => Some(percent.clone()),
            _ => report.field(key),
        };
        Text::fill(template, field).capitalized()
    }

    /// The sentences about the group that the query singles out. `overall` is about the whole.
    fn with_top(&mut self, top: &Cell, names: &Names<'_>, overall: Text) -> Vec<Text> {
        let (lang, query, order) = (self.reader.lang, self.query, self.query.order());
        let label = names.labels(&query.group_by, top);
        let figures = self.record(top, &label);
        let report = &mut self.report;
        report.name("top", &label);
        report.alias("topValue", &figures.value);
        // A pivot that ranks nothing is about its whole, like a series.
        let is_plain_pivot = query.group_by.len() > 1
            && query.sort.is_none()
            && query.rank.is_none()
            && query.against.is_none();
        if order == Sort::Key || is_plain_pivot {
            let has_peak = self.rows.len() > 1 && query.against.is_none();
            return [overall].into_iter().chain(has_peak.then(|| report.sentence(peak(lang)))).collect();
        }
        if let Some((_, title)) = report.titles.iter_mut().find(|(shape, _)| *shape == Shape::Rows) {
            *title = format!("{title} · {label}");
        }
        let (is_highest, is_count) = (order == Sort::Highest, query.aggregate == Aggregate::Count);
        let is_change = query.against.is_some() && query.combine != Combine::SharePct;
        let went_that_way = top
            .value
            .is_some_and(|value| if is_highest { value > Decimal::ZERO } else { value < Decimal::ZERO });
        let is_over_time =
            self.sides.other.as_ref().is_some_and(|other| other.period != self.sides.this.period);
        let which = match (
            is_change && is_over_time && went_that_way,
            is_count && query.against.is_none(),
            is_highest,
        ) {
            (true, _, true) => rose_most(lang),
            (true, _, false) => fell_most(lang),
            (_, true, true) => most_often(lang),
            (_, true, false) => least_often(lang),
            (_, _, true) => highest(lang),
            (_, _, false) => lowest(lang),
        };
        let rank = query.rank.filter(|&rank| rank > 1);
        report.word("which", rank.map_or(which.into(), |rank| nth(lang, rank, which)));
        let mut sentences = Vec::new();
        if let Some(previous) = &figures.other {
            report.alias("topCurrent", &figures.this);
            report.alias("topPrevious", previous);
            if is_change && is_over_time && !went_that_way && rank.is_none() {
                sentences.push(if is_highest { none_rose(lang) } else { none_fell(lang) }.into());
            }
            sentences.push(report.sentence(moved(lang)));
        } else {
            let whole = report
                .figure("value")
                .map(|(figure, _)| figure.clone())
                .filter(|_| query.measure != Measure::Net);
            let part = whole
                .map(|whole| report.share("topShare", Combine::SharePct.label(lang), &figures.value, &whole));
            report.word(
                "topShare",
                part.filter(|part| part.value.is_some()).map(in_brackets).unwrap_or_default(),
            );
            report.word("how", query.aggregate.label(lang).to_lowercase());
            let ending = match query.aggregate {
                Aggregate::Sum => of_sum(lang),
                Aggregate::Count => of_count(lang),
                _ => of_other(lang),
            };
            sentences.push(report.sentence(&[ranked(lang), ending].concat()));
        }
        let ties = self.rows.iter().filter(|cell| cell.value == top.value && cell.groups() != top.groups());
        let ties: Vec<_> = ties.take(3).map(|cell| names.labels(&query.group_by, cell)).collect();
        sentences.extend((!ties.is_empty()).then(|| tied(lang, lang.list(&ties)).into()));
        if let Some(Group::Days(days)) = top.groups().first() {
            let counted =
                counted(&self.sides.evaluation.this, &self.sides.this).and_then(|it| it.intersect(*days));
            let words = if days.to > self.reader.books.today {
                still_running(lang, &label)
            } else {
                part_of(lang, &label)
            };
            sentences.extend((counted != Some(*days)).then(|| Text::from(words).capitalized()));
        }
        sentences
    }

    /// What the figures would hide about their periods.
    fn caveat(&self) -> Option<String> {
        let (lang, sides, today) = (self.reader.lang, &self.sides, self.reader.books.today);
        let Some((slice, side)) = sides.other.as_ref().zip(sides.evaluation.other.as_ref()) else {
            let month = Period::month_of(today);
            let is_partial = self.query.aggregate == Aggregate::PerMonth
                && today < month.to
                && sides.this.period.contains(today);
            return is_partial.then(|| still_running(lang, month.label(lang)));
        };
        let cut = if self.report.figure("uncut").is_some() { same_days_of(lang) } else { same_days(lang) };
        // Periods that are cut to the same days are still unequal where the books begin inside one.
        let slack_days = if sides.uncut.is_some() { 3 } else { 0 };
        let lengths = counted(&sides.evaluation.this, &sides.this).zip(counted(side, slice)).filter(
            |(mine, theirs)| {
                let are_alike = (mine.days() - theirs.days()).abs() <= slack_days
                    || mine.whole_months().is_some() && mine.whole_months() == theirs.whole_months();
                !are_alike && slice.has_data && self.query.is_cumulative()
            },
        );
        let unequal = lengths.map(|(mine, theirs)| unequal(lang, mine.days(), theirs.days()));
        unequal.or(sides.uncut.as_ref().map(|_| cut.to_owned()))
    }
}

/// The days of a side's period that the books know of.
fn counted(side: &Side, slice: &Slice) -> Option<Period> {
    slice.period.intersect(Period::new(side.open.from, slice.range.latest()))
}

fn in_brackets(figure: Figure) -> Text {
    Text::fill(" ({figure})", |_| Some(figure.clone().into()))
}
