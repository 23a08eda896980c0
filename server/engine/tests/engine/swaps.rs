//! Rules that look at chosen neighbours, and rules by which cells change places.

use lifepool_engine::{Edges, Physics, Review, Ruleset, Timeline, World};

use crate::pictures::{assert_shows, world_of};

/// In pictures, air is `.`, a grain is `o` and rock is `P`.
fn grains(rules: &str) -> String {
    format!(
        "name = 'grains'\n\
         [[species]]\nname = 'air'\ncolor = '#000000'\n\
         [[species]]\nname = 'grain'\ncolor = '#ffcc00'\nrules = [{rules}]\n\
         [[species]]\nname = 'rock'\ncolor = '#888888'\n"
    )
}

fn world(rules: &str, edges: Edges, picture: &str) -> World {
    let laws = Physics::new(Ruleset::parse(&grains(rules)).unwrap(), edges, 0);
    World::new(laws, world_of(picture).grid().clone()).unwrap()
}

#[track_caller]
fn check(rules: &str, before: &str, after: &str) {
    let mut world = world(rules, Edges::Dead, before);
    world.step();
    assert_shows(world.grid(), after);
}

#[test]
fn a_condition_counts_only_the_neighbours_that_it_names() {
    let before = "P..o...P o..P.oP.";
    check("{ to = 'air', when = { rock.above = 1 } }", before, "P..o...P ...P.oP.");
    check("{ to = 'air', when = { rock.below = 1 } }", before, "P......P o..P.oP.");
    check("{ to = 'air', when = { rock.'Sides, row below' = 0 } }", before, "P..o...P ...P.oP.");
}

#[test]
fn a_swap_prefers_straight_down_and_a_place_goes_to_one_cell_only() {
    let fall = "{ swap = 'row-below', with = 'air' }";
    check(fall, ".o.", "... .o.");
    check(fall, "o.. P..", "... Po.");
    check(fall, "oo. P.P", "o.. PoP");
    check(fall, ".o. PPP", ".o. PPP");
}

#[test]
fn a_dead_edge_is_a_floor_and_a_wrapping_one_is_not() {
    for (edges, after) in [(Edges::Dead, ". . . . . . . o"), (Edges::Wrap, "o")] {
        let mut world = world("{ swap = 'below', with = 'air' }", edges, ". . . . . . . o");
        world.step();
        assert_shows(world.grid(), after);
    }
}

#[test]
fn places_and_swaps_are_told_in_words_in_the_help_and_the_inspector() {
    let rules = "{ swap = 'corners-below', with = 'air', when = { rock.below = 1 } }";
    let sentence = "Changes places with air diagonally below, if it has rock below.";
    let mut timeline = Timeline::new(world(rules, Edges::Dead, "o. P."));
    assert_eq!(timeline.world().laws().rules.palette().species[1].rules, [sentence]);
    let before = timeline.inquire([0, 0], None).unwrap().answer().unwrap();
    assert_eq!((before.next, &before.around[..]), (0, &[0, 0, 0, 0, 0, 0, 2, 0][..]));
    assert!(before.fate.contains(sentence), "{}", before.fate);
    timeline.step();
    let after = timeline.inquire([1, 1], None).unwrap().answer().unwrap();
    assert!(after.cause.contains(sentence), "{}", after.cause);
}

#[test]
fn a_faulty_place_or_swap_is_refused_and_an_impossible_one_is_warned_of() {
    for (rules, expected) in [
        ("{ to = 'air', when = { rock.bellow = 1 } }", r#"Did you mean "below"?"#),
        ("{ swap = 'down', with = 'air' }", r#""down" is not one of the places"#),
        ("{ swap = '', with = 'air' }", "is not one of the places"),
        ("{ swap = 'below', with = 'mud' }", r#""mud" is not one of"#),
        ("{ swap = 'below' }", "both `swap` and `with`"),
        ("{ to = 'air', swap = 'below', with = 'air' }", "either `to`"),
        ("{ to = 'air', when = { rock = {} } }", "is no neighbour count"),
    ] {
        let message = Ruleset::parse(&grains(rules)).unwrap_err().message;
        assert!(message.starts_with("Line 8 ") && message.contains(expected), "{message}");
    }
    let warnings = Review::of_text(&grains("{ to = 'air', when = { rock.sides = 3 } }")).warnings;
    assert!(warnings[0].message.contains("can never fire"), "{warnings:?}");
}
