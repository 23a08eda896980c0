//! The host's dialogs do what they say.

use lifepool_protocol::{Access, Anchor, Intent, Paint};

use super::support::*;
use crate::desktop::profile::Profile;

/// The window is the host of an open world, in which Ben has painted a brick.
fn hosting() -> (Server, TestApp, Friend) {
    let server = Server::start();
    let (url, created) = server.create(|_| ());
    let mut window = TestApp::open(Profile::default(), Some(url.with_key(&created.keys.host)));
    let mut ben = Friend::join(&url);
    ben.apply(Paint::builder().species(4).points([[1, 1]]).build());
    window.has_cells("1,1 D");
    (server, window, ben)
}

fn click_all(window: &mut TestApp, labels: &[&str]) {
    labels.iter().for_each(|label| _ = window.click(label));
}

#[test]
fn a_ban_says_what_it_leaves_open_and_the_network_can_be_banned_afterwards() {
    let (_server, mut window, mut ben) = hosting();
    click_all(&mut window, &["2 here", "Deal with Ben", "Ban"]);
    window.sees("they can paint from another browser");
    window.click("Make it View only");
    window.sees("They can still watch and chat");
    window.click("Do it");
    ben.is_refused(&mut window);
    window.sees("banned");
    click_all(&mut window, &["Deal with Ben", "Ban their network", "Do it"]);
    let public = window.world().session().url().to_string().parse().unwrap();
    window.until(|_| Friend::try_to_join(&public).is_err());
    assert_eq!(window.world().info.access, Access::Watch);
}

#[test]
fn share_says_where_a_link_or_its_renewal_keeps_nobody_out() {
    let (_server, mut window, _) = hosting();
    click_all(&mut window, &["Share", "Viewer"]);
    window.sees("they can still paint by coming from the lobby");
    click_all(&mut window, &["Renew", "Make it Private"]);
    window.until(|window| window.world().info.access == Access::Private);
    window.until(|window| !window.shows("This keeps nobody out"));
}

#[test]
fn a_host_restores_a_snapshot() {
    let (_server, mut window, mut ben) = hosting();
    ben.apply(Intent::Resize { width: 30, height: 12, anchor: Anchor::Right });
    window.has_cells("7,1 D");
    window.keys("M");
    click_all(&mut window, &["Saves", "Snapshots"]);
    window.sees("Before Ben");
    window.click("Restore");
    window.until(|window| window.world().replica.size().width == 24);
}

#[test]
fn a_revert_that_cannot_reach_offers_the_snapshot_from_before() {
    let (_server, mut window, _ben) = hosting();
    // What a save has brought back is a copy, which a revert leaves as it is.
    window.keys("M");
    click_all(&mut window, &["Saves", "Save", "Load"]);
    window.sees("Undo that");
    click_all(&mut window, &["2 here", "Deal with Ben", "Revert their edits"]);
    window.sees("A revert cannot reach it all");
    window.click("Restore");
    window.has_cells("nothing");
}

#[test]
fn a_guest_changes_only_their_own_saves_and_an_open_form_follows_a_resize() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    ben.apply(Intent::Save { name: "Ben's".into() });
    window.keys("M");
    window.click("Saves");
    window.sees("Fork this save");
    assert!(
        !["Delete this save", "Rename this save", "Snapshots"].iter().any(|it| window.shows(it))
    );
    window.click("Save");
    window.sees("Delete this save");

    window.click("Size");
    window.fill("Height", "50");
    ben.apply(Intent::Resize { width: 30, height: 20, anchor: Anchor::Center });
    window.until(|window| window.value_of("Width").as_deref() == Some("30"));
    assert_eq!(window.value_of("Height").as_deref(), Some("50"));
}
