//! `tidegate audit`: what the policies would say if a cluster's objects were applied afresh.

use std::{collections::BTreeMap, fmt::Write};

use anyhow::Context as _;
use kube::{
    Client, Discovery,
    discovery::{ApiCapabilities, ApiResource, Scope, verbs},
};
use serde_json::{Value as Json, json};

use super::{
    report::{counted, finding_as_json},
    server::{Submission, admit},
};
use crate::{
    k8s,
    policy::{
        Effort, PolicySet, Surroundings,
        context::{Context, Objects},
        finding::Finding,
        format::{Action, Operation},
        matching::What,
        request::User,
        templates::Template,
    },
};

#[derive(Default)]
pub struct Audit {
    checked: usize,
    flagged: Vec<Flagged>,
    /// Why some kinds could not be read. The rest of the audit stands.
    pub gaps: Vec<String>,
}

struct Flagged {
    kind: String,
    namespace: Option<String>,
    name: String,
    is_allowed: bool,
    findings: Vec<Finding>,
}

pub async fn audit(policies: &PolicySet, namespace: Option<&str>, user: &User) -> anyhow::Result<Audit> {
    let client = k8s::connect().await?;
    let context = read_context(&client, policies).await?;
    let surroundings = Surroundings { policies, context: &context, now: jiff::Timestamp::now(), effort: Effort::Full };
    let discovery = Discovery::new(client.clone()).run_aggregated().await.context("cannot list the cluster's kinds")?;
    let mut audit = Audit::default();
    for group in discovery.groups_alphabetical() {
        let mut resources = group.resources_by_stability();
        resources.sort_by(|left, right| left.0.kind.cmp(&right.0.kind));
        for (resource, _) in
            resources.iter().filter(|(resource, can)| is_listable(can, namespace) && is_judged(policies, resource))
        {
            let listed = each_object(&client, resource, namespace, |object| {
                audit.checked += 1;
                let admission =
                    admit(surroundings, Submission { object: Some(&object), old_object: None, user, namespace: "" });
                if !admission.findings.is_empty() {
                    let text = |key| object["metadata"][key].as_str().map(str::to_owned);
                    let (kind, is_allowed) = (resource.kind.clone(), admission.is_allowed());
                    audit.flagged.push(Flagged {
                        kind,
                        namespace: text("namespace"),
                        name: text("name").unwrap_or_default(),
                        is_allowed,
                        findings: admission.findings,
                    });
                }
            })
            .await;
            audit.gaps.extend(listed.err().map(|error| format!("cannot list {}: {error}", resource.plural)));
        }
    }
    Ok(audit)
}

fn is_listable(capabilities: &ApiCapabilities, namespace: Option<&str>) -> bool {
    capabilities.supports_operation(verbs::LIST) && (namespace.is_none() || capabilities.scope == Scope::Namespaced)
}

fn is_judged(policies: &PolicySet, resource: &ApiResource) -> bool {
    let fits = |patterns: &[String], text: &str| {
        patterns.iter().any(|pattern| ["*", "*/*", text, &format!("{text}/*")].contains(&pattern.as_str()))
    };
    policies.policies().iter().any(|policy| {
        policy.scopes[0].targets.iter().filter(|target| target.operations.contains(&Operation::Create)).any(|target| {
            match &target.what {
                What::Kind { kind, .. } => {
                    kind.is(&resource.group, &resource.kind)
                        || Template::holders(policy, kind).any(|(holder, _)| holder.is(&resource.group, &resource.kind))
                }
                What::Resources(rule) => fits(&rule.groups, &resource.group) && fits(&rule.resources, &resource.plural),
            }
        })
    })
}

async fn read_context(client: &Client, policies: &PolicySet) -> anyhow::Result<Context> {
    let mut context = Context::default();
    for kind in policies.reads() {
        let mut objects = Objects::default();
        if let Some(resource) = k8s::discover(client, kind).await? {
            match each_object(client, &resource, None, |object| objects.insert(object)).await {
                // Someone who may see only their own namespace still gets a report, with those rules marked as skipped.
                Err(kube::Error::Api(status)) if status.code == 403 => continue,
                listed => listed.with_context(|| format!("cannot list {kind}, which the policies read"))?,
            }
        }
        context.set(kind, objects);
    }
    Ok(context)
}

/// Holds one page at a time, however large the cluster.
async fn each_object(
    client: &Client,
    resource: &ApiResource,
    namespace: Option<&str>,
    mut visit: impl FnMut(Json),
) -> kube::Result<()> {
    let api = k8s::dynamic_api(client, resource, namespace);
    k8s::each_listed(&api, |object| visit(k8s::to_json(resource, &object))).await
}

impl Audit {
    pub fn denied(&self) -> usize {
        self.flagged.iter().filter(|flagged| !flagged.is_allowed).count()
    }

    pub fn to_json(&self) -> String {
        let entry = |flagged: &Flagged| {
            let findings: Json = flagged.findings.iter().map(finding_as_json).collect();
            json!({"kind": flagged.kind, "namespace": flagged.namespace, "name": flagged.name, "allowed": flagged.is_allowed, "findings": findings})
        };
        format!("{:#}\n", self.flagged.iter().map(entry).collect::<Json>())
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let mut totals: BTreeMap<_, usize> = BTreeMap::new();
        for Flagged { kind, namespace, name, findings, .. } in &self.flagged {
            let place = namespace.as_ref().map(|namespace| format!("{namespace}/")).unwrap_or_default();
            for finding in findings {
                let _ = writeln!(text, "{kind} {place}{name}: {}: {finding}", finding.action.name());
                *totals
                    .entry((finding.action != Action::Deny, finding.action.name(), &finding.policy, &finding.rule))
                    .or_default() += 1;
            }
        }
        text += if totals.is_empty() { "" } else { "\n" };
        for ((_, action, policy, rule), count) in totals {
            let _ = writeln!(text, "{count:>7}  {action:<7}  {policy}/{rule}");
        }
        text + &format!("{} checked: {} would be denied\n", counted(self.checked, "object"), self.denied())
    }
}
