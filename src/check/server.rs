//! The API server's part in admission, played offline around the two phases.

use bumpalo::Bump;
use serde_json::{Value as Json, json};

use super::defaults;
use crate::{
    api::{
        kinds::{self, GroupKind, is_our_group},
        path::Path,
        shape::{Fault, Mismatch},
        spark,
    },
    policy::{
        Outcome, Phase, Surroundings, evaluate,
        finding::Finding,
        format::{Action, Reason},
        request::{Request, User},
        value::Value,
    },
};

/// The policy that findings are filed under when the API server itself would refuse.
pub const API_SERVER: &str = "kubernetes";

/// A request as a client would send it. With no `object` it is a DELETE, and with both an UPDATE.
#[derive(Clone, Copy)]
pub struct Submission<'s> {
    pub object: Option<&'s Json>,
    pub old_object: Option<&'s Json>,
    pub user: &'s User,
    /// For an object that names none.
    pub namespace: &'s str,
}

#[derive(Default)]
pub struct Admission {
    /// The object as the policies received it, with the API server's defaults.
    pub received: Json,
    /// The object as it would be stored.
    pub object: Json,
    pub findings: Vec<Finding>,
    pub outcomes: Vec<(usize, Outcome)>,
}

impl Admission {
    pub fn is_allowed(&self) -> bool {
        self.findings.iter().all(|finding| finding.action != Action::Deny)
    }

    fn run(
        &mut self,
        surroundings: Surroundings<'_>,
        phase: Phase,
        object: &Json,
        old_object: &Json,
        user: &User,
    ) -> Json {
        let arena = Bump::new();
        let Ok(request) =
            Request::simulated(&arena, Value::view(&arena, object), Value::view(&arena, old_object), user)
        else {
            self.findings.push(refusal(
                "type",
                Path::of(&["kind"]),
                Reason::Required,
                "an object needs an apiVersion and a kind".to_owned(),
            ));
            return object.clone();
        };
        let verdict = evaluate(&arena, surroundings, &request, phase);
        // A policy that lacks data says so in both phases.
        let is_new = |finding: &Finding| {
            phase == Phase::Mutate
                || finding.rule != "match"
                || !self.findings.iter().any(|earlier| earlier.to_string() == finding.to_string())
        };
        let findings: Vec<_> = verdict.findings.into_iter().filter(is_new).collect();
        self.findings.extend(findings);
        self.outcomes.extend(verdict.outcomes);
        verdict.object.to_json()
    }
}

pub fn admit(surroundings: Surroundings<'_>, submission: Submission<'_>) -> Admission {
    let subject = submission.object.or(submission.old_object).unwrap_or(&Json::Null);
    let kind =
        GroupKind::of(subject["apiVersion"].as_str().unwrap_or_default(), subject["kind"].as_str().unwrap_or_default());
    let is_placed =
        subject["metadata"]["namespace"].as_str().is_some_and(|name| !name.is_empty()) || kind.is_cluster_scoped();
    let decoded = |json: Option<&Json>| {
        let mut json = json.cloned().unwrap_or_default();
        defaults::apply(&kind, &mut json);
        if let Some(metadata) = json.get_mut("metadata").and_then(Json::as_object_mut).filter(|_| !is_placed) {
            metadata.insert("namespace".to_owned(), json!(submission.namespace));
        }
        json
    };
    let (mut received, mut old_object) = (decoded(submission.object), decoded(submission.old_object));
    let mut admission = Admission::default();
    admission.findings.extend(unserved(&kind, subject["apiVersion"].as_str().unwrap_or_default()));
    let is_pod = kind.is("", "Pod");
    if is_pod {
        // Whatever kept an old pod from being created, it exists now.
        admit_pod(surroundings, &mut old_object);
        admit_pod(surroundings, &mut received);
    }

    let mut object = admission.run(surroundings, Phase::Mutate, &received, &old_object, submission.user);
    if admission.is_allowed() {
        defaults::apply(&kind, &mut object);
        if is_pod && old_object.is_null() {
            admission.findings.extend(admit_pod(surroundings, &mut object));
            // A pod that was read from a cluster has a QoS class, which mutation may have outdated.
            if object != received && object["status"].get("qosClass").is_some() {
                defaults::add_status(&kind, &mut object);
            }
        }
        let mismatches =
            kind.shape().filter(|_| kind.is_ours()).map(|shape| shape.mismatches(&object)).unwrap_or_default();
        let has_wrong_types = mismatches.iter().any(|mismatch| mismatch.fault == Fault::WrongType);
        admission.findings.extend(mismatches.into_iter().filter_map(structural_finding));
        // Rules count on the types being right, as they are once the API server has checked them.
        if !has_wrong_types {
            let mut judged = object.clone();
            defaults::add_status(&kind, &mut judged);
            defaults::add_status(&kind, &mut old_object);
            admission.run(surroundings, Phase::Validate, &judged, &old_object, submission.user);
        }
    }
    // A manifest that named no namespace must stay free to be applied to any.
    for json in [&mut received, &mut object].into_iter().filter(|_| !is_placed) {
        json.get_mut("metadata").and_then(Json::as_object_mut).and_then(|metadata| metadata.remove("namespace"));
    }
    Admission { received, object, ..admission }
}

/// A slip in the kind or version of a job would otherwise match no policy, and so pass.
fn unserved(kind: &GroupKind, api_version: &str) -> Option<Finding> {
    let served = format!("{}/{}", kind.group, if kind.group == spark::GROUP { "v1beta2" } else { "v1" });
    let (field, message) = if kind.is_ours() && api_version != served {
        ("apiVersion", format!("a {} is served as {served}", kind.kind))
    } else if is_our_group(&kind.group) && !kind.is_known() && kind.kind != "SparkConnect" {
        let names: Vec<_> = kinds::known().filter(|known| known.group == kind.group).map(|known| known.kind).collect();
        ("kind", format!("the kinds of {} are {}", kind.group, names.join(" and ")))
    } else {
        return None;
    };
    Some(refusal("type", Path::of(&[field]), Reason::Unsupported, message))
}

/// Only for kinds that are known to be a cluster's: a Kustomization needs no name.
pub fn nameless(kind: &GroupKind, object: &Json) -> Option<Finding> {
    let is_named = ["name", "generateName"]
        .iter()
        .any(|key| object["metadata"][key].as_str().is_some_and(|name| !name.is_empty()));
    let message = || "give it a name or a generateName, as a string".to_owned();
    (kind.is_known() && !is_named)
        .then(|| refusal("name", Path::of(&["metadata", "name"]), Reason::Required, message()))
}

fn structural_finding(mismatch: Mismatch) -> Option<Finding> {
    match mismatch.fault {
        Fault::UnknownField => Some(refusal("unknown-field", mismatch.path, Reason::Forbidden, mismatch.message)),
        Fault::WrongType => Some(refusal("type", mismatch.path, Reason::Invalid, mismatch.message)),
        Fault::MissingField => None,
    }
}

fn refusal(rule: &str, field: Path, reason: Reason, message: String) -> Finding {
    Finding { policy: API_SERVER.to_owned(), rule: rule.to_owned(), field, reason, message, ..Finding::default() }
}

/// The built-in admission plugins that every pod meets: default tolerations, and priority.
fn admit_pod(surroundings: Surroundings<'_>, pod: &mut Json) -> Option<Finding> {
    let spec = pod.get_mut("spec")?.as_object_mut()?;
    defaults::tolerate_node_trouble(spec);
    let name = spec.get("priorityClassName").and_then(Json::as_str).unwrap_or_default().to_owned();
    let classes = surroundings.context.objects("scheduling.k8s.io", "PriorityClass");
    let class = match (name.as_str(), classes) {
        ("", _) => classes
            .and_then(|classes| classes.list("").find(|class| class["globalDefault"] == true))
            .unwrap_or(&Json::Null),
        (name, Some(classes)) if let Some(class) = classes.get("", name) => class,
        ("system-cluster-critical" | "system-node-critical", _) | (_, None) => return None,
        (_, Some(_)) => {
            let message = format!("no PriorityClass is named {name}");
            return Some(refusal(
                "priority-class",
                Path::of(&["spec", "priorityClassName"]),
                Reason::Forbidden,
                message,
            ));
        }
    };
    if !class.is_null() {
        spec.insert("priorityClassName".to_owned(), class["metadata"]["name"].clone());
    }
    spec.entry("priority").or_insert(json!(class["value"].as_i64().unwrap_or(0)));
    spec.entry("preemptionPolicy")
        .or_insert(json!(class["preemptionPolicy"].as_str().unwrap_or("PreemptLowerPriority")));
    None
}
