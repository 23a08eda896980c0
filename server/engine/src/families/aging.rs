//! What cells remember besides being alive: how long ago they died, or their marks.

use lifepool_protocol::{Material, SpeciesRules};

use super::{Around, Neighbourhood};

/// The state of a History rule that kills the living beside it.
pub(crate) const KILLER: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aging {
    /// With this many states. Only 1 is alive, and a cell that dies passes through the further ones.
    Fading(usize),
    /// A History rule on this neighbourhood. The odd states are alive.
    Marks(Neighbourhood),
}

const VOID: (&str, &str, &str) = ("void", "#0e1016", "Empty space. Paint with it to erase.");
const MARKS: [(&str, &str, &str); 7] = [
    VOID,
    ("alive", "#7ee787", "A living cell, which leaves a trail where it dies."),
    ("trail", "#1f3a73", "Empty space where a cell has once lived."),
    ("marked alive", "#f4f1de", "A living cell on a marked place."),
    ("mark", "#d1495b", "An empty place that is marked, and stays so."),
    ("start alive", "#f6d743", "A living cell that has lived since the start. It leaves a mark."),
    ("killer", "#767d8f", "It never changes, and a living cell beside it dies."),
];

impl Aging {
    pub(super) fn is_alive(self, species: u8) -> bool {
        match self {
            Self::Fading(_) => species == 1,
            Self::Marks(_) => species % 2 == 1,
        }
    }

    pub(super) fn is_killed(self, around: Around) -> bool {
        let Self::Marks(neighbourhood) = self else { return false };
        self.is_alive(around([0, 0])) && neighbourhood.offsets().any(|it| around(it) == KILLER)
    }

    /// What `species` becomes, given whether the rule would have a living cell there.
    pub(super) fn next(self, species: u8, lives: bool) -> u8 {
        match (self, species, lives) {
            (Self::Fading(_), 0, _) | (Self::Fading(_), 1, true) => lives.into(),
            (Self::Fading(states), ..) => ((usize::from(species) + 1) % states) as u8,
            (Self::Marks(_), 0 | 2, true) => 1,
            (Self::Marks(_), 4, true) => 3,
            (Self::Marks(_), 1, false) => 2,
            (Self::Marks(_), 3 | 5, false) => 4,
            (Self::Marks(_), ..) => species,
        }
    }

    /// Why a cell's living neighbours have no say, if they have none.
    pub(super) fn overriding_reason(self, around: Around) -> Option<&'static str> {
        match (self, around([0, 0])) {
            (Self::Fading(_), 2..) => Some("It has died, and fades whatever its neighbours are."),
            (Self::Marks(_), KILLER) => Some("A killer never changes."),
            _ => self.is_killed(around).then_some("A killer beside it ends its life."),
        }
    }

    /// They have no rules of their own.
    pub(crate) fn species(self) -> Vec<SpeciesRules> {
        let entry = |number: usize, (name, color, about): (&str, &str, &str)| {
            let material = if number == 1 { Material::Life } else { Material::Flat };
            SpeciesRules::builder().name(name).color(color).about(about).material(material).build()
        };
        let Self::Fading(states) = self else {
            return MARKS.into_iter().enumerate().map(|(at, look)| entry(at, look)).collect();
        };
        let alive = ("alive", "#ebeef5", "Is born, lives on or dies by its living neighbours.");
        let dying = (2..states).map(|state| {
            let fade = |from: usize, to: usize| from - (from - to) * (state - 2) / (states - 2);
            let color = format!("#{:02x}{:02x}{:02x}", fade(90, 40), fade(160, 36), fade(255, 96));
            let about =
                "A cell that has died and is fading. Nothing is born here until it is gone.";
            entry(state, (&format!("dying{}", state - 1), &color, about))
        });
        [entry(0, VOID), entry(1, alive)].into_iter().chain(dying).collect()
    }
}
