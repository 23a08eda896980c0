//! Reading rulesets and rulestrings.

use lifepool_engine::{Edges, Laws, Ruleset, World};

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
        ("chance", "chanse", "Line 5 of the ruleset: unknown field `chanse`"),
        ("#00AA00", "green", r#"Line 8 of the ruleset: "green" is no colour"#),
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
    for rule in
        ["B2-a/S12", "B3/S23H", "B39/S23", "B03/S23", "/2/17", "23", "WireWorld", "", "B3/B3"]
    {
        assert!(Ruleset::parse(rule).unwrap_err().message.contains(&format!("{rule:?}")));
    }
}

#[test]
fn generations_cells_fade() {
    let laws = Laws::new(Ruleset::parse("/2/3").unwrap(), Edges::Dead, 0);
    let mut world = World::new(laws, world_of("o. o.").grid().clone()).unwrap();
    for picture in ["Po Po", ".Po .Po"] {
        world.step();
        assert_shows(world.grid(), picture);
    }
}
