//! What pattern files say of themselves, and how a world that holds several passes that on.

use std::collections::HashSet;

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::Area;

/// A pattern's name, author and comments. Each of them is one line of plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Credit {
    /// What it is called.
    pub name: Option<String>,
    /// Who found or made it.
    pub author: Option<String>,
    /// The rest.
    pub comments: Vec<String>,
}

/// The credit of a pattern that was put into a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlacedCredit {
    /// What its file said.
    pub credit: Credit,
    /// Where it was put, with all its copies.
    pub area: Area,
    /// It was most of the world's cells then, so an export goes by its name.
    pub is_main: bool,
}

impl Credit {
    /// What a file says that holds all of these. No pattern's line repeats an earlier pattern's, so
    /// nothing piles up when that file is pasted back.
    pub fn of_all(placed: &[PlacedCredit]) -> Self {
        if let [PlacedCredit { credit, is_main: true, .. }] = placed {
            return credit.clone();
        }
        let (mut comments, mut said) = (Vec::new(), HashSet::new());
        for PlacedCredit { credit, .. } in placed {
            let lines = credit.heading().into_iter().chain(credit.comments.iter().cloned());
            let new: Vec<_> = lines.filter(|line| !said.contains(line)).collect();
            said.extend(new.iter().cloned());
            comments.extend(new);
        }
        Self { comments, ..Self::default() }
    }

    fn heading(&self) -> Option<String> {
        match (&self.name, &self.author) {
            (None, None) => None,
            (Some(name), None) => Some(format!("Includes {name}")),
            (name, Some(author)) => {
                Some(format!("Includes {}, by {author}", name.as_deref().unwrap_or("a pattern")))
            }
        }
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The lines that go before the header of RLE.
    pub fn to_rle(&self) -> String {
        self.to_lines(["#N ", "#O ", "#C "])
    }

    /// Its lines, behind the marks of a name, an author and a comment.
    #[doc(hidden)]
    pub fn to_lines(&self, marks: [&str; 3]) -> String {
        let fields = [self.name.as_slice(), self.author.as_slice(), &self.comments];
        let marked = marks.into_iter().zip(fields);
        marked
            .flat_map(|(mark, lines)| lines.iter().map(move |it| format!("{mark}{it}\n")))
            .collect()
    }

    /// What a copy of `area` says: it goes by the name of a pattern that is alone there.
    #[doc(hidden)]
    pub fn of_part(placed: &[PlacedCredit], area: Area) -> Self {
        let inside =
            placed.iter().filter(|it| crate::common::area::overlap(it.area, area).is_some());
        Self::of_all(&Vec::from_iter(inside.map(|it| PlacedCredit { is_main: true, ..it.clone() })))
    }
}
