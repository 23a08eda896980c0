//! The figures of `docs/performance.md`. Memory and CPU are read as Linux gives them.
//!
//! `cargo bench --bench measure` takes them all, and `-- NAME…` some. Every server is a process of
//! its own on loopback, with its data in `TMPDIR`.

mod bare;
mod cluster;
mod crowds;
mod flood;
mod golly;
mod growth;
mod process;
mod rules;
mod serving;
mod slow_link;
mod soak;
mod stepping;
mod timeline;
mod traffic;
mod workloads;

use anyhow::{Result, ensure};
use futures_util::FutureExt;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    if let [command, bytes] = &wanted[..]
        && command == bare::COMMAND
    {
        return bare::serve(bytes.parse()?);
    }
    rlimit::increase_nofile_limit(u64::MAX)?;
    let benchmarks = [
        ("golly", stepping::beside_golly().boxed_local()),
        ("families", stepping::families().boxed_local()),
        ("hashlife", stepping::far_ahead().boxed_local()),
        ("chance", stepping::chance().boxed_local()),
        ("jump", timeline::jumps().boxed_local()),
        ("glider", stepping::lone_glider().boxed_local()),
        ("memory", stepping::memory().boxed_local()),
        ("rules", rules::run().boxed_local()),
        ("tides", serving::tides().boxed_local()),
        ("neighbours", serving::neighbours().boxed_local()),
        ("frames", traffic::beside_zlib().boxed_local()),
        ("far", traffic::from_afar().boxed_local()),
        ("slow", slow_link::run().boxed_local()),
        ("fan-out", crowds::fan_out().boxed_local()),
        ("party", crowds::party().boxed_local()),
        ("stadium", crowds::stadium().boxed_local()),
        ("timeline", timeline::run().boxed_local()),
        ("cluster", cluster::run().boxed_local()),
        ("followers", cluster::followers().boxed_local()),
        ("writes", cluster::writes().boxed_local()),
        ("lobby", cluster::lobby().boxed_local()),
        ("flood", flood::run().boxed_local()),
        ("hog", flood::beside_a_hog().boxed_local()),
        ("growth", growth::run().boxed_local()),
        ("soak", soak::run().boxed_local()),
    ];
    let names: Vec<_> = benchmarks.iter().map(|(name, _)| *name).collect();
    ensure!(wanted.iter().all(|it| names.contains(&&**it)), "Choose among {}.", names.join(", "));
    for (name, benchmark) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n{name}");
            benchmark.await?;
        }
    }
    Ok(())
}

fn percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    values.sort_unstable();
    values[(values.len() - 1) * percent / 100]
}
