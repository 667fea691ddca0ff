//! Carries out the plan for one claim or one volume.

use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;
use k8s_openapi::api::core::v1::{ObjectReference, PersistentVolume, PersistentVolumeClaim};
use kube::{
    Api, ResourceExt,
    api::{DeleteParams, Patch, PatchParams, PostParams, Preconditions},
};
use serde_json::{Value as Json, json};

use super::{
    Provisioner,
    cluster::{Cluster, Promise},
    export::{Export, Provided, Reclaimed},
    objects::{Claim, ClaimName, Volume},
    passes::{Outcome, Setback},
    plan::{self, ClaimStep, Provision, VolumeStep},
};
use crate::{
    api::nfs::{FINALIZER, Folder, ON_DELETE, OnDelete},
    k8s::{FIELD_MANAGER, events::Notice},
};

/// Keeps every other step off a folder until the thread that changes it has finished.
struct Busy {
    provisioner: Arc<Provisioner>,
    folder: Folder,
    volume: String,
}

impl Busy {
    /// `cluster` must be the one that the step was planned from, and be unlocked before this is dropped.
    fn take(
        provisioner: &Arc<Provisioner>,
        cluster: &mut Cluster,
        folder: &Folder,
        volume: &str,
    ) -> Result<Self, Setback> {
        if cluster.busy.overlapping(folder).next().is_some() {
            return Err(Setback::Refused(format!("an earlier change to folder {folder} still waits for the export")));
        }
        cluster.busy.insert(folder, volume);
        Ok(Self { provisioner: Arc::clone(provisioner), folder: folder.clone(), volume: volume.to_owned() })
    }

    async fn during<T: Send + 'static>(
        self,
        change: impl FnOnce(&Export, &Folder) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let provisioner = Arc::clone(&self.provisioner);
        let change_and_release = move |export: &Export| {
            let changed = change(export, &self.folder);
            drop(self);
            changed
        };
        provisioner.storage.run(change_and_release).await
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.provisioner.cluster().busy.remove(&self.folder, &self.volume);
    }
}

impl Provisioner {
    pub(super) async fn pass_over_claim(self: &Arc<Self>, id: &ClaimName) -> Outcome {
        let (claim, step, was_promised) = {
            let mut cluster = self.cluster();
            let (claim, step) = (cluster.claims.get(id).cloned(), plan::claim(&cluster, &self.share, id));
            let was_promised = cluster.promise_to(id).is_some();
            if let (Some(claim), ClaimStep::Provision(provision)) = (&claim, &step) {
                cluster.promise(claim, &provision.grant.folder);
            }
            (claim, step, was_promised)
        };
        let reason = match step {
            ClaimStep::Expand { .. } => "VolumeResizeFailed",
            ClaimStep::Withdraw(_) => "ProvisioningCleanupFailed",
            _ => "ProvisioningFailed",
        };
        let result = match (step, &claim) {
            (ClaimStep::Withdraw(promise), _) => self.withdraw(id, promise).await,
            (ClaimStep::Provision(provision), Some(claim)) => self.provision(claim, *provision, was_promised).await,
            (ClaimStep::Expand { volume }, Some(claim)) => self.expand(claim, volume).await,
            (ClaimStep::Refuse(cause), _) => Err(Setback::Refused(cause)),
            (ClaimStep::Wait, _) | (_, None) => Ok(()),
        };
        Outcome { about: claim.as_deref().map(plan::claim_reference), reason, result }
    }

    async fn provision(
        self: &Arc<Self>,
        claim: &Claim,
        provision: Provision,
        was_promised: bool,
    ) -> Result<(), Setback> {
        let Provision { grant, volume, warning } = provision;
        let (about, name, folder) = (plan::claim_reference(claim), volume.name_any(), grant.folder.clone());
        if !was_promised && !self.claims.is_troubled(&claim.id) {
            self.tell(about.clone(), Notice::normal("Provisioning", format!("preparing folder {folder}")));
        }
        let provided = async {
            let expects_content = self.cluster().has_managed_volumes();
            let busy = Busy::take(self, &mut self.cluster(), &folder, &name)?;
            let provided = busy.during(move |export, _| {
                if expects_content {
                    export.expect_content()?;
                }
                export.provide(&grant)
            });
            Ok::<_, Setback>(provided.await?)
        };
        let provided = provided.await;
        // Once a create has been sent, even one that seemed to fail, the folder stays promised.
        if provided.is_err() && !was_promised {
            self.cluster().end_promise(&claim.id);
        }
        let content = match provided? {
            Provided::New => "",
            Provided::Reused => ", with the data that was already there",
            Provided::Restored => ", with the archive's data",
        };
        let params = PostParams { field_manager: Some(FIELD_MANAGER.to_owned()), dry_run: false };
        match self.volume_api().create(&params, &volume).await {
            Err(kube::Error::Api(status)) if status.is_already_exists() => return Ok(()),
            created => created?,
        };
        self.metrics.count("provision");
        if let Some(warning) = warning {
            self.tell(about.clone(), Notice::warning("ConflictingParameters", warning));
        }
        let message = format!("volume {name} is {}:{}{content}", self.share.server, self.share.path_of(&folder));
        self.tell(about, Notice::normal("ProvisioningSucceeded", message));
        Ok(())
    }

    async fn withdraw(self: &Arc<Self>, id: &ClaimName, Promise { volume, folder }: Promise) -> Result<(), Setback> {
        // If it was created after all, the watch ends the promise.
        if self.volume_api().get_opt(&volume).await?.is_some() {
            return Err(Setback::Stale);
        }
        let busy = {
            let cluster = &mut *self.cluster();
            let is_unshared = cluster.rival(&folder, &volume).is_none();
            is_unshared.then(|| Busy::take(self, cluster, &folder, &volume)).transpose()?
        };
        if let Some(busy) = busy {
            busy.during(Export::withdraw).await?;
        }
        self.cluster().end_promise(id);
        // A new claim of the same name may be waiting.
        self.claims.wake(id);
        Ok(())
    }

    /// A folder has no size, so there are only the two numbers to raise.
    async fn expand(&self, claim: &Claim, volume: Option<String>) -> Result<(), Setback> {
        let capacity = json!({"capacity": {"storage": claim.request}});
        if let Some(volume) = volume {
            self.volume_api().patch(&volume, &patch_params(), &Patch::Merge(json!({"spec": capacity}))).await?;
        }
        let api = self.claim_api(&claim.id);
        let stored = api.get(&claim.id.name).await?;
        let version = stored.resource_version();
        if Claim::read(stored, &self.share) != *claim {
            return Err(Setback::Stale);
        }
        let patch = json!({"metadata": {"resourceVersion": version}, "status": capacity});
        api.patch_status(&claim.id.name, &patch_params(), &Patch::Merge(patch)).await?;
        self.metrics.count("expand");
        let message = format!("the capacity is now {}", claim.request);
        self.tell(plan::claim_reference(claim), Notice::normal("VolumeResizeSuccessful", message));
        Ok(())
    }

    pub(super) async fn pass_over_volume(self: &Arc<Self>, name: &str) -> Outcome {
        let planned = {
            let cluster = self.cluster();
            cluster.volumes().get(name).map(|volume| (Arc::clone(volume), plan::volume(&cluster, &self.share, volume)))
        };
        let about = planned.as_ref().map(|(volume, _)| volume_reference(volume));
        let (reason, result) = match planned {
            None | Some((_, VolumeStep::Wait)) => ("", Ok(())),
            Some((_, VolumeStep::Hold(doubt))) => {
                let remedy = "the data is kept, and stays if you delete the volume";
                ("VolumeFailedDelete", Err(Setback::Refused(format!("{doubt}; {remedy}"))))
            }
            Some((volume, step @ VolumeStep::Reclaim(..))) => ("VolumeFailedDelete", self.apply(&volume, step).await),
            Some((volume, step)) => ("VolumeFailedUpdate", self.apply(&volume, step).await),
        };
        Outcome { about, reason, result }
    }

    /// The cache may be behind, as when someone has just set the reclaim policy to Retain, so this reads first.
    async fn apply(self: &Arc<Self>, volume: &Volume, step: VolumeStep) -> Result<(), Setback> {
        let stored = self.volume_api().get(&volume.name).await?;
        if Volume::read(stored.clone(), &self.share) != *volume {
            return Err(Setback::Stale);
        }
        let about = volume_reference(volume);
        let edit = async |mut metadata: Json| {
            metadata["resourceVersion"] = json!(stored.metadata.resource_version);
            self.patch_metadata(volume, metadata).await
        };
        match step {
            VolumeStep::Adopt { action, warning } => {
                edit(json!({"annotations": {ON_DELETE: action.name()}})).await?;
                self.metrics.count("adopt");
                if let Some(warning) = warning {
                    self.tell(about.clone(), Notice::warning("ConflictingParameters", warning));
                }
                let message = format!("recorded the delete policy `{}` of class {}", action.name(), volume.class);
                self.tell(about, Notice::normal("VolumeAdopted", message));
            }
            VolumeStep::AddFinalizer => edit(json!({"finalizers": [FINALIZER]})).await?,
            VolumeStep::RemoveFinalizer(doubt) => {
                edit(without_finalizer()).await?;
                if let Some(doubt) = doubt {
                    self.tell(
                        about,
                        Notice::warning("FolderKept", format!("the volume goes and its data stays: {doubt}")),
                    );
                }
            }
            VolumeStep::Reclaim(folder, action) => self.reclaim(volume, &stored, folder, action).await?,
            VolumeStep::Wait | VolumeStep::Hold(_) => {}
        }
        Ok(())
    }

    /// The volume goes last: while it exists the folder is nobody else's, and a crash leads back here.
    async fn reclaim(
        self: &Arc<Self>,
        volume: &Volume,
        stored: &PersistentVolume,
        folder: Folder,
        action: OnDelete,
    ) -> Result<(), Setback> {
        // A volume that was just pointed at another claim is still Released for a moment.
        if let Some((id, uid)) = &volume.claim
            && self.claim_api(id).get_opt(&id.name).await?.is_some_and(|claim| claim.uid().as_ref() == Some(uid))
        {
            return Err(Setback::Stale);
        }
        let busy = {
            let cluster = &mut *self.cluster();
            plan::fate(cluster, &self.share, volume).map_err(Setback::Refused)?;
            Busy::take(self, cluster, &folder, &volume.name)?
        };
        let record = volume.record(stored.spec.as_ref().and_then(|spec| spec.access_modes.clone()).unwrap_or_default());
        let work = busy.during(move |export, folder| export.reclaim(folder, action, &record, Timestamp::now()));
        let notice = match work.await.with_context(|| format!("cannot {} folder {folder}", action.name()))? {
            Reclaimed::Archived(archive) => {
                Notice::normal("FolderArchived", format!("folder {folder} is now {archive}"))
            }
            Reclaimed::Deleted => Notice::normal("FolderDeleted", format!("deleted folder {folder}")),
            Reclaimed::Retained => Notice::normal("FolderRetained", format!("left folder {folder} as it is")),
            Reclaimed::Missing => Notice::warning("FolderMissing", format!("folder {folder} was already gone")),
        };
        self.metrics.count(action.name());
        self.tell(volume_reference(volume), notice);
        let same_volume = Preconditions { uid: Some(volume.uid.clone()), resource_version: None };
        self.volume_api().delete(&volume.name, &DeleteParams::default().preconditions(same_volume)).await?;
        self.patch_metadata(volume, without_finalizer()).await
    }

    async fn patch_metadata(&self, volume: &Volume, mut metadata: Json) -> Result<(), Setback> {
        metadata["uid"] = json!(volume.uid);
        self.volume_api()
            .patch(&volume.name, &patch_params(), &Patch::Strategic(json!({"metadata": metadata})))
            .await?;
        Ok(())
    }

    fn volume_api(&self) -> Api<PersistentVolume> {
        Api::all(self.client.clone())
    }

    fn claim_api(&self, id: &ClaimName) -> Api<PersistentVolumeClaim> {
        Api::namespaced(self.client.clone(), &id.namespace)
    }
}

fn without_finalizer() -> Json {
    json!({"$deleteFromPrimitiveList/finalizers": [FINALIZER]})
}

fn patch_params() -> PatchParams {
    PatchParams { field_manager: Some(FIELD_MANAGER.to_owned()), ..PatchParams::default() }
}

fn volume_reference(volume: &Volume) -> ObjectReference {
    ObjectReference {
        api_version: Some("v1".to_owned()),
        kind: Some("PersistentVolume".to_owned()),
        name: Some(volume.name.clone()),
        uid: Some(volume.uid.clone()),
        ..ObjectReference::default()
    }
}
