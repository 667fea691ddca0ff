//! The status of a SparkApplication, in the form that Kubeflow's clients read.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::StringMap;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SparkApplicationStatus {
    pub application_state: ApplicationState,
    pub spark_application_id: Option<String>,
    /// Tells this attempt's pods from an earlier one's.
    #[serde(rename = "submissionID")]
    pub submission_id: Option<String>,
    pub submission_attempts: i32,
    pub execution_attempts: i32,
    pub last_submission_attempt_time: Option<Time>,
    pub termination_time: Option<Time>,
    pub driver_info: DriverInfo,
    /// Each executor pod's state, by the pod's name.
    pub executor_state: StringMap,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ApplicationState {
    pub state: String,
    pub error_message: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct DriverInfo {
    pub pod_name: Option<String>,
    #[serde(rename = "webUIServiceName")]
    pub ui_service_name: Option<String>,
    #[serde(rename = "webUIAddress")]
    pub ui_address: Option<String>,
    #[serde(rename = "webUIPort")]
    pub ui_port: Option<i32>,
    #[serde(rename = "webUIIngressName")]
    pub ui_ingress_name: Option<String>,
    #[serde(rename = "webUIIngressAddress")]
    pub ui_ingress_address: Option<String>,
}
