//! How wide each card is, so that the grid has no holes whatever mix of sizes comes, and keeps their order.

use lienzo_shared::screen::{
    cards::{CardType, Size},
    plan::Layout,
};

pub const COLUMNS: u8 = 12;

/// A card's columns, out of twelve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub wide: u8,
    /// On a phone, where only two KPIs fit side by side.
    pub narrow: u8,
    /// It answers the question, and stands alone in its row.
    pub leads: bool,
    /// It is a KPI with another next to it.
    pub is_aligned: bool,
}

pub fn spans(layout: Layout, cards: &[(CardType, Size)]) -> Vec<Span> {
    let first = cards.iter().position(|&(card_type, _)| card_type != CardType::ContextSwitcher);
    let mut cards = cards.to_vec();
    // The card in focus takes a whole row, unless someone chose its size.
    if layout == Layout::Focus
        && let Some((card_type, size)) = first.and_then(|first| cards.get_mut(first))
        && *size == card_type.size()
    {
        *size = Size::Full;
    }
    let small_per_row = if layout == Layout::Comparison { 2 } else { 4 };
    let is_kpi = |index: usize| cards.get(index) == Some(&(CardType::KpiCard, Size::Small));
    let is_aligned =
        |index: usize| is_kpi(index) && (is_kpi(index + 1) || index.checked_sub(1).is_some_and(is_kpi));
    let widths = wide(&cards, small_per_row).into_iter().zip(narrow(&cards));
    widths
        .enumerate()
        .map(|(index, (wide, narrow))| Span {
            wide,
            narrow,
            leads: Some(index) == first && wide == COLUMNS,
            is_aligned: is_aligned(index),
        })
        .collect()
}

/// Small cards share rows with each other and medium ones go in pairs. One that is left over fills its row,
/// unless a neighbour is left over too.
fn wide(cards: &[(CardType, Size)], small_per_row: usize) -> Vec<u8> {
    let run = |from: usize, size| cards.iter().skip(from).take_while(|card| card.1 == size).count();
    let is_sentence = |index: usize| cards.get(index).is_some_and(|card| card.0 == CardType::AiInsight);
    let (narrower, wider) = if small_per_row == 2 { (6, 6) } else { (4, 8) };
    let mut widths = Vec::with_capacity(cards.len());
    while let Some(&(card_type, size)) = cards.get(widths.len()) {
        let here = widths.len();
        match (size, run(here, size)) {
            (Size::Small, 1) => {
                // A KPI looks right across a whole row, so it does not break up a pair. Any other card is
                // small because someone asked.
                let mediums = run(here + 1, Size::Medium);
                let shares = mediums % 2 == 1 || (mediums > 0 && card_type != CardType::KpiCard);
                if shares { widths.extend([narrower, wider]) } else { widths.push(COLUMNS) }
            }
            (Size::Small, count) => {
                let in_row = count.div_ceil(count.div_ceil(small_per_row));
                widths.extend((0..in_row).map(|_| COLUMNS / in_row as u8));
            }
            (Size::Medium, 1) if run(here + 1, Size::Small) == 1 => widths.extend([wider, narrower]),
            // A sentence needs less room than the card beside it.
            (Size::Medium, 2..) => widths.extend(match (is_sentence(here), is_sentence(here + 1)) {
                (true, false) => [narrower, wider],
                (false, true) => [wider, narrower],
                _ => [COLUMNS / 2; 2],
            }),
            (Size::Medium | Size::Full, _) => widths.push(COLUMNS),
        }
    }
    widths
}

/// KPIs go in pairs; the first of an odd run takes a row of its own, like every other card.
fn narrow(cards: &[(CardType, Size)]) -> Vec<u8> {
    let pairs = |card: &(CardType, Size)| *card == (CardType::KpiCard, Size::Small);
    let run = |run: &[_]| {
        let odd = run.len() % 2 == 1;
        (0..run.len()).map(move |index| if odd && index == 0 { COLUMNS } else { COLUMNS / 2 })
    };
    cards.chunk_by(|a, b| pairs(a) && pairs(b)).flat_map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KPI: (CardType, Size) = (CardType::KpiCard, Size::Small);
    const CHART: (CardType, Size) = (CardType::LineChart, Size::Medium);
    const SHRUNK: (CardType, Size) = (CardType::LineChart, Size::Small);
    const INSIGHT: (CardType, Size) = (CardType::AiInsight, Size::Medium);
    const SWITCH: (CardType, Size) = (CardType::ContextSwitcher, Size::Full);

    fn widths(layout: Layout, cards: &[(CardType, Size)]) -> Vec<u8> {
        spans(layout, cards).iter().map(|span| span.wide).collect()
    }

    #[test]
    fn each_layout_has_its_shape() {
        assert_eq!(widths(Layout::Dashboard, &[KPI, KPI, KPI, KPI, KPI, CHART]), [4, 4, 4, 6, 6, 12]);
        assert_eq!(widths(Layout::Dashboard, &[KPI, CHART, CHART]), [12, 6, 6]);
        assert_eq!(widths(Layout::Dashboard, &[SHRUNK, CHART, CHART]), [4, 8, 12]);
        assert_eq!(widths(Layout::Dashboard, &[CHART, INSIGHT]), [8, 4]);
        assert_eq!(widths(Layout::Focus, &[SWITCH, CHART, CHART, KPI]), [12, 12, 8, 4]);
        assert_eq!(widths(Layout::Focus, &[SHRUNK, CHART]), [4, 8]);
        assert_eq!(widths(Layout::Comparison, &[KPI, KPI, KPI, KPI]), [6, 6, 6, 6]);
    }

    #[test]
    fn every_row_is_full_for_every_mix_of_up_to_six_cards() {
        let kinds = [KPI, CHART, SHRUNK, SWITCH, INSIGHT];
        for (length, mix) in (0..=6).flat_map(|length| (0..5usize.pow(length)).map(move |mix| (length, mix)))
        {
            let cards: Vec<_> = (0..length).map(|place| kinds[mix / 5usize.pow(place) % 5]).collect();
            for &layout in Layout::ALL {
                let spans = spans(layout, &cards);
                assert_eq!(spans.len(), cards.len());
                for width in [|span: &Span| span.wide, |span: &Span| span.narrow] {
                    let left_open = spans.iter().map(width).fold(0, |used, width| {
                        assert!(used + width <= COLUMNS, "{layout} {cards:?}");
                        (used + width) % COLUMNS
                    });
                    assert_eq!(left_open, 0, "{layout} {cards:?}");
                }
            }
        }
    }
}
