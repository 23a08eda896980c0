//! RLE in and out.

use lifepool_engine::{Edges, Grid, Pattern, Physics, Refusal, Ruleset, Size, World};

use crate::pictures::{SMALLEST, assert_shows, classic, grid_of};

fn read(file: impl AsRef<[u8]>) -> Result<Pattern, Refusal> {
    Pattern::read(file.as_ref(), None, 1024)
}

#[test]
fn a_glider_is_read_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}bo$2bo$3o!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        &b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"[..],
        b"#C Caf\xe9!\r#N glider\rx=3,y=3\rbo$2bo$\r3o!\r\x1a",
        b"\xef\xbb\xbf  x = 1, y = 2, h = 9\r\n  bo$2\r\n  bo$3o! Found in 1969.",
        b"bo$2bo$3o",
        b"BO$2BO$3O!",
        b".A$2.A$3A!",
        &utf16,
    ] {
        let grid = read(file).unwrap().centred_in(SMALLEST).unwrap();
        assert_shows(&grid, ". . ...o ....o ..ooo");
    }
}

#[test]
fn rows_of_any_length_are_read_without_a_header_or_an_end() {
    for cells in ["bo", ".A"] {
        let pattern = Pattern::read((cells.repeat(900) + "$").repeat(3).as_bytes(), None, 2000);
        assert_eq!(pattern.unwrap().grid().occupied(), 2700);
    }
}

#[test]
fn the_declared_box_is_what_is_centred() {
    let grid = read("x = 8, y = 6\no!").unwrap().centred_in(SMALLEST).unwrap();
    assert_shows(&grid, ". o");
    let refusal = read("9o!").unwrap().centred_in(SMALLEST).unwrap_err();
    assert_eq!(refusal.message, "The pattern is 9x1, too big for a 8x8 world.");
}

#[test]
fn a_suffix_gives_size_and_edges() {
    let surface = |comment: &str, suffix| {
        let pattern = read(format!("{comment}\nx = 1, y = 1, rule = B3/S23{suffix}\no!")).unwrap();
        pattern.on_its_surface().map(|world| {
            world.map(|(grid, edges)| (grid.size().to_string(), grid.get(4, 4), edges))
        })
    };
    assert_eq!(surface("", ""), Ok(None));
    assert_eq!(surface("", ":T9, 8"), Ok(Some(("9x8".into(), 1, Edges::Wrap))));
    assert_eq!(
        surface("#CXRLE Pos=-11,-11 Gen=5", ":P30"),
        Ok(Some(("30x30".into(), 1, Edges::Dead)))
    );
    assert!(
        [":K10*,10*", ":T10,10*", ":T10+1,10+1", ":T0,9", ":T99999"]
            .iter()
            .all(|suffix| surface("", suffix).is_err())
    );
}

#[test]
fn cells_that_the_rules_lack_are_refused() {
    let grid = read("x = 1, y = 1, rule = classic\nC!").unwrap().centred_in(SMALLEST).unwrap();
    let refusal = World::new(Physics::new(Ruleset::parse("Life").unwrap(), Edges::Dead, 0), grid);
    assert!(refusal.unwrap_err().message.contains("state 3"));
}

#[test]
fn what_is_written_reads_back_the_same() {
    for (width, height) in [(8, 8), (64, 64), (65, 9), (128, 70), (200, 130)] {
        let size = Size { width, height };
        let blotches =
            |x: u32, y: u32| ((x / (1 + y % 90) * 5 + y / 3) % 7) as u8 * u8::from(y % 5 > 1);
        for grid in [grid_of(size, blotches), grid_of(size, |_, _| 5), Grid::new(size)] {
            let rle = classic(grid.clone()).scene().to_rle();
            assert!(rle.lines().all(|line| line.len() <= 70));
            assert_eq!(read(rle).unwrap().centred_in(size).unwrap(), grid);
        }
    }
}

#[test]
fn a_pattern_lands_whole_at_any_offset() {
    let noise = |x: u32, y: u32| ((x * x + y * 31 + x * y) % 7) as u8;
    let pattern =
        read(classic(grid_of(Size { width: 70, height: 67 }, noise)).scene().to_rle()).unwrap();
    for margin in [0, 1, 31, 63, 64, 65] {
        let size = Size { width: 70 + 2 * margin, height: 68 + 2 * margin };
        let expected = grid_of(size, |x, y| match (x.checked_sub(margin), y.checked_sub(margin)) {
            (Some(x @ ..70), Some(y @ ..67)) => noise(x, y),
            _ => 0,
        });
        assert_eq!(pattern.centred_in(size).unwrap(), expected);
    }
}

#[test]
fn a_macrocell_file_keeps_its_place_on_its_surface() {
    // As Golly 3.3 writes a cell at 2, -3 and one at 3, -2.
    let pattern = read("[M2]\n#R B3/S23:P20,10\n$$$$..*$...*$\n4 0 1 0 0").unwrap();
    let (grid, edges) = pattern.on_its_surface().unwrap().unwrap();
    assert_eq!((grid.to_rle().as_str(), edges), ("x = 20, y = 10\n2$12bo$13bo!\n", Edges::Dead));
}

#[test]
fn centring_a_pattern_on_its_own_surface_keeps_its_place() {
    for comment in ["", "#CXRLE Pos=-5,1", "#CXRLE Pos=1,-4"] {
        for suffix in [":T10,9", ":P11,12"] {
            let text = format!("{comment}\nx = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!");
            let pattern = read(&text).unwrap();
            let (grid, _) = pattern.on_its_surface().unwrap().unwrap();
            let plain = read(pattern.balanced_on_its_surface().unwrap().to_rle()).unwrap();
            for pattern in [pattern, plain] {
                assert_eq!(pattern.centred_in(grid.size()).unwrap(), grid, "{text}");
            }
        }
    }
    let astray = read("#CXRLE Pos=9,9\nx = 1, y = 1, rule = B3/S23:P8,8\no!").unwrap();
    assert!(astray.on_its_surface().unwrap_err().message.contains("position"));
}

#[test]
fn runs_of_any_length_are_read_wherever_a_line_breaks() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let runs = (0..random.usize(1..150))
            .map(|_| (random.choice([1, 1, 2, 9, 10, 32, 33, 100]).unwrap(), random.bool()));
        let runs: Vec<(usize, bool)> = runs.collect();
        let count = |length: usize| if length == 1 { String::new() } else { length.to_string() };
        let row: String = runs
            .iter()
            .map(|&(length, is_live)| count(length) + if is_live { "o" } else { "b" })
            .collect();
        let text = format!("{row}${row}!");
        let lines: Vec<_> = text.as_bytes().chunks(random.usize(20..400)).collect();
        let file = [b"x = 1, y = 2\n", &lines.join(&b'\n')[..]].concat();
        let pattern = lifepool_engine::Pattern::read(&file, None, 16_384).unwrap();
        let cells = runs
            .iter()
            .flat_map(|&(length, is_live)| std::iter::repeat_n(u8::from(is_live), length));
        for (x, cell) in (0..).zip(cells.chain([0; 70])) {
            assert_eq!([0, 1].map(|y| pattern.grid().get(x, y)), [cell; 2], "{text}");
        }
    }
}
