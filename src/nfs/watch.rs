//! Keeps the [`Cluster`] current, and wakes the objects that a change concerns.

use std::{collections::HashSet, fmt::Debug, sync::Arc};

use futures::StreamExt;
use k8s_openapi::api::{
    core::v1::{PersistentVolume, PersistentVolumeClaim},
    storage::v1::StorageClass,
};
use kube::{
    Api, Resource, ResourceExt,
    runtime::{
        WatchStreamExt,
        watcher::{self, Event},
    },
};
use serde::de::DeserializeOwned;

use super::{
    Provisioner,
    cluster::Cluster,
    objects::{Claim, ClaimName, Class, Volume},
    share::Share,
};

/// Whole objects are large, so few are held at a time.
pub const PAGE_SIZE: u32 = 200;

/// A kind that the [`Cluster`] holds.
pub trait Observed: Resource<DynamicType = ()> + Clone + Debug + DeserializeOwned + Send + 'static {
    type Key: Clone + Eq + std::hash::Hash + Send;

    fn key(&self) -> Self::Key;
    fn keys(cluster: &Cluster) -> Vec<Self::Key>;
    fn store(self, cluster: &mut Cluster, share: &Share);
    fn remove(key: &Self::Key, cluster: &mut Cluster);
    fn wake(key: &Self::Key, cluster: &Cluster, provisioner: &Provisioner);
}

pub async fn follow<K: Observed>(provisioner: Arc<Provisioner>) {
    let (api, kind) = (Api::<K>::all(provisioner.client.clone()), K::kind(&()));
    let config = watcher::Config::default().page_size(PAGE_SIZE);
    let mut events = std::pin::pin!(watcher::watcher(api, config).default_backoff());
    // What was known before a new list stays known until that list has ended without it.
    let mut unlisted = HashSet::new();
    let remove = |key: &K::Key, cluster: &mut Cluster| {
        K::wake(key, cluster, &provisioner);
        K::remove(key, cluster);
    };
    while let Some(event) = events.next().await {
        let cluster = &mut *provisioner.cluster();
        match event {
            Ok(Event::Init) => unlisted = K::keys(cluster).into_iter().collect(),
            Ok(Event::InitApply(object) | Event::Apply(object)) => {
                let key = object.key();
                unlisted.remove(&key);
                object.store(cluster, &provisioner.share);
                K::wake(&key, cluster, &provisioner);
            }
            Ok(Event::InitDone) => {
                std::mem::take(&mut unlisted).iter().for_each(|key| remove(key, cluster));
                provisioner.unlisted.send_modify(|kinds| kinds.retain(|unlisted| *unlisted != kind));
            }
            Ok(Event::Delete(object)) => remove(&object.key(), cluster),
            Err(error) => tracing::warn!(%kind, %error, "cannot watch"),
        }
    }
}

impl Observed for PersistentVolumeClaim {
    type Key = ClaimName;

    fn key(&self) -> ClaimName {
        ClaimName { namespace: self.namespace().unwrap_or_default(), name: self.name_any() }
    }

    fn keys(cluster: &Cluster) -> Vec<ClaimName> {
        cluster.claims.keys().cloned().collect()
    }

    fn store(self, cluster: &mut Cluster, share: &Share) {
        cluster.claims.insert(self.key(), Arc::new(Claim::read(self, share)));
    }

    fn remove(key: &ClaimName, cluster: &mut Cluster) {
        cluster.claims.remove(key);
    }

    fn wake(key: &ClaimName, _: &Cluster, provisioner: &Provisioner) {
        provisioner.claims.wake(key);
    }
}

impl Observed for PersistentVolume {
    type Key = String;

    fn key(&self) -> String {
        self.name_any()
    }

    fn keys(cluster: &Cluster) -> Vec<String> {
        cluster.volumes().keys().cloned().collect()
    }

    fn store(self, cluster: &mut Cluster, share: &Share) {
        cluster.set_volume(Volume::read(self, share));
    }

    fn remove(key: &String, cluster: &mut Cluster) {
        cluster.remove_volume(key);
    }

    fn wake(key: &String, cluster: &Cluster, provisioner: &Provisioner) {
        let Some(volume) = cluster.volumes().get(key).filter(|volume| volume.managed.is_some()) else { return };
        provisioner.volumes.wake(key);
        if let Some((claim, _)) = &volume.claim {
            provisioner.claims.wake(claim);
        }
    }
}

impl Observed for StorageClass {
    type Key = String;

    fn key(&self) -> String {
        self.name_any()
    }

    fn keys(cluster: &Cluster) -> Vec<String> {
        cluster.classes.keys().cloned().collect()
    }

    fn store(self, cluster: &mut Cluster, _: &Share) {
        cluster.classes.insert(self.key(), Class::read(self));
    }

    fn remove(key: &String, cluster: &mut Cluster) {
        cluster.classes.remove(key);
    }

    fn wake(key: &String, cluster: &Cluster, provisioner: &Provisioner) {
        let volumes = cluster.volumes().values().filter(|volume| volume.class == *key && volume.on_delete.is_none());
        volumes.for_each(|volume| provisioner.volumes.wake(&volume.name));
        let claims = cluster.claims.values().filter(|claim| claim.wish().is_some_and(|wish| wish.class == *key));
        claims.for_each(|claim| provisioner.claims.wake(&claim.id));
    }
}
