//! RLE in and out.

use lifepool_engine::{Edges, Grid, Laws, Pattern, Refusal, Ruleset, Size, World};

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
fn the_declared_box_is_what_is_centred() {
    let grid = read("x = 8, y = 6\no!").unwrap().centred_in(SMALLEST).unwrap();
    assert_shows(&grid, ". o");
    let refusal = read("9o!").unwrap().centred_in(SMALLEST).unwrap_err();
    assert_eq!(refusal.message, "The pattern is 9x1, too big for a 8x8 world.");
}

#[test]
fn text_that_is_no_pattern_is_refused_with_line_and_cause() {
    for (file, expected) in [
        ("", "There is no pattern"),
        ("#C only a comment", "There is no pattern"),
        ("x = 3, y = 3\nbo$\n2b?o!", "Line 3 of the pattern: '?'"),
        ("x = many, y = 3\no!", "Line 1 of the pattern: the size"),
        ("99999999999999999999o!", "Line 1 of the pattern: it grows past 1024"),
        ("4000000000$4000000000$o!", "Line 1 of the pattern: it grows past 1024"),
        ("x = 1, y = 1, rule = classic\nX!", "Line 2 of the pattern: there is a cell in state 24"),
    ] {
        let refusal = read(file).unwrap_err();
        assert!(refusal.message.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_suffix_gives_size_and_edges() {
    let surface =
        |suffix| read(format!("x = 1, y = 1, rule = B3/S23{suffix}\no!")).unwrap().surface();
    assert_eq!(surface(""), Ok(None));
    assert_eq!(surface(":T100,80"), Ok(Some((Size { width: 100, height: 80 }, Edges::Wrap))));
    assert_eq!(surface(":P30"), Ok(Some((Size { width: 30, height: 30 }, Edges::Dead))));
    assert!(
        surface(":K10*,10").is_err() && surface(":T10+1,10").is_err() && surface(":T0,9").is_err()
    );
}

#[test]
fn cells_that_the_rules_lack_are_refused() {
    let grid = read("x = 1, y = 1, rule = classic\nC!").unwrap().centred_in(SMALLEST).unwrap();
    let refusal = World::new(Laws::new(Ruleset::parse("Life").unwrap(), Edges::Dead, 0), grid);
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
