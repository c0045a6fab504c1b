//! Tells which item of a new list each item of an old one became.

use std::collections::HashMap;
use std::hash::Hash;

/// Each pass pairs off some of the items that earlier passes left.
pub struct Matching {
    /// For each old item, its place in the new list.
    pub fates: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Matching {
    pub fn new(old: usize, new: usize) -> Self {
        Self { fates: vec![None; old], is_taken: vec![false; new] }
    }

    /// Starts by pairing what is the same at either end, so that a change does not disturb items that are alike.
    pub fn from_ends<T>(old: &[T], new: &[T], is_same: impl Fn(&T, &T) -> bool) -> Self {
        let mut matching = Self::new(old.len(), new.len());
        let is_kept = |&(from, to): &(usize, usize)| is_same(&old[from], &new[to]);
        let head = (0..old.len()).zip(0..new.len()).take_while(is_kept).count();
        let tail = (head..old.len()).rev().zip((head..new.len()).rev()).take_while(is_kept);
        for (from, to) in (0..head).zip(0..head).chain(tail) {
            (matching.fates[from], matching.is_taken[to]) = (Some(to), true);
        }
        matching
    }

    /// Pairs items that have the same `mark`, in order.
    pub fn by<'a, T, K: Hash + Eq>(mut self, old: &'a [T], new: &'a [T], mark: impl Fn(&'a T) -> K) -> Self {
        let mut free = HashMap::<K, Vec<usize>>::new();
        for index in (0..new.len()).rev().filter(|index| !self.is_taken[*index]) {
            free.entry(mark(&new[index])).or_default().push(index);
        }
        for (item, fate) in old.iter().zip(&mut self.fates).filter(|(_, fate)| fate.is_none()) {
            *fate = free.get_mut(&mark(item)).and_then(Vec::pop).inspect(|to| self.is_taken[*to] = true);
        }
        self
    }

    /// Pairs items that stand in the same place.
    pub fn in_place(mut self) -> Self {
        for (index, (fate, is_taken)) in self.fates.iter_mut().zip(&mut self.is_taken).enumerate() {
            if fate.is_none() && !*is_taken {
                (*fate, *is_taken) = (Some(index), true);
            }
        }
        self
    }

    /// Pairs all that are left in order, if there are as many on each side.
    pub fn in_order(mut self) -> Self {
        if self.fates.len() == self.is_taken.len() {
            let free = self.is_taken.iter_mut().enumerate().filter(|(_, is_taken)| !**is_taken);
            for (fate, (index, is_taken)) in self.fates.iter_mut().filter(|fate| fate.is_none()).zip(free) {
                (*fate, *is_taken) = (Some(index), true);
            }
        }
        self
    }

    /// For each new item, its place in the old list.
    pub fn origins(&self) -> Vec<Option<usize>> {
        let mut origins = vec![None; self.is_taken.len()];
        (0..).zip(&self.fates).for_each(|(from, to)| to.iter().for_each(|to| origins[*to] = Some(from)));
        origins
    }
}
