//! Reads the scenes from `library/scenes.toml` and their drawings.

use lifepool_engine::Pattern;
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Brush, ErrorCode, Refusal};
use serde::Deserialize;

use super::Item;
use super::layout::{Fit, Layout};

macro_rules! drawings {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../library/", $name, ".rle")))),*]
    };
}

/// What follows a scene's id in the names of its drawings for other screens.
const SCREEN_SHAPES: [&str; 4] = ["upright", "low", "small", "strip"];

const DRAWINGS: &[(&str, &str)] = &drawings![
    "welcome",
    "welcome-upright",
    "welcome-low",
    "welcome-small",
    "welcome-strip",
    "commons",
    "commons-upright",
    "garden",
    "garden-upright",
    "volcano",
    "volcano-upright",
    "hoppers",
    "hoppers-upright",
    "terraces",
    "terraces-upright",
    "sea",
    "sea-upright",
    "dam-break",
    "dam-break-upright",
    "plague-maze",
    "plague-maze-upright",
    "island",
    "island-upright",
    "spirals",
    "spirals-upright",
    "plague-ring",
    "plague-ring-upright",
    "gardens",
    "gardens-upright",
    "reef",
    "reef-upright",
    "chase",
    "chase-upright",
    "forest-fire",
    "forest-fire-upright",
    "spring",
    "spring-upright",
    "fuse",
    "fuse-upright",
];

#[derive(Deserialize)]
struct Scenes {
    scene: Vec<SceneEntry>,
}

/// The top of `scenes.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneEntry {
    id: String,
    name: String,
    about: String,
    speed: u32,
    brush: Brush,
    #[serde(default)]
    fit: Fit,
}

pub(super) fn items() -> impl Iterator<Item = Result<Item, Refusal>> {
    let Scenes { scene } =
        toml::from_str(include_str!("../../../library/scenes.toml")).expect("it is tested");
    scene.into_iter().map(SceneEntry::into_item)
}

fn drawing(name: &str) -> Option<&'static str> {
    DRAWINGS.iter().find(|(known, _)| *known == name).map(|(_, rle)| *rle)
}

impl SceneEntry {
    fn into_item(self) -> Result<Item, Refusal> {
        let Self { id, name, about, speed, brush, fit } = self;
        let wide = drawing(&id)
            .ok_or_else(|| ErrorCode::NotFound.because(format!("{id}.rle is not in DRAWINGS.")))?;
        let other_drawings = SCREEN_SHAPES
            .iter()
            .filter_map(|shape| drawing(&format!("{id}-{shape}")))
            .map(|rle| Ok(Pattern::read(rle.as_bytes(), None, MAX_SIDE)?.grid().clone()))
            .collect::<Result<_, Refusal>>()?;
        let rle = format!("#N {name}\n#C {about}\n{wide}");
        Ok(Item {
            speed: Some(speed),
            brush: Some(brush),
            layout: Some(Layout { fit, other_drawings }),
            ..Item::new(&id, "Scenes", &about, None, &rle)?
        })
    }
}
