//! Claiming, changing and freeing plots, and the host's settings for plots and budgets.

use lifepool_engine::Edit;
use lifepool_protocol::{
    Area, Budget, Claim, ErrorCode, NoticeKind, PlotChange, PlotId, PlotRules, Refusal,
};

use super::actions::Execution;
use crate::room::world::{Signature, WorldState, place_of};

const MAX_PER_SECOND: f64 = 1e9;

pub(super) fn check_budget(budget: &Budget) -> Result<(), Refusal> {
    let message = || format!("A budget refills by 0 to {MAX_PER_SECOND} cells a second.");
    let is_usable = (0.0..=MAX_PER_SECOND).contains(&budget.per_second);
    is_usable.then_some(()).ok_or_else(|| ErrorCode::OutOfRange.because(message()))
}

/// Makes the timeline's walls those that the plots have.
fn update_walls(world: &mut WorldState) {
    let walls = world.plots.walls(world.settings.plots.as_ref());
    if walls != world.timeline.world().walls() {
        world.timeline.edit_unsigned(Edit::Walls(walls));
    }
}

impl Execution<'_, '_> {
    pub(super) fn claim(&mut self, Claim { area, walled, .. }: Claim) -> Result<(), Refusal> {
        let (world, by) = (&mut *self.room.world, self.by);
        // A resize may have moved the cells since the requester marked them.
        let origin = world.present().origin();
        let place = place_of([area.x, area.y], by.origin.unwrap_or(origin));
        let area = Area {
            x: place[0].wrapping_sub(origin[0]),
            y: place[1].wrapping_sub(origin[1]),
            ..area
        };
        let (plot, rules) = ((area, walled.unwrap_or(false)), world.settings.plots.as_ref());
        world.plots.claim(plot, (&by.visitor, by.signature()), rules, &world.timeline)?;
        world.remember(&by.visitor.caller, &by.name, &by.color);
        update_walls(world);
        Ok(())
    }

    pub(super) fn change_plot(&mut self, change: PlotChange) -> Result<(), Refusal> {
        let guest = change.let_in.map(|id| {
            let member = self
                .room
                .members
                .get(id)
                .ok_or_else(|| ErrorCode::NotFound.because("That player has left."))?;
            let (name, color) = (member.player.name.clone(), member.player.color.clone());
            Ok::<_, Refusal>(Signature { author: member.visitor.caller.author, name, color })
        });
        let (guest, world) = (guest.transpose()?, &mut *self.room.world);
        let plot = world.plots.get_mut(change.plot)?;
        guest.into_iter().try_for_each(|guest| plot.let_in(guest))?;
        if let Some(person) = &change.shut_out {
            plot.shut_out(person, &world.id, world.timeline.next_gesture());
        }
        plot.walled = change.walled.unwrap_or(plot.walled);
        update_walls(world);
        Ok(())
    }

    pub(super) fn free_plot(&mut self, id: PlotId) -> Result<(), Refusal> {
        let owner = self.room.world.plots.free(id)?.owner;
        update_walls(self.room.world);
        if owner.author != self.by.author() {
            self.announce(NoticeKind::Moderated, &format!("freed {}'s plot", owner.name));
        }
        Ok(())
    }

    pub(super) fn set_plot_rules(&mut self, rules: PlotRules) {
        let world = &mut *self.room.world;
        let had_walls = !world.timeline.world().walls().is_empty();
        world.settings.plots = Some(rules);
        update_walls(world);
        match (had_walls, !world.timeline.world().walls().is_empty()) {
            (true, false) => self.announce(NoticeKind::Configured, "dropped all walls"),
            (false, true) => self.announce(NoticeKind::Configured, "raised the walls again"),
            _ => {}
        }
    }
}
