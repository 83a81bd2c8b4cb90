//! `lienzo user`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use lienzo_ledger::identity::{HouseholdRole, Joining};
use lienzo_shared::{Lang, domain::books::ProfileId, messages};

use crate::{
    Lienzo,
    settings::secret,
    web::routes::account::{join, password::differ},
};

#[derive(clap::Subcommand)]
pub(super) enum User {
    /// Add a user. The first keeps the existing books; any other starts a new household, unless one is named
    Add {
        name: String,
        /// Join the household of this user, or the one with this id
        #[arg(long, value_name = "USER", requires = "role")]
        household: Option<String>,
        /// In that household: owner, editor or viewer
        #[arg(long, requires = "household")]
        role: Option<HouseholdRole>,
    },
    /// Print each user's name, role and household, with tabs between
    List,
    /// Print a link with which one person can join this user's household
    Invite {
        name: String,
        /// editor or viewer
        #[arg(long)]
        role: HouseholdRole,
    },
    /// Make a user an owner, an editor or a viewer
    Role { name: String, role: HouseholdRole },
    /// Set a new password, remove the second factor and any outside identity, and end the user's sign-ins and connections
    Reset { name: String },
    /// Delete a user. Their household's books stay
    Remove { name: String },
}

messages! {
    ask_password: "Contraseña nueva: ", "New password: ";
    ask_again: "Repítela: ", "Repeat it: ";
    no_password: "Falta la contraseña: dala por la entrada estándar o en LIENZO_PASSWORD.",
        "There is no password: give it on standard input or in LIENZO_PASSWORD.";
    added_first(name): "Se creó {name}, que conserva los datos existentes. Desde ahora Lienzo pide iniciar sesión.",
        "Added {name}, who keeps the existing books. From now on Lienzo asks everyone to sign in.";
    added_alone(name): "Se creó {name}, con un hogar nuevo y vacío.", "Added {name}, with a new, empty household.";
    added_to(name, household, role): "Se creó {name} en el hogar {household}. Rol: {role}.",
        "Added {name} to the household {household}. Role: {role}.";
    role_set(name, role): "Rol de {name}: {role}.", "Role of {name}: {role}.";
    was_reset(name): "{name} tiene contraseña nueva. Se cerraron sus sesiones y conexiones. Ya solo entra con esa contraseña.",
        "{name} has a new password. Their sign-ins and connections have ended. That password alone now lets them in.";
    removed(name, household): "Se borró el usuario {name}. Los datos del hogar {household} se conservan.",
        "Removed {name}. The books of the household {household} are kept.";
}

impl User {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let (ledger, lang) = (&lienzo.ledger, lienzo.settings.lang.unwrap_or_default());
        let lines = match self {
            Self::Add { name, household, role } => vec![add(lienzo, &name, household.zip(role), lang).await?],
            Self::List => (ledger.users().await?.iter())
                .map(|user| format!("{}\t{}\t{}", user.name, user.role, user.household))
                .collect(),
            Self::Invite { name, role } => {
                let code = ledger.create_invitation(&ledger.find_user(&name).await?.household, role).await?;
                vec![join::link(
                    lienzo.settings.public_url.as_deref().unwrap_or("http://127.0.0.1:3000"),
                    &code,
                )]
            }
            Self::Role { name, role } => {
                let user = ledger.find_user(&name).await?;
                ledger.change_role(&user.household, &user.id, role).await?;
                vec![role_set(lang, user.name, role.label(lang))]
            }
            Self::Reset { name } => {
                let user = ledger.find_user(&name).await?;
                ledger.set_password(&user, &new_password(lang)?).await?;
                vec![was_reset(lang, user.name)]
            }
            Self::Remove { name } => {
                let user = ledger.find_user(&name).await?;
                ledger.delete_user(&user.household, &user.id).await?;
                vec![removed(lang, user.name, user.household)]
            }
        };
        Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
    }
}

async fn add(
    lienzo: &Lienzo,
    name: &str,
    joins: Option<(String, HouseholdRole)>,
    lang: Lang,
) -> Result<String> {
    let ledger = &lienzo.ledger;
    let Some((named, role)) = joins else {
        let existing_books = lienzo.settings.own_profile();
        // A mistyped profile must not leave the real books with nobody.
        ledger.read(&existing_books).await?;
        let joining = Joining::Alone { existing_books: existing_books.clone() };
        let user = ledger.create_user(name, &new_password(lang)?, joining).await?;
        let is_first = user.household == existing_books;
        return Ok(if is_first { added_first(lang, user.name) } else { added_alone(lang, user.name) });
    };
    // An id comes first: a user may have called themselves by another household's.
    let id = ProfileId(named.clone());
    let household = match !id.is_demo() && ledger.read(&id).await.is_ok() {
        true => id,
        false => ledger.find_user(&named).await?.household,
    };
    let user = ledger.create_user(name, &new_password(lang)?, Joining::Household(household, role)).await?;
    Ok(added_to(lang, user.name, user.household, role.label(lang)))
}

/// Never from a flag, which would show in a list of processes and in the shell's history.
fn new_password(lang: Lang) -> Result<String> {
    if let Some(password) = secret("LIENZO_PASSWORD") {
        return Ok(password);
    }
    if io::stdin().is_terminal() {
        let password = rpassword::prompt_password(ask_password(lang))?;
        ensure!(password == rpassword::prompt_password(ask_again(lang))?, differ(lang));
        return Ok(password);
    }
    io::stdin().lines().next().transpose()?.ok_or_else(|| anyhow::anyhow!(no_password(lang)))
}
