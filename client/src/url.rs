//! The address of a world.

use std::fmt;
use std::str::FromStr;

use url::Url;

use crate::error::Error;

/// `http://HOST/w/ID`, with `#key=KEY` where it carries a key. It is shown without the key.
#[derive(Clone, PartialEq, Eq)]
pub struct WorldUrl {
    page: Url,
    socket: Url,
    key: Option<String>,
}

impl WorldUrl {
    /// The server's part of it, such as `http://localhost:7878`.
    pub fn origin(&self) -> String {
        self.page.origin().ascii_serialization()
    }

    /// The world's id.
    pub fn id(&self) -> &str {
        self.page.path().trim_start_matches("/w/").trim_end_matches('/')
    }

    /// The same world, entered with this key.
    pub fn with_key(&self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self.clone() }
    }

    pub(crate) fn socket(&self) -> &str {
        self.socket.as_str()
    }

    /// The key that it carries.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

impl FromStr for WorldUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let scheme = if text.contains("://") { "" } else { "http://" };
        let mut page =
            Url::parse(&format!("{scheme}{}", text.trim())).map_err(|_| Error::BadUrl)?;
        let fragment = url::form_urlencoded::parse(page.fragment().unwrap_or_default().as_bytes());
        let key = fragment.into_owned().find(|(name, _)| name == "key").map(|(_, key)| key);
        page.set_fragment(None);
        page.set_query(None);

        let id = page.path().trim_end_matches('/').strip_prefix("/w/");
        let id = id.filter(|id| !id.contains('/')).ok_or(Error::BadUrl)?;
        let mut socket = page.clone();
        socket.set_path(&format!("/api/worlds/{id}/ws"));
        let (for_page, for_socket) = match page.scheme() {
            "http" | "ws" => ("http", "ws"),
            "https" | "wss" => ("https", "wss"),
            _ => return Err(Error::BadUrl),
        };
        page.set_scheme(for_page).and(socket.set_scheme(for_socket)).map_err(|()| Error::BadUrl)?;
        Ok(Self { page, socket, key })
    }
}

impl fmt::Display for WorldUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.page.fmt(formatter)
    }
}

impl fmt::Debug for WorldUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_socket_and_key() {
        for (text, socket, key) in [
            ("http://pool:7878/w/abc", "ws://pool:7878/api/worlds/abc/ws", None),
            (" https://pool/w/abc/?x=1#key=k9 ", "wss://pool/api/worlds/abc/ws", Some("k9")),
            ("wss://pool/w/abc", "wss://pool/api/worlds/abc/ws", None),
            ("localhost:7878/w/abc#key=k9", "ws://localhost:7878/api/worlds/abc/ws", Some("k9")),
        ] {
            let url: WorldUrl = text.parse().unwrap();
            assert_eq!((url.socket(), url.key()), (socket, key));
            assert_eq!((url.id(), url.origin().starts_with("http")), ("abc", true));
            assert!(!format!("{url} {url:?}").contains("k9"));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "http://pool", "http://pool/w/", "http://pool/w/a/b", "ftp://pool/w/abc"] {
            assert_eq!(text.parse::<WorldUrl>(), Err(Error::BadUrl), "{text}");
        }
    }
}
