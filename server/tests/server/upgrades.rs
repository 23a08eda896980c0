//! Stores, nodes, worlds and clients of different versions.

use lifepool_client::Session;
use lifepool_client::protocol::{ErrorCode, Event, Intent};
use reqwest::Method;
use rmpv::Value;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::cluster::Cluster;
use crate::formats::{VERSION_1, assert_whole, expected, folder_with};
use crate::support::*;

const HEAD: u8 = 0;
const JOURNAL: u8 = 2;

fn format_of(path: &std::path::Path) -> u32 {
    let database = rusqlite::Connection::open(path).unwrap();
    database.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

/// Adds the field if it is missing.
fn field<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    let Value::Map(fields) = map else { panic!("{map} is no map") };
    let index =
        fields.iter().position(|(key, _)| key.as_str() == Some(name)).unwrap_or_else(|| {
            fields.push((name.into(), Value::Nil));
            fields.len() - 1
        });
    &mut fields[index].1
}

async fn visit_the_fixtures_world(api: &Api) {
    let (path, key) = (
        format!("/api/worlds/{}", expected()["id"].as_str().unwrap()),
        expected()["keys"]["host"].take(),
    );
    api.call(Method::GET, &path, key.as_str(), "").await.ok();
}

#[tokio::test]
async fn in_sqlite_an_old_folder_is_copied_and_then_upgraded() {
    let server = TestServer::start_in(folder_with(VERSION_1), |_| ()).await;
    visit_the_fixtures_world(&server).await;
    let server = server.restart().await;
    assert_eq!(server.count_records(expected()["id"].as_str().unwrap(), "shelf = 5"), 1);
    assert_whole(&server).await;

    let (database, copy) =
        (server.data.path().join("lifepool.db"), server.data.path().join("lifepool-format-1.db"));
    assert_eq!((format_of(&database), format_of(&copy)), (2, 1));
    assert_whole(
        &TestServer::start_in(folder_with(&std::fs::read(copy).unwrap()), |_| ()).await.api,
    )
    .await;
}

#[tokio::test]
async fn in_sqlite_an_upgrade_that_is_killed_is_finished_by_the_next_start() {
    let data = folder_with(VERSION_1);
    // So that the copy takes a while.
    database(&data).execute_batch("CREATE TABLE ballast AS SELECT zeroblob(30000000)").unwrap();
    let (partial, copy) = (
        data.path().join("lifepool-format-1.db.partial"),
        data.path().join("lifepool-format-1.db"),
    );
    for stage in [vec![&partial, &copy], vec![&copy]] {
        let mut command = lifepool();
        command
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(data.path())
            .stdout(std::process::Stdio::null());
        let mut server = command.spawn().unwrap();
        soon(async {
            while !stage.iter().any(|file| file.exists()) {
                tokio::task::yield_now().await;
            }
        })
        .await;
        server.kill().await.unwrap();
    }
    let server = TestServer::start_in(data, |_| ()).await;
    assert_whole(&server).await;
    assert!(format_of(&copy) == 1 && !partial.exists());
}

#[tokio::test]
async fn in_sqlite_a_folder_that_is_copied_elsewhere_keeps_its_format() {
    let (from, to) = (folder_with(VERSION_1), TempDir::new().unwrap());
    printed(lifepool().arg("migrate").args([from.path(), to.path()]).output().await.unwrap());
    assert_eq!(format_of(&from.path().join("lifepool.db")), 1);
    assert_whole(&TestServer::start_in(to, |_| ()).await.api).await;
}

/// The tables and the fixture's records, as nodes of format 1 leave them.
fn cluster_of_format_1() -> Cluster {
    let (cluster, data) = (Cluster::new(), folder_with(VERSION_1));
    let rows = "SELECT group_concat(format('(%Q, %d, %d, %d, decode(%Q, ''hex''))', world, shelf, number, crc, hex(data))) FROM records";
    let rows: String = database(&data).query_row(rows, [], |row| row.get(0)).unwrap();
    cluster.database.sql(include_str!("../../src/store/postgres/migrations/1.sql"));
    cluster.database.sql(&format!(
        "INSERT INTO lifepool_format VALUES (1);
         CREATE TEMPORARY TABLE rows AS VALUES {rows};
         INSERT INTO lifepool_worlds (id) SELECT DISTINCT column1 FROM rows;
         INSERT INTO lifepool_records SELECT * FROM rows"
    ));
    cluster
}

#[tokio::test]
async fn in_a_cluster_an_old_node_gets_no_world_that_a_new_one_has_stored() {
    let (cluster, id) = (cluster_of_format_1(), expected()["id"].as_str().unwrap().to_owned());
    let sql = |statement: &str| cluster.database.sql(statement);
    let old = sql("INSERT INTO lifepool_nodes (address, password, countersign, expires)
        VALUES ('127.0.0.1:1', '', '', now() + interval '1 hour') RETURNING id");
    let claim = format!(
        "UPDATE lifepool_worlds SET node = {old} WHERE id = '{id}' AND node IS NULL RETURNING id"
    );
    let owner = format!("SELECT node FROM lifepool_worlds WHERE id = '{id}'");

    let node = cluster.node_with(&[]).await;
    assert_eq!((sql("SELECT version FROM lifepool_format"), sql(&claim)), ("2".into(), id));
    sql("UPDATE lifepool_worlds SET node = NULL");
    visit_the_fixtures_world(&node.api).await;
    node.end_with("TERM").await;
    assert_eq!(sql(&claim), "");

    // A new node holds it unasked, so that the old one has an owner to relay to.
    let node = cluster.node_with(&[]).await;
    eventually(async || !sql(&owner).is_empty()).await;
    assert_whole(&node.api).await;
}

#[tokio::test]
async fn in_a_cluster_a_migration_that_fails_leaves_the_tables_as_they_were() {
    let cluster = cluster_of_format_1();
    cluster.database.sql("CREATE FUNCTION lifepool_check_claim() RETURNS integer RETURN 1");
    let url = cluster.database.url();
    assert_fails(
        lifepool().args(["--listen", "127.0.0.1:0", "--database", &url]).output().await.unwrap(),
        "already exists",
    );
    let columns = "SELECT version, (SELECT count(*) FROM information_schema.columns
        WHERE table_name LIKE 'lifepool%' AND column_name = 'format') FROM lifepool_format";
    assert_eq!(cluster.database.sql(columns), "1|0");
    cluster.database.sql("DROP FUNCTION lifepool_check_claim");
    assert_whole(&cluster.node_with(&[]).await.api).await;
}

#[tokio::test]
async fn in_a_cluster_a_world_that_is_too_new_for_every_node_is_not_claimed() {
    let cluster = Cluster::new();
    let node = cluster.node_with(&[]).await;
    let world = node.api.paused_world().await;
    cluster
        .database
        .sql(&format!("UPDATE lifepool_worlds SET format = 99 WHERE id = '{}'", world.id));
    world.call(Method::GET, "", "").await.assert_error(501, "unsupported_version");
    assert_eq!(cluster.of(&world, "epoch"), "0");
    assert!(!node.api.get("/api/worlds").await.ok().text().contains(&world.id));
}

#[tokio::test]
async fn a_world_from_a_newer_version_is_left_alone_and_not_called_damaged() {
    let changes: [(_, fn(&mut _)); 5] = [
        (HEAD, |head| *field(head, "format") = 99.into()),
        (HEAD, |head| *field(head, "plots") = 1.into()),
        (HEAD, |head| *field(field(head, "settings"), "from_the_future") = 1.into()),
        (HEAD, |head| *field(field(head, "settings"), "access") = "club".into()),
        (JOURNAL, |entry| *field(field(field(entry, "deed"), "edit"), "edit") = "jump".into()),
    ];
    let mut server = TestServer::start().await;
    for (kind, change) in changes {
        let world = server.paused_world().await;
        world.intend(json!(Intent::Clear)).await.ok();
        server = server.with_changed_record(&world.id, kind, change).await;
        let (world, before) = (world.on(server.address), server.checksum_of(&world.id));

        world.intend(json!(Intent::Clear)).await.assert_error(501, "unsupported_version");
        let joined = Session::join(world.url().parse().unwrap(), Default::default()).await;
        assert!(joined.err().unwrap().to_string().contains("needs a newer Lifepool"));
        assert_eq!(server.health().await["status"], "ok");
        server = server.restart().await;
        assert_eq!(server.checksum_of(&world.id), before);
    }
}

#[tokio::test]
async fn a_client_that_lacks_what_a_world_needs_is_told_so() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let need_hexagons = |head: &mut Value| {
        *field(field(head, "settings"), "needs") = vec![Value::from("hexagons")].into()
    };
    let server = server.with_changed_record(&world.id, HEAD, need_hexagons).await;
    let world = world.on(server.address);
    assert_eq!(world.status().await["needs"], json!(["hexagons"]));

    let (error, retry, _) = Raw::join(&world).await.closing().await;
    assert_eq!((error, retry), (ErrorCode::UnsupportedVersion, false));
    let joined = Session::join(world.url().parse().unwrap(), Default::default()).await;
    assert!(joined.err().unwrap().to_string().contains("This world needs a newer Lifepool."));

    let mut able = Raw::connect(&world).await;
    able.send(json!({"type": "hello", "version": 1, "understands": ["hexagons", "holograms"]}))
        .await;
    able.first(|event| matches!(event, Event::Frame(_)).then_some(())).await;
}

fn released(program: &str) -> Command {
    let folder = std::env::var_os("RELEASED").expect("the folder that holds the released programs");
    let mut command = Command::new(std::path::Path::new(&folder).join(program));
    command.kill_on_drop(true).env("RUST_LOG", "warn").env("LIFEPOOL_EXEMPT", "127.0.0.1");
    command
}

#[tokio::test]
#[ignore = "needs the released programs: scripts/check-upgrade"]
async fn in_a_cluster_of_the_release_one_node_at_a_time_is_replaced_under_its_players() {
    let (cluster, quick) = (Cluster::new(), [("LIFEPOOL_UNLOAD_AFTER", "0")]);
    let first = cluster.node_from(released("lifepool"), &quick).await;
    let world = first.api.paused_world().await;
    let balancer = Proxy::to(first.api.address).await;
    let mut ann = world.on(balancer.address).join("Ann").await;
    let second = cluster.node_from(released("lifepool"), &quick).await;
    let mut paint = async |x| {
        soon(ann.apply(line(4, [x, 0], [x, 0]))).await.unwrap();
        soon(ann.until(Session::is_saved)).await.unwrap();
    };
    paint(0).await;

    let new = cluster.node_with(&quick).await;
    paint(1).await;
    balancer.switch_to(Some(new.api.address));
    first.end_with("TERM").await;
    paint(2).await;
    let made_by_the_new = new.api.paused_world().await;
    for world in [&world, &made_by_the_new] {
        world.on(second.api.address).intend(json!(line(4, [0, 1], [0, 1]))).await.ok();
    }
    second.end_with("TERM").await;
    paint(3).await;
    let world = world.on(new.api.address);
    assert!(world.cells().await.ends_with("\n4D$D!\n"));

    let watched = released("lifepool-client")
        .args(["watch", &world.url(), "--seconds", "0.1"])
        .output()
        .await;
    assert_eq!(printed(watched.unwrap()), world.cells().await);
    let late = released("lifepool")
        .args(["--listen", "127.0.0.1:0", "--database", &cluster.database.url()])
        .output()
        .await;
    assert_fails(late.unwrap(), "newer version");
}
