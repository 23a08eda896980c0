//! `lifepool run`, as a whole process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lifepool_engine::{Edges, Pattern, Physics, World};

use crate::process::{Process, lifepool};
use crate::workloads::{colony, noise, soup, square, tides};
use crate::{golly, percentile};

fn run(file: &Path, generations: u32) -> Command {
    let mut command = lifepool();
    command.arg("run").arg(file).args(["--generations", &generations.to_string()]);
    command.stdout(Stdio::null());
    command
}

fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed())
}

/// The median of each, taking turns.
fn race<const N: usize>(mut commands: [Command; N], rounds: usize) -> Result<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(time(command)?);
        }
    }
    Ok(times.map(|mut times| percentile(&mut times, 50)))
}

/// The median while it runs, which is mostly while it steps.
fn resident_bytes(mut command: Command) -> Result<f64> {
    let (mut process, mut samples) = (Process(command.spawn()?), Vec::new());
    while process.0.try_wait()?.is_none() {
        samples.push(process.resident_bytes());
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(percentile(&mut samples, 50) as f64)
}

/// On one thread each. Lifepool also prints the result, and Golly does not.
fn race_golly(name: &str, world: &World, generations: u32, algorithm: &str) -> Result<()> {
    let (folder, count) = (tempfile::tempdir()?, generations.to_string());
    let file = folder.path().join("start.rle");
    std::fs::write(&file, world.scene().to_rle())?;
    for name in ["classic", "tree"] {
        let text = golly::rule_file("classic")?.replace("classic", name);
        std::fs::write(folder.path().join(name).with_extension("rule"), text)?;
    }
    std::fs::write(folder.path().join("cyclic.rule"), CYCLIC)?;
    let (mut own, mut peer) = (run(&file, generations), Command::new("bgolly"));
    own.args(["--threads", "1", "--rules-dir"]).arg(folder.path());
    peer.args(["-q", "-q", "-a", algorithm, "-m", &count, "-i", &count, "-s"]);
    peer.arg(folder.path().join("")).arg(&file).stdout(Stdio::null()).stderr(Stdio::null());
    let [ours, theirs] = race([own, peer], 3)?;
    let ratio = theirs.div_duration_f64(ours);
    println!("{name}: {ours:.3?}, and {algorithm} {theirs:.2?}: {ratio:.1} times as fast");
    Ok(())
}

pub(crate) async fn beside_golly() -> Result<()> {
    race_golly("soup 4096²", &soup(square(4096))?, 1000, "QuickLife")?;
    race_golly("colony 1024²", &colony(1024)?, 300, "RuleLoader")
}

/// Each cell takes the next of three states if a neighbour has that.
const CYCLIC: &str = "@RULE cyclic\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\n0,1,a,b,c,1\n1,2,a,b,c,2\n2,0,a,b,c,0\n";

/// The edges are dead, so Golly has its endless plane, on which it is fastest.
pub(crate) async fn families() -> Result<()> {
    let tree = golly::rule_file("classic")?.replace("classic", "tree");
    for (name, rules, shares, generations, algorithm) in [
        ("shape, tlife", "B3/S2-i34q", &[350][..], 1000, "QuickLife"),
        ("shape, chaotic", "B2-a3-cky4iqz5e/S12ce3-an4jrw", &[350], 300, "QuickLife"),
        ("shape, hexagonal", "B2/S34H", &[350], 1000, "QuickLife"),
        ("states", "234/34678/24", &[450], 100, "Generations"),
        ("range 5", "R5,C0,M1,S34..58,B34..45,NM", &[500], 300, "Larger than Life"),
        ("range 10, round", "R10,C0,M1,S100..180,B100..140,NC", &[400], 100, "Larger than Life"),
        ("table, tree", &tree, &[200, 1, 100, 50], 100, "RuleLoader"),
        ("table, cyclic", CYCLIC, &[333, 333], 100, "RuleLoader"),
    ] {
        race_golly(
            name,
            &noise(square(1024), rules, shares, Edges::Dead)?,
            generations,
            algorithm,
        )?;
    }
    Ok(())
}

/// The time of python-lifelib's steps alone, without Python's start or any file, if it is installed.
fn lifelib(file: &Path, generations: u64) -> Option<Duration> {
    const SCRIPT: &str = "import lifelib, sys, time\n\
        cells = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=2048).load(sys.argv[1])\n\
        start = time.time(); cells[int(sys.argv[2])]; print(time.time() - start)";
    let mut python = Command::new("python3");
    let output =
        python.args(["-c", SCRIPT]).arg(file).arg(generations.to_string()).output().ok()?;
    let seconds = String::from_utf8(output.stdout).ok()?.lines().last()?.parse().ok()?;
    Some(Duration::from_secs_f64(seconds))
}

/// Lifepool and Golly both write macrocell.
pub(crate) async fn far_ahead() -> Result<()> {
    let (folder, mut totals) = (tempfile::tempdir()?, [Duration::ZERO; 2]);
    let (start, end) = (folder.path().join("start.rle"), folder.path().join("end.mc"));
    let soup = noise(square(256), "B3/S23", &[350], Edges::Dead)?.scene().to_rle();
    for (name, cells, generations) in [
        ("acorn", "bo$3bo$2o2b3o!", 1_000_000_000u64),
        ("switch engine", "6bo$4bob2o$4bobo$4bo$2bo$obo!", 10_000_000_000),
        ("line of 39", "8ob5o3b3o6b7ob5o!", 1_000_000_000_000),
        ("soup 256²", soup.split_once('\n').map_or("", |it| it.1), 1_000_000),
    ] {
        std::fs::write(&start, format!("x = 0, y = 0, rule = B3/S23\n{cells}\n"))?;
        let (mut own, mut peer, count) =
            (lifepool(), Command::new("bgolly"), generations.to_string());
        own.arg("run")
            .arg(&start)
            .args(["--endless", "--generations", &count, "--output"])
            .arg(&end);
        peer.args(["-q", "-q", "-a", "HashLife", "-M", "2048", "-m", &count, "-o"]);
        peer.arg(&end).arg(&start).stdout(Stdio::null()).stderr(Stdio::null());
        let [ours, theirs] = race([own, peer], 3)?;
        println!("{name}: {ours:.3?}, and HashLife {theirs:.3?}");
        lifelib(&start, generations)
            .inspect(|time| println!("  lifelib's steps alone: {time:.3?}"));
        totals = [totals[0] + ours, totals[1] + theirs];
    }
    println!("in all {:.1} times as fast", totals[1].div_duration_f64(totals[0]));
    Ok(())
}

/// The time of the steps alone, on one thread.
pub(crate) async fn chance() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for (name, world, generations) in [
        ("soup 4096²", soup(square(4096))?, 1000),
        ("colony 2048²", colony(2048)?, 300),
        ("tides 2048²", tides(2048)?, 300),
    ] {
        std::fs::write(&file, world.scene().to_bounded_rle())?;
        let [all, none] = race(
            [generations, 0].map(|generations| {
                let mut command = run(file.path(), generations);
                command.args(["--threads", "1"]);
                command
            }),
            5,
        )?;
        println!("{name}: {all:.3?}, of which {none:.3?} without any step");
    }
    Ok(())
}

/// Single steps, as a served world takes them.
pub(crate) async fn lone_glider() -> Result<()> {
    const GENERATIONS: u32 = 2_000_000;
    let glider = Pattern::read(b"bo$2bo$3o!", None, 8)?;
    for (side, edges) in [(256, Edges::Wrap), (16_384, Edges::Wrap), (256, Edges::Endless)] {
        let mut world =
            World::new(Physics::new(glider.rules()?, edges, 0), glider.centred_in(square(side))?)?;
        let start = Instant::now();
        (0..GENERATIONS).for_each(|_| _ = world.step());
        println!("in {side}², {edges:?}: {:.0?} a generation", start.elapsed() / GENERATIONS);
    }
    Ok(())
}

pub(crate) async fn memory() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let bytes_at = |side: u32, generations| {
        std::fs::write(&file, tides(side)?.scene().to_rle())?;
        let mut command = run(file.path(), generations);
        command.args(["--size", &square(side).to_string()]);
        resident_bytes(command)
    };
    let more = bytes_at(8192, 200)? - bytes_at(64, 100_000)?;
    println!("tides 8192² takes {:.2} bytes a cell more than 64²", more / 8192f64.powi(2));
    Ok(())
}
