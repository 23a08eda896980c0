//! A player's stay in a world, across connections.

use std::collections::VecDeque;
use std::time::Duration;

use bon::Builder;
use futures_util::future::BoxFuture;
use lifepool_protocol::limits::{MAX_UNSAVED, MAX_WINDOWS};
use lifepool_protocol::{
    ChatLine, Cursor, Desync, Draft, ErrorCode, Event, Hello, Intent, Moment, Palette, Player,
    Replica, Request, Save, Submit, UndoState, Window, WorldInfo,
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
    /// Be a viewer, whatever the key or the world would allow.
    #[builder(default)]
    pub only_watch: bool,
    /// The cells to be sent: all, at full detail, unless given. See [`Session::subscribe`].
    pub windows: Option<Vec<Window>>,
}

impl Identity {
    /// A random secret, to keep for later sessions.
    pub fn new_secret() -> String {
        let word = || getrandom::u64().unwrap_or_else(|_| fastrand::u64(..));
        format!("{:016x}{:016x}", word(), word())
    }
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
    /// It is up again and shows the present. What was not saved is on its way again.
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
    applied: u32,
    /// Sent again on each new connection; the server applies none of them twice.
    unsaved: VecDeque<Submit>,
}

fn connect(url: WorldUrl, hello: Hello, delay: Duration) -> Connecting {
    Box::pin(async move {
        tokio::time::sleep(delay).await;
        let mut link = Link::open(&url, hello).await?;
        let view = View::receive(&mut link).await?;
        Ok((link, view))
    })
}

/// Randomised, so that a restarted server is not met by everyone at once.
fn pause_before(attempt: u32, error: &Error) -> Duration {
    let pause = FIRST_RETRY.saturating_mul(1 << attempt.min(16)).min(LONGEST_RETRY);
    let asked = if let Error::NotNow(refusal) = error { refusal.retry_after } else { None };
    pause.mul_f32(0.5 + fastrand::f32() / 2.0)
        + Duration::from_secs(asked.unwrap_or(0).min(60).into())
}

impl Session {
    /// Connects, and returns once the cells have arrived.
    pub async fn join(url: WorldUrl, identity: Identity) -> Result<Self, Error> {
        let secret = identity.secret.unwrap_or_else(Identity::new_secret);
        let hello = Hello::builder()
            .maybe_key(url.key())
            .player(secret)
            .session(Identity::new_secret())
            .maybe_name(identity.name)
            .only_watch(identity.only_watch)
            .maybe_windows(identity.windows)
            .build();
        let (link, view) = connect(url.clone(), hello.clone(), Duration::ZERO).await?;
        Ok(Self {
            url,
            hello,
            state: State::Up(Box::new(link)),
            view,
            submitted: 0,
            applied: 0,
            unsaved: VecDeque::new(),
        })
    }

    /// Waits for what happens next. An error means that the server refuses this session for good.
    ///
    /// Nothing is lost if it is cancelled, so it can be used in `select!`.
    pub async fn next(&mut self) -> Result<Update, Error> {
        let (attempt, error) = match &mut self.state {
            State::Ended(error) => return Err(error.clone()),
            State::Up(link) => match link.next().await {
                Ok(event) => {
                    match event {
                        Event::Applied { seq } => self.applied = self.applied.max(seq),
                        Event::Saved { seq } => self.unsaved.retain(|submit| submit.seq > seq),
                        Event::Refused { seq, .. } => {
                            self.unsaved.retain(|submit| Some(submit.seq) != seq)
                        }
                        _ => {}
                    }
                    let Err(desync) = self.view.apply(&event) else {
                        return Ok(Update::Event(event));
                    };
                    link.queue(&Request::Resync);
                    return Ok(Update::Desync(desync));
                }
                Err(error) => (0, error),
            },
            State::Down { attempt, connecting } => match connecting.await {
                Ok((mut link, view)) => {
                    // They may have changed since this attempt began.
                    self.hello
                        .windows
                        .clone()
                        .into_iter()
                        .for_each(|windows| link.queue(&Request::Subscribe { windows }));
                    self.unsaved
                        .iter()
                        .for_each(|submit| link.queue(&Request::Submit(submit.clone())));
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
        let delay = pause_before(attempt, &error);
        self.hello.name = Some(self.view.you.name.clone());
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

    /// Sends an intent, now or when the connection is back, and returns the number by which
    /// `applied`, `saved` or `refused` will name it.
    pub async fn submit(&mut self, intent: impl Into<Intent>) -> Result<u32, Error> {
        self.submit_in(None, intent.into()).await
    }

    /// As [`Session::submit`], for a stroke that is one undo with the submission numbered `first`.
    pub async fn extend(&mut self, first: u32, intent: impl Into<Intent>) -> Result<u32, Error> {
        self.submit_in(Some(first), intent.into()).await
    }

    async fn submit_in(&mut self, gesture: Option<u32>, intent: Intent) -> Result<u32, Error> {
        // While the server cannot save, play goes on at the price of what could be sent again.
        let applied = self.applied;
        if self.unsaved.len() >= MAX_UNSAVED
            && self.unsaved.pop_front_if(|oldest| oldest.seq <= applied).is_none()
        {
            let message = format!("{MAX_UNSAVED} intents are waiting for their answers.");
            return Err(ErrorCode::Busy.because(message).into());
        }
        self.submitted += 1;
        let seq = self.submitted;
        let submit =
            Submit::builder().seq(seq).intent(intent).gesture(gesture.unwrap_or(seq)).build();
        self.unsaved.push_back(submit.clone());
        self.transmit(&Request::Submit(submit)).await?;
        Ok(seq)
    }

    /// Sends an intent, and follows the world until the replica shows its outcome.
    pub async fn apply(&mut self, intent: impl Into<Intent>) -> Result<(), Error> {
        let own = self.submit(intent).await?;
        while self.applied < own {
            if let Update::Event(Event::Refused { seq, refusal }) = self.next().await?
                && seq == Some(own)
            {
                return Err(refusal.into());
            }
        }
        Ok(())
    }

    /// Whether every intent that was not refused will survive a crash of the server.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// Shows the others a cursor at `[x, y]` in cells, or hides it.
    pub async fn point(&mut self, at: Option<[f32; 2]>) -> Result<(), Error> {
        self.send(&Request::Cursor { at }).await
    }

    /// Chooses the cells to be sent from now on, in at most four windows. [`Replica::knows`] tells
    /// when they have arrived.
    pub async fn subscribe(&mut self, windows: Vec<Window>) -> Result<(), Error> {
        self.send(&Request::Subscribe { windows }).await
    }

    /// Asks to be shown a moment of the past, or the present again. See [`Session::live`].
    pub async fn rewind(&mut self, to: Option<Moment>) -> Result<(), Error> {
        self.send(&Request::Rewind { to }).await
    }

    /// Sends a request that is no intent, such as a preview. Its answer comes through
    /// [`Session::next`]. It is dropped while the connection is down.
    pub async fn send(&mut self, request: &Request) -> Result<(), Error> {
        match request {
            Request::Hello(_) | Request::Submit(_) | Request::Ack { .. } => {
                let message = "The session sends hello, submit and ack by itself.";
                return Err(ErrorCode::Malformed.because(message).into());
            }
            Request::Subscribe { windows } if windows.len() <= MAX_WINDOWS => {
                self.hello.windows = Some(windows.clone());
            }
            _ => {}
        }
        self.transmit(request).await
    }

    async fn transmit(&mut self, request: &Request) -> Result<(), Error> {
        match &mut self.state {
            State::Up(link) => {
                link.queue(request);
                // A broken connection is for `next` to find and mend.
                _ = link.flush().await;
                Ok(())
            }
            State::Down { .. } => Ok(()),
            State::Ended(error) => Err(error.clone()),
        }
    }

    /// Reconnects with this key from now on, as after renewing the one that it joined with.
    pub fn use_key(&mut self, key: &str) {
        self.hello.key = Some(key.into());
    }

    /// The world's current generation, while the replica shows its past.
    pub fn live(&self) -> Option<u64> {
        self.view.live
    }

    /// The world's saves, oldest first.
    pub fn saves(&self) -> &[Save] {
        &self.view.saves
    }

    /// What undo and redo would do.
    pub fn undo_state(&self) -> &UndoState {
        &self.view.undo_state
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

    /// How many are here.
    pub fn headcount(&self) -> u32 {
        self.view.headcount
    }

    /// Who is here; the first hundred of a crowd.
    pub fn players(&self) -> &[Player] {
        &self.view.players
    }

    /// Where they point.
    pub fn cursors(&self) -> &[Cursor] {
        &self.view.cursors
    }

    /// What they are about to draw.
    pub fn drafts(&self) -> &[Draft] {
        &self.view.drafts
    }

    /// What was said lately, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.view.chat
    }

    /// The cells as RLE, as the server would write them.
    pub fn to_rle(&self) -> String {
        self.replica().to_rle(self.palette(), self.world().edges)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_retry_waits_as_long_as_the_server_asks() {
        let full = Error::NotNow(ErrorCode::Full.because("Full.").retry_in(10));
        assert_eq!(pause_before(0, &full).as_secs(), 10);
        assert!(pause_before(0, &Error::Connection("Lost.".into())) <= FIRST_RETRY);
    }
}
