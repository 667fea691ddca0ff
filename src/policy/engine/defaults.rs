//! A policy's `defaults`: values set only where the object has none.

use super::merge::merge_key;
use crate::policy::{
    cel::{Meter, Outcome},
    value::Value,
};

/// `value`, which is the field `name`, with what it lacks taken from `defaults`.
pub fn fill<'a>(meter: &mut Meter<'a>, name: &str, value: Value<'a>, defaults: Value<'a>) -> Outcome<'a> {
    meter.spend(1 + value.members().len())?;
    match (value, defaults) {
        (Value::Null | Value::Object(_), Value::Object(members @ [_, ..])) => {
            members.iter().try_fold(value, |value, (key, default)| {
                let (key, filled) = match key.strip_suffix("[*]") {
                    Some(key) => (key, fill_items(meter, value.get(key), *default, |_| true)?),
                    None => (*key, fill(meter, key, value.get(key), *default)?),
                };
                Ok(if filled.is_null() { value } else { value.with(meter.arena, key, filled) })
            })
        }
        // In a keyed list, an entry with the key is for that item, and one without it is for every item.
        (_, Value::List(entries)) if let Some(key) = merge_key(name, value.items().iter().chain(entries)) => {
            let own = entries.iter().copied().filter(|entry| entry.member(key).is_some());
            let list = if value.is_null() && own.clone().next().is_some() { meter.list(own)? } else { value };
            entries.iter().try_fold(list, |list, entry| {
                fill_items(meter, list, *entry, |item| entry.member(key).is_none_or(|id| id == item.get(key)))
            })
        }
        (Value::Null, _) => Ok(defaults),
        _ => Ok(value),
    }
}

fn fill_items<'a>(
    meter: &mut Meter<'a>,
    list: Value<'a>,
    defaults: Value<'a>,
    is_meant: impl Fn(Value<'a>) -> bool,
) -> Outcome<'a> {
    let mut items = meter.vector(list.items().len())?;
    for item in list.items() {
        items.push(if is_meant(*item) { fill(meter, "", *item, defaults)? } else { *item });
    }
    let is_unchanged = items.iter().zip(list.items()).all(|(filled, item)| filled.is_same(*item));
    Ok(if is_unchanged { list } else { Value::List(items.into_bump_slice()) })
}
