//! The rules that a ruleset file cannot express, and the surfaces.

use lifepool_engine::{
    Edges, Edit, Grid, Pattern, Physics, Ruleset, Scene, Size, Sketch, Timeline, World,
};
use lifepool_protocol::{Figure, Paste, decode, encode};

/// The population and a weighted sum of the cells that Golly 3.3 reaches in 7 generations of `cell`.
const FROM_GOLLY: &[(&str, u64, u64)] = &[
    ("B2-a3i/S12e4kz:T70,20", 87, 1093636),
    ("B2/S34H:P70,20", 408, 6909011),
    ("B13/S012V:K70*,20", 787, 16913140),
    (
        "MAPAAD//zAwPz8AAP//MDA/PwAA//8AAP//AAD//wAA//8AAD8/AAD//wAAPz8AAP//wMD//wAA///AwP//AAD//w==:T20,20",
        192,
        349817,
    ),
    ("MAPHmlphg:P20,20", 169, 295498),
    ("W110:P20,20", 350, 630858),
    ("B017/S01:T20,70", 1366, 7274381),
    ("B0123478/S01234678:P20,20", 93, 148832),
    ("2ae3/2c3-k/5:T20,20", 36, 127299),
    ("345/2/256:T20,20", 348, 13959124),
    ("23/2/17H:T20,20", 347, 3402205),
    ("R5,C0,M1,S40..60,B44..52,NM:T70,66", 44, 4985),
    ("R3,C4,M0,S8..14,B9..12,NN:P30,30", 149, 1854244),
    ("R4,C0,M1,S20..36,B26..30,NC:T30,30", 128, 399541),
    ("LifeHistory:T20,20", 338, 1173558),
    ("B3/S23:K20,70*", 352, 2027453),
    ("B3/S23:K20*+1,21", 85, 183452),
    ("B3/S23:K21,20*+1", 90, 226284),
    ("B3/S23:C66,21", 298, 6869648),
    ("B3/S23:S21", 105, 209132),
    ("B3/S23:T70+3,20", 303, 6733811),
    ("B3/S23:T20,70-5", 329, 1767075),
    ("Turns:T20,20", 321, 650143),
    ("Eights:T20,20", 197, 337485),
    ("Counts:T20,20", 243, 3046142),
    ("Honey:T20,20", 179, 350387),
    ("Line:T20,20", 243, 559095),
];

const TABLES: [&str; 5] = [
    "@RULE Turns\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:rotate4reflect\nvar a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar k={2,1}\n0,k,k,0,a,b,c,d,0,k\n1,0,2,a,b,c,d,1,1,2\n2,1,a,b,0,c,d,0,k,0\n",
    "@RULE Eights\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:rotate8\n0110100001\n1111000000\n1101010100\n",
    "@RULE Counts\n@TABLE\nn_states:20\nneighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1,5,19}\nvar b={0,1}\n0,1,1,a,0,19\n1,a,a,b,1,a\n19,0,0,1,b,5\n",
    "@RULE Honey\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6reflect\nvar a={0,1,2}\nvar b={0,1}\n0,1,1,0,2,a,b,2\n1,1,0,1,0,0,a,0\n",
    "@RULE Line\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0,1,2,2\n0,1,0,1\n1,1,0,0\n",
];

fn cell(x: u32, y: u32, states: usize) -> u8 {
    let z = (u64::from(x * 73 + y * 151 + 7).pow(2) * 31 + u64::from(x * y)) % 1009;
    [0, 0, 1, 1, z / 5 % states as u64][z as usize % 5] as u8
}

fn soup(rules: &Ruleset, size: Size, edges: Edges, shift: Option<i16>) -> World {
    let grid = Grid::from_fn(size, |x, y| cell(x, y, rules.palette().species.len()));
    World::new(Physics::new(rules.clone(), edges, 0).shifted(shift).unwrap(), grid).unwrap()
}

fn read(text: &str) -> Pattern {
    Pattern::read_with_marks(text.as_bytes(), None, 4096).unwrap()
}

fn after(mut world: World, generations: u32) -> World {
    (0..generations).for_each(|_| _ = world.step());
    world
}

fn occupied(grid: &Grid) -> Vec<(u32, u32, u8)> {
    let Size { width, height } = grid.size();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y, grid.get(x, y))));
    cells.filter(|cell| cell.2 != 0).collect()
}

#[test]
fn every_family_and_surface_gives_gollys_cells_and_reads_its_own_export() {
    for &(rule, population, sum) in FROM_GOLLY {
        let pattern = read(&format!("x = 1, y = 1, rule = {rule}\no!\n{}", TABLES.concat()));
        let (grid, edges) = pattern.on_its_surface().unwrap().unwrap();
        let world = after(soup(&pattern.rules().unwrap(), grid.size(), edges, pattern.shift()), 7);
        let cells = occupied(world.grid());
        let (left, top) = (cells.iter().map(|it| it.0).min().unwrap(), cells[0].1);
        let weight = |&(x, y, state): &(u32, u32, u8)| {
            u64::from(state) * u64::from((x - left + 1).pow(2) * (y - top + 3))
        };
        assert_eq!(
            (world.grid().occupied(), cells.iter().map(weight).sum()),
            (population, sum),
            "{rule}"
        );

        let again = read(&(world.scene().to_bounded_rle() + &TABLES.concat()));
        assert!(again.on_its_surface().unwrap() == Some((world.grid().clone(), edges)), "{rule}");
        assert_eq!(again.shift(), pattern.shift());
        assert_eq!(again.rules().unwrap(), world.laws().rules);
        assert_eq!(again.is_inverted_under(&world.laws().rules), world.scene().is_inverted());
        assert!(decode::<Scene>(&encode(world.scene())).unwrap() == *world.scene(), "{rule}");
    }
}

/// The inspector works one cell out by itself, and knows nothing of tiles or of sleeping.
#[test]
fn tiles_step_as_single_cells_do_at_every_edge() {
    let rules = [
        "classic",
        "B2-a3i/S12e4kz",
        "B017/S01",
        "23/2/40H",
        "B36/S23History",
        "B2/S34HHistory",
        TABLES[2],
        "R2,C0,S4-7,9,B4,11-12,NB",
        "R7,C3,M1,S5..16,B5..7,N*",
        "R3,C0,S3-9,B0-2,N+",
        "R32,C0,S30-70,B50-60,NX",
    ];
    let edges = ["dead", "wrap", "cross", "sphere", "klein:top", "klein:sides", "shifted:sides"];
    let mut random = fastrand::Rng::with_seed(1);
    for (rules, edges) in rules.iter().flat_map(|rules| edges.map(|edges| (rules, edges))) {
        let shift = [("klein:top", 1), ("shifted:sides", -9)]
            .into_iter()
            .find(|it| it.0 == edges)
            .map(|it| it.1);
        let edges: Edges = serde_json::from_value(edges.into()).unwrap();
        let [width, height] = [(); 2].map(|()| random.choice([8, 63, 66, 128, 131]).unwrap());
        let size = Size { width, height: if edges == Edges::Sphere { width } else { height } };
        let mut world = soup(&Ruleset::parse(rules).unwrap(), size, edges, shift);
        // Much of it is left empty, so that tiles fall asleep.
        let corner = |x: u32, y: u32| if x.max(y) < 40 { world.grid().get(x, y) } else { 0 };
        world.apply(&Edit::Replace(Grid::from_fn(size, corner)));
        for _ in 0..5 {
            let timeline = Timeline::new(World::from(world.scene().clone()));
            world.step();
            assert!(
                after(timeline.world().clone(), 1).grid() == world.grid(),
                "{rules} on {edges:?}, {size}"
            );
            for _ in 0..60 {
                let mut near_an_edge =
                    |side: u32| (random.u32(..12) + random.choice([side - 6, 58]).unwrap()) % side;
                let (x, y) = (near_an_edge(size.width), near_an_edge(size.height));
                let inspection =
                    timeline.inquire([x as i32, y as i32], None).unwrap().answer().unwrap();
                assert_eq!(
                    inspection.next,
                    world.grid().get(x, y),
                    "{rules} on {edges:?}, {size}: {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn rulestrings_are_spelt_as_golly_spells_them() {
    for (text, name) in [
        ("b2ceikn_s21", "B2-a/S12"),
        ("B2aceikn3/S", "B23/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B3/S23c4", "B3/S23c4"),
        ("B3/S23/C4", "23/3/4"),
        ("b3s23c4", "23/3/4"),
        ("g24b2s345h", "345/2/24H"),
        ("B2-a/S12/G3", "12/2-a/3"),
        ("b3/s23history", "LifeHistory"),
        ("HighLifeHistory", "B36/S23History"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2, c2, s4-7, 9, b4", "R2,C0,S4-7,9,B4,NM"),
        ("R2,C3,S,B4,NN", "R2,C3,S,B4,NN"),
    ] {
        assert_eq!(Ruleset::parse(text).unwrap().source(), name, "{text}");
        assert_eq!(Ruleset::parse(name).unwrap().source(), name);
    }
}

#[test]
fn what_is_not_run_is_named() {
    for (rule, cause) in [
        ("B36/S23Super", "a Super rule"),
        ("LifeInvestigator", "an Investigator rule"),
        ("Nobili32", "von Neumann machine"),
        ("R1,C2,S2,B3,NW111101111", "weighted"),
        ("B456/S34L", "triangular"),
        ("R33,C0,M1,S1..2,B1..2,NM", "range 33"),
        ("R2,C0,M1,S1..2,B40..50,NM", "counts 0 to 25"),
        ("23/3/257", "257 states"),
        ("23/03/3", "only a rule of two states"),
        ("W31", "even"),
        ("B2z/S23", "unknown"),
        ("Langtons-Loops", "needs the file Langtons-Loops.rule"),
        ("B3/S23:T0,20", "endless in one direction"),
        ("B3/S23:S20,30", "must be square"),
    ] {
        let pattern = read(&format!("x = 1, y = 1, rule = {rule}\no!"));
        let why = pattern.rules().and_then(|_| pattern.on_its_surface()).unwrap_err().message;
        assert!(why.contains(cause), "{rule}: {why}");
    }
}

const TREE: &str = "@RULE Fall\nEach cell becomes the one above it.\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
    1 0 0\n2 0 0\n3 1 1\n4 2 2\n1 1 1\n2 4 4\n3 5 5\n4 6 6\n5 3 7\n\
    @COLORS\n1 255 128 0 orange\n@NAMES\n0 air\n1 rain\n";

#[test]
fn a_rule_file_means_the_same_however_it_is_saved_or_pasted() {
    let pattern = "x = 1, y = 1, rule = Fall\no!";
    for text in [
        format!("{pattern}\n{TREE}"),
        format!("{TREE}\n{pattern}"),
        format!("o!{TREE}").replace('\n', "\r\n"),
        format!("The rule:\n[code]{TREE}[/code]\nand a drop:\n[code]{pattern}[/code]\nEnjoy."),
        format!("```\n{pattern}\n\n{}{TREE}```\nThanks!", TABLES[0]),
    ] {
        let rules = read(&text).rules().unwrap();
        let rain = &rules.palette().species[1];
        assert_eq!(
            (&*rules.palette().name, &*rain.name, &*rain.color),
            ("Fall", "rain", "#ff8000")
        );
        let grid = Grid::from_fn(Size { width: 8, height: 8 }, |x, y| u8::from((x, y) == (2, 1)));
        let world = World::new(Physics::new(rules, Edges::Dead, 0), grid).unwrap();
        assert_eq!(occupied(after(world, 3).grid()), [(2, 4, 1)]);
    }
    let wide: Vec<u8> =
        format!("\u{feff}{TREE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Ruleset::from_toml(&wide).unwrap().source(), TREE);
}

#[test]
fn a_broken_or_costly_rule_file_is_refused_by_line() {
    let all: Vec<String> = (0..200).map(|state| state.to_string()).collect();
    let all = all.join(",");
    let costly = format!(
        "@RULE R\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:none\n\
         var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n0,a,a,b,b,c,c,d,d,1"
    );
    for (text, cause) in [
        (TREE.replace("5 3 7\n", ""), "Line 6 of the rule file: the tree has 8 nodes and not 9"),
        (TREE.replace("5 3 7", "5 3 6"), "Line 15 of the rule file: 6 is no earlier node"),
        (TABLES[4].replace("0,1,2,2", "0,1,3,2"), "Line 6 of the rule file: there is no state 3"),
        (TABLES[4].replace("0,1,2,2", "0,1,q,2"), "q is no state and no variable"),
        (TABLES[4].replace("reflect", "rotate4"), "no symmetry of this neighbourhood"),
        ("@RULE Looks\n@COLORS\n1 2 3 4".into(), "no @TABLE and no @TREE"),
        (costly, "over 1,048,576 transitions"),
        (TREE.to_owned() + &"#\n".repeat(1 << 19), "1024 KiB long at most"),
    ] {
        let why = Ruleset::parse(&text).unwrap_err().message;
        assert!(why.contains(cause), "{why}");
    }
}

/// Each transition looks at two cells, so a tree would have to remember nearly all that it has seen.
#[test]
fn a_table_that_makes_no_small_tree_still_runs() {
    let all: Vec<String> = (0..30).map(|state| state.to_string()).collect();
    let mut text = format!(
        "@RULE Pairs\n@TABLE\nn_states:30\nneighborhood:Moore\nsymmetries:rotate8\nvar a={{{}}}\n",
        all.join(",")
    );
    text.extend("bcdefg".chars().map(|name| format!("var {name}={{a}}\n")));
    text.extend((1..30).map(|state| format!("a,{state},b,c,d,{state},e,f,g,{state}\n")));
    let size = Size { width: 40, height: 40 };
    let start = soup(&Ruleset::parse(&text).unwrap(), size, Edges::Dead, None);
    let next = after(start.clone(), 1);
    for (x, y) in (1..39).flat_map(|y| (1..39).map(move |x| (x, y))) {
        let get = |x, y| start.grid().get(x, y);
        let pairs = [(0, 0), (1, 0), (2, 0), (0, 1)]
            .map(|(i, j)| (get(x + i - 1, y + j - 1), get(x + 1 - i, y + 1 - j)));
        let lowest = pairs.iter().filter(|(a, b)| a == b && *a > 0).map(|pair| pair.0).min();
        assert_eq!(next.grid().get(x, y), lowest.unwrap_or(get(x, y)));
    }
}

#[test]
fn history_is_reduced_unless_marks_are_asked_for_or_played() {
    let text = b"x = 6, y = 1, rule = B36/S23History\nABCDEF!";
    let states = |pattern: Pattern| Vec::from_iter((0..6).map(|x| pattern.grid().get(x, 0)));
    let plain = Pattern::read(text, None, 64).unwrap();
    assert_eq!(plain.rules().unwrap().source(), "B36/S23");
    assert_eq!(states(plain), [1, 0, 1, 0, 1, 0]);
    assert_eq!(states(Pattern::read_with_marks(text, None, 64).unwrap()), [1, 2, 3, 4, 5, 6]);
    let played = Ruleset::parse("LifeHistory").unwrap();
    assert_eq!(states(Pattern::read(text, Some(&played), 64).unwrap()), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn mcell_files_give_their_rule_board_and_high_states() {
    let file = "#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/\r\n#RULE 40\r\n#BOARD 20x10\r\n#WRAP 1\r\n\
        #D A note.\r\n#L .2A$3\r\n#L .aB\r\n";
    let pattern = read(file);
    assert_eq!(pattern.to_rle(), "#C A note.\nx = 4, y = 2, rule = 345/2/40\n.2A$3.pB!\n");
    let (grid, edges) = pattern.on_its_surface().unwrap().unwrap();
    assert_eq!((grid.size(), edges), (Size { width: 20, height: 10 }, Edges::Wrap));
    let why =
        Pattern::read(file.replace("Generations", "Margolus").as_bytes(), None, 64).unwrap_err();
    assert!(why.message.contains("MCell's game Margolus"), "{why}");
}

#[test]
fn a_paste_under_b0_acts_the_same_in_an_odd_and_an_even_generation() {
    let rules = Ruleset::parse("B017/S01").unwrap();
    let empty =
        World::new(Physics::new(rules, Edges::Dead, 0), Grid::new(Size { width: 40, height: 40 }))
            .unwrap();
    let paste = Figure::Paste(Paste::builder().pattern("3o$o$bo!").at([18, 18]).turns(1).build());
    let [early, late] = [0, 1].map(|generation| {
        let mut world = after(empty.clone(), generation);
        let sketch = Sketch::of(std::slice::from_ref(&paste), world.scene(), |text| Ok(read(text)));
        world.apply(&sketch.unwrap().to_edit());
        occupied(after(world, 6 - generation).grid())
    });
    assert!(!early.is_empty() && early == late);
}
