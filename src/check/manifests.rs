//! `tidegate check`: the cluster's verdict on manifests in files.

use std::path::PathBuf;

use serde_json::Value as Json;

use super::{
    defaults,
    report::{self, Entry, Format},
    server::{Submission, admit, nameless},
};
use crate::{
    api::kinds::GroupKind,
    policy::{Effort, PolicySet, Surroundings, context::Context, request::User, source::Document},
    runtime::{files, policies::Faults},
};

const LARGEST_FILE_MIB: u64 = 8;

pub struct Inputs {
    pub manifests: Vec<PathBuf>,
    pub context: Vec<PathBuf>,
    /// The objects as they are now. A manifest that has its counterpart here is an UPDATE.
    pub old: Vec<PathBuf>,
    pub user: User,
    pub namespace: String,
}

/// The report, and whether everything was allowed.
pub fn check(policies: &PolicySet, inputs: &Inputs, format: Format) -> anyhow::Result<(report::Report, bool)> {
    admit_all(policies, inputs, |entries| (report::write(entries, format), are_allowed(entries)))
}

/// The objects as they would be stored, unless one is denied, and the findings as text.
pub fn admitted(policies: &PolicySet, inputs: &Inputs) -> anyhow::Result<(Option<Vec<Json>>, String)> {
    admit_all(policies, inputs, |entries| {
        let objects = || entries.iter().map(|entry| entry.admission.object.clone()).collect();
        (are_allowed(entries).then(objects), report::write(entries, Format::Yaml).remarks)
    })
}

fn are_allowed(entries: &[Entry<'_>]) -> bool {
    entries.iter().all(|entry| entry.admission.is_allowed())
}

fn admit_all<T>(policies: &PolicySet, inputs: &Inputs, conclude: impl FnOnce(&[Entry<'_>]) -> T) -> anyhow::Result<T> {
    let mut context = Context::default();
    for (kind, document) in read(&inputs.context)? {
        context.objects_mut(&kind).insert(document.json);
    }
    let (old, manifests) = (read(&inputs.old)?, read(&inputs.manifests)?);
    anyhow::ensure!(!manifests.is_empty(), "found no objects to check");
    let surroundings = Surroundings { policies, context: &context, now: jiff::Timestamp::now(), effort: Effort::Full };
    let namespace = |json: &Json| json["metadata"]["namespace"].as_str().unwrap_or(&inputs.namespace).to_owned();
    let identity = |(kind, document): &(GroupKind, Document)| {
        (kind.clone(), namespace(&document.json), document.name().to_owned())
    };
    let old: std::collections::HashMap<_, _> = old.iter().map(|found| (identity(found), &found.1.json)).collect();
    // A namespace among the manifests exists by the time that its objects are applied.
    let new_namespaces = || manifests.iter().filter(|(kind, _)| kind.is("", "Namespace"));
    let mut with_new_namespaces = context.clone();
    for (kind, document) in new_namespaces() {
        let mut created = document.json.clone();
        defaults::apply(kind, &mut created);
        with_new_namespaces.objects_mut(kind).insert(created);
    }
    let is_new: std::collections::HashSet<_> = new_namespaces().map(|(_, document)| document.name()).collect();
    let entries: Vec<_> = manifests
        .iter()
        .map(|manifest| {
            let (object, old_object) = (Some(&manifest.1.json), old.get(&identity(manifest)).copied());
            let context =
                if is_new.contains(namespace(&manifest.1.json).as_str()) { &with_new_namespaces } else { &context };
            let mut admission = admit(
                Surroundings { context, ..surroundings },
                Submission { object, old_object, user: &inputs.user, namespace: &inputs.namespace },
            );
            admission.findings.extend(nameless(&manifest.0, &manifest.1.json));
            Entry { document: &manifest.1, admission }
        })
        .collect();
    Ok(conclude(&entries))
}

fn read(paths: &[PathBuf]) -> Result<Vec<(GroupKind, Document)>, Faults> {
    let (mut objects, mut faults) = (Vec::new(), Vec::new());
    for file in files::find(paths)? {
        let was_named = paths.contains(&file);
        match files::read(&file, LARGEST_FILE_MIB).and_then(|source| source.documents()) {
            Err(fault) => faults.push(fault),
            Ok(documents) => {
                // A folder may hold a chart's values or a tool's settings beside its manifests.
                let is_meant = |document: &Document| {
                    was_named
                        || ["apiVersion", "kind"].iter().all(|key| document.json.get(key).is_some())
                        || document.json.get("metadata").is_some()
                };
                for document in documents.into_iter().filter(is_meant) {
                    match document.group_kind() {
                        Ok(kind) => objects.push((kind, document)),
                        Err(fault) => faults.push(fault),
                    }
                }
            }
        }
    }
    if faults.is_empty() { Ok(objects) } else { Err(Faults(faults)) }
}
