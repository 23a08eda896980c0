//! How much of their budget of paint each player has spent, and each address.
//!
//! It is handed the time, in seconds since 1970, so budgets refill while a world is not loaded too.

use std::net::IpAddr;

use lifepool_engine::Author;
use lifepool_protocol::{Budget, ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

use crate::access::Caller;

/// One address has the paint and the plots of so many players, however many names it uses.
pub(super) const PLAYERS_PER_ADDRESS: u32 = 50;
/// Of those whose budgets are not full. Beyond it, newcomers wait until one is.
const MAX_ACCOUNTS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Spender {
    Player(Author),
    Address(IpAddr),
}

#[derive(Serialize, Deserialize)]
struct Account {
    of: Spender,
    spent: f64,
    at: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Budgets(Vec<Account>);

impl Spender {
    fn all_for(caller: &Caller) -> impl Iterator<Item = Self> + use<> {
        [Self::Player(caller.author)].into_iter().chain(caller.limited_address.map(Self::Address))
    }

    fn shares(self) -> f64 {
        if let Self::Address(_) = self { PLAYERS_PER_ADDRESS.into() } else { 1.0 }
    }
}

impl Account {
    fn spent(&self, budget: &Budget, now: f64) -> f64 {
        let refilled = (now - self.at).max(0.0) * budget.per_second * self.of.shares();
        (self.spent - refilled).max(0.0)
    }
}

impl Budgets {
    fn spent(&self, spender: Spender, budget: &Budget, now: f64) -> f64 {
        self.0.iter().find(|it| it.of == spender).map_or(0.0, |it| it.spent(budget, now))
    }

    pub(crate) fn left(&self, caller: &Caller, budget: &Budget, now: f64) -> u32 {
        let left =
            |it: Spender| f64::from(budget.cells) * it.shares() - self.spent(it, budget, now);
        Spender::all_for(caller).map(left).fold(f64::MAX, f64::min) as u32
    }

    /// It is refused whole if too little is left.
    pub(crate) fn spend(
        &mut self,
        caller: &Caller,
        cells: u64,
        budget: &Budget,
        now: f64,
    ) -> Result<(), Refusal> {
        let left = self.left(caller, budget, now);
        if cells > left.into() {
            return Err(ErrorCode::Forbidden
                .because(format!("That takes {cells} cells of paint, and you have {left} left.")));
        }
        self.0.retain(|it| it.spent(budget, now) > 0.0);
        if self.0.len() >= MAX_ACCOUNTS
            && self.spent(Spender::Player(caller.author), budget, now) == 0.0
        {
            return Err(
                ErrorCode::Busy.because("Too many people are painting here. Try again soon.")
            );
        }
        for of in Spender::all_for(caller) {
            let spent = self.spent(of, budget, now) + cells as f64;
            self.0.retain(|it| it.of != of);
            self.0.push(Account { of, spent, at: now });
        }
        Ok(())
    }
}
