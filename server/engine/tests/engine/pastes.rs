//! A pattern among other words is read with its rule, or refused. Nothing is guessed in silence.

use lifepool_engine::{Pattern, Refusal, Ruleset};

use crate::pictures::picture_of;

const GLIDER: &str = ".o. ..o ooo";

fn read(text: &str) -> Result<Pattern, Refusal> {
    Pattern::read(text.as_bytes(), None, 1024)
}

/// Its cells, rule and warnings, or why it is refused.
fn outcome(text: &str) -> Result<(String, String, String), String> {
    let pattern = read(text).map_err(|why| why.message)?;
    let rule = pattern.rules().map_err(|why| why.message)?.palette().name.clone();
    Ok((picture_of(pattern.grid()), rule, pattern.warnings().join(" ")))
}

#[track_caller]
fn assert_gliders(texts: impl IntoIterator<Item = impl AsRef<str>>, rule: &str) {
    let expected = Ok((GLIDER.to_owned(), rule.to_owned(), String::new()));
    let outcomes = texts.into_iter().map(|it| (it.as_ref().to_owned(), outcome(it.as_ref())));
    let wrong: Vec<_> = outcomes.filter(|(_, outcome)| *outcome != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// A HighLife glider, with its rule given in each way.
pub(crate) const HIGHLIFE: &[&str] = &[
    "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!",
    "y = 3, rule = 23/36, x = 3\nbo$2bo$3o!",
    "X=3Y=3RULE=b36s23\nbo$2bo$3o!",
    "x = 3\ny = 3\nrule = HighLife\nbo$2bo$3o!",
    "x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!",
    "x = 3, y = 3, rule\n= B36/S23\nbo$2b\no$3o!",
    "x = 3; y = 3; rule = \"B36/S23\";\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36 / S23\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23:T20,\n20\nbo$2bo$3o!",
    "x = 3, rule = B36/S23\nbo$2bo$3o!",
    "x = ?, y = ?, rule = B36/S23\nbo$2bo$3o!",
    "x: 3, y: 3, rule: B36/S23\nbo$2bo$3o!",
    "x 3 y 3 rule B36/S23\nbo$2bo$3o!",
    "rule = B36/S23\nbo$2bo$3o!",
    "rule = 23/36 bo$2bo$3o!",
    "rule=HighLife\n\nbo$2bo$3o!",
    "rule = B36/S23\nx = 3, y = 3\nbo$2bo$3o!",
    "B36/S23\nbo$2bo$3o!",
    "Rule: HighLife\nx = 3, y = 3\nbo$2bo$3o!",
    "**Rule:** B36/S23\nbo$2bo$3o!",
    "#C Rule: B36/S23\nbo$2bo$3o!",
    "#C By Kim x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "#r 23/36\nbo$2bo$3o!",
    "rule HighLife\nbo$2bo$3o!",
    "Rules: 23/36\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23.\nbo$2bo$3o!",
    "x = 3, y = 3\n#C rule = B36/S23\nbo$2bo$3o!",
    "bo$2bo$3o!\nrule = B36/S23",
    "bo$2bo$3o!\nx = 3, y = 3, rule = B36/S23",
    "x = 3, y = 3, rule = B36/S23\n[[ ZOOM 4 ]]\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23 [[ THEME Mono ]]\nbo$2bo$3o! [[ AUTOSTART ]]",
    "x = 3, y = 3, rule = B36/S23\n[[\nZOOM 4 \"Look!\"\n]]\nbo$2bo$\n[[ GPS 5 ]]\n3o!",
    "#C [[ ZOOM 4\nx = 3, y = 3, rule = B36/S23\n#C GPS 5 ]]\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23\n!Name: Glider\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23\n.O.\n..O\nOOO",
    "rule = B36/S23\n.O.\n..O\nOOO",
    "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\nOOO",
    "Rule: 23/36\n_O_\n__O\nOOO",
    "#Life 1.05\n#R 23/36\n#P 0 0\n.*\n..*\n***",
    "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2",
    "B36/S23\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2] (golly 4.2)\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1",
    "https://catagolue.example/object/xq4_456/b36s23",
    "https://catagolue.example/object?apgcode=xq4_456&rule=b36s23",
];

/// What stands before and after a pattern.
const WRAPPINGS: &[(&str, &str)] = &[
    ("", ""),
    ("Code: Select all", "\nShow in Viewer"),
    ("Re: It costs $5\nPost by kim » May 3rd, 2024, 1:05 pm\n\nCODE: SELECT ALL\n", "\n\nTop"),
    ("[CODE]", "\n[/CODE]"),
    ("[quote=\"kim\" post_id=7][b]Look:[/b] [code=text]", "[/code][/quote]Oh, nice."),
    ("[spoiler]", "[/spoiler]"),
    ("kim — Today at 12:01\n```", "```\nsam — Today at 12:02\nwow!"),
    ("## A ship\n\n~~~rle\n", "\n~~~\n\n***\n\nSee `notes.txt`."),
    ("```sh\n$ cd $HOME/life\n$ lifepool run ship.rle --size=9x9\n```\nwith\n```\n", "\n```"),
    ("<pre class=\"rle\"><code>", "</code></pre><p>Found in 1969.</p>"),
    ("== Gallery ==\nA [[glider]] by [[Kim]]:\n<nowiki>\n", "\n</nowiki>\n[[Category:Ships]]"),
    ("Hello all...\n\nRule: never give up\n\n", "\n\nThanks, and so on.\n-- \nKim"),
];

#[test]
fn the_rule_is_read_in_every_form_and_wrapping() {
    let wrapped = |(before, after): &'static (&str, &str)| {
        HIGHLIFE.iter().map(move |text| format!("{before}{text}{after}"))
    };
    assert_gliders(WRAPPINGS.iter().flat_map(wrapped), "B36/S23");
    let quoted =
        |text: &&str| format!("Kim wrote:\n> > {}\n\nIs it new?", text.replace('\n', "\n> > "));
    assert_gliders(HIGHLIFE.iter().map(quoted), "B36/S23");
}

#[test]
fn a_header_is_found_wherever_markup_has_left_it() {
    assert_gliders(
        [
            "Code: Alles auswählenx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "Code: Alles auswählenrule = B36/S23\nbo$2bo$3o!",
            "x = 3, y = 3, rule = B36/S23\n```rle\nbo$2bo$3o!\n```",
            "x = 3, y = 3, rule = B36/S23\nand the cells:\n```\nbo$2bo$3o!\n```",
            "```\nx = 3, y = 3, rule = B36/S23\n```\n```\nbo$2bo$3o!\n```",
            "`x = 3, y = 3, rule = B36/S23`\n`bo$2bo$`\n`3o!`",
            "**x = 3, y = 3, rule = B36/S23**\nbo$2bo$3o!",
            "<p>x = 3, y = 3, rule = B36/S23</p><p>bo$2bo$3o!</p>",
            "&gt; x = 3, y = 3, rule = B36/S23<BR />&gt; bo&#36;2bo&#36;3o!",
            "{\"rle\": \"x = 3, y = 3, rule = B36/S23\\nbo$2bo$3o!\"}",
            "{\"rule\": \"B36/S23\",\n\"rle\": \"bo$2bo$3o!\"}",
            "{{EmbedViewer\n|rle = x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n|caption = A ship\n}}",
            "{{EmbedViewer\n|rule = B36/S23\n|rle=bo$2bo$3o!|viewerconfig=#C [[ ZOOM 4 ]]}}",
            "It is $0.\n#r 23/36\nbo$2bo$3o!",
        ],
        "B36/S23",
    );
}

#[test]
fn prose_and_markup_cost_no_cells() {
    assert_gliders(
        [
            "`.O.`\n`..O`\n`OOO`",
            "```.O.\n..O\nOOO```",
            "[b].O.[/b]\n..O\nOOO",
            ".O.\n    ..O\n    OOO",
            "-O-\n--O\nOOO",
            "·O·\n··O\nOOO",
            "Hello.\n.O.\n..O\nOOO\nOOPS, too big? NO.",
            "Version 3.14\n3.14\n.O.\n..O\nOOO\n...OK, the row OOO is its base :O",
            "**Glider.**\n.*.\n..*\n***\n**Thanks.**",
            "Where O is alive:\n-----\n.O.\n..O\nOOO\n=====",
            "bob\n.O.\n..O\nOOO\nxoxo",
            "```\nlifepool run xq4_153.rle\n```\n```\nbo$2bo$3o!\n```",
            "||bo$2bo$3o!||",
            "bob: bo$2bo$3o!",
            "It costs US$5, or A$7!\nbo$2bo$3o!",
            "kim@host:~$ cat $FILE\nbo$2bo$3o!\nkim@host:~$",
            "echo 'bo$2bo$3o!' | lifepool run -",
            "x = width, y = height\nx = 3, y = 3\nbo$2bo$3o!",
            "Under B3/S23 it flies: bo$2bo$3o!",
            "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nIt works in B36/S23 too.",
            "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
            "My file:\n#P 0 0\n.*\n..*\n***",
        ],
        "B3/S23",
    );
    for (text, picture) in
        [("Try 3o! now", "ooo"), ("2b$\n3o!", "... ooo"), ("```rle\nobo!\n```", "o.o")]
    {
        assert_eq!(picture_of(read(text).unwrap().grid()), picture, "{text}");
    }
}

#[test]
fn what_may_be_a_header_or_a_row_is_refused_with_its_line() {
    let cases = [
        ("x =3D 3, y =3D 3, rule =3D B36/S23\nbo$2bo$3o!", 1, "may be a header"),
        ("Hi\nrule = the usual one\nbo$2bo$3o!", 2, "may be a header"),
        ("x = 3, y = 3, rule = B3/S23bo$2b\no$3o!", 1, "run together"),
        ("x = 3, y = 3bo$2bo$3o!", 1, "run together"),
        ("x = 3, y = 3\nbo=\n$2bo$3o!", 2, "'=' has no meaning"),
        ("x = 3, y = 3\nbo$2bo$3o\n\nBob", 4, "words stand among the cells"),
        ("x = 3, y = 3\nbo$2bo$\nkim — Today\n3o!", 3, "'k' has no meaning"),
        ("24bo\n(page 2)\no$2bo$3o!", 1, "start of the cells"),
        ("#N Glider bo$2b\no$3o!", 1, "start of the cells"),
        ("3o(2bo$3o!", 1, "'(' has no meaning"),
        ("Alles auswählenbo$\n2bo$3o!", 1, "has no meaning"),
        ("[code]bo$2bo$[/code]\n3o!", 2, "outside their block"),
        ("[tab].O.\n..O\nOOO", 1, "shares its line"),
        ("Alles auswählen.O.\n..O\nOOO", 1, "shares its line"),
        (".O. <- the top\n..O\nOOO", 1, "shares its line"),
        (".O.\n..O\nOOOThanks", 3, "shares its line"),
        (".O.\n..O\n\nrow 4: OO. (last)", 4, "shares its line"),
        ("~O~\n~~O\nOOO", 2, "looks like a row"),
        (",*,\n,,*\n***", 2, "looks like a row"),
        ("O~\nOO", 1, "looks like a row"),
        (" O\n..O\nOOO", 1, "spaces are not cells"),
        ("1 x = 3, y = 3\n2 bo$2bo$\n3 3o!", 3, "line number"),
        ("_O_\n..O\nOOO", 1, "looks like a row"),
        ("bob\nbbo\nooo", 2, "looks like a row"),
        (". O .\n..O\nOOO", 1, "looks like a row"),
        (".O.\n..O\n000", 3, "looks like a row"),
        (".O.\n#.#\nOOO", 2, "looks like a row"),
        (".O.\n.0.\nOOO", 2, "'0' is no cell"),
        ("Look:\n.X.\n..X\nXXX", 2, "looks like a row"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", 1, "looks like a row"),
        ("0 1 0\n0 0 1\n1 1 1", 1, "looks like a row"),
        (".O. ..O OOO", 1, "looks like a row"),
        ("#P 0 0\n.*\n..*\nXXX", 4, "looks like a row"),
        ("#P 0 0\n.*\n#I glider 3 3", 3, "includes another"),
        ("Cells: 1 0\n2 1\n0 2", 1, "two whole numbers"),
        ("1 0\n2 1\nand 0 2", 3, "two whole numbers"),
    ];
    let is_told = |text, line, cause| {
        outcome(text)
            .is_err_and(|it| it.starts_with(&format!("Line {line} ")) && it.contains(cause))
    };
    let wrong = cases.into_iter().filter(|(text, line, cause)| !is_told(*text, *line, *cause));
    let wrong: Vec<_> = wrong.map(|(text, ..)| (text, outcome(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(outcome("Rule: tlife\nbo$2bo$3o!").unwrap_err().contains("\"tlife\" is unknown"));
}

#[test]
fn what_is_left_out_or_assumed_gets_a_warning() {
    let another = |line| format!("Line {line} of the pattern: these cells were left out");
    let cases = [
        ("x = 3, y = 2, rule = LifeHistory\n2AF$2A!", "oo. oo.", "state 6".into()),
        ("[M2]\n#R LifeSuper\n1 1 6 0 0", "o", "state 6".into()),
        ("bo$2bo$3o!\n\nx = 1, y = 1, rule = B2/S\no!", GLIDER, another(3)),
        ("x = 3, y = 3\nbo$2bo$3o!\nrule = B2/S\n2o$2o!", GLIDER, another(4)),
        ("x = 3, y = 3\nbo$2bo$3o!$2o!", GLIDER, another(2)),
        ("[code].O.\n..O\nOOO[/code]\n[code]OO\nOO[/code]", GLIDER, another(4)),
        ("!Name: A\n.O.\n..O\nOOO\n!Name: B\nOO\nOO", GLIDER, another(6)),
        ("#Life 1.06\n0 0\n#Life 1.06\n5 5", "o", another(3)),
        ("```\nX.\n.X\n```\n```\nbo$2bo$3o!\n```", GLIDER, another(2)),
        ("```\necho 'o$o!' | lifepool run -\n```\n```\nbo$2bo$3o!\n```", GLIDER, another(2)),
        ("xq4_456\nxs4_33", GLIDER, another(2)),
        ("Try this in B36/S23: bo$2bo$3o!", GLIDER, "B36/S23 is mentioned".into()),
        ("!A HighLife ship\n.O.\n..O\nOOO", GLIDER, "HighLife is mentioned".into()),
        ("x = 3, y = 3, rle = B36/S23\nbo$2bo$3o!", GLIDER, "B36/S23 is mentioned".into()),
        ("#r 23/36\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", GLIDER, "two rules".into()),
        ("Rule: B2/S\nx = 3, y = 3, rule = Life\nbo$2bo$3o!", GLIDER, "two rules".into()),
        ("x = 3, y = 3\nbo$2bo$", ".o. ..o ...", "cut off".into()),
        ("23/36\nbo$2bo$3o!", GLIDER, "23/36 is mentioned".into()),
        ("Seeds\nbo$2bo$3o!", GLIDER, "Seeds is mentioned".into()),
        ("x = 2, y = 2\nb0$2o!", "oo ..", "runs of 0".into()),
        ("[M2]\n*$\n**$", "oo", "cut off".into()),
        (
            "x = 3, y = 3\nbo$2bo$3o!\n[[ PASTE 2o$2o! 9 9 ]]",
            GLIDER,
            "Line 3 of the pattern: LifeViewer's PASTE".into(),
        ),
        (".O\n\nO.\n\nOO", ".o .. o. .. oo", "every second line".into()),
    ];
    let is_told = |text, cells, warning: &String| {
        outcome(text).is_ok_and(|it| it.0 == cells && it.1 == "B3/S23" && it.2.contains(warning))
    };
    let wrong = cases.iter().filter(|(text, cells, warning)| !is_told(text, *cells, warning));
    let wrong: Vec<_> = wrong.map(|(text, ..)| (text, outcome(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn rules_of_ones_own_keep_their_states_whatever_their_name() {
    let source =
        Ruleset::parse("classic").unwrap().source().replacen("\"classic\"", "\"LifeHistory\"", 1);
    let own = Ruleset::parse(&source).unwrap();
    let pattern = Pattern::read(b"x = 2, y = 1, rule = LifeHistory\nDF!", Some(&own), 64).unwrap();
    assert_eq!((&*picture_of(pattern.grid()), pattern.warnings()), ("#:", &[][..]));
}
