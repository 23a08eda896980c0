//! One client of a followed world, and what the owner sends to it alone.

use std::mem::{Discriminant, discriminant};

use anyhow::Context;
use bytes::Bytes;
use lifepool_protocol::{Event, Frame, PlayerId, decode};

use super::mirror::Mirror;
use crate::room::SharedSent;
use crate::stream::{Broadcast, ClientStream, PastScene};

pub(super) struct Client {
    pub(super) stream: ClientStream,
    /// Nothing until the owner has let it in.
    pub(super) player: Option<PlayerId>,
    /// Its own state has come, which belongs before its first frame.
    pub(super) is_ready: bool,
    pub(super) sent: SharedSent,
    /// The latest event of each kind that waits for its next frame.
    pub(super) own_state: Vec<(Discriminant<Event>, Bytes)>,
    pub(super) past: Option<Box<PastScene<Mirror>>>,
}

impl Client {
    pub(super) fn new(stream: ClientStream) -> Self {
        let (player, is_ready, sent, own_state, past) = Default::default();
        Self { stream, player, is_ready, sent, own_state, past }
    }

    /// Gives the number of the frame, if it is one.
    pub(super) fn receive(
        &mut self,
        message: Bytes,
        broadcast: &mut Broadcast,
    ) -> anyhow::Result<Option<u64>> {
        let event = decode(&message)?;
        match event {
            Event::Frame(frame) => {
                broadcast.request_frame();
                return self.receive_frame(&frame).map(|()| Some(frame.number));
            }
            Event::Palette(palette) => match &mut self.past {
                Some(past) => past.0.set_palette(palette),
                None => {
                    self.past = Some(PastScene::new(Mirror::new(palette), None).into());
                    self.stream.restart();
                }
            },
            Event::Applied { seq } => self.stream.confirm_applied(seq),
            Event::Saved { seq } => self.stream.confirm_saved(seq),
            Event::Plan(_)
            | Event::BudgetLeft { .. }
            | Event::UndoState(_)
            | Event::View { .. } => {
                self.own_state.retain(|(kind, _)| *kind != discriminant(&event));
                self.own_state.push((discriminant(&event), message));
                // Every member is sent the state of their undo at first.
                if !self.is_ready {
                    self.is_ready = matches!(event, Event::UndoState(_));
                    broadcast.request_first_frame();
                    return Ok(None);
                }
            }
            answer => {
                if let Event::Welcome(welcome) = answer {
                    self.player = Some(welcome.you.id);
                }
                self.stream.send_encoded([message]);
                return Ok(None);
            }
        }
        broadcast.request_frame();
        Ok(None)
    }

    fn receive_frame(&mut self, frame: &Frame) -> anyhow::Result<()> {
        if frame.live.is_none() {
            self.past = None;
            self.stream.restart();
            return Ok(());
        }
        Ok(self.past.as_mut().context("a frame came before its palette")?.0.apply(frame)?)
    }
}
