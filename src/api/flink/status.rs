//! The status of a FlinkSession. It is also the controller's memory between passes.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CredentialsSecret;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct FlinkSessionStatus {
    /// Whether the JobManager answers.
    pub ready: Option<bool>,
    /// The REST Service's node port if it has one, or else its port.
    pub port: Option<i32>,
    pub observed_generation: Option<i64>,
    pub conditions: Vec<Condition>,
    /// The jobs that had not ended when the JobManager last answered. In application mode, its one job.
    pub jobs: Vec<Job>,
    /// The savepoints of the restart that is under way, or of the last one.
    pub savepoints: Vec<Savepoint>,
    /// The settings that the cluster was started with, which outlast an edit of the spec.
    pub cluster: Option<StartedCluster>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Job {
    pub id: String,
    pub name: String,
    /// Flink's state, such as RUNNING or FINISHED.
    pub state: String,
}

impl Job {
    pub fn has_ended(&self) -> bool {
        matches!(self.state.as_str(), "FINISHED" | "FAILED" | "CANCELED" | "UNKNOWN")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Savepoint {
    pub job_id: String,
    pub job_name: String,
    /// The revision of the cluster that it was taken from.
    pub revision: String,
    /// Flink's id of the request.
    pub request_id: Option<String>,
    /// Where it is, once it is complete.
    pub path: Option<String>,
    pub error: Option<String>,
    /// When it was asked for, completed or failed.
    pub time: Option<Time>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct StartedCluster {
    /// A digest of all that alters the cluster. Another revision means a restart.
    pub revision: String,
    pub is_application: bool,
    /// Whether Flink removes its own Deployment when the application ends, as it does before 1.15.
    pub removes_itself: bool,
    /// For such a cluster: whether its Deployment has been seen, so that its absence means the end.
    pub has_run: bool,
    pub savepoint_dir: Option<String>,
    /// The savepoint that the spec itself names to start from.
    pub given_savepoint: Option<String>,
    /// The savepoint that the application was started from.
    pub restored_from: Option<String>,
    /// The REST Service's type at adoption, which it keeps unless the spec names one.
    pub adopted_service_type: Option<String>,
    pub has_rest_tls: bool,
    pub has_ha_config_maps: bool,
    pub zookeeper: Option<ZooKeeperNode>,
    pub s3: Option<S3Folders>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ZooKeeperNode {
    /// Each as host:port.
    pub servers: Vec<String>,
    /// This cluster's own node, from the root.
    pub path: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct S3Folders {
    /// With its scheme.
    pub endpoint: String,
    pub region: String,
    /// The folders that only this cluster may use, as bucket/prefix/.
    pub claimed: Vec<String>,
    /// Those that hold its HA data, which cleaning removes.
    pub high_availability: Vec<String>,
    /// Those within them that hold checkpoints, savepoints or archives, which stay.
    pub kept: Vec<String>,
    pub credentials_secret: Option<CredentialsSecret>,
}
