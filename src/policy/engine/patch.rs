//! JSON Patch, as a mutation.

use json_patch::{PatchErrorKind, PatchOperation};
use serde_json::Value as Json;

use super::merge::covers;
use crate::policy::{
    cel::{Error, Meter, Outcome},
    value::Value,
};

/// `object` after `operations`. A failed `test` leaves it as it was.
pub fn apply<'a>(meter: &mut Meter<'a>, object: Value<'a>, operations: Value<'a>) -> Outcome<'a> {
    let Value::List(operations) = operations else {
        return Err(Error::Message("a JSON patch is a list of operations"));
    };
    if operations.is_empty() {
        return Ok(object);
    }
    let mut json = meter.plain_data(object)?.to_json();
    for operation in operations {
        let parsed: PatchOperation = serde_json::from_value(operation.to_json())
            .map_err(|error| meter.fail(format_args!("a JSON patch operation is malformed: {error}")))?;
        if let PatchOperation::Copy(copy) = &parsed {
            // Each copy can double the object, or nest it inside itself.
            let copied = copy.from.resolve(&json).map(Json::to_string).unwrap_or_default();
            meter.spend(copied.len())?;
        }
        if is_repeated_insertion(meter, &json, &parsed)? {
            continue;
        }
        match json_patch::patch_unsafe(&mut json, &[parsed]) {
            Ok(()) => {}
            Err(_) if operation.get("op").str() == "test" => return Ok(object),
            Err(error) if matches!(error.kind, PatchErrorKind::InvalidPointer) => {
                return Err(meter.fail(format_args!("the JSON patch's path {} does not exist", error.path)));
            }
            Err(error) => return Err(meter.fail(format_args!("the JSON patch does not apply: {}", error.kind))),
        }
    }
    let text = meter.keep(&json.to_string())?;
    Value::parse(meter.arena, text).map_err(|_| Error::Message("the patched object is nested too deeply"))
}

/// The API server may call twice, so adding to a list what it already holds does nothing.
fn is_repeated_insertion<'a>(meter: &mut Meter<'a>, json: &Json, operation: &PatchOperation) -> Outcome<'a, bool> {
    let PatchOperation::Add(add) = operation else { return Ok(false) };
    let Some(Json::Array(items)) = add.path.parent().and_then(|parent| parent.resolve(json).ok()) else {
        return Ok(false);
    };
    meter.spend(items.len())?;
    let scratch = bumpalo::Bump::new();
    let added = Value::view(&scratch, &add.value);
    let is_repeated = items.iter().any(|item| covers(Value::view(&scratch, item), added));
    meter.read(scratch.allocated_bytes()).map(|()| is_repeated)
}
