//! What actions mean in a challenge or a match, where that differs from a sandbox.

use lifepool_engine::{Cell, Challenge, Edit};
use lifepool_protocol::{AttemptPhase, Configure, ErrorCode, Figure, Intent, Refusal};

use super::actions::Execution;
use super::command::Action;
use crate::limits::Resource;
use crate::room::world::{Game, WorldState};

/// Whether the game has dealt with an action. If not, it does what it does in a sandbox.
pub(super) enum Handling {
    Done,
    AsUsual,
    /// As usual, and unless that is refused, a challenge's run then ends.
    EndsRun,
    /// As usual, and a challenge's run then begins.
    BeginsRun,
}

/// Whether it would change what a game is played on.
fn changes_the_board(action: &Action) -> bool {
    match action {
        Action::Intent(Intent::Configure(Configure {
            edges,
            heal,
            new_home,
            plots,
            budget,
            ..
        })) => {
            edges.is_some() || heal.or(*new_home).is_some() || plots.is_some() || budget.is_some()
        }
        Action::Intent(Intent::Resize { .. } | Intent::Rules(_) | Intent::Jump { .. })
        | Action::Replace(_) => true,
        _ => false,
    }
}

fn is_reversal_or_restore(intent: &Intent) -> bool {
    use Intent::*;
    matches!(
        intent,
        Undo | Redo | Revert { .. } | Restore(_) | LoadSave { .. } | RestoreSnapshot { .. }
    )
}

pub(super) fn not_in_this_world() -> Refusal {
    ErrorCode::Conflict.because("That belongs to a kind of game that this world is not.")
}

impl Execution<'_, '_> {
    pub(super) fn play(&mut self, action: &Action) -> Result<Handling, Refusal> {
        match (&self.room.world.game, action) {
            (Game::Sandbox, _) => Ok(Handling::AsUsual),
            _ if changes_the_board(action) => Err(ErrorCode::Forbidden.because(
                "That cannot be changed in a game. A duplicate of this world is a sandbox.",
            )),
            (Game::Challenge(game), Action::Intent(intent)) => {
                self.play_challenge(&game.challenge.clone(), intent)
            }
            (Game::Match(_), Action::Intent(intent)) => self.play_match(intent),
            _ => Ok(Handling::AsUsual),
        }
    }

    /// For when an action has done what it does in a sandbox.
    pub(super) fn finish_playing(&mut self, handling: Handling) -> Result<(), Refusal> {
        let WorldState { game, timeline, settings, .. } = self.room.world;
        match (game, handling) {
            (Game::Challenge(game), Handling::BeginsRun) => game.begin(timeline.world().scene())?,
            (Game::Challenge(game), Handling::EndsRun) => {
                game.reset();
                settings.paused = true;
            }
            _ => {}
        }
        Ok(())
    }

    /// Nothing for an intent that is no drawing.
    fn drawn_cells(&mut self, intent: &Intent) -> Result<Option<Vec<Cell>>, Refusal> {
        let figures = match intent {
            Intent::Paint(paint) => &vec![Figure::Paint(paint.clone())],
            Intent::Draw { figures } => figures,
            _ => return Ok(None),
        };
        let (scene, max_side) = (self.room.world.present(), self.room.services.config.max_side);
        let sketch =
            self.room.held.sketch(None, figures, scene, max_side, &mut self.room.budget)?;
        self.by.visitor.caller.allowance.spend(Resource::Cells, sketch.cells() as f64);
        Ok(Some(sketch.each_cell().collect()))
    }

    /// Any change to the placed cells ends the run that is shown.
    fn play_challenge(
        &mut self,
        challenge: &Challenge,
        intent: &Intent,
    ) -> Result<Handling, Refusal> {
        if let Some(cells) = self.drawn_cells(intent)? {
            let edit = challenge.edit_for(self.room.world.present(), cells.into_iter())?;
            if edit != Edit::of_cells([]) {
                self.edit(edit, "placed cells")?;
            }
        } else if *intent == Intent::Clear {
            self.edit(Edit::Replace(challenge.start().grid.clone()), "took all cells back")?;
        }
        let WorldState { game: Game::Challenge(game), timeline, settings, .. } = self.room.world
        else {
            return Ok(Handling::AsUsual);
        };
        let present = timeline.world().scene();
        match intent {
            Intent::Pause { paused } => {
                if !paused && game.phase() != AttemptPhase::Running {
                    game.begin(present)?;
                }
                settings.paused = *paused;
            }
            Intent::Demonstrate { solution } => {
                game.demonstrate(solution)?;
                settings.paused = false;
            }
            Intent::Step { .. } if game.phase() == AttemptPhase::Placing => {
                return Ok(Handling::BeginsRun);
            }
            Intent::Paint(_) | Intent::Draw { .. } | Intent::Clear | Intent::Reset => {
                game.reset();
                settings.paused = true;
            }
            _ if is_reversal_or_restore(intent) => return Ok(Handling::EndsRun),
            _ => return Ok(Handling::AsUsual),
        }
        Ok(Handling::Done)
    }

    fn play_match(&mut self, intent: &Intent) -> Result<Handling, Refusal> {
        let (cells, by) = (self.drawn_cells(intent)?, self.by);
        let WorldState { game: Game::Match(game), timeline, policy, .. } = self.room.world else {
            return Ok(Handling::AsUsual);
        };
        let team = policy.seat_of(&by.visitor.caller).ok_or_else(|| {
            ErrorCode::Forbidden
                .because("You have no seat in this match, so you can only watch it.")
        });
        let stroke =
            by.submission().and_then(|it| Some(it.session.number ^ u64::from(it.gesture?)));
        match (cells, intent) {
            (Some(cells), _) => {
                let (team, scene) = (team?, timeline.world().scene());
                if matches!(intent, Intent::Draw { figures } if matches!(figures[..], [Figure::Paste(_)]))
                {
                    game.check_fits(team, scene, &cells)?;
                }
                game.draw(team, scene, cells.into_iter(), stroke)
            }
            (_, Intent::Clear) => game.clear(team?),
            (_, Intent::Undo | Intent::Redo) => game.reverse(team?, *intent == Intent::Redo),
            (_, Intent::Ready | Intent::Reset) => game.set_ready(team?, *intent == Intent::Ready),
            (_, Intent::Rematch) => game.ask_for_rematch(team?),
            (_, Intent::Pause { .. } | Intent::Step { .. } | Intent::Speed { .. }) => {
                Err(ErrorCode::Forbidden
                    .because("A match runs by itself once both teams are ready."))
            }
            _ if is_reversal_or_restore(intent) => {
                Err(ErrorCode::Forbidden.because("A match cannot go back."))
            }
            _ => return Ok(Handling::AsUsual),
        }?;
        Ok(Handling::Done)
    }
}
