//! The meaning of a ruleset, one cell at a time, sharing no code with the engine.

use std::fmt::Write;

const PLACES: [(&str, i64, i64); 8] = [
    ("below", 0, 1),
    ("above", 0, -1),
    ("below-left", -1, 1),
    ("below-right", 1, 1),
    ("above-left", -1, -1),
    ("above-right", 1, -1),
    ("left", -1, 0),
    ("right", 1, 0),
];

fn places(bits: u8) -> impl Iterator<Item = (&'static str, i64, i64)> {
    (0..8).filter(move |at| bits >> at & 1 == 1).map(|at| PLACES[at])
}

fn names(bits: u8) -> String {
    places(bits).map(|(name, ..)| name).collect::<Vec<_>>().join(",")
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Become(u8),
    Move(i64, i64),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) to: u8,
    /// The group that is counted, a bit for each accepted count, and one for each place in `PLACES`.
    pub(crate) when: Vec<(usize, u16, u8)>,
    /// In place of `to`: the group to swap with, and where.
    pub(crate) swap: Option<(usize, u8)>,
    pub(crate) chance: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) groups: Vec<Vec<u8>>,
    pub(crate) by_species: Vec<Vec<Rule>>,
}

impl Rules {
    pub(crate) fn to_toml(&self) -> String {
        let mut toml = String::from("name = 'random'\n[groups]\n");
        for (index, members) in self.groups.iter().enumerate() {
            let members: Vec<_> = members.iter().map(|species| format!("s{species}")).collect();
            writeln!(toml, "g{index} = {members:?}").unwrap();
        }
        for (species, rules) in self.by_species.iter().enumerate() {
            writeln!(toml, "[[species]]\nname = 's{species}'\ncolor = '#000000'").unwrap();
            for Rule { to, when, swap, chance } in rules {
                let outcome = match swap {
                    Some((group, among)) => {
                        format!("swap = '{}'\nwith = 'g{group}'", names(*among))
                    }
                    None => format!("to = 's{to}'"),
                };
                writeln!(toml, "[[species.rules]]\n{outcome}\nchance = {chance:?}").unwrap();
                for (group, accepted, among) in when {
                    let counts = (0..9).filter(|count| accepted >> count & 1 == 1);
                    let counts: Vec<_> = counts.map(|count| count.to_string()).collect();
                    writeln!(toml, "when.g{group}.'{}' = '{}'", names(*among), counts.join(","))
                        .unwrap();
                }
            }
        }
        toml
    }
}

pub(crate) struct Oracle {
    pub(crate) rules: Rules,
    pub(crate) rows: Vec<Vec<u8>>,
    pub(crate) wrap: bool,
    pub(crate) seed: u64,
    pub(crate) generation: u64,
}

fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D049BB133111EB);
    z ^ (z >> 31)
}

impl Oracle {
    pub(crate) fn step(&mut self) {
        let row = |y| (0..self.rows[0].len()).map(|x| self.next(x as i64, y as i64)).collect();
        self.rows = (0..self.rows.len()).map(row).collect();
        self.generation += 1;
    }

    /// Nothing beyond a dead edge.
    fn inside(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let place = (x.rem_euclid(self.rows[0].len() as i64), y.rem_euclid(self.rows.len() as i64));
        (self.wrap || place == (x, y)).then_some(place)
    }

    fn at(&self, x: i64, y: i64) -> u8 {
        self.inside(x, y).map_or(0, |(x, y)| self.rows[y as usize][x as usize])
    }

    /// The ways to move, in the order that the cells of a row prefer.
    fn moves(&self, y: i64) -> [(i64, i64); 8] {
        let row = mix(mix(self.seed) ^ y as u64);
        let leans_left = mix(row.wrapping_add((self.generation + row % 32) / 32)) % 2 == 1;
        PLACES.map(|(_, dx, dy)| (if leans_left { dx } else { -dx }, dy))
    }

    fn wish(&self, x: i64, y: i64) -> Wish {
        let is_in =
            |group: usize, dx, dy| self.rules.groups[group].contains(&self.at(x + dx, y + dy));
        let species = self.at(x, y);
        for (position, rule) in self.rules.by_species[usize::from(species)].iter().enumerate() {
            let holds = rule.when.iter().all(|&(group, accepted, among)| {
                accepted >> places(among).filter(|(_, dx, dy)| is_in(group, *dx, *dy)).count() & 1
                    == 1
            });
            let key = mix(mix(self.seed).wrapping_add(self.generation));
            let roll = mix(key.wrapping_add((position as u64) << 48 | (y as u64) << 24 | x as u64));
            if !holds || roll >> 32 >= (rule.chance * 4294967296.0) as u64 {
                continue;
            }
            let Some((group, among)) = rule.swap else { return Wish::Become(rule.to) };
            let is_open = |&(dx, dy): &(i64, i64)| {
                places(among).any(|(_, x, y)| (x, y) == (dx, dy))
                    && self.inside(x + dx, y + dy).is_some()
                    && is_in(group, dx, dy)
            };
            if let Some((dx, dy)) = self.moves(y).into_iter().find(is_open) {
                return Wish::Move(dx, dy);
            }
        }
        Wish::Become(species)
    }

    /// The move by which a neighbour comes into this cell.
    fn arrival(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (x, y) = self.inside(x, y)?;
        let may_swap = self.rules.by_species.iter().flatten().any(|rule| rule.swap.is_some());
        if !may_swap || self.wish(x, y) != Wish::Become(self.at(x, y)) {
            return None;
        }
        self.moves(y).into_iter().find(|&(dx, dy)| {
            self.inside(x - dx, y - dy).is_some_and(|(x, y)| self.wish(x, y) == Wish::Move(dx, dy))
        })
    }

    pub(crate) fn next(&self, x: i64, y: i64) -> u8 {
        match (self.wish(x, y), self.arrival(x, y)) {
            (_, Some((dx, dy))) => self.at(x - dx, y - dy),
            (Wish::Become(species), _) => species,
            (Wish::Move(dx, dy), _) if self.arrival(x + dx, y + dy) == Some((dx, dy)) => {
                self.at(x + dx, y + dy)
            }
            _ => self.at(x, y),
        }
    }
}
