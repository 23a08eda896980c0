use lifepool_protocol::{Created, Intent};

use super::support::*;
use crate::desktop::profile::Profile;

fn create(server: &Server, route: &str) -> (lifepool_client::WorldUrl, Created) {
    let mut answer = ureq::post(format!("{}/api/{route}", server.origin)).send("{}").unwrap();
    let created: Created = serde_json::from_reader(answer.body_mut().as_reader()).unwrap();
    (format!("{}/w/{}", server.origin, created.id).parse().unwrap(), created)
}

#[test]
fn a_challenge_is_shown_refuses_what_it_does_not_allow_and_runs_again_from_its_start() {
    let server = Server::start();
    let (url, _) = create(&server, "challenges/plug-the-leak/play");
    let mut window = TestApp::open(Profile::default(), Some(url.clone()));
    window.sees("The world");
    window.drag(&[[28, 12]]);
    window.sees("You can place brick only in");
    Friend::join(&url).apply(Intent::Step { generations: 100 });
    window.until(|window| window.world().replica.get(19, 8) == 5);
    window.drag(&[[12, 8]]);
    window.until(|window| window.world().replica.generation() == 0);
    assert_eq!([[12, 8], [19, 8]].map(|[x, y]| window.world().replica.get(x, y)), [4, 0]);
}

#[test]
fn a_match_is_shown_and_refuses_somebody_without_a_seat() {
    let server = Server::start();
    let (url, created) = create(&server, "matches");
    let mut window = TestApp::open(Profile::default(), Some(url.with_key(&created.keys.host)));
    window.sees("The world");
    window.drag(&[[10, 30]]);
    window.sees("You have no seat in this match");
}
