//! The few things that deserve attention today.

use std::cmp::Reverse;

use lienzo_analysis::{DataRange, briefing};
use lienzo_shared::{
    Decimal, Money,
    api::alerts::Watched,
    domain::{
        books::{Context, ContextView},
        calendar::day_label,
        untrusted::mask_account_numbers,
    },
    limits, messages,
    screen::cards::{Body, Briefing, BriefingItem, Destination, ItemKind, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    answer::{Checked, check_watch},
    failure::{Failure, Result},
    filter::{introduce, no_data},
    measures::findings::{Told, tell},
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_ITEMS: u32 = 10;
/// The most transactions that an item lists by id.
const LISTED_ROWS: u32 = 50;

messages! {
    title: "Para hoy", "For today";
    items: "Avisos", "Items";
    counted: "Lo que se sale de tus costumbres o está por vencer, sin lo que ya descartaste.",
        "What departs from your habits or is about to fall due, less what you have dismissed.";
    all_quiet: "Nada necesita tu atención hoy.", "Nothing needs your attention today.";
    none_such(kinds): "No encontré nada de esto en tus movimientos recientes: {kinds}.", "I found none of this in your recent transactions: {kinds}.";
    one: "Una cosa merece tu atención hoy.", "One thing deserves your attention today.";
    several: "{count} cosas merecen tu atención hoy.", "{count} things deserve your attention today.";
    first_only(shown): "Se muestran las {shown} más urgentes. Al descartar una aparece la siguiente.",
        "The {shown} most urgent are shown. Dismiss one and the next appears.";
    data_ends(day): "Tus movimientos llegan hasta el {day}.", "Your transactions end on {day}.";
    see_watches: "Ver mis alertas", "See my watches";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetBriefing {
    /// Default all.
    context: Option<ContextView>,
    #[schemars(length(max = 20))]
    kinds: Option<Vec<ItemKind>>,
    #[schemars(range(min = 1, max = limits::BRIEFING_ITEMS))]
    limit: Option<u32>,
}

impl Reading for GetBriefing {
    const SPEC: &'static Spec = &Spec {
        name: "get_briefing",
        description: "What deserves attention today, most urgent first.",
        counts: &["count"],
        extras: &[("items", "array")],
        shapes: &[Shape::Briefing],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, books) = (reader.lang, &reader.books);
        let view = self.context.unwrap_or(if reader.has_business() {
            ContextView::All
        } else {
            ContextView::Personal
        });
        let (mut report, range) = (reader.report_on(view, title(lang)), DataRange::of(books, view).await?);
        report.put("items", Extra::Items(Vec::new()));
        let mut told = gather(reader, &mut report, view).await?;
        if range.days.is_none() && told.is_empty() {
            return Ok(no_data(reader, &range, report));
        }
        introduce(reader, view, &mut report);
        let (dismissed, kinds) = (books.dismissals().await?, self.kinds.unwrap_or_default());
        told.retain(|it| !dismissed.hide(&it.id) && (kinds.is_empty() || kinds.contains(&it.kind)));
        told.sort_by_key(|it| (it.kind, it.due, Reverse(it.size)));
        report.add(
            "count",
            Figure::number(items(lang), Decimal::from(told.len())),
            Basis::stated(counted(lang)),
        );
        let labels: Vec<_> = kinds.iter().map(|kind| kind.label(lang).to_lowercase()).collect();
        match told.len() {
            0 if !kinds.is_empty() => report.word("summary", none_such(lang, labels.join(", "))),
            0 => report.say("summary", all_quiet(lang)),
            1 => report.say("summary", one(lang)),
            _ => report.say("summary", several(lang)),
        }
        let limit = self.limit.unwrap_or(DEFAULT_ITEMS) as usize;
        if told.len() > limit {
            report.notice(first_only(lang, limit));
        }
        if range.latest() < books.today.yesterday().unwrap_or(books.today) {
            report.notice(data_ends(lang, day_label(range.latest(), lang)));
        }

        let (mut listed, mut items) = (Vec::new(), Vec::new());
        for Told { id, kind, about, text, action, lines, is_of_one_row, .. } in told.into_iter().take(limit) {
            let mut ids = Vec::new();
            if let Some(lines) = lines {
                ids.extend(
                    books.latest_charges(&lines.selection, LISTED_ROWS).await?.into_iter().map(|row| row.id),
                );
                ids.dedup();
            }
            let tone = match kind {
                ItemKind::LowBalance | ItemKind::MissedIncome | ItemKind::DuplicateCharge => Tone::Trouble,
                ItemKind::NewRecurring | ItemKind::StatementMissing | ItemKind::BillDue => Tone::Neutral,
                _ => Tone::Caution,
            };
            let item = BriefingItem {
                id: id.to_string(),
                kind,
                tone,
                title: format!("{}: {about}", kind.label(lang)),
                text,
                action,
            };
            let entry = json!({ "id": item.id, "kind": kind, "title": item.title, "text": item.text.plain(lang), "transactionIds": ids });
            listed.push((entry, is_of_one_row));
            report.names.push(about);
            items.push(item);
        }
        report.put("items", Extra::Items(listed));
        report.bodies = vec![Body::Briefing(Briefing { items })];
        Ok(report)
    }
}

async fn gather(reader: &Reader<'_>, report: &mut Report, view: ContextView) -> Result<Vec<Told>> {
    let (books, mut told) = (&reader.books, Vec::new());
    let categories = books.categories().await?;
    for &context in Context::ALL
        .iter()
        .filter(|&&it| view.includes(it) && (it == Context::Personal || reader.has_business()))
    {
        for finding in briefing::findings(books, &reader.accounts, context).await? {
            told.push(tell(reader, report, &categories, finding));
        }
    }
    for watch in books.watches().await?.into_iter().filter(|watch| !watch.paused) {
        let context = match &watch.watched {
            Watched::Query(query) => query.filter.context.unwrap_or_default(),
            Watched::Balance { context, .. } => *context,
        };
        if context.only().is_some_and(|it| !view.includes(it)) {
            continue;
        }
        match check_watch(reader, report, &watch).await {
            Ok(Checked { item: Some(id), text, lines, is_of_one_row, .. }) => {
                let action = (see_watches(reader.lang).into(), Destination::Page("/alerts".into()));
                let about = mask_account_numbers(&watch.name);
                told.push(Told {
                    id,
                    kind: ItemKind::Watch,
                    about,
                    text,
                    action,
                    lines,
                    is_of_one_row,
                    size: Money::ZERO,
                    due: None,
                });
            }
            // One whose category or account is gone says so in the list of watches.
            Ok(_) | Err(Failure::Faults(_)) => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(told)
}
