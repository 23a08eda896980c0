//! The links in the docs lead somewhere, and so do the paths that docs and doc comments name.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A name with one of these is taken for a file of the repository, even with no folder before it.
const SOURCE_EXTENSIONS: [&str; 8] = ["rs", "ts", "tsx", "css", "md", "sql", "toml", "yml"];
/// These are in the repository only after a build.
const BUILT: [&str; 2] = ["target", "web/dist"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The repository's files, committed or not, from its root.
fn files() -> Vec<PathBuf> {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let output = Command::new("git").args(list).current_dir(root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let names = String::from_utf8(output.stdout).unwrap();
    names.split('\0').map(PathBuf::from).filter(|file| root().join(file).is_file()).collect()
}

/// A page's text, or the doc comments of a Rust file.
fn markdown_of(file: &Path) -> Option<String> {
    let text = || fs::read_to_string(root().join(file)).unwrap();
    let comment = |line: &str| {
        let comment = ["///", "//!"].iter().find_map(|mark| line.trim().strip_prefix(mark));
        format!("{}\n", comment.unwrap_or_default())
    };
    match file.extension()?.to_str()? {
        "md" => Some(text()),
        "rs" => Some(text().lines().map(comment).collect()),
        _ => None,
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut title, mut uses) = (Vec::new(), String::new(), HashMap::new());
    for event in parse(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(text) | Event::Code(text) => title += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = title.to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                anchors.push(
                    match *uses.entry(anchor.clone()).and_modify(|n| *n += 1).or_insert(0) {
                        0 => anchor,
                        repeat => format!("{anchor}-{repeat}"),
                    },
                );
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = root().join(if path.is_empty() { page.into() } else { page.with_file_name(path) });
    let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
    target.exists() && (anchor.is_empty() || markdown_of(&target).is_some_and(has_anchor))
}

/// Tells a path from a route, a rulestring or a user's file. `known` are the files and folders.
fn is_path(code: &str, known: &BTreeSet<&Path>) -> bool {
    let is_plain = code.chars().all(|it| it.is_ascii_alphanumeric() || "/._-".contains(it));
    let is_source =
        SOURCE_EXTENSIONS.iter().any(|it| Path::new(code).extension() == Some(it.as_ref()));
    let in_folder = code.split_once('/').is_some_and(|(folder, _)| {
        code.ends_with('/') || known.iter().any(|path| path.ends_with(folder))
    });
    is_plain && !code.starts_with('/') && (is_source || in_folder)
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let (mut count, mut dead) = (0, Vec::new());
    for page in files().iter().filter(|file| file.extension() == Some("md".as_ref())) {
        for event in parse(&markdown_of(page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains(':')
            {
                count += 1;
                if !leads_somewhere(page, &dest_url) {
                    dead.push(format!("{}: {dest_url}", page.display()));
                }
            }
        }
    }
    assert!(count > 0 && dead.is_empty(), "Of {count} links, these are dead: {dead:#?}");
}

/// A path may leave out its first folders, since the text around it often gives them.
#[test]
fn every_path_in_backticks_exists() {
    let files = files();
    let known: BTreeSet<&Path> = files.iter().flat_map(|file| file.ancestors()).collect();
    let (mut count, mut dead) = (0, Vec::new());
    for file in &files {
        for event in parse(&markdown_of(file).unwrap_or_default()) {
            if let Event::Code(code) = event
                && is_path(&code, &known)
            {
                count += 1;
                let path = Path::new(&*code);
                let is_built = BUILT.iter().any(|folder| path.starts_with(folder));
                if !is_built && !known.iter().any(|it| it.ends_with(path)) {
                    dead.push(format!("{}: {code}", file.display()));
                }
            }
        }
    }
    assert!(count > 0 && dead.is_empty(), "Of {count} paths, these do not exist: {dead:#?}");
}
