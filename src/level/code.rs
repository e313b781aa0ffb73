//! The stable code of each kind of diagnostic.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level is invalid or cannot be solved.
    Error,
    /// The level is merely odd.
    Warning,
}

macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($($code,)*)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            /// How it is written in messages, in JSON and in a level's `allow`.
            pub const fn name(self) -> &'static str {
                match self {
                    $($(Self::$code => $name,)*)*
                }
            }

            pub const fn severity(self) -> Severity {
                match self {
                    $($(Self::$code)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        Unreadable = "unreadable",
        FileTooLarge = "file-too-large",
        BadEncoding = "bad-encoding",
        Syntax = "syntax",
        UnknownField = "unknown-field",
        Duplicate = "duplicate",
        BadValue = "bad-value",
        NoMap = "no-map",
        MapTooLarge = "map-too-large",
        UnevenRow = "uneven-row",
        UnknownGlyph = "unknown-glyph",
        NoStart = "no-start",
        SeveralStarts = "several-starts",
        TooManyDogs = "too-many-dogs",
        HaulTooHigh = "haul-too-high",
        WalledIn = "walled-in",
        NoWayOut = "no-way-out",
        MissingKey = "missing-key",
        KeyBehindOwnDoor = "key-behind-own-door",
        KeyCycle = "key-cycle",
        KeysOutOfReach = "keys-out-of-reach",
        TooFewKeys = "too-few-keys",
        NoWayIn = "no-way-in",
        NoWayBack = "no-way-back",
        DogInTheWay = "dog-in-the-way",
        GlassCracks = "glass-cracks",
        ShutterBars = "shutter-bars",
        DetectorBars = "detector-bars",
    }
    Warning {
        DoorWithoutKey = "door-without-key",
        KeyWithoutDoor = "key-without-door",
        UnusedLock = "unused-lock",
        SwitchWithoutShutter = "switch-without-shutter",
        ShutterWithoutSwitch = "shutter-without-switch",
        NoSafeMove = "no-safe-move",
        HaulBelowBest = "haul-below-best",
        NothingToDo = "nothing-to-do",
        UnknownAllow = "unknown-allow",
    }
}
