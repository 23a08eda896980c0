use eframe::egui::{Event, PointerButton};
use lifepool_protocol::{Intent, Paint};

use super::support::*;

#[test]
fn the_keys_choose_species_pause_and_clear() {
    let (_server, url, mut window) = playing();
    window.keys("[ [");
    for (x, key) in (2..).zip(["2", "3", "4", "5", "6", "7"]) {
        window.keys(key);
        window.drag(&[[x, 3], [x, 4]]);
    }
    window.drag_with(&[[2, 4]], PointerButton::Secondary);
    window.click("Void");
    window.drag(&[[7, 4]]);
    window.has_cells("2,3 ABCDEF/.BCDE.");

    let mut ben = Friend::join(&url);
    window.keys("Escape");
    window.has_cells("nothing");
    window.keys("Space .");
    ben.until(&mut window, |ben| !ben.world().paused && ben.world().speed == 30);
    window.click("Step one generation");
    ben.until(&mut window, |ben| ben.world().paused);
}

#[test]
fn escape_in_a_dialog_only_closes_it_and_typing_runs_no_shortcut() {
    let (_server, _, mut window) = playing();
    window.keys("5");
    window.drag(&[[5, 5]]);
    window.keys("M");
    window.fill("World name", "x");
    window.keys("Space Escape");
    window.until(|window| !window.shows("World name"));
    window.drag(&[[8, 5]]);
    window.has_cells("4,4 .D..D./DDDDDD/.D..D.");
    assert!(window.world().info.paused);
}

#[test]
fn a_focused_control_gives_way_to_the_world_and_a_draft_is_not_left_unasked() {
    let (_server, _, mut window) = playing();
    window.keys("5 [ [");
    window.drag(&[[1, 1]]);
    window.keys("Tab Escape D Tab");
    window.drag(&[[3, 1]]);
    window.keys("Enter");
    window.has_cells("1,1 D.D");
    window.drag(&[[5, 1]]);
    window.click("All worlds");
    window.click("Leave");
    window.sees("Recent servers");
}

#[test]
fn shapes_fills_and_the_eyedropper() {
    let (_server, _, mut window) = playing();
    window.keys("5 R");
    window.drag(&[[2, 2], [9, 9], [6, 4]]);
    window.has_cells("2,2 DDDDD/D...D/DDDDD");
    window.keys("6 W");
    window.drag(&[[4, 3]]);
    window.has_cells("2,2 DDDDD/DEEED/DDDDD");
    window.keys("L I");
    window.drag(&[[2, 2]]);
    window.drag(&[[8, 3], [10, 3]]);
    window.has_cells("2,2 DDDDD..../DEEED.DDD/DDDDD....");
}

#[test]
fn the_keyboard_alone_paints() {
    let (_server, _, mut window) = playing();
    window.keys("5 [ [ ArrowUp X ArrowRight ArrowRight Z ArrowDown Z");
    window.has_cells("12,6 D.D/..D");
}

#[test]
fn a_stroke_is_one_undo() {
    let (_server, _, mut window) = playing();
    window.keys("5 [ [");
    window.drag(&[[1, 1]]);
    window.drag(&[[3, 1], [4, 1], [5, 1], [40, 1]]);
    let both = format!("1,1 D.{}", "D".repeat(21));
    window.has_cells(&both);
    window.keys("Ctrl+Z");
    window.has_cells("1,1 D");
    window.keys("Ctrl+Y");
    window.has_cells(&both);
}

#[test]
fn a_draft_is_seen_by_others_and_lands_at_once() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    window.keys("D [ [");
    for stroke in [[[3, 2], [3, 2]], [[4, 3], [4, 3]], [[2, 4], [4, 4]], [[9, 9], [9, 9]]] {
        window.drag(&stroke);
    }
    window.keys("Ctrl+Z");
    ben.until(&mut window, |ben| {
        ben.drafts().first().is_some_and(|it| (it.ghost.area.width, it.ghost.area.height) == (3, 3))
    });
    assert_eq!(window.picture(), "nothing");
    window.keys("Enter");
    window.has_cells("2,2 .A./..A/AAA");
    ben.until(&mut window, |ben| ben.drafts().is_empty());
}

#[test]
fn a_selection_goes_through_the_clipboard_and_can_be_moved_and_turned() {
    let (_server, _, mut window) = playing();
    window.keys("[ [");
    window.drag(&[[2, 2], [2, 3], [4, 3]]);
    window.has_cells("2,2 A../AAA");
    window.keys("S");
    window.drag(&[[2, 2], [4, 3]]);
    window.drag(&[[3, 3], [8, 5]]);
    window.has_cells("7,4 A../AAA");
    window.send([Event::Cut]);
    assert_eq!(window.clipboard, "x = 3, y = 2, rule = B3/S23\no$3o!\n");
    window.has_cells("nothing");

    window.hover([12, 6]);
    window.send([Event::Paste(window.clipboard.clone())]);
    window.sees("Put away");
    window.keys("Shift+R Shift+H Enter");
    window.has_cells("12,5 AA/.A/.A");
}

#[test]
fn the_cursor_stays_under_the_mouse_when_the_view_moves() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    window.hover([9, 4]);
    window.keys("- -");
    ben.until(&mut window, |ben| ben.cursors().iter().any(|it| it.x < 9.0));
}

#[test]
fn others_are_listed_and_their_clear_can_be_undone() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    window.hover([3, 4]);
    ben.until(&mut window, |ben| {
        ben.cursors().iter().any(|it| (it.x as u32, it.y as u32) == (3, 4))
    });
    ben.apply(Paint::builder().species(4).points([[1, 1], [3, 1]]).build());
    window.keys("G");
    window.sees("Brick: 3");
    ben.apply(Intent::Clear);
    window.sees("Brick: 0");
    window.click("Undo that");
    window.has_cells("1,1 DDD");

    window.click("2 here");
    window.fill("Your name", "Ada");
    window.keys("Enter");
    ben.until(&mut window, |ben| ben.players().iter().any(|player| player.name == "Ada"));
    window.click("Ben");
    window.sees("Following Ben");
}
