//! Builds the web client with npm, unless `LIFEPOOL_WEB_DIST` names one that is built already,
//! or this is a package, which holds one.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const INPUTS: [&str; 6] =
    ["src", "public", "index.html", "package.json", "package-lock.json", "vite.config.ts"];
const NEEDS_NODE: &str =
    "Building the web client needs npm and Node.js 20.19, or 22.12 and later (not 21)";

fn main() -> ExitCode {
    println!("cargo::rerun-if-env-changed=LIFEPOOL_WEB_DIST");
    let dist = match env::var_os("LIFEPOOL_WEB_DIST") {
        Some(dist) => {
            println!("cargo::rerun-if-changed={}", Path::new(&dist).join("index.html").display());
            Ok(dist.into())
        }
        None if !Path::new("package.json").exists() => packaged(),
        None => build(),
    };
    match dist {
        Ok(dist) => {
            println!("cargo::rustc-env=LIFEPOOL_WEB_DIST={}", dist.display());
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn packaged() -> Result<PathBuf, String> {
    let missing = "This package has no web client. Make packages with scripts/package.";
    let dist = std::path::absolute("dist").ok().filter(|dist| dist.join("index.html").is_file());
    Ok(dist.ok_or(missing)?)
}

fn build() -> Result<PathBuf, String> {
    for input in INPUTS {
        println!("cargo::rerun-if-changed={input}");
    }
    let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev"])?;
    }
    let dist = Path::new(&env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join("dist");
    npm(&["run", "build", "--", "--emptyOutDir", "--outDir", &dist.to_string_lossy()])?;
    Ok(dist)
}

fn npm(arguments: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(arguments).stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`npm {}` failed in web/. {NEEDS_NODE}.", arguments.join(" "))),
        Err(error) => Err(format!(
            "{NEEDS_NODE}: install it from https://nodejs.org and try again. \
             (npm did not start: {error})"
        )),
    }
}
