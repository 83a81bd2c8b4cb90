//! Every bound in one place. Names end in their unit.

/// The largest amount, in minor units, that a file, a form or an argument may hold.
pub const AMOUNT_MINOR: i64 = 9_999_999_999_999;
/// The earliest year that a date may have.
pub const FIRST_YEAR: i16 = 1900;
/// The latest year that a date may have.
pub const LAST_YEAR: i16 = 2200;
/// The longest period given in months, and the horizon of projections.
pub const HORIZON_MONTHS: u32 = 600;
/// The longest forecast of a balance.
pub const FORECAST_DAYS: u32 = 90;

/// A question.
pub const QUESTION_CHARS: usize = 1_000;
/// The name of an account, a goal, a category or a saved screen; a card's title; a filter's text.
pub const NAME_CHARS: usize = 120;
/// A narrative, an insight or a note.
pub const TEXT_CHARS: usize = 600;
/// The id of a card or a source.
pub const ID_CHARS: usize = 40;
/// The arguments of one tool call, as JSON.
pub const ARGUMENTS_BYTES: usize = 64 * 1024;

/// Cards on one screen.
pub const PLAN_CARDS: usize = 16;
/// Named sources in one plan.
pub const PLAN_SOURCES: usize = 24;
/// Cards that may be pinned at once.
pub const PINNED_CARDS: usize = 6;
/// Screen edits that can be undone in a row.
pub const UNDO_STEPS: usize = 20;
/// Saved screens in a profile.
pub const SAVED_VIEWS: usize = 100;
/// Turns of a conversation that a page shows.
pub const SHOWN_TURNS: usize = 50;
/// Groupings in one query.
pub const GROUPINGS: usize = 2;
/// Columns of a pivot table; the rest are left out, and counted.
pub const PIVOT_COLUMNS: usize = 40;
/// Merchants that one filter may list.
pub const FILTER_MERCHANTS: usize = 200;
/// Names or periods in one of a filter's lists of what to leave out.
pub const FILTER_EXCEPTIONS: usize = 50;
/// Loans in a profile, or in one simulation.
pub const LOANS: usize = 50;
/// Changes of rate in one simulation.
pub const RATE_TRANCHES: usize = 24;
/// A yearly rate, a fee or a tax.
pub const RATE_PCT: u16 = 1_000;
/// Transactions in one page of a result.
pub const PAGE_ROWS: u32 = 200;
/// Transactions, or merchants to review, in one page of a list.
pub const LIST_ROWS: u32 = 50;
/// Lines that a person may split a transaction into.
pub const SPLIT_LINES: usize = 50;
/// The shortest text that a rule may look for.
pub const RULE_CHARS: usize = 2;
/// Bank connections in a profile.
pub const BANK_CONNECTIONS: usize = 10;
/// Rules in a profile.
pub const RULES: usize = 500;
/// Transactions in one bulk edit, and in any edit that can be undone.
pub const BULK_ROWS: usize = 20_000;
/// Assets in a profile, and the dated values of each.
pub const ASSETS: usize = 100;
pub const ASSET_VALUES: usize = 600;
/// Watches in a profile.
pub const WATCHES: usize = 50;
/// Bills that the person has added, corrected or dismissed.
pub const BILLS: usize = 300;
/// Addresses to which a household's alerts are mailed.
pub const MAIL_ADDRESSES: usize = 5;
/// Items in a briefing.
pub const BRIEFING_ITEMS: u32 = 100;
/// The largest exchange rate.
pub const RATE_UNITS: i64 = 1_000_000;

/// Requests to a model in one turn.
pub const MODEL_ROUNDS: usize = 8;
/// The latest turns of a conversation for which we keep what was sent to the model.
pub const DISCLOSED_TURNS: usize = 20;

/// A statement file.
pub const STATEMENT_BYTES: usize = 100 * 1024 * 1024;
/// Rows in a statement file.
pub const STATEMENT_ROWS: usize = 1_000_000;
/// Columns of a table that are looked at.
pub const STATEMENT_COLUMNS: usize = 256;
/// Cells in a statement file.
pub const STATEMENT_CELLS: usize = 30_000_000;
/// A transaction's description; the rest is cut off.
pub const DESCRIPTION_CHARS: usize = 500;
/// Accounts in one statement file.
pub const STATEMENT_ACCOUNTS: usize = 200;
/// Rows of each kind that an import's report lists on the page, and keeps.
pub const LISTED_ROWS: usize = 200;
/// Statement files in one import.
pub const IMPORT_FILES: usize = 60;
/// What a workbook may unzip to.
pub const WORKBOOK_BYTES: u64 = 512 * 1024 * 1024;
/// The text of all of a table's cells.
pub const TABLE_TEXT_BYTES: usize = 160 * 1024 * 1024;
/// What a PDF may inflate to, leaving out its pictures.
pub const PDF_BYTES: u64 = 64 * 1024 * 1024;
/// The drawing instructions of one page of a PDF.
pub const PDF_PAGE_BYTES: usize = 4 * 1024 * 1024;
/// Pages in a PDF.
pub const PDF_PAGES: usize = 500;
/// Instalment plans in one card statement.
pub const CARD_PLANS: usize = 300;
/// Letters in a PDF.
pub const PDF_CHARS: usize = 3_000_000;
/// Categories that one file's own column may add.
pub const FILE_CATEGORIES: usize = 300;
/// The files of one upload, together.
pub const UPLOAD_BYTES: usize = 200 * 1024 * 1024;
/// The line that describes an upload.
pub const UPLOAD_HEAD_BYTES: usize = 4 * 1024 * 1024;

/// The XML of one invoice, and how deep its elements may nest.
pub const INVOICE_BYTES: usize = 10 * 1024 * 1024;
pub const INVOICE_DEPTH: usize = 64;
/// Files and entries of ZIPs in one import of invoices, and lines in its metadata.
pub const INVOICE_FILES: usize = 100_000;
/// What the invoices of one import may unzip to.
pub const INVOICE_IMPORT_BYTES: usize = 400 * 1024 * 1024;
/// ZIPs within ZIPs.
pub const ZIP_DEPTH: usize = 3;
/// Invoices in one result of a tool.
pub const LISTED_INVOICES: u32 = 1_000;
/// Transactions in the workbook for an accountant.
pub const WORKBOOK_ROWS: u32 = 100_000;
/// Months in one estimate of taxes, or one download for an accountant.
pub const TAX_MONTHS: usize = 60;

/// The amounts that the simulated lender lends, in whole pesos, dollars or euros.
pub const SMALLEST_LOAN_UNITS: i64 = 500;
pub const LARGEST_LOAN_UNITS: i64 = 100_000_000;
/// The latest payment day, which every month has.
pub const LAST_PAYMENT_DAY: u8 = 28;
/// Unfinished loan applications that a profile keeps; older ones are dropped.
pub const OPEN_APPLICATIONS: u32 = 50;
pub const PIN_DIGITS: std::ops::RangeInclusive<usize> = 4..=6;
/// How long the keypad waits for the PIN.
pub const PIN_SECONDS: u32 = 2 * 60;
/// Wrong PINs in a row that lock a profile's keypad, for [`PIN_LOCK_SECONDS`].
pub const PIN_TRIES: u32 = 3;
pub const PIN_LOCK_SECONDS: u32 = 15 * 60;

/// How long a preview can be confirmed.
pub const PREVIEW_SECONDS: i64 = 10 * 60;
/// How long one that was never confirmed is kept, so that its card can say so.
pub const EXPIRED_PREVIEW_SECONDS: i64 = 7 * 24 * 60 * 60;
/// Transactions in one preview.
pub const PREVIEW_ROWS: u32 = 5_000;
/// Previews that may wait at once in a profile.
pub const PENDING_PREVIEWS: u32 = 20;
/// Single writes that models may make to a profile within [`MODEL_WRITES_SECONDS`].
pub const MODEL_WRITES: u32 = 5;
pub const MODEL_WRITES_SECONDS: i64 = 10 * 60;
