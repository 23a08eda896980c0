//! The real binaries.

use std::path::Path;
use std::process::{ExitStatus, Stdio};

use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::{Api, soon};

const SERVER: &str = env!("CARGO_BIN_EXE_lifepool");

pub(crate) fn lifepool() -> Command {
    let mut command = Command::new(SERVER);
    command.kill_on_drop(true).stdin(Stdio::null());
    command
}

pub(crate) fn lifepool_client() -> Command {
    let path = Path::new(SERVER)
        .with_file_name(format!("lifepool-client{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "build the client first: cargo build --workspace");
    Command::new(path)
}

/// A running server. It is killed when this is dropped.
pub(crate) struct Process {
    pub(crate) api: Api,
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub(crate) async fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let link = line_with(&mut output, "http://").await;
        let address = link.split('/').nth(2).unwrap().parse().unwrap();
        Self { api: Api::at(address), child, output }
    }

    pub(crate) async fn line_with(&mut self, text: &str) -> String {
        line_with(&mut self.output, text).await
    }

    pub(crate) async fn end_with(mut self, signal: &str) -> ExitStatus {
        let kill = format!("kill -{signal} {}", self.child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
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
