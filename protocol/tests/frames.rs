//! Cells go through the coder and come out of a replica.
#![allow(clippy::unwrap_used)]

use base64::{Engine, prelude::BASE64_STANDARD};
use lifepool_protocol::codec::{self, Plane};
use lifepool_protocol::{Area, Chunk, Desync, Event, Frame, Pane, Replica, Size, encode};

/// Two chunks across and two tiles down, the last of each partly outside.
const SIZE: Size = Size { width: 270, height: 70 };

/// A byte per cell, row by row.
type Cells = Vec<u8>;

fn scattered(mut cells: Cells, seed: u64, count: usize, species: u8) -> Cells {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..count {
        cells[random.u32(..SIZE.width * SIZE.height) as usize] = random.u8(..species);
    }
    cells
}

fn empty() -> Cells {
    vec![0; (SIZE.width * SIZE.height) as usize]
}

fn planes(cells: &Cells, chunk_x: usize) -> [[Plane; 4]; 16] {
    let mut tiles = [[[0; 64]; 4]; 16];
    for (index, species) in cells.iter().enumerate() {
        let (x, y) = (index % SIZE.width as usize, index / SIZE.width as usize);
        for bit in (0..4).filter(|_| x / 256 == chunk_x) {
            tiles[y / 64 * 4 + x / 64 % 4][bit][y % 64] |=
                u64::from(species >> bit & 1) << (x % 64);
        }
    }
    tiles
}

fn borrowed(tiles: &[[Plane; 4]; 16]) -> codec::Tiles<'_> {
    tiles.each_ref().map(|tile| &tile[..])
}

/// A keyframe of the first state, then deltas against the one or two states before.
fn frames(states: &[Cells]) -> Vec<Frame> {
    let frame = |index: usize| {
        let chunk = |x: usize| {
            let tiles = planes(&states[index], x);
            let bases: Vec<_> = states[..index].iter().rev().map(|old| planes(old, x)).collect();
            let bases: Vec<_> = bases.iter().map(borrowed).collect();
            Chunk::builder()
                .x(x as u32)
                .y(0)
                .version(index as u64 + 1)
                .maybe_base((index > 0).then_some(index as u64))
                .data(codec::encode(&borrowed(&tiles), &bases))
                .checksum(codec::checksum(&borrowed(&tiles)))
                .build()
        };
        Frame::builder()
            .number(index as u64 + 1)
            .generation(index as u64 * 3)
            .maybe_reset((index == 0).then_some(SIZE))
            .chunks(vec![chunk(0), chunk(1)])
            .build()
    };
    (0..states.len()).map(frame).collect()
}

/// Dense, a small change, back again, sixteen species, full, and empty.
fn story() -> Vec<Cells> {
    let soup = scattered(empty(), 1, 3000, 2);
    let touched = scattered(soup.clone(), 2, 20, 7);
    let colourful = scattered(soup.clone(), 3, 400, 16);
    vec![soup.clone(), touched, soup, colourful, vec![5; empty().len()], empty()]
}

#[test]
fn a_replica_follows_keyframes_and_deltas() {
    let mut states = story();
    states.push(scattered(empty(), 4, 100_000, 16));
    let mut replica = Replica::default();
    for (frame, cells) in frames(&states).iter().zip(&states) {
        replica.apply(frame).unwrap();
        assert_eq!(&(0..SIZE.height).flat_map(|y| replica.row(y)).collect::<Cells>(), cells);
        assert_eq!(replica.get(269, 69), cells[cells.len() - 1]);
        assert_eq!(replica.generation(), frame.generation);
    }
}

#[test]
fn a_field_that_strobes_costs_only_its_headers() {
    let (even, odd) = (scattered(empty(), 1, 9000, 3), scattered(empty(), 2, 9000, 3));
    let frames = frames(&[even.clone(), odd, even]);
    assert!(frames[1].chunks[0].data.len() > 1000);
    assert_eq!(frames[2].chunks[0].data.len(), 17);
}

#[test]
fn a_replica_notices_frames_that_do_not_fit() {
    let frames = frames(&story());
    let after_keyframe = |change: fn(&mut Chunk)| {
        let (mut replica, mut frame) = (Replica::default(), frames[1].clone());
        replica.apply(&frames[0]).unwrap();
        change(&mut frame.chunks[0]);
        replica.apply(&frame)
    };
    assert_eq!(after_keyframe(|_| ()), Ok(()));
    assert_eq!(after_keyframe(|chunk| chunk.base = Some(9)), Err(Desync::WrongBase));
    assert_eq!(after_keyframe(|chunk| chunk.y = 1), Err(Desync::OutOfBounds));
    assert_eq!(after_keyframe(|chunk| chunk.checksum = Some(1)), Err(Desync::Checksum));
    assert_eq!(after_keyframe(|chunk| chunk.data.truncate(20)), Err(Desync::Undecodable));
}

#[test]
fn damaged_data_never_yields_wrong_cells() {
    let states = story();
    let keyframe = frames(&states).remove(0);
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..500 {
        let (mut frame, mut replica) = (keyframe.clone(), Replica::default());
        let chunk = &mut frame.chunks[random.usize(..2)];
        let mut data = chunk.data.to_vec();
        data[random.usize(..chunk.data.len())] = random.u8(..);
        chunk.data = data.into();
        if replica.apply(&frame).is_ok() {
            assert_eq!((0..SIZE.height).flat_map(|y| replica.row(y)).collect::<Cells>(), states[0]);
        }
    }
}

/// The web client's tests decode this file. `UPDATE_EXPECT=1 cargo test` rewrites it.
#[test]
fn the_web_clients_fixture_is_current() {
    let states = story();
    let line = |(frame, cells): (Frame, &Cells)| {
        let message = BASE64_STANDARD.encode(encode(&Event::Frame(frame)));
        let cells = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(cells, 9));
        format!("{}\n", serde_json::json!({"message": message, "deflated_cells": cells}))
    };
    let lines: String = frames(&states).into_iter().zip(&states).map(line).collect();
    expect_test::expect_file!["../../web/tests/fixtures/frames.jsonl"].assert_eq(&lines);
}

#[test]
fn a_replica_forgets_what_its_panes_leave_and_falls_back_on_a_coarser_level() {
    let cells = vec![5; empty().len()];
    let (mut replica, all) = (Replica::default(), frames(&[cells]).remove(0));
    replica.apply(&all).unwrap();
    let pane = |level| Pane::builder().level(level).x(0).y(0).columns(1).rows(1).build();
    let mut coarse = frames(&[vec![3; empty().len()]]).remove(0).chunks.remove(0);
    coarse.level = 1;
    let frame = || Frame::builder().number(2).generation(0);
    replica.apply(&frame().panes(vec![pane(0), pane(1)]).chunks(vec![coarse]).build()).unwrap();

    assert_eq!([replica.get(255, 0), replica.get(256, 0)], [5, 3]);
    let area = |width| Area { x: -9, y: 0, width, height: 500 };
    assert!(replica.knows(area(265)) && !replica.knows(area(266)));
    let stray = frame().chunks(vec![all.chunks[1].clone()]).build();
    assert_eq!(replica.apply(&stray), Err(Desync::OutOfBounds));
    assert_eq!(replica.apply(&frame().panes(vec![pane(9)]).build()), Err(Desync::OutOfBounds));
}
