//! The bounds that both sides know.

/// The shortest side of a world, in cells.
pub const MIN_SIDE: u32 = 8;
/// The longest side of a world, in cells. A server may allow less.
pub const MAX_SIDE: u32 = 16_384;
/// The cells of an endless world have coordinates from minus this up to just below this.
pub const ENDLESS_REACH: i32 = 1 << 30;
/// The coarsest level of an endless world, at which all of it is 512 dots across.
pub const MAX_ENDLESS_LEVEL: u8 = 22;
/// The last generation that a jump may lead to. It leaves room to count on below 2⁵³,
/// where browsers begin to round.
pub const MAX_GENERATION: u64 = 1 << 52;
/// The most bytes in one request or one JSON intent.
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;
/// The most points in one stroke.
pub const MAX_STROKE_POINTS: usize = 4096;
/// The most cells that the line of one stroke may pass through.
pub const MAX_STROKE_LENGTH: u32 = 65_536;
/// The most figures in one drawing.
pub const MAX_FIGURES: usize = 512;
/// The most pictures in one animation.
pub const MAX_GIF_FRAMES: u32 = 600;
/// The widest brush, in cells.
pub const MAX_BRUSH: u32 = 64;
/// The most generations a second, which stands for "as fast as it can". The fewest is 1.
pub const MAX_SPEED: u32 = 1_000_000;
/// The most windows of one client.
pub const MAX_WINDOWS: usize = 4;
/// The coarsest level, at which the largest world is 64 dots across.
pub const MAX_LEVEL: u8 = 8;
/// The most generations in one step. Large worlds allow fewer.
pub const MAX_STEP: u32 = 100_000;
/// The most characters in a player's name.
pub const MAX_PLAYER_NAME: usize = 32;
/// The most characters in the name of a world or a save.
pub const MAX_WORLD_NAME: usize = 80;
/// The most characters in the description of a world.
pub const MAX_DESCRIPTION: usize = 500;
/// The most characters in a label.
pub const MAX_LABEL_TEXT: usize = 80;
/// The most labels in a world.
pub const MAX_LABELS: usize = 64;
/// The most of those that are by one player, unless that is a host.
pub const MAX_LABELS_EACH: usize = 12;
/// The most characters in a line of chat.
pub const MAX_CHAT_TEXT: usize = 280;
/// The most lines of chat that a world keeps.
pub const MAX_CHAT_LINES: usize = 50;
/// The most characters in the reason for reporting a creation.
pub const MAX_REPORT_REASON: usize = 300;
/// The most characters in a search of the gallery.
pub const MAX_SEARCH: usize = 200;
/// The most creations on one page of the gallery.
pub const MAX_GALLERY_PAGE: usize = 100;
/// The most saves in one world.
pub const MAX_SAVES: usize = 50;
/// The most submissions that a client keeps for sending again.
pub const MAX_UNSAVED: usize = 1024;
/// A client acknowledges a frame as it arrives, if that is the eighth since it last did,
pub const ACK_FRAMES: u32 = 8;
/// or if this many bytes have arrived since then.
pub const ACK_BYTES: usize = 16 * 1024;
/// A client pings when it has heard nothing for this many milliseconds.
pub const PING_INTERVAL_MS: u64 = 3000;
/// A client gives up on a connection that answers no ping for this many milliseconds.
pub const SILENCE_LIMIT_MS: u64 = 10_000;
/// The most species in a ruleset file, empty space included.
pub const MAX_SPECIES: usize = 16;
/// The most species under a rulestring or a `.rule` file, empty space included.
pub const MAX_STATES: usize = 256;
/// The most bytes in a `.rule` file. A JSON body that holds one may be longer by twice as much.
pub const MAX_RULE_FILE_BYTES: usize = 1 << 20;
/// The most generations that one experiment shows.
pub const MAX_EXPERIMENT_FRAMES: u32 = 64;
/// The most groups in a ruleset.
pub const MAX_GROUPS: usize = 16;
/// The most rules of one species.
pub const MAX_RULES: usize = 16;
/// The most of those that have a chance.
pub const MAX_CHANCE_RULES: usize = 4;
/// The most conditions of one rule.
pub const MAX_CONDITIONS: usize = 8;
/// The most conditions in a whole ruleset.
pub const MAX_ALL_CONDITIONS: usize = 192;
/// The most characters in the name of a ruleset, a species or a group.
pub const MAX_RULE_NAME: usize = 40;
/// The most characters in a description or a reason.
pub const MAX_RULE_SENTENCE: usize = 300;
/// The cells across a preview of draft rules.
pub const TRIAL_WIDTH: u32 = 48;
/// The cells down it.
pub const TRIAL_HEIGHT: u32 = 32;
/// The most zones in a challenge.
pub const MAX_ZONES: usize = 16;
/// The most allowances in a challenge, and the most goals, and the most hints.
pub const MAX_GOALS: usize = 8;
/// The most cells in one allowance.
pub const MAX_ALLOWED_CELLS: u32 = 65_536;
/// The longest side of a challenge's world.
pub const MAX_CHALLENGE_SIDE: u32 = 1024;
/// The last generation that a goal may name. In a large world it is fewer.
pub const MAX_GOAL_GENERATION: u32 = 100_000;
/// The most rounds in a match.
pub const MAX_ROUNDS: u32 = 20;
/// The longest time to plan a round, in seconds, in a match that has a clock.
pub const MAX_PLANNING_SECONDS: u32 = 3600;
/// The most plots in a world.
pub const MAX_PLOTS: usize = 256;
/// The most guests in a plot.
pub const MAX_PLOT_GUESTS: usize = 16;
/// What a class's code and a return code are made of. It spells no words, and has no two characters
/// that look alike on a blackboard.
pub const CODE_ALPHABET: &str = "34679CDFHJKMNPQRTVWX";
/// The characters in a class's code.
pub const CLASS_CODE_LENGTH: usize = 9;
/// The characters in a pupil's return code.
pub const RETURN_CODE_LENGTH: usize = 6;
/// The most characters in the note with which a pupil hands in.
pub const MAX_NOTE: usize = 500;
