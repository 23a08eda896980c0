//! The materials that a ruleset file names.

use lifepool_protocol::Material;
use lifepool_protocol::common::choices::MATERIALS;

use super::catalog;
use super::file::{Fault, File, Text, unknown};

pub(super) fn name_of(material: Material) -> String {
    let choice = MATERIALS.iter().find(|(it, ..)| *it == material);
    choice.map_or("unknown", |(_, label, _)| label).to_lowercase()
}

/// By species. Worlds keep their own copy of a built-in ruleset, and older copies name no
/// materials, so a file without any takes those of its built-in namesake.
pub(super) fn of(file: &File) -> Result<Vec<Material>, Fault> {
    let namesake = catalog::source_of(file.name.get_ref())
        .filter(|_| file.species.iter().all(|species| species.material.is_none()))
        .and_then(|source| toml::from_str::<File>(source).ok());
    let named = &namesake.as_ref().unwrap_or(file).species;
    let material = |name: &Text| named.iter().find(|it| it.name == *name)?.material.as_ref();
    file.species.iter().map(|it| material(&it.name).map_or(Ok(Material::Flat), parse)).collect()
}

fn parse(text: &Text) -> Result<Material, Fault> {
    let names = MATERIALS.map(|(material, ..)| name_of(material));
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(text.get_ref().trim()));
    let known = || names.iter().map(String::as_str).collect();
    index.map(|index| MATERIALS[index].0).ok_or_else(|| unknown(text, "materials", known()))
}
