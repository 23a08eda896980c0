//! What a team does with its plan, and what it is shown of it.

use lifepool_protocol::{ErrorCode, LookAhead, MatchPhase, Plan, Refusal};

use super::ground::Ground;
use super::{LIFE, Match};
use crate::cells::{Cell, picture};
use crate::edit::Edit;
use crate::scene::Scene;
use crate::world::World;

impl Match {
    pub(super) fn is_planning(&self) -> bool {
        matches!(self.phase, MatchPhase::Waiting | MatchPhase::Planning)
    }

    fn check_planning(&self) -> Result<(), Refusal> {
        let message = match self.phase {
            MatchPhase::Running => "The round is running. You can plan again when it ends.",
            MatchPhase::Over => "The match is over.",
            _ => return Ok(()),
        };
        Err(ErrorCode::Conflict.because(message))
    }

    fn check_may_change(&self, team: usize) -> Result<(), Refusal> {
        self.check_planning()?;
        let message = "Your team is ready. Take that back to change the plan.";
        if self.sides[team].is_ready { Err(ErrorCode::Conflict.because(message)) } else { Ok(()) }
    }

    /// Adds a drawing to a team's plan. Empty space takes cells out of it, and either team's life
    /// counts as its own. What is off its ground is left out; beyond the budget, it is refused whole.
    pub fn draw(
        &mut self,
        team: usize,
        scene: &Scene,
        drawn: impl Iterator<Item = Cell>,
        stroke: Option<u64>,
    ) -> Result<(), Refusal> {
        self.check_may_change(team)?;
        let (ground, mut plan) =
            (Ground::of(team, &self.arena, &scene.grid), self.sides[team].plan.clone());
        let (mut has_effect, mut refusal) = (false, None);
        for (x, y, species) in drawn {
            let species = if LIFE.contains(&species) { LIFE[team] } else { species };
            if species != 0 && self.arena.cost(team, species).is_none() {
                refusal = Some("That species cannot be placed in this arena.");
            } else if species != 0 && !ground.has(x, y) {
                refusal = Some("Place cells on empty ground at your home or near your own life.");
            } else {
                has_effect = true;
                plan.retain(|cell| (cell.0, cell.1) != (x, y));
                plan.extend((species != 0).then_some((x, y, species)));
            }
        }
        let (cost, budget) = (self.arena.cost_of(team, &plan), self.arena.budget);
        if let Some(message) = refusal.filter(|_| !has_effect) {
            return Err(ErrorCode::Forbidden.because(message));
        } else if cost > budget {
            return Err(ErrorCode::Forbidden.because(format!(
                "That would cost {cost}, and you have {budget} for this round."
            )));
        }
        plan.sort_unstable();
        self.sides[team].change_plan(plan, stroke);
        Ok(())
    }

    /// Refuses a pattern that would lose a cell, since the rest would be another pattern.
    pub fn check_fits(&self, team: usize, scene: &Scene, pattern: &[Cell]) -> Result<(), Refusal> {
        self.check_may_change(team)?;
        let ground = Ground::of(team, &self.arena, &scene.grid);
        let fits = pattern.iter().all(|&(x, y, species)| species == 0 || ground.has(x, y));
        let message =
            "All of a pattern must lie on empty ground at your home or near your own life.";
        fits.then_some(()).ok_or_else(|| ErrorCode::Forbidden.because(message))
    }

    /// Empties a team's plan.
    pub fn clear(&mut self, team: usize) -> Result<(), Refusal> {
        self.check_may_change(team).map(|()| self.sides[team].change_plan(Vec::new(), None))
    }

    /// Why a team cannot undo the last change to its plan, or redo one, if it cannot.
    pub fn check_reversal(&self, team: usize, is_redo: bool) -> Result<(), Refusal> {
        self.check_may_change(team)?;
        let side = &self.sides[team];
        let (plans, verb) = if is_redo { (&side.undone, "redo") } else { (&side.earlier, "undo") };
        let nothing =
            || ErrorCode::NothingToDo.because(format!("Your plan has nothing to {verb}."));
        plans.last().map(drop).ok_or_else(nothing)
    }

    /// Undoes the last change to a team's plan, or redoes one.
    pub fn reverse(&mut self, team: usize, is_redo: bool) -> Result<(), Refusal> {
        self.check_reversal(team, is_redo).map(|()| _ = self.sides[team].reverse(is_redo))
    }

    /// Ends a team's planning, or takes that back.
    pub fn set_ready(&mut self, team: usize, is_ready: bool) -> Result<(), Refusal> {
        self.check_planning().map(|()| self.sides[team].is_ready = is_ready)
    }

    /// What only this team may know.
    pub fn plan(&self, team: usize, scene: &Scene) -> Plan {
        let plan = &self.sides[team].plan;
        let runs = plan.iter().map(|&(x, y, species)| (x.into(), y.into(), 1, species));
        let cells = (!plan.is_empty()).then(|| picture(&scene.grid, runs));
        let ground =
            self.is_planning().then(|| Ground::of(team, &self.arena, &scene.grid).picture(team));
        Plan::builder()
            .team(team as u8)
            .spent(self.arena.cost_of(team, plan))
            .maybe_cells(cells)
            .maybe_ground(ground)
            .build()
    }

    /// Gives the means to run the round with only this team's plan, which takes some milliseconds.
    pub fn look_ahead(
        &self,
        team: usize,
        scene: &Scene,
    ) -> Result<impl FnOnce() -> LookAhead + use<>, Refusal> {
        self.check_planning()?;
        let (mut world, generations) = (World::from(scene.clone()), self.arena.generations);
        world.apply(&Edit::of_cells(self.sides[team].plan.iter().copied()));
        Ok(move || {
            let frames = (0..=generations).map(|_| {
                let frame = picture(world.grid(), world.grid().runs());
                world.step();
                frame
            });
            LookAhead::builder().frames(frames.collect()).build()
        })
    }
}
