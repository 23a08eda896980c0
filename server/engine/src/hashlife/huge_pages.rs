//! Asks Linux for huge pages. A large tree is read all over, and is a third faster in them.

/// For all of a list's capacity. It changes nothing but the speed.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn advise<T>(list: &Vec<T>) {
    const PAGE: usize = 4096;
    const LEAST_BYTES: usize = 4 << 20;
    let (bytes, offset) = (list.capacity() * size_of::<T>(), list.as_ptr().addr() % PAGE);
    if bytes >= LEAST_BYTES {
        let start = list.as_ptr().wrapping_byte_sub(offset).cast_mut().cast();
        // SAFETY: this advice neither reads nor changes memory, and a wrong range is only an error.
        unsafe { libc::madvise(start, offset + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn advise<T>(_: &Vec<T>) {}
