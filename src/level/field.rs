//! The fields of a level file.

/// In the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    Author,
    Briefing,
    Street,
    Goal,
    Pocket,
    Locks,
    Haul,
    Allow,
    Map,
}

impl Field {
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::Author,
        Self::Briefing,
        Self::Street,
        Self::Goal,
        Self::Pocket,
        Self::Locks,
        Self::Haul,
        Self::Allow,
        Self::Map,
    ];

    pub const fn name(self) -> &'static str {
        self.form().0
    }

    /// A message that says what its value must be.
    pub(super) fn demand(self) -> String {
        let (name, kind, _) = self.form();
        format!("`{name}` must be {kind}")
    }

    /// A suggestion that shows the right form.
    pub(super) fn advice(self) -> String {
        let (name, _, example) = self.form();
        format!("write it like `{name}: {example}`")
    }

    /// Whether its value can change the verdict.
    pub(super) const fn affects_play(self) -> bool {
        !matches!(self, Self::Name | Self::Author | Self::Briefing | Self::Allow)
    }

    const fn form(self) -> (&'static str, &'static str, &'static str) {
        const TEXT: &str = "text in double quotes";
        match self {
            Self::Name => ("name", TEXT, r#""The Vault""#),
            Self::Author => ("author", TEXT, r#""Your name""#),
            Self::Briefing => ("briefing", TEXT, r#""Take every document.""#),
            Self::Street => ("street", "`true` or `false`", "true"),
            Self::Goal => ("goal", "`Documents` or `Keys`", "Keys"),
            Self::Pocket => ("pocket", "key letters in double quotes", r#""abb""#),
            Self::Locks => ("locks", "door letters with their rules", "{'A': AllKeys}"),
            Self::Haul => ("haul", "a whole number, 0 or more", "2"),
            Self::Allow => ("allow", "a list of codes in double quotes", r#"["door-without-key"]"#),
            Self::Map => ("map", "a list of rows in double quotes", r#"["a.@.", ".A$!"]"#),
        }
    }
}
