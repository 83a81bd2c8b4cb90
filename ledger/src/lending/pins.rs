//! The PIN that authorises an application: its hash, the countdown, and the lock after wrong tries.

use lienzo_shared::{
    Lang,
    books::ProfileId,
    lending::{ApplicationId, DEMO_PIN, Keypad, Pin, Stage},
    limits, messages,
};

use super::Application;
use crate::{Actor, Books, Change, Error, Ledger, Result, secrets, sql::sql};

messages! {
    malformed(least, most): "La clave lleva de {least} a {most} dígitos.", "A PIN has {least} to {most} digits.";
    demo_has_its_own: "La clave de la demo no se puede cambiar.", "The demo's PIN cannot be changed.";
    not_set: "Aún no tienes clave. Créala en tu perfil de Lienzo.", "You have no PIN yet. Set one in your Lienzo profile.";
    locked(minutes): "La clave está bloqueada por demasiados intentos. Faltan {minutes} min.",
        "The PIN is locked after too many tries, for {minutes} more min.";
    timed_out: "Se acabó el tiempo. Pide una nueva clave.", "The time ran out. Ask for a new PIN.";
}

/// A profile's PIN, and the tries at it.
#[derive(Default)]
struct Guard {
    hash: Option<String>,
    wrong_tries: u32,
    /// Unix seconds.
    locked_until: i64,
}

fn check_form(pin: &Pin, lang: Lang) -> Result<()> {
    let (least, most) = limits::PIN_DIGITS.into_inner();
    if pin.is_well_formed() { Ok(()) } else { Err(Error::Refused(malformed(lang, least, most))) }
}

impl Books {
    /// A lock that has run its time is forgotten, with the tries that led to it.
    async fn guard(&self) -> Result<Guard> {
        let query = sql!(
            "SELECT hash, wrong_tries, locked_until FROM loan_pins WHERE profile_id = ?",
            self.profile.id
        );
        let found = self.db.first(query, |row| {
            Ok(Guard { hash: row.take()?, wrong_tries: row.take()?, locked_until: row.take()? })
        });
        let guard = found.await?.unwrap_or_default();
        let is_served = (1..=self.now).contains(&guard.locked_until);
        Ok(if is_served { Guard { hash: guard.hash, ..Guard::default() } } else { guard })
    }

    pub(crate) async fn has_pin(&self) -> Result<bool> {
        Ok(self.profile.id.is_demo() || self.guard().await?.hash.is_some())
    }

    pub async fn keypad(&self, application: &Application) -> Result<Keypad> {
        let guard = self.guard().await?;
        let seconds_to = |instant: i64| u32::try_from(instant - self.now).unwrap_or(0);
        Ok(Keypad {
            has_pin: self.has_pin().await?,
            seconds_left: seconds_to(application.pin_deadline),
            ends_at: application.pin_deadline,
            tries_left: limits::PIN_TRIES.saturating_sub(guard.wrong_tries),
            locked_minutes: seconds_to(guard.locked_until).div_ceil(60),
        })
    }
}

impl Change {
    /// Whoever may edit the books may replace a forgotten PIN, which also lifts the lock.
    pub(crate) async fn set_pin(&self, pin: &Pin) -> Result<()> {
        if self.profile.id.is_demo() {
            return Err(Error::Refused(demo_has_its_own(self.lang).into()));
        }
        check_form(pin, self.lang)?;
        self.store_guard(Guard { hash: Some(secrets::hash(&pin.0).await?), ..Guard::default() }).await?;
        self.audit("set_pin", &(), &()).await
    }

    /// Starts the countdown again. The tries that were wrong still count.
    pub async fn renew_countdown(&self, id: &ApplicationId) -> Result<Application> {
        let (application, _) = self.awaiting_pin(id).await?;
        self.start_countdown(application).await
    }

    pub(super) async fn start_countdown(&self, application: Application) -> Result<Application> {
        let pin_deadline = self.now + i64::from(limits::PIN_SECONDS);
        self.store_application(Application { pin_deadline, ..application }).await
    }

    /// The application, if it is at the step of the PIN and there is a PIN that may be tried.
    async fn awaiting_pin(&self, id: &ApplicationId) -> Result<(Application, Keypad)> {
        let application = self.application(id).await?;
        let keypad = self.keypad(&application).await?;
        match application.stage {
            Stage::Pin(_) if !keypad.has_pin => Err(Error::Refused(not_set(self.lang).into())),
            Stage::Pin(_) if keypad.locked_minutes > 0 => {
                Err(Error::Refused(locked(self.lang, keypad.locked_minutes)))
            }
            Stage::Pin(_) => Ok((application, keypad)),
            _ => Err(self.out_of_order(&application)),
        }
    }

    /// Counts a try as wrong, and gives the hash to judge it by.
    async fn spend_try(&self, id: &ApplicationId) -> Result<Option<String>> {
        let (_, keypad) = self.awaiting_pin(id).await?;
        if keypad.seconds_left == 0 {
            return Err(Error::Refused(timed_out(self.lang).into()));
        }
        let Guard { hash, wrong_tries, .. } = self.guard().await?;
        let locked_until =
            if keypad.tries_left > 1 { 0 } else { self.now + i64::from(limits::PIN_LOCK_SECONDS) };
        self.store_guard(Guard { hash: hash.clone(), wrong_tries: wrong_tries + 1, locked_until }).await?;
        Ok(hash)
    }

    async fn store_guard(&self, guard: Guard) -> Result<()> {
        let upsert = sql!(
            "INSERT INTO loan_pins (profile_id, hash, wrong_tries, locked_until) VALUES (?, ?, ?, ?)
             ON CONFLICT (profile_id) DO UPDATE
             SET hash = excluded.hash, wrong_tries = excluded.wrong_tries, locked_until = excluded.locked_until",
            self.profile.id,
            guard.hash,
            guard.wrong_tries,
            guard.locked_until,
        );
        self.db.run(upsert).await.map(drop)
    }
}

impl Ledger {
    /// Moves the application on if the PIN is right, and leaves it where it was if not.
    ///
    /// The try is stored as wrong before it is judged, so neither many tries at once nor hanging up halfway
    /// gets around the limit, and the slow hash runs with nothing locked.
    pub async fn try_pin(
        &self,
        profile: &ProfileId,
        id: &ApplicationId,
        pin: &Pin,
        lang: Lang,
    ) -> Result<Application> {
        check_form(pin, lang)?;
        let change = self.write(profile, Actor::Person, lang).await?;
        let hash = change.spend_try(id).await?;
        change.commit().await?;
        let is_right = match hash {
            Some(hash) => secrets::verify(&pin.0, &hash).await?,
            None => profile.is_demo() && pin.0 == DEMO_PIN,
        };
        let change = self.write(profile, Actor::Person, lang).await?;
        let mut application = change.application(id).await?;
        if is_right {
            change.store_guard(Guard { hash: change.guard().await?.hash, ..Guard::default() }).await?;
            if let Stage::Pin(deal) = application.stage {
                application = change
                    .store_application(Application { stage: Stage::Account(deal), ..application })
                    .await?;
            }
        }
        change.commit().await?;
        Ok(application)
    }
}
