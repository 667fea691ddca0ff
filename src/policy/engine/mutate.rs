//! The mutating phase.

use super::{
    Outcome as RuleOutcome, Session, colocation, decode, defaults, merge, patch, priority,
    run::{self, Run, failure},
    templates::Template,
    updates,
};
use crate::policy::{
    cel::{Error, Meter, Outcome},
    field::{Edit, Place, Visitor},
    format::{Action, Operation},
    model::{Change, Dialect, Mutation, Operand, Policy, VALUE},
    request::Request,
    value::Value,
};

pub fn all<'a>(session: &mut Session<'a>, request: &Request<'a>) -> Value<'a> {
    if !matches!(request.operation, Operation::Create | Operation::Update) {
        return request.object;
    }
    let profiled = Request { object: colocation::apply(session, request), ..*request };
    let mut object = with_policies(session, &profiled, |policy| policy.dialect != Dialect::Koordinator);
    if let Some(template) = Template::of(request).filter(|template| template.is_mutated_in_place)
        && let Some(inner) = template.request(session.arena, &Request { object, ..*request })
    {
        let first_finding = session.verdict.findings.len();
        let product = with_policies(session, &inner, |policy| policy.covers_templates);
        template.relocate(&mut session.verdict.findings[first_finding..]);
        object = object.with_at(session.arena, template.spec, product.get("spec"));
        // Policies keep there what a later update must know, such as the defaults that were given.
        if let Some(annotations) = product.get("metadata").member("annotations") {
            object = object.with_at(session.arena, &[template.metadata, &["annotations"]].concat(), annotations);
        }
    }
    object
}

fn with_policies<'a>(
    session: &mut Session<'a>,
    request: &Request<'a>,
    is_chosen: impl Fn(&Policy) -> bool,
) -> Value<'a> {
    let mut current = *request;
    for policy in session
        .surroundings
        .policies
        .candidates(request)
        .filter(|policy| !policy.mutations.is_empty() && is_chosen(policy))
    {
        let is_native = policy.dialect == Dialect::Native;
        if is_native && updates::is_housekeeping(request) {
            continue;
        }
        let spec = current.object.member("spec");
        current.object = with_policy(session, policy, &current);
        if is_native && updates::freezes_spec(request) {
            current.object = spec.map_or(current.object.without(session.arena, "spec"), |spec| {
                current.object.with(session.arena, "spec", spec)
            });
        }
    }
    current.object
}

pub fn with_policy<'a>(session: &mut Session<'a>, policy: &'a Policy, request: &Request<'a>) -> Value<'a> {
    let mut object = request.object;
    run::each(session, policy, request, |run| {
        apply_all(run);
        object = run.evaluator.object();
    });
    object
}

pub fn apply_all(run: &mut Run<'_, '_>) {
    let policy = run.policy;
    for mutation in &policy.mutations {
        if run.is_exempt(&mutation.heading) {
            continue;
        }
        let before = run.evaluator.object();
        match run.metered(|run| mutation.field.walk(before, &mut Editor { run, mutation })) {
            Ok(after) if after.is_same(before) => run.count(&mutation.heading, RuleOutcome::Passed),
            Ok(after) => {
                run.evaluator.set_object(after);
                run.count(&mutation.heading, RuleOutcome::Mutated);
            }
            Err(error) => {
                if let Some(mut finding) = failure(policy, &mutation.heading.name, Action::Deny, error) {
                    finding.field = mutation.field.fixed_part();
                    run.session.report(mutation.heading.id, finding);
                }
            }
        }
    }
}

struct Editor<'a, 'r, 'e> {
    run: &'e mut Run<'a, 'r>,
    mutation: &'a Mutation,
}

impl<'a> Visitor<'a> for Editor<'a, '_, '_> {
    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.run.evaluator.meter
    }

    fn visit(&mut self, place: Place<'a>, trail: &[Value<'a>]) -> Outcome<'a, Edit<'a>> {
        let Mutation { when, change, heading, .. } = self.mutation;
        let operand = match change {
            Change::Default(_) if !place.value.is_null() => return Ok(Edit::Keep),
            Change::Set(operand) | Change::Default(operand) | Change::Merge(operand, _) | Change::Patch(operand) => {
                Some(operand)
            }
            Change::PriorityClass { name, .. } => Some(name),
            Change::Defaults(_) | Change::Remove => None,
        };
        let computed = if let Some(Operand::Computed(program)) = operand { Some(program) } else { None };
        if place.value.is_null() && when.iter().chain(computed).any(|program| program.needs_local(VALUE)) {
            return Ok(Edit::Keep);
        }
        self.run.bind(place, trail);
        if !when.as_ref().map_or(Ok(true), |when| self.run.evaluator.test(when))? {
            return Ok(Edit::Keep);
        }
        let given = operand.map(|operand| self.value_of(operand)).transpose()?;
        if given.is_some_and(Value::is_null) {
            return Ok(Edit::Keep);
        }
        let (given, arena) = (given.unwrap_or_default(), self.run.session.arena);
        let edited = match change {
            Change::Remove => return Ok(Edit::Remove),
            Change::Set(_) | Change::Default(_) => given,
            Change::Defaults(json) => defaults::fill(self.meter(), "", place.value, Value::view(arena, json))?,
            Change::Merge(_, style) => {
                merge::merge(self.meter(), *style, trail.last().map_or("", |key| key.str()), place.value, given)?
            }
            Change::Patch(_) => patch::apply(self.meter(), place.value, given)?,
            Change::PriorityClass { allow_preemption, .. } => {
                priority::assign(self.run, heading, given, allow_preemption.as_ref())?
            }
        };
        let is_decoded = self.run.policy.dialect != Dialect::Native && trail.is_empty() && !edited.is_same(place.value);
        let request = self.run.request;
        let edited = if is_decoded { decode::as_typed(self.meter(), request, place.value, edited)? } else { edited };
        Ok(if edited == place.value { Edit::Keep } else { Edit::Set(edited) })
    }
}

impl<'a> Editor<'a, '_, '_> {
    fn value_of(&mut self, operand: &'a Operand) -> Outcome<'a> {
        match operand {
            Operand::Literal(json) => Ok(Value::view(self.run.session.arena, json)),
            Operand::Computed(program) => match self.run.evaluator.run(program) {
                // Copying a field that is not there, such as a name that is yet to be generated, copies nothing.
                Err(Error::NoSuchKey(_)) if program.is_plain_field() && self.run.policy.dialect == Dialect::Native => {
                    Ok(Value::Null)
                }
                outcome => outcome.and_then(|value| self.meter().plain_data(value)),
            },
        }
    }
}
