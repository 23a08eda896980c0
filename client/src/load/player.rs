//! One of the crowd. It does what a browser with the whole world on its screen would.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use lifepool_protocol::limits::MAX_UNSAVED;
use lifepool_protocol::{Event, Frame, Hello, Paint, Request, Size, Submit, Window};
use tokio::time::{Instant, sleep_until};

use super::Crowd;
use super::reader::Cells;
use crate::link::Link;
use crate::{Error, Identity};

const SCREEN: Size = Size { width: 1920, height: 1080 };
/// Milliseconds between a painter's strokes: ten a second, at any point between two frames.
const STROKE_PAUSE: std::ops::Range<u64> = 50..150;

struct Player {
    crowd: Rc<Crowd>,
    number: u32,
    link: Link,
    cells: Cells,
    /// False until the first frame, and from a desync until the next reset.
    in_step: bool,
    last_frame: Option<u64>,
    strokes: u32,
    /// The number of each stroke that is not applied yet, and its place in the tally.
    unapplied: VecDeque<(u32, usize)>,
}

/// Ends only if the connection does.
pub(super) async fn play(crowd: Rc<Crowd>, number: u32, paints: bool) {
    let mut has_joined = false;
    let stay = async {
        let turn = crowd.door.acquire().await;
        let mut player = Player::join(crowd.clone(), number, paints).await?;
        drop(turn);
        has_joined = true;
        crowd.tally.borrow_mut().joined += 1;
        player.follow(paints).await
    };
    let Err(error) = stay.await;
    crowd.tally.borrow_mut().lose(error, has_joined);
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
        let link = Link::open(&crowd.url, hello.build()).await?;
        let (cells, in_step, last_frame, strokes, unapplied) = Default::default();
        let mut player =
            Self { crowd, number, link, cells, in_step, last_frame, strokes, unapplied };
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
        let Some(place) = self.crowd.tally.borrow_mut().begin_stroke(self.number) else { return };
        let size = self.cells.0.size();
        let [x, y] = [size.width, size.height].map(|side| fastrand::u32(..side.max(3) - 2) as i32);
        let stroke = Paint::builder().species(1).points([[x, y], [x + 2, y]]).build();
        self.strokes += 1;
        self.unapplied.push_back((self.strokes, place));
        let submit =
            Submit::builder().seq(self.strokes).intent(stroke.into()).gesture(self.strokes / 10);
        self.link.queue(&Request::Cursor { at: Some([x as f32, y as f32]) });
        self.link.queue(&Request::Submit(submit.build()));
    }

    async fn receive(&mut self) -> Result<(), Error> {
        let message = self.link.next_message().await?;
        let reading = self.crowd.reader.borrow_mut().read(&self.cells, &message)?;
        self.link.note(&reading.event, message.len());
        self.crowd.tally.borrow_mut().count_bytes(message.len());
        match &reading.event {
            Event::Frame(frame) => self.see(frame, reading.cells.as_ref()),
            Event::Applied { seq } => {
                while let Some((_, place)) = self.unapplied.pop_front_if(|(own, _)| *own <= *seq) {
                    self.crowd.tally.borrow_mut().show_stroke(place, self.last_frame);
                }
            }
            Event::Refused { seq, refusal } => {
                let at = self.unapplied.iter().position(|(own, _)| Some(*own) == *seq);
                let place = at.and_then(|at| self.unapplied.remove(at)).map(|(_, place)| place);
                self.crowd.tally.borrow_mut().refuse(place, refusal);
            }
            _ => {}
        }
        Ok(())
    }

    fn see(&mut self, frame: &Frame, cells: Option<&Cells>) {
        let mut tally = self.crowd.tally.borrow_mut();
        if !self.in_step && frame.reset.is_none() {
            return;
        }
        self.in_step = cells.is_some();
        let Some(cells) = cells else {
            tally.desyncs += 1;
            return self.link.queue(&Request::Resync);
        };
        self.cells = cells.clone();
        if !frame.more {
            self.last_frame = Some(frame.number);
            tally.count_frame(self.number, frame.number);
        }
    }
}
