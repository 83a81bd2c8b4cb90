//! `lienzo token`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use lienzo_ledger::identity::Terms;
use lienzo_shared::{api::conversation::AccessLevel, domain::books::read_only, messages};

use crate::{Lienzo, web::routes::account::connections};

#[derive(clap::Subcommand)]
pub(super) enum Token {
    /// Print a new token with which a script uses /mcp as this user. It cannot be read again
    Add {
        #[arg(value_name = "USER")]
        holder: String,
        /// What it is for
        #[arg(long, default_value = "script")]
        name: String,
        /// Let it change the books
        #[arg(long)]
        write: bool,
        /// What it may read: full, aggregates or none
        #[arg(long, value_name = "LEVEL", default_value = "aggregates")]
        access: AccessLevel,
        /// For the user's demo, in place of their household's books
        #[arg(long)]
        demo: bool,
        /// Let a host with MCP Apps draw screens, for which it is given every figure and row
        #[arg(long)]
        screens: bool,
        /// How long it lasts
        #[arg(long, default_value_t = connections::USUAL_DAYS)]
        days: u32,
    },
    /// Print the id, name and terms of each of a user's tokens and connected apps, with tabs between
    List {
        #[arg(value_name = "USER")]
        holder: String,
    },
    /// End one of them
    Revoke {
        #[arg(value_name = "USER")]
        holder: String,
        id: String,
    },
}

messages! {
    no_users: "Lienzo no tiene usuarios, así que /mcp no pide token. Crea el primero con: lienzo user add NOMBRE",
        "Lienzo has no users, so /mcp asks for no token. Make the first with: lienzo user add NAME";
    revoked(id): "Se revocó {id}.", "Revoked {id}.";
}

impl Token {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let (ledger, lang) = (&lienzo.ledger, lienzo.settings.lang.unwrap_or_default());
        ensure!(ledger.has_users().await?, no_users(lang));
        let (Self::Add { holder, .. } | Self::List { holder } | Self::Revoke { holder, .. }) = &self;
        let user = ledger.find_user(holder).await?;
        let lines = match self {
            Self::Add { name, write, access, demo, screens, days, .. } => {
                ensure!(!write || demo || user.may_write(&user.household), read_only(lang));
                let terms = Terms { may_write: write, access, demo, widgets: screens };
                vec![ledger.create_personal_token(&user, &name, terms, days).await?]
            }
            Self::List { .. } => (ledger.grants(&user).await?.iter())
                .map(|grant| format!("{}\t{}\t{}", grant.id, grant.name, connections::describe(grant, lang)))
                .collect(),
            Self::Revoke { id, .. } => {
                ledger.revoke(&user, &id).await?;
                vec![revoked(lang, id)]
            }
        };
        Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
    }
}
