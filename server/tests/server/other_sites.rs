//! What pages of other sites, and headers that anyone can write, cannot do.

use reqwest::Method;
use serde_json::json;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::support::*;

#[tokio::test]
async fn only_the_servers_own_pages_and_allowed_ones_write_or_open_sockets() {
    let server =
        TestServer::with(|config| config.allowed_origins = vec!["https://friend.example".into()])
            .await;
    let (world, own) = (server.paused_world().await, format!("http://{}", server.address));
    for (origin, is_allowed) in [
        (&*own, true),
        ("https://friend.example", true),
        ("https://friend.example.evil.example", false),
        ("http://127.0.0.1:1", false),
        (&format!("{own}.evil.example"), false),
        ("null", false),
    ] {
        let page =
            server.with_header("origin", origin).with_header("x-forwarded-host", "127.0.0.1:1");
        let write =
            page.call(Method::POST, &world.path("/intents"), None, r#"{"type": "clear"}"#).await;
        assert_eq!(write.status.as_u16(), if is_allowed { 200 } else { 403 }, "{origin}");
        assert!(
            !page
                .get(&world.path(""))
                .await
                .ok()
                .headers
                .contains_key("access-control-allow-origin")
        );

        let mut upgrade =
            format!("ws://{}{}", server.address, world.path("/ws")).into_client_request().unwrap();
        upgrade.headers_mut().insert("origin", origin.parse().unwrap());
        assert_eq!(tokio_tungstenite::connect_async(upgrade).await.is_ok(), is_allowed, "{origin}");
    }
    let form = server.with_header("sec-fetch-site", "cross-site");
    form.call(Method::POST, "/api/worlds", None, "").await.assert_error(403, "forbidden");
}

#[tokio::test]
async fn only_the_embed_may_be_framed() {
    let server = TestServer::start().await;
    for path in
        ["/", "/w/commons", "/admin", "/index.html", "/api/worlds", "/nowhere", "/embed/commons"]
    {
        let headers = server.get(path).await.headers;
        let policy = headers["content-security-policy"].to_str().unwrap();
        let framed_by = if path.starts_with("/embed") { "*" } else { "'none'" };
        assert!(
            policy.starts_with("default-src 'none'")
                && policy.ends_with(&format!("frame-ancestors {framed_by}"))
        );
        assert_eq!(headers["x-content-type-options"], "nosniff");
    }
}

#[tokio::test]
async fn forwarded_addresses_count_only_from_trusted_proxies_and_from_the_right() {
    for (trusted, second, is_same) in [
        ("", "192.0.2.2", true),
        ("127.0.0.1", "192.0.2.2", false),
        ("127.0.0.1", "192.0.2.2, 192.0.2.1", true),
        ("127.0.0.0/8", "192.0.2.2, 192.0.2.1:80, 127.0.0.9", true),
        ("127.0.0.1", "192.0.2.1, 192.0.2.2", false),
    ] {
        let server = TestServer::with(|config| {
            (config.exempt, config.trusted_proxies) =
                (Vec::new(), trusted.parse().into_iter().collect());
            config.limits.worlds_per_address = 1;
        });
        let server = server.await;
        let create = async |from| {
            server
                .with_header("x-forwarded-for", from)
                .call(Method::POST, "/api/worlds", None, "")
                .await
        };
        create("192.0.2.1").await.ok();
        assert_eq!(create(second).await.status == 409, is_same, "{second} through {trusted:?}");
    }
}

#[tokio::test]
async fn a_page_that_points_its_own_name_at_the_server_is_refused() {
    const PAGE: (&str, &str) = ("connection", "keep-alive");
    const FORWARDED: (&str, &str) = ("x-forwarded-for", "192.0.2.1");
    let usual = TestServer::start().await;
    let trusting =
        TestServer::with(|it| it.trusted_proxies = vec!["127.0.0.1".parse().unwrap()]).await;
    let named =
        TestServer::with(|config| config.allowed_hosts = vec!["Pool.example:443".into()]).await;
    for (server, host, headers, is_allowed) in [
        (&usual, "evil.example", &[("origin", "http://evil.example")][..], false),
        (&usual, "evil.example:7878", &[PAGE], false),
        (&usual, "127.0.0.1.evil.example", &[PAGE], false),
        (&usual, "evil.example", &[PAGE, FORWARDED], false),
        (&usual, "evil.example", &[FORWARDED, ("origin", "http://evil.example")], false),
        (&trusting, "evil.example", &[PAGE], false),
        (&named, "evil.example", &[FORWARDED], false),
        (&usual, "localhost:7878", &[PAGE], true),
        (&usual, "[::1]:7878", &[PAGE], true),
        (&usual, "anns-laptop.local.:7878", &[PAGE], true),
        (&usual, "pool.example", &[FORWARDED, ("connection", "close")], true),
        (&usual, "pool.example", &[FORWARDED, PAGE, ("origin", "https://pool.example")], true),
        (&trusting, "pool.example", &[FORWARDED, PAGE, ("origin", "http://pool.example")], true),
        (&named, "pool.example:7878", &[PAGE], true),
    ] {
        let api = headers
            .iter()
            .fold(server.with_header("host", host), |api, it| api.with_header(it.0, it.1));
        for method in [Method::GET, Method::POST] {
            let answer = api.call(method, "/api/worlds", None, "").await;
            assert_eq!(answer.status.is_success(), is_allowed, "{host} with {headers:?}");
            assert!(is_allowed || answer.text().contains("allow-host"));
        }
    }
}

#[tokio::test]
async fn a_key_travels_beside_a_proxys_password_and_no_refusal_makes_a_browser_forget_that() {
    let server = TestServer::start().await;
    let world = server.create(json!({"access": "private"})).await;
    let proxied = server.with_header("authorization", "Basic YW5uOnNlc2FtZQ==");
    proxied.with_header("lifepool-key", &world.keys.host).get(&world.path("/keys")).await.ok();
    proxied.get(&world.path("")).await.assert_error(403, "unauthorized");
}
