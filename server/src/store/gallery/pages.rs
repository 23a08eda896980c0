//! Finding creations: one, or a page of those that a search matches.

use lifepool_protocol::Refusal;
use serde::Deserialize;

use super::GalleryStore;
use crate::store::sql::{Row, Statement, sql};
use crate::util::names;

/// Further words of a search are ignored.
const MAX_SEARCH_WORDS: usize = 12;

#[derive(Clone, Copy, Default, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CreationOrder {
    #[default]
    Newest,
    /// The most liked first, and the newest among equals.
    Liked,
}

/// The last creation of the page before. What is published or removed meanwhile shifts no page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageStart {
    pub(crate) likes: u64,
    pub(crate) serial: u64,
}

#[derive(Default)]
pub(crate) struct CreationFilter {
    /// Each of its words must occur, in any case.
    pub(crate) search: String,
    pub(crate) only_own_rules: bool,
    pub(crate) only_challenges: bool,
    pub(crate) remix_of: Option<String>,
    pub(crate) order: CreationOrder,
    pub(crate) after: Option<PageStart>,
}

pub(crate) struct CreationRow {
    pub(crate) id: String,
    pub(crate) place: PageStart,
    pub(crate) is_waiting: bool,
    pub(crate) has_own_rules: bool,
    pub(crate) is_challenge: bool,
    pub(crate) is_unlisted: bool,
    pub(crate) reports: u64,
    /// By the player who was named.
    pub(crate) is_liked: bool,
    pub(crate) details: Vec<u8>,
    pub(crate) remix_of: Option<String>,
    /// The details of that creation, while it is in the gallery.
    pub(crate) original: Option<Vec<u8>>,
}

/// We fold case ourselves, since SQLite does so only for ASCII and PostgreSQL by its locale. Going
/// through upper case makes `ß` equal `ss`, and `ς` equal `σ`.
pub(super) fn searchable(text: &str) -> String {
    let fold =
        |word: &str| names::normalized(&word.to_uppercase()).replace(char::is_control, "\u{fffd}");
    text.split_whitespace().map(fold).collect::<Vec<_>>().join(" ")
}

/// A pattern for `LIKE` in which no character of `word` is special.
fn containing(word: &str) -> String {
    format!("%{}%", word.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}

fn read(mut row: Row) -> Result<CreationRow, Refusal> {
    Ok(CreationRow {
        id: row.text()?,
        place: PageStart { likes: row.number()?, serial: row.number()? },
        is_waiting: row.number()? > 0,
        has_own_rules: row.number()? > 0,
        is_challenge: row.number()? > 0,
        is_unlisted: row.number()? > 0,
        reports: row.number()?,
        is_liked: row.number()? > 0,
        details: row.bytes()?,
        remix_of: Some(row.text()?).filter(|id| !id.is_empty()),
        original: row.bytes_or_null()?,
    })
}

impl GalleryStore {
    fn creations(&self, player: &str, which: Statement) -> Result<Vec<CreationRow>, Refusal> {
        let mut query = sql!(
            "SELECT id, likes, serial, waiting, own_rules, challenge, unlisted, reports,
                (SELECT count(*) FROM lifepool_creation_votes
                 WHERE creation = shown.id AND kind = 'like' AND player = ?),
                details, remix_of,
                (SELECT details FROM lifepool_creations WHERE id = shown.remix_of AND waiting = 0)
             FROM lifepool_creations shown",
            player
        );
        query.append(which);
        self.0.select(query)?.into_iter().map(read).collect()
    }

    /// Also one that waits for approval.
    pub(crate) fn find(&self, id: &str, player: &str) -> Result<Option<CreationRow>, Refusal> {
        Ok(self.creations(player, sql!("WHERE id = ?", id))?.pop())
    }

    /// None that is unlisted or waits for approval.
    pub(crate) fn page(
        &self,
        filter: &CreationFilter,
        player: &str,
        limit: u64,
    ) -> Result<Vec<CreationRow>, Refusal> {
        let mut which = sql!("WHERE waiting = 0 AND unlisted = 0");
        for word in searchable(&filter.search).split_whitespace().take(MAX_SEARCH_WORDS) {
            which.append(sql!("AND words LIKE ? ESCAPE '!'", &*containing(word)));
        }
        if filter.only_own_rules {
            which.append(sql!("AND own_rules = 1"));
        }
        if filter.only_challenges {
            which.append(sql!("AND challenge = 1"));
        }
        if let Some(original) = &filter.remix_of {
            which.append(sql!("AND remix_of = ?", &**original));
        }
        let start = PageStart { likes: u64::MAX, serial: u64::MAX };
        let PageStart { likes, serial } = filter.after.unwrap_or(start);
        which.append(match filter.order {
            CreationOrder::Newest => sql!("AND serial < ? ORDER BY serial DESC", serial),
            CreationOrder::Liked => {
                sql!("AND (likes, serial) < (?, ?) ORDER BY likes DESC, serial DESC", likes, serial)
            }
        });
        which.append(sql!("LIMIT ?", limit));
        self.creations(player, which)
    }

    /// The first of those that are reported or wait for approval, and how many there are in all.
    pub(crate) fn to_review(&self, limit: u64) -> Result<(Vec<CreationRow>, u64), Refusal> {
        let count = sql!("SELECT count(*) FROM lifepool_creations WHERE waiting + reports > 0");
        let first =
            sql!("WHERE waiting + reports > 0 ORDER BY reports DESC, serial LIMIT ?", limit);
        let total = self.0.select(count)?.pop().map_or(Ok(0), |mut row| row.number())?;
        Ok((self.creations("", first)?, total))
    }
}
