//! Gives freed memory back to the system. Left alone, glibc keeps in each of its many arenas the
//! most that was ever used there, so a server's memory creeps up as worlds come and go.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_secs(30);

#[allow(unsafe_code)]
pub(super) async fn keep_trimming() {
    loop {
        tokio::time::sleep(INTERVAL).await;
        // SAFETY: it takes no pointer, and does its own locking.
        _ = tokio::task::spawn_blocking(|| unsafe { libc::malloc_trim(0) }).await;
    }
}
