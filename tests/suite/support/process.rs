//! What a process costs, as /proc tells it.

use std::time::Duration;

use nix::{
    sys::resource::{Resource, getrlimit, setrlimit},
    unistd::{SysconfVar, sysconf},
};

fn read(id: u32, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap()
}

pub fn cpu_time(id: u32) -> Duration {
    let stat = read(id, "stat");
    // User and system time are the 12th and 13th fields after the program's name.
    let ticks: f64 =
        stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2).map(|field| field.parse::<f64>().unwrap()).sum();
    Duration::from_secs_f64(ticks / sysconf(SysconfVar::CLK_TCK).unwrap().unwrap() as f64)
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
