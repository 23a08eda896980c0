//! The server that the app runs for "Play on this computer".
//!
//! It saves everything and exits when its standard input closes. The system closes that however the
//! app ends, so no server is left behind.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};
use std::{fs::File, thread};

use anyhow::{Context as _, Result, bail, ensure};
use eframe::egui::Context;
use lifepool_client::ServerUrl;
use serde::Deserialize;

use super::net::Task;

/// With the same port in each run, the links that friends hold keep working.
const USUAL_PORT: u16 = 7879;
/// An upgrade of a large data folder may take this long.
const LONGEST_START: Duration = Duration::from_secs(300);
const LONGEST_STOP: Duration = Duration::from_secs(15);
const LOG_END_BYTES: u64 = 4096;

/// How to start it.
#[derive(Clone, Default)]
pub(super) struct Setup {
    pub(super) program: PathBuf,
    /// The server's usual folder unless given.
    pub(super) data: Option<PathBuf>,
    /// Any free one is taken if this is not.
    pub(super) port: u16,
}

/// Whether the local network may come in.
#[derive(Clone, Default, Deserialize)]
pub(super) enum Invitation {
    #[default]
    #[serde(skip)]
    NotAsked,
    #[serde(skip)]
    Asked,
    /// Each is `HOST:PORT`, and links use the first. There is none without a network.
    #[serde(rename = "invited")]
    Open(Vec<String>),
    #[serde(rename = "error")]
    Failed(String),
}

/// Dropping it stops the server.
pub(super) struct Running {
    process: Process,
    url: ServerUrl,
    admin_key: String,
    invitation: Invitation,
}

struct Process {
    child: Child,
    lines: Receiver<String>,
    /// Its standard error. A pipe would break under it if the app crashed.
    log: File,
}

#[derive(Clone, Default)]
pub(super) struct LocalServer {
    setup: Setup,
    running: Rc<RefCell<Option<Running>>>,
}

impl LocalServer {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, running: Rc::default() }
    }

    pub(super) fn beside_the_app() -> Self {
        let app = std::env::current_exe().and_then(|it| it.canonicalize()).unwrap_or_default();
        let program = app.with_file_name(format!("lifepool{}", std::env::consts::EXE_SUFFIX));
        Self::new(Setup { program, data: None, port: USUAL_PORT })
    }

    /// Hand its outcome to [`LocalServer::keep`].
    pub(super) fn start(&self, ctx: &Context) -> Task<Result<Running>> {
        let (setup, waker) = (self.setup.clone(), ctx.clone());
        Task::start(ctx, move || {
            let is_free = std::net::TcpListener::bind(("127.0.0.1", setup.port)).is_ok();
            start(&setup, if is_free { setup.port } else { 0 }, waker)
        })
    }

    pub(super) fn keep(&self, running: Running) -> ServerUrl {
        self.running.borrow_mut().insert(running).url.clone()
    }

    /// Nothing unless it runs.
    pub(super) fn url(&self) -> Option<ServerUrl> {
        Some(self.running.borrow().as_ref()?.url.clone())
    }

    pub(super) fn is(&self, server: &ServerUrl) -> bool {
        self.url().as_ref() == Some(server)
    }

    /// Nothing for any other server.
    pub(super) fn admin_key_of(&self, server: &ServerUrl) -> Option<String> {
        Some(self.running.borrow().as_ref().filter(|it| it.url == *server)?.admin_key.clone())
    }

    /// If it has stopped by itself, tells once where it was and what it said last.
    pub(super) fn take_failure(&self) -> Option<(ServerUrl, String)> {
        let has_ended = |it: &mut Running| !matches!(it.process.child.try_wait(), Ok(None));
        let mut ended = self.running.borrow_mut().take_if(has_ended)?;
        Some((ended.url, ended.process.last_words()))
    }

    pub(super) fn invite(&self) {
        let Some(running) = &mut *self.running.borrow_mut() else { return };
        let input = running.process.child.stdin.as_mut();
        running.invitation = match input.is_some_and(|input| input.write_all(b"invite\n").is_ok()) {
            true => Invitation::Asked,
            false => Invitation::Failed("The server on this computer has stopped.".into()),
        };
    }

    pub(super) fn invitation(&self) -> Invitation {
        let Some(running) = &mut *self.running.borrow_mut() else { return Invitation::NotAsked };
        if let Ok(line) = running.process.lines.try_recv() {
            let unclear = || Invitation::Failed(format!("The server answered: {line}"));
            running.invitation = serde_json::from_str(&line).unwrap_or_else(|_| unclear());
        }
        running.invitation.clone()
    }

    /// Makes links use another of the computer's addresses.
    pub(super) fn prefer(&self, address: &str) {
        let running = &mut *self.running.borrow_mut();
        if let Some(Running { invitation: Invitation::Open(addresses), .. }) = running {
            addresses.sort_by_key(|other| other != address);
        }
    }
}

fn start(setup: &Setup, port: u16, ctx: Context) -> Result<Running> {
    #[derive(Deserialize)]
    struct Greeting {
        address: String,
        admin_key: String,
    }
    let program = setup.program.display();
    ensure!(
        setup.program.is_file(),
        "The app needs Lifepool's server beside it, and there is no {program}. Put both programs \
         of the download into one folder."
    );
    let mut process =
        Process::spawn(setup, port, ctx).with_context(|| format!("Cannot start {program}"))?;
    let line = match process.lines.recv_timeout(LONGEST_START) {
        Ok(line) => line,
        Err(RecvTimeoutError::Timeout) => bail!("{program} does not answer."),
        Err(RecvTimeoutError::Disconnected) => bail!(process.last_words()),
    };
    let Ok(Greeting { address, admin_key }) = serde_json::from_str(&line) else {
        bail!("{program} is not the server that belongs to this app.");
    };
    Ok(Running { process, url: address.parse()?, admin_key, invitation: Invitation::NotAsked })
}

impl Process {
    fn spawn(setup: &Setup, port: u16, ctx: Context) -> Result<Self> {
        let (mut command, log) = (Command::new(&setup.program), tempfile::tempfile()?);
        command.args(["serve", "--attached", "--exempt", "127.0.0.1/32", "--listen"]);
        command.arg(format!("127.0.0.1:{port}"));
        if let Some(data) = &setup.data {
            command.arg("--data").arg(data);
        }
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        let mut child = command.spawn()?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        // It answers each line with one, so the reader waits if an answer has not been taken.
        let (sender, lines) = sync_channel(1);
        thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                _ = sender.send(line);
                ctx.request_repaint();
            }
            ctx.request_repaint();
        });
        Ok(Self { child, lines, log })
    }

    fn stop(&mut self) {
        drop(self.child.stdin.take());
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < LONGEST_STOP {
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Why it has ended.
    fn last_words(&mut self) -> String {
        self.stop();
        let mut end = Vec::new();
        let length = self.log.metadata().map_or(0, |it| it.len());
        _ = self.log.seek(SeekFrom::Start(length.saturating_sub(LOG_END_BYTES)));
        _ = self.log.read_to_end(&mut end);
        let end = String::from_utf8_lossy(&end);
        if end.contains("'--attached'") {
            return "The server beside the app is older than the app. Update both.".into();
        }
        let complaint = end.lines().rev().find_map(|line| line.strip_prefix("lifepool: "));
        match (complaint, self.child.try_wait()) {
            // Its advice is for the command line.
            (Some(complaint), _)
                if let Some((folder, _)) = complaint.split_once(" is in use by") =>
            {
                format!(
                    "{folder} is in use by another Lifepool window or server. Play there, or close that first."
                )
            }
            (Some(complaint), _) => complaint.into(),
            (None, Ok(Some(status))) => format!("It ended with {status}."),
            (None, _) => "It does not answer.".into(),
        }
    }
}

/// It waits, so that the data folder is free when the app is started again at once.
impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
