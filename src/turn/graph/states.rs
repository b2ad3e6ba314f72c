//! The states of a graph, by their numbers and by their codes.

use crate::turn::code::{CUP, FEET};
use crate::turn::{Counts, Graph, NOWHERE, Stage, State};

/// A state that play reaches: its number or, if the nodes were not built when it was come to, its code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateKey(u64);

impl StateKey {
    /// No code has this bit.
    const IS_A_CODE: u64 = 1 << 63;

    #[inline]
    pub(crate) fn numbered(number: usize) -> Self {
        Self(number as u64)
    }

    #[inline]
    fn code(self) -> Option<u64> {
        self.0.checked_sub(Self::IS_A_CODE)
    }
}

impl Graph {
    /// The number of the state before the first roll.
    #[inline]
    pub(crate) fn start(&self) -> usize {
        self.nodes().start
    }

    #[inline]
    pub(crate) fn start_key(&self) -> StateKey {
        let by_code = StateKey(self.start_code | StateKey::IS_A_CODE);
        self.nodes
            .get()
            .map_or(by_code, |nodes| StateKey::numbered(nodes.start))
    }

    #[inline]
    pub(crate) fn is_start(&self, key: StateKey) -> bool {
        key.code().map_or_else(
            || key.0 as usize == self.start(),
            |code| code == self.start_code,
        )
    }

    /// That of a state that a roll led to.
    #[inline]
    pub(crate) fn key(&self, state: &State) -> Option<StateKey> {
        if self.has_nodes() {
            return self.number(state).map(StateKey::numbered);
        }
        Some(StateKey(self.codec.encode(state) | StateKey::IS_A_CODE))
    }

    /// It is the same for any two keys of one state.
    #[inline]
    pub(crate) fn code_of(&self, key: StateKey) -> u64 {
        key.code().unwrap_or_else(|| self.code(key.0 as usize))
    }

    #[inline]
    pub(crate) fn number_of(&self, key: StateKey) -> usize {
        key.code().map_or(key.0 as usize, |code| self.look_up(code))
    }

    #[cold]
    fn look_up(&self, code: u64) -> usize {
        self.nodes()
            .numbering
            .codes
            .partition_point(|&other| other < code)
    }

    #[inline]
    fn code(&self, number: usize) -> u64 {
        self.nodes().numbering.codes[number]
    }

    /// The number of states.
    pub(crate) fn states(&self) -> usize {
        self.nodes().numbering.codes.len()
    }

    pub(crate) fn state(&self, number: usize) -> State {
        self.codec.decode(self.code(number))
    }

    #[inline]
    pub(crate) fn stage(&self, number: usize) -> Stage {
        self.codec.decode_stage(self.code(number))
    }

    #[inline]
    pub(crate) fn state_of(&self, key: StateKey) -> State {
        self.codec.decode(self.code_of(key))
    }

    /// As `state_of(key).stage`. Strategies read these parts millions of times, and need no more.
    #[inline]
    pub(crate) fn stage_of(&self, key: StateKey) -> Stage {
        self.codec.decode_stage(self.code_of(key))
    }

    #[inline]
    pub(crate) fn feet_of(&self, key: StateKey) -> Counts {
        self.codec.decode_dice(self.code_of(key), FEET)
    }

    #[inline]
    pub(crate) fn cup_of(&self, key: StateKey) -> Counts {
        self.codec.decode_dice(self.code_of(key), CUP)
    }

    /// The number of a state that a roll led to.
    #[inline]
    pub(crate) fn number(&self, state: &State) -> Option<usize> {
        self.nodes()
            .numbering
            .codes
            .binary_search(&self.codec.encode(state))
            .ok()
    }

    /// The number of the state that a node is. For [`NOWHERE`], it is that too.
    #[inline]
    pub(crate) fn state_at(&self, node: u32) -> u32 {
        self.nodes()
            .numbering
            .states
            .get(node as usize)
            .copied()
            .unwrap_or(NOWHERE)
    }

    /// The node of each state.
    pub(crate) fn state_nodes(&self) -> &[u32] {
        &self.nodes().numbering.nodes
    }
}
