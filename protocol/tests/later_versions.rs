//! What this version makes of messages from a later one.
#![allow(clippy::unwrap_used)]

use lifepool_protocol::*;
use serde_json::{Value, from_value, json};

fn read<T: serde::de::DeserializeOwned>(message: Value) -> Result<T, Malformed> {
    decode(&encode(&message))
}

#[test]
fn clients_read_edges_access_and_roles_that_they_do_not_know() {
    let world = json!({
        "type": "world", "id": "a", "name": "A", "width": 8, "height": 8, "rules": "classic",
        "edges": "spiral", "seed": 0, "speed": 1, "lagging": false, "paused": true,
        "access": "club", "keep_running": false, "generation": 0, "players": 0, "population": {},
    });
    let Ok(Event::World(info)) = read(world.clone()) else { unreachable!() };
    assert_eq!((info.edges, info.access), (Edges::Unknown, Access::Unknown));
    assert_eq!(from_value::<WorldStatus>(world).unwrap().info, info);

    let player = json!({"id": 1, "name": "Ann", "color": "#ffffff", "role": "referee"});
    assert!(read::<Player>(player).unwrap().role < Role::Viewer);
    let person = |role: Value| {
        let person = json!({
            "id": "a", "name": "Ann", "color": "#ffffff", "here": true, "role": role,
            "muted": false, "banned": false, "gestures": 0,
        });
        from_value::<Person>(person).unwrap().role
    };
    assert_eq!(
        [json!("referee"), json!("host"), json!(null)].map(person),
        [Some(Role::Unknown), Some(Role::Host), None]
    );
}

#[test]
fn a_server_reads_no_request_with_such_a_value() {
    for request in
        [json!({"edges": "spiral"}), json!({"edges": "unknown"}), json!({"access": "club"})]
    {
        assert!(read::<NewWorld>(request.clone()).is_err() && read::<Configure>(request).is_err());
    }
    assert!(from_value::<Role>(json!("unknown")).is_err());
}
