//! No slip of the hand, slow link or resize by somebody else loses anything.

use eframe::egui::Event;
use lifepool_protocol::{Anchor, Area, Figure, Intent, Paint, Scatter};

use super::support::*;
use crate::desktop::profile::Profile;

fn bricks<const N: usize>(points: [[i32; 2]; N]) -> Paint {
    Paint::builder().species(4).points(points).build()
}

#[test]
fn escape_clears_only_after_a_rest() {
    let (_server, url, mut window) = playing();
    Friend::join(&url).apply(bricks([[1, 1]]));
    window.keys("Shift+C Escape Escape Escape");
    window.sees("wait two seconds");
    window.keys("M");
    window.click("Close");
    window.keys("Escape");
    assert_eq!(window.world().session().last_ticket(), 0);
    window.rest(2.0);
    window.keys("Escape Escape");
    window.has_cells("nothing");
    assert_eq!(window.world().session().last_ticket(), 1);
}

#[test]
fn undo_stays_within_a_draft_and_brings_it_back() {
    let (_server, _, mut window) = playing();
    window.keys("5 [ [");
    window.drag(&[[1, 1]]);
    window.keys("D");
    window.drag(&[[3, 1]]);
    window.keys("Ctrl+Z Ctrl+Z Ctrl+Y Escape");
    window.sees("discarded the draft");
    window.keys("Ctrl+Z");
    window.send([Event::Paste("o!".into())]);
    window.sees("Enter adds the pattern in hand");
    window.keys("Escape Enter");
    window.has_cells("1,1 D.D");
}

#[test]
fn n_at_the_end_of_the_past_steps_nobody() {
    let (_server, url, mut window) = playing();
    Friend::join(&url).apply(Intent::Step { generations: 3 });
    window.sees("3 paused");
    window.keys("P N");
    window.until(|window| !window.shows("This is the past."));
    window.keys("N");
    window.sees("This is the present.");
    assert_eq!(window.world().session().last_ticket(), 0);
    window.keys("T N");
    window.sees("4 paused");
}

#[test]
fn a_double_click_acts_once() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    ben.apply(bricks([[1, 1]]));
    ben.apply(Intent::Clear);
    window.double_click("Undo that");
    window.has_cells("1,1 D");
    window.double_click("2 here");
    assert!(window.shows("Your name"));
    window.keys("Escape M");
    window.click("Saves");
    window.double_click("Save");
    assert_eq!(window.world().session().last_ticket(), 2);
    window.keys("Escape");
    window.double_click("Step one generation");
    window.sees("2 paused");
}

#[test]
#[cfg(unix)]
fn a_selection_is_moved_twice_before_the_server_answers() {
    let (server, url, mut window) = playing();
    Friend::join(&url).apply(bricks([[2, 2], [2, 3], [4, 3]]));
    window.has_cells("2,2 D../DDD");
    window.keys("S");
    window.drag(&[[2, 2], [4, 3]]);
    server.freeze(true);
    window.drag(&[[3, 3], [4, 3]]);
    window.drag(&[[4, 3], [9, 5]]);
    server.freeze(false);
    window.has_cells("8,4 D../DDD");
}

#[test]
fn a_selection_stops_at_the_edge_turns_on_the_spot_and_goes_back_with_an_undo() {
    let (server, profile) = (Server::start(), Profile::default());
    let (url, _) = server.create(|_| ());
    let mut window = TestApp::open(profile.clone(), Some(url.clone()));
    window.sees("The world");
    Friend::join(&url).apply(bricks([[2, 2], [2, 3], [4, 3]]));
    window.has_cells("2,2 D../DDD");
    window.keys("S");
    window.drag(&[[2, 2], [4, 3]]);
    window.drag(&[[2, 2], [23, 2]]);
    window.has_cells("21,2 D../DDD");
    window.keys("Ctrl+Z");
    window.has_cells("2,2 D../DDD");
    window.keys("Shift+R");
    window.send([Event::Copy]);
    assert!(window.clipboard.ends_with("\n2D$D$D!\n"), "{}", window.clipboard);
    window.keys("Shift+S");
    window.fill("Name", "Hook");
    window.keys("Enter");
    window.sees("kept it in the library");
    assert!(profile.read().stamps[0].pattern.contains("2D$D$D!"));
    window.keys("Enter");
    window.has_cells("2,2 DD/D./D.");
    window.keys("Shift+R Enter Shift+R Enter Shift+R Enter");
    window.has_cells("2,2 D../DDD");
}

#[test]
fn a_selection_too_large_for_one_request_is_flipped_whole() {
    let server = Server::start();
    let (url, _) =
        server.create(|request| (request.width, request.height) = (Some(300), Some(300)));
    let area = Area { x: 0, y: 0, width: 300, height: 300 };
    let soup = Figure::Scatter(Scatter::builder().species(4).area(area).percent(50).build());
    Friend::join(&url).apply(Intent::Draw { figures: vec![soup] });
    let mut window = TestApp::open(Profile::default(), Some(url));
    window.sees("The world");
    let picture = window.picture();
    let rows = picture.strip_prefix("0,0 ").unwrap().split('/');
    let flipped = Vec::from_iter(rows.map(|row| String::from_iter(row.chars().rev())));
    window.keys("Ctrl+A Shift+H Enter");
    window.has_cells(&format!("0,0 {}", flipped.join("/")));
}

#[test]
fn a_draft_and_a_selection_follow_a_resize_and_drafted_cells_can_be_selected() {
    let (_server, url, mut window) = playing();
    window.keys("5 [ [ D");
    window.drag(&[[2, 2], [4, 2]]);
    window.keys("S");
    window.drag(&[[2, 2], [4, 3]]);
    Friend::join(&url).apply(Intent::Resize { width: 30, height: 12, anchor: Anchor::Right });
    window.until(|window| {
        window.send([Event::Copy]);
        window.world().replica.size().width == 30 && !window.clipboard.is_empty()
    });
    window.drag(&[[9, 2], [9, 5]]);
    window.keys("Enter");
    window.has_cells("8,5 DDD");
}

#[test]
fn a_long_stroke_waits_for_the_server_and_lands_on_its_cells_after_a_resize() {
    let (mut server, url, mut window) = playing();
    server.kill();
    window.sees("Connection lost");
    window.keys("5 [ [");
    let to_and_fro = [[2, 3], [3, 3]].into_iter().cycle().take(300);
    window.drag(&Vec::from_iter(to_and_fro.chain([[5, 3]])));
    assert_eq!(window.world().session().unanswered(), 2);
    // The window does not look for the server at another port.
    server.start_elsewhere(|origin| {
        let mut ben = Friend::join(&format!("{origin}/w/{}", url.id()).parse().unwrap());
        ben.apply(Intent::Resize { width: 30, height: 12, anchor: Anchor::Right });
        ben.wait_until_saved();
    });
    server.start_again();
    window.has_cells("8,3 DDDD");
}

#[test]
fn the_banner_says_when_no_more_changes_can_wait() {
    let (mut server, _, mut window) = playing();
    server.kill();
    window.sees("Connection lost");
    let point = || bricks([[1, 1]]).into();
    window.until(|window| {
        while window.world().session().submit(point(), None, [0, 0]).is_some() {}
        window.shows("there is no room for more")
    });
}
