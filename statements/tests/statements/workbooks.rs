//! Workbooks, built here part by part.

use std::io::{Cursor, Write};

use lienzo_statements::{Cause, Excess};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{ods_file::ods, options, read, refusal, rows};

/// A cell that starts with `=` holds a number.
fn workbook(sheets: &[&[&[&str]]]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let each = |part: fn(usize) -> String| (1..=sheets.len()).map(part).collect::<String>();
    let relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    add("[Content_Types].xml", "<Types/>".into());
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    let names = each(|n| format!(r#"<sheet name="Hoja {n}" sheetId="{n}" r:id="r{n}"/>"#));
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{relation}"><sheets>{names}</sheets></workbook>"#));
    let targets = each(|n| {
        format!(r#"<Relationship Id="r{n}" Type="REL/worksheet" Target="worksheets/sheet{n}.xml"/>"#)
    });
    add(
        "xl/_rels/workbook.xml.rels",
        format!("<Relationships>{}</Relationships>", targets.replace("REL", relation)),
    );
    for (sheet, number) in sheets.iter().zip(1..) {
        let cell = |text: &&str| match text.strip_prefix('=') {
            Some(number) => format!("<c><v>{number}</v></c>"),
            None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let rows: String = sheet
            .iter()
            .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
            .collect();
        add(
            &format!("xl/worksheets/sheet{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    zip.finish().unwrap().into_inner()
}

pub const SHEET: &str = include_str!("../samples/sheet.xml");
const HEADER: &[&str] = &["Fecha", "Concepto", "Importe"];

#[test]
fn numbers_keep_their_value_among_text_with_decimal_commas() {
    let file =
        workbook(&[&[&["Notas"]], &[HEADER, &["=46125", "A", "=-2.125"], &["14/04/2026", "B", "-1.200,50"]]]);
    assert_eq!(rows(&read(file)), ["2026-04-13 -2.13 A", "2026-04-14 -1200.50 B"]);
}

#[test]
fn sheets_laid_out_alike_are_all_read() {
    let file = workbook(&[&[HEADER, &["13/04/2026", "A", "=-1"]], &[HEADER, &["13/05/2026", "B", "=-2"]]]);
    let statements = lienzo_statements::read(file, &options()).unwrap();
    assert_eq!(
        statements.iter().flat_map(rows).collect::<Vec<_>>(),
        ["2026-04-13 -1.00 A", "2026-05-13 -2.00 B"]
    );
}

#[test]
fn a_workbook_that_would_expand_too_far_is_refused_unopened() {
    let mut file = workbook(&[&[HEADER]]);
    let directory = file.windows(4).position(|word| word == b"PK\x01\x02").unwrap();
    file[directory + 24..directory + 28].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert_eq!(refusal(&file), Cause::TooLarge(Excess::Expansion));
    assert_eq!(refusal(&file[..file.len() / 2]), Cause::Damaged);
}

#[test]
fn two_cells_far_apart_in_an_xls_do_not_cost_the_rectangle_between_them() {
    let mut file = include_bytes!("../samples/bank.xls").to_vec();
    let text_cell = file.windows(4).position(|record| record == [0xfd, 0, 10, 0]).unwrap();
    file[text_cell + 4..text_cell + 8].copy_from_slice(&[0xff, 0xff, 0, 4]);
    assert_eq!(refusal(file), Cause::TooLarge(Excess::Expansion));
}

#[test]
fn an_open_document_repeats_only_what_is_filled() {
    let file = |repeats: u32| ods(SHEET.replace("\"2\"", &format!("\"{repeats}\"")).as_bytes()).unwrap();
    assert_eq!(rows(&read(file(2))), ["2026-04-13 -2.50 A"; 2]);
    assert_eq!(refusal(file(u32::MAX)), Cause::TooLarge(Excess::Rows));
}
