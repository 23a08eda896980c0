//! What a room keeps for one connection.

use lifepool_protocol::{Area, Budget, Player, UndoState};

use crate::access::{Caller, SessionId, Visitor};
use crate::room::world::ChatPosition;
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
    /// Of the events that everyone gets.
    pub(super) versions: [u64; 9],
    pub(super) plan: u64,
    /// What was left of it.
    pub(super) budget: Option<(Budget, u32)>,
    pub(super) chat: Option<ChatPosition>,
    pub(super) view: Option<Area>,
    pub(super) undo: Option<UndoState>,
}
