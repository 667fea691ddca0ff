//! The one evaluation function, behind the webhook, `check`, `test` and `audit`.

mod assertion;
mod colocation;
mod decode;
mod defaults;
mod lookups;
mod merge;
mod mutate;
mod patch;
mod priority;
mod run;
mod schema;
pub mod templates;
mod translation;
mod updates;
mod validate;

use bumpalo::Bump;
use jiff::Timestamp;

use super::{PolicySet, context::Context, finding::Finding, format::Action, request::Request, value::Value};

/// Steps for a first try, about a millisecond's worth.
const QUICK_STEPS: usize = 100_000;
/// For all policies together. The arena is freed only at the end, so this is what bounds a review's memory.
const FULL_STEPS: usize = 50_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Mutate,
    Validate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Gives up early, so that the caller can move the work off a thread that serves other requests.
    Quick,
    Full,
}

/// All that an evaluation depends on besides the request.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub policies: &'a PolicySet,
    pub context: &'a Context,
    pub now: Timestamp,
    pub effort: Effort,
}

/// What became of one rule or mutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Mutated,
    Exempt,
    Found(Action),
    Error,
}

#[derive(Debug, Default)]
pub struct Verdict<'a> {
    /// The object after mutation.
    pub object: Value<'a>,
    pub findings: Vec<Finding>,
    pub audit_annotations: Vec<(String, String)>,
    /// By rule id, as [`PolicySet::rule_names`] counts them.
    pub outcomes: Vec<(usize, Outcome)>,
    /// A quick try ran out of steps, and the rest of this verdict means nothing.
    pub needs_full_effort: bool,
}

impl Verdict<'_> {
    pub fn is_allowed(&self) -> bool {
        self.findings.iter().all(|finding| finding.action != Action::Deny)
    }
}

pub fn evaluate<'a>(
    arena: &'a Bump,
    surroundings: Surroundings<'a>,
    request: &Request<'a>,
    phase: Phase,
) -> Verdict<'a> {
    let is_quick = surroundings.effort == Effort::Quick;
    let steps_left = if is_quick { QUICK_STEPS } else { FULL_STEPS };
    let mut session = Session { arena, surroundings, steps_left, verdict: Verdict::default() };
    let object = match phase {
        Phase::Mutate => mutate::all(&mut session, request),
        Phase::Validate => {
            validate::all(&mut session, request);
            request.object
        }
    };
    Verdict { object, needs_full_effort: is_quick && session.steps_left == 0, ..session.verdict }
}

/// The state of one evaluation.
struct Session<'a> {
    arena: &'a Bump,
    surroundings: Surroundings<'a>,
    steps_left: usize,
    verdict: Verdict<'a>,
}

impl<'a> Session<'a> {
    /// Runs `work` for its result alone, and forgets what it reports.
    fn silently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let verdict = std::mem::take(&mut self.verdict);
        let result = work(self);
        self.verdict = verdict;
        result
    }
}
