//! What each key and button is called, and how it looks.

pub struct Control {
    pub label: &'static str,
    /// As it is shown to players. `Ctrl` also stands for a Mac's Command.
    pub shortcut: &'static str,
    /// Its name in the Lucide family.
    pub icon: &'static str,
}

macro_rules! controls {
    ($($heading:literal { $($name:ident $label:literal $shortcut:literal $icon:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($($name,)*)* }

        impl Action {
            pub const fn control(self) -> Control {
                match self {
                    $($(Self::$name => Control { label: $label, shortcut: $shortcut, icon: $icon },)*)*
                }
            }
        }

        /// Under the headings and in the order of the help. Actions may share a key, and then the
        /// first that is possible runs. Those with no heading are other faces of listed ones.
        pub const GROUPS: &[(&str, &[Action])] = &[$(($heading, &[$(Action::$name),*])),*];
    };
}

controls! {
    "For everyone" {
        Pause "Pause" "Space" "pause",
        Step "Step one generation" "N" "step-forward",
        Slower "Slower" "," "minus",
        Faster "Faster" "." "plus",
        Clear "Clear the world" "Esc" "trash",
        Rules "Edit the rules" "Shift+U" "flask-conical",
        Undo "Undo" "Ctrl+Z" "undo-2",
        Redo "Redo" "Ctrl+Shift+Z" "redo-2",
    }
    "Tools" {
        Brush "Brush" "B" "brush",
        Spray "Spray" "A" "spray-can",
        Eyedropper "Eyedropper" "I" "pipette",
        Eraser "Eraser" "E" "eraser",
        Line "Line" "L" "slash",
        Rectangle "Rectangle" "R" "square",
        Ellipse "Ellipse" "O" "circle",
        Flood "Flood fill" "W" "paint-bucket",
        Scatter "Random fill" "C" "dices",
        Select "Select" "S" "square-dashed",
        Hand "Move around" "H" "hand",
        Less "Smaller or sparser" "[" "minus",
        More "Larger or denser" "]" "plus",
        Square "Square tip" "Shift+B" "square-pen",
        Filled "Filled" "Shift+F" "contrast",
        Mirror "Mirror: off" "Shift+M" "columns-2",
        Press "Click at the cursor" "X" "mouse-pointer-click",
        Hold "Start or end a drag" "Z" "grab",
    }
    "Selection" {
        SelectAll "Select all" "Ctrl+A" "maximize",
        Cut "Cut" "Ctrl+X" "scissors",
        Copy "Copy" "Ctrl+C" "copy",
        Paste "Paste" "Ctrl+V" "clipboard-paste",
        Lift "Lift and move" "V" "move",
        ClearInside "Clear inside" "Delete" "square-x",
        ClearOutside "Clear outside" "Shift+Delete" "crop",
        Rotate "Rotate" "Shift+R" "rotate-cw",
        // These two icons are named for the line that they mirror in.
        FlipAcross "Flip left to right" "Shift+H" "flip-vertical-2",
        FlipDown "Flip top to bottom" "Shift+V" "flip-horizontal-2",
        Replace "Replace what is under it" "Shift+P" "layers-2",
        Place "Place" "Enter" "check",
        Dismiss "Put away" "Esc" "x",
    }
    "Drafts and patterns" {
        Draft "Draft" "D" "ghost",
        Land "Land the draft" "Enter" "check",
        Discard "Discard the draft" "Esc" "x",
        Library "Library" "Q" "library-big",
        Open "Open a file" "Ctrl+O" "folder-open",
        Keep "Keep as a stamp" "Shift+S" "bookmark-plus",
        Export "Export" "Shift+E" "download",
    }
    "Together" {
        Chat "Chat" "Shift+C" "message-circle",
        Ping "Look here" "Shift+L" "map-pin",
        About "About this world" "Shift+A" "info",
        Share "Share" "Shift+I" "share-2",
    }
    "View" {
        ZoomIn "Zoom in" "+" "zoom-in",
        ZoomOut "Zoom out" "-" "zoom-out",
        Fit "Fit the world" "F" "scan",
        Menu "Menu" "M" "menu",
        Help "Help" "?" "circle-question-mark",
    }
    "Seeing" {
        Overview "Map and population" "G" "chart-line",
        Inspect "Inspector" "Shift+K" "microscope",
        Calm "Calm mode" "Shift+G" "feather",
    }
    "The past" {
        Timeline "Timeline" "T" "history",
        PreviousEdit "Previous edit" "J" "chevron-first",
        Back "Back one generation" "P" "step-back",
        PlayPast "Play the past" "Space" "play",
        Forward "Forward one generation" "N" "step-forward",
        NextEdit "Next edit" "K" "chevron-last",
        Live "Return to live" "Esc" "radio",
        Fork "Fork" "Y" "git-fork",
        Restore "Restore for everyone" "U" "rotate-ccw",
    }
    "" {
        Play "Play" "Space" "play",
        PausePast "Pause the past" "Space" "pause",
        MirrorAcross "Mirror: left and right" "Shift+M" "columns-2",
        MirrorDown "Mirror: top and bottom" "Shift+M" "rows-2",
        MirrorBoth "Mirror: four ways" "Shift+M" "grid-2x2",
    }
}

/// The keys of the first ten species.
pub const SPECIES_KEYS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

/// What the help lists beside the keys.
pub const GESTURES: [(&str, &str); 8] = [
    ("Paint", "Drag, or one finger"),
    ("Erase", "Right button"),
    ("Move around", "Middle button, or two fingers"),
    ("Zoom", "Wheel, or pinch"),
    ("Move the cursor, or a floating pattern", "Arrow keys; with Shift, by 8"),
    ("Bring in a pattern", "Paste it, or drop its file"),
    ("Point something out", "Alt and click"),
    ("Redo", "Also Ctrl+Y"),
];
