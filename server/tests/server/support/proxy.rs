//! A network that can fail.

use std::net::SocketAddr;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    server: watch::Sender<Option<SocketAddr>>,
}

impl Proxy {
    pub(crate) async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (server, target) = watch::channel(Some(server));
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, target.clone()));
            }
        });
        Self { address, server }
    }

    /// Cuts every connection. New ones go to `server`, or are cut too.
    pub(crate) fn switch_to(&self, server: Option<SocketAddr>) {
        self.server.send_replace(server);
    }
}

async fn relay(
    mut client: TcpStream,
    mut target: watch::Receiver<Option<SocketAddr>>,
) -> Option<()> {
    let server = (*target.borrow_and_update())?;
    let mut server = TcpStream::connect(server).await.ok()?;
    client.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
    tokio::select! {
        biased;
        _ = target.changed() => None,
        _ = tokio::io::copy_bidirectional(&mut client, &mut server) => None,
    }
}
