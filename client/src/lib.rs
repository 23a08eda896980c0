//! Joins a Lifepool world, keeps a copy of it, and sends intents. This is how bots are written:
//! start at [`Session`]. Turn the default features off to leave the desktop app out.
//!
//! ```no_run
//! use lifepool_client::protocol::Paint;
//! use lifepool_client::{Identity, Session};
//!
//! # async fn example() -> Result<(), lifepool_client::Error> {
//! let url = "http://127.0.0.1:7878/w/commons".parse()?;
//! let mut session = Session::join(url, Identity::builder().name("Bot").build()).await?;
//! session.apply(Paint::builder().species(4).points([[10, 50], [20, 50]]).build()).await?;
//! assert_eq!(session.replica().get(15, 50), 4);
//! # Ok(())
//! # }
//! ```

mod backoff;
mod connection;
mod error;
#[doc(hidden)]
pub mod load;
mod outbox;
mod server_url;
mod session;
#[cfg(test)]
mod tests;
mod url;
mod world_view;

pub use error::Error;
pub use lifepool_protocol as protocol;
#[doc(hidden)]
pub use server_url::ServerUrl;
pub use session::{Identity, Session, Update};
pub use url::WorldUrl;
#[doc(hidden)]
pub use world_view::WorldView;
