//! What is played in a world, and how that changes what time and its players' screens do.

use lifepool_engine::{Cell, CellQuery, Challenge, Match, Scene, Timeline};
use lifepool_protocol::{ErrorCode, Event, Moment, Plan, Refusal};
use serde::{Deserialize, Serialize};

use super::challenge_game::{ChallengeGame, ChallengeSource};
use super::state::WorldState;
use crate::access::{self, Caller};
use crate::config::Limits;
use crate::content::frozen_world::Thawed;
use crate::content::settings::{self, Settings};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Game {
    #[default]
    Sandbox,
    Challenge(Box<ChallengeGame>),
    Match(Box<Match>),
}

impl Game {
    pub(super) fn name(&self) -> Option<&'static str> {
        match self {
            Self::Sandbox => None,
            Self::Challenge(_) => Some("challenge"),
            Self::Match(_) => Some("match"),
        }
    }

    /// Cursors, drafts and views would give a plan away.
    pub(crate) fn has_secrets(&self) -> bool {
        matches!(self, Self::Match(_))
    }

    pub(crate) fn challenge(&self) -> Result<&ChallengeGame, Refusal> {
        match self {
            Self::Challenge(game) => Ok(game),
            _ => Err(ErrorCode::Conflict.because("This world is no challenge.")),
        }
    }
}

impl WorldState {
    /// A new world in which `placed` is placed already.
    pub(crate) fn of_challenge(
        challenge: Challenge,
        source: Option<ChallengeSource>,
        placed: &[Cell],
    ) -> Result<Self, Refusal> {
        let world = Self::new(settings::for_challenge(&challenge)?, challenge.world_with(placed))?;
        Ok(Self { game: Game::Challenge(ChallengeGame::new(challenge, source).into()), ..world })
    }

    /// A new world from a creation or an assignment. `source` is where its challenge is from, if it has one.
    pub(crate) fn of_thawed(
        thawed: Thawed,
        source: Option<ChallengeSource>,
    ) -> Result<Self, Refusal> {
        let Thawed { settings, world, labels, challenge } = thawed;
        let game = challenge.map(|it| Game::Challenge(ChallengeGame::new(it, source).into()));
        Ok(Self {
            game: game.unwrap_or_default(),
            ..Self::new(settings, world)?.with_labels(labels)
        })
    }

    /// A new world with a key for each seat that the computer does not take.
    pub(crate) fn of_match(game: Match, settings: Settings, seats: usize) -> Result<Self, Refusal> {
        let mut world = Self::new(settings, game.arena().start.clone().into())?;
        let keys = (0..seats).map(|_| access::new_key()).collect::<Result<_, _>>()?;
        std::sync::Arc::make_mut(&mut world.policy).seats = keys;
        Ok(Self { game: Game::Match(game.into()), ..world })
    }

    /// What players see. A challenge's timeline stays at generation 0, and its runs are derived from that.
    pub(crate) fn shown(&self) -> &Scene {
        let run = self.game.challenge().ok().and_then(ChallengeGame::running_scene);
        run.unwrap_or(self.present())
    }

    /// A challenge's run is on no timeline, so it is asked about as a world that begins now.
    pub(crate) fn inquire(
        &self,
        cell: [i32; 2],
        moment: Option<Moment>,
    ) -> Result<CellQuery, Refusal> {
        match self.game.challenge().ok().and_then(ChallengeGame::running_scene) {
            Some(scene) if moment.is_none() => {
                Timeline::new(scene.clone().into()).inquire(cell, None)
            }
            _ => self.timeline.inquire(cell, moment),
        }
    }

    /// Takes the work from `budget`.
    pub(crate) fn step(&mut self, budget: &mut u64) {
        *budget = budget.saturating_sub(match &mut self.game {
            Game::Sandbox => self.timeline.step(),
            Game::Challenge(game) => game.step(),
            Game::Match(game) => game.step(&mut self.timeline),
        });
        self.version += 1;
    }

    /// Goes at `most` so many generations on in a sandbox, by the fastest way. Returns how many.
    pub(crate) fn fast_forward(&mut self, most: u32, budget: &mut u64, limits: &Limits) -> u32 {
        self.version += 1;
        self.timeline.fast_forward(most.into(), budget, limits.endless_bytes()).generations as u32
    }

    /// What everyone is told of the game. Each is sent when it changes.
    pub(in crate::room) fn game_events(&self) -> Vec<Event> {
        match &self.game {
            Game::Sandbox => Vec::new(),
            Game::Challenge(game) => {
                vec![
                    Event::Challenge(game.info()),
                    Event::Attempt(game.attempt(self.timeline.world())),
                ]
            }
            Game::Match(game) => vec![Event::Match(game.state(self.present()))],
        }
    }

    /// The match and the team of somebody who has a seat.
    pub(crate) fn seat(&self, caller: &Caller) -> Option<(&Match, usize)> {
        let Game::Match(game) = &self.game else { return None };
        Some((game, self.policy.seat_of(caller)?))
    }

    pub(crate) fn plan_of(&self, team: usize) -> Option<Plan> {
        let Game::Match(game) = &self.game else { return None };
        Some(game.plan(team, self.present()))
    }

    /// Notes that somebody has come, who may have a seat. Returns whether that is news.
    pub(in crate::room) fn take_seat(&mut self, caller: &Caller, name: Option<&str>) -> bool {
        let (Game::Match(game), Some(team)) = (&mut self.game, self.policy.seat_of(caller)) else {
            return false;
        };
        let is_news = game.take_seat(team, name);
        self.version += u64::from(is_news);
        is_news
    }
}
