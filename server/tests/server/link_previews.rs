//! What a chat app finds in the page of a world or a creation.

use std::io::Cursor;

use serde_json::json;

use crate::gallery::publish;
use crate::support::*;

pub(crate) async fn tag(api: &Api, page: &str, name: &str) -> Option<String> {
    let page = api.get(page).await.ok().text();
    let (_, rest) = page.split_once(&format!("=\"{name}\" content=\""))?;
    Some(rest.split('"').next()?.into())
}

#[tokio::test]
async fn a_page_has_its_worlds_words_as_text_and_a_large_picture_without_loading_it() {
    let server = TestServer::start().await;
    let words =
        json!({"name": "\"><script>", "description": "Tom's =\"./ & co", "scene": "commons"});
    let id = server.create(words).await.id;
    let (server, page) = (server.restart().await, format!("/w/{id}"));

    let read = async |name| tag(&server, &page, name).await.unwrap();
    assert_eq!(read("og:title").await, "&quot;&gt;&lt;script&gt;");
    assert_eq!(read("twitter:description").await, "Tom&#39;s =&quot;./ &amp; co");
    assert!(!server.get(&page).await.text().contains("<script>"));
    let picture = read("og:image").await;
    let picture = server.get(picture.strip_prefix(&format!("http://{}", server.address)).unwrap());
    let mut picture = png::Decoder::new(Cursor::new(picture.await.ok().body)).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    assert_eq!(picture.info().size(), (1200, 630));
    assert!(pixels.iter().filter(|it| **it > 100).count() > 10_000);

    let overview =
        server.call(reqwest::Method::GET, "/api/admin", Some(ADMIN_KEY), "").await.json();
    let own = overview["worlds"].as_array().unwrap().iter().find(|it| it["status"]["id"] == id);
    assert_eq!(own.unwrap()["loaded"], false);
}

#[tokio::test]
async fn a_private_worlds_page_gives_nothing_away() {
    let server = TestServer::start().await;
    let world = server.create(json!({"name": "Secret", "unlisted": true})).await;
    let page = format!("/w/{}", world.id);
    assert_eq!(tag(&server, &page, "og:title").await.unwrap(), "Secret");
    assert_eq!(tag(&server, &page, "robots").await.unwrap(), "noindex");

    world.intend(json!({"type": "configure", "access": "private"})).await.ok();
    assert_eq!(server.get(&page).await.text(), server.get("/w/none%00").await.ok().text());
    server.get(&world.path("/preview.png")).await.assert_error(401, "unauthorized");
}

#[tokio::test]
async fn addresses_are_those_of_the_proxy_but_only_a_trusted_one_names_the_host() {
    for is_trusted in [true, false] {
        let server = TestServer::with(|config| {
            config.trusted_proxies.extend(is_trusted.then(|| "127.0.0.1".parse().unwrap()));
        });
        let server = server.await;
        let proxy = server.with_header("x-forwarded-host", "pool.test");
        let proxy = proxy.with_header("x-forwarded-proto", "https, http");
        let host = if is_trusted { "pool.test".into() } else { server.address.to_string() };
        for (prefix, path) in [("/life/", "/life"), ("@other.test", ""), ("/\"x", "")] {
            let url =
                tag(&proxy.with_header("x-forwarded-prefix", prefix), "/w/commons", "og:url").await;
            assert_eq!(url.unwrap(), format!("https://{host}{path}/w/commons"));
        }
    }
}

#[tokio::test]
async fn a_creations_page_has_its_title_and_picture_until_it_is_withdrawn() {
    let server = TestServer::start().await;
    let world = server.create(json!({"access": "private"})).await;
    let creation = publish(&world, json!({"title": "<b>Reef"})).await;
    let page = format!("/gallery/{}", creation.id);
    assert_eq!(tag(&server, &page, "og:title").await.unwrap(), "&lt;b&gt;Reef");
    let picture = creation.path("/preview.png");
    assert!(tag(&server, &page, "og:image").await.unwrap().ends_with(&picture));
    let picture = png::Decoder::new(Cursor::new(server.get(&picture).await.ok().body));
    assert_eq!(picture.read_info().unwrap().info().size(), (1200, 630));

    creation.withdraw(&server).await;
    assert_eq!(tag(&server, &page, "og:title").await, None);
}
