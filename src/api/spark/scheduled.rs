//! The ScheduledSparkApplication resource.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SparkApplicationSpec;

#[derive(CustomResource, Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "sparkoperator.k8s.io",
    version = "v1beta2",
    kind = "ScheduledSparkApplication",
    shortname = "scheduledsparkapp",
    namespaced,
    status = "ScheduledSparkApplicationStatus",
    schema = "disabled",
    annotation("api-approved.kubernetes.io", "unapproved, compatible with Kubeflow's definition"),
    printcolumn = r#"{"name": "Schedule", "type": "string", "jsonPath": ".spec.schedule"}"#,
    printcolumn = r#"{"name": "TimeZone", "type": "string", "jsonPath": ".spec.timeZone"}"#,
    printcolumn = r#"{"name": "Suspend", "type": "string", "jsonPath": ".spec.suspend"}"#,
    printcolumn = r#"{"name": "Last Run", "type": "date", "jsonPath": ".status.lastRun"}"#,
    printcolumn = r#"{"name": "Last Run Name", "type": "string", "jsonPath": ".status.lastRunName"}"#,
    printcolumn = r#"{"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"}"#
)]
#[serde(default, rename_all = "camelCase")]
pub struct ScheduledSparkApplicationSpec {
    /// Five cron fields, a name such as @daily, or an interval such as @every 90m.
    pub schedule: String,
    /// An IANA zone such as Europe/Paris. The controller's own zone if unset.
    pub time_zone: Option<String>,
    /// The spec of each run.
    pub template: SparkApplicationSpec,
    /// Starts no new runs. Those under way go on.
    pub suspend: Option<bool>,
    /// What happens when a run is due while the last is under way: Allow, Forbid or Replace.
    pub concurrency_policy: Option<String>,
    pub successful_run_history_limit: Option<i32>,
    pub failed_run_history_limit: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ScheduledSparkApplicationStatus {
    pub schedule_state: Option<String>,
    pub reason: Option<String>,
    pub last_run: Option<Time>,
    pub last_run_name: Option<String>,
    pub next_run: Option<Time>,
    pub past_successful_run_names: Vec<String>,
    pub past_failed_run_names: Vec<String>,
    /// Scheduled.
    pub conditions: Vec<Condition>,
    pub observed_generation: Option<i64>,
    /// The schedule and time zone that nextRun comes from.
    pub observed_schedule: Option<String>,
}
