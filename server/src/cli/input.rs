//! A pattern file and its rules, as `run` and `identify` are given them.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use lifepool_engine::{HashLife, Pattern, Reading, Ruleset};
use lifepool_protocol::limits::MAX_SIDE;

use super::common::read;

#[derive(clap::Args)]
pub(super) struct Input {
    /// RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode or our PNG, also gzipped; - reads standard input
    file: PathBuf,
    /// A built-in name, a rulestring, a ruleset file or a .rule file [default: the pattern's, or else Life]
    #[arg(long, value_name = "NAME|FILE|RULESTRING")]
    rules: Option<String>,
    /// Where to look for NAME.rule, if a rule of that name is not built in
    #[arg(long, value_name = "DIR")]
    rules_dir: Option<PathBuf>,
    /// Keep all the states of a History rule, and not only the living cells
    #[arg(long)]
    marks: bool,
}

impl Input {
    pub(super) fn name(&self) -> String {
        self.file.display().to_string()
    }

    /// It prints the reader's warnings.
    pub(super) fn read(&self) -> anyhow::Result<(Pattern, Ruleset)> {
        self.read_as(&read(&self.file)?, Reading::default()).inspect(|(it, _)| self.warn_of(it))
    }

    /// As [`Self::read`], for a command that also has `--endless`.
    pub(super) fn read_bounded(&self, max_bytes: usize) -> anyhow::Result<(Pattern, Ruleset)> {
        let file = read(&self.file)?;
        let endless =
            Reading { endless_bytes: Some(max_bytes), keeps_tree: true, ..Reading::default() };
        match self.read_as(&file, Reading::default()) {
            Err(why) if self.read_as(&file, endless).is_ok() => {
                bail!("{why:#} Run it with --endless.")
            }
            outcome => outcome.inspect(|(pattern, _)| self.warn_of(pattern)),
        }
    }

    /// For an endless plane. A macrocell file stays a tree, if `may_keep_tree` and HashLife can run it.
    pub(super) fn read_endless(
        &self,
        max_bytes: usize,
        may_keep_tree: bool,
    ) -> anyhow::Result<(Pattern, Ruleset)> {
        let (file, reading) =
            (read(&self.file)?, Reading { endless_bytes: Some(max_bytes), ..Reading::default() });
        let outcome = match self.read_as(&file, Reading { keeps_tree: may_keep_tree, ..reading })? {
            (pattern, rules)
                if pattern.is_a_tree() && !HashLife::runs_pattern(&rules, &pattern) =>
            {
                self.read_as(&file, reading)
            }
            both => Ok(both),
        };
        outcome.inspect(|(pattern, _)| self.warn_of(pattern))
    }

    fn warn_of(&self, pattern: &Pattern) {
        for warning in pattern.warnings() {
            eprintln!("lifepool: {}: {warning}", self.name());
        }
    }

    fn read_as(&self, file: &[u8], reading: Reading) -> anyhow::Result<(Pattern, Ruleset)> {
        let given = self.rules.as_deref().map(|text| self.ruleset(text)).transpose()?;
        let reading = Reading {
            rules: given.as_ref(),
            max_side: MAX_SIDE,
            keeps_marks: self.marks,
            ..reading
        };
        let pattern = Pattern::read_as(file, reading).with_context(|| self.name())?;
        let rules = match (given, pattern.missing_rule()) {
            (Some(rules), _) => rules,
            (None, Some(name)) if let Some(path) = self.rule_file(name)? => rules_in(&path)?,
            (None, missing) => pattern.rules().map_err(|why| {
                let hint = missing
                    .map_or("", |_| " Give it with --rules, or its folder with --rules-dir.");
                anyhow::anyhow!("{}: {why}{hint}", self.name())
            })?,
        };
        Ok((pattern, rules))
    }

    fn ruleset(&self, text: &str) -> anyhow::Result<Ruleset> {
        let path = Path::new(text);
        let is_file =
            path.is_file() || path.extension().is_some_and(|it| it == "toml" || it == "rule");
        match Ruleset::parse(text) {
            Err(_) if is_file => rules_in(path),
            Err(_) if let Some(path) = self.rule_file(text)? => rules_in(&path),
            Err(_)
                if text.split_once(':').is_some_and(|(rule, _)| Ruleset::parse(rule).is_ok()) =>
            {
                bail!(
                    "Give --rules without the part from the colon on, and the world with --size and --edges."
                )
            }
            outcome => Ok(outcome?),
        }
    }

    /// In any case, since patterns often come from systems that ignore it.
    fn rule_file(&self, name: &str) -> anyhow::Result<Option<PathBuf>> {
        let Some(folder) = &self.rules_dir else { return Ok(None) };
        let entries =
            folder.read_dir().with_context(|| format!("Cannot read {}", folder.display()))?;
        let (names, wanted) = (entries.flatten().map(|it| it.file_name()), format!("{name}.rule"));
        let found =
            names.filter(|it| it.eq_ignore_ascii_case(&wanted)).max_by_key(|it| *it == *wanted);
        Ok(found.map(|name| folder.join(name)))
    }
}

fn rules_in(path: &Path) -> anyhow::Result<Ruleset> {
    Ruleset::from_toml(&read(path)?).with_context(|| path.display().to_string())
}
