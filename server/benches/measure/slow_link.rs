//! A player behind a link of 64 KB/s and a round trip of 200 ms, with buffers that never fill.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use lifepool_client::protocol::{Event, Paint};
use lifepool_client::{Identity, Session, Update};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::percentile;
use crate::process::Server;
use crate::workloads::{a_cell_to_each_pixel, soup, square, whole_world_on_screen};

const BYTES_A_SECOND: f64 = 64_000.0;
const ONE_WAY: Duration = Duration::from_millis(100);
/// The server needs two frames to find the link slow.
const SETTLING: Duration = Duration::from_secs(12);
const SPAN: Duration = Duration::from_secs(20);

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf) -> Result<()> {
    let (sender, mut packets) = mpsc::channel::<(Instant, Vec<u8>)>(100_000);
    tokio::spawn(async move {
        while let Some((due, packet)) = packets.recv().await {
            sleep_until(due).await;
            to.write_all(&packet).await?;
        }
        anyhow::Ok(())
    });
    let (mut packet, mut free) = ([0; 1400], Instant::now());
    while let length @ 1.. = from.read(&mut packet).await? {
        free = free.max(Instant::now()) + Duration::from_secs_f64(length as f64 / BYTES_A_SECOND);
        sender.send((free + ONE_WAY, packet[..length].into())).await?;
    }
    Ok(())
}

async fn link(listener: TcpListener, server: String) -> Result<()> {
    let (near, far) = (listener.accept().await?.0, TcpStream::connect(server).await?);
    near.set_nodelay(true).and(far.set_nodelay(true))?;
    let ((near_in, near_out), (far_in, far_out)) = (near.into_split(), far.into_split());
    tokio::try_join!(carry(near_in, far_out), carry(far_in, near_out)).map(drop)
}

pub(crate) async fn run() -> Result<()> {
    for (side, window) in [(512, whole_world_on_screen()), (4096, a_cell_to_each_pixel())] {
        let server = Server::without_limits()?;
        let settings = json!({"width": side, "height": side, "rules": "Life", "speed": 30});
        let id = server.create(settings, Some(soup(square(side))?.scene().to_rle())).await?;
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}/w/{id}", listener.local_addr()?).parse()?;
        tokio::spawn(link(listener, server.host.clone()));
        let mut slow =
            Session::join(url, Identity::builder().windows(vec![window]).build()).await?;
        let mut clock = server.join(&id, &[]).await?;

        let (start, mut born) = (Instant::now(), BTreeMap::new());
        let (mut ages, mut strokes, mut painted) = (Vec::new(), Vec::new(), None);
        while start.elapsed() < SETTLING + SPAN {
            let shown = slow.replica().generation();
            let update = tokio::select! {
                update = slow.next() => update?,
                _ = clock.next() => {
                    born.entry(clock.replica().generation()).or_insert(Instant::now());
                    continue;
                }
            };
            match update {
                _ if start.elapsed() < SETTLING => continue,
                // A picture is at its oldest as the next replaces it.
                Update::Event(Event::Frame(frame)) if !frame.more => {
                    ages.push(born.range(..=shown).next_back().context("no clock")?.1.elapsed())
                }
                Update::Event(Event::Applied { .. }) => {
                    strokes.extend(painted.take().map(|at: Instant| at.elapsed()))
                }
                _ => {}
            }
            if painted.is_none() {
                painted = Some(Instant::now());
                slow.submit(Paint::builder().species(1).points([[9, 9]]).build()).await?;
            }
        }
        println!(
            "soup {side}²: {:.1} frames a second, at worst {:.0?} old; a stroke comes back in {:.0?}",
            ages.len() as f64 / SPAN.as_secs_f64(),
            percentile(&mut ages, 100),
            percentile(&mut strokes, 50)
        );
    }
    Ok(())
}
