//! The server's modules depend on each other in one direction.

use std::fs;
use std::path::Path;

/// Each may use only those before it. `docs/architecture.md` says what they are for.
const LAYERS: [&str; 14] = [
    "util", "config", "limits", "store", "access", "content", "stream", "room", "follower",
    "registry", "cluster", "app", "http", "server",
];

fn sources(path: &Path) -> Vec<(String, String)> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.display().to_string(), fs::read_to_string(path).unwrap())],
    }
}

#[test]
fn no_module_uses_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let folder = Path::new("src").join(layer);
        let path = if folder.is_dir() { folder } else { folder.with_extension("rs") };
        for (file, text) in sources(&path) {
            for rest in text.split("crate::").skip(1) {
                let used = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap();
                assert!(LAYERS[..=index].contains(&used), "{file} uses crate::{used}");
            }
        }
    }
}
