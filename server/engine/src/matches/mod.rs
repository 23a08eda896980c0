//! The course of a match. It has no clock: it is told how much time has passed.

mod arena;
mod computer;
mod ground;
mod planning;
mod side;

use std::time::Duration;

use lifepool_protocol::limits::{MAX_PLANNING_SECONDS, MAX_ROUNDS};
use lifepool_protocol::{
    self as wire, ComputerLevel, ErrorCode, MatchPhase, NewMatch, Refusal, Team,
};
use serde::{Deserialize, Serialize};

use crate::edit::Edit;
use crate::grid::Grid;
use crate::hash::mix;
use crate::scene::Scene;
use crate::timeline::Timeline;
pub use arena::Arena;
pub use computer::Computer;
use side::Side;

/// The species of each team, in every arena's rules.
const LIFE: [u8; 2] = [1, 2];
const USUAL_ROUNDS: u32 = 5;

fn scores(grid: &Grid) -> [u32; 2] {
    let population = grid.population();
    LIFE.map(|species| population[usize::from(species)] as u32)
}

/// Two teams in an arena. Its world is a timeline that only it edits and that runs when it says so.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    arena: Arena,
    rounds: u32,
    seconds: Option<u32>,
    /// Decides what the computer tries.
    seed: u64,
    sides: [Side; 2],
    phase: MatchPhase,
    round: u32,
    /// Of this round's planning.
    time_used: Duration,
    first_generation: u64,
    /// After each generation since then.
    scores: Vec<[u32; 2]>,
    /// After a restart it begins again, and comes to the same plan.
    #[serde(skip)]
    thinking: Option<Box<Computer>>,
}

impl Match {
    /// Its timeline must begin with the arena's start.
    pub fn new(request: &NewMatch, seed: u64) -> Result<Self, Refusal> {
        let (rounds, seconds) =
            (request.rounds.unwrap_or(USUAL_ROUNDS), request.seconds.unwrap_or(0));
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            return Err(ErrorCode::OutOfRange
                .because(format!("A match has 1 to {MAX_ROUNDS} rounds, not {rounds}.")));
        } else if seconds > MAX_PLANNING_SECONDS {
            let message = format!(
                "The time to plan is {MAX_PLANNING_SECONDS} seconds at most. For longer, play with no clock."
            );
            return Err(ErrorCode::OutOfRange.because(message));
        }
        let mut sides = [Side::default(), Side::default()];
        (sides[1].computer, sides[1].name) =
            (request.computer, request.computer.map(|_| "Computer".into()));
        Ok(Self {
            arena: Arena::find(request.arena.as_deref())?.clone(),
            rounds,
            seconds: (seconds > 0).then_some(seconds),
            seed,
            sides,
            phase: MatchPhase::Waiting,
            round: 1,
            time_used: Duration::ZERO,
            first_generation: 0,
            scores: Vec::new(),
            thinking: None,
        })
    }

    /// Where it is played.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// What it is doing.
    pub fn phase(&self) -> MatchPhase {
        self.phase
    }

    /// Notes that a team's seat is used, and by whom if that is known. Returns whether that is news.
    pub fn take_seat(&mut self, team: usize, name: Option<&str>) -> bool {
        let old = self.sides[team].name.clone();
        let usual = || format!("Team {}", team + 1);
        self.sides[team].name = name.map(String::from).or(old.clone()).or_else(|| Some(usual()));
        if self.phase == MatchPhase::Waiting && self.sides.iter().all(|side| side.name.is_some()) {
            self.phase = MatchPhase::Planning;
        }
        self.sides[team].name != old
    }

    /// Notes that a team wants another match. The computer always does.
    pub fn ask_for_rematch(&mut self, team: usize) -> Result<(), Refusal> {
        if self.phase != MatchPhase::Over {
            return Err(ErrorCode::Conflict.because("This match is not over yet."));
        }
        self.sides[team].is_ready = true;
        Ok(())
    }

    /// While a clock runs.
    pub fn time_left(&self) -> Option<Duration> {
        let seconds = self.seconds.filter(|_| self.phase == MatchPhase::Planning)?;
        Some(Duration::from_secs(seconds.into()).saturating_sub(self.time_used))
    }

    /// The team that the computer has yet to plan for.
    fn computer_to_move(&self) -> Option<(usize, ComputerLevel)> {
        let mut waiting =
            (0..2).filter(|team| self.phase == MatchPhase::Planning && !self.sides[*team].is_ready);
        waiting.find_map(|team| Some((team, self.sides[team].computer?)))
    }

    /// Whether [`Match::advance`] has work to do without any time passing.
    pub fn is_thinking(&self) -> bool {
        self.computer_to_move().is_some()
    }

    /// Lets the computer think within `budget`, runs the clock, and lands the plans or begins a
    /// rematch when that is due. Returns whether anything changed, apart from the clock.
    pub fn advance(
        &mut self,
        timeline: &mut Timeline,
        elapsed: Duration,
        budget: &mut u64,
    ) -> bool {
        let has_planned = self.think(timeline.world().scene(), budget);
        let is_ready = |side: &Side| side.is_ready;
        match self.phase {
            MatchPhase::Planning => {
                self.time_used += elapsed;
                let is_late = self.time_left() == Some(Duration::ZERO) && !self.is_thinking();
                if !is_late && !self.sides.iter().all(is_ready) {
                    return has_planned;
                }
                self.land_plans(timeline);
            }
            MatchPhase::Over
                if self.sides.iter().all(|it| it.is_ready || it.computer.is_some()) =>
            {
                self.begin_again(timeline)
            }
            _ => return false,
        }
        true
    }

    fn think(&mut self, scene: &Scene, budget: &mut u64) -> bool {
        let Some((team, level)) = self.computer_to_move() else { return false };
        let round = (mix(self.seed ^ scene.generation), self.round == self.rounds);
        let begin = || Computer::new(level, team, &self.arena, scene, round).into();
        let Some(plan) = self.thinking.get_or_insert_with(begin).think(budget) else {
            return false;
        };
        (self.sides[team].plan, self.sides[team].is_ready, self.thinking) = (plan, true, None);
        true
    }

    /// A cell that both want goes to neither.
    fn land_plans(&mut self, timeline: &mut Timeline) {
        let mut cells = self.sides.each_mut().map(Side::end_round).concat();
        cells.sort_unstable();
        let places = cells.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
        timeline.edit_unsigned(Edit::of_cells(places.filter(|it| it.len() == 1).map(|it| it[0])));
        (self.phase, self.time_used) = (MatchPhase::Running, Duration::ZERO);
    }

    /// It takes a generation of its own, so that the last match's replay keeps its end.
    fn begin_again(&mut self, timeline: &mut Timeline) {
        timeline.step();
        timeline.edit_unsigned(Edit::Replace(self.arena.start.grid.clone()));
        self.sides.iter_mut().for_each(|side| _ = side.end_round());
        (self.phase, self.round, self.scores) = (MatchPhase::Planning, 1, Vec::new());
        self.first_generation = timeline.world().generation();
    }

    /// Steps the world once if a round is running, and ends the round when that is due. Returns the
    /// work that it took.
    pub fn step(&mut self, timeline: &mut Timeline) -> u64 {
        if self.phase != MatchPhase::Running {
            return 1;
        }
        let work = timeline.step();
        let cells = scores(timeline.world().grid());
        self.scores.push(cells);
        if self.scores.len() as u32 == self.round * self.arena.generations {
            let is_over = self.round == self.rounds || cells.contains(&0);
            self.phase = if is_over { MatchPhase::Over } else { MatchPhase::Planning };
            self.round += u32::from(!is_over);
        }
        work
    }

    /// What everyone may know.
    pub fn state(&self, scene: &Scene) -> wire::Match {
        let (cells, is_over) = (scores(&scene.grid), self.phase == MatchPhase::Over);
        let team = |(team, side): (usize, &Side)| {
            Team::builder()
                .name(side.name.clone().unwrap_or_default())
                .species(LIFE[team])
                .budget(self.arena.budget)
                .home(self.arena.homes[team])
                .is_computer(side.computer.is_some())
                .ready(side.is_ready)
                .cells(cells[team])
                .build()
        };
        wire::Match::builder()
            .arena(self.arena.about.id.clone())
            .round(self.round)
            .rounds(self.rounds)
            .generations(self.arena.generations)
            .phase(self.phase)
            .maybe_seconds(self.seconds)
            .maybe_seconds_left(self.time_left().map(|left| left.as_secs_f64().ceil() as u32))
            .maybe_winner(
                (is_over && cells[0] != cells[1]).then_some(u8::from(cells[1] > cells[0])),
            )
            .teams(self.sides.iter().enumerate().map(team).collect())
            .prices(self.arena.prices.clone())
            .first_generation(self.first_generation)
            .scores(if is_over { self.scores.clone() } else { Vec::new() })
            .build()
    }
}
