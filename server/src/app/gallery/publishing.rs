//! Adding a creation within the limits, and taking it away again.

use lifepool_protocol::{ErrorCode, Published, Refusal};

use super::details::{Credits, new_creation};
use super::{Gallery, may_manage};
use crate::access::{self, Caller, KeyDigest};
use crate::config::limit_note;
use crate::content::frozen_world::FrozenWorld;
use crate::limits::{Allowance, Reservation, Usage};
use crate::store::{GalleryStore, NewCreation};

/// A creation that is ready to be stored, and its publisher's key.
pub(crate) struct Publication {
    creation: NewCreation,
    key: String,
}

impl Publication {
    /// For a large world this takes a while.
    pub(crate) fn new(
        credits: Credits,
        world: &FrozenWorld,
        remix_of: Option<String>,
        is_unlisted: bool,
    ) -> Result<Self, Refusal> {
        let (id, key) = (access::token::<10>()?, access::new_key()?);
        let creation = new_creation(id, credits, Some(KeyDigest::of(&key)), world);
        Ok(Self { creation: NewCreation { remix_of, is_unlisted, ..creation }, key })
    }
}

impl Gallery {
    /// Returns once the creation is saved. An admin's needs no approval.
    pub(crate) async fn publish(
        &self,
        Publication { mut creation, key }: Publication,
        caller: &Caller,
    ) -> Result<Published, Refusal> {
        creation.is_waiting = self.check_on(caller).await? && !caller.is_admin;
        creation.address = Some(caller.network).filter(|_| !caller.is_admin);
        let mut reservations = self.reservations.lock().await;
        self.admit(&creation, caller).await?;
        let (id, waiting, owner) = (creation.id.clone(), creation.is_waiting, creation.address);
        let usage = Usage { disk: creation.bytes(), ..Usage::default() };
        self.queries.run(&caller.allowance, move |store| store.add(&creation)).await?;
        reservations.push(self.capacity.reserve(owner, usage));
        tracing::info!(creation = id, "published");
        Ok(Published::builder().id(id).key(key).waiting(waiting).build())
    }

    async fn admit(&self, creation: &NewCreation, caller: &Caller) -> Result<(), Refusal> {
        let limits = &self.config.limits;
        if creation.bytes() > u64::from(limits.max_creation_kib) << 10 {
            let limit = limit_note("max-creation-kib", limits.max_creation_kib);
            let message = format!("This world is too large for the gallery {limit}.");
            return Err(ErrorCode::TooLarge.because(message));
        }
        let usage = self.queries.run(&caller.allowance, GalleryStore::usage).await?;
        let own =
            usage.iter().find(|(owner, ..)| owner.is_some() && *owner == caller.limited_address);
        if usage.iter().map(|(_, count, _)| count).sum::<u64>() >= limits.max_creations.into() {
            let limit = limit_note("max-creations", limits.max_creations);
            return Err(ErrorCode::Full.because(format!("The gallery is full {limit}.")));
        }
        if own.is_some_and(|(_, count, _)| *count >= limits.creations_per_address.into()) {
            let limit = limit_note("creations-per-address", limits.creations_per_address);
            let message =
                format!("Your network has too many creations. Withdraw one first {limit}.");
            return Err(ErrorCode::Full.because(message));
        }
        self.capacity.admit_storing(creation.address)
    }

    /// For its publisher and the admin, also while the gallery is off.
    pub(crate) async fn remove(&self, id: &str, caller: &Caller) -> Result<(), Refusal> {
        let row = self.row(id, caller).await?;
        if !may_manage(&row, caller) {
            return Err(ErrorCode::Unauthorized
                .because("Withdrawing a creation takes the key that publishing it gave."));
        }
        self.queries.run(&caller.allowance, move |store| store.remove(&row.id)).await?;
        tracing::info!(creation = id, "{}", if caller.is_admin { "removed" } else { "withdrawn" });
        _ = self.recount().await;
        Ok(())
    }

    /// Counts all creations anew against the limits on disk, those of other nodes too. Gives their
    /// number and their bytes.
    pub(crate) async fn recount(&self) -> Result<[u64; 2], Refusal> {
        let mut reservations = self.reservations.lock().await;
        let usage = self.queries.run(&Allowance::default(), GalleryStore::usage).await?;
        let reserve = |&(owner, _, disk): &(_, u64, u64)| -> Reservation {
            self.capacity.reserve(owner, Usage { disk, ..Usage::default() })
        };
        reservations.clear();
        reservations.extend(usage.iter().map(reserve));
        Ok(usage.iter().fold([0, 0], |[all, sum], (_, count, bytes)| [all + count, sum + bytes]))
    }
}
