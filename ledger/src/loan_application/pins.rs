//! The PIN that authorises an application: its hash, the countdown, and the lock after wrong tries.

use lienzo_shared::{
    Lang,
    domain::books::ProfileId,
    finance::loan_application::{ApplicationId, DEMO_PIN, Keypad, Pin, Stage},
    limits,
};

use super::Application;
use crate::{
    Actor, Books, BooksWriter, Ledger, Result, Violation,
    db::{from_row, sql},
    secrets,
};

/// A profile's PIN, and the tries at it.
#[derive(Default)]
struct StoredPin {
    hash: Option<String>,
    wrong_tries: u32,
    /// Unix seconds.
    locked_until: i64,
}

from_row!(StoredPin { hash, wrong_tries, locked_until });

fn check_form(pin: &Pin) -> Result<()> {
    let (least, most) = limits::PIN_DIGITS.into_inner();
    if pin.is_well_formed() { Ok(()) } else { Err(Violation::PinForm { least, most }.into()) }
}

impl Books {
    /// A lock that has run its time is forgotten, with the tries that led to it.
    async fn stored_pin(&self) -> Result<StoredPin> {
        let query = sql!(
            "SELECT hash, wrong_tries, locked_until FROM loan_pins WHERE profile_id = ?",
            self.profile.id
        );
        let stored: StoredPin = self.db.first(query).await?.unwrap_or_default();
        let is_served = (1..=self.now).contains(&stored.locked_until);
        Ok(if is_served { StoredPin { hash: stored.hash, ..StoredPin::default() } } else { stored })
    }

    pub(crate) async fn has_pin(&self) -> Result<bool> {
        Ok(self.profile.id.is_demo() || self.stored_pin().await?.hash.is_some())
    }

    pub async fn keypad(&self, application: &Application) -> Result<Keypad> {
        let stored = self.stored_pin().await?;
        let seconds_to = |instant: i64| u32::try_from(instant - self.now).unwrap_or(0);
        Ok(Keypad {
            has_pin: self.has_pin().await?,
            seconds_left: seconds_to(application.pin_deadline),
            ends_at: application.pin_deadline,
            tries_left: limits::PIN_TRIES.saturating_sub(stored.wrong_tries),
            locked_minutes: seconds_to(stored.locked_until).div_ceil(60),
        })
    }
}

impl BooksWriter {
    /// Whoever may edit the books may replace a forgotten PIN, which also lifts the lock.
    pub(crate) async fn set_pin(&self, pin: &Pin) -> Result<()> {
        if self.profile.id.is_demo() {
            return Err(Violation::DemoPinIsFixed.into());
        }
        check_form(pin)?;
        self.store_pin(StoredPin { hash: Some(secrets::hash(&pin.0).await?), ..StoredPin::default() })
            .await?;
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
            Stage::Pin(_) if !keypad.has_pin => Err(Violation::NoPin.into()),
            Stage::Pin(_) if keypad.locked_minutes > 0 => {
                Err(Violation::PinLocked { minutes: keypad.locked_minutes }.into())
            }
            Stage::Pin(_) => Ok((application, keypad)),
            _ => Err(self.out_of_order(&application)),
        }
    }

    /// Counts a try as wrong, and gives the hash to judge it by.
    async fn spend_try(&self, id: &ApplicationId) -> Result<Option<String>> {
        let (_, keypad) = self.awaiting_pin(id).await?;
        if keypad.seconds_left == 0 {
            return Err(Violation::PinTimedOut.into());
        }
        let StoredPin { hash, wrong_tries, .. } = self.stored_pin().await?;
        let locked_until =
            if keypad.tries_left > 1 { 0 } else { self.now + i64::from(limits::PIN_LOCK_SECONDS) };
        self.store_pin(StoredPin { hash: hash.clone(), wrong_tries: wrong_tries + 1, locked_until }).await?;
        Ok(hash)
    }

    async fn store_pin(&self, stored: StoredPin) -> Result<()> {
        let upsert = sql!(
            "INSERT INTO loan_pins (profile_id, hash, wrong_tries, locked_until) VALUES (?, ?, ?, ?)
             ON CONFLICT (profile_id) DO UPDATE
             SET hash = excluded.hash, wrong_tries = excluded.wrong_tries, locked_until = excluded.locked_until",
            self.profile.id,
            stored.hash,
            stored.wrong_tries,
            stored.locked_until,
        );
        self.db.run(upsert).await.map(drop)
    }
}

impl Ledger {
    /// Moves the application on if the PIN is right, and leaves it where it was if not.
    ///
    /// The try is stored as wrong before it is judged, so neither many tries at once nor hanging up halfway
    /// gets around the limit, and the slow hash runs with nothing locked.
    pub async fn check_pin(&self, profile: &ProfileId, id: &ApplicationId, pin: &Pin) -> Result<Application> {
        check_form(pin)?;
        let writer = self.writer(profile, Actor::Person, Lang::default()).await?;
        let hash = writer.spend_try(id).await?;
        writer.commit().await?;
        let is_right = match hash {
            Some(hash) => secrets::verify(&pin.0, &hash).await?,
            None => profile.is_demo() && pin.0 == DEMO_PIN,
        };
        let writer = self.writer(profile, Actor::Person, Lang::default()).await?;
        let mut application = writer.application(id).await?;
        if is_right {
            writer
                .store_pin(StoredPin { hash: writer.stored_pin().await?.hash, ..StoredPin::default() })
                .await?;
            if let Stage::Pin(deal) = application.stage {
                application = writer
                    .store_application(Application { stage: Stage::Account(deal), ..application })
                    .await?;
            }
        }
        writer.commit().await?;
        Ok(application)
    }
}
