//! A world as one file that any server can take. `docs/storage.md` gives the format.

use lifepool_engine::{Pattern, Scene, World};
use lifepool_protocol::{Access, Edges, ErrorCode::BadFile, NewWorld, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::settings::{self, Settings};

const FORMAT: &str = "lifepool-world";
const VERSION: u32 = 1;
/// Leaves room to count on below 2⁵³, where browsers begin to round.
const MAX_GENERATION: u64 = 1 << 52;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct WorldFile {
    format: String,
    version: u32,
    name: String,
    width: u32,
    height: u32,
    edges: Edges,
    seed: u64,
    speed: u32,
    paused: bool,
    access: Access,
    generation: u64,
    rules: String,
    /// RLE without a rule, since the rules above may share their name with others.
    cells: String,
}

pub(crate) fn write(settings: Settings, scene: &Scene) -> String {
    let size = scene.grid.size();
    let file = WorldFile {
        format: FORMAT.into(),
        version: VERSION,
        name: settings.name,
        width: size.width,
        height: size.height,
        edges: scene.laws.edges,
        seed: scene.laws.seed,
        speed: settings.speed,
        paused: settings.paused,
        access: settings.access,
        generation: scene.generation,
        rules: scene.laws.rules.source().into(),
        cells: scene.grid.to_rle(),
    };
    serde_json::to_string_pretty(&file).expect("it is plain data, written to memory") + "\n"
}

pub(crate) fn read(bytes: &[u8], max_side: u32) -> Result<(Settings, World), Refusal> {
    let text = lifepool_engine::decode_text(bytes);
    let label: Label = parse(&text)?;
    if label.format != FORMAT {
        return Err(BadFile.because("This is not a Lifepool world file."));
    }
    if label.version > VERSION {
        return Err(BadFile.because(format!(
            "This file is from a newer version of Lifepool (format {}, and this server reads up to \
             {VERSION}).",
            label.version
        )));
    }
    let file: WorldFile = parse(&text)?;
    if file.generation > MAX_GENERATION {
        return Err(BadFile.because(format!("A generation is {MAX_GENERATION} at most.")));
    }

    let wish = NewWorld::builder().name(file.name).width(file.width).height(file.height);
    let wish = wish.rules(file.rules).edges(file.edges).seed(file.seed).speed(file.speed);
    let (settings, empty) =
        settings::resolve(&wish.paused(file.paused).access(file.access).build(), max_side)?;
    let mut scene = empty.scene().clone();
    let cells = Pattern::read(file.cells.as_bytes(), Some(&scene.laws.rules), max_side)?;
    (scene.grid, scene.generation) = (cells.centred_in(scene.grid.size())?, file.generation);
    scene.laws.admit(&scene.grid)?;
    Ok((settings, scene.into()))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| {
        BadFile.because(format!(
            "This is not a whole Lifepool world file: {:.200}.",
            error.to_string()
        ))
    })
}
