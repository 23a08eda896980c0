//! What worlds are made from and turned into: settings, the library, patterns, rules and files.

pub mod campaign;
pub(crate) mod demos;
mod digits;
pub(crate) mod experiments;
pub(crate) mod frozen_world;
pub(crate) mod growth;
pub mod identification;
pub(crate) mod library;
pub(crate) mod named_rules;
pub(crate) mod rule_drafts;
pub(crate) mod settings;
pub(crate) mod stamps;
pub(crate) mod starters;
pub(crate) mod surprise;
pub(crate) mod world_file;
