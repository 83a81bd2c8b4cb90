//! One ZIP for an accountant: a workbook, and the XML of every document that bears on the period.

use std::{
    collections::BTreeSet,
    io::{self, Cursor, Write},
};

use lienzo_analysis::{invoices::home, taxes::Taxes};
use lienzo_ledger::{
    Books, Error, Result,
    invoices::{Entry, Register},
    query::{
        selection::{Selection, Valuation},
        sums::{Order, Page},
    },
};
use lienzo_shared::{Lang, Period, domain::books::Kind, limits, messages};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Filters, workbook::Contents};

/// XML files that are held at once.
const BATCH_FILES: usize = 500;

messages! {
    which_months(most): "Indica un mes o un año, como 2026-09 o 2026: meses completos, y hasta {most}.", "Name a month or a year, such as 2026-09 or 2026: whole months, and at most {most}.";
    too_many(most): "Ese periodo tiene más de {most} movimientos. Descárgalo mes por mes.", "That period has more than {most} transactions. Download it a month at a time.";
}

/// The file's name, and its bytes. Its transactions are the business's, unless the filters say otherwise.
pub(crate) async fn for_accountant(
    books: &Books,
    filters: &Filters,
    lang: Lang,
) -> Result<(String, Vec<u8>)> {
    let mut selection = Selection { valuation: Valuation::Own, ..filters.selection(books, lang).await? };
    let days = selection.period;
    if days.whole_months().is_none_or(|months| months as usize > limits::TAX_MONTHS) {
        return Err(Error::Refused(which_months(lang, limits::TAX_MONTHS)));
    }
    if filters.context.is_empty() && filters.account.is_empty() {
        selection.context = Some(home(books).await?);
    }
    if books.line_count(&selection).await? > limits::WORKBOOK_ROWS {
        return Err(Error::Refused(too_many(lang, limits::WORKBOOK_ROWS)));
    }
    let page = Page { order: Order::Oldest, offset: 0, limit: limits::WORKBOOK_ROWS };
    let (income, spending) = (
        books.rows(&selection.income(), page, lang).await?,
        books.rows(&selection.spending(), page, lang).await?,
    );
    let others = books
        .rows(&Selection { kinds: vec![Kind::Transfer, Kind::Financing], ..selection }, page, lang)
        .await?;
    let (register, accounts) = (books.register().await?, books.accounts().await?);
    let taxes = Taxes::of(&register, days);
    let entries = bearing_on(&register, &taxes, days);
    let contents = Contents {
        days,
        today: books.today,
        lang,
        register: &register,
        taxes: &taxes,
        entries: &entries,
        accounts,
        rows: [income, spending, others],
    };
    let name = format!("lienzo-{}", period_name(days));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: String, bytes: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default())
            .map_err(io::Error::from)
            .and_then(|()| zip.write_all(bytes))
            .map_err(Error::Output)
    };
    add(
        format!("{name}.xlsx"),
        &contents.workbook().map_err(|error| Error::Output(io::Error::other(error)))?,
    )?;
    for entries in entries.chunks(BATCH_FILES) {
        for (uuid, xml) in
            books.invoice_files(&Vec::from_iter(entries.iter().map(|it| &it.invoice.uuid))).await?
        {
            let folder = register.get(&uuid).map_or("", |it| it.side.label(lang)).to_lowercase();
            add(format!("xml/{folder}/{uuid}.xml"), &xml)?;
        }
    }
    Ok((format!("{name}.zip"), zip.finish().map_err(|error| Error::Output(error.into()))?.into_inner()))
}

fn period_name(days: Period) -> String {
    let month = |date: lienzo_shared::Date| date.strftime("%Y-%m").to_string();
    match days {
        _ if days == Period::year_of(days.from) => days.from.year().to_string(),
        _ if days == Period::month_of(days.from) => month(days.from),
        _ => format!("{}_{}", month(days.from), month(days.to)),
    }
}

/// Those that are dated in the period, count in it, or tell of a payment in it.
fn bearing_on<'a>(register: &'a Register, taxes: &Taxes<'_>, days: Period) -> Vec<&'a Entry> {
    let counted: BTreeSet<_> =
        taxes.during(days).iter().flat_map(|month| &month.counted).map(|it| &it.entry.invoice.uuid).collect();
    let is_of_it = |entry: &&Entry| {
        let invoice = &entry.invoice;
        days.contains(invoice.date)
            || counted.contains(&invoice.uuid)
            || invoice.payments.iter().any(|it| days.contains(it.date))
    };
    register.entries.iter().filter(is_of_it).collect()
}
