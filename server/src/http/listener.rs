//! Accepts connections, counts them, and gives up on those that stall.

use std::io;
use std::net::IpAddr;
use std::pin::{Pin, pin};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use futures_util::future::{FutureExt, select_all};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Sleep, sleep};
use tokio_util::task::TaskTracker;

use super::shared_writer::SharedWriter;
use crate::app::App;
use crate::config::{Limits, limit_note};
use crate::limits::{Slot, Slots};

/// This many connections beyond a limit are still told why they are refused. The rest are closed.
const MOST_BEING_REFUSED: u32 = 64;
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// After a failed accept, which is mostly for want of file descriptors.
const ACCEPT_RETRY: Duration = Duration::from_millis(200);

/// The other end of a request's connection.
#[derive(Clone)]
pub(crate) struct RemoteEnd {
    pub(crate) ip: IpAddr,
    /// The connection counts against that address.
    pub(crate) is_counted: bool,
    /// The connection is beyond a limit.
    pub(crate) refusal: Option<Refusal>,
    pub(super) writer: Weak<SharedWriter>,
}

/// Returns once the server stops and the requests under way are answered.
pub(crate) async fn serve(
    first: TcpListener,
    mut more: mpsc::Receiver<TcpListener>,
    app: Arc<App>,
) {
    let (connections, refused) = (TaskTracker::new(), Arc::<Slots>::default());
    let (router, mut listeners) = (super::router::router(app.clone()), vec![first]);
    loop {
        let arrivals = select_all(listeners.iter().map(|it| Box::pin(it.accept())));
        let accepted = tokio::select! {
            biased;
            () = app.services.stopping.cancelled() => break,
            Some(listener) = more.recv() => {
                listeners.push(listener);
                continue;
            }
            accepted = arrivals.map(|(accepted, ..)| accepted) => accepted,
        };
        match accepted {
            Ok((socket, from)) => {
                connections.spawn(serve_connection(
                    socket,
                    from.ip(),
                    router.clone(),
                    app.clone(),
                    refused.clone(),
                ));
            }
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
    drop(listeners);
    connections.close();
    connections.wait().await;
}

pub(crate) fn too_many_from_address(limits: &Limits) -> Refusal {
    let limit = limit_note("connections-per-address", limits.connections_per_address);
    ErrorCode::Busy
        .because(format!("Your network has too many connections to this server {limit}."))
        .retry_in(5)
}

async fn serve_connection(
    socket: TcpStream,
    ip: IpAddr,
    router: Router,
    app: Arc<App>,
    refused: Arc<Slots>,
) {
    let (config, limits) = (&app.config, &app.config.limits);
    // Those behind a proxy or another node are counted when their requests name them.
    let is_counted =
        !config.trusts(ip) && !app.cluster.as_ref().is_some_and(|it| it.node.knows_a_node_at(ip));
    let address = config.address_of(ip).limited().filter(|_| is_counted);
    let mut slot = app.connections.take(address);
    let refusal = if slot.of_address > limits.connections_per_address {
        Some(too_many_from_address(limits))
    } else {
        let full = || {
            format!(
                "This server is full {}.",
                limit_note("max-connections", limits.max_connections)
            )
        };
        (slot.of_all > limits.max_connections).then(|| ErrorCode::Busy.because(full()).retry_in(15))
    };
    if refusal.is_some() {
        // Counted apart, or those who keep trying would keep everyone out.
        slot = refused.take(address);
        if slot.of_all > MOST_BEING_REFUSED || slot.of_address > MOST_BEING_REFUSED / 4 {
            return app.services.metrics.count_refusal(ErrorCode::Busy);
        }
    }

    _ = socket.set_nodelay(true);
    let max_wait = Duration::from_secs(limits.body_seconds.into());
    let (reader, writer) = socket.into_split();
    let writer = Arc::new(SharedWriter::new(writer));
    let stream = Stream { reader, writer: writer.clone(), max_wait, stall: None, _slot: slot };
    let writer = Arc::downgrade(&writer);
    let (peer, router) =
        (RemoteEnd { ip, is_counted, refusal, writer }, TowerToHyperService::new(router));
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(Duration::from_secs(limits.header_seconds.into()))
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    if app.services.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        _ = connection.await;
    }
}

/// A socket that is counted, also once it is upgraded, and that fails when its peer reads nothing.
struct Stream {
    reader: OwnedReadHalf,
    writer: Arc<SharedWriter>,
    max_wait: Duration,
    stall: Option<Pin<Box<Sleep>>>,
    _slot: Slot,
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reader).poll_read(context, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = self.writer.poll_write(context, bytes) {
            self.stall = None;
            return Poll::Ready(written);
        }
        let max_wait = self.max_wait;
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(max_wait))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.writer.poll_shutdown(context)
    }
}
