//! The inbox's invoices. They come by the hundred, so all that are new make one import.

use std::{collections::HashMap, path::Path};

use lienzo_shared::{Lang, domain::books::ProfileId, limits};
use lienzo_statements::invoices::holds_invoices;

use super::{InboxFile, Outcome, Seen};
use crate::{
    Ledger, Result,
    feeds::folder::read,
    ingest::{ImportFile, ImportRequest},
};

/// How many of a file's skipped parts its reason names.
const NAMED_PARTS: usize = 20;

#[derive(Default)]
pub(super) struct Pile {
    seen: Vec<Seen>,
    files: Vec<ImportFile>,
    bytes: usize,
}

impl Pile {
    pub fn add(&mut self, seen: Seen, bytes: Vec<u8>) {
        self.bytes += bytes.len();
        self.files.push(ImportFile { name: seen.name.clone(), bytes, choices: Default::default() });
        self.seen.push(seen);
    }

    /// A quarter of an import's limits leaves room for what ZIPs hold.
    pub fn is_full(&self) -> bool {
        self.bytes >= limits::INVOICE_IMPORT_BYTES / 4 || self.files.len() >= limits::INVOICE_FILES / 4
    }
}

/// The PDF that comes beside an invoice's XML. `names` are sorted.
pub(super) fn is_a_printed_copy(folder: &Path, name: &str, names: &[String]) -> bool {
    let stem =
        name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("pdf")).map(|(stem, _)| stem);
    let beside = stem.into_iter().flat_map(|stem| ["xml", "XML"].map(|ending| format!("{stem}.{ending}")));
    beside
        .filter(|xml| names.binary_search(xml).is_ok())
        .any(|xml| read(&folder.join(xml)).is_ok_and(|bytes| holds_invoices(&bytes)))
}

impl Ledger {
    /// A file that is skipped whole waits, with the reason.
    pub(super) async fn try_invoices(
        &self,
        profile: &ProfileId,
        pile: Pile,
        lang: Lang,
    ) -> Result<Vec<InboxFile>> {
        let Pile { mut seen, files, .. } = pile;
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let receipt = self.ingest(profile, ImportRequest::new(files, lang), 0).await?;
        let (is_stored, told) = (receipt.id.is_some(), receipt.invoices.unwrap_or_default());
        let mut skipped = HashMap::<&str, Vec<_>>::new();
        for it in &told.skipped {
            let ends = it.file.match_indices('/').map(|(at, _)| at).chain([it.file.len()]);
            ends.for_each(|end| skipped.entry(&it.file[..end]).or_default().push(it));
        }
        for file in &mut seen {
            let its = skipped.get(file.name.as_str()).map_or(&[][..], Vec::as_slice);
            let whole = its.iter().find(|it| it.file == file.name);
            let parts: Vec<_> =
                its.iter().take(NAMED_PARTS).map(|it| format!("{}: {}", it.file, it.reason)).collect();
            file.reason =
                whole.map(|it| it.reason.clone()).or(told.refusal.clone()).unwrap_or(parts.join(" "));
            file.state = if is_stored && whole.is_none() { Outcome::Imported } else { Outcome::Waiting };
        }
        self.note_files(profile, &seen).await?;
        let told = |Seen { name, state: outcome, reason, .. }| InboxFile {
            name,
            outcome,
            imported: 0,
            has_invoices: true,
            reason: Some(reason).filter(|it| !it.is_empty()),
        };
        Ok(seen.into_iter().map(told).collect())
    }
}
