//! What can go wrong with a file or one of its lines, and how it is told to the person.

use lienzo_shared::{
    Currency, Lang, Money,
    api::importing::{DateOrder, TableReading},
    domain::untrusted::{mask_account_numbers, printable},
    labels, limits, messages,
};

/// Why nothing of a file can be stored.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub cause: Cause,
    /// The columns that were found, so that the person can say what they are.
    pub table: Option<Box<TableReading>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    Empty,
    TooLarge(Excess),
    UnknownFormat,
    Damaged,
    Truncated,
    LockedWorkbook,
    PasswordNeeded,
    WrongPassword,
    Scanned,
    NoMovementsInPdf,
    NoTable {
        line: u32,
    },
    NoDateColumn {
        line: u32,
    },
    NoAmountColumn {
        line: u32,
    },
    NoRows,
    /// Most lines could not be read; this is the first.
    Unreadable(LeftOut),
    DoesNotAddUp(Difference),
}

/// The limit that a file is past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Bytes,
    Rows,
    Accounts,
    Pages,
    Expansion,
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { cause, table: None }
    }
}

impl From<Excess> for Refusal {
    fn from(excess: Excess) -> Self {
        Cause::TooLarge(excess).into()
    }
}

impl Cause {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Empty => empty(lang).into(),
            Self::TooLarge(Excess::Bytes) => too_many_bytes(lang, limits::STATEMENT_BYTES >> 20),
            Self::TooLarge(Excess::Rows) => too_many_rows(lang, limits::STATEMENT_ROWS),
            Self::TooLarge(Excess::Accounts) => too_many_accounts(lang, limits::STATEMENT_ACCOUNTS),
            Self::TooLarge(Excess::Pages) => too_many_pages(lang, limits::PDF_PAGES),
            Self::TooLarge(Excess::Expansion) => expands(lang).into(),
            Self::UnknownFormat => unknown_format(lang).into(),
            Self::Damaged => damaged(lang).into(),
            Self::Truncated => truncated(lang).into(),
            Self::LockedWorkbook => locked_workbook(lang).into(),
            Self::PasswordNeeded => password_needed(lang).into(),
            Self::WrongPassword => wrong_password(lang).into(),
            Self::Scanned => scanned(lang).into(),
            Self::NoMovementsInPdf => no_movements_in_pdf(lang).into(),
            Self::NoTable { line } => no_table(lang, line),
            Self::NoDateColumn { line } => no_date_column(lang, line),
            Self::NoAmountColumn { line } => no_amount_column(lang, line),
            Self::NoRows => no_rows(lang).into(),
            Self::Unreadable(first) => unreadable(lang, first.line, first.reason.message(lang)),
            Self::DoesNotAddUp(difference) => does_not_add_up(lang, difference.message(lang)),
        }
    }
}

/// A line that did not become a row.
#[derive(Debug, Clone, PartialEq)]
pub struct LeftOut {
    pub line: u32,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    NoDate,
    BadDate(Excerpt),
    NoAmount,
    BadAmount(Excerpt),
    BadSign(Excerpt),
    BadValue(Excerpt),
    SplitAmount,
    OtherTable,
    OtherCurrency(Currency),
    UnknownRecord,
    Investment,
    Summary,
    Text,
    Zero,
    NotSettled,
    Deferred,
}

impl Reason {
    /// Whether money may be missing from the books because of it.
    pub(crate) fn is_fault(&self) -> bool {
        !matches!(self, Self::Summary | Self::Text | Self::Zero | Self::NotSettled | Self::Deferred)
    }

    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::NoDate => no_date(lang).into(),
            Self::BadDate(text) => bad_date(lang, text),
            Self::NoAmount => no_amount(lang).into(),
            Self::BadAmount(text) => bad_amount(lang, text),
            Self::BadSign(text) => bad_sign(lang, text),
            Self::BadValue(text) => bad_value(lang, text),
            Self::SplitAmount => split_amount(lang).into(),
            Self::OtherTable => other_table(lang).into(),
            Self::OtherCurrency(currency) => other_currency(lang, currency),
            Self::UnknownRecord => unknown_record(lang).into(),
            Self::Investment => investment(lang).into(),
            Self::Summary => summary(lang).into(),
            Self::Text => text(lang).into(),
            Self::Zero => zero(lang).into(),
            Self::NotSettled => not_settled(lang).into(),
            Self::Deferred => deferred(lang).into(),
        }
    }
}

/// The start of a cell, safe to quote in a message.
#[derive(Debug, Clone, PartialEq)]
pub struct Excerpt(Box<str>);

impl From<&str> for Excerpt {
    fn from(cell: &str) -> Self {
        Self(mask_account_numbers_in_words(&printable(&cell.chars().take(40).collect::<String>())).into())
    }
}

impl std::fmt::Display for Excerpt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// A date with its time has enough digits to pass for an account number, and must stay readable.
fn mask_account_numbers_in_words(text: &str) -> String {
    text.split(' ').map(mask_account_numbers).collect::<Vec<_>>().join(" ")
}

/// Something that the person should know about a file that was read.
#[derive(Debug, Clone, PartialEq)]
pub enum Warning {
    AmbiguousDates(DateOrder),
    AmbiguousThousands { line: u32, cell: Excerpt, read_as: Money },
    YearAssumed,
    DatesCarriedDown,
    FutureDates { line: u32 },
    Inverted,
    AllMoneyIn,
    SignGuessed { line: u32 },
    MixedCharges,
    SheetSkipped(Excerpt),
    UncheckedPdf,
}

impl Warning {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::AmbiguousDates(order) => ambiguous_dates(lang, order.label(lang)),
            Self::AmbiguousThousands { line, cell, read_as } => {
                ambiguous_thousands(lang, line, cell, read_as)
            }
            Self::YearAssumed => year_assumed(lang).into(),
            Self::DatesCarriedDown => dates_carried_down(lang).into(),
            Self::FutureDates { line } => future_dates(lang, line),
            Self::Inverted => inverted(lang).into(),
            Self::AllMoneyIn => all_money_in(lang).into(),
            Self::SignGuessed { line } => sign_guessed(lang, line),
            Self::MixedCharges => mixed_charges(lang).into(),
            Self::SheetSkipped(name) => sheet_skipped(lang, name),
            Self::UncheckedPdf => unchecked_pdf(lang).into(),
        }
    }
}

/// Where the rows and the bank's figures part.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    pub figure: Figure,
    /// The line of a running balance.
    pub line: Option<u32>,
    pub printed: Money,
    pub computed: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Balance,
    ClosingBalance,
    Charges,
    Credits,
    Total,
}

labels!(Figure::label {
    Balance: "el saldo", "the balance";
    ClosingBalance: "el saldo final", "the closing balance";
    Charges: "el total de cargos", "the total of charges";
    Credits: "el total de abonos", "the total of credits";
    Total: "el total", "the total";
});

impl Difference {
    pub fn message(&self, lang: Lang) -> String {
        // The currency is not always known, and the bare figure is what the file shows.
        let show = |amount: Money| amount.display(Currency::MXN, lang).replace('$', "");
        let label = self.figure.label(lang);
        let figure = self.line.map_or_else(|| label.to_owned(), |line| on_line(lang, label, line));
        let gap = (self.printed - self.computed).abs();
        differs(lang, figure, show(self.printed), show(self.computed), show(gap))
    }
}

messages! {
    empty: "El archivo está vacío.", "The file is empty.";
    too_many_bytes(limit): "El archivo pasa del límite de {limit} MB. Descárgalo en periodos más cortos.",
        "The file is past the limit of {limit} MB. Download it in shorter periods.";
    too_many_rows(limit): "El archivo pasa del límite de {limit} filas. Descárgalo en periodos más cortos.",
        "The file is past the limit of {limit} rows. Download it in shorter periods.";
    too_many_accounts(limit): "El archivo pasa del límite de {limit} cuentas.",
        "The file is past the limit of {limit} accounts.";
    too_many_pages(limit): "El PDF pasa del límite de {limit} páginas.",
        "The PDF is past the limit of {limit} pages.";
    expands: "Al abrirlo, el archivo crece más de lo que ocupa cualquier estado de cuenta. Prueba con un CSV.",
        "Once opened, the file expands to more than any statement needs. Try a CSV.";
    unknown_format: "No es un estado de cuenta en un formato conocido (CSV, Excel, PDF, OFX, QIF, CAMT, MT940 o Norma 43). Si es un ZIP, descomprímelo primero. Si es texto, indica su codificación.",
        "This is not a statement in a known format (CSV, Excel, PDF, OFX, QIF, CAMT, MT940 or Norma 43). If it is a ZIP, unzip it first. If it is text, say which encoding it has.";
    damaged: "El archivo está dañado y no se puede abrir. Descárgalo de nuevo.",
        "The file is damaged and cannot be opened. Download it again.";
    truncated: "El archivo termina antes de tiempo. Descárgalo de nuevo.",
        "The file ends too early. Download it again.";
    locked_workbook: "El libro tiene contraseña. Ábrelo y guarda una copia sin ella.",
        "The workbook has a password. Open it and save a copy without one.";
    password_needed: "El PDF tiene contraseña; muchos bancos usan tu RFC.",
        "The PDF needs a password; many banks use your RFC.";
    wrong_password: "Esa contraseña no abre el PDF.", "That password does not open the PDF.";
    scanned: "El PDF es una imagen escaneada, sin texto. Descarga el original desde tu banco.",
        "The PDF is a scanned image, with no text. Download the original from your bank.";
    no_movements_in_pdf: "El PDF no tiene una tabla de movimientos que se reconozca. Prueba con el CSV o el Excel de tu banco.",
        "The PDF has no table of transactions that can be recognised. Try your bank's CSV or Excel file.";
    no_table(line): "No parece un estado de cuenta: desde la línea {line}, ninguna tiene una fecha y un monto.",
        "This does not look like a statement: from line {line} on, none has a date and an amount.";
    no_date_column(line): "Línea {line}: no hay una columna de fechas.", "Line {line}: there is no column of dates.";
    no_amount_column(line): "Línea {line}: no hay una columna de montos.",
        "Line {line}: there is no column of amounts.";
    no_rows: "El archivo no tiene movimientos.", "The file has no transactions.";
    unreadable(line, reason): "No se puede leer el archivo. Línea {line}: {reason}.",
        "The file cannot be read. Line {line}: {reason}.";
    does_not_add_up(difference): "Los movimientos del PDF no cuadran: {difference}.",
        "The PDF's transactions do not add up: {difference}.";
    on_line(figure, line): "{figure} de la línea {line}", "{figure} on line {line}";
    differs(figure, printed, computed, gap):
        "{figure} es {printed} y los movimientos dan {computed}, una diferencia de {gap}",
        "{figure} is {printed} and the rows give {computed}, a difference of {gap}";

    no_date: "falta la fecha", "the date is missing";
    bad_date(text): "«{text}» no es una fecha", "\"{text}\" is not a date";
    no_amount: "falta el monto", "the amount is missing";
    bad_amount(text): "«{text}» no es un monto escrito como los demás",
        "\"{text}\" is not an amount written like the others";
    bad_sign(text): "«{text}» no dice si es cargo o abono", "\"{text}\" does not say whether money came in or went out";
    bad_value(text): "«{text}» no es un valor válido en su columna", "\"{text}\" is not a valid value in its column";
    split_amount: "una coma sin comillas parte el monto en dos columnas",
        "a comma outside quotes splits the amount over two columns";
    other_table: "es de otra tabla, con otras columnas; guárdala en su propio archivo",
        "it belongs to another table, with other columns; save that in a file of its own";
    other_currency(currency): "está en {currency}, que no es la moneda de la cuenta",
        "it is in {currency}, which is not the account's currency";
    unknown_record: "no es un registro de este formato", "it is not a record of this format";
    investment: "es una operación con valores, no un movimiento de dinero", "it is a trade in securities, not a movement of money";
    summary: "es un total o un saldo", "it is a total or a balance";
    text: "es texto, sin fecha ni monto", "it is text, with no date or amount";
    zero: "el monto es cero", "the amount is zero";
    not_settled: "no movió dinero: está pendiente, se canceló o es solo un aviso",
        "it moved no money: it is pending, cancelled or only a notice";
    deferred: "es una compra a meses, que cuenta con cada mensualidad",
        "it is a purchase in instalments, which counts as each one is billed";

    ambiguous_dates(order): "Las fechas admiten dos lecturas; se leyeron como {order}.",
        "The dates can be read in two ways; they were read as {order}.";
    ambiguous_thousands(line, cell, amount): "Línea {line}: «{cell}» se leyó como {amount}, con separador de miles.",
        "Line {line}: \"{cell}\" was read as {amount}, with a thousands mark.";
    year_assumed: "Las fechas no traen año; se tomó el más reciente.", "The dates have no year; the latest one was taken.";
    dates_carried_down: "Las filas sin fecha tomaron la de la fila anterior.",
        "Rows with no date took the date of the row above.";
    future_dates(line): "Hay fechas futuras, como la de la línea {line}; revisa el orden de día y mes.",
        "Some dates are in the future, such as the one on line {line}; check the order of day and month.";
    inverted: "Los montos positivos se leyeron como cargos.", "Positive amounts were read as charges.";
    all_money_in: "Todos los montos se leyeron como abonos; si son cargos, invierte el signo.",
        "Every amount was read as money in; if they are charges, invert the sign.";
    sign_guessed(line): "Los montos no traen signo y se tomó del saldo; el de la línea {line} se dedujo de su descripción.",
        "The amounts have no sign, so it was taken from the balance; that of line {line} was guessed from its description.";
    mixed_charges: "Hay cargos con signo y sin él; todos se leyeron como cargos.",
        "Some charges have a minus and some do not; all were read as charges.";
    sheet_skipped(name): "La hoja «{name}» tiene otras columnas y no se leyó.",
        "The sheet \"{name}\" has other columns and was not read.";
    unchecked_pdf: "El PDF no imprime totales ni saldos con qué comprobar los movimientos; revísalos.",
        "The PDF prints no totals or balances to check the rows against; look them over.";
}
