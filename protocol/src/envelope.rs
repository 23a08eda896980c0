//! Messages as bytes.

use std::io::Cursor;

use bytes::Bytes;
use serde::{Serialize, de::DeserializeOwned};

/// No message nests nearly this deep; unknown fields that do are refused before the stack suffers.
const MAX_DEPTH: usize = 32;

/// Bytes that are not the expected message.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

/// Writes a [`Request`](crate::Request) or an [`Event`](crate::Event).
pub fn encode(message: &impl Serialize) -> Bytes {
    rmp_serde::to_vec_named(message).expect("messages are plain data, written to memory").into()
}

/// Reads exactly one [`Request`](crate::Request) or [`Event`](crate::Event).
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    let mut reader = rmp_serde::Deserializer::new(Cursor::new(bytes));
    reader.set_max_depth(MAX_DEPTH);
    let message = T::deserialize(&mut reader).map_err(|error| Malformed(error.to_string()))?;
    if reader.position() < bytes.len() as u64 {
        return Err(Malformed("bytes follow the end of the message".into()));
    }
    Ok(message)
}
