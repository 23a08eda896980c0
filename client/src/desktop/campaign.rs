//! The campaign's challenges: how far the player has come, and the worlds in which they play.

use std::collections::BTreeMap;

use anyhow::Result;
use lifepool_client::{ServerUrl, WorldUrl};
use lifepool_protocol::{Campaign, Challenge, ChallengeInfo, Created, ErrorCode, Refusal, Role};

use super::net::{Api, WorldApi};
use super::profile::{CampaignWorld, ChallengeProgress};
use super::services::{Destination, Services};

pub(super) const MOST_STARS: usize = 3;
/// An address may have only so many worlds. Of older ones, the placed cells are remembered.
const MOST_WORLDS: usize = 3;

/// By the challenge's id.
pub(super) type Progress = BTreeMap<String, ChallengeProgress>;

/// What a win with so many cells earns.
pub(super) fn stars_for(challenge: &Challenge, cells: u32) -> usize {
    challenge.stars.map_or(MOST_STARS, |most| 1 + most.iter().filter(|it| cells <= **it).count())
}

pub(super) fn best_in(progress: &Progress, info: &ChallengeInfo) -> Option<u32> {
    progress.get(info.id.as_ref()?)?.best
}

/// The first that is not won, looking from the one `after` and then from the start.
pub(super) fn next<'a>(
    campaign: &'a Campaign,
    progress: &Progress,
    after: Option<&str>,
) -> Option<&'a ChallengeInfo> {
    let all = campaign.chapters.iter().flat_map(|chapter| &chapter.challenges);
    let later = all.clone().skip_while(|it| it.id.as_deref() != after).skip(1);
    later.chain(all).find(|it| best_in(progress, it).is_none() && it.id.as_deref() != after)
}

/// Finds or makes the world for a challenge, on another thread.
pub(super) struct Opener {
    api: Api,
    progress: Progress,
    /// The latest first.
    kept: Vec<(CampaignWorld, WorldApi)>,
}

pub(super) struct Opened {
    own: CampaignWorld,
    created: Option<Created>,
    /// Each with the cells that were placed in it, if those could be had.
    gone: Vec<(CampaignWorld, Option<String>)>,
}

/// Whether asking again would bring the same refusal.
fn is_final(error: &anyhow::Error) -> bool {
    use ErrorCode::*;
    let code = error.downcast_ref::<Refusal>().map(|it| it.error);
    matches!(code, Some(NotFound | Unauthorized | Forbidden | BadPattern))
}

impl Opener {
    pub(super) fn new(services: &Services, server: &ServerUrl) -> Self {
        let (api, data) = (services.api(server), services.profile.read());
        let with_api = |it: &CampaignWorld| {
            let known = data.known(&WorldUrl::on(server, &it.world));
            (it.clone(), api.world(&it.world, known.and_then(|it| it.key(Role::Host)).cloned()))
        };
        let kept = data.server(server).iter().flat_map(|it| &it.campaign).map(with_api).collect();
        Self { api, progress: data.challenges.clone(), kept }
    }

    /// Gives nothing if all are won.
    pub(super) fn open_after(self, id: &str) -> Result<Option<Opened>> {
        let campaign = self.api.campaign()?;
        let next = next(&campaign, &self.progress, Some(id)).and_then(|it| it.id.clone());
        next.map(|id| self.open(id)).transpose()
    }

    pub(super) fn open(self, challenge: String) -> Result<Opened> {
        let (same, others): (Vec<_>, _) =
            self.kept.into_iter().partition(|it| it.0.challenge == challenge);
        let mut gone = Vec::new();
        for (own, world) in same {
            match world.solution() {
                Ok(_) => return Ok(Opened { own, created: None, gone }),
                Err(error) if is_final(&error) => gone.push((own, None)),
                Err(error) => return Err(error),
            }
        }
        let placed = self.progress.get(&challenge).and_then(|it| it.placed.as_deref());
        let created = match self.api.play_challenge(&challenge, placed) {
            // The challenge may have changed since those cells were placed.
            Err(error) if placed.is_some() && is_final(&error) => {
                self.api.play_challenge(&challenge, None)
            }
            outcome => outcome,
        }?;
        // One that cannot be deleted now is tried again next time.
        for (old, world) in others.into_iter().skip(MOST_WORLDS - 1) {
            match world.solution().and_then(|placed| world.delete().map(|()| placed)) {
                Ok(placed) => gone.push((old, Some(placed))),
                Err(error) if is_final(&error) => gone.push((old, None)),
                Err(_) => {}
            }
        }
        Ok(Opened {
            own: CampaignWorld::new(challenge, created.id.clone()),
            created: Some(created),
            gone,
        })
    }
}

impl Opened {
    /// Remembers it, and leads into its world.
    pub(super) fn keep(self, services: &Services, server: &ServerUrl) -> Destination {
        services.profile.change(|data| {
            for (old, placed) in &self.gone {
                data.forget(&WorldUrl::on(server, &old.world));
                if placed.is_some() {
                    data.challenges
                        .entry(old.challenge.clone())
                        .or_default()
                        .placed
                        .clone_from(placed);
                }
            }
            let kept = &mut data.server_mut(server).campaign;
            kept.retain(|other| other.world != self.own.world);
            kept.insert(0, self.own.clone());
        });
        match &self.created {
            Some(created) => services.keep_world(server, created),
            None => Destination::World(WorldUrl::on(server, &self.own.world)),
        }
    }
}
