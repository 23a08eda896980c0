//! Files that hold a pattern's text: gzip, and the PNG that Lifepool writes.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use lifepool_protocol::{ErrorCode, Refusal};

/// Names the text chunk that holds a picture's cells as RLE.
pub(crate) const PNG_KEYWORD: &str = "Lifepool";
/// The private chunks that hold them instead, as one gzip stream, if they are too long for that.
pub(crate) const PNG_CHUNK: [u8; 4] = *b"lpRL";

fn too_large(limit: usize) -> Refusal {
    ErrorCode::TooLarge
        .because(format!("A pattern file may have {} MiB at most, unpacked.", limit >> 20))
}

pub(super) fn unpack(file: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, Refusal> {
    if file.len() > limit {
        return Err(too_large(limit));
    }
    let file = if file.starts_with(b"\x1f\x8b") {
        gunzip(file, limit, "gzip")?.into()
    } else {
        Cow::from(file)
    };
    Ok(if file.starts_with(b"\x89PNG") { text_of_png(&file, limit)?.into() } else { file })
}

fn gunzip(file: &[u8], limit: usize, kind: &str) -> Result<Vec<u8>, Refusal> {
    let broken =
        |error| ErrorCode::BadPattern.because(format!("The {kind} file is broken: {error}."));
    // Measured first, so that a small file that unpacks to a huge one takes no memory.
    let unpacked = || MultiGzDecoder::new(file).take(limit as u64 + 1);
    let length = std::io::copy(&mut unpacked(), &mut std::io::sink()).map_err(broken)? as usize;
    if length > limit {
        return Err(too_large(limit));
    }
    let mut text = Vec::with_capacity(length);
    unpacked().read_to_end(&mut text).map_err(broken)?;
    Ok(text)
}

/// The contents of our private chunks, joined. The gzip stream has a checksum of its own.
fn private_chunks(file: &[u8]) -> Vec<u8> {
    const SIGNATURE_BYTES: usize = 8;
    const CHECKSUM_BYTES: usize = 4;
    let (mut joined, mut rest) = (Vec::new(), file.get(SIGNATURE_BYTES..).unwrap_or_default());
    while let Some((length, chunk)) = rest.split_first_chunk()
        && let Some((kind, chunk)) = chunk.split_first_chunk()
        && let Some((data, after)) = chunk.split_at_checked(u32::from_be_bytes(*length) as usize)
    {
        if *kind == PNG_CHUNK {
            joined.extend(data);
        }
        rest = after.get(CHECKSUM_BYTES..).unwrap_or_default();
    }
    joined
}

fn text_of_png(file: &[u8], limit: usize) -> Result<Vec<u8>, Refusal> {
    let packed = private_chunks(file);
    if !packed.is_empty() {
        return gunzip(&packed, limit, "PNG");
    }
    let broken = |error| ErrorCode::BadPattern.because(format!("The PNG file is broken: {error}."));
    let decoder =
        png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: 2 * limit });
    let reader = decoder.read_info().map_err(broken)?;
    let chunk =
        reader.info().compressed_latin1_text.iter().find(|chunk| chunk.keyword == PNG_KEYWORD);
    let mut chunk = chunk.cloned().ok_or_else(|| {
        ErrorCode::BadPattern.because(
            "This picture holds no cells. Only a PNG file that Lifepool wrote does, and editors \
             and chat programs strip them: send it as a file, or use RLE.",
        )
    })?;
    chunk.decompress_text_with_limit(limit).map_err(|_| too_large(limit))?;
    Ok(chunk.get_text().map_err(broken)?.into_bytes())
}
