//! What a second node and a shared database cost, and how soon a world is back without its owner.

#[path = "../../tests/server/support/postgres.rs"]
#[allow(clippy::unwrap_used)]
mod postgres;

use std::cell::Cell;
use std::collections::VecDeque;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use lifepool_client::protocol::{Event, Lobby, Paint, Request};
use lifepool_client::{Session, Update, load};
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until};

use crate::percentile;
use crate::process::Server;
use postgres::Postgres;

const SPAN: Duration = Duration::from_secs(10);

fn node(database: &Postgres) -> Result<Server> {
    Server::with(&["--exempt", "127.0.0.1", "--database", &database.url()])
}

/// The node that is visited first becomes its owner.
async fn world_on(node: &Server) -> Result<String> {
    let id = node.create(json!({"scene": "commons", "speed": 30}), None).await?;
    node.join(&id, &[]).await.map(|_| id)
}

/// Unlike the tests' database, it waits for the disk.
fn database() -> Result<(Postgres, TempDir)> {
    let scratch = tempfile::tempdir()?;
    Ok((Postgres::start_with(scratch.path(), "-c shared_buffers=128MB"), scratch))
}

pub(crate) async fn run() -> Result<()> {
    let (database, _scratch) = &database()?;
    for signal in ["TERM", "KILL"] {
        hand_over(database, signal).await?;
    }
    hop(&node(database)?, &node(database)?).await
}

async fn hand_over(database: &Postgres, signal: &str) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..3 {
        database.sql(
            "DO $$ BEGIN DELETE FROM lifepool_nodes; EXCEPTION WHEN undefined_table THEN END $$",
        );
        let owner = node(database)?;
        let (id, other) = (world_on(&owner).await?, node(database)?);
        let (mut player, start) = (other.join(&id, &[]).await?, Instant::now());
        Command::new("kill")
            .args([format!("-{signal}"), owner.process.0.id().to_string()])
            .status()?;
        while player.next().await? != Update::Reconnected {}
        player.apply(Paint::builder().species(4).points([[1, 1]]).build()).await?;
        times.push(start.elapsed());
    }
    println!("from SIG{signal} until a stroke is applied elsewhere: {times:.2?}");
    Ok(())
}

async fn hop(owner: &Server, other: &Server) -> Result<()> {
    let id = world_on(owner).await?;
    for (way, node) in [("on the owner", owner), ("through another node", other)] {
        let (mut session, mut pings, mut requests) =
            (node.join(&id, &[]).await?, Vec::new(), Vec::new());
        for _ in 0..500 {
            let start = Instant::now();
            // Only the owner can answer this.
            session.send(&Request::Preview { id: 0, figures: Vec::new() }).await?;
            while !matches!(session.next().await?, Update::Event(Event::Preview { .. })) {}
            pings.push(start.elapsed());
            let start = Instant::now();
            node.peek(&id).await?;
            requests.push(start.elapsed());
        }
        let (ping, request) = (percentile(&mut pings, 50), percentile(&mut requests, 50));
        println!("{way}: a socket's round trip {ping:.2?}, an HTTP request {request:.2?}");
    }
    Ok(())
}

/// What each of `all` uses, in cores, while `crowds` of viewers watch through some of them.
async fn cores_used<const N: usize>(
    all: [&Server; N],
    id: &str,
    crowds: &[(&Server, u32)],
) -> Result<([f64; N], u64)> {
    let (joined, cpu) = (Cell::new(0), || all.map(|node| node.process.cpu_time()));
    let visits = crowds.iter().map(async |(node, viewers)| {
        let arrive = || joined.set(joined.get() + 1);
        anyhow::Ok(load::run(node.url(id)?, [*viewers, 0], SPAN + SPAN / 2, arrive).await?)
    });
    let meter = async {
        while joined.get() < crowds.len() {
            sleep(Duration::from_millis(20)).await;
        }
        // The list of players settles first.
        sleep(SPAN / 4).await;
        let before = cpu();
        sleep(SPAN).await;
        let after = cpu();
        Ok(std::array::from_fn(|at| (after[at] - before[at]).div_duration_f64(SPAN)))
    };
    let (reports, cores) = tokio::try_join!(try_join_all(visits), meter)?;
    ensure!(reports.iter().all(|it| it.desyncs == 0 && it.disconnects == 0), "{}", json!(reports));
    let frames: u64 = reports.iter().map(|report| report.frames).sum();
    Ok((cores, frames / (SPAN + SPAN / 2).as_secs()))
}

pub(crate) async fn followers() -> Result<()> {
    let (database, _scratch) = &database()?;
    let (owner, second, third) = (node(database)?, node(database)?, node(database)?);
    let id = owner.create(json!({"scene": "commons", "speed": 30}), None).await?;
    let (nodes, before) =
        ([&owner, &second, &third], owner.peek(&id).await.map(|_| node_ids(database))?);
    let (idle, _) = cores_used(nodes, &id, &[(&owner, 1)]).await?;
    println!("1 viewer on the owner: {idle:.3?} cores for the owner and for each other node");
    let (idle, _) = cores_used(nodes, &id, &[(&second, 1), (&third, 1)]).await?;
    println!("2 viewers on two other nodes: {idle:.3?} cores");
    let memory = owner.process.resident_bytes();
    let (spread, frames) = cores_used(nodes, &id, &[(&second, 1000), (&third, 1000)]).await?;
    let each = (owner.process.peak_bytes() - memory) / 2000;
    println!(
        "2,000 there: {spread:.3?} cores, {frames} frames a second, {each} bytes each on the owner"
    );
    let cpu = owner.process.cpu_time();
    let mut joining = Duration::ZERO;
    let joined = || joining = owner.process.cpu_time() - cpu;
    load::run(second.url(&id)?, [5000, 0], Duration::from_millis(1), joined).await?;
    println!("joining through another node: {:.0?} on the owner", joining / 5000);
    let (alone, frames) = cores_used(nodes, &id, &[(&owner, 2000)]).await?;
    println!("2,000 on the owner: {alone:.3?} cores, {frames} frames a second");
    println!("the owner uses {:.1}% of what it would alone", 100.0 * spread[0] / alone[0]);
    ensure!(node_ids(database) == before, "a node has lost its lease");
    Ok(())
}

fn node_ids(database: &Postgres) -> String {
    database.sql("SELECT id FROM lifepool_nodes ORDER BY id")
}

/// Gives how long each stroke took to be saved.
async fn paint(mut session: Session, pause: Duration, until: Instant) -> Result<Vec<Duration>> {
    let (mut unsaved, mut waits) = (VecDeque::new(), Vec::new());
    let mut next = Instant::now() + pause.mul_f64(fastrand::f64());
    while next < until || !unsaved.is_empty() {
        tokio::select! {
            () = sleep_until(next.into()), if next < until => {
                let [x, y] = [fastrand::i32(0..190), fastrand::i32(0..108)];
                let stroke = Paint::builder().species(4).points([[x, y], [x + 2, y]]).build();
                unsaved.push_back((session.submit(stroke).await?, Instant::now()));
                next += pause;
            }
            update = session.next() => {
                let Update::Event(Event::Saved { seq }) = update? else { continue };
                while let Some((_, sent)) = unsaved.pop_front_if(|(own, _)| *own <= seq) {
                    waits.push(sent.elapsed());
                }
            }
        }
    }
    Ok(waits)
}

pub(crate) async fn writes() -> Result<()> {
    let (database, _scratch) = &database()?;
    let (node, _other) = (node(database)?, node(database)?);
    let before = node_ids(database);
    // Those that write, and all of them. The second node's are among those too.
    let counters = || -> Result<Vec<f64>> {
        let row = database.sql(
            "SELECT txid_current(), sum(xact_commit), pg_current_wal_lsn() - '0/0' FROM pg_stat_database",
        );
        Ok(row.split('|').map(str::parse).collect::<Result<_, _>>()?)
    };
    for (worlds, strokes) in [(500, 2), (500, 10)] {
        let mut sessions = Vec::new();
        for _ in 0..worlds {
            let id = node.create(json!({"paused": true}), None).await?;
            sessions.push(node.join(&id, &[]).await?);
        }
        // The database counts the making of the worlds only after a while.
        sleep(SPAN + SPAN / 10).await;
        let (first, cpu, start) = (counters()?, node.process.cpu_time(), Instant::now());
        let painters = sessions
            .into_iter()
            .map(|it| paint(it, Duration::from_secs(1) / strokes, start + SPAN));
        let mut waits = JoinSet::from_iter(painters)
            .join_all()
            .await
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .concat();
        let (last, time) = (counters()?, start.elapsed());
        let [writing, all, log] = [0, 1, 2].map(|at| (last[at] - first[at]) / time.as_secs_f64());
        let [median, slow] = [50, 95].map(|percent| percentile(&mut waits, percent));
        println!(
            "{worlds} worlds with {strokes} strokes a second each: {all:.0} transactions a second, of which {writing:.0} write, \
             {:.1} MB of log, {:.2} cores; saved after {median:.0?}, 95% within {slow:.0?}",
            log / 1e6,
            (node.process.cpu_time() - cpu).div_duration_f64(time)
        );
    }
    ensure!(node_ids(database) == before, "a node has lost its lease");
    Ok(())
}

pub(crate) async fn lobby() -> Result<()> {
    let (database, _scratch) = &database()?;
    let node = node(database)?;
    // Copies of one world's row, under other names. Making each would take most of an hour.
    let id = node.create(json!({"name": "x".repeat(20)}), None).await?;
    let name = "(ARRAY['pond', 'reef', 'maze', 'dune'])[number % 4 + 1] || ' ' || left(md5(number::text), 15)";
    database.sql(&format!(
        "INSERT INTO lifepool_worlds (id, status, format)
         SELECT 'copy' || lpad(number::text, 6, '0'), overlay(overlay(status
             PLACING ({name})::bytea FROM position(repeat('x', 20)::bytea IN status))
             PLACING ('copy' || lpad(number::text, 6, '0'))::bytea FROM position(id::bytea IN status)), format
         FROM lifepool_worlds, generate_series(1, 100000) number WHERE id = '{id}'"
    ));
    while database.sql("SELECT count(*) FROM lifepool_worlds WHERE NOT indexed") != "0" {
        sleep(Duration::from_millis(500)).await;
    }
    database.sql("VACUUM ANALYZE lifepool_worlds");
    let page = async |query: &str| -> Result<Lobby> {
        Ok(serde_json::from_slice(&node.call(Method::GET, &format!("?limit=60{query}")).await?)?)
    };
    let late = format!("&after={}", page("&search=reef+f").await?.next.unwrap_or_default());
    for (what, query) in [
        ("the first page", ""),
        ("a late page", &late),
        ("a search with many hits", "&search=maze"),
        ("a search with few", "&search=abcde"),
        ("a search with none", "&search=volcano"),
    ] {
        let (mut times, mut count) = (Vec::new(), 0);
        for _ in 0..100 {
            let start = Instant::now();
            count = page(query).await?.worlds.len();
            times.push(start.elapsed());
        }
        let [median, slow] = [50, 95].map(|percent| percentile(&mut times, percent));
        println!("{what} of 100,000 worlds: {count} in {median:.1?}, 95% within {slow:.1?}");
    }
    Ok(())
}
