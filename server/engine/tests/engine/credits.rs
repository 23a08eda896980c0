//! A pattern's name, author and comments, as they are read and written.

use lifepool_engine::{Animation, Edges, Format, Pattern, Physics, Scene, Size, World};

fn read(file: impl AsRef<[u8]>) -> Pattern {
    Pattern::read(file.as_ref(), None, 64).unwrap()
}

fn scene_of(pattern: &Pattern) -> Scene {
    let grid = pattern.centred_in(Size { width: 8, height: 8 }).unwrap();
    let world = World::new(Physics::new(pattern.rules().unwrap(), Edges::Dead, 0), grid);
    world.unwrap().crediting(pattern).scene().clone()
}

#[test]
fn every_format_gives_its_credit() {
    for file in [
        "#N Bar\r\n#O Zoë\r\n#C One\r\n#C\r\n#CXRLE Pos=0,0\r\n#cTwo\r\nx = 3, y = 1\r\n3o!",
        "Look!\n> #N Bar\n> #O Zoë\n> x = 3, y = 1\n> #C One\n> 3o!\n> #C Two\n![a](b)",
        "#N Bar #O Zoë #C One #C Two x = 3, y = 1, rule = B3/S23 3o!",
        "!Name: Bar\n!Author: Zoë\n!One\n!\n! Two\n!Rule: B3/S23\nOOO",
        "#Life 1.05\n#D Name: Bar\n#D Author: Zoë\n#D One\n#D Two\n#N\n#P 0 0\n***",
        "#Life 1.06\n#N Bar\n#O Zoë\n#D One\n#D Two\n0 0\n1 0\n2 0",
        "[M2] (golly 4.2)\n#R B3/S23\n#G 9\n#N Bar\n#O Zoë\n#C One\n#C Two\n***$",
    ] {
        assert_eq!(read(file).credit().to_rle(), "#N Bar\n#O Zoë\n#C One\n#C Two\n", "{file}");
    }
}

#[test]
fn no_comment_becomes_more_than_a_comment_in_any_export() {
    for comment in [
        "Plain, but 日本語",
        "  indented",
        "Name: Another",
        "Rule: HighLife",
        "B36/S23",
        "It also works in B36/S23.",
        "a\u{2028}9o$9o!\u{85}9o!\u{c}x",
        "<br&amp;gt;9o$9o!",
        "<br\u{1}>9o$9o!",
        "[[ RULE B36/S23 ]]",
        "x = 2, y = 2 2o$2o!",
    ] {
        let pattern = read(format!("! {comment}\n!Rule: B3/S23\n.OOO"));
        let scene = scene_of(&pattern);
        for format in [Format::Rle, Format::Plaintext, Format::Png] {
            let again = read(scene.export(format).unwrap());
            assert_eq!(scene_of(&again), scene, "{comment} as {format:?}");
            assert!(again.warnings().is_empty(), "{comment}: {:?}", again.warnings());
        }
    }
}

#[test]
fn long_credit_is_cut_once() {
    let line = format!("#C {}\n", "words ".repeat(1000));
    let pattern = read(format!("#N {}\n{}3o!", "n".repeat(500), line.repeat(20)));
    assert_eq!((pattern.name().unwrap().len(), pattern.credit().comments.len()), (80, 8));
    assert_eq!(read(pattern.to_rle()).credit(), pattern.credit());
}

#[test]
fn a_gif_has_it_as_a_comment() {
    let scene = scene_of(&read("#N Bar\n#O Zoë\n3o!"));
    let mut animation = Animation::new(&scene, None, 70).unwrap();
    animation.add(&scene).unwrap();
    assert!(String::from_utf8_lossy(&animation.finish().unwrap()).contains("Bar\nBy Zoë\n"));
}
