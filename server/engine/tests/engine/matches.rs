//! The course of a match, the fairness of the arenas, and the computer's strength.
//!
//! `GAMES=100 cargo test --package lifepool-engine matches -- --nocapture` plays more, and prints the scores.

use std::time::Duration;

use fastrand::Rng;
use lifepool_engine::{Arena, Cell, Match, Scene, Timeline};
use lifepool_protocol::{self as wire, ComputerLevel, MatchPhase, NewMatch};
use rayon::prelude::*;

const BLOCK: &[(u16, u16)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];
const BLINKER: &[(u16, u16)] = &[(0, 0), (1, 0), (2, 0)];
const GLIDER: &[(u16, u16)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const R_PENTOMINO: &[(u16, u16)] = &[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

struct Game {
    game: Match,
    timeline: Timeline,
}

impl Game {
    fn new(request: NewMatch, seed: u64) -> Self {
        let mut game = Match::new(&request, seed).unwrap();
        game.take_seat(0, None);
        game.take_seat(1, None);
        Self { timeline: Timeline::new(game.arena().start.clone().into()), game }
    }

    fn scene(&self) -> &Scene {
        self.timeline.world().scene()
    }

    fn state(&self) -> wire::Match {
        self.game.state(self.scene())
    }

    fn draw(&mut self, team: usize, cells: Vec<Cell>) -> Result<(), String> {
        let scene = self.scene().clone();
        self.game.draw(team, &scene, cells.into_iter(), None).map_err(|why| why.message)
    }

    fn wait(&mut self, time: Duration) {
        self.game.advance(&mut self.timeline, time, &mut { u64::MAX });
        while self.game.phase() == MatchPhase::Running {
            self.game.step(&mut self.timeline);
        }
    }

    fn end_round(&mut self, teams: &[usize]) {
        teams.iter().for_each(|team| self.game.set_ready(*team, true).unwrap());
        self.wait(Duration::ZERO);
    }
}

fn shape(shape: &[(u16, u16)], [x, y]: [u16; 2]) -> Vec<Cell> {
    shape.iter().map(|(dx, dy)| (x + dx, y + dy, 1)).collect()
}

#[test]
fn a_newborn_takes_its_parents_majority_and_a_cell_that_both_want_goes_to_neither() {
    let mut game = Game::new(NewMatch::builder().rounds(4).build(), 0);
    // A block each round takes a team seven cells further.
    for (left, right) in [(22, 40), (28, 34)] {
        game.draw(0, shape(BLOCK, [left, 30])).unwrap();
        game.draw(1, shape(BLOCK, [right, 30])).unwrap();
        game.end_round(&[0, 1]);
    }
    game.draw(0, vec![(31, 24, 1), (32, 24, 1), (31, 36, 1)]).unwrap();
    game.draw(1, vec![(31, 25, 1), (31, 36, 1)]).unwrap();
    (0..2).for_each(|team| game.game.set_ready(team, true).unwrap());
    game.game.advance(&mut game.timeline, Duration::ZERO, &mut 1);
    assert_eq!([game.scene().grid.get(31, 25), game.scene().grid.get(31, 36)], [2, 0]);
    game.game.step(&mut game.timeline);
    assert_eq!(game.scene().grid.get(32, 25), 1);
}

#[test]
fn a_plan_keeps_to_its_ground_and_its_budget_and_can_be_taken_back() {
    let mut game = Game::new(NewMatch::builder().arena("siege".into()).build(), 0);
    let spent = |game: &Game| game.game.plan(0, game.scene()).spent;
    assert!(game.draw(0, vec![(40, 30, 1)]).unwrap_err().contains("at your home"));
    assert!(game.draw(0, vec![(10, 30, 6)]).unwrap_err().contains("cannot be placed"));
    game.draw(0, vec![(7, 30, 1), (8, 30, 2), (9, 30, 5)]).unwrap();
    assert_eq!(spent(&game), 1 + 4);
    assert!(game.draw(0, (20..40).map(|y| (12, y, 1)).collect()).unwrap_err().contains("cost 25"));
    game.draw(0, vec![(9, 30, 0)]).unwrap();
    assert_eq!(spent(&game), 1);
    game.game.reverse(0, false).unwrap();
    assert_eq!((spent(&game), game.scene().grid.population()[1]), (5, 0));
}

#[test]
fn the_clock_lands_what_is_planned_a_team_that_dies_out_loses_and_a_rematch_begins_afresh() {
    let mut game = Game::new(NewMatch::builder().seconds(30).build(), 0);
    game.draw(1, shape(BLOCK, [45, 30])).unwrap();
    game.wait(Duration::from_secs(29));
    assert_eq!((game.state().phase, game.state().seconds_left), (MatchPhase::Planning, Some(1)));
    game.wait(Duration::from_secs(1));
    let state = game.state();
    assert_eq!((state.phase, state.round, state.winner), (MatchPhase::Over, 1, Some(1)));
    assert_eq!(state.scores, [[0, 4]; 60]);

    for (team, phase) in [(0, MatchPhase::Over), (1, MatchPhase::Planning)] {
        game.game.ask_for_rematch(team).unwrap();
        game.wait(Duration::ZERO);
        assert_eq!(game.state().phase, phase);
    }
    assert_eq!((game.state().first_generation, game.scene().grid.occupied()), (61, 0));
}

#[test]
fn in_every_arena_the_same_moves_half_a_turn_apart_end_in_a_draw() {
    assert!(Arena::all().len() >= 3);
    for arena in Arena::all() {
        let mut game = Game::new(NewMatch::builder().arena(arena.about.id.clone()).build(), 0);
        let mut rng = Rng::with_seed(1);
        while game.game.phase() != MatchPhase::Over {
            for _ in 0..100 {
                let mut cells = shape(R_PENTOMINO, [rng.u16(..61), rng.u16(..61)]);
                cells[0].2 = rng.choice([1, 1, 1, 3, 4, 5]).unwrap();
                let turned =
                    cells.iter().map(|&(x, y, species)| (63 - x, 63 - y, species)).collect();
                assert_eq!(game.draw(0, cells), game.draw(1, turned));
            }
            game.end_round(&[0, 1]);
        }
        let state = game.state();
        assert!(state.scores.iter().all(|[one, other]| one == other) && state.scores[0][0] > 0);
        assert_eq!(state.winner, None, "{}", arena.about.id);
    }
}

/// Spends its whole budget on moves of one kind, in random places. Returns how many games of a
/// hundred the computer wins, in all arenas by turns.
fn computer_wins(
    level: ComputerLevel,
    name: &str,
    games: u64,
    a_move: fn(&mut Rng) -> Vec<(u16, u16)>,
) -> u64 {
    let games = std::env::var("GAMES").map_or(games, |games| games.parse().unwrap());
    let is_won = |seed: &u64| {
        let arena = Arena::all()[*seed as usize % Arena::all().len()].about.id.clone();
        let mut game = Game::new(NewMatch::builder().arena(arena).computer(level).build(), *seed);
        let mut rng = Rng::with_seed(*seed);
        while game.game.phase() != MatchPhase::Over {
            for _ in 0..80 {
                let (cells, before) = (
                    shape(&a_move(&mut rng), [rng.u16(..61), rng.u16(..61)]),
                    game.game.plan(0, game.scene()).spent,
                );
                let count = cells.len() as u32;
                // A move that is partly off the ground is another move.
                if game.draw(0, cells).is_ok()
                    && game.game.plan(0, game.scene()).spent != before + count
                {
                    _ = game.game.reverse(0, false);
                }
            }
            game.end_round(&[0]);
        }
        game.state().winner == Some(1)
    };
    let percent = (0..games).into_par_iter().filter(is_won).count() as u64 * 100 / games;
    println!("{level:?} against {name}: {percent}% of {games} games");
    percent
}

fn random_clump(rng: &mut Rng) -> Vec<(u16, u16)> {
    (0..9).map(|at| (at % 3, at / 3)).filter(|_| rng.u8(..9) < 5).collect()
}

#[test]
fn the_hard_computer_beats_random_play() {
    assert!(computer_wins(ComputerLevel::Hard, "random clumps", 10, random_clump) >= 90);
}

#[test]
fn the_easy_computer_can_be_beaten_and_the_medium_one_is_stronger() {
    let [easy, medium] = [ComputerLevel::Easy, ComputerLevel::Medium]
        .map(|level| computer_wins(level, "R-pentominoes", 12, |_| R_PENTOMINO.into()));
    assert!(0 < easy && easy < medium && easy < 75);
}

#[test]
fn no_single_dull_move_beats_the_hard_computer() {
    let beats =
        |name, a_move| assert!(computer_wins(ComputerLevel::Hard, name, 4, a_move) >= 75, "{name}");
    beats("blocks", |_| BLOCK.into());
    beats("blinkers", |_| BLINKER.into());
    beats("gliders", |_| GLIDER.into());
    beats("R-pentominoes", |_| R_PENTOMINO.into());
}
