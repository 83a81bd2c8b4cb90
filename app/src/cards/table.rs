//! A query's groups as a table, which sorts by any column.

use icondata_lu::{LuArrowDown, LuArrowUp};
use leptos::prelude::*;
use lienzo_shared::screen::cards::{Table, TableRow};

use crate::controls::{Amount, Icon, discreet};

/// The column that the rows are sorted by, where 0 is that of their names, and whether it rises.
type Sorting = Option<(usize, bool)>;

pub fn table(Table { heading, columns, rows, total }: Table, title: String) -> AnyView {
    let sorting = RwSignal::<Sorting>::new(None);
    let head = move |(column, name): (usize, String)| {
        let rises = move || sorting.get().filter(|(by, _)| *by == column).map(|(_, rises)| rises);
        // Names start from A, and figures from the largest. A third click goes back to the query's own order.
        let next = move || match rises() {
            None => Some((column, column == 0)),
            Some(rises) => (rises == (column == 0)).then_some((column, !rises)),
        };
        let arrow =
            move || rises().map(|rises| view! { <Icon icon=if rises { LuArrowUp } else { LuArrowDown } /> });
        view! {
            <th
                scope="col"
                class=(column > 0).then_some("number")
                aria-sort=move || rises().map(|rises| if rises { "ascending" } else { "descending" })
            >
                <button type="button" on:click=move |_| sorting.set(next())>{name}{arrow}</button>
            </th>
        }
    };
    let heads = [heading].into_iter().chain(columns).enumerate().map(head).collect_view();
    let body = move || sorted(rows.clone(), sorting.get()).into_iter().map(row).collect_view();
    view! {
        <div class="table-scroll data-table" role="group" aria-label=discreet(title) tabindex="0">
            <table class="table">
                <thead><tr>{heads}</tr></thead>
                <tbody>{body}</tbody>
                <tfoot>{row(total)}</tfoot>
            </table>
        </div>
    }
    .into_any()
}

fn sorted(mut rows: Vec<TableRow>, sorting: Sorting) -> Vec<TableRow> {
    let Some((column, rises)) = sorting else { return rows };
    // A label that holds a date does not sort as text, so those keep the order that they came in.
    let is_dated = rows.iter().all(|row| row.label.ends_with(|last: char| last.is_ascii_digit()));
    rows.sort_by_cached_key(|row| match column.checked_sub(1) {
        Some(index) => (row.cells.get(index).and_then(|cell| cell.value), String::new()),
        None if is_dated => (None, String::new()),
        None => (None, lienzo_shared::domain::untrusted::fold(&row.label)),
    });
    if !rises {
        rows.reverse();
    }
    rows
}

fn row(TableRow { label, cells }: TableRow) -> AnyView {
    let cells = cells.into_iter().map(|figure| view! { <td class="number"><Amount figure /></td> });
    view! { <tr><th scope="row" title=discreet(label.clone())>{discreet(label.clone())}</th>{cells.collect_view()}</tr> }
        .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        domain::calendar::{add_months, short_month_label},
        messages,
        query::QUERY_TOOL,
        screen::cards::*,
    };

    use crate::cards::sample::{Example, Sample, TODAY, words as w};

    messages! {
        title: "Gastos por categoría y mes", "Spending by category and month";
        category: "Categoría", "Category";
    }

    pub const DATA_TABLE: Example =
        Example { title, tool: QUERY_TOOL, period: Some("last_3_months"), body, empty: EmptyReason::NoMatch };

    fn body(s: Sample) -> Body {
        let months = -s.pick(3, 14)..0;
        let usual =
            [("housing", 5_600), ("groceries", 1_900), ("food", 1_300), ("shopping", s.pick(400, -400))];
        let line = |label: String, pesos: i64, drift: i64| {
            let amounts: Vec<_> = months.clone().map(|month| pesos + drift * month).collect();
            let cells = amounts.iter().copied().chain([amounts.iter().sum()]);
            TableRow { label, cells: cells.map(|pesos| s.money(w::total, pesos)).collect() }
        };
        let columns = months.clone().map(|month| short_month_label(add_months(TODAY, month), s.lang));
        Body::Table(Box::new(Table {
            heading: category(s.lang).into(),
            columns: columns.chain([w::total(s.lang).into()]).collect(),
            rows: usual.iter().map(|&(key, pesos)| line(s.category(key), pesos, 35)).collect(),
            total: line(w::total(s.lang).into(), usual.iter().map(|(_, pesos)| pesos).sum(), 35 * 4),
        }))
    }
}
