//! `lienzo import`.

use std::{
    collections::HashSet,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    str::FromStr,
    sync::Arc,
};

use anyhow::{Result, anyhow, bail, ensure};
use lienzo_ledger::ingest::{ImportFile, ImportRequest};
use lienzo_shared::{
    Currency, Lang,
    api::{
        importing::{Corrections, DateOrder, Encoding, FileChoices, ImportProgress, Role},
        invoices::Whose,
        receipt::Receipt,
    },
    domain::{
        books::{AccountType, Context},
        invoices::{Regime, Rfc},
        untrusted::printable,
    },
    limits, messages,
};
use lienzo_statements::{invoices::TooMuch, recode};

use super::{
    import_paths::{self, Found},
    import_report,
};
use crate::{Lienzo, settings::secret};

const PASSWORD_TRIES: usize = 3;
/// How long the allocator holds memory that was freed. With its usual second, a large file is still held beside its rows.
const PURGE_DELAY_MS: i16 = 25;

#[derive(clap::Args)]
pub(super) struct Import {
    /// PDF, XLSX, XLS, ODS, CSV, OFX, QIF, CAMT, MT940, Norma 43 or another app's export; CFDI invoices, ZIPs and folders of them, and the SAT's metadata. If one is refused, none is stored
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The account that they belong to, which is created if it is new [default: the one that each file shows itself to be of]
    #[arg(long, value_name = "NAME", value_parser = not_blank)]
    account: Option<String>,
    /// Of a new account: checking, savings, cash, credit_card, investment or loan [default: from the file]
    #[arg(long = "type", value_name = "TYPE", value_parser = |name: &str| name.replace('-', "_").parse::<AccountType>())]
    account_type: Option<AccountType>,
    /// Of a new account: personal or business [default: personal]
    #[arg(long)]
    context: Option<Context>,
    /// Of a new account [default: from the file, else the profile's]
    #[arg(long, value_name = "CODE")]
    currency: Option<Currency>,
    /// Whose the invoices are. It is remembered [default: the RFC that they have in common]
    #[arg(long)]
    rfc: Option<Rfc>,
    /// That RFC's tax regime: 626 (RESICO), 612 (business activity) or another code. It is remembered [default: from the invoices]
    #[arg(long, value_name = "CODE")]
    regime: Option<Regime>,
    /// Say what would be stored, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// List every row that is new or already known
    #[arg(long)]
    rows: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Correct the accents of a text file: utf-8, utf-16le, utf-16be, windows-1252, macintosh or ibm850 [default: from the file]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<Encoding>,
    /// Correct the order of dates: dmy, mdy or ymd. Corrections are remembered for the account
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Correct the signs: whether a positive amount is money out
    #[arg(long, value_name = "true|false")]
    invert_sign: Option<bool>,
    /// Correct the columns, from the left: date, description, amount, debit, credit, sign, balance, category,
    /// note, currency, status, id or ignored
    #[arg(long, value_name = "ROLE,…", value_delimiter = ',')]
    columns: Option<Vec<Role>>,
}

messages! {
    ask_password: "Contraseña del PDF: ", "The PDF's password: ";
    set_password: "Ponla en LIENZO_PDF_PASSWORD.", "Put it in LIENZO_PDF_PASSWORD.";
    name_columns: "Puedes decir qué es cada columna con --columns.", "You can say what each column is with --columns.";
    name_account: "Indícala con --account.", "Name it with --account.";
    name_rfc: "Indica el tuyo con --rfc:", "Name yours with --rfc:";
    nothing_stored: "No se guardó nada.", "Nothing was stored.";
    storing(done, of): "Guardando: {done} de {of} filas", "Storing: {done} of {of} rows";
}

fn not_blank(name: &str) -> Result<String, &'static str> {
    if name.trim().is_empty() { Err("an account needs a name") } else { Ok(name.to_owned()) }
}

impl Import {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS.into());
        let visit = lienzo.visit_to(Some(lienzo.settings.own_profile()), "cli").await?;
        let lang = visit.lang;
        let worded = |error: lienzo_ledger::Error| anyhow!(error.in_detail(lang));
        let profile = visit.writable(&visit.own_books).map_err(worded)?;
        let (paths, whose) = (
            import_paths::listed(&self.files, lang)?,
            Whose { rfc: self.rfc.clone(), regime: self.regime.clone() },
        );
        let mut passwords = vec![secret("LIENZO_PDF_PASSWORD"); paths.len()];
        let mut tries = 0;
        let report = loop {
            let report = visit
                .lienzo
                .ledger
                .ingest_as(
                    profile,
                    self.request(&paths, &passwords, lang)?,
                    whose.clone(),
                    if self.rows { usize::MAX } else { 0 },
                )
                .await
                .map_err(worded)?;
            let of_invoices: HashSet<_> = report.invoices.iter().flat_map(|it| &it.places).collect();
            let statements = (0..paths.len()).filter(|place| !of_invoices.contains(place)).zip(&report.files);
            let locked =
                statements.filter(|(_, file)| file.outcome.as_ref().is_err_and(|it| it.needs_password));
            let locked: Vec<_> = locked.map(|(place, _)| place).collect();
            if locked.is_empty() || tries == PASSWORD_TRIES || !io::stdin().is_terminal() {
                break report;
            }
            let typed = rpassword::prompt_password(ask_password(lang))?;
            locked.into_iter().for_each(|index| passwords[index] = Some(typed.clone()));
            tries += 1;
        };
        if !report.is_ready() {
            bail!("{}", refusals(&report, lang));
        }
        let text = match self.json {
            true => serde_json::to_string_pretty(&import_report::json(&report))?,
            false => import_report::text(&report, lang),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn request(&self, paths: &[Found], passwords: &[Option<String>], lang: Lang) -> Result<ImportRequest> {
        let corrections = Corrections {
            columns: self.columns.clone(),
            date_order: self.date_order,
            inverted: self.invert_sign,
        };
        let mut held = 0;
        let file = |(found, password): (&Found, &Option<String>)| {
            let bytes = found.read()?;
            held += if found.is_in_folder() { bytes.len() } else { 0 };
            ensure!(held <= limits::INVOICE_IMPORT_BYTES, "{}", TooMuch::Bytes.message(lang));
            Ok(ImportFile {
                name: found.name.clone(),
                bytes: if found.is_in_folder() { bytes } else { recode(bytes, self.encoding) },
                choices: FileChoices {
                    account: self.account.clone().filter(|_| !found.is_in_folder()),
                    account_type: self.account_type,
                    context: self.context,
                    currency: self.currency,
                    password: password.clone(),
                    corrections: corrections.clone(),
                },
            })
        };
        let files = paths.iter().zip(passwords).map(file).collect::<Result<_>>()?;
        let progress = move |progress| match progress {
            ImportProgress::Storing { done, of } if io::stderr().is_terminal() => {
                eprint!("\r\x1b[K{}", if done < of { storing(lang, done, of) } else { String::new() });
            }
            _ => {}
        };
        Ok(ImportRequest { files, lang, dry_run: self.dry_run, progress: Arc::new(progress) })
    }
}

fn refusals(report: &Receipt, lang: Lang) -> String {
    let lines = report.files.iter().filter_map(|file| {
        let refusal = file.outcome.as_ref().err();
        let message = refusal.map(|refusal| refusal.message.as_str()).or(file.question())?;
        let advice = match (refusal, &file.which_reading) {
            (Some(refusal), _) if refusal.needs_password => set_password(lang).to_owned(),
            (Some(refusal), _) if refusal.table.is_some() => name_columns(lang).to_owned(),
            _ if file.which_account.is_some() => name_account(lang).to_owned(),
            (_, Some(which)) => which
                .answers
                .iter()
                .map(|(words, corrections)| format!("\n  {words}: {}", flags(corrections)))
                .collect(),
            _ => String::new(),
        };
        Some(format!("{}: {} {advice}\n", file.name, printable(message)))
    });
    let of_invoices = report.invoices.iter().filter_map(|it| {
        let rfcs: Vec<_> =
            it.candidates.iter().map(|(rfc, name)| format!("\n  --rfc '{rfc}'  {name}")).collect();
        let advice =
            if rfcs.is_empty() { String::new() } else { format!(" {}{}", name_rfc(lang), rfcs.concat()) };
        Some(format!(
            "{}{}{advice}\n",
            import_report::skipped_files(it, lang).into_iter().map(|line| line + "\n").collect::<String>(),
            it.refusal.as_ref()?
        ))
    });
    lines.chain(of_invoices).chain([nothing_stored(lang).to_owned()]).collect()
}

fn flags(corrections: &Corrections) -> String {
    let columns = corrections
        .columns
        .as_ref()
        .map(|roles| roles.iter().map(|role| role.key()).collect::<Vec<_>>().join(","));
    let flags = [
        columns.map(|roles| format!("--columns {roles}")),
        corrections.inverted.map(|it| format!("--invert-sign {it}")),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Also by the names that editors and spreadsheets show.
fn encoding_named(name: &str) -> Result<Encoding, <Encoding as FromStr>::Err> {
    match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
        "utf8" => Ok(Encoding::Utf8),
        "utf16" | "utf16le" => Ok(Encoding::Utf16Le),
        "ansi" | "cp1252" | "latin1" | "iso88591" => Ok(Encoding::Windows),
        "macroman" => Ok(Encoding::Mac),
        "cp850" => Ok(Encoding::Dos),
        _ => name.to_lowercase().parse(),
    }
}
