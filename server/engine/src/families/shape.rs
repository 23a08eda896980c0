//! Rules that look at which of the nearest cells are alive, and not only at how many.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::hensel::{self, Half};
use super::{Aging, Circuit, Definition, LifeTest};

/// A shape's index has a bit for each of nine cells in reading order, the first highest.
pub(super) const CENTRE: usize = bit_at([0, 0]);
const ALL: usize = 511;

/// Golly ignores the bits that are left over, and the padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) const fn bit_at([dx, dy]: [i32; 2]) -> usize {
    1 << (4 - 3 * dy - dx)
}

fn nine_cells() -> impl Iterator<Item = [i32; 2]> {
    (0..9).map(|at| [at % 3 - 1, at / 3 - 1])
}

pub(super) fn index_of(is_alive: impl Fn([i32; 2]) -> bool) -> usize {
    nine_cells().filter(|offset| is_alive(*offset)).map(bit_at).sum()
}

/// An index, turned and mirrored in all eight ways.
pub(super) fn symmetries(index: usize) -> impl Iterator<Item = usize> {
    (0..8).map(move |way| {
        index_of(|[x, y]| {
            let [x, y] = [x * (1 - (way & 1) * 2), y * (1 - (way & 2))];
            index & bit_at(if way < 4 { [x, y] } else { [y, x] }) != 0
        })
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub(crate) fn has(self, [dx, dy]: [i32; 2]) -> bool {
        match self {
            Self::Moore => [dx, dy] != [0, 0],
            Self::Hexagonal => dx + dy != 0,
            Self::VonNeumann => dx.abs() + dy.abs() == 1,
        }
    }

    pub(super) fn offsets(self) -> impl Iterator<Item = [i32; 2]> {
        nine_cells().filter(move |offset| self.has(*offset))
    }

    fn count(self, index: usize) -> usize {
        self.offsets().filter(|offset| index & bit_at(*offset) != 0).count()
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// Whether a cell is alive next, for each way in which it and its neighbours are alive.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    lives: [bool; ALL + 1],
    pub(super) neighbourhood: Neighbourhood,
    /// The rulestring of two states, and that of more, without their number.
    names: [String; 2],
    about: &'static str,
}

impl Shape {
    /// From the halves of a rulestring, with or without Hensel's letters.
    pub(crate) fn of_halves(birth: &str, survival: &str, on: Neighbourhood) -> Option<Self> {
        let halves = [Half::parse(birth)?, Half::parse(survival)?];
        let counts = halves[0].counts().zip(halves[1].counts());
        let fits = |(birth, survival): &(Vec<usize>, Vec<usize>)| {
            birth.iter().chain(survival).all(|count| *count <= on.count(ALL))
        };
        if on != Neighbourhood::Moore && !counts.as_ref().is_some_and(fits) {
            return None;
        }
        let lives = std::array::from_fn(|index| {
            let seen = index & index_of(|offset| on.has(offset));
            halves[usize::from(index & CENTRE != 0)].takes(on.count(seen), hensel::letter_of(seen))
        });
        let about = match on {
            Neighbourhood::Hexagonal => "Cells are hexagons, with six neighbours each.",
            Neighbourhood::VonNeumann => "Cells count only the four neighbours at their sides.",
            _ if counts.is_none() => "It matters where a cell's living neighbours lie.",
            _ => "Cells are born and die by how many living neighbours they have.",
        };
        let [birth, survival] = halves.map(|half| half.text());
        let names = [format!("B{birth}/S{survival}"), format!("{survival}/{birth}")];
        Some(Self { lives, neighbourhood: on, names, about })
    }

    /// From what follows `MAP`. Gives the rest of the text too.
    pub(crate) fn of_map(text: &str) -> Option<(Self, &str)> {
        use Neighbourhood::*;
        [(Moore, 86), (Hexagonal, 22), (VonNeumann, 6)].into_iter().find_map(|(on, length)| {
            let (code, rest) = text.split_at_checked(length)?;
            let (bytes, rest) = (BASE64.decode(code).ok()?, rest.trim_start_matches('='));
            let lives = std::array::from_fn(|index| {
                let seen = nine_cells().filter(|offset| on.has(*offset) || *offset == [0, 0]);
                let at = seen.fold(0, |at, it| at << 1 | usize::from(index & bit_at(it) != 0));
                bytes[at / 8] << (at % 8) >= 0x80
            });
            let name = format!("MAP{}", BASE64.encode(bytes));
            let about = "A table gives the outcome of every arrangement of living neighbours.";
            let shape = Self { lives, neighbourhood: on, names: [name.clone(), name], about };
            (rest.is_empty() || rest.starts_with('/')).then_some((shape, rest))
        })
    }

    pub(crate) fn of_wolfram(number: u8) -> Self {
        let lives =
            std::array::from_fn(|index| index & CENTRE != 0 || number >> (index >> 6) & 1 == 1);
        let about = "Each row grows from the one above it, and living cells stay.";
        let names = [format!("W{number}"), String::new()];
        Self { lives, neighbourhood: Neighbourhood::Moore, names, about }
    }

    pub(super) fn lives(&self, index: usize) -> bool {
        self.lives[index]
    }

    pub(super) fn is_isotropic(&self) -> bool {
        (0..=ALL).all(|index| symmetries(index).all(|image| self.lives[image] == self.lives[index]))
    }

    /// The neighbours in words, such as "3 living neighbours, in the shape 3a".
    pub(super) fn describe(&self, index: usize) -> String {
        let count = self.neighbourhood.count(index);
        let words = format!("{count} living neighbour{}", if count == 1 { "" } else { "s" });
        let is_alike =
            |it: &usize| (it ^ index) & CENTRE == 0 && self.neighbourhood.count(*it) == count;
        match (0..=ALL).filter(is_alike).all(|other| self.lives[other] == self.lives[index]) {
            true => words,
            false if self.is_isotropic() => {
                format!("{words}, in the shape {count}{}", hensel::letter_of(index))
            }
            false => format!("{words} in these places"),
        }
    }

    /// As Golly spells it.
    pub(crate) fn name(&self, aging: Aging) -> String {
        let is_map = self.names[0].starts_with("MAP");
        let ([plain, fading], suffix) =
            (&self.names, if is_map { "" } else { self.neighbourhood.suffix() });
        match aging {
            Aging::Fading(2) => format!("{plain}{suffix}"),
            Aging::Fading(states) => format!("{fading}/{states}{suffix}"),
            Aging::Marks(_) if plain == "B3/S23" && suffix.is_empty() => "LifeHistory".into(),
            Aging::Marks(_) => format!("{plain}{suffix}History"),
        }
    }

    pub(crate) fn with_marks(&self) -> Aging {
        Aging::Marks(self.neighbourhood)
    }

    pub(crate) fn define(&self, aging: Aging) -> Result<Definition, &'static str> {
        let test = |inverts_input: bool, inverts_output: bool| {
            let flip = if inverts_input { ALL } else { 0 };
            let lives = std::array::from_fn(|index| self.lives[index ^ flip] != inverts_output);
            LifeTest::Shape(Self { lives, ..self.clone() }.into(), Circuit::of(&lives))
        };
        let tests = LifeTest::for_background(self.lives[0], self.lives[ALL], aging, test)?;
        Ok(Definition::living(self.name(aging), self.about, tests, aging))
    }
}
