//! A session on its own thread, and the window's end of it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::egui::Context;
use lifepool_client::protocol::limits::MAX_UNSAVED;
use lifepool_client::protocol::{
    ChatLine, Cursor, Draft, ErrorCode, Event, Intent, Palette, Player, Replica, Request, Role,
    Save, Size, UndoState, Window, WorldInfo,
};
use lifepool_client::{Error, Identity, Session, Update, WorldUrl};
use tokio::sync::mpsc;

use crate::desktop::profile::Profile;

/// Beyond this, the oldest event that the window has not taken is dropped.
const MOST_EVENTS: usize = 256;
const FIRST_PIXELS: Size = Size { width: 1024, height: 768 };

/// Counts the window's submissions.
pub(crate) type Ticket = u64;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Status {
    #[default]
    Up,
    Down,
    Ended(Error),
}

/// The session as it was at one moment.
pub(crate) struct Seen {
    pub(crate) replica: Replica,
    pub(crate) world: WorldInfo,
    pub(crate) palette: Palette,
    pub(crate) you: Player,
    pub(crate) headcount: u32,
    pub(crate) players: Vec<Player>,
    pub(crate) cursors: Vec<Cursor>,
    pub(crate) drafts: Vec<Draft>,
    pub(crate) chat: Vec<ChatLine>,
    pub(crate) saves: Vec<Save>,
    pub(crate) undo: UndoState,
    pub(crate) live: Option<u64>,
    pub(crate) is_saved: bool,
    pub(crate) tally: Tally,
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// The key that was let in.
    pub(crate) key: Option<String>,
    pub(crate) reconnections: u32,
    /// Grows whenever the cells or the generation may have changed.
    pub(crate) revision: u64,
    /// The replica shows the outcome of all tickets up to this one.
    pub(crate) answered: Ticket,
}

#[derive(Default)]
struct Mailbox {
    status: Status,
    seen: Option<Seen>,
    events: VecDeque<Event>,
}

enum Order {
    Submit { ticket: Ticket, intent: Intent, stroke: Option<u32> },
    Send(Request),
    UseKey(String),
}

/// The session ends when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Remote {
    url: WorldUrl,
    orders: mpsc::Sender<Order>,
    mailbox: Arc<Mutex<Mailbox>>,
    tickets: Ticket,
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Remote {
    pub(crate) fn join(ctx: &Context, url: WorldUrl, profile: &Profile) -> Self {
        let secret = profile.secret_for(&url.origin());
        let stored = profile.read();
        let identity = Identity::builder().maybe_name(stored.name.clone()).secret(secret);
        // The window says what it shows once it knows the world's size.
        let first = Window::builder().pixels(FIRST_PIXELS).build();
        let identity = identity.windows(vec![first]).build();
        let held = |role| stored.known(&url)?.keys.get(&role).cloned();
        // A friend's link must not cost the host their role.
        let keys =
            [held(Role::Host), url.key().map(Into::into), held(Role::Editor), held(Role::Viewer)];
        let keys: Vec<_> = keys.into_iter().flatten().collect();

        let (orders, inbox) = mpsc::channel(MAX_UNSAVED);
        let remote = Self { url: url.clone(), orders, mailbox: Arc::default(), tickets: 0 };
        let mut worker = Worker {
            ctx: ctx.clone(),
            mailbox: remote.mailbox.clone(),
            tally: Tally::default(),
            unanswered: VecDeque::new(),
            taken: 0,
            moment: None,
            stroke: None,
        };
        std::thread::spawn(move || {
            let ended = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => runtime.block_on(worker.run(url, identity, keys, inbox)),
                Err(error) => Err(Error::Connection(format!("Cannot use the network: {error}."))),
            };
            if let Err(error) = ended {
                lock(&worker.mailbox).status = Status::Ended(error);
                worker.ctx.request_repaint();
            }
        });
        remote
    }

    pub(crate) fn url(&self) -> &WorldUrl {
        &self.url
    }

    pub(crate) fn status(&self) -> Status {
        lock(&self.mailbox).status.clone()
    }

    pub(crate) fn take_seen(&self) -> Option<Seen> {
        lock(&self.mailbox).seen.take()
    }

    pub(crate) fn take_events(&self) -> VecDeque<Event> {
        std::mem::take(&mut lock(&self.mailbox).events)
    }

    /// Intents of one `stroke` are one undo. Gives nothing if too many are waiting.
    pub(crate) fn submit(&mut self, intent: Intent, stroke: Option<u32>) -> Option<Ticket> {
        self.orders.try_send(Order::Submit { ticket: self.tickets + 1, intent, stroke }).ok()?;
        self.tickets += 1;
        Some(self.tickets)
    }

    pub(crate) fn use_key(&self, key: &str) {
        _ = self.orders.try_send(Order::UseKey(key.into()));
    }

    /// It is dropped if too much is waiting, as it is while the connection is down.
    pub(crate) fn send(&self, request: Request) {
        _ = self.orders.try_send(Order::Send(request));
    }
}

struct Worker {
    ctx: Context,
    mailbox: Arc<Mutex<Mailbox>>,
    tally: Tally,
    unanswered: VecDeque<(Ticket, u32)>,
    taken: Ticket,
    /// The generation and `live` of the last frame.
    moment: Option<(u64, Option<u64>)>,
    /// The latest stroke, and the number of its first submission.
    stroke: Option<(u32, u32)>,
}

impl Worker {
    async fn run(
        &mut self,
        url: WorldUrl,
        identity: Identity,
        keys: Vec<String>,
        mut orders: mpsc::Receiver<Order>,
    ) -> Result<(), Error> {
        let mut session = self.enter(url, identity, keys).await?;
        self.publish(&session);
        loop {
            let is_news = tokio::select! {
                update = session.next() => self.note(update?),
                order = orders.recv() => match order {
                    Some(order) => self.carry_out(&mut session, order).await?,
                    None => return Ok(()),
                },
            };
            if is_news {
                self.publish(&session);
            }
        }
    }

    /// Tries each key, and then the link as it is, whose refusal is the one to show.
    async fn enter(
        &mut self,
        url: WorldUrl,
        identity: Identity,
        keys: Vec<String>,
    ) -> Result<Session, Error> {
        for key in keys {
            match Session::join(url.with_key(&key), identity.clone()).await {
                Err(Error::Refused(refusal)) if refusal.error == ErrorCode::Unauthorized => {}
                outcome => {
                    self.tally.key = Some(key);
                    return outcome;
                }
            }
        }
        Session::join(url, identity).await
    }

    async fn carry_out(&mut self, session: &mut Session, order: Order) -> Result<bool, Error> {
        let (ticket, intent, stroke) = match order {
            Order::Send(Request::Subscribe { windows }) => {
                return session.subscribe(windows).await.map(|()| false);
            }
            Order::Send(request) => return session.send(&request).await.map(|()| false),
            Order::UseKey(key) => {
                session.use_key(&key);
                return Ok(false);
            }
            Order::Submit { ticket, intent, stroke } => (ticket, intent, stroke),
        };
        let first = self.stroke.filter(|(id, _)| Some(*id) == stroke).map(|(_, first)| first);
        let outcome = match first {
            Some(first) => session.extend(first, intent).await,
            None => session.submit(intent).await,
        };
        self.taken = ticket;
        match outcome {
            Ok(seq) => {
                self.unanswered.push_back((ticket, seq));
                self.stroke = stroke.map(|id| (id, first.unwrap_or(seq))).or(self.stroke);
            }
            Err(Error::Refused(refusal)) => self.pass_on(Event::Refused { seq: None, refusal }),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// Tells whether the window has anything to redraw.
    fn note(&mut self, update: Update) -> bool {
        match update {
            Update::Event(Event::Pong) => return false,
            Update::Event(Event::Frame(frame)) if frame.more => return false,
            Update::Event(Event::Frame(frame)) => {
                let is_new = self.moment.replace((frame.generation, frame.live))
                    != Some((frame.generation, frame.live));
                self.tally.revision +=
                    u64::from(is_new || frame.reset.is_some() || !frame.chunks.is_empty());
            }
            Update::Event(Event::Applied { seq }) => self.unanswered.retain(|(_, own)| *own > seq),
            Update::Event(event) => {
                if let Event::Refused { seq, .. } = event {
                    self.unanswered.retain(|(_, own)| Some(*own) != seq);
                }
                self.pass_on(event);
            }
            Update::Disconnected(_) => lock(&self.mailbox).status = Status::Down,
            Update::Reconnected => {
                self.tally.reconnections += 1;
                lock(&self.mailbox).status = Status::Up;
            }
            _ => {}
        }
        true
    }

    fn pass_on(&self, event: Event) {
        let events = &mut lock(&self.mailbox).events;
        if events.len() == MOST_EVENTS {
            events.pop_front();
        }
        events.push_back(event);
    }

    fn publish(&mut self, session: &Session) {
        self.tally.answered = self.unanswered.front().map_or(self.taken, |(ticket, _)| ticket - 1);
        let seen = Seen {
            replica: session.replica().clone(),
            world: session.world().clone(),
            palette: session.palette().clone(),
            you: session.you().clone(),
            headcount: session.headcount(),
            players: session.players().into(),
            cursors: session.cursors().into(),
            drafts: session.drafts().into(),
            chat: session.chat().into(),
            saves: session.saves().into(),
            undo: session.undo_state().clone(),
            live: session.live(),
            is_saved: session.is_saved(),
            tally: self.tally.clone(),
        };
        lock(&self.mailbox).seen = Some(seen);
        self.ctx.request_repaint();
    }
}
