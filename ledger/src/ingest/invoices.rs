//! The invoices of an import: whose they are, and which are new.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use lienzo_shared::{
    Lang,
    api::invoices::{InvoiceReceipt, Skipped, Whose},
    domain::{
        invoices::{Invoice, Rfc, SatStatus, Taxpayer, Uuid},
        untrusted::printable,
    },
    limits, messages,
};
use lienzo_statements::invoices::{Document, Gathered, holds_invoices};

use super::{ImportFile, plan::PlannedInvoices};
use crate::{Books, Result, invoices::Batch};

/// How many files an import's name lists, and how many RFCs a question offers.
const NAMED: usize = 4;

messages! {
    which_rfc: "Las facturas no dicen cuál RFC es el tuyo.", "The invoices do not show which RFC is yours.";
    other_books(known, given): "Estos datos ya tienen las facturas de {known}, y no pueden tener también las de {given}. Para cambiar de RFC, deshaz esas importaciones.",
        "These books hold the invoices of {known}, and cannot also hold those of {given}. To change the RFC, undo those imports.";
    generic(rfc): "{rfc} es un RFC genérico, y no es de nadie.", "{rfc} is a generic RFC, and is nobody's.";
    none_found: "No hay ningún CFDI timbrado ni metadatos del SAT que importar.", "There is no stamped CFDI, and no metadata of the SAT, to import.";
    none_yours(rfc): "Ninguna de estas facturas es de {rfc}.", "None of these invoices is of {rfc}.";
    of_others(issuer, receiver): "Es de otro RFC: de {issuer} a {receiver}.", "It is of another RFC: from {issuer} to {receiver}.";
    lines_of_others(count): "Líneas de otro RFC: {count}.", "Lines of another RFC: {count}.";
    differs(uuid): "Tiene el UUID {uuid}, de otra factura que ya está aquí, con otro contenido.", "It has the UUID {uuid} of another invoice that is already here, with other contents.";
    and_more(count): "{count} más", "{count} more";
}

/// An import's files that are no statements.
#[derive(Default)]
pub(super) struct Intake {
    files: Vec<ImportFile>,
    places: Vec<usize>,
    names: Vec<String>,
    skipped: Vec<Skipped>,
}

/// A file's name without its ending: an invoice's PDF has that of its XML.
fn stem(name: &str) -> String {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase()
}

impl Intake {
    /// Takes what holds invoices, the printed copies of those, and all that was found in a folder. Gives back the
    /// rest, each with its place.
    pub fn of(files: Vec<ImportFile>) -> (Self, Vec<(usize, ImportFile)>) {
        let holds: Vec<_> = files.iter().map(|file| holds_invoices(&file.bytes)).collect();
        let stems: HashSet<_> =
            files.iter().zip(&holds).filter(|it| *it.1).map(|(file, _)| stem(&file.name)).collect();
        let is_a_copy = |name: &str| name.to_lowercase().ends_with(".pdf") && stems.contains(&stem(name));
        let (mut intake, mut rest) = (Self::default(), Vec::new());
        for (place, file) in files.into_iter().enumerate() {
            if holds[place]
                || is_a_copy(&file.name)
                || file.name.contains('/') && file.choices.account.is_none()
            {
                intake.places.push(place);
                intake
                    .names
                    .push(file.name.split('/').find(|part| !part.is_empty()).unwrap_or_default().to_owned());
                intake.files.push(file);
            } else {
                rest.push((place, file));
            }
        }
        (intake, rest)
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// For a file that came with invoices and turned out to be no statement either.
    pub fn skip(&mut self, place: usize, file: String, reason: String) {
        self.places.push(place);
        self.skipped.push(Skipped { file, reason });
    }

    /// With no plan, the receipt says why.
    pub async fn plan(
        self,
        books: &Books,
        whose: Whose,
        lang: Lang,
    ) -> Result<(InvoiceReceipt, Option<PlannedInvoices>)> {
        let Self { files, places, mut names, skipped } = self;
        let mut receipt =
            InvoiceReceipt { places, skipped_files: skipped.len(), skipped, ..InvoiceReceipt::default() };
        let gather = move || {
            let mut gathered = Gathered::default();
            files.into_iter().try_for_each(|file| gathered.add(&file.name, file.bytes)).map(|()| gathered)
        };
        let refused = |receipt, why: String| Ok((InvoiceReceipt { refusal: Some(why), ..receipt }, None));
        let gathered = match tokio::task::spawn_blocking(gather)
            .await
            .map_err(|error| crate::Error::Corrupt(error.to_string()))?
        {
            Ok(gathered) => gathered,
            Err(excess) => return refused(receipt, excess.message(lang)),
        };
        for (file, why) in &gathered.skipped {
            receipt.skipped_files += usize::from(why.is_of_a_file());
            receipt.skipped.push(Skipped { file: printable(file), reason: why.message(lang) });
        }
        if gathered.documents.is_empty() && gathered.metadata.iter().all(|(_, lines)| lines.is_empty()) {
            return refused(receipt, none_found(lang).into());
        }
        let taxpayer = match choose(books.taxpayer().await?, whose, &gathered, &mut receipt, lang) {
            Ok(taxpayer) => taxpayer,
            Err(why) => return refused(receipt, why),
        };
        let batch = sort(gathered, taxpayer, &*books.register().await?, &mut receipt, lang);
        if batch.documents.is_empty() && batch.statuses.is_empty() && receipt.duplicates == 0 {
            return refused(
                InvoiceReceipt { taxpayer: None, ..receipt },
                none_yours(lang, &batch.taxpayer.rfc),
            );
        }
        names.dedup();
        let more = (names.len() > NAMED).then(|| and_more(lang, names.split_off(NAMED - 1).len()));
        let origin = printable(&lang.list(&names.into_iter().chain(more).collect::<Vec<_>>()))
            .chars()
            .take(limits::TEXT_CHARS)
            .collect();
        let skipped = receipt.skipped.iter().take(limits::LISTED_ROWS).cloned().collect();
        let kept = InvoiceReceipt { places: Vec::new(), candidates: Vec::new(), skipped, ..receipt.clone() };
        Ok((receipt, Some(PlannedInvoices { batch, origin, receipt: kept })))
    }
}

/// The RFC that was given, or remembered, or else the one that stands out among the documents.
fn choose(
    known: Option<Taxpayer>,
    whose: Whose,
    gathered: &Gathered,
    receipt: &mut InvoiceReceipt,
    lang: Lang,
) -> Result<Taxpayer, String> {
    if let Some(known) = known {
        return match whose.rfc.filter(|given| *given != known.rfc) {
            Some(given) => Err(other_books(lang, known.rfc, given)),
            None => Ok(Taxpayer { regime: whose.regime.or(known.regime), ..known }),
        };
    }
    let mut seen = HashMap::<&Rfc, (HashSet<&Uuid>, &str)>::new();
    for Invoice { uuid, issuer, receiver, .. } in gathered.documents.iter().map(|it| &it.invoice) {
        for party in [issuer, receiver].into_iter().filter(|party| !party.rfc.is_generic()) {
            seen.entry(&party.rfc).or_insert_with(|| (HashSet::new(), &party.name)).0.insert(uuid);
        }
    }
    for line in gathered.metadata.iter().flat_map(|(_, lines)| lines) {
        for rfc in line.parties.iter().filter(|rfc| !rfc.is_generic()) {
            seen.entry(rfc).or_default().0.insert(&line.status.uuid);
        }
    }
    let mut ranked: Vec<_> =
        seen.into_iter().map(|(rfc, (uuids, name))| (Reverse(uuids.len()), rfc, name)).collect();
    ranked.sort();
    receipt.candidates =
        ranked.iter().take(NAMED).map(|&(_, rfc, name)| (rfc.clone(), name.to_owned())).collect();
    let stands_out = match ranked[..] {
        [(Reverse(first), rfc, _), (Reverse(second), ..), ..] if first >= 3 && 2 * first >= 3 * second => {
            Some(rfc.clone())
        }
        _ => None,
    };
    receipt.is_guessed = whose.rfc.is_none();
    match whose.rfc.or(stands_out) {
        Some(rfc) if rfc.is_generic() => Err(generic(lang, rfc)),
        Some(rfc) => Ok(Taxpayer { rfc, regime: whose.regime }),
        None => Err(which_rfc(lang).into()),
    }
}

fn sort(
    gathered: Gathered,
    taxpayer: Taxpayer,
    register: &crate::invoices::Register,
    receipt: &mut InvoiceReceipt,
    lang: Lang,
) -> Batch {
    let mut documents = BTreeMap::<Uuid, Document>::new();
    for document in gathered.documents {
        let Invoice { uuid, issuer, receiver, .. } = &document.invoice;
        let first = documents.get(uuid).map(|it| &it.invoice).or(register.get(uuid).map(|it| &it.invoice));
        let reason = match first {
            _ if document.invoice.side_of(&taxpayer.rfc).is_none() => {
                of_others(lang, &issuer.rfc, &receiver.rfc)
            }
            Some(first) if (first.total, first.date) != (document.invoice.total, document.invoice.date) => {
                differs(lang, uuid)
            }
            _ => {
                *(if first.is_some() { &mut receipt.duplicates } else { &mut receipt.imported }) += 1;
                documents.entry(uuid.clone()).or_insert(document);
                continue;
            }
        };
        receipt.skipped_files += 1;
        receipt.skipped.push(Skipped { file: printable(&document.file), reason });
    }
    let mut statuses = HashMap::<Uuid, SatStatus>::new();
    for (file, lines) in gathered.metadata {
        let (own, others): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|it| it.parties.is_empty() || it.parties.contains(&taxpayer.rfc));
        receipt.skipped.extend(
            (!others.is_empty())
                .then(|| Skipped { file: printable(&file), reason: lines_of_others(lang, others.len()) }),
        );
        for status in own.into_iter().map(|line| line.status) {
            statuses
                .entry(status.uuid.clone())
                .and_modify(|known| known.is_cancelled |= status.is_cancelled)
                .or_insert(status);
        }
    }
    let is_here = |uuid: &Uuid| documents.contains_key(uuid) || register.get(uuid).is_some();
    receipt.listed = statuses.len();
    receipt.cancelled = statuses.values().filter(|it| it.is_cancelled).count();
    receipt.absent = statuses.values().filter(|it| !it.is_cancelled && !is_here(&it.uuid)).count();
    receipt.unchecked =
        documents.keys().filter(|uuid| !statuses.contains_key(uuid) && !register.is_listed(uuid)).count();
    receipt.taxpayer = Some(taxpayer.clone());
    Batch {
        taxpayer,
        documents: documents.into_values().collect(),
        statuses: statuses.into_values().collect(),
    }
}
