//! Rules that a world has stored are read whatever the limits on new rulesets are today.

use lifepool_engine::{
    Edges, Format, Grid, Physics, Review, Ruleset, Scene, Size, Timeline, World,
};
use lifepool_protocol::limits::{
    MAX_ALL_CONDITIONS, MAX_CHANCE_RULES, MAX_CONDITIONS, MAX_GROUPS, MAX_RULE_NAME,
    MAX_RULE_SENTENCE, MAX_RULES,
};
use lifepool_protocol::{Malformed, decode, encode};
use serde_json::Value;

const SIZE: Size = Size { width: 8, height: 8 };

/// A ruleset whose last rule turns all rock into moss, if the `rules` before it do not fire.
fn moss(head: &str, rules: &str) -> String {
    format!(
        "name = 'mossy'\n{head}\n\
         [[species]]\nname = 'rock'\ncolor = '#000000'\nrules = [{rules} {{ to = 'moss' }}]\n\
         [[species]]\nname = 'moss'\ncolor = '#00aa00'\n"
    )
}

/// Loads a scene of bare rock that was stored with these rules.
fn load(source: &str) -> Result<Scene, Malformed> {
    let life = Physics::new(Ruleset::parse("Life").unwrap(), Edges::Wrap, 0);
    let world = World::new(life, Grid::new(SIZE)).unwrap();
    let mut stored: Value = decode(&encode(world.scene())).unwrap();
    stored["laws"]["rules"] = source.into();
    decode(&encode(&stored))
}

/// Each ruleset with a part of the refusal that it gets when it is new.
fn over_each_limit() -> Vec<(String, &'static str)> {
    let idle = "{ to = 'rock', when = { moss = '8' } },";
    let groups = |count| {
        (0..count).fold("[groups]\n".to_owned(), |all, at| all + &format!("g{at} = ['moss']\n"))
    };
    let counting = |count| {
        let conditions: Vec<_> = (0..count).map(|at| format!("g{at} = '8'")).collect();
        format!("{{ to = 'rock', when = {{ {} }} }},", conditions.join(", "))
    };
    let costly = counting(MAX_CONDITIONS).repeat(MAX_RULES);
    let more_species = (0..MAX_ALL_CONDITIONS / (MAX_CONDITIONS * MAX_RULES) + 1)
        .map(|at| format!("[[species]]\nname = 's{at}'\ncolor = '#000000'\nrules = [{costly}]\n"));
    let (name, prose) = ("n".repeat(MAX_RULE_NAME + 1), "w".repeat(MAX_RULE_SENTENCE + 1));
    vec![
        (moss(&"#".repeat(1 << 20), ""), "KiB long"),
        (moss("", &idle.repeat(MAX_RULES)), "rules at most"),
        (moss("", &idle.repeat(300)), "rules at most"),
        (moss("", &"{ to = 'rock', chance = 0 },".repeat(MAX_CHANCE_RULES + 1)), "with a chance"),
        (moss(&groups(MAX_GROUPS + 1), ""), "groups at most"),
        (moss(&groups(MAX_GROUPS), &counting(MAX_CONDITIONS + 1)), "conditions at most"),
        (moss(&groups(MAX_GROUPS), "") + &more_species.collect::<String>(), "conditions in all"),
        (moss("", "").replace("mossy", &name), "a name is"),
        (moss("", "").replace("rock", &name), "a name is"),
        (moss(&format!("[groups]\n{name} = []"), ""), "a name is"),
        (moss("", "").replace("mossy", "").replace("rock", ""), "a name is"),
        (moss("", "").replace("'mossy'", r#""two\nlines""#), "a name is"),
        (moss(&format!("about = '{prose}'"), ""), "a description"),
        (moss("", "") + &format!("about = '{prose}'"), "a description"),
        (moss("", &format!("{{ to = 'rock', chance = 0, why = '{prose}' }},")), "a description"),
    ]
}

#[test]
fn rules_over_any_limit_are_refused_when_new_and_run_when_stored() {
    for (source, limit) in over_each_limit() {
        let refusal = Ruleset::parse(&source).unwrap_err();
        assert!(refusal.message.contains(limit), "{limit}: {refusal}");
        assert!(Review::of_text(&source).outcome.is_err(), "{limit}");

        let mut timeline = Timeline::new(load(&source).unwrap().into());
        timeline.step();
        let entries = |number| timeline.entry_record(number);
        let checkpoints = |number| timeline.checkpoint_record(number);
        let loaded = Timeline::from_records(&timeline.outline(), entries, checkpoints).unwrap();
        let scene = loaded.world().scene();
        assert_eq!(scene.laws.rules.source(), source);
        assert_eq!(scene.grid, Grid::from_fn(SIZE, |_, _| 1), "{limit}");
        let cell = loaded.inquire([0, 0], None).unwrap().answer().unwrap();
        assert!(cell.cause.contains("Becomes moss."), "{limit}: {}", cell.cause);
        for format in [Format::Rle, Format::Plaintext, Format::Png] {
            scene.export(format).unwrap();
        }
    }
}

#[test]
fn a_stored_source_is_never_taken_for_a_built_in_name() {
    for preset in Ruleset::presets() {
        assert!(load(&preset.title).is_err(), "{}", preset.title);
        let rules = Ruleset::parse(&preset.title).unwrap();
        assert_eq!(load(rules.source()).unwrap().laws.rules, rules);
    }
}

#[test]
fn stored_rules_with_no_meaning_are_an_error() {
    let species = |at| format!("[[species]]\nname = 's{at}'\ncolor = '#000000'\n");
    for source in [
        String::new(),
        "/2/257".into(),
        "name = 'none'\nspecies = []".into(),
        format!("name = 'one'\n{}", species(0)),
        moss("", "") + &(0..15).map(species).collect::<String>(),
        moss("", "{ to = 'fern' },"),
        moss("", "{ to = 'rock', when = { moss = '9' } },"),
        moss("", "").replace("#00aa00", "é"),
        moss(&format!("about = {}", "[".repeat(100_000)), ""),
    ] {
        assert!(load(&source).is_err(), "{source:.200}");
    }
}
