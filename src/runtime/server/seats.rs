//! Bounds the open connections. When all seats are taken, a newcomer gets that of the one that has been quiet longest,
//! so that clients that stall cannot lock out one that does not.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tokio_util::sync::CancellationToken;

pub struct Seats {
    most: usize,
    /// Counts arrivals and requests, and so orders them.
    clock: AtomicU64,
    taken: Mutex<HashMap<u64, Arc<Occupant>>>,
}

struct Occupant {
    last_heard: AtomicU64,
    evicted: CancellationToken,
}

pub struct Seat {
    number: u64,
    occupant: Arc<Occupant>,
    seats: Arc<Seats>,
}

impl Seats {
    pub fn new(most: usize) -> Arc<Self> {
        Arc::new(Self { most, clock: AtomicU64::new(0), taken: Mutex::default() })
    }

    /// A seat, and whether another connection lost it.
    pub fn take(self: &Arc<Self>) -> (Seat, bool) {
        let number = self.clock.fetch_add(1, Relaxed);
        let occupant = Arc::new(Occupant { last_heard: number.into(), evicted: CancellationToken::new() });
        let mut taken = self.taken();
        let is_full = taken.len() >= self.most;
        if is_full {
            let quietest =
                taken.iter().min_by_key(|(_, other)| other.last_heard.load(Relaxed)).map(|(number, _)| *number);
            quietest.and_then(|number| taken.remove(&number)).inspect(|other| other.evicted.cancel());
        }
        taken.insert(number, Arc::clone(&occupant));
        (Seat { number, occupant, seats: Arc::clone(self) }, is_full)
    }

    fn taken(&self) -> MutexGuard<'_, HashMap<u64, Arc<Occupant>>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Seat {
    pub fn note_request(&self) {
        self.occupant.last_heard.store(self.seats.clock.fetch_add(1, Relaxed), Relaxed);
    }

    pub fn evicted(&self) -> &CancellationToken {
        &self.occupant.evicted
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.taken().remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quietest_connection_gives_way_and_a_closed_one_frees_its_seat() {
        let seats = Seats::new(2);
        let [busy, quiet] = [seats.take().0, seats.take().0];
        busy.note_request();
        let (newcomer, has_evicted) = seats.take();
        assert!(has_evicted && quiet.evicted().is_cancelled() && !busy.evicted().is_cancelled());
        drop(newcomer);
        assert!(!seats.take().1);
    }
}
