//! A world as one file that any server can take. `docs/storage.md` gives the format.

use lifepool_engine::{Grid, Pattern, Scene, World};
use lifepool_protocol::common::area;
use lifepool_protocol::common::choices::POWERS;
use lifepool_protocol::limits::{MAX_BRUSH, MAX_GENERATION, MAX_LABEL_TEXT, MAX_LABELS};
use lifepool_protocol::{
    Access, Brush, Edges, ErrorCode::BadFile, NewLabel, NewWorld, Power, Refusal,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::settings::{self, Settings};
use crate::config::Config;
use crate::util::names;

const FORMAT: &str = "lifepool-world";
/// The first turns a file of version 1 into one of version 2, and so on.
const MIGRATIONS: &[Migration] = &[from_version_1];
const VERSION: u32 = 1 + MIGRATIONS.len() as u32;

type Migration = fn(String) -> Result<String, Refusal>;

/// All that version 2 adds may be left out, and every ruleset of version 1 means the same in it.
fn from_version_1(text: String) -> Result<String, Refusal> {
    Ok(text)
}

#[derive(Deserialize)]
struct Versioned {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct WorldFile {
    format: String,
    version: u32,
    name: String,
    #[serde(default)]
    description: String,
    width: u32,
    height: u32,
    edges: Edges,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<i16>,
    seed: u64,
    speed: u32,
    paused: bool,
    access: Access,
    #[serde(default)]
    unlisted: bool,
    #[serde(default)]
    keep_running: bool,
    #[serde(default)]
    reserved: Vec<Power>,
    generation: u64,
    #[serde(default)]
    brush: Option<Brush>,
    #[serde(default)]
    labels: Vec<NewLabel>,
    rules: String,
    /// RLE without a rule, since the rules above may share their name with others.
    cells: String,
}

pub(crate) fn write(settings: Settings, scene: &Scene, labels: Vec<NewLabel>) -> String {
    let size = scene.grid.size();
    let file = WorldFile {
        format: FORMAT.into(),
        version: VERSION,
        name: settings.name,
        description: settings.description,
        width: size.width,
        height: size.height,
        edges: scene.laws.edges,
        shift: Some(scene.laws.shift).filter(|it| *it != 0),
        seed: scene.laws.seed,
        speed: settings.speed,
        paused: settings.paused,
        access: settings.access,
        unlisted: settings.unlisted,
        keep_running: settings.keep_running,
        reserved: settings.reserved,
        generation: scene.generation,
        brush: settings.brush,
        labels,
        rules: scene.laws.rules.source().into(),
        cells: scene.credit().to_rle() + &scene.grid.to_rle(),
    };
    serde_json::to_string_pretty(&file).expect("it is plain data, written to memory") + "\n"
}

pub(crate) fn read(
    bytes: &[u8],
    config: &Config,
) -> Result<(Settings, World, Vec<NewLabel>), Refusal> {
    let file: WorldFile =
        parse(&migrated(lifepool_engine::decode_text(bytes).into(), MIGRATIONS)?)?;
    // A world that has jumped as far as it may still steps on.
    let most = MAX_GENERATION + MAX_GENERATION / 2;
    if file.generation > most {
        return Err(BadFile.because(format!("A generation is {most} at most.")));
    }

    let request = NewWorld::builder().name(file.name).width(file.width).height(file.height);
    let request = request.rules(file.rules).edges(file.edges).seed(file.seed).speed(file.speed);
    let request =
        request.description(file.description).unlisted(file.unlisted).maybe_shift(file.shift);
    let (settings, empty) = settings::resolve(
        &request.paused(file.paused).access(file.access).build(),
        config.max_side,
    )?;
    let mut scene = empty.scene().clone();
    let cells = Pattern::read_as(file.cells.as_bytes(), config.reading(&scene.laws))?;
    (scene.grid, scene.generation) =
        (cells.placed_in(scene.grid.size(), file.edges)?, file.generation);
    scene.laws.admit(&scene.grid)?;
    let reserved =
        POWERS.iter().map(|(power, ..)| *power).filter(|it| file.reserved.contains(it)).collect();
    let labels = checked_labels(file.labels, &scene.grid)?;
    let is_usable = |brush: &Brush| {
        let mut species = scene.laws.rules.palette().species.iter();
        (1..=MAX_BRUSH).contains(&brush.size) && species.any(|it| it.name == brush.species)
    };
    let brush = file.brush.filter(is_usable);
    let settings = Settings { keep_running: file.keep_running, reserved, brush, ..settings };
    Ok((settings, World::from(scene).crediting(&cells), labels))
}

fn checked_labels(mut labels: Vec<NewLabel>, grid: &Grid) -> Result<Vec<NewLabel>, Refusal> {
    if labels.len() > MAX_LABELS {
        return Err(BadFile.because(format!("A world has {MAX_LABELS} labels at most.")));
    }
    for NewLabel { text, at, .. } in &mut labels {
        *text = names::one_line("A label", text, MAX_LABEL_TEXT)?;
        if !area::covers(grid.area(), *at) {
            let size = grid.size();
            return Err(
                BadFile.because(format!("The label “{text}” is outside this {size} world."))
            );
        }
    }
    Ok(labels)
}

fn migrated(text: String, migrations: &[Migration]) -> Result<String, Refusal> {
    let Versioned { format, version } = parse(&text)?;
    if format != FORMAT {
        return Err(not_a_world_file());
    }
    let pending = migrations.get(version.saturating_sub(1) as usize..).ok_or_else(|| {
        BadFile.because(format!(
            "This file needs a newer Lifepool: it is of version {version}, and this server reads up \
             to {VERSION}."
        ))
    });
    pending?.iter().try_fold(text, |text, migrate| migrate(text))
}

fn not_a_world_file() -> Refusal {
    BadFile.because(
        "This is not a Lifepool world file. To use a pattern file, open it inside a world.",
    )
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let missing = cause.strip_prefix("missing field `").and_then(|rest| rest.split('`').next());
        BadFile.because(match missing {
            _ if !text.contains(FORMAT) => return not_a_world_file(),
            _ if error.is_eof() => "This world file is cut short. Download it again.".into(),
            Some(field) => format!("This world file has no “{field}”."),
            None => format!("This world file has a mistake in line {}.", error.line()),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_goes_through_the_migrations_after_its_version_in_order() {
        let migrations: [Migration; 2] = [|text| Ok(text + "2"), |text| Ok(text + "3")];
        let added = |version: u32| {
            let file = format!(r#"{{"format": "{FORMAT}", "version": {version}}}"#);
            migrated(file.clone(), &migrations).map(|text| text.replace(&file, ""))
        };
        assert_eq!([1, 2, 3].map(|version| added(version).unwrap()), ["23", "3", ""]);
        assert!(added(4).unwrap_err().message.contains("needs a newer Lifepool"));
    }
}
