//! One player's visit to a world, across connections.

use std::time::Duration;

use bon::Builder;
use futures_util::future::BoxFuture;
use lifepool_protocol::limits::{MAX_UNSAVED, MAX_WINDOWS};
use lifepool_protocol::{
    ChatLine, Credit, Cursor, Desync, Draft, ErrorCode, Event, Hello, Intent, Label, Moment,
    Palette, Player, Replica, Request, Save, UndoState, Window, WorldInfo,
};
use tokio::time::Instant;

use crate::{backoff::Backoff, connection::Connection, error::Error, outbox::Outbox};
use crate::{url::WorldUrl, world_view::WorldView};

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
    /// From afar, be sent samples of the cells rather than each dot's highest species.
    #[builder(default)]
    pub density: bool,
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
#[allow(clippy::large_enum_variant, reason = "nearly all are events, and programs match on them")]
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

type Connecting = BoxFuture<'static, Result<(Connection, WorldView), Error>>;

enum State {
    /// With when it was made.
    Up(Box<Connection>, Instant),
    Down(Connecting),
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
    view: WorldView,
    outbox: Outbox,
    backoff: Backoff,
}

fn connect(url: WorldUrl, hello: Hello, delay: Duration) -> Connecting {
    Box::pin(async move {
        tokio::time::sleep(delay).await;
        let mut connection = Connection::open(&url, hello).await?;
        let view = WorldView::receive(&mut connection).await?;
        Ok((connection, view))
    })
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
            .density(identity.density)
            .build();
        let (connection, view) = connect(url.clone(), hello.clone(), Duration::ZERO).await?;
        let (outbox, backoff) = Default::default();
        let state = State::Up(Box::new(connection), Instant::now());
        Ok(Self { url, hello, state, view, outbox, backoff })
    }

    /// Waits for what happens next. An error means that the server refuses this session for good.
    ///
    /// Nothing is lost if it is cancelled, so it can be used in `select!`.
    pub async fn next(&mut self) -> Result<Update, Error> {
        let (uptime, error) = match &mut self.state {
            State::Ended(error) => return Err(error.clone()),
            State::Up(connection, since) => match connection.next().await {
                Ok(event) => {
                    self.outbox.receive(&event);
                    let Err(desync) = self.view.apply(&event) else {
                        return Ok(Update::Event(event));
                    };
                    connection.queue(&Request::Resync);
                    return Ok(Update::Desync(desync));
                }
                Err(error) => (since.elapsed(), error),
            },
            State::Down(connecting) => match connecting.await {
                Ok((mut connection, view)) => {
                    // They may have changed since this attempt began.
                    if let Some(windows) = self.hello.windows.clone() {
                        connection.queue(&Request::Subscribe { windows });
                    }
                    for submit in self.outbox.unsaved() {
                        connection.queue(&Request::Submit(submit.clone()));
                    }
                    (self.state, self.view) = (State::Up(connection.into(), Instant::now()), view);
                    return Ok(Update::Reconnected);
                }
                Err(error) => (Duration::ZERO, error),
            },
        };
        if let Error::Refused(_) = error {
            self.state = State::Ended(error.clone());
            return Err(error);
        }
        let retry_after = if let Error::NotNow(why) = &error { why.retry_after } else { None };
        let delay = self.backoff.delay(uptime, retry_after.unwrap_or(0), fastrand::f64());
        self.hello.name = Some(self.view.you.name.clone());
        self.state = State::Down(connect(self.url.clone(), self.hello.clone(), delay));
        Ok(Update::Disconnected(error))
    }

    /// Follows the world until `predicate` holds.
    pub async fn until(&mut self, mut predicate: impl FnMut(&Self) -> bool) -> Result<(), Error> {
        while !predicate(self) {
            self.next().await?;
        }
        Ok(())
    }

    /// Sends an intent, now or when the connection is back, and returns the number by which
    /// `applied`, `saved` or `refused` will name it.
    pub async fn submit(&mut self, intent: impl Into<Intent>) -> Result<u32, Error> {
        self.submit_in(None, None, intent.into()).await
    }

    /// As [`Session::submit`], for a stroke that is one undo with the submission numbered `first`.
    pub async fn extend(&mut self, first: u32, intent: impl Into<Intent>) -> Result<u32, Error> {
        self.submit_in(Some(first), None, intent.into()).await
    }

    /// As [`Session::submit`], or with `first` as [`Session::extend`], for what was drawn while the
    /// world had this [`WorldInfo::origin`]. If a resize has moved the cells since, the drawing
    /// moves with them, and what then lies outside the world is left out and not refused.
    pub async fn submit_with_origin(
        &mut self,
        origin: [i32; 2],
        first: Option<u32>,
        intent: impl Into<Intent>,
    ) -> Result<u32, Error> {
        self.submit_in(first, Some(origin), intent.into()).await
    }

    async fn submit_in(
        &mut self,
        gesture: Option<u32>,
        origin: Option<[i32; 2]>,
        intent: Intent,
    ) -> Result<u32, Error> {
        let Some(submit) = self.outbox.add(intent, gesture, origin) else {
            let message = format!("{MAX_UNSAVED} intents are waiting for their answers.");
            return Err(ErrorCode::Busy.because(message).into());
        };
        let seq = submit.seq;
        self.transmit(&Request::Submit(submit)).await.map(|()| seq)
    }

    /// Sends an intent, and follows the world until the replica shows its outcome.
    pub async fn apply(&mut self, intent: impl Into<Intent>) -> Result<(), Error> {
        let own = self.submit(intent).await?;
        while !self.outbox.is_applied(own) {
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
        self.outbox.unsaved().is_empty()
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
            State::Up(connection, _) => {
                connection.queue(request);
                // A broken connection is for `next` to find and mend.
                _ = connection.flush().await;
                Ok(())
            }
            State::Down(_) => Ok(()),
            State::Ended(error) => Err(error.clone()),
        }
    }

    /// Reconnects with this key from now on, as after renewing the one that it joined with.
    pub fn use_key(&mut self, key: &str) {
        self.hello.key = Some(key.into());
    }

    #[doc(hidden)]
    pub fn view(&self) -> &WorldView {
        &self.view
    }

    /// The world's current generation, while the replica shows its past.
    pub fn live(&self) -> Option<u64> {
        self.view.live
    }

    /// The world's saves, oldest first.
    pub fn saves(&self) -> &[Save] {
        &self.view.saves
    }

    /// The world's labels, oldest first.
    pub fn labels(&self) -> &[Label] {
        &self.view.labels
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
        &self.view.info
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
        // The credits are those of the present.
        let credits = if self.view.live.is_none() { &self.view.credits[..] } else { &[] };
        Credit::of_all(credits).to_rle()
            + &self.replica().to_shifted_rle(
                self.palette(),
                self.world().edges,
                self.world().shift.unwrap_or(0),
            )
    }
}
