//! Tests of the built program, as its users meet it. One binary, so that it is linked once.
#![expect(clippy::unwrap_used, reason = "a panic in a helper is how its test fails")]

mod check;
mod cluster;
mod controller;
mod corpus;
mod engine;
mod project;
mod properties;
mod support;
mod webhook;
