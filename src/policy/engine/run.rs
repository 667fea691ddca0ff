//! One policy's turn at a request: whether it applies, with which parameters, and within what budget.

use super::{
    Outcome as RuleOutcome, Session,
    lookups::{Lookups, parameter_objects},
};
use crate::{
    api::path::Path,
    policy::{
        cel::{Error, Evaluator},
        field::Place,
        finding::Finding,
        format::{Action, FailurePolicy},
        matching::includes,
        model::{Dialect, Heading, Policy},
        request::Request,
        value::Value,
    },
};

const STEPS_PER_RULE: usize = 5_000_000;
const STEPS_PER_POLICY: usize = 20_000_000;
pub const STEPS_PER_FINDING: usize = 100;
pub const LONGEST_MESSAGE: usize = 5 << 10;

/// The name under which findings about the policy's own `match` and parameters appear.
const MATCH: &str = "match";

pub struct Run<'a, 'r> {
    pub session: &'r mut Session<'a>,
    pub policy: &'a Policy,
    pub request: &'r Request<'a>,
    pub evaluator: Evaluator<'a, 'r>,
    steps_left: usize,
}

/// Calls `work` if the policy applies: once, or once for each parameter object.
pub fn each<'a>(
    session: &mut Session<'a>,
    policy: &'a Policy,
    request: &Request<'a>,
    mut work: impl FnMut(&mut Run<'a, '_>),
) {
    let context = session.surroundings.context;
    let mut undecided = None;
    for scope in &policy.scopes {
        match scope.matches(request, context) {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => undecided = Some(error),
        }
    }
    let params = match (undecided, &policy.params) {
        (Some(error), _) => Err(error),
        (None, Some(source)) => parameter_objects(session, source, request),
        (None, None) => Ok(&[Value::Null][..]),
    };
    let params = match params {
        Ok(params) => params,
        Err(error) => return session.verdict.findings.extend(failure(policy, MATCH, Action::Deny, error)),
    };
    let host = Lookups::new(session, request);
    let (mut object, mut steps_left) = (request.object, STEPS_PER_POLICY);
    for params in params {
        let mut evaluator = Evaluator::new(session.arena, &host, &policy.variables);
        evaluator.set_object(object);
        (evaluator.old_object, evaluator.params) = (request.old_object, *params);
        let mut run = Run { session, policy, request, evaluator, steps_left };
        if run.meets_conditions() {
            work(&mut run);
        }
        (object, steps_left) = (run.evaluator.object(), run.steps_left);
    }
}

/// The finding for something that could not be evaluated. `action` is what saying no would have done.
pub fn failure(policy: &Policy, rule: &str, action: Action, error: Error<'_>) -> Option<Finding> {
    let (action, message) = match (error, policy.failure) {
        (Error::NoData(_), _) => (Action::Skipped, format!("not evaluated: {error}")),
        (_, FailurePolicy::Ignore) if policy.dialect == Dialect::Kubernetes => return None,
        (_, FailurePolicy::Ignore) if action == Action::Deny => {
            (Action::Warn, format!("could not be evaluated, and is ignored: {error}"))
        }
        _ => (action, format!("could not be evaluated: {error}")),
    };
    let is_error = action != Action::Skipped;
    Some(Finding {
        policy: policy.name.clone(),
        rule: rule.to_owned(),
        action,
        message: shortened(message),
        is_error,
        ..Finding::default()
    })
}

fn shortened(mut message: String) -> String {
    message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
    message
}

impl<'a> Run<'a, '_> {
    /// One false condition excuses the policy, even if another cannot be evaluated.
    fn meets_conditions(&mut self) -> bool {
        let policy = self.policy;
        self.evaluator.sees_namespace = policy.dialect != Dialect::Kubernetes;
        let mut first_error = None;
        for condition in &policy.conditions {
            match self.metered(|run| run.evaluator.test(condition)) {
                Ok(true) => {}
                Ok(false) => return false,
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        self.evaluator.sees_namespace = true;
        if let Some(error) = first_error {
            // A policy that only warns must not start to deny because its condition broke.
            let actions = policy.rules.iter().flat_map(|rule| &rule.actions);
            let harshest = actions.min_by_key(|action| **action as u8).filter(|_| policy.mutations.is_empty());
            self.session.verdict.findings.extend(failure(policy, MATCH, harshest.copied().unwrap_or_default(), error));
        }
        first_error.is_none()
    }

    /// Runs one rule's `work` on a budget of its own, drawn from the policy's.
    pub fn metered<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let granted = STEPS_PER_RULE.min(self.steps_left).min(self.session.steps_left);
        self.evaluator.meter.steps_left = granted;
        let result = work(self);
        let spent = granted - self.evaluator.meter.steps_left;
        self.steps_left -= spent;
        self.session.steps_left -= spent;
        result
    }

    /// Binds `value`, `item`, `key` and `path` for the expressions that follow.
    pub fn bind(&mut self, place: Place<'a>, trail: &[Value<'a>]) {
        let path = Value::List(self.session.arena.alloc_slice_copy(trail));
        self.evaluator.locals.clear();
        self.evaluator.locals.extend_from_slice_copy(&[place.value, place.item, place.key, path]);
    }

    /// Whether an exception waives this rule, which is then counted as exempt.
    pub fn is_exempt(&mut self, heading: &Heading) -> bool {
        let (request, surroundings) = (self.request, self.session.surroundings);
        let is_exempt = heading.exceptions.iter().any(|exception| {
            exception.expires.is_none_or(|end| surroundings.now < end)
                && includes(&exception.audience, request, &[request.subject()], surroundings.context) == Ok(true)
        });
        if is_exempt {
            self.count(heading, RuleOutcome::Exempt);
        }
        is_exempt
    }

    pub fn count(&mut self, heading: &Heading, outcome: RuleOutcome) {
        self.session.verdict.outcomes.push((heading.id, outcome));
    }

    pub fn finding(&self, heading: &Heading, action: Action, field: Path, message: String) -> Finding {
        Finding {
            policy: self.policy.name.clone(),
            rule: heading.name.clone(),
            action,
            field,
            message: shortened(message),
            ..Finding::default()
        }
    }
}

impl Session<'_> {
    pub fn report(&mut self, rule: usize, finding: Finding) {
        let outcome = (rule, if finding.is_error { RuleOutcome::Error } else { RuleOutcome::Found(finding.action) });
        if self.verdict.outcomes.last() != Some(&outcome) {
            self.verdict.outcomes.push(outcome);
        }
        self.verdict.findings.push(finding);
    }
}
