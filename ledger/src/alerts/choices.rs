//! What a household has chosen about its alerts.

use lienzo_shared::{api::alerts::AlertChoices, limits};

use crate::{
    Books, BooksWriter, Result, Violation,
    db::{from_row, sql},
    error::require,
};

from_row!(AlertChoices { with_amounts, weekly, mail_to });

impl Books {
    pub async fn alert_choices(&self) -> Result<AlertChoices> {
        let query = sql!(
            "SELECT with_amounts, weekly, mail_to FROM alert_choices WHERE profile_id = ?",
            self.profile.id
        );
        Ok(self.db.first(query).await?.unwrap_or_default())
    }
}

impl BooksWriter {
    pub async fn set_alert_choices(&self, choices: AlertChoices) -> Result<()> {
        let (AlertChoices { with_amounts, weekly, mail_to }, most) = (&choices, limits::MAIL_ADDRESSES);
        require(mail_to.len() <= most, Violation::TooManyAddresses { most })?;
        // An address such as `me@[10.0.0.1]` would have the mail server call a host of the member's choosing.
        let options = email_address::Options::default()
            .without_display_text()
            .without_domain_literal()
            .with_required_tld();
        for address in mail_to {
            let is_plain = !address.contains('"')
                && email_address::EmailAddress::parse_with_options(address, options).is_ok();
            require(
                is_plain,
                Violation::MailAddress { address: address.chars().take(limits::NAME_CHARS).collect() },
            )?;
        }
        let before = self.alert_choices().await?;
        self.db.run(sql!("DELETE FROM alert_choices WHERE profile_id = ?", self.profile.id)).await?;
        let insert = sql!(
            "INSERT INTO alert_choices (profile_id, with_amounts, weekly, mail_to) VALUES (?, ?, ?, ?)",
            self.profile.id,
            with_amounts,
            weekly,
            serde_json::to_string(mail_to)?,
        );
        self.db.run(insert).await?;
        self.audit("set_alert_choices", &before, &choices).await
    }
}
