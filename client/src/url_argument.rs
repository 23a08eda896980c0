//! Reads a world's URL from the command line.

use std::ffi::OsStr;

use clap::{Arg, Command, builder::TypedValueParser};
use lifepool_client::WorldUrl;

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
