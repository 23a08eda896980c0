//! What opens a world stays out of debug output.

use lifepool_protocol::{Created, Hello, Keys};

#[test]
fn debug_output_names_the_world_and_the_player_but_no_secret() {
    let [host, editor, viewer] = ["secret-h", "secret-e", "secret-v"].map(String::from);
    let created = Created::builder().id("pond".into()).keys(Keys { host, editor, viewer }).build();
    let hello = Hello::builder().name("Ann").key("secret-k").player("secret-p").session("secret-s");
    let shown = format!("{created:?} {:?}", hello.build());
    assert!(
        shown.contains("pond") && shown.contains("Ann") && !shown.contains("secret"),
        "{shown}"
    );
}
