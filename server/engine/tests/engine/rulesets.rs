//! Reading rulesets and rulestrings.

use lifepool_engine::{Edges, Physics, Review, Ruleset, World};

use crate::pictures::{assert_shows, world_of};

const MOSS: &str = r##"name = "moss"
[[species]]
name = "rock"
color = "#000000"
rules = [{ to = "moss", when = { moss = "1-2, 5" }, chance = 0.25, why = "Crept in." }]
[[species]]
name = "moss"
color = "#00AA00"
"##;

#[test]
fn classic_has_the_seven_species_in_the_order_of_their_keys() {
    let rules = Ruleset::parse("classic").unwrap();
    let names: Vec<_> = rules.palette().species.iter().map(|species| &species.name).collect();
    assert_eq!(names, ["void", "standard", "parasite", "builder", "brick", "water", "sand"]);
}

#[test]
fn rules_are_told_in_words() {
    let told = |rules, species: usize| {
        Ruleset::parse(rules).unwrap().palette().species[species].rules.concat()
    };
    assert_eq!(told(MOSS, 0), "Becomes moss with 1, 2 or 5 neighbours, 25% of the time. Crept in.");
    assert_eq!(told("tides", 5), "Becomes sand with any sand neighbours. Soaked up by sand.");
    assert_eq!(told("Life", 1), "Becomes void with 0, 1 or 4 to 8 neighbours.");
}

#[test]
fn a_faulty_file_is_refused_with_line_and_cause() {
    for (from, to, expected) in [
        (r#"to = "moss""#, r#"to = "mos""#, r#"Line 5 of the ruleset: "mos" is not one of"#),
        ("{ moss =", "{ fern =", r#"Line 5 of the ruleset: "fern" is not one of"#),
        ("1-2, 5", "2-9", r#"Line 5 of the ruleset: "2-9" is no neighbour count"#),
        ("1-2, 5", "3-1", r#"Line 5 of the ruleset: "3-1" is no neighbour count"#),
        ("0.25", "25", "Line 5 of the ruleset: a chance is 0 to 1"),
        ("0.25", "nan", "Line 5 of the ruleset: a chance is 0 to 1"),
        (
            "name = \"moss",
            "```toml\nname = \"moss",
            "Line 1 of the ruleset: remove the lines with ```",
        ),
        ("chance", "chanse", "Line 5 of the ruleset: unknown field `chanse`"),
        ("#00AA00", "green", r#"Line 8 of the ruleset: "green" is no colour"#),
        (
            "\"#00AA00\"",
            "'#00AA00'\nmaterial = 'fur'",
            r#"Line 9 of the ruleset: "fur" is not one"#,
        ),
        (
            "[[species]]\nname = \"rock",
            "speed = 0\n[[species]]\nname = \"rock",
            "Line 2 of the ruleset: a speed",
        ),
        (r#""rock""#, r#""moss""#, "Line 7 of the ruleset: there is already a species"),
        (r#""rock""#, r#""rock"#, "Line 3 of the ruleset"),
    ] {
        let refusal = Ruleset::parse(&MOSS.replace(from, to)).unwrap_err();
        assert!(refusal.message.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_ruleset_has_at_most_sixteen_species() {
    let with = |extra| {
        let species = |index| format!("[[species]]\nname = 's{index}'\ncolor = '#000000'\n");
        Ruleset::parse(&(MOSS.to_owned() + &(0..extra).map(species).collect::<String>()))
    };
    assert!(with(14).is_ok());
    assert!(with(15).unwrap_err().message.contains("2 to 16 species, not 17"));
}

#[test]
fn every_spelling_of_a_rulestring_is_one_rule() {
    for (name, spellings) in [
        ("B3/S23", &["b3/s23", "S23/B3", "B3S23", "23/3", "Life", " B3/S32 "][..]),
        ("B2/S", &["/2", "B2", "b2s"]),
        ("345/2/4", &["B2/S345/C4", "b2/s345/4"]),
        ("/2/3", &["B2/S/G3"]),
    ] {
        for spelling in spellings {
            assert_eq!(Ruleset::parse(spelling).unwrap().palette().name, name);
        }
    }
}

#[test]
fn a_rule_that_cannot_be_run_is_refused_by_name() {
    for rule in ["B2-z/S12", "B7/S23H", "B39/S23", "23/03/3", "/2/257", "23", "Wires", "", "B3/B3"]
    {
        assert!(Ruleset::parse(rule).unwrap_err().message.contains(&format!("{rule:?}")));
    }
}

#[test]
fn generations_cells_fade() {
    let laws = Physics::new(Ruleset::parse("/2/3").unwrap(), Edges::Dead, 0);
    let mut world = World::new(laws, world_of("o. o.").grid().clone()).unwrap();
    for picture in ["Po Po", ".Po .Po"] {
        world.step();
        assert_shows(world.grid(), picture);
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion_and_a_strange_one_none() {
    let told = |text: &str| Ruleset::parse(text).unwrap_err().message;
    for (from, to, meant) in [
        ("to = \"moss", "to = \"Mos", "moss"),
        ("{ moss", "{ rokc", "rock"),
        ("chance", "chanse", "chance"),
    ] {
        assert!(
            told(&MOSS.replace(from, to)).ends_with(&format!(". Did you mean {meant:?}?")),
            "{to}"
        );
    }
    assert!(told("highlive").contains("Did you mean \"HighLife\"?"));
    assert!(!told(&MOSS.replace("{ moss", "{ fern")).contains("Did you mean"));
}

#[test]
fn only_rules_that_can_never_fire_are_warned_of() {
    for (rules, warning) in [
        (
            r#"{ to = "moss", when = { moss = "5-8", rock = "4-8" } }"#,
            "rule 1 of \"moss\" can never fire: no eight",
        ),
        (r#"{ to = "moss", when = { moss = "4-8", rock = "4-8" } }"#, ""),
        (
            r#"{ to = "rock", when = { moss = "0-4" } }, { to = "rock", when = { rock = "0-3" } }, { to = "rock" }"#,
            "rule 3 of \"moss\" can never fire: wherever",
        ),
        (r#"{ to = "rock", chance = 0.99 }, { to = "rock" }"#, ""),
        (r#"{ to = "rock", chance = 0 }"#, "rule 1 of \"moss\" can never fire: its chance is 0."),
    ] {
        let warnings = Review::of_text(&format!("{MOSS}rules = [{rules}]")).warnings;
        let told: String = warnings.into_iter().map(|warning| warning.message).collect();
        let expected = if warning.is_empty() {
            String::new()
        } else {
            format!("Line 9 of the ruleset: {warning}")
        };
        assert!(
            told.starts_with(&expected) && told.is_empty() == warning.is_empty(),
            "{rules}: {told}"
        );
    }
    assert!(
        Review::of_text(&MOSS.replacen("moss", "Life", 1)).warnings[0]
            .message
            .contains("other rules")
    );
}

#[test]
fn every_preset_is_clean_and_survives_being_written_as_a_file() {
    let awkward = MOSS.replace("\"rock\"", r#""a \"b\".\\ é""#).replace("Crept in.", r"One\ntwo");
    let sources = Ruleset::presets().into_iter().map(|preset| preset.title).chain([awkward]);
    for source in sources {
        let rules = Ruleset::parse(&source).unwrap();
        let again = Review::of_book(rules.book());
        assert_eq!(again.warnings, [], "{source}");
        let again = again.outcome.unwrap();
        assert_eq!((again.book(), again.palette()), (rules.book(), rules.palette()));
    }
}

#[test]
fn what_a_step_costs_is_bounded() {
    let with =
        |rule: &str, count| Ruleset::parse(&format!("{MOSS}rules = [{}]", rule.repeat(count)));
    let lucky = r#"{ to = "rock", chance = 0.5 },"#;
    assert!(
        with(lucky, 4).is_ok()
            && with(lucky, 5).unwrap_err().message.contains("4 rules with a chance")
    );
    assert!(with(r#"{ to = "rock" },"#, 17).unwrap_err().message.contains("16 rules"));
    let rules = r#"{ to = "rock", when = { rock = "1", moss = "1" } },"#.repeat(16);
    let species =
        |index| format!("[[species]]\nname = 's{index}'\ncolor = '#000000'\nrules = [{rules}]\n");
    let heavy = MOSS.to_owned() + &(0..6).map(species).collect::<String>();
    assert!(Ruleset::parse(&heavy).unwrap_err().message.contains("192 conditions"));
}
