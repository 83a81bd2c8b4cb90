#![no_main]

libfuzzer_sys::fuzz_target!(|input: (bool, bool, &str)| {
    let (is_in, on_card, description) = input;
    let found = lienzo_statements::merchants::recognise(description, is_in, on_card);
    assert!(is_in || !found.is_refund);
});
