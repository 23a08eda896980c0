//! People as a host sees them.

use std::collections::{HashMap, HashSet};

use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, People, Person, PersonId, Refusal, Role};

use super::roster::Members;
use crate::access::fingerprint;
use crate::room::world::WorldState;

const MAX_LISTED: usize = 1000;

pub(crate) fn person_id(world: &str, Author(number): Author) -> PersonId {
    PersonId(format!("{:016x}", fingerprint(&format!("person {world} {number}"))))
}

/// Everyone who is known, once each: those here, those dealt with, then those who left a trace.
fn everyone<'a>(
    world: &'a WorldState,
    members: &'a Members,
) -> impl Iterator<Item = (Author, Person)> {
    let painters = world.timeline.authors();
    let gestures: HashMap<_, _> = painters.iter().map(|(it, count)| (it.author, *count)).collect();
    let here = members.iter().map(|it| {
        (it.visitor.caller.author, &it.player.name, &it.player.color, Some(it.player.role))
    });
    let moderated = world.policy.moderation.iter().map(|it| (it.author, &it.name, &it.color, None));
    let painted = painters.into_iter().map(|(it, _)| (it.author, &it.name, &it.color, None));
    let spoke = world.chat.lines().rev().map(|(author, it)| (*author, &it.name, &it.color, None));
    let mut listed = HashSet::new();
    let all = here.chain(moderated).chain(painted).chain(spoke);
    all.filter(move |(author, ..)| listed.insert(*author)).map(
        move |(author, name, color, role)| {
            let record = world.policy.record(author);
            let person = Person::builder()
                .id(person_id(&world.id, author))
                .name(name)
                .color(color)
                .here(role.is_some())
                .maybe_role(role.or(record.and_then(|it| it.role)))
                .muted(record.is_some_and(|it| it.muted))
                .banned(record.is_some_and(|it| it.banned))
                .gestures(gestures.get(&author).map_or(0, |count| *count as u32));
            (author, person.build())
        },
    )
}

pub(crate) fn list_people(world: &WorldState, members: &Members) -> People {
    let mut people: Vec<_> = everyone(world, members).map(|(_, person)| person).collect();
    if people.len() > MAX_LISTED {
        // In a crowd, those who only watch give way.
        people.sort_by_key(|it| {
            it.here && it.gestures == 0 && it.role == Some(Role::Viewer) && !it.muted
        });
        people.truncate(MAX_LISTED);
    }
    People::builder().people(people).build()
}

pub(crate) fn find_person(
    world: &WorldState,
    members: &Members,
    id: &PersonId,
) -> Result<(Author, Person), Refusal> {
    let found = everyone(world, members).find(|(_, person)| person.id == *id);
    found.ok_or_else(|| ErrorCode::NotFound.because("This world knows no such person."))
}
