//! Rates for each player and each address.
//!
//! Cells and work are known only afterwards, so an account may go into debt, and is refused until
//! time has paid that off. Rate-limiting libraries record no cost that exceeds what is left, which
//! would make the heaviest work free.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use dashmap::DashMap;
use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::config::{Limits, limit_note};

/// Beyond this many, newcomers share their address's account, or else one for all.
const MAX_ACCOUNTS: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) enum Resource {
    Messages,
    Intents,
    Cells,
    /// In seconds.
    Work,
    Chat,
    /// Publishing, liking and reporting, each of which waits for the disk.
    Gallery,
    /// Codes of classes and return codes.
    WrongCodes,
    Requests,
}

const RESOURCES: usize = Resource::Requests as usize + 1;

/// A queue of slow jobs.
#[derive(Clone, Copy)]
pub(crate) enum JobQueue {
    Quick,
    /// These take far longer than other jobs, which must not wait behind them.
    GifExport,
}

struct Rate {
    per_second: f64,
    /// How many seconds' worth can be saved up.
    burst: f64,
    too_much: String,
}

/// By [`Resource`].
fn rates(limits: &Limits, factor: u32, whose: &str) -> [Rate; RESOURCES] {
    let rate = |what: &str, setting, value: u32, per: f64, factor: u32, burst| Rate {
        per_second: f64::from(value) * f64::from(factor) / per,
        burst,
        too_much: format!("Too {what} from {whose}. Wait a moment {}.", limit_note(setting, value)),
    };
    [
        rate("many messages", "messages-per-second", limits.messages_per_second, 1.0, factor, 5.0),
        // A client that comes back sends up to 1,024 at once.
        rate("many changes", "intents-per-second", limits.intents_per_second, 1.0, factor, 5.0),
        rate("much paint", "cells-per-second", limits.cells_per_second, 1.0, factor, 10.0),
        rate("much heavy work", "work-percent", limits.work_percent, 100.0, factor, 40.0),
        rate("much chat", "chat-per-minute", limits.chat_per_minute, 60.0, factor, 15.0),
        rate(
            "many changes to the gallery",
            "gallery-actions-per-minute",
            limits.gallery_actions_per_minute,
            60.0,
            factor,
            60.0,
        ),
        // Forty pupils behind one address may each mistype three times at once.
        rate(
            "many wrong codes",
            "wrong-codes-per-minute",
            limits.wrong_codes_per_minute,
            60.0,
            1,
            360.0,
        ),
        // A class that opens the library fetches thousands of pictures.
        rate("many requests", "requests-per-second", limits.requests_per_second, 1.0, 1, 30.0),
    ]
}

struct Account {
    rates: Arc<[Rate; RESOURCES]>,
    /// For each resource, what has been spent and not made up for, and when that was so.
    spent: Mutex<[(f64, Instant); RESOURCES]>,
    /// By [`JobQueue`].
    permits: [Arc<Semaphore>; 2],
}

impl Account {
    fn new(rates: &Arc<[Rate; RESOURCES]>, quick_jobs: usize) -> Arc<Self> {
        let spent = Mutex::new([(0.0, Instant::now()); RESOURCES]);
        Arc::new(Self {
            rates: rates.clone(),
            spent,
            permits: [quick_jobs, 1].map(|jobs| Semaphore::new(jobs).into()),
        })
    }

    /// Returns how many seconds' worth are spent then.
    fn add(&self, resource: usize, amount: f64) -> f64 {
        let (now, per_second) = (Instant::now(), self.rates[resource].per_second);
        let (spent, at) = &mut self.spent.lock().unwrap_or_else(PoisonError::into_inner)[resource];
        *spent = (*spent - now.duration_since(*at).as_secs_f64() * per_second).max(0.0) + amount;
        *at = now;
        *spent / per_second
    }
}

/// What somebody may still use. The default has no bounds.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    /// The player's, then their address's.
    accounts: Vec<Arc<Account>>,
}

impl Allowance {
    pub(crate) fn check(&self, resource: Resource) -> Result<(), Refusal> {
        self.accounts.iter().try_for_each(|account| {
            let rate = &account.rates[resource as usize];
            match account.add(resource as usize, 0.0) - rate.burst {
                ..0.0 => Ok(()),
                wait => {
                    Err(ErrorCode::RateLimited.because(&rate.too_much).retry_in(wait as u32 + 1))
                }
            }
        })
    }

    pub(crate) fn spend(&self, resource: Resource, amount: f64) {
        self.accounts.iter().for_each(|account| _ = account.add(resource as usize, amount));
    }

    pub(crate) fn take(&self, resource: Resource, amount: u32) -> Result<(), Refusal> {
        self.check(resource).map(|()| self.spend(resource, amount.into()))
    }

    /// Counts the time that `work` takes.
    pub(crate) fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        self.spend(Resource::Work, start.elapsed().as_secs_f64());
        outcome
    }

    /// A player has one job under way in each queue, and an address too few to fill it.
    pub(crate) async fn job_permits(&self, queue: JobQueue) -> Vec<OwnedSemaphorePermit> {
        let mut permits = Vec::new();
        for account in &self.accounts {
            permits.extend(account.permits[queue as usize].clone().acquire_owned().await);
        }
        permits
    }
}

pub(crate) struct Allowances {
    for_players: Arc<[Rate; RESOURCES]>,
    for_addresses: Arc<[Rate; RESOURCES]>,
    accounts: DashMap<(IpAddr, Option<Author>), Arc<Account>>,
    overflow: Arc<Account>,
}

impl Allowances {
    pub(crate) fn new(limits: &Limits) -> Self {
        let for_addresses = rates(limits, limits.address_factor, "your network").into();
        let (for_players, overflow) =
            (rates(limits, 1, "you").into(), Account::new(&for_addresses, 2));
        Self { for_players, for_addresses, accounts: DashMap::new(), overflow }
    }

    /// A new identity gets a new account, but not a new one for its address.
    pub(crate) fn of(&self, address: Option<IpAddr>, player: Option<Author>) -> Allowance {
        let Some(address) = address else { return Allowance::default() };
        let account = |who, rates| {
            let known = self.accounts.get(&(address, who)).map(|account| account.clone());
            let open = || {
                self.accounts
                    .entry((address, who))
                    .or_insert_with(|| Account::new(rates, if who.is_some() { 1 } else { 2 }))
                    .clone()
            };
            known.or_else(|| (self.accounts.len() < MAX_ACCOUNTS).then(open))
        };
        let shared = account(None, &self.for_addresses).unwrap_or_else(|| self.overflow.clone());
        let own = player.and_then(|_| account(player, &self.for_players));
        Allowance { accounts: own.into_iter().chain([shared]).collect() }
    }

    /// Forgets the accounts that nobody holds and that are as good as new.
    pub(crate) fn sweep(&self) {
        self.accounts.retain(|_, account| {
            Arc::strong_count(account) > 1 || (0..RESOURCES).any(|it| account.add(it, 0.0) > 0.0)
        });
    }
}
