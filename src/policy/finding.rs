//! What a policy has to say about an object.

use std::fmt;

use super::format::{Action, Reason};
use crate::api::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub policy: String,
    pub rule: String,
    pub action: Action,
    pub field: Path,
    pub message: String,
    pub reason: Reason,
    /// The offending value as JSON, where it is short and safe to show.
    pub value: Option<String>,
    /// The rule could not be evaluated, which is not the same as saying no.
    pub is_error: bool,
    /// The HTTP status that a ValidatingAdmissionPolicy asks for.
    pub code: Option<u16>,
}

impl Finding {
    /// All but the field, in the API server's style: `Invalid value: "512m": too small [policy/rule]`.
    pub fn detail(&self) -> String {
        let Self { policy, rule, message, .. } = self;
        let label = match (self.action, self.reason) {
            (Action::Deny, _) if self.is_error => "Internal error",
            (Action::Deny, _) if self.field.is_root() => return format!("{message} [{policy}/{rule}]"),
            (Action::Deny, Reason::Invalid) => "Invalid value",
            (Action::Deny, Reason::Required) => "Required value",
            (Action::Deny, Reason::Forbidden) => "Forbidden",
            (Action::Deny, Reason::Unsupported) => "Unsupported value",
            (Action::Deny, Reason::Duplicate) => "Duplicate value",
            _ => return format!("{message} [{policy}/{rule}]"),
        };
        match &self.value {
            Some(value) => format!("{label}: {value}: {message} [{policy}/{rule}]"),
            None => format!("{label}: {message} [{policy}/{rule}]"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_root() { f.write_str(&self.detail()) } else { write!(f, "{}: {}", self.field, self.detail()) }
    }
}
