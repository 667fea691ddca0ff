//! The report for people, with one finding to a line in the form that editors can jump to.

use std::fmt::Write;

use super::{Entry, counted};
use crate::{
    api::path::Path,
    policy::{format::Action, value::Value},
};

const LONGEST_SHOWN_VALUE: usize = 200;

pub fn full(entries: &[Entry<'_>]) -> String {
    let mut text = String::new();
    for entry in entries {
        let (admission, document) = (&entry.admission, entry.document);
        let verdict = match (admission.is_allowed(), admission.received == admission.object) {
            (false, _) => "denied",
            (true, true) => "allowed",
            (true, false) => "allowed, with changes",
        };
        let _ =
            writeln!(text, "{} {:?} in {}: {verdict}", entry.kind().escape_debug(), entry.name(), document.source.name);
        text += &findings(entry);
        if admission.is_allowed() {
            let arena = bumpalo::Bump::new();
            changes(
                &mut text,
                &Path::default(),
                Value::view(&arena, &admission.received),
                Value::view(&arena, &admission.object),
                entry.kind() == "Secret",
            );
        }
    }
    let denied = entries.iter().filter(|entry| !entry.admission.is_allowed()).count();
    let warnings = entries
        .iter()
        .flat_map(|entry| &entry.admission.findings)
        .filter(|finding| finding.action == Action::Warn)
        .count();
    text + &format!(
        "\n{} checked: {denied} denied, {}\n",
        counted(entries.len(), "object"),
        counted(warnings, "warning")
    )
}

pub fn findings(entry: &Entry<'_>) -> String {
    let line = |(line, finding): (usize, &crate::policy::finding::Finding)| {
        format!("{}:{line}: {}: {finding}\n", entry.document.source.name, finding.action.name())
    };
    entry.findings_by_line().into_iter().map(line).collect()
}

/// A diff by field. One by line would show the file's layout changing, and the secrets next to a change.
fn changes<'a>(text: &mut String, path: &Path, before: Value<'a>, after: Value<'a>, is_secret: bool) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(_) | Value::Null, Value::Object([_, ..])) => {
            let keys: std::collections::BTreeSet<_> =
                before.members().iter().chain(after.members()).map(|(key, _)| *key).collect();
            keys.into_iter().for_each(|key| changes(text, &path.key(key), before.get(key), after.get(key), is_secret));
        }
        (Value::List(old), Value::List(new)) if old.len() <= new.len() => {
            for (index, item) in new.iter().enumerate() {
                changes(text, &path.index(index), old.get(index).copied().unwrap_or_default(), *item, is_secret);
            }
        }
        _ => {
            for (sign, value) in [('-', before), ('+', after)].into_iter().filter(|(_, value)| !value.is_null()) {
                let shown = if is_secret { "(hidden)".to_owned() } else { value.to_json().to_string() };
                let ellipsis = if shown.chars().count() > LONGEST_SHOWN_VALUE { "..." } else { "" };
                let _ = writeln!(text, "  {sign} {path}: {shown:.LONGEST_SHOWN_VALUE$}{ellipsis}");
            }
        }
    }
}
