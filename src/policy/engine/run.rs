//! One policy's turn at a request: whether it applies, with which parameters, and within what budget.

use std::cell::OnceCell;

use bumpalo::Bump;

use super::{Outcome as RuleOutcome, Session};
use crate::{
    api::{kinds::GroupKind, path::Path},
    policy::{
        cel::{Error, Evaluator, Host, Outcome},
        context::Context,
        field::Place,
        finding::Finding,
        format::{Action, FailurePolicy},
        matching::{includes, selects},
        model::{Dialect, Heading, ParamSource, Policy},
        request::Request,
        value::Value,
    },
};

const STEPS_PER_RULE: usize = 5_000_000;
const STEPS_PER_POLICY: usize = 20_000_000;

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
    let host = Lookups {
        arena: session.arena,
        context,
        request,
        visible_request: OnceCell::new(),
        namespace: OnceCell::new(),
    };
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

fn parameter_objects<'a>(
    session: &Session<'a>,
    source: &'a ParamSource,
    request: &Request<'a>,
) -> Outcome<'a, &'a [Value<'a>]> {
    let ParamSource { kind, reference } = source;
    let namespace = reference.namespace.as_deref().filter(|name| !name.is_empty()).unwrap_or(request.namespace);
    let contexts = [&session.surroundings.policies.params, session.surroundings.context];
    let mut is_known = false;
    for objects in contexts.into_iter().filter_map(|context| context.objects(&kind.group, &kind.kind)) {
        let found: Vec<_> = match (&reference.name, &reference.selector) {
            (_, Some(selector)) => objects
                .list(namespace)
                .filter(|object| selects(selector, |key| object["metadata"]["labels"][key].as_str()))
                .collect(),
            (name, None) => objects.get(namespace, name.as_deref().unwrap_or_default()).into_iter().collect(),
        };
        if !found.is_empty() {
            return Ok(session
                .arena
                .alloc_slice_fill_iter(found.into_iter().map(|object| Value::view(session.arena, object))));
        }
        is_known = true;
    }
    match reference.parameter_not_found_action.as_deref() {
        _ if !is_known => Err(Error::NoData(&kind.kind)),
        Some("Allow") => Ok(&[]),
        _ => Err(Error::Message("the binding's parameter object does not exist")),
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
        message,
        is_error,
        ..Finding::default()
    })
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
            message,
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

/// Answers expressions' questions from the context, within the request's namespace.
struct Lookups<'a, 'r> {
    arena: &'a Bump,
    context: &'a Context,
    request: &'r Request<'a>,
    visible_request: OnceCell<Value<'a>>,
    namespace: OnceCell<Outcome<'a>>,
}

impl<'a> Host<'a> for Lookups<'a, '_> {
    fn request(&self) -> Value<'a> {
        *self
            .visible_request
            .get_or_init(|| self.request.review.without(self.arena, "object").without(self.arena, "oldObject"))
    }

    fn namespace(&self) -> Outcome<'a> {
        *self.namespace.get_or_init(|| {
            if self.request.namespace.is_empty() || self.request.is("", "Namespace") {
                return Ok(Value::Null);
            }
            let found =
                self.context.objects("", "Namespace").and_then(|namespaces| namespaces.get("", self.request.namespace));
            found.map(|namespace| Value::view(self.arena, namespace)).ok_or(Error::NoData("Namespace"))
        })
    }

    fn has(&self, kind: &GroupKind) -> bool {
        self.context.objects(&kind.group, &kind.kind).is_some()
    }

    fn get(&self, kind: &GroupKind, name: &str) -> Option<Value<'a>> {
        let found = self.context.objects(&kind.group, &kind.kind)?.get(self.request.namespace, name)?;
        Some(Value::view(self.arena, found))
    }

    fn list(&self, kind: &GroupKind) -> Value<'a> {
        let objects = self
            .context
            .objects(&kind.group, &kind.kind)
            .into_iter()
            .flat_map(|objects| objects.list(self.request.namespace));
        Value::List(
            self.arena.alloc_slice_copy(&objects.map(|object| Value::view(self.arena, object)).collect::<Vec<_>>()),
        )
    }
}
