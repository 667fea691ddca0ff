//! Has the linker put the functions that the webhook and the agent run side by side.
//!
//! The kernel maps 64 KiB around each page of code that runs. Scattered, those functions bring in most of the program.

use std::env::var;

fn main() {
    let script = format!("{}/src/link/hot.ld", var("CARGO_MANIFEST_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed={script}");
    // Not every linker reads such a script, so one that the user chose is left alone.
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let has_usual_linker = var("RUSTC_LINKER").is_err() && !flags.contains("link");
    let is_traced =
        var("TARGET").as_deref() == Ok("x86_64-unknown-linux-gnu") && var("PROFILE").as_deref() == Ok("release");
    if has_usual_linker && is_traced {
        println!("cargo::rustc-link-arg-bins=-T{script}");
    }
}
