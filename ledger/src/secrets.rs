//! Secrets, which are never stored as they are. What a person chooses (a password, a PIN) can be guessed, so it
//! gets a slow, salted [`hash`]. A [`token`] cannot, so its [`digest`] is enough, and can be looked up.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use crate::{Error, Result};

const TOKEN_BYTES: usize = 32;

/// Each hash takes a core and 19 MiB, so a crowd of attempts waits here instead of starving the server.
static HASHING: Semaphore = Semaphore::const_new(2);

/// Argon2id with a new salt, as a PHC string, which names its own parameters.
pub(crate) async fn hash(secret: &str) -> Result<String> {
    let secret = secret.to_owned();
    let hashed = slowly(move || Argon2::default().hash_password(secret.as_bytes())).await?;
    hashed.map(|hash: PasswordHash| hash.to_string()).map_err(failed)
}

/// Whether `hash` was made from `secret`. It takes tens of milliseconds: hold no transaction meanwhile.
pub(crate) async fn verify(secret: &str, hash: &str) -> Result<bool> {
    let secret = secret.to_owned();
    let hash = PasswordHash::new(hash).map_err(|error| Error::Corrupt(error.to_string()))?;
    slowly(move || Argon2::default().verify_password(secret.as_bytes(), &hash).is_ok()).await
}

/// 256 random bits after a `prefix` that says what they are for. Safe in a URL, a header and a cookie.
pub(crate) fn token(prefix: &str) -> Result<String> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(format!("{prefix}_{}", BASE64_URL_SAFE_NO_PAD.encode(bytes)))
}

/// SHA-256 in unpadded base64url, which is also PKCE's `S256`.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes))
}

async fn slowly<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHING.acquire().await.map_err(failed)?;
    // The turn goes with the work, which carries on even if whoever asked hangs up.
    let work = move || {
        let _turn = turn;
        work()
    };
    tokio::task::spawn_blocking(work).await.map_err(failed)
}

fn failed(cause: impl ToString) -> Error {
    Error::Secret(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_hash_is_salted_argon2id_and_matches_only_its_secret() {
        let (first, second) = (hash("caballo").await.unwrap(), hash("caballo").await.unwrap());
        assert!(first.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{first}");
        assert_ne!(first, second);
        assert!(verify("caballo", &first).await.unwrap());
        assert!(!verify("Caballo", &first).await.unwrap());
        assert!(verify("caballo", "caballo").await.is_err());
    }

    #[test]
    fn tokens_differ_and_so_do_their_digests() {
        let (first, second) = (token("x").unwrap(), token("x").unwrap());
        assert_eq!(first.len(), "x_".len() + 43);
        assert_ne!(digest(&first), digest(&second));
    }
}
