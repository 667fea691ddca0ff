//! What unit tests share.

use std::path::{Path, PathBuf};

/// A folder of the shared corpus, or nothing after saying that the test is skipped.
pub fn corpus(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus").join(folder);
    if !path.exists() {
        // Written past the test runner's capture, so that a skip is never silent.
        let note = format!("skipped: the corpus has no {folder}\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    path.exists().then_some(path)
}
