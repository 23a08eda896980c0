//! Against a server that says what ours does not: it replays a real greeting, with changes.

use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use eframe::egui::{Event as Input, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use lifepool_protocol::{
    Configure, ErrorCode, Event, Frame, Intent, Power, Request, Submit, decode, encode,
};
use tokio_tungstenite::tungstenite::{self, WebSocket};

use super::support::*;
use crate::desktop::profile::Profile;

struct ScriptedServer(WebSocket<TcpStream>);

/// Or a slow test would be taken for a server that has fallen silent.
fn keep_alive(stream: TcpStream) {
    let mut socket = WebSocket::from_raw_socket(stream, tungstenite::protocol::Role::Server, None);
    std::thread::spawn(move || {
        while socket.send(encode(&Event::Pong).into()).is_ok() {
            std::thread::park_timeout(Duration::from_secs(1));
        }
    });
}

impl ScriptedServer {
    /// The window is the host of a world that keeps clearing to hosts. Each pair of `swaps` is a
    /// word of the greeting and another of the same length.
    fn join(swaps: &[[&str; 2]]) -> (Self, TestApp) {
        let real = Server::start();
        let (url, created) = real.create(|_| ());
        let mut change = Configure::default();
        change.reserved = Some(vec![Power::Clear]);
        Friend::join(&url.with_key(&created.keys.host)).apply(Intent::Configure(change));

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let own = format!("{}/w/x", listener.local_addr().unwrap()).parse().unwrap();
        let profile = Profile::default();
        profile.change(|data| data.world(&own).set_keys(&created.keys));
        let mut window = TestApp::open(profile, Some(own));
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        let address = format!("{}/api/worlds/{}/ws", real.origin.replace("http", "ws"), created.id);
        let (mut upstream, _) = tungstenite::connect(address).unwrap();
        upstream.send(socket.read().unwrap()).unwrap();
        loop {
            let tungstenite::Message::Binary(message) = upstream.read().unwrap() else { continue };
            let mut bytes = message.to_vec();
            for [old, new] in swaps {
                // With the mark that MessagePack puts before a short text.
                let old = [&[0xa0 | old.len() as u8], old.as_bytes()].concat();
                if let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
                    bytes[at + 1..][..new.len()].copy_from_slice(new.as_bytes());
                }
            }
            socket.send(bytes.into()).unwrap();
            if let Event::Frame(Frame { more: false, .. }) = decode(&message).unwrap() {
                keep_alive(socket.get_ref().try_clone().unwrap());
                window.sees("The world");
                return (Self(socket), window);
            }
        }
    }

    fn send(&mut self, event: Event) {
        self.0.send(encode(&event).into()).unwrap();
    }

    fn next_submit(&mut self) -> Submit {
        self.0.get_ref().set_read_timeout(Some(TIMEOUT)).unwrap();
        loop {
            if let Request::Submit(submit) = decode(&self.0.read().unwrap().into_data()).unwrap() {
                return submit;
            }
        }
    }
}

#[test]
fn a_form_changes_no_setting_that_it_cannot_show() {
    let (mut server, mut window) =
        ScriptedServer::join(&[["dead", "fold"], ["open", "club"], ["clear", "claim"]]);
    window.click("Share");
    window.sees("only a newer Lifepool can show");
    assert!(window.harness.get_by_label("Resize").accesskit_node().is_disabled());
    window.click("Close");
    window.keys("M");
    window.sees("only a newer Lifepool can show");
    window.fill("World name", "Lake");
    window.click("Rename");
    let mut only_the_name = Configure::default();
    only_the_name.name = Some("Lake".into());
    assert_eq!(server.next_submit().intent, Intent::Configure(only_the_name));
}

#[test]
fn an_unknown_role_only_watches_and_a_world_that_needs_more_says_so() {
    let (mut server, mut window) = ScriptedServer::join(&[["host", "dean"]]);
    window.sees("View only");
    let sentence = "This world needs a newer Lifepool.";
    let refusal = ErrorCode::UnsupportedVersion.because(sentence);
    server.send(Event::Closing { refusal, retry: false });
    window.sees(sentence);
}

#[test]
fn cancelling_a_stroke_undoes_it_unless_it_was_refused() {
    let (mut server, mut window) = ScriptedServer::join(&[]);
    for (is_refused, next) in [(true, Intent::Pause { paused: false }), (false, Intent::Undo)] {
        let (pos, button) = (pos2(640.0, 300.0), PointerButton::Primary);
        let press =
            |pressed| Input::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        window.send([Input::PointerMoved(pos), press(true)]);
        let seq = Some(server.next_submit().seq);
        if is_refused {
            server.send(Event::Refused { seq, refusal: ErrorCode::Busy.because("Not now.") });
            window.sees("Not now.");
        }
        window.keys("Escape Space");
        window.send([press(false)]);
        assert_eq!(server.next_submit().intent, next);
    }
}
