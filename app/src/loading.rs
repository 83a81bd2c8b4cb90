//! What a page loads, on the server for its first drawing and in the browser after that.

use leptos::{
    prelude::*,
    server::codee::{Decoder, Encoder},
};
use serde::{Serialize, de::DeserializeOwned};

pub type Loaded<T> = Resource<T, AsBytes>;

/// Reads JSON as bytes, as server functions do. Reading it as text would put a second reader of every type in the wasm.
pub struct AsBytes;

impl<T: Serialize> Encoder<T> for AsBytes {
    type Error = serde_json::Error;
    type Encoded = String;

    fn encode(value: &T) -> serde_json::Result<String> {
        serde_json::to_string(value)
    }
}

impl<T: DeserializeOwned> Decoder<T> for AsBytes {
    type Error = serde_json::Error;
    type Encoded = str;

    fn decode(json: &str) -> serde_json::Result<T> {
        serde_json::from_slice(json.as_bytes())
    }
}

/// Fetches again whenever `source` changes.
pub fn load<S, T, Fetching>(
    source: impl Fn() -> S + Send + Sync + 'static,
    fetch: impl Fn(S) -> Fetching + Send + Sync + 'static,
) -> Loaded<T>
where
    S: PartialEq + Clone + Send + Sync + 'static,
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
    Fetching: Future<Output = T> + Send + 'static,
{
    Resource::new_with_options(source, fetch, false)
}
