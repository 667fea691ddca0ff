//! `POST /mutate` and `POST /validate`.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::{Body, Bytes, HttpBody},
    extract,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::post,
};
use bumpalo::Bump;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use k8s_openapi::api::core::v1::Namespace;
use tokio::time::timeout;

use super::{State, metrics::ReviewResult, review};
use crate::{
    api::kinds::GroupKind,
    policy::{self, Effort, Phase, Surroundings, Verdict, context::Context, format::Action, request::Request},
};

/// Two objects of the API server's 3 MiB, and the review around them.
const LARGEST_BODY: usize = 7 << 20;
/// A larger body takes too long to parse on a thread that serves other connections.
const LARGEST_INLINE_BODY: usize = 128 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const NAMESPACE_TIMEOUT: Duration = Duration::from_secs(2);
const FIRST_ARENA_CHUNK: usize = 32 << 10;

type Refusal = (StatusCode, String);

pub fn router(state: Arc<State>) -> Router {
    let route = |phase| post(move |extract::State(state), request| handle(state, phase, request));
    Router::new()
        .route("/mutate", route(Phase::Mutate))
        .route("/validate", route(Phase::Validate))
        .fallback(async || (StatusCode::NOT_FOUND, "POST an AdmissionReview to /mutate or /validate\n"))
        .with_state(state)
}

async fn handle(state: Arc<State>, phase: Phase, request: extract::Request) -> Response {
    let body = read_body(request).await;
    let started = Instant::now();
    let answer = match body {
        Ok(body) => answer(&state, phase, body).await,
        Err(refusal) => Err(refusal),
    };
    state.metrics.note_review(
        phase,
        answer.as_ref().map_or(ReviewResult::Malformed, |(result, _)| *result),
        started.elapsed(),
    );
    match answer {
        Ok((_, review)) => {
            ([(CONTENT_TYPE, const { axum::http::HeaderValue::from_static("application/json") })], Body::from(review))
                .into_response()
        }
        Err((status, problem)) => {
            tracing::warn!(status = status.as_u16(), problem, "refused a request");
            (status, problem + "\n").into_response()
        }
    }
}

async fn read_body(request: extract::Request) -> Result<Bytes, Refusal> {
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, format!("the body is larger than {} MiB", LARGEST_BODY >> 20));
    let media_type = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("application/json")) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "Content-Type must be application/json".to_owned()));
    } else if request.body().size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    match timeout(BODY_TIMEOUT, Limited::new(request.into_body(), LARGEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, format!("the body broke off: {error}"))),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, format!("the body took more than {BODY_TIMEOUT:?} to arrive"))),
    }
}

/// How far one try at a review got.
enum Progress {
    Answered(ReviewResult, Vec<u8>),
    NeedsFullEffort,
    /// The namespace is newer than the cache.
    NeedsNamespace(String),
}

#[derive(Clone)]
struct Try {
    state: Arc<State>,
    phase: Phase,
    body: Bytes,
    context: Arc<Context>,
    effort: Effort,
    may_ask_for_namespace: bool,
}

async fn answer(state: &Arc<State>, phase: Phase, body: Bytes) -> Result<(ReviewResult, Vec<u8>), Refusal> {
    let effort = if body.len() > LARGEST_INLINE_BODY { Effort::Full } else { Effort::Quick };
    let mut attempt = Try {
        state: Arc::clone(state),
        phase,
        body,
        context: state.context.load_full(),
        effort,
        may_ask_for_namespace: true,
    };
    loop {
        let progress = if attempt.effort == Effort::Quick { attempt.run() } else { attempt.clone().run_aside().await };
        match progress? {
            Progress::Answered(result, review) => return Ok((result, review)),
            Progress::NeedsFullEffort => attempt.effort = Effort::Full,
            Progress::NeedsNamespace(name) => attempt.fetch_namespace(&name).await,
        }
    }
}

impl Try {
    async fn run_aside(self) -> Result<Progress, Refusal> {
        let turn = Arc::clone(&self.state.heavy_work).acquire_owned().await;
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            self.run()
        });
        work.await.map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the evaluation was cut short".to_owned()))?
    }

    fn run(&self) -> Result<Progress, Refusal> {
        let (arena, active) = (Bump::with_capacity(FIRST_ARENA_CHUNK), self.state.active.load());
        let question = review::parse(&arena, &self.body).map_err(|problem| (StatusCode::BAD_REQUEST, problem))?;
        let request = match Request::from_review(question) {
            Ok(request) => request,
            Err(problem) => {
                return Ok(Progress::Answered(
                    ReviewResult::Malformed,
                    review::Response::to_malformed(question, problem).to_review(),
                ));
            }
        };
        let lacks_namespace =
            self.context.objects("", "Namespace").is_some_and(|known| known.get("", request.namespace).is_none());
        if lacks_namespace
            && self.may_ask_for_namespace
            && !request.is("", "Namespace")
            && crate::api::names::dns1123_label(request.namespace).is_empty()
        {
            return Ok(Progress::NeedsNamespace(request.namespace.to_owned()));
        }
        let surroundings = Surroundings {
            policies: &active.policies,
            context: &self.context,
            now: jiff::Timestamp::now(),
            effort: self.effort,
        };
        let verdict = policy::evaluate(&arena, surroundings, &request, self.phase);
        if verdict.needs_full_effort {
            return Ok(Progress::NeedsFullEffort);
        }
        for (rule, outcome) in &verdict.outcomes {
            active.counters.count(&self.state.metrics, *rule, *outcome);
        }
        log(&request, &verdict);
        let response = review::Response::new(&request, &verdict);
        let result = match (response.allowed, &response.patch) {
            (false, _) => ReviewResult::Denied,
            (true, Some(_)) => ReviewResult::Patched,
            (true, None) => ReviewResult::Allowed,
        };
        Ok(Progress::Answered(result, response.to_review()))
    }

    /// One `kubectl apply` can create a namespace and a pod in it faster than a watch reports the first.
    async fn fetch_namespace(&mut self, name: &str) {
        self.may_ask_for_namespace = false;
        let Some(client) = self.state.client.clone() else { return };
        match timeout(NAMESPACE_TIMEOUT, kube::Api::<Namespace>::all(client).get(name)).await {
            Ok(Ok(namespace)) => Arc::make_mut(&mut self.context)
                .objects_mut(&GroupKind::parse("Namespace"))
                .insert(serde_json::json!(namespace)),
            Ok(Err(error)) => tracing::warn!(namespace = name, %error, "cannot read a namespace"),
            Err(_) => tracing::warn!(namespace = name, "timed out reading a namespace"),
        }
    }
}

/// Names and fields only. A message can quote a value, and a value can be a secret.
fn log(request: &Request<'_>, verdict: &Verdict<'_>) {
    let findings = || {
        let lines = verdict
            .findings
            .iter()
            .map(|finding| format!("{} {}/{} {}", finding.action.name(), finding.policy, finding.rule, finding.field));
        lines.collect::<Vec<_>>().join("; ")
    };
    macro_rules! review_event {
        ($level:ident) => {
            tracing::$level!(
                uid = request.review.get("uid").str(),
                operation = request.operation.name(),
                kind = request.kind,
                namespace = request.namespace,
                name = request.display_name(),
                user = request.user().get("username").str(),
                findings = findings(),
                "{}",
                if verdict.is_allowed() { "admitted" } else { "denied" }
            )
        };
    }
    if verdict.findings.iter().any(|finding| finding.is_error || matches!(finding.action, Action::Deny | Action::Audit))
    {
        review_event!(info);
    } else {
        review_event!(debug);
    }
}
