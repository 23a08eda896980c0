use std::net::TcpListener;

use lifepool_protocol::{Access, ErrorCode, Event, Intent, Paint, encode};
use tokio_tungstenite::tungstenite;

use super::support::*;
use crate::desktop::{net::Api, profile::Profile};

#[test]
fn the_connect_screen_leads_through_the_lobby_into_a_new_world() {
    let server = Server::start();
    let mut window = TestApp::open(Profile::default(), None);
    window.fill("Your name", "Ada");
    window.fill("Server, or a world's link", server.origin.trim_start_matches("http://"));
    window.click("Connect");
    window.sees("The Commons");
    window.click("New world");
    window.fill("Name", "Ada's pond");
    window.fill("Width", "40");
    window.click("Tides");
    window.click("Create world");
    window.until(|window| window.title == "Ada's pond – Lifepool");
    let world = window.world();
    assert_eq!((&*world.you.name, world.info.width, &*world.info.rules), ("Ada", 40, "tides"));

    window.click("All worlds");
    window.sees("Recent servers");
    window.click("The Commons");
    window.until(|window| window.title == "The Commons – Lifepool");
}

#[test]
fn a_typed_size_outlasts_the_choice_of_a_scene() {
    let server = Server::start();
    let library = Api::new(&server.origin.parse().unwrap(), "tests".into()).library().unwrap();
    let scene = library.entries.into_iter().find(|entry| entry.scene).unwrap();
    let mut window = TestApp::open(Profile::default(), None);
    window.fill("Server, or a world's link", &server.origin);
    window.keys("Enter");
    window.click("New world");
    // The scenes move the fields when they arrive.
    window.sees(&scene.name);
    window.fill("Width", "777");
    window.click(&scene.name);
    window.sees("Your size and rules are kept.");
    window.click("Create world");
    window.until(|window| window.world_id().is_some());
    assert_eq!((window.world().info.width, &window.world().info.name), (777, &scene.name));
}

#[test]
fn a_wrong_address_or_key_gets_a_sentence() {
    let mut server = Server::start();
    let (private, _) = server.create(|request| request.access = Some(Access::Private));
    let join = |url| TestApp::open(Profile::default(), Some(url));
    join(private.with_key("wrong")).sees("Ask for a new link");
    join(format!("{}/w/gone", server.origin).parse().unwrap()).sees("There is no such world");

    server.kill();
    let mut window = join(format!("{}/w/commons", server.origin).parse().unwrap());
    window.sees("Check the address, and that the server runs.");
    let mut lobby = TestApp::open(Profile::default(), None);
    for (address, advice) in
        [("ftp://pool", "such as localhost:7878"), (&server.origin, "Check the address")]
    {
        lobby.fill("Server, or a world's link", address);
        lobby.keys("Enter");
        lobby.sees(advice);
    }
    server.start_again();
    window.click("Try again");
    window.sees("The world");
}

#[test]
fn another_protocol_version_asks_for_an_update() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("{}/w/later", listener.local_addr().unwrap()).parse().unwrap();
    let mut window = TestApp::open(Profile::default(), Some(url));
    // The server has not even answered the upgrade, and the window still runs.
    window.sees("Connecting…");
    let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    socket.read().unwrap();
    let refusal = ErrorCode::UnsupportedVersion.because("Update the older one.");
    socket.send(encode(&Event::Closing { refusal, retry: false }).into()).unwrap();
    window.sees("One side needs an update");
}

#[test]
fn a_lost_connection_is_shown_and_mends_with_what_was_painted_meanwhile() {
    let (mut server, _, mut window) = playing();
    server.kill();
    window.sees("Connection lost. Reconnecting…");
    window.keys("5 [ [");
    window.drag(&[[2, 3], [5, 3]]);
    window.sees("Your changes will be sent then.");
    server.start_again();
    window.has_cells("2,3 DDDD");
    assert!(!window.shows("Reconnecting"));
}

#[test]
fn a_viewer_changes_nothing() {
    let server = Server::start();
    let (url, created) = server.create(|request| request.access = Some(Access::Watch));
    let mut window = TestApp::open(Profile::default(), Some(url.clone()));
    window.sees("View only");
    window.keys("5 Space");
    window.drag(&[[2, 3], [5, 3]]);
    Friend::join(&url.with_key(&created.keys.editor))
        .apply(Paint::builder().species(6).points([[1, 1]]).build());
    window.has_cells("1,1 F");
    assert!(window.world().info.paused && window.world().sync().is_saved);
}

#[test]
fn a_paused_world_asks_for_no_more_frames() {
    let (_server, url, mut window) = playing();
    window.keys("G T");
    window.sees("Standard: 0");
    let is_idle = |window: &mut TestApp| {
        window.harness.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 3600)
    };
    // A request that is answered with news, and so asks again, would be idle only in between.
    window.until(is_idle);
    let mut ben = Friend::join(&url);
    let revision = window.world().sync().revision;
    ben.apply(Intent::Speed { speed: 3 });
    window.sees("3 a second");
    assert_eq!(window.world().sync().revision, revision);
}
