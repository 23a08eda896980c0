#![no_main]
libfuzzer_sys::fuzz_target!(|input: &[u8]| lifepool::fuzzing::challenges(input));
