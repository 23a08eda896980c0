use eframe::egui::Event;
use lifepool_protocol::{Edges, Paint};

use super::support::*;
use crate::desktop::profile::Profile;

#[test]
fn an_endless_world_is_fitted_and_edited_a_billion_cells_from_home() {
    const FAR: i32 = -1_000_000_001;
    let server = Server::start();
    let (url, _) = server.create(|request| request.edges = Some(Edges::Endless));
    let mut window = TestApp::open(Profile::default(), Some(url.clone()));
    window.sees("The world");
    Friend::join(&url)
        .apply(Paint::builder().species(4).points([[FAR, FAR], [FAR + 2, FAR]]).build());
    window.until(|window| window.world().bounds.is_some());
    window.keys("F");
    let row =
        |window: &TestApp, y| [0, 1, 2, 3].map(|x| window.world().replica.get_at([FAR + x, y]));
    window.until(|window| row(window, FAR) == [4, 4, 4, 0]);

    window.keys("7 [ [");
    window.drag(&[[FAR + 3, FAR]]);
    window.until(|window| {
        row(window, FAR) == [4, 4, 4, 6] && window.world().session().unanswered() == 0
    });
    window.keys("Ctrl+A");
    window.send([Event::Copy]);
    assert!(window.clipboard.contains("3DF!"), "{}", window.clipboard);
    window.drag(&[[FAR + 1, FAR], [FAR + 1, FAR + 2]]);
    window.until(|window| [row(window, FAR), row(window, FAR + 2)] == [[0; 4], [4, 4, 4, 6]]);
    window.click("Go back home");
    window.until(|window| !window.shows("Go back home"));
}

#[test]
fn a_hexagon_is_painted_with_one_of_many_species_and_its_glyph() {
    let (server, profile) = (Server::start(), Profile::default());
    let (url, _) = server.create(|request| request.rules = Some("B2/S34/C40H".into()));
    profile.change(|data| (data.glyphs, data.calm) = (true, true));
    let mut window = TestApp::open(profile, Some(url));
    window.click("All 40");
    let name = crate::desktop::widgets::capitalized(&window.world().palette.species[33].name);
    window.click(&name);
    window.drag(&[[12, 6]]);
    window.until(|window| window.world().replica.get(12, 6) == 33);
    // The round brush covers the six neighbours, and not the two corners that do not touch.
    let around =
        [[11, 5], [13, 7], [13, 5], [11, 7]].map(|[x, y]| window.world().replica.get(x, y));
    assert_eq!(around, [33, 33, 0, 0]);
}
