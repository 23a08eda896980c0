//! The patterns and scenes that are built in.

use std::sync::LazyLock;

use lifepool_engine::{Edges, Grid, Pattern, Physics, Scene, Size};
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Brush, ErrorCode, LibraryEntry, Refusal};
use serde::Deserialize;

use self::layout::Layout;

mod layout;
mod scenes;

pub(crate) struct Item {
    pub(crate) entry: LibraryEntry,
    pub(crate) rle: String,
    pub(crate) pattern: Pattern,
    pub(crate) edges: Edges,
    /// Only scenes have a speed and a brush.
    pub(crate) speed: Option<u32>,
    pub(crate) brush: Option<Brush>,
    layout: Option<Layout>,
}

#[derive(Deserialize)]
struct Objects {
    object: Vec<Object>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Object {
    id: String,
    name: String,
    group: String,
    about: String,
    credit: String,
    period: Option<u32>,
    moves: Option<[i32; 2]>,
    #[serde(default)]
    fires: bool,
    settles: Option<u32>,
    cells: String,
}

static ITEMS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let Objects { object } =
        toml::from_str(include_str!("../../../library/objects.toml")).expect("it is tested");
    object
        .iter()
        .map(Object::item)
        .chain(scenes::items())
        .collect::<Result<_, _>>()
        .expect("they are tested")
});

pub(crate) fn items() -> &'static [Item] {
    &ITEMS
}

pub(crate) fn find(id: &str) -> Result<&'static Item, Refusal> {
    let item = items().iter().find(|item| item.entry.id == id);
    item.ok_or_else(|| ErrorCode::NotFound.because("The library has no such entry."))
}

impl Object {
    fn item(&self) -> Result<Item, Refusal> {
        let fact = match (self.period, self.moves, self.settles) {
            (Some(period), Some([x, y]), _) => {
                let cells = x.abs().max(y.abs());
                let unit = if cells == 1 { "cell" } else { "cells" };
                let way = if x == 0 || y == 0 { "" } else { " diagonally" };
                format!(" Moves {cells} {unit}{way} every {period} generations.")
            }
            (Some(period), ..) if self.fires => {
                format!(" Fires a glider every {period} generations.")
            }
            (Some(period @ 2..), ..) => format!(" Period {period}."),
            (_, _, Some(generations)) => format!(" Settles after {generations} generations."),
            _ => String::new(),
        };
        let Size { width, height } = Pattern::read(self.cells.as_bytes(), None, MAX_SIDE)?.size();
        let Self { name, credit, cells, .. } = self;
        let rle =
            format!("#N {name}\n#O {credit}\nx = {width}, y = {height}, rule = B3/S23\n{cells}\n");
        Item::new(&self.id, &self.group, &(self.about.clone() + &fact), Some(credit), &rle)
    }
}

impl Item {
    /// What has no credit is a scene of our own.
    fn new(
        id: &str,
        group: &str,
        about: &str,
        credit: Option<&str>,
        rle: &str,
    ) -> Result<Self, Refusal> {
        let pattern = Pattern::read(rle.as_bytes(), None, MAX_SIDE)?;
        let entry = LibraryEntry::builder()
            .id(id)
            .name(pattern.name().unwrap_or(id))
            .group(group)
            .scene(credit.is_none())
            .about(about)
            .maybe_credit(credit)
            .rules(&pattern.rules()?.palette().name)
            .width(pattern.size().width)
            .height(pattern.size().height);
        let edges = pattern.on_its_surface()?.map_or(Edges::Dead, |(_, edges)| edges);
        let (entry, rle) = (entry.build(), rle.into());
        Ok(Self { entry, rle, pattern, edges, speed: None, brush: None, layout: None })
    }

    /// Its cells in a new world of this size.
    pub(crate) fn cells_in(&self, size: Size) -> Result<Grid, Refusal> {
        match &self.layout {
            Some(layout) => layout.cells_in(&self.pattern, size),
            None => self.pattern.centred_in(size),
        }
    }

    pub(crate) fn thumbnail(&self) -> Result<Vec<u8>, Refusal> {
        let laws = Physics::new(self.pattern.rules()?, self.edges, 0);
        Ok(Scene::of(laws, self.pattern.grid().clone(), 0).thumbnail())
    }
}
