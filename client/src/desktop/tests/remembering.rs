use lifepool_protocol::{Access, Role};
use tempfile::TempDir;

use super::support::*;
use crate::desktop::profile::Profile;

fn profile_in(folder: &TempDir) -> Profile {
    Profile::open(Some(folder.path().into()))
}

#[test]
fn name_identity_and_keys_outlast_the_window() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (url, created) = server.create(|request| request.access = Some(Access::Private));
    let mut first = TestApp::open(profile_in(&folder), Some(url.with_key(&created.keys.host)));
    first.click("1 here");
    first.fill("Your name", "Ada");
    first.keys("Enter Escape Shift+G");
    first.drag(&[[5, 5]]);
    first.until(|window| window.picture() != "nothing");
    drop(first);

    let profile = profile_in(&folder);
    assert!(profile.read().calm);
    let mut second = TestApp::open(profile, None);
    second.click("Pond");
    second.sees("The world");
    let you = &second.world().you;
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
fn a_viewer_whose_link_is_refused_paints_only_by_choice() {
    let (server, profile) = (Server::start(), Profile::default());
    let (url, _) = server.create(|_| ());
    profile.change(|data| data.world(&url).add_key(Role::Viewer, "renewed"));
    let mut window = TestApp::open(profile, Some(url));
    window.sees("Your link does not work any more");
    assert_eq!(window.world().you.role, Role::Viewer);
    window.click("Join as editor");
    window.until(|window| window.world_id().is_some() && window.world().you.role == Role::Editor);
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
