#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lienzo_fuzz::read(":20:A\n:25:1234\n:60F:C260101MXN0,\n", data));
