//! What is asked for, and by whom.

use lifepool_engine::{Author, Pattern};
use lifepool_protocol::{Intent, PlayerId, Role, Submit};

use crate::access::Visitor;
use crate::room::members::{Member, Members};
use crate::room::persistence::Reply;
use crate::room::world::SubmissionId;
use crate::util::names;

/// On the timeline, for those who only act over HTTP.
const SCRIPT_COLOR: &str = "#b6bdcc";

pub(crate) enum Action {
    Intent(Intent),
    /// Replaces the cells with a pattern.
    Replace(Pattern),
    /// Gives a role this key in place of its old one.
    Renew(Role, String),
}

pub(crate) struct Requester {
    pub(super) visitor: Visitor,
    pub(super) name: String,
    pub(super) color: String,
    pub(super) route: Route,
}

/// The way back for the answer.
pub(super) enum Route {
    Socket(PlayerId, SubmissionId),
    Http(Reply<u64>),
}

impl Requester {
    pub(crate) fn member(
        Member { player, visitor, session, .. }: &Member,
        submit: &Submit,
    ) -> Self {
        let submission =
            SubmissionId { session: *session, seq: submit.seq, gesture: submit.gesture };
        let (name, color) = (player.name.clone(), player.color.clone());
        Self { visitor: visitor.clone(), name, color, route: Route::Socket(player.id, submission) }
    }

    /// Clients send some changes this way, so whoever is here too acts under their own name.
    pub(crate) fn over_http(visitor: Visitor, reply: Reply<u64>, members: &Members) -> Self {
        let (name, color) = match members.of(visitor.caller.author).next() {
            Some(Member { player, .. }) => (player.name.clone(), player.color.clone()),
            None => (names::generated(visitor.caller.author), SCRIPT_COLOR.into()),
        };
        Self { visitor, name, color, route: Route::Http(reply) }
    }

    pub(super) fn author(&self) -> Author {
        self.visitor.caller.author
    }

    pub(super) fn player(&self) -> Option<PlayerId> {
        if let Route::Socket(player, _) = self.route { Some(player) } else { None }
    }

    pub(super) fn submission(&self) -> Option<SubmissionId> {
        if let Route::Socket(_, submission) = self.route { Some(submission) } else { None }
    }
}
