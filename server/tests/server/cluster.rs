//! Nodes as real processes around a real PostgreSQL, and what happens when either fails.

use futures_util::future::join_all;
use lifepool_client::protocol::{ErrorCode, Event, Intent};
use lifepool_client::{Session, Update};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::challenges;
use crate::matches::TestMatch;
use crate::support::*;

pub(crate) struct Cluster {
    pub(crate) database: Postgres,
    scratch: TempDir,
}

impl Cluster {
    pub(crate) fn new() -> Self {
        let scratch = TempDir::new().unwrap();
        Self { database: Postgres::start_in(scratch.path()), scratch }
    }

    pub(crate) async fn node_with(&self, variables: &[(&str, &str)]) -> Process {
        self.node_from(lifepool(), variables).await
    }

    pub(crate) async fn node_from(
        &self,
        mut command: tokio::process::Command,
        variables: &[(&str, &str)],
    ) -> Process {
        command.env("LIFEPOOL_DATABASE", self.database.url()).envs(variables.iter().copied());
        let node = Process::start_as(command, self.scratch.path(), &[]).await;
        eventually(async || node.api.health().await["status"] == "ok").await;
        node
    }

    pub(crate) async fn nodes<const N: usize>(&self) -> [Process; N] {
        let nodes =
            join_all((0..N).map(|_| self.node_with(&[("LIFEPOOL_ADMIN_KEY", ADMIN_KEY)]))).await;
        nodes.try_into().ok().unwrap()
    }

    pub(crate) fn of(&self, world: &TestWorld, column: &str) -> String {
        self.database.sql(&format!(
            "SELECT {column} FROM lifepool_worlds world LEFT JOIN lifepool_nodes node
             ON node.id = world.node WHERE world.id = '{}'",
            world.id
        ))
    }

    /// The owner comes first.
    async fn world_on_the_first<const N: usize>(&self) -> (TestWorld, [Process; N]) {
        let mut nodes = self.nodes::<N>().await;
        let world = nodes[0].api.create(json!({"width": 200, "height": 16, "speed": 30})).await;
        world.status().await;
        let owner = self.of(&world, "address");
        nodes.sort_by_key(|node| node.api.address.to_string() != owner);
        (world, nodes)
    }
}

/// Lays bricks in a row of its own, each in a gesture of its own.
struct Mason {
    session: Session,
    row: i32,
    laid: i32,
}

impl Mason {
    async fn at(node: &Process, world: &TestWorld, row: i32) -> Self {
        Self { session: world.on(node.api.address).join(&format!("Row {row}")).await, row, laid: 0 }
    }

    /// Without waiting for any answer.
    async fn lay(&mut self, count: i32) {
        for x in self.laid..self.laid + count {
            self.session.submit(line(4, [x, self.row], [x, self.row])).await.unwrap();
        }
        self.laid += count;
    }

    async fn until(&mut self, condition: impl FnMut(&Session) -> bool) {
        soon(self.session.until(condition)).await.unwrap();
    }

    async fn until_cut_off(&mut self) {
        while !matches!(soon(self.session.next()).await.unwrap(), Update::Disconnected(_)) {}
    }
}

/// Every replica equals the server, and each brick takes exactly one undo.
async fn assert_each_brick_is_there_once(world: &TestWorld, masons: &mut [Mason]) {
    join_all(masons.iter_mut().map(|mason| mason.until(Session::is_saved))).await;
    let laid: i32 = masons.iter().map(|mason| mason.laid).sum();
    assert_eq!(world.status().await["population"]["brick"], laid);
    for mason in &mut *masons {
        world.assert_mirrored_by(&mut mason.session).await;
    }
    let undo_all = async |mason: &mut Mason| {
        for x in (0..mason.laid).rev() {
            soon(mason.session.apply(Intent::Undo)).await.unwrap();
            let bricks =
                mason.session.replica().row(mason.row as u32).filter(|it| *it == 4).count();
            assert_eq!(bricks, x as usize);
        }
        assert_eq!(code_of(mason.session.apply(Intent::Undo).await), Some(ErrorCode::NothingToDo));
    };
    join_all(masons.iter_mut().map(undo_all)).await;
}

#[tokio::test]
async fn when_the_owner_is_killed_under_load_its_worlds_go_on_elsewhere() {
    let cluster = Cluster::new();
    let (world, [owner, second, third]) = cluster.world_on_the_first().await;
    let balancer = Proxy::to(owner.api.address).await;
    let direct =
        Mason { session: world.on(balancer.address).join("Direct").await, row: 0, laid: 0 };
    let mut masons =
        [direct, Mason::at(&second, &world, 1).await, Mason::at(&third, &world, 2).await];
    for mason in &mut masons {
        mason.lay(10).await;
        mason.until(Session::is_saved).await;
    }
    join_all(masons.iter_mut().map(|mason| mason.lay(10))).await;
    owner.end_with("KILL").await;
    balancer.switch_to(Some(third.api.address));
    join_all(masons.iter_mut().map(|mason| mason.lay(5))).await;

    assert_each_brick_is_there_once(&world.on(second.api.address), &mut masons).await;
    let unowned = "SELECT count(*) FROM lifepool_worlds WHERE keeps_running AND node IS NULL";
    eventually(async || cluster.database.sql(unowned) == "0").await;
}

#[tokio::test]
async fn a_node_that_is_late_loses_its_lease_early_only_if_it_takes_no_connection() {
    let cluster = Cluster::new();
    let [_judge] = cluster.nodes().await;
    let busy = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    // Bound and not listening, so that it refuses connections and nobody else takes the port.
    let dead = tokio::net::TcpSocket::new_v4().unwrap();
    dead.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let [busy_at, dead_at] = [busy.local_addr().unwrap(), dead.local_addr().unwrap()];
    cluster.database.sql(&format!(
        "INSERT INTO lifepool_nodes (address, password, countersign, format, expires) VALUES
         ('{busy_at}', 'late', '', 2, 'infinity'), ('{dead_at}', 'late', '', 2, 'infinity')"
    ));
    // They stay late, but their leases never run out.
    let late_ones = "UPDATE lifepool_nodes SET expires = clock_timestamp() + interval '4.9 s'
        WHERE password = 'late' RETURNING address";
    eventually(async || cluster.database.sql(late_ones) == busy_at.to_string()).await;
    for _look in 0..3 {
        assert_eq!(cluster.database.sql(late_ones), busy_at.to_string());
        soon(busy.accept()).await.unwrap();
    }
}

#[tokio::test]
async fn an_owner_that_wakes_after_its_lease_can_write_nothing() {
    let cluster = Cluster::new();
    let (world, [owner, other]) = cluster.world_on_the_first().await;
    let mut masons = [Mason::at(&other, &world, 0).await];
    let mut left_behind = Raw::join(&world.on(owner.api.address)).await;
    masons[0].lay(5).await;
    masons[0].until(Session::is_saved).await;

    owner.signal("STOP").await;
    left_behind.send(json!({"type": "submit", "seq": 1, "intent": {"type": "clear"}})).await;
    masons[0].lay(5).await;
    masons[0].until(Session::is_saved).await;
    let world = world.on(other.api.address);
    world.intend(json!({"type": "pause", "paused": true})).await.ok();
    let records = || {
        cluster.of(&world, "(SELECT md5(string_agg(data, '' ORDER BY shelf, number)) FROM lifepool_records WHERE lifepool_records.world = world.id)")
    };
    let before = records();
    assert_eq!(before.len(), 32);

    owner.signal("CONT").await;
    let is_saved = |event| match event {
        Event::Saved { .. } => Some(true),
        Event::Closing { retry: true, .. } => Some(false),
        _ => None,
    };
    assert!(!left_behind.first(is_saved).await);
    eventually(async || owner.api.health().await["status"] == "ok").await;
    assert_eq!((records(), cluster.of(&world, "address")), (before, other.api.address.to_string()));
    assert_each_brick_is_there_once(&world.on(owner.api.address), &mut masons).await;
}

#[tokio::test]
async fn a_room_whose_epoch_is_overtaken_closes_and_its_players_lose_nothing() {
    let cluster = Cluster::new();
    let (world, [owner]) = cluster.world_on_the_first().await;
    let mut masons = [Mason::at(&owner, &world, 0).await];
    cluster.database.sql("UPDATE lifepool_worlds SET epoch = epoch + 1");
    masons[0].lay(5).await;
    assert_each_brick_is_there_once(&world, &mut masons).await;
}

#[tokio::test]
async fn no_link_is_renewed_that_could_not_be_saved() {
    let cluster = Cluster::new();
    let (world, [_owner]) = cluster.world_on_the_first().await;
    world.intend(json!({"type": "pause", "paused": true})).await.ok();
    cluster.database.halt();
    assert_ne!(world.call(Method::POST, "/keys/host", "").await.status, 200);
    cluster.database.resume();
    eventually(async || world.call(Method::GET, "/keys", "").await.status == 200).await;
}

#[tokio::test]
async fn while_the_database_is_away_players_are_told_and_nothing_counts_as_saved() {
    let cluster = Cluster::new();
    let (world, [owner, other]) = cluster.world_on_the_first().await;
    let mut masons = [Mason::at(&owner, &world, 0).await, Mason::at(&other, &world, 1).await];
    join_all(masons.iter_mut().map(|mason| mason.lay(5))).await;

    cluster.database.halt();
    cluster.database.resume();
    join_all(masons.iter_mut().map(|mason| mason.until(Session::is_saved))).await;

    cluster.database.halt();
    join_all(masons.iter_mut().map(|mason| mason.lay(5))).await;
    masons[0]
        .until(|it| it.world().not_saved.as_ref().is_some_and(|why| why.contains("database")))
        .await;
    join_all(masons.iter_mut().map(Mason::until_cut_off)).await;
    assert!(masons.iter().all(|mason| !mason.session.is_saved()));
    owner.api.get("/healthz").await.assert_error(503, "unavailable");
    let joined =
        Session::join(world.on(other.api.address).url().parse().unwrap(), Default::default()).await;
    assert!(joined.err().unwrap().to_string().contains("database"));

    cluster.database.resume();
    eventually(async || owner.api.health().await["status"] == "ok").await;
    assert_each_brick_is_there_once(&world.on(owner.api.address), &mut masons).await;
}

#[tokio::test]
async fn a_node_that_is_told_to_stop_hands_its_worlds_over() {
    let cluster = Cluster::new();
    let (world, [owner, other]) = cluster.world_on_the_first().await;
    let mut masons = [Mason::at(&other, &world, 0).await];
    masons[0].lay(20).await;
    assert!(owner.end_with("TERM").await.success());
    assert_eq!(
        cluster.database.sql("SELECT address FROM lifepool_nodes"),
        other.api.address.to_string()
    );
    assert_each_brick_is_there_once(&world.on(other.api.address), &mut masons).await;
}

#[tokio::test]
async fn of_nodes_that_race_for_a_world_one_gets_it_and_all_serve_it() {
    let cluster = Cluster::new();
    let nodes = cluster.nodes::<3>().await;
    for _ in 0..3 {
        let world = nodes[0].api.create(json!({"width": 200, "height": 16})).await;
        let mut masons =
            join_all((0..).zip(&nodes).map(|(row, node)| Mason::at(node, &world, row))).await;
        assert_eq!(cluster.of(&world, "epoch"), "1");
        join_all(masons.iter_mut().map(|mason| mason.lay(3))).await;
        assert_each_brick_is_there_once(&world, &mut masons).await;
    }
}

#[tokio::test]
async fn a_match_a_challenge_and_a_plot_go_on_elsewhere_when_their_owner_is_killed() {
    let cluster = Cluster::new();
    let [owner] = cluster.nodes().await;
    let mut game = TestMatch::start(&owner.api, json!({"rounds": 1})).await;
    game.plan_block(0, 0).await;
    game.intend(0, json!({"type": "ready"})).await.ok();
    let challenge = challenges::play_first(&owner.api, json!({})).await;
    challenge.intend(challenges::bricks(12, 7, 8)).await.ok();
    challenges::run(&challenge).await;
    let shared = owner.api.create(json!({"width": 16, "height": 16, "paused": true})).await;
    let area = json!({"x": 4, "y": 4, "width": 5, "height": 5});
    for intent in [
        json!({"type": "configure", "plots": {"per_player": 1, "max_cells": 99}}),
        json!({"type": "claim", "area": area, "walled": true}),
        json!(line(5, [0, 0], [0, 0])),
    ] {
        shared.intend(intent).await.ok();
    }

    let [other] = cluster.nodes().await;
    owner.end_with("KILL").await;
    game.world = game.world.on(other.api.address);
    eventually(async || game.get(1, "").await.status == 200).await;
    game.intend(1, json!({"type": "ready"})).await.ok();
    assert_eq!(game.until_over().await["winner"], 0);
    assert_eq!(challenge.on(other.api.address).status().await["attempt"]["best"], 2);
    let shared = shared.on(other.api.address);
    shared.step(20).await;
    assert_eq!(shared.status().await["population"]["void"], 25);
}

#[tokio::test]
async fn every_node_has_the_same_lobby_keys_bans_and_admin_page() {
    let cluster = Cluster::new();
    let (world, [owner, other]) = cluster.world_on_the_first().await;
    let (near, far) = (world.on(owner.api.address), world.on(other.api.address));
    let (_ann, mut ben) = (near.join("Ann").await, far.join("Ben").await);
    for node in [&owner, &other] {
        let players = |list: &Value, pick: fn(&Value) -> &Value| {
            list["worlds"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| pick(it)["players"].clone())
                .collect::<Vec<_>>()
        };
        eventually(async || {
            players(&node.api.get("/api/worlds").await.ok().json(), |it| it) == [0, 0, 0, 2]
        })
        .await;
        let admin = node.api.call(Method::GET, "/api/admin", Some(ADMIN_KEY), "").await.ok().json();
        assert_eq!(players(&admin, |it| &it["status"]), [0, 0, 0, 2]);
    }

    far.call(Method::PUT, "/cells", format!("{}D!", "#C A body too long to keep.\n".repeat(4000)))
        .await
        .ok();
    assert_eq!(near.status().await["population"]["brick"], 1);
    far.moderate("Ben", "ban").await.ok();
    assert_eq!(code_of(soon(ben.until(|_| false)).await), Some(ErrorCode::Banned));
    far.call(Method::POST, "/keys/host", "").await.ok();
    near.call(Method::GET, "/keys", "").await.assert_error(401, "unauthorized");
    other.api.call(Method::DELETE, &world.path(""), Some(ADMIN_KEY), "").await.ok();
    for id in [&world.id, "%00"] {
        owner.api.get(&format!("/api/worlds/{id}")).await.assert_error(404, "not_found");
    }
}

#[tokio::test]
async fn a_clients_address_crosses_the_hop_and_only_nodes_can_name_one() {
    let cluster = Cluster::new();
    let variables = [("LIFEPOOL_TRUSTED_PROXY", "127.0.0.1"), ("LIFEPOOL_WORLDS_PER_ADDRESS", "1")];
    let owner = cluster.node_with(&variables[1..]).await;
    let world = owner.api.paused_world().await;
    world.status().await;
    let other = cluster.node_with(&variables).await;

    // The owner trusts no proxy, so only the first node can have told it who this is.
    let stranger = other.api.with_header("x-forwarded-for", "192.0.2.7");
    let fork = async |api: &Api| api.call(Method::POST, &world.path("/fork"), None, "{}").await;
    let forked = stranger.created(&fork(&stranger).await);
    assert_eq!(cluster.of(&forked, "creator"), "192.0.2.7");
    fork(&stranger).await.assert_error(409, "full");

    let posing = owner.api.with_header("lifepool-client-address", "192.0.2.7");
    fork(&posing).await.ok();
    fork(&posing.with_header("lifepool-node", "a guess")).await.assert_error(403, "forbidden");
    assert!(!stranger.get(&world.path("")).await.ok().headers.contains_key("lifepool-node"));
}

#[tokio::test]
async fn a_world_goes_to_a_node_with_room_and_is_given_up_when_nobody_wants_it() {
    let cluster = Cluster::new();
    let large = cluster.node_with(&[("LIFEPOOL_UNLOAD_AFTER", "0")]).await;
    eventually(async || cluster.database.sql("SELECT count(vitals) FROM lifepool_nodes") == "1")
        .await;
    let small = cluster.node_with(&[("LIFEPOOL_MAX_MEMORY_MIB", "4")]).await;
    let world = small.api.create(json!({"width": 3000, "height": 3000})).await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(4, [0, 0], [9, 0])).await.unwrap();
    assert_eq!(cluster.of(&world, "address"), large.api.address.to_string());

    drop(ann);
    eventually(async || cluster.of(&world, "address").is_empty()).await;
    assert_eq!(world.status().await["population"]["brick"], 10);
}

#[tokio::test]
async fn a_world_that_nobody_visits_expires_though_no_node_has_it() {
    let cluster = Cluster::new();
    let server = TestServer::with(|config| {
        (config.database, config.expire_after) =
            (Some(cluster.database.url()), Some(std::time::Duration::ZERO));
    })
    .await;
    server.paused_world().await;
    let left = "SELECT string_agg(DISTINCT world, ' ') FROM lifepool_records";
    eventually(async || cluster.database.sql(left) == "commons garden tides").await;
}

#[tokio::test]
async fn any_node_previews_a_link_unless_its_world_is_private() {
    let cluster = Cluster::new();
    let (world, [_owner, other]) = cluster.world_on_the_first().await;
    let page = format!("/w/{}", world.id);
    let title = async || crate::link_previews::tag(&other.api, &page, "og:title").await;
    world.intend(json!({"type": "configure", "name": "Pond"})).await.ok();
    assert_eq!(title().await.unwrap(), "Pond");
    other.api.get(&world.path("/preview.png")).await.ok();
    world.intend(json!({"type": "configure", "access": "private"})).await.ok();
    assert_eq!(title().await, None);
}
