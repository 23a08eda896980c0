use lifepool_protocol::Intent;

use super::support::*;

#[test]
fn the_past_can_be_visited_restored_and_forked() {
    let (_server, url, mut window) = playing();
    window.keys("[ [");
    window.drag(&[[3, 4], [5, 4]]);
    window.has_cells("3,4 AAA");
    Friend::join(&url).apply(Intent::Step { generations: 3 });
    window.has_cells("4,3 A/A/A");

    window.keys("P");
    window.sees("This is the past.");
    window.has_cells("3,4 AAA");
    window.click("Previous edit");
    window.has_cells("nothing");
    window.click("Next edit");
    window.has_cells("4,3 A/A/A");
    window.keys("P");
    window.click("Restore for everyone");
    window.until(|window| !window.shows("This is the past."));
    window.has_cells("3,4 AAA");

    window.keys("P P");
    window.has_cells("4,3 A/A/A");
    window.keys("Y");
    window.until(|window| window.title.contains("Pond") && window.title != "Pond – Lifepool");
    assert_eq!((window.picture().as_str(), window.world().replica.generation()), ("4,3 A/A/A", 1));
}

#[test]
fn the_scrubber_goes_back_and_playback_returns_to_the_present() {
    use egui_kittest::kittest::Queryable;
    let (_server, url, mut window) = playing();
    Friend::join(&url).apply(Intent::Step { generations: 10 });
    window.sees("10 paused");
    window.keys("T");
    window.until(|window| {
        let middle = window.harness.get_by_label("Moment").rect().center();
        window.press_along(&[middle], eframe::egui::PointerButton::Primary);
        window.world().replica.generation() == 5
    });
    window.keys("Space");
    window.until(|window| window.world().live.is_none());
    assert!(window.world().info.paused);
}

#[test]
fn the_view_of_the_past_outlives_a_lost_connection() {
    let (mut server, _, mut window) = playing();
    window.keys("N N N");
    window
        .until(|window| window.world().replica.generation() == 3 && window.world().sync().is_saved);
    window.keys("P");
    window.until(|window| window.world().live.is_some());
    server.kill();
    server.start_again();
    window
        .until(|window| window.world().sync().reconnections == 1 && window.world().live.is_some());
    assert_eq!(window.world().replica.generation(), 2);
}

#[test]
fn a_save_outlives_a_resize() {
    let (_server, _, mut window) = playing();
    window.keys("5 [ [");
    window.drag(&[[20, 10]]);
    window.keys("M");
    window.click("Saves");
    window.fill("Save the world as it is now", "Corner");
    window.click("Save");
    window.sees("Load");
    window.click("Size");
    window.fill("Width", "30");
    window.click("Right");
    window.click("Resize");
    window.has_cells("26,10 D");

    window.keys("M");
    window.click("Saves");
    window.click("Load");
    window.has_cells("20,10 D");
    window.keys("M");
    window.click("Saves");
    window.click("Delete this save");
    window.click("Delete for good");
    window.until(|window| window.world().saves.is_empty());
}
