//! Makes a world of a file. The app only tells which kind it is, and the server reads it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use lifepool_protocol::{Access, Created, NewWorld, Stamp};

use super::files;
use super::net::{Api, WorldApi};

const GZIP: &[u8] = &[0x1f, 0x8b];
/// A file shows its kind within this many bytes, which hold the largest challenge.
const HEAD_BYTES: u64 = 4 << 20;
const MOST_UNPACKED_BYTES: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Pattern,
    World,
    Challenge,
    /// A ruleset, or one of Golly's `.rule` files.
    Rules,
}

pub(super) struct File {
    path: PathBuf,
    kind: Kind,
    pub(super) bytes: Vec<u8>,
}

/// Up to `most` bytes of it, unpacked and as UTF-8. Tells too whether nothing was lost.
fn text_of(bytes: &[u8], most: u64) -> (String, bool) {
    let mut plain = Vec::new();
    let source: Box<dyn Read> = if bytes.starts_with(GZIP) {
        Box::new(MultiGzDecoder::new(bytes))
    } else {
        Box::new(bytes)
    };
    let is_whole =
        source.take(most).read_to_end(&mut plain).is_ok_and(|length| (length as u64) < most);
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&plain);
    (text.into(), is_whole && !has_errors)
}

/// By its content, as names get lost or changed. A damaged file may still be known by its name.
fn kind_of(path: &Path, bytes: &[u8]) -> Kind {
    let head = text_of(bytes, HEAD_BYTES).0;
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named = |extension| name.split('.').skip(1).any(|it| it == extension);
    let lines = head.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let has_key = |keys: &[&str]| {
        let is_key = |line: &str, key| {
            let rest = line.trim_start_matches(['[', ' ']).strip_prefix(key);
            rest.is_some_and(|rest: &str| rest.trim_start().starts_with(['=', ']', '.']))
        };
        lines.clone().any(|line| keys.iter().any(|key| is_key(line, *key)))
    };
    let (is_challenge, is_ruleset) = (has_key(&["goals", "brief"]), has_key(&["species"]));
    match lines.next().unwrap_or_default() {
        first if first.starts_with('{') => Kind::World,
        first if first.starts_with("@RULE") => Kind::Rules,
        _ if is_challenge => Kind::Challenge,
        _ if is_ruleset || is_named("rule") => Kind::Rules,
        _ if is_named("toml") => Kind::Challenge,
        _ if is_named("lifepool") => Kind::World,
        _ => Kind::Pattern,
    }
}

impl File {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut bytes = files::read(path)?;
        ensure!(!bytes.is_empty(), "{} is empty.", path.display());
        let kind = kind_of(path, &bytes);
        // The server unpacks and decodes only patterns.
        if kind != Kind::Pattern {
            let (text, is_whole) = text_of(&bytes, MOST_UNPACKED_BYTES);
            let packed = if bytes.starts_with(GZIP) { "is a damaged gzip file, or " } else { "" };
            ensure!(
                is_whole,
                "{} {packed}is not UTF-8 text. Save it again as UTF-8.",
                path.display()
            );
            bytes = text.into();
        }
        Ok(Self { path: path.into(), kind, bytes })
    }

    pub(super) fn is_pattern(&self) -> bool {
        self.kind == Kind::Pattern
    }

    /// Has a world read the pattern. A `.rule` file that it needs is taken from its folder.
    pub(super) fn stamp(&mut self, world: &WorldApi) -> Result<Stamp> {
        let stamp = world.stamp(&self.bytes)?;
        let Some(name) = stamp.missing_rule.as_ref().map(|it| format!("{it}.rule")) else {
            return Ok(stamp);
        };
        let folder = std::path::absolute(&self.path)?.with_file_name("").read_dir()?;
        let Some(rule) = folder.flatten().find(|it| it.file_name().eq_ignore_ascii_case(&name))
        else {
            bail!("This pattern needs the file {name}. Put that into the same folder.");
        };
        let (pattern, rule) =
            (text_of(&self.bytes, MOST_UNPACKED_BYTES).0, Self::read(&rule.path())?);
        self.bytes = [pattern.as_bytes(), b"\n", &rule.bytes].concat();
        world.stamp(&self.bytes)
    }

    pub(super) fn make_world(self, api: &Api) -> Result<Created> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.split('.').find(|part| !part.is_empty()).unwrap_or_default();
        let name = String::from_iter(name.chars().take(lifepool_protocol::limits::MAX_WORLD_NAME));
        match self.kind {
            Kind::World => api.upload(&self.bytes),
            Kind::Challenge => api.upload_challenge(&self.bytes),
            Kind::Rules => {
                let rules = String::from_utf8(self.bytes)?;
                api.create(&NewWorld::builder().name(name).rules(rules).unlisted(true).build())
            }
            Kind::Pattern => self.make_world_of_pattern(api, name),
        }
    }

    fn make_world_of_pattern(mut self, api: &Api, name: String) -> Result<Created> {
        // Only a world can read a pattern, and say which world would suit it.
        let reader = NewWorld::builder().access(Access::Private).paused(true).build();
        let reader = api.as_host(&api.create(&reader)?);
        let stamp = self.stamp(&reader);
        _ = reader.delete();
        let Stamp { endless_world, new_world, warning, too_big, .. } = stamp?;
        let why_not = warning.or(too_big).unwrap_or("No world on this server suits it.".into());
        let mut new = endless_world.or(new_world).context(why_not)?;
        (new.name, new.unlisted) = (new.name.or(Some(name)), Some(true));
        let mut created = api.create_with_cells(&new, &self.bytes)?;
        // What is left of the warning in a world that suits it is about the file itself.
        let stamp = api.as_host(&created).stamp(&self.bytes).ok();
        created.note = created.note.or(stamp.and_then(|it| it.warning));
        Ok(created)
    }
}
