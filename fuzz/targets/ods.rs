#![no_main]

use lienzo_fuzz::{ods_file::ods, read};

libfuzzer_sys::fuzz_target!(|content: &[u8]| read("", &ods(content).unwrap_or_default()));
