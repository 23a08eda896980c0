//! Larger than Life: rules that count the living cells far around.

use std::ops::RangeInclusive;

use super::{Aging, Definition, LifeTest};
use crate::species::MAX_STATES;

/// A cell sees no further than the tiles around its own.
pub(crate) const MAX_RADIUS: usize = 32;
/// Added to the count of a cell that is alive itself. No count reaches it.
const ALIVE_WEIGHT: u16 = 8192;

#[derive(Debug)]
pub(crate) struct RangeRule {
    pub(crate) radius: usize,
    pub(super) is_hexagonal: bool,
    /// The cells that are counted.
    offsets: Vec<[i32; 2]>,
    /// The weighted counts with which a cell is alive next.
    pub(crate) accepted: Vec<RangeInclusive<u16>>,
    /// The weighted count is a sum of entries of a summed-area table, in which each entry adds up
    /// the cells that lie a multiple of `stride` to its left and above it.
    pub(crate) stride: usize,
    /// Those entries by their offsets from the cell, each with its factor.
    pub(crate) terms: Vec<([i32; 2], u16)>,
}

/// A rulestring, taken apart.
#[derive(Default)]
struct Fields {
    radius: usize,
    states: usize,
    /// Whether a cell counts itself. HROT does not say, and means that it does not.
    counts_itself: Option<bool>,
    survival: Vec<RangeInclusive<usize>>,
    birth: Vec<RangeInclusive<usize>>,
    neighbourhood: String,
}

fn is_neighbour(kind: &str, radius: i32, [x, y]: [i32; 2]) -> Option<bool> {
    Some(match kind {
        "M" => true,
        "N" => x.abs() + y.abs() <= radius,
        "C" => x * x + y * y <= radius * radius + radius,
        "2" => x * x + y * y <= radius * radius,
        "B" => (x + y) % 2 != 0,
        "D" => (x + y) % 2 == 0,
        "+" => x == 0 || y == 0,
        "X" => x.abs() == y.abs(),
        "*" => x == 0 || y == 0 || x.abs() == y.abs(),
        "#" => x.abs() == 1 || y.abs() == 1,
        "H" => (x - y).abs() <= radius,
        "A" => x == 0 || y == 0 || x == y,
        _ => return None,
    })
}

impl Fields {
    fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<usize>> = text.split(',').map(|it| it.parse().ok()).collect();
        // The spelling of the first papers on these rules.
        if let Some(&[radius, b, birth, s, survival]) = numbers.as_deref() {
            return Self::parse(&format!("R{radius},C0,M1,S{s}..{survival},B{b}..{birth}"));
        }
        let (mut fields, mut keys) =
            (Self { neighbourhood: "M".into(), ..Self::default() }, String::new());
        for part in text.strip_prefix('R').map(|_| text.split(','))? {
            let value = part.strip_prefix(|it: char| it.is_ascii_alphabetic());
            keys.extend(value.and(part.chars().next()));
            let span = |text: &str| {
                let (low, high) =
                    text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
                Some(low.parse().ok()?..=high.parse().ok()?)
            };
            match (keys.chars().last()?, value) {
                ('R', Some(value)) => fields.radius = value.parse().ok()?,
                ('C', Some(value)) => fields.states = value.parse().ok()?,
                ('M', Some(value @ ("0" | "1"))) => fields.counts_itself = Some(value == "1"),
                ('N', Some(value)) => fields.neighbourhood = value.into(),
                ('S' | 'B', _) if value.unwrap_or(part).is_empty() => {}
                ('S', _) => fields.survival.push(span(value.unwrap_or(part))?),
                ('B', _) => fields.birth.push(span(value.unwrap_or(part))?),
                _ => return None,
            }
        }
        let is_there =
            |key, times: RangeInclusive<usize>| times.contains(&keys.matches(key).count());
        let is_whole = "RSB".chars().all(|key| is_there(key, 1..=1));
        (is_whole && "CMN".chars().all(|key| is_there(key, 0..=1))).then_some(fields)
    }

    /// As Golly spells it.
    fn name(&self) -> String {
        let Self { radius, states, survival, birth, neighbourhood, .. } = self;
        let list = |spans: &[RangeInclusive<usize>], dash| {
            let spell = |it: &RangeInclusive<usize>| match it.start() == it.end() && dash == "-" {
                true => it.start().to_string(),
                false => format!("{}{dash}{}", it.start(), it.end()),
            };
            spans.iter().map(spell).collect::<Vec<_>>().join(",")
        };
        let (middle, dash) = match self.counts_itself {
            Some(counts) => (format!(",M{}", u8::from(counts)), ".."),
            None => (String::new(), "-"),
        };
        let (survival, birth) = (list(survival, dash), list(birth, dash));
        let states = if *states > 2 { *states } else { 0 };
        format!("R{radius},C{states}{middle},S{survival},B{birth},N{neighbourhood}")
    }

    fn offsets(&self) -> Result<Vec<[i32; 2]>, String> {
        let (radius, kind) = (self.radius as i32, &self.neighbourhood);
        let unsupported = || {
            let what = match kind.chars().next() {
                Some('W' | 'G') => "a weighted neighbourhood",
                Some('L') => "a triangular neighbourhood",
                Some('@') => "a custom neighbourhood",
                _ => "a neighbourhood other than M, N, C, 2, B, D, +, X, *, #, H and A",
            };
            format!("has {what}, which Lifepool does not run")
        };
        is_neighbour(kind, radius, [0, 0]).ok_or_else(unsupported)?;
        let is_counted = |offset: &[i32; 2]| match offset {
            [0, 0] => self.counts_itself == Some(true),
            _ => is_neighbour(kind, radius, *offset) == Some(true),
        };
        Ok(square(-radius..=radius).filter(is_counted).collect())
    }

    fn define(&self) -> Result<Definition, String> {
        if !(1..=MAX_RADIUS).contains(&self.radius) {
            return Err(format!("has range {}, and Lifepool runs 1 to {MAX_RADIUS}", self.radius));
        }
        if self.states > MAX_STATES {
            return Err(format!("has {} states, and Lifepool runs 2 to {MAX_STATES}", self.states));
        }
        let (offsets, aging) = (self.offsets()?, Aging::Fading(self.states.max(2)));
        let mut spans = self.birth.iter().chain(&self.survival);
        if let Some(span) = spans.find(|span| span.is_empty() || *span.start() > offsets.len() + 1)
        {
            let (low, high, most) = (span.start(), span.end(), offsets.len());
            return Err(format!("asks for {low} to {high} living cells, and counts 0 to {most}"));
        }
        let lives = |is_alive: bool, count: usize| {
            if is_alive { &self.survival } else { &self.birth }.iter().any(|it| it.contains(&count))
        };
        let test = |inverts_input: bool, inverts_output: bool| {
            LifeTest::Range(RangeRule::new(self, &offsets, |is_alive, count| {
                let count = if inverts_input { offsets.len() - count } else { count };
                lives(is_alive != inverts_input, count) != inverts_output
            }))
        };
        let tests =
            LifeTest::for_background(lives(false, 0), lives(true, offsets.len()), aging, test)?;
        let about = format!("Cells count the living ones up to {} cells away.", self.radius);
        Ok(Definition::living(self.name(), &about, tests, aging))
    }
}

fn square(along: RangeInclusive<i32>) -> impl Iterator<Item = [i32; 2]> {
    along.clone().flat_map(move |y| along.clone().map(move |x| [x, y]))
}

impl RangeRule {
    /// Nothing if `text` is no such rulestring, and the end of a sentence if it cannot be run.
    pub(crate) fn define(text: &str) -> Option<Result<Definition, String>> {
        Fields::parse(&text.to_ascii_uppercase().replace(char::is_whitespace, ""))
            .map(|it| it.define())
    }

    fn new(fields: &Fields, offsets: &[[i32; 2]], lives: impl Fn(bool, usize) -> bool) -> Self {
        let living = [false, true].into_iter().flat_map(|is_alive| {
            let counts = (0..=offsets.len()).filter(|count| lives(is_alive, *count));
            Vec::from_iter(counts.map(|count| count as u16 + u16::from(is_alive) * ALIVE_WEIGHT))
        });
        let living: Vec<u16> = living.collect();
        let accepted =
            living.chunk_by(|a, b| a + 1 == *b).map(|it| it[0]..=it[it.len() - 1]).collect();

        let radius = fields.radius as i32;
        let weights: rustc_hash::FxHashSet<_> = offsets.iter().collect();
        let weight = |at| u16::from(weights.contains(&at)) + u16::from(at == [0, 0]) * ALIVE_WEIGHT;
        // Differences of the weights undo the sums. They are 0 but where the neighbourhood has corners.
        let terms_for = |stride: i32| {
            let term = |[x, y]: [i32; 2]| {
                let plus = weight([x, y]) + weight([x + stride, y + stride]);
                ([x, y], plus.wrapping_sub(weight([x + stride, y]) + weight([x, y + stride])))
            };
            Vec::from_iter(square(-radius - stride..=radius).map(term).filter(|it| it.1 != 0))
        };
        let (near, far) = (terms_for(1), terms_for(2));
        let (stride, terms) = if near.len() <= far.len() { (1, near) } else { (2, far) };
        let is_hexagonal = ["H", "A"].contains(&&*fields.neighbourhood);
        Self {
            radius: fields.radius,
            is_hexagonal,
            offsets: offsets.into(),
            accepted,
            stride,
            terms,
        }
    }

    pub(super) fn count(&self, is_alive: impl Fn([i32; 2]) -> bool) -> u16 {
        self.offsets.iter().filter(|offset| is_alive(**offset)).count() as u16
    }

    pub(super) fn lives(&self, is_alive: bool, count: u16) -> bool {
        self.accepted.iter().any(|it| it.contains(&(count + u16::from(is_alive) * ALIVE_WEIGHT)))
    }
}
