//! What a room keeps for one connection.

use lifepool_protocol::{Area, Player, UndoState};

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
    pub(super) versions: [u64; 6],
    pub(super) chat: Option<ChatPosition>,
    pub(super) view: Option<Area>,
    pub(super) undo: Option<UndoState>,
}
