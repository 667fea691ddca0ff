//! What a try at submitting does to an application's status.

use k8s_openapi::{apimachinery::pkg::apis::meta::v1::Time, jiff::Timestamp};

use super::{
    conditions,
    observed::{Application, Obstacle},
};
use crate::api::spark::{DriverInfo, SparkApplicationStatus as Status, State};

/// What came of trying to submit.
pub enum Submission {
    Made {
        id: String,
        application_id: Option<String>,
        info: DriverInfo,
    },
    /// `info` names the driver if it was created.
    Refused {
        id: String,
        info: DriverInfo,
        message: String,
    },
    /// The recorded attempt's driver can never start.
    Revoked(String),
    /// No attempt is counted, and it will be tried again.
    Held(Obstacle),
}

pub fn after(submission: Submission, mut status: Status, application: &Application, now: Timestamp) -> Status {
    let mut count = |id, info| {
        status.submission_attempts = status.submission_attempts.saturating_add(1);
        (status.submission_id, status.driver_info) = (Some(id), info);
        (status.last_submission_attempt_time, status.termination_time) = (Some(Time(now)), None);
    };
    let mut waits_for = None;
    match submission {
        Submission::Made { id, application_id, info } => {
            count(id, info);
            status.execution_attempts = status.execution_attempts.saturating_add(1);
            status.spark_application_id = application_id;
            status.enter(State::Submitted, None);
        }
        Submission::Refused { id, info, message } => {
            count(id, info);
            status.enter(State::SubmissionFailed, Some(message));
        }
        Submission::Revoked(message) => {
            status.execution_attempts = status.execution_attempts.saturating_sub(1);
            status.enter(State::SubmissionFailed, Some(message));
        }
        Submission::Held(obstacle) => {
            status.application_state.error_message = Some(obstacle.message.clone());
            waits_for = Some(obstacle);
        }
    }
    conditions::update(&mut status, application, waits_for.as_ref(), now);
    status
}
