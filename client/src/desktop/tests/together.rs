use eframe::egui::Event;
use lifepool_protocol::{Access, Intent, NewLabel, NewRules, Paint, Power, Role, Say};

use super::support::*;
use crate::desktop::profile::Profile;

#[test]
fn chat_and_pings_go_both_ways_and_typing_runs_no_shortcut() {
    let (_server, url, mut window) = playing();
    let mut ben = Friend::join(&url);
    ben.apply(Paint::builder().species(4).points([[1, 1]]).build());
    ben.apply(Intent::Say(Say::builder().text("<b>Look</b>").at([3, 4]).build()));
    window.sees("<b>Look</b>");
    window.keys("Shift+C");
    window.sees("Message");
    window.keys("Space");
    window.send([Event::Text("Hello".into())]);
    window.keys("Enter Escape");
    window.hover([7, 8]);
    window.keys("Shift+L");
    ben.until(&mut window, |ben| {
        ben.chat()
            .iter()
            .map(|line| (&*line.text, line.at))
            .skip(1)
            .eq([("Hello", None), ("", Some([7, 8]))])
    });
    assert!(window.world().info.paused && window.picture() == "1,1 D");
}

#[test]
fn a_late_visitor_reads_the_description_and_the_labels_and_a_patterns_credit() {
    let server = Server::start();
    let (url, _) = server.create(|request| request.description = Some("<b>A pond".into()));
    let label = NewLabel::builder().text("Deep end").at([3, 4]).build();
    Friend::join(&url).apply(Intent::AddLabel(label));
    let mut window = TestApp::open(Profile::default(), Some(url));
    window.sees("Deep end");
    window.sees("<b>A pond");
    window.click("OK");
    window.until(|window| !window.shows("A pond"));
    window.keys("Shift+A");
    window.sees("<b>A pond");

    window.send([Event::Paste("#N Row\n#O Ann\n#C It blinks.\nx = 3, y = 1\n3o!".into())]);
    window.sees("Row · by Ann · It blinks.");
}

#[test]
fn a_host_moderates_reserves_and_renews() {
    let server = Server::start();
    let (url, created) = server.create(|request| request.access = Some(Access::Private));
    let mut window = TestApp::open(Profile::default(), Some(url.with_key(&created.keys.host)));
    let mut ben = Friend::join(&url.with_key(&created.keys.editor));
    ben.apply(Paint::builder().species(4).points([[1, 1]]).build());
    window.click("2 here");
    window.click("Deal with Ben");
    window.click("Make view-only");
    // The tag moves the button.
    window.sees("viewer");
    for step in ["Deal with Ben", "Revert their edits", "Do it"] {
        window.click(step);
    }
    window.has_cells("nothing");
    ben.until(&mut window, |ben| ben.you().role == Role::Viewer);

    window.click("Close");
    window.click("Share");
    window.sees(&created.keys.editor);
    egui_kittest::kittest::Queryable::get_by_label(
        &window.harness,
        "Clear, or erase most of the world",
    )
    .click();
    ben.until(&mut window, |ben| ben.world().reserved == [Power::Clear]);
    for (link, old) in [("Host", &created.keys.host), ("Editor", &created.keys.editor)] {
        window.click(link);
        window.sees(old);
        window.click("Renew");
        window.click("Lock out all who use it");
        window.until(|window| !window.shows(old) && !window.shows("Getting the links"));
    }
    ben.is_refused(&mut window);
    assert!(window.world_id().is_some());
}

#[test]
fn new_rules_change_the_dock_and_the_inspector_explains_a_cell() {
    let (_server, url, mut window) = playing();
    window.keys("5 [ [");
    let entry = |name| format!("[[species]]\nname = '{name}'\ncolor = '#123456'\n");
    let rules = format!("name = 'odd'\n{}", ["void", "brick", "moss"].map(entry).concat());
    Friend::join(&url).apply(Intent::Rules(NewRules::builder().rules(rules).build()));
    window.sees("Moss");
    window.drag(&[[2, 2]]);
    window.has_cells("2,2 A");

    Friend::join(&url).apply(Intent::Rules(NewRules::builder().rules("frontier").build()));
    window.sees("Wire");
    window.keys("8");
    window.drag(&[[3, 2]]);
    window.has_cells("2,2 DG");
    window.keys("Shift+K");
    for text in [
        "Fire at 3, 2",
        "Neighbours: 7 void, 1 brick",
        "painted in generation 0",
        "40% of the time",
    ] {
        window.sees(text);
    }
}
