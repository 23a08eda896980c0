//! What a brush paints.

use lifepool_engine::{Grid, Refusal, Size, World};

use crate::pictures::{assert_shows, classic, stroke, world_of};

fn paint(world: &mut World, species: u8, size: u32, points: &[[i32; 2]]) -> Result<(), Refusal> {
    world.apply(&stroke(world, species, size, points)?);
    Ok(())
}

#[test]
fn brushes_are_round_and_lines_have_no_diagonal_gaps() {
    for (size, points, picture) in [
        (1, &[[1, 0], [4, 0]][..], ".oooo"),
        (1, &[[0, 0], [2, 2]], "o.. oo. .oo"),
        (1, &[[3, 0], [0, 1], [0, 2]], "..oo ooo. o..."),
        (2, &[[1, 1]], "... .oo .oo"),
        (3, &[[1, 1]], ".o. ooo .o."),
        (5, &[[2, 2]], ".ooo. ooooo ooooo ooooo .ooo."),
        (5, &[[0, 0]], "ooo ooo oo."),
    ] {
        let mut world = world_of("");
        paint(&mut world, 1, size, points).unwrap();
        assert_shows(world.grid(), picture);
    }
}

#[test]
fn painting_replaces_whatever_was_there() {
    let mut world = world_of("#~:P");
    paint(&mut world, 3, 1, &[[0, 0], [1, 0]]).unwrap();
    paint(&mut world, 0, 1, &[[2, 0]]).unwrap();
    assert_shows(world.grid(), "BB.P");
}

#[test]
fn a_brick_stroke_at_any_angle_holds_water() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut world = classic(Grid::new(Size { width: 100, height: 70 }));
        let wall = [0, 23, 46, 69].map(|y| [random.i32(5..95), y]);
        paint(&mut world, 4, random.u32(1..4), &wall).unwrap();
        paint(&mut world, 5, 1, &[[0, 35]]).unwrap();
        (0..300).for_each(|_| _ = world.step());
        assert!((0..70).all(|y| world.grid().get(0, y) == 5 && world.grid().get(99, y) == 0));
    }
}

#[test]
fn a_stroke_beyond_the_limits_is_refused() {
    let zigzag: Vec<_> = (0..4000).map(|index| [index % 2 * 99, 0]).collect();
    for (species, size, points, cause) in [
        (7, 1, &[[0, 0]][..], "no species 7"),
        (1, 0, &[[0, 0]], "1 to 64 cells wide"),
        (1, 65, &[[0, 0]], "1 to 64 cells wide"),
        (1, 1, &[], "1 to 4096 points"),
        (1, 1, &[[0, 0], [100, 0]], "outside"),
        (1, 1, &[[i32::MIN, i32::MAX]], "outside"),
        (1, 1, &zigzag, "cells long"),
    ] {
        let mut world = classic(Grid::new(Size { width: 100, height: 70 }));
        let refusal = paint(&mut world, species, size, points).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}
