//! Rules that are being written: what is wrong with them, and what they would do.

use lifepool_engine::{Edges, Grid, Physics, Review, Ruleset, Scene, Size, World};
use lifepool_protocol::common::area;
use lifepool_protocol::limits::{TRIAL_HEIGHT, TRIAL_WIDTH};
use lifepool_protocol::{ErrorCode, Loss, Refusal, RulesDraft, RulesReport, Trial, TrialRun};

use super::{digits, named_rules};

const TRIAL_SIZE: Size = Size { width: TRIAL_WIDTH, height: TRIAL_HEIGHT };
const TRIAL_GENERATIONS: usize = 30;

pub(crate) fn revision_of(rules: &Ruleset) -> String {
    format!("{:016x}", rules.revision())
}

pub(crate) fn report(draft: &RulesDraft, scene: &Scene) -> Result<RulesReport, Refusal> {
    let own = &scene.laws.rules;
    let Review { toml, outcome, warnings, .. } = match (&draft.rules, &draft.book) {
        (Some(text), None) => Review::of_text(text),
        (None, Some(book)) => Review::of_book(book),
        (None, None) => Review::of_text(own.source()),
        _ => return Err(ErrorCode::Malformed.because("Give rules or a book, not both.")),
    };
    let report = RulesReport::builder().toml(toml).warnings(warnings).revision(revision_of(own));
    let rules = match outcome {
        Ok(rules) => rules,
        Err(error) => return Ok(report.error(error).build()),
    };
    let heirs = own.all_heirs_in(&rules, &draft.renamings);
    let counted = own.palette().species.iter().zip(scene.grid.full_population()).zip(heirs);
    let lost = counted.skip(1).filter(|(_, heir)| *heir == 0);
    let losses = lost
        .map(|((species, cells), _)| Loss::builder().species(&species.name).cells(cells).build());
    Ok(report
        .losses(losses.collect())
        .maybe_book(rules.palette().family.is_none().then(|| rules.book().clone()))
        .palette(rules.palette().clone())
        .build())
}

pub(crate) fn try_out(trial: &Trial, scene: &Scene) -> Result<TrialRun, Refusal> {
    let rules = Ruleset::parse(&trial.rules)?;
    let count = rules.palette().species.len() as u32;
    let grid = match (&trial.cells, trial.around) {
        (Some(cells), _) => from_digits(cells, count)?,
        (None, Some(middle)) => {
            let heirs = scene.laws.rules.all_heirs_in(&rules, &trial.renamings);
            let world = scene.grid.area();
            let (first, end) = ([world.x, world.y], area::end(world));
            let [left, top] = [(0, TRIAL_WIDTH), (1, TRIAL_HEIGHT)].map(|(axis, length)| {
                let start = middle[axis].saturating_sub_unsigned(length / 2);
                start.min(end[axis] - length as i32).max(first[axis])
            });
            let cell = |x: u32, y: u32| scene.grid.get_at([left + x as i32, top + y as i32]);
            Grid::from_fn(TRIAL_SIZE, |x, y| heirs[usize::from(cell(x, y))])
        }
        (None, None) if rules.palette().family.is_some() => {
            let (density, patch) = named_rules::start_for(&rules);
            named_rules::soup(TRIAL_SIZE, &rules, density, patch)
        }
        (None, None) => sample(count),
    };
    let laws = Physics::new(rules, Edges::Wrap, scene.laws.seed);
    let mut world = World::from(Scene::of(laws, grid, trial.generation.unwrap_or(0).into()));
    let frames = (0..=TRIAL_GENERATIONS).map(|_| {
        let digits = to_digits(world.scene());
        world.step();
        digits
    });
    Ok(TrialRun::builder().frames(frames.collect()).build())
}

fn from_digits(text: &str, species: u32) -> Result<Grid, Refusal> {
    let length = (TRIAL_WIDTH * TRIAL_HEIGHT) as usize;
    let cells = digits::read(text, length).ok_or_else(|| {
        ErrorCode::Malformed
            .because(format!("The cells are {length} hexadecimal digits, or pairs."))
    })?;
    let known = |cell: u8| if u32::from(cell) < species { cell } else { 0 };
    Ok(Grid::from_fn(TRIAL_SIZE, |x, y| known(cells[(y * TRIAL_WIDTH + x) as usize])))
}

fn to_digits(Scene { grid, laws, .. }: &Scene) -> String {
    let cells = (0..TRIAL_HEIGHT).flat_map(|y| (0..TRIAL_WIDTH).map(move |x| grid.get(x, y)));
    digits::write(cells, &laws.rules)
}

/// Ragged patches, in another order in each row, so that many pairs of species meet.
fn sample(species: u32) -> Grid {
    const PATCH: u32 = 4;
    let (across, down) = (PATCH..TRIAL_WIDTH - PATCH, PATCH..TRIAL_HEIGHT - PATCH);
    Grid::from_fn(TRIAL_SIZE, |x, y| {
        let is_gap = crc32fast::hash(&[x as u8, y as u8]).wrapping_mul(0x9E37_79B1) >> 30 == 0;
        if is_gap || !across.contains(&x) || !down.contains(&y) {
            return 0;
        }
        let (column, row) = (x / PATCH, y / PATCH);
        ((column * row + row / 2) % species) as u8
    })
}
