//! Derives the webhook entries that a set of policies needs.
//!
//! Every entry reaches the same evaluation, so that one answer holds every finding. Entries differ only in
//! which requests they send, and in what happens to those when Tidegate cannot be reached.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement};
use serde_json::{Value as Json, json};

use crate::{
    api::{
        install::SYSTEM_NAMESPACES,
        kinds::{GroupKind, is_our_group},
        names::dns1123_label,
    },
    policy::{
        Phase, PolicySet,
        format::{Audience, FailurePolicy, Operation},
        matching::{NAMESPACE_NAME_LABEL, Scope, What},
        model::{Dialect, Policy},
        templates::Template,
    },
};

const TIMEOUT_SECONDS: u32 = 10;
/// Removing a finalizer from an object that is being deleted needs no answer, so an outage cannot block it.
/// If the object lives on, nothing else may change with it.
const NOT_FINALIZING: &str = "request.operation != 'UPDATE' || !has(oldObject.metadata.deletionTimestamp) \
    || size(object.metadata.?finalizers.orValue([])) >= size(oldObject.metadata.?finalizers.orValue([])) \
    || (size(object.metadata.?finalizers.orValue([])) > 0 || oldObject.metadata.?deletionGracePeriodSeconds.orValue(0) > 0) \
    && (['labels', 'annotations'].exists(key, object.metadata[?key] != oldObject.metadata[?key]) \
    || size(object) != size(oldObject) || object.exists(key, key != 'metadata' && object[?key] != oldObject[?key]))";

/// What a node needs in order to join and to work. Without nodes, Tidegate could never come back.
const NEEDED_BY_NODES: [&str; 6] =
    ["*", "certificatesigningrequests", "csinodes", "nodes", "subjectaccessreviews", "tokenreviews"];
const FROM_A_NODE: &str =
    "request.userInfo.?groups.orValue([]).exists(group, group in ['system:nodes', 'system:bootstrappers'])";

/// What decides whether the API server sends a request, apart from its resource and operation.
#[derive(Clone, PartialEq)]
struct Filter {
    failure: FailurePolicy,
    namespaces: LabelSelector,
    objects: LabelSelector,
    names: Vec<String>,
    skips_finalizing: bool,
    /// Only the requests of nodes, or only those of others.
    from_nodes: Option<bool>,
}

/// Group, version, resource and scope.
type Resource = [String; 4];
type Rules = BTreeSet<(Resource, Operation)>;

/// The kinds whose resource names the plan needs.
pub fn kinds(policies: &PolicySet) -> BTreeSet<GroupKind> {
    let targets = policies.policies().iter().flat_map(|policy| &policy.scopes[0].targets);
    targets
        .filter_map(|target| if let What::Kind { kind, .. } = &target.what { Some(kind.clone()) } else { None })
        .collect()
}

/// The entries of one webhook configuration, less their `clientConfig`.
pub fn webhooks(
    policies: &PolicySet,
    phase: Phase,
    plurals: &BTreeMap<GroupKind, String>,
    own_namespace: &str,
) -> Vec<Json> {
    let mut entries: Vec<(Filter, Rules)> = Vec::new();
    for policy in policies.policies().iter().filter(|policy| has_work(policy, phase)) {
        for (resource, operation, is_template) in requests(policy, phase, plurals) {
            let filter = filter(policy, &resource, is_template, own_namespace);
            for filter in filter.open_to_nodes(&resource) {
                let position = entries.iter().position(|(known, _)| *known == filter).unwrap_or_else(|| {
                    entries.push((filter, Rules::new()));
                    entries.len() - 1
                });
                entries[position].1.insert((resource.clone(), operation));
            }
        }
    }
    // A request that a wider, stricter entry sends anyway would be evaluated twice.
    let all = entries.clone();
    for (filter, rules) in &mut entries {
        rules.retain(|rule| !all.iter().any(|(other, theirs)| other.includes(filter) && theirs.contains(rule)));
    }
    entries.retain(|(_, rules)| !rules.is_empty());
    entries.sort_by_key(|(filter, _)| filter.failure);
    entries.iter().enumerate().map(|(index, (filter, rules))| webhook(index, phase, filter, rules)).collect()
}

fn has_work(policy: &Policy, phase: Phase) -> bool {
    match phase {
        Phase::Mutate => !policy.mutations.is_empty() || policy.dialect == Dialect::Koordinator,
        Phase::Validate => !policy.rules.is_empty(),
    }
}

/// Each resource and operation that a policy needs, and whether it is there for a template.
fn requests(policy: &Policy, phase: Phase, plurals: &BTreeMap<GroupKind, String>) -> Vec<(Resource, Operation, bool)> {
    let of_kind = |kind: &GroupKind, suffix: &str| {
        [
            kind.group.clone(),
            "*".to_owned(),
            plurals.get(kind).cloned().unwrap_or_else(|| kind.plural()) + suffix,
            "*".to_owned(),
        ]
    };
    let mut found = Vec::new();
    for target in &policy.scopes[0].targets {
        let mut resources = Vec::new();
        match &target.what {
            What::Kind { kind, subresources } => {
                resources.push((of_kind(kind, ""), false));
                resources.extend(subresources.iter().map(|name| (of_kind(kind, &format!("/{name}")), false)));
                let holders = Template::holders(policy, kind)
                    .filter(|(_, template)| phase == Phase::Validate || template.is_mutated_in_place);
                resources.extend(holders.map(|(holder, _)| (of_kind(&holder, ""), true)));
            }
            What::Resources(rule) => {
                for (group, version) in
                    rule.groups.iter().flat_map(|group| rule.versions.iter().map(move |version| (group, version)))
                {
                    resources.extend(
                        rule.resources
                            .iter()
                            .map(|name| ([group, version, name, &rule.scope].map(String::clone), false)),
                    );
                }
            }
        }
        let operations = target
            .operations
            .iter()
            .filter(|operation| phase == Phase::Validate || matches!(operation, Operation::Create | Operation::Update));
        found.extend(operations.flat_map(|operation| {
            resources.iter().map(|(resource, is_template)| (resource.clone(), *operation, *is_template))
        }));
    }
    found
}

fn filter(policy: &Policy, [group, ..]: &Resource, is_template: bool, own_namespace: &str) -> Filter {
    // Patterns cannot be put to the API server, so a list that has one narrows nothing.
    let exact = |patterns: &[String]| {
        if patterns.iter().any(|pattern| pattern.contains('*')) { Vec::new() } else { patterns.to_vec() }
    };
    let audiences = || policy.scopes.iter().map(|scope| &scope.audience);
    let mut namespaces = both(audiences().filter_map(|audience| audience.namespace_selector.as_ref()));
    let listed = exact(&policy.scopes[0].audience.namespaces);
    if !listed.is_empty() {
        namespaces.match_expressions.get_or_insert_default().push(by_name("In", listed));
    }
    let mut left_out: BTreeSet<_> = policy.scopes.iter().flat_map(excluded_namespaces).collect();
    if !is_our_group(group) {
        // Tidegate's own pods must be able to start while it is down.
        left_out.extend(SYSTEM_NAMESPACES.into_iter().chain([own_namespace]));
    }
    if !left_out.is_empty() {
        let names = left_out.into_iter().map(str::to_owned).collect();
        namespaces.match_expressions.get_or_insert_default().push(by_name("NotIn", names));
    }
    Filter {
        // Koordinator's own pod webhook fails open, though a profile's error denies.
        failure: if policy.dialect == Dialect::Koordinator { FailurePolicy::Ignore } else { policy.failure },
        namespaces,
        // A selector on a template's labels says nothing about the labels of the object that holds it.
        objects: both(audiences().filter_map(|audience| audience.object_selector.as_ref()).filter(|_| !is_template)),
        names: exact(&policy.scopes[0].audience.names),
        skips_finalizing: policy.dialect == Dialect::Native,
        from_nodes: None,
    }
}

/// The namespaces that a scope excludes whole, and by their names.
fn excluded_namespaces(scope: &Scope) -> impl Iterator<Item = &str> {
    let is_by_namespace_alone = |audience: &&Audience| {
        let Audience { namespaces: _, names, namespace_selector, object_selector, users, groups } = audience;
        [names, users, groups].iter().all(|list| list.is_empty())
            && namespace_selector.is_none()
            && object_selector.is_none()
    };
    let listed =
        scope.excluded_audiences.iter().filter(is_by_namespace_alone).flat_map(|audience| &audience.namespaces);
    listed.map(String::as_str).filter(|name| dns1123_label(name).is_empty())
}

fn by_name(operator: &str, names: Vec<String>) -> LabelSelectorRequirement {
    LabelSelectorRequirement {
        key: NAMESPACE_NAME_LABEL.to_owned(),
        operator: operator.to_owned(),
        values: Some(names),
    }
}

fn both<'s>(selectors: impl Iterator<Item = &'s LabelSelector>) -> LabelSelector {
    let terms: Vec<_> = selectors
        .flat_map(|selector| {
            let labels = selector.match_labels.iter().flatten();
            let labels = labels.map(|(key, value)| LabelSelectorRequirement {
                key: key.clone(),
                ..by_name("In", vec![value.clone()])
            });
            labels.chain(selector.match_expressions.iter().flatten().cloned())
        })
        .collect();
    LabelSelector { match_expressions: (!terms.is_empty()).then_some(terms), match_labels: None }
}

impl Filter {
    /// Where failing closed would keep nodes out, their own requests are still sent, but fail open.
    fn open_to_nodes(self, [_, _, resource, scope]: &Resource) -> Vec<Self> {
        let is_needed =
            NEEDED_BY_NODES.iter().any(|name| resource.split('/').next() == Some(name)) && scope != "Namespaced";
        if self.failure != FailurePolicy::Fail || !is_needed {
            return vec![self];
        }
        vec![
            Self { from_nodes: Some(true), failure: FailurePolicy::Ignore, ..self.clone() },
            Self { from_nodes: Some(false), ..self },
        ]
    }

    /// Whether this sends all that `other` sends, and fails at least as strictly.
    fn includes(&self, other: &Self) -> bool {
        let is_wider = |own: &LabelSelector, theirs: &LabelSelector| {
            own.match_expressions
                .iter()
                .flatten()
                .all(|term| theirs.match_expressions.iter().flatten().any(|their| their == term))
        };
        let is_as_wide = |left: &Self, right: &Self| {
            left.failure <= right.failure
                && is_wider(&left.namespaces, &right.namespaces)
                && is_wider(&left.objects, &right.objects)
                && (left.names.is_empty() || left.names == right.names)
                && (left.from_nodes.is_none() || left.from_nodes == right.from_nodes)
                && (!left.skips_finalizing || right.skips_finalizing)
        };
        // Two spellings of one filter must not cancel each other out.
        is_as_wide(self, other) && !is_as_wide(other, self)
    }
}

fn webhook(index: usize, phase: Phase, filter: &Filter, rules: &Rules) -> Json {
    let mut operations: BTreeMap<&Resource, Vec<&str>> = BTreeMap::new();
    for (resource, operation) in rules {
        operations.entry(resource).or_default().push(operation.name());
    }
    let rules = operations.into_iter().map(|([group, version, resource, scope], operations)| {
        json!({"apiGroups": [group], "apiVersions": [version], "resources": [resource], "scope": scope, "operations": operations})
    });
    let (word, failure) = if filter.failure == FailurePolicy::Fail { ("closed", "Fail") } else { ("open", "Ignore") };
    let mut conditions = Vec::new();
    if !filter.names.is_empty() {
        conditions.push(json!({"name": "named", "expression": format!("!has(request.name) || request.name in {}", json!(filter.names))}));
    }
    if let Some(is_wanted) = filter.from_nodes {
        conditions.push(json!({"name": "sender", "expression": format!("{FROM_A_NODE} == {is_wanted}")}));
    }
    if filter.skips_finalizing && filter.failure == FailurePolicy::Fail {
        conditions.push(json!({"name": "not-finalizing", "expression": NOT_FINALIZING}));
    }
    let mut webhook = json!({
        "name": format!("{word}-{index}.tidegate.dev"),
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "timeoutSeconds": TIMEOUT_SECONDS,
        "failurePolicy": failure,
        "matchPolicy": "Equivalent",
        "rules": rules.collect::<Vec<_>>(),
        "namespaceSelector": filter.namespaces,
        "objectSelector": filter.objects,
    });
    // Written as the API server stores it, so that a configuration that is right compares as equal.
    if !conditions.is_empty() {
        webhook["matchConditions"] = json!(conditions);
    }
    if phase == Phase::Mutate {
        webhook["reinvocationPolicy"] = json!("IfNeeded");
    }
    webhook
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::policy::{load, source::Source};

    /// Each entry as its failure policy, resources and namespace terms.
    fn planned(phase: Phase, matches: &[&str]) -> Vec<String> {
        let policy = |(index, spec)| {
            let text = format!(
                "apiVersion: tidegate.dev/v1\nkind: Policy\nmetadata: {{name: p{index}}}\nspec: {{match: {spec}, rules: [{{name: r, assert: 'true', message: m}}]}}"
            );
            Arc::new(Source { name: "test".to_owned(), text })
        };
        let policies = load(&matches.iter().enumerate().map(policy).collect::<Vec<_>>(), true).unwrap().policies;
        let summary = |webhook: Json| {
            let list = |values: &Json, pick: fn(&Json) -> String| {
                values.as_array().into_iter().flatten().map(pick).collect::<Vec<_>>().join(",")
            };
            let resources = list(&webhook["rules"], |rule| rule["resources"][0].to_string());
            let namespaces = list(&webhook["namespaceSelector"]["matchExpressions"], |term| {
                format!("{} {}", term["operator"], term["values"])
            });
            format!("{} {resources} {namespaces}", webhook["failurePolicy"]).replace('"', "").trim().to_owned()
        };
        webhooks(&policies, phase, &BTreeMap::new(), "ops").into_iter().map(summary).collect()
    }

    const JOBS: &str = "Fail flinksessions,scheduledsparkapplications,sparkapplications";
    const CHECKED: &str = "persistentvolumeclaims,pods,storageclasses";
    const OUTSIDE: &str = "NotIn [kube-node-lease,kube-system,ops]";

    #[test]
    fn jobs_fail_closed_everywhere_and_core_kinds_fail_open_outside_the_system() {
        assert_eq!(planned(Phase::Mutate, &[]), [JOBS.to_owned(), format!("Ignore pods {OUTSIDE}")]);
        assert_eq!(
            planned(Phase::Validate, &[]),
            [JOBS.to_owned(), format!("Ignore {CHECKED} {OUTSIDE}"), format!("Ignore configmaps {OUTSIDE}")]
        );
    }

    #[test]
    fn a_namespace_that_is_excluded_whole_is_not_sent() {
        let excluding = "{kinds: [Secret], exclude: [{namespaces: [lab, 'dev-*']}, {namespaces: [ci], users: [bot]}]}";
        assert_eq!(
            planned(Phase::Validate, &[excluding])[1],
            "Fail secrets NotIn [kube-node-lease,kube-system,lab,ops]"
        );
    }

    #[test]
    fn a_strict_policy_closes_only_what_it_matches() {
        let narrow = planned(Phase::Validate, &["{kinds: [Pod], namespaces: [team]}"]);
        assert_eq!(narrow[1..3], [format!("Fail pods In [team],{OUTSIDE}"), format!("Ignore {CHECKED} {OUTSIDE}")]);
        let wide = planned(Phase::Validate, &["{kinds: [Pod], templates: true}"]);
        assert_eq!(
            wide[1..],
            [
                format!("Fail pods,daemonsets,deployments,statefulsets,cronjobs,jobs {OUTSIDE}"),
                format!("Ignore persistentvolumeclaims,storageclasses {OUTSIDE}"),
                format!("Ignore configmaps {OUTSIDE}")
            ]
        );
    }
}
