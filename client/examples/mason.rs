//! A bot that counts a world's bricks, and then lays a row of them along the bottom.

use lifepool_client::protocol::Paint;
use lifepool_client::{Identity, Session};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).ok_or("give a world's URL")?.parse()?;
    let mut session = Session::join(url, Identity::builder().name("Mason").build()).await?;

    let brick = session.palette().species.iter().position(|species| species.name == "brick");
    let brick = brick.ok_or("this world has no bricks")? as u8;
    let (cells, size) = (session.replica(), session.replica().size());
    let bricks = (0..size.height).flat_map(|y| cells.row(y)).filter(|cell| *cell == brick);
    println!("{} bricks in generation {}", bricks.count(), cells.generation());

    let (right, bottom) = (size.width as i32 - 1, size.height as i32 - 1);
    let row = Paint::builder().species(brick).points([[0, bottom], [right, bottom]]).build();
    session.apply(row).await?;
    session.until(Session::is_saved).await?;
    Ok(())
}
