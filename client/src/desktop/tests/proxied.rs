//! Through a proxy that serves under `/life` and wants a password.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use lifepool_protocol::Role;

use super::support::*;
use crate::desktop::profile::Profile;

/// For `ann` and `p@ss`.
const LOGIN: &str = ": Basic YW5uOnBAc3M=\r\n";

/// It takes one request on each connection.
fn forward(mut client: TcpStream, server: &str) -> io::Result<()> {
    let (mut reader, mut head) = (BufReader::new(client.try_clone()?), String::new());
    while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head)? > 0 {}
    if !head.contains(LOGIN) || !head.contains(" /life/") {
        return client.write_all(
            b"HTTP/1.1 401 Unauthorized\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
        );
    }
    if !head.contains("websocket") {
        head = head.replacen("\r\n", "\r\nConnection: close\r\n", 1);
    }
    let mut upstream = TcpStream::connect(server)?;
    upstream.write_all(head.replacen(" /life/", " /", 1).as_bytes())?;
    let mut onward = upstream.try_clone()?;
    std::thread::spawn(move || io::copy(&mut reader, &mut onward));
    io::copy(&mut upstream, &mut client)?;
    client.shutdown(Shutdown::Both)
}

#[test]
fn the_lobby_a_world_and_a_hosts_calls_pass_and_the_password_goes_nowhere_else() {
    let (server, listener) = (Server::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("{}/life", listener.local_addr().unwrap());
    let target = server.origin.replace("http://", "");
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let target = target.clone();
            std::thread::spawn(move || forward(client, &target));
        }
    });
    let profile = Profile::default();
    let link = format!("{address}/w/commons").parse().unwrap();
    TestApp::open(Profile::default(), Some(link)).sees("USER:PASSWORD@");
    let mut window = TestApp::open(profile.clone(), None);
    for (login, outcome) in [("", "USER:PASSWORD@"), ("ann:p%40ss@", "The Commons")] {
        window.fill("Server, or a world's link", &format!("{login}{address}/."));
        window.keys("Enter");
        window.sees(outcome);
    }
    assert!(!window.shows("ann:"));
    window.click("New world");
    window.click("Create world");
    window.click("Share");
    window.click("Host");
    window.click("Copy link");
    assert_eq!(window.world().you.role, Role::Host);
    assert!(window.clipboard.starts_with(&format!("http://{address}/w/")));
    let old = window.clipboard.clone();
    window.click("Renew");
    window.click("Lock out all who use it");
    window.until(|window| {
        window.shows("#key=") && !window.shows(&old) && !window.shows("Getting the links")
    });
    window.click("Close");
    window.click("All worlds");
    window.sees("The Commons");
    assert!(!format!("{:?}", profile.read()).contains("ann:"));
}
