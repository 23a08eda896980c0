//! The rules that a ruleset file cannot express. `docs/families.md` says how each is written.
//!
//! Here they are read, and worked out for one cell. `step::family` does the same for a whole tile.

mod aging;
mod circuit;
mod hensel;
mod range;
mod rule_file;
mod shape;
mod table;
mod table_compiler;
mod transition_list;
mod tree;

pub(crate) use aging::{Aging, KILLER};
pub(crate) use circuit::{Circuit, MAX_GATES};
pub(crate) use range::{MAX_RADIUS, RangeRule};
pub(crate) use rule_file::{is_name as is_rule_file_name, is_rule_file, read as read_rule_file};
pub(crate) use shape::{Neighbourhood, Shape};
pub(crate) use tree::RuleTree;

use lifepool_protocol::SpeciesRules;

/// What a rulestring or a `.rule` file comes to.
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) species: Vec<SpeciesRules>,
    pub(crate) family: Family,
}

#[derive(Debug)]
pub(crate) enum Family {
    /// Cells are born and die by those around them that are alive.
    Living {
        /// One for all generations, or one for the even and one for the odd ones.
        tests: Vec<LifeTest>,
        aging: Aging,
    },
    Table(RuleTree),
}

/// Decides whether a cell is alive in the next generation.
#[derive(Debug)]
pub(crate) enum LifeTest {
    Shape(Box<Shape>, Circuit),
    Range(RangeRule),
}

/// The species at an offset from a cell.
pub(crate) type Around<'a> = &'a dyn Fn([i32; 2]) -> u8;

impl Family {
    /// As a palette names it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Table(_) => "table",
            Self::Living { aging: Aging::Marks(_), .. } => "marks",
            _ if self.is_range() => "range",
            Self::Living { .. } => "shape",
        }
    }

    #[inline(always)]
    pub(crate) fn is_range(&self) -> bool {
        matches!(self, Self::Living { tests, .. } if matches!(tests[0], LifeTest::Range(_)))
    }

    /// How far a cell looks.
    pub(crate) fn radius(&self) -> usize {
        match self {
            Self::Living { tests, .. } if let LifeTest::Range(rule) = &tests[0] => rule.radius,
            _ => 1,
        }
    }

    pub(crate) fn alternates(&self) -> bool {
        matches!(self, Self::Living { tests, .. } if tests.len() > 1)
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        match self {
            Self::Table(tree) => tree.is_hexagonal(),
            Self::Living { tests, .. } => match &tests[0] {
                LifeTest::Shape(shape, _) => shape.neighbourhood == Neighbourhood::Hexagonal,
                LifeTest::Range(rule) => rule.is_hexagonal,
            },
        }
    }

    /// Whether a pattern surely acts the same when it is turned or mirrored.
    pub(crate) fn is_isotropic(&self) -> bool {
        let Self::Living { tests, .. } = self else { return false };
        tests.iter().all(|test| match test {
            LifeTest::Shape(shape, _) => shape.is_isotropic(),
            LifeTest::Range(rule) => !rule.is_hexagonal,
        })
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Table(tree) => {
                size_of_val(&tree.nodes[..]) + tree.list.as_ref().map_or(0, |it| it.bytes())
            }
            Self::Living { .. } => 1 << 14,
        }
    }

    /// What one cell becomes in the step from `generation`.
    pub(crate) fn next(&self, around: Around, generation: u64) -> u8 {
        match self {
            Self::Table(tree) => tree.look_up(tree.inputs.iter().map(|offset| around(*offset))),
            Self::Living { tests, aging } => {
                let is_alive = |offset| aging.is_alive(around(offset));
                let lives = match LifeTest::of(tests, generation) {
                    LifeTest::Shape(shape, _) => shape.lives(shape::index_of(is_alive)),
                    LifeTest::Range(rule) => rule.lives(is_alive([0, 0]), rule.count(is_alive)),
                };
                aging.next(around([0, 0]), lives && !aging.is_killed(around))
            }
        }
    }

    /// What decides that, as a sentence.
    pub(crate) fn reason(&self, around: Around, generation: u64) -> String {
        let (own, next) = (around([0, 0]), self.next(around, generation));
        let Self::Living { tests, aging } = self else {
            let verb = if own == next { "leaves it as it is" } else { "changes it" };
            return format!("With these neighbours, the rule's table {verb}.");
        };
        if let Some(reason) = aging.overriding_reason(around) {
            return reason.into();
        }
        let is_alive = |offset| aging.is_alive(around(offset));
        let seen = match LifeTest::of(tests, generation) {
            LifeTest::Shape(shape, _) => shape.describe(shape::index_of(is_alive)),
            LifeTest::Range(rule) => {
                format!("{} alive within range {}", rule.count(is_alive), rule.radius)
            }
        };
        let outcome = match (aging.is_alive(own), aging.is_alive(next)) {
            (false, false) => "nothing is born",
            (false, true) => "a cell is born",
            (true, false) => "it dies",
            (true, true) => "it lives on",
        };
        let phase = if self.alternates() { " Odd generations are shown inverted." } else { "" };
        format!("With {seen}, {outcome}.{phase}")
    }
}

impl LifeTest {
    #[inline(always)]
    pub(crate) fn of(tests: &[Self], generation: u64) -> &Self {
        &tests[generation as usize % tests.len()]
    }

    /// Tests under which empty space stays empty. If it `fills` under the rule, then the generations
    /// in which it is full are stepped inverted. `test` inverts the rule's input and its output.
    fn for_background(
        fills: bool,
        stays_full: bool,
        aging: Aging,
        test: impl Fn(bool, bool) -> Self,
    ) -> Result<Vec<Self>, &'static str> {
        match (fills, stays_full) {
            (false, _) => Ok(vec![test(false, false)]),
            _ if aging != Aging::Fading(2) => {
                Err("gives birth with no neighbours (B0), which only a rule of two states may")
            }
            (true, true) => Ok(vec![test(true, true)]),
            (true, false) => Ok(vec![test(false, true), test(true, false)]),
        }
    }
}

impl Definition {
    fn living(name: String, about: &str, tests: Vec<LifeTest>, aging: Aging) -> Self {
        let inversion = match tests.len() {
            1 => "",
            _ => " Empty space would flash, so odd generations are shown inverted.",
        };
        let (about, species) = (format!("{about}{inversion}"), aging.species());
        Self { name, about, species, family: Family::Living { tests, aging } }
    }
}
