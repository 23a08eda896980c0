//! The bytes that a viewer is sent.

use std::io::Write;

use anyhow::Result;
use flate2::{Compression, write::ZlibEncoder};
use lifepool_client::protocol::{Event, Intent, Replica, Window, encode};
use lifepool_client::{Session, Update};
use serde_json::json;

use crate::process::Server;
use crate::workloads::{soup, square, whole_world_on_screen};

const FRAMES: u32 = 10;

/// Steps a paused world to `generation`, with a frame for each of the last few.
async fn approach(session: &mut Session, generation: u32) -> Result<()> {
    while let Some(left) =
        generation.checked_sub(session.replica().generation() as u32).filter(|it| *it > 0)
    {
        session.apply(Intent::Step { generations: left.saturating_sub(3).clamp(1, 100) }).await?;
    }
    Ok(())
}

/// Steps once, and gives the bytes of all messages up to the frame that shows it.
async fn next_frame(session: &mut Session) -> Result<usize> {
    let (before, mut bytes) = (session.replica().generation(), 0);
    session.submit(Intent::Step { generations: 1 }).await?;
    while session.replica().generation() == before {
        if let Update::Event(event @ Event::Frame(_)) = session.next().await? {
            bytes += encode(&event).len();
        }
    }
    Ok(bytes)
}

fn zlib_of_xor(a: &Replica, b: &Replica) -> Result<usize> {
    let rows = (0..a.size().height).flat_map(|y| a.row(y).zip(b.row(y)));
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::new(6));
    zlib.write_all(&rows.map(|(a, b)| a ^ b).collect::<Vec<_>>())?;
    Ok(zlib.finish()?.len())
}

pub(crate) async fn beside_zlib() -> Result<()> {
    let server = Server::without_limits()?;
    let settings = json!({"width": 512, "height": 512, "rules": "Life", "paused": true});
    let id = server.create(settings, Some(soup(square(512))?.scene().to_rle())).await?;
    let mut session = server.join(&id, &[Window::default()]).await?;
    for generation in [100, 1000, 5000] {
        approach(&mut session, generation).await?;
        let (mut ours, mut zlib) = (0.0, 0.0);
        for _ in 0..FRAMES {
            let before = session.replica().clone();
            ours += next_frame(&mut session).await? as f64 / f64::from(FRAMES);
            zlib += zlib_of_xor(&before, session.replica())? as f64 / f64::from(FRAMES);
        }
        println!(
            "generation {generation}: {ours:.0} bytes, and zlib {zlib:.0}: {:.1} times",
            zlib / ours
        );
    }
    Ok(())
}

pub(crate) async fn from_afar() -> Result<()> {
    const PATCH: usize = 2048;
    let server = Server::without_limits()?;
    for side in [2048, 16_384] {
        let settings = json!({"width": side, "height": side, "rules": "Life", "paused": true});
        let id = server.create(settings, None).await?;
        let mut session = server.join(&id, &[whole_world_on_screen()]).await?;
        for (x, y) in
            (0..side).step_by(PATCH).flat_map(|x| (0..side).step_by(PATCH).map(move |y| (x, y)))
        {
            let area = json!({"x": x, "y": y, "width": PATCH, "height": PATCH});
            let scatter = json!({"type": "scatter", "species": 1, "area": area, "percent": 35, "seed": x + 7 * y});
            session
                .apply(serde_json::from_value::<Intent>(
                    json!({"type": "draw", "figures": [scatter]}),
                )?)
                .await?;
        }
        for generation in [100, 1000] {
            approach(&mut session, generation).await?;
            println!("{side}², generation {generation}: {} bytes", next_frame(&mut session).await?);
        }
    }
    Ok(())
}
