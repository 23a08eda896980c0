//! Pinning, changing and moving labels.

use lifepool_protocol::limits::MAX_LABEL_TEXT;
use lifepool_protocol::{ErrorCode, LabelChange, NewLabel, Refusal, Role};

use super::command::Requester;
use crate::limits::Resource;
use crate::room::world::{WorldState, cell_at, place_of};
use crate::util::names;

pub(super) fn add(world: &mut WorldState, by: &Requester, new: NewLabel) -> Result<(), Refusal> {
    world.policy.permit_words(&by.visitor)?;
    let label = (checked_text(&new.text)?, checked_place(world, by, new.at)?);
    let is_host = by.visitor.role == Role::Host;
    world.labels.add(label, (by.signature(), is_host), world.timeline.world().scene())?;
    // So that a host can ban their network after they have left.
    world.remember(&by.visitor.caller, &by.name, &by.color);
    by.visitor.caller.allowance.spend(Resource::Chat, 1.0);
    Ok(())
}

pub(super) fn edit(
    world: &mut WorldState,
    by: &Requester,
    change: LabelChange,
) -> Result<(), Refusal> {
    world.policy.permit_words(&by.visitor)?;
    let text = change.text.as_deref().map(checked_text).transpose()?;
    let place = change.at.map(|at| checked_place(world, by, at)).transpose()?;
    world.labels.edit(change.label, text, place)?;
    by.visitor.caller.allowance.spend(Resource::Chat, 1.0);
    Ok(())
}

fn checked_text(text: &str) -> Result<String, Refusal> {
    names::one_line("A label", text, MAX_LABEL_TEXT)
}

/// A resize may have moved the cell since the requester pointed at it.
fn checked_place(world: &WorldState, by: &Requester, at: [i32; 2]) -> Result<[i32; 2], Refusal> {
    let place = place_of(at, by.origin.unwrap_or(world.present().origin()));
    let outside = || ErrorCode::OutOfRange.because("That place is outside the world.");
    cell_at(place, world.present()).map(|_| place).ok_or_else(outside)
}
