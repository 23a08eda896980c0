//! One server for each data folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// Keeps other servers out of a data folder. The system releases it however the process ends.
pub(crate) struct FolderLock {
    _file: File,
}

impl FolderLock {
    pub(crate) fn take(folder: &Path) -> io::Result<Self> {
        let shown = folder.display();
        let unusable =
            |error| io::Error::other(format!("Cannot use the data folder {shown}: {error}"));
        let mut builder = fs::DirBuilder::new();
        // It holds the worlds' keys.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(unusable)?;
        let file = File::create(folder.join("lifepool.lock")).map_err(unusable)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
            Err(TryLockError::WouldBlock) => Err(io::Error::other(format!(
                "The data folder {shown} is in use by another Lifepool server. Stop that one, or \
                 choose another folder with --data."
            ))),
        }
    }
}
