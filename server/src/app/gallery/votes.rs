//! What visitors say of a creation: that they like it, or that the admin should look at it.

use lifepool_protocol::limits::MAX_REPORT_REASON;
use lifepool_protocol::{Creation, ErrorCode, Refusal};

use super::Gallery;
use crate::access::Caller;
use crate::config::limit_note;
use crate::limits::Resource;
use crate::store::{Vote, VoteKind};
use crate::util::names;

impl Gallery {
    /// Gives the creation as it is then.
    pub(crate) async fn set_liked(
        &self,
        id: &str,
        is_liked: bool,
        caller: &Caller,
    ) -> Result<Creation, Refusal> {
        caller.allowance.take(Resource::Gallery, 1)?;
        let (creation, player) = (self.find(id, caller).await?, caller.voter());
        if creation.liked == is_liked {
            return Ok(creation);
        } else if is_liked {
            self.vote(creation, VoteKind::Like, caller).await?;
        } else {
            self.queries
                .run(&caller.allowance, move |it| it.take_like_back(&creation.id, &player))
                .await?;
        }
        self.find(id, caller).await
    }

    pub(crate) async fn report(
        &self,
        id: &str,
        reason: &str,
        caller: &Caller,
    ) -> Result<(), Refusal> {
        caller.allowance.take(Resource::Gallery, 1)?;
        let reason = reason.split_whitespace().collect::<Vec<_>>().join(" ");
        let reason = names::one_line("A reason", &reason, MAX_REPORT_REASON)?;
        self.vote(self.find(id, caller).await?, VoteKind::Report(reason), caller).await
    }

    async fn vote(&self, on: Creation, kind: VoteKind, caller: &Caller) -> Result<(), Refusal> {
        let verb = if matches!(kind, VoteKind::Like) { "liked" } else { "reported" };
        let vote =
            Vote { creation: on.id, kind, player: caller.voter(), address: caller.limited_address };
        let most = self.config.limits.votes_per_address;
        if self.queries.run(&caller.allowance, move |store| store.vote(&vote, most)).await? {
            return Ok(());
        }
        let limit = limit_note("votes-per-address", most);
        Err(ErrorCode::Full.because(format!("Your network has {verb} this often enough {limit}.")))
    }
}
