//! What one flooding client does to the others' latency, under the default limits.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::{join, join_all};
use futures_util::{SinkExt, StreamExt};
use lifepool_client::protocol::{Intent, Paint, encode};
use lifepool_client::{Identity, Session};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::percentile;
use crate::process::Server;

/// Long enough for a flood's saved-up allowance, and the steady state after it.
const SAMPLES: i32 = 400;

#[derive(Clone)]
enum Flood {
    None,
    Intents(Value),
    Undos,
    Messages(Value),
    Requests(&'static str),
}

pub(crate) async fn run() -> Result<()> {
    let zigzag: Vec<_> = (0..300).map(|at| [at % 2 * 191, 60 + at % 40]).collect();
    let stroke = json!({"type": "paint", "species": 4, "points": zigzag, "size": 64});
    let fills = json!({"type": "preview", "id": 1, "figures": vec![json!({"type": "fill", "species": 4, "at": [0, 0]}); 512]});
    let floods = [
        ("nobody", Flood::None),
        ("dots", Flood::Intents(json!({"type": "paint", "species": 1, "points": [[90, 90]]}))),
        ("the longest, widest strokes", Flood::Intents(stroke)),
        ("the longest steps", Flood::Intents(json!({"type": "step", "generations": 100_000}))),
        ("undo and redo, 11,000 generations deep", Flood::Undos),
        ("previews of 512 fills", Flood::Messages(fills)),
        ("nonsense", Flood::Messages(json!({"type": "dance"}))),
        ("HTTP, status", Flood::Requests("")),
        ("HTTP, GIFs", Flood::Requests("/animation.gif?generations=500")),
    ];
    for (name, flood) in floods {
        let [own, other] = measure(flood).await?.map(|mut waits| {
            let mut at = |percent| percentile(&mut waits, percent);
            format!("median {:.0?}, p95 {:.0?}, worst {:.0?}", at(50), at(95), at(100))
        });
        println!("{name}: in its world {own}; in another {other}");
    }
    Ok(())
}

/// While another address runs as many worlds as it may, each as fast as it can.
pub(crate) async fn beside_a_hog() -> Result<()> {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1", "--unload-after", "600"])?;
    let id = server.create(json!({}), None).await?;
    let http = reqwest::Client::builder().no_proxy().build()?;
    for _ in 0..300 {
        let request = http.post(format!("http://{}/api/worlds", server.host));
        let request = request.json(&json!({"scene": "spirals", "speed": 1_000_000}));
        request.header("x-forwarded-for", "192.0.2.1").send().await?.error_for_status()?;
    }
    let mut waits = latencies(format!("{}/w/{id}", server.host)).await?;
    let [median, p95, worst] = [50, 95, 100].map(|percent| percentile(&mut waits, percent));
    println!(
        "median {median:.0?}, p95 {p95:.0?}, worst {worst:.0?}, {} threads",
        server.process.threads()?
    );
    Ok(())
}

/// From one player's paint to another's frame: in the flooded world, and in another.
async fn measure(flood: Flood) -> Result<[Vec<Duration>; 2]> {
    let server = Server::with(&[])?;
    let (host, create) = (&server.host, || server.create(json!({}), None));
    let ids = [create().await?, create().await?];
    let world = format!("{host}/api/worlds/{}", ids[0]);
    // On a thread of its own, so that it does not delay the clients that measure.
    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let flooder = std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! { _ = stopped => (), _ = pour(&flood, &world) => () }
        })
    });
    let [own, other] = ids.map(|id| latencies(format!("{host}/w/{id}")));
    let (own, other) = join(own, other).await;
    drop(stop);
    _ = flooder.join();
    Ok([own?, other?])
}

async fn latencies(url: String) -> Result<Vec<Duration>> {
    let join = async || anyhow::Ok(Session::join(url.parse()?, Identity::default()).await?);
    let (mut painter, mut watcher, mut waits) = (join().await?, join().await?, Vec::new());
    for sample in 0..SAMPLES {
        // At any point between two frames.
        let pause = sleep(Duration::from_millis(fastrand::u64(20..90)));
        tokio::select! { () = pause => (), _ = painter.until(|_| false) => (), _ = watcher.until(|_| false) => () }
        let (x, y, start) = (sample % 190, sample / 190, Instant::now());
        painter.submit(Paint::builder().species(4).points([[x, y]]).build()).await?;
        watcher.until(|it| it.replica().get(x as u32, y as u32) == 4).await?;
        waits.push(start.elapsed());
    }
    Ok(waits)
}

/// As fast as it can, heeding no refusal, and connecting again at once when it is closed.
async fn pour(flood: &Flood, world: &str) -> Result<()> {
    let message = match flood {
        Flood::None => return Ok(()),
        Flood::Intents(intent) => json!({"type": "submit", "seq": 1, "intent": intent}),
        Flood::Undos => {
            let url = format!("http://{}", world.replace("/api/worlds/", "/w/"));
            let mut session = Session::join(url.parse()?, Identity::default()).await?;
            session.apply(Paint::builder().species(1).points([[80, 90], [99, 90]]).build()).await?;
            session.apply(Intent::Step { generations: 11_000 }).await?;
            for intent in [Intent::Undo, Intent::Redo].iter().cycle() {
                _ = session.apply(intent.clone()).await;
            }
            return Ok(());
        }
        Flood::Messages(message) => message.clone(),
        Flood::Requests(route) => {
            let (http, url) =
                (reqwest::Client::builder().no_proxy().build()?, format!("http://{world}{route}"));
            let ask_for_ever = async |_| loop {
                if let Ok(response) = http.get(&url).send().await {
                    _ = response.bytes().await;
                }
            };
            join_all((0..32).map(ask_for_ever)).await;
            return Ok(());
        }
    };
    let (hello, message) =
        (encode(&json!({"type": "hello", "version": 1, "player": "flooder"})), encode(&message));
    loop {
        let Ok((socket, _)) = tokio_tungstenite::connect_async(format!("ws://{world}/ws")).await
        else {
            continue;
        };
        let (mut sink, source) = socket.split();
        let talk = async {
            let mut next = &hello;
            while timeout(Duration::from_secs(1), sink.send(next.clone().into()))
                .await
                .is_ok_and(|sent| sent.is_ok())
            {
                next = &message;
            }
        };
        tokio::select! { () = talk => (), _ = source.count() => () }
    }
}
