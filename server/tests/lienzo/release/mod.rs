//! Lienzo's two promises, held against what each release wrote. `tests/releases/README.md` says what the files are.

mod interface;
mod paths;
mod stored;

use std::{fs::File, io::Read, path::PathBuf};

use flate2::read::GzDecoder;
use serde_json::Value;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/releases/7526d6c", name].iter().collect()
}

fn unzipped(name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(fixture(name)).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

/// The paths at which `now` lacks or changes something of `then`. An object may have gained fields.
fn lost(then: &Value, now: &Value, path: &str) -> Vec<String> {
    match (then, now) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().flat_map(|(name, then)| lost(then, &now[name], &format!("{path}.{name}"))).collect()
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            let items = then.iter().zip(now).enumerate();
            items.flat_map(|(index, (then, now))| lost(then, now, &format!("{path}[{index}]"))).collect()
        }
        _ if then == now => Vec::new(),
        _ => vec![format!("{path}: was {then}, is {now}")],
    }
}
