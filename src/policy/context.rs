//! The other objects that policies read: a snapshot, filled from watches or from files.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use serde_json::Value as Json;

use crate::api::kinds::GroupKind;

type Named = BTreeMap<String, Arc<Json>>;

/// Objects of one kind by namespace, then name. A clone shares all that is not changed afterwards.
#[derive(Clone, Debug, Default)]
pub struct Objects(BTreeMap<String, Arc<Named>>);

impl Objects {
    pub fn insert(&mut self, mut object: Json) {
        if let Some(metadata) = object.get_mut("metadata").and_then(Json::as_object_mut) {
            metadata.remove("managedFields");
        }
        let [namespace, name] =
            ["namespace", "name"].map(|key| object["metadata"][key].as_str().unwrap_or_default().to_owned());
        Arc::make_mut(self.0.entry(namespace).or_default()).insert(name, Arc::new(object));
    }

    pub fn remove(&mut self, namespace: &str, name: &str) {
        if let Some(named) = self.0.get_mut(namespace) {
            Arc::make_mut(named).remove(name);
            if named.is_empty() {
                self.0.remove(namespace);
            }
        }
    }

    /// The object in `namespace`, or else the one that has no namespace.
    pub fn get(&self, namespace: &str, name: &str) -> Option<&Json> {
        [namespace, ""].into_iter().find_map(|namespace| self.0.get(namespace)?.get(name)).map(Arc::as_ref)
    }

    /// The objects in `namespace`, and those that have none.
    pub fn list(&self, namespace: &str) -> impl Iterator<Item = &Json> {
        let own = self.0.get(namespace).filter(|_| !namespace.is_empty());
        own.into_iter().chain(self.0.get("")).flat_map(|named| named.values()).map(Arc::as_ref)
    }
}

/// A kind that is absent is unknown, which differs from a kind that has no objects.
#[derive(Clone, Debug, Default)]
pub struct Context(HashMap<GroupKind, Arc<Objects>>);

impl Context {
    pub fn objects(&self, group: &str, kind: &str) -> Option<&Objects> {
        // A handful of kinds, so a scan beats building a key to hash.
        self.0.iter().find(|(known, _)| known.is(group, kind)).map(|(_, objects)| &**objects)
    }

    pub fn objects_mut(&mut self, kind: &GroupKind) -> &mut Objects {
        Arc::make_mut(self.0.entry(kind.clone()).or_default())
    }

    pub fn set(&mut self, kind: &GroupKind, objects: Objects) {
        self.0.insert(kind.clone(), Arc::new(objects));
    }

    pub fn forget(&mut self, kind: &GroupKind) {
        self.0.remove(kind);
    }
}
