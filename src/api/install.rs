//! Names that Tidegate's roles leave in a cluster, and that its operating commands look for.

pub const DEFAULT_NAMESPACE: &str = "tidegate-system";
/// The control plane must never wait on Tidegate, so the registration leaves these out.
pub const SYSTEM_NAMESPACES: [&str; 2] = ["kube-node-lease", "kube-system"];
/// Of both webhook configurations.
pub const REGISTRATION: &str = "tidegate";
/// On a webhook configuration: while this is `true`, the webhook keeps it empty.
pub const SWITCHED_OFF: &str = "tidegate.dev/off";
