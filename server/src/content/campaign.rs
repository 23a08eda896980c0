//! The challenges that come with Lifepool. They are files in `library/challenges`.

use std::sync::LazyLock;

use lifepool_engine::Challenge;
use lifepool_protocol::{self as wire, Campaign, ChallengeInfo, ErrorCode, Refusal};
use serde::Deserialize;

#[derive(rust_embed::Embed)]
#[folder = "library/challenges"]
struct Files;

#[derive(Deserialize)]
struct Contents {
    chapter: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    title: String,
    about: String,
    challenges: Vec<String>,
}

fn file(name: &str) -> Vec<u8> {
    Files::get(&format!("{name}.toml")).expect("it is tested").data.into()
}

static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
    toml::from_slice::<Contents>(&file("campaign")).expect("it is tested").chapter
});

static CHALLENGES: LazyLock<Vec<(&str, Challenge)>> = LazyLock::new(|| {
    ids().map(|id| (id, Challenge::read(&file(id)).expect("it is tested"))).collect()
});

/// In the order of play.
pub fn ids() -> impl Iterator<Item = &'static str> {
    CHAPTERS.iter().flat_map(|chapter| &chapter.challenges).map(String::as_str)
}

/// The challenge with this id.
pub fn find(id: &str) -> Result<&'static Challenge, Refusal> {
    let found = CHALLENGES.iter().find(|(own, _)| *own == id).map(|(_, challenge)| challenge);
    found.ok_or_else(|| ErrorCode::NotFound.because("The campaign has no such challenge."))
}

pub(crate) fn describe() -> Campaign {
    let info = |id: &String| {
        let challenge = find(id).ok()?;
        let info =
            ChallengeInfo::builder().id(id.clone()).challenge(challenge.definition().clone());
        Some(info.goals(challenge.goal_sentences()).build())
    };
    let chapters = CHAPTERS.iter().map(|Chapter { title, about, challenges }| {
        let chapter = wire::Chapter::builder().title(title.clone()).about(about.clone());
        chapter.challenges(challenges.iter().filter_map(info).collect()).build()
    });
    Campaign::builder().chapters(chapters.collect()).build()
}
