//! What a host sees of people, and does about them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lifepool_engine::{Author, Reversal};
use lifepool_protocol::{
    ErrorCode, Keys, Measure, NoticeKind, People, Person, PersonId, Refusal, Role,
};

use super::Room;
use super::job::Task;
use super::orders::Asker;
use crate::access::{Standing, fingerprint};

const MAX_LISTED: usize = 1000;

impl Room {
    fn person_id(&self, Author(number): Author) -> PersonId {
        PersonId(format!("{:016x}", fingerprint(&format!("person {} {number}", self.id))))
    }

    /// Everyone who is known, once each: those here, those dealt with, then those who left a trace.
    fn everyone(&self) -> impl Iterator<Item = (Author, Person)> {
        let painters = self.timeline.authors();
        let gestures: HashMap<_, _> =
            painters.iter().map(|(it, count)| (it.author, *count)).collect();
        let here = self.audience.members().map(|it| {
            (it.visitor.caller.author, &it.player.name, &it.player.color, Some(it.player.role))
        });
        let judged = self.door.standings.iter().map(|it| (it.author, &it.name, &it.color, None));
        let painted = painters.into_iter().map(|(it, _)| (it.author, &it.name, &it.color, None));
        let spoke =
            self.chat.lines().rev().map(|(author, it)| (*author, &it.name, &it.color, None));
        let mut listed = HashSet::new();
        let all = here.chain(judged).chain(painted).chain(spoke);
        all.filter(move |(author, ..)| listed.insert(*author)).map(
            move |(author, name, color, role)| {
                let standing = self.door.standing(author);
                let person = Person::builder()
                    .id(self.person_id(author))
                    .name(name)
                    .color(color)
                    .here(role.is_some())
                    .maybe_role(role.or(standing.and_then(|it| it.role)))
                    .muted(standing.is_some_and(|it| it.muted))
                    .banned(standing.is_some_and(|it| it.banned))
                    .gestures(gestures.get(&author).map_or(0, |count| *count as u32));
                (author, person.build())
            },
        )
    }

    pub(crate) fn people(&self) -> People {
        let mut people: Vec<_> = self.everyone().map(|(_, person)| person).collect();
        if people.len() > MAX_LISTED {
            // In a crowd, those who only watch give way.
            let is_idle = |it: &Person| {
                it.here && it.gestures == 0 && it.role == Some(Role::Viewer) && !it.muted
            };
            people.sort_by_key(is_idle);
            people.truncate(MAX_LISTED);
        }
        People::builder().people(people).build()
    }

    pub(super) fn moderate(
        &mut self,
        id: &PersonId,
        measure: Measure,
        asker: &Asker,
    ) -> Result<Option<Task>, Refusal> {
        let found = self.everyone().find(|(_, person)| person.id == *id);
        let (author, Person { name, color, .. }) =
            found.ok_or_else(|| ErrorCode::NotFound.because("This world knows no such person."))?;
        if measure == Measure::Revert {
            let reversal = Reversal::Purge(author);
            let reach = if self.timeline.reaches_all_of(author) {
                ""
            } else {
                ", as far back as can be replayed"
            };
            self.timeline.reverse(asker.visitor.caller.author, reversal)?;
            let news = Some(format!("reverted what {name} did{reach}"));
            return Ok(Some(Task::Reverse { reversal, news, percent: 0 }));
        }
        let visitors = || {
            self.audience.members().map(|it| &it.visitor).filter(|it| it.caller.author == author)
        };
        if author == asker.visitor.caller.author
            || visitors().any(|visitor| visitor.role == Role::Host)
        {
            return Err(
                ErrorCode::Forbidden.because("That is a host. Renew the host's link instead.")
            );
        }
        let unknown = || Standing {
            author,
            name: name.clone(),
            color,
            role: None,
            muted: false,
            banned: false,
            banned_address: None,
        };
        let mut standing = self.door.standing(author).cloned().unwrap_or_else(unknown);
        match measure {
            Measure::Promote => standing.role = Some(Role::Editor),
            Measure::Demote => standing.role = Some(Role::Viewer),
            Measure::Mute | Measure::Unmute => standing.muted = measure == Measure::Mute,
            Measure::Ban => standing.banned = true,
            Measure::BanAddress => {
                let gone = || {
                    ErrorCode::NotFound.because("They have left, so their address is not known.")
                };
                let visitor = visitors().next().ok_or_else(gone)?;
                (standing.banned, standing.banned_address) = (true, Some(visitor.caller.household));
            }
            Measure::Unban => (standing.banned, standing.banned_address) = (false, None),
            Measure::Kick => {
                let why = ErrorCode::Kicked.because("The host has sent you out of this world.");
                self.audience.expel(author, &why);
                self.refuse_orders(|asker| {
                    (asker.visitor.caller.author == author).then(|| why.clone())
                });
                self.announce(asker, NoticeKind::Moderated, &format!("sent {name} out"), None);
                return Ok(None);
            }
            _ => {
                return Err(ErrorCode::Malformed.because("This server does not know that measure."));
            }
        }
        Arc::make_mut(&mut self.door).set(standing)?;
        if matches!(measure, Measure::Ban | Measure::BanAddress) {
            self.chat.remove_lines_of(author);
            self.announce(asker, NoticeKind::Moderated, &format!("banned {name}"), None);
        }
        tracing::info!(world = self.id, person = id.0, ?measure, "moderated");
        self.review_everyone();
        Ok(None)
    }

    pub(super) fn renew(&mut self, role: Role, key: String, asker: &Asker) -> Result<(), Refusal> {
        // After a crash the old key would be back, and the new one the only one that anybody has.
        if let Some(trouble) = self.ledger.trouble() {
            return Err(
                ErrorCode::Busy.because(format!("No link can be renewed for now. {trouble}"))
            );
        }
        let Keys { host, editor, viewer } = &mut Arc::make_mut(&mut self.door).keys;
        let slot = match role {
            Role::Host => host,
            Role::Editor => editor,
            _ => viewer,
        };
        let old = std::mem::replace(slot, key.clone());
        self.audience.swap_key(asker.visitor.caller.author, &old, &key);
        tracing::info!(world = self.id, ?role, "renewed a link");
        self.review_everyone();
        Ok(())
    }

    /// Asks the door again about all who are here, and stops what they may no longer do.
    pub(super) fn review_everyone(&mut self) {
        let (door, access) = (self.door.clone(), self.settings.access);
        self.audience.review(&door, access);
        let editors = self.audience.members().filter(|member| member.visitor.role >= Role::Editor);
        let editors: HashSet<_> = editors.map(|member| member.player.id).collect();
        self.refuse_orders(|asker| {
            if asker.player().is_some_and(|id| editors.contains(&id)) {
                return None;
            }
            let visitor = door.admit(asker.visitor.caller.clone(), access);
            visitor.and_then(|visitor| visitor.permit(asker.visitor.role.min(Role::Editor))).err()
        });
    }
}
