//! People as a host sees them.

use std::collections::{HashMap, HashSet};

use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, People, Person, PersonId, Refusal, Role};

use super::roster::Members;
use crate::room::world::{WorldState, person_id};

const MAX_LISTED: usize = 1000;

/// Everyone who is known, once each, with whether they are to be listed: those here, those dealt
/// with, those who left a trace, and then, unlisted, those who only looked.
fn everyone<'a>(
    world: &'a WorldState,
    members: &'a Members,
) -> impl Iterator<Item = (Author, Person, bool)> {
    let painters = world.timeline.authors();
    let gestures: HashMap<_, _> = painters.iter().map(|(it, count)| (it.author, *count)).collect();
    let here = members
        .iter()
        .map(|it| (it.visitor.caller.author, &it.player.name, &it.player.color, Some(&it.visitor)));
    let moderated = world.policy.moderation.iter().map(|it| (it.author, &it.name, &it.color, None));
    let known = |left_a_trace| {
        let people = world.people.iter().rev();
        let people = people
            .filter(move |it| left_a_trace == (it.was_moderated || it.first_change.is_some()));
        people.map(|it| (it.author, &it.name, &it.color, None))
    };
    let painted = painters.into_iter().map(|(it, _)| (it.author, &it.name, &it.color, None));
    let spoke = world.chat.lines().rev().map(|(author, it)| (*author, &it.name, &it.color, None));
    let labelled = world.labels.signatures().map(|it| (it.author, &it.name, &it.color, None));
    let listed =
        here.chain(moderated).chain(known(true)).chain(painted).chain(spoke).chain(labelled);
    let all = listed.map(|it| (it, true)).chain(known(false).map(|it| (it, false)));
    let mut seen = HashSet::new();
    all.filter(move |((author, ..), _)| seen.insert(*author)).map(
        move |((author, name, color, visitor), is_listed)| {
            let (record, known) = (world.policy.record(author), world.people.get(author));
            let link =
                visitor.map_or(known.and_then(|it| it.link), |it| world.policy.link_of(&it.caller));
            let person = Person::builder()
                .id(person_id(&world.id, author))
                .name(name)
                .color(color)
                .here(visitor.is_some())
                .maybe_role(visitor.map(|it| it.role).or(record.and_then(|it| it.role)))
                .muted(record.is_some_and(|it| it.muted))
                .banned(record.is_some_and(|it| it.banned))
                .gestures(gestures.get(&author).map_or(0, |count| *count as u32))
                .maybe_link(link)
                .maybe_snapshot(world.snapshot_before(author));
            (author, person.build(), is_listed)
        },
    )
}

pub(crate) fn list_people(world: &WorldState, members: &Members) -> People {
    let mut people: Vec<_> =
        everyone(world, members).filter(|(.., is_listed)| *is_listed).collect();
    if people.len() > MAX_LISTED {
        // In a crowd, those who only watch give way.
        people.sort_by_key(|(_, it, _)| {
            it.here && it.gestures == 0 && it.role == Some(Role::Viewer) && !it.muted
        });
        people.truncate(MAX_LISTED);
    }
    for (author, person, _) in &mut people {
        person.beyond_undo = world.is_beyond_undo(*author);
    }
    People::builder().people(people.into_iter().map(|(_, person, _)| person).collect()).build()
}

pub(crate) fn find_person(
    world: &WorldState,
    members: &Members,
    id: &PersonId,
) -> Result<(Author, Person), Refusal> {
    let found = everyone(world, members).find(|(_, person, _)| person.id == *id);
    let found =
        found.ok_or_else(|| ErrorCode::NotFound.because("This world knows no such person."));
    found.map(|(author, person, _)| (author, person))
}
