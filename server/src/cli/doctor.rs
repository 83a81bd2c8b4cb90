//! `lienzo doctor`. It sends no alert and imports nothing.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use lienzo_ledger::{
    Error, Ledger, NewestBackup,
    economy::{Outage, Provider},
};
use lienzo_shared::{Lang, domain::untrusted::printable, messages};

use crate::{Lienzo, jobs::settings::JobSettings};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A running server writes one each day.
const OLD_DAYS: u64 = 7;
const PATIENCE: Duration = Duration::from_secs(15);

messages! {
    good: "bien ", "ok   ";
    bad: "FALLA", "FAILS";
    database: "Base de datos", "Database";
    totals: "Totales", "Totals";
    backup: "Respaldo", "Backup";
    second_factors: "Segundos factores", "Second factors";
    settings: "Ajustes", "Settings";
    inbox: "Carpeta de entrada", "Inbox folder";
    notifications: "Notificaciones", "Notifications";
    mail: "Correo", "Mail";
    model: "Modelo", "Model";
    public_url: "Dirección pública", "Public URL";
    is_whole: "se lee entera", "it reads whole";
    agree: "coinciden con los movimientos", "they agree with the transactions";
    differ(count): "{count} no coinciden con los movimientos. `lienzo backup` y luego `lienzo restore` los recalculan.",
        "{count} differ from the transactions. `lienzo backup` and then `lienzo restore` work them out again.";
    no_backup: "no hay ninguno en la carpeta de datos. Ejecuta `lienzo backup`.", "the data folder has none. Run `lienzo backup`.";
    nothing_to_keep: "aún no hay datos que respaldar", "there is nothing to back up yet";
    holds(path, rows, days): "{path}, de hace {days} d, con {rows} filas", "{path}, {days} d old, with {rows} rows";
    is_old(about): "{about}. Ejecuta `lienzo backup`.", "{about}. Run `lienzo backup`.";
    key_lost(count): "{count} no se abren con secrets.key. Recupera ese archivo; mientras, sirven los códigos de recuperación.",
        "{count} do not open with secrets.key. Bring that file back; meanwhile, recovery codes work.";
    answers: "responde", "it answers";
    can_be_read: "se puede leer", "it can be read";
    bad_token: "no acepta BANXICO_TOKEN", "it does not accept BANXICO_TOKEN";
    rate_limited: "se alcanzó su límite de consultas", "its limit on requests has been reached";
    bad_reply: "su respuesta no se entiende", "its reply cannot be understood";
    unreachable: "no responde", "it does not answer";
    no_lienzo(url): "{url} no responde como Lienzo. Revisa el servidor, el proxy y su certificado.",
        "{url} does not answer as Lienzo. Check the server, the proxy and its certificate.";
    found(count): "Fallas encontradas: {count}.", "Faults found: {count}.";
}

/// What there is to say, either way.
type Finding = Result<String, String>;

struct Report {
    lang: Lang,
    faults: usize,
}

impl Report {
    /// Each line is printed as it is known, since a service that is down takes a while to tell.
    fn tell(&mut self, what: &str, finding: Finding) -> io::Result<()> {
        self.faults += usize::from(finding.is_err());
        let (mark, words) =
            finding.map_or_else(|words| (bad(self.lang), words), |words| (good(self.lang), words));
        writeln!(io::stdout(), "{mark} {}", printable(&format!("{what}: {words}")))
    }

    fn tried(&mut self, what: &str, outcome: Result<(), String>) -> io::Result<()> {
        self.tell(what, outcome.map(|()| answers(self.lang).into()))
    }
}

pub(super) async fn run(lienzo: &Lienzo, jobs: JobSettings) -> Result<()> {
    let lang = lienzo.settings.lang.unwrap_or_default();
    let mut report = Report { lang, faults: 0 };
    if check_database(lienzo, &mut report).await? {
        try_banks(lienzo, &mut report).await?;
    }
    match jobs.apply(lienzo).await {
        Ok(lienzo) => try_alerts_and_sign_in(&lienzo, &mut report).await?,
        Err(error) => report.tell(settings(lang), Err(error.to_string()))?,
    }
    try_others(lienzo, &mut report).await?;
    ensure!(report.faults == 0, "{}", found(lang, report.faults));
    Ok(())
}

/// Says whether it is sound enough to read on.
async fn check_database(lienzo: &Lienzo, report: &mut Report) -> Result<bool> {
    let (ledger, lang) = (&lienzo.ledger, report.lang);
    let damaged = || Ledger::damage_in(&lienzo.folder).in_detail(lang);
    let in_words = |error: Error| if error.is_damage() { damaged() } else { error.in_detail(lang) };
    let finding = ledger.faults().await.map_err(in_words).and_then(|faults| match faults.is_empty() {
        true => Ok(is_whole(lang).into()),
        false => Err(format!("{}. {}", faults.join("; "), damaged())),
    });
    let is_sound = finding.is_ok();
    report.tell(database(lang), finding)?;
    if is_sound {
        let wrong = ledger.wrong_totals().await.map_err(in_words);
        report.tell(
            totals(lang),
            wrong
                .and_then(|count| if count == 0 { Ok(agree(lang).into()) } else { Err(differ(lang, count)) }),
        )?;
        if let lost @ 1.. = ledger.unreadable_second_factors(&lienzo.key).await? {
            report.tell(second_factors(lang), Err(key_lost(lang, lost)))?;
        }
    }
    let finding = match Ledger::newest_backup(&lienzo.folder) {
        Some(NewestBackup { path, rows: Err(error), .. }) => {
            Err(format!("{}: {}", path.display(), error.in_detail(lang)))
        }
        Some(NewestBackup { path, age, rows: Ok(rows) }) => {
            let days = age.as_secs() / DAY.as_secs();
            let about = holds(lang, path.display(), rows, days);
            if days < OLD_DAYS { Ok(about) } else { Err(is_old(lang, about)) }
        }
        None if is_sound && ledger.households_in_use().await?.is_empty() => Ok(nothing_to_keep(lang).into()),
        None => Err(no_backup(lang).into()),
    };
    report.tell(backup(lang), finding)?;
    Ok(is_sound)
}

async fn try_banks(lienzo: &Lienzo, report: &mut Report) -> Result<()> {
    for (household, id, host) in lienzo.ledger.all_bank_connections().await? {
        let outcome = lienzo.ledger.try_bank(&household, &id, &lienzo.key).await;
        report
            .tried(&format!("SimpleFIN ({host})"), outcome.map_err(|error| error.in_detail(report.lang)))?;
    }
    Ok(())
}

async fn try_alerts_and_sign_in(lienzo: &Lienzo, report: &mut Report) -> Result<()> {
    let lang = report.lang;
    if let Some(folder) = lienzo.inbox.as_ref().map(|inbox| &inbox.folder) {
        let listed = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()));
        report.tell(inbox(lang), listed.map(|_| can_be_read(lang).into()))?;
    }
    if let Some(push) = &lienzo.channels.push {
        report.tried(notifications(lang), push.try_out(lang).await)?;
    }
    if let Some(server) = &lienzo.channels.mail {
        report.tried(mail(lang), server.try_out(lang).await)?;
    }
    if let Some(provider) = &lienzo.provider {
        report.tried("OIDC", provider.try_out().await.map_err(|error| format!("{error:#}")))?;
    }
    Ok(())
}

async fn try_others(lienzo: &Lienzo, report: &mut Report) -> Result<()> {
    let lang = report.lang;
    if let Some(outcome) = lienzo.agent.try_model(lang).await {
        report.tried(model(lang), outcome)?;
    }
    if let Some(banxico) = lienzo.settings.banxico() {
        let why = |outage| match outage {
            Outage::Unreachable => unreachable(lang),
            Outage::BadToken => bad_token(lang),
            Outage::RateLimited { .. } => rate_limited(lang),
            Outage::BadReply => bad_reply(lang),
        };
        report.tried(
            "Banxico",
            banxico.latest(lienzo.ledger.today()).await.map(drop).map_err(|outage| why(outage).into()),
        )?;
    }
    if let Some(url) = &lienzo.settings.public_url {
        let ask = async {
            reqwest::Client::new().get(format!("{url}/healthz")).timeout(PATIENCE).send().await?.text().await
        };
        let is_ours = ask.await.is_ok_and(|text| text.trim() == "ok");
        report.tried(public_url(lang), is_ours.then_some(()).ok_or_else(|| no_lienzo(lang, url)))?;
    }
    Ok(())
}
