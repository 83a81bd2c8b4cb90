//! Why a file of invoices was left out, and how that is told.

use lienzo_shared::{Lang, limits, messages};

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skip {
    Empty,
    Pdf,
    NoCfdi,
    /// A version other than 3.3 and 4.0.
    Version(String),
    Draft,
    /// It declares a document type, where entities are defined.
    Declares,
    Damaged,
    Locked,
    TooLarge(usize),
    TooDeep,
    /// An attribute that is missing, or whose value cannot be read.
    Field(&'static str),
    /// A line of the metadata.
    Line(u64),
}

/// The limit that a whole import of invoices is past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TooMuch {
    Files,
    Bytes,
}

messages! {
    empty: "Está vacío.", "It is empty.";
    pdf: "Es un PDF. De una factura solo se lee el XML.", "It is a PDF. Only an invoice's XML is read.";
    no_cfdi: "No es un CFDI.", "It is no CFDI.";
    version(version): "Es un CFDI de la versión {version}. Se leen la 3.3 y la 4.0.", "It is a CFDI of version {version}. Versions 3.3 and 4.0 are read.";
    draft: "No tiene timbre fiscal: es un borrador.", "It has no fiscal stamp: it is a draft.";
    declares: "Declara un DOCTYPE o entidades, y un CFDI no los lleva.", "It declares a DOCTYPE or entities, which no CFDI does.";
    damaged: "Está dañado o incompleto.", "It is damaged or cut short.";
    locked: "Tiene contraseña. Descomprímelo primero.", "It has a password. Unzip it first.";
    too_large(limit): "Pasa del límite de {limit} MB.", "It is past the limit of {limit} MB.";
    too_deep(zips, elements): "Está anidado de más: el límite es de {zips} niveles de ZIP y {elements} de XML.",
        "It nests too deeply: the limit is {zips} levels of ZIP and {elements} of XML.";
    field(name): "Le falta «{name}», o no se puede leer.", "Its “{name}” is missing, or cannot be read.";
    line(number): "La línea {number} no tiene un UUID y un estatus que se puedan leer.", "Line {number} has no UUID and status that can be read.";
    too_many_files(limit): "Una importación admite hasta {limit} archivos de facturas y líneas de metadatos. Impórtalos por partes.",
        "One import takes up to {limit} invoice files and lines of metadata. Import them in parts.";
    too_many_bytes(limit): "Sin comprimir, las facturas pasan de {limit} MB. Impórtalas por partes.",
        "Unzipped, the invoices are past {limit} MB. Import them in parts.";
}

impl Skip {
    pub fn is_of_a_file(&self) -> bool {
        !matches!(self, Self::Line(_))
    }

    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Empty => empty(lang).into(),
            Self::Pdf => pdf(lang).into(),
            Self::NoCfdi => no_cfdi(lang).into(),
            Self::Version(found) => version(lang, found),
            Self::Draft => draft(lang).into(),
            Self::Declares => declares(lang).into(),
            Self::Damaged => damaged(lang).into(),
            Self::Locked => locked(lang).into(),
            Self::TooLarge(most) => too_large(lang, most >> 20),
            Self::TooDeep => too_deep(lang, limits::ZIP_DEPTH, limits::INVOICE_DEPTH),
            Self::Field(name) => field(lang, name),
            Self::Line(number) => line(lang, number),
        }
    }
}

impl TooMuch {
    pub fn message(self, lang: Lang) -> String {
        match self {
            Self::Files => too_many_files(lang, limits::INVOICE_FILES),
            Self::Bytes => too_many_bytes(lang, limits::INVOICE_IMPORT_BYTES >> 20),
        }
    }
}
