//! Other processes, and what they use.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use lifepool_client::protocol::{Created, Window};
use lifepool_client::{Identity, Session, WorldUrl};
use reqwest::Method;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn lifepool() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifepool"));
    command.env("RUST_LOG", "error");
    command
}

/// It is killed when this is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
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

    fn bytes(&self, field: &str) -> u64 {
        let status = self.facts("status");
        let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap_or_default();
        1024 * line.trim_end_matches("kB").trim().parse().unwrap_or(0)
    }

    pub(crate) fn resident_bytes(&self) -> u64 {
        self.bytes("VmRSS:")
    }

    pub(crate) fn peak_bytes(&self) -> u64 {
        self.bytes("VmHWM:")
    }

    pub(crate) fn open_files(&self) -> Result<u64> {
        Ok(std::fs::read_dir(format!("/proc/{}/fd", self.0.id()))?.count() as u64)
    }

    pub(crate) fn threads(&self) -> Result<usize> {
        Ok(std::fs::read_dir(format!("/proc/{}/task", self.0.id()))?.count())
    }

    fn kill(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

const ADMIN_KEY: &str = "for-the-benchmarks";

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) host: String,
    http: reqwest::Client,
    command: Command,
    data: TempDir,
}

impl Server {
    /// For clients that all come from one address.
    pub(crate) fn without_limits() -> Result<Self> {
        Self::with(&["--exempt", "127.0.0.1", "--max-side", "16384", "--address-percent", "100"])
    }

    pub(crate) fn with(flags: &[&str]) -> Result<Self> {
        let (data, mut command) = (tempfile::tempdir()?, lifepool());
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()).args(flags);
        command.env("LIFEPOOL_ADMIN_KEY", ADMIN_KEY);
        let (process, host) = Process::listening(&mut command)?;
        Ok(Self {
            process,
            host,
            http: reqwest::Client::builder().no_proxy().build()?,
            command,
            data,
        })
    }

    /// It comes back at another port.
    pub(crate) fn restart(&mut self) -> Result<()> {
        self.process.kill();
        (self.process, self.host) = Process::listening(&mut self.command)?;
        Ok(())
    }

    pub(crate) fn disk_bytes(&self) -> Result<u64> {
        std::fs::read_dir(self.data.path())?.map(|file| Ok(file?.metadata()?.len())).sum()
    }

    /// As the admin, on a path below that of the worlds.
    pub(crate) async fn call(&self, method: Method, path: &str) -> Result<Bytes> {
        let request = self.http.request(method, format!("http://{}/api/worlds{path}", self.host));
        Ok(request.bearer_auth(ADMIN_KEY).send().await?.error_for_status()?.bytes().await?)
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
        Ok(serde_json::from_slice(&self.call(Method::GET, &format!("/{id}?peek=true")).await?)?)
    }

    pub(crate) fn url(&self, id: &str) -> Result<WorldUrl> {
        Ok(format!("http://{}/w/{id}", self.host).parse()?)
    }

    pub(crate) async fn join(&self, id: &str, windows: &[Window]) -> Result<Session> {
        Ok(Session::join(self.url(id)?, Identity::builder().windows(windows.into()).build())
            .await?)
    }
}
