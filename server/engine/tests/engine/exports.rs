//! Files that are written, read back by our reader or by a decoder of their format.

use lifepool_engine::{Animation, Edges, Format, Grid, Pattern, Physics, Ruleset, Size, World};
use lifepool_protocol::Area;

use crate::pictures::{classic, grid_of, world_of};

#[test]
fn every_format_reads_back_the_same() {
    let size = Size { width: 70, height: 9 };
    for (rules, species, formats) in [
        ("tides", 7, &[Format::Rle, Format::Png][..]),
        ("B36/S23", 2, &[Format::Rle, Format::Png, Format::Plaintext]),
        ("B3/S23", 1, &[Format::Rle, Format::Png, Format::Plaintext]),
    ] {
        let laws = Physics::new(Ruleset::parse(rules).unwrap(), Edges::Dead, 0);
        let world = World::new(laws, grid_of(size, |x, y| (x * y % 11 % species) as u8)).unwrap();
        for format in formats {
            let pattern =
                Pattern::read(&world.scene().export(*format).unwrap(), None, 1024).unwrap();
            assert_eq!(
                (pattern.grid(), &pattern.rules().unwrap()),
                (world.grid(), &world.laws().rules)
            );
        }
    }
}

/// The lengths of the texts that any decoder finds in a PNG file.
fn text_lengths(file: &[u8]) -> Vec<usize> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    let texts = reader.info().compressed_latin1_text.iter();
    texts.map(|chunk| chunk.get_text().unwrap().len()).collect()
}

#[test]
fn a_png_has_its_cells_as_text_only_while_other_programs_accept_that() {
    let small = world_of("o~").scene().clone();
    assert_eq!(text_lengths(&small.export(Format::Png).unwrap()), [small.to_rle().len()]);

    let size = Size { width: 1200, height: 1000 };
    let world = classic(Grid::from_fn(size, |x, y| ((x + y * y) % 7) as u8));
    let file = world.scene().export(Format::Png).unwrap();
    assert_eq!(text_lengths(&file), [0; 0]);
    assert!(Pattern::read(&file, None, 1200).unwrap().grid() == world.grid());
    assert!(
        Pattern::read(&file[..200], None, 1200).unwrap_err().message.contains("PNG file is broken")
    );
}

#[test]
fn a_png_of_the_first_release_opens() {
    let pattern = Pattern::read(include_bytes!("../data/released-glider.png"), None, 64).unwrap();
    assert_eq!(pattern.to_rle(), "x = 8, y = 8, rule = B3/S23\n2$3bo$4bo$2b3o!\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let world = world_of("o~");
    assert!(
        world
            .scene()
            .export(Format::Plaintext)
            .unwrap_err()
            .message
            .contains("there is water here")
    );
    assert!(
        Pattern::read(&world.scene().thumbnail(), None, 64)
            .unwrap_err()
            .message
            .contains("holds no cells")
    );
}

#[test]
fn an_excerpt_of_only_standard_cells_is_life() {
    let world = world_of("#... ..o. .oo.");
    let excerpt =
        |x, y| world.scene().excerpt(Area { x, y, width: 3, height: 3 }).map(|part| part.to_rle());
    assert_eq!(excerpt(1, 0).unwrap(), "x = 3, y = 3, rule = B3/S23\n$bo$2o!\n");
    assert_eq!(excerpt(-1, 0).unwrap(), "x = 2, y = 3, rule = classic\nD2$.A!\n");
    assert!(excerpt(8, 0).is_err());
    assert_eq!(Ruleset::parse("/2/3").unwrap().palette().life_like, None);
}

#[test]
fn a_gif_shows_each_scene_in_the_worlds_colours() {
    let mut world =
        classic(grid_of(Size { width: 20, height: 10 }, |x, y| 5 * u8::from((x, y) == (3, 3))));
    let area = Area { x: 2, y: 2, width: 4, height: 99 };
    let mut animation = Animation::new(world.scene(), Some(area), 70).unwrap();
    for _ in 0..2 {
        animation.add(world.scene()).unwrap();
        world.step();
    }
    let file = animation.finish().unwrap();
    let decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (4 * 16, 8 * 16));
    assert_eq!(decoder.global_palette().unwrap()[15..18], [0x32, 0x78, 0xe6]);
    let water = |frame: gif::Frame| {
        (frame.delay, frame.buffer.iter().filter(|pixel| **pixel == 5).count() / 256)
    };
    assert_eq!(decoder.into_iter().flatten().map(water).collect::<Vec<_>>(), [(7, 1), (7, 9)]);

    assert_eq!(
        [599, 600].map(|generations| Animation::spacing(generations, None).unwrap()),
        [1, 2]
    );
    assert!(Animation::spacing(600, Some(1)).is_err() && Animation::spacing(0, Some(0)).is_err());
}

#[test]
fn a_gif_across_a_change_of_rules_takes_the_new_colours() {
    let after = classic(grid_of(Size { width: 8, height: 8 }, |_, _| 5)).scene().clone();
    let mut before = after.clone();
    before.laws.rules = Ruleset::parse("life").unwrap();
    let mut animation = Animation::new(&before, None, 70).unwrap();
    animation.add(&after).unwrap();
    let file = animation.finish().unwrap();
    let frame = gif::DecodeOptions::new().read_info(&file[..]).unwrap().into_iter().next();
    assert_eq!(frame.unwrap().unwrap().palette.unwrap()[15..18], [0x32, 0x78, 0xe6]);
}
