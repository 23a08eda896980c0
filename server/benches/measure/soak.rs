//! Half an hour of players and worlds that come and go. What the server holds must level off.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use lifepool_client::Update;
use lifepool_client::protocol::{Intent, Paint, Say};
use reqwest::Method;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::process::Server;
use crate::workloads::whole_world_on_screen;

const PERIOD: Duration = Duration::from_secs(300);
const PERIODS: usize = 6;
const SAMPLES: u32 = 60;
/// How many parties play at once.
const PARTIES: usize = 12;
/// Beyond this many worlds that wait for another visit, the oldest is deleted.
const KEPT: usize = 60;
/// The last period against the third. The first two are for filling up.
const MOST_GROWTH: f64 = 1.1;

struct Soak {
    server: Server,
    end: Instant,
    waiting: RefCell<VecDeque<String>>,
    worlds: Cell<u32>,
    players: Cell<u32>,
}

pub(crate) async fn run() -> Result<()> {
    let server = Server::with(&["--exempt", "127.0.0.1", "--unload-after", "5"])?;
    let (waiting, worlds, players) = Default::default();
    let end = Instant::now() + PERIOD * PERIODS as u32;
    let soak = Soak { server, end, waiting, worlds, players };
    let parties = try_join_all((0..PARTIES).map(|_| soak.hold_parties()));
    let (means, _) = tokio::try_join!(soak.watch(), parties)?;
    println!("{} worlds and {} players came and went", soak.worlds.get(), soak.players.get());
    for (index, what) in ["memory", "open files", "disk"].into_iter().enumerate() {
        ensure!(means[PERIODS - 1][index] <= means[2][index] * MOST_GROWTH, "{what} still grows");
    }
    Ok(())
}

impl Soak {
    async fn watch(&self) -> Result<Vec<[f64; 3]>> {
        let (server, mut means) = (&self.server, Vec::new());
        for period in 1..=PERIODS as u64 {
            let mut sums = [0; 3];
            for _ in 0..SAMPLES {
                sleep(PERIOD / SAMPLES).await;
                let process = &server.process;
                let sample =
                    [process.resident_bytes(), process.open_files()?, server.disk_bytes()?];
                sums = std::array::from_fn(|index| sums[index] + sample[index]);
            }
            let [memory, files, disk] = sums.map(|sum| sum as f64 / f64::from(SAMPLES));
            println!(
                "up to minute {}: {:.1} MB of memory, {files:.0} open files, {:.1} MB on disk",
                period * PERIOD.as_secs() / 60,
                memory / 1e6,
                disk / 1e6
            );
            means.push([memory, files, disk]);
        }
        Ok(means)
    }

    async fn hold_parties(&self) -> Result<()> {
        while Instant::now() < self.end {
            let id = self.choose_world().await?;
            try_join_all((0..fastrand::u32(1..=5)).map(|_| self.play(&id))).await?;
            let page = ["cells", "history", "thumbnail.png", "file"][fastrand::usize(..4)];
            self.server.call(Method::GET, &format!("/{id}/{page}")).await?;
            self.waiting.borrow_mut().push_back(id);
            if self.waiting.borrow().len() > KEPT {
                let oldest = self.waiting.borrow_mut().pop_front().unwrap_or_default();
                self.server.call(Method::DELETE, &format!("/{oldest}")).await?;
            }
        }
        Ok(())
    }

    async fn choose_world(&self) -> Result<String> {
        if let Some(id) = self.waiting.borrow_mut().remove(fastrand::usize(..2 * KEPT)) {
            return Ok(id);
        }
        self.worlds.update(|count| count + 1);
        let scene = ["commons", "spirals", "forest-fire", "reef"][fastrand::usize(..4)];
        self.server.create(json!({"scene": scene}), None).await
    }

    /// Leaves without a word, and whether or not everything is saved.
    async fn play(&self, id: &str) -> Result<()> {
        self.players.update(|count| count + 1);
        let mut session = self.server.join(id, &[whole_world_on_screen()]).await?;
        for _ in 0..fastrand::u32(1..60) {
            let place = || [fastrand::i32(0..100), fastrand::i32(0..60)];
            let stroke = Paint::builder().species(fastrand::u8(..7)).points([place(), place()]);
            let past = session.replica().generation() / 2;
            let intent = match fastrand::u32(..40) {
                0 => Intent::Undo,
                1 => Intent::Save { name: "Here".into() },
                2 => Intent::Say(Say::builder().text("Look!").build()),
                3 => Intent::Restore(past.into()),
                _ => stroke.size(3).build().into(),
            };
            session.submit(intent).await?;
            if fastrand::u32(..20) == 0 {
                session.rewind(fastrand::bool().then(|| past.into())).await?;
            }
            let follow = async {
                while let Update::Event(_) = session.next().await? {}
                anyhow::bail!("a player lost the connection or the picture")
            };
            timeout(Duration::from_millis(250), follow).await.unwrap_or(Ok(()))?;
        }
        Ok(())
    }
}
