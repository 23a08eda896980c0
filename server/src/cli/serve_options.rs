//! The settings of `serve`, from flags, variables and a file.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use lifepool::{Config, Limits, Network};
use lifepool_protocol::GalleryMode;
use lifepool_protocol::limits::{MAX_SIDE, MIN_SIDE};

use super::values::{
    Maybe, gallery_mode, given, host_and_port, host_name, ignoring_empty_variables, network,
    number, or_none, origin, socket_address,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Options {
    /// A TOML file with any of these settings. Variables and flags override it
    #[arg(long, env = "LIFEPOOL_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The server's address. 0.0.0.0:7878 lets the local network in
    #[arg(long, env = "LIFEPOOL_LISTEN", default_value = "127.0.0.1:7878")]
    #[arg(value_name = "ADDR", value_parser = socket_address)]
    listen: SocketAddr,
    /// The folder that holds the worlds [default: lifepool in the platform's data folder]
    #[arg(long, env = "LIFEPOOL_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the worlds in PostgreSQL, and share them with the other servers that do
    #[arg(long, env = "LIFEPOOL_DATABASE", value_name = "POSTGRES_URL", hide_env_values = true)]
    #[arg(value_parser = or_none(|url| Ok(url.to_owned())))]
    database: Option<Maybe<String>>,
    /// Where those servers reach this one [default: where it listens]
    #[arg(long, env = "LIFEPOOL_ADVERTISE", value_name = "ADDR", value_parser = or_none(host_and_port))]
    advertise: Option<Maybe<String>>,
    /// The key that opens every world and /admin [default: made and printed at the first start]
    #[arg(long, env = "LIFEPOOL_ADMIN_KEY", value_name = "KEY", hide_env_values = true)]
    admin_key: Option<String>,
    /// Making, forking or uploading a world takes the admin key
    #[arg(long, env = "LIFEPOOL_ONLY_ADMINS_CREATE", value_parser = BoolishValueParser::new())]
    only_admins_create: bool,
    /// open, approval or off [default: as chosen on the admin page, and open at first]
    #[arg(long, env = "LIFEPOOL_GALLERY", value_name = "MODE", value_parser = gallery_mode)]
    gallery: Option<GalleryMode>,
    /// A proxy whose X-Forwarded-For is believed. May be repeated
    #[arg(long, env = "LIFEPOOL_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    #[arg(value_parser = or_none(network))]
    trusted_proxy: Vec<Maybe<Network>>,
    /// Addresses that are free of the limits on rates and of those per address
    #[arg(long, env = "LIFEPOOL_EXEMPT", value_name = "CIDR", value_delimiter = ',')]
    #[arg(value_parser = or_none(network))]
    exempt: Vec<Maybe<Network>>,
    /// Another site whose pages may write and open sockets
    #[arg(long, env = "LIFEPOOL_ALLOW_ORIGIN", value_name = "URL", value_delimiter = ',')]
    #[arg(value_parser = or_none(origin))]
    allow_origin: Vec<Maybe<String>>,
    /// A public name that this server answers to; * is any. With one, it answers to no other
    #[arg(long, env = "LIFEPOOL_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = or_none(host_name))]
    allow_host: Vec<Maybe<String>>,
    /// The longest side that a world may have, in cells
    #[arg(long, env = "LIFEPOOL_MAX_SIDE", value_name = "N", default_value_t = Config::new("").max_side)]
    #[arg(value_parser = number(MIN_SIDE, MAX_SIDE))]
    max_side: u32,
    /// How long a world stays loaded and running with nobody in it
    #[arg(long, env = "LIFEPOOL_UNLOAD_AFTER", value_name = "SECONDS")]
    #[arg(default_value_t = Config::new("").unload_after.as_secs())]
    unload_after: u64,
    /// Delete worlds that nobody has visited for this many days [default: never]
    #[arg(long, env = "LIFEPOOL_EXPIRE_AFTER", value_name = "DAYS", value_parser = or_none(number(1, u32::MAX)))]
    expire_after: Option<Maybe<u32>>,
    /// For a program that starts this server: talk on standard input and output, and stop when those close
    #[arg(long, env = "LIFEPOOL_ATTACHED", value_parser = BoolishValueParser::new())]
    pub(super) attached: bool,
    /// How the log on standard error is written
    #[arg(long, env = "LIFEPOOL_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    #[command(flatten)]
    limits: LimitFlags,
}

/// For a command that acts on a server, and must find it by the same settings.
#[derive(Args)]
pub(super) struct ServerSettings {
    /// The server's TOML file of settings
    #[arg(long, env = "LIFEPOOL_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ServerSettings {
    /// What `serve` would use, given those of the `flags` that have a value.
    pub(super) fn with(
        self,
        flags: impl IntoIterator<Item = (&'static str, Option<OsString>)>,
    ) -> anyhow::Result<(Config, SocketAddr, LogFormat)> {
        let words = flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        Options::parse(self.config, words.flatten())?.resolve()
    }
}

impl Options {
    /// The same flags and variables, over the file that they name.
    pub(super) fn with_file(self) -> anyhow::Result<Self> {
        let mut words = std::env::args_os().skip(1).peekable();
        words.next_if(|word| word == "serve");
        Self::parse(self.config, words)
    }

    fn parse(file: Option<PathBuf>, words: impl Iterator<Item = OsString>) -> anyhow::Result<Self> {
        let mut serve = ignoring_empty_variables(Self::augment_args(Command::new("lifepool")));
        if let Some(path) = file {
            serve = super::config_file::apply(&path, serve)?;
        }
        Ok(Self::from_arg_matches(&serve.no_binary_name(true).try_get_matches_from(words)?)?)
    }

    pub(super) fn resolve(self) -> anyhow::Result<(Config, SocketAddr, LogFormat)> {
        let database = given(self.database).next();
        let usual = || Some(dirs::data_local_dir()?.join("lifepool"));
        let folder = database.as_ref().map(|_| PathBuf::new()).or(self.data).or_else(usual);
        let mut config =
            Config::new(folder.context("This user has no data folder. Name one with --data.")?);
        (config.database, config.advertise) = (database, given(self.advertise).next());
        config.max_side = self.max_side;
        config.unload_after = Duration::from_secs(self.unload_after);
        config.expire_after =
            given(self.expire_after).next().map(|days| Duration::from_hours(24) * days);
        config.admin_key = self.admin_key.filter(|key| !key.is_empty());
        config.only_admins_create = self.only_admins_create;
        config.gallery = self.gallery;
        config.exempt = given(self.exempt).collect();
        config.trusted_proxies = given(self.trusted_proxy).collect();
        config.allowed_origins = given(self.allow_origin).collect();
        (config.allowed_hosts, config.limits) = (given(self.allow_host).collect(), self.limits.0);
        Ok((config, self.listen, self.log_format))
    }
}

/// A flag and a variable for each limit.
struct LimitFlags(Limits);

impl Args for LimitFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Limits::default().settings().into_iter().map(|(name, help, usual)| {
            let flag = Arg::new(name).long(name.replace('_', "-")).value_name("N");
            let flag = flag
                .env(format!("LIFEPOOL_{}", name.to_uppercase()))
                .help(help)
                .help_heading("Limits");
            flag.default_value(usual.to_string()).value_parser(number(1, u32::MAX))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LimitFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(Limits::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (name, _, value) in self.0.settings() {
            *value = matches.get_one(name).copied().unwrap_or(*value);
        }
        Ok(())
    }
}
