//! What an engine keeps from one question to the next: results, and work that a deadline has cut short.

mod cache;
mod key;
mod memory;
mod turnstile;
mod unfinished;

pub(super) use cache::Cache;
pub(super) use key::RollLimits;
pub(crate) use key::{Bits, Breadth, CacheKey, FewFamilies, Held, Inputs, Source, TurnName};
pub(crate) use memory::{MemoryShares, USUAL_CACHE_BYTES};
pub(crate) use turnstile::{Admission, Turnstile};
pub(crate) use unfinished::{Footprint, Timer};
pub(super) use unfinished::{Unfinished, resume};
