//! What worlds are made from and turned into: settings, the library, patterns, rules and files.

pub mod campaign;
pub(crate) mod demos;
pub(crate) mod frozen_world;
pub(crate) mod library;
pub(crate) mod rule_drafts;
pub(crate) mod settings;
pub(crate) mod stamps;
pub(crate) mod starters;
pub(crate) mod world_file;
