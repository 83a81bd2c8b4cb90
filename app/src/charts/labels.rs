//! The words on a chart: its axis labels and its tooltip.

use leptos::prelude::document;
use lienzo_shared::{
    Decimal, Lang, messages,
    text::figure::{Figure, Format},
};
use rust_decimal::prelude::FromPrimitive;
use web_sys::Element;

use super::{Plot, Shape};
use crate::{
    browser,
    controls::{color_token, shown},
};

messages! {
    pub thousands(count): "{count} mil", "{count}k";
    pub millions(count): "{count} M", "{count}M";
}

/// Drops the year from a run of labels that are clear without it, so that more of them fit on the axis. The
/// card's period, the tooltip and the table still have it.
pub fn short_places(places: Vec<&str>) -> Vec<&str> {
    let is_year = |word: &str| word.len() == 4 && word.bytes().all(|digit| digit.is_ascii_digit());
    let short: Vec<_> = places
        .iter()
        .filter_map(|place| {
            place.rsplit_once(' ').filter(|(month, year)| !month.contains(' ') && is_year(year))
        })
        .map(|(month, _)| month)
        .collect();
    let repeats = || short.iter().enumerate().any(|(index, month)| short[..index].contains(month));
    if short.len() == places.len() && short.len() > 2 && !repeats() { short } else { places }
}

/// How figures are written for this person.
#[derive(Clone, Copy)]
pub struct Voice {
    pub lang: Lang,
    pub private: bool,
}

impl Voice {
    /// A short label for a mark on the axis of figures like `sample`.
    pub fn tick(self, value: f64, sample: &Figure) -> String {
        let value = Decimal::from_f64(value).unwrap_or_default();
        let short = |unit: i64| {
            let count = (value / Decimal::from(unit)).round_dp(3).normalize();
            Figure::number("", count).display(self.lang)
        };
        match sample.format {
            Format::Currency if self.private => String::new(),
            Format::Percent => format!("{}%", short(1)),
            _ if value.abs() >= Decimal::from(1_000_000) => millions(self.lang, short(1_000_000)),
            _ if value.abs() >= Decimal::ONE_THOUSAND => thousands(self.lang, short(1_000)),
            _ => short(1),
        }
    }

    /// The tooltip for a place on the chart. ECharts would read a string as HTML, so this gives it elements
    /// whose words are text nodes.
    pub fn tooltip(self, plot: &Plot, place: usize) -> Option<Element> {
        let tooltip = document().create_element("div").ok()?;
        let add = |parent: &Element, tag: &str, class: &str, text: &str| {
            let child = document().create_element(tag).ok()?;
            child.set_class_name(class);
            child.set_text_content(Some(text));
            parent.append_child(&child).ok()?;
            Some(child)
        };
        tooltip.set_class_name("chart-tip");
        let series = if plot.shape == Shape::Ring { 1 } else { plot.lines.len() };
        if plot.shape != Shape::Ring {
            add(&tooltip, "strong", "", &plot.at(0, place)?.1.label)?;
        }
        for (line, figure) in (0..series).filter_map(|series| plot.at(series, place)) {
            let row = add(&tooltip, "p", "", "")?;
            let swatch = add(&row, "span", "swatch", "")?;
            browser::set_style(&swatch, "color", &format!("var({})", color_token(line.color)));
            add(&row, "span", "", &line.name)?;
            add(&row, "span", "amount", &shown(figure, self.lang, self.private))?;
        }
        Some(tooltip)
    }
}

#[cfg(test)]
mod tests {
    use lienzo_shared::{Currency, Money};

    use super::*;

    #[test]
    fn the_year_stays_where_it_tells_places_apart() {
        assert_eq!(short_places(vec!["nov 2026", "dic 2026", "ene 2027"]), ["nov", "dic", "ene"]);
        for kept in [vec!["dic 2025", "jun 2026", "dic 2026"], vec!["1 ago", "2 ago", "3 ago"]] {
            assert_eq!(short_places(kept.clone()), kept);
        }
    }

    #[test]
    fn ticks_are_short_and_amounts_can_be_hidden() {
        let (pesos, rate) = (Figure::money("", Money::ZERO, Currency::MXN), Figure::percent("", None));
        let open = Voice { lang: Lang::Es, private: false };
        let ticks = [0.0, 750.0, -12_500.0, 3e9].map(|value| open.tick(value, &pesos));
        assert_eq!(ticks, ["0", "750", "-12.5 mil", "3,000 M"]);

        let hidden = Voice { private: true, ..open };
        assert_eq!(hidden.tick(12_500.0, &pesos), "");
        assert_eq!(hidden.tick(4.3, &rate), "4.3%");
    }
}
