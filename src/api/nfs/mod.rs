//! What an NFS StorageClass means: its parameters, and the folder that it gives a claim.

mod folder;
mod parameters;
mod pattern;

pub use folder::{ARCHIVE_PREFIX, Folder, RESERVED_PREFIX};
pub use parameters::{Access, OnDelete, Parameters};
pub use pattern::{Pattern, Subject};

/// Ours, then those that the old provisioner's charts and manifests use. The built-in policies list them too.
pub const USUAL_PROVISIONERS: [&str; 5] = [
    "tidegate.dev/nfs",
    "cluster.local/nfs-client-provisioner",
    "cluster.local/nfs-subdir-external-provisioner",
    "k8s-sigs.io/nfs-subdir-external-provisioner",
    "fuseim.pri/ifs",
];

/// The volume that a claim is given.
pub fn volume_name(claim_uid: &str) -> String {
    format!("pvc-{claim_uid}")
}
