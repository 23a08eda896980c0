//! The real binaries.

use std::path::Path;
use std::process::{ExitStatus, Output, Stdio};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::{Api, Postgres, soon};

const SERVER: &str = env!("CARGO_BIN_EXE_lifepool");

pub(crate) fn lifepool() -> Command {
    let mut command = Command::new(SERVER);
    command.kill_on_drop(true).stdin(Stdio::null());
    command.env("RUST_LOG", "warn").env("LIFEPOOL_EXEMPT", "127.0.0.1");
    command
}

pub(crate) fn lifepool_client() -> Command {
    built("lifepool-client")
}

/// Another program of the workspace.
pub(crate) fn built(name: &str) -> Command {
    let path = Path::new(SERVER).with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "build {name} first: cargo build --workspace --all-targets");
    Command::new(path)
}

#[track_caller]
pub(crate) fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn assert_fails(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && message.contains(cause), "{output:?}");
    assert!(output.stdout.is_empty());
}

/// A running server. It is killed when this is dropped. It too heeds `TEST_ON_POSTGRES`.
pub(crate) struct Process {
    pub(crate) api: Api,
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    _postgres: Option<Postgres>,
}

impl Process {
    pub(crate) async fn start(data: &Path) -> Self {
        Self::start_with(data, &[]).await
    }

    pub(crate) async fn start_with(data: &Path, flags: &[&str]) -> Self {
        Self::start_as(lifepool(), data, flags).await
    }

    pub(crate) async fn start_as(mut command: Command, data: &Path, flags: &[&str]) -> Self {
        command.env("LIFEPOOL_LISTEN", "127.0.0.1:0").arg("--data").arg(data).args(flags);
        let postgres = Postgres::start_if_asked(data);
        command.envs(postgres.as_ref().map(|it| ("LIFEPOOL_DATABASE", it.url())));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let link = line_with(&mut output, "http://").await;
        let address = link.split('/').nth(2).unwrap().parse().unwrap();
        Self { api: Api::at(address), child, output, _postgres: postgres }
    }

    pub(crate) async fn line_with(&mut self, text: &str) -> String {
        line_with(&mut self.output, text).await
    }

    /// Kills it.
    pub(crate) async fn rest_of_output(mut self) -> String {
        self.child.kill().await.unwrap();
        let mut rest = String::new();
        self.output.into_inner().read_to_string(&mut rest).await.unwrap();
        rest
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub(crate) async fn signal(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    }

    pub(crate) async fn end_with(mut self, signal: &str) -> ExitStatus {
        self.signal(signal).await;
        soon(self.child.wait()).await.unwrap()
    }
}

async fn line_with(output: &mut Lines<BufReader<ChildStdout>>, text: &str) -> String {
    loop {
        let line = soon(output.next_line()).await.unwrap().expect("the server ended");
        if line.contains(text) {
            return line;
        }
    }
}
