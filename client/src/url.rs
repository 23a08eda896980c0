//! The address of a world.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use crate::{error::Error, server_url::ServerUrl};

/// Of a world's keys. An admin's key may have any form.
const KEY_LENGTH: usize = 26;

/// `http://HOST/w/ID`, with `#key=KEY` where it carries a key. Behind a proxy, it may have a path
/// before `/w/`, and `user:password@` before the host. It is shown without key, user and password.
#[derive(Clone, PartialEq, Eq)]
pub struct WorldUrl {
    server: ServerUrl,
    id: String,
    key: Option<String>,
}

impl WorldUrl {
    #[doc(hidden)]
    pub fn on(server: &ServerUrl, id: &str) -> Self {
        Self { server: server.clone(), id: id.into(), key: None }
    }

    #[doc(hidden)]
    pub fn server(&self) -> &ServerUrl {
        &self.server
    }

    /// The server's part of it, such as `http://localhost:7878` or `https://example.org/life`.
    pub fn origin(&self) -> String {
        self.server.to_string()
    }

    /// The world's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The same world, entered with this key.
    pub fn with_key(&self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self.clone() }
    }

    pub(crate) fn socket(&self) -> String {
        format!("{}/api/worlds/{}/ws", self.origin().replacen("http", "ws", 1), self.id)
    }

    /// The key that it carries.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

fn without_end_punctuation(text: &str) -> &str {
    text.trim_end_matches(|it: char| !it.is_alphanumeric())
}

fn key_in(fragment: &str) -> Option<String> {
    let key = fragment.split('&').find_map(|it| it.strip_prefix("key="))?;
    let key = percent_decode_str(key).decode_utf8_lossy();
    let bare = without_end_punctuation(&key);
    let is_of_world = bare.len() == KEY_LENGTH
        && bare.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    Some(if is_of_world { bare } else { &key }.into())
}

impl FromStr for WorldUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Mail programs escape these.
        let text = text.trim().replace("%23key%3D", "#key=").replace("%23key=", "#key=");
        let (page, fragment) = text.split_once('#').unwrap_or((&text, ""));
        let mut server: ServerUrl = without_end_punctuation(page).parse()?;
        let id = server.take_page("w").ok_or(Error::BadUrl)?;
        Ok(Self { server, id, key: key_in(fragment) })
    }
}

impl fmt::Display for WorldUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{}/w/{}", self.server, self.id))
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
            ("https://pool/life/w/abc).", "wss://pool/life/api/worlds/abc/ws", None),
            ("pool/w/w/abc”,", "ws://pool/w/api/worlds/abc/ws", None),
            ("http://ann:k9@pool/w/abc", "ws://pool/api/worlds/abc/ws", None),
        ] {
            let url: WorldUrl = text.parse().unwrap();
            assert_eq!((&*url.socket(), url.key()), (socket, key));
            assert_eq!((url.id(), url.origin().starts_with("http")), ("abc", true));
            assert!(!format!("{url} {url:?}").contains("k9"));
        }
    }

    #[test]
    fn punctuation_comes_off_a_worlds_key_but_not_off_an_admins() {
        let key = "abcdefghijklmnopqrstuvwxy2";
        for (end, expected) in [
            (format!("#key={key}.)"), key),
            (format!("%23key%3D{key}%3E"), key),
            ("#key=An+admin's!".into(), "An+admin's!"),
        ] {
            let url: WorldUrl = format!("pool/w/abc{end}").parse().unwrap();
            assert_eq!((url.id(), url.key()), ("abc", Some(expected)));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "http://w/abc",
            "ann:12/34@pool/w/abc",
            "http://pool",
            "http://pool/w/",
            "http://pool/w/a/b",
            "ftp://pool/w/abc",
        ] {
            assert_eq!(text.parse::<WorldUrl>(), Err(Error::BadUrl), "{text}");
        }
    }
}
