use lifepool_protocol::{AttemptPhase, Budget, Configure, Intent, MatchPhase, PlotRules};
use serde_json::Value;

use super::support::*;
use crate::desktop::profile::Profile;

fn in_lobby(server: &Server, profile: Profile) -> TestApp {
    profile.change(|data| data.visit(&server.origin));
    TestApp::open(profile, None)
}

#[test]
fn a_challenge_is_lost_then_won_and_leads_to_the_next() {
    let (server, profile) = (Server::start(), Profile::default());
    let mut window = in_lobby(&server, profile.clone());
    window.click("Challenges");
    window.click("Start: Plug the leak");
    window.sees("The world");
    let first = window.world_id();
    window.drag(&[[28, 12]]);
    window.sees("You can place brick only in");
    window.world().session().submit(Intent::Speed { speed: 1000 }, None, [0, 0]);
    window.click("Run");
    window.sees("Not yet");
    window.keys("Space");
    window.until(|window| window.world().attempt.as_ref().unwrap().phase == AttemptPhase::Placing);
    window.drag(&[[12, 7], [12, 8]]);
    window.click("Run");
    window.sees("Won with");
    assert!(profile.read().challenges["plug-the-leak"].best.is_some());

    window.click("Next challenge");
    window.until(|window| window.world_id().is_some() && window.world_id() != first);
    window.click("All worlds");
    window.click("Plug the leak");
    window.until(|window| window.world_id() == first);
}

#[test]
fn two_windows_play_a_match_by_link_and_a_third_watches() {
    let (server, profile) = (Server::start(), Profile::default());
    let mut ada = in_lobby(&server, profile.clone());
    ada.click("Match");
    ada.click("1");
    ada.click("Play a friend by link");
    ada.click("Copy link");
    ada.keys("Escape");
    let url = ada.world().session().url().clone();
    let mut ben = TestApp::open(Profile::default(), Some(ada.clipboard.parse().unwrap()));
    TestApp::open(Profile::default(), Some(url.clone())).sees("You are watching");

    let home = ada.world().match_state.as_ref().unwrap().teams[0].home;
    ada.click("Burst");
    ada.drag(&[[home.x + 5, home.y + 5]]);
    ada.sees("17 to spend");
    ada.keys("Space");
    ada.sees("Only you see this");
    ada.keys("Escape Shift+D");
    ada.sees("You are ready");
    ben.click("Ready");
    ben.click("Place nothing");
    ben.until(|window| window.world().match_state.as_ref().unwrap().phase == MatchPhase::Running);
    // The seat outlasts the window.
    let mut ada = TestApp::open(profile, Some(url));
    ada.sees("You win");
    ada.click("Rematch");
    ben.sees("wants a rematch");
    ben.keys("Shift+D");
    ada.sees("24 to spend");
}

#[test]
fn a_plot_is_claimed_and_given_up_and_paint_runs_low() {
    let server = Server::start();
    let (url, created) = server.create(|_| ());
    let plots = PlotRules::builder().per_player(1).max_cells(16).build();
    let budget = Budget::builder().cells(20).per_second(0.0).build();
    let mut host = Friend::join(&url.with_key(&created.keys.host));
    host.apply(Intent::Configure(Configure::builder().plots(plots).budget(budget).build()));
    let mut window = TestApp::open(Profile::default(), Some(url));
    window.click("Claim a plot");
    window.drag(&[[2, 2], [9, 9]]);
    window.sees("4 × 4 cells");
    window.keys("Enter");
    window.sees("Your plot");
    assert!(window.world().plots[0].walled);
    window.click("Let somebody in");
    window.click("Ben");
    window.sees("Shut out");

    window.keys("[ [");
    window.drag(&[[12, 5], [16, 5]]);
    window.sees("15 of 20");
    window.click("Give up this plot");
    window.click("Give it up");
    window.until(|window| window.world().plots.is_empty());
}

#[test]
fn a_pupil_joins_by_link_and_hands_in_and_a_creation_is_played() {
    let server = Server::start();
    let (url, _) = server.create(|_| ());
    let route = format!("{}/api/worlds/{}/assignment", server.origin, url.id());
    let mut answer = ureq::post(route).send(r#"{"task": "Build a wall."}"#).unwrap();
    let class: Value = serde_json::from_reader(answer.body_mut().as_reader()).unwrap();
    let mut window = TestApp::open(Profile::default(), None);
    let link = format!("{}/class/{}", server.origin, class["code"].as_str().unwrap());
    window.fill("Server, or a world's link", &link);
    window.keys("Enter");
    window.fill("Your name in the class", "Ada");
    window.click("Join");
    window.sees("Build a wall.");
    window.click("Hand in");
    window.sees("You have handed it in.");

    window.click("All worlds");
    window.click("Gallery");
    window.click("First pool");
    window.until(|window| window.world_id().is_some() && window.world().info.remix_of.is_some());
}
