//! What a host does about people and links.

use std::sync::Arc;

use lifepool_engine::{Author, Reversal};
use lifepool_protocol::{ErrorCode, Measure, NoticeKind, Person, PersonId, Refusal, Role};

use super::command::Requester;
use super::context::Context;
use super::job::{FollowUp, Job, too_far_back};
use crate::access::ModerationRecord;
use crate::room::members::find_person;

pub(super) fn moderate(
    room: &mut Context,
    by: &Requester,
    id: &PersonId,
    measure: Measure,
) -> Result<FollowUp, Refusal> {
    let (author, person) = find_person(room.world, room.members, id)?;
    if measure == Measure::Revert {
        return revert(room, by, author, &person.name);
    }
    let Person { name, color, link, .. } = person;
    if author == by.author() || room.members.of(author).any(|it| it.visitor.role == Role::Host) {
        return Err(ErrorCode::Forbidden.because("That is a host. Renew the host's link instead."));
    }
    let mut record = room.world.policy.record(author).cloned().unwrap_or_else(|| {
        let (role, outlasts, muted, banned, banned_address) = Default::default();
        ModerationRecord {
            author,
            name: name.clone(),
            color,
            role,
            outlasts,
            muted,
            banned,
            banned_address,
        }
    });
    // Somebody in a crowd may have been forgotten while they were here.
    if let Some(member) = room.members.of(author).next() {
        room.world.remember(&member.visitor.caller, &name, &member.player.color);
    }
    room.world.people.note_moderated(author);
    match measure {
        Measure::Promote => {
            record.role = Some(Role::Editor);
            record.outlasts =
                [Role::Viewer, Role::Editor].into_iter().filter(|it| Some(*it) != link).collect();
        }
        Measure::Demote => record.role = Some(Role::Viewer),
        Measure::Mute | Measure::Unmute => record.muted = measure == Measure::Mute,
        Measure::Ban => record.banned = true,
        Measure::BanAddress => {
            let gone = || {
                ErrorCode::NotFound.because("They left too long ago for their address to be known.")
            };
            let network = room.world.people.get(author).ok_or_else(gone)?.network;
            (record.banned, record.banned_address) = (true, Some(network));
        }
        Measure::Unban => (record.banned, record.banned_address) = (false, None),
        Measure::Kick => {
            let why = ErrorCode::Kicked.because("The host has sent you out of this world.");
            room.members.disconnect(|it| (it.visitor.caller.author == author).then(|| why.clone()));
            room.announce(by, NoticeKind::Moderated, &format!("sent {name} out"), None);
            return Ok(FollowUp::Cancel(author, why));
        }
        _ => return Err(ErrorCode::Malformed.because("This server does not know that measure.")),
    }
    Arc::make_mut(&mut room.world.policy).set(record)?;
    if matches!(measure, Measure::Ban | Measure::BanAddress) {
        room.world.chat.remove_lines_of(author);
        room.world.labels.remove_all_by(author);
        room.announce(by, NoticeKind::Moderated, &format!("banned {name}"), None);
    }
    tracing::info!(world = room.world.id, person = id.0, ?measure, "moderated");
    Ok(FollowUp::ReviewAccess)
}

fn revert(
    room: &mut Context,
    by: &Requester,
    author: Author,
    name: &str,
) -> Result<FollowUp, Refusal> {
    let world = &mut *room.world;
    let (is_beyond_undo, changes_cells) =
        (world.is_beyond_undo(author), world.timeline.reaches_any_of(author));
    if is_beyond_undo && !changes_cells {
        return Err(too_far_back(world, author));
    }
    let has_labels = world.labels.signatures().any(|by| by.author == author);
    let has_set = world.saves.has_any_by(author) || world.settings_log.has_any_by(author);
    if !changes_cells && !has_set && !has_labels {
        return Err(ErrorCode::NothingToDo.because("Nothing that they did is in effect."));
    }
    let reversal = Reversal::Purge(author);
    world.timeline.reverse(by.byline("reverted a player"), reversal)?;
    let rest = if is_beyond_undo {
        ", as far as replay reaches. Only a snapshot takes back the rest"
    } else {
        ""
    };
    let notice = Some(format!("reverted what {name} did{rest}"));
    Ok(FollowUp::Run(Job::Reverse { reversal, notice, percent: 0 }))
}

pub(super) fn renew(
    room: &mut Context,
    by: &Requester,
    role: Role,
    key: String,
) -> Result<FollowUp, Refusal> {
    // After a crash the old key would be back, and the new one the only one that anybody has.
    if let Some(why) = room.persistence.failure() {
        return Err(ErrorCode::Busy.because(format!("No link can be renewed for now. {why}")));
    }
    let old = Arc::make_mut(&mut room.world.policy).renew(role, key.clone());
    room.members.swap_key(by.author(), &old, &key);
    tracing::info!(world = room.world.id, ?role, "renewed a link");
    Ok(FollowUp::ReviewAccess)
}
