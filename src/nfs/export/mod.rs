//! What is done to the export's folders. Every operation blocks, and can be repeated after a crash at any point.
//!
//! Which folders belong to live volumes is for the caller to know.

mod archives;
mod directory;
mod records;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
pub use archives::Archive;
use directory::Directory;
use jiff::Timestamp;
pub use records::Record;

use crate::api::nfs::{Access, Folder, ON_DELETE, OnDelete, RESERVED_PREFIX};

/// Before the umask.
const PARENT_MODE: u32 = 0o777;

/// Where the export should be.
#[derive(Clone)]
pub struct Mount {
    pub path: PathBuf,
    pub allows_local: bool,
}

/// The export's root, open. It is opened anew for each operation, so that a lost or replaced mount is noticed.
pub struct Export {
    root: Directory,
}

/// A folder to hand out.
#[derive(Clone, Debug, PartialEq)]
pub struct Grant {
    pub folder: Folder,
    pub record: Record,
    pub access: Access,
    pub reuse: Reuse,
}

/// Which leftover data a claim may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reuse {
    /// What is recorded as its namespace's.
    Own,
    /// Also what has no record, because the path itself says whose it is.
    OwnOrUnrecorded,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provided {
    New,
    Reused,
    Restored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reclaimed {
    Archived(Folder),
    Deleted,
    Retained,
    Missing,
}

impl Mount {
    pub fn open(&self) -> Result<Export> {
        let root = Directory::root(&self.path)?;
        ensure!(
            root.is_on_nfs()? || self.allows_local,
            "the export is not mounted: {:?} is not on NFS; mount it there, or pass --allow-local-dir",
            self.path
        );
        Ok(Export { root })
    }
}

impl Export {
    /// For when volumes are known to exist. Without its disk or its mount, an export looks empty.
    pub fn expect_content(&self) -> Result<()> {
        ensure!(
            self.root.has(RESERVED_PREFIX)? || !self.root.is_empty()?,
            "the export seems not to be mounted, since it has volumes and yet is empty; if it was emptied on purpose, \
             create the folder {RESERVED_PREFIX} in it"
        );
        Ok(())
    }

    pub fn provide(&self, grant: &Grant) -> Result<Provided> {
        let Grant { folder, record, .. } = grant;
        let has_data = self.has_data(folder)?;
        if let Some(archive) = &record.restored_from {
            return self.restore(archive, grant, has_data).map(|()| Provided::Restored);
        }
        self.check_leftovers(grant, has_data)?;
        let directory = self.root.make(folder.names(), PARENT_MODE)?;
        // Data keeps the permissions that its application gave it.
        if !has_data {
            directory.set_access(grant.access)?;
        }
        self.write_record(folder, record)?;
        self.forget_below(folder)?;
        Ok(if has_data { Provided::Reused } else { Provided::New })
    }

    /// Takes back the folder of a volume that was never created, unless it has data.
    pub fn withdraw(&self, folder: &Folder) -> Result<()> {
        let Some(parent) = parent_in(&self.root, folder)? else { return Ok(()) };
        if parent.remove_if_empty(folder.name())? { self.tidy_after(folder) } else { Ok(()) }
    }

    pub fn reclaim(&self, folder: &Folder, action: OnDelete, record: &Record, now: Timestamp) -> Result<Reclaimed> {
        self.expect_content()?;
        if action == OnDelete::Retain {
            return self.retain(folder, record);
        }
        let reclaimed = match parent_in(&self.root, folder)? {
            Some(parent) if parent.child(folder.name())?.is_some() => match action {
                OnDelete::Delete => self.delete(&parent, folder, record).map(|()| Reclaimed::Deleted)?,
                _ => Reclaimed::Archived(self.archive(&parent, folder, record, now)?),
            },
            _ => Reclaimed::Missing,
        };
        self.tidy_after(folder)?;
        Ok(reclaimed)
    }

    pub fn exists(&self, folder: &Folder) -> Result<bool> {
        Ok(self.find(folder)?.is_some())
    }

    /// Nothing for a folder that is missing.
    pub fn used_bytes(&self, folder: &Folder) -> Result<Option<u64>> {
        self.find(folder)?.map(|directory| directory.used_bytes()).transpose()
    }

    /// The folders in `parent`, or at the top.
    pub fn children(&self, parent: Option<&Folder>) -> Result<Vec<Folder>> {
        let Some(directory) = self.root.descend(parent.into_iter().flat_map(Folder::names))? else {
            return Ok(Vec::new());
        };
        let path = |name: &String| Folder::parse(&format!("{}/{name}", parent.map_or("", Folder::as_str)));
        Ok(directory.subdirectories()?.iter().flat_map(path).collect())
    }

    /// Whether a folder in this one has a record.
    pub fn holds_records(&self, folder: &Folder) -> Result<bool> {
        Ok(!self.records_below(folder)?.is_empty())
    }

    fn find(&self, folder: &Folder) -> Result<Option<Directory>> {
        self.root.descend(folder.names())
    }

    fn has_data(&self, folder: &Folder) -> Result<bool> {
        self.find(folder)?.map_or(Ok(false), |directory| Ok(!directory.is_empty()?))
    }

    /// Refuses a folder that is, holds or lies in what another namespace left behind.
    fn check_leftovers(&self, Grant { folder, record, reuse, .. }: &Grant, has_data: bool) -> Result<()> {
        const REMEDY: &str = "move it away, choose another folder, or use a class with allowReuse: \"true\"";
        let nearest = self.nearest_leftover(folder)?;
        if *reuse == Reuse::Any {
            return Ok(());
        }
        let is_owned = nearest.is_some() || *reuse == Reuse::OwnOrUnrecorded;
        for (leftover, theirs) in nearest.into_iter().chain(self.records_below(folder)?) {
            // The other namespace goes unnamed, since this message is for the claim's owner.
            if theirs.namespace != record.namespace && self.has_data(&leftover)? {
                bail!("folder {leftover} has data that another namespace left; {REMEDY}");
            }
        }
        ensure!(is_owned || !has_data, "folder {folder} already has data, and whose it is is not known; {REMEDY}");
        Ok(())
    }

    /// The recorded folder with data that `folder` is or lies in.
    fn nearest_leftover(&self, folder: &Folder) -> Result<Option<(Folder, Record)>> {
        for candidate in std::iter::once(folder.clone()).chain(folder.ancestors()) {
            match self.record(&candidate)? {
                Some(record) if self.has_data(&candidate)? => return Ok(Some((candidate, record))),
                // Left standing, the record of emptied data would lay claim to what comes next.
                Some(_) => self.erase_record(&candidate)?,
                None => {}
            }
        }
        Ok(None)
    }

    fn delete(&self, parent: &Directory, folder: &Folder, record: &Record) -> Result<()> {
        // The old provisioner's volumes can share a folder, and one that has gone may have asked to keep it.
        let own = self.record(folder)?.map(|known| (folder.clone(), known));
        for (kept, theirs) in own.into_iter().chain(self.records_below(folder)?) {
            ensure!(
                theirs.volume == record.volume || !self.has_data(&kept)?,
                "folder {kept} has data that another volume left; set this one's annotation {ON_DELETE} to archive or \
                 retain"
            );
        }
        // The export must not look unmounted once its last folder has gone.
        self.root.make([RESERVED_PREFIX].into_iter(), PARENT_MODE)?;
        parent.remove_tree(folder.name())
    }

    /// Records whose the data is. This is the way out for any volume, so no oddity of its path may fail it.
    fn retain(&self, folder: &Folder, record: &Record) -> Result<Reclaimed> {
        if matches!(self.exists(folder), Ok(false)) {
            return Ok(Reclaimed::Missing);
        }
        match self.record(folder) {
            Ok(Some(known)) if known.volume == record.volume => {}
            Ok(None) => self.write_record(folder, record)?,
            Ok(Some(known)) if known.namespace == record.namespace => self.write_record(folder, record)?,
            // Two namespaces have shared the folder, or may have, so it is neither's to take again.
            _ => self.write_record(folder, &Record::default())?,
        }
        Ok(Reclaimed::Retained)
    }

    fn tidy_after(&self, folder: &Folder) -> Result<()> {
        remove_empty_parents(&self.root, folder);
        self.forget(folder)
    }
}

fn parent_names(folder: &Folder) -> impl Iterator<Item = &str> {
    folder.names().take(folder.names().count() - 1)
}

fn parent_in(top: &Directory, folder: &Folder) -> Result<Option<Directory>> {
    top.descend(parent_names(folder))
}

/// Only ever `rmdir`, and never `top` itself. A parent that cannot be removed does no harm.
fn remove_empty_parents(top: &Directory, folder: &Folder) {
    for ancestor in folder.ancestors() {
        let Ok(Some(parent)) = parent_in(top, &ancestor) else { continue };
        let _ = parent.remove_if_empty(ancestor.name());
    }
}
