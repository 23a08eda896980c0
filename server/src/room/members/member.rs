//! What a room keeps for one connection.

use bytes::Bytes;
use lifepool_protocol::{Area, Budget, Player, UndoState};

use super::shared_state::SharedSent;
use crate::access::{Caller, SessionId, Visitor};
use crate::stream::{ClientStream, Subscription};

pub(crate) struct JoinRequest {
    pub(crate) caller: Caller,
    pub(crate) name: String,
    pub(crate) session: SessionId,
    pub(crate) subscription: Subscription,
}

pub(crate) struct Member {
    pub(crate) player: Player,
    pub(crate) visitor: Visitor,
    pub(crate) session: SessionId,
    pub(super) stream: ClientStream,
    pub(super) sent: SentState,
}

/// What a member has been sent of the room's state.
#[derive(Default)]
pub(super) struct SentState {
    pub(super) shared: SharedSent,
    pub(super) plan: Option<Bytes>,
    /// What was left of it.
    pub(super) budget: Option<(Budget, u32)>,
    pub(super) view: Option<Area>,
    pub(super) undo: Option<UndoState>,
}
