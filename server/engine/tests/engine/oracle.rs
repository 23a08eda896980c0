//! The meaning of a ruleset, one cell at a time, sharing no code with the engine.

use std::fmt::Write;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) to: u8,
    /// The group that is counted, and a bit for each accepted count.
    pub(crate) when: Vec<(usize, u16)>,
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
            for Rule { to, when, chance } in rules {
                writeln!(toml, "[[species.rules]]\nto = 's{to}'\nchance = {chance:?}").unwrap();
                for (group, accepted) in when {
                    let counts = (0..9).filter(|count| accepted >> count & 1 == 1);
                    let counts: Vec<_> = counts.map(|count| count.to_string()).collect();
                    writeln!(toml, "when.g{group} = '{}'", counts.join(",")).unwrap();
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

    fn at(&self, x: i64, y: i64) -> u8 {
        let (width, height) = (self.rows[0].len() as i64, self.rows.len() as i64);
        if !self.wrap && (x < 0 || y < 0 || x >= width || y >= height) {
            return 0;
        }
        self.rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
    }

    pub(crate) fn next(&self, x: i64, y: i64) -> u8 {
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.at(x + dx, y + dy));
        let species = self.at(x, y);
        for (position, rule) in self.rules.by_species[usize::from(species)].iter().enumerate() {
            let holds = rule.when.iter().all(|(group, accepted)| {
                let members = &self.rules.groups[*group];
                accepted >> around.iter().filter(|cell| members.contains(cell)).count() & 1 == 1
            });
            let key = mix(mix(self.seed).wrapping_add(self.generation));
            let roll = mix(key.wrapping_add((position as u64) << 48 | (y as u64) << 24 | x as u64));
            if holds && roll >> 32 < (rule.chance * 4294967296.0) as u64 {
                return rule.to;
            }
        }
        species
    }
}
