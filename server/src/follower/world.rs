//! One followed world with its clients on this node. Like a room, it has no clock or socket.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use anyhow::Context;
use bytes::Bytes;
use lifepool_protocol::{Event, Frame, PlayerId, Refusal, Request, decode, encode};
use tokio::time::Instant;

use super::client::Client;
use super::link::LinkRequest;
use super::mirror::Mirror;
use crate::room::{ChatLog, SharedState};
use crate::stream::{Broadcast, ClientStream, LinkEvent, Round, kind_of};
use crate::util::Metrics;

pub(super) enum Message {
    /// With the client's hello.
    Join(u32, Box<ClientStream>, IpAddr, Bytes),
    /// With the bytes that it was read from.
    Request(u32, Box<Request>, Bytes),
    /// A client sent something that could not be read, perhaps as a numbered submission.
    Refuse(u32, Option<u32>, Refusal),
    Leave(u32),
    FromOwner(Bytes),
}

pub(super) struct FollowedWorld {
    clients: BTreeMap<u32, Client>,
    /// Nothing until the owner has let somebody in.
    present: Option<Mirror>,
    state: SharedState,
    chat: ChatLog<()>,
    is_paused: bool,
    /// In a crowd, the players whose cursors can be seen.
    listed: Option<BTreeSet<PlayerId>>,
    broadcast: Broadcast,
    /// Some of what belongs with the owner's latest frame has yet to come.
    is_mid_round: bool,
    unacknowledged: Option<u64>,
    /// One answer of the owner serves them all.
    awaiting_history: BTreeSet<u32>,
    needs_history: bool,
    for_owner: Vec<Bytes>,
    metrics: Arc<Metrics>,
}

impl FollowedWorld {
    pub(super) fn new(metrics: Arc<Metrics>, now: Instant) -> Self {
        let (clients, present, state, chat, listed, awaiting_history, for_owner) =
            Default::default();
        Self {
            clients,
            present,
            state,
            chat,
            is_paused: false,
            listed,
            broadcast: Broadcast::new(now),
            is_mid_round: false,
            unacknowledged: None,
            awaiting_history,
            needs_history: false,
            for_owner,
            metrics,
        }
    }

    /// Gives what is to be sent to the owner. An error means that the copy cannot be trusted.
    pub(super) fn turn(
        &mut self,
        messages: Vec<Message>,
        now: Instant,
    ) -> anyhow::Result<Vec<Bytes>> {
        for message in messages {
            match message {
                Message::Join(client, stream, ip, hello) => {
                    self.clients.insert(client, Client::new(*stream));
                    self.tell_owner(&LinkRequest::Join { client, ip, hello });
                }
                Message::Request(client, request, message) => {
                    if let Err(why) = self.receive_request(client, *request, message) {
                        self.refuse(client, None, why);
                    }
                }
                Message::Refuse(client, seq, why) => self.refuse(client, seq, why),
                Message::Leave(client) => {
                    _ = (self.clients.remove(&client), self.awaiting_history.remove(&client));
                    self.tell_owner(&LinkRequest::Leave { client });
                }
                Message::FromOwner(message) => self.receive_from_owner(message, now)?,
            }
        }
        if std::mem::take(&mut self.needs_history) {
            self.tell_owner(&LinkRequest::FromNode(Request::History.into()));
        }
        self.publish(now);
        Ok(std::mem::take(&mut self.for_owner))
    }

    pub(super) fn next_turn(&self) -> Option<Instant> {
        self.broadcast.next_frame(None).filter(|_| !self.is_mid_round && self.present.is_some())
    }

    pub(super) fn memory(&self) -> u64 {
        let pasts = self.clients.values().filter_map(|client| Some(&client.past.as_ref()?.0));
        pasts.chain(&self.present).map(Mirror::memory).sum()
    }

    pub(super) fn close(self, why: &Refusal) {
        self.clients.into_values().for_each(|client| client.stream.close(why.clone()));
    }

    fn tell_owner(&mut self, request: &LinkRequest) {
        self.for_owner.push(encode(request));
    }

    fn tell(&mut self, id: u32, messages: impl IntoIterator<Item = Bytes>) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.stream.send_encoded(messages);
        if !client.stream.flush() {
            self.clients.remove(&id);
        }
    }

    fn refuse(&mut self, id: u32, seq: Option<u32>, refusal: Refusal) {
        self.metrics.count_refusal(refusal.error);
        self.tell(id, [encode(&Event::Refused { seq, refusal })]);
    }

    /// What concerns only a client's frames is done here, and the rest by the owner.
    fn receive_request(
        &mut self,
        id: u32,
        request: Request,
        message: Bytes,
    ) -> Result<(), Refusal> {
        let Some(Client { stream, player, .. }) = self.clients.get_mut(&id) else { return Ok(()) };
        let is_unseen =
            self.listed.as_ref().zip(*player).is_some_and(|(all, own)| !all.contains(&own));
        match request {
            Request::Subscribe { windows } => stream.subscribe(&windows)?,
            Request::Population => stream.request_population(),
            Request::Resync => {
                self.metrics.resyncs.increment(1);
                stream.restart();
            }
            Request::Ack { .. } if stream.can_catch_up() => {}
            other => {
                match other {
                    Request::Ack { .. } => {}
                    Request::Cursor { at: Some(_) } if is_unseen => {}
                    Request::History => self.needs_history |= self.awaiting_history.insert(id),
                    Request::Ping if player.is_some() => self.tell(id, [encode(&Event::Pong)]),
                    _ => self.tell_owner(&LinkRequest::FromClient { client: id, message }),
                }
                return Ok(());
            }
        }
        self.broadcast.request_frame();
        Ok(())
    }

    fn receive_from_owner(&mut self, message: Bytes, now: Instant) -> anyhow::Result<()> {
        match &*kind_of(&message)? {
            "for_client" | "close_client" | "end_of_round" => {
                return self.receive_link_event(decode(&message)?, now);
            }
            "history" => {
                let is_let_in =
                    |id: &u32| self.clients.get(id).is_some_and(|it| it.player.is_some());
                for id in Vec::from_iter(self.awaiting_history.extract_if(.., is_let_in)) {
                    self.tell(id, [message.clone()]);
                }
                self.needs_history |=
                    self.awaiting_history.iter().any(|id| self.clients.contains_key(id));
                return Ok(());
            }
            _ => self.is_mid_round = true,
        }
        match decode(&message)? {
            Event::Palette(palette) => match &mut self.present {
                Some(present) => present.set_palette(palette),
                None => self.present = Some(Mirror::new(palette)),
            },
            Event::Frame(frame) => self.receive_frame(frame)?,
            Event::Notice(notice) => self.broadcast.announce(notice),
            Event::Chat { lines, replace } => self.chat.follow(lines, replace),
            state => {
                match state {
                    Event::World(info) => self.is_paused = info.paused,
                    Event::Players { count, players } => {
                        let ids = players.iter().map(|player| player.id);
                        self.listed = (count as usize > players.len()).then(|| ids.collect());
                    }
                    _ => {}
                }
                self.state.set_encoded(message);
            }
        }
        Ok(())
    }

    fn receive_frame(&mut self, frame: Frame) -> anyhow::Result<()> {
        let present = self.present.as_mut().context("a frame came before its palette")?;
        present.apply(&frame)?;
        if present.take_wish_for_reset() {
            self.tell_owner(&LinkRequest::FromNode(Request::Resync.into()));
        }
        self.unacknowledged = Some(frame.number);
        frame.cursors.into_iter().for_each(|cursors| self.broadcast.set_cursors(cursors));
        self.broadcast.request_frame();
        Ok(())
    }

    fn receive_link_event(&mut self, event: LinkEvent, now: Instant) -> anyhow::Result<()> {
        match event {
            LinkEvent::ForClient { client: id, events } => {
                let Some(client) = self.clients.get_mut(&id) else { return Ok(()) };
                for message in events {
                    self.unacknowledged =
                        self.unacknowledged.max(client.receive(message, &mut self.broadcast)?);
                }
                self.tell(id, []);
            }
            LinkEvent::CloseClient { client, refusal } => {
                self.clients
                    .remove(&client)
                    .into_iter()
                    .for_each(|it| it.stream.close(refusal.clone()));
            }
            LinkEvent::EndOfRound => {
                self.is_mid_round = false;
                self.broadcast.make_due(now);
                if let Some(frame) = self.unacknowledged.take() {
                    self.tell_owner(&LinkRequest::FromNode(Request::Ack { frame }.into()));
                }
                // The next round may begin among this turn's messages, and would hold this one back.
                self.publish(now);
            }
        }
        Ok(())
    }

    fn publish(&mut self, now: Instant) {
        let is_due = self.next_turn().is_some_and(|due| due <= now);
        let Some(present) = self.present.as_ref().filter(|_| is_due) else { return };
        let mut round =
            Round::begin(&mut self.broadcast, present, self.is_paused, &self.metrics, now);
        self.clients.retain(|_, Client { stream, sent, own_state, past, is_ready, .. }| {
            !*is_ready
                || round.send(stream, past.as_deref_mut(), |stream, _| {
                    self.state.send(&self.chat, sent, stream);
                    stream.send_encoded(own_state.drain(..).map(|(_, message)| message));
                })
        });
    }
}
