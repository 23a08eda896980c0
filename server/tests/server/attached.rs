//! `serve --attached`, as the desktop app uses it.

use std::net::SocketAddr;
use std::process::Stdio;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::support::*;

#[tokio::test]
async fn it_lets_the_network_in_when_asked_and_stops_with_its_input() {
    let (data, mut command) = (tempfile::tempdir().unwrap(), lifepool());
    command.args(["--attached", "--listen", "127.0.0.1:0", "--data"]).arg(data.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut answer = async || {
        serde_json::from_str::<Value>(&soon(output.next_line()).await.unwrap().unwrap()).unwrap()
    };
    let greeting = answer().await;
    let api = Api::at(greeting["address"].as_str().unwrap().parse().unwrap());
    api.call(Method::GET, "/api/admin", greeting["admin_key"].as_str(), "").await.ok();
    let world = api.paused_world().await;
    let mut ann = world.join("Ann").await;

    input.write_all(b"dance\ninvite\r\ninvite\n").await.unwrap();
    assert_eq!(answer().await, json!({"error": "The only command is invite."}));
    let invitation = answer().await;
    assert_eq!(answer().await, invitation);
    // These are this machine's own addresses.
    for address in serde_json::from_value::<Vec<SocketAddr>>(invitation["invited"].clone()).unwrap()
    {
        assert_eq!(world.on(address).status().await["players"], 1);
    }
    ann.apply(line(4, [0, 0], [4, 0])).await.unwrap();

    drop(input);
    assert!(soon(child.wait()).await.unwrap().success());
    let server = TestServer::start_in(data, |config| config.database = None).await;
    assert_eq!(world.on(server.address).status().await["population"]["brick"], 5);
}
