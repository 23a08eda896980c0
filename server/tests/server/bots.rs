//! What a program needs in order to play with plain HTTP and JSON.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::matches::TestMatch;
use crate::support::*;

async fn update(world: &TestWorld, after: &Value, more: &str) -> Value {
    let path = world.path(&format!("/updates?after={}{more}", after["next"].as_str().unwrap()));
    world.api.get(&path).await.ok().json()
}

#[tokio::test]
async fn the_python_bot_in_the_guide_plays_a_match_to_its_end() {
    let source = include_str!("../../../examples/match_bot.py");
    assert!(include_str!("../../../docs/bots.md").contains(source));
    let server = TestServer::start().await;
    let game = TestMatch::start(&server, json!({"rounds": 2, "computer": "easy"})).await;
    let link = format!("http://{}/w/{}#key={}", server.address, game.world.id, game.seats[0]);
    let mut python = Command::new("python3");
    let bot = python.args(["-c", source, &link]).env("no_proxy", "*").kill_on_drop(true).output();
    let verdict =
        printed(soon(bot).await.expect("python3 is not installed: scripts/test does that"));

    let state = game.state().await;
    assert_eq!(
        (&state["phase"], &state["teams"][0]["name"]),
        (&json!("over"), &json!("Pentomino Bot"))
    );
    assert!(state["scores"][0][0].as_u64().unwrap() >= 5, "it placed nothing");
    let winner = state["winner"].as_u64().map(|team| &state["teams"][team as usize]["name"]);
    assert_eq!(
        verdict.trim(),
        format!("{} wins.", winner.map_or("Nobody", |it| it.as_str().unwrap()))
    );
}

#[tokio::test]
async fn cells_come_by_name_with_their_generation_and_are_painted_by_name() {
    let server = TestServer::start().await;
    let world = server.create(json!({"edges": "endless", "paused": true})).await;
    world
        .intend(json!({"type": "paint", "species": "Brick", "points": [[-65, -1], [-63, -1]]}))
        .await
        .ok();
    let blinker = json!({"type": "paint", "species": "standard", "points": [[9, 5], [11, 5]]});
    world.intend(json!({"type": "draw", "figures": [blinker]})).await.ok();
    world.step(3).await;

    let cells = async |query: &str| {
        world.call(Method::GET, &format!("/cells?format=json{query}"), "").await.ok().json()
    };
    let all = cells("").await;
    assert_eq!((&all["generation"], &all["cells"]["water"]), (&json!(3), &json!([])));
    assert_eq!(all["cells"]["brick"], json!([[-65, -1], [-64, -1], [-63, -1]]));
    assert_eq!(all["cells"]["standard"], json!([[10, 4], [10, 5], [10, 6]]));
    let part = cells("&generation=2&x=-64&y=-1&width=74&height=9").await;
    assert_eq!(
        (&part["cells"]["brick"], &part["cells"]["standard"]),
        (&json!([[-64, -1], [-63, -1]]), &json!([[9, 5]]))
    );
    assert_eq!(world.call(Method::GET, "/cells", "").await.headers["lifepool-generation"], "3");

    let unknown =
        world.intend(json!({"type": "paint", "species": "lava", "points": [[0, 0]]})).await;
    unknown.assert_error(400, "out_of_range");
    assert!(unknown.text().contains("brick"));
    let area = json!({"x": 0, "y": 100, "width": 600, "height": 500});
    world.intend(json!({"type": "draw", "figures": [{"type": "rectangle", "species": "brick", "area": area}]})).await.ok();
    world.call(Method::GET, "/cells?format=json", "").await.assert_error(400, "out_of_range");
}

#[tokio::test]
async fn a_bot_waits_for_chat_and_generations_and_speaks_under_its_own_name() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    ann.apply(say("Before")).await.unwrap();
    let start = world.api.get(&world.path("/updates")).await.ok().json();
    assert_eq!((&start["chat"][0]["text"], start.get("cells")), (&json!("Before"), None));

    let (news, said) = tokio::join!(update(&world, &start, ""), ann.apply(say("Hello, bot")));
    said.unwrap();
    assert_eq!(
        (&news["chat"][0]["name"], &news["chat"][0]["text"]),
        (&json!("Ann"), &json!("Hello, bot"))
    );

    let speak_as = async |name: &str| {
        let bot = server.with_header("lifepool-name", name);
        bot.call(Method::POST, &world.path("/intents"), None, json!(say("Hi")).to_string()).await
    };
    speak_as("Zo%C3%AB").await.ok();
    speak_as("ann").await.ok();
    speak_as("Zo%EB").await.assert_error(400, "malformed");
    speak_as("a%0Ab").await.assert_error(400, "out_of_range");
    soon(ann.until(|it| it.chat().len() == 4)).await.unwrap();
    assert_eq!(Vec::from_iter(ann.chat()[2..].iter().map(|line| &*line.name)), ["Zoë", "ann 2"]);

    world.intend(json!({"type": "speed", "speed": 60})).await.ok();
    world.intend(json!({"type": "pause", "paused": false})).await.ok();
    let running = update(&world, &news, "").await;
    let later = update(&world, &running, "&generations=20&cells=true").await;
    assert!(later["generation"].as_u64().unwrap() >= running["generation"].as_u64().unwrap() + 20);
    assert_eq!((&later["chat"], &later["cells"]["standard"]), (&json!([]), &json!([])));

    let path =
        world.path(&format!("/updates?generations=0&after={}", later["next"].as_str().unwrap()));
    let private = world.intend(json!({"type": "configure", "access": "private"}));
    tokio::join!(server.get(&path), private).0.assert_error(401, "unauthorized");
    world.call(Method::GET, "/updates?after=5", "").await.assert_error(400, "malformed");
}
