//! `lifepool-client` and the example bot, as processes.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;

use crate::support::*;

/// Returns its port, and the certificate that it shows.
async fn tls_in_front_of(server: SocketAddr) -> (u16, String) {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let config = ServerConfig::builder_with_provider(default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![made.cert.der().clone()], made.signing_key.into());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            if let Ok(mut client) = acceptor.accept(client).await {
                let mut server = TcpStream::connect(server).await.unwrap();
                _ = tokio::io::copy_bidirectional(&mut client, &mut server).await;
            }
        }
    });
    (port, made.cert.pem())
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn wss_works_with_a_trusted_certificate_only() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.join("Ann").await.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    let (port, certificate) = tls_in_front_of(server.address).await;
    let watch = async |port: u16, trusted: &str| {
        let file = server.data.path().join("trusted.pem");
        std::fs::write(&file, trusted).unwrap();
        let url = format!("https://localhost:{port}/w/{}", world.id);
        let mut command = lifepool_client();
        command
            .env("SSL_CERT_FILE", file)
            .args(["watch", &url, "--seconds", "0"])
            .output()
            .await
            .unwrap()
    };
    assert_eq!(printed(watch(port, &certificate).await), world.cells().await);
    let (_, other) = tls_in_front_of(server.address).await;
    assert_fails(watch(port, &other).await, "certificate is not trusted");
    assert_fails(watch(server.address.port(), &certificate).await, "with http://");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn with_no_display_the_app_points_to_watch() {
    let mut command = lifepool_client();
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    assert_fails(command.output().await.unwrap(), "lifepool-client watch");
}

#[tokio::test]
async fn the_bot_in_the_guide_reads_cells_and_paints() {
    let source = include_str!("../../../client/examples/mason.rs");
    assert!(include_str!("../../../docs/bots.md").contains(source));
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let url = format!("http://{}/w/{}", server.address, world.id);
    for bricks in [0, 32] {
        let output = built("examples/mason").arg(&url).output().await.unwrap();
        assert_eq!(printed(output), format!("{bricks} bricks in generation 0\n"));
    }
}
