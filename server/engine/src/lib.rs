//! Lifepool's cellular automaton. It knows no sockets, files or clocks, and no species by name.
//!
//! ```
//! use lifepool_engine::{Edges, Physics, Pattern, Ruleset, Size, World};
//!
//! let life = Ruleset::parse("B3/S23")?;
//! let blinker = Pattern::read(b"3o!", None, 64)?;
//! let grid = blinker.centred_in(Size { width: 8, height: 8 })?;
//! let mut world = World::new(Physics::new(life, Edges::Dead, 0), grid)?;
//! world.step();
//! assert_eq!(world.scene().to_rle(), "x = 8, y = 8, rule = B3/S23\n2$3bo$3bo$3bo!\n");
//! # Ok::<(), lifepool_engine::Refusal>(())
//! ```

mod canvas;
mod cells;
mod challenge;
mod credits;
mod draw;
mod edit;
mod encoding;
mod export;
mod families;
mod fast_forward;
mod ghost;
mod grid;
mod hash;
mod hashlife;
mod healing;
mod identify;
mod matches;
mod moving;
mod pattern;
mod place;
mod pyramid;
mod rules;
mod runs;
mod sampling;
mod scene;
mod species;
mod species_ids;
mod step;
mod stored;
mod surface;
mod tile;
mod timeline;
mod toml_errors;
mod walls;
mod world;

pub use export::{Animation, Format};
pub use grid::Grid;
pub use lifepool_protocol::{Edges, Refusal, Size};
pub use pattern::Pattern;
pub use rules::Ruleset;
pub use scene::{Physics, Physics as Laws, Scene};
pub use world::World;
// For the server, and not part of the public interface.
#[doc(hidden)]
pub use {
    cells::Cell,
    challenge::{Challenge, ChallengeRun},
    credits::{CreditChange, Credits},
    draw::Sketch,
    edit::{Edit, Patch, RulesChange, Stencil},
    encoding::decode_text,
    export::enlarge_thumbnail,
    fast_forward::{FastForward, Leap},
    hashlife::{HashLife, OutOfMemory, Overflow},
    healing::HealingEdit,
    identify::Behaviour,
    matches::{Arena, Computer, Match},
    pattern::Reading,
    pyramid::Pyramid,
    rules::Review,
    stored::read_record,
    tile::Tile,
    timeline::{
        Author, Byline, CellQuery, Outline, Replay, Reversal, Rewriting, Rewritten, Timeline,
    },
};
