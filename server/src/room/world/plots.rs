//! The parts of a world that only their owners, their guests and the hosts may change.

use std::net::IpAddr;

use lifepool_engine::{Author, Scene, Sketch, Timeline};
use lifepool_protocol::common::area;
use lifepool_protocol::limits::{MAX_PLOT_GUESTS, MAX_PLOTS};
use lifepool_protocol::{
    Area, ErrorCode, GestureId, PersonId, Plot, PlotId, PlotMember, PlotRules, Refusal, Role,
};
use serde::{Deserialize, Serialize};

use super::budgets::PLAYERS_PER_ADDRESS;
use super::known_people::person_id;
use super::labels::{Signature, place_of};
use crate::access::Visitor;

/// The longest side of a plot in an endless world.
const MAX_ENDLESS_SIDE: u32 = 4096;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plots {
    /// The oldest is first.
    list: Vec<Entry>,
    next_id: u64,
    #[serde(skip)]
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    id: PlotId,
    /// On the plane that stays put, so that it follows its cells through a resize.
    place: Area,
    pub(crate) walled: bool,
    pub(crate) owner: Signature,
    address: Option<IpAddr>,
    guests: Vec<Signature>,
    /// Earlier gestures may have painted in it, so those who are kept out cannot take them back.
    closed_since: GestureId,
}

fn forbidden(message: impl Into<String>) -> Refusal {
    ErrorCode::Forbidden.because(message)
}

impl Entry {
    fn area(&self, scene: &Scene) -> Area {
        let [x, y] = scene.origin();
        Area { x: self.place.x.wrapping_sub(x), y: self.place.y.wrapping_sub(y), ..self.place }
    }

    pub(crate) fn let_in(&mut self, guest: Signature) -> Result<(), Refusal> {
        if self.members().any(|it| it.author == guest.author) {
            return Ok(());
        } else if self.guests.len() >= MAX_PLOT_GUESTS {
            return Err(
                ErrorCode::Full.because(format!("A plot has {MAX_PLOT_GUESTS} guests at most."))
            );
        }
        self.guests.push(guest);
        Ok(())
    }

    /// `now` is the world's next gesture.
    pub(crate) fn shut_out(&mut self, person: &PersonId, world: &str, now: GestureId) {
        self.guests.retain(|guest| person_id(world, guest.author) != *person);
        self.closed_since = now;
    }

    fn members(&self) -> impl Iterator<Item = &Signature> {
        [&self.owner].into_iter().chain(&self.guests)
    }
}

impl Plots {
    pub(crate) fn were_ever_used(&self) -> bool {
        self.next_id > 0
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn list(&self, world: &str, scene: &Scene) -> Vec<Plot> {
        let member = |it: &Signature| {
            PlotMember::builder()
                .person(person_id(world, it.author))
                .name(it.name.clone())
                .color(it.color.clone())
                .build()
        };
        let plot = |it: &Entry| {
            let plot = Plot::builder().id(it.id).area(it.area(scene)).walled(it.walled);
            plot.owner(member(&it.owner)).guests(it.guests.iter().map(member).collect()).build()
        };
        self.list.iter().map(plot).collect()
    }

    /// On the plane that stays put.
    pub(crate) fn walls(&self, rules: Option<&PlotRules>) -> Vec<Area> {
        let stand = rules.is_none_or(|rules| rules.walls != Some(false));
        self.list.iter().filter(|it| it.walled && stand).map(|it| it.place).collect()
    }

    /// A host is held to no size or number.
    pub(crate) fn claim(
        &mut self,
        (area, walled): (Area, bool),
        (visitor, owner): (&Visitor, Signature),
        rules: Option<&PlotRules>,
        timeline: &Timeline,
    ) -> Result<(), Refusal> {
        let (scene, address) = (timeline.world().scene(), visitor.caller.limited_address);
        let rules = rules.filter(|rules| rules.per_player > 0);
        let rules =
            rules.ok_or_else(|| forbidden("The host has not opened this world for plots."))?;
        if !area::contains(scene.grid.area(), area) {
            return Err(ErrorCode::OutOfRange
                .because("A plot lies inside the world, and has at least one cell."));
        }
        if scene.grid.is_endless() && area.width.max(area.height) > MAX_ENDLESS_SIDE {
            let message = format!("A plot here has sides of {MAX_ENDLESS_SIDE} cells at most.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
        if let Some(other) =
            self.list.iter().find(|it| area::overlap(it.area(scene), area).is_some())
        {
            return Err(
                ErrorCode::Conflict.because(format!("That overlaps {}'s plot.", other.owner.name))
            );
        }
        if visitor.role < Role::Host {
            self.admit(area, owner.author, address, rules)?;
        }
        if self.list.len() >= MAX_PLOTS {
            return Err(ErrorCode::Full.because(format!("A world has {MAX_PLOTS} plots at most.")));
        }
        let [x, y] = place_of([area.x, area.y], scene.origin());
        let (id, place, closed_since) =
            (PlotId(self.next_id), Area { x, y, ..area }, timeline.next_gesture());
        self.list.push(Entry {
            id,
            place,
            walled,
            owner,
            address,
            guests: Vec::new(),
            closed_since,
        });
        (self.next_id, self.version) = (self.next_id + 1, self.version + 1);
        Ok(())
    }

    fn admit(
        &self,
        area: Area,
        author: Author,
        address: Option<IpAddr>,
        rules: &PlotRules,
    ) -> Result<(), Refusal> {
        let own = self.list.iter().filter(|it| it.owner.author == author).count() as u32;
        let of_address =
            self.list.iter().filter(|it| address.is_some() && it.address == address).count() as u32;
        let (cells, PlotRules { per_player, max_cells, .. }) = (area.width * area.height, rules);
        if cells > *max_cells {
            Err(ErrorCode::OutOfRange.because(format!(
                "A plot here has {max_cells} cells at most, and that has {cells}."
            )))
        } else if own >= *per_player {
            Err(ErrorCode::Full.because(format!("You have as many plots as a player may have here, which is {per_player}. Give one up first.")))
        } else if of_address >= per_player.saturating_mul(PLAYERS_PER_ADDRESS) {
            Err(ErrorCode::Full.because("Your network has too many plots in this world."))
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_foreign(&self, id: PlotId, author: Author) -> bool {
        self.list.iter().any(|it| it.id == id && it.owner.author != author)
    }

    fn index_of(&self, id: PlotId) -> Result<usize, Refusal> {
        let index = self.list.iter().position(|it| it.id == id);
        index.ok_or_else(|| ErrorCode::NotFound.because("That plot is not there any more."))
    }

    pub(crate) fn get_mut(&mut self, id: PlotId) -> Result<&mut Entry, Refusal> {
        let index = self.index_of(id)?;
        self.version += 1;
        Ok(&mut self.list[index])
    }

    pub(crate) fn free(&mut self, id: PlotId) -> Result<Entry, Refusal> {
        self.version += 1;
        Ok(self.list.remove(self.index_of(id)?))
    }

    fn closed_to(&self, visitor: &Visitor) -> impl Iterator<Item = &Entry> {
        let (is_host, author) = (visitor.role == Role::Host, visitor.caller.author);
        self.list.iter().filter(move |it| !is_host && it.members().all(|it| it.author != author))
    }

    /// Leaves other people's plots out of a drawing, and refuses one that lies wholly in them.
    pub(crate) fn mask(
        &self,
        visitor: &Visitor,
        scene: &Scene,
        sketch: &mut Sketch,
    ) -> Result<(), Refusal> {
        let crossed: Vec<_> =
            self.closed_to(visitor).filter(|it| sketch.leave_out(it.area(scene))).collect();
        match crossed.first().filter(|_| sketch.each_cell().next().is_none()) {
            Some(plot) => Err(forbidden(format!("That is {}'s plot.", plot.owner.name))),
            None => Ok(()),
        }
    }

    pub(super) fn permit_sweeping(&self, visitor: &Visitor) -> Result<(), Refusal> {
        self.closed_to(visitor).next().map_or(Ok(()), |plot| {
            Err(forbidden(format!(
                "That would change {}'s plot, which only a host may do.",
                plot.owner.name
            )))
        })
    }

    pub(super) fn permit_reversing(
        &self,
        visitor: &Visitor,
        stroke: GestureId,
    ) -> Result<(), Refusal> {
        self.closed_to(visitor).find(|it| stroke < it.closed_since).map_or(Ok(()), |plot| {
            Err(forbidden(format!(
                "That is from before {}'s plot, and could change it.",
                plot.owner.name
            )))
        })
    }
}
