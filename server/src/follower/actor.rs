//! The task that drives a followed world, until its link is lost or nobody needs it.

use std::convert::Infallible;

use anyhow::Context;
use lifepool_protocol::ErrorCode;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::link::{self, KEEP_ALIVE, Writer};
use super::world::{FollowedWorld, Message};
use crate::limits::{CpuShare, Usage};
use crate::room::Services;

/// When this many messages wait, senders wait too.
pub(super) const MAX_MESSAGES: usize = 256;

pub(super) async fn run(
    connection: impl AsyncRead + AsyncWrite,
    (sender, mut messages): (mpsc::Sender<Message>, mpsc::Receiver<Message>),
    services: Services,
    ended: CancellationToken,
) {
    let _tells_the_handles = ended.clone().drop_guard();
    let (mut reader, mut writer) = link::split(connection);
    let mut world = Some(FollowedWorld::new(services.metrics.clone(), Instant::now()));
    let read = async {
        while let Some(message) = reader.next().await {
            _ = sender.send(Message::FromOwner(message)).await;
        }
    };
    tokio::select! {
        () = ended.cancelled() => {}
        () = read => {}
        Err(why) = serve(&mut world, &mut messages, &mut writer, &services) => {
            tracing::warn!("stopped following a world: {why}");
        }
    }
    let why = "The server that has this world is gone. Another will take it over.";
    world.into_iter().for_each(|world| world.close(&ErrorCode::Unavailable.because(why)));
}

/// The world is away from its `place` during a turn.
async fn serve(
    place: &mut Option<FollowedWorld>,
    messages: &mut mpsc::Receiver<Message>,
    writer: &mut Writer<impl AsyncWrite>,
    services: &Services,
) -> anyhow::Result<Infallible> {
    let mut reservation = services.capacity.reserve(None, Usage::default());
    let (mut cpu, mut next_sign_of_life) = (CpuShare::default(), Instant::now());
    loop {
        let frame = place.as_ref().and_then(FollowedWorld::next_turn);
        let mut received = Vec::new();
        tokio::select! {
            _ = messages.recv_many(&mut received, MAX_MESSAGES) => {}
            () = sleep_until(frame.unwrap_or(next_sign_of_life).min(next_sign_of_life)) => {}
        }
        let mut world = place.take().context("the world is lost")?;
        let turn = services.turn_pool.run(None, cpu, move || {
            let start = Instant::now();
            Ok((world.turn(received, start), world, start.elapsed()))
        });
        let (for_owner, world, time) = turn.await?;
        let (world, for_owner) = (place.insert(world), for_owner?);
        cpu = cpu.plus(time);

        let is_due = Instant::now() >= next_sign_of_life;
        if is_due {
            next_sign_of_life = Instant::now() + KEEP_ALIVE;
            reservation.set(Usage { memory: world.memory(), ..Usage::default() });
        }
        if is_due || !for_owner.is_empty() {
            writer.send(for_owner).await?;
        }
    }
}
