//! One of the crowd. It does what a browser with the whole world on its screen would.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use lifepool_protocol::limits::MAX_UNSAVED;
use lifepool_protocol::{Event, Frame, Hello, Paint, Request, Size, Submit, Window};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};

use super::{
    decoder::{HashedReplica, SharedDecoder},
    stats::Stats,
};
use crate::{connection::Connection, error::Error, session::Identity, url::WorldUrl};

const SCREEN: Size = Size { width: 1920, height: 1080 };
/// Milliseconds between a painter's strokes: ten a second, at any point between two frames.
const STROKE_PAUSE: std::ops::Range<u64> = 50..150;

/// What all players share.
pub(super) struct Crowd {
    pub(super) url: WorldUrl,
    pub(super) join_slots: Semaphore,
    pub(super) decoder: RefCell<SharedDecoder>,
    pub(super) stats: RefCell<Stats>,
}

struct Player {
    crowd: Rc<Crowd>,
    number: u32,
    connection: Connection,
    cells: HashedReplica,
    /// False until the first frame, and from a desync until the next reset.
    is_synced: bool,
    last_frame: Option<u64>,
    strokes: u32,
    /// The number of each stroke that is not applied yet, and its index in the stats.
    unapplied: VecDeque<(u32, usize)>,
}

/// Ends only if the connection does.
pub(super) async fn play(crowd: Rc<Crowd>, number: u32, paints: bool) {
    let mut has_joined = false;
    let visit = async {
        let slot = crowd.join_slots.acquire().await;
        let mut player = Player::join(crowd.clone(), number, paints).await?;
        drop(slot);
        has_joined = true;
        crowd.stats.borrow_mut().joined += 1;
        player.follow(paints).await
    };
    let Err(error) = visit.await;
    crowd.stats.borrow_mut().count_disconnect(error, has_joined);
}

impl Player {
    async fn join(crowd: Rc<Crowd>, number: u32, paints: bool) -> Result<Self, Error> {
        let hello = Hello::builder()
            .maybe_key(crowd.url.key())
            .player(Identity::new_secret())
            .session(Identity::new_secret())
            .name(format!("Load {}", number + 1))
            .windows(vec![Window::builder().pixels(SCREEN).build()])
            .only_watch(!paints);
        let connection = Connection::open(&crowd.url, hello.build()).await?;
        let (cells, is_synced, last_frame, strokes, unapplied) = Default::default();
        let mut player =
            Self { crowd, number, connection, cells, is_synced, last_frame, strokes, unapplied };
        while player.last_frame.is_none() {
            player.receive().await?;
        }
        Ok(player)
    }

    async fn follow(&mut self, paints: bool) -> Result<Infallible, Error> {
        let mut next_stroke = Instant::now();
        loop {
            tokio::select! {
                biased;
                () = sleep_until(next_stroke), if paints => {
                    self.paint();
                    next_stroke = Instant::now() + Duration::from_millis(fastrand::u64(STROKE_PAUSE));
                }
                outcome = self.receive() => outcome?,
            }
        }
    }

    fn paint(&mut self) {
        if self.unapplied.len() >= MAX_UNSAVED {
            return;
        }
        let Some(index) = self.crowd.stats.borrow_mut().begin_stroke(self.number) else { return };
        let size = self.cells.0.size();
        let [x, y] = [size.width, size.height].map(|side| fastrand::u32(..side.max(3) - 2) as i32);
        let stroke = Paint::builder().species(1).points([[x, y], [x + 2, y]]).build();
        self.strokes += 1;
        self.unapplied.push_back((self.strokes, index));
        let submit =
            Submit::builder().seq(self.strokes).intent(stroke.into()).gesture(self.strokes / 10);
        self.connection.queue(&Request::Cursor { at: Some([x as f32, y as f32]) });
        self.connection.queue(&Request::Submit(submit.build()));
    }

    async fn receive(&mut self) -> Result<(), Error> {
        let message = self.connection.next_message().await?;
        let decoded = self.crowd.decoder.borrow_mut().decode(&self.cells, &message)?;
        self.connection.acknowledge(&decoded.event, message.len());
        self.crowd.stats.borrow_mut().count_bytes(message.len());
        match &decoded.event {
            Event::Frame(frame) => self.apply_frame(frame, decoded.cells.as_ref()),
            Event::Applied { seq } => {
                while let Some((_, index)) = self.unapplied.pop_front_if(|(own, _)| *own <= *seq) {
                    self.crowd.stats.borrow_mut().show_stroke(index, self.last_frame);
                }
            }
            Event::Refused { seq, refusal } => {
                let at = self.unapplied.iter().position(|(own, _)| Some(*own) == *seq);
                let index = at.and_then(|at| self.unapplied.remove(at)).map(|(_, index)| index);
                self.crowd.stats.borrow_mut().count_refusal(index, refusal);
            }
            _ => {}
        }
        Ok(())
    }

    fn apply_frame(&mut self, frame: &Frame, cells: Option<&HashedReplica>) {
        let mut stats = self.crowd.stats.borrow_mut();
        if !self.is_synced && frame.reset.is_none() {
            return;
        }
        self.is_synced = cells.is_some();
        let Some(cells) = cells else {
            stats.desyncs += 1;
            return self.connection.queue(&Request::Resync);
        };
        self.cells = cells.clone();
        if !frame.more {
            self.last_frame = Some(frame.number);
            stats.count_frame(self.number, frame.number);
        }
    }
}
