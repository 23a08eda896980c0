use std::fs;

use eframe::egui::Event;
use lifepool_protocol::NewWorld;
use tempfile::TempDir;

use super::support::*;
use crate::desktop::net::Api;

#[test]
fn a_library_pattern_is_stamped_again_and_again_and_can_be_kept() {
    let (_server, _, mut window) = playing();
    window.keys("Q");
    window.fill("Search by name, kind or discoverer", "BLOCK still");
    window.click("Block");
    window.sees("Put away");
    window.drag(&[[3, 3]]);
    window.drag(&[[6, 3]]);
    window.has_cells("3,3 AA.AA/AA.AA");

    window.keys("Escape Ctrl+A Shift+S");
    window.fill("Name", "Twins");
    window.keys("Enter");
    window.sees("kept it in the library");
    window.keys("Q");
    window.click("Twins");
    window.sees("24 × 12 cells");
}

#[test]
fn files_are_opened_dropped_and_exported() {
    let (_server, _, mut window) = playing();
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("row.cells"), "OOO\n").unwrap();
    window.keys("Ctrl+O");
    window.fill("Path", &path("row.cells"));
    window.click("Open");
    window.sees("Put away");
    window.drag(&[[5, 5]]);
    window.has_cells("4,5 AAA");

    for (format, name, start) in
        [("RLE", "out.rle", "x = 24, y = 12"), ("GIF", "out.gif", "GIF89a")]
    {
        window.keys("Shift+E");
        window.click(format);
        window.click("Save as…");
        window.fill("Path", &path(name));
        window.click("Save");
        window.sees(&format!("saved {}", path(name)));
        assert!(fs::read(path(name)).unwrap().starts_with(start.as_bytes()));
    }
    window.keys("Shift+E");
    egui_kittest::kittest::Queryable::get_by_label(&window.harness, "Keep the border for Golly")
        .click();
    window.click("Save as…");
    window.fill("Path", &path("bounded.rle"));
    window.click("Save");
    window.sees(&format!("saved {}", path("bounded.rle")));
    assert!(fs::read_to_string(path("bounded.rle")).unwrap().contains(":P24,12"));

    window.keys("M");
    window.click("Download");
    window.fill("Path", &path("out.rle"));
    window.sees("Replace the file that is there");
    window.fill("Path", &path("pond.lifepool"));
    window.keys("Enter");
    window.sees(&format!("saved {}", path("pond.lifepool")));

    let first = window.world_id().unwrap();
    window.drop_file(path("pond.lifepool").as_ref());
    window.until(|window| window.world_id().is_some_and(|id| id != first));
    window.has_cells("4,5 AAA");
    window.drop_file(path("missing.rle").as_ref());
    window.sees("Cannot read");
}

#[test]
fn a_file_is_named_in_any_script_and_an_upload_says_what_it_left_out() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (url, created) = server.create(|request| {
        (request.name, request.keep_running) = (Some("Пруд/Pönd".into()), Some(true));
    });
    let mut window = TestApp::open(Default::default(), Some(url.with_key(&created.keys.host)));
    window.click("Menu");
    window.click("Download");
    window.sees("Пруд-Pönd.lifepool");
    let path = folder.path().join("pond.lifepool");
    window.fill("Path", &path.display().to_string());
    window.keys("Enter");
    window.sees("saved ");
    let api = Api::new(url.server(), "tests".into());
    while api.create(&NewWorld::builder().width(8).height(8).keep_running(true).build()).is_ok() {}
    window.drop_file(&path);
    window.sees("This world stops when nobody is in it.");
    window.click("OK");
    window.until(|window| !window.shows("This world stops"));
}

#[test]
fn a_pattern_that_does_not_suit_says_why_and_offers_what_would() {
    let (_server, _, mut window) = playing();
    window.send([Event::Paste("x = 3, y = 1\n3o?!".into())]);
    window.sees("Line 2");

    window.send([Event::Paste("x = 30, y = 1\n30o!".into())]);
    window.sees("It is 30 × 1 cells, and this world is 24 × 12.");
    window.click("Resize this world to 62 × 33");
    window.until(|window| window.world().replica.size().width == 62);
    window.keys("Enter");
    window.has_cells(&format!("16,16 {}", "A".repeat(30)));

    window.send([Event::Paste("x = 2, y = 1, rule = B36/S23\n2o!".into())]);
    window.click("Open it in a new world");
    window.until(|window| window.title == "Untitled world – Lifepool");
    assert_eq!((&*window.world().info.rules, &*window.picture()), ("B36/S23", "95,53 AA"));
}
