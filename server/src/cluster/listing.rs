//! Pages of worlds in the lobby's order: from memory on one server, from the database in a cluster.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use lifepool_protocol::{ErrorCode, Refusal, WorldLoad, decode, encode};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::lease::HEARTBEAT;
use super::load::{LoadReport, LocalLoad, load_of};
use super::placement::Cluster;
use crate::content::starters;
use crate::limits::Usage;
use crate::store::{NamedWorld, WorldFilter, sort_name};
use crate::util::names;

const MAX_PAGE: usize = 1000;
const MAX_SEARCH: usize = 100;

/// A place in the order: the starters, then the busiest, and then by name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Position(usize, Reverse<u32>, NamedWorld);

impl Position {
    fn of(world: NamedWorld, players: u32) -> Self {
        match starters::position(&world.1) {
            Some(rank) => Self(rank, Reverse(0), world),
            None => Self(starters::ALL.len(), Reverse(players), world),
        }
    }

    /// Its name and id, if only those decide where it comes.
    fn among_empty_worlds(self) -> Option<NamedWorld> {
        (self.0 >= starters::ALL.len() && self.1 == Reverse(0)).then_some(self.2)
    }

    fn parse(text: &str) -> Option<Self> {
        let position: Self = decode(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?).ok()?;
        // PostgreSQL's text cannot hold that character.
        let (name, id) = &position.2;
        (!name.contains('\0') && !id.contains('\0')).then_some(position)
    }
}

#[derive(Clone)]
pub(crate) struct PageRequest {
    filter: WorldFilter,
    after: Option<Position>,
    count: usize,
}

pub(crate) struct Page {
    pub(crate) worlds: Vec<WorldLoad>,
    pub(crate) next: Option<String>,
}

impl PageRequest {
    /// Without a `limit` the page has every world, as programs for the first release expect.
    pub(crate) fn new(
        search: &str,
        after: Option<&str>,
        limit: Option<usize>,
        only_listed: bool,
    ) -> Result<Self, Refusal> {
        if limit.is_some_and(|limit| !(1..=MAX_PAGE).contains(&limit)) {
            return Err(
                ErrorCode::OutOfRange.because(format!("A page has 1 to {MAX_PAGE} worlds."))
            );
        }
        let unknown = || ErrorCode::Malformed.because("Give a page's `next` as `after`.");
        let after = after.map(|text| Position::parse(text).ok_or_else(unknown)).transpose()?;
        let search = sort_name(&names::paragraph("A search", search, MAX_SEARCH)?);
        let count = limit.unwrap_or(u32::MAX as usize - 1);
        Ok(Self { filter: WorldFilter { search, only_listed }, after, count })
    }

    /// The ids on the page, and where the next begins.
    fn choose(&self, mut all: Vec<Position>) -> (Vec<String>, Option<String>) {
        all.retain(|position| Some(position) > self.after.as_ref());
        let has_more = all.len() > self.count;
        if has_more {
            all.select_nth_unstable(self.count);
            all.truncate(self.count);
        }
        all.sort_unstable();
        let next =
            all.last().filter(|_| has_more).map(|it| BASE64_URL_SAFE_NO_PAD.encode(encode(it)));
        (all.into_iter().map(|Position(.., (_, id))| id).collect(), next)
    }

    /// A world may have become private since it was chosen.
    fn page(&self, mut worlds: Vec<WorldLoad>, next: Option<String>) -> Page {
        worlds.retain(|world| self.filter.pick(&world.status.info).is_some());
        Page { worlds, next }
    }
}

impl LocalLoad {
    pub(crate) fn page(&self, request: &PageRequest) -> Page {
        let (ids, next) = request.choose(self.registry.collect(|world| {
            let info = Some(&world.status.info).filter(|_| world.state.is_readable())?;
            Some(Position::of((request.filter.pick(info)?, info.id.clone()), world.status.players))
        }));
        let load = |id: &String| Some(load_of(&self.registry.get(id)?.ok()?.summary()));
        request.page(ids.iter().filter_map(load).collect(), next)
    }

    /// With what each world takes.
    pub(crate) fn totals(&self) -> (LoadReport, Vec<Usage>) {
        let usage = self.registry.collect(|it| it.state.is_readable().then_some(it.usage));
        (self.report_without_worlds(), usage)
    }
}

impl Cluster {
    /// The sum of the nodes' reports. They are read again only as often as they can change.
    async fn live(&self) -> Result<Arc<LoadReport>, Refusal> {
        let mut kept = self.reports.lock().await;
        if let Some((_, report)) = kept.as_ref().filter(|(read, _)| read.elapsed() < HEARTBEAT / 2)
        {
            return Ok(report.clone());
        }
        let report = self.node.query(|database| Ok(LoadReport::sum(&database.reports()?))).await?;
        Ok(kept.insert((Instant::now(), report.into())).1.clone())
    }

    /// Those of the worlds that can be read, in the same order.
    pub(crate) async fn loads(&self, mut ids: Vec<String>) -> Result<Vec<WorldLoad>, Refusal> {
        let live = self.live().await?;
        ids.retain(|id| !live.damaged.contains(id));
        let listings = self.node.query(|database| database.listings(ids)).await?;
        Ok(listings.into_iter().map(|listing| live.complete(listing)).collect())
    }

    /// The few worlds with players are sorted here, and all the others by the database's index.
    pub(crate) async fn page(&self, request: &PageRequest) -> Result<Page, Refusal> {
        let (live, asked) = (self.live().await?, request.clone());
        let chosen = self.node.query(move |database| {
            let busy = live.worlds.iter().map(|it| (&*it.status.info.id, it.status.players));
            let busy = busy.filter(|(_, players)| *players > 0);
            let players: HashMap<_, _> = busy.chain(starters::ALL.map(|(id, _)| (id, 0))).collect();
            let (ids, filter) = (Vec::from_iter(players.keys().copied()), &asked.filter);
            let after = asked.after.clone().and_then(Position::among_empty_worlds);
            let mut worlds = database.worlds_among(filter, ids.clone())?;
            worlds.extend(database.worlds_after(
                filter,
                after.unwrap_or_default(),
                ids,
                asked.count + 1,
            )?);
            let position = |world: NamedWorld| {
                let players = players.get(&*world.1).copied().unwrap_or(0);
                Position::of(world, players)
            };
            Ok(asked.choose(worlds.into_iter().map(position).collect()))
        });
        let (ids, next) = chosen.await?;
        Ok(request.page(self.loads(ids).await?, next))
    }

    /// With what the worlds of each creator take.
    pub(crate) async fn totals(&self) -> Result<(LoadReport, Vec<Usage>), Refusal> {
        let stored =
            self.node.query(|it| Ok((it.worlds_without_a_head()?, it.usage_outside(None)?)));
        let ((headless, usage), live) = (stored.await?, self.live().await?);
        let damaged = live.damaged.iter().cloned().chain(headless).collect();
        let report = LoadReport { worlds: Vec::new(), damaged, ..*live };
        Ok((report, usage.into_iter().map(|(_, usage)| usage).collect()))
    }
}
