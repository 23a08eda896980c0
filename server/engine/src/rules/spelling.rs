//! Guesses what a misspelt name was meant to be.

/// Such as `. Did you mean "water"?`, or a full stop if nothing is near.
pub(crate) fn ending<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let written = format!("{:.60}", written.to_lowercase());
    let distances =
        known.into_iter().map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name));
    let nearest = distances.min_by_key(|(distance, _)| *distance);
    let near = nearest.filter(|(distance, _)| *distance <= written.chars().count().div_ceil(3));
    near.map_or(".".into(), |(_, name)| format!(". Did you mean {name:?}?"))
}
