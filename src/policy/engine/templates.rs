//! Objects that hold a template of another, so that the other's policies can judge it early.

use bumpalo::Bump;

use crate::{
    api::{
        kinds::GroupKind,
        path::{Path, Segment},
        spark,
    },
    policy::{finding::Finding, model::Policy, request::Request, value::Value},
};

pub struct Template {
    /// The group and kind that holds the template.
    pub holder: (&'static str, &'static str),
    /// The API version and kind that it becomes.
    pub product: (&'static str, &'static str),
    /// Where the product's metadata and spec are in the holder.
    pub metadata: &'static [&'static str],
    pub spec: &'static [&'static str],
    /// Pod templates are not edited, since that would roll their pods. The pods are, as they are created.
    pub is_mutated_in_place: bool,
}

const fn workload(group: &'static str, kind: &'static str) -> Template {
    Template {
        holder: (group, kind),
        product: ("v1", "Pod"),
        metadata: &["spec", "template", "metadata"],
        spec: &["spec", "template", "spec"],
        is_mutated_in_place: false,
    }
}

pub const TEMPLATES: [Template; 6] = [
    workload("apps", "Deployment"),
    workload("apps", "StatefulSet"),
    workload("apps", "DaemonSet"),
    workload("batch", "Job"),
    Template {
        metadata: &["spec", "jobTemplate", "spec", "template", "metadata"],
        spec: &["spec", "jobTemplate", "spec", "template", "spec"],
        ..workload("batch", "CronJob")
    },
    Template {
        holder: (spark::GROUP, "ScheduledSparkApplication"),
        product: ("sparkoperator.k8s.io/v1beta2", "SparkApplication"),
        metadata: &["metadata"],
        spec: &["spec", "template"],
        is_mutated_in_place: true,
    },
];

impl Template {
    /// The holders whose templates this policy judges as objects of `product`.
    pub fn holders<'t>(
        policy: &'t Policy,
        product: &'t GroupKind,
    ) -> impl Iterator<Item = (GroupKind, &'static Self)> + 't {
        let yields_it = move |template: &&Self| GroupKind::of(template.product.0, template.product.1) == *product;
        let templates = TEMPLATES.iter().filter(|_| policy.covers_templates).filter(yields_it);
        templates
            .map(|template| (GroupKind { group: template.holder.0.into(), kind: template.holder.1.into() }, template))
    }

    pub(super) fn of(request: &Request<'_>) -> Option<&'static Self> {
        TEMPLATES
            .iter()
            .find(|template| request.is(template.holder.0, template.holder.1) && request.subresource.is_empty())
    }

    /// The same request, about the object that the template stands for.
    pub(super) fn request<'a>(&self, arena: &'a Bump, outer: &Request<'a>) -> Option<Request<'a>> {
        let (api_version, kind) = self.product;
        let (group, version) = crate::api::kinds::split_api_version(api_version);
        let product = |holder: Value<'a>| {
            let spec @ Value::Object(_) = holder.at(self.spec) else { return Value::Null };
            let metadata = [("name", outer.name), ("namespace", outer.namespace)]
                .into_iter()
                .filter(|(_, text)| !text.is_empty())
                .fold(holder.at(self.metadata), |metadata, (key, text)| metadata.with(arena, key, Value::Str(text)));
            let identity = [
                ("apiVersion", Value::Str(api_version)),
                ("kind", Value::Str(kind)),
                ("metadata", metadata),
                ("spec", spec),
            ];
            Value::object(arena, &identity)
        };
        let (object, old_object) = (product(outer.object), product(outer.old_object));
        (!object.is_null()).then_some(Request { group, version, kind, resource: "", object, old_object, ..*outer })
    }

    /// Turns fields of the product into fields of the holder.
    pub(super) fn relocate(&self, findings: &mut [Finding]) {
        for finding in findings {
            let prefix = match finding.field.0.first() {
                Some(Segment::Key(key)) if key == "metadata" => self.metadata,
                Some(Segment::Key(key)) if key == "spec" => self.spec,
                _ => continue,
            };
            finding.field = Path::of(prefix).join(&Path(finding.field.0[1..].to_vec()));
        }
    }
}

/// The one default that the API server gives a pod's containers and not a template's: requests from limits.
pub fn with_requests_from_limits<'a>(arena: &'a Bump, pod: Value<'a>) -> Value<'a> {
    let filled = |container: &Value<'a>| {
        let [limits, requests] = ["limits", "requests"].map(|side| container.at(&["resources", side]).members());
        if limits.is_empty() {
            return *container;
        }
        container.with_at(arena, &["resources", "requests"], Value::object(arena, &[limits, requests].concat()))
    };
    ["containers", "initContainers"].into_iter().fold(pod, |pod, key| match pod.at(&["spec", key]) {
        Value::List(containers) => {
            pod.with_at(arena, &["spec", key], Value::List(arena.alloc_slice_fill_iter(containers.iter().map(filled))))
        }
        _ => pod,
    })
}
