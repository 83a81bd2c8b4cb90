//! A readable name for a merchant that is not on the list.

use std::{collections::HashSet, sync::LazyLock};

use lienzo_shared::text::capitalize;

use crate::cells;

const LONGEST_WORDS: usize = 4;
/// What banks and payment processors put before the name.
const BEFORE: &str = "compra compras pago pagos cargo abono recurrente tarjeta tarj targ tdc tdd pos tpv spei \
    enviado enviada recibido recibida transferencia transf interbancaria sepa bizum recibo adeudo \
    domiciliacion domiciliado devolucion reembolso a de en con por favor su movil contactless paypal \
    mercadopago merpago mp clip mx zettle izettle sumup stripe str conekta openpay billpocket bpk netpay dlo \
    ebanx payu sq purchase debit credit card refund";
/// What starts the references after it.
const REFERENCES: &str = "ref referencia aut autorizacion rfc folio clabe cta suc sucursal tarjeta rastreo";
/// What may trail it: company forms, places, and the month that a bill is for.
const AFTER: &str = "sa cv sapi sab rl s sl slu sc inc llc ltd mx mex mexico cdmx df mty gdl nl es esp msi \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre";
/// What is left of "SU PAGO GRACIAS" or "PAGO TARJETA DE CREDITO", which name nobody.
const NO_NAME: [&str; 2] = ["gracias", "credito"];
const ACRONYMS: &str = "spei tpv iva isr tdc atm bbva hsbc sepa stp ptu";
const SMALL: &str = "de del la las el los y en a por";

static LISTS: LazyLock<[HashSet<&str>; 5]> =
    LazyLock::new(|| [BEFORE, REFERENCES, AFTER, ACRONYMS, SMALL].map(|list| list.split(' ').collect()));

pub fn clean(description: &str) -> String {
    let [before, references, after, acronyms, small] = &*LISTS;
    let pieces = description.split(|c: char| c.is_whitespace() || "*/;|:#,".contains(c));
    // A word with digits is a reference, a date or a card's number.
    let all: Vec<_> = pieces
        .map(|piece| piece.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|piece| !piece.is_empty() && !piece.contains(|c: char| c.is_ascii_digit()))
        .take(24)
        .map(|piece| (piece, cells::words(piece).replace(' ', "")))
        .collect();
    let is_in = |list: &HashSet<&str>, word: &(&str, String)| list.contains(word.1.as_str());
    let name = &all[all.iter().take_while(|word| is_in(before, word)).count()..];
    let name = &name[..name.iter().take_while(|word| !is_in(references, word)).count()];
    let name = if name.iter().all(|word| NO_NAME.contains(&word.1.as_str())) { &all[..] } else { name };
    let mut name = &name[..name.len().min(LONGEST_WORDS)];
    while let [rest @ .., last] = name
        && !rest.is_empty()
        && (is_in(after, last) || is_in(small, last))
    {
        name = rest;
    }
    let cased = name.iter().enumerate().map(|(index, word)| {
        if is_in(acronyms, word) {
            return word.0.to_uppercase();
        }
        let lower = cells::head(word.0, 28).to_lowercase();
        if index > 0 && is_in(small, word) { lower } else { capitalize(&lower) }
    });
    cased.collect::<Vec<_>>().join(" ")
}
