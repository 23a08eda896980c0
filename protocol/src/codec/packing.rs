//! The outer layer of a chunk: one byte that says how the rest is compressed.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

const PLAIN: u8 = 0;
const DEFLATE: u8 = 1;

/// Below this, deflate's tables cost more than they save.
const WORTH_DEFLATING: usize = 128;

pub(super) fn pack(body: &[u8]) -> Vec<u8> {
    if body.len() >= WORTH_DEFLATING {
        let deflated = compress_to_vec(body, 1);
        if deflated.len() < body.len() {
            return [&[DEFLATE], &deflated[..]].concat();
        }
    }
    [&[PLAIN], body].concat()
}

pub(super) fn unpack(data: &[u8], limit: usize) -> Option<Vec<u8>> {
    match data.split_first()? {
        (&PLAIN, body) => Some(body.to_vec()),
        (&DEFLATE, body) => decompress_to_vec_with_limit(body, limit).ok(),
        _ => None,
    }
}
