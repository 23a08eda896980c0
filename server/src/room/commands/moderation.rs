//! What a host does about people and links.

use std::sync::Arc;

use lifepool_engine::Reversal;
use lifepool_protocol::{ErrorCode, Keys, Measure, NoticeKind, Person, PersonId, Refusal, Role};

use super::command::Requester;
use super::context::Context;
use super::job::{FollowUp, Job};
use crate::access::ModerationRecord;
use crate::room::members::find_person;

pub(super) fn moderate(
    room: &mut Context,
    by: &Requester,
    id: &PersonId,
    measure: Measure,
) -> Result<FollowUp, Refusal> {
    let (author, Person { name, color, .. }) = find_person(room.world, room.members, id)?;
    if measure == Measure::Revert {
        let (reversal, timeline) = (Reversal::Purge(author), &mut room.world.timeline);
        let reach =
            if timeline.reaches_all_of(author) { "" } else { ", as far back as can be replayed" };
        timeline.reverse(by.author(), reversal)?;
        let notice = Some(format!("reverted what {name} did{reach}"));
        return Ok(FollowUp::Run(Job::Reverse { reversal, notice, percent: 0 }));
    }
    if author == by.author() || room.members.of(author).any(|it| it.visitor.role == Role::Host) {
        return Err(ErrorCode::Forbidden.because("That is a host. Renew the host's link instead."));
    }
    let mut record = room.world.policy.record(author).cloned().unwrap_or_else(|| {
        let (role, muted, banned, banned_address) = Default::default();
        ModerationRecord { author, name: name.clone(), color, role, muted, banned, banned_address }
    });
    match measure {
        Measure::Promote => record.role = Some(Role::Editor),
        Measure::Demote => record.role = Some(Role::Viewer),
        Measure::Mute | Measure::Unmute => record.muted = measure == Measure::Mute,
        Measure::Ban => record.banned = true,
        Measure::BanAddress => {
            let gone =
                || ErrorCode::NotFound.because("They have left, so their address is not known.");
            let member = room.members.of(author).next().ok_or_else(gone)?;
            (record.banned, record.banned_address) = (true, Some(member.visitor.caller.network));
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
        room.announce(by, NoticeKind::Moderated, &format!("banned {name}"), None);
    }
    tracing::info!(world = room.world.id, person = id.0, ?measure, "moderated");
    Ok(FollowUp::ReviewAccess)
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
    let Keys { host, editor, viewer } = &mut Arc::make_mut(&mut room.world.policy).keys;
    let slot = match role {
        Role::Host => host,
        Role::Editor => editor,
        _ => viewer,
    };
    room.members.swap_key(by.author(), &std::mem::replace(slot, key.clone()), &key);
    tracing::info!(world = room.world.id, ?role, "renewed a link");
    Ok(FollowUp::ReviewAccess)
}
