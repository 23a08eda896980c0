//! The real app in a real window, which is killed while it runs a server.
#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn the_server_saves_and_stops_when_the_app_is_killed() {
    fn start(command: &mut Command) -> (KilledOnDrop, String) {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (KilledOnDrop(child), line)
    }
    fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
            std::thread::park_timeout(Duration::from_millis(20));
        }
    }
    let (home, program) =
        (tempfile::TempDir::new().unwrap(), Path::new(env!("CARGO_BIN_EXE_lifepool-client")));
    let (pattern, data) = (home.path().join("block.rle"), home.path().join("data"));
    fs::write(&pattern, "2o$2o!").unwrap();
    let (_screen, display) =
        start(Command::new("Xvfb").args(["-displayfd", "1", "-nolisten", "tcp"]));
    let mut app = Command::new(program);
    app.arg(&pattern).env_clear().env("HOME", home.path()).env("LIFEPOOL_DATA", &data);
    let app = KilledOnDrop(app.env("DISPLAY", format!(":{display}")).spawn().unwrap());

    let world = wait_for("the app to join its world", || {
        let file = fs::read(home.path().join(".config/lifepool/client.json")).ok()?;
        let profile: Value = serde_json::from_slice(&file).ok()?;
        let worlds = profile["servers"]["this computer"]["worlds"].as_object()?;
        worlds.iter().find(|(_, world)| world["name"] == "block").map(|(id, _)| id.clone())
    });
    let parent = format!("PPid:\t{}\n", app.0.id());
    let is_child =
        |it: &PathBuf| fs::read_to_string(it.join("status")).is_ok_and(|it| it.contains(&parent));
    let process =
        fs::read_dir("/proc").unwrap().map(|it| it.unwrap().path()).find(is_child).unwrap();
    let (mut log, mut logged) = (File::open(process.join("fd/2")).unwrap(), String::new());
    drop(app);
    wait_for("the server to exit", || fs::read_link(process.join("exe")).err());
    log.read_to_string(&mut logged).unwrap();
    assert!(logged.contains("stopped, with everything saved"), "{logged}");

    let mut server = Command::new(program.with_file_name("lifepool"));
    let (_server, greeting) =
        start(server.args(["--attached", "--listen", "127.0.0.1:0", "--data"]).arg(&data));
    let greeting: Value = serde_json::from_str(&greeting).unwrap();
    let route =
        format!("http://{}/api/worlds/{world}/cells", greeting["address"].as_str().unwrap());
    let cells = ureq::get(route).call().unwrap().body_mut().read_to_string().unwrap();
    assert_eq!(cells.matches("2A").count() + cells.matches("2o").count(), 2, "{cells}");
}
