//! Every format is read, as people really have it, and anything else is refused with a cause.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use lifepool_engine::{Pattern, Refusal, Ruleset};

use crate::pastes::HIGHLIFE;
use crate::pictures::picture_of;

fn read(file: impl AsRef<[u8]>) -> Result<Pattern, Refusal> {
    Pattern::read(file.as_ref(), Some(&Ruleset::parse("classic").unwrap()), 1024)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const GLIDERS: &[&str] = &[
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "  .*.\r\n  ..*\r\n  ***",
    ".o\n2.o\n3o",
    "Here it is:\n\n.O.\n..O\nOOO\n\nIt flies.",
    "#Life 1.05\n#D A glider.\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#r 23/3\n#P 70 -9\n.*.\n..*\n***",
    "#Life 1.06\n#D A glider.\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "5000000001 0\n5000000002 1\n5000000000 2\n5000000001 2\n5000000002 2",
    "[M2] (golly 4.2)\n#R B3/S23\n$$$$$$.*$..*$\n***$\n4 0 1 0 2\n5 0 0 0 3\n",
    "[M2]\n#R LifeHistory\n1 0 1 0 0\n1 0 0 3 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
    "xq4_456",
    "See https://catagolue.example/object/xq4_456/b3s23, it flies.",
    "x = 3, y = 3, rule = LifeHistory\nBA$2BC$AEA!",
    "x = 3, y = 3, rule = LifeSuper\n.pA$2.A$3A!",
    "x = -4, y = 3, color = (0,255,0), fps = 9\nbo$2bx$3y2!\nx = 1, y = 1\no!",
    "#P 5 5\n#R -1 -1\nx = 3, y = rule = B3/S23\nbo$2bo$3o!",
    "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o\n!",
    "x = 3, y = 3, rule = B3/S23 bo$2 bo$3o!",
    "#N Glider #C It flies! x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "I found this for $0.\nWhat is it?\n\nCode: Select all\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nThanks!",
    "Look: [code]x = 3, y = 3\nbo$2bo$3o![/code] Neat.",
    "On Monday, you wrote:\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!",
    "[12:01] kim: ```rle\nbo$2bo$3o!\n``` try it",
    "kim: try `bo$2bo$3o!` please",
    "wow look at bo$2bo$3o! so good",
    "Try this\nb\no$2bo$3o!",
    "```\n.O.\n..O\nOOO\n```",
    "<pre>x\u{a0}=\u{a0}3,\u{a0}y\u{a0}=\u{a0}3<br>bo$2b\u{200b}o$3o!</pre>",
    "#C Run `a_b` or ```c``` first.\nx = 3, y = 3\nbo$2bo$3o! See `x$y`.",
    "#N Glider #C By Guy x = 3, y = 3, rule = B3/S23 bo$2b\no$3o!",
    "#N Glider x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\nThanks",
    "x = 3, y = 3, rule = B3/S23 b\no$2bo$3o!",
    "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
    "Put it at x=10, y=20!\nx = 3, y = 3\nbo$2bo$3o!",
    "Look at this: 1b\no$2bo$3o!",
    "1. bo$2bo$3o!",
    "Wow!\n...\n2024\nbo$2bo$3o!",
    "Sent by \"bo$2bo$3o!\" (a glider)",
    "Two `xq4_153` from `my_file.rle`:\nx = 3, y = 3\nbo$2bo$3o!",
    "Try `xq4_456`.",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n\nCheers\n-- \nKim",
    "#P 0 0\n.*\n..*\n***\nCheers",
    "#C Was x = 9, y = 9!\nbo$2bo$3o!",
];

#[test]
fn a_glider_is_a_glider_in_every_format_and_wrapping() {
    for text in GLIDERS {
        for file in [text.as_bytes().to_vec(), gzip(text.as_bytes())] {
            let pattern = read(file).unwrap_or_else(|why| panic!("{text:?}: {why}"));
            assert_eq!(picture_of(pattern.grid()), ".o. ..o ooo", "{text:?}");
            assert_eq!(pattern.rules().unwrap().palette().name, "B3/S23", "{text:?}");
        }
    }
}

#[test]
fn empty_rows_gaps_and_states_keep_their_places() {
    for (text, picture) in [
        ("O\n\n.O.", "o.. ... .o."),
        ("xs3_1w1y01zx1", "o..o....o ......... ......... ......... ......... ...o....."),
        ("x = 3, y = 1, rule = B3/S23\n.BA!", ".Po"),
        ("BCD!", "PB#"),
        ("x = 2, y = 2\n!", ".. .."),
    ] {
        assert_eq!(picture_of(read(text).unwrap().grid()), picture, "{text}");
    }
}

#[test]
fn a_patterns_own_rle_reads_back_the_same() {
    for text in [
        "2B$2B!",
        "x = 2, y = 2, rule = B3/S23\n2B.$2B!",
        "2B$2E!",
        "x = 1, y = 1, rule = 345/2/4\nB!",
        "xq4_153",
    ] {
        let pattern = read(text).unwrap();
        assert!(pattern.grid().occupied() > 0);
        assert_eq!(read(pattern.to_rle()).unwrap().grid(), pattern.grid(), "{text}");
    }
}

#[test]
fn files_that_are_costly_to_go_through_end() {
    assert!(read(format!("x=3,y=1 {}\n3o!", "a=( ".repeat(100_000))).is_err());
    assert!(read("#x=1,y=1\n".repeat(50_000)).is_err());
    let tower: String =
        (2..=62).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1)).collect();
    assert_eq!(
        read(format!("[M2]\n#R LifeHistory\n1 2 2 2 2\n{tower}")).unwrap().grid().occupied(),
        0
    );
}

#[test]
fn names_and_rules_are_found_in_comments() {
    for text in [
        "#N Bar\n#r 23/36\n3o!",
        "!Name: Bar\n!Rule: B36/S23\nOOO",
        "#Life 1.05\n#D Name: Bar\n#R 23/36\n***",
    ] {
        let pattern = read(text).unwrap();
        assert_eq!(
            (pattern.name(), &*pattern.rules().unwrap().palette().name),
            (Some("Bar"), "B36/S23")
        );
    }
}

#[test]
fn text_that_is_no_pattern_is_refused_with_line_and_cause() {
    for (text, line, cause) in [
        ("\n\nDear all,\nhello.", 3, "does not begin RLE"),
        ("box", 1, "does not begin RLE"),
        ("It costs $5 or so...", 1, "does not begin RLE"),
        ("Hello!", 1, "does not begin RLE"),
        ("{\"x\": 3}", 1, "does not begin RLE"),
        ("x = 3, y = 3\nbo$\n2b?o!", 3, "'?' has no meaning"),
        ("b?o$\n2bo$3o!", 1, "'?' has no meaning"),
        ("x = 3, y = 3, rule = B3/S23", 1, "no cells follow"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", 1, "run together"),
        ("x = 3, y = 3\nbo$2bo$3", 2, "cut off"),
        ("x = 1, y = 1, rule = classic\nyP!", 2, "state 256"),
        (".O.\n.Q.\nOOO", 2, "'Q' is no cell"),
        (".O.\nand then\nOOO", 2, "'a' is no cell"),
        ("#Life 1.06\n0 0\n1 one", 3, "two whole numbers"),
        ("#Life 1.05\n#P 1\n*", 2, "two whole numbers"),
        ("[M2]\n*$\n4 1 1 1 2", 3, "no earlier node"),
        ("[M2]\n*********$", 2, "a leaf is"),
        (".O.\n..O\nOOO <- a glider", 3, "shares its line"),
        ("Try this: .O.\n..O\nOOO", 1, "shares its line"),
        (" O\n  O\nOOO", 2, "spaces are not cells"),
        (".O.\n..O\nOOO\n\n***\nKim", 5, "both O and *"),
        ("x = 3, y = 3\nbo$2b\u{2026}", 2, "left out"),
        ("3o?2b\n2o$bo!", 1, "'?' has no meaning"),
        ("Put it at x=10, y=20!", 1, "does not begin RLE"),
        ("xq4_15y", 1, "cut off"),
    ] {
        let message = read(text).err().map(|why| why.message).unwrap_or_default();
        assert!(
            message.starts_with(&format!("Line {line} ")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
    assert!(
        ["", "#C See x = 1, y = 2!", "#Life 1.06\n", "#P 0 0"]
            .iter()
            .all(|text| read(text).unwrap_err().message.contains("no pattern"))
    );
}

#[test]
fn a_small_file_that_stands_for_a_huge_pattern_is_refused() {
    let tower: String =
        (4..=62).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for file in [
        format!("[M2]\n********$\n{tower}"),
        "99999999999999999999999o$o!".into(),
        "o4000000000$4000000000$o!".into(),
        "#Life 1.06\n-9223372036854775808 0\n9223372036854775807 0".into(),
        "#P 0 0\n*\n#P 0 2000\n*".into(),
        "99999999999.O\nO".into(),
        format!("xs2_1{}1", "yz".repeat(30)),
    ] {
        assert!(read(&file).unwrap_err().message.contains("side is 1024 at most"), "{file}");
    }
    assert!(read(gzip(&vec![b'b'; 3 << 20])).unwrap_err().message.contains("2 MiB at most"));
}

#[test]
fn no_mangling_of_a_file_causes_a_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let pieces = [
        "\n",
        "$",
        "!",
        "é",
        "\u{2003}",
        "#P ",
        "=",
        "`",
        "-",
        "99999999999999999999",
        "y",
        "p",
        ":",
        " ",
        "0",
        "[[ A ",
        "]]",
        "[code]",
        "```",
        "rule",
        "\"",
    ];
    let (texts, mut read_whole) = ([GLIDERS, HIGHLIFE].concat(), 0);
    for _ in 0..20_000 {
        let mut text = texts[random.usize(..texts.len())].to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.ceil_char_boundary((start + random.usize(..3)).min(text.len()));
            text.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        if let Ok(pattern) = Pattern::read(text.as_bytes(), None, 64) {
            let again = Pattern::read(pattern.to_rle().as_bytes(), None, 64);
            assert_eq!(again.as_ref().map(Pattern::grid), Ok(pattern.grid()), "{text:?}");
            read_whole += usize::from(pattern.on_its_surface().is_ok());
        }
    }
    assert!(read_whole > 2000);
}
