//! Benchmarks of the built program, one module for each topic: `cargo bench --bench bench -- TOPIC [ARGUMENT]...`.
//!
//! `TIDEGATE_BIN` names another build to measure.
#![expect(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod agent;
mod chart;
mod flink;
mod nfs;
mod spark;
#[allow(dead_code, reason = "the test suite uses the rest")]
#[path = "../suite/support/mod.rs"]
mod support;

use std::process::ExitCode;

/// A name, and what to run with the arguments that follow it.
type Topic = (&'static str, fn(&[String]));

const TOPICS: &[Topic] = &[("agent", agent::run), ("flink", flink::run), ("nfs", nfs::run), ("spark", spark::run)];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let chosen =
        arguments.split_first().and_then(|(name, rest)| Some((TOPICS.iter().find(|topic| topic.0 == name)?, rest)));
    let Some(((_, run), rest)) = chosen else {
        eprintln!("name a topic: {}", TOPICS.iter().map(|topic| topic.0).collect::<Vec<_>>().join(", "));
        return ExitCode::from(u8::from(!arguments.is_empty()));
    };
    run(rest);
    ExitCode::SUCCESS
}
