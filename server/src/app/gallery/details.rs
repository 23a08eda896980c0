//! What is stored about a creation for pages to show.

use lifepool_engine::read_record;
use lifepool_protocol::limits::{MAX_PLAYER_NAME, MAX_WORLD_NAME};
use lifepool_protocol::{Creation, Original, Publish, Refusal, Size, encode};
use serde::{Deserialize, Serialize};

use crate::access::KeyDigest;
use crate::content::frozen_world::FrozenWorld;
use crate::content::settings::checked_description;
use crate::store::{CreationRow, NewCreation};
use crate::util::{names, unix_time};

/// A publisher's words, once they are checked.
#[derive(Serialize, Deserialize)]
pub(crate) struct Credits {
    pub(super) title: String,
    pub(super) author: String,
    pub(super) description: String,
}

impl Credits {
    /// `description` is the world's.
    pub(crate) fn checked(request: &Publish, description: &str) -> Result<Self, Refusal> {
        let author = request.author.as_deref().filter(|name| !names::is_blank(name));
        let author = author.map(|name| names::one_line("An author's name", name, MAX_PLAYER_NAME));
        Ok(Self {
            title: names::one_line("A title", &request.title, MAX_WORLD_NAME)?,
            author: author.transpose()?.unwrap_or_default(),
            description: checked_description(
                request.description.as_deref().unwrap_or(description),
            )?,
        })
    }
}

/// Nodes of other versions read it, so fields are only added.
#[derive(Serialize, Deserialize)]
pub(super) struct Details {
    credits: Credits,
    /// Withdraws it. Lifepool's own scenes have none.
    pub(super) key: Option<KeyDigest>,
    published: u64,
    size: Size,
    generation: u64,
    rules: String,
    #[serde(default)]
    endless: bool,
}

impl Details {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        read_record("This creation", Some(bytes))
    }
}

/// One that shows at once, and is from no address and no other creation. It may take a while.
pub(super) fn new_creation(
    id: String,
    credits: Credits,
    key: Option<KeyDigest>,
    world: &FrozenWorld,
) -> NewCreation {
    let (palette, has_own_rules) = (world.scene.laws.rules.palette(), world.has_own_rules());
    let mut words = vec![&*credits.title, &credits.author, &credits.description, &palette.name];
    if has_own_rules {
        words.push(&palette.about);
        words.extend(palette.species.iter().map(|species| &*species.name));
    }
    let (words, rules) = (words.join(" "), palette.name.clone());
    let (size, generation) = (world.scene.grid.size(), world.scene.generation);
    NewCreation {
        id,
        is_waiting: false,
        has_own_rules,
        is_challenge: world.challenge.is_some(),
        is_unlisted: false,
        address: None,
        remix_of: None,
        words,
        details: encode(&Details {
            credits,
            key,
            published: unix_time(),
            size,
            generation,
            rules,
            endless: world.scene.grid.is_endless(),
        }),
        content: encode(world),
    }
}

pub(super) fn describe(row: CreationRow) -> Result<Creation, Refusal> {
    let Details { credits, key, published, size, generation, rules, endless } =
        Details::read(&row.details)?;
    let original = row.original.and_then(|details| Details::read(&details).ok());
    let (title, author) = original.map(|it| (it.credits.title, it.credits.author)).unzip();
    let remix_of =
        row.remix_of.map(|id| Original::builder().id(id).maybe_title(title).maybe_author(author));
    Ok(Creation::builder()
        .id(row.id)
        .title(credits.title)
        .author(credits.author)
        .description(credits.description)
        .built_in(key.is_none())
        .published(published)
        .width(size.width)
        .height(size.height)
        .endless(endless)
        .generation(generation)
        .rules(rules)
        .own_rules(row.has_own_rules)
        .challenge(row.is_challenge)
        .unlisted(row.is_unlisted)
        .likes(row.place.likes)
        .liked(row.is_liked)
        .waiting(row.is_waiting)
        .maybe_remix_of(remix_of.map(|original| original.build()))
        .build())
}
