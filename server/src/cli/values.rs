//! Reads the values of settings as the guide writes them, and as compose files pass them on.

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::{Context, bail, ensure};
use clap::Command;
use lifepool_protocol::GalleryMode;

/// A compose file passes an unset variable on as an empty one.
pub(crate) fn ignoring_empty_variables(command: Command) -> Command {
    let is_empty = |name| {
        std::env::var_os(name).is_some_and(|value| value.to_string_lossy().trim().is_empty())
    };
    let command = command.mut_args(|flag| {
        match flag.get_env().map(ToOwned::to_owned).is_some_and(is_empty) {
            true => flag.env(None),
            false => flag,
        }
    });
    command.mut_subcommands(ignoring_empty_variables)
}

/// A value, or the word that stands for none.
#[derive(Clone)]
pub(super) struct Maybe<T>(pub(super) Option<T>);

pub(super) fn or_none<T>(
    parse: impl Fn(&str) -> anyhow::Result<T> + Clone,
) -> impl Fn(&str) -> anyhow::Result<Maybe<T>> + Clone {
    move |text| {
        let is_none =
            ["", "none", "never"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        (!is_none).then(|| parse(text.trim())).transpose().map(Maybe)
    }
}

pub(super) fn given<T>(values: impl IntoIterator<Item = Maybe<T>>) -> impl Iterator<Item = T> {
    values.into_iter().filter_map(|value| value.0)
}

/// It may have commas or underscores between its thousands, or be written as 1e9.
fn whole_number(text: &str) -> Option<u64> {
    let (digits, zeros) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let is_grouped = digits.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let number: u64 = digits.replace([',', '_'], "").parse().ok().filter(|_| is_grouped)?;
    number.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?)
}

pub(super) fn number(least: u32, most: u32) -> impl Fn(&str) -> anyhow::Result<u32> + Clone {
    move |text| {
        let number = whole_number(text).and_then(|number| number.try_into().ok());
        let number = number.filter(|number| (least..=most).contains(number));
        number.with_context(|| format!("give a whole number from {least} to {most}"))
    }
}

pub(super) fn generations(text: &str) -> anyhow::Result<u64> {
    let number = whole_number(text).filter(|number| *number < 1 << 63);
    number.context("give a whole number below 2^63, such as 1000 or 1e9")
}

pub(super) fn gallery_mode(text: &str) -> anyhow::Result<GalleryMode> {
    Ok(match &*text.trim().to_lowercase() {
        "open" | "on" | "true" => GalleryMode::Open,
        "approval" => GalleryMode::Approval,
        "off" | "none" | "never" | "false" => GalleryMode::Off,
        _ => bail!("give open, approval or off"),
    })
}

pub(super) fn socket_address(text: &str) -> anyhow::Result<SocketAddr> {
    let address =
        text.trim().to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    address.context("give a host and a port, such as 127.0.0.1:7878")
}

pub(super) fn network(text: &str) -> anyhow::Result<lifepool::Network> {
    text.parse().map_err(anyhow::Error::msg)
}

pub(super) fn origin(text: &str) -> anyhow::Result<String> {
    let text = text.trim_end_matches('/');
    let host = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    ensure!(
        host.is_some_and(|host| !host.contains('/')),
        "give a site, such as https://example.org"
    );
    Ok(text.into())
}

/// A site's address will do too.
pub(super) fn host_name(text: &str) -> anyhow::Result<String> {
    let name =
        text.split_once("://").map_or(text, |(_, rest)| rest).split('/').next().unwrap_or_default();
    let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.:[]".contains(&it));
    ensure!(
        name == "*" || is_plain && !name.is_empty(),
        "give a name such as pool.example.org, or * for any"
    );
    Ok(name.into())
}

pub(super) fn host_and_port(text: &str) -> anyhow::Result<String> {
    let text = text.trim_start_matches("http://").trim_end_matches('/');
    let (host, port) = text.rsplit_once(':').unwrap_or_default();
    ensure!(
        !host.is_empty() && !host.contains('/') && port.parse().is_ok_and(|port: u16| port > 0),
        "give a host and a port, such as 10.0.0.7:7878"
    );
    Ok(text.into())
}
