#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lienzo_fuzz::read(&format!("11{:045}\n33\n", 0), data));
