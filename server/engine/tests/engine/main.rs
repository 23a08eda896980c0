//! The engine, through its public interface.
#![allow(clippy::panic, clippy::unwrap_used)]

mod challenges;
mod credits;
mod density;
mod endless;
mod exports;
mod families;
mod fast_forward;
mod figures;
mod formats;
mod garden;
mod healing;
mod matches;
mod oracle;
mod original_game;
mod pastes;
mod pictures;
mod properties;
mod rle;
mod rulesets;
mod stored_rules;
mod strokes;
mod swaps;
mod timeline;
mod vectors;
mod walls;
