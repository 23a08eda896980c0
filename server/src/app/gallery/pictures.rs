//! The still and the moving picture of a creation. Neither is stored: they are made on demand.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use hashlink::LinkedHashMap;
use lifepool_engine::{Animation, Scene, World};
use lifepool_protocol::Refusal;
use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::common::area;

use crate::content::frozen_world::FrozenWorld;

/// Beyond this, the pictures that were asked for least recently are dropped.
const CACHE_BYTES: usize = 32 << 20;

/// An animation ends at whichever of these three it reaches first. The work is in tiles stepped.
const MAX_FRAMES: u32 = 90;
const MAX_BYTES: usize = 768 << 10;
const MAX_WORK: u64 = 1 << 16;
/// Shrinking so many cells to a picture counts as stepping one tile.
const CELLS_SHRUNK_PER_WORK: u64 = 1 << 14;
/// A faster world skips generations, up to so many from one frame to the next.
const FRAMES_PER_SECOND: u32 = 15;
const MAX_STEPS_PER_FRAME: u32 = 8;
/// A slower world is hurried, so that it is seen to move at once.
const MAX_DELAY_MS: u32 = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PictureKind {
    Thumbnail,
    Animation,
}

impl PictureKind {
    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Self::Thumbnail => "image/png",
            Self::Animation => "image/gif",
        }
    }

    /// It may take a while.
    pub(crate) fn render(self, world: FrozenWorld) -> Result<Bytes, Refusal> {
        Ok(match self {
            Self::Thumbnail => world.scene.thumbnail().into(),
            Self::Animation => animate(world)?.into(),
        })
    }
}

fn animate(FrozenWorld { scene, speed, .. }: FrozenWorld) -> Result<Vec<u8>, Refusal> {
    let speed = speed.clamp(1, FRAMES_PER_SECOND * MAX_STEPS_PER_FRAME);
    let steps = speed.div_ceil(FRAMES_PER_SECOND);
    let delay = (1000 * steps / speed).min(MAX_DELAY_MS);
    // The view of an endless world stays where it begins.
    let view = area::around(area::whole(scene.grid.size()), scene.grid.frame());
    let dots = |scene: &Scene| match scene.grid.is_endless() {
        true => scene.excerpt(view).map(|part| part.thumbnail_dots()),
        false => Ok(scene.thumbnail_dots()),
    };
    let mut gif = Animation::unscaled(&dots(&scene)?, delay)?;
    let (mut world, mut work) = (World::from(scene), 0);
    for _ in 0..MAX_FRAMES {
        gif.add(&dots(world.scene())?)?;
        work += world.grid().stored_tiles() as u64 * u64::from(TILE_SIDE.pow(2))
            / CELLS_SHRUNK_PER_WORK;
        if gif.bytes() > MAX_BYTES || work > MAX_WORK {
            break;
        }
        for _ in 0..steps {
            work += if work > MAX_WORK { 0 } else { world.step() };
        }
    }
    gif.finish()
}

/// By a creation's id. A creation never changes, so no entry goes stale.
#[derive(Default)]
pub(crate) struct PictureCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// The least recently used first.
    pictures: LinkedHashMap<(String, PictureKind), Bytes>,
    bytes: usize,
}

impl PictureCache {
    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self, id: &str, kind: PictureKind) -> Option<Bytes> {
        self.lock().pictures.to_back(&(id.to_owned(), kind)).cloned()
    }

    pub(crate) fn insert(&self, id: &str, kind: PictureKind, picture: Bytes) {
        let mut entries = self.lock();
        entries.bytes += picture.len();
        let replaced = entries.pictures.insert((id.to_owned(), kind), picture);
        entries.bytes -= replaced.map_or(0, |old| old.len());
        while entries.bytes > CACHE_BYTES
            && let Some((_, oldest)) = entries.pictures.pop_front()
        {
            entries.bytes -= oldest.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_drops_what_was_asked_for_least_recently() {
        let (cache, kind) = (PictureCache::default(), PictureKind::Animation);
        let half = Bytes::from(vec![0; CACHE_BYTES / 2]);
        ["a", "b", "b"].iter().for_each(|id| cache.insert(id, kind, half.clone()));
        assert!(cache.get("a", kind).is_some());
        cache.insert("c", kind, half);
        assert_eq!(["a", "b", "c"].map(|id| cache.get(id, kind).is_some()), [true, false, true]);
    }
}
