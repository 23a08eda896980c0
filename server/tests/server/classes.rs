//! A teacher, and pupils who each get a copy of an assignment.

use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::future::join_all;
use lifepool::Config;
use lifepool_client::protocol::ErrorCode;
use lifepool_client::{Identity, Session};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::support::*;

const NO_SUCH_CODE: &str = "/api/classes/XXX-XXX-XXX";
const CHALLENGE: &str = r#"
title = "Two bricks"
brief = "Lay two bricks."
stars = [3, 2]
rules = "classic"
cells = "x = 16, y = 8\n!"
allow = [{ species = "brick", cells = 8 }]
goals = [{ species = "brick", at_least = 2, at = 1 }]
"#;

#[derive(Clone)]
struct Class {
    api: Api,
    code: String,
    key: String,
}

/// A pupil's copy, as the pupil has it.
struct PupilCopy {
    api: Api,
    joined: Value,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

impl Class {
    async fn of(world: &TestWorld) -> Self {
        let words = json!({"title": "Walls", "task": "Build a wall."}).to_string();
        let made = world.call(Method::POST, "/assignment", words).await.ok().json();
        Self { api: world.api.clone(), code: text(&made["code"]), key: text(&made["key"]) }
    }

    fn on(&self, api: &Api) -> Self {
        Self { api: api.clone(), ..self.clone() }
    }

    fn path(&self, rest: &str) -> String {
        format!("/api/classes/{}{rest}", self.code)
    }

    /// As the teacher.
    async fn call(&self, method: Method, rest: &str, body: &str) -> Reply {
        self.api.call(method, &self.path(rest), Some(&self.key), body).await
    }

    async fn try_joining(&self, browser: &str, request: Value) -> Reply {
        let api = self.api.with_header("lifepool-player", browser);
        api.call(Method::POST, &self.path("/join"), None, request.to_string()).await
    }

    async fn join(&self, browser: &str, name: &str) -> PupilCopy {
        let joined = self.try_joining(browser, json!({"name": name})).await.ok().json();
        PupilCopy { api: self.api.clone(), joined }
    }

    async fn pupils(&self) -> Vec<Value> {
        let results = self.call(Method::GET, "/pupils", "").await.ok().json();
        results["pupils"].as_array().unwrap().clone()
    }

    /// As the teacher has it.
    async fn copy(&self, index: usize) -> TestWorld {
        let pupil = self.pupils().await.swap_remove(index);
        let keys = serde_json::from_value(pupil["keys"].clone()).unwrap();
        TestWorld { api: self.api.clone(), id: text(&pupil["world"]["id"]), keys }
    }

    async fn set_frozen(&self, frozen: bool) {
        self.call(Method::POST, "/freeze", &json!({"frozen": frozen}).to_string()).await.ok();
    }
}

impl PupilCopy {
    fn path(&self, rest: &str) -> String {
        format!("/api/worlds/{}{rest}", text(&self.joined["world"]))
    }

    async fn call(&self, method: Method, rest: &str, body: Value) -> Reply {
        self.api.call(method, &self.path(rest), self.joined["key"].as_str(), body.to_string()).await
    }

    async fn look(&self) -> Reply {
        self.call(Method::GET, "", json!({})).await
    }

    async fn lay_bricks(&self, count: i32) -> Reply {
        self.call(Method::POST, "/intents", json!(line(4, [1, 1], [count, 1]))).await
    }

    async fn connect(&self) -> Session {
        let [world, key] = ["world", "key"].map(|field| text(&self.joined[field]));
        let url = format!("http://{}/w/{world}#key={key}", self.api.address);
        let identity = Identity::builder().secret(&world).build();
        soon(Session::join(url.parse().unwrap(), identity)).await.unwrap()
    }
}

fn with_default_limits(config: &mut Config) {
    config.exempt.clear();
}

async fn count_worlds(api: &Api) -> usize {
    let overview = api.call(Method::GET, "/api/admin", Some(ADMIN_KEY), "").await.ok().json();
    overview["worlds"].as_array().unwrap().len()
}

#[tokio::test]
async fn each_pupil_gets_a_private_copy_and_only_they_find_it_again() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!(line(4, [0, 5], [9, 5]))).await.ok();
    let (class, cells, lobby) =
        (Class::of(&world).await, world.cells().await, server.get("/api/worlds").await.json());
    world.intend(json!({"type": "clear"})).await.ok();

    let typed = format!("{}-%20{}", &class.code[..3], &class.code[3..]).to_lowercase();
    assert_eq!(
        server.get(&format!("/api/classes/{typed}")).await.ok().json()["task"],
        "Build a wall."
    );
    let (ann, ben) = (class.join("school", "Ann Lee").await, class.join("school", "Ben").await);
    ann.lay_bricks(3).await.ok();
    assert_eq!(class.copy(1).await.cells().await, cells);
    let status = ann.look().await.json();
    assert_eq!(
        json!([status["name"], status["description"], status["access"], status["class"]]),
        json!(["Ann Lee: Walls", "Build a wall.", "private", class.code])
    );
    let listed = |lobby: Value| lobby["worlds"].as_array().unwrap().len();
    assert_eq!(listed(server.get("/api/worlds").await.json()), listed(lobby));
    let duplicate = server.created(&ann.call(Method::POST, "/fork", json!({})).await);
    assert_eq!(duplicate.status().await["class"], Value::Null);

    let server = server.restart().await;
    let class = class.on(&server);
    assert_eq!(class.join("school", " ann  LEE").await.joined, ann.joined);
    class.try_joining("home", json!({"name": "ann lee"})).await.assert_error(409, "conflict");
    let with_code_of = |name, copy: &PupilCopy| json!({"name": name, "return_code": text(&copy.joined["pupil"]["return_code"]).to_lowercase()});
    class
        .try_joining("home", with_code_of("Ann Lee", &ben))
        .await
        .assert_error(401, "unauthorized");
    class.try_joining("home", with_code_of("Anne", &ann)).await.assert_error(404, "not_found");
    assert_eq!(class.try_joining("home", with_code_of("Ann Lee", &ann)).await.json(), ann.joined);
    for (browser, names) in [("home", json!(["Ann Lee"])), ("school", json!(["Ann Lee", "Ben"]))] {
        let assignment = server.with_header("lifepool-player", browser).get(&class.path("")).await;
        assert_eq!(assignment.json()["joined_as"], names);
    }
    // Those who show no secret are not taken for each other.
    class.join("", "Cy").await;
    class.try_joining("", json!({"name": "Cy"})).await.assert_error(409, "conflict");
    for name in [" ", "a\0b", &"a".repeat(33)] {
        class.try_joining("home", json!({"name": name})).await.assert_error(400, "out_of_range");
    }
}

#[tokio::test]
async fn a_pupil_gets_a_renewed_key_a_new_copy_for_a_deleted_one_and_one_copy_for_many_clicks() {
    let server = TestServer::start().await;
    let class = Class::of(&server.paused_world().await).await;
    let before = count_worlds(&server).await;
    let copies = join_all((0..4).map(|_| class.join("ann", "Ann"))).await;
    assert!(copies.iter().all(|copy| copy.joined == copies[0].joined));
    assert_eq!(count_worlds(&server).await, before + 1);

    class.copy(0).await.call(Method::POST, "/keys/editor", "").await.ok();
    copies[0].look().await.assert_error(401, "unauthorized");
    class.join("ann", "Ann").await.lay_bricks(1).await.ok();

    class.copy(0).await.call(Method::DELETE, "", "").await.ok();
    assert_eq!(class.pupils().await[0]["world"], Value::Null);
    class.set_frozen(false).await;
    let again = class.join("ann", "Ann").await;
    assert_eq!(again.joined["replaced"], true);
    assert_eq!(class.copy(0).await.id, again.joined["world"]);

    let pupil = format!("/pupils/{}", text(&again.joined["pupil"]["id"]));
    class.call(Method::DELETE, &pupil, "").await.ok();
    class.call(Method::DELETE, &pupil, "").await.assert_error(404, "not_found");
    assert_eq!((class.pupils().await.len(), count_worlds(&server).await), (0, before));
}

#[tokio::test]
async fn the_results_tell_who_has_won_and_handed_in_and_names_stay_text() {
    let server = TestServer::start().await;
    let world =
        server.created(&server.call(Method::POST, "/api/challenges", None, CHALLENGE).await);
    world.call(Method::POST, "/assignment", "").await.assert_error(409, "conflict");
    world.intend(json!(line(4, [1, 1], [2, 1]))).await.ok();
    world.step(1).await;
    let class = Class::of(&world).await;

    for name in ["=1+1", "+Bo", "-Cy", "@Di", "007", "Ed;=1", "Zoë \"Z\", Jr"] {
        class.join("shared", name).await;
    }
    let ann = class.join("ann", "Ann").await;
    assert_eq!(ann.look().await.json()["attempt"]["cells"], 0);
    ann.lay_bricks(3).await.ok();
    ann.call(Method::POST, "/intents", json!({"type": "step", "generations": 1})).await.ok();
    let hand_in =
        async |note: &str| ann.call(Method::POST, "/hand-in", json!({"note": note})).await;
    hand_in(&"a".repeat(501)).await.assert_error(400, "out_of_range");
    hand_in("=A1\nis my note").await.ok();

    let server = server.restart().await;
    let table = class.on(&server).call(Method::GET, "/results.csv", "").await.ok().text();
    let (start, rest) = table.split_once("Ann,yes,2,3,").unwrap_or_else(|| panic!("{table}"));
    let (time, end) = rest.split_once(',').unwrap();
    assert_eq!(
        start,
        "\u{feff}Name,Won,Stars,Cells,Handed in (UTC),Note,Generation\r\n'+Bo,no,0,,,,0\r\n\
         '-Cy,no,0,,,,0\r\n'007,no,0,,,,0\r\n'=1+1,no,0,,,,0\r\n'@Di,no,0,,,,0\r\n"
    );
    assert_eq!(time.replace(char::is_numeric, "0"), "0000-00-00 00:00:00");
    assert!(end.starts_with("'=A1 is my note,"), "{end}");
    assert!(end.ends_with("Ed;'=1,no,0,,,,0\r\n\"Zoë \"\"Z\"\", Jr\",no,0,,,,0\r\n"), "{end}");
}

#[tokio::test]
async fn freezing_stops_every_pupil_and_late_ones_but_not_the_teacher() {
    let server = TestServer::start().await;
    let class = Class::of(&server.create(json!({"width": 16, "height": 8})).await).await;
    let ann = class.join("ann", "Ann").await;
    let mut session = ann.connect().await;
    class.set_frozen(true).await;
    let ben = class.join("ben", "Ben").await;
    assert_eq!(code_of(session.apply(line(4, [0, 0], [1, 0])).await), Some(ErrorCode::Forbidden));
    for copy in [&ann, &ben] {
        assert_eq!(copy.look().await.json()["paused"], true);
        copy.lay_bricks(1).await.assert_error(403, "forbidden");
        let thaw = json!({"type": "configure", "frozen": false});
        copy.call(Method::POST, "/intents", thaw).await.assert_error(403, "forbidden");
        let (cells, key) = (copy.path("/cells"), copy.joined["key"].as_str());
        server.call(Method::PUT, &cells, key, "o!").await.assert_error(403, "forbidden");
        copy.call(Method::POST, "/hand-in", json!({})).await.ok();
    }
    class.copy(0).await.intend(json!(line(4, [0, 0], [1, 0]))).await.ok();

    class.set_frozen(false).await;
    session.apply(line(4, [0, 2], [1, 2])).await.unwrap();
    ben.lay_bricks(1).await.ok();
}

#[tokio::test]
async fn each_route_takes_its_role() {
    let server = TestServer::with(|config| config.only_admins_create = true).await;
    let as_admin = async |path: &str| server.call(Method::POST, path, Some(ADMIN_KEY), "").await;
    let world = server.created(&as_admin("/api/worlds").await);
    world.call(Method::POST, "/assignment", "").await.assert_error(403, "forbidden");
    world.call(Method::POST, "/hand-in", "").await.assert_error(409, "conflict");
    let as_admin = TestWorld {
        keys: {
            let mut keys = world.keys.clone();
            keys.host = ADMIN_KEY.into();
            keys
        },
        ..world
    };
    let (class, other) = (Class::of(&as_admin).await, Class::of(&as_admin).await);
    let pupil = format!("/pupils/{}", text(&class.join("ann", "Ann").await.joined["pupil"]["id"]));
    let copy = class.copy(0).await;

    for (method, rest) in [(Method::GET, "/assignment"), (Method::POST, "/hand-in")] {
        let keys =
            [None, Some(&*copy.keys.viewer), Some(&*copy.keys.editor), Some(&*copy.keys.host)];
        for (key, status) in keys.into_iter().zip([401, 403, 200, 200]) {
            assert_eq!(server.call(method.clone(), &copy.path(rest), key, "").await.status, status);
        }
    }
    let routes = [
        (Method::GET, "/pupils"),
        (Method::GET, "/results.csv"),
        (Method::POST, "/freeze"),
        (Method::DELETE, &pupil),
        (Method::DELETE, ""),
    ];
    for (method, rest) in routes {
        let call = async |key| {
            server.call(method.clone(), &class.path(rest), key, r#"{"frozen": true}"#).await
        };
        for key in [None, Some(&*copy.keys.editor), Some(&*copy.keys.host), Some(&*other.key)] {
            call(key).await.assert_error(401, "unauthorized");
        }
        call(Some(&class.key)).await.ok();
    }
    server.call(Method::DELETE, &other.path(""), Some(ADMIN_KEY), "").await.ok();
}

#[tokio::test]
async fn forty_pupils_behind_one_address_fit_the_default_limits_though_they_mistype() {
    let server = TestServer::with(with_default_limits).await;
    let class = Class::of(&server.create(json!({"paused": true})).await).await;
    let before = count_worlds(&server).await;
    let lesson = async |number| {
        let name = format!("Pupil {number}");
        for _ in 0..2 {
            let browser = server.with_header("lifepool-player", &name);
            browser.get(NO_SUCH_CODE).await.assert_error(404, "not_found");
        }
        let copy = class.join(&name, &name).await;
        let mut session = copy.connect().await;
        session.apply(line(4, [0, 0], [number, 0])).await.unwrap();
        copy.call(Method::POST, "/hand-in", json!({"note": name})).await.ok();
        session
    };
    let _sessions = join_all((0..40).map(lesson)).await;
    let pupils = class.pupils().await;
    assert_eq!(pupils.iter().filter(|it| it["pupil"]["note"] == it["pupil"]["name"]).count(), 40);
    for pupil in &pupils {
        let picture = format!("/api/worlds/{}/thumbnail.png", text(&pupil["world"]["id"]));
        server.call(Method::GET, &picture, pupil["keys"]["viewer"].as_str(), "").await.ok();
    }
    class.set_frozen(true).await;
    assert!(class.pupils().await.iter().all(|it| it["world"]["frozen"] == true));

    class.call(Method::DELETE, "", "").await.ok();
    assert_eq!(count_worlds(&server).await, before);
    server.get(&class.path("")).await.assert_error(404, "not_found");
}

#[tokio::test]
async fn a_guesser_soon_learns_nothing_while_the_teacher_and_those_who_joined_go_on() {
    let server = TestServer::with(|config| {
        with_default_limits(config);
        config.limits.wrong_codes_per_minute = 1;
    })
    .await;
    let class = Class::of(&server.paused_world().await).await;
    let ann = class.join("ann", "Ann").await;
    let as_ann = |code: &str| json!({"name": "Ann", "return_code": code});
    for number in 0..3 {
        let reply = class.try_joining(&format!("guesser {number}"), as_ann("XXX-XXX")).await;
        reply.assert_error(401, "unauthorized");
    }
    let guess = async |number: u32| {
        server.with_header("lifepool-player", &number.to_string()).get(NO_SUCH_CODE).await.status
    };
    // Six minutes' worth are saved up, and the last may overdraw that.
    assert_eq!(join_all((0..20).map(guess)).await.iter().filter(|it| **it == 404).count(), 4);

    for path in [NO_SUCH_CODE, &class.path(""), &class.path("/pupils")] {
        server.get(path).await.assert_error(429, "rate_limited");
    }
    let right = as_ann(&text(&ann.joined["pupil"]["return_code"]));
    class.try_joining("guesser", right).await.assert_error(429, "rate_limited");
    assert_eq!(class.join("ann", "Ann").await.joined, ann.joined);
    assert_eq!(class.pupils().await.len(), 1);
}

#[tokio::test]
async fn classes_and_pupils_are_bounded() {
    let server = TestServer::with(|config| {
        with_default_limits(config);
        let limits = &mut config.limits;
        (limits.classes_per_address, limits.max_classes) = (1, 2);
        (limits.pupils_per_class, limits.max_assignment_kib) = (2, 16);
    })
    .await;
    let world = server.create(json!({"width": 512, "height": 512, "paused": true})).await;
    let class = Class::of(&world).await;
    let make = async |key| server.call(Method::POST, &world.path("/assignment"), key, "").await;
    assert!(make(None).await.text().contains("classes-per-address"));
    make(Some(ADMIN_KEY)).await.ok();
    assert!(make(Some(ADMIN_KEY)).await.text().contains("max-classes"));
    world.call(Method::PUT, "/cells", soup(512, 512, 4)).await.ok();
    make(None).await.assert_error(413, "too_large");

    let before = count_worlds(&server).await;
    let replies =
        join_all(["a", "b", "c", "d"].map(|it| class.try_joining(it, json!({"name": it})))).await;
    assert_eq!(replies.iter().filter(|it| it.text().contains("pupils-per-class")).count(), 2);
    assert_eq!(count_worlds(&server).await, before + 2);
}

#[tokio::test]
async fn a_class_expires_once_its_copies_have() {
    let server =
        TestServer::with(|config| config.expire_after = Some(Duration::from_secs(2))).await;
    let world = server.paused_world().await;
    let used = Class::of(&world).await;
    let session = used.join("ann", "Ann").await.connect().await;
    let unused = Class::of(&world).await;
    eventually(async || server.get(&unused.path("")).await.status == 404).await;
    assert_eq!(used.pupils().await.len(), 1);
    drop(session);
    eventually(async || server.get(&used.path("")).await.status == 404).await;
}

#[tokio::test]
async fn any_node_serves_a_class_in_a_cluster_and_it_migrates_and_is_backed_up() {
    let (cluster, key) = (Cluster::new(), [("LIFEPOOL_ADMIN_KEY", ADMIN_KEY)]);
    let nodes = join_all([cluster.node_with(&key), cluster.node_with(&key)]).await;
    let world = nodes[0].api.paused_world().await;
    let (kept, deleted) = (Class::of(&world).await, Class::of(&world).await);
    let (mut copies, mut owners) = (Vec::new(), BTreeSet::new());
    // A world goes to the node at which it is first asked for, unless that is far busier.
    while owners.len() < 2 {
        let (index, api) = (copies.len(), &nodes[copies.len() % 2].api);
        let copy = deleted.on(api).join("browser", &format!("Pupil {index:02}")).await;
        copy.lay_bricks(2).await.ok();
        owners.insert(cluster.of(&deleted.copy(index).await, "address"));
        copies.push(copy);
    }
    let are_all = async |field: &str, value: Value| {
        deleted.pupils().await.iter().all(|it| it["world"].pointer(field) == Some(&value))
    };
    assert!(are_all("/population/brick", json!(2)).await);
    deleted.set_frozen(true).await;
    assert!(are_all("/frozen", json!(true)).await);
    for copy in &copies {
        copy.lay_bricks(3).await.assert_error(403, "forbidden");
    }
    assert_eq!(
        deleted.on(&nodes[1].api).join("browser", "Pupil 00").await.joined,
        copies[0].joined
    );
    deleted.call(Method::DELETE, "", "").await.ok();
    for copy in &copies {
        copy.look().await.assert_error(404, "not_found");
    }

    let ann = kept.on(&nodes[1].api).join("ann", "Ann").await;
    let handed_in = ann.call(Method::POST, "/hand-in", json!({"note": "Done"})).await.ok().json();
    kept.set_frozen(true).await;
    join_all(nodes.into_iter().map(|node| node.end_with("TERM"))).await;
    let ([data, restored], url) =
        ([(); 2].map(|()| TempDir::new().unwrap()), cluster.database.url());
    printed(lifepool().args(["migrate", &url]).arg(data.path()).output().await.unwrap());
    lifepool::backup(data.path(), &restored.path().join("lifepool.db")).unwrap();
    let server = TestServer::start_in(restored, |_| ()).await;
    let kept = kept.on(&server);
    assert_eq!(kept.pupils().await[0]["pupil"], handed_in["pupil"]);
    assert_eq!(kept.join("ann", "Ann").await.joined["world"], ann.joined["world"]);
    kept.join("ben", "Ben").await.lay_bricks(1).await.assert_error(403, "forbidden");
}
