use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, path::Path};

use lifepool_protocol::Keys;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::support::TestApp;
use crate::desktop::profile::{Migration, Profile};

const V1: &str = include_str!("../../../tests/fixtures/client-v1.json");

/// The second works only after the first.
const TO_V3: &[Migration] = &[
    |file| {
        file["nickname"] = file["name"].take();
        Ok(())
    },
    |file| {
        file["name"] = format!("{} III", file["nickname"].as_str().unwrap()).into();
        Ok(())
    },
];

fn folder_with(bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("client.json"), bytes).unwrap();
    folder
}

fn open(folder: impl AsRef<Path>, migrations: &'static [Migration]) -> Profile {
    Profile::open_with(Some(folder.as_ref().into()), migrations)
}

fn text_of(folder: &TempDir, name: &str) -> Option<String> {
    fs::read_to_string(folder.path().join(name)).ok()
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_first_version_opens_whole_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{}", V1.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let all: [Vec<u8>; 4] =
        [V1.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for bytes in all {
        let folder = folder_with(bytes);
        let profile = Profile::open(Some(folder.path().into()));
        assert_eq!((profile.error(), json!(*profile.read())), (None, json_of(V1)));
    }
}

#[test]
fn a_damaged_or_later_file_is_reported_and_left_alone() {
    for (bytes, cause) in [
        (&b"{\"version\": 1,\n\"name\": 7}"[..], "line 2"),
        (b"", "line 1"),
        (b"{\"version\": 1, \"name\": \"Ren\xe9\"}", "not UTF-8"),
        (b"{\"version\": 99, \"name\": 7}", "needs a newer Lifepool"),
    ] {
        let folder = folder_with(bytes);
        let profile = Profile::open(Some(folder.path().into()));
        assert_eq!(profile.secret_for("http://a"), profile.secret_for("http://a"));
        TestApp::open(profile, None).sees(cause);
        assert_eq!(fs::read(folder.path().join("client.json")).unwrap(), bytes);
    }
}

#[test]
fn a_rewrite_keeps_unknown_fields_at_every_depth() {
    let (mut file, world) = (json_of(V1), "/servers/https:~1~1pool.example/worlds/k3x9");
    let (server, keys) = ("/servers/https:~1~1pool.example", &format!("{world}/keys"));
    for place in ["", server, world, keys, "/stamps/0", "/stamps/0/ghost", "/stamps/0/ghost/area"] {
        file.pointer_mut(place).unwrap()["later"] = "kept".into();
    }
    let folder = folder_with(file.to_string());
    let url = "https://pool.example/w/k3x9".parse().unwrap();
    let renewed = json!({ "host": "new", "editor": "e-key", "viewer": "v-key" });
    let renewed: Keys = serde_json::from_value(renewed).unwrap();
    open(&folder, &[]).change(|data| data.world(&url).set_keys(&renewed));
    file.pointer_mut(keys).unwrap()["host"] = "new".into();
    assert_eq!(json_of(&text_of(&folder, "client.json").unwrap()), file);
    assert_eq!(text_of(&folder, "client.v1.json"), None);
}

#[test]
fn an_old_file_is_upgraded_in_order_and_copied_before_its_first_rewrite() {
    let folder = folder_with(V1);
    let (older, profile) = (open(&folder, &[]), open(&folder, TO_V3));
    assert_eq!(profile.read().name.as_deref(), Some("Ada III"));
    assert_eq!(text_of(&folder, "client.json").unwrap(), V1);

    profile.change(|data| data.calm = false);
    profile.change(|data| data.color_blind = false);
    // An older app that was open all along does not write over it.
    older.change(|data| data.name = None);
    assert!(older.error().unwrap().contains("needs a newer Lifepool"));

    let mut expected = json_of(V1);
    let changed = json!({ "version": 3, "name": "Ada III", "nickname": "Ada", "calm": false, "color_blind": false });
    expected.as_object_mut().unwrap().extend(changed.as_object().unwrap().clone());
    assert_eq!(json_of(&text_of(&folder, "client.json").unwrap()), expected);
    assert_eq!(text_of(&folder, "client.v1.json").unwrap(), V1);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let copy = fs::metadata(folder.path().join("client.v1.json")).unwrap();
        assert_eq!(copy.permissions().mode() & 0o077, 0);
    }
}

#[test]
fn only_the_later_migrations_run() {
    let folder = folder_with(r#"{ "version": 2, "nickname": "Ben" }"#);
    assert_eq!(open(&folder, TO_V3).read().name.as_deref(), Some("Ben III"));
}

#[test]
fn a_failed_migration_or_copy_leaves_the_file_alone() {
    const FAILING: &[Migration] = &[TO_V3[0], |_| anyhow::bail!("no luck")];
    for (migrations, cause) in
        [(FAILING, "cannot upgrade version 2: no luck"), (TO_V3, "not being remembered")]
    {
        let folder = folder_with(V1);
        fs::create_dir(folder.path().join("client.v1.json")).unwrap();
        let profile = open(&folder, migrations);
        profile.change(|data| data.calm = false);
        assert!(profile.error().unwrap().contains(cause));
        assert_eq!(text_of(&folder, "client.json").unwrap(), V1);
    }
}

/// It runs itself as a process that upgrades and rewrites the file, and kills that.
#[test]
fn a_kill_leaves_the_old_file_or_the_new_one_with_its_copy() {
    const FOLDER: &str = "LIFEPOOL_TEST_PROFILE_FOLDER";
    let start = Instant::now();
    let is_in_time = || start.elapsed() < Duration::from_secs(60);
    if let Some(folder) = std::env::var_os(FOLDER) {
        while is_in_time() {
            open(&folder, TO_V3).change(|data| data.calm ^= true);
        }
        return;
    }
    // The lock appears first, then the copy, and then the new version.
    let stages = [("client.lock", ""), ("client.v1.json", ""), ("client.json", "Ada III")];
    for (file, text) in stages.repeat(4) {
        let folder = folder_with(V1);
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("a_kill_leaves_the_old_file").env(FOLDER, folder.path());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !text_of(&folder, file).is_some_and(|it| it.contains(text)) && is_in_time() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(is_in_time());

        let profile = open(&folder, TO_V3);
        assert_eq!(profile.read().name.as_deref(), Some("Ada III"));
        assert_eq!(json!(profile.read().servers), json_of(V1)["servers"]);
        profile.change(|data| data.name = None);
        assert_eq!((profile.error(), text_of(&folder, "client.v1.json")), (None, Some(V1.into())));
    }
}

#[test]
fn what_later_apps_added_to_the_first_version_is_read_and_written_back() {
    let text = include_str!("../../../tests/fixtures/client-v1-games.json");
    let folder = folder_with(text);
    let profile = Profile::open(Some(folder.path().into()));
    profile.set_local_origin("http://127.0.0.1:1".into());
    let data = profile.read();
    let seat = data.known(&"127.0.0.1:1/w/m4tc".parse().unwrap()).and_then(|it| it.seat());
    assert_eq!(seat.map(String::as_str), Some("s-key"));
    assert_eq!((data.glyphs, data.challenges["plug-the-leak"].best), (true, Some(2)));
    assert_eq!(json!(*data), json_of(text));
}
