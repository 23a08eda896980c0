//! How clients and servers of different ages get along.

use serde::de::value::{Error, StringDeserializer};
use serde::{Deserialize, Deserializer};

use crate::{Access, Edges, Material, Role};

/// What this version's clients understand beyond protocol version 1.
///
/// With `unknown_values`, a client copes with edges, access and roles that it has never heard of.
/// With `many_species`, it decodes the frames and ghosts of worlds with more than 16 species.
/// With `endless`, it knows where the chunks of an endless world lie.
pub const FEATURES: &[&str] = &["unknown_values", "many_species", "endless"];

/// An enum that a later server may add to. Only the fields that clients read fall back, through
/// [`or_unknown`], so a server still refuses a value that it does not know.
pub(crate) trait Extensible: for<'de> Deserialize<'de> {
    const UNKNOWN: Self;

    fn named(name: String) -> Self {
        Self::deserialize(StringDeserializer::<Error>::new(name)).unwrap_or(Self::UNKNOWN)
    }
}

impl Extensible for Edges {
    const UNKNOWN: Self = Self::Unknown;
}

impl Extensible for Access {
    const UNKNOWN: Self = Self::Unknown;
}

impl Extensible for Material {
    const UNKNOWN: Self = Self::Unknown;
}

impl Extensible for Role {
    const UNKNOWN: Self = Self::Unknown;
}

pub(crate) fn or_unknown<'de, D: Deserializer<'de>, T: Extensible>(from: D) -> Result<T, D::Error> {
    String::deserialize(from).map(T::named)
}

pub(crate) fn optional_role<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Role>, D::Error> {
    Ok(Option::deserialize(from)?.map(Role::named))
}
