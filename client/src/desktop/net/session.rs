//! A session on its own thread, and the window's end of it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::egui::Context;
use lifepool_client::{Error, Identity, Session, Update, WorldUrl, WorldView};
use lifepool_protocol::limits::MAX_UNSAVED;
use lifepool_protocol::{Event, Intent, Request, Size, Window};
use tokio::sync::mpsc::{self, Receiver};

use super::joining::{self, Admission};
use crate::desktop::profile::Profile;

/// Beyond this, the oldest event that the window has not taken is dropped.
const MOST_EVENTS: usize = 256;
/// Of all unanswered strokes. Sent in one burst, more would exceed the server's rate of messages.
const MOST_POINTS: usize = 400_000;
const FIRST_PIXELS: Size = Size { width: 1024, height: 768 };

type Result<T> = std::result::Result<T, Error>;

/// Counts the window's submissions. In the refusals that the window takes, `seq` is one of these.
pub(crate) type Ticket = u32;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Status {
    #[default]
    Up,
    Down,
    Ended(Error),
}

/// How far the exchange with the server has come.
#[derive(Clone, Default)]
pub(crate) struct SyncState {
    pub(crate) admission: Admission,
    pub(crate) reconnections: u32,
    /// Grows whenever the cells or the generation may have changed.
    pub(crate) revision: u64,
    /// The replica shows the outcome of all tickets up to this one.
    pub(crate) answered: Ticket,
    pub(crate) is_saved: bool,
}

#[derive(Default)]
struct Mailbox {
    status: Status,
    latest: Option<(WorldView, SyncState)>,
    events: VecDeque<Event>,
}

enum Command {
    Submit { ticket: Ticket, intent: Intent, stroke: Option<u32>, origin: [i32; 2] },
    Send(Request),
    UseKey(String),
}

/// The session ends when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct SessionHandle {
    url: WorldUrl,
    commands: mpsc::Sender<Command>,
    mailbox: Arc<Mutex<Mailbox>>,
    last_ticket: Cell<Ticket>,
    /// Each with the points of its stroke.
    unanswered: RefCell<VecDeque<(Ticket, usize)>>,
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SessionHandle {
    pub(crate) fn join(ctx: &Context, url: WorldUrl, profile: &Profile) -> Self {
        let secret = profile.secret_for(&url.origin());
        let data = profile.read();
        let identity = Identity::builder().maybe_name(data.name.clone()).secret(secret);
        // The window says what it shows once it knows the world's size.
        let first = Window::builder().pixels(FIRST_PIXELS).build();
        let identity = identity.windows(vec![first]).density(true).build();
        let keys = joining::keys_for(&url, &data);

        let (commands, inbox) = mpsc::channel(MAX_UNSAVED);
        let mut worker = Worker { ctx: ctx.clone(), ..Worker::default() };
        let (mailbox, last_ticket) = (worker.mailbox.clone(), Cell::new(0));
        let handle = Self {
            url: url.clone(),
            commands,
            mailbox,
            last_ticket,
            unanswered: RefCell::default(),
        };
        std::thread::spawn(move || {
            let ended = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => runtime.block_on(async {
                    let (session, admission) = joining::join(url, identity, keys).await?;
                    worker.sync.admission = admission;
                    worker.run(session, inbox).await
                }),
                Err(error) => Err(Error::Connection(format!("Cannot use the network: {error}."))),
            };
            if let Err(error) = ended {
                lock(&worker.mailbox).status = Status::Ended(error);
                worker.ctx.request_repaint();
            }
        });
        handle
    }

    pub(crate) fn url(&self) -> &WorldUrl {
        &self.url
    }

    pub(crate) fn status(&self) -> Status {
        lock(&self.mailbox).status.clone()
    }

    pub(crate) fn take_latest(&self) -> Option<(WorldView, SyncState)> {
        let (view, sync) = lock(&self.mailbox).latest.take()?;
        self.unanswered.borrow_mut().retain(|(ticket, _)| *ticket > sync.answered);
        Some((view, sync))
    }

    pub(crate) fn last_ticket(&self) -> Ticket {
        self.last_ticket.get()
    }

    /// How many submissions the latest view does not show yet.
    pub(crate) fn unanswered(&self) -> usize {
        self.unanswered.borrow().len()
    }

    /// No submission fits until the server answers.
    pub(crate) fn is_full(&self) -> bool {
        let points: usize = self.unanswered.borrow().iter().map(|(_, points)| points).sum();
        self.unanswered() >= MAX_UNSAVED || points >= MOST_POINTS
    }

    pub(crate) fn take_events(&self) -> VecDeque<Event> {
        std::mem::take(&mut lock(&self.mailbox).events)
    }

    /// Intents of one `stroke` are one undo. Gives nothing if too many are waiting.
    pub(crate) fn submit(
        &self,
        intent: Intent,
        stroke: Option<u32>,
        origin: [i32; 2],
    ) -> Option<Ticket> {
        if self.is_full() {
            return None;
        }
        let points = if let Intent::Paint(paint) = &intent { paint.points.len() } else { 0 };
        let ticket = self.last_ticket.get() + 1;
        self.commands.try_send(Command::Submit { ticket, intent, stroke, origin }).ok()?;
        self.unanswered.borrow_mut().push_back((ticket, points));
        self.last_ticket.set(ticket);
        Some(ticket)
    }

    pub(crate) fn use_key(&self, key: &str) {
        _ = self.commands.try_send(Command::UseKey(key.into()));
    }

    /// It is dropped if too much is waiting, as it is while the connection is down.
    pub(crate) fn send(&self, request: Request) {
        _ = self.commands.try_send(Command::Send(request));
    }
}

#[derive(Default)]
struct Worker {
    ctx: Context,
    mailbox: Arc<Mutex<Mailbox>>,
    sync: SyncState,
    unanswered: VecDeque<(Ticket, u32)>,
    taken: Ticket,
    /// The generation and `live` of the last frame.
    moment: Option<(u64, Option<u64>)>,
    /// The latest stroke, the number of its first submission, and how many were not refused.
    stroke: Option<(u32, u32)>,
    unrefused: u32,
}

impl Worker {
    async fn run(&mut self, mut session: Session, mut commands: Receiver<Command>) -> Result<()> {
        self.publish(&session);
        loop {
            let has_changed = tokio::select! {
                update = session.next() => self.receive(update?),
                command = commands.recv() => match command {
                    Some(command) => self.run_command(&mut session, command).await?,
                    None => return Ok(()),
                },
            };
            if has_changed {
                self.publish(&session);
            }
        }
    }

    async fn run_command(&mut self, session: &mut Session, command: Command) -> Result<bool> {
        let (ticket, intent, stroke, origin) = match command {
            Command::Send(request) => return session.send(&request).await.map(|()| false),
            Command::UseKey(key) => {
                session.use_key(&key);
                return Ok(false);
            }
            Command::Submit { ticket, intent, stroke, origin } => (ticket, intent, stroke, origin),
        };
        let first = self.stroke.filter(|(id, _)| Some(*id) == stroke).map(|(_, first)| first);
        self.taken = ticket;
        let is_refused = stroke.is_some() && (first.is_none() || self.unrefused == 0);
        // Cancelling a stroke that left nothing would undo the gesture before it.
        if is_refused && intent == Intent::Undo {
            return Ok(true);
        }
        match session.submit_with_origin(origin, first, intent).await {
            Ok(seq) => {
                self.unanswered.push_back((ticket, seq));
                if let Some(id) = stroke {
                    self.stroke = Some((id, first.unwrap_or(seq)));
                    self.unrefused = if first.is_some() { self.unrefused + 1 } else { 1 };
                }
            }
            Err(Error::Refused(refusal)) => {
                self.forward(Event::Refused { seq: Some(ticket), refusal })
            }
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// Tells whether the window has anything to redraw.
    fn receive(&mut self, update: Update) -> bool {
        match update {
            Update::Event(Event::Pong) => return false,
            Update::Event(Event::Frame(frame)) if frame.more => return false,
            Update::Event(Event::Frame(frame)) => {
                let is_new = self.moment.replace((frame.generation, frame.live))
                    != Some((frame.generation, frame.live));
                self.sync.revision +=
                    u64::from(is_new || frame.reset.is_some() || !frame.chunks.is_empty());
            }
            Update::Event(Event::Applied { seq }) => self.unanswered.retain(|(_, own)| *own > seq),
            Update::Event(Event::Refused { seq, refusal }) => {
                let is_of_stroke = seq.zip(self.stroke).is_some_and(|(seq, it)| seq >= it.1);
                self.unrefused = self.unrefused.saturating_sub(is_of_stroke.into());
                let at = self.unanswered.iter().position(|(_, own)| Some(*own) == seq);
                let ticket = at.and_then(|at| self.unanswered.remove(at)).map_or(0, |it| it.0);
                self.forward(Event::Refused { seq: seq.map(|_| ticket), refusal });
            }
            Update::Event(event) => self.forward(event),
            Update::Disconnected(_) => lock(&self.mailbox).status = Status::Down,
            Update::Reconnected => {
                self.sync.reconnections += 1;
                self.sync.revision += 1;
                self.moment = None;
                lock(&self.mailbox).status = Status::Up;
            }
            _ => {}
        }
        true
    }

    fn forward(&self, event: Event) {
        let events = &mut lock(&self.mailbox).events;
        if events.len() == MOST_EVENTS {
            events.pop_front();
        }
        events.push_back(event);
    }

    fn publish(&mut self, session: &Session) {
        self.sync.answered = self.unanswered.front().map_or(self.taken, |(ticket, _)| ticket - 1);
        self.sync.is_saved = session.is_saved();
        lock(&self.mailbox).latest = Some((session.view().clone(), self.sync.clone()));
        self.ctx.request_repaint();
    }
}
