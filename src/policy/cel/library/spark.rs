//! Spark's arithmetic, for policies.

use super::{optional_text, saturated};
use crate::{
    api::{
        spark::{memory, schedule},
        version::Version,
    },
    policy::value::Value::*,
};

/// Parsing a schedule also searches the calendar for its first run.
const STEPS_FOR_A_SCHEDULE: usize = 1000;

functions! {
    Global "spark.size" (1..=1) |meter| {
        [Str(text)] => optional_text(meter, memory::size_spelling(text)),
        [_] => Ok(Optional(None)),
    }
    Global "spark.mebibytes" (1..=1) |meter| { [Str(text)] => Ok(meter.optional(memory::mebibytes(text).map(saturated))) }
    Global "spark.limitBytes" (1..=1) |meter| { [Str(text)] => Ok(meter.optional(memory::limit_bytes(text).map(saturated))) }
    Global "spark.podMebibytes" (2..=2) |meter| {
        [spec @ Object(_), Str(role @ ("driver" | "executor"))] => {
            meter.spend(100)?;
            Ok(meter.optional(memory::pod_mebibytes(&spec, role).map(saturated)))
        }
    }
    Global "spark.version" (1..=1) |meter| {
        [Str(text)] => {
            let version = Version::parse(text).map(|version| super::versions::of_engine(meter, version)).transpose()?;
            Ok(meter.optional(version))
        }
    }
    Global "spark.scheduleProblem" (1..=1) |meter| {
        [Str(text)] => {
            meter.spend(STEPS_FOR_A_SCHEDULE + 30 * text.len())?;
            optional_text(meter, schedule::Schedule::parse(text).err())
        }
    }
    Global "spark.isTimeZone" (1..=1) |_| { [Str(name)] => Ok(Bool(schedule::zone(name).is_ok())) }
}
