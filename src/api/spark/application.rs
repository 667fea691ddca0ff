//! The SparkApplication resource. Field names are those of Kubeflow's operator.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::{core::v1::Volume, networking::v1::IngressTLS},
    apimachinery::pkg::api::resource::Quantity,
};
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    SparkApplicationStatus, StringMap,
    role::{Driver, Executor},
};

#[derive(CustomResource, Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "sparkoperator.k8s.io",
    version = "v1beta2",
    kind = "SparkApplication",
    shortname = "sparkapp",
    namespaced,
    status = "SparkApplicationStatus",
    schema = "disabled",
    annotation("api-approved.kubernetes.io", "unapproved, compatible with Kubeflow's definition"),
    printcolumn = r#"{"name": "Suspend", "type": "boolean", "jsonPath": ".spec.suspend"}"#,
    printcolumn = r#"{"name": "Status", "type": "string", "jsonPath": ".status.applicationState.state"}"#,
    printcolumn = r#"{"name": "Attempts", "type": "string", "jsonPath": ".status.executionAttempts"}"#,
    printcolumn = r#"{"name": "Start", "type": "string", "jsonPath": ".status.lastSubmissionAttemptTime"}"#,
    printcolumn = r#"{"name": "Finish", "type": "string", "jsonPath": ".status.terminationTime"}"#,
    printcolumn = r#"{"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"}"#
)]
#[serde(default, rename_all = "camelCase")]
pub struct SparkApplicationSpec {
    /// Java, Scala, Python or R.
    pub r#type: Option<String>,
    /// The Spark release in the image, such as 4.0.1.
    pub spark_version: Option<String>,
    /// Always cluster: the driver runs in a pod.
    pub mode: Option<String>,
    /// The image of both roles, unless a role names its own.
    pub image: Option<String>,
    pub image_pull_policy: Option<String>,
    pub image_pull_secrets: Vec<String>,
    /// The jar or script to run: local:// for a file in the image, or a remote URI.
    pub main_application_file: Option<String>,
    /// The class to start, for Java and Scala.
    pub main_class: Option<String>,
    pub arguments: Vec<String>,
    pub proxy_user: Option<String>,
    /// Spark properties. The fields of driver and executor win over them.
    pub spark_conf: StringMap,
    /// Hadoop properties, without the spark.hadoop. in front.
    pub hadoop_conf: StringMap,
    /// A ConfigMap of files for Spark's configuration folder.
    pub spark_config_map: Option<String>,
    /// A ConfigMap of files for Hadoop's configuration folder.
    pub hadoop_config_map: Option<String>,
    /// Volumes that the roles can mount. Those named spark-local-dir-* become scratch space.
    pub volumes: Vec<Volume>,
    pub driver: Driver,
    pub executor: Executor,
    /// Files and packages that the job needs.
    pub deps: Dependencies,
    /// Node labels for both roles. Not together with a role's own nodeSelector.
    pub node_selector: StringMap,
    pub python_version: Option<String>,
    /// Memory outside the heap as a share of it, for a role with no memoryOverhead.
    pub memory_overhead_factor: Option<String>,
    pub dynamic_allocation: Option<DynamicAllocation>,
    pub restart_policy: RestartPolicy,
    /// Has no effect; use restartPolicy.onFailureRetries.
    pub failure_retries: Option<i32>,
    /// Has no effect; use restartPolicy.onFailureRetryInterval.
    pub retry_interval: Option<i64>,
    /// Stops the job and holds it. It starts afresh when this is cleared.
    pub suspend: Option<bool>,
    /// Deletes the application this long after it ends.
    pub time_to_live_seconds: Option<i64>,
    /// The gang scheduler to place the pods with, such as volcano or yunikorn.
    pub batch_scheduler: Option<String>,
    pub batch_scheduler_options: Option<BatchSchedulerOptions>,
    pub monitoring: Option<Monitoring>,
    /// The Service and Ingress of Spark's web UI.
    #[serde(rename = "sparkUIOptions")]
    pub spark_ui_options: Option<Exposure>,
    /// Further driver ports, each with a Service and an Ingress.
    pub driver_ingress_options: Vec<DriverIngress>,
    /// Keeps node drains from evicting the driver.
    pub driver_pod_disruption_budget: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Dependencies {
    pub jars: Vec<String>,
    pub files: Vec<String>,
    pub py_files: Vec<String>,
    pub archives: Vec<String>,
    /// Maven coordinates, as group:artifact:version.
    pub packages: Vec<String>,
    pub exclude_packages: Vec<String>,
    pub repositories: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct DynamicAllocation {
    /// The other fields count only when this is true.
    pub enabled: Option<bool>,
    pub initial_executors: Option<i32>,
    pub min_executors: Option<i32>,
    pub max_executors: Option<i32>,
    pub shuffle_tracking_enabled: Option<bool>,
    /// Milliseconds.
    pub shuffle_tracking_timeout: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RestartPolicy {
    /// Never, OnFailure or Always.
    pub r#type: Option<String>,
    /// Reruns after a failed run. None if unset.
    pub on_failure_retries: Option<i32>,
    /// Seconds, multiplied by the number of attempts so far.
    pub on_failure_retry_interval: Option<i64>,
    /// New attempts after a failed submission. None if unset.
    pub on_submission_failure_retries: Option<i32>,
    /// Seconds, multiplied by the number of attempts so far.
    pub on_submission_failure_retry_interval: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct BatchSchedulerOptions {
    pub queue: Option<String>,
    pub priority_class_name: Option<String>,
    /// What the gang reserves, in place of the driver's and first executors' sum.
    pub resources: BTreeMap<String, Quantity>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Monitoring {
    pub expose_driver_metrics: Option<bool>,
    pub expose_executor_metrics: Option<bool>,
    /// The text of metrics.properties.
    pub metrics_properties: Option<String>,
    /// The path of a metrics.properties in the image.
    pub metrics_properties_file: Option<String>,
    /// The JMX exporter. The other fields count only when this is set.
    pub prometheus: Option<Prometheus>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Prometheus {
    /// The path of the exporter's jar in the image.
    pub jmx_exporter_jar: Option<String>,
    pub port: Option<i32>,
    pub port_name: Option<String>,
    /// The path of the exporter's configuration in the image.
    pub config_file: Option<String>,
    /// The text of the exporter's configuration.
    pub configuration: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Exposure {
    pub service_port: Option<i32>,
    pub service_port_name: Option<String>,
    pub service_type: Option<String>,
    pub service_annotations: StringMap,
    pub service_labels: StringMap,
    pub ingress_annotations: StringMap,
    #[serde(rename = "ingressTLS")]
    pub ingress_tls: Vec<IngressTLS>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct DriverIngress {
    #[serde(flatten)]
    pub exposure: Exposure,
    #[serde(rename = "ingressURLFormat")]
    pub ingress_url_format: Option<String>,
}
