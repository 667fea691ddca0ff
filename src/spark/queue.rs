//! Which object gets the next pass. None has two at once, and a burst of submissions cannot starve the rest.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    hash::Hash,
    time::Duration,
};

use futures::StreamExt;
use tokio_util::time::{DelayQueue, delay_queue};

/// Timers follow the monotonic clock and due times the wall clock, so a long wait is taken in parts.
const LONGEST_SLEEP: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub enum Lane {
    Submissions,
    Updates,
}

pub struct Queue<K> {
    lanes: [VecDeque<K>; 2],
    turn: usize,
    /// In a lane, or to be put into one when its present pass ends.
    wanted: HashSet<K>,
    running: HashSet<K>,
    timers: DelayQueue<K>,
    timer_of: HashMap<K, delay_queue::Key>,
}

impl<K: Clone + Eq + Hash> Queue<K> {
    pub fn new() -> Self {
        let (wanted, running, timer_of) = Default::default();
        Self { lanes: Default::default(), turn: 0, wanted, running, timers: DelayQueue::new(), timer_of }
    }

    pub fn push(&mut self, key: K, lane: Lane) {
        if self.wanted.insert(key.clone()) && !self.running.contains(&key) {
            self.lanes[lane as usize].push_back(key);
        }
    }

    /// The lanes take turns. The key is running until [`Self::done`].
    pub fn pop(&mut self) -> Option<K> {
        self.turn = 1 - self.turn;
        let key = self.lanes[self.turn].pop_front().or_else(|| self.lanes[1 - self.turn].pop_front())?;
        self.wanted.remove(&key);
        self.running.insert(key.clone());
        Some(key)
    }

    /// `wake_in` replaces any earlier timer.
    pub fn done(&mut self, key: K, wake_in: Option<Duration>) {
        self.running.remove(&key);
        if let Some(timer) = self.timer_of.remove(&key) {
            self.timers.remove(&timer);
        }
        if self.wanted.contains(&key) {
            self.lanes[Lane::Updates as usize].push_back(key);
        } else if let Some(wait) = wake_in {
            self.timer_of.insert(key.clone(), self.timers.insert(key, wait.min(LONGEST_SLEEP)));
        }
    }

    /// Waits for a timer and queues its key. With no timers it returns nothing at once.
    pub async fn tick(&mut self) -> Option<()> {
        let key = self.timers.next().await?.into_inner();
        self.timer_of.remove(&key);
        self.push(key, Lane::Updates);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_update_overtakes_a_burst_and_no_key_runs_twice_at_once() {
        let mut queue = Queue::new();
        (1..100).for_each(|key| queue.push(key, Lane::Submissions));
        queue.push(0, Lane::Updates);
        assert!([queue.pop(), queue.pop()].contains(&Some(0)));
        queue.push(0, Lane::Updates);
        assert!(std::iter::from_fn(|| queue.pop()).all(|key| key != 0));
        queue.done(0, None);
        assert_eq!((queue.pop(), queue.pop()), (Some(0), None));
    }
}
