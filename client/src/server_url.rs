//! The address of a server.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::error::Error;

/// `http://HOST`, or `http://HOST/PATH` behind a proxy. It is shown without its `user:password@`.
#[derive(Clone, PartialEq, Eq)]
pub struct ServerUrl {
    /// It has no slash at its end.
    root: String,
    authorization: Option<String>,
}

impl ServerUrl {
    /// The `Authorization` header that a proxy wants, if the address had a user or a password.
    pub fn authorization(&self) -> Option<&str> {
        self.authorization.as_deref()
    }

    /// Takes over the user and password of `other`, if that is the same server and this has none.
    pub fn or_login_of(self, other: Option<&Self>) -> Self {
        let same = other.filter(|it| it.root == self.root && self.authorization.is_none());
        same.cloned().unwrap_or(self)
    }

    /// Takes the last two parts off its path if the first is `section`, and gives the second.
    pub(crate) fn take_page(&mut self, section: &str) -> Option<String> {
        let (rest, page) = self.root.rsplit_once('/')?;
        let root = rest.strip_suffix(section)?.strip_suffix('/').filter(|it| it.contains("://"))?;
        let page = page.into();
        self.root = root.into();
        Some(page)
    }
}

impl FromStr for ServerUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A sentence may have left its punctuation on the end.
        let text = text.trim().trim_end_matches(|it: char| !it.is_alphanumeric() && it != ']');
        let scheme = if text.contains("://") { "" } else { "http://" };
        let url = Url::parse(&format!("{scheme}{text}")).map_err(|_| Error::BadUrl)?;
        let scheme = match url.scheme() {
            // A password with a bare slash may pass for a port and a path, which would be shown.
            _ if url.port().is_some() && url.path().contains('@') => return Err(Error::BadUrl),
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(Error::BadUrl),
        };
        let place = url[url::Position::BeforeHost..url::Position::AfterPath].trim_end_matches('/');
        let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        let encoded = BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login)));
        let authorization = (login != ":").then(|| format!("Basic {encoded}"));
        Ok(Self { root: format!("{scheme}://{place}"), authorization })
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.root.fmt(formatter)
    }
}
