//! The validating phase.

use std::collections::HashMap;

use super::{
    Outcome as RuleOutcome, Session,
    assertion::{self, Offence},
    mutate,
    run::{self, Run, failure},
    schema,
    templates::{Template, with_requests_from_limits},
    updates,
};
use crate::policy::{
    cel::{Error, Outcome, Program},
    finding::Finding,
    format::{Action, Operation},
    model::{Check, Dialect, Policy, Rule},
    request::Request,
    value::Value,
};

const MOST_FINDINGS_PER_RULE: usize = 25;
const LONGEST_ANNOTATION: usize = 10 << 10;

pub fn all<'a>(session: &mut Session<'a>, request: &Request<'a>) {
    let (policies, is_housekeeping) = (session.surroundings.policies, updates::is_housekeeping(request));
    for policy in policies.candidates(request).filter(|policy| !(is_housekeeping && policy.dialect == Dialect::Native))
    {
        with_policy(session, policy, request);
    }
    let Some(template) = Template::of(request).filter(|_| !is_housekeeping) else { return };
    let Some(mut inner) = template.request(session.arena, request) else { return };
    let covering: Vec<_> = policies.candidates(&inner).filter(|policy| policy.covers_templates).collect();
    if !covering.is_empty() && !template.is_mutated_in_place {
        (inner.object, inner.old_object) =
            (as_created(session, &inner, inner.object), as_created(session, &inner, inner.old_object));
    }
    let first_finding = session.verdict.findings.len();
    for policy in covering {
        with_policy(session, policy, &inner);
    }
    template.relocate(&mut session.verdict.findings[first_finding..]);
}

/// The pod as it will be once it has been created, so that a template is not refused for what mutation supplies.
fn as_created<'a>(session: &mut Session<'a>, request: &Request<'a>, pod: Value<'a>) -> Value<'a> {
    if pod.is_null() {
        return pod;
    }
    let object = with_requests_from_limits(session.arena, pod);
    let creation =
        Request { resource: "pods", resource_group: "", ..updates::creation_of(session.arena, request, object) };
    session.silently(|session| mutate::all(session, &creation))
}

fn with_policy<'a>(session: &mut Session<'a>, policy: &'a Policy, request: &Request<'a>) {
    if policy.rules.is_empty() {
        return;
    }
    let mut offences = offences_of(session, policy, request);
    if request.operation == Operation::Update && offences.iter().any(|(_, offence)| offence.identity.is_some()) {
        // What creating the old object would earn, the update has inherited.
        let creation = updates::creation_of(session.arena, request, request.old_object);
        pardon(&mut offences, session.silently(|session| offences_of(session, policy, &creation)));
    }
    for of_one_rule in offences.chunk_by_mut(|left, right| left.0 == right.0) {
        let (rule, total) = (of_one_rule[0].0, of_one_rule.len());
        // Denials first, so that the limit never hides one behind pardoned offences.
        of_one_rule.sort_by_key(|(_, offence)| offence.finding.action as u8);
        for (position, (_, offence)) in of_one_rule.iter_mut().take(MOST_FINDINGS_PER_RULE).enumerate() {
            let mut finding = std::mem::take(&mut offence.finding);
            if position + 1 == MOST_FINDINGS_PER_RULE && total > MOST_FINDINGS_PER_RULE {
                finding.message += &format!(" (and {} more like it)", total - MOST_FINDINGS_PER_RULE);
            }
            session.report(rule, finding);
        }
    }
}

/// Turns each denial that the old object earned too into a warning.
fn pardon(offences: &mut [(usize, Offence)], earlier: Vec<(usize, Offence)>) {
    let mut pardons: HashMap<(usize, Option<String>), usize> = HashMap::new();
    for (rule, offence) in earlier.into_iter().filter(|(_, offence)| offence.identity.is_some()) {
        *pardons.entry((rule, offence.identity)).or_default() += 1;
    }
    for (rule, Offence { finding, identity }) in offences {
        if let Some(left @ 1..) = pardons.get_mut(&(*rule, identity.take())) {
            *left -= 1;
            finding.action = Action::Warn;
            finding.message += " (allowed, since this update leaves it as it was)";
        }
    }
}

fn offences_of<'a>(session: &mut Session<'a>, policy: &'a Policy, request: &Request<'a>) -> Vec<(usize, Offence)> {
    let mut offences = Vec::new();
    run::each(session, policy, request, |run| {
        for rule in &policy.rules {
            if run.is_exempt(&rule.heading) {
                continue;
            }
            let found = run.metered(|run| check(run, rule));
            if found.is_empty() {
                run.count(&rule.heading, RuleOutcome::Passed);
            }
            for offence in found {
                let further = rule.actions.iter().skip(1).filter(|_| offence.finding.action == rule.actions[0]);
                let copies: Vec<_> =
                    further.map(|action| Finding { action: *action, ..offence.finding.clone() }).collect();
                offences.push((rule.heading.id, offence));
                offences
                    .extend(copies.into_iter().map(|finding| (rule.heading.id, Offence { finding, identity: None })));
            }
        }
    });
    offences
}

fn check<'a>(run: &mut Run<'a, '_>, rule: &'a Rule) -> Vec<Offence> {
    match &rule.check {
        Check::Assertion(check) => assertion::check(run, rule, check),
        Check::Schema(check) => schema::check(run, rule, check),
        Check::Annotation(program) => {
            // A broken audit annotation denies, whatever the binding's actions are.
            let finding = annotate(run, &rule.heading.name, program)
                .err()
                .and_then(|error| failure(run.policy, &rule.heading.name, Action::Deny, error));
            finding.map(|finding| Offence { finding, identity: None }).into_iter().collect()
        }
    }
}

fn annotate<'a>(run: &mut Run<'a, '_>, key: &str, program: &'a Program) -> Outcome<'a, ()> {
    let text = match run.evaluator.run(program)? {
        Value::Null => "",
        Value::Str(text) => text.trim(),
        _ => return Err(Error::Message("an audit annotation must be a string or null")),
    };
    if !text.is_empty() {
        let text = text[..text.floor_char_boundary(LONGEST_ANNOTATION)].to_owned();
        run.session.verdict.audit_annotations.push((format!("{}.{key}", run.policy.name), text));
    }
    Ok(())
}
