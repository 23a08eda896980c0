//! Undo, rewind and restart, each compared with a world that simply lived that history.

use lifepool_engine::{
    Author, Byline, Edges, Edit, Grid, Physics, Refusal, Reversal, Rewriting, Rewritten, Ruleset,
    Scene, Size, Timeline, World,
};
use lifepool_protocol::{ErrorCode, GestureId, Moment};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::pictures::{assert_shows, classic, grid_of, picture_of, world_of};

pub(crate) const ANN: Author = Author(1);
pub(crate) const BEN: Author = Author(2);

pub(crate) fn by(author: Author) -> Byline {
    Byline { author, name: format!("{author:?}"), color: "#ffffff".into(), text: "edited".into() }
}

pub(crate) fn stroke(world: &World, species: u8, size: u32, points: &[[i32; 2]]) -> Edit {
    crate::pictures::stroke(world, species, size, points).unwrap()
}

fn dot(timeline: &mut Timeline, author: Author, species: u8, at: [i32; 2]) -> GestureId {
    timeline.edit(stroke(timeline.world(), species, 1, &[at]), by(author), None).0
}

pub(crate) fn run(timeline: &mut Timeline, generations: u64) {
    (0..generations).for_each(|_| _ = timeline.step());
}

/// In small slices, as a busy server does it.
pub(crate) fn reverse(
    timeline: &mut Timeline,
    author: Author,
    reversal: Reversal,
) -> Result<Rewritten, Refusal> {
    timeline.reverse(by(author), reversal)?;
    loop {
        match timeline.rewrite(&mut 100)? {
            Rewriting::Unfinished { percent } => assert!(percent <= 100),
            Rewriting::Done(outcome) => return Ok(outcome),
        }
    }
}

fn refusal(timeline: &mut Timeline, author: Author, reversal: Reversal) -> ErrorCode {
    reverse(timeline, author, reversal).unwrap_err().error
}

pub(crate) fn at(timeline: &Timeline, moment: impl Into<Moment>) -> Scene {
    timeline.replay(moment.into(), None).unwrap().finish()
}

/// What a restart makes of it, from only the first `checkpoints`.
pub(crate) fn reloaded(timeline: &Timeline, checkpoints: usize) -> Timeline {
    let mut outline = timeline.outline();
    outline.checkpoints.truncate(checkpoints);
    Timeline::from_records(
        &outline,
        |n| timeline.entry_record(n),
        |n| timeline.checkpoint_record(n),
    )
    .unwrap()
}

#[test]
fn undoing_a_drop_of_water_means_that_the_flood_never_happened() {
    let soup =
        grid_of(Size { width: 192, height: 108 }, |x, y| u8::from((x * x + y * 7 + x * y) % 5 < 2));
    let (mut timeline, mut dry) = (Timeline::new(classic(soup.clone())), classic(soup));
    dot(&mut timeline, ANN, 5, [90, 50]);
    for generation in 0..500 {
        if generation == 300 {
            let wall = stroke(&dry, 4, 3, &[[5, 5], [60, 40]]);
            dry.apply(&wall);
            timeline.edit(wall, by(BEN), None);
        }
        timeline.step();
        dry.step();
    }
    let flooded = timeline.world().scene().clone();
    assert!(flooded.grid.population()[5] > 15_000);

    reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
    assert!(timeline.world().scene() == dry.scene());
    reverse(&mut timeline, ANN, Reversal::Redo).unwrap();
    assert!(*timeline.world().scene() == flooded);
}

#[test]
fn each_player_undoes_their_own_gestures_one_at_a_time() {
    let mut timeline = Timeline::new(world_of(""));
    let first = dot(&mut timeline, ANN, 4, [0, 0]);
    let bens = dot(&mut timeline, BEN, 4, [1, 0]);
    timeline.edit(stroke(timeline.world(), 4, 1, &[[2, 0]]), by(ANN), Some(first));
    timeline.edit(stroke(timeline.world(), 4, 1, &[[3, 0]]), by(ANN), Some(bens));
    assert_eq!(refusal(&mut timeline, ANN, Reversal::Revert(bens)), ErrorCode::Forbidden);

    for (reversal, picture) in
        [(Reversal::Undo, "###."), (Reversal::Undo, ".#.."), (Reversal::Redo, "###.")]
    {
        reverse(&mut timeline, ANN, reversal).unwrap();
        assert_shows(timeline.world().grid(), picture);
    }
    dot(&mut timeline, ANN, 4, [5, 0]);
    assert_eq!(refusal(&mut timeline, ANN, Reversal::Redo), ErrorCode::NothingToDo);
    assert_eq!(refusal(&mut timeline, Author(3), Reversal::Undo), ErrorCode::NothingToDo);
}

#[test]
fn anyone_can_revert_a_clear_once() {
    let mut timeline = Timeline::new(world_of("##"));
    let (clear, _) = timeline.edit(Edit::Clear, by(ANN), None);
    assert_shows(&at(&timeline, Moment::builder().generation(0).before(clear).build()).grid, "##");
    reverse(&mut timeline, BEN, Reversal::Revert(clear)).unwrap();
    assert_shows(timeline.world().grid(), "##");
    assert_eq!(refusal(&mut timeline, BEN, Reversal::Revert(clear)), ErrorCode::NothingToDo);
    assert_eq!(refusal(&mut timeline, ANN, Reversal::Undo), ErrorCode::NothingToDo);
}

#[test]
fn later_strokes_stay_beside_the_same_cells_when_a_resize_is_undone() {
    let mut timeline = Timeline::new(world_of("#"));
    timeline.edit(
        Edit::Resize { size: Size { width: 108, height: 78 }, offset: [100, 70] },
        by(ANN),
        None,
    );
    dot(&mut timeline, BEN, 6, [101, 70]);
    dot(&mut timeline, BEN, 4, [3, 3]);
    reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
    assert_shows(timeline.world().grid(), "#:");
}

#[test]
fn undo_reaches_ten_minutes_back_and_says_when_it_is_too_late() {
    let mut timeline = Timeline::new(world_of(""));
    dot(&mut timeline, ANN, 4, [0, 0]);
    run(&mut timeline, 15 * 600);
    assert_eq!(timeline.check(ANN, Reversal::Undo), Ok(()));
    run(&mut timeline, 15 * 600);
    assert_eq!(refusal(&mut timeline, ANN, Reversal::Undo), ErrorCode::TooOld);
    assert_shows(&at(&timeline, 0).grid, "#");
}

#[test]
fn sweeping_edits_can_be_undone_and_redone_for_ten_minutes_at_any_speed() {
    let mut timeline = Timeline::new(world_of("##"));
    let size = timeline.world().grid().size();
    timeline.edit(
        Edit::Resize { size: Size { width: 40, height: 40 }, offset: [0, 0] },
        by(ANN),
        None,
    );
    let (clear, _) = timeline.edit(Edit::Clear, by(ANN), None);
    dot(&mut timeline, BEN, 4, [3, 0]);
    run(&mut timeline, 26_000_000);
    timeline.set_time(600);
    assert!(timeline.outline().checkpoints.len() <= 96);
    assert_eq!(
        at(&timeline, Moment::builder().generation(0).before(clear).build()).grid.occupied(),
        2
    );
    assert_eq!(timeline.replay(4_400_000.into(), None).unwrap_err().error, ErrorCode::TooOld);

    for (reversal, picture, width) in [
        (Reversal::Undo, "##.#", 40),
        (Reversal::Undo, "##.#", size.width),
        (Reversal::Redo, "##.#", 40),
        (Reversal::Redo, "...#", 40),
        (Reversal::Revert(clear), "##.#", 40),
    ] {
        timeline = reloaded(&timeline, usize::MAX);
        assert!(reverse(&mut timeline, ANN, reversal).unwrap().went_back_to.is_some());
        assert!(picture_of(timeline.world().grid()).starts_with(picture), "{reversal:?}");
        assert_eq!(
            (timeline.world().grid().size().width, timeline.world().generation()),
            (width, 26_000_000)
        );
    }
    assert_eq!(refusal(&mut timeline, BEN, Reversal::Revert(clear)), ErrorCode::NothingToDo);

    timeline.set_time(1300);
    run(&mut timeline, 1_000_000);
    assert!(timeline.has_forgotten(clear));
}

#[test]
fn a_clear_is_still_undone_by_replay_where_that_is_quick() {
    let mut timeline = Timeline::new(world_of("... ooo ..."));
    timeline.edit(Edit::Clear, by(ANN), None);
    run(&mut timeline, 100_001);
    assert_eq!(reverse(&mut timeline, ANN, Reversal::Undo).unwrap().went_back_to, None);
    assert_shows(timeline.world().grid(), ".o. .o. .o.");
}

#[test]
fn a_purge_whose_replay_cannot_arrive_is_given_up_early() {
    let soup = grid_of(Size { width: 320, height: 320 }, |x, y| {
        u8::from((x * x * 31 + y * y * 17 + x * y) % 101 < 20)
    });
    let restless = Physics::new(Ruleset::parse("/2/3").unwrap(), Edges::Wrap, 0);
    let mut timeline = Timeline::new(World::new(restless, soup).unwrap());
    timeline.edit(Edit::Clear, by(BEN), None);
    run(&mut timeline, 4_000_000);
    timeline.reverse(by(ANN), Reversal::Purge(BEN)).unwrap();
    assert_eq!(timeline.rewrite(&mut (1 << 21)).unwrap_err().error, ErrorCode::TooOld);
}

#[test]
fn an_undo_that_a_later_restore_hides_is_refused_and_not_spent() {
    let mut timeline = Timeline::new(world_of(""));
    dot(&mut timeline, ANN, 4, [0, 0]);
    timeline.edit(Edit::Restore(at(&timeline, 0).into()), by(BEN), None);
    let why = timeline.check(ANN, Reversal::Undo).unwrap_err();
    assert!(why.message.contains("because Author(2) edited afterwards"), "{why}");
    assert!(!timeline.reaches_all_of(ANN) && timeline.reaches_all_of(BEN));
    reverse(&mut timeline, BEN, Reversal::Undo).unwrap();
    reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
    assert_eq!(timeline.world().grid().occupied(), 0);
}

#[test]
fn an_undo_tells_whose_cells_it_cuts_off() {
    let mut timeline = Timeline::new(classic(Grid::new(Size { width: 10, height: 10 })));
    let grow = Edit::Resize { size: Size { width: 30, height: 10 }, offset: [10, 0] };
    timeline.edit(grow, by(ANN), None);
    timeline.edit(stroke(timeline.world(), 4, 1, &[[3, 0], [22, 0]]), by(BEN), None);
    let outcome = reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
    assert_eq!((outcome.cells_lost, outcome.losers), (10, vec![by(BEN).name]));
    assert_eq!(reverse(&mut timeline, ANN, Reversal::Redo).unwrap().cells_lost, 0);
    assert_eq!(timeline.world().grid().occupied(), 20);
}

#[test]
fn old_history_is_thinned_and_then_dropped() {
    let mut timeline = Timeline::new(world_of(""));
    dot(&mut timeline, ANN, 4, [0, 0]);
    run(&mut timeline, 2_000_000);
    let kept = timeline.outline().checkpoints;
    assert!(timeline.oldest() == 0 && kept.len() < 60 && kept[kept.len() - 1] > 900);

    run(&mut timeline, 20_000_000);
    let outline = timeline.outline();
    assert!(outline.checkpoints.len() <= 96 && outline.entries.is_empty());
    assert_eq!(timeline.replay(0.into(), None).unwrap_err().error, ErrorCode::TooOld);
    assert_shows(&at(&timeline, timeline.oldest()).grid, "#");
}

#[test]
fn heavy_edits_push_history_out_by_their_size() {
    let size = Size { width: 1024, height: 1024 };
    let stripes = grid_of(size, |x, _| 4 + (x % 3) as u8);
    let mut timeline = Timeline::new(classic(Grid::new(size)));
    for count in 1..=400 {
        timeline.edit(Edit::Replace(stripes.clone()), by(ANN), None);
        let entries = timeline.outline().entries;
        assert!((count.min(110)..=170).contains(&(entries.end - entries.start)), "{entries:?}");
    }
    assert!(*reloaded(&timeline, 1).world().grid() == stripes);
}

#[test]
fn a_crowd_of_gestures_is_sampled_for_the_bar() {
    let mut timeline = Timeline::new(world_of(""));
    let (clear, _) = timeline.edit(Edit::Clear, by(BEN), None);
    let strokes: Vec<_> = (0..5000).map(|_| dot(&mut timeline, ANN, 4, [0, 0])).collect();
    let marks: Vec<_> = timeline.history().marks.iter().map(|mark| mark.gesture).collect();
    assert!(marks.len() <= 300 && marks[0] == clear && marks.ends_with(&strokes[4900..]));
}

#[test]
fn a_missing_or_garbled_record_is_reported() {
    let mut timeline = Timeline::new(world_of("#"));
    dot(&mut timeline, ANN, 4, [1, 1]);
    let (entry, checkpoint) = (|n| timeline.entry_record(n), |n| timeline.checkpoint_record(n));
    let cut = |record: Option<bytes::Bytes>| record.map(|bytes| bytes.slice(..bytes.len() - 1));
    for outcome in [
        Timeline::from_records(&timeline.outline(), |_| None, checkpoint),
        Timeline::from_records(&timeline.outline(), entry, |_| None),
        Timeline::from_records(&timeline.outline(), |n| cut(entry(n)), checkpoint),
        Timeline::from_records(&timeline.outline(), entry, |n| cut(checkpoint(n))),
    ] {
        assert_eq!(outcome.err().unwrap().error, ErrorCode::Damaged);
    }
}

/// A timeline, and beside it a plain list of what was done to it.
struct Story {
    timeline: Timeline,
    start: World,
    /// Generation, author, edit, and whether it is in effect.
    edits: Vec<(u64, Author, Edit, bool)>,
}

impl Story {
    fn random_edit(&self, random: &mut fastrand::Rng, may_move: bool) -> Edit {
        let (world, size) = (self.timeline.world(), self.timeline.world().grid().size());
        let mut point = || [random.i32(0..size.width as i32), random.i32(0..size.height as i32)];
        let points = [point(), point()];
        match random.u8(..12) {
            0 => Edit::Clear,
            1 => Edit::Edges(if random.bool() { Edges::Wrap } else { Edges::Dead }),
            2 => Edit::Restore(at(&self.timeline, random.u64(..=world.generation())).into()),
            3 | 4 => {
                let size = Size { width: random.u32(8..200), height: random.u32(8..140) };
                Edit::Resize {
                    size,
                    offset: [(); 2].map(|()| random.i32(-70..70) * i32::from(may_move)),
                }
            }
            _ => stroke(
                world,
                [1, 1, 1, 2, 3, 4, 5, 6][random.usize(..8)],
                random.u32(1..6),
                &points,
            ),
        }
    }

    fn tell(seed: u64, may_move: bool) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = classic(Grid::new(Size { width: 130, height: 70 }));
        let mut story = Self { timeline: Timeline::new(start.clone()), start, edits: Vec::new() };
        let mut taken_back = [Vec::new(), Vec::new()];
        for _ in 0..40 {
            let who = random.usize(..2);
            let author = [ANN, BEN][who];
            match random.u8(..10) {
                0..=3 => {
                    let edit = story.random_edit(&mut random, may_move);
                    story.edits.push((
                        story.timeline.world().generation(),
                        author,
                        edit.clone(),
                        true,
                    ));
                    story.timeline.edit(edit, by(author), None);
                    taken_back[who].clear();
                }
                4 => {
                    let last = story.edits.iter().rposition(|edit| edit.1 == author && edit.3);
                    let last = last.filter(|index| !story.is_hidden(*index));
                    let outcome = reverse(&mut story.timeline, author, Reversal::Undo);
                    assert_eq!(outcome.is_ok(), last.is_some());
                    last.inspect(|index| story.edits[*index].3 = false);
                    taken_back[who].extend(last);
                }
                5 => {
                    let last = taken_back[who].pop_if(|index| !story.is_hidden(*index));
                    assert_eq!(
                        reverse(&mut story.timeline, author, Reversal::Redo).is_ok(),
                        last.is_some()
                    );
                    last.inspect(|index| story.edits[*index].3 = true);
                }
                6 => story.timeline = reloaded(&story.timeline, usize::MAX),
                7 => story.timeline.checkpoint(),
                _ => run(&mut story.timeline, random.u64(..300)),
            }
        }
        story
    }

    fn is_hidden(&self, index: usize) -> bool {
        let keeps_the_frame =
            !matches!(self.edits[index].2, Edit::Edges(_) | Edit::Resize { .. } | Edit::Restore(_));
        let mut later = self.edits[index + 1..].iter().filter(|edit| edit.3);
        later.any(|edit| {
            matches!(edit.2, Edit::Restore(_)) || edit.2 == Edit::Clear && keeps_the_frame
        })
    }

    /// The scene at `generation`, from a plain world that never saw the undone edits.
    fn lived(&self, generation: u64) -> Scene {
        let mut world = self.start.clone();
        for (when, _, edit, _) in self.edits.iter().filter(|edit| edit.3 && edit.0 <= generation) {
            (world.generation()..*when).for_each(|_| _ = world.step());
            world.apply(edit);
        }
        (world.generation()..generation).for_each(|_| _ = world.step());
        world.scene().clone()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn replay_from_any_checkpoint_equals_the_live_world(seed: u64) {
        let Story { timeline, .. } = Story::tell(seed, true);
        for count in 1..=timeline.outline().checkpoints.len() {
            prop_assert!(reloaded(&timeline, count).world().scene() == timeline.world().scene());
        }
    }

    #[test]
    fn past_and_present_equal_a_run_that_lacks_the_undone_edits(seed: u64) {
        let story = Story::tell(seed, false);
        let now = story.timeline.world().generation();
        let mut earlier = None;
        for generation in [now / 2, now / 2 + now.min(1), now / 3, now] {
            let mut replay = story.timeline.replay(generation.into(), earlier).unwrap();
            let mut budget = u64::MAX;
            prop_assert!(replay.advance(&mut budget) == Some(&story.lived(generation)));
            earlier = Some(replay);
        }
    }
}
