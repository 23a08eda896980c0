use std::fs;

use lifepool_client::protocol::{Access, Role};
use tempfile::TempDir;

use super::support::*;
use crate::desktop::profile::Profile;

fn profile_in(folder: &TempDir) -> Profile {
    Profile::open(Some(folder.path().into()))
}

#[test]
fn name_identity_and_keys_outlast_the_window() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (url, created) = server.create(|wish| wish.access = Some(Access::Private));
    let mut first = Window::open(profile_in(&folder), Some(url.with_key(&created.keys.host)));
    first.click("1 here");
    first.fill("Your name", "Ada");
    first.keys("Enter Escape Shift+G");
    first.drag(&[[5, 5]]);
    first.until(|window| window.picture() != "nothing");
    drop(first);

    let profile = profile_in(&folder);
    assert!(profile.read().calm);
    let mut second = Window::open(profile, None);
    second.click("Pond");
    second.sees("The world");
    let you = &second.play().seen.you;
    assert_eq!((&*you.name, you.role), ("Ada", Role::Host));
    second.keys("Ctrl+Z");
    second.has_cells("nothing");
    second.click("Share");
    second.click("Copy link");
    assert!(
        second.clipboard.starts_with(&url.to_string())
            && !second.clipboard.contains(&created.keys.host)
    );
}

#[test]
fn two_windows_keep_each_others_changes_and_each_server_gets_its_own_secret() {
    let folder = TempDir::new().unwrap();
    let (one, other) = (profile_in(&folder), profile_in(&folder));
    let secrets = [one.secret_for("http://a"), other.secret_for("http://b")];
    assert_ne!(secrets[0], secrets[1]);
    assert_eq!(
        ["http://a", "http://b"].map(|origin| profile_in(&folder).secret_for(origin)),
        secrets
    );
}

#[test]
fn the_first_version_of_the_file_opens_whole() {
    let (folder, text) =
        (TempDir::new().unwrap(), include_str!("../../../tests/fixtures/client-v1.json"));
    fs::write(folder.path().join("client.json"), text).unwrap();
    let read = serde_json::to_value(&*profile_in(&folder).read()).unwrap();
    assert_eq!(read, serde_json::from_str::<serde_json::Value>(text).unwrap());
}

#[test]
fn a_damaged_or_later_file_is_reported_and_left_alone() {
    for (text, cause) in [
        ("{\"version\": 1,\n\"name\": 7}", "line 2"),
        ("", "line 1"),
        ("{\"version\": 2}", "a later Lifepool"),
    ] {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("client.json");
        fs::write(&file, text).unwrap();
        let profile = profile_in(&folder);
        assert_eq!(profile.secret_for("http://a"), profile.secret_for("http://a"));
        Window::open(profile, None).sees(cause);
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}
