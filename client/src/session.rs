//! A player's stay in a world, across connections.

use std::time::Duration;

use bon::Builder;
use futures_util::future::BoxFuture;
use lifepool_protocol::{
    Cursor, Desync, Event, Hello, Intent, Palette, Player, Replica, Request, Submit, WorldInfo,
};

use crate::link::Link;
use crate::view::View;
use crate::{Error, WorldUrl};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Who joins.
#[derive(Clone, Default, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Identity {
    /// Made up by the server unless given.
    pub name: Option<String>,
    /// Makes this the same player in every session that uses it. Random unless given.
    pub secret: Option<String>,
}

/// Something that happened. The session already reflects it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Update {
    /// The server sent this.
    Event(Event),
    /// A frame did not fit, so the cells are wrong until the server has sent them afresh.
    Desync(Desync),
    /// The connection is down, and will be tried again.
    Disconnected(Error),
    /// It is up again, and everything is current.
    Reconnected,
}

type Connecting = BoxFuture<'static, Result<(Link, View), Error>>;

enum State {
    Up(Box<Link>),
    Down { attempt: u32, connecting: Connecting },
    Ended(Error),
}

/// A connection to one world that mends itself, and a copy of that world.
///
/// It works only while one of its methods is awaited. The server skips a session that is left
/// alone, and brings it up to date afterwards.
pub struct Session {
    url: WorldUrl,
    hello: Hello,
    state: State,
    view: View,
    submitted: u32,
}

fn connect(url: WorldUrl, hello: Hello, delay: Duration) -> Connecting {
    Box::pin(async move {
        tokio::time::sleep(delay).await;
        let mut link = Link::open(&url, hello).await?;
        let view = View::receive(&mut link).await?;
        Ok((link, view))
    })
}

fn random_secret() -> String {
    let word = || getrandom::u64().unwrap_or_else(|_| fastrand::u64(..));
    format!("{:016x}{:016x}", word(), word())
}

impl Session {
    /// Connects, and returns once the cells have arrived.
    pub async fn join(url: WorldUrl, identity: Identity) -> Result<Self, Error> {
        let secret = identity.secret.unwrap_or_else(random_secret);
        let hello =
            Hello::builder().maybe_key(url.key()).player(secret).maybe_name(identity.name).build();
        let (link, view) = connect(url.clone(), hello.clone(), Duration::ZERO).await?;
        Ok(Self { url, hello, state: State::Up(Box::new(link)), view, submitted: 0 })
    }

    /// Waits for what happens next. An error means that the server refuses this session for good.
    ///
    /// Nothing is lost if it is cancelled, so it can be used in `select!`.
    pub async fn next(&mut self) -> Result<Update, Error> {
        let (attempt, error) = match &mut self.state {
            State::Ended(error) => return Err(error.clone()),
            State::Up(link) => match link.next().await {
                Ok(event) => {
                    let Err(desync) = self.view.apply(&event) else {
                        return Ok(Update::Event(event));
                    };
                    link.queue(&Request::Resync);
                    return Ok(Update::Desync(desync));
                }
                Err(error) => (0, error),
            },
            State::Down { attempt, connecting } => match connecting.await {
                Ok((link, view)) => {
                    (self.state, self.view) = (State::Up(Box::new(link)), view);
                    return Ok(Update::Reconnected);
                }
                Err(error) => (*attempt + 1, error),
            },
        };
        if let Error::Refused(_) = error {
            self.state = State::Ended(error.clone());
            return Err(error);
        }
        // Randomised, so that a restarted server is not met by everyone at once.
        let delay = FIRST_RETRY.saturating_mul(1 << attempt.min(16)).min(LONGEST_RETRY);
        let delay = delay.mul_f32(0.5 + fastrand::f32() / 2.0);
        let connecting = connect(self.url.clone(), self.hello.clone(), delay);
        self.state = State::Down { attempt, connecting };
        Ok(Update::Disconnected(error))
    }

    /// Follows the world until `condition` holds.
    pub async fn until(&mut self, mut condition: impl FnMut(&Self) -> bool) -> Result<(), Error> {
        while !condition(self) {
            self.next().await?;
        }
        Ok(())
    }

    /// Sends an intent, and returns the number by which `applied` or `refused` will name it.
    pub async fn submit(&mut self, intent: impl Into<Intent>) -> Result<u32, Error> {
        self.submitted += 1;
        let submit = Submit::builder().seq(self.submitted).intent(intent.into()).build();
        self.send(&Request::Submit(submit)).await?;
        Ok(self.submitted)
    }

    /// Sends an intent, and follows the world until the replica shows its outcome.
    pub async fn apply(&mut self, intent: impl Into<Intent>) -> Result<(), Error> {
        let own = self.submit(intent).await?;
        loop {
            match self.next().await? {
                Update::Event(Event::Applied { seq }) if seq >= own => return Ok(()),
                Update::Event(Event::Refused { seq, refusal }) if seq == Some(own) => {
                    return Err(refusal.into());
                }
                Update::Disconnected(error) => return Err(error),
                _ => {}
            }
        }
    }

    /// Shows the others a cursor at `[x, y]` in cells, or hides it.
    pub async fn point(&mut self, at: Option<[f32; 2]>) -> Result<(), Error> {
        self.send(&Request::Cursor { at }).await
    }

    async fn send(&mut self, request: &Request) -> Result<(), Error> {
        match &mut self.state {
            State::Up(link) => {
                link.queue(request);
                link.flush().await
            }
            State::Down { .. } => Err(Error::Connection("The connection is down.".into())),
            State::Ended(error) => Err(error.clone()),
        }
    }

    /// The cells.
    pub fn replica(&self) -> &Replica {
        &self.view.replica
    }

    /// The world's settings.
    pub fn world(&self) -> &WorldInfo {
        &self.view.world
    }

    /// The world's species.
    pub fn palette(&self) -> &Palette {
        &self.view.palette
    }

    /// This session's own player.
    pub fn you(&self) -> &Player {
        &self.view.you
    }

    /// Who is here; the first hundred of a crowd.
    pub fn players(&self) -> &[Player] {
        &self.view.players
    }

    /// Where they point.
    pub fn cursors(&self) -> &[Cursor] {
        &self.view.cursors
    }

    /// The cells as RLE, as the server would write them.
    pub fn to_rle(&self) -> String {
        self.replica().to_rle(self.palette(), self.world().edges)
    }
}
