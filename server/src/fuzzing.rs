//! What each target in `fuzz/` does with its input. Whatever is accepted is used, and read back.

use lifepool_engine::{Challenge, Edges, Grid, Pattern, Physics, Review, Ruleset, Size, World};
use lifepool_protocol::{Area, Chunk, Event, Frame, Replica, Request, decode, encode};

use crate::config::Config;
use crate::content::world_file;
use crate::room::test_support;

const MAX_SIDE: u32 = 4096;

/// Every format of pattern file, in every container.
pub fn patterns(input: &[u8]) {
    let Ok(pattern) = Pattern::read(input, None, MAX_SIDE) else { return };
    _ = (pattern.rules(), pattern.on_its_surface(), pattern.ghost(64));
    let again = Pattern::read(pattern.to_rle().as_bytes(), None, MAX_SIDE).expect("our own RLE");
    assert!(
        again.grid() == pattern.grid(),
        "{:?} is read back as {:?}",
        pattern.to_rle(),
        again.to_rle()
    );
    assert_eq!(again.credit(), pattern.credit());
}

/// Names and rulestrings.
pub fn rulestrings(input: &[u8]) {
    use_rules(Review::of_text(&String::from_utf8_lossy(input).replace(" = ", "")));
}

/// Ruleset files, `.rule` files, and the editor's JSON.
pub fn rulesets(input: &[u8]) {
    let book = serde_json::from_slice(input);
    use_rules(book.map_or_else(|_| Review::of_file(input), |book| Review::of_book(&book)));
}

fn use_rules(review: Review) {
    let Ok(rules) = review.outcome else { return };
    assert!(Ruleset::parse(rules.source()).as_ref() == Ok(&rules), "its source is other rules");
    if rules.palette().family.is_none() {
        Review::of_book(rules.book()).outcome.expect("the editor's form of good rules");
    }
    let species = rules.palette().species.len() as u32;
    let grid = Grid::from_fn(Size { width: 9, height: 9 }, |x, y| ((x * x + y) % species) as u8);
    World::new(Physics::new(rules, Edges::Wrap, 0), grid).expect("its own species").step();
}

/// Challenge files.
pub fn challenges(input: &[u8]) {
    let Ok(challenge) = Challenge::read(input) else { return };
    let again = Challenge::read(challenge.write().expect("a file").as_bytes()).expect("our own");
    assert!(
        again.definition() == challenge.definition()
            && again.fingerprint() == challenge.fingerprint()
    );
    challenge.run(Vec::new()).expect("placing nothing is allowed").step();
}

/// Files that hold a whole world.
pub fn world_files(input: &[u8]) {
    let Ok((settings, mut world, labels)) = world_file::read(input, &Config::new("")) else {
        return;
    };
    let file = world_file::write(settings.clone(), world.scene(), labels.clone());
    let (same_settings, same_world, same_labels) =
        world_file::read(file.as_bytes(), &Config::new("")).expect("our own");
    assert!(same_settings == settings && same_world.scene() == world.scene());
    assert!(same_labels == labels);
    world.step();
}

/// A list of events, or else the data of one chunk, as a keyframe and as two deltas.
pub fn frames(input: &[u8]) {
    let with_chunk = |version: u64| {
        let (data, base) = (input.to_vec().into(), version.checked_sub(1));
        let chunk = Chunk::builder().x(0).y(0).version(version).maybe_base(base).data(data).build();
        let reset = (version == 0).then_some(Size { width: 200, height: 100 });
        let frame = Frame::builder().number(version).generation(0).maybe_reset(reset);
        Event::Frame(frame.chunks(vec![chunk]).build())
    };
    let mut replica = Replica::default();
    for event in decode::<Vec<Event>>(input).unwrap_or_else(|_| (0..3).map(with_chunk).collect()) {
        let Event::Frame(frame) = event else { continue };
        _ = replica.apply(&frame);
        let Size { width, height } = replica.size();
        _ = replica.knows(Area { x: -1, y: 1, width, height });
        _ = (replica.get(width / 2, height / 2), replica.row(height / 2).max());
    }
}

/// Requests to a room: a line of JSON each, or else one in MessagePack.
pub fn intents(input: &[u8]) {
    let lines = input.split(|byte| *byte == b'\n').filter_map(|it| serde_json::from_slice(it).ok());
    let messages =
        lines.map(|line: serde_json::Value| encode(&line)).chain([input.to_vec().into()]);
    test_support::play(messages.filter_map(|message| decode::<Request>(&message).ok()).collect());
}

#[test]
fn every_seed_and_every_fault_that_was_found_passes() {
    let targets = [
        ("patterns", patterns as fn(&[u8])),
        ("rulestrings", rulestrings),
        ("rulesets", rulesets),
        ("challenges", challenges),
        ("world_files", world_files),
        ("frames", frames),
        ("intents", intents),
    ];
    for (name, target) in targets {
        for file in std::fs::read_dir(format!("fuzz/seeds/{name}")).unwrap() {
            let path = file.unwrap().path();
            println!("{}", path.display());
            target(&std::fs::read(path).unwrap());
        }
    }
}
