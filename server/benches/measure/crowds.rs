//! Thousands in one world of the default size. The crowd runs on the same cores as the server.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;
use lifepool_client::load::{self, Report};
use lifepool_engine::{Edges, Size};
use serde_json::json;
use tokio::sync::oneshot;

use crate::process::Server;
use crate::{bare, workloads};

const SPAN: Duration = Duration::from_secs(15);

struct Visit {
    report: Report,
    cpu: Duration,
    /// What the server's memory has grown by.
    bytes: u64,
}

async fn visit(rules: &str, viewers: u32, painters: u32) -> Result<Visit> {
    let server = Server::without_limits()?;
    let cells = workloads::noise(Size { width: 192, height: 108 }, rules, &[350], Edges::Wrap)?;
    let settings = json!({"rules": rules, "edges": "wrap", "speed": 30});
    let url = server.url(&server.create(settings, Some(cells.scene().to_rle())).await?)?;
    let (empty, used, (start, started)) =
        (server.process.resident_bytes(), Cell::default(), oneshot::channel());
    let meter = async {
        _ = started.await;
        let before = server.process.cpu_time();
        tokio::time::sleep(SPAN).await;
        used.set((server.process.cpu_time() - before, server.process.resident_bytes() - empty));
    };
    let (report, ()) =
        tokio::join!(load::run(url, [viewers, painters], SPAN, || _ = start.send(())), meter);
    let (cpu, bytes) = used.get();
    Ok(Visit { report: report?, cpu, bytes })
}

/// It never settles, so every frame has cells.
const RESTLESS: &str = "Brian's Brain";

pub(crate) async fn fan_out() -> Result<()> {
    let Visit { report, cpu, .. } = visit(RESTLESS, 1000, 0).await?;
    let (ours, bytes) = (cpu / report.frames as u32, report.bytes / report.frames);
    let bare = bare::cpu_per_message(bytes, 1000, SPAN).await?;
    let ratio = ours.div_duration_f64(bare);
    println!(
        "a frame of {bytes} bytes to one of 1,000: {ours:.1?}, and bare {bare:.1?}: {ratio:.2} times"
    );
    Ok(())
}

pub(crate) async fn party() -> Result<()> {
    let Visit { report, cpu, .. } = visit("classic", 2000, 50).await?;
    println!("{}\nthe server took {:.2} cores", json!(report), cpu.div_duration_f64(SPAN));
    Ok(())
}

pub(crate) async fn stadium() -> Result<()> {
    let Visit { report, bytes, .. } = visit(RESTLESS, 10_000, 1).await?;
    println!("{}\n{:.1} KB for each viewer", json!(report), bytes as f64 / 10_000.0 / 1e3);
    Ok(())
}
