//! What a creation keeps of its world, and the worlds that are made of that.

use std::sync::LazyLock;

use lifepool_engine::{Challenge, Grid, Ruleset, Scene, World};
use lifepool_protocol::{Brush, NewLabel, NewWorld, Play, Refusal};
use serde::{Deserialize, Serialize};

use super::settings::{self, Settings};

/// It holds nothing about people or access, and nothing that ties it to its world.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FrozenWorld {
    pub(crate) scene: Scene,
    pub(crate) speed: u32,
    paused: bool,
    brush: Option<Brush>,
    labels: Vec<NewLabel>,
    /// If it has one, the scene is its start.
    pub(crate) challenge: Option<Challenge>,
}

/// What a new world is made of.
pub(crate) struct Thawed {
    pub(crate) settings: Settings,
    pub(crate) world: World,
    pub(crate) labels: Vec<NewLabel>,
    pub(crate) challenge: Option<Challenge>,
}

impl FrozenWorld {
    pub(crate) fn new(settings: &Settings, scene: Scene, labels: Vec<NewLabel>) -> Self {
        let Settings { speed, paused, .. } = *settings;
        Self { scene, speed, paused, brush: settings.brush.clone(), labels, challenge: None }
    }

    /// One that begins as the challenge does, whatever was placed in it.
    pub(crate) fn with_challenge(self, challenge: Challenge) -> Self {
        Self { scene: challenge.start().clone(), paused: true, challenge: Some(challenge), ..self }
    }

    /// A built-in ruleset in other colours, or as an older version wrote it, is no invention.
    pub(crate) fn has_own_rules(&self) -> bool {
        static BUILT_IN: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
            Ruleset::presets().iter().filter_map(|it| Ruleset::parse(&it.name).ok()).collect()
        });
        fn behaviour(rules: &Ruleset) -> impl Iterator<Item = (&String, &Vec<String>)> {
            rules.palette().species.iter().map(|species| (&species.name, &species.rules))
        }
        !BUILT_IN.iter().any(|rules| behaviour(rules).eq(behaviour(&self.scene.laws.rules)))
    }

    /// An unlisted world with the creation's `title` and `description`.
    pub(crate) fn into_world(
        self,
        [title, description]: [String; 2],
        play: &Play,
        max_side: u32,
    ) -> Result<Thawed, Refusal> {
        let size = self.scene.grid.size().checked(max_side)?;
        let (words, world, labels) = match play.empty {
            Some(true) => {
                let palette = self.scene.laws.rules.palette();
                let words = [format!("New world of {:.40}", palette.name), String::new()];
                (words, World::new(self.scene.laws, Grid::new(size))?, Vec::new())
            }
            _ => ([title, description], self.scene.into(), self.labels),
        };
        let ([name, description], paused) = (words, play.paused.unwrap_or(self.paused));
        let request = NewWorld::builder().name(name).description(description).unlisted(true);
        let (usual, _) =
            settings::resolve(&request.speed(self.speed).paused(paused).build(), max_side)?;
        let challenge = self.challenge.filter(|_| play.empty != Some(true));
        Ok(Thawed { settings: Settings { brush: self.brush, ..usual }, world, labels, challenge })
    }
}
