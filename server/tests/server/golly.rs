//! Golly opens our exports, and runs them to the cells that we do.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::json;
use tokio::process::Command;

use crate::support::*;

/// Each is its column, row and state, counted from the box around them all.
type Shape = BTreeSet<(i32, i32, u8)>;

/// It reads as little of RLE as Golly and we write for up to 24 states.
fn shape_in(rle: &str) -> Shape {
    let (mut cells, mut x, mut y, mut count) = (Vec::new(), 0, 0, 0);
    for letter in rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::bytes) {
        if letter.is_ascii_digit() {
            count = 10 * count + i32::from(letter - b'0');
            continue;
        }
        let run = std::mem::take(&mut count).max(1);
        match letter {
            b'$' => (x, y) = (-run, y + run),
            b'o' => cells.extend((x..x + run).map(|x| (x, y, 1))),
            b'A'..=b'X' => cells.extend((x..x + run).map(|x| (x, y, letter - b'@'))),
            _ => assert!(b"b.!".contains(&letter), "{rle}"),
        }
        x += run;
    }
    let [left, top] =
        [cells.iter().map(|it| it.0).min(), cells.iter().map(|it| it.1).min()].map(Option::unwrap);
    cells.into_iter().map(|(x, y, state)| (x - left, y - top, state)).collect()
}

#[tokio::test]
async fn golly_runs_each_kind_of_export_to_the_same_cells() {
    const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM";
    let (server, folder) = (TestServer::start().await, tempfile::tempdir().unwrap());
    let (start, end) = (folder.path().join("start"), folder.path().join("end.rle"));
    for (rules, edges, query, algorithm) in [
        ("B3/S23", "dead", "bounded=true", "QuickLife"),
        ("B3/S23", "wrap", "", "QuickLife"),
        ("B3/S23", "klein:top", "", "QuickLife"),
        ("B3/S23", "endless", "format=cells", "QuickLife"),
        ("B36/S23", "endless", "format=mc", "HashLife"),
        ("B3/S2-i34q", "endless", "", "QuickLife"),
        ("B2/S34H", "endless", "", "QuickLife"),
        ("345/2/4", "wrap", "", "Generations"),
        ("345/2/4", "endless", "format=mc", "Generations"),
        (BUGS, "wrap", "", "Larger than Life"),
    ] {
        let settings =
            json!({"rules": rules, "edges": edges, "width": 48, "height": 32, "paused": true});
        let world = server.create(settings).await;
        world.call(Method::PUT, "/cells", soup(48, 32, 2)).await.ok();
        world.step(3).await;
        let export = world.call(Method::GET, &format!("/cells?{query}"), "").await.ok();
        std::fs::write(&start, &export.body).unwrap();
        // Golly counts on from the generation that a file states.
        let goal = if export.text().contains("Gen=3") || export.text().contains("#G 3") {
            "15"
        } else {
            "12"
        };
        let mut golly = Command::new("bgolly");
        golly.args(["-q", "-q", "-a", algorithm, "-m", goal, "-o"]).args([&end, &start]);
        printed(golly.output().await.expect("Golly is not installed: scripts/test does that"));

        world.step(12).await;
        let theirs = shape_in(&std::fs::read_to_string(&end).unwrap());
        assert!(
            theirs == shape_in(&world.cells().await),
            "{rules} with {edges} edges and {query:?}"
        );
        std::fs::remove_file(&end).unwrap();
    }
}
