//! Reads and writes `client.json`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::data::ProfileData;
use super::migrations::{Migration, upgrade};

pub(super) struct ProfileFile {
    pub(super) folder: PathBuf,
    pub(super) migrations: &'static [Migration],
}

impl ProfileFile {
    pub(super) fn path(&self) -> PathBuf {
        self.folder.join("client.json")
    }

    fn current_version(&self) -> usize {
        self.migrations.len() + 1
    }

    /// Upgrades it in memory only. Its `version` stays that of the file, or 0 if there is none.
    pub(super) fn load(&self) -> Result<ProfileData> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: usize,
        }
        let bytes = match fs::read(self.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(ProfileData::default()),
            read => read?,
        };
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!has_errors, "it is not UTF-8 text");
        let Versioned { version } = serde_json::from_str(&text)?;
        ensure!(version <= self.current_version(), "it needs a newer Lifepool, so update this one");
        Ok(match version == self.current_version() {
            // From the text, so that an error names its line.
            true => serde_json::from_str(&text)?,
            false => serde_json::from_value(upgrade(&text, version, self.migrations)?)?,
        })
    }

    /// Starts from the file, under a lock, so that two windows lose none of each other's keys.
    pub(super) fn rewrite(
        &self,
        local_origin: Option<String>,
        change: impl Fn(&mut ProfileData),
    ) -> Result<ProfileData> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("client.lock"))?;
        lock.lock()?;
        let mut before = self.load()?;
        before.local_origin = local_origin;
        let mut data = before.clone();
        change(&mut data);
        if data != before {
            data.version = self.current_version();
            if (1..data.version).contains(&before.version) {
                let copy = self.folder.join(format!("client.v{}.json", before.version));
                self.replace(copy, &fs::read(self.path())?)?;
            }
            self.replace(self.path(), &serde_json::to_vec_pretty(&data)?)?;
        }
        Ok(data)
    }

    /// In one step, so that a crash leaves the old file or the new one.
    fn replace(&self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        // Only its owner may read such a file, which suits the keys in it.
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file.persist(path).map(drop)?)
    }
}
