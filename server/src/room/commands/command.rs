//! What is asked for, and by whom.

use lifepool_engine::{Author, Byline, Pattern};
use lifepool_protocol::{Intent, PlayerId, Role, Submit};

use crate::access::Visitor;
use crate::room::members::{Member, Members};
use crate::room::persistence::Reply;
use crate::room::world::{Signature, SubmissionId, WorldState};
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
    /// The world's origin as they knew it.
    pub(super) origin: Option<[i32; 2]>,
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
        Self {
            visitor: visitor.clone(),
            name,
            color,
            route: Route::Socket(player.id, submission),
            origin: submit.origin,
        }
    }

    /// Clients send some changes this way, so whoever has been here acts under their own name.
    pub(crate) fn over_http(
        visitor: Visitor,
        reply: Reply<u64>,
        members: &Members,
        world: &WorldState,
    ) -> Self {
        let (author, known) = (visitor.caller.author, world.people.get(visitor.caller.author));
        let name = members.name_of(&visitor.caller).or_else(|| Some(known?.name.clone()));
        let name = name.unwrap_or_else(|| names::generated(author));
        let color = members.of(author).next().map(|it| &it.player.color);
        let color = color.or(known.map(|it| &it.color)).map_or(SCRIPT_COLOR, String::as_str).into();
        Self { visitor, name, color, route: Route::Http(reply), origin: None }
    }

    pub(super) fn author(&self) -> Author {
        self.visitor.caller.author
    }

    pub(super) fn is_host(&self) -> bool {
        self.visitor.role == Role::Host
    }

    pub(super) fn signature(&self) -> Signature {
        Signature { author: self.author(), name: self.name.clone(), color: self.color.clone() }
    }

    /// `text` is the words that follow their name.
    pub(super) fn byline(&self, text: &str) -> Byline {
        Byline {
            author: self.author(),
            name: self.name.clone(),
            color: self.color.clone(),
            text: text.into(),
        }
    }

    pub(super) fn player(&self) -> Option<PlayerId> {
        if let Route::Socket(player, _) = self.route { Some(player) } else { None }
    }

    pub(super) fn submission(&self) -> Option<SubmissionId> {
        if let Route::Socket(_, submission) = self.route { Some(submission) } else { None }
    }
}
