//! The lobby's pages and searches.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

/// The names on each page.
async fn pages(api: &Api, path: &str, key: Option<&str>) -> Vec<Vec<String>> {
    let (mut pages, mut after) = (Vec::new(), String::new());
    loop {
        let page = api.call(Method::GET, &format!("{path}{after}"), key, "").await.ok().json();
        let name = |it: &Value| it.get("status").unwrap_or(it)["name"].as_str().unwrap().to_owned();
        pages.push(page["worlds"].as_array().unwrap().iter().map(name).collect());
        let Some(next) = page["next"].as_str() else { return pages };
        after = format!("&after={next}");
    }
}

#[tokio::test]
async fn pages_hold_every_listed_world_once_with_the_starters_and_the_busiest_first() {
    let server = TestServer::start().await;
    let create = async |name: &str, access: &str| {
        server
            .create(
                json!({"name": name, "access": access, "width": 8, "height": 8, "paused": true}),
            )
            .await
    };
    for name in ["pond", "Pond", "Étang 100%", "Bay", "Mill pond"] {
        create(name, "open").await;
    }
    create("Secret pond", "private").await;
    let _visitor = create("Zoo", "watch").await.join("Ann").await;
    let all = async || pages(&server, "/api/worlds", None).await.concat();
    eventually(async || all().await[3] == "Zoo").await;

    let whole = all().await;
    let lower: Vec<_> = whole[3..].iter().map(|name| name.to_lowercase()).collect();
    assert_eq!(lower, ["zoo", "bay", "mill pond", "pond", "pond", "étang 100%"]);
    for limit in [1, 2, 7, 9] {
        let paged = pages(&server, &format!("/api/worlds?limit={limit}"), None).await;
        assert_eq!(paged, Vec::from_iter(whole.chunks(limit)));
    }
    let found = async |query: &str| {
        pages(&server, &format!("/api/worlds?limit=2&search={query}"), None).await
    };
    assert_eq!(found("+POND+").await.concat(), whole[5..8]);
    for query in ["%C3%A9TANG", "%25"] {
        assert_eq!(found(query).await, [["Étang 100%"]]);
    }
    assert_eq!(found("_").await, [[""; 0]]);
    let for_admin = pages(&server, "/api/admin?limit=3&search=pond", Some(ADMIN_KEY)).await;
    assert_eq!(for_admin[1], ["Secret pond"]);
    let admin = server.call(Method::GET, "/api/admin?limit=1", Some(ADMIN_KEY), "").await.json();
    assert_eq!(
        (&admin["gauges"][1]["label"], &admin["gauges"][1]["used"]),
        (&json!("Worlds"), &json!(10))
    );

    for (query, code) in [
        ("limit=0", "out_of_range"),
        ("limit=1001", "out_of_range"),
        ("search=a%00", "out_of_range"),
        ("after=7", "malformed"),
    ] {
        server.get(&format!("/api/worlds?{query}")).await.assert_error(400, code);
    }
}

#[tokio::test]
async fn what_an_older_node_has_saved_is_listed_in_a_cluster() {
    let cluster = crate::cluster::Cluster::new();
    let [node] = cluster.nodes().await;
    let [old, new] = [
        node.api.create(json!({"name": "Old"})).await,
        node.api.create(json!({"name": "New"})).await,
    ];
    // Such a node writes the status, and knows none of the columns that follow from it.
    cluster.database.sql(&format!(
        "UPDATE lifepool_worlds SET format = 1, status = (SELECT status FROM lifepool_worlds WHERE id = '{}')
         WHERE id = '{}'",
        new.id, old.id
    ));
    eventually(async || pages(&node.api, "/api/worlds?search=new", None).await == [["New", "New"]])
        .await;
}
