//! The CustomResourceDefinitions, generated from the Rust types.

use kube::CustomResourceExt;
use serde_json::{Value, json};

use super::{
    flink::FlinkSession,
    kinds::GroupKind,
    spark::{ScheduledSparkApplication, SparkApplication},
};

pub fn all() -> Vec<Value> {
    vec![definition::<FlinkSession>(), definition::<SparkApplication>(), definition::<ScheduledSparkApplication>()]
}

fn definition<T: CustomResourceExt>() -> Value {
    let resource = T::api_resource();
    let mut definition = json!(T::crd());
    if let Some(shape) = GroupKind::of(&resource.api_version, &resource.kind).shape() {
        let mut schema = shape.to_open_api();
        // The API server owns the schema of metadata, and refuses a definition that spells it out.
        schema["properties"]["metadata"] = json!({"type": "object"});
        definition["spec"]["versions"][0]["schema"] = json!({"openAPIV3Schema": schema});
    }
    definition
}
