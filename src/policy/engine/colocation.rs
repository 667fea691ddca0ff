//! How Koordinator applies its profiles together: all match the pod as received, then the last name wins.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Session, mutate, run};
use crate::{
    api::{path::Path, quantity::Quantity},
    policy::{
        finding::Finding,
        format::{Action, Operation},
        model::{Dialect, Policy, Translation},
        request::Request,
        value::Value,
    },
};

/// Marks a pod on which a second pass would draw again or append again, so that it does neither.
const APPLIED: [&str; 3] = ["metadata", "annotations", "tidegate.dev/colocation-profiles"];

pub fn apply<'a>(session: &mut Session<'a>, request: &Request<'a>) -> Value<'a> {
    if request.operation != Operation::Create || !request.is("", "Pod") || !session.surroundings.policies.has_profiles()
    {
        return request.object;
    }
    let matched = matching(session, request);
    if matched.is_empty() {
        return request.object;
    }
    let mut pod = request.object;
    if pod.at(&APPLIED).is_null() {
        let drawn: Vec<_> = matched.iter().copied().filter(|profile| wins_draw(profile, request)).collect();
        pod = apply_each(session, &drawn, request);
        let again = Request { object: pod, ..*request };
        let is_settled = matched.iter().all(|profile| profile.probability.is_none_or(|percent| percent == 0))
            && session.silently(|session| {
                let mut rematched = matching(session, &again);
                rematched.retain(|profile| profile.probability != Some(0));
                apply_each(session, &rematched, &again) == pod
            });
        if !is_settled {
            let names: Vec<_> = drawn.iter().map(|profile| profile.name.as_str()).collect();
            pod = pod.with_at(session.arena, &APPLIED, Value::Str(session.arena.alloc_str(&names.join(","))));
        }
    }
    let asker = matched.iter().find(|profile| profile.translation == Translation::Asked);
    match asker.filter(|_| matched.iter().all(|profile| profile.translation != Translation::Vetoed)) {
        Some(profile) => translate(session, profile, request.namespace, pod),
        None => pod,
    }
}

fn matching<'a>(session: &mut Session<'a>, request: &Request<'a>) -> Vec<&'a Policy> {
    let mut matched = Vec::new();
    for profile in
        session.surroundings.policies.candidates(request).take_while(|policy| policy.dialect == Dialect::Koordinator)
    {
        run::each(session, profile, request, |_| matched.push(profile));
    }
    matched
}

fn apply_each<'a>(session: &mut Session<'a>, profiles: &[&'a Policy], request: &Request<'a>) -> Value<'a> {
    let mut pod = request.object;
    for profile in profiles {
        run::each(session, profile, request, |run| {
            run.evaluator.set_object(pod);
            mutate::apply_all(run);
            pod = run.evaluator.object();
        });
    }
    pod
}

/// The review's uid is random, which makes the draw so without a source of randomness here.
fn wins_draw(profile: &Policy, request: &Request<'_>) -> bool {
    let mut hasher = DefaultHasher::new();
    (&profile.name, request.review.get("uid").str(), request.namespace, request.name).hash(&mut hasher);
    profile.probability.is_none_or(|percent| hasher.finish() % 100 < percent)
}

/// `batch` or `mid`, for a pod in a priority band whose resources Koordinator renames.
fn resource_tier(pod: Value<'_>) -> Option<&'static str> {
    let label = |key| pod.at(&["metadata", "labels", key]).as_str();
    let is_best_effort = label("koordinator.sh/qosClass") == Some("BE");
    let band = match (label("koordinator.sh/priority-class"), pod.at(&["spec", "priority"])) {
        (Some(band), _) => band,
        (None, Value::Int(9000..=9999 | 3000..=3999)) => return None,
        (None, Value::Int(7000..=7999)) => "koord-mid",
        (None, Value::Int(5000..=5999)) => "koord-batch",
        (None, Value::Null) => pod.at(&["spec", "priorityClassName"]).str(),
        _ => "",
    };
    match band {
        "koord-mid" => Some("mid"),
        "koord-batch" => Some("batch"),
        "koord-prod" | "koord-free" => None,
        _ => is_best_effort.then_some("batch"),
    }
}

fn translate<'a>(session: &mut Session<'a>, profile: &Policy, namespace: &str, pod: Value<'a>) -> Value<'a> {
    let Some(tier) = resource_tier(pod) else { return pod };
    if let Some(kind) = kind_that_needs_native_resources(session, namespace) {
        session.verdict.findings.push(Finding {
            policy: profile.name.clone(),
            rule: "translation".to_owned(),
            action: Action::Warn,
            field: Path::of(&["spec", "containers"]),
            message: format!(
                "cpu and memory were not turned into {tier} resources, because a {kind} here needs them as they are"
            ),
            ..Finding::default()
        });
        return pod;
    }
    let arena = session.arena;
    let renamed = |amounts: Value<'a>| {
        ["cpu", "memory"].into_iter().fold(amounts, |amounts, name| {
            let Some(mut amount) = amounts.member(name) else { return amounts };
            if let Some(millis) = Quantity::parse(amount.str()).and_then(Quantity::millis).filter(|_| name == "cpu") {
                amount = Value::Str(arena.alloc_str(&Quantity::from(millis).to_string()));
            }
            amounts.without(arena, name).with(arena, arena.alloc_str(&format!("kubernetes.io/{tier}-{name}")), amount)
        })
    };
    let with_renamed =
        |parent: Value<'a>, key| parent.member(key).map_or(parent, |amounts| parent.with(arena, key, renamed(amounts)));
    let container = |container: &Value<'a>| match container.member("resources") {
        // The API server has already copied each limit to a missing request.
        Some(resources) => {
            container.with(arena, "resources", ["limits", "requests"].into_iter().fold(resources, with_renamed))
        }
        None => *container,
    };
    let mut spec = with_renamed(pod.get("spec"), "overhead");
    for key in ["initContainers", "containers"] {
        if let Value::List(containers) = spec.get(key) {
            spec = spec.with(arena, key, Value::List(arena.alloc_slice_fill_iter(containers.iter().map(container))));
        }
    }
    with_resource_annotation(arena, pod.with(arena, "spec", spec))
}

/// A LimitRange would put cpu and memory back, and a quota on them would refuse the pod for lacking them.
fn kind_that_needs_native_resources(session: &Session<'_>, namespace: &str) -> Option<&'static str> {
    let names_native = |amounts: &serde_json::Value| {
        let mut names = amounts.as_object().into_iter().flatten().filter_map(|(name, _)| name.rsplit('.').next());
        names.any(|name| matches!(name, "cpu" | "memory"))
    };
    ["LimitRange", "ResourceQuota"].into_iter().find(|kind| {
        let mut objects =
            session.surroundings.context.objects("", kind).into_iter().flat_map(|objects| objects.list(namespace));
        objects.any(|object| {
            let limits = object["spec"]["limits"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|limit| limit["type"] != "PersistentVolumeClaim");
            limits
                .flat_map(|limit| ["default", "defaultRequest", "min", "max"].map(|key| &limit[key]))
                .chain([&object["spec"]["hard"]])
                .any(names_native)
        })
    })
}

/// Koordinator's node agent reads a pod's batch resources from this annotation.
fn with_resource_annotation<'a>(arena: &'a bumpalo::Bump, pod: Value<'a>) -> Value<'a> {
    let mut summary = Value::Null;
    for container in pod.at(&["spec", "containers"]).items() {
        for side in ["limits", "requests"] {
            for (name, amount) in container
                .at(&["resources", side])
                .members()
                .iter()
                .filter(|(name, _)| name.starts_with("kubernetes.io/batch-"))
            {
                summary = summary.with_at(arena, &["containers", container.get("name").str(), side, name], *amount);
            }
        }
    }
    if summary.is_null() {
        return pod;
    }
    let text = Value::Str(arena.alloc_str(&summary.to_json().to_string()));
    pod.with_at(arena, &["metadata", "annotations", "node.koordinator.sh/extended-resource-spec"], text)
}
