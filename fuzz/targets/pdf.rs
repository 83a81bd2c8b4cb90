#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lienzo_fuzz::read("%PDF-", data));
