//! What can go wrong for a client.

use lifepool_protocol::Refusal;

/// Each is a sentence for people.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a world's URL.
    #[error("A world's address looks like http://HOST/w/ID. Copy it from the browser.")]
    BadUrl,
    /// The server cannot be reached, or the connection ended. Trying again may help.
    #[error("{0}")]
    Connection(String),
    /// The server ended the connection, and said that trying again may help.
    #[error(transparent)]
    NotNow(Refusal),
    /// The server said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
}
