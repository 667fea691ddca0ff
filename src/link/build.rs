//! Has the linker put the functions that the webhook and the agent run side by side, which saves each a third of its
//! memory. The kernel maps at least 64 KiB around each page that runs, so scattered, they bring in most of the program.

use std::{env::var, process::Command};

fn main() {
    let script = format!("{}/src/link/hot.ld", var("CARGO_MANIFEST_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed={script}");
    // Not every linker reads such a script, so one that the user chose is left alone.
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let has_usual_linker = var("RUSTC_LINKER").is_err() && !flags.contains("link");
    let is_native = ["HOST", "TARGET"].iter().all(|name| var(name).as_deref() == Ok("x86_64-unknown-linux-gnu"));
    if has_usual_linker && is_native && var("PROFILE").as_deref() == Ok("release") {
        println!("cargo::rustc-link-arg-bins=-T{script}");
        // Otherwise the loader reads a megabyte of them at each start.
        if glibc_minor_version().is_some_and(|minor| minor >= 36) {
            println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
        }
    }
}

fn glibc_minor_version() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8(answer).ok()?.trim().strip_prefix("glibc 2.")?.split('.').next()?.parse().ok()
}
