//! Reads links and files from the command line.

use std::ffi::OsStr;
use std::path::Path;

use clap::{Arg, Command, builder::TypedValueParser};
use lifepool_client::WorldUrl;

use crate::target::Target;

/// Clap's own parser would quote a faulty URL whole, with its password.
#[derive(Clone)]
pub(crate) struct UrlArgument;

impl TypedValueParser for UrlArgument {
    type Value = WorldUrl;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<WorldUrl, clap::Error> {
        let text = value.to_string_lossy();
        text.parse().or_else(|error: lifepool_client::Error| {
            let shown = text.rsplit('@').next().unwrap_or_default();
            let refuse = move |_: &str| Err(error.clone());
            refuse.parse_ref(command, arg, shown.as_ref())
        })
    }
}

/// A file that exists, or else a link.
#[derive(Clone)]
pub(crate) struct TargetArgument;

impl TypedValueParser for TargetArgument {
    type Value = Target;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Target, clap::Error> {
        let (path, text) = (Path::new(value), value.to_string_lossy());
        match Target::of_link(&text) {
            _ if path.exists() => Ok(Target::File(path.into())),
            Some(target) => Ok(target),
            None if text.contains("://") || text.contains('@') => {
                UrlArgument.parse_ref(command, arg, value).map(Target::World)
            }
            None => {
                let refuse = |_: &str| Err("There is no such file, and it is no world's link.");
                refuse.parse_ref(command, arg, text.as_ref().as_ref())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    #[test]
    fn a_faulty_url_is_quoted_without_its_password() {
        for command in [&["client"][..], &["client", "watch"], &["client", "load"]] {
            let words = command.iter().chain(&["http://ann:secret@pool/x"]);
            let error = crate::Arguments::try_parse_from(words).err().unwrap().to_string();
            assert!(error.contains("pool/x") && !error.contains("secret"), "{error}");
        }
    }
}
