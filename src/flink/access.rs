//! Asks the API server whether a cluster's service account may do what the JobManager needs to.

use std::collections::BTreeMap;

use futures::future::try_join_all;
use k8s_openapi::api::authorization::v1::LocalSubjectAccessReview;
use kube::{Api, Client, api::PostParams};
use serde_json::json;

/// What the account lacks, such as `create, delete pods`, or nothing.
pub async fn missing(
    client: &Client,
    namespace: &str,
    account: &str,
    has_ha_config_maps: bool,
) -> anyhow::Result<Option<String>> {
    let for_ha = if has_ha_config_maps { "get list watch create update patch delete" } else { "" };
    let needed = [("", "pods", "list watch create delete"), ("apps", "deployments", "get"), ("", "configmaps", for_ha)];
    let api = &Api::<LocalSubjectAccessReview>::namespaced(client.clone(), namespace);
    let ask = |group, resource, verb| async move {
        let spec = json!({
            "user": format!("system:serviceaccount:{namespace}:{account}"),
            "groups": ["system:authenticated", "system:serviceaccounts", format!("system:serviceaccounts:{namespace}")],
            "resourceAttributes": {"namespace": namespace, "group": group, "resource": resource, "verb": verb},
        });
        let review = serde_json::from_value(json!({"metadata": {"namespace": namespace}, "spec": spec}))?;
        let is_allowed = api.create(&PostParams::default(), &review).await?.status.is_some_and(|status| status.allowed);
        anyhow::Ok((!is_allowed).then_some((resource, verb)))
    };
    let questions = needed
        .into_iter()
        .flat_map(|(group, resource, verbs)| verbs.split_whitespace().map(move |verb| ask(group, resource, verb)));
    let mut lacking: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (resource, verb) in try_join_all(questions.collect::<Vec<_>>()).await?.into_iter().flatten() {
        lacking.entry(resource).or_default().push(verb);
    }
    let phrases: Vec<_> = lacking.iter().map(|(resource, verbs)| format!("{} {resource}", verbs.join(", "))).collect();
    Ok((!phrases.is_empty()).then(|| phrases.join("; ")))
}
