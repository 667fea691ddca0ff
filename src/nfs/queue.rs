//! Runs one pass at a time for each object, and a bounded number in all.
//!
//! kube's `Controller` would do this too, but only over a store of whole objects.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    hash::Hash,
    time::Duration,
};

use futures::{StreamExt, stream::FuturesUnordered};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_util::time::DelayQueue;

/// A pass says when to run it again, should nothing wake its key before then. This ends when `wakes` closes.
pub async fn work<K, F>(mut wakes: UnboundedReceiver<K>, most_at_once: usize, pass: impl Fn(K) -> F)
where
    K: Clone + Eq + Hash,
    F: Future<Output = Option<Duration>>,
{
    let (mut line, mut woken, mut running) = (VecDeque::<K>::new(), HashSet::new(), HashSet::new());
    let (mut passes, mut delays, mut timers) = (FuturesUnordered::new(), DelayQueue::new(), HashMap::new());
    loop {
        while passes.len() < most_at_once
            && let Some(key) = line.pop_front()
        {
            woken.remove(&key);
            running.insert(key.clone());
            let started = pass(key.clone());
            passes.push(async move { (key, started.await) });
        }
        let key = tokio::select! {
            Some((key, again)) = passes.next() => {
                running.remove(&key);
                if woken.contains(&key) {
                    line.push_back(key);
                } else if let Some(delay) = again {
                    timers.insert(key.clone(), delays.insert(key, delay));
                }
                continue;
            }
            Some(due) = delays.next() => {
                timers.remove(due.get_ref());
                due.into_inner()
            }
            wake = wakes.recv() => {
                let Some(key) = wake else { return };
                if let Some(timer) = timers.remove(&key) {
                    delays.remove(&timer);
                }
                key
            }
        };
        if woken.insert(key.clone()) && !running.contains(&key) {
            line.push_back(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use tokio::sync::mpsc::unbounded_channel;

    use super::*;

    #[tokio::test]
    async fn wakes_during_a_pass_give_one_more_after_it_and_a_pass_can_ask_for_another() {
        let (sender, wakes) = unbounded_channel();
        sender.send("key").unwrap();
        let (sender, log) = (RefCell::new(Some(sender)), RefCell::new(Vec::new()));
        let pass = async |key| {
            log.borrow_mut().push("start");
            let number = log.borrow().len().div_ceil(2);
            match number {
                1 => (0..5).for_each(|_| sender.borrow().as_ref().unwrap().send(key).unwrap()),
                2 => {}
                _ => drop(sender.take()),
            }
            if number == 1 {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            log.borrow_mut().push("end");
            (number == 2).then_some(Duration::from_millis(1))
        };
        work(wakes, 4, &pass).await;
        assert_eq!(*log.borrow(), ["start", "end"].repeat(3));
    }
}
