//! Over HTTP, a drawing may name its species.

use lifepool_protocol::{ErrorCode, Intent, Palette, Refusal};
use serde_json::Value;

use super::body::unreadable;
use super::extract::Visit;

pub(super) async fn read_intent(visit: &Visit, mut intent: Value) -> Result<Intent, Refusal> {
    let named = named_species(&mut intent);
    if !named.is_empty() {
        let rules = visit.ask(|room| Ok(room.world().present().laws.rules.clone())).await?;
        for species in named {
            *species = number_of(species.as_str().unwrap_or_default(), rules.palette())?.into();
        }
    }
    serde_json::from_value(intent).map_err(unreadable)
}

fn named_species(intent: &mut Value) -> Vec<&mut Value> {
    let figures = match intent["type"].as_str() {
        Some("paint") => Some(std::slice::from_mut(intent)),
        Some("draw") => {
            intent.get_mut("figures").and_then(Value::as_array_mut).map(Vec::as_mut_slice)
        }
        _ => None,
    };
    let species = figures.into_iter().flatten().filter_map(|figure| figure.get_mut("species"));
    species.filter(|species| species.is_string()).collect()
}

fn number_of(name: &str, palette: &Palette) -> Result<usize, Refusal> {
    let names = || palette.species.iter().map(|species| &*species.name);
    let in_any_case = || names().position(|own| own.eq_ignore_ascii_case(name));
    names().position(|own| own == name).or_else(in_any_case).ok_or_else(|| {
        let known = Vec::from_iter(names()).join(", ");
        ErrorCode::OutOfRange
            .because(format!("This world has no species {name:.40}. It has {known:.400}."))
    })
}
