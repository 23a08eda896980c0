//! Reading challenges, and judging what is placed in them.

use lifepool_engine::{Cell, Challenge};
use lifepool_protocol::AttemptPhase::{self, Lost, Won};

/// Water in the left column takes 20 generations to reach the town.
const FLOOD: &str = r#"title = "Hold the flood"
brief = """Keep the town
dry."""
rules = "classic"
cells = """x = 32, y = 8
E$E$E$E$E$E$E$E!"""

[zones]
yard = { x = 8, y = 0, width = 8, height = 8 }
town = { x = 20, y = 0, width = 12, height = 8 }

[[allow]]
species = "brick"
cells = 10
zone = "yard"

[[goals]]
species = "water"
zone = "town"
at_most = 0
until = 60
"#;

fn flood(from: &str, to: &str) -> Challenge {
    Challenge::read(FLOOD.replace(from, to).as_bytes()).unwrap()
}

fn wall(x: u16, cells: u16) -> Vec<Cell> {
    (0..cells).map(|y| (x, y, 4)).collect()
}

fn outcome(challenge: &Challenge, placed: Vec<Cell>) -> (AttemptPhase, u64) {
    let run = challenge.run(placed).unwrap().finish();
    (run.phase(), run.world().generation())
}

#[test]
fn a_goal_is_decided_in_exactly_the_generation_that_it_names() {
    for (goal, expected) in [
        ("at_most = 0\nuntil = 19", (Won, 19)),
        ("at_most = 0\nuntil = 20", (Lost, 20)),
        ("at_least = 1\nuntil = 30", (Lost, 0)),
        ("at_least = 8\nat = 19", (Lost, 19)),
        ("at_least = 8\nat = 20", (Won, 20)),
        ("at_least = 8\nat_most = 8\nat = 21", (Lost, 21)),
        ("at_least = 8\nby = 19", (Lost, 19)),
        ("at_least = 8\nat_most = 8\nby = 50", (Won, 20)),
    ] {
        assert_eq!(
            outcome(&flood("at_most = 0\nuntil = 60", goal), Vec::new()),
            expected,
            "{goal}"
        );
    }
    let challenge = flood("", "");
    assert_eq!(challenge.goal_sentences(), ["No water in town until generation 60"]);
    let sentences = flood("at_most = 0\nuntil", "at_least = 1\nby").goal_sentences();
    assert_eq!(sentences, ["At least 1 water cell in town by generation 60"]);
    assert_eq!(outcome(&challenge, wall(9, 8)), (Won, 60));
    assert_eq!(outcome(&challenge, wall(9, 7)).0, Lost);
}

#[test]
fn allowances_that_overlap_are_shared_out_in_the_players_favour() {
    let challenge = flood("[[allow]]", "[[allow]]\nspecies = 'brick'\ncells = 2\n[[allow]]");
    let check =
        |parts: &[Vec<Cell>]| challenge.run(parts.concat()).map(drop).map_err(|why| why.message);
    assert_eq!(check(&[wall(9, 8), wall(10, 2), wall(2, 2)]), Ok(()));
    assert_eq!(challenge.used(&[wall(9, 8), wall(10, 2), wall(2, 2)].concat()), [2, 10]);
    assert!(check(&[wall(2, 3)]).unwrap_err().contains("3 cells, and you may place 2 brick"));
    assert!(check(&[wall(9, 8), wall(10, 4), wall(2, 1)]).unwrap_err().contains("13 cells"));
    assert!(check(&[vec![(9, 0, 1)]]).unwrap_err().contains("cannot be placed at 9, 0"));
}

#[test]
fn a_file_is_written_and_read_again_whole_however_it_was_saved() {
    let challenge = flood(
        "rules = \"classic\"",
        "rules = 'tides'\nedges = 'wrap'\nseed = -1\nhints = ['A \"wall\".']",
    );
    let file = challenge.write().unwrap();
    for file in [file.clone(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
        let again = Challenge::read(file.as_bytes()).unwrap();
        assert!(
            again.definition() == challenge.definition()
                && again.start().grid == challenge.start().grid
        );
        assert_eq!(
            (again.fingerprint(), again.start().laws.seed),
            (challenge.fingerprint(), u64::MAX)
        );
    }
    assert_eq!(challenge.definition().brief, "Keep the town dry.");
    assert_eq!(
        flood("", "").fingerprint(),
        5_674_698_347_425_481_248,
        "stored records depend on it"
    );
    assert_ne!(flood("", "").fingerprint(), flood("until = 60", "until = 61").fingerprint());
    assert_eq!(
        challenge.read_solution(challenge.write_solution(&wall(9, 8)).as_bytes()).unwrap(),
        wall(9, 8)
    );
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("title", "titel", "Line 1 of the challenge: unknown field `titel`"),
        ("title", "```toml\ntitle", "remove the lines with ``` around the challenge"),
        ("\"Hold the flood\"", "“Hold the flood”", "curly quotes"),
        ("title", "version = 2\nfuture = 1\ntitle", "needs a newer Lifepool"),
        ("zone = \"town", "zome = \"town", "`zome` is no key of [[goals]]"),
        ("zone = \"town", "zone = \"twon", "Goal 1: There is no zone “twon”"),
        ("\"water\"", "\"lava\"", "There is no species or group “lava”"),
        ("\"brick\"", "\"void\"", "is empty space"),
        ("until = 60", "", "one of `until`, `at` and `by`"),
        ("until = 60", "until = 60\nat = 3", "one of `until`, `at` and `by`"),
        ("until = 60", "until = 4000000000", "100000 generations ahead at most"),
        ("at_most = 0", "", "`at_least` or `at_most`"),
        ("width = 12", "width = 4294967295", "“town” must lie inside the 32 × 8 world"),
        ("x = 20", "x = -2147483648", "“town” must lie inside"),
        ("cells = 10", "cells = 0", "An allowance is 1 to"),
        ("rules = ", "stars = [3, 5]\nrules = ", "fewer for three"),
        ("x = 32", "x = 2000", "1024"),
    ] {
        let message = Challenge::read(FLOOD.replacen(from, to, 1).as_bytes()).unwrap_err().message;
        assert!(message.contains(cause), "{to}: {message}");
    }
}

#[test]
fn a_search_shortens_a_wasteful_wall_and_finds_the_smallest_survivor_from_nothing() {
    let wasteful = [wall(9, 8), wall(12, 2)].concat();
    assert_eq!(flood("", "").search(Some(wasteful), 12_000, 1).map(|best| best.len()), Some(8));

    let file = FLOOD.replace("E", "").replace("brick", "standard").replace("water", "standard");
    let file = file.replace("zone = \"town\"\nat_most = 0", "at_least = 1");
    let survive = Challenge::read(file.as_bytes()).unwrap();
    let best = survive.search(None, 12_000, 1).unwrap();
    assert_eq!((best.len(), outcome(&survive, best).0), (3, Won));
}
