//! The sections of a credit card's statement, and the entries in them.

use crate::{cells::has_any, pdf::text::Line};

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Regular,
    Plans {
        interest_free: bool,
    },
    /// Disputed charges, which repeat rows, and everything else.
    Other,
}

impl Section {
    /// The section that a line is the title of.
    pub fn opened_by(line: &Line) -> Option<Self> {
        let words = line.words.as_str();
        let starts = |titles: &[&str]| titles.iter().any(|title| words.starts_with(title));
        if line.pieces.iter().any(|word| word.amount().is_some()) {
            None
        } else if words.contains("compras regulares") && words.contains("abonos") {
            Some(Self::Regular)
        } else if starts(&["compras", "cargos", "meses sin", "planes"])
            && has_any(words, &["meses sin intereses", "meses con intereses"])
        {
            Some(Self::Plans { interest_free: words.contains("sin intereses") })
        } else {
            let is_disputed = starts(&["cargos", "movimientos"])
                && has_any(words, &["no reconocidos", "disputa", "aclaracion", "objetados"]);
            (is_disputed || starts(&["notas aclaratorias", "atencion de quejas", "glosario"]))
                .then_some(Self::Other)
        }
    }
}

/// The lines of one transaction or plan.
pub struct Entry<'a> {
    pub section: Section,
    pub lines: Vec<&'a Line>,
}
