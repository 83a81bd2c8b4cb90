#![no_main]

use lienzo_fuzz::{pdf_file::pdf, read};

libfuzzer_sys::fuzz_target!(|text: &str| read("", &pdf(text)));
