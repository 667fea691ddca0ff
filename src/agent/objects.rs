//! Pods and the node, reduced to what plans read.

use std::collections::BTreeMap;

use k8s_openapi::{
    NamespaceResourceScope,
    api::core::v1::{self as core, ObjectReference, PodSpec, ResourceRequirements},
    apimachinery::pkg::api::resource,
};
use kube::api::ObjectMeta;
use serde::{Deserialize, Deserializer, Serialize};

use super::cgroup::Tier;
use crate::api::{amounts::Amounts, qos::Annotation, quantity::Quantity};

const CLASS_LABEL: &str = "koordinator.sh/qosClass";
const MIRROR_ANNOTATION: &str = "kubernetes.io/config.mirror";
const STATIC_ID_ANNOTATION: &str = "kubernetes.io/config.hash";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Class {
    Lse,
    Lsr,
    Ls,
    Be,
    System,
}

impl Class {
    pub const ALL: [Self; 5] = [Self::Lse, Self::Lsr, Self::Ls, Self::Be, Self::System];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lse => "LSE",
            Self::Lsr => "LSR",
            Self::Ls => "LS",
            Self::Be => "BE",
            Self::System => "SYSTEM",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pod {
    pub uid: String,
    pub namespace: String,
    pub name: String,
    /// What its cgroup is named after.
    pub cgroup_id: String,
    pub class: Class,
    pub is_labelled: bool,
    pub tier: Tier,
    pub is_running: bool,
    pub is_resizing: bool,
    pub requested_millicores: u64,
    pub annotations: BTreeMap<Annotation, String>,
    pub containers: Vec<Container>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Container {
    pub name: String,
    /// The runtime's, while it runs.
    pub id: Option<String>,
    /// Whether it ends before the others start.
    pub is_init_step: bool,
    pub has_cpu_limit: bool,
    pub memory_request: u64,
    pub memory_limit: Option<u64>,
}

impl Pod {
    /// Nothing for a pod that has ended, or whose cgroup cannot be named.
    pub fn read(Listed { metadata, spec, status }: Listed) -> Option<Self> {
        let (uid, annotations) = (metadata.uid?, metadata.annotations.unwrap_or_default());
        let cgroup_id = if annotations.contains_key(MIRROR_ANNOTATION) {
            // Anyone may annotate a pod, and so name another's cgroup. Only kubelet gives it a start time.
            status.start_time.as_ref()?;
            annotations.get(STATIC_ID_ANNOTATION).filter(|id| id.len() == 32)?.clone()
        } else {
            uid.clone()
        };
        let is_plain = cgroup_id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_plain || matches!(status.phase.as_str(), "Succeeded" | "Failed") {
            return None;
        }
        let tier = status.qos_class?;
        let label = metadata.labels.as_ref().and_then(|labels| labels.get(CLASS_LABEL));
        let labelled = Class::ALL.into_iter().find(|class| label.is_some_and(|label| label == class.name()));
        let steps = spec.init_containers.iter().map(|container| (container, container.restart_policy.is_none()));
        let containers = steps.chain(spec.containers.iter().map(|container| (container, false)));
        Some(Self {
            namespace: metadata.namespace?,
            name: metadata.name?,
            class: labelled.unwrap_or(if tier == Tier::BestEffort { Class::Be } else { Class::Ls }),
            is_labelled: labelled.is_some(),
            is_running: status.phase == "Running",
            is_resizing: status.resize == "InProgress"
                || status.conditions.iter().any(|it| it.r#type == "PodResizeInProgress" && it.status == "True"),
            requested_millicores: spec.requested_millicores(),
            annotations: Annotation::ALL
                .into_iter()
                .filter_map(|annotation| Some((annotation, annotations.get(annotation.name())?.clone())))
                .collect(),
            containers: containers.map(|(container, is_step)| container.read(is_step, &status)).collect(),
            uid,
            cgroup_id,
            tier,
        })
    }

    /// The container that has this cgroup below the pod's. The sandbox and CRI-O's monitors are nobody's.
    pub fn container_in(&self, cgroup: &str) -> Option<&Container> {
        let id = cgroup.trim_end_matches(".scope").rsplit('-').next().filter(|_| !cgroup.contains("conmon"))?;
        self.containers.iter().find(|container| container.id.as_deref() == Some(id))
    }

    pub fn reference(&self) -> ObjectReference {
        ObjectReference { namespace: Some(self.namespace.clone()), ..reference("Pod", &self.name, &self.uid) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub name: String,
    pub uid: String,
    pub labels: BTreeMap<String, String>,
    pub cores: f64,
    /// What kubelet keeps from pods.
    pub reserved_cores: f64,
    pub allocatable_memory: Option<u64>,
}

impl Node {
    pub fn read(node: core::Node) -> Self {
        let status = node.status.unwrap_or_default();
        let cores = |list| quantity(list, "cpu").map(Quantity::as_float);
        let capacity = cores(&status.capacity).unwrap_or_default();
        Self {
            name: node.metadata.name.unwrap_or_default(),
            uid: node.metadata.uid.unwrap_or_default(),
            labels: node.metadata.labels.unwrap_or_default(),
            cores: capacity,
            reserved_cores: (capacity - cores(&status.allocatable).unwrap_or(capacity)).max(0.0),
            allocatable_memory: memory(&status.allocatable),
        }
    }

    pub fn reference(&self) -> ObjectReference {
        reference("Node", &self.name, &self.uid)
    }
}

fn reference(kind: &str, name: &str, uid: &str) -> ObjectReference {
    let [api_version, kind, name, uid] = ["v1", kind, name, uid].map(|text| Some(text.to_owned()));
    ObjectReference { api_version, kind, name, uid, ..ObjectReference::default() }
}

type ResourceList = Option<BTreeMap<String, resource::Quantity>>;

fn quantity(list: &ResourceList, name: &str) -> Option<Quantity> {
    Quantity::parse(&list.as_ref()?.get(name)?.0).filter(|amount| amount.sign() > 0)
}

fn memory(list: &ResourceList) -> Option<u64> {
    quantity(list, "memory").or_else(|| quantity(list, "kubernetes.io/batch-memory"))?.whole()?.try_into().ok()
}

/// A pod as the API server sends it, less most fields: a node's whole pods would outweigh the rest of the agent.
#[derive(Clone, Debug, Deserialize)]
pub struct Listed {
    #[serde(deserialize_with = "light_metadata")]
    metadata: ObjectMeta,
    #[serde(default)]
    spec: Spec,
    #[serde(default)]
    status: Status,
}

impl k8s_openapi::Resource for Listed {
    const API_VERSION: &'static str = "v1";
    const GROUP: &'static str = "";
    const KIND: &'static str = "Pod";
    const VERSION: &'static str = "v1";
    const URL_PATH_SEGMENT: &'static str = "pods";
    type Scope = NamespaceResourceScope;
}

impl k8s_openapi::Metadata for Listed {
    type Ty = ObjectMeta;

    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

fn light_metadata<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ObjectMeta, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Light {
        name: Option<String>,
        namespace: Option<String>,
        uid: Option<String>,
        resource_version: Option<String>,
        labels: Option<BTreeMap<String, String>>,
        annotations: Option<BTreeMap<String, String>>,
    }
    let Light { name, namespace, uid, resource_version, mut labels, mut annotations } =
        Light::deserialize(deserializer)?;
    let is_read = |key: &str| key.starts_with("koordinator.sh/") || key.starts_with("kubernetes.io/config.");
    labels.iter_mut().chain(&mut annotations).for_each(|map| map.retain(|key, _| is_read(key)));
    Ok(ObjectMeta { name, namespace, uid, resource_version, labels, annotations, ..ObjectMeta::default() })
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    containers: Vec<ContainerSpec>,
    init_containers: Vec<ContainerSpec>,
    resources: ResourceRequirements,
    overhead: ResourceList,
}

impl Spec {
    fn requested_millicores(&self) -> u64 {
        let whole = |container: &ContainerSpec| core::Container {
            resources: Some(container.resources.clone()),
            restart_policy: container.restart_policy.clone(),
            ..core::Container::default()
        };
        let pod = PodSpec {
            containers: self.containers.iter().map(whole).collect(),
            init_containers: Some(self.init_containers.iter().map(whole).collect()),
            ..PodSpec::default()
        };
        let millicores = |list| quantity(list, "cpu").and_then(Quantity::millis).map(i128::from);
        let requested = millicores(&self.resources.requests).unwrap_or(Amounts::of_pod(&pod).get("requests.cpu"));
        requested.saturating_add(millicores(&self.overhead).unwrap_or(0)).try_into().unwrap_or(u64::MAX)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ContainerSpec {
    name: String,
    resources: ResourceRequirements,
    restart_policy: Option<String>,
}

impl ContainerSpec {
    fn read(&self, is_init_step: bool, status: &Status) -> Container {
        let mut statuses = status.container_statuses.iter().chain(&status.init_container_statuses);
        let id = statuses.find(|status| status.name == self.name).and_then(|it| it.container_id.split_once("://"));
        Container {
            name: self.name.clone(),
            id: id.map(|(_, id)| id.to_owned()),
            is_init_step,
            has_cpu_limit: quantity(&self.resources.limits, "cpu").is_some(),
            memory_request: memory(&self.resources.requests).unwrap_or(0),
            memory_limit: memory(&self.resources.limits),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: String,
    qos_class: Option<Tier>,
    start_time: Option<String>,
    /// Kubernetes before 1.33 has this in place of the condition.
    resize: String,
    conditions: Vec<Condition>,
    container_statuses: Vec<ContainerStatus>,
    init_container_statuses: Vec<ContainerStatus>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct ContainerStatus {
    name: String,
    #[serde(rename = "containerID")]
    container_id: String,
}
