//! What people ask for: mostly something possible, and now and then not.

use fastrand::Rng;
use lifepool_engine::{Match, Pattern};
use lifepool_protocol::{Intent, Mark, NewWorld, PersonId, Request, Role, Size, Window};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::content::settings::Settings;
use crate::content::{campaign, settings};
use crate::room::WorldState;

use crate::room::Action;

/// Three chunks, so that windows matter.
pub(super) const MAX_SIDE: u32 = 600;
const RULES: [&str; 11] = [
    "classic",
    "tides",
    "frontier",
    "garden",
    "life",
    "Star Wars",
    "B017/S01",
    "23/2/40H",
    "LifeHistory",
    "R3,C0,M1,S11..20,B11..14,NC",
    TABLE,
];
const TABLE: &str =
    "@RULE Line\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0101\n1102";
const EDGES: [&str; 9] =
    ["dead", "dead", "wrap", "wrap", "endless", "endless", "cross", "klein:top", "shifted:sides"];
const PATTERNS: [&str; 3] = ["#N Glider\nbo$2bo$3o!", "b2o$2o$bo!", "3E$3.F$2D!"];

/// What a player knows of their world, which may be out of date.
pub(super) struct Known<'a> {
    pub(super) game: Option<&'a str>,
    pub(super) size: Size,
    pub(super) generation: u64,
    pub(super) species: usize,
    pub(super) saves: usize,
    pub(super) marks: &'a [Mark],
    /// By the players' numbers.
    pub(super) person: &'a dyn Fn(u8) -> PersonId,
}

fn read<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn side(rng: &mut Rng) -> u32 {
    if rng.u32(..4) == 0 { rng.u32(250..=MAX_SIDE) } else { rng.u32(8..100) }
}

fn place(rng: &mut Rng, size: Size) -> Value {
    json!([rng.i32(-2..=size.width as i32), rng.i32(-2..size.height as i32)])
}

fn area(rng: &mut Rng, side: u32) -> Value {
    let [x, y] = [(); 2].map(|()| rng.i32(-8..side as i32));
    json!({"x": x, "y": y, "width": rng.u32(1..=side), "height": rng.u32(1..=side)})
}

pub(super) fn world(rng: &mut Rng) -> WorldState {
    match rng.u32(..8) {
        0 => WorldState::of_challenge(campaign::find("plug-the-leak").unwrap().clone(), None, &[]),
        1 => {
            let computer = rng.bool().then_some("easy");
            let request = read(
                json!({"rounds": rng.u32(1..3), "seconds": rng.u32(..2), "computer": computer}),
            );
            let game = Match::new(&request, rng.u64(..)).unwrap();
            let settings = Settings { speed: 200, ..settings::for_match(game.arena()).unwrap() };
            WorldState::of_match(game, settings, 2 - computer.iter().len())
        }
        _ => {
            let (mut settings, world) = settings::resolve(&sandbox(rng), MAX_SIDE).unwrap();
            settings.plots =
                (rng.u32(..3) == 0).then(|| read(json!({"per_player": 2, "max_cells": 9999})));
            WorldState::new(settings, world)
        }
    }
    .unwrap()
}

/// Most others would be refused in a game.
fn game_intent(rng: &mut Rng, size: Size) -> Value {
    let [x, y] = [rng.u32(..size.width), rng.u32(..size.height)];
    match rng.u32(..8) {
        0 => json!({"type": "pause", "paused": false}),
        1 => json!({"type": "demonstrate", "solution": "x = 32, y = 16\n7$12.D$12.D!"}),
        2..5 => json!({"type": pick(rng, &["ready", "ready", "rematch", "reset"])}),
        _ => {
            json!({"type": "paint", "species": pick(rng, &[0, 1, 1, 4, 4]), "size": 2, "points": [[x, y]]})
        }
    }
}

fn plot_intent(rng: &mut Rng, size: Size) -> Value {
    let plot = rng.u32(..2);
    match rng.u32(..8) {
        0 => {
            json!({"type": "configure", "plots": {"per_player": 2, "max_cells": 9999, "walls": rng.bool()}})
        }
        // It refills by the real clock, which a seed does not decide.
        1 => {
            json!({"type": "configure", "budget": {"cells": pick(rng, &[0, 500]), "per_second": 0}})
        }
        2 => json!({"type": "configure", "frozen": rng.u32(..4) == 0}),
        3 => json!({"type": "change_plot", "plot": plot, "walled": rng.bool()}),
        4 => json!({"type": "free_plot", "plot": plot}),
        _ => {
            json!({"type": "claim", "area": area(rng, size.width.min(size.height) / 2), "walled": true})
        }
    }
}

fn sandbox(rng: &mut Rng) -> NewWorld {
    read(json!({
        "width": side(rng), "height": side(rng), "rules": pick(rng, &RULES), "seed": rng.u32(..),
        "edges": pick(rng, &EDGES), "paused": rng.bool(), "heal": rng.u32(..3) == 0,
    }))
}

pub(super) fn windows(rng: &mut Rng) -> Vec<Window> {
    let count = rng.u32(..=3);
    let mut window = || {
        let pixels = json!({"width": rng.u32(20..400), "height": rng.u32(20..400)});
        let area = area(rng, MAX_SIDE * 2 / 3);
        read(json!({"area": rng.bool().then_some(area), "pixels": rng.bool().then_some(pixels)}))
    };
    (0..count).map(|_| window()).collect()
}

fn figure(rng: &mut Rng, known: &Known) -> Value {
    let size = known.size;
    let species = rng.usize(..=known.species);
    let kinds = ["paint", "rectangle", "ellipse", "fill", "scatter", "erase", "paste"];
    // Each kind takes the fields that it knows.
    json!({
        "type": pick(rng, &kinds), "species": species, "area": area(rng, size.width.min(120)),
        "points": [place(rng, size), place(rng, size)], "at": place(rng, size), "size": rng.u32(1..9),
        "mirror": pick(rng, &[None, None, Some("both"), Some("left-right")]),
        "outline": pick(rng, &[None, Some(1)]), "outside": rng.u32(..4) == 0,
        "percent": rng.u8(..=100), "seed": rng.u32(..),
        "pattern": pick(rng, &PATTERNS), "turns": rng.u8(..4), "replace": rng.bool(),
    })
}

fn moment(rng: &mut Rng, known: &Known) -> Value {
    let marks = known.marks;
    match marks.get(rng.usize(..=2 * marks.len())) {
        Some(mark) => json!({"generation": mark.generation, "before": mark.gesture}),
        None => json!({"generation": rng.u64(..=known.generation + 1)}),
    }
}

/// The others' chat stays, so that it can be counted.
pub(super) fn may_be_banned(player: u8) -> bool {
    player >= 2
}

fn moderation(rng: &mut Rng, known: &Known) -> Value {
    let number = rng.u8(..5);
    let measures =
        ["promote", "demote", "mute", "unmute", "kick", "revert", "unban", "ban", "ban_address"];
    let measures = if may_be_banned(number) { &measures } else { &measures[..7] };
    json!({"type": "moderate", "person": (known.person)(number), "measure": pick(rng, measures)})
}

pub(super) fn intent(rng: &mut Rng, known: &Known) -> Intent {
    let (size, save) = (known.size, rng.usize(..=known.saves + 1));
    let anchor = pick(rng, &["top-left", "center", "bottom-right", "left"]);
    read(match rng.u32(..49) {
        _ if known.game.is_some() && rng.u32(..3) > 0 => game_intent(rng, size),
        44.. => plot_intent(rng, size),
        0 => json!({"type": "clear"}),
        1 | 2 => json!({"type": "pause", "paused": rng.bool()}),
        3 if rng.bool() => json!({"type": "jump", "generations": rng.u32(..300)}),
        3 | 4 => json!({"type": "step", "generations": rng.u32(..60)}),
        5 => json!({"type": "speed", "speed": rng.u32(..60)}),
        6 | 7 => {
            json!({"type": "resize", "width": side(rng), "height": side(rng), "anchor": anchor})
        }
        8 if rng.u32(..4) == 0 => {
            json!({"type": "configure", "edges": "shifted:top", "shift": rng.i16(-9..9)})
        }
        8 => json!({"type": "configure", "name": "Renamed", "edges": pick(rng, &EDGES)}),
        9 => json!({
            "type": "configure", "access": pick(rng, &["open", "open", "watch", "private"]),
            "reserved": pick(rng, &[json!([]), json!([]), json!(["pause", "clear", "chat"])]),
        }),
        10 | 11 => json!({"type": "rules", "rules": pick(rng, &RULES)}),
        12..17 => json!({"type": "undo"}),
        17..20 => json!({"type": "redo"}),
        20 | 21 => {
            json!({"type": "revert", "gesture": moment(rng, known)["before"].as_u64().unwrap_or(0)})
        }
        22 if rng.bool() => json!({"type": "reset"}),
        22 => return Intent::Restore(read(moment(rng, known))),
        23 | 24 => json!({"type": "save", "name": "Here"}),
        25 => json!({"type": "load_save", "save": save}),
        26 => {
            json!({"type": pick(rng, &["rename_save", "delete_save"]), "save": save, "name": "There"})
        }
        27 | 28 => moderation(rng, known),
        29 => json!({"type": "restore_snapshot", "snapshot": rng.u32(..3)}),
        40 => json!({"type": "configure", "heal": rng.u32(..4) > 0}),
        41 => json!({"type": "configure", "new_home": true}),
        30 | 31 => json!({"type": "add_label", "text": "Here", "at": place(rng, size)}),
        42 | 43 => json!({
            "type": pick(rng, &["edit_label", "remove_label"]), "label": rng.u32(..2), "text": "There",
        }),
        32..35 => {
            json!({"type": "paint", "species": 1, "size": 3, "points": [place(rng, size), place(rng, size)]})
        }
        _ => {
            let figures: Vec<_> = (0..rng.u32(1..=2)).map(|_| figure(rng, known)).collect();
            json!({"type": "draw", "figures": figures})
        }
    })
}

/// Neither an intent nor a subscription.
pub(super) fn request(rng: &mut Rng, known: &Known) -> Request {
    read(match rng.u32(..12) {
        0 => json!({"type": "cursor", "at": place(rng, known.size)}),
        1 => json!({"type": "looking", "at": area(rng, MAX_SIDE)}),
        2 => json!({"type": "follow", "player": rng.u32(..8)}),
        3 => {
            json!({"type": pick(rng, &["preview", "draft"]), "id": 1, "figures": [figure(rng, known)]})
        }
        4 => json!({"type": "resync"}),
        5 => json!({"type": pick(rng, &["history", "population", "ping"])}),
        6..9 => json!({"type": "rewind", "to": moment(rng, known)}),
        _ => json!({"type": "rewind"}),
    })
}

/// What only HTTP offers.
pub(super) fn action(rng: &mut Rng) -> Action {
    if rng.u32(..3) == 0 {
        return Action::Intent(Intent::Cancel);
    }
    if rng.bool() {
        let role = pick(rng, &[Role::Host, Role::Editor, Role::Viewer]);
        return Action::Renew(role, rng.u64(..).to_string());
    }
    Action::Replace(Pattern::read(pick(rng, &PATTERNS).as_bytes(), None, MAX_SIDE).unwrap())
}
