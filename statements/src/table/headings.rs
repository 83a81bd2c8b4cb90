//! What the words at the top of a column mean.

use lienzo_shared::api::importing::Role;

use crate::cells::{self, has_any};

const DATE: &[&str] = &[
    "fecha",
    "date",
    "dia",
    "fec",
    "fch",
    "data",
    "datum",
    "oper",
    "timestamp",
    "datetime",
    "buchungstag",
    "buchungsdatum",
    "valuta",
    "wertstellung",
];
pub const DEBIT: &[&str] = &[
    "cargo",
    "cargos",
    "retiro",
    "retiros",
    "debito",
    "debitos",
    "debe",
    "egreso",
    "egresos",
    "gasto",
    "gastos",
    "salida",
    "salidas",
    "debit",
    "debits",
    "withdrawal",
    "withdrawals",
    "outflow",
    "out",
    "charge",
    "charges",
    "expense",
    "expenses",
    "spent",
    "soll",
    "debitado",
    "despesa",
    "despesas",
];
pub const CREDIT: &[&str] = &[
    "abono",
    "abonos",
    "deposito",
    "depositos",
    "credito",
    "creditos",
    "haber",
    "ingreso",
    "ingresos",
    "entrada",
    "entradas",
    "credit",
    "credits",
    "deposit",
    "deposits",
    "inflow",
    "paid in",
    "money in",
    "income",
    "received",
    "haben",
    "acreditado",
    "receita",
    "receitas",
];
pub const AMOUNT: &[&str] = &[
    "importe", "monto", "amount", "cantidad", "import", "amt", "betrag", "umsatz", "importo", "montant",
    "montante", "bedrag",
];
pub const BALANCE: &[&str] =
    &["saldo", "saldos", "balance", "disponible", "bal", "solde", "kontostand", "guthaben"];
/// An amount that is not what moved in the account.
const SIDE_AMOUNT: &[&str] = &[
    "original",
    "origen",
    "extranjera",
    "foreign",
    "iva",
    "tax",
    "comision",
    "comisiones",
    "fee",
    "fees",
    "bruto",
    "gross",
    "usd",
    "dolares",
];
/// Headings of descriptions, best first. Those from `DETAILS` on only add to another.
const DESCRIPTIONS: &[&[&str]] = &[
    &["payee", "comercio", "merchant", "establecimiento"],
    &[
        "descripcion",
        "description",
        "descripci",
        "desc",
        "descricao",
        "descrizione",
        "beschreibung",
        "omschrijving",
        "libelle",
    ],
    &["concepto", "conceptos", "concept", "concepte", "narrative"],
    &[
        "beneficiario",
        "contraparte",
        "counterparty",
        "empfanger",
        "auftraggeber",
        "beguenstigter",
        "ordenante",
        "payer",
        "remitente",
        "destinatario",
    ],
    &["detalle", "detalles", "details", "detail", "movimiento", "transaccion", "operacion", "transaction"],
    &["memo", "observaciones", "mas datos", "motivo", "leyenda", "verwendungszweck", "buchungstext"],
];
pub const DETAILS: u8 = 4;

/// A role that a heading suggests. Among columns with the same role, the lowest rank is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Meaning {
    pub role: Role,
    pub rank: u8,
}

/// A heading's words, with `RunningBalance` taken apart.
pub fn heading_words(heading: &str) -> String {
    let mut spaced = String::new();
    for letter in cells::head(heading, 80).chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    cells::words(&spaced)
}

pub fn meaning(heading: &str) -> Option<Meaning> {
    let words = heading_words(heading);
    let has = |phrases: &[&str]| has_any(&words, phrases);
    let is = |phrases: &[&str]| phrases.contains(&words.as_str());
    // A long text is a title, unless it starts as the heading of an amount does.
    let most_words = if AMOUNT.contains(&words.split(' ').next()?) { 12 } else { 7 };
    let (role, rank) = if words.split(' ').count() > most_words {
        return None;
    } else if has(DATE) || words.starts_with("f ") {
        (Role::Date, date_rank(&words))
    } else if says_if_moved(&words) {
        return None;
    } else if has(BALANCE) && !has(&["amount"]) || is(&["balance amount"]) {
        (Role::Balance, u8::from(has(&["inicial", "anterior", "initial", "liquidacion", "available"])))
    } else if has(&["categoria", "category", "rubro"]) {
        (Role::Category, 0)
    } else if has(&["tarjeta", "card", "cuenta", "account", "limite", "tipo de cambio", "rate"]) {
        return None;
    } else if has(DEBIT) && has(CREDIT) {
        // Signed amounts, or only their signs: its cells will tell.
        (Role::Amount, 2)
    } else if has(DEBIT) {
        (Role::Debit, u8::from(has(SIDE_AMOUNT)))
    } else if has(CREDIT) {
        (Role::Credit, u8::from(has(SIDE_AMOUNT)))
    } else if has(AMOUNT) {
        (
            Role::Amount,
            if is_net(&words) || has(&["mxn", "pesos"]) {
                0
            } else if has(SIDE_AMOUNT) {
                4
            } else {
                1
            },
        )
    } else if is(&["net", "neto", "netto"]) {
        (Role::Amount, 0)
    } else if has(&["valor", "value", "total", "neto", "net", "precio", "costo"]) {
        (Role::Amount, 3)
    } else if is(&["moneda", "divisa", "currency", "ccy", "wahrung", "waehrung", "devise", "moeda"]) {
        (Role::Currency, 0)
    } else if is(&["estado", "estatus", "status", "state", "situacion", "etat", "stato"]) {
        (Role::Status, 0)
    } else if is(&[
        "transaction id",
        "id de transaccion",
        "id transaccion",
        "id de operacion",
        "reference id",
        "fitid",
    ]) {
        (Role::BankId, 0)
    } else if is(&["nota", "notas", "note", "notes", "comentario", "comentarios", "comment", "comments"]) {
        (Role::Note, 0)
    } else if is(&["name", "nombre"]) {
        (Role::Description, DETAILS - 1)
    } else if has(&[
        "id", "codigo", "cod", "code", "numero", "num", "no", "folio", "clave", "extended", "rfc", "clabe",
    ]) {
        return None;
    } else {
        let rank = (0..).zip(DESCRIPTIONS).find(|(_, phrases)| has(phrases))?.0;
        (Role::Description, if has(&["detallada", "larga", "ampliada"]) { DETAILS - 1 } else { rank })
    };
    Some(Meaning { role, rank })
}

/// Whether these [`heading_words`] are of an amount that has its fees taken out.
pub fn is_net(words: &str) -> bool {
    has_any(words, &["net", "neto", "netto", "real"])
}

pub fn is_fee(words: &str) -> bool {
    has_any(
        words,
        &[
            "fee",
            "fees",
            "comision",
            "comisiones",
            "tarifa",
            "gebuhr",
            "frais",
            "comissao",
            "commissione",
            "costo",
        ],
    ) && !has_any(words, DATE)
}

/// PayPal's "Balance Impact", which says Debit, Credit or Memo.
pub fn says_if_moved(words: &str) -> bool {
    has_any(words, BALANCE)
        && has_any(words, &["impact", "impacto", "repercusion", "repercusiones", "efecto", "auswirkung"])
}

/// A wallet's column of current and savings accounts.
pub fn is_product(words: &str) -> bool {
    ["product", "producto", "produit", "produto", "prodotto", "produkt"].contains(&words)
}

/// Whether a wallet's type of row only sets money aside, whatever its status.
pub fn is_hold(kind: &str) -> bool {
    has_any(
        &cells::words(cells::head(kind, 60)),
        &["authorization", "authorisation", "autorizacion", "autorisierung"],
    )
}

/// Whether the column says which of the person's accounts a row is in.
pub fn names_account(words: &str) -> bool {
    ["cuenta", "cuentas", "account", "accounts", "account name", "nombre de cuenta", "nombre de la cuenta"]
        .contains(&words)
}

/// Whether the column is about an account or a way of paying, where "Débito" is a card and no direction.
pub fn is_about_means(words: &str) -> bool {
    has_any(
        words,
        &[
            "cuenta",
            "account",
            "accounts",
            "tarjeta",
            "card",
            "producto",
            "product",
            "metodo",
            "method",
            "medio",
            "forma",
            "paid with",
            "pagado con",
        ],
    )
}

/// The day of the operation comes before the day it was booked, and that before its value date.
fn date_rank(words: &str) -> u8 {
    let ranks: [(&[&str], u8); 4] = [
        (&["corte", "limite", "vencimiento", "due", "nacimiento"], 4),
        (&["valor", "value", "liquidacion", "liq", "valuta", "wertstellung"], 3),
        (&["cargo", "contable", "aplicacion", "proceso", "posted", "post", "posting", "completed"], 2),
        (&["operacion", "oper", "compra", "transaccion", "transaction", "trans", "started"], 0),
    ];
    ranks.iter().find(|(phrases, _)| has_any(words, phrases)).map_or(1, |&(_, rank)| rank)
}

/// What a cell says about the direction of its row's amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    /// "C" is a cargo beside "A", and a credit beside "D".
    C,
}

pub fn direction(cell: &str) -> Option<Direction> {
    let word = match cell {
        "+" => return Some(Direction::In),
        "-" | "−" => return Some(Direction::Out),
        _ if cell.len() > 20 => return None,
        _ => cells::words(cell),
    };
    let is = |words: &[&str]| words.contains(&word.as_str());
    if is(CREDIT)
        || is(&[
            "a",
            "h",
            "cr",
            "crdt",
            "in",
            "abo",
            "transfer in",
            "bij",
            "reembolso",
            "devolucion",
            "refund",
            "income balance",
            "dinero ingresado",
        ])
    {
        Some(Direction::In)
    } else if is(DEBIT)
        || is(&[
            "d",
            "dr",
            "db",
            "dbit",
            "car",
            "compra",
            "s",
            "exp",
            "transfer out",
            "af",
            "expense balance",
            "dinero gastado",
        ])
    {
        Some(Direction::Out)
    } else {
        is(&["c"]).then_some(Direction::C)
    }
}

/// Whether a status says that no money has moved.
pub fn is_unsettled(status: &str) -> bool {
    let status = cells::words(cells::head(status, 40));
    [
        "pend",
        "en proceso",
        "en transito",
        "retenid",
        "rechaz",
        "cancel",
        "declin",
        "revert",
        "failed",
        "fallid",
        "denegad",
        "denied",
        "devuelt",
        "anulad",
        "void",
        "expir",
        "revers",
        "vorgemerkt",
    ]
    .iter()
    .any(|start| status.starts_with(start))
}
