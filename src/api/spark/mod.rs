//! The SparkApplication and ScheduledSparkApplication resources, and how Spark sizes their pods.

mod application;
pub mod memory;
mod role;
pub mod schedule;
mod scheduled;
mod status;

pub use application::{SparkApplication, SparkApplicationSpec};
pub use scheduled::{ScheduledSparkApplication, ScheduledSparkApplicationSpec, ScheduledSparkApplicationStatus};
pub use status::SparkApplicationStatus;

pub const GROUP: &str = "sparkoperator.k8s.io";

pub type StringMap = std::collections::BTreeMap<String, String>;
