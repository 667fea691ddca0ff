//! What a process costs, as the kernel tells it.

use std::time::Duration;

use nix::{
    sys::resource::{Resource, getrlimit, setrlimit},
    time::ClockId,
    unistd::Pid,
};

fn read(id: u32, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap()
}

pub fn cpu_time(id: u32) -> Duration {
    ClockId::pid_cpu_clock_id(Pid::from_raw(id.try_into().unwrap())).unwrap().now().unwrap().into()
}

pub fn peak_megabytes(id: u32) -> f64 {
    megabytes(id, "VmHWM:")
}

pub fn resident_megabytes(id: u32) -> f64 {
    megabytes(id, "VmRSS:")
}

fn megabytes(id: u32, key: &str) -> f64 {
    let status = read(id, "status");
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kibibytes.unwrap() * 1024.0 / 1e6
}

pub fn child_named(id: u32, name: &str) -> u32 {
    let children = read(id, &format!("task/{id}/children"));
    children
        .split_whitespace()
        .map(|child| child.parse().unwrap())
        .find(|child| read(*child, "comm").trim() == name)
        .unwrap()
}

pub fn allow_many_files() {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most, most).unwrap();
}
