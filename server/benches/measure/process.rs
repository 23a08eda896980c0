//! Other processes, and what they use.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lifepool_client::protocol::{Created, Window};
use lifepool_client::{Identity, Session, WorldUrl};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn lifepool() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifepool"));
    command.env("RUST_LOG", "warn");
    command
}

/// It is killed when this is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Process {
    /// Also gives the host and port of the first link that it prints.
    pub(crate) fn listening(command: &mut Command) -> Result<(Self, String)> {
        let mut process = Self(command.stdout(Stdio::piped()).spawn()?);
        let output = BufReader::new(process.0.stdout.take().context("no output")?);
        let link = output.lines().map_while(Result::ok).find(|line| line.contains("://"));
        let link = link.context("the server did not start")?;
        Ok((process, link.split('/').nth(2).context("no address")?.into()))
    }

    fn facts(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).unwrap_or_default()
    }

    pub(crate) fn cpu_time(&self) -> Duration {
        let stat = self.facts("stat");
        let ticks = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }

    pub(crate) fn resident_bytes(&self) -> u64 {
        let status = self.facts("status");
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default();
        1024 * line.trim_end_matches("kB").trim().parse().unwrap_or(0)
    }
}

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) host: String,
    http: reqwest::Client,
    _data: TempDir,
}

impl Server {
    /// For clients that all come from one address.
    pub(crate) fn without_limits() -> Result<Self> {
        Self::with(&["--exempt", "127.0.0.1", "--max-side", "16384", "--address-percent", "100"])
    }

    pub(crate) fn with(flags: &[&str]) -> Result<Self> {
        let (data, mut command) = (tempfile::tempdir()?, lifepool());
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()).args(flags);
        let (process, host) = Process::listening(&mut command)?;
        Ok(Self {
            process,
            host,
            http: reqwest::Client::builder().no_proxy().build()?,
            _data: data,
        })
    }

    /// Gives its id.
    pub(crate) async fn create(&self, settings: Value, cells: Option<String>) -> Result<String> {
        let worlds = format!("http://{}/api/worlds", self.host);
        let Created { id, .. } =
            self.http.post(&worlds).json(&settings).send().await?.json().await?;
        if let Some(cells) = cells {
            let answer = self.http.put(format!("{worlds}/{id}/cells")).body(cells).send().await?;
            ensure!(answer.status().is_success(), "{}", answer.text().await?);
        }
        Ok(id)
    }

    pub(crate) async fn peek(&self, id: &str) -> Result<Value> {
        let answer =
            self.http.get(format!("http://{}/api/worlds/{id}?peek=true", self.host)).send().await?;
        Ok(answer.error_for_status()?.json().await?)
    }

    pub(crate) fn url(&self, id: &str) -> Result<WorldUrl> {
        Ok(format!("http://{}/w/{id}", self.host).parse()?)
    }

    pub(crate) async fn join(&self, id: &str, windows: &[Window]) -> Result<Session> {
        Ok(Session::join(self.url(id)?, Identity::builder().windows(windows.into()).build())
            .await?)
    }
}
