//! The savepoints that come before a restart: which are still needed, and how they are taken.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::rest::{JobManager, Progress};
use crate::api::flink::status::{Job, Savepoint};

const RETRY_SECONDS: i64 = 15;
/// One job's savepoint goes stale while another's holds the restart.
const FRESH_SECONDS: i64 = 300;

#[derive(Debug, Default, PartialEq)]
pub struct Round {
    /// The jobs to ask a savepoint of now.
    pub due: Vec<Job>,
    pub is_complete: bool,
    pub failure: Option<String>,
}

/// Where the savepoints of the cluster at `revision` stand, for jobs that are still running.
pub fn round(jobs: &[Job], taken: &[Savepoint], revision: &str, now: &Time) -> Round {
    let running = || jobs.iter().filter(|job| !job.has_ended());
    let of = |job: &Job| taken.iter().find(|savepoint| savepoint.revision == revision && savepoint.job_id == job.id);
    let age =
        |savepoint: &Savepoint| savepoint.time.as_ref().map_or(i64::MAX, |time| now.0.as_second() - time.0.as_second());
    let has_all = running().all(|job| of(job).is_some_and(|savepoint| savepoint.path.is_some()));
    let is_due = |job: &&Job| {
        of(job).is_none_or(|savepoint| match (&savepoint.path, &savepoint.request_id) {
            (Some(_), _) => has_all && age(savepoint) > FRESH_SECONDS,
            (None, Some(_)) => false,
            (None, None) => age(savepoint) >= RETRY_SECONDS,
        })
    };
    let due: Vec<_> = running().filter(is_due).cloned().collect();
    let failure =
        running().find_map(|job| Some(format!("the savepoint of {} failed: {}", job.name, of(job)?.error.as_ref()?)));
    // A job that was stopped with its savepoint has ended before the path can be read.
    let is_waiting = taken.iter().any(|savepoint| savepoint.revision == revision && is_under_way(savepoint));
    Round { is_complete: has_all && due.is_empty() && !is_waiting, due, failure }
}

fn is_under_way(savepoint: &Savepoint) -> bool {
    savepoint.request_id.is_some() && savepoint.path.is_none()
}

/// Asks after the savepoints under way, and asks for those that are due.
pub async fn advance(
    job_manager: &JobManager,
    taken: &mut Vec<Savepoint>,
    due: &[Job],
    revision: &str,
    stops_jobs: bool,
) {
    taken.retain(|savepoint| savepoint.revision == revision);
    for savepoint in taken.iter_mut().filter(|savepoint| is_under_way(savepoint)) {
        match job_manager.savepoint(&savepoint.job_id, savepoint.request_id.as_deref().unwrap_or_default()).await {
            Ok(Progress::Pending) => continue,
            Ok(Progress::Done(path)) => (savepoint.path, savepoint.error) = (Some(path), None),
            // The outcome may still be there to read once the JobManager answers again.
            Err(error) if error.to_string().starts_with(super::http::UNREACHABLE) => continue,
            Err(error) => (savepoint.request_id, savepoint.error) = (None, Some(format!("{error:#}"))),
        }
        savepoint.time = Some(crate::k8s::now());
    }
    for job in due {
        // The last error stays in sight until a try succeeds.
        let last_error =
            taken.extract_if(.., |savepoint| savepoint.job_id == job.id).last().and_then(|savepoint| savepoint.error);
        let requested = job_manager.request_savepoint(&job.id, stops_jobs).await;
        taken.push(Savepoint {
            job_id: job.id.clone(),
            job_name: job.name.clone(),
            revision: revision.to_owned(),
            error: requested.as_ref().err().map(|error| format!("{error:#}")).or(last_error),
            request_id: requested.ok(),
            path: None,
            time: Some(crate::k8s::now()),
        });
    }
}
