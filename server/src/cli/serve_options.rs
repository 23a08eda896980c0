//! The settings of `serve`, from flags, variables and a file.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueEnum, value_parser};
use lifepool::{Config, Limits, Network};
use lifepool_protocol::limits::{MAX_SIDE, MIN_SIDE};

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
    #[command(flatten)]
    address: super::common::Listen,
    #[command(flatten)]
    data: super::common::Data,
    /// Keep the worlds in PostgreSQL, and share them with the other servers that do
    #[arg(long, env = "LIFEPOOL_DATABASE", value_name = "POSTGRES_URL", hide_env_values = true)]
    database: Option<String>,
    /// Where those servers reach this one [default: where it listens]
    #[arg(long, env = "LIFEPOOL_ADVERTISE", value_name = "ADDR", value_parser = host_and_port)]
    advertise: Option<String>,
    /// The key that opens every world and /admin [default: made and printed at the first start]
    #[arg(long, env = "LIFEPOOL_ADMIN_KEY", value_name = "KEY", hide_env_values = true)]
    admin_key: Option<String>,
    /// Making, forking or uploading a world takes the admin key
    #[arg(long, env = "LIFEPOOL_ONLY_ADMINS_CREATE", value_parser = BoolishValueParser::new())]
    only_admins_create: bool,
    /// A proxy whose X-Forwarded-For is believed. May be repeated
    #[arg(long, env = "LIFEPOOL_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    trusted_proxy: Vec<Network>,
    /// Addresses that are free of the limits on rates and of those per address
    #[arg(long, env = "LIFEPOOL_EXEMPT", value_name = "CIDR", value_delimiter = ',')]
    exempt: Vec<Network>,
    /// Another site whose pages may write and open sockets
    #[arg(long, env = "LIFEPOOL_ALLOW_ORIGIN", value_name = "URL", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<String>,
    /// The longest side that a world may have, in cells
    #[arg(long, env = "LIFEPOOL_MAX_SIDE", value_name = "N", default_value_t = Config::new("").max_side)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(MIN_SIDE)..=i64::from(MAX_SIDE)))]
    max_side: u32,
    /// How long a world stays loaded and running with nobody in it
    #[arg(long, env = "LIFEPOOL_UNLOAD_AFTER", value_name = "SECONDS")]
    #[arg(default_value_t = Config::new("").unload_after.as_secs())]
    unload_after: u64,
    /// Delete worlds that nobody has visited for this many days [default: never]
    #[arg(long, env = "LIFEPOOL_EXPIRE_AFTER", value_name = "DAYS", value_parser = value_parser!(u32).range(1..))]
    expire_after: Option<u32>,
    /// How the log on standard error is written
    #[arg(long, env = "LIFEPOOL_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    #[command(flatten)]
    limits: LimitFlags,
}

fn origin(text: &str) -> anyhow::Result<String> {
    let text = text.trim().trim_end_matches('/');
    let host = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    ensure!(
        host.is_some_and(|host| !host.contains('/')),
        "give a site, such as https://example.org"
    );
    Ok(text.into())
}

fn host_and_port(text: &str) -> anyhow::Result<String> {
    let text = text.trim().trim_start_matches("http://").trim_end_matches('/');
    let (host, port) = text.rsplit_once(':').unwrap_or_default();
    ensure!(
        !host.is_empty() && !host.contains('/') && port.parse().is_ok_and(|port: u16| port > 0),
        "give a host and a port, such as 10.0.0.7:7878"
    );
    Ok(text.into())
}

impl Options {
    /// The same flags and variables, over the file that they name.
    pub(super) fn with_file(self) -> anyhow::Result<Self> {
        let Some(path) = &self.config else { return Ok(self) };
        let serve = super::config_file::apply(path, Self::augment_args(Command::new("lifepool")))?;
        let words =
            std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "serve");
        Ok(Self::from_arg_matches(&serve.try_get_matches_from(words.map(|(_, word)| word))?)?)
    }

    pub(super) fn resolve(self) -> anyhow::Result<(Config, SocketAddr, LogFormat)> {
        // A compose file passes an unset variable on as an empty one.
        let database = self.database.filter(|url| !url.is_empty());
        let mut config =
            Config::new(if database.is_some() { PathBuf::new() } else { self.data.folder()? });
        (config.database, config.advertise) = (database, self.advertise);
        config.max_side = self.max_side;
        config.unload_after = Duration::from_secs(self.unload_after);
        config.expire_after = self.expire_after.map(|days| Duration::from_hours(24) * days);
        config.admin_key = self.admin_key.filter(|key| !key.is_empty());
        config.only_admins_create = self.only_admins_create;
        (config.exempt, config.trusted_proxies) = (self.exempt, self.trusted_proxy);
        (config.allowed_origins, config.limits) = (self.allow_origin, self.limits.0);
        Ok((config, self.address.listen, self.log_format))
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
            flag.default_value(usual.to_string()).value_parser(value_parser!(u32).range(1..))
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
