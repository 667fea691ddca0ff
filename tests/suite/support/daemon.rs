//! A long-running program that logs to a file, and ends with its test.

use std::{
    fs::File,
    io::Write,
    net::{SocketAddr, TcpStream},
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;

use super::{Scratch, eventually, server::read_response};

pub struct Daemon {
    process: Child,
    files: Scratch,
}

impl Daemon {
    pub fn spawn(command: &mut Command) -> Self {
        let files = Scratch::new();
        let log = File::create(files.path("log")).unwrap();
        Self {
            process: command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(),
            files,
        }
    }

    /// One of Tidegate's roles, with its admin address on a free port.
    pub fn role(command: &mut Command) -> Self {
        Self::spawn(command.args(["--admin-listen", "127.0.0.1:0"]))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.files.path("log")).unwrap()
    }

    /// The first line of the JSON log that has this message.
    pub fn logged(&self, message: &str) -> Option<Value> {
        self.log().lines().flat_map(serde_json::from_str::<Value>).find(|line| line["message"] == message)
    }

    #[track_caller]
    pub fn wait_for(&self, message: &str) -> Value {
        eventually(message, || self.logged(message))
    }

    /// For a program in a lab, call this through `Lab::inside`.
    pub fn admin(&self, path: &str) -> (u16, String) {
        let address: SocketAddr =
            self.wait_for("serving health and metrics")["address"].as_str().unwrap().parse().unwrap();
        let mut socket = TcpStream::connect(address).unwrap();
        write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        read_response(&mut socket)
    }

    /// For a program that listens on one IPv4 port, and does not log which.
    pub fn listening_port(&self) -> u16 {
        let files = std::fs::read_dir(format!("/proc/{}/fd", self.id())).unwrap().flatten();
        let links: Vec<_> = files.flat_map(|file| std::fs::read_link(file.path())).collect();
        let table = std::fs::read_to_string(format!("/proc/{}/net/tcp", self.id())).unwrap();
        let is_ours = |row: &Vec<&str>| row[3] == "0A" && links.contains(&format!("socket:[{}]", row[9]).into());
        let row = table.lines().map(|line| line.split_whitespace().collect()).find(is_ours).unwrap();
        u16::from_str_radix(row[1].split_once(':').unwrap().1, 16).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.id().try_into().unwrap()), signal).unwrap();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the program exits", || self.process.try_wait().unwrap()).code()
    }
}

/// SIGKILL, so dropping one is also how a test makes it crash.
impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            eprintln!("the end of a log:\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
        }
    }
}
