//! Brings a `client.json` of an earlier version up to date.

use serde_json::Value;

/// Turns one version of the file into the next, or says why it cannot.
pub(crate) type Migration = fn(&mut Value) -> anyhow::Result<()>;

/// The first turns version 1 into 2, so the current version is one more than there are of these.
/// Add to the end, with a fixture of the new version, and never change one that is released.
pub(super) const MIGRATIONS: &[Migration] = &[];

/// Runs the migrations that come after `version`, in order.
pub(super) fn upgrade(text: &str, version: usize, all: &[Migration]) -> anyhow::Result<Value> {
    let mut file = serde_json::from_str(text)?;
    for (from, migrate) in (1..).zip(all).filter(|(from, _)| *from >= version) {
        migrate(&mut file).map_err(|why| why.context(format!("cannot upgrade version {from}")))?;
    }
    Ok(file)
}
