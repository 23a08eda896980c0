use std::io::Write;
use std::{fs, net::TcpListener};

use flate2::{Compression, write::GzEncoder};
use lifepool_protocol::{Edges, Role};
use tempfile::TempDir;

use super::support::*;
use crate::desktop::{local_server::Setup, profile::Profile};
use crate::target::Target;

const CHALLENGE: &str = r#"title = "Close the gap"
brief = "Keep it dry."
rules = "classic"
cells = "x = 16, y = 8\nE4.D!"
[[allow]]
species = "brick"
cells = 8
[[goals]]
species = "water"
at_most = 9
until = 30
"#;

fn open(folder: &TempDir, port: u16, target: Option<Target>) -> TestApp {
    let setup = Setup { program: built("lifepool"), data: Some(folder.path().join("data")), port };
    TestApp::open_with(Profile::open(Some(folder.path().into())), setup, target)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn worlds_keys_and_undo_outlast_the_app_also_on_another_port() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("Block.RLE");
    fs::write(&file, "\u{feff}x = 2, y = 2\r\n2o$2o!\r\n").unwrap();
    let mut window = open(&folder, 0, Some(Target::File(file)));
    window.sees("The world");
    let (before, origin) = (window.picture(), window.world().session().url().origin());
    assert!(before.ends_with(" AA/AA"), "{before}");
    window.drag(&[[5, 5]]);
    window.until(|window| window.picture() != before);

    let mut second = open(&folder, 0, None);
    second.sees("is in use by another Lifepool window");
    drop(window);
    let taken = TcpListener::bind(origin.trim_start_matches("http://"));
    let mut window = open(&folder, origin.rsplit(':').next().unwrap().parse().unwrap(), None);
    window.click("Block");
    window.sees("The world");
    assert_ne!(window.world().session().url().origin(), origin, "{taken:?}");
    assert_eq!(window.world().you.role, Role::Host);
    window.keys("Ctrl+Z");
    window.has_cells(&before);

    window.keys("Shift+U");
    window.until(|window| window.clipboard.ends_with("&open=rules"));
    let (page, fragment) = window.clipboard.split_once('#').unwrap();
    assert_eq!(page, window.world().session().url().to_string());
    assert!(fragment.starts_with("key=") && fragment.contains("&player="), "{fragment}");

    window.click("Share");
    window.click("Invite");
    window.until(|window| window.shows("Copy link") || window.shows("is on no network"));
    assert!(!window.shows("127.0.0.1"));
}

#[test]
fn dropped_files_open_as_people_save_them_or_say_what_is_wrong() {
    let folder = TempDir::new().unwrap();
    let mut window = open(&folder, 0, None);
    let drop_file = |window: &mut TestApp, name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        window.drop_file(&folder.path().join(name));
    };
    drop_file(&mut window, "glider.rle.gz", &gzipped(b"bo$2bo$3o!"));
    window.until(|window| window.title == "glider – Lifepool");
    assert_eq!(window.world().info.edges, Edges::Endless);

    let utf16 = format!("\u{feff}{}", CHALLENGE.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    drop_file(&mut window, "GAP.TOML.txt", &utf16);
    window.sees("Keep it dry.");

    let url = window.world().session().url().clone();
    let mut world = ureq::get(format!("{}/api/worlds/commons/file", url.origin())).call().unwrap();
    drop_file(&mut window, "copy", &gzipped(&world.body_mut().read_to_vec().unwrap()));
    window.until(|window| window.title == "The Commons – Lifepool");

    window.click("All worlds");
    for (name, bytes, cause) in [
        ("loop.rle", &b"x = 1, y = 1, rule = Loops\nA!"[..], "needs the file Loops.rule"),
        ("old.toml", b"brief = \"Caf\xe9\"", "is not UTF-8 text"),
        ("empty.lifepool", b"", "is empty"),
    ] {
        drop_file(&mut window, name, bytes);
        window.sees(cause);
    }
}

#[test]
fn a_missing_server_is_named() {
    let setup = Setup { program: "nowhere/lifepool".into(), ..Setup::default() };
    let mut window = TestApp::open_with(Profile::default(), setup, None);
    window.click("Play on this computer");
    window.sees("there is no nowhere/lifepool");
}
