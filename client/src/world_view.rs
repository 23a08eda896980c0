//! What a client knows of its world.

use std::time::Instant;

use lifepool_protocol::limits::MAX_CHAT_LINES;
use lifepool_protocol::{
    Area, Attempt, ChallengeInfo, ChatLine, Cursor, Desync, Draft, Event, Frame, Label, Match,
    Palette, PersonId, PlacedCredit, Plan, Player, Plot, Replica, Save, UndoState, Welcome,
    WorldInfo,
};

use crate::{connection::Connection, error::Error};

/// A frame of the largest world has fewer pieces than this.
const MAX_PIECES: usize = 8192;

/// [`crate::Session`] explains the fields. The desktop app draws from a clone.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct WorldView {
    pub you: Player,
    pub person: Option<PersonId>,
    pub palette: Palette,
    pub info: WorldInfo,
    pub headcount: u32,
    pub players: Vec<Player>,
    pub cursors: Vec<Cursor>,
    pub drafts: Vec<Draft>,
    pub chat: Vec<ChatLine>,
    pub saves: Vec<Save>,
    pub labels: Vec<Label>,
    pub credits: Vec<PlacedCredit>,
    pub undo_state: UndoState,
    pub replica: Replica,
    pub live: Option<u64>,
    /// Of the cells on show. In the past, that may differ from what `info` says.
    pub is_endless: bool,
    /// In an endless world, the smallest area around those cells.
    pub bounds: Option<Area>,
    pub challenge: Option<ChallengeInfo>,
    pub attempt: Option<Attempt>,
    pub match_state: Option<Match>,
    pub plan: Option<Plan>,
    pub plots: Vec<Plot>,
    /// With when the server said so, as it refills from then on.
    pub budget_left: Option<(u32, Instant)>,
    /// Held back until the last one, so that the replica never shows half a generation.
    pieces: Vec<Frame>,
    /// False from a desync until the next reset.
    is_synced: bool,
}

impl WorldView {
    /// Reads a new connection up to its first whole frame.
    pub(crate) async fn receive(connection: &mut Connection) -> Result<Self, Error> {
        let (mut welcome, mut palette) = (None, None);
        let mut view = loop {
            match connection.next().await? {
                Event::Welcome(first) => welcome = Some(first),
                Event::Palette(first) => palette = Some(first),
                Event::World(world) => {
                    let early = || Error::Connection("The server sent no welcome.".into());
                    break Self::new(welcome.ok_or_else(early)?, palette.ok_or_else(early)?, world);
                }
                _ => {}
            }
        };
        while !view.is_synced {
            view.apply(&connection.next().await?)
                .map_err(|desync| Error::Connection(desync.to_string()))?;
        }
        Ok(view)
    }

    fn new(Welcome { you, person, .. }: Welcome, palette: Palette, info: WorldInfo) -> Self {
        let (players, cursors, drafts, chat, saves, replica, live, pieces) = Default::default();
        let undo_state = UndoState::builder().build();
        Self {
            you,
            person,
            palette,
            info,
            headcount: 1,
            players,
            cursors,
            drafts,
            chat,
            saves,
            labels: Vec::new(),
            credits: Vec::new(),
            undo_state,
            replica,
            live,
            is_endless: false,
            bounds: None,
            challenge: None,
            attempt: None,
            match_state: None,
            plan: None,
            plots: Vec::new(),
            budget_left: None,
            pieces,
            is_synced: false,
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), Desync> {
        match event {
            Event::Palette(palette) => self.palette = palette.clone(),
            Event::World(world) => self.info = world.clone(),
            Event::Players { count, players } => {
                (self.headcount, self.players) = (*count, players.clone());
            }
            Event::Drafts { drafts } => self.drafts = drafts.clone(),
            Event::You(you) => self.you = you.clone(),
            Event::Chat { lines, replace } => {
                self.chat.retain(|_| !replace);
                self.chat.extend_from_slice(lines);
                self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES));
            }
            Event::Saves { saves } => self.saves = saves.clone(),
            Event::Labels { labels } => self.labels = labels.clone(),
            Event::Credits { credits } => self.credits = credits.clone(),
            Event::UndoState(state) => self.undo_state = state.clone(),
            Event::Challenge(challenge) => self.challenge = Some(challenge.clone()),
            Event::Attempt(attempt) => self.attempt = Some(attempt.clone()),
            Event::Match(state) => self.match_state = Some(state.clone()),
            Event::Plan(plan) => self.plan = Some(plan.clone()),
            Event::Plots { plots } => self.plots = plots.clone(),
            Event::BudgetLeft { cells } => self.budget_left = Some((*cells, Instant::now())),
            Event::Frame(piece) => return self.apply_piece(piece),
            _ => {}
        }
        Ok(())
    }

    fn apply_piece(&mut self, piece: &Frame) -> Result<(), Desync> {
        self.pieces.push(piece.clone());
        if piece.more && self.pieces.len() < MAX_PIECES {
            return Ok(());
        }
        if let Some(cursors) = &piece.cursors {
            self.cursors = cursors.clone();
        }
        let pieces = std::mem::take(&mut self.pieces);
        if !self.is_synced && pieces[0].reset.is_none() {
            return Ok(());
        }
        if pieces[0].reset.is_some() {
            self.is_endless = pieces[0].endless;
        }
        self.bounds = piece.bounds;
        let outcome = pieces.iter().try_for_each(|piece| self.replica.apply(piece));
        (self.is_synced, self.live) = (outcome.is_ok(), piece.live);
        outcome
    }
}
