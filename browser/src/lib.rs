//! `lienzo-app`, linked as a wasm program. It exports `hydrate` and `start_gallery`.
#![cfg(target_arch = "wasm32")]

use lienzo_app as _;
