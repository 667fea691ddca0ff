//! The FlinkSession resource, and how Flink reads what it describes.

pub mod config;
pub mod memory;
pub mod options;
pub mod quorum;
mod session;
pub mod units;

pub use session::{FlinkSession, FlinkSessionSpec, FlinkSessionStatus};

pub const GROUP: &str = "flink.shang12360.cn";
