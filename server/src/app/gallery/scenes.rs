//! The library's scenes, with which every gallery starts.

use lifepool_protocol::{NewWorld, Refusal};

use super::Gallery;
use super::details::{Credits, new_creation};
use crate::content::frozen_world::FrozenWorld;
use crate::content::{library, settings};
use crate::limits::Allowance;
use crate::store::{GalleryStore, NewCreation};

const AUTHOR: &str = "Lifepool";

impl Gallery {
    /// Adds those that this database has never had, so one that the admin removed stays away.
    pub(super) async fn add_scenes(&self) -> Result<(), Refusal> {
        let max_side = self.config.max_side;
        self.queries.run(&Allowance::default(), move |store| add_missing(store, max_side)).await
    }
}

fn add_missing(store: &GalleryStore, max_side: u32) -> Result<(), Refusal> {
    let added = store.added_scenes()?;
    // The library's first is added last, and so is the newest.
    let entries = library::items().iter().rev().map(|item| &item.entry);
    let missing = entries.filter(|entry| entry.scene && !added.contains(&entry.id));
    // One that is too large for this server waits until it allows more.
    let scenes: Vec<NewCreation> = missing
        .filter_map(|entry| {
            let request = NewWorld::builder().scene(&entry.id).build();
            let (settings, world) = settings::resolve(&request, max_side).ok()?;
            let (title, description) = (entry.name.clone(), entry.about.clone());
            let credits = Credits { title, author: AUTHOR.into(), description };
            let world = FrozenWorld::new(&settings, world.scene().clone(), Vec::new());
            Some(new_creation(entry.id.clone(), credits, None, &world))
        })
        .collect();
    if scenes.is_empty() { Ok(()) } else { store.add_scenes(&scenes) }
}
