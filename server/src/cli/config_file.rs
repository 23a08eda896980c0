//! The TOML file that gives `serve` its defaults. Its keys are the flags' names.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command};
use toml::{Table, Value};

/// `serve` with the file's values as its defaults, which variables and flags then override.
pub(super) fn apply(path: &Path, mut serve: Command) -> anyhow::Result<Command> {
    let file = path.display();
    let bytes = std::fs::read(path).with_context(|| format!("Cannot read {file}"))?;
    let text = lifepool_engine::decode_text(&bytes);
    // The library's own message quotes the line, which may hold the admin key.
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        anyhow!("{file}, line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    for (key, value) in table {
        let values = checked(&serve, &key, value).with_context(|| format!("{file}: {key}"))?;
        serve = serve.mut_arg(key.replace('-', "_"), |flag| flag.default_values(values));
    }
    Ok(serve)
}

fn checked(serve: &Command, key: &str, value: Value) -> anyhow::Result<Vec<String>> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        Value::Array(_) | Value::Table(_) => bail!("give a number, a text, true or false"),
        other => Ok(other.to_string()),
    };
    let name = key.replace('_', "-");
    let flag =
        serve.get_arguments().find(|flag| flag.get_long() == Some(&name) && name != "config");
    let Some(flag) = flag else {
        let error = serve.clone().try_get_matches_from(["", &format!("--{name}")]).err();
        let similar = error.as_ref().and_then(|error| error.get(ContextKind::SuggestedArg));
        let similar = similar
            .map(|flag| format!(" Did you mean {}?", flag.to_string().trim_start_matches('-')));
        bail!("there is no such setting.{}", similar.unwrap_or_default());
    };
    let values = match value {
        Value::Array(list) if flag.get_value_delimiter().is_some() => {
            list.into_iter().map(text).collect()
        }
        one => text(one).map(|one| vec![one]),
    }?;
    let alone = Arg::new("value").long("value").value_parser(flag.get_value_parser().clone());
    for value in &values {
        if let Err(error) = Command::new("")
            .arg(alone.clone())
            .try_get_matches_from(["", &format!("--value={value}")])
        {
            match (
                error.kind(),
                std::error::Error::source(&error),
                error.get(ContextKind::ValidValue),
            ) {
                (ErrorKind::InvalidValue, _, Some(valid)) => {
                    bail!("{value:?} is not one of {valid}")
                }
                (_, Some(cause), _) => bail!("{value:?} will not do: {cause}"),
                _ => bail!("{value:?} will not do"),
            }
        }
    }
    Ok(values)
}
