//! How a challenge's run has ended, in words.

use lifepool_protocol::{Attempt, Challenge, Goal, GoalState};

use crate::desktop::campaign::stars_for;
use crate::desktop::widgets::{cells_in_words, grouped};

pub(super) fn failure(challenge: &Challenge, attempt: &Attempt) -> String {
    let failed =
        challenge.goals.iter().zip(&attempt.goals).find(|it| it.1.state == GoalState::Failed);
    let what = failed.map(|(goal, now)| of_goal(goal, now.count, attempt.generation));
    let advice = if attempt.cells == 0 { " Now place some cells, and run it again." } else { "" };
    what.unwrap_or_default() + advice
}

fn of_goal(
    Goal { species, zone, at_least, at_most, by, .. }: &Goal,
    count: u32,
    generation: u64,
) -> String {
    let place = zone.as_ref().map_or(String::new(), |zone| format!(" in {zone}"));
    let late = if by.is_some() { "Time ran out. " } else { "" };
    let when = format!("{late}In generation {} there", grouped(generation));
    let verb = if count == 1 { "was" } else { "were" };
    let found = format!("{when} {verb} {} of {species}{place}.", cells_in_words(count));
    match (*at_least, *at_most) {
        _ if count == 0 => format!("{when} was no {species}{place}."),
        (Some(least), _) if count < least => format!("{found} You need {least}."),
        (_, Some(most @ 1..)) => format!("{found} The most allowed is {most}."),
        _ => found,
    }
}

/// What is left to aim for after a win with so many `cells`.
pub(super) fn after_win(challenge: &Challenge, cells: u32, record: Option<u32>) -> String {
    let star = challenge.stars.into_iter().flatten().find(|most| *most < cells).map(|most| {
        let stars = if stars_for(challenge, most) == 2 { "two" } else { "three" };
        format!("Use {} for {stars} stars. ", cells_in_words(most))
    });
    match (star, record) {
        (star, Some(record)) if record < cells => {
            format!("{}The record here is {}.", star.unwrap_or_default(), cells_in_words(record))
        }
        (Some(star), _) => star,
        (None, Some(_)) => "Nobody here has done it with fewer.".into(),
        (None, None) if challenge.stars.is_some() => "That earns every star.".into(),
        (None, None) => "Can it be done with fewer?".into(),
    }
}
