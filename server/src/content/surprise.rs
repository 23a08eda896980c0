//! Invents rules at random, until a soup under one of them is worth watching.

use fastrand::Rng;
use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};
use lifepool_protocol::{ErrorCode, NamedRule, Refusal};

use super::named_rules::soup;

const SIZE: Size = Size { width: 64, height: 64 };
const DENSITY: u8 = 40;
const GENERATIONS: u32 = 200;
/// About one rule in ten passes.
const MOST_TRIES: usize = 400;
/// The side of the squares by which calm is judged.
const BLOCK: u32 = 8;

pub(crate) fn find(random: &mut Rng) -> Result<NamedRule, Refusal> {
    // The kind is chosen first, or else the kinds that pass most often would be all that is seen.
    let (group, invent) = KINDS[random.usize(..KINDS.len())];
    let mut candidates = (0..MOST_TRIES).filter_map(|_| Ruleset::parse(&invent(random)).ok());
    let rules = candidates
        .find(is_lively)
        .ok_or_else(|| ErrorCode::Busy.because("No lively rule turned up. Try again."))?;
    let rule = NamedRule::builder().name(rules.source()).title(rules.source()).group(group);
    Ok(rule.about(&rules.palette().about).density(DENSITY).build())
}

type Invention = fn(&mut Rng) -> String;

const KINDS: [(&str, Invention); 5] = [
    ("Life-like", |it| format!("B3{}/S{}", digits(it, 4..=8, 35), digits(it, 0..=8, 35))),
    ("Generations", |it| {
        format!("{}/{}/{}", digits(it, 0..=8, 35), digits(it, 2..=8, 35), it.u8(3..24))
    }),
    ("Shapes", |it| {
        let [two, three, four] = ["ceikn", "ceaikjnqry", "ceaikjnqrytwz"];
        let birth = [some(it, "2", two, 15), some(it, "3", three, 85), some(it, "4", four, 12)];
        let survival =
            [some(it, "2", "ceaikn", 85), some(it, "3", three, 85), some(it, "4", four, 15)];
        format!("B{}/S{}", birth.concat(), survival.concat())
    }),
    ("Hexagonal", |it| {
        format!("{}/2{}/{}H", digits(it, 0..=6, 35), digits(it, 3..=6, 35), it.u8(2..8))
    }),
    ("Larger than Life", |it| {
        let radius = it.u32(2..=6);
        let mut share = |percent| (2 * radius + 1).pow(2) * it.u32(percent) / 100;
        let [survival, birth] = [[share(22..32), share(40..56)], [share(24..31), share(33..42)]];
        format!("R{radius},C0,M1,S{}..{},B{}..{},NM", survival[0], survival[1], birth[0], birth[1])
    }),
];

fn digits(random: &mut Rng, among: std::ops::RangeInclusive<u8>, percent: u8) -> String {
    among.filter(|_| random.u8(..100) < percent).map(|digit| digit.to_string()).collect()
}

/// A count with some of its letters, or nothing.
fn some(random: &mut Rng, count: &str, letters: &str, percent: u8) -> String {
    let taken: String = letters.chars().filter(|_| random.u8(..100) < percent).collect();
    if taken.is_empty() { taken } else { format!("{count}{taken}") }
}

/// Whether, after a while, a part of a soup does more than blink and another part is calm.
fn is_lively(rules: &Ruleset) -> bool {
    let (laws, cells) =
        (Physics::new(rules.clone(), Edges::Wrap, 0), soup(SIZE, rules, DENSITY, None));
    let Ok(mut world) = World::new(laws, cells) else { return false };
    (0..GENERATIONS).for_each(|_| _ = world.step());
    // Twelve generations hide the commonest oscillators.
    let before = world.grid().clone();
    (0..12).for_each(|_| _ = world.step());
    let blocks = (SIZE.width / BLOCK) * (SIZE.height / BLOCK);
    let busy = (0..blocks).filter(|block| differs(&before, world.grid(), *block)).count() as u32;
    (blocks / 5..=blocks * 9 / 10).contains(&busy)
}

fn differs(before: &Grid, after: &Grid, block: u32) -> bool {
    let across = SIZE.width / BLOCK;
    let cells = (0..BLOCK * BLOCK)
        .map(|at| (block % across * BLOCK + at % BLOCK, block / across * BLOCK + at / BLOCK));
    cells.into_iter().any(|(x, y)| (before.get(x, y) == 1) != (after.get(x, y) == 1))
}

#[test]
fn what_dies_or_boils_is_skipped() {
    let is_lively = |name| is_lively(&Ruleset::parse(name).unwrap());
    assert!(is_lively("B3/S23") && is_lively("B3678/S34678"));
    for dull in ["B3/S", "B3/S012345678", "B2/S", "B1357/S1357", "B34/S34"] {
        assert!(!is_lively(dull), "{dull}");
    }
    let found: Vec<_> = (0..20).map(|seed| find(&mut Rng::with_seed(seed)).unwrap()).collect();
    assert!(KINDS.iter().all(|(group, _)| found.iter().any(|rule| rule.group == *group)));
    assert!(found.iter().all(|rule| is_lively(&rule.name)));
}
