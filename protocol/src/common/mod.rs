//! Tables and geometry that Lifepool's own programs have in common. The web client's copy of the
//! tables is generated from here.
//!
//! This module is not part of the public interface, and may change in any version.

#![allow(missing_docs)]

pub mod area;
pub mod choices;
pub mod controls;
pub mod look;
pub mod stroke;
