//! Writes a ruleset file, with one rule to a line.

use lifepool_protocol::{Condition, Rule, RuleBook};

use super::{Neighbours, materials};

/// The number of a species, and of one of its rules.
pub(super) type Part = (usize, Option<usize>);

/// Each line of the file, with the part that it belongs to.
pub(super) fn lines(book: &RuleBook) -> Vec<(Option<Part>, String)> {
    let field = |name, text: &str| format!("{name} = {}", quoted(text));
    let about = |text: &str| (!text.is_empty()).then(|| field("about", text));
    let mut head: Vec<_> =
        [field("name", &book.name)].into_iter().chain(about(&book.about)).collect();
    head.extend(book.speed.map(|speed| format!("speed = {speed}")));
    if !book.groups.is_empty() {
        head.extend([String::new(), "[groups]".into()]);
    }
    head.extend(book.groups.iter().map(|group| {
        let members: Vec<_> = group.members.iter().map(|name| quoted(name)).collect();
        format!("{} = [{}]", key(&group.name), members.join(", "))
    }));

    let mut lines: Vec<_> = head.into_iter().map(|line| (None, line)).collect();
    for (number, species) in book.species.iter().enumerate() {
        let own = |line: String| (Some((number, None)), line);
        let fields = [
            String::new(),
            "[[species]]".into(),
            field("name", &species.name),
            field("color", &species.color),
            field("material", &materials::name_of(species.material)),
        ];
        lines.extend(fields.into_iter().chain(about(&species.about)).map(own));
        if !species.rules.is_empty() {
            lines.push(own("rules = [".into()));
            let rules = species.rules.iter().enumerate();
            lines.extend(rules.map(|(index, rule)| (Some((number, Some(index))), rule_line(rule))));
            lines.push(own("]".into()));
        }
    }
    lines
}

pub(super) fn write(book: &RuleBook) -> String {
    lines(book).into_iter().map(|(_, line)| line + "\n").collect()
}

fn rule_line(rule: &Rule) -> String {
    let condition = |Condition { of, counts, among, .. }: &Condition| {
        // A name cannot hold both counts and a table of them.
        match rule.when.iter().any(|other| other.of == *of && !other.among.is_empty()) {
            true => {
                format!("{}.{} = {}", key(of), key(&Neighbours::of(among).text()), quoted(counts))
            }
            false => format!("{} = {}", key(of), quoted(counts)),
        }
    };
    let when: Vec<_> = rule.when.iter().map(condition).collect();
    let outcome = match &rule.swap {
        Some(it) => {
            format!(
                "swap = {}, with = {}",
                quoted(&Neighbours::of(&it.among).text()),
                quoted(&it.with)
            )
        }
        None => format!("to = {}", quoted(&rule.to)),
    };
    let fields = [
        Some(outcome),
        (!when.is_empty()).then(|| format!("when = {{ {} }}", when.join(", "))),
        rule.chance.map(|chance| format!("chance = {}", toml::Value::from(chance))),
        (!rule.why.is_empty()).then(|| format!("why = {}", quoted(&rule.why))),
    ];
    format!("  {{ {} }},", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    if is_bare { name.into() } else { quoted(name) }
}

/// Always on one line, which the TOML library's own strings are not.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
