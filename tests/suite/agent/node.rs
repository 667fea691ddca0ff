//! The agent with a real kubelet, runtime and kernel. One node serves every check, since starting one is slow.

use std::{collections::BTreeMap, fs, path::PathBuf};

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::event_lines;
use crate::support::{
    Output, assert_has,
    daemon::Daemon,
    eventually, in_project,
    lab::{Lab, skip},
    patiently,
    qos::{cgroup_of, config_map, config_namespace, cpu_qos, node_pod, resources},
    shared,
};

const QOS: &str = "resource-qos-config";
const THRESHOLD: &str = "resource-threshold-config";

#[test]
fn gives_real_pods_their_qos_through_restarts_and_leaves_no_trace() {
    let Some(lab) = Lab::node() else { return };
    let node = Node(&lab);
    if !node.path("burstable", "cpu.idle").exists() || node.read("", "cpuset.cpus").parse::<u32>().is_ok() {
        return skip("the agent's test needs Linux 5.15 and two CPUs");
    }
    let agent = node.start_agent();
    the_walkthrough_holds(&node);
    a_static_pod_is_found(&node);
    let spark = a_change_of_configuration_applies_and_reverts(&node);
    a_container_restarts_under_a_quota(&node, &spark);
    a_throttled_container_is_lifted(&node);
    kubelet_restarts(&node);
    drift_is_repaired(&node, &spark, &agent);
    a_pod_is_resized(&node, &spark);
    let agent = a_successor_takes_over_without_a_write(&node, agent);
    a_crash_and_a_stop_leave_no_trace(&node, &spark, agent);
}

fn the_walkthrough_holds(node: &Node<'_>) {
    node.0.apply(config_namespace());
    node.0.apply(fs::read_to_string(in_project("deploy/manifests/priority-classes.yaml")).unwrap());
    let own = || {
        let service = node_pod("ls-pod-demo", Some("LS"), json!({"resources": resources("Guaranteed", "500m")}));
        let items = [config_map(json!({QOS: cpu_qos()})), service, node_pod("be-pod-demo", Some("BE"), json!({}))];
        json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
    };
    node.0.apply(shared("walkthroughs/cpu-qos.yaml").map_or_else(own, |path| fs::read_to_string(path).unwrap()));
    let [service, batch] = ["ls-pod-demo", "be-pod-demo"].map(|name| cgroup_of(&node.running(name)));
    // By the time that kubelet reports a start, with no waiting here.
    assert_eq!([&service, &batch].map(|cgroup| node.read(cgroup, "cpu.idle")), ["0", "1"]);
    assert_eq!(["", "burstable", "besteffort"].map(|tier| node.read(tier, "cpu.idle")), ["0"; 3]);
    node.0.kubectl("delete pod be-pod-demo --force", "").expect_code(0);
}

fn a_static_pod_is_found(node: &Node<'_>) {
    fs::write(node.0.state_file("static-pods/chore.json"), node_pod("chore", None, json!({})).to_string()).unwrap();
    node.becomes(&cgroup_of(&node.running("chore-lab")), "cpu.idle", "1");
}

/// Returns the cgroup of a Burstable BE pod, whose container ends once the test's folder has a file `stop`.
fn a_change_of_configuration_applies_and_reverts(node: &Node<'_>) -> String {
    node.configure(json!({}));
    let mut spark = node_pod(
        "spark",
        Some("BE"),
        json!({
            "command": ["sh", "-c", "until rm /test/stop 2>/dev/null; do sleep 0.2; done"],
            "resources": {"requests": {"cpu": "300m"}, "limits": {"cpu": "64"}},
            "volumeMounts": [{"name": "test", "mountPath": "/test"}],
        }),
    );
    spark["spec"]["volumes"] = json!([{"name": "test", "hostPath": {"path": node.0.files.path("")}}]);
    node.0.apply(spark);
    let (spark, service) = (cgroup_of(&node.running("spark")), cgroup_of(&node.running("ls-pod-demo")));
    let before = [&spark, &service].map(|pod| node.snapshot(pod));

    node.configure(json!({QOS: cpu_qos()}));
    node.becomes(&spark, "cpu.idle", "1");
    node.becomes("burstable", "cpu.shares", "2");
    let status = Output::of(&mut node.0.agent("status"), b"").expect_code(0).stdout;
    let rows = status.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ") + "\n").collect::<String>();
    assert_has(&rows, "default/ls-pod-demo LS Guaranteed - - - - default/spark\n");
    assert_has(&rows, "default/spark BE Burstable idle cpu.idle 1 1 -\n");
    eventually("the gap is told", || event_lines(&node.0.get("events")).contains("QoSIncomplete lab").then_some(()));

    node.configure(everything("cpuset"));
    node.becomes(&service, "cpu.cfs_burst_us", "50000");
    node.is_confined(&spark);
    let status = Output::of(&mut node.0.agent("status -o json"), b"").expect_code(0).json();
    for pod in status["pods"].as_array().unwrap() {
        assert_eq!([&pod["notProtectedFrom"], &pod["warnings"]], [&json!([]); 2], "{pod}");
    }

    node.configure(json!({}));
    eventually("all is as before", || ([&spark, &service].map(|pod| node.snapshot(pod)) == before).then_some(()));
    node.becomes("burstable", "cpu.shares", "307");
    spark
}

/// With a threshold of 0, BE has one CPU on a machine of any size.
fn everything(policy: &str) -> Value {
    json!({
        QOS: cpu_qos(),
        THRESHOLD: {"enable": true, "cpuSuppressThresholdPercent": 0, "cpuSuppressPolicy": policy},
        "cpu-burst-config": {"policy": "auto"},
    })
}

fn a_container_restarts_under_a_quota(node: &Node<'_>, spark: &str) {
    let container = |restarts: u32| {
        let status = eventually("the container runs", || {
            let status = node.0.get("pod spark")["status"]["containerStatuses"][0].take();
            (status["restartCount"] == restarts && status["state"]["running"].is_object()).then_some(status)
        });
        format!("{spark}/{}", status["containerID"].as_str().unwrap().trim_start_matches("containerd://"))
    };
    let is_suppressed = |container: String| {
        let quota = || node.read(&container, "cpu.cfs_quota_us").parse::<u32>().unwrap();
        eventually("the quota is a CPU at most", || (quota() <= 100_000).then_some(()));
    };
    node.configure(everything("cfsQuota"));
    is_suppressed(container(0));
    node.0.files.write("stop", "");
    is_suppressed(container(1));
    assert_eq!(node.read(spark, "cpu.idle"), "1");
    node.configure(everything("cpuset"));
    node.is_confined(spark);
    node.becomes(&container(1), "cpu.cfs_quota_us", "6400000");
}

fn a_throttled_container_is_lifted(node: &Node<'_>) {
    let busy = json!({"command": ["sh", "-c", "while :; do :; done"], "resources": resources("Guaranteed", "100m")});
    let mut pod = node_pod("busy", Some("LS"), busy);
    let own = json!({"cfsQuotaBurstPercent": 140, "sharePoolThresholdPercent": 100});
    pod["metadata"]["annotations"] = json!({"koordinator.sh/cpuBurst": own.to_string()});
    node.0.apply(pod);
    let busy = cgroup_of(&node.running("busy"));
    node.becomes(&busy, "cpu.cfs_quota_us", "14000");
    node.0.kubectl(r#"annotate pod busy --overwrite koordinator.sh/cpuBurst={"policy":"none"}"#, "").expect_code(0);
    node.becomes(&busy, "cpu.cfs_quota_us", "10000");
    node.0.kubectl("delete pod busy", "").expect_code(0);
}

fn kubelet_restarts(node: &Node<'_>) {
    let restarted = node.0.restart("kubelet", Signal::SIGTERM);
    node.0.apply(node_pod("sized", Some("BE"), json!({"resources": resources("Guaranteed", "100m")})));
    node.becomes(&cgroup_of(&node.running("sized")), "cpu.idle", "1");
    assert_eq!(node.0.process_id("kubelet"), restarted);
    node.becomes("burstable", "cpu.shares", "2");
}

fn drift_is_repaired(node: &Node<'_>, spark: &str, agent: &Daemon) {
    fs::write(node.path(spark, "cpu.idle"), "0").unwrap();
    node.becomes(spark, "cpu.idle", "1");
    let is_counted = || agent.admin("/metrics").1.contains("tidegate_agent_drift_repairs_total{file=\"cpu.idle\"} 1\n");
    node.0.inside(|| eventually("the repair is counted", || is_counted().then_some(())));
}

/// The LS pod's new limit is below its burst, which the kernel would refuse.
fn a_pod_is_resized(node: &Node<'_>, spark: &str) {
    let sizes = [
        ("spark", json!({"requests": {"cpu": "500m"}})),
        ("ls-pod-demo", json!({"requests": {"cpu": "200m"}, "limits": {"cpu": "200m"}})),
    ];
    for (name, resources) in &sizes {
        let container = &node.0.get(&format!("pod {name}"))["spec"]["containers"][0]["name"];
        let patch = json!({"spec": {"containers": [{"name": container, "resources": resources}]}});
        node.0.kubectl(&format!("patch pod {name} --subresource resize -p {patch}"), "").expect_code(0);
    }
    for (name, resources) in &sizes {
        patiently("the resize ends", || {
            let status = node.0.get(&format!("pod {name}"))["status"].take();
            let is_sized =
                status["containerStatuses"][0]["resources"]["requests"]["cpu"] == resources["requests"]["cpu"];
            (is_sized && !status["conditions"].to_string().contains("PodResize")).then_some(())
        });
    }
    node.becomes(spark, "cpu.idle", "1");
    node.becomes(&cgroup_of(&node.running("ls-pod-demo")), "cpu.cfs_burst_us", "20000");
}

fn a_successor_takes_over_without_a_write(node: &Node<'_>, mut old: Daemon) -> Daemon {
    let new = Daemon::role(&mut node.0.agent(""));
    new.wait_for("standing by for the running agent to end");
    assert_eq!(node.0.inside(|| new.admin("/readyz").0), 200);
    old.signal(Signal::SIGTERM);
    assert_eq!(old.exit_code(), Some(0));
    assert!(!old.log().contains("QoSNotApplied"), "{}", old.log());
    new.wait_for("keeping the node");
    let metrics = node.0.inside(|| new.admin("/metrics").1);
    let mut writes = metrics.lines().filter(|line| line.starts_with("tidegate_agent_writes_total{"));
    assert!(writes.all(|line| line.contains("cpu.shares")), "only kubelet may have changed anything: {metrics}");
    new
}

fn a_crash_and_a_stop_leave_no_trace(node: &Node<'_>, spark: &str, agent: Daemon) {
    drop(agent);
    assert_eq!(node.read(spark, "cpu.idle"), "1");
    Output::of(node.0.agent("clean-up").env("KUBECONFIG", "/nonexistent"), b"").expect_code(0);
    assert_eq!(["cpu.idle", "cpu.shares"].map(|file| node.read(spark, file)), ["0", "512"]);
    let (clean, all_cpus) = (node.snapshot(spark), node.read("", "cpuset.cpus"));
    assert!(clean.iter().all(|(path, value)| !path.ends_with("cpuset.cpus") || value.trim() == all_cpus), "{clean:?}");

    let mut agent = node.start_agent();
    node.is_confined(spark);
    agent.signal(Signal::SIGTERM);
    assert_eq!(agent.exit_code(), Some(0));
    assert_eq!(node.snapshot(spark), clean);
    assert_eq!(fs::read_dir(node.0.files.path("agent-state")).unwrap().count(), 0);
}

struct Node<'l>(&'l Lab);

impl Node<'_> {
    fn start_agent(&self) -> Daemon {
        let agent = Daemon::role(&mut self.0.agent(""));
        agent.wait_for("keeping the node");
        agent
    }

    fn configure(&self, data: Value) {
        self.0.apply(config_map(data));
    }

    #[track_caller]
    fn running(&self, name: &str) -> Value {
        eventually(name, || Some(self.0.get(&format!("pod {name}"))).filter(|pod| pod["status"]["phase"] == "Running"))
    }

    fn path(&self, cgroup: &str, file: &str) -> PathBuf {
        self.0.cgroup_root().join(file.split('.').next().unwrap()).join("kubepods").join(cgroup).join(file)
    }

    fn read(&self, cgroup: &str, file: &str) -> String {
        fs::read_to_string(self.path(cgroup, file)).unwrap().trim().to_owned()
    }

    #[track_caller]
    fn becomes(&self, cgroup: &str, file: &str, value: &str) {
        eventually(&format!("{file} is {value}"), || (self.read(cgroup, file) == value).then_some(()));
    }

    /// Every value that the agent could change in a pod's cgroup and its containers'.
    fn snapshot(&self, pod: &str) -> BTreeMap<PathBuf, String> {
        let files = ["cpu.idle", "cpu.shares", "cpu.cfs_quota_us", "cpu.cfs_burst_us", "cpuset.cpus"];
        let find = |file: &'static str| {
            let entries = walkdir::WalkDir::new(self.path(pod, file).parent().unwrap()).into_iter().flatten();
            entries.filter(move |entry| entry.file_name() == file).map(walkdir::DirEntry::into_path)
        };
        files
            .into_iter()
            .flat_map(find)
            .filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?)))
            .collect()
    }

    /// Waits until the sandbox and the container have one CPU.
    #[track_caller]
    fn is_confined(&self, pod: &str) {
        let is_one_cpu =
            |(path, value): &(PathBuf, String)| path.ends_with("cpuset.cpus") && !value.contains(['-', ',']);
        eventually("BE has one CPU", || (self.snapshot(pod).into_iter().filter(is_one_cpu).count() == 2).then_some(()));
    }
}
