//! Reads a `postgres://` URL, and the variables that fill its gaps, as libpq does.

use std::collections::BTreeMap;
use std::error::Error;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio_postgres::Config;

use super::tls::TlsOptions;

const VARIABLES: [(&str, &str); 15] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("dbname", "PGDATABASE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    // We check no revocations, so this is refused rather than ignored.
    ("sslcrl", "PGSSLCRL"),
];

pub(super) fn parse(url: &str) -> Result<(Config, TlsOptions), Box<dyn Error>> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let mut options = BTreeMap::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        options.insert(name, percent_decode_str(value).decode_utf8()?.into_owned());
    }
    let given: Config = base.parse()?;
    let authority_end = base.match_indices('/').nth(2).map_or(base.len(), |(at, _)| at);
    let (authority, path) = base.split_at(authority_end);
    let has_port = authority.rsplit(['@', ']', '/']).next().is_some_and(|host| host.contains(':'));
    for (name, variable) in VARIABLES {
        let is_given = match name {
            "host" => !given.get_hosts().is_empty(),
            "port" => has_port,
            "user" => given.get_user().is_some(),
            "password" => given.get_password().is_some(),
            "dbname" => given.get_dbname().is_some(),
            _ => false,
        };
        if let (false, Ok(value)) = (is_given, std::env::var(variable)) {
            options.entry(name).or_insert(value);
        }
    }
    options.retain(|_, value| !value.is_empty());
    options.entry("application_name").or_insert("lifepool".into());

    let [mode, roots, certificate, key] =
        ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| options.remove(name));
    // The library would take a port among the options for that of a second host.
    let port =
        (!has_port && !given.get_hosts().is_empty()).then(|| options.remove("port")).flatten();
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    let encode = |(name, value): (&str, String)| {
        format!("{name}={}", utf8_percent_encode(&value, NON_ALPHANUMERIC))
    };
    let query = Vec::from_iter(options.into_iter().map(encode)).join("&");
    Ok((
        format!("{authority}{port}{path}?{query}").parse()?,
        TlsOptions { mode, roots, certificate, key },
    ))
}
