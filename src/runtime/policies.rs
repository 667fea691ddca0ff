//! Loads the policy set from the files that the command line names.

use std::{fmt, path::PathBuf};

use super::files;
use crate::policy::{self, Loaded, source::Diagnostic};

/// As much as a ConfigMap holds.
pub const LARGEST_FILE_MIB: u64 = 1;
const MOST_SHOWN: usize = 30;

#[derive(Clone, Debug)]
pub struct PolicyFiles {
    pub paths: Vec<PathBuf>,
    pub with_built_in: bool,
}

/// Everything that is wrong with some files.
#[derive(Debug)]
pub struct Faults(pub Vec<Diagnostic>);

impl PolicyFiles {
    pub fn load(&self) -> Result<Loaded, Faults> {
        let read: Vec<_> = files::find(&self.paths)?.iter().map(|path| files::read(path, LARGEST_FILE_MIB)).collect();
        let unreadable: Vec<_> = read.iter().filter_map(|source| source.clone().err()).collect();
        if !unreadable.is_empty() {
            return Err(Faults(unreadable));
        }
        policy::load(&read.into_iter().flatten().collect::<Vec<_>>(), self.with_built_in).map_err(Faults)
    }
}

impl From<Diagnostic> for Faults {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown: Vec<_> = self.0.iter().take(MOST_SHOWN).map(Diagnostic::to_string).collect();
        if self.0.len() > MOST_SHOWN {
            shown.push(format!("and {} more", self.0.len() - MOST_SHOWN));
        }
        f.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Faults {}
