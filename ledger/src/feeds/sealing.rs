//! Keeping a secret that Lienzo must be able to read again. Its key is a file beside the database and not in it, so no
//! backup, dump or export gives the secret away.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use sha2::{Digest, Sha256};

use crate::{Error, Result, db::private_files, secrets};

const FILE_NAME: &str = "secrets.key";

#[derive(Clone)]
pub struct SealingKey(PathBuf);

impl SealingKey {
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join(FILE_NAME))
    }

    /// Makes the key, unless there is one.
    pub(crate) fn ensure(&self) -> Result<()> {
        let key = secrets::token("key")?;
        let made = private_files::create_folder(self.0.parent().unwrap_or(Path::new("")))
            .and_then(|()| private_files::create_file(&self.0))
            .and_then(|mut file| file.write_all(key.as_bytes()).and_then(|()| file.sync_all()));
        match made {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                Err(Error::File { path: self.0.clone(), cause })
            }
            _ => self.read().map(drop),
        }
    }

    fn read(&self) -> Result<LessSafeKey> {
        let text =
            fs::read_to_string(&self.0).map_err(|cause| Error::File { path: self.0.clone(), cause })?;
        let key = UnboundKey::new(&CHACHA20_POLY1305, &Sha256::digest(text.trim()))
            .ok()
            .filter(|_| !text.trim().is_empty());
        key.map(LessSafeKey::new).ok_or_else(|| Error::Secret(format!("{FILE_NAME} is empty")))
    }

    pub(crate) fn seal(&self, secret: &str) -> Result<String> {
        let (mut nonce, mut sealed) = ([0; NONCE_LEN], secret.as_bytes().to_vec());
        getrandom::fill(&mut nonce).map_err(|error| Error::Secret(error.to_string()))?;
        let done = self.read()?.seal_in_place_append_tag(
            Nonce::assume_unique_for_key(nonce),
            Aad::empty(),
            &mut sealed,
        );
        done.map_err(|error| Error::Secret(error.to_string()))?;
        Ok(BASE64_STANDARD.encode([&nonce[..], &sealed].concat()))
    }

    /// `None` where the key is missing, or is not the one that sealed it.
    pub(crate) fn open(&self, sealed: &str) -> Option<String> {
        let mut bytes = BASE64_STANDARD.decode(sealed).ok()?;
        let (nonce, rest) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
        let secret =
            self.read().ok()?.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), rest).ok()?;
        String::from_utf8(secret.to_vec()).ok()
    }
}
