//! The heart of a game server or a chat bot: threads share one advisor, and each request is answered within 200 ms.
//!
//!     cargo run --release --example server

use std::thread;
use std::time::Duration;

use zombie_dice::{Advisor, Error, Rules};

const REQUESTS: [&str; 4] = [
    "5,7 turn=1 brains=ggy shotguns=r feet=g",
    "5,7,2,9,0,4 turn=3 brains=gggy shotguns=ry",
    "14,7,9,5,11,8 turn=2 brains=ggy shotguns=r feet=g",
    "5,7 turn=1 shotguns=rrrr",
];

fn main() -> Result<(), Error> {
    let advisor = Advisor::new(Rules::official())
        .with_memory_limit(100_000_000)
        .with_time_limit(Duration::from_millis(200));
    for players in 2..=6 {
        advisor.prepare_for(players)?;
    }

    thread::scope(|scope| {
        for request in REQUESTS {
            let advisor = &advisor;
            scope.spawn(move || match reply(advisor, request) {
                Ok(reply) => println!("{request}\n  {reply}"),
                Err(error) => println!("{request}\n  Sorry: {error}"),
            });
        }
    });
    Ok(())
}

fn reply(advisor: &Advisor, request: &str) -> Result<String, Error> {
    let position = advisor.position(request)?;
    Ok(advisor.explain(&position)?.to_string())
}
