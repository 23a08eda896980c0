//! The bounds that an operator sets.

use lifepool_protocol::limits::MAX_REQUEST_BYTES;

macro_rules! limits {
    ($(#[doc = $help:literal] $name:ident: $default:expr,)*) => {
        /// The bounds of a server. Each is also a flag of `lifepool serve`, and at least 1.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct Limits { $(#[doc = $help] pub $name: u32,)* }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Limits {
            /// The name, meaning and value of each, for the command line.
            #[doc(hidden)]
            pub fn settings(&mut self) -> Vec<(&'static str, &'static str, &mut u32)> {
                vec![$((stringify!($name), $help.trim(), &mut self.$name)),*]
            }
        }
    };
}

limits! {
    /// Bytes in one socket message or JSON body. Clients count on the default
    max_message_bytes: MAX_REQUEST_BYTES as u32,
    /// MiB in one uploaded pattern or world
    max_upload_mib: 32,
    /// Socket messages a second, for each player
    messages_per_second: 600,
    /// Intents a second, for each player
    intents_per_second: 300,
    /// Cells painted a second, for each player
    cells_per_second: 2_000_000,
    /// Percent of a core for each player's steps, replays, previews, imports and exports
    work_percent: 25,
    /// Lines of chat and pings a minute, for each player
    chat_per_minute: 40,
    /// Publications, likes and reports a minute, for each player
    gallery_actions_per_minute: 120,
    /// How many players' worth of those rates one address gets
    address_factor: 20,
    /// HTTP requests a second, for each address
    requests_per_second: 200,
    /// Wrong codes of classes and pupils a minute, for each address
    wrong_codes_per_minute: 20,
    /// Open connections for each address
    connections_per_address: 500,
    /// Open connections in all
    max_connections: 25_000,
    /// Players in one world, apart from its hosts
    max_players: 20_000,
    /// Worlds that one address has made and not deleted
    worlds_per_address: 300,
    /// Worlds in all
    max_worlds: 10_000,
    /// Worlds that keep running with nobody in them
    max_running_worlds: 32,
    /// Creations that one address has in the gallery
    creations_per_address: 200,
    /// Creations in all
    max_creations: 20_000,
    /// KiB in one creation
    max_creation_kib: 4096,
    /// Likes that one address may give one creation, and reports likewise
    votes_per_address: 40,
    /// Classes that one address has made and not deleted
    classes_per_address: 100,
    /// Classes in all
    max_classes: 2000,
    /// Pupils in one class
    pupils_per_class: 100,
    /// KiB in the world that a class gets copies of
    max_assignment_kib: 1024,
    /// MiB for the cells and history of all loaded worlds
    max_memory_mib: 2048,
    /// MiB for the cells of one endless world
    max_endless_mib: 64,
    /// MiB for the history and saves of all worlds, and for the gallery
    max_disk_mib: 16_384,
    /// Percent of those three that the worlds made from one address may take
    address_percent: 25,
    /// Seconds for a request's headers, and between requests
    header_seconds: 15,
    /// Seconds for a request's body, and for a peer that reads nothing
    body_seconds: 120,
    /// Seconds for a socket's hello
    hello_seconds: 10,
}

impl Limits {
    pub(crate) fn endless_bytes(&self) -> usize {
        (self.max_endless_mib as usize).saturating_mul(1 << 20)
    }
}

/// The end of a refusal, so that a player can tell the operator which limit it was.
pub(crate) fn limit_note(setting: &str, value: u32) -> String {
    format!("(limit: {setting} = {value})")
}
