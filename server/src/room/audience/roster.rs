//! Who comes and goes, and under which name and role.

use lifepool_engine::Author;
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{Access, Event, Player, PlayerId, Refusal, Welcome};

use super::Audience;
use crate::access::Door;
use crate::names;
use crate::room::member::{Arrival, Member};
use crate::room::outbox::Outbox;

const COLORS: [&str; 10] = [
    "#ff8a80", "#64d8ff", "#ffd166", "#b9a2ff", "#6fe3a5", "#ff9ed2", "#ffab66", "#8fb4ff",
    "#cde66b", "#5fe0d0",
];

impl Audience {
    pub(in crate::room) fn join(
        &mut self,
        id: PlayerId,
        arrival: Arrival,
        muted: bool,
        outbox: Outbox,
    ) {
        let Arrival { visitor, name, .. } = &arrival;
        let (name, color) = (
            self.claim_name(id, visitor.caller.author, name.clone()),
            self.free_color(id).to_owned(),
        );
        let player = Player::builder()
            .id(id)
            .name(name)
            .color(color)
            .role(visitor.role)
            .muted(muted)
            .build();
        self.members.insert(id, Member::new(player.clone(), arrival, outbox));
        self.tell(id, &Event::Welcome(Welcome::builder().you(player).build()));
        self.broadcast.has_newcomers = true;
        self.broadcast.roster_changed();
    }

    fn free_color(&self, id: PlayerId) -> &'static str {
        let newest = || self.members.values().rev().take(2 * COLORS.len());
        let unused = COLORS.into_iter().find(|color| newest().all(|m| m.player.color != *color));
        unused.unwrap_or(COLORS[id.0 as usize % COLORS.len()])
    }

    /// A name that somebody else here has gets a number, so that nobody passes for another.
    fn claim_name(&mut self, id: PlayerId, author: Author, wanted: String) -> String {
        let (mut name, mut number) = (wanted.clone(), u64::from(id.0));
        while self.names.get(&names::likeness(&name)).is_some_and(|(owner, _)| *owner != author) {
            number += 1;
            let room = MAX_PLAYER_NAME - format!(" {number}").len();
            name = format!("{wanted:.room$} {number}");
        }
        self.names.entry(names::likeness(&name)).or_insert((author, 0)).1 += 1;
        name
    }

    fn release_name(&mut self, name: &str) {
        let likeness = names::likeness(name);
        if let Some((_, uses)) = self.names.get_mut(&likeness) {
            *uses -= 1;
            if *uses == 0 {
                self.names.remove(&likeness);
            }
        }
    }

    pub(in crate::room) fn rename(&mut self, id: PlayerId, name: &str) -> Result<(), Refusal> {
        let wanted = names::checked(name, MAX_PLAYER_NAME)?;
        if let Some(member) = self.members.get(&id) {
            let (player, author) = (member.player.clone(), member.visitor.caller.author);
            self.release_name(&player.name);
            let name = self.claim_name(id, author, wanted);
            self.change_player(id, |player| player.name = name);
        }
        Ok(())
    }

    fn change_player(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let before = member.player.clone();
        change(&mut member.player);
        if member.player != before {
            member.told.undo = None;
            let event = Event::You(member.player.clone());
            self.tell(id, &event);
            self.broadcast.roster_changed();
        }
    }

    pub(in crate::room) fn leave(&mut self, id: PlayerId) -> Option<Outbox> {
        self.pasts.remove(&id);
        self.views.remove(&id);
        self.set_draft(id, None);
        let member = self.members.remove(&id)?;
        self.release_name(&member.player.name);
        self.broadcast.roster_changed();
        Some(member.outbox)
    }

    fn close(&mut self, id: PlayerId, why: &Refusal) {
        if let Some(outbox) = self.leave(id) {
            outbox.close(why.clone());
        }
    }

    fn ids_where(&self, is_meant: impl Fn(&Member) -> bool) -> Vec<PlayerId> {
        self.members().filter(|member| is_meant(member)).map(|member| member.player.id).collect()
    }

    /// Lets everyone go.
    pub(in crate::room) fn dismiss(&mut self, why: &Refusal) {
        self.ids_where(|_| true).into_iter().for_each(|id| self.close(id, why));
    }

    pub(in crate::room) fn expel(&mut self, author: Author, why: &Refusal) {
        self.ids_where(|it| it.visitor.caller.author == author)
            .into_iter()
            .for_each(|id| self.close(id, why));
    }

    pub(in crate::room) fn swap_key(&mut self, author: Author, old: &str, new: &str) {
        let callers = self.members.values_mut().map(|member| &mut member.visitor.caller);
        callers
            .filter(|caller| caller.author == author)
            .for_each(|caller| caller.swap_key(old, new));
    }

    pub(in crate::room) fn review(&mut self, door: &Door, access: Access) {
        for id in self.ids_where(|_| true) {
            let Some(member) = self.members.get_mut(&id) else { continue };
            match door.admit(member.visitor.caller.clone(), access) {
                Ok(visitor) => {
                    let (role, muted) = (visitor.role, door.is_muted(&visitor));
                    if std::mem::replace(&mut member.visitor, visitor).role > role {
                        self.set_draft(id, None);
                    }
                    self.change_player(id, |player| (player.role, player.muted) = (role, muted));
                }
                Err(why) => self.close(id, &why),
            }
        }
    }
}
