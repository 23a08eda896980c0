//! A real PostgreSQL in a scratch folder. The store's own tests use this file too.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

/// It is stopped when this is dropped.
pub(crate) struct Postgres {
    folder: PathBuf,
    port: u16,
    settings: &'static str,
}

/// Debian keeps them off the path.
pub(crate) fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let programs = versions.map(|version| version.path().join("bin").join(name));
    programs
        .chain([Path::new("/usr/sbin").join(name)])
        .filter(|path| path.exists())
        .max()
        .unwrap_or(name.into())
}

impl Postgres {
    /// It goes on with what an earlier one has left in `scratch`.
    pub(crate) fn start_in(scratch: &Path) -> Self {
        Self::start_with(scratch, "-c shared_buffers=16MB -c fsync=off")
    }

    pub(crate) fn start_with(scratch: &Path, settings: &'static str) -> Self {
        let mut postgres = Self { folder: scratch.join("postgres"), port: 0, settings };
        if fs::create_dir(&postgres.folder).is_ok() {
            postgres.give(scratch);
            postgres.give(&postgres.folder);
            postgres.initialise();
        }
        // Below the ports that the system hands out, so that nobody takes it during a restart.
        let has_started = (0..20).any(|_| {
            postgres.port = 10_000 + (getrandom::u32().unwrap() % 20_000) as u16;
            postgres.try_start()
        });
        assert!(has_started, "{:?}", fs::read_to_string(postgres.folder.join("log")));
        postgres
    }

    /// Set with `TEST_ON_POSTGRES`.
    pub(crate) fn start_if_asked(scratch: &Path) -> Option<Self> {
        std::env::var_os("TEST_ON_POSTGRES").map(|_| Self::start_in(scratch))
    }

    /// Only the first runs initdb, which takes a second. The others copy what that has made.
    fn initialise(&self) {
        static TEMPLATE: OnceLock<PathBuf> = OnceLock::new();
        let copy = |from: &Path, to: &Path| {
            assert!(
                Command::new("cp")
                    .arg("-pR")
                    .arg(from.join("."))
                    .arg(to)
                    .status()
                    .unwrap()
                    .success()
            );
        };
        let template = TEMPLATE.get_or_init(|| {
            let options = [
                "--username=lifepool",
                "--auth=trust",
                "--no-sync",
                "--no-locale",
                "--encoding=UTF8",
            ];
            let made = self.run("initdb", &options);
            assert!(made.status.success(), "{made:?}");
            let template = std::env::current_exe().unwrap().with_extension("postgres");
            _ = fs::remove_dir_all(&template);
            copy(&self.folder, &template);
            template
        });
        copy(template, &self.folder);
    }

    /// PostgreSQL refuses to run as root.
    #[cfg(unix)]
    fn stand_in(&self) -> Option<u32> {
        use std::os::unix::fs::MetadataExt;
        const NOBODY: u32 = 65_534;
        [0, NOBODY].contains(&fs::metadata(&self.folder).ok()?.uid()).then_some(NOBODY)
    }

    fn give(&self, path: &Path) {
        #[cfg(unix)]
        std::os::unix::fs::chown(path, self.stand_in(), None).unwrap();
    }

    /// It runs in the database's folder, as its user.
    pub(crate) fn command(&self, name: &str) -> Command {
        let mut command = Command::new(program(name));
        #[cfg(unix)]
        if let Some(user) = self.stand_in() {
            std::os::unix::process::CommandExt::uid(&mut command, user);
        }
        command.current_dir(&self.folder).env("PGDATA", &self.folder);
        command
    }

    fn run(&self, name: &str, arguments: &[&str]) -> Output {
        self.command(name)
            .args(arguments)
            .output()
            .expect("PostgreSQL is not installed: scripts/test does that")
    }

    fn try_start(&self) -> bool {
        let options = format!(
            "-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories= {}",
            self.port, self.settings
        );
        self.run("pg_ctl", &["start", "--wait", "--log=log", "--options", &options])
            .status
            .success()
    }

    pub(crate) fn resume(&self) {
        assert!(self.try_start());
    }

    /// As in a crash, so that it recovers from its log.
    pub(crate) fn halt(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    /// From now on it takes only TLS, with this `method` of authentication and these `settings`.
    pub(crate) fn use_tls(
        &self,
        [certificate, key, roots]: [&str; 3],
        method: &str,
        settings: &str,
    ) {
        self.halt();
        self.write("server.crt", certificate);
        self.write("server.key", key);
        self.write("root.crt", roots);
        self.write("pg_hba.conf", &format!("hostssl all all 127.0.0.1/32 {method}"));
        self.write(
            "postgresql.auto.conf",
            &format!("ssl = on\nssl_ca_file = 'root.crt'\n{settings}"),
        );
        self.resume();
    }

    /// A file in its folder that only its user can read.
    pub(crate) fn write(&self, name: &str, content: &str) {
        let path = self.folder.join(name);
        fs::write(&path, content).unwrap();
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        self.give(&path);
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://lifepool@127.0.0.1:{}/postgres", self.port)
    }

    /// Its rows, one to a line.
    pub(crate) fn sql(&self, statements: &str) -> String {
        let output =
            self.run("psql", &["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statements, &self.url()]);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.halt();
    }
}
