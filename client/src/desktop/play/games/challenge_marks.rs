//! A challenge's zones on the world, and the rims of the cells that are placed.

use eframe::egui::{Color32, Rect, vec2};
use lifepool_protocol::limits::{MAX_ALLOWED_CELLS, MAX_GOALS};
use lifepool_protocol::{Attempt, AttemptPhase, Challenge, GoalState};

use crate::desktop::play::painter::WorldPainter;
use crate::desktop::render::Cell;
use crate::desktop::widgets::{self, ACCENT, DANGER, WARNING};

const TAG_HEIGHT: f32 = 22.0;

pub(super) fn paint(on: &WorldPainter, challenge: &Challenge, attempt: &Attempt, placed: &[Cell]) {
    let is_placing = attempt.phase == AttemptPhase::Placing;
    let mut tags: Vec<Rect> = Vec::new();
    for zone in &challenge.zones {
        let is_yard = challenge.allow.iter().any(|it| it.zone.as_ref() == Some(&zone.name));
        let color = verdict(challenge, attempt, &zone.name).unwrap_or(if is_yard {
            ACCENT
        } else {
            WARNING
        });
        if is_yard && is_placing {
            on.tint(zone.area, color.gamma_multiply(0.08));
        }
        if is_yard {
            on.dashed_border(zone.area, (1.5, color))
        } else {
            on.border(zone.area, (1.5, color))
        }
        // Zones may share a corner, and their names then stand one above the other.
        let mut corner = on.camera.corners(zone.area)[0] - vec2(1.0, TAG_HEIGHT);
        let size = vec2(7.0 * zone.name.chars().count() as f32 + 12.0, TAG_HEIGHT - 2.0);
        while tags.iter().any(|it| it.intersects(Rect::from_min_size(corner, size))) {
            corner.y -= TAG_HEIGHT;
        }
        tags.push(Rect::from_min_size(corner, size));
        widgets::paint_tag(&on.painter, corner, &zone.name, color);
    }
    placed.iter().filter(|_| is_placing).for_each(|cell| on.rim(*cell, ACCENT));
}

/// The colour of a zone whose goals are decided.
fn verdict(challenge: &Challenge, attempt: &Attempt, zone: &String) -> Option<Color32> {
    let own =
        challenge.goals.iter().zip(&attempt.goals).filter(|it| it.0.zone.as_ref() == Some(zone));
    let states = Vec::from_iter(own.map(|(_, now)| now.state));
    match attempt.phase {
        AttemptPhase::Placing => None,
        _ if states.contains(&GoalState::Failed) => Some(DANGER),
        _ => (!states.is_empty() && !states.contains(&GoalState::Open)).then_some(ACCENT),
    }
}

/// The cells that are not empty, in RLE as the server writes it.
pub(super) fn cells_in(rle: &str) -> Vec<Cell> {
    let body = rle
        .lines()
        .filter(|line| !line.starts_with('#') && !line.contains('='))
        .flat_map(str::chars);
    let (mut cells, mut run, [mut x, mut y]) = (Vec::new(), 0_i32, [0_i32; 2]);
    // The letters from p on only begin the name of a high state.
    for sign in body.take_while(|it| *it != '!').filter(|it| !('p'..='y').contains(it)) {
        if let Some(digit) = sign.to_digit(10) {
            run = run.saturating_mul(10).saturating_add_unsigned(digit);
            continue;
        }
        let length = std::mem::take(&mut run).max(1);
        let room = MAX_GOALS * MAX_ALLOWED_CELLS as usize - cells.len();
        if !"$.b".contains(sign) {
            cells.extend((x..x.saturating_add(length)).take(room).map(|x| [x, y]));
        }
        [x, y] =
            if sign == '$' { [0, y.saturating_add(length)] } else { [x.saturating_add(length), y] };
    }
    cells
}

#[cfg(test)]
mod tests {
    #[test]
    fn placed_cells_are_found_whatever_their_species() {
        let rle = "#C A note\nx = 30, y = 8, rule = classic\n2$12.2D$bo\n.pA!\n";
        assert_eq!(super::cells_in(rle), [[12, 2], [13, 2], [1, 3], [3, 3]]);
    }
}
